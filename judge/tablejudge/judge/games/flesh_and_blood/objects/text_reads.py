"""What card text reads of the things that a hole can put in doubt.

A condition, an amount or a filter is in doubt only if it could come out otherwise. What rests on it
is then in doubt in turn: an effect at once, a trigger as it would resolve, and a static ability
wherever the rules ask for what it gives.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, reduce
from math import inf

from msgspec.structs import astuple, replace

from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..abilities import effects_as_holes, footprints
from ..cards import keywords
from ..cards.card import Card
from ..compiler.tokenise import CLASSES, TALENTS
from ..model import queries
from ..model.records import Context
from . import (
    amounts,
    characteristics,
    doubts,
    filters,
    hole_triggers,
    objects,
    references,
    spreading,
)
from .objects import Answer, Object

_NUMBERS: dict[str, v.Aspect] = {
    **dict.fromkeys(("power", "base power"), "power"),
    **dict.fromkeys(("defense", "base defense"), "defense"),
    "intellect": "intellect",
    "life": "life",
}
_STATUSES = {"tapped", "untapped", "marked", "frozen", "face up", "face down", "sharpened"}
_CLASSES = {*CLASSES, *TALENTS}
_HIDDEN = {"hand", "deck", "arsenal"}
_SORTS = {*v.COUNTS, "arcane", "physical", "generic"}
"""An event has at most one of these tags."""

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
        found = () if is_a_part else _of_condition(t, node, context)
    _follow(t, found, node, context, answer)
    return answer


def may_hold(t: Table, node: v.Condition, context: Context) -> bool:
    with _whole(context):
        return amounts.answer(t, node, context) is not False or bool(
            _of_condition(t, node, context)
        )


def may_be_met(t: Table, node: v.Condition, context: Context) -> bool:
    """Whether what a play requires is in doubt."""
    if not doubts.possible(t):
        return False
    with _whole(context):
        found = _of_condition(t, node, context)
    _mark(t, found, context)
    return bool(found)


def amount(t: Table, node: v.Amount, context: Context) -> amounts.Range | None:
    is_a_part = _is_a_part(context)
    with _whole(context):
        found = amounts.range_of(t, node, context)
        margin = doubts.Margin() if is_a_part else _of_amount(t, node, context)
    assert not isinstance(node, int)
    _follow(t, margin.doubts, node, context)
    return found


def limited(t: Table, change: v.Change, context: Context, base: int = 0) -> v.Change | None:
    """The change with its limit worked out, or None if that is 0."""
    if change.by is None:
        return change
    with _whole(context):
        least, most = amounts.range_of(t, change.by, context) or (0, 0)
        margin = _of_amount(t, change.by, context)
    if least != most or margin.doubts:
        return replace(change, by=None)
    sign = change.sign or (1 if most > base else -1) * (change.word == "base")
    return replace(change, sign=sign, most=abs(most - base), by=None) if most != base else None


def pick(t: Table, node: v.Pick, context: Context) -> None:
    """Which cards are picked is for a line to say, so only how many there are is read."""
    if not doubts.possible(t):
        return
    with _whole(context):
        margin = _of_group(t, node.group, context)
        if margin.doubts and node.most is not None and node.how != "all":
            there = len(references.members(t, node.group, context, searching=True))
            # Among cards that everyone sees, one more may turn a forced pick into a choice.
            most = amounts.amount(t, node.most, context) + _HIDDEN.isdisjoint(node.group.zones)
            margin = margin.through(there, lambda count: min(max(count, 0), most))
    seats = references.seats_of(t, node.group.whose, context) if node.how == "top" else ()
    top = [each for seat in seats for each in doubts.of_seat(t, seat, "top")]
    _follow(t, (*margin.doubts, *top), node, context)


def targets(t: Table, found: Sequence[Object], node: v.Target, context: Context) -> None:
    """An effect is about to act on its targets, which may have gone."""
    if doubts.possible(t):
        _follow(t, [e for o in found for e in doubts.on(t, o, "presence")], node, context)


def removal(t: Table, node: v.PutCounters, context: Context) -> None:
    """Counters are about to be removed, and later words may ask whether they were."""
    if doubts.possible(t):
        enough = v.Compare(v.CountersOn(node.on, node.counter), v.Bound(node.amount or 1))
        with _whole(context):
            found = _of_condition(t, enough, context)
        _follow(t, found, node, context)


def needs_one(t: Table, group: v.Selector, context: Context) -> None:
    """The line is legal only if there is such an object, and a hole may have taken the last."""
    if doubts.possible(t):
        with _whole(context):
            margin = _of_group(t, group, context)
            there = len(references.members(t, group, context, searching=True))
        _mark(t, margin.through(there, lambda count: count > 0).doubts, context)


def _needed(offer: v.May) -> list[v.Selector]:
    """The objects without which an optional effect is not on offer."""
    first = offer.effects[0]
    picked = [first.group] if isinstance(first, v.Pick) and first.how != "search" else []
    return [*picked, *(each.group for each in v.within(first, v.Target))]


def accepted(t: Table, offer: v.May, context: Context) -> None:
    """An optional effect has been accepted, which a hole may not have left possible."""
    if isinstance(first := offer.effects[0], v.Unknown):
        doubts.mark(t, doubts.Doubt(first, first.card or context.name), context.seat)
    for group in _needed(offer) if doubts.possible(t) else ():
        needs_one(t, group, context)


def offer_in_doubt(t: Table, offer: v.May, context: Context) -> v.Unknown | None:
    """What stands in for an optional effect that only a hole can have made possible."""
    if not doubts.possible(t) or t.setup.dealt:
        return None
    with _whole(context):
        margin = _total(_of_group(t, each, context) for each in _needed(offer))
    if any(each.to == "arsenal" for each in v.within(offer.effects[:2], v.Send)):
        margin = margin.plus(doubts.margin(doubts.of_seat(t, context.doer, "arsenal")).times(-1))
    if not margin.high:
        return None
    hole, card, *_ = margin.doubts[0]
    return v.Unknown(hole.words, footprints.of_effects(offer.effects, hole.words), card=card)


def unless_there(t: Table, message: str, rule: str, group: v.Selector, context: Context) -> bool:
    """Illegal for want of such an object, unless a hole may have made one. Whether it may."""
    with _whole(context):
        margin = _of_group(t, group, context) if doubts.possible(t) else doubts.Margin()
    if margin.high:
        doubts.excuse(t, message, rule, margin.doubts[0])
    else:
        t.illegal(message, rule)
    return bool(margin.high)


def matched(t: Table, o: Object, kind: v.Filter, context: Context) -> None:
    """Read what a filter asks of an object."""
    if not _is_a_part(context):
        with _whole(context):
            found = _of_filter(t, o, kind, context)
        # Where a trigger speaks of a hero, "it" is the attack and not that hero.
        about = queries.latest_attack(t) if t.zone_of(o.thing) == "hero" else o
        _follow(t, found, kind, replace(context, about=context.about or (about or o).id))


# Whether it could come out otherwise


def _of_condition(t: Table, node: v.Condition, context: Context) -> Sequence[doubts.Doubt]:
    match node:
        case v.Compare(number, bound):
            own = _of_amount(t, number, context)
            found: list[doubts.Doubt] = []
            for end, sign in ((bound.least, 1), (bound.most, -1)):
                if end is not None:
                    margin = own.plus(_of_amount(t, end, context).times(-1)).times(sign)
                    if margin.doubts:
                        over = sign * (_value(t, number, context) - _value(t, end, context))
                        found += margin.through(over, lambda by: by >= 0).doubts
            return found
        case v.Is(what, kind):
            things = references.referred(t, what, context)
            return [doubt for o in things for doubt in _of_filter(t, o, kind, context)]
        case v.Not(inner):
            return _of_condition(t, inner, context)
        case v.AllOf(parts) | v.AnyOf(parts):
            each = [(part, _of_condition(t, part, context)) for part in parts]
            found = [doubt for _, some in each for doubt in some]
            sure = (amounts.answer(t, part, context) for part, some in each if not some)
            return () if not found or isinstance(node, v.AnyOf) in sure else found
    return ()


def _value(t: Table, number: v.Amount, context: Context) -> int:
    found = amounts.range_of(t, number, context)
    return found.least if found else 0


def _total(margins: Iterator[doubts.Margin]) -> doubts.Margin:
    return reduce(doubts.Margin.plus, margins, doubts.Margin())


def _any_amount(found: Sequence[doubts.Doubt]) -> doubts.Margin:
    return doubts.Margin(-inf, inf, tuple(found)) if found else doubts.Margin()


def _of_amount(t: Table, node: v.Amount, context: Context) -> doubts.Margin:
    match node:
        case v.Life(whose):
            seats = references.seats_of(t, whose, context)
            return _total(doubts.margin(doubts.of_seat(t, seat, "life")) for seat in seats)
        case v.Count(v.Selector() as group):
            margin = _of_group(t, group, context)
        case v.CountersOn(on, counter):
            found = (e for o in references.referred(t, on, context) for e in _of_counters(t, o))
            margin = doubts.margin([each for each in found if each.change.is_of(counter)])
        case v.Number(of, name) if name in _NUMBERS:
            things = references.referred(t, of, context)
            margin = _total(_of_number(t, o, name) for o in things)
        case v.Number(_, "damage" | "streak"):
            return _any_amount(_of_history(t, v.EventPattern("hits", by="anyone"), context).doubts)
        case v.Defenders(of, kind):
            attacks = (o.attack for o in references.referred(t, of, context) if o.attack)
            cards = (e.card for each in attacks for e in amounts.still_defending(t, each))
            margin = _total(_of_member(t, objects.of(t, each), kind, context) for each in cards)
        case v.Done(events, measure=measure):
            margin = _total(_of_history(t, each, context, measure == "total") for each in events)
        case v.Sum(terms, times):
            margin = _total(_of_amount(t, each, context) for each in terms)
            if factor := _of_amount(t, times, context).doubts:
                return _any_amount((*factor, *margin.doubts))
            return margin.times(_value(t, times, context)) if margin.doubts else margin
        case v.Whether(test, then, otherwise):
            taken = then if amounts.answer(t, test, context) else otherwise
            return _any_amount(_of_condition(t, test, context)).plus(_of_amount(t, taken, context))
        case _:
            return doubts.Margin()
    return (
        margin.through(_value(t, node, context), lambda n: max(n, 0)) if margin.doubts else margin
    )


def _of_counters(t: Table, o: Object) -> list[doubts.Doubt]:
    """The doubts about an object that has left play have passed to its seat's history."""
    if not o.past:
        return doubts.on(t, o, "counters")
    return [e for e in doubts.of_seat(t, o.seat, "history") if "counters" in e.change.events]


