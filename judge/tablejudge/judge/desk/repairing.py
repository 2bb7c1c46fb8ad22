"""A rewind across the draw of a card that nobody named must say how that card goes back."""

from collections import Counter
from itertools import takewhile

from tablejudge.judge.desk import walking
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import knowledge, retracing
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Entry, Kind
from tablejudge.judge.kernel.facts import Moved, Origin, Step
from tablejudge.judge.kernel.knowledge import Mix
from tablejudge.judge.kernel.names import Library, counted, listing, one_of
from tablejudge.judge.kernel.state import evolve, split_key
from tablejudge.judge.kernel.table import Table

CLAUSE = "repair"
NONE = "none"
REPAIRS = {
    "same": "the very cards that were drawn go back on top",
    "shuffled": "the very cards that were drawn are shuffled into the unknown part of the deck",
    "random": "as many random cards from the hand go on top",
    "chosen": "the opponent sees the hand, and picks as many cards to go on top",
    NONE: "nothing happened at the table, and the lines were recorded in error",
}


def is_draw(source: str, zone: str) -> bool:
    return (split_key(source)[1], split_key(zone)[1]) == ("deck", "hand")


def unknown_draws(match: Match, parent: int) -> Counter[str]:
    """How many cards each seat drew unnamed, in the play that going back to an entry leaves."""
    drawn: Counter[str] = Counter()
    if match.timeline.setup.dealt:
        return drawn
    for entry, before, _ in walking.walk(match.timeline, left_behind(match, parent)):
        state = before.copy()
        for fact in entry.facts:
            if isinstance(fact, Moved) and entry.kind is Kind.PLAY:
                thing = state.things[fact.thing]
                if is_draw(thing.zone, fact.zone) and not thing.card:
                    drawn[thing.owner] += 1
            evolve(state, fact)
    return drawn


def left_behind(match: Match, parent: int) -> list[Entry]:
    kept = {entry.number for entry in match.timeline.lineage(parent)}
    return [entry for entry in match.timeline.standing() if entry.number not in kept]


def need(drawn: Counter[str]) -> str:
    if not drawn:
        return ""
    whose = listing([f"{seat} drew {counted(n, 'card')}" for seat, n in drawn.items()], "and")
    return f"Since then {whose} that the record cannot name."


def read(said: Declaration) -> str:
    """The repair that a line states, if any."""
    return one_of(said.single(CLAUSE), REPAIRS, "a repair") if said.has(CLAUSE) else ""


def asking(match: Match, parent: int) -> str:
    """What a rewind that states no repair is told, if it needs one."""
    if why := need(unknown_draws(match, parent)):
        return f"{why} Say how that is put back: add `; {CLAUSE}` and {listing([*REPAIRS])}."
    return ""


def steps(match: Match, parent: int, repair: str) -> tuple[Step, ...]:
    """The repair, and what the record no longer knows, since cards at a table do not unshuffle."""
    if repair == NONE or match.timeline.setup.dealt:
        return ()
    state = match.timeline.state_at(parent)
    t = Table(state, match.timeline.setup, match.referee.game.sheet, Library((), {}))
    for seat, count in unknown_draws(match, parent).items():
        t.because(f"repair: {REPAIRS[repair]}", origin=Origin.RULED)
        deck = t.zone(seat, "deck")
        drawn = [each for each in deck if not t.thing(each).card][:count]
        if repair in ("random", "chosen"):
            last = deck.index(drawn[-1]) if drawn else count - 1
            knowledge.blur(t, [*t.zone(seat, "hand"), *deck[: last + 1]])
        elif repair == "shuffled" and drawn:
            run = takewhile(lambda each: not t.thing(each).card, deck[deck.index(drawn[0]) :])
            pitched = {
                thing for mix in t.all(Mix) if drawn[-1] not in mix.things for thing in mix.things
            }
            knowledge.blur(t, [each for each in run if each in drawn or each not in pitched])
    left = left_behind(match, parent)
    for zone in dict.fromkeys(zone for entry in left for zone in retracing.shuffled(entry)):
        t.because(f"the order of {zone} is not known, as it has been shuffled since")
        knowledge.blur(t, state.zones.get(zone, ()))
    return t.steps()
