"""Where players stop to decide, and what a pass means there.

A seat's device passes by itself everywhere else. The other seat sees how soon that pass comes, so
nothing here may read a hidden card.
"""

from tablejudge.judge.kernel.table import Table

from ..model import queries
from ..model.instructions import OF_EFFECTS, Question, QuestionKind
from ..model.records import Attack, LayerKind, Step
from ..turn import quickstart
from . import questions

_UNANSWERED = {
    QuestionKind.DEFEND: "No block",
    QuestionKind.ARSENAL: "No arsenal",
    QuestionKind.BOTTOM: "Leave the order unsaid",
    QuestionKind.REFILL: "Draw up",
}
_ASKED = {
    QuestionKind.DEFEND: "Defend step: {} may block.",
    QuestionKind.ARSENAL: "End of turn: {} may put a card into arsenal.",
    QuestionKind.BOTTOM: "Tap the pitched cards in the order that they will be drawn.",
    QuestionKind.ORDER: "Tap your triggers in the order that they resolve.",
    QuestionKind.REFILL: "End of turn: {} draws up.",
}


def is_routine(t: Table) -> bool:
    """Whether the awaited seat would pass now without a word."""
    flow = queries.flow(t)
    if flow.asking:
        asked = queries.question(t)
        if asked and asked.kind is QuestionKind.REFILL:
            return True
        if t.setup.dealt or not asked or asked.kind is not QuestionKind.BOTTOM:
            return False
        return len({t.thing(each).card for each in t.zone(asked.seat, "pitch")}) == 1
    seat = flow.priority
    if stack := queries.stack(t):
        # An attack is answered by blocking, and then in the reaction step.
        top = stack[-1]
        return top.context.seat == seat or top.kind in (LayerKind.ATTACK, LayerKind.TRIGGER)
    if flow.step is Step.REACTION:
        link = queries.active_link(t)
        return link is not None and seat not in (link.seat, *link.targets)
    if flow.step is Step.DEFEND and (link := queries.active_link(t)):
        return seat in (link.seat, *link.targets)  # Any other seat may protect (CR 8.3.31).
    if seat != flow.seat or flow.step in (Step.LAYER, Step.ATTACK, Step.DAMAGE):
        return True
    return flow.step is Step.RESOLUTION and not _chain_may_go_on(t, seat)


def _chain_may_go_on(t: Table, seat: str) -> bool:
    """Manual text may yet give the attack go again, or do something on its hit."""
    cards = (queries.card(t, each) for each in t.zone("", "chain"))
    attack = t.latest(Attack)
    source = queries.card(t, attack.context.source) if attack and attack.weapon else None
    is_manual = any(each and not each.automated for each in (*cards, source))
    return bool(t.value(seat, "actions")) or is_manual or quickstart.applies(t)


def passing(t: Table, seat: str) -> str:
    """What the seat's pass does now, as its button says it."""
    flow = queries.flow(t)
    if asked := queries.question(t):
        return _unanswered(asked)
    if stack := queries.stack(t):
        return "Let it resolve" if stack[-1].context.seat == seat else "No response"
    if flow.step is Step.REACTION:
        link = queries.active_link(t)
        is_last = link is not None and seat in link.targets and flow.passes > 0
        return "Take the damage" if is_last and link and not link.defenders else "No reaction"
    if seat != flow.seat:
        return "No response"
    ends = {Step.OPENING: "End turn", Step.ACTION: "End turn", Step.RESOLUTION: "Close the chain"}
    return ends.get(flow.step, "Go on")


def _unanswered(asked: Question) -> str:
    if asked.kind is QuestionKind.MAY:
        return "Yes" if asked.expected else "No"
    if questions.intimidates(asked):
        return "It is banished"
    return _UNANSWERED.get(asked.kind, "Leave it unsaid")


def prompt(t: Table) -> str:
    """What the awaited seat is deciding, unless its question says so well enough."""
    flow = queries.flow(t)
    if flow.asking:
        asked = queries.question(t)
        if asked and asked.kind in OF_EFFECTS:
            return questions.worded(t, asked)
        return _ASKED.get(asked.kind, "").format(asked.seat) if asked else ""
    seat = flow.priority
    if stack := queries.stack(t):
        return f"{seat} may respond to {stack[-1].context.name}."
    if flow.step is Step.REACTION:
        return f"Reaction step: {seat} may react."
    if seat == flow.seat and flow.step in (Step.OPENING, Step.ACTION, Step.RESOLUTION):
        if not t.value(seat, "actions"):
            return f"{seat} has no action left."
        return f"{seat} may {'attack again' if flow.step is Step.RESOLUTION else 'take an action'}."
    return f"{flow.step.capitalize()}: {seat} may play an instant."
