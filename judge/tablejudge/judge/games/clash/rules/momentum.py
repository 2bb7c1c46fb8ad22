"""The momentum die, the check of who has the advantage, and the end of a combo."""

from collections.abc import Mapping, Sequence

from tablejudge.judge.kernel.base import opponent
from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.table import Table

from .. import cite
from ..data.abilities import Form
from ..data.dice import read_momentum_die
from . import fight
from .fight import MOMENTUM
from .health import total


def faces(t: Table) -> int:
    return read_momentum_die(t.setup.option("momentum_die"))


def half(t: Table, seat: str) -> range:
    middle = faces(t) // 2
    return range(middle + 1, faces(t) + 1) if seat == fight.now(t).high else range(1, middle + 1)


def nearest_middle(t: Table, seat: str) -> int:
    return faces(t) // 2 + (seat == fight.now(t).high)


def holder(t: Table) -> str:
    high = fight.now(t).high
    return high if t.value("", MOMENTUM) in half(t, high) else opponent(t, high)


def move(t: Table, gains: Mapping[str, Sequence[Part]], cause: str) -> None:
    """Move the momentum die by the two sides' net gain, and keep it within its faces."""
    parts = [
        Part(part.amount if seat == fight.now(t).high else -part.amount, part.source, part.rule)
        for seat, own in gains.items()
        for part in own
    ]
    if not parts:
        return
    wanted = t.value("", MOMENTUM) + total(parts)
    held = max(1, min(wanted, faces(t)))
    if held != wanted:
        parts.append(Part(held - wanted, f"as the die stops at {held}", cite.decision(10)))
    t.because(cause, cite.MOMENTUM)
    t.add_value("", MOMENTUM, *parts)


def end_combo(t: Table, why: str, rule: str) -> None:
    if fight.now(t).combo:
        t.because(f"{fight.now(t).attacker}'s combo ended: {why}", rule)
        fight.change(t, combo=0, opened=False)
        gains = {
            seat: [
                Part(each.amount, f"{seat}'s {each.name}", cite.decision(22))
                for each in fight.abilities(t, seat, Form.COMBO_ENDS)
            ]
            for seat in t.seats
        }
        move(t, gains, "the end of the combo moved the die")
    for seat in t.seats:
        fight.change_fighter(t, seat, extra="")
    check(t)


def check(t: Table) -> None:
    seat = holder(t)
    keeps = "keeps" if seat == fight.now(t).attacker else "takes"
    t.because(f"the die shows {t.value('', MOMENTUM)}, so {seat} {keeps} the attack", cite.MOMENTUM)
    fight.change(t, attacker=seat)
