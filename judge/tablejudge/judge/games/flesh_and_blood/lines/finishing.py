"""Ending a game without a killing blow: concessions, agreed draws and time."""

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.table import Table

from ..rules import machine, results
from . import passing


def concede(t: Table, d: Declaration) -> None:
    passing.declared(t, f"{d.actor} conceded", "CR 4.5.3c")
    results.lose(t, [d.actor], "concession", f"{d.actor} conceded", "CR 4.5.3c")
    machine.run(t)
