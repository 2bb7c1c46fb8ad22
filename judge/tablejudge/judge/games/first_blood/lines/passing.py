"""Lines that move the battle on, or end it."""

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.facts import DRAW, Ended, Origin
from tablejudge.judge.kernel.names import one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ..rules import battle, flow
from ..rules.flow import Step
from ..rules.records import Phase
from . import commanding

WINDOWS = (Step.SCOUT, Step.FOG, Step.REROLL)
"""The steps at which a Tactic's holder may do nothing."""


def pass_(t: Table, d: Declaration) -> None:
    step, seats = flow.due(t)
    if step in WINDOWS and d.actor in seats:
        flow.skip(t)
        return
    flow.reach(t, Step.COMMAND)
    now, seat = battle.now(t), d.actor
    if seat in now.passed:
        t.refuse(f"{seat} has already passed. {flow.prompt(t)}")
    battle.tell(t, f"{seat} passed in the {now.phase}")
    if now.phase is Phase.COMMAND:
        if commanding.must_mark(t, seat):
            t.illegal(f"{seat} must mark an enemy Card.", "R54")
        if commanding.challenge(t):
            t.refuse("A challenge awaits its answer.", battle.cite("F18"))
    if now.active and now.activated[-1][0] == seat:
        flow.end_activation(t)
    else:
        if now.phase is Phase.ACTION and now.activated and flow.ready_cards(t, seat):
            battle.core(t, f"{seat} still has a Card to activate.", "F10")
        battle.update(t, passed=(*now.passed, seat))
    now = battle.now(t)
    all_acted = now.phase is Phase.ACTION and now.rostered and not (now.active or flow.to_act(t))
    if all_acted or len(now.passed) == len(t.seats):
        flow.next_phase(t)


def score(t: Table, d: Declaration) -> None:
    flow.reach(t, Step.VICTORY)
    flow.next_phase(t)


def resolve(t: Table, d: Declaration) -> None:
    if t.over:
        return
    if flow.due(t)[0] in WINDOWS:
        flow.skip(t)
    flow.end_activation(t)


def concede(t: Table, d: Declaration) -> None:
    battle.tell(t, f"{d.actor} conceded", "D30")
    battle.update(t, phase=Phase.END, decided=True)
    t.emit(Ended(battle.other(t, d.actor)))


def winner(t: Table, d: Declaration) -> None:
    result = one_of(d.only("a seat or `draw`"), (*t.seats, DRAW), "a seat or `draw`")
    t.line.say(OBJECTS, result)
    if t.over or battle.now(t).phase is not Phase.END:
        t.refuse("A winner is ruled only for level VP under `tiebreak: organiser-ruling`.", "D24")
    t.because(f"the tie was broken by a ruling: {result}", "D24", Origin.RULED)
    battle.update(t, decided=True)
    t.emit(Ended(result))
