"""What card text reads of the things that a hole can put in doubt.

A condition, an amount or a filter is in doubt only if it could come out otherwise (`margins.py`).
What rests on it is then in doubt in turn (`resting.py`).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from msgspec.structs import replace

from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..abilities import footprints
from ..model import queries
from ..model.records import Context
from . import (
    amounts,
    doubts,
    margins,
    references,
    resting,
)
from .objects import Answer, Object

_HIDDEN = {"hand", "deck", "arsenal"}

_reading: ContextVar[tuple[int, str] | None] = ContextVar("reading", default=None)


@contextmanager
def _whole(context: Context) -> Iterator[None]:
    """The parts of a condition or an amount are read with it, and not again by themselves."""
    token = _reading.set((context.source, context.name))
    try:
        yield
    finally:
        _reading.reset(token)


def _is_a_part(context: Context) -> bool:
    return _reading.get() == (context.source, context.name)


def condition(t: Table, node: v.Condition, context: Context) -> Answer:
    is_a_part = _is_a_part(context)
    with _whole(context):
        answer = amounts.answer(t, node, context)
        found = () if is_a_part else margins.of_condition(t, node, context)
    resting.follow(t, found, node, context, answer)
    return answer


def may_hold(t: Table, node: v.Condition, context: Context) -> bool:
    with _whole(context):
        return amounts.answer(t, node, context) is not False or bool(
            margins.of_condition(t, node, context)
        )


def may_be_met(t: Table, node: v.Condition, context: Context) -> bool:
    """Whether what a play requires is in doubt."""
    if not doubts.possible(t):
        return False
    with _whole(context):
        found = margins.of_condition(t, node, context)
    resting.mark(t, found, context)
    return bool(found)


def amount(t: Table, node: v.Amount, context: Context) -> amounts.Range | None:
    is_a_part = _is_a_part(context)
    with _whole(context):
        found = amounts.range_of(t, node, context)
        margin = doubts.Margin() if is_a_part else margins.of_amount(t, node, context)
    assert not isinstance(node, int)
    resting.follow(t, margin.doubts, node, context)
    return found


def limited(t: Table, change: v.Change, context: Context, base: int = 0) -> v.Change | None:
    """The change with its limit worked out, or None if that is 0."""
    if change.by is None:
        return change
    with _whole(context):
        least, most = amounts.range_of(t, change.by, context) or (0, 0)
        margin = margins.of_amount(t, change.by, context)
    if least != most or margin.doubts:
        return replace(change, by=None)
    sign = change.sign or (1 if most > base else -1) * (change.word == "base")
    return replace(change, sign=sign, most=abs(most - base), by=None) if most != base else None


def pick(t: Table, node: v.Pick, context: Context) -> None:
    """Which cards are picked is for a line to say, so only how many there are is read."""
    if not doubts.possible(t):
        return
    with _whole(context):
        margin = margins.of_group(t, node.group, context)
        if margin.doubts and node.most is not None and node.how != "all":
            there = len(references.members(t, node.group, context, searching=True))
            # Among cards that everyone sees, one more may turn a forced pick into a choice.
            most = amounts.amount(t, node.most, context) + _HIDDEN.isdisjoint(node.group.zones)
            margin = margin.through(there, lambda count: min(max(count, 0), most))
    seats = references.seats_of(t, node.group.whose, context) if node.how == "top" else ()
    top = [each for seat in seats for each in doubts.of_seat(t, seat, "top")]
    resting.follow(t, (*margin.doubts, *top), node, context)


def targets(t: Table, found: Sequence[Object], node: v.Target, context: Context) -> None:
    """An effect is about to act on its targets, which may have gone."""
    if doubts.possible(t):
        resting.follow(t, [e for o in found for e in doubts.on(t, o, "presence")], node, context)


def removal(t: Table, node: v.PutCounters, context: Context) -> None:
    """Counters are about to be removed, and later words may ask whether they were."""
    if doubts.possible(t):
        enough = v.Compare(v.CountersOn(node.on, node.counter), v.Bound(node.amount or 1))
        with _whole(context):
            found = margins.of_condition(t, enough, context)
        resting.follow(t, found, node, context)


def needs_one(t: Table, group: v.Selector, context: Context) -> None:
    """The line is legal only if there is such an object, and a hole may have taken the last."""
    if doubts.possible(t):
        with _whole(context):
            margin = margins.of_group(t, group, context)
            there = len(references.members(t, group, context, searching=True))
        resting.mark(t, margin.through(there, lambda count: count > 0).doubts, context)


def _needed(offer: v.May) -> list[v.Selector]:
    """The objects without which an optional effect is not on offer."""
    first = offer.effects[0]
    picked = [first.group] if isinstance(first, v.Pick) and first.how != "search" else []
    return [*picked, *(each.group for each in v.within(first, v.Target))]


def accepted(t: Table, offer: v.May, context: Context) -> None:
    """An optional effect has been accepted, which a hole may not have left possible."""
    for place, hole in enumerate(offer.effects):
        if isinstance(hole, v.Unknown) and (hole.card or not place):
            doubts.mark(t, doubts.Doubt(hole, hole.card or context.name), context.seat)
    for group in _needed(offer) if doubts.possible(t) else ():
        needs_one(t, group, context)


def offer_in_doubt(t: Table, offer: v.May, context: Context) -> v.Unknown | None:
    """What stands in for an optional effect that only a hole can have made possible."""
    if not doubts.possible(t) or t.setup.dealt:
        return None
    with _whole(context):
        margin = margins.added(margins.of_group(t, each, context) for each in _needed(offer))
    if any(each.to == "arsenal" for each in v.within(offer.effects[:2], v.Send)):
        margin = margin.plus(doubts.margin(doubts.of_seat(t, context.doer, "arsenal")).times(-1))
    if not margin.high:
        return None
    hole, card, *_ = margin.doubts[0]
    return v.Unknown(hole.words, footprints.of_effects(offer.effects, hole.words), card=card)


def conditional_offer(t: Table, node: v.If, context: Context) -> v.Effects | None:
    """What stands in for an optional effect whose condition is in doubt.

    Nothing rests on the doubt unless somebody accepts the offer.
    """
    if not doubts.possible(t) or t.setup.dealt or node.otherwise:
        return None
    offer = next(iter(node.then), None)
    if not (isinstance(offer, v.May) and footprints.is_optional(node.then)):
        return None
    with _whole(context):
        found = margins.of_condition(t, node.condition, context)
        holds = bool(found) and amounts.answer(t, node.condition, context)
    if not found or holds is None:
        return None
    hole, card, *_ = found[0]
    changes = footprints.of_effects(node.then, hole.words)
    if not holds:
        return (replace(offer, effects=(v.Unknown(hole.words, changes, card=card),)),)
    unsure = v.Unknown(hole.words, footprints.undone(changes), card=card)
    return replace(offer, effects=(*offer.effects, unsure)), *node.then[1:]


def unless_there(t: Table, message: str, rule: str, group: v.Selector, context: Context) -> bool:
    """Illegal for want of such an object, unless a hole may have made one. Whether it may."""
    with _whole(context):
        margin = margins.of_group(t, group, context) if doubts.possible(t) else doubts.Margin()
    if margin.high:
        doubts.excuse(t, message, rule, margin.doubts[0])
    else:
        t.illegal(message, rule)
    return bool(margin.high)


def matched(t: Table, o: Object, kind: v.Filter, context: Context) -> None:
    """Read what a filter asks of an object."""
    if not _is_a_part(context):
        with _whole(context):
            found = margins.of_filter(t, o, kind, context)
        # Where a trigger speaks of a hero, "it" is the attack and not that hero.
        about = queries.latest_attack(t) if t.zone_of(o.thing) == "hero" else o
        resting.follow(t, found, kind, replace(context, about=context.about or (about or o).id))
