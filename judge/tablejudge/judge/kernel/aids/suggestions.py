"""What a game can offer as buttons to somebody who records a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.table import Table


@dataclass(frozen=True)
class Move:
    """A button. `outlook.proto` describes the fields."""

    label: str
    line: str = ""
    blank: Literal["", "number", "card"] = ""
    rest: str = ""
    choices: tuple["Move", ...] = ()
    card: Definition | None = None
    seat: str = ""
    type: str = ""
    clauses: tuple[str, ...] = ()
    row: int = 0
    likely: bool = False


@dataclass(frozen=True)
class Offer:
    title: str
    moves: tuple[Move, ...]
    card: Definition | None = None
    quiet: bool = False
    entry: EntryNumber = NO_ENTRY


class LastPlay(NamedTuple):
    """A recent line of play, which a button may amend."""

    number: EntryNumber
    said: Declaration


BLANK = "\0"


class Gap(NamedTuple):
    """A line that left a card unnamed. `blanked` is that line with BLANK in the card's place."""

    question: str
    number: EntryNumber
    blanked: Declaration


class Suggestions(Protocol):
    """Each method gets a table of its own, with a redacted state, and may play on it.

    A class that inherits from this one need write only those that it has an answer to.
    """

    def pending(self, t: Table) -> str:
        """The name of what `resolve` would resolve, or nothing."""
        return ""

    def moves(self, t: Table, last: LastPlay | None) -> tuple[Move, ...]:
        return ()

    def seat_moves(self, t: Table, seat: str) -> tuple[Move, ...]:
        """A seat's own buttons in a table match. A whole line that would be wrong is dropped."""
        return ()

    def offers(self, t: Table) -> tuple[Offer, ...]:
        return ()

    def hides_question(self, t: Table) -> bool:
        """Whether play waits for the answer to a question that the table's viewer cannot see."""
        return False

    def passed_over(self, before: Callable[[], Table], doubts: Sequence[str]) -> Offer | None:
        """The choice that a line's doubts are about. `before` makes the table that it met."""
        return None

    def unnamed(self, t: Table, doubts: Sequence[str], plays: Sequence[LastPlay]) -> Gap | None:
        """The card that a line's doubts turn on. `plays` begins with that line, and goes back."""
        return None

    def complete(self, t: Table, line: str, said: Declaration, after: Table | None) -> Offer | None:
        """What the line lacks. `after` is the table that it leaves, unless it is refused."""
        return None


@runtime_checkable
class Suggests(Protocol):
    suggestions: Suggestions