def _of_number(t: Table, o: Object, name: str) -> doubts.Margin:
    """What only adds to a number leaves its base alone."""
    found = doubts.on(t, o, _NUMBERS[name])
    of_base = (each for each in found if each.change.word or not each.change.sign)
    return doubts.margin([*of_base] if name.startswith("base") else found)


def _of_group(t: Table, group: v.Selector, context: Context) -> doubts.Margin:
    kind = group.kind
    permanents = not (kind.attack or "hero" in kind.words or "defending" in kind.states)
    zones = [each for each in v.COUNTS if each in (group.zones or ("arena",) * permanents)]
    seats = references.seats_of(t, group.whose, context) if zones else ()
    found = (
        e for seat in seats for e in doubts.of_seat(t, seat, *zones) if e.change.word != "order"
    )
    margin = doubts.margin([each for each in found if _may_be_of(t, each.change, kind, context)])
    if group.zones:
        return margin
    everything = references.members(t, replace(group, kind=_loosened(kind)), context)
    return margin.plus(_total(_of_member(t, o, kind, context) for o, _ in everything))


def _of_member(t: Table, o: Object, kind: v.Filter, context: Context) -> doubts.Margin:
    found = [*_of_filter(t, o, kind, context)]
    if gone := doubts.on(t, o, "presence") * (t.zone_of(o.thing) != "arena"):
        found += gone * bool(filters.matches(t, o, kind, context))
    if not found:
        return doubts.Margin()
    is_one = bool(filters.matches(t, o, kind, context))
    return doubts.Margin(-is_one, not is_one, tuple(found))


