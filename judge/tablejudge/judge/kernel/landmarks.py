"""What a game may tell an investigation about itself. All of it is optional, and all is public."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from tablejudge.judge.kernel.game import Game, Working
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

__all__ = ["Landmark", "Landmarks", "Unstated"]


@dataclass(frozen=True)
class Landmark:
    """A part of the game that is in progress. A line belongs to those that it is declared in."""

    name: str
    """It begins with the name of the part that holds it, as in "turn 5 link 2"."""
    title: str = ""
    depth: int = 0
    record: ObjectId = NO_OBJECT
    """The record that began this part. The line that made the record belongs here too."""


@dataclass(frozen=True)
class Unstated:
    """Something that may have been on the table without being in the record."""

    question: str
    """What to ask the players. Things with the same question exclude each other."""
    statement: str
    otherwise: str
    """The answer if there was no such thing."""
    line: str
    """The line that states it."""
    surprise: float
    """How unlikely it is. Each 1 makes it e times less likely, and a missed bonus is 2."""


def _none(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Landmarks:
    """The functions are given redacted tables: the present, or those before and after a line."""

    in_progress: Callable[[Table], Iterable[Landmark]] = _none
    """The parts in progress, outermost first: a turn, then an attack within it."""
    disclosed: Callable[[Table, Table], Iterable[tuple[str, str]]] = _none
    """The seats whose secret choices the line made public, each with what kind of choice it was."""
    came_to_nothing: Callable[[Table, Table], Iterable[tuple[str, Working]]] = _none
    """Sums that left a value as it was, such as a blocked attack's, each with the value's key."""
    unstated: Callable[[Table, Table], Iterable[Unstated]] = _none
    """What may be missing from the first table, judging by the cards seen on the second."""

    # An audit looks for the term of a sum that a player forgot. Each of the rest lists the words
    # with which the sources of some terms begin.

    bases: tuple[str, ...] = ()
    """Terms that a player would not forget while counting the rest, such as a printed number."""
    limits: tuple[str, ...] = ()
    """Terms that only hold a sum within its bounds."""
    subtracted: tuple[str, ...] = ()
    """Terms whose own working counts against the sum."""


@runtime_checkable
class Investigable(Protocol):
    landmarks: Landmarks


def of(game: Game) -> Landmarks:
    return game.landmarks if isinstance(game, Investigable) else Landmarks()
