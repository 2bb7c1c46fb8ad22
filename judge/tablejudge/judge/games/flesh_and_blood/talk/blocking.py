"""Blocks: which cards defend, and for how much."""

import re
from collections.abc import Iterator
from itertools import pairwise, product, takewhile

from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.plays import IncompleteError, Play
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.search import Meaning

from ..cards.card import COLOURS, Card
from ..model.records import Attack
from ..objects import characteristics
from . import moments, payment, playing, spoken_names
from .moments import said
from .spoken_names import Meant

_UNDOING_A_NO = (
    "but", "and", "so", "not", "choice", "option", "hesitate", "hesitation", "problem", "trouble",
    "sure", "know", "remember", "i", "he", "she", "they", "wait", "sorry", "only", "fully", "full",
)  # fmt: skip
"""In "no choice but to block" there is a block."""
_SEVERAL = ("copy", "copies", "x", "both", "pair", "couple", "double", "triple")
_MORE = ("add", "another", "more", "second", "other")
_COUNTED = ("unnamed", "blockers")
_CARDS = (*_COUNTED, "value", "named")
MOST_DEFENSE, _MOST_IN_ALL = 4, 20
_Slot = Meant | int | None
"""A defender: a card, a defense value, or nothing known."""


def block(scene: Scene, play: Play) -> Iterator[Scene]:
    check_about(scene, play.head)
    if any(each.one("CARD") for each in play.details if each.kind == "target"):
        raise UnreadableError(f"{play.head.quoted} is aimed at a card, so it is no block.")
    if play.head.says("overblock", "over") and play.head.says("by"):
        scene = scene.doubting(f"{play.head.quoted} does not give the total.")
    play.take("target")
    if play.take("in_defense"):
        play.take("doing")
    is_alone = not (play.subject or play.joined or play.details or play.head.one("CARD"))
    if (play.head.text() in ("block", "defend") and is_alone) or (
        is_alone and "to" in play.beside and not play.head.number
    ):
        raise UnreadableError(f"Say who {play.head.quoted}, and with what.")
    if not (scene.t.latest(Attack) or play.head.says("block", "defend", "defense", "blocker")):
        raise UnreadableError(f"There is no attack for {play.head.quoted}.")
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
        if (total or 0) > _MOST_IN_ALL:
            raise UnreadableError(f"It is not clear what the {total} is.")
        is_unsaid = "with" in play.beside - play.after or play.head.text().endswith(
            "with everything"
        )
        if not slots and total is None and is_unsaid:
            raise UnreadableError(f"Say which cards defend in {play.head.quoted}, or their total.")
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
        if play.head.says("all", "everything") and any(
            e.start > play.head.end for e in play.take("total")
        ):
            acting = acting.doubting(f"It is not clear what the {total} is.")  # "All but one."
        for chosen in product(*slots):
            yield from _defend(acting, seat, play, [*chosen], total, [*origins][:1])


def can_block(card: Card) -> bool:
    return card.defense is not None


def check_about(scene: Scene, head: Phrase) -> None:
    """ "The jab is blocked" speaks of the attack that is on the table."""
    about, link = head.one("about"), scene.t.latest(Attack)
    if about and (name := about.one("CARD")):
        if head.first.value == "no" or about.says("another", "more"):
            raise UnreadableError(f"Say whether {about.quoted} is a new attack.")
        current = spoken_names.written(scene.t, link.context.name).name if link else ""
        if all(each.name != current for each in name.matches):
            raise UnreadableError(f"{name.quoted} is not the attack that is on the table.")


