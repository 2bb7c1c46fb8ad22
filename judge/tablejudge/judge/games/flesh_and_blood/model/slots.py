"""The zones that weapons and equipment take up (CR 3.16, 8.2.1, 8.2.2, 8.5.41)."""

from collections.abc import Sequence

from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from ..cards.card import SLOTS, Card
from . import queries


def needs_a_zone(card: Card) -> bool:
    return bool(card.types & {"weapon", "equipment"})


def equipped(t: Table, seat: str) -> list[Card]:
    cards = (queries.card(t, thing) for thing in t.zone(seat, "arena"))
    return [card for card in cards if card and needs_a_zone(card)]


def room_for(equipped: Sequence[Card], card: Card, weapon_zones: int) -> bool:
    """Whether the card fits beside those equipped: one a slot, and a weapon zone for each hand."""
    if slots := card.types.intersection(SLOTS):
        return not any(slots & each.types for each in equipped)
    return sum(map(_hands, (*equipped, card))) <= weapon_zones


def _hands(card: Card) -> int:
    if card.mentions("perched"):
        return 0
    return 2 if "2h" in card.types else bool(card.types & {"1h", "off-hand"})


def zone_of(t: Table, thing: ObjectId) -> str:
    """The equipment zone that a permanent is in, or "" if it is in none that is known."""
    card = queries.card(t, thing)
    return next((e for e in SLOTS if (card and e in card.types) or queries.status(t, thing, e)), "")


def exposed(t: Table, seat: str) -> tuple[str, ...]:
    """The seat's equipment zones that the record has nothing in (CR 3.0.1a)."""
    taken = {zone_of(t, thing) for thing in t.zone(seat, "arena")}
    return tuple(each for each in SLOTS if each not in taken)
