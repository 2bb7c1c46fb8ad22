"""Whether a condition, an amount or a filter could come out otherwise, for all that is in doubt."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from math import inf

from msgspec.structs import replace

from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..abilities import footprints
from ..compiler.tokenise import CLASSES, TALENTS
from ..model import queries
from ..model.records import Context
from . import (
    amounts,
    characteristics,
    doubts,
    filters,
    objects,
    references,
    spreading,
)
from .objects import Object

_NUMBERS: dict[str, v.Aspect] = {
    **dict.fromkeys(("power", "base power"), "power"),
    **dict.fromkeys(("defense", "base defense"), "defense"),
    "intellect": "intellect",
    "life": "life",
}
_STATUSES = {"tapped", "untapped", "marked", "frozen", "face up", "face down", "sharpened"}
_CLASSES = {*CLASSES, *TALENTS}
_SORTS = {*v.COUNTS, "arcane", "physical", "generic"}
"""An event has at most one of these tags."""


def of_condition(t: Table, node: v.Condition, context: Context) -> Sequence[doubts.Doubt]:
    match node:
        case v.Compare(number, bound):
            own = of_amount(t, number, context)
            found: list[doubts.Doubt] = []
            for end, sign in ((bound.least, 1), (bound.most, -1)):
                if end is not None:
                    margin = own.plus(of_amount(t, end, context).times(-1)).times(sign)
                    if margin.doubts:
                        over = sign * (_value(t, number, context) - _value(t, end, context))
                        found += margin.through(over, lambda by: by >= 0).doubts
            return found
        case v.Is(what, kind):
            things = references.referred(t, what, context)
            return [doubt for o in things for doubt in of_filter(t, o, kind, context)]
        case v.Not(inner):
            return of_condition(t, inner, context)
        case v.AllOf(parts) | v.AnyOf(parts):
            each = [(part, of_condition(t, part, context)) for part in parts]
            found = [doubt for _, some in each for doubt in some]
            sure = (amounts.answer(t, part, context) for part, some in each if not some)
            return () if not found or isinstance(node, v.AnyOf) in sure else found
    return ()


def _value(t: Table, number: v.Amount, context: Context) -> int:
    found = amounts.range_of(t, number, context)
    return found.least if found else 0


def added(margins: Iterator[doubts.Margin]) -> doubts.Margin:
    return reduce(doubts.Margin.plus, margins, doubts.Margin())


def _any_amount(found: Sequence[doubts.Doubt]) -> doubts.Margin:
    return doubts.Margin(-inf, inf, tuple(found)) if found else doubts.Margin()


def of_amount(t: Table, node: v.Amount, context: Context) -> doubts.Margin:
    match node:
        case v.Life(whose):
            seats = references.seats_of(t, whose, context)
            return added(doubts.margin(doubts.of_seat(t, seat, "life")) for seat in seats)
        case v.Count(v.Selector() as group):
            margin = of_group(t, group, context)
        case v.CountersOn(on, counter):
            found = (e for o in references.referred(t, on, context) for e in _of_counters(t, o))
            margin = doubts.margin([each for each in found if each.change.is_of(counter)])
        case v.Number(of, name) if name in _NUMBERS:
            things = references.referred(t, of, context)
            margin = added(_of_number(t, o, name) for o in things)
        case v.Number(_, "damage" | "streak"):
            return _any_amount(_of_history(t, v.EventPattern("hits", by="anyone"), context).doubts)
        case v.Defenders(of, kind):
            attacks = (o.attack for o in references.referred(t, of, context) if o.attack)
            cards = (e.card for each in attacks for e in amounts.still_defending(t, each))
            margin = added(_of_member(t, objects.of(t, each), kind, context) for each in cards)
        case v.Done(events, measure=measure):
            margin = added(_of_history(t, each, context, measure == "total") for each in events)
        case v.Sum(terms, times):
            margin = added(of_amount(t, each, context) for each in terms)
            if factor := of_amount(t, times, context).doubts:
                return _any_amount((*factor, *margin.doubts))
            return margin.times(_value(t, times, context)) if margin.doubts else margin
        case v.Whether(test, then, otherwise):
            taken = then if amounts.answer(t, test, context) else otherwise
            return _any_amount(of_condition(t, test, context)).plus(of_amount(t, taken, context))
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


def of_group(t: Table, group: v.Selector, context: Context) -> doubts.Margin:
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
    return margin.plus(added(_of_member(t, o, kind, context) for o, _ in everything))


def _of_member(t: Table, o: Object, kind: v.Filter, context: Context) -> doubts.Margin:
    found = [*of_filter(t, o, kind, context)]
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


def of_filter(t: Table, o: Object, kind: v.Filter, context: Context) -> Sequence[doubts.Doubt]:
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
        found += of_condition(t, kind.where, replace(context, about=o.id))
    if kind.facing and (faced := filters.faced(t, o)):
        found += of_filter(t, faced, kind.facing, context)
    found += (doubt for each in kind.any_of for doubt in of_filter(t, o, each, context))
    return found if found and filters.matches(t, o, _loosened(kind), context) is not False else ()
