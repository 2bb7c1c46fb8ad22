"""Pitching (CR 1.14.3), where a scribe may not have seen the card, its colour or the pitch at all.

The record holds the fewest resources that the seat can have, and a `Leeway` how many more it may.
"""

from collections.abc import Sequence

from tablejudge.judge.kernel import knowledge, position
from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition, Origin, Part
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.records import PublicRecord, stored
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table

from ... import abilities as v
from ...cards.card import COLOURS, Card, card_of
from ...effects import assets, send
from ...model import queries
from ...model.records import Spent
from ...objects import doubts, objects, restrictions
from . import card_names, passes

PRICE: tuple[v.Aspect, ...] = ("cost", "resources")
_ANY_COLOUR = (1, 2, 3)


@stored("Leeway")
class Leeway(PublicRecord, frozen=True):
    """How many more resources than the record has a seat's unknown pitches may have given."""

    seat: str
    turn: int
    amount: int


def are_unseen(t: Table) -> bool:
    return t.setup.option("pitches") == "unseen"


def leeway(t: Table, seat: str) -> int:
    turn = queries.flow(t).turn
    return sum(each.amount for each in t.all(Leeway) if (each.seat, each.turn) == (seat, turn))


def set_leeway(t: Table, seat: str, amount: int) -> None:
    t.drop(*(each for each in t.all(Leeway) if each.seat == seat))
    position.stated(t, subject := key(seat, "resources"))
    if amount:
        t.put(Leeway(seat, queries.flow(t).turn, amount))
        text = f"{seat}'s unknown pitches gave no more than was spent"
        question = f"Did {seat}'s unknown pitches give more than was spent?"
        position.assume(t, subject, text, question, f"see {subject} N", assumes_no=True)


def forget_leeway(t: Table) -> None:
    """Resources are lost as the turn ends, however many there were."""
    for each in t.all(Leeway):
        if each.turn != queries.flow(t).turn:
            set_leeway(t, each.seat, 0)


def use_leeway(t: Table, seat: str, wanted: int) -> int:
    """Take the unknown pitches to have given up to that many more. Returns how many."""
    if more := min(max(0, wanted), leeway(t, seat)):
        t.because(f"{seat}'s unknown pitch had given more", "CR 1.14.3", Origin.ASSUMED)
        t.add_value(seat, "resources", Part(more, "an unknown pitch", "CR 1.14.3"))
        set_leeway(t, seat, leeway(t, seat) - more)
    return more


def _read(t: Table, seat: str, text: str) -> tuple[Definition | None, tuple[int, ...]]:
    """A card, a bare colour or `?`, with each value that it may have."""
    if text == UNNAMED:
        return None, _ANY_COLOUR
    if fold(text) in COLOURS:
        return None, (COLOURS.index(fold(text)) + 1,)
    card = card_of(definition := card_names.read_among(t, text, t.zone(seat, "hand")))
    return definition, tuple(each.pitch or 0 for each in card.colours or (card,))


def held(t: Table, seat: str) -> int:
    return t.value(seat, "resources") + t.value(seat, "chi")


def held_before_last(t: Table, seat: str, texts: Sequence[str]) -> int:
    """The least that the seat holds when it pitches the last of these cards."""
    return held(t, seat) + sum(min(_read(t, seat, text)[1]) for text in texts[:-1])


def pitch_all(
    t: Table,
    seat: str,
    texts: Sequence[str],
    cost: int | None,
    card: Card | None = None,
    chi: int = 0,
) -> tuple[Spent, ...]:
    """Pitch the cards towards a cost. With no cost given, the engine cannot know it."""
    spent = []
    for place, text in enumerate(texts):
        definition, values = _read(t, seat, text)
        if definition is None and t.setup.dealt:
            raise UnreadableError("In a dealt match, name the card that is pitched.")
        colour = COLOURS[values[0] - 1] if len(values) == 1 and not definition else ""
        name = definition.key if definition else colour or UNNAMED
        t.line.say("pitch", name)
        if len(set(values)) > 1 and not are_unseen(t):
            what = "no colour" if definition else "no name or colour"
            t.unverified(f"One pitched card has {what}, and was taken to cover the cost.")
        elif not max(values):
            t.illegal(f"{name} has no pitch value.", "CR 1.14.3a")
        if cost is not None and held(t, seat) >= cost and t.value(seat, "chi") >= chi:
            message = f"The cost of {cost} was already covered when {name} was pitched."
            doubts.unless_allowed(t, message, "CR 1.14.3b", seat, PRICE, card, overpaid=True)
        elif cost == chi > 0 and definition and "chi" not in card_of(definition).types:
            message = f"The cost is in chi alone, and {name} gives none."
            doubts.unless_allowed(t, message, "CR 1.14.3b", seat, PRICE, card)
        later = sum(max(_read(t, seat, each)[1]) for each in texts[place + 1 :])
        passes.declared(t, f"{seat} pitched", "CR 1.14.3")
        due = (cost or 0) - held(t, seat) - later
        spent.append(_pitch(t, seat, definition, values, due, colour))
    return tuple(spent)


def pitch_unseen(t: Table, seat: str, cost: int) -> tuple[Spent, ...]:
    """Pitch the fewest unknown cards that could cover the cost, as far as the hand has any."""
    spent = []
    while held(t, seat) + leeway(t, seat) < cost and t.zone(seat, "hand"):
        t.because(f"{seat} pitched unseen", "CR 1.14.3", Origin.ASSUMED)
        spent.append(_pitch(t, seat, None, _ANY_COLOUR, cost - held(t, seat) - leeway(t, seat)))
    return tuple(spent)


def _pitch(
    t: Table,
    seat: str,
    definition: Definition | None,
    values: Sequence[int],
    due: int,
    colour: str = "",
) -> Spent:
    """The card gives the least of its values that pays what is due."""
    thing = knowledge.take(
        t, seat, "hand", definition, fits=lambda e: not colour or card_of(e).pitch in values
    )
    card = queries.card(t, thing) if definition else None
    value = min((each for each in values if each >= due), default=max(values))
    if bar := restrictions.forbidding(t, "pitch", seat, objects.of(t, thing)):
        name = definition.key if definition else colour or UNNAMED
        t.illegal(f"{bar.context.name} does not let {name} be pitched.", "CR 1.0.2")
    if card and card.colours:
        card = card.colours[0]  # Its value is settled here, so nothing more rests on its colour.
    assets.pitch(t, thing, value, card, colour)
    if value < max(values):
        set_leeway(t, seat, leeway(t, seat) + max(values) - value)
    return send.spend(t, "pitched", thing)
