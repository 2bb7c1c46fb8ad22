"""Penalties as they bear on play. Which one to give is the desk's business."""

from enum import StrEnum
from typing import Protocol, runtime_checkable

from tablejudge.judge.kernel.facts import Ended
from tablejudge.judge.kernel.records import PublicRecord
from tablejudge.judge.kernel.table import Table


class Severity(StrEnum):
    """The lightest first."""

    NONE = "no penalty"
    CAUTION = "caution"
    WARNING = "warning"
    INTELLECT = "IP"
    GAME_LOSS = "game loss"
    MATCH_LOSS = "match loss"
    DISQUALIFICATION = "disqualification"

    @property
    def weight(self) -> int:
        return list(Severity).index(self)

    @property
    def loses(self) -> bool:
        return self.weight >= Severity.GAME_LOSS.weight


class Penalty(PublicRecord, frozen=True):
    seat: str
    infraction: str
    severity: Severity
    turns: int = 0
    """The refills that an intellect penalty shrinks."""
    bites: bool = True
    """False if it is only recorded here: it waits for another match, or everybody has it."""
    deferred: bool = False
    """It is to be served in the player's next match."""
    carried: bool = False
    """It was given elsewhere and is served here, so a ledger has counted it already."""


class RuledResult(PublicRecord, frozen=True):
    """The match was ended by a ruling, so no fix revives it."""

    cause: str


@runtime_checkable
class Penalising(Protocol):
    """For a game in which a penalty can do anything but hand the match to the one other seat."""

    def penalise(self, t: Table, penalty: Penalty) -> bool:
        """Carry out a penalty that bites. False leaves a loss to the kernel."""


def end_by_ruling(t: Table, winner: str, cause: str) -> None:
    t.drop(*t.all(RuledResult))
    t.put(RuledResult(cause))
    t.emit(Ended(winner))
