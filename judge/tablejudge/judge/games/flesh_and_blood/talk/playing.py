"""Playing a card, or using one: who did it, and with which card."""

import re
from collections.abc import Iterator

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.search import either

from ..cards.card import Card, card_of
from ..model import queries
from ..model.records import Assumed, Attack
from ..objects import restrictions
from . import announced, modes, moments, payment, spoken_names
from .spoken_names import Meant

_ZONES = {
    "exile": "banished",
    "under": "soul",
    "face": "arsenal",
    "discard": "graveyard",
    "banish": "banished",
    "grave": "graveyard",
    "yard": "graveyard",
    "top": "deck",
}
_OF_A_PLAY = ("pitch", "floating", "total", "origin", "shade")
_AIMS = ("attacking", "target", "total")
_ANOTHER = ("again", "another", "other", "second")
_ANSWERS = ("block", "no_block", "take", "hit", "lands", "listed")
_ACTIVATED = re.compile(r"(Action|Instant|Reaction)\W+[^.\n]*:")
"""A quick test for an activated ability, which spares compiling every card that is like a name."""


def zone_of(phrase: Phrase) -> str:
    word = next(
        (e for e in (phrase.text("zone") or phrase.text("set_aside")).split() if e != "the"),
        "arsenal",
    )
    return _ZONES.get(word, word)


def shade(play: Play) -> str:
    """The colour that was said apart from the name of a play's one card."""
    if shared := play.head.one("shades"):
        return spoken_names.colour(shared)
    if len(play.head.all("named")) != 1 or play.head.one("colour"):
        return ""
    return "".join(map(spoken_names.colour, play.take("shade")[:1]))


def card_play(scene: Scene, play: Play) -> Iterator[Scene]:
    is_bare, named = play.head.kind == "bare", play.head.one("named")
    if (hero := play.head.one("hero")) and hero.one("SEAT"):
        play = play.of(hero)
    elif play.head.one("using") and (seats := [e for e in play.head.parts if e.kind == "SEAT"]):
        play = play.of(seats[0])
    is_card = bool(named and (spoken_names.is_sure(named) or named.one("colour")))
    is_card = is_card or any(each.kind in _OF_A_PLAY for each in play.details)
    is_cost = play.head.one("boosting") and play.head.first.typed.endswith("ing")
    if is_cost and not play.subject and moments.last_verb(scene) == "play":
        raise UnreadableError(f"Say which attack {play.head.quoted} is for.")
    if is_bare and named and not is_card and not spoken_names.is_distinct(scene.t, named):
        raise UnreadableError(f"Say who does what with {named.quoted}.")
    if "to" in play.after & play.beside and play.head.parts[-1].value == "it":
        raise UnreadableError(f"It is not clear that {play.head.quoted} was done.")
    if play.head.first.value == "into" and any(e.kind == "shade" for e in play.details):
        raise UnreadableError(f"Say what is pitched {play.head.quoted}.")
    is_number_first = play.head.parts[0].kind == "total"
    if is_number_first and play.previous and play.previous.end == play.head.start:
        raise UnreadableError(f"Say which play {play.head.quoted} is about.")
    attacks = play.head.one("attacking") or play.head.one("launch")
    is_it = play.head.says("it") and attacks and not play.head.says("again")
    if is_it and moments.has_just(scene, "play") and moments.awaits_defenders(scene.t):
        yield moments.known(scene, play.head)
        return
    link, name = moments.open_attack(scene.t), play.head.one("CARD")
    is_same = link and name and any(e.name in link.context.name for e in name.matches)
    if (
        link
        and is_same
        and play.head.text("colour") in link.context.name
        and is_retold(scene, play)
    ):
        told = scene.noting(f"{play.head.quoted} was taken to be the attack on the table.")
        yield announced.checked(
            told, link.seat, spoken_names.written(scene.t, link.context.name), play
        )
        return
    if not (found := list(either(*(_by(scene, seat, play) for seat in scene.t.seats)))):
        raise UnreadableError(f"Name the card in {play.head.quoted}.")
    yield from found


def for_effect(scene: Scene, play: Play, named: Phrase) -> Iterator[Scene]:
    """In "gains 3 with the Sigil" the card is played, though only what it does is told."""
    return card_play(scene, play.as_(named._replace(kind="card_play", parts=(named,))))


def series(scene: Scene, play: Play) -> Iterator[Scene]:
    """ "Two Snatches, a red and a blue" are played one after the other."""
    head, scenes = play.head, [scene]
    for colour in head.all("colour"):
        named = head._replace(kind="named", parts=(colour, *head.all("CARD")))
        one = play.as_(head._replace(kind="card_play", parts=(named,)))
        scenes = [after for each in scenes for after in card_play(each, one)]
    if any(each.kind == "pitch" for each in play.details):
        raise UnreadableError(f"Say which card of {head.quoted} the pitch is for.")
    yield from scenes


