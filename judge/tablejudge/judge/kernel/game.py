"""What a game must provide. Everything here is pure: state in, facts or descriptions out."""

from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Setup
from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber, ObjectId
from tablejudge.judge.kernel.names import Library
from tablejudge.judge.kernel.sheet import Sheet
from tablejudge.judge.kernel.table import Table

__all__ = ["Answer", "Board", "Figure", "Game", "Options", "Panel", "Shape", "Tile", "Working"]


@dataclass(frozen=True)
class Figure:
    name: str
    amount: int
    question: str = ""
    """The `why` question that a client can ask to explain this number."""


@dataclass(frozen=True)
class Shape:
    """A polygon, or a disc around its one point. Lengths are fractions of the map's side."""

    points: tuple[tuple[float, float], ...]
    across: float = 0


@dataclass(frozen=True)
class Tile:
    """A panel's row in parts, for a client that lays it out as cards."""

    seat: str
    card: str
    against: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    tags: tuple[str, ...] = ()
    shapes: tuple[Shape, ...] = ()


@dataclass(frozen=True)
class Panel:
    """Something in progress that belongs to no seat, such as the stack."""

    title: str
    rows: tuple[str, ...]
    hint: bool = False
    """The panel would remind a player of something, so a sanctioned table is not shown it."""
    tiles: tuple[Tile, ...] = ()


@dataclass(frozen=True)
class Board:
    """What a game adds to the zones and values that the kernel can show by itself."""

    status: str
    waiting_for: tuple[str, ...] = ()
    prompt: str = ""
    panels: tuple[Panel, ...] = ()
    notes: dict[ObjectId, tuple[str, ...]] = field(default_factory=dict)
    """Remarks on things, such as their counters."""
    brief: str = ""
    """The status for a sanctioned table, with no turn number, count or reminder."""
    spans: dict[str, dict[str, range]] = field(default_factory=dict)
    """For a shared value that is a die, the faces that favour each seat."""
    moment: str = ""
    """What the awaited seat is deciding, where a player needs plainer words than the prompt."""
    routine: bool = False
    """Players pass here without a word. It must follow from what every seat can see."""


@dataclass(frozen=True)
class Options:
    """The lines that a seat may declare now.

    When `complete` is false there are more. If the seat is to pick cards, a client can compose any
    answer from `least` to `most` of the `candidates`.
    """

    lines: tuple[Declaration, ...] = ()
    complete: bool = True
    candidates: tuple[str, ...] = ()
    least: int = 0
    most: int = 0


@dataclass(frozen=True)
class Working:
    """One explained number, or one change to a number."""

    title: str
    value: int
    parts: tuple[Part, ...] = ()
    rule: str = ""
    entry: EntryNumber = NO_ENTRY
    before: int | None = None
    origin: str = ""


@dataclass(frozen=True)
class Answer:
    value: int | str
    working: tuple[Working, ...] = ()


@runtime_checkable
class HasHeroes(Protocol):
    """A game whose seats take their heroes from a list."""

    def heroes(self) -> list[str]: ...


@runtime_checkable
class HasLists(Protocol):
    """A game whose start form offers lists to choose from."""

    def lists(self) -> dict[str, dict[str, str]]:
        """Each list by its name. An item has a name, and a summary that may be empty."""


class Game(Protocol):
    sheet: Sheet

    def prepare(self, setup: Setup) -> Setup:
        """Check a new match's header and return it with every name in canonical form."""

    def library(self, setup: Setup) -> Library:
        """The cards that a match can name. Replay never calls this."""

    def set_up(self, t: Table) -> None:
        """Lay out what exists before any line. It must not shuffle or roll: `deal` does that."""

    def deal(self, t: Table) -> None:
        """Shuffle and draw for a dealt match, once the nonces are in."""

    def decide(self, t: Table, declaration: Declaration) -> None:
        """Judge one line and carry it out as it happened. The policy decides what is kept."""

    # The rest are given a redacted state. Its `definitions` still hold every card of the match,
    # so they may be looked up by key but never listed.

    def board(self, t: Table) -> Board: ...

    def draw(self, t: Table) -> str | None:
        """The table as an SVG document, or None if there is nothing to draw."""

    def options(self, t: Table, seat: str) -> Options:
        """The lines that might be legal. The seat is offered those that a dry run accepts.

        Each costs a dry run, so bound a list that can grow with `kernel.budget`.
        """

    def answer(self, t: Table, question: Declaration) -> Answer | None:
        """Answer one of the sheet's own questions, or None if it is not one."""
