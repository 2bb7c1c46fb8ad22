"""Rounds, phases and sealed marks, for an investigation."""

from collections.abc import Iterator

from tablejudge.judge.kernel.landmarks import Landmark, Landmarks
from tablejudge.judge.kernel.table import Table

from .rules import battle
from .rules.records import Mark, Phase


def _in_progress(t: Table) -> Iterator[Landmark]:
    now = battle.now(t)
    if now.phase is Phase.SET_UP:
        yield Landmark("set-up")
    elif now.phase is not Phase.END:
        yield Landmark(f"round {now.round}")
        yield Landmark(f"round {now.round} {now.phase.lower()}", depth=1)


def _disclosed(before: Table, after: Table) -> Iterator[tuple[str, str]]:
    def opened(t: Table) -> list[str]:
        return [mark.seat for mark in t.all(Mark) if not mark.sealed]

    for seat in battle.now(before).marked:
        if seat in opened(after) and seat not in opened(before):
            yield seat, "sealed mark"


LANDMARKS = Landmarks(_in_progress, _disclosed)