def _by(scene: Scene, seat: str, play: Play) -> Iterator[Scene]:
    is_vague = play.head.kind == "bare" and spoken_names.is_weak(play.head)
    is_alone = play.head.kind == "bare" and not (
        play.subject or play.details or play.head.one("colour")
    )
    for meant in _just_named(scene, seat, play) or _cards(scene.t, seat, play):
        if is_vague and meant.strain >= spoken_names.UNLIKELY:
            continue
        likely = _whose_moment(scene, play, meant.card)
        is_loose = is_vague or is_alone or (likely not in ("", seat) and not play.subject)
        for acting, actor in scene.actors(play, likely):
            if actor == seat:
                for each in _declare(meant.on(acting), seat, meant.card, play):
                    is_wrong = is_loose and each.is_illegal_since(scene)
                    yield each.doubting(f"{play.head.quoted} may be no play.") if is_wrong else each


def _just_named(scene: Scene, seat: str, play: Play) -> list[Meant]:
    """In "and attacks with it", the card that was last aimed at, or said to be in arsenal."""
    last = moments.last_play(scene)
    is_it = play.head.says("it")
    if scene.refused or not (last and is_it) or play.head.one("CARD"):
        return []
    if (
        last.verb == "set"
        and last.objects[0].startswith(f"{seat} arsenal ")
        and not last.objects[0][-1].isdigit()
    ):
        return [Meant(spoken_names.written(scene.t, last.objects[0].split(" ", 2)[2]))]
    if last.actor != seat:
        return []
    aimed = (
        spoken_names.written(scene.t, e) for e in last.clause("target") if e not in scene.t.seats
    )
    return [Meant(each) for each in aimed if "weapon" in each.types]


def _cards(t: Table, seat: str, play: Play) -> list[Meant]:
    head = play.head
    is_answered = play.following in ("block", "no_block") and not moments.open_attack(t)

    def fits(card: Card) -> bool:
        if head.one("attacking") or is_answered:
            return card.power is not None
        if head.one("reacting"):
            return card.timing not in ("action", None) or bool(
                card.is_equipped and card.activations
            )
        if head.one("using") or head.one("aimed"):
            return card.is_equipped or bool(_ACTIVATED.search(card.text))
        return card.is_equipped or card.timing is not None or bool(_ACTIVATED.search(card.text))

    if named := head.one("named") or (head.one("aimed") and head.first):
        if payment.is_a_pitch(t, seat, named, play):
            return spoken_names.cards(t, seat, named, fits)
        return spoken_names.cards(t, seat, named, fits, shade(play))
    if gear := head.one("gear"):
        kinds = ("weapon",) if head.one("attacking") else ("weapon", "equipment")
        return [each for kind in kinds for each in spoken_names.gear(t, seat, gear, kind)]
    if head.one("using") and head.says("it"):  # "He has a Gold, and cracks it."
        return [
            Meant(e) for e in spoken_names.in_arena(t, seat) if e.activations and e.life is None
        ][-1:]
    if head.one("hero") or head.one("using"):
        return [Meant(spoken_names.hero(t, seat))]
    last = t.latest(Attack)
    if head.one("copy"):
        return [Meant(spoken_names.written(t, last.context.name))] if last else []
    if not last and head.says("it"):
        return [Meant(e) for e in spoken_names.in_arena(t, seat) if "weapon" in e.types]
    if last and head.kind == "bare":  # "A red one" is another copy of the last attack.
        printed = t.library.named(spoken_names.written(t, last.context.name).name)
        return [Meant(card_of(e)) for e in printed if e.variant == head.text("colour")]
    return [Meant(spoken_names.written(t, last.context.name))] if last and last.weapon else []


def _whose_moment(scene: Scene, play: Play, card: Card) -> str:
    t = scene.t
    owners = [seat for seat in t.seats if card in spoken_names.in_arena(t, seat)]
    timings = {card.timing} if card.timing and not owners else {e.timing for e in card.activations}
    # In "he takes it and the Kodachi comes in", the card is the subject.
    if play.joined and play.head.kind != "bare" and play.head.parts[0].kind != "named":
        return scene.actor
    if len(owners) == 1 and not card.is_deck_card:
        return owners[0]
    if timings == {"defense reaction"}:
        return moments.defender(t)
    if timings == {"instant"} and card.is_deck_card and not t.own_seat:
        helps = re.search(r"\+\d\{p\}|go again", card.text)
        answers = moments.open_attack(t) or (queries.stack(t) and "revent" in card.text)
        answers = answers or (queries.stack(t) and any(e.kind == "respond" for e in play.details))
        return moments.defender(t) if answers and not helps else moments.turn_player(t)
    return moments.turn_player(t) if timings and timings <= {"action", "attack reaction"} else ""


