"""Set-up: Characters, special action cards, shuffles and opening hands."""

from tablejudge.judge.kernel import knowledge, position
from tablejudge.judge.kernel.entry import Seat
from tablejudge.judge.kernel.facts import Origin, Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table

from .. import card_list, cite, decks
from ..cards import CHARACTER, Card
from ..settings import ATTACKS, HAND, settings
from . import deck_history, elimination, turns
from .records import Chosen, Step, Turn, change_turn, turn

ASSUMED_DECK = 20
"""No official size is known. Whatever rests on this one says so."""


def set_up(t: Table) -> None:
    rules = settings(t.setup)
    t.put(Turn(1, t.seats[0], Step.SET_UP))
    orders = decks.recorded_order(t.setup)
    listed = {card.name: card for card in card_list.characters(t.setup)}
    for seat in t.setup.seats:
        t.because(f"{seat.name} is {seat.hero or 'unnamed'}", cite.CHARACTER, Origin.DECLARED)
        character = listed.get(seat.hero, Card(seat.hero, CHARACTER))
        t.create(seat.name, "character", character.definition if seat.hero else None)
        t.set_value(seat.name, "limit", ATTACKS, Part(ATTACKS, "a turn", cite.THREE_ATTACKS))
        _bring(t, seat, orders[seat.name])
    if t.setup.dealt or (rules.recorded and rules.advanced):
        return  # The record must know each special before it can draw a hand.
    for name in t.seats:
        if rules.advanced:
            _lay_unnamed_special(t, name)
        shuffle_and_draw(t, name)
        position.assume(t, key(name, "hand"), f"{name} began with {HAND} cards in hand")
    change_turn(t, step=Step.BATTLE)


def _bring(t: Table, seat: Seat, order: tuple[str, ...]) -> None:
    if order:
        for name in order:
            t.create(seat.name, "deck", t.library.cards[name])
        deck_history.note(t, seat.name, "the decklist", origin=Origin.DECLARED)
        return
    rules = settings(t.setup)
    size = min(max(ASSUMED_DECK, rules.deck_min), rules.deck_max)
    t.because(f"{seat.name}'s cards are unknown", origin=Origin.ASSUMED)
    position.lay_out(t, seat.name, "deck", [None] * size)
    if rules.deck_min != rules.deck_max:
        position.assume(t, key(seat.name, "deck"), f"{seat.name} brought a deck of {size} cards")
    deck_history.note(t, seat.name, "a deck that nobody listed", origin=Origin.ASSUMED)


def _lay_unnamed_special(t: Table, seat: str) -> None:
    t.because(f"{seat} laid a special action card face down", cite.CHOOSE_SPECIAL, Origin.ASSUMED)
    lay_special(t, seat, knowledge.take(t, seat, "deck", None))
    position.assume(t, key(seat, "special"), f"{seat} began with a special action card")


def lay_special(t: Table, seat: str, thing: ObjectId) -> None:
    t.move(thing, "special")
    deck_history.note(
        t, seat, "the special action card", Part(-1, "laid out"), rule=cite.CHOOSE_SPECIAL
    )


def shuffle_and_draw(t: Table, seat: str) -> None:
    t.because(f"{seat} shuffled and drew", cite.OPENING_HAND)
    if not settings(t.setup).recorded:
        knowledge.shuffle(t, seat, "deck")
    drawn = turns.draw(t, seat, HAND)
    deck_history.note(
        t, seat, "the opening hand", Part(-len(drawn), "drawn"), rule=cite.OPENING_HAND
    )


def deal(t: Table) -> None:
    if not settings(t.setup).advanced:
        finish(t)


def choosing(t: Table) -> list[str]:
    """The seats whose special action card the set-up is waiting for."""
    if turn(t).step is not Step.SET_UP:
        return []
    chosen = {each.seat for each in t.all(Chosen)}
    return [seat for seat in elimination.playing(t) if seat not in chosen]


def finish(t: Table) -> None:
    """Deal to whoever has no hand yet, with no special action card, and begin."""
    for seat in choosing(t):
        shuffle_and_draw(t, seat)
    if turn(t).step is Step.SET_UP:
        change_turn(t, step=Step.BATTLE)


def begin_if_ready(t: Table) -> None:
    if not choosing(t):
        finish(t)
        turns.move_on(t)
