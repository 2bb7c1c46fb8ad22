"""Laying out a game (CR 4.1), and clearing the table for the next one."""

from collections import Counter
from collections.abc import Iterator

from tablejudge.judge.kernel import knowledge, position
from tablejudge.judge.kernel.facts import DRAW, Origin, Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.records import Default, Record
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table

from ..effects import assets, moves
from ..model import defaults, queries, seating
from ..model.match_records import Game, IntellectPenalty, MatchRecord, Out, Presented, Result, Stage
from ..model.records import INVENTORY, Step, TurnState
from ..objects import characteristics
from . import phases, priority, results, shared_zones

UNKNOWN_DECK = 30
"""The deck of a seat that has given neither a list nor a count, once it has drawn."""

_THIS_GAME = __name__.rpartition(".turn.")[0]


def presented(t: Table, seat: str) -> Presented | None:
    return next((each for each in t.all(Presented) if each.seat == seat), None)


def place_hero(t: Table, seat: str) -> None:
    name = t.setup.seats[t.seats.index(seat)].hero
    t.because(f"{seat} is {name}", "CR 4.1.2", Origin.DECLARED)
    t.create(seat, "hero", t.state.definitions.get(name) or t.library.cards[name])
    life = queries.named(t, name).life or 0
    if life != t.state.values.get(key(seat, "life")):
        change = life - t.value(seat, "life")
        t.set_value(seat, "life", life, Part(change, f"printed on {name}", "CR 2.5"))


def bring(t: Table, *seats: str) -> None:
    """Lay out what the seats have presented. Where they share zones, one's change is everyone's."""
    if t.state.piles:
        seats = seating.remaining(t)
        _take_away(t, [each for each in t.state.things if t.zone_of(each) != "hero"])
        shared_zones.part(t)
    for seat in seats:
        choice = presented(t, seat)
        assert choice
        _bring(t, choice)
    if not t.setup.dealt:
        shared_zones.share(t)


def _bring(t: Table, choice: Presented) -> None:
    """Put a seat's chosen cards in their places, and the rest of its pool in its inventory."""
    seat, pool = choice.seat, position.decklist(t, choice.seat)
    if not (pool or choice.arena or choice.size is not None):
        t.because(f"{seat}'s cards are unknown", origin=Origin.ASSUMED)
    else:
        t.because(f"{seat} equipped and presented a deck", "CR 4.1.8", Origin.DECLARED)
    _take_away(
        t, [e.id for e in t.state.things.values() if e.owner == seat and t.zone_of(e.id) != "hero"]
    )
    spare = (Counter(pool) - Counter(choice.arena) - Counter(choice.deck)).elements()
    for zone, cards in (("arena", choice.arena), (INVENTORY, spare), ("deck", choice.deck)):
        for card in cards:
            if (
                zone == "arena"
                and t.setup.dealt
                and queries.is_cloaked(t, seat, queries.named(t, card))
            ):
                t.move(t.create(seat, INVENTORY, t.state.definitions[card]), zone, audience=(seat,))
            else:
                t.create(seat, zone, t.state.definitions[card])
    position.stated(t, key(seat, "deck"))
    results.change_game(t, laid_out=t.entry)
    if not pool and choice.size is None:
        position.lay_out(t, seat, "deck", [None] * UNKNOWN_DECK)
        position.lay_out(t, seat, "hand", [None] * characteristics.intellect(t, seat))
        assume_count(t, seat, "deck", f"with {UNKNOWN_DECK} cards in deck")
    elif not pool:
        position.lay_out(t, seat, "deck", [None] * (choice.size or 0))
        _draw(t, seat)
    elif not t.setup.dealt:
        shuffle_and_draw(t, seat, choice.size)


def assume_count(t: Table, seat: str, name: str, how: str) -> None:
    subject, question = key(seat, name), f"Did {seat} begin {how}?"
    position.assume(t, subject, f"{seat} began {how}", question, defaults.at_start(f"{subject} N"))


