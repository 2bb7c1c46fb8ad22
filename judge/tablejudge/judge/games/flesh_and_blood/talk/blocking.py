"""Blocks, and cards that are named with no verb to say that they block."""

import re
from collections.abc import Iterator
from itertools import chain, product, takewhile

from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.plays import IncompleteError, Play
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.search import Meaning, either

from ..cards.card import Card
from ..model import queries
from ..model.records import Attack
from ..objects import characteristics
from . import announced, moments, payment, playing, position, spoken_names
from .moments import said
from .spoken_names import Meant

_UNDOING_A_NO = (
    "but", "and", "so", "not", "choice", "option", "hesitate", "hesitation", "problem", "trouble",
    "sure", "know", "remember", "i", "he", "she", "they", "wait", "sorry", "only", "fully", "full",
)  # fmt: skip
"""In "no choice but to block" there is a block."""
_BLOCKS = "{} was taken to defend."
_SEVERAL = ("copy", "copies", "x", "both", "pair", "couple", "double", "triple")
_COUNTED = ("unnamed", "blockers")
_MOST_DEFENSE = 4
_Slot = Meant | int | None
"""A defender: a card, a defense value, or nothing known."""


def block(scene: Scene, play: Play) -> Iterator[Scene]:
    check_about(scene, play.head)
    if any(each.one("CARD") for each in play.details if each.kind == "target"):
        raise UnreadableError(f"{play.head.quoted} is aimed at a card, so it is no block.")
    play.take("target")
    if play.take("in_defense"):
        play.take("doing")
    is_alone = not (play.subject or play.joined or play.details or play.head.one("CARD"))
    if (play.head.text() in ("block", "defend") and is_alone) or (
        is_alone and "to" in play.beside and not play.head.number
    ):
        raise UnreadableError(f"Say who {play.head.quoted}, and with what.")
    for acting, seat in scene.actors(play, moments.defender(scene.t)):
        if raised := [e for e in play.take("total") if e.says("plus", "give", "pump", "buff")]:
            raise UnreadableError(f"{raised[0].quoted} is not the total of a block.")
        if any(e.start < play.head.start and e.text().isdigit() for e in play.take("total")):
            raise UnreadableError(f"It is not clear what the number before {play.head.quoted} is.")
        totals = {each.number for each in (*said(play, "total"), *play.head.all("sum"))}
        if len(totals) > 1:
            raise UnreadableError(f"{play.head.quoted} cannot have two totals.")
        total = next(iter(totals), None)
        slots, total = _defenders(acting, seat, play, total)
        if total is None and play.head.says(
            "full", "fully", "all", "everything", "completely", "out", "exactly"
        ):
            link = moments.ahead(acting).t.latest(Attack)
            if (
                not slots
                and link
                and moments.open_attack(acting.t)
                and not moments.awaits_defenders(acting.t)
            ):
                yield (
                    moments.ahead(acting).then("", "see", "link damage 0")
                    if link.damage
                    else moments.ahead(acting)
                )
                continue
            if link and all(each == [None] for each in slots):
                total = characteristics.total(link.power)
                acting = acting.noting(f"A full block is taken to be for {total}.")
        origins = {playing.zone_of(each) for each in said(play, "origin")} - {"hand"}
        for chosen in product(*slots):
            yield from _defend(acting, seat, play, [*chosen], total, [*origins][:1])


