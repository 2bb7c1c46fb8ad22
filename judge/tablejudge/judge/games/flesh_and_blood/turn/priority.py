"""The game's own motion: it runs until somebody has priority or is asked something."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import Card
from ..effects import assets, defenders, faces, moves, resolve, triggers
from ..model import queries, seating
from ..model.instructions import (
    Ask,
    Instruction,
    Question,
    QuestionKind,
    Reply,
    Result,
    Task,
    TaskName,
)
from ..model.match_records import Out
from ..model.records import (
    Attack,
    AttackStatus,
    Context,
    Defender,
    Layer,
    LayerKind,
    Status,
    Step,
    TurnState,
)
from ..objects import amounts, characteristics, continuous, holes, objects, reads, restrictions
from ..objects.history import Event
from ..play import permissions
from . import combat, missed_triggers, phases, quickstart, results, shared_zones, stack

MAX_STEPS = 5000
"""Far more than any real line takes. Past it, triggers are feeding each other."""

_NO_PRIORITY = (Step.START, Step.CLOSE, Step.END, Step.END_OF_TURN)
_AT_ONCE = (*_NO_PRIORITY, Step.LAYER)
_BETWEEN_ATTACKS = (Step.ACTION, Step.RESOLUTION)
_BEFORE_DAMAGE = (Step.ATTACK, Step.DEFEND, Step.REACTION)


def run(t: Table) -> None:
    """Take every step that needs no player (CR 1.10.2)."""
    for _ in range(MAX_STEPS):
        asked, out = t.all(Question), seating.out(t) if t.all(Out) else ()
        if (asked and asked[-1].seat not in out) or results.check(t):
            return
        if out and _go_on_without(t, out):
            continue
        if t.all(Status) and moves.clear_the_dead(t):
            continue
        flow, layers = t.all(TurnState)[-1], t.all(Layer)
        step = flow.step
        if (layers and stack.waiting(t)) or triggers.notice_states(t):
            _take_waiting(t)
        elif layers and (undeclared := [each for each in queries.stack(t) if each.undeclared]):
            perform(t, [Task(TaskName.DECLARE)], undeclared[-1].context)
        elif step in _BEFORE_DAMAGE and not _attack_goes_on(t):
            combat.begin_close_step(t)  # CR 7.7.2b, 7.7.2c
        elif layers and (step in _NO_PRIORITY or quickstart.applies(t)):
            _resolve_top(t)
        elif not layers and (step in _AT_ONCE or flow.seat in out or _moves_on_by_itself(t, step)):
            next_step(t)
        else:
            if t.setup.dealt:
                permissions.show_top_cards(t)
            return
    t.refuse("These triggers never stop. A judge must rule on the loop.")


def _attack_goes_on(t: Table) -> bool:
    link = queries.active_link(t)
    if link is None or link.gone:
        return False
    return not t.all(Out) or bool(combat.attacked(t, link))


def _moves_on_by_itself(t: Table, step: Step) -> bool:
    if step in _BETWEEN_ATTACKS and t.all(Attack) and combat.queued(t):
        return True
    return t.setup.dealt if step is Step.OPENING else quickstart.moves_on(t, step)


def _go_on_without(t: Table, out: Sequence[str]) -> bool:
    """Take a question, priority or triggers away from a seat that has left.

    Say if there were any.
    """
    flow = queries.flow(t)
    if asked := queries.question(t):
        t.drop(asked)
        queries.change_flow(t, asking="", prompt="")
        perform(t, asked.todo[1:], asked.context)
    elif flow.priority in out:
        queries.change_flow(t, priority=seating.left_of(t, flow.priority))
    elif orphans := [each for each in stack.waiting(t) if each.context.seat in out]:
        t.drop(*orphans)  # CR 4.5.1a
    else:
        return False
    return True


def _take_waiting(t: Table) -> None:
    """Deal with waiting layers.

    One that takes effect at once comes before any trigger is stacked.
    """
    if layer := next((each for each in stack.waiting(t) if each.at_once), None):
        t.drop(layer)
        t.because(f"{layer.context.name} took effect")
        perform(t, layer.effects, layer.context)
    elif t.setup.dealt:
        perform(t, [Task(TaskName.FIRST_TO_STACK)], Context(queries.flow(t).seat))
    else:
        stack.stack_in_order(t, stack.waiting(t))


def is_last_to_pass(t: Table) -> bool:
    seats = len(t.seats) - len(t.all(Out))
    return t.all(TurnState)[-1].passes + 1 >= seats or quickstart.acts_alone(t)


def pass_priority(t: Table) -> None:
    if is_last_to_pass(t):
        all_pass(t)
    else:  # Nothing else changes, so the game has no step of its own to take.
        flow = t.all(TurnState)[-1]
        t.put(replace(flow, passes=flow.passes + 1, priority=seating.left_of(t, flow.priority)))


def all_pass(t: Table) -> None:
    """When all have passed in a row, the top layer resolves or the step ends (CR 1.11.4a)."""
    if t.all(Layer):
        _resolve_top(t)
    else:
        next_step(t)
    run(t)


def next_step(t: Table) -> None:
    flow = t.all(TurnState)[-1]
    match flow.step:
        case Step.ACTION | Step.LAYER | Step.RESOLUTION if queue := combat.queued(t):
            combat.begin_attack_step(t, queue[0])
        case Step.ATTACK if link := queries.active_link(t):
            queries.enter_step(t, Step.DEFEND)
            if not link.aimed_at:
                asking = [
                    Task(TaskName.DECLARE_DEFENDERS, each) for each in combat.attacked(t, link)
                ]
                perform(t, asking, Context(flow.seat))
        case Step.DEFEND:
            queries.enter_step(t, Step.REACTION)
            triggers.announce(t, Event("reaction step", flow.seat))
        case Step.REACTION if link := queries.active_link(t):
            perform(t, combat.begin_damage_step(t, link), link.context)
        case Step.DAMAGE if link := queries.active_link(t):
            combat.begin_resolution_step(t, link)
        case Step.CLOSE:
            combat.clear_chain(t)
        case Step.OPENING:
            perform(t, phases.begin_start_phase(t), Context(flow.seat))
        case Step.START:
            phases.begin_action_phase(t)
        case Step.ACTION:
            perform(t, phases.begin_end_phase(t), Context(flow.seat))
        case Step.END:
            perform(t, phases.end_of_turn_procedure(t), Context(flow.seat))
        case Step.END_OF_TURN:
            phases.pass_turn(t)
        case _:
            combat.begin_close_step(t)


def _resolve_top(t: Table) -> None:
    stack.follow_ordering(t)
    layer = queries.stack(t)[-1]
    context = layer.context
    t.drop(layer)
    if not quickstart.applies(t):  # In Quickstart, a seat goes on reacting until it passes.
        queries.change_flow(t, priority=queries.flow(t).seat, passes=0)
    if layer.kind is LayerKind.TRIGGER and missed_triggers.is_missed(t, layer):
        return
    if layer.state and not amounts.holds(t, layer.state, context):
        t.because(
            f"the trigger of {context.name} failed, as its state no longer holds", "CR 5.3.2a"
        )
        return
    if layer.kind is LayerKind.ATTACK:
        if attack := t.get(Attack, context.attack):
            t.put(replace(attack, status=AttackStatus.QUEUED))  # CR 5.3.1a
        return
    card = queries.named(t, context.name)
    if (
        layer.kind is LayerKind.CARD
        and card.timing == "defense reaction"
        and _cannot_defend(t, layer)
    ):
        t.because(f"{context.name} could not defend, and failed to resolve", "CR 5.3.2b")
        moves.clear(t, context.source)
        return
    what = context.name if layer.kind is LayerKind.CARD else f"the {layer.kind} of {context.name}"
    t.because(f"{what} resolved", "CR 6.6" if layer.kind is LayerKind.TRIGGER else "CR 5.3")
    for hole in card.holes[:1] if layer.manual else ():
        holes.resolve(t, v.Unknown(hole.words), context)
    finish = {
        LayerKind.CARD: [Task(TaskName.FINISH_CARD)],
        LayerKind.ABILITY: [Task(TaskName.FINISH_ABILITY)],
    }
    by_action = layer.kind is LayerKind.ABILITY or "action" in card.types
    context = replace(context, marks=context.marks + ("by action",) * by_action)
    if layer.kind is LayerKind.CARD and continuous.abilities_lost_to(
        t, objects.of(t, context.source)
    ):
        layer = replace(layer, effects=())  # CR 1.7.7
    perform(t, [*layer.effects, *finish.get(layer.kind, ())], context)


def _cannot_defend(t: Table, layer: Layer) -> bool:
    link, context = queries.active_link(t), layer.context
    if link is None or context.seat not in link.targets or link.aimed_at:
        return True
    # One that was played illegally and recorded anyway did defend, whatever the rules say.
    joining = [(queries.named(t, context.name), context.played_from)]
    barred = restrictions.forbidding(t, "defend", context.seat, objects.of(t, context.source))
    return not layer.forced and bool(barred or defenders.limit(t, link, context.seat, joining))


def perform(
    t: Table,
    todo: Sequence[Instruction],
    context: Context,
    reply: Reply | None = None,
    unasked: Sequence[QuestionKind] = (),
) -> None:
    """Do each thing in turn. If one must ask, what is left is kept in the question.

    A question of an `unasked` kind is passed over at once.
    """
    left = list(todo)
    while left:
        t.spend()
        try:
            if isinstance(left[0], Task):
                context, first = _do_task(t, left[0], context, reply)
            else:
                context, first = resolve.step(t, left[0], context, reply)
        except Ask as ask:
            if ask.question.kind in unasked and reply is None:
                reply = Reply()
                continue
            asked = t.put(replace(ask.question, todo=tuple(left), context=context))
            queries.change_flow(t, asking=asked.seat, prompt=asked.text)
            return
        left[:1], reply = first, None


def resume(t: Table, asked: Question, reply: Reply, unasked: Sequence[QuestionKind] = ()) -> None:
    t.drop(asked)
    queries.change_flow(t, asking="", prompt="")
    perform(t, asked.todo, asked.context, reply, unasked)
    run(t)


def _do_task(t: Table, todo: Task, context: Context, reply: Reply | None) -> Result:
    match todo.name:
        case TaskName.FILL_ARSENAL:
            phases.fill_arsenal(t, todo.seat, reply)
        case TaskName.RETURN_PITCH:
            phases.return_pitch(t, todo.seat, reply)
        case TaskName.REFILL:
            phases.refill(t, todo.seat, reply)
        case TaskName.DECLARE_DEFENDERS:
            if reply is None:
                raise Ask(Question(todo.seat, QuestionKind.DEFEND, "their defenders"))
        case TaskName.RETURN_INTIMIDATED:
            phases.return_intimidated(t)
        case TaskName.FIRST_TO_STACK:
            return context, [*stack.first_to_stack(t, reply)]
        case TaskName.CLASH:
            return resolve.step(t, todo, context, reply)
        case TaskName.DECLARE:
            return stack.declare(t, context, reply)
        case TaskName.ORDER_TRIGGERS:
            stack.order_triggers(t, todo.seat, reply)
        case TaskName.FINISH_CARD:
            return context, _finish_card(t, context)
        case TaskName.FINISH_ABILITY:
            if context.go_again and "no go again" not in context.marks:
                assets.go_again(t, objects.source(t, context), "CR 8.3.5a")
        case TaskName.SHARE_ZONES:
            shared_zones.share(t)
        case TaskName.OPENING_HAND:
            t.because(f"{todo.seat} drew an opening hand", "CR 4.1.9")
            assets.draw(t, todo.seat, characteristics.intellect(t, todo.seat))
        case _:
            assert_never(todo.name)
    return context, []


def _equips_itself(card: Card) -> bool:
    """Whether the card is an evo whose text equips it, so that it is no permanent if that fails.

    If that text may be manual, the evo is taken to have been equipped.
    """
    says_so = any(each.to == "equipped" for each in v.within(card.abilities, v.Send))
    says_so |= any(each.word == "equipped" for hole in card.holes for each in hole.footprint)
    return "evo" in card.types and (card.automated or says_so)


def _finish_card(t: Table, context: Context) -> list[Instruction]:
    """Go again, then leave the stack (CR 5.3.5 to 5.3.7)."""
    thing, card, link = context.source, queries.named(t, context.name), queries.active_link(t)
    t.because(f"{context.name} resolved", "CR 5.3")
    here = t.zone_of(thing) == "stack"
    last_known = objects.Object(thing, card, context)
    again = characteristics.has_keyword(t, last_known, "go again") or (
        not here and context.go_again
    )
    reads.go_again(t, last_known, again)
    if again and "no go again" not in context.marks:
        assets.go_again(t, last_known, "CR 8.3.5a")
    if not here:
        return []
    if "event" in card.types:
        moves.move(t, thing, moves.NOWHERE)  # It is no seat's card, so it has no graveyard.
    elif card.timing == "defense reaction" and link:
        defenders.add(t, link, [Defender(thing, context.played_from)])
    elif card.becomes_permanent and not _equips_itself(card):
        if card.types & {"invocation", "construct"} and (back := faces.back_face(t, card)):
            faces.show(t, thing, back)  # CR 8.2.13a
        return moves.enter_arena(t, thing, context.seat)
    elif card.timing == "attack reaction" and link and quickstart.applies(t):
        moves.move(t, thing, "chain")
    else:
        moves.clear(t, thing)
    return []
