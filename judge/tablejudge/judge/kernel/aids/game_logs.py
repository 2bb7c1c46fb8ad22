"""What a game makes of another program's log."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from tablejudge.judge.kernel.entry import Setup

__all__ = ["HasGameLogs", "LeftOut", "LogLine", "LogReader", "ScoreCheck"]


@dataclass(frozen=True)
class LogLine:
    place: int
    """The line of the log that it comes from, counted from 1. It is 0 for the position."""
    text: str
    check: bool = False
    """It compares a number of the log with the record's."""


@dataclass(frozen=True)
class ScoreCheck:
    """What the log says of a seat's score since its last check. A log gives changes, not totals."""

    place: int
    seat: str
    lost: int | None
    """None if the log does not say, in which case the record is believed."""
    gained: int | None
    """None if the log tells of no gain, in which case the record's gains are believed."""


@dataclass(frozen=True)
class LeftOut:
    place: int
    why: str


LogItem = LogLine | ScoreCheck | LeftOut
LogReader = Callable[[str, Setup, Sequence[str]], tuple[list[str], list[LogItem]]]
"""From a log, its match's set-up and the players' user names: its tidied lines, and their items."""


@runtime_checkable
class HasGameLogs(Protocol):
    game_logs: Mapping[str, LogReader]
    """By the name of the program."""