def card(scene: Scene, play: Play) -> Iterator[Scene]:
    """A card that is named with no clear verb may be a mention, a position, a block or a play."""
    if play.head.kind == "bare" and (verbs := play.take("doing")):
        # In "plays from arsenal a red Snatch" a detail has come between the verb and the card.
        parts = (*verbs[0].parts, *play.head.parts)
        play = play.as_(play.head._replace(kind="card_play", parts=parts))
    t, head, named = scene.t, play.head, play.head.one("named")
    seat, link, is_bare = moments.defender(t), moments.open_attack(t), head.kind == "bare"
    meant = spoken_names.cards(t, seat or t.seats[0], named) if named else []
    if link and _is_in_defense(play) and all(_can_block(each.card) for each in meant):
        yield from block(scene, play)
        return
    is_paid = any(each.kind in ("pitch", "keywords") for each in play.details)
    if is_bare and meant and not is_paid:
        if link and not head.one("colour") and any(e.card.key == link.context.name for e in meant):
            attack_card = queries.named(t, link.context.name)
            if not attack_card.is_equipped and not head.says("another", "second", "third"):
                yield announced.checked(moments.known(scene, head), link.seat, attack_card, play)
                return
        if (
            all("token" in each.card.types for each in meant)
            and (play.subject or play.details or (not scene.begun and _is_a_count(scene, head)))
            and not (play.following == "attack" and any(e.card.power for e in meant))
            and not any(e.kind == "total" for e in play.details)
        ):
            if play.beside and scene.begun:
                scene = scene.doubting(f"No verb says what was done with {head.quoted}.")
            yield from position.controls(scene, play)
            return
        totals = (e.text() for e in play.details if e.kind == "total")
        is_level = any(each.removeprefix("at ").isdigit() for each in totals)
        if (
            is_level
            and not moments.awaits_defenders(t)
            and all(_stores_counters(each.card) for each in meant)
        ):  # "Tunic at 2."
            parts = (*head.parts, play.take("total")[0]._replace(kind="held"))
            yield from position.counters(scene, play.as_(head._replace(parts=parts)))
            return
    if is_bare and not any(
        e.kind in ("pitch", "keywords") and e.start > head.start for e in play.details
    ):
        scene = _with_no_verb(scene, play, meant)
    cards = [each.card for each in meant]
    theirs = seat in scene.named(play.subject) or (
        not scene.named(play.subject) and scene.actor == seat
    )
    idle = all(
        e.timing in ("action", "attack reaction", None) and e.defense is not None for e in cards
    )
    if link and not is_paid and idle and (cards or head.one("gear")):
        armour = all("equipment" in e.types and (is_bare or not e.activations) for e in cards)
        is_card = not named or spoken_names.is_sure(named) or head.one("colour") or play.details
        reacts = any(each.timing == "attack reaction" for each in cards)
        is_due = moments.awaits_defenders(t) or (_may_block(scene) and not reacts)
        offered = head.says("add", "throw", "toss", "drop") or bool(is_bare and is_due and is_card)
        # The defender has no other use for an action card now, whatever the verb.
        is_played = head.says("play", "cast") or head.one("attacking")
        is_named = seat in scene.named(play.subject)
        offered |= bool(
            is_named
            and is_due
            and is_card
            and not is_played
            and all(e.timing == "action" for e in cards)
            and cards
        )
        if theirs and ((armour and (cards or is_bare) and (is_card or not is_bare)) or offered):
            yield from block(scene, play)
            return
        is_laid = is_bare or head.says(
            "add", "throw", "toss", "drop", "put", "use", "lay", "spend", "sacrifice"
        )
        if is_laid and is_due and _are_the_defenders(scene, play):
            # In the attacker's own breath it is more likely played, as a reaction always is.
            onward = moments.has_just(scene, "play", "use") or reacts
            blocks = block(scene.guessing(_BLOCKS.format(head.quoted), 0.35 * onward), play)
            yield from either(playing.card_play(scene, play), blocks)
            return
    yield from playing.card_play(scene, play)


def _is_a_count(scene: Scene, head: Phrase) -> bool:
    return bool(head.one("count") or scene.lines)


def _is_in_defense(play: Play) -> bool:
    return any(each.kind == "in_defense" for each in play.details)


def _stores_counters(card: Card) -> bool:
    return "equipment" in card.types and " counter" in card.text


def _with_no_verb(scene: Scene, play: Play, meant: list[Meant]) -> Scene:
    """A card that is only named is taken as played, unless the words around it say otherwise."""
    head, unclear = play.head, f"It is not clear what was done with {play.head.quoted}."
    if play.is_mention:
        return scene.doubting(unclear)
    # "She has the Glint!" is how coverage tells of a reaction, and of nothing else.
    reacts = moments.open_attack(scene.t) and all(
        e.card.timing not in ("action", None) for e in meant
    )
    if "have" in play.after and not (meant and reacts):
        raise UnreadableError(f"Say where {head.quoted} is.")
    if (
        play.beside
        and spoken_names.is_weak(head)
        and all(e.start < head.start for e in play.details)
    ):
        raise UnreadableError(unclear)
    is_guess = play.beside or "have" in play.after
    return (
        scene.guessing(f"No verb says what was done with {head.quoted}.", 0.1)
        if is_guess
        else scene
    )


