"""What penalties and awarded results do to play. The desk decides which penalty to give."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.entry import Entry
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import DRAW, Ended, Origin
from tablejudge.judge.kernel.guide import Sanction
from tablejudge.judge.kernel.guide import Severity as Severity
from tablejudge.judge.kernel.match.timeline import Timeline
from tablejudge.judge.kernel.names import one_of
from tablejudge.judge.kernel.records import PublicRecord, stored
from tablejudge.judge.kernel.sheet import Speaker, Verb
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.kernel.wording import OBJECTS

__all__ = ["Penalising", "Penalty", "end_by_ruling"]

DOUBLE_LOSS = "nobody"
"""The winner of a match that every seat has lost."""
FROM_THE_START = "from the start"
"""After `carried`: the penalty counts from the game's start, wherever the record begins."""

PENALTY = Verb(
    "penalty",
    Speaker.JUDGE,
    "judge penalty SEAT INFRACTION; level LEVEL",
    "Give a penalty. Without a level, it is the one that the guide suggests.",
    ("level", "circumstance", "earlier", "next", "carried"),
    lasting=True,
)
AWARD = Verb("award", Speaker.JUDGE, "judge award SEAT|draw|nobody", "Rule the match's result.")


@stored("Penalty")
class Penalty(PublicRecord, frozen=True):
    seat: str
    infraction: str
    severity: Severity
    turns: int = 0
    """For an intellect penalty, the number of end-of-turn draws that it makes smaller."""
    bites: bool = True
    """Whether it changes this match. It does not if it is deferred, or if every seat has it."""
    deferred: bool = False
    """It is to be served in the player's next match."""
    carried: bool = False
    """It was given elsewhere and is served here, so a ledger has counted it already."""
    from_the_start: bool = False
    """It counts from the start of the game.

    If the record begins later, the turns before that are taken to have been served by hand.
    """


@stored("RuledResult")
class RuledResult(PublicRecord, frozen=True):
    """The match was ended by a ruling, so no fix revives it."""

    cause: str


@stored("TimeCalled")
class TimeCalled(PublicRecord, frozen=True):
    """A game opens this when the round's time is called. A game loss then waits for the next."""


@runtime_checkable
class Penalising(Protocol):
    """A game implements this if a penalty can do more than hand the match to the other seat."""

    def penalise(self, t: Table, penalty: Penalty) -> bool:
        """Carry out a penalty that changes this match.

        Return False to have the kernel deal with a loss, by giving the other seat the match.
        """


def end_by_ruling(t: Table, winner: str, cause: str) -> None:
    t.drop(*t.all(RuledResult))
    t.put(RuledResult(cause))
    t.emit(Ended(winner))


def result(winner: str) -> str:
    return {DRAW: "a draw", DOUBLE_LOSS: "a loss for everyone"}.get(winner, f"{winner} won")


def offenders(said: Declaration, seats: Sequence[str]) -> tuple[list[str], str]:
    """The seats and the infraction of `judge penalty A + B INFRACTION`."""
    *others, last = said.objects or ("",)
    seat, _, infraction = last.partition(" ")
    if not infraction:
        raise UnreadableError(f"The form is `{PENALTY.usage}`.")
    named = {one_of(each, seats, "a seat") for each in (*others, seat)}
    return [each for each in seats if each in named], infraction


def as_given(timeline: Timeline, entry: Entry) -> Declaration:
    """The line by which to decide an entry again, after an amend or a rewind.

    A penalty goes back to its first wording. A mistaken amend may have ended the match early and so
    added `next`, which must not outlast the mistake.
    """
    said = entry.line.full
    assert said
    if (said.actor, said.verb) == (JUDGE, PENALTY.name):
        return timeline[timeline.lives(entry)[-1]].line.full or said
    return said


def give(t: Table, said: Declaration, game: object) -> None:
    seats, infraction = offenders(said, t.seats)
    sanction, carried = Sanction.read(said.single("level")), said.has("carried")
    severity = sanction.severity
    too_late = t.over or (severity is Severity.GAME_LOSS and bool(t.all(TimeCalled)))
    deferred = severity.is_served and (said.has("next") or too_late) and not carried
    t.line.say(OBJECTS, *seats[:-1], f"{seats[-1]} {infraction}")
    t.line.say("level", str(sanction))
    for clause in ("circumstance", "earlier"):
        for text in said.clause(clause):
            t.line.confide(clause, text, tuple(seats))
    since = [
        one_of(each, (FROM_THE_START,), "a form of `carried`") for each in said.clause("carried")
    ]
    if carried:
        t.line.say("carried", *since)

    everyone, who = len(seats) == len(t.seats), listing(seats, "and")
    when = ", to be served in the next match" * deferred + ", from an earlier match" * carried
    cause = f"{sanction} for {who}"
    t.because(f"{cause}: {infraction}{when}", origin=Origin.RULED)
    takes_effect = not deferred and not t.over
    bites = takes_effect and not everyone
    terms = (infraction, severity, sanction.turns, bites, deferred, carried, bool(since))
    given = [t.put(Penalty(seat, *terms)) for seat in seats]
    if takes_effect and everyone and severity.loses:
        _end(t, DOUBLE_LOSS, cause)
    for penalty in given if bites else ():
        if isinstance(game, Penalising) and game.penalise(t, penalty):
            continue
        left = [seat for seat in t.seats if seat not in seats]
        if severity is Severity.INTELLECT or (severity.loses and len(left) > 1):
            t.refuse(f"{t.sheet.title} has no way to carry out {cause} here.")
        if severity.loses and not t.over:
            _end(t, left[0], cause)
    # The game may have deferred it too, and a ledger reads that from the line.
    waiting = {each.deferred for each in t.all(Penalty)[-len(seats) :]}
    if len(waiting) > 1:
        t.refuse("One of these seats serves it now and another later. Give each a line.")
    if waiting == {True} and not carried:
        t.line.say("next")


def award(t: Table, said: Declaration) -> None:
    winner = one_of(
        said.only("a seat, `draw` or `nobody`"), (*t.seats, DRAW, DOUBLE_LOSS), "a result"
    )
    t.line.say(OBJECTS, winner)
    _end(t, winner, "a judge's ruling")


def _end(t: Table, winner: str, cause: str) -> None:
    t.because(f"{result(winner)}, by {cause}", origin=Origin.RULED)
    end_by_ruling(t, winner, cause)
