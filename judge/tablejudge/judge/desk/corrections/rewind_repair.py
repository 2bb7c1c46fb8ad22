"""A rewind across the draw of a card that nobody named must say how that card goes back."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from tablejudge.judge.kernel.declaration import JUDGE, Clause, Declaration
from tablejudge.judge.kernel.entry import Entry, Kind
from tablejudge.judge.kernel.facts import Moved, Noted
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.match import card_trail
from tablejudge.judge.kernel.match.timeline import Timeline
from tablejudge.judge.kernel.mix import MIX
from tablejudge.judge.kernel.names import one_of
from tablejudge.judge.kernel.state import evolve, key, split_key
from tablejudge.judge.kernel.text import counted, listing

CLAUSE = "repair"


class Repair(StrEnum):
    SAME = "same"
    SHUFFLED = "shuffled"
    RANDOM = "random"
    CHOSEN = "chosen"
    NONE = "none"


REPAIRS = {
    Repair.SAME: "the very cards that were drawn go back on top",
    Repair.SHUFFLED: (
        "the very cards that were drawn are shuffled into the unknown part of the deck"
    ),
    Repair.RANDOM: "as many random cards from the hand go on top",
    Repair.CHOSEN: "the opponent sees the hand, and picks as many cards to go on top",
    Repair.NONE: "nothing happened at the table, and the lines were recorded in error",
}


def is_draw(source: str, zone: str) -> bool:
    return (split_key(source)[1], split_key(zone)[1]) == ("deck", "hand")


def left_behind(timeline: Timeline, parent: EntryNumber) -> list[Entry]:
    """What going back to just after an entry would abandon, oldest first."""
    kept = {entry.number for entry in timeline.lineage(parent)}
    return [entry for entry in timeline.standing() if entry.number not in kept]


def unknown_draws(timeline: Timeline, parent: EntryNumber) -> Counter[str]:
    """How many unnamed cards each seat drew in the entries that a rewind would abandon."""
    drawn: Counter[str] = Counter()
    if timeline.setup.dealt or not (left := left_behind(timeline, parent)):
        return drawn
    state = timeline.state_at(left[0].parent).copy()
    for entry in left:
        for fact in entry.facts:
            if isinstance(fact, Moved) and entry.kind is Kind.PLAY:
                thing = state.things[fact.thing]
                if is_draw(thing.zone, fact.zone) and not thing.card:
                    drawn[thing.owner] += 1
            if not isinstance(fact, Noted):  # A dry run lacks private records.
                evolve(state, fact)
    return drawn


def need(drawn: Counter[str]) -> str:
    if not drawn:
        return ""
    whose = listing([f"{seat} drew {counted(n, 'card')}" for seat, n in drawn.items()], "and")
    return f"Since then {whose} that the record cannot name."


def missing_repair_message(drawn: Counter[str]) -> str:
    return f"{need(drawn)} Say how that is put back: add `; {CLAUSE}` and {listing([*REPAIRS])}."


def assumed_repair_message(drawn: Counter[str]) -> str:
    same = REPAIRS[Repair.SAME]
    return f"{need(drawn)} No `{CLAUSE}` is stated, so it is taken that {same}."


def read(said: Declaration) -> Repair | None:
    """The repair that a line states, if any."""
    return Repair(one_of(said.single(CLAUSE), REPAIRS, "a repair")) if said.has(CLAUSE) else None


def mixes(timeline: Timeline, parent: EntryNumber, repair: Repair | None) -> Iterator[Declaration]:
    """The `judge mix` lines that make the record forget what the rewind leaves uncertain.

    Other cards than those drawn may go back on the deck, and a real shuffle cannot be undone.
    """
    if repair is Repair.NONE or timeline.setup.dealt:
        return
    state = timeline.state_at(parent)
    drawn = unknown_draws(timeline, parent) if repair in (Repair.RANDOM, Repair.CHOSEN) else {}
    for seat, count in drawn.items():
        deck = state.zones.get(state.place(seat, "deck"), ())
        unknown = [place for place, thing in enumerate(deck, 1) if not state.things[thing].card]
        top = Clause("top", (str(max(unknown[:count], default=count)),))
        yield Declaration(JUDGE, MIX.name, (key(seat, "hand"),), (top,))
    left = left_behind(timeline, parent)
    for zone in dict.fromkeys(zone for entry in left for zone in card_trail.shuffled(entry)):
        yield Declaration(JUDGE, MIX.name, (zone,))