def taking_the_turn(scene: Scene, seat: str) -> Scene:
    """An action by the other player may only mean that nobody said whose turn it is."""
    t, flow = scene.t, queries.flow(scene.t)
    if seat == flow.seat or not implied(t):
        return scene
    if not (scene.begun or scene.knows_turn or (scene.strict and flow.turn > 1)):
        later = scene.setting(f"turn {flow.turn + 1} {seat}")
        if flow.turn == 1:
            return later.noting(f"Nobody said whose turn it is, so it is taken to be {seat}'s.")
        # The turn was stated, and a play out of turn may be the very error in dispute.
        return later.doubting(
            f"The record has {flow.seat}'s turn. If {seat} played out of turn, say whose turn"
            " it is in the same breath."
        )
    spent = not moments.awaits_defenders(t) and not moments.ahead(scene).t.value(
        flow.seat, "actions"
    )
    if spent and len(t.seats) == 2:
        note = f"{flow.seat} had no action left, so that turn is taken to have ended."
        return scene.then(flow.seat, "end").straining(note, 0.4)
    return scene


def _verb(t: Table, seat: str, card: Card, play: Play) -> str:
    head = play.head
    if head.first.value == "discard":
        if not (card.activations and re.search(r"Discard (this|[A-Z])[^:.]*:", card.text)):
            raise UnreadableError(f"Say what {head.quoted} is for.")
        return "use"
    if not card.is_deck_card or not card.timing:
        return "use"
    on_table = card in spoken_names.in_arena(t, seat)
    activating = head.one("using") or head.says("ability")
    if activating and card.activations and (not head.says("use") or on_table):
        return "use"
    if on_table and card.activations and not head.says("play", "another", "second", "put", "drop"):
        return "use"
    return "use" if head.one("attacking") and "ally" in card.types else "play"


def _declare(scene: Scene, seat: str, card: Card, play: Play) -> Iterator[Scene]:
    head, verb = play.head, _verb(scene.t, seat, card, play)
    last = moments.last_play(scene)
    if card.power is not None:
        scene = not_at_oneself(scene, seat, play)
    if head.one("attacking") and card.power is None and "equipment" in card.types:
        raise UnreadableError(f"{card.name} cannot attack.")
    own = spoken_names.hero(scene.t, seat)
    is_first = not (last or moments.is_pending(scene.t) or play.beside or play.subject)
    is_first &= all(each.name != card.name for each in spoken_names.in_hand(scene.t, seat))
    if head.kind == "bare" and is_first and spoken_names.is_made_by_ability(own, card.name):
        guess = f"{head.quoted} was taken to be a use of {own.name}."
        yield from _declare(scene.guessing(guess), seat, own, play)
        return
    if head.kind == "bare" and "token" in card.types and not play.take("pitch"):
        raise UnreadableError(f"Say what happens to {head.quoted}.")
    if head.says("make") and moments.has_just(scene, "use"):
        raise UnreadableError(f"Say whether {head.quoted} is played.")
    if last and head.one("using") and not play.details and _is_a_cost(scene, last, card):
        yield moments.unrecorded(scene, head)
        return
    # Coverage names a card again to say more about it.
    names_first = head.first.kind == "CARD" or head.first.value == "the"
    if last and last.objects == (card.key,) and head.one("byproduct"):
        yield moments.unrecorded(scene, head)
        return
    if last and last.objects == (card.key,) and names_first and not card.is_equipped:
        yield announced.checked(scene, seat, card, play)
        return
    is_same = last and (last.verb, last.objects) == ("use", (card.key,)) and card.life is not None
    if is_same and card.power is None and not (play.details or {*_ANOTHER, "then"} & play.after):
        yield scene.guessing(f"{head.quoted} was taken to be the same use of {card.name}.")
        return
    if _is_named_again(scene, card, play):
        scene = scene.before or scene
    if "1h" in card.types and head.says("other"):
        scene = _with_a_pair(scene, seat, card)
    timings = {card.timing} if verb == "play" else {each.timing for each in card.activations}
    if timings == {"action"}:
        scene = taking_the_turn(scene, seat)
    if timings == {"instant"} and card.is_deck_card and not scene.named(play.subject):
        scene = scene.noting(f"Nobody was named, so {card.name} is taken to be {seat}'s.")
    thing = head.one("named") or head.one("gear")
    for paid, clauses in payment.paying(scene, seat, card, play):
        origins = [zone_of(each) for each in moments.said(play, "origin")]
        if last and last.objects == (f"{seat} arsenal {card.key}",) and not head.one("CARD"):
            origins = ["arsenal"]
        if verb == "play" and origins not in ([], ["hand"]):
            clauses["from"] = origins[:1]
        if (play.take("respond") or head.says("response")) and _can_respond(paid.t, card):
            clauses["respond"] = ()
        for each in modes.with_modes(paid, seat, verb, card, play, clauses):
            if each.refused and "token" in card.types and not card.activations:
                if not scene.begun:
                    raise UnreadableError(f"Say who has {card.name}, or what made it.")
                if pitch := play.take("pitch"):
                    raise UnreadableError(f"Say what {pitch[0].quoted} is for.")
                each = moments.unrecorded(scene, head).straining(by=0.3)
            elif each.refused and verb == "use" and moments.last_verb(paid) == "resolve":
                # "It hits, and I break it" accepts an offer that `resolve` would pass over.
                earlier = paid.without_last().then(seat, verb, card.key, **clauses)
                each = each if earlier.refused else earlier.then("", "resolve")
            for _ in range(1, spoken_names.count(thing) if thing and each.lines else 1):
                each = payment.paid_for(each, None, seat, verb, card)
            yield announced.checked(each, seat, card, play)


