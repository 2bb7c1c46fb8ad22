"""Putting layers on the stack: the order of triggers, and their modes and targets (CR 6.6.6)."""

from msgspec.structs import replace

from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards import keywords
from ..effects import choices, picks, retargeting, targets
from ..model import queries
from ..model.instructions import (
    Ask,
    DeclareTarget,
    Question,
    QuestionKind,
    Reply,
    Result,
    Task,
    TaskName,
)
from ..model.records import Context, Layer, LayerKind, Ordering
from ..objects import objects

_PICK_SLOTS = 900
"""Targets that a `Pick` declares take slots from here on, clear of those that text numbers."""


def declare(t: Table, context: Context, reply: Reply | None) -> Result:
    """Declare one more of the modes and targets of the highest layer that lacks any (CR 6.6.6a)."""
    layer = [each for each in queries.stack(t) if each.undeclared][-1]
    effects, again = layer.effects, Task(TaskName.DECLARE)
    if modes := targets.modes(effects):
        chosen = v.If(v.AllOf(()), choices.options(t, modes[0], context, reply))
        t.put(replace(layer, effects=_with(effects, modes[0], chosen)))
        return context, [again]
    needed = targets.required(effects)
    if open_ := [each for each in needed if not targets.is_declared(each, context)]:
        aims = (DeclareTarget(each, targets.is_beneficial(each, effects)) for each in open_)
        return context, [*aims, again]
    if found := targets.targeted_picks(effects):
        slot = _PICK_SLOTS + len(context.targets)
        things = picks.pick_cards(t, found[0], context, reply)
        t.put(replace(layer, effects=_with(effects, found[0], replace(found[0], slot=slot))))
        context = targets.declared(context, v.Target(found[0].group, slot=slot), things)
        return objects.follow(t, context, things), [again]
    if layer.kind is LayerKind.TRIGGER and any(
        targets.is_missing(t, each, context) for each in needed
    ):
        t.because(f"the trigger of {context.name} had no legal target", "CR 6.6.6a")
        t.drop(layer)
    else:
        retargeting.notice(t, t.put(replace(layer, context=context, undeclared=False)))
    return context, []


def _with(effects: v.Effects, old: v.Effect, new: v.Effect) -> v.Effects:
    """Replace the first `old` effect with `new`.

    Only the first is replaced, since a mode that is chosen twice has separate targets.
    """
    left = [new]
    changed: v.Effects = v.rewritten(effects, lambda e: left.pop() if left and e == old else e)
    return changed


def waiting(t: Table, seat: str = "") -> list[Layer]:
    if not (layers := t.all(Layer)):
        return []
    return [each for each in layers if not each.height and seat in ("", each.context.seat)]


def stack_in_order(t: Table, layers: list[Layer]) -> None:
    """Stack triggers so that they resolve in the order given."""
    for layer in reversed(layers):
        queries.push(t, replace(layer, batch=min(each.id for each in layers)))


def first_to_stack(t: Table, reply: Reply | None) -> list[Task]:
    """The turn player names who stacks first, and each orders their own (CR 6.6.6b)."""
    seats = [seat for seat in queries.in_turn_order(t) if waiting(t, seat)]
    if len(seats) > 1:
        if reply is None:
            text = "who stacks their triggers first"
            raise Ask(Question(seats[0], QuestionKind.WORD, text, words=tuple(seats)))
        seats.sort(key=lambda seat: seat != reply.word)
    return [Task(TaskName.ORDER_TRIGGERS, seat) for seat in seats]


def order_triggers(t: Table, seat: str, reply: Reply | None) -> None:
    layers = waiting(t, seat)
    names = tuple(layer.context.name for layer in layers)
    ordered = any(each.seat == seat for each in t.all(Ordering))
    # Nobody can act between the triggers of the close step, and keywords there do not interact.
    wear_only = all(_is_wear(layer) for layer in layers)
    if len(set(names)) > 1 and reply is None and not ordered and not wear_only:
        raise Ask(
            Question(
                seat, QuestionKind.ORDER, "the order in which their triggers resolve", cards=names
            )
        )
    stack_in_order(t, layers)
    follow_ordering(t)


def _is_wear(layer: Layer) -> bool:
    return layer.effects in keywords.WEAR.values()


def follow_ordering(t: Table) -> None:
    """Rearrange the triggers that are about to resolve, if their seat has said in what order."""
    if not t.all(Ordering):
        return
    top = queries.stack(t)[-1]
    seat = top.context.seat
    batch = [
        e for e in reversed(queries.stack(t)) if (e.batch, e.context.seat) == (top.batch, seat)
    ]
    for ordering in t.all(Ordering):
        if top.batch and len(batch) > 1 and ordering.seat == seat:
            rest, ordered = batch.copy(), []
            for name in ordering.cards:
                if found := next((each for each in rest if name in _names(t, each)), None):
                    rest.remove(found)
                    ordered.append(found)
            if ordered:
                t.drop(ordering)
                for layer, place in zip([*ordered, *rest], batch, strict=True):
                    t.put(replace(layer, height=place.height))
                return


def _names(t: Table, layer: Layer) -> tuple[str, ...]:
    """A gained ability goes by the card that gave it, and by the card that has it."""
    card = queries.card(t, layer.context.source)
    return layer.context.name, card.key if card else ""