def _may_block(scene: Scene) -> bool:
    """Whether nobody has blocked yet, or this breath is still naming the defenders."""
    if moments.last_verb(scene) != "defend":
        return moments.awaits_defenders(scene.t)
    last = scene.lines[-1]
    is_spent = not moments.ahead(scene).t.value(moments.turn_player(scene.t), "actions")
    return last.objects == (UNNAMED,) or (is_spent and last.objects != ("none",))


def _are_the_defenders(scene: Scene, play: Play) -> bool:
    """Whether the defender may have every card that is named, and nobody else is the subject."""
    t, seat = scene.t, moments.defender(scene.t)
    names = (spoken_names.cards(t, seat, each, _can_block) for each in play.head.all("named"))
    may_have = all(e.strain < spoken_names.UNLIKELY and _can_block(e.card) for e in chain(*names))
    is_weapon = (gear := play.head.one("gear")) and spoken_names.gear(
        t, moments.turn_player(t), gear, "weapon"
    )
    return may_have and not is_weapon and seat in (scene.named(play.subject) or [seat])


def _can_block(card: Card) -> bool:
    return card.defense is not None


def listed(scene: Scene, play: Play) -> Iterator[Scene]:
    """Some cards with no verb are a block, if one is due and they may be the defender's."""
    named = moments.defender(scene.t) in scene.named(play.subject) or _is_in_defense(play)
    cards = (
        spoken_names.cards(scene.t, moments.defender(scene.t), e) for e in play.head.all("named")
    )
    if play.head.one("verb") and not (named and all(_can_block(e.card) for e in chain(*cards))):
        raise UnreadableError(f"Say what is done with {play.head.quoted}.")
    is_vague = not (
        play.head.says("card", "hand") or play.head.one("CARD") or play.head.one("gear")
    )
    values = [each.number or 0 for each in play.head.all("each")]
    is_vague |= play.head.text() == "card"
    is_vague |= bool(play.beside) and not (named or play.head.one("CARD") or play.head.one("gear"))
    is_vague &= not (len(values) > 1 and max(values) <= _MOST_DEFENSE)
    if is_vague or not (_may_block(scene) and (named or _are_the_defenders(scene, play))):
        raise UnreadableError(f"Say what is done with {play.head.quoted}.")
    yield from block(scene if named else scene.guessing(_BLOCKS.format(play.head.quoted)), play)


def check_about(scene: Scene, head: Phrase) -> None:
    """ "The jab is blocked" speaks of the attack that is on the table."""
    about, link = head.one("about"), scene.t.latest(Attack)
    if about and (name := about.one("CARD")):
        if head.first.value == "no" or about.says("another", "more"):
            raise UnreadableError(f"Say whether {about.quoted} is a new attack.")
        current = queries.named(scene.t, link.context.name).name if link else ""
        if all(each.name != current for each in name.matches):
            raise UnreadableError(f"{name.quoted} is not the attack that is on the table.")


