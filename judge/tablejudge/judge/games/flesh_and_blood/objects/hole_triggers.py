"""Triggers that are in doubt, and the holes that wait for an event.

What only may have happened may have triggered something. That trigger goes on the stack as a hole,
so that it marks the line in which it would have resolved.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablejudge.judge.kernel.ids import NO_OBJECT
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..abilities import effects_as_holes, footprints
from ..model import queries
from ..model.records import Context, ContinuousEffect, Layer, LayerKind
from . import (
    ability_index,
    amounts,
    continuous,
    doubts,
    filters,
    history,
    holes,
    objects,
    spreading,
    text_reads,
)
from .objects import Object

MAX_DEPTH = 4
"""How many triggers in doubt may follow one from another, so that no two feed each other."""
_DEEPER = "in doubt"


def as_deep_as(cause: Context, context: Context) -> Context:
    """The context for what follows from the cause, which goes on counting the depth."""
    return replace(context, marks=(*context.marks, *(_DEEPER,) * cause.marks.count(_DEEPER)))


def heard(
    t: Table,
    doubt: doubts.Doubt,
    cause: Context,
    event: history.Event,
    sign: int,
    tags: tuple[str, ...] | None = None,
    possible: range | None = None,
) -> None:
    """Stack what the event would trigger or, with a sign of -1, what it might not.

    Where the `possible` amounts of damage are given, they decide that for each trigger.
    """
    words, depth = doubt.hole.words, cause.marks.count(_DEEPER) + 1
    if depth > MAX_DEPTH:
        return
    with doubts.unread():
        listening = list(_listeners(t, event))
    for events, effects, context, waiting in listening:
        told = _told(t, context, event, depth)
        pattern = next((e for e in events if may_trigger(t, e, event, told, tags)), None)
        if pattern is None:
            continue
        way = sign if possible is None else _way(t, pattern, event.amount, possible, told)
        asks = any(each.name in ("that", "dealt") for each in v.within(effects, v.Variable))
        changes = footprints.of_effects(effects, words)
        if way and waiting and waiting.later and not waiting.later.each:
            rest = footprints.of_effects((waiting.later,), words)  # It may be waiting still.
            spreading.leave(t, doubt, footprints.either_way(rest), context, adds=False)
        if asks and way is not None:
            trigger(t, doubt, footprints.either_way(changes), told)
        elif way == -1:
            trigger(t, doubt, footprints.undone(changes), told)
        elif way:
            stack(t, effects_as_holes.as_holes(effects, v.Unknown(words, card=doubt.card)), told)
    for o in bearers(t, event) if sign > 0 else ():
        fire(t, o, event, depth, cause=doubt)


def _way(
    t: Table, pattern: v.EventPattern, amount: int, possible: range, context: Context
) -> int | None:
    """1 if only the table may trigger it, -1 if only the record may, 0 if both do, else None."""
    with doubts.unread():
        bound = amounts.fixed(t, pattern.amount or v.Bound(), context)
    answers = {each > 0 and filters.admits(bound, each) for each in possible}
    if amount > 0 and filters.admits(bound, amount):
        return -(False in answers)
    return 1 if True in answers else None


def _told(t: Table, context: Context, event: history.Event, depth: int) -> Context:
    """The context in which "it" and "they" mean what may have happened."""
    subject, other = (
        objects.of(t, each) if each else None for each in (event.subject, event.other)
    )
    seats = (*(each.seat for each in (other, subject) if each), event.seat)
    return replace(
        context,
        about=subject.id if subject else NO_OBJECT,
        other=other.id if other else NO_OBJECT,
        they=next((each for each in seats if each != context.seat), context.they or event.seat),
        marks=(*context.marks, *depth * (_DEEPER,)),
        actor="",
    )


Listener = tuple[tuple[v.EventPattern, ...], v.Effects, Context, ContinuousEffect | None]


def _listeners(t: Table, event: history.Event) -> Iterator[Listener]:
    subject = objects.of(t, event.subject) if event.subject else None
    others = objects.holders(t, ability_index.of(t).cards.listening.get(event.what, ()))
    for o in {e.id: e for e in (*others, *objects.in_play(t), subject) if e}.values():
        is_subject = bool(subject and subject.id == o.id)
        for ability, context, _ in continuous.triggered(t, o, event.what):
            assert isinstance(ability, v.Triggered)
            works = ability.anywhere or objects.is_functional(t, o)
            if events := tuple(e for e in ability.events if (is_subject if e.own else works)):
                yield events, ability.effects, context, None
    for each in queries.in_force(t):
        if each.later and each.context:
            yield each.later.events, each.later.effects, each.context, each


def may_trigger(
    t: Table,
    pattern: v.EventPattern,
    event: history.Event,
    context: Context,
    tags: tuple[str, ...] | None = None,
) -> bool:
    """What is not known of an event that only may have happened is taken to fit."""
    if pattern.what != event.what:
        return False
    loose = replace(
        pattern,
        subject=pattern.subject if event.subject else None,
        other=pattern.other if event.other else None,
        amount=None,
        tags=pattern.tags * (tags is not None),
    )
    return triggers(t, loose, replace(event, tags=tags or ()), context)


def triggers(t: Table, pattern: v.EventPattern, event: history.Event, context: Context) -> bool:
    """Whether an event could be the one that a pattern speaks of, for all that is in doubt."""
    with doubts.unread():
        answer = history.is_it(t, pattern, event, context)
    subject = objects.of(t, event.subject) if event.subject else None
    if answer is None and subject and not subject.card and (subject.thing or not subject.past):
        amounts.depends_on_unknown(t, context.name)  # As if the event had been worked out.
        return False
    if answer is False:
        return False
    return not pattern.condition or text_reads.may_hold(t, pattern.condition, context)


def bearers(t: Table, event: history.Event) -> list[Object]:
    """The objects whose holes may be waiting for an event."""
    subject = (objects.of(t, event.subject),) if event.subject else ()
    chain = (objects.of(t, each) for each in t.zone("", "chain"))
    return list({o.id: o for o in (*objects.in_play(t), *chain, *subject) if not o.past}.values())


def fire(
    t: Table,
    o: Object,
    event: history.Event,
    depth: int = 0,
    *,
    own: bool = False,
    cause: doubts.Doubt | None = None,
) -> None:
    """Resolve the object's holes that wait for the event.

    With a `depth` it only may have come, on account of the `cause`.
    """
    for doubt in doubts.on(t, o):
        change = doubt.change
        is_cause = cause and (cause.card, cause.hole.words) == (doubt.card, doubt.hole.words)
        if is_cause and depth > 1 and not doubt.hole.parsed:
            continue  # A guessed footprint has no limits, so going round again would add nothing.
        if not any(each.what == event.what and each.own >= own for each in change.when):
            continue
        # A hero holds the delayed triggers of others, whose words speak of their own source.
        is_held = t.zone_of(o.thing) == "hero" and doubt.context.source
        context = doubt.context if is_held else o.context
        if event.what == "chain closes":
            event = replace(event, subject=o)
        context = _told(t, context, event, depth)
        fits = may_trigger if depth else triggers
        if any(fits(t, each, event, context) for each in change.when):
            if not depth:
                use_up(t, doubt, o)
            happen(t, doubt, context)


def use_up(t: Table, doubt: doubts.Doubt, bearer: Object) -> None:
    """If it was there, it is no longer. A permanent that goes takes all its doubts with it."""
    if doubt.change.once:
        gone = doubts.of_seat(t, bearer.seat, "token", "arena") if doubt.change.tokens else []
        same = (e for e in gone if (e.card, e.change.tokens) == (doubt.card, doubt.change.tokens))
        holes.settle(t, (doubt, *same))


def happen(t: Table, doubt: doubts.Doubt, context: Context) -> None:
    """What a hole was waiting for has come."""
    if then := doubt.change.then:
        then = replace(then, card=doubt.card)
        if doubt.change.at_once or "damage" in doubt.change.aspects:
            holes.resolve(t, then, context)
        else:
            stack(t, (v.May((then,)) if then.optional else then,), context)


def untrigger(t: Table, doubt: doubts.Doubt, effects: v.Effects, context: Context) -> None:
    """The record has a trigger that the table may not have."""
    changes = footprints.undone(footprints.of_effects(effects, doubt.hole.words))
    hole = v.Unknown(doubt.hole.words, changes, parsed=True, card=doubt.card)
    match effects:
        case (v.If(condition, _, ()),) if not text_reads.may_hold(t, condition, context):
            stack(t, (v.If(condition, (hole,)),), context)
        case _:
            stack(t, (hole,), context)


def trigger(t: Table, doubt: doubts.Doubt, changes: Iterable[v.Change], context: Context) -> None:
    hole = v.Unknown(doubt.hole.words, tuple(changes), parsed=True, card=doubt.card)
    stack(t, (hole,), context)


def stack(t: Table, effects: v.Effects, context: Context) -> None:
    context = replace(context, name=context.name or next(footprints.holes(effects)).card)
    for hole in effects:
        if isinstance(hole, v.Unknown) and hole.footprint == v.EVERYTHING:
            doubts.mark(t, doubts.Doubt(hole, hole.card), context.seat)
    waiting = ((e.effects, e.context.source) for e in t.all(Layer) if not e.height)
    if effects and (effects, context.source) not in waiting:
        t.put(Layer(LayerKind.TRIGGER, context, effects))
