"""Implied passes: moving a table match on to the moment at which a line belongs."""

from collections.abc import Callable
from typing import Literal

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.facts import Origin
from tablejudge.judge.kernel.table import Table

from ... import abilities as v
from ...model import queries
from ...model.instructions import QuestionKind
from ...model.match_records import Time
from ...model.records import Layer, Step, TurnState
from ...turn import priority, quickstart, results
from . import default_answers

Window = v.Timing | Literal["attack"]
Complaint = tuple[str, str]
"""Why a line cannot be declared now, and the rule."""


def pass_once(t: Table) -> None:
    flow = t.all(TurnState)[-1]
    if flow.asking and (asked := queries.question(t)):
        results.note_action(t, asked.seat)
        priority.resume(t, asked, default_answers.pass_over(t, asked))
    elif flow.step is Step.OPENING:
        open_turn(t)
    else:
        t.passed()
        results.note_action(t, flow.priority)
        priority.pass_priority(t)


def pass_round(t: Table) -> None:
    """Everyone passes in turn, for a line that waits for no seat's priority."""
    flow = t.all(TurnState)[-1]
    if flow.asking or flow.step is Step.OPENING or t.all(Time) or quickstart.applies(t):
        pass_once(t)
    else:
        t.passed()
        priority.all_pass(t)


def open_turn(t: Table) -> None:
    if queries.flow(t).step is Step.OPENING:
        priority.next_step(t)
        priority.run(t)


def _last_to_pass(t: Table) -> bool:
    flow = queries.flow(t)
    return priority.is_last_to_pass(t) and not flow.asking and flow.step is not Step.OPENING


def _at_a_stop(t: Table, into_end: bool) -> bool:
    if asked := queries.question(t):
        return into_end and asked.kind in (QuestionKind.ARSENAL, QuestionKind.REFILL)
    in_action = t.all(TurnState)[-1].step is Step.ACTION
    return in_action and not into_end and _last_to_pass(t) and not queries.stack(t)


def pass_until(
    t: Table, arrived: Callable[[], object], *, into_end: bool = False, in_rounds: bool = False
) -> bool:
    """Whether the moment came. Passing stops short of ending the action phase.

    With `into_end` it goes on as far as the arsenal question. With `in_rounds`, the moment cannot
    come between one seat's pass and the next, so it is not looked for there.
    """
    while not results.stopped(t):
        if arrived():
            return True
        if _at_a_stop(t, into_end):
            break
        if in_rounds and (t.all(Layer) or t.all(TurnState)[-1].step is not Step.ACTION):
            pass_round(t)
        else:
            pass_once(t)
    return False


def seek(
    t: Table, arrived: Callable[[], object], *, into_end: bool = False, in_rounds: bool = False
) -> bool:
    """Pass up to the moment if it ever comes, and otherwise not at all."""
    if not implied(t):
        open_turn(t)
        return bool(arrived())
    if not results.stopped(t) and arrived():
        return True
    restore = t.savepoint()
    if pass_until(t, arrived, into_end=into_end, in_rounds=in_rounds):
        return True
    ended = results.stopped(t)
    restore()
    if ended:
        t.refuse("The game ends before this line could be played: `resolve` shows how.", "CR 4.5.1")
    return False


def settled(t: Table) -> bool:
    flow = t.all(TurnState)[-1]
    return not (flow.asking or (t.all(Layer) and queries.stack(t)) or flow.step is Step.OPENING)


def let_stack_resolve(t: Table, d: Declaration) -> None:
    if implied(t) and not d.has("respond"):
        if not settled(t):
            seek(t, lambda: settled(t), in_rounds=True)
    elif queries.flow(t).step is Step.OPENING:
        open_turn(t)


def note_response(t: Table) -> None:
    """Write `respond` where a scribe would have to, so that the line replays the same."""
    if queries.stack(t) or queries.question(t):
        t.line.say("respond")


def complaint(t: Table, seat: str, window: Window) -> Complaint | None:
    flow = t.all(TurnState)[-1]
    if window in ("action", "attack"):
        if flow.seat != seat:
            return f"It is {flow.seat}'s turn, so {seat} cannot take an action.", "CR 1.13.2b"
        if t.all(Layer) and queries.stack(t):
            return "An action needs the stack to be empty.", "CR 8.1.1a"
        # In the Quickstart game the chain stays for as long as there is an action point.
        goes_on = flow.step is Step.RESOLUTION and (window == "attack" or quickstart.applies(t))
        if flow.step is not Step.ACTION and not goes_on:
            return f"That action cannot be taken in the {flow.step}.", "CR 8.1.1b"
    elif window != "instant":
        attacking, link = window == "attack reaction", queries.active_link(t)
        rule = "CR 8.1.2a" if attacking else "CR 8.1.3a"
        if link and seat not in ((link.seat,) if attacking else link.targets):
            return f"Only the {'attacker' if attacking else 'defender'} can use {window}s.", rule
        if flow.step is not Step.REACTION:
            return f"{window.capitalize()}s belong in the reaction step, not the {flow.step}.", rule
    if flow.asking:
        return f"Nobody can act until {flow.asking} has chosen {flow.prompt}.", "CR 1.11.5"
    if flow.priority != seat or flow.step is Step.OPENING:
        return f"{flow.priority} has priority, not {seat}.", "CR 1.11.1"
    return None


def reach_window(t: Table, d: Declaration, window: Window) -> Complaint | None:
    """Pass up to the line's window. With none, say why, and the line stands where it is."""
    if window == "instant" and quickstart.applies(t):
        t.warn("The Quickstart rules have no instants, so it resolved at once.", quickstart.RULE)
    let_stack_resolve(t, d)
    if complaint(t, d.actor, window) is None:
        return None
    responding = bool(queries.stack(t))

    def arrived() -> bool:
        # A response may not outlast the layer that it responds to.
        return complaint(t, d.actor, window) is None or (responding and _last_to_pass(t))

    if responding:
        restore = t.savepoint()
        if seek(t, arrived) and complaint(t, d.actor, window):
            restore()
    elif seek(t, arrived, in_rounds=window in ("action", "attack")):
        return None
    found = complaint(t, d.actor, window)
    if found and (t.own_seat or queries.question(t)):
        t.refuse(*found)
    return found


def declared(t: Table, cause: str, rule: str = "") -> None:
    t.because(cause, rule, Origin.DECLARED)
