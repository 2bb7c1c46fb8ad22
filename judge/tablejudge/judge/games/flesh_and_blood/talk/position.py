"""What players say of the table, before play or in the middle of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import wraps

from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.names import How, Match
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.search import Meaning

from ..cards.card import Card
from ..model import queries
from ..verbs import set_and_see
from . import effects, moments, naming, playing, spoken_names


def about(play: Play, *kinds: str) -> Play:
    """The play with the seat that its own words name, as "her" does in "her life", as subject."""
    return play.of(next(filter(None, map(play.head.one, kinds)), play.subject))


def _held(phrase: Phrase) -> int:
    held = phrase.one("held")
    if held and held.number is not None:
        return held.number
    return int(not phrase.says("no", "nothing", "empty"))


def _owners(scene: Scene, play: Play) -> list[tuple[Scene, str]]:
    """In "Katsu attacks, with two cards in hand" it is Katsu; with nobody named, it may be any."""
    mine = (each for each in play.head.parts if each.value in ("my", "his", "her"))
    own = play.head.one("lifes") or play.head.one("SEAT") or next(mine, None)
    own = own or (play.head.first if play.head.first.value == "my" else None)
    own = None if play.subject else own
    return scene.actors(play.of(own) if own else play)


def _for_everyone(meaning: Meaning) -> Meaning:
    """In "both have a Gold" and "two cards each" it is said of every seat in turn."""

    @wraps(meaning)
    def each_seat(scene: Scene, play: Play) -> Iterator[Scene]:
        if not (said := play.take("everyone")):
            yield from meaning(scene, play)
            return
        if scene.named(play.subject):
            raise UnreadableError(f"It is not clear who {said[0].quoted} are.")
        scenes = [scene]
        for seat in scene.t.seats:
            who = said[0]._replace(kind="SEAT", parts=(), matches=(Match(seat, How.WHOLE),))
            scenes = [after for each in scenes for after in meaning(each, play.of(who))]
        yield from scenes

    return each_seat


@_for_everyone
def holds(scene: Scene, play: Play) -> Iterator[Scene]:
    head = play.head
    zone = playing.zone_of(head) if head.one("zone") or head.one("set_aside") else "hand"
    if zone == "arsenal" and _held(head) > 2:
        raise UnreadableError(f"It is not clear what {head.quoted} counts.")
    if head.says("no") and head.says("in") and not head.says("card"):
        raise UnreadableError(f"Say what is missing in {head.quoted}.")
    for acting, seat in _owners(scene, play):
        size = len(acting.t.zone(seat, zone))
        if not head.one("named"):
            assumed = acting.begun and zone != "hand" and not size
            count = _held(head)
            yield (
                acting.setting(f"{seat} {zone} {count}")
                if assumed and count
                else acting.stating(seat, zone, count)
            )
            continue
        if acting.begun:
            acting = acting.doubting(f"Play has begun, so {head.quoted} would go in at the start.")
        for after, cards in _listed(acting, seat, head):
            keys = _beside(after, seat, zone, [each.key for each in cards], head)
            keys += [UNNAMED] * (size - len(keys))
            note = f"The rest of {seat}'s {zone} is taken as unknown, even if it was named before."
            after = after.noting(note * (UNNAMED in keys))
            yield after.setting(f"{seat} {zone} {keys[0]}", *keys[1:])


def _beside(scene: Scene, seat: str, zone: str, keys: list[str], head: Phrase) -> list[str]:
    """A zone's public cards with these among them. "Another" adds to the copies that are there."""
    things = map(scene.t.thing, scene.t.zone(seat, zone))
    there = (e.card for e in things if e.card and e.audience == EVERYONE)  # A line shows them.
    is_more = head.says("another", "more", "second")
    return [*(e for e in there if (is_more or e not in keys) and zone != "arsenal"), *keys]


def _listed(scene: Scene, seat: str, head: Phrase) -> Sequence[tuple[Scene, list[Card]]]:
    found: list[tuple[Scene, list[Card]]] = [(scene, [])]
    for named in head.all("named"):
        meant = spoken_names.cards(
            scene.t, seat, named, lambda e: "token" in e.types or e.is_equipped or head.one("zone")
        )
        found = [
            (each.on(so_far), cards + [each.card] * spoken_names.count(named))
            for so_far, cards in found[:30]
            for each in meant
        ]
    if said := head.one("gear"):
        meant = [
            e
            for kind in ("weapon", "equipment")
            for e in spoken_names.gear(scene.t, seat, said, kind)
        ]
        return [(each.on(scene), [each.card] * spoken_names.count(said)) for each in meant]
    return found