def _defenders(
    scene: Scene, seat: str, play: Play, total: int | None
) -> tuple[list[list[_Slot]], int | None]:
    t, slots = scene.t, list[list[_Slot]]()
    shade, alike = playing.shade(play), next(iter(said(play, "all_worth")), None)
    parts = [*(e for e in play.head.parts if e.kind != "verb"), *play.take("defenders")]
    parts = [card for each in parts for card in _one_by_one(each)]
    for place, part in enumerate(parts):
        later = (e for e in parts[place + 1 : place + 4] if e.kind not in ("word", "origin"))
        each = next((e.number for e in [*later][:1] if e.kind == "each"), None)
        count = spoken_names.count(part)
        if part.first.value == "both" and parts[place + 1 :] and not part.quoted.endswith('s"'):
            count = 1  # As in "both Snatch and Razor".
        if play.runs_on and part is parts[-1] and slots and part.kind in ("named", "value"):
            raise UnreadableError(f"It is not clear whether {part.quoted} blocks.")
        if part.kind == "unnamed" and part.parts[-1].typed in ("pitched", "pitching"):
            raise UnreadableError(f"Say what {part.quoted} is for.")
        follows_name = place and parts[place - 1].kind == "named"
        if follows_name and part.kind == "unnamed" and part.text() in ("card", *COLOURS):
            raise UnreadableError(f"It is not clear whether {part.quoted} is another defender.")
        is_shade = part.kind == "unnamed" and part.text() in COLOURS
        if is_shade and any(e.one("CARD") and spoken_names.count(e) > 1 for e in parts[:place]):
            raise UnreadableError(f"It is not clear whether {part.quoted} is another defender.")
        if part.kind == "value":
            worth = part.one("each")
            assert worth
            plural = worth.first.typed.endswith("s") or part.says(
                "s", "block", "defense", "x", "card"
            )
            if not plural and part.one("count") and re.fullmatch(r'"\d \d"', part.quoted):
                slots += [[part.number], [worth.number]]  # A thumb leaves the "and" out of "3 3".
                continue
            is_next_attack = part.says("another") and (worth.number or 0) > MOST_DEFENSE
            if is_next_attack or (part.one("count") and not plural):
                raise UnreadableError(f"It is not clear what {part.quoted} means.")
            follows = place and parts[place - 1].kind in ("named", "gear") and part is parts[-1]
            values = [e[0] for e in slots if isinstance(e[0], int)]
            follows = follows or (
                part is parts[-1]
                and parts[place - 1].kind == "value"
                and MOST_DEFENSE < sum(values) == worth.number
            )
            own = [e.card.defense for each in slots for e in each if isinstance(e, Meant)]
            is_sum = len(slots) > 1 or worth.number in own
            if follows and is_sum and total is None and part.text().isdigit():
                total = worth.number  # In "Snatch and the Mask, four" it is their total.
                continue
            slots += [[worth.number]] * count
        elif part.kind == "named":
            _check_is_listed(part, parts[place - 1] if place else part, is_last=part is parts[-1])
            meant = spoken_names.cards(t, seat, part, can_block, shade)
            fitting = [e for e in meant if e.card.defense == each]
            if each is not None and not fitting and total is None:
                total = each
            slots += [_without_idle_colours(fitting or meant)] * count
        elif (
            part.kind == "gear"
            and [e.kind for e in parts[place + 1 : place + 2]] == ["named"]
            and _describes(t, seat, part, parts[place + 1])
        ):
            continue  # In "my chest equipment, the Tunic" there is one card.
        elif part.kind == "gear" and (gear := spoken_names.gear(t, seat, part, "equipment")):
            slots += [[e] for e in gear] if count == len(gear) else [[*gear]] * count
        elif part.kind == "gear" and spoken_names.gear(t, moments.turn_player(t), part, "weapon"):
            raise UnreadableError(f"It is not clear whether {part.quoted} blocks.")
        elif part.kind in ("gear", "unnamed", "defenders", "blockers"):
            # No card blocks for 5, so after several defenders that is their total.
            is_total = count > 1 or bool(slots and each and each > MOST_DEFENSE)
            slots += [[alike.number if alike else None if is_total else each]] * count
            total = each if is_total and total is None else total
    kinds = [e.kind for e in parts if e.kind in (*_COUNTED, "value", "named", "gear")]
    if kinds and kinds[0] in _COUNTED and kinds[0] not in kinds[1:]:
        # In "two cards, Snatch and a 3" the later words say what the two cards are.
        place = next(n for n, each in enumerate(parts) if each.kind == kinds[0])
        count = spoken_names.count(parts[place])
        joins = takewhile(lambda each: each.kind not in ("value", "named"), parts[place + 1 :])
        listed = all(
            e.kind in ("about", "origin")
            or e.says("in", "front", "of", "the", "way", "down", "worth")
            for e in joins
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
    first = slots[0][0] if len(slots) == 1 else None
    is_count = play.head.one("origin") or re.fullmatch(r"\d for \d+", play.head.text())
    if isinstance(first, int) and is_count and total and first < min(total, 5):
        slots = [[None]] * first  # And so it does in "two from hand, six in all".
    most = 5 if len(slots) > 1 else _MOST_IN_ALL
    if any(isinstance(e[0], int) and e[0] > most for e in slots):
        raise UnreadableError(f"It is not clear what the numbers in {play.head.quoted} are.")
    if not slots and play.head.says("double", "triple"):
        slots = [[None]] * (2 + play.head.says("triple"))
    if alike and not any(each.kind in ("unnamed", "defenders", "blockers") for each in parts):
        raise UnreadableError(f"Give each card's value in {play.head.quoted}.")
    return slots, total


def _one_by_one(part: Phrase) -> list[Phrase]:
    """Two copies that are told with a colour for each are two named cards."""
    if part.kind != "assorted":
        return [part]
    return [part._replace(kind="named", parts=(e, *part.all("CARD"))) for e in part.all("colour")]


def _describes(t: Table, seat: str, gear: Phrase, named: Phrase) -> bool:
    meant = spoken_names.cards(t, seat, named, can_block)
    return all(spoken_names.is_called(each.card, gear) for each in meant)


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
        if total is not None and set(before) == {UNNAMED} and scene.lines[-1].actor == seat:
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
    is_counted = any(e.says("card") and spoken_names.count(e) > 1 for e in play.head.all("named"))
    is_counted |= bool(play.take("defenders")) and _is_mixed(scene, texts)
    if is_counted or (_runs_on(play.head) and _is_mixed(scene, texts)):
        scene = scene.doubting(f"It is not clear how many cards {play.head.quoted} are.")
    if texts and moments.last_verb(scene) == "defend" and scene.lines[-1].actor == seat:
        scene, texts = _with_the_earlier(scene, play, texts)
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


def _with_the_earlier(scene: Scene, play: Play, texts: list[str]) -> tuple[Scene, list[str]]:
    """More words about a block either add cards to it, or tell the same cards in another way."""
    earlier, scene, head = [*scene.lines[-1].objects], scene.without_last(), play.head
    if earlier in ([UNNAMED], ["none"], [UNNAMED] * len(texts)):
        return scene, texts  # "Two cards, which have 3 and 2."
    if head.says(*_MORE) or not play.after.isdisjoint((*_MORE, "then", "also")):
        return scene, earlier + texts
    again = scene.guessing(f"{head.quoted} was taken to be the same block again.")
    if len(earlier) == 1 and _sum(earlier) and {*texts} == {UNNAMED} and not play.joined:
        return again, _shared(_sum(earlier), len(texts))  # "Block 6, two cards."
    is_repeated = earlier == texts and play.subject and not play.after
    if is_repeated or (len(texts) > 1 and _sum(earlier) == _sum(texts) != 0):
        return again, texts
    is_unnamed = all(e == UNNAMED or e.isdigit() for e in texts)
    if (
        head.kind != "block"
        and not play.joined
        and (is_unnamed or _is_mixed(scene, earlier + texts))
    ):
        scene = scene.doubting(f"It is not clear whether {head.quoted} is another defender.")
    return scene, earlier + texts


def _runs_on(head: Phrase) -> bool:
    """Whether a card follows one of another kind with no "and", and so may only describe it."""
    parts = [e for e in head.parts if e.kind in _CARDS or e.value in ("and", "plus", "with")]
    return any(a.kind != b.kind and "word" not in (a.kind, b.kind) for a, b in pairwise(parts))


def _is_mixed(scene: Scene, texts: list[str]) -> bool:
    """Whether the cards from hand are given in several ways: by name, by value or by number."""
    ways = {e if e == UNNAMED else "value" for e in texts if e == UNNAMED or e.isdigit()}
    names = (e for e in texts if e != UNNAMED and not e.isdigit())
    return len(ways) + any(spoken_names.written(scene.t, e).is_deck_card for e in names) > 1


def _has_named_defenders(scene: Scene) -> bool:
    return moments.last_verb(scene) == "defend" and scene.lines[-1].objects[0][0].isupper()


def _sum(texts: list[str]) -> int:
    return sum(map(int, texts)) if all(map(str.isdigit, texts)) else 0


def _text(slot: Meant | int) -> str:
    return str(slot) if isinstance(slot, int) else slot.text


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


def none(scene: Scene, play: Play) -> Iterator[Scene]:
    """The bare word answers "any blocks?", and means nothing at another time."""
    if not moments.awaits_defenders(scene.t) or play.beside:
        raise UnreadableError(f"It is not clear what {play.head.quoted} refers to.")
    return no_block(scene.guessing(f"{play.head.quoted} was taken to mean no blocks."), play)


MEANINGS: dict[str, Meaning] = {each.__name__: each for each in (block, no_block, none)}
