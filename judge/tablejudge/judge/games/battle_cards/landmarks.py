"""Turns, attacks and the terms of damage, for an investigation."""

from collections.abc import Iterator

from tablejudge.judge.kernel.landmarks import Landmark, Landmarks
from tablejudge.judge.kernel.table import Table

from .rules.records import Step, open_attack, turn


def _in_progress(t: Table) -> Iterator[Landmark]:
    now = turn(t)
    if now.step is Step.SET_UP:
        yield Landmark("set-up")
        return
    yield Landmark(f"turn {now.number}", f"{now.seat}'s turn")
    if attack := open_attack(t):
        name = f"turn {now.number} attack {t.value(attack.seat, 'attacks')}"
        yield Landmark(name, f"{t.name(attack.sword)} at {attack.target}", 1, attack.id)


LANDMARKS = Landmarks(
    _in_progress, bases=("Sword",), limits=("spare Shield", "more than the deck held")
)
