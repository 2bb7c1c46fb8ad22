"""For a game with a line that says what did not happen earlier, such as a missed trigger."""

from typing import Protocol, runtime_checkable

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.table import Table


@runtime_checkable
class Backdating(Protocol):
    def backdate(self, t: Table, declaration: Declaration) -> tuple[int, Declaration] | None:
        """The entry that the line belongs before, and its wording there. None means here.

        The table is thrown away.
        """