def _defenders(
    scene: Scene, seat: str, play: Play, total: int | None
) -> tuple[list[list[_Slot]], int | None]:
    t, slots = scene.t, list[list[_Slot]]()
    shade, alike = playing.shade(play), next(iter(said(play, "all_worth")), None)
    parts = [*(e for e in play.head.parts if e.kind != "verb"), *play.take("defenders")]
    for place, part in enumerate(parts):
        later = (e for e in parts[place + 1 : place + 4] if e.kind not in ("word", "origin"))
        each = next((e.number for e in [*later][:1] if e.kind == "each"), None)
        count = spoken_names.count(part)
        if play.runs_on and part is parts[-1] and slots and part.kind in ("named", "value"):
            raise UnreadableError(f"It is not clear whether {part.quoted} blocks.")
        if part.kind == "value":
            worth = part.one("each")
            assert worth
            plural = worth.first.typed.endswith("s") or part.says(
                "s", "block", "defense", "x", "card"
            )
            if not plural and part.one("count") and re.fullmatch(r'"\d \d"', part.quoted):
                slots += [[part.number], [worth.number]]  # A thumb leaves the "and" out of "3 3".
                continue
            is_next_attack = part.says("another") and (worth.number or 0) > _MOST_DEFENSE
            if is_next_attack or (part.one("count") and not plural):
                raise UnreadableError(f"It is not clear what {part.quoted} means.")
            follows = place and parts[place - 1].kind in ("named", "gear") and part is parts[-1]
            own = [e.card.defense for each in slots for e in each if isinstance(e, Meant)]
            is_sum = len(slots) > 1 or worth.number in own
            if follows and is_sum and total is None and part.text().isdigit():
                total = worth.number  # In "Snatch and the Mask, four" it is their total.
                continue
            slots += [[worth.number]] * count
        elif part.kind == "named":
            _check_is_listed(part, parts[place - 1] if place else part, is_last=part is parts[-1])
            meant = spoken_names.cards(t, seat, part, _can_block, shade)
            fitting = [e for e in meant if e.card.defense == each]
            if each is not None and not fitting and total is None:
                total = each
            slots += [_without_idle_colours(fitting or meant)] * count
        elif part.kind == "gear" and (gear := spoken_names.gear(t, seat, part, "equipment")):
            slots += [[e] for e in gear] if count == len(gear) else [[*gear]] * count
        elif part.kind == "gear" and spoken_names.gear(t, moments.turn_player(t), part, "weapon"):
            raise UnreadableError(f"It is not clear whether {part.quoted} blocks.")
        elif part.kind in ("gear", "unnamed", "defenders", "blockers"):
            # No card blocks for 5, so after several defenders that is their total.
            is_total = count > 1 or bool(slots and each and each > _MOST_DEFENSE)
            slots += [[alike.number if alike else None if is_total else each]] * count
            total = each if is_total and total is None else total
    kinds = [e.kind for e in parts if e.kind in (*_COUNTED, "value", "named", "gear")]
    if kinds and kinds[0] in _COUNTED and kinds[0] not in kinds[1:]:
        # In "two cards, Snatch and a 3" the later words say what the two cards are.
        place = next(n for n, each in enumerate(parts) if each.kind == kinds[0])
        count = spoken_names.count(parts[place])
        joins = takewhile(lambda each: each.kind not in ("value", "named"), parts[place + 1 :])
        listed = all(
            e.kind == "about" or e.says("in", "front", "of", "the", "way", "down") for e in joins
        )
        if len(slots) == 2 * count and listed:
            slots = slots[count:]
    counts = [each.kind for each in parts if each.kind != "word"][:3] == [
        "value",
        "origin",
        "value",
    ]
    if counts and slots[0] == [len(slots) - 1] and len(slots) > 2:
        slots = slots[1:]  # In "two from hand, a 2 and a 3" the first number counts them.
    if len(slots) > 1 and any(isinstance(e[0], int) and e[0] > 5 for e in slots):
        raise UnreadableError(f"It is not clear what the numbers in {play.head.quoted} are.")
    if not slots and play.head.says("double", "triple"):
        slots = [[None]] * (2 + play.head.says("triple"))
    if alike and not any(each.kind in ("unnamed", "defenders", "blockers") for each in parts):
        raise UnreadableError(f"Give each card's value in {play.head.quoted}.")
    return slots, total


def _check_is_listed(named: Phrase, before: Phrase, *, is_last: bool) -> None:
    """In "blocks 3, red Snatch" the card is the next attack, and there are not three of it."""
    name = named.one("CARD")
    plural = (name and name.typed.endswith("s")) or named.says(*_SEVERAL) or before.says("with")
    runs_on = before.kind == "value" or (before.kind == "unnamed" and not before.says("card"))
    if (spoken_names.count(named) > 1 and not plural) or (is_last and runs_on):
        raise UnreadableError(f"It is not clear whether {named.quoted} blocks.")


def _without_idle_colours(meant: list[Meant]) -> list[_Slot]:
    """Nobody says the colour of a blocker. The line may leave it out, if all defend alike."""
    card = meant[0].card
    alike = len({(each.card.name, each.card.defense) for each in meant}) == 1 < len(meant)
    if alike and card.timing != "defense reaction":
        return [meant[0]._replace(any_colour=True)]
    return [*meant]