def _may_be_of(t: Table, change: v.Change, kind: v.Filter, context: Context) -> bool:
    cards = spreading.named(t, change.tokens)
    fixed = filters.fixed(t, kind, context)
    return not cards or any(filters.fits(card, fixed) for card in cards)


def _of_history(
    t: Table, event: v.EventPattern, context: Context, total: bool = False
) -> doubts.Margin:
    seats = references.seats_of(t, "anyone" if event.own else event.by, context)
    sorts = _SORTS.intersection(event.tags)
    kind = event.subject.kind if event.subject else v.Filter()
    return doubts.margin(
        [
            doubt
            for seat in seats
            for doubt in doubts.of_seat(t, seat, "history")
            if event.what in (doubt.change.events or (event.what,))
            if (
                total
                if doubt.change.word == spreading.AMOUNT
                else doubt.change.is_of(*sorts or _SORTS)
            )
            if _may_be_of(t, doubt.change, kind, context)
        ]
    )


@lru_cache(maxsize=4096)
def _loosened(kind: v.Filter) -> v.Filter:
    """Without the numbers, keywords and states that an object may have changed."""
    states = tuple(each for each in kind.states if each not in (*_STATUSES, "hit", "link has hit"))
    having = tuple(each for each in kind.having if each.name not in _NUMBERS)
    any_of = tuple(map(_loosened, kind.any_of))
    return replace(
        kind,
        having=having,
        keyword="",
        counter="",
        states=states,
        any_of=any_of,
        facing=kind.facing and _loosened(kind.facing),
        where=None,
    )


