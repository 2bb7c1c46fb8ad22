"""What a game may add: reading decklists as players paste them, and checking them."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from tablejudge.judge.kernel.entry import Seat, Setup


@dataclass(frozen=True)
class Problem:
    message: str
    rule: str = ""
    line: int = 0
    """The line of the list that it is about, if it is about one."""

    def __str__(self) -> str:
        place = f"line {self.line}: " if self.line else ""
        return f"{place}{self.message}{f' ({self.rule})' if self.rule else ''}"


@dataclass(frozen=True)
class DeckQuery:
    """A list to check. What is left empty is taken from the list, or has its default."""

    text: str
    format: str = ""
    hero: str = ""
    date: str = ""
    set: str = ""
    bans: str = ""
    """The text of an organiser's ban list."""


@dataclass(frozen=True)
class DeckReport:
    hero: str
    format: str
    cards: int
    """Without the hero, and with the cards that are unknown."""
    listed: tuple[tuple[str, int], ...]
    """Each known card, and its copies."""
    unknown: tuple[str, ...]
    problems: tuple[Problem, ...]
    notes: tuple[Problem, ...]
    """What was assumed, skipped or could not be checked."""

    @property
    def legal(self) -> bool:
        return not self.problems


@dataclass(frozen=True)
class FormatSummary:
    name: str
    title: str
    limits: str
    rule: str


class Decks(Protocol):
    """A request that cannot be understood raises SetupError."""

    def formats(self, date: str = "") -> tuple[FormatSummary, ...]: ...

    def check(self, query: DeckQuery) -> DeckReport: ...

    def read(self, seat: Seat, text: str, source: str) -> Seat:
        """The seat with the list's cards and, unless it has one, the list's hero."""

    def name_format(self, setup: Setup) -> Setup:
        """Check the options that name a format, and put them in canonical form."""

    def admit(self, setup: Setup) -> None:
        """Refuse a prepared match whose policy does not allow its decks."""


@runtime_checkable
class HasDecks(Protocol):
    @property
    def decks(self) -> Decks: ...
