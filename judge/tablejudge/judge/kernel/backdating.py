"""For a game with its own say in where a line goes, when that is not the end of the record."""

from typing import Protocol, runtime_checkable

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.table import Table

__all__ = ["Backdating"]


@runtime_checkable
class Backdating(Protocol):
    backdated: tuple[str, ...]
    """The verbs of the lines that may belong earlier."""

    def backdate(
        self, t: Table, declaration: Declaration
    ) -> tuple[EntryNumber, Declaration] | None:
        """Return the entry that the line belongs before, and the line as it is worded there.

        None means that it belongs at the end, as usual. Changes to the table are thrown away.
        """

    def laid_out(self, t: Table) -> EntryNumber:
        """The entry that set up the game now on the table. A late `set` line goes in after it."""