@_for_everyone
def controls(scene: Scene, play: Play) -> Iterator[Scene]:
    if any(each.kind == "pitch" for each in play.details):  # "He has the Pummel, pitching a blue."
        yield from playing.card_play(scene, play)
        return
    if play.head.first.value == "with" and moments.last_verb(scene) == "defend":
        raise UnreadableError(f"It is not clear whether {play.head.quoted} blocks.")
    is_with = play.head.first.value == "with" and play.head.parts[-1].kind == "named"
    if (play.head.says("there") or (is_with and len(play.head.parts) == 2)) and (
        named := play.head.one("named")
    ):
        meant = spoken_names.cards(scene.t, moments.turn_player(scene.t), named)
        is_open = moments.open_attack(scene.t) and not play.head.says("equip", "play", "out")
        is_used = is_open and not is_with and all(e.card.is_equipped for e in meant)
        if is_used or all(e.card.is_deck_card and not e.card.becomes_permanent for e in meant):
            # "And there's the Pummel!"
            yield from naming.card(scene, play.as_(play.head._replace(kind="bare")))
            return
    if play.head.first.typed.endswith("'s") and not play.head.says(
        "get", "wear", "hold", "sit", "up"
    ):
        raise UnreadableError(f"It is not clear what {play.head.quoted} means.")
    if (
        play.head.first.value in ("have", "get")
        and not play.subject
        and moments.has_just(scene, "play", "use", "defend")
    ):
        yield from effects.create(scene, play)  # "Stalagmite, have a Frostbite."
        return
    for acting, seat in _owners(scene, play):
        there = [acting.t.thing(each).card or UNNAMED for each in acting.t.zone(seat, "arena")]
        for after, cards in _listed(acting, seat, play.head):
            if any(each.is_deck_card and not each.becomes_permanent for each in cards):
                raise UnreadableError(f"Say where the cards in {play.head.quoted} are.")
            whole = _beside(after, seat, "arena", [each.key for each in cards], play.head)
            keys = [each for each in whole if any(each == e.key for e in cards)]
            if play.head.first.value == "with" and acting.begun:
                after = after.straining(by=0.15)
            for said, card in zip(play.head.all("named"), dict.fromkeys(cards), strict=False):
                plurals = (f'{card.name.split()[-1].casefold()}s"', 'tokens"')
                is_plural = said.quoted.casefold().endswith(plurals)
                if is_plural and not said.one("count"):
                    after = after.doubting(f"It is not clear how many {said.quoted} there are.")
            if not all(spoken_names.makes(after.t, seat, e) for e in cards if "token" in e.types):
                after = after.straining(by=0.1)
            then = moments.ahead(after).t
            later = [then.thing(each).card for each in then.zone(seat, "arena")]
            was = play.head.first.typed.casefold() == "had" or play.head.says("start")
            if not was and any(
                all(e.count(k) == keys.count(k) for k in keys) for e in (there, later)
            ):
                yield moments.known(after, play.head)
                continue
            if after.begun and not was and all("token" in each.types for each in cards):
                more = [
                    k for k in dict.fromkeys(keys) for _ in range(keys.count(k) - there.count(k))
                ]
                if not more:
                    raise UnreadableError(f"The record has more than {play.head.quoted}.")
                yield from effects.by_hand(after, play, seat, "token", *more)
                continue
            kept = [each for each in there if each not in keys]
            is_unsure = UNNAMED in kept or any(
                not spoken_names.written(after.t, each).is_equipped for each in kept
            )
            if after.begun and (is_unsure or (was and len(kept) < len(there))):
                after = after.doubting(
                    f"Play has begun, so {play.head.quoted} would go in at the start."
                )
            first, *rest = (*kept, *keys)
            yield after.setting(f"{seat} arena {first}", *rest)


@_for_everyone
def counters(scene: Scene, play: Play) -> Iterator[Scene]:
    head, count = play.head, _held(play.head)
    for acting, seat in _owners(scene, play):
        named, gear = head.one("named"), head.one("gear")
        meant = spoken_names.cards(acting.t, seat, named) if named else []
        for kind in ("weapon", "equipment"):
            meant += spoken_names.gear(acting.t, seat, gear, kind) if gear else []
        if not (named or gear):
            meant = _with_such_counters(acting, seat, head)
        for each in meant:
            kind, after, card = counter_kind(head, each.card), each.on(acting), each.card
            things = [e for e in after.t.zone(seat, "arena") if after.t.thing(e).card == card.key]
            name = set_and_see.counter_name(kind)
            if things and queries.counters(moments.ahead(after).t, things[0], name) == count:
                yield moments.known(after, head)
            elif things or card.is_equipped or card.life is not None:
                yield after.setting(f"{seat} counter {card.key} {kind} {count}").straining(
                    by=0.1 * (not things)
                )


def _with_such_counters(scene: Scene, seat: str, head: Phrase) -> list[spoken_names.Meant]:
    """In "Blaze has 3 energy" they are on whichever of the seat's cards speaks of them."""
    cards = dict.fromkeys((spoken_names.hero(scene.t, seat), *spoken_names.in_arena(scene.t, seat)))
    return [
        spoken_names.Meant(each, f"{head.quoted} was taken to be about {each.name}.")
        for each in cards
        if f"{head.text('sort')} counter" in each.text
    ]


