"""What a tournament tells one of its matches on each call. The match's log holds none of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tablejudge.judge.kernel.entry import Recorder
from tablejudge.judge.kernel.guide import Sanction
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber


class Strike(NamedTuple):
    """How a penalty was taken back."""

    time: int
    judge: Recorder
    reason: str


@dataclass(frozen=True)
class Offence:
    """One row of a penalty ledger."""

    player: str
    infraction: str
    sanction: Sanction
    time: int
    judge: Recorder
    reason: str = ""
    circumstance: str = ""
    deferred: bool = False
    round: int = 0
    table: int = 0
    seat: str = ""
    """Empty for a penalty that was given away from any recorded match."""
    entry: EntryNumber = NO_ENTRY
    """Its entry in the match's log or, if it has no seat, in the tournament's."""
    served: bool = False
    """A judge has seen it served by hand."""
    strike: Strike | None = None
    referred_by: str = ""
    """The judge who sent it to the head judge."""

    @property
    def key(self) -> tuple[str, str, int]:
        """What it is known by even after an amend has given it another entry."""
        return self.player, self.infraction, self.time


class Extension(NamedTuple):
    """More time that the tournament gave a table."""

    time: int
    minutes: int
    call: int = 0
    """The entry of the call that earned it, if one did."""


class Appeal(NamedTuple):
    """How an appeal stands, as its table is told."""

    sentence: str
    decided_at: int = 0


@dataclass(frozen=True)
class Clock:
    """Times are microseconds since 1970."""

    started: int = 0
    minutes: int = 0
    extension: int = 0

    def remaining(self, now: int) -> int:
        """Negative once time has run out."""
        length = (self.minutes + self.extension) * 60_000_000
        return length - (now - self.started) * bool(self.started)


@dataclass(frozen=True)
class TournamentContext:
    time_zone: str = ""
    """Empty outside an event: a match's own penalties then all count as one day's."""
    open_records: bool = False
    players: Mapping[str, str] = field(default_factory=dict)
    """By seat."""
    clock: Clock = Clock()
    extensions: Sequence[Extension] = ()
    elsewhere: Sequence[Offence] | None = ()
    """The players' penalties outside this match. None if nobody has fetched them."""
    doubts: Sequence[str] = ()
    """A sentence for each of the players' matches whose penalties could not be read."""
    judge: str = ""
    """The judge who is taking a call at the table."""
    ended: str = ""
    """A sentence if the floor has the table as finished, or its round as over."""
    appeal: Appeal | None = None
    """The latest at the table."""
    floor_penalties: Sequence[Offence] = ()
    """Those that were given at this table, and are in the tournament's log and not the match's."""
