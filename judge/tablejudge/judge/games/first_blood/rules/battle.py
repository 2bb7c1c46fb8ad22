"""Looking things up in a battle, and the ways of citing and awarding that every rule shares."""

import re
from typing import Any, TypeVar

from msgspec.structs import replace

from tablejudge.judge.kernel.base import opponent
from tablejudge.judge.kernel.facts import Origin, Part
from tablejudge.judge.kernel.records import Record
from tablejudge.judge.kernel.table import Table

from .records import Battle, Duel, Objective, ObjectiveKind, Phase, Warband, Warrior
from .scenario import CHARTS, TACTICS

R = TypeVar("R", bound=Record)
COMMUNITY = "community-sourced"
_ENCOUNTER_RULES = [f"R{n}" for n in range(53, 61)]
EARLIER = "earlier"
"""The subject of a position's default about the rounds before it."""


def now(t: Table) -> Battle:
    return t.all(Battle)[0]


def change(t: Table, record: R, **fields: Any) -> R:
    """Change the record as it now stands, which may be newer than the caller's copy."""
    return t.put(replace(t.get(type(record), record.id) or record, **fields))


def update(t: Table, **fields: Any) -> Battle:
    return change(t, now(t), **fields)


def warband(t: Table, seat: str) -> Warband:
    return next(each for each in t.all(Warband) if each.seat == seat)


def on_table(t: Table, seat: str = "") -> list[Warrior]:
    return [w for w in t.all(Warrior) if w.on_table and seat in ("", w.seat)]


def members(t: Table, seat: str, card: str) -> list[Warrior]:
    return [w for w in t.all(Warrior) if (w.seat, w.card) == (seat, card) and not w.gone]


def cards(t: Table, seat: str, zone: str) -> list[str]:
    return [t.thing(each).card for each in t.zone(seat, zone)]


def foes(t: Table, warrior: Warrior) -> list[Warrior]:
    """The enemy Warriors that it is Engaged with. Targets are not among them."""
    return [w for w in on_table(t) if w.id in warrior.engaged]


def duel_of(t: Table, warrior: Warrior) -> Duel | None:
    fought = (each for each in t.all(Duel) if each.accepted)
    return next((each for each in fought if warrior.id in (each.challenger, each.challenged)), None)


def objectives(t: Table, kind: ObjectiveKind) -> list[Objective]:
    return [each for each in t.all(Objective) if each.kind == kind]


def standing(t: Table) -> list[Objective]:
    return [each for each in objectives(t, ObjectiveKind.TARGET) if each.wounds]


def open_charts(t: Table) -> list[str]:
    return [chart for chart in CHARTS if not getattr(now(t), chart)]


def offered_tactics(t: Table) -> list[str]:
    named = ((chart, getattr(now(t), name)) for name, chart in CHARTS.items())
    return [chart[element] for chart, element in named if element]


def holder(t: Table, tactic: str) -> str:
    return next((each.seat for each in t.all(Warband) if each.tactic == tactic), "")


def use_tactic(t: Table, seat: str, tactic: str) -> None:
    """Find the line illegal unless the seat holds the Tactic, or unverified if nobody said."""
    held = warband(t, seat).tactic
    if not held and not holder(t, tactic) and tactic in offered_tactics(t):
        t.unverified(f"This needs {tactic}, and nobody recorded {seat}'s Tactic.", TACTICS[tactic])
    elif held != tactic:
        t.illegal(f"This needs {tactic}, which {seat} does not hold.", TACTICS[tactic])


def chosen(t: Table, option: str, value: str = "yes") -> bool:
    return t.setup.option(option) == value


def cite(rule: str) -> str:
    """Label each F rule in a citation as community-sourced, so that none passes for official."""
    return re.sub(r"F\d+(, F\d+)*", rf"\g<0> ({COMMUNITY})", rule)


def core(t: Table, message: str, rule: str) -> None:
    """Report a breach of the core rules as `core-checks` says. Special rules may allow it (D1)."""
    if chosen(t, "core-checks", "reject"):
        t.illegal(message, cite(rule))
    elif chosen(t, "core-checks", "warn"):
        t.warn(message, cite(rule))


def unchecked(t: Table, warrior: Warrior, lacks: str, what: str, rule: str) -> None:
    """Mark a line that a core rule would judge, if only the roster said more."""
    if not chosen(t, "core-checks", "off"):
        message = f"The roster gives {warrior.title} no {lacks}, so {what} was not checked."
        t.unverified(message, cite(rule))


def tell(t: Table, cause: str, rule: str = "") -> None:
    t.because(cause, cite(rule), Origin.DECLARED)


def derive(t: Table, cause: str, rule: str = "") -> None:
    t.because(cause, cite(rule))


def award(t: Table, seat: str, amount: int, why: str, rule: str, *more: Part) -> None:
    battle = now(t)
    when = "end of the battle" if battle.phase is Phase.END else f"round {battle.round}"
    element = battle.encounter if rule in _ENCOUNTER_RULES else battle.mission
    t.because(f"{when}: {seat} {why}", ", ".join((cite(rule), *(each.rule for each in more))))
    t.add_value(seat, "vp", Part(amount, element, cite(rule)), *more)


def must_mark(t: Table, seat: str) -> bool:
    able = not now(t).rostered or bool(t.zone(opponent(t, seat), "deployed"))
    return now(t).encounter == "Vendetta" and seat not in now(t).marked and able


def challenge(t: Table) -> tuple[Duel, Warrior, Warrior] | None:
    """The challenge that awaits an answer, with who gave it and who has it."""
    warriors = {each.id: each for each in on_table(t)}
    waiting = (each for each in t.all(Duel) if not each.accepted)
    return next(((e, warriors[e.challenger], warriors[e.challenged]) for e in waiting), None)