def ticks(scene: Scene, play: Play) -> Iterator[Scene]:
    """A counter is put on a card: by the card's own text, by an offer, or by hand."""
    head, named = play.head, play.head.one("named")
    if not (named or head.says("counter")):
        raise UnreadableError(f"It is not clear what {head.quoted} counts.")
    if not named:
        yield from effects.breaks(scene, play)
        return
    if not scene.begun and head.one("held"):
        yield from counters(scene, play)
        return
    for acting, seat in scene.actors(play, scene.actor or moments.turn_player(scene.t)):
        for each in spoken_names.cards(acting.t, seat, named):
            kind, key, start = counter_kind(head, each.card), each.card.key, each.on(acting)

            def count(of: Scene, seat: str = seat, key: str = key, kind: str = kind) -> int:
                things = (e for e in of.t.zone(seat, "arena") if of.t.thing(e).card == key)
                return sum(
                    queries.counters(of.t, e, set_and_see.counter_name(kind)) for e in things
                )

            accepted = start.then(seat, "use", key)
            if count(moments.ahead(start)) > count(start.before or start):
                yield moments.known(start, head)
            elif count(accepted) > count(start):
                yield accepted
            else:
                yield from effects.by_hand(
                    start, play, seat, "counter", f"{key} {kind} {_held(head)}"
                )


def counter_kind(head: Phrase, card: Card) -> str:
    sort = head.one("sort") or head.one("sign")
    if sort and sort.says("minus", "battleworn", "temper", "guardwell"):
        return "minus-power" if sort.says("power", "attack") else "defense"
    if sort and sort.says("plus"):
        return "plus-defense" if sort.says("defense") else "power"
    if sort:
        return sort.text()
    if printed := re.search(r"(\S+) counter", card.text):
        return {"+1{p}": "power", "-1{d}": "defense"}.get(printed[1], printed[1])
    if not head.says("counter"):
        raise UnreadableError(f"It is not clear what {head.quoted} counts.")
    return "power" if "weapon" in card.types else "defense"


def floats(scene: Scene, play: Play) -> Iterator[Scene]:
    head = play.head
    value = effects.value_of(play).replace("life", "resources")
    for acting, seat in scene.actors(play, scene.actor or moments.turn_player(scene.t)):
        if head.text() == f"leave {head.number}" and not (
            moments.has_just(acting, "play", "use") and acting.t.value(seat, value) == head.number
        ):
            raise UnreadableError(f"It is not clear what {head.quoted} refers to.")
        # "With one floating" may be what paid for the card, or what is left afterwards.
        seen = [acting, *[acting.before] * bool(head.says("with") and acting.before)]
        if acting.begun and any(e and e.t.value(seat, value) == head.number for e in seen):
            yield moments.known(acting, head)
        else:
            yield acting.stating(seat, value, head.number)


def marked(scene: Scene, play: Play) -> Iterator[Scene]:
    t = moments.ahead(scene).t
    for acting, seat in scene.actors(about(play, "patient"), moments.defender(t)):
        if queries.status(t, queries.hero(t, seat), "marked"):
            yield moments.known(acting, play.head)
        else:
            if acting.begun and not play.head.says("be"):
                acting = acting.doubting(f"No card in the record marks {seat}.")
            yield acting.setting(f"{seat} state {spoken_names.hero(t, seat).key} marked")


def turn(scene: Scene, play: Play) -> Iterator[Scene]:
    scene, flow, head = replace(scene, knows_turn=True), queries.flow(scene.t), play.head
    if rivals := [e for e in play.details if e.says("against") and e.one("CARD")]:
        play.take("target")
        scene = scene.doubting(f"{rivals[0].quoted} names nobody who has a seat in this match.")
    play = about(play, "owner", "mine", "SEAT")
    is_during = head.first.value == "on" and not (head.number or play.following == "card_play")
    after_another = scene.lines and scene.begun and play.subject and not is_during
    after_another = after_another and not moments.has_just_ended(scene.t)
    for acting, seat in scene.actors(
        play, scene.others(flow.seat)[0] if after_another else flow.seat
    ):
        number = head.number or (flow.turn if seat == flow.seat or flow.turn > 1 else 2)
        if (number, seat) == (flow.turn, flow.seat):
            yield acting.noting(f"The record already has {seat}'s turn.")
        elif not acting.begun:
            acting = acting.without_last() if _sets_turn(acting) else acting
            yield acting.setting(f"turn {1 if head.says('first') else number} {seat}")
        elif head.number in (None, flow.turn + 1):
            yield acting.then(flow.seat, "end")


def _sets_turn(scene: Scene) -> bool:
    return moments.last_verb(scene) == "set" and scene.lines[-1].objects[0].startswith("turn ")


MEANINGS: dict[str, Meaning] = {
    e.__name__: e for e in (holds, controls, counters, ticks, floats, marked, turn)
}