def _defend(
    scene: Scene, seat: str, play: Play, chosen: list[_Slot], total: int | None, origin: list[str]
) -> Iterator[Scene]:
    named = [each for each in chosen if isinstance(each, Meant)]
    for each in named:
        scene = each.on(scene)
    reactions = [each for each in named if each.card.timing == "defense reaction"]
    counted = sum(e.card.defense or 0 if isinstance(e, Meant) else e or 0 for e in chosen)
    texts = [_text(each) for each in chosen if each is not None and each not in reactions]
    blanks = chosen.count(None) if chosen else 1
    if not chosen and moments.last_verb(scene) == "defend":
        # In "commits two cards, blocking for 5" the total is of the cards just put forward.
        before = scene.lines[-1].objects
        if total is not None and set(before) == {UNNAMED}:
            blanks, scene = len(before), scene.without_last()
    declared = bool(moments.open_attack(scene.t)) and not moments.awaits_defenders(scene.t)
    if not (blanks or named) and total not in (None, counted):
        raise UnreadableError(f"{play.head.quoted} does not come to {total}.")
    if blanks and total is not None and total >= counted:
        texts += _shared(total - counted, blanks)
        scene = scene.noting(f"The {total} was shared out among the cards." * (blanks > 1))
    else:
        texts += [UNNAMED] * blanks
    if play.head.one("gear") and sum(e.card.is_equipped for e in named) < len(
        play.head.all("gear")
    ):
        scene = scene.noting("Equipment that has no name is counted as a card from hand.")
    if (
        len(chosen) == 1
        and not named
        and _has_named_defenders(scene)
        and counted == _defense(scene)
    ):
        chosen, total = [], counted  # In "this and that, block six" it is their total.
    if not chosen and declared and total in (None, _defense(scene)):
        yield moments.known(scene, play.head)
        return
    if texts and moments.last_verb(scene) == "defend" and scene.lines[-1].actor == seat:
        # In "two cards, which have 3 and 2" the later words say what the earlier cards are.
        earlier = [*scene.lines[-1].objects]
        if earlier in ([UNNAMED], ["none"], [UNNAMED] * len(texts)):
            earlier = []
        texts, scene = [*earlier, *texts], scene.without_last()
    elif texts and declared and play.head.says("add") and not scene.lines:
        raise IncompleteError(f"Say all the defenders in one breath, with {play.head.quoted}.")
    if texts:
        scene = scene.then(
            seat, "defend", *texts, from_=origin if origin and not reactions else None
        )
    offers = [e.card for e in named if e.card.is_equipped and "may pay" in e.card.text]
    if offers and not reactions and any(e.kind in ("pitch", "pay") for e in play.details):
        for after, clauses in payment.paying(scene, seat, offers[0], play):
            yield payment.paid_for(after, play, seat, "use", offers[0], **clauses)
        return
    paid = payment.paying(scene, seat, reactions[0].card, play) if reactions else [(scene, {})]
    for after, clauses in paid:
        for each in reactions:
            after = payment.paid_for(
                after, play, seat, "play", each.card, **clauses, from_=origin or None
            )
            clauses, origin = {}, []
        if (
            total is not None
            and named
            and not after.refused
            and (found := _defense(after)) != total
        ):
            after = after.disagreeing(f"The record makes the defense {found}, and not {total}.")
        yield after


def _has_named_defenders(scene: Scene) -> bool:
    return moments.last_verb(scene) == "defend" and scene.lines[-1].objects[0][0].isupper()


def _text(slot: Meant | int) -> str:
    if isinstance(slot, int):
        return str(slot)
    return slot.card.name if slot.any_colour else slot.card.key


def _shared(total: int, cards: int) -> list[str]:
    each, rest = divmod(total, cards)
    return [str(each + (place < rest)) for place in range(cards)]


def _defense(scene: Scene) -> int:
    after = moments.ahead(scene).t
    link = after.latest(Attack)
    parts = (link.defense or characteristics.defense(after, link)) if link else ()
    return characteristics.total(parts)


def no_block(scene: Scene, play: Play) -> Iterator[Scene]:
    check_about(scene, play.head)
    if aside := play.head.one("aside"):
        if aside.says(*_UNDOING_A_NO):
            raise UnreadableError(f"Say whether {play.head.quoted} is a block.")
        scene = scene.guessing(f"{play.head.quoted} was taken to mean that none defend.")
    for acting, seat in scene.actors(play, moments.defender(scene.t)):
        if acting.t.latest(Attack) and not moments.awaits_defenders(acting.t):
            if _defense(acting):
                acting = acting.doubting(f"The record has defenders, despite {play.head.quoted}.")
            yield moments.known(acting, play.head)
        else:
            yield acting.then(seat, "defend", "none")


MEANINGS: dict[str, Meaning] = {
    **dict.fromkeys(("card_play", "bare"), card),
    **{e.__name__: e for e in (listed, block, no_block)},
}
