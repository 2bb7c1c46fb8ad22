"""Artefacts. Each seat's value counts those that it carries, whether or not carriers are named."""

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.table import Table

from . import battle, geometry, scenario
from .geometry import Point
from .records import Marker, Warband, Warrior


def carried(t: Table, seat: str) -> int:
    return t.value(seat, "artefacts")


def unnamed(t: Table, seat: str) -> int:
    """How many of them are with no named Warrior."""
    return carried(t, seat) - sum(each.carrying for each in battle.on_table(t, seat))


def loose(t: Table) -> int:
    now = battle.now(t)
    owed = sum(not each.has_carrier for each in t.all(Warband)) * (now.mission == "Proving Grounds")
    return max(0, now.artefacts - owed - sum(carried(t, seat) for seat in t.seats))


def add(t: Table, seat: str, amount: int, why: str, rule: str) -> None:
    t.add_value(seat, "artefacts", Part(amount, why, rule))


def can_carry(warrior: Warrior) -> bool:
    return not warrior.carrying and "feral" not in warrior.traits


def check_carrier(t: Table, warrior: Warrior) -> None:
    if warrior.carrying:
        t.refuse(f"{warrior.title} already carries an Artefact, and one is the most.", "R14")
    if "feral" in warrior.traits:
        t.illegal(f"{warrior.title} is Feral, and cannot carry.", battle.cite("D9, F21"))


def seize(t: Table, seat: str, warrior: Warrior | None, marker: Marker | None = None) -> None:
    now = battle.now(t)
    if not scenario.OBJECTIVES[now.mission].artefacts:
        t.refuse(f"{now.mission} has no Artefacts.", battle.cite("F5"))
    if warrior:
        check_carrier(t, warrior)
        battle.change(t, warrior, carrying=True)
    if not loose(t):
        t.contradiction("The record has no Artefact lying loose.", battle.cite("R13, F5"))
        battle.update(t, artefacts=now.artefacts + 1)
    battle.tell(t, f"{warrior.title if warrior else seat} Seized an Artefact", "R13")
    add(t, seat, 1, "Seized", "R13")
    if marker:
        t.drop(marker)
    forget_markers(t)


def forget_markers(t: Table) -> None:
    """If one went and nobody said which, the record no longer knows where the others lie."""
    if len(t.all(Marker)) > loose(t):
        t.drop(*t.all(Marker))


def touching(t: Table, warrior: Warrior) -> list[Marker]:
    if not (warrior.at and warrior.base) or warrior.elevated:
        return []
    reach = (warrior.base + scenario.ARTEFACT_SIZE) / 2
    return [each for each in t.all(Marker) if geometry.within((warrior.at,), (each.at,), reach)]


def drop(t: Table, seat: str, at: Point | None) -> None:
    where = f" at {geometry.written(at)}" if at else ""
    battle.derive(t, f"{seat}'s Artefact dropped{where}", "R15")
    if not carried(t, seat):
        t.contradiction(f"The record has {seat} carrying no Artefact.", "R15")
        return
    add(t, seat, -1, "dropped", "R15")
    if at:
        t.put(Marker(at))


def restated(t: Table, seat: str) -> None:
    """Somebody has said how many a seat carries, so the other records follow that number."""
    now, named = battle.now(t), [w for w in battle.on_table(t, seat) if w.carrying]
    battle.change(t, battle.warband(t, seat), has_carrier=True, carrier_unnamed=False)
    if len(named) > carried(t, seat):
        for warrior in named:
            battle.change(t, warrior, carrying=False)
    held = sum(carried(t, each) for each in t.seats)
    if now.mission and held > (most := scenario.OBJECTIVES[now.mission].artefacts):
        t.contradiction(
            f"That makes {held} Artefacts; {now.mission} has {most}.", battle.cite("F5")
        )
    forget_markers(t)