def shuffle_and_draw(t: Table, seat: str, size: int | None = None) -> None:
    """Shuffle a seat's deck, and draw its opening hand.

    A `size` is given when nobody has said which deck-cards stay in the inventory. The deck is then
    cut to that size.
    """
    t.because(f"{seat} shuffled and drew", "CR 4.1.9")
    knowledge.shuffle(t, seat, "deck")
    for thing in () if size is None else t.zone(seat, "deck")[size:]:
        t.move(thing, INVENTORY)
    if not (t.setup.dealt and phases.draws_late(t, seat)):
        _draw(t, seat)


def _draw(t: Table, seat: str) -> None:
    assets.draw(t, seat, characteristics.intellect(t, seat))


def deal(t: Table) -> None:
    if not any(phases.before_the_game(t, seat) for seat in seating.remaining(t)):
        shared_zones.share(t)
    for seat in seating.remaining(t):
        shuffle_and_draw(t, seat)
    priority.run(t)


def open_game(t: Table, first: str) -> None:
    """Lay the game out and begin its first turn, once everyone has presented."""
    bring(t, *seating.remaining(t))
    results.change_game(t, stage=Stage.SET_UP, first=first, ready=())
    phases.open_turn(t, 1, first)


def go_first(t: Table, seat: str) -> None:
    results.change_game(t, first=seat)
    if results.game(t).stage is Stage.SET_UP:
        t.set_value(queries.flow(t).seat, "actions", 0)
        phases.open_turn(t, 1, seat)


def begin_play(t: Table) -> None:
    """Note that set-up is over, because somebody has acted or described a game in progress."""
    if results.game(t).stage is Stage.SET_UP:
        results.change_game(t, stage=Stage.PLAYING)


def next_game(t: Table) -> None:
    """Clear the table, and wait for the seats to present."""
    last, chooser = results.game(t), next_chooser(t)
    tiebreak = results.is_elimination(t) and results.is_played_out(t)
    number = last.number + 1
    t.because(
        f"the table was cleared for {'the tiebreaker game' if tiebreak else f'game {number}'}",
        "CR 4.1",
    )
    for kind in _kinds_of_one_game(Record):
        t.drop(*t.all(kind))
    t.drop(*t.all(position.Stated), *t.all(Default))
    t.drop(*(each for each in t.all(IntellectPenalty) if each.game < number))
    _take_away(t, list(t.state.things))
    shared_zones.part(t)
    t.put(Game(number, Stage.PRESENTING, chooser, tiebreak=tiebreak, laid_out=t.entry, id=last.id))
    t.put(TurnState(1, t.seats[0], Step.OPENING, t.seats[0]))
    for seat in t.seats:
        for value in t.sheet.values:
            if value != t.sheet.score:
                t.set_value(seat, value, 0)
    for seat in t.seats:
        place_hero(t, seat)
        if seat not in results.contenders(t):
            t.put(Out(seat))


def next_chooser(t: Table) -> str:
    """Whoever lost first or, after a draw, whoever chose before (CR 4.1.3)."""
    last, playing = t.latest(Result), results.contenders(t)
    losers = [each.seat for each in t.all(Out)]
    if last and last.winner != DRAW:
        losers += [seat for seat in t.seats if seat != last.winner]
    return next(each for each in (*losers, results.game(t).chooser, *playing) if each in playing)


def _kinds_of_one_game(base: type[Record]) -> Iterator[type[Record]]:
    """The kinds of record that are cleared between games.

    They are found from the class tree, so that a new kind cannot leak into the next game.
    """
    for kind in base.__subclasses__():
        if kind not in (MatchRecord, Presented):
            if kind.__module__.startswith(_THIS_GAME):
                yield kind
            yield from _kinds_of_one_game(kind)


def _take_away(t: Table, things: list[ObjectId]) -> None:
    t.drop(*(mix for mix in t.all(knowledge.Mix) if not set(mix.things).isdisjoint(things)))
    for thing in things:
        moves.reset(t, thing)
        t.remove(thing)
