"""Starting a game (CR 4.1): heroes, equipment, decks and the opening hands."""

from msgspec.structs import replace

from tablejudge.judge.kernel.entry import Seat, Setup
from tablejudge.judge.kernel.errors import SetupError, UnreadableError
from tablejudge.judge.kernel.facts import Origin
from tablejudge.judge.kernel.names import Library
from tablejudge.judge.kernel.table import Table

from . import heroes
from .cards import catalogue
from .cards.card import card_of
from .decks import formats, legality
from .model import queries
from .model.match_records import Game, Stage
from .model.records import Step, TurnState
from .turn import quickstart, results, start_of_game
from .verbs import present

PIT_FIGHT = "ultimate-pit-fight"


def library(setup: Setup) -> Library:
    """Practice heroes play with practice cards, and real heroes with real ones."""
    practice = catalogue.practice_library()
    is_practice = setup.seats[0].hero in practice.cards  # `prepare` lets no match mix the two.
    return practice if is_practice else catalogue.installed_library()


def prepare(setup: Setup) -> Setup:
    """Check a new match's set-up, and give every hero and card its full name."""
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
    setup = replace(setup, seats=tuple(_prepared(cards, seat, setup) for seat in setup.seats))
    _check_profile(setup, cards)
    _check_seats(setup)
    return setup


def _heroes(cards: Library, text: str) -> list[str]:
    return [each.key for each in cards.readings(text) if "hero" in card_of(each).types]


def _prepared(cards: Library, seat: Seat, setup: Setup) -> Seat:
    """The seat with its hero and cards under their catalogue names."""
    if not seat.hero:
        raise SetupError(f"Seat {seat.name} has no hero. Name one, as in `seat {seat.name}: HERO`.")
    if setup.dealt and not seat.deck:
        raise SetupError(f"A dealt match needs a decklist: add `deck {seat.name}: FILE`.")
    try:
        hero = card_of(heroes.read(cards, seat.hero, formats.of(setup)))
        deck = [card_of(cards.read(text)) for text in seat.deck]
    except UnreadableError as error:
        raise SetupError(f"Seat {seat.name}: {error}") from None
    if "hero" not in hero.types:
        raise SetupError(f"Seat {seat.name}: {hero.key} is not a hero.")
    # A list may name its hero as one of its cards, and the tokens that it makes.
    kept = [card.key for card in deck if card.is_deck_card or card.is_equipped]
    return Seat(seat.name, hero.key, tuple(kept))


def _check_profile(setup: Setup, cards: Library) -> None:
    if setup.option("first") == "random" and not setup.dealt:
        raise SetupError("`option first: random` needs `cards: dealt`. At a table, roll for it.")
    if setup.option("pitches") == "unseen" and setup.dealt:
        raise SetupError("`option pitches: unseen` is for a table. The dealer sees every card.")
    if setup.rules != quickstart.NAME:
        return
    if len(setup.seats) > 2:
        raise SetupError("The Quickstart game is for two seats.")
    for seat in setup.seats:
        if "young" not in card_of(cards.cards[seat.hero]).types:
            raise SetupError(
                f"Seat {seat.name}: the Quickstart game takes young heroes, and {seat.hero} is"
                f" not one. Name the young hero in `seat {seat.name}: HERO`."
            )


def _check_seats(setup: Setup) -> None:
    limits = formats.of(setup)
    if len(setup.seats) > 2 and limits and limits.name != PIT_FIGHT:
        raise SetupError(f"{limits.title} is for two seats. More can play `{PIT_FIGHT}`.")


def set_up(t: Table) -> None:
    """Seat the heroes and, unless the seats must first present their decks, open the game."""
    t.put(TurnState(1, t.seats[0], Step.OPENING, t.seats[0]))
    t.put(Game(stage=Stage.PRESENTING, chooser=t.seats[0]))
    for each in t.setup.seats:
        start_of_game.place_hero(t, each.name)
        for card in each.deck:
            t.pin(t.library.cards[card])
        if legality.of_seat(t.setup, each):
            cause = f"{each.name}'s card-pool is not legal in this format: `deck check` says why"
            t.aside(cause, Origin.DERIVED)
    listed = [present.as_listed(t, seat) for seat in t.seats]
    # The dealer cannot guess which cards of too large a pool stay out.
    if t.setup.option("start") == "present" or (t.setup.dealt and any(e.size for e in listed)):
        return
    for choice in listed:
        seat, hero = choice.seat, queries.card(t, queries.hero(t, choice.seat))
        assert hero
        t.put(choice)
        start_of_game.assume_count(t, seat, "life", f"at {hero.life or 0} life")
        start_of_game.assume_count(t, seat, "hand", f"with {hero.intellect or 0} cards in hand")
    start_of_game.open_game(t, t.seats[0])
    present.place_macros(t, *t.seats)


def deal(t: Table) -> None:
    if t.setup.option("first") == "random":
        seat = t.seats[t.roll("first player", len(t.seats)) - 1]
        t.because(f"the dealer picked {seat} at random", "CR 4.1.3")
        results.change_game(t, chooser=seat)
        if not results.stopped(t):
            start_of_game.go_first(t, seat)
    if not results.stopped(t):
        start_of_game.deal(t)