def _of_filter(t: Table, o: Object, kind: v.Filter, context: Context) -> Sequence[doubts.Doubt]:
    kind = filters.fixed(t, kind, context)
    found: list[doubts.Doubt] = []
    if kind != v.HERO and (kind.words or kind.without or kind.names or kind.colour):
        typed = doubts.on(t, o, "types")
        if t.zone_of(o.thing) not in objects.IN_PLAY:
            typed += doubts.of_seat(t, o.seat, "types")  # On a hero, it is of all that they own.
        words = (*kind.words, *kind.without)
        asked = {
            "names": kind.names,
            "colours": kind.colour,
            "classes": _CLASSES.intersection(words),
        }
        words += tuple(each for each in asked if asked[each])
        if typed := [each for each in typed if each.change.is_of(*words)]:
            return typed
    for having in (each for each in kind.having if each.name in _NUMBERS):
        margin = _of_number(t, o, having.name)
        number = margin.doubts and o.card and characteristics.number(t, o, having.name)
        if isinstance(number, int):
            for end, sign in ((having.bound.least, 1), (having.bound.most, -1)):
                if isinstance(end, int):
                    found += (
                        margin.times(sign).through(sign * (number - end), lambda by: by >= 0).doubts
                    )
    for doubt in doubts.on(t, o, footprints.keyword_aspect(kind.keyword)) if kind.keyword else ():
        sign = -1 if characteristics.has_keyword(t, o, kind.keyword) else 1
        found += [doubt] * (doubt.change.is_of(kind.keyword) and doubt.change.sign != -sign)
    if kind.counter:
        margin = doubts.margin(
            [e for e in doubts.on(t, o, "counters") if e.change.is_of(kind.counter)]
        )
        found += margin.through(queries.counters(t, o.thing, kind.counter), lambda n: n > 0).doubts
    if states := [each.removeprefix("un") for each in kind.states if each in _STATUSES]:
        found += (each for each in doubts.on(t, o, "status") if each.change.is_of(*states))
    if o.attack and not {"hit", "link has hit"}.isdisjoint(kind.states):
        found += _of_history(t, v.EventPattern("hits", by="anyone"), context).doubts
    if kind.where:
        found += _of_condition(t, kind.where, replace(context, about=o.id))
    if kind.facing and (faced := filters.faced(t, o)):
        found += _of_filter(t, faced, kind.facing, context)
    found += (doubt for each in kind.any_of for doubt in _of_filter(t, o, each, context))
    return found if found and filters.matches(t, o, _loosened(kind), context) is not False else ()


# What rests on it


def _mark(t: Table, found: Sequence[doubts.Doubt], context: Context) -> None:
    for doubt in found:
        doubts.mark(t, doubt, context.seat, f"may change what {context.name} does")


def _follow(
    t: Table, found: Sequence[doubts.Doubt], node: v.Node, context: Context, held: Answer = None
) -> None:
    """`held` is what the record makes of a condition."""
    if not found:
        return
    card = queries.named(t, context.name) if context.name in t.state.definitions else None
    resting = _resting_on(card, node) if card else ()
    if not resting:
        _mark(t, found, context)
    for doubt in spreading.each_hole(found):
        for part in resting:
            _doubt_part(t, doubt, part, node, context, held)