def not_at_oneself(scene: Scene, seat: str, play: Play) -> Scene:
    """Whoever is said to be attacked is not the attacker."""
    aims = (e for part in (play.head, *play.details) for e in part.walk() if e.kind in _AIMS)
    for aim in (each for each in aims if each.one("SEAT") and not each.one("owner")):
        if [*scene.named(aim)] == [seat] and not aim.says("s", "with", "thanks"):
            return scene.doubting(f"The attack is {seat}'s own, despite {aim.quoted}.")
    return scene


def _with_a_pair(scene: Scene, seat: str, card: Card) -> Scene:
    """To speak of the other one says that there are two, if the position left a hand free."""
    there = spoken_names.in_arena(scene.t, seat)
    if there.count(card) != 1 or not restrictions.has_room(scene.t, seat, card):
        return scene
    if any(scene.t.name(each.card) == card.key for each in scene.t.all(Assumed)):
        return scene  # Where the first was only assumed, `use` assumes the second too.
    if any(not each.is_equipped for each in there):  # A token may have come since the start.
        return scene.doubting(f"The record gives {seat} only one {card.name}.")
    first, *rest = (each.key for each in (*there, card))
    note = f"{seat} is taken to have a second {card.name}."
    return scene.setting(f"{seat} arena {first}", *rest).noting(note)


def _is_a_cost(scene: Scene, last: Declaration, card: Card) -> bool:
    """Whether the play before destroys this card, so that to "blow it up" is not to use it."""
    if scene.refused or last.verb not in ("play", "use"):
        return False
    text = spoken_names.written(scene.t, last.objects[0]).text
    return bool(re.search(rf"(?i)destroy an? {re.escape(card.name)}", text))


def _is_named_again(scene: Scene, card: Card, play: Play) -> bool:
    """In "the hammer, he swings Anothos off a blue" a weapon attacks once, and not twice."""
    last, before = scene.lines[-1] if scene.lines else None, play.previous
    if not (last and before and last.verb == "use" and "weapon" in card.types):
        return False
    if play.head.says(*_ANOTHER) or not {UNNAMED}.issuperset(last.clause("pitch")):
        return False
    if before.one("gear") and play.head.one("CARD") and not before.one("attacking"):
        is_a_weapon = "weapon" in spoken_names.written(scene.t, last.objects[0]).types
        return last.objects == (card.key,) or (before.kind == "bare" and is_a_weapon)
    is_spent = not moments.ahead(scene).t.value(last.actor, "actions")
    is_new = play.head.kind == "bare" and not before.one("gear")
    return last.objects == (card.key,) and is_spent and not is_new


def is_retold(scene: Scene, play: Play) -> bool:
    """Whether an attack that waits for its block is being told again, to lead up to the block."""
    if scene.lines or not moments.awaits_defenders(scene.t) or play.head.says(*_ANOTHER, "then"):
        return False
    verb = play.head.one("attacking") or play.head
    is_told = play.following in _ANSWERS or verb.first.typed.endswith("ing")
    is_spent = not moments.ahead(scene).t.value(moments.turn_player(scene.t), "actions")
    return is_told and is_spent and not any(each.kind == "pitch" for each in play.details)


def _can_respond(t: Table, card: Card) -> bool:
    instant = "instant" in (card.timing, *(each.timing for each in card.activations))
    return bool(queries.stack(t)) and (instant or card.timing == "action")
