"""Clashes and commitments, for an investigation."""

from collections.abc import Iterator

from tablejudge.judge.kernel.landmarks import Landmark, Landmarks
from tablejudge.judge.kernel.table import Table

from .rules import fight


def _in_progress(t: Table) -> Iterator[Landmark]:
    now = fight.now(t)
    yield Landmark(f"clash {now.clash}", f"{now.attacker} attacks" if now.attacker else "")


def _disclosed(before: Table, after: Table) -> Iterator[tuple[str, str]]:
    """A commitment that was discarded, as when a combo is stopped, stays unseen."""
    if fight.revealed(after) or fight.now(after).clash > fight.now(before).clash:
        yield from ((seat, "committed action") for seat in fight.now(before).committed)


LANDMARKS = Landmarks(
    _in_progress,
    _disclosed,
    limits=("as hp stops", "as stamina stops", "over the maximum", "Block to spare"),
)
