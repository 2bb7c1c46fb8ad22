"""Starting a game (CR 4.1): heroes, equipment, decks and the opening hands."""

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge, position
from tablejudge.judge.kernel.entry import Seat, Setup
from tablejudge.judge.kernel.errors import SetupError, UnreadableError
from tablejudge.judge.kernel.facts import Origin, Part
from tablejudge.judge.kernel.names import Library
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table

from .cards import catalogue
from .cards.card import card_of
from .lines import naming
from .rules import board, machine, moves, phases
from .rules.records import Flow, Step

UNKNOWN_DECK = 30


def library(setup: Setup) -> Library:
    """Practice heroes play with practice cards, and real heroes with real ones."""
    practice = catalogue.practice_library()
    if all(seat.hero in practice.cards for seat in setup.seats):
        return practice
    return catalogue.installed_library()


def prepare(setup: Setup) -> Setup:
    practice = catalogue.practice_library()
    real = catalogue.installed_library()

    def is_practice(hero: str) -> bool:
        return bool(practice.named(hero) or (_heroes(practice, hero) and not _heroes(real, hero)))

    kinds = {is_practice(seat.hero) for seat in setup.seats}
    cards = practice if kinds == {True} else real
    if len(kinds) > 1 and real.cards:
        raise SetupError("A practice hero cannot meet a real one. Check both heroes' names.")
    if not real.cards and True in kinds:
        cards = practice
    return replace(setup, seats=tuple(_prepared(cards, seat, setup.dealt) for seat in setup.seats))


def _heroes(cards: Library, text: str) -> list[str]:
    return [each.key for each in cards.readings(text) if "hero" in card_of(each).types]


def _prepared(cards: Library, seat: Seat, dealt: bool) -> Seat:
    if not seat.hero:
        raise SetupError(f"Seat {seat.name} has no hero. Name one, as in `seat {seat.name}: HERO`.")
    if dealt and not seat.deck:
        raise SetupError(f"A dealt match needs a decklist: add `deck {seat.name}: FILE`.")
    heroes = [each for each in cards.cards.values() if "Hero" in dict(each.traits).get("types", "")]
    try:
        hero = card_of(cards.read(seat.hero, cards.named(seat.hero) or heroes))
        deck = [card_of(cards.read(text)) for text in seat.deck]
    except UnreadableError as error:
        raise SetupError(f"Seat {seat.name}: {error}") from None
    if "hero" not in hero.types:
        raise SetupError(f"Seat {seat.name}: {hero.key} is not a hero.")
    # A list may name its hero as one of its cards, and the tokens that it makes.
    kept = [card.key for card in deck if card.is_deck_card or card.is_equipped]
    return Seat(seat.name, hero.key, tuple(kept))


def set_up(t: Table) -> None:
    t.put(Flow(1, t.seats[0], Step.OPENING, t.seats[0]))
    for seat in t.setup.seats:
        hero = t.library.cards[seat.hero]
        life, hand = card_of(hero).life or 0, card_of(hero).intellect or 0
        t.because(f"{seat.name} is {hero.key}", "CR 4.1.2", Origin.DECLARED)
        t.create(seat.name, "hero", hero)
        t.set_value(seat.name, "life", life, Part(life, f"printed on {hero.key}", "CR 2.5"))
        position.assume(t, key(seat.name, "life"), f"{seat.name} began at {life} life")
        position.assume(t, key(seat.name, "hand"), f"{seat.name} began with {hand} cards in hand")
        if seat.deck:
            _bring(t, seat)
        else:
            t.because(f"{seat.name}'s cards are unknown", origin=Origin.ASSUMED)
            position.lay_out(t, seat.name, "deck", [None] * UNKNOWN_DECK)
            position.lay_out(t, seat.name, "hand", [None] * hand)
            position.assume(t, key(seat.name, "deck"), f"{seat.name} began with 30 cards in deck")
    phases.open_turn(t, 1, t.seats[0])


def _bring(t: Table, seat: Seat) -> None:
    """Equip the first listed card that fits each zone; the others stay out of the game."""
    t.because(f"{seat.name} equipped and presented a deck", "CR 4.1.8", Origin.DECLARED)
    cards = [t.library.cards[each] for each in seat.deck]
    for definition in cards:
        card = card_of(definition)
        if card.is_equipped:
            fits = naming.room_for(naming.equipped(t, seat.name), card)
            t.create(seat.name, "arena" if fits else position.ELSEWHERE.name, definition)
    for definition in cards:
        if card_of(definition).is_deck_card:
            t.create(seat.name, "deck", definition)
    if not t.setup.dealt:
        _shuffle_and_draw(t, seat.name)


def _shuffle_and_draw(t: Table, seat: str) -> None:
    t.because(f"{seat} shuffled and drew", "CR 4.1.9")
    knowledge.shuffle(t, seat, "deck")
    moves.draw(t, seat, board.named(t, t.thing(board.hero(t, seat)).card).intellect or 0)


def deal(t: Table) -> None:
    for seat in t.seats:
        _shuffle_and_draw(t, seat)
    machine.run(t)