Part = v.Static | v.Triggered | v.DelayedTrigger | v.Effects
"""What a piece of text can decide. Any other ability is decided as it is played."""


def _doubt_part(
    t: Table, doubt: doubts.Doubt, part: Part, node: v.Node, context: Context, held: Answer
) -> None:
    words = doubt.hole.words

    def turned(changes: footprints.Changes, decides: bool) -> footprints.Changes:
        if held is None or not decides:
            return footprints.either_way(footprints.scaled(_aimed(changes, node), 0))
        return footprints.undone(changes) if held else changes

    match part:
        case v.Static():
            changes = turned(footprints.of_ability(part, words), node == part.condition)
            spreading.leave(t, doubt, changes, context, adds=False)
        case v.Triggered() | v.DelayedTrigger():
            decides = any(node == each.condition for each in part.events)
            changes = turned(footprints.of_effects(part.effects, words), decides)
            if part.events[0].what != "state":
                hole_triggers.trigger(t, doubt, changes, context)
            elif doubts.on(t, context.source, "presence"):
                pass  # It may have triggered already, and gone.
            elif spreading.leave(t, doubt, changes, context, adds=False):
                _mark(t, (doubt,), context)
        case (v.If(test, then, otherwise), *rest) if node == test and held is not None:
            taken, other = (then, otherwise) if held else (otherwise, then)
            changes = footprints.undone(footprints.in_place(taken, words))
            changes += footprints.in_place(other, words)
            changes += turned(footprints.of_effects(tuple(rest), words), False)
            if spreading.leave(t, doubt, changes, context):
                _mark(t, (doubt,), context)
        case _:
            _mark(t, (doubt,), context)
            spreading.leave(t, doubt, turned(footprints.in_place(part, words), False), context)


def gives_an_action(t: Table, node: v.Condition, context: Context) -> bool:
    """Whether the turn player's go again, or an action point of theirs, rests on the condition."""
    if context.name not in t.state.definitions or context.seat != queries.flow(t).seat:
        return False
    changes = (
        change
        for part in _resting_on(queries.named(t, context.name), node)
        for change in (
            footprints.of_effects(part, "")
            if isinstance(part, tuple)
            else footprints.of_ability(part, "")
        )
    )
    return any(e.sign > 0 and e.aspects in (("go again",), ("actions",)) for e in changes)


def _aimed(changes: footprints.Changes, node: v.Node) -> Iterator[v.Change]:
    """If it is in doubt whether an effect's filter takes in an object, the doubt goes on that one.

    An effect that waits for the next such object may then have been used up as well.
    """
    for change in changes:
        kind = change.of.kind if isinstance(change.of, v.Selector | v.Next) else None
        is_asked = isinstance(node, v.Filter) and node in v.within(kind, v.Filter)
        if is_asked and node == kind:
            yield replace(change, of="about")
        if not is_asked or isinstance(change.of, v.Next):
            yield change


@lru_cache(maxsize=4096)
def _resting_on(card: Card, node: v.Node) -> tuple[Part, ...]:
    """The smallest parts of the card's text that the node decides.

    A filter may have had its numbers filled in, and then it is those with any filter like it.
    """
    parts = tuple(_parts(keywords.printed(card), None))
    found = [part for each, part in parts if each == node]
    if not found and isinstance(node, v.Filter):
        found = [
            part for each, part in parts if isinstance(each, v.Filter) and each.words == node.words
        ]
    return tuple(dict.fromkeys(found))


def _parts(root: object, part: Part | None) -> Iterator[tuple[v.Node, Part]]:
    """Each node with the part that it is in."""
    if isinstance(root, tuple):
        for place, each in enumerate(root):
            rest = root[place + 1 :]
            if isinstance(each, v.Effect) and not isinstance(each, v.DelayedTrigger):
                may_fail = isinstance(each, v.PutCounters) and any(v.within(rest, v.Did))
                leaning = rest * (may_fail or effects_as_holes.leans(rest, each))
                yield from _parts(each, (each, *leaning))
            else:
                yield from _parts(each, part)
    elif isinstance(root, v.Node) and not isinstance(root, v.Unknown):
        part = root if isinstance(root, v.Static | v.Triggered | v.DelayedTrigger) else part
        yield root, part or ()
        yield from _parts(astuple(root), part)
