"""A seat's card-pool, and which of it the seat has equipped when nobody has said (CR 4.1.4)."""

from collections.abc import Sequence

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from ...cards.card import SLOTS, Card
from ...decks import building
from ...model import queries
from ...model.records import INVENTORY
from ...turn import quickstart, start_of_game


def cards(t: Table, seat: str) -> list[Card]:
    named = [queries.named(t, key) for key in position.decklist(t, seat)]
    return [card for card in named if not quickstart.sets_aside(t, card)]


def fit(t: Table, seat: str, chosen: Sequence[Card]) -> bool:
    """Whether the hero can equip them all: one a slot, and a zone for each weapon (CR 4.1.4a)."""
    slots = [slot for card in chosen for slot in card.types.intersection(SLOTS)]
    hands = building.hands([t.state.definitions[card.key] for card in chosen])
    zones = building.weapon_zones(t.definition(queries.hero(t, seat)))
    return len(slots) == len(set(slots)) and hands <= zones


def _is_open(t: Table) -> bool:
    """Whether equipment stays unknown until named, as at an event, where lists are secret.

    A guess would be wrong as often as not, and would show the opponent a card of the list.
    """
    return bool(t.setup.level) and not t.setup.dealt


def listed_arena(t: Table, seat: str) -> list[Card]:
    """The first listed card that fits each zone or, at a tournament, each that has no rival."""
    pool = [card for card in cards(t, seat) if card.is_equipped]
    arena: list[Card] = []
    for card in pool:
        zones = card.types.intersection(SLOTS)
        rivals = [each for each in pool if each.types.intersection(SLOTS) == zones]
        if fit(t, seat, [*arena, card]) and (fit(t, seat, rivals) or not _is_open(t)):
            arena.append(card)
    return arena


def left_open(t: Table, seat: str, card: Card) -> ObjectId | None:
    """The card in the inventory, if the record leaves open whether the seat equipped it.

    Another seat is never told, or by trying names it could learn the list.
    """
    chosen = start_of_game.presented(t, seat)
    if not (_is_open(t) and chosen and t.own_seat in ("", seat)):
        return None
    if chosen.arena != tuple(each.key for each in listed_arena(t, seat)):
        return None
    return next((each for each in t.zone(seat, INVENTORY) if t.thing(each).card == card.key), None)
