"""Working out amounts and conditions. Where unknown cards leave a range, the line says so."""

import math
from collections.abc import Iterable
from typing import NamedTuple, assert_never, get_args

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import card_of
from ..model import defaults, queries
from ..model.records import Attack, Context, Defender, Step, UnsureAction
from . import (
    characteristics,
    continuous,
    doubts,
    filters,
    history,
    objects,
    references,
    resting,
    text_reads,
)
from .objects import Answer, Object

_EQUIPPED_EVO = v.Filter(("evo",), states=("equipped",))
_HIGHEST = 20
"""No card has a higher number."""


class Range(NamedTuple):
    least: int
    most: int


def doubt_about(name: str) -> str:
    return f"What {name} does depends on a card that nobody named. Amend a line to name it."


def depends_on_unknown(t: Table, name: str) -> None:
    t.unverified(doubt_about(name))


def still_defending(t: Table, link: Attack) -> list[Defender]:
    return [each for each in link.defenders if t.zone_of(each.card) in objects.DEFENDING_FROM]


def tally(answers: Iterable[Answer]) -> Range:
    found = list(answers)
    return Range(found.count(True), len(found) - found.count(False))


def amount(t: Table, number: v.Amount, context: Context) -> int:
    if isinstance(number, int):
        return number
    found = (text_reads.amount if doubts.possible(t) else range_of)(t, number, context)
    least, most = found or Range(0, 0)
    if least != most:
        depends_on_unknown(t, context.name)
    return min(least, most, key=abs)


def fixed(t: Table, bound: v.Bound, context: Context) -> v.Bound:
    ends = (None if end is None else amount(t, end, context) for end in (bound.least, bound.most))
    return v.Bound(*ends)


def range_of(t: Table, number: v.Amount, context: Context) -> Range | None:
    """The least and the most that an amount could be, or None if the object lacks that number."""
    match number:
        case int():
            count = number
        case v.Count():
            return _count(t, number, context)
        case v.Number(of, name, of_all):
            found = references.referred(t, of, context)
            return _combined([_number(t, o, name) for o in found[: None if of_all else 1]], of_all)
        case v.CountersOn(on, counter):
            count = sum(
                filters.counters(t, o, counter) for o in references.referred(t, on, context)
            )
        case v.Defenders(of, kind):
            things = _defenders(t, references.referred(t, of, context))
            return tally(filters.matches(t, objects.of(t, e), kind, context) for e in things)
        case v.Life(whose, lowest):
            totals = []
            for seat in references.seats_of(t, whose, context):
                defaults.rely(t, f"{seat} life")
                totals.append(t.value(seat, "life"))
            count = (min if lowest else max)(totals, default=0)
        case v.Done():
            return history.done(t, number, context)
        case v.ThisWay(how, kind):
            spent = [each for each in context.spent if each.how == how]
            answers = [
                (filters.matches(t, references.spent(t, each, context), kind, context), each)
                for each in spent
            ]
            return tally(False if a is None and each.flagged else a for a, each in answers)
        case v.Variable(name):
            count = len(t.seats) if name == "players" else context.number(name)
        case v.Sum(terms, times, over, up):
            ranges = [range_of(t, each, context) or Range(0, 0) for each in terms]
            factor, rounded = amount(t, times, context), math.ceil if up else math.trunc
            ends = (rounded(sum(each) * factor / over) for each in zip(*ranges, strict=True))
            return Range(*sorted(ends))
        case v.Whether(condition, then, otherwise):
            return range_of(t, then if holds(t, condition, context) else otherwise, context)
        case _:
            assert_never(number)
    return Range(count, count)


def _number(t: Table, o: Object, name: str) -> Range | None:
    if name in ("link", "streak"):
        before = references.links_before(t, o)
        missed = [
            n for n, link in enumerate(before, 1) if name == "streak" and not link.link_has_hit
        ]
        count: int | None = len(before) + 1 - max(missed, default=0)
    elif o.card and o.card.colours:
        return _spanning([_number(t, replace(o, card=each), name) for each in o.card.colours])
    elif o.card:
        count = characteristics.number(t, o, name)
    else:
        return _unknown_number(t, o, name)
    return None if count is None else Range(count, count)


def _spanning(ranges: list[Range | None]) -> Range | None:
    ends = [end for each in ranges if each for end in each]
    return Range(min(ends), max(ends)) if ends else None


def read_zones(t: Table, group: v.Selector, context: Context) -> None:
    """A result rests on all that is in the group's zones."""
    if t.setup.dealt:
        return
    kind = group.kind
    permanents = not (kind.attack or kind.card or kind.states or "hero" in kind.words)
    for zone in group.zones or ("arena",) * permanents:
        for seat in references.seats_of(t, group.whose, context):
            defaults.of_zone(t, seat, zone)


def _unknown_number(t: Table, o: Object, name: str) -> Range | None:
    if name not in get_args(v.Property):
        return Range(0, _HIGHEST)

    def could_be(number: int) -> bool:
        return not t.zone_of(o.thing) or knowledge.could_be(
            t, o.thing, lambda each: (filters.printed_number(card_of(each), name) or 0) == number
        )

    possible = [each for each in range(4 if name == "pitch" else _HIGHEST) if could_be(each)]
    return Range(possible[0], possible[-1]) if possible else None


def _count(t: Table, count: v.Count, context: Context) -> Range:
    if isinstance(count.group, v.Selector):
        read_zones(t, count.group, context)
        found = references.members(t, count.group, context)
    else:
        found = [(each, True) for each in references.referred(t, count.group, context)]
    if not count.different:
        least, most = tally(answer for _, answer in found)
        more = _further_evos(t, count.group, context)
        return Range(least + more, most + more)
    known = [o.card for o, e in found if e and o.card and count.different not in o.card.varying]
    sure = len({getattr(each, count.different) for each in known} - {None, ""})
    return Range(sure, sure + len(found) - len(known))


def _further_evos(t: Table, group: v.Ref, context: Context) -> int:
    if not isinstance(group, v.Selector) or group.kind != _EQUIPPED_EVO:
        return 0
    return sum(
        amount(t, each.grant.amount, each.context)
        for seat in references.seats_of(t, group.whose, context)
        for each in continuous.on_hero(t, seat, v.Stat, "evos")
    )


def _combined(ranges: list[Range | None], how: str) -> Range | None:
    numbers = [each for each in ranges if each]
    if not numbers:
        return Range(0, 0) if how == "sum" else None
    ends = zip(*numbers, strict=True)
    return Range(
        *(sum(e) if how == "sum" else max(e) if how == "highest" else min(e) for e in ends)
    )


def _defenders(t: Table, attackers: list[Object]) -> list[ObjectId]:
    things = {each.thing for each in attackers if not each.attack}
    attacks = [each.attack for each in attackers if each.attack]
    attacks += [each for each in objects.live_attacks(t) if each.card in things]
    return [each.card for attack in attacks for each in still_defending(t, attack)]


def holds(t: Table, condition: v.Condition | None, context: Context) -> bool:
    if condition is None:
        return True
    found = (text_reads.condition if doubts.possible(t) else answer)(t, condition, context)
    if found is None:
        depends_on_unknown(t, context.name)
        excuse_an_action(t, (condition,), context)
    return bool(found)


def excuse_an_action(t: Table, unknown: Iterable[v.Node], context: Context) -> None:
    """If go again turns on what nobody knows, the next action cannot be called illegal for it."""
    is_new = all(each.card != context.name for each in t.all(UnsureAction))
    if is_new and any(resting.gives_an_action(t, each, context) for each in unknown):
        t.put(UnsureAction(context.name))


def fails(t: Table, condition: v.Condition | None, context: Context) -> bool:
    """Whether a play's requirement surely fails. An unknown card or a hole may excuse it."""
    if condition is None or text_reads.may_be_met(t, condition, context):
        return False
    found = answer(t, condition, context)
    if found is None:
        depends_on_unknown(t, context.name)
    return found is False


def answer(t: Table, condition: v.Condition, context: Context) -> Answer:
    match condition:
        case v.Compare(number, bound):
            return _compare(t, number, bound, context)
        case v.Is(what, kind):
            found = references.referred(t, what, context)
            return filters.some(filters.matches(t, each, kind, context) for each in found)
        case v.Did():
            return context.did
        case v.YourTurn(action_phase):
            mine = queries.flow(t).seat == context.seat
            return mine and (not action_phase or queries.in_action_phase(t))
        case v.During("action phase"):
            return queries.in_action_phase(t)
        case v.During(when):
            step = queries.flow(t).step
            return (Step.END if step is Step.END_OF_TURN else step).value == when
        case v.Not(inner):
            opposite = answer(t, inner, context)
            return None if opposite is None else not opposite
        case v.AllOf(conditions):
            return filters.every(answer(t, each, context) for each in conditions)
        case v.AnyOf(conditions):
            return filters.some(answer(t, each, context) for each in conditions)
        case _:
            assert_never(condition)


def _has_more_life(t: Table, more: v.Life, less: v.Life, context: Context) -> bool:
    """A hero can count as having more life than one who has the same (CR 1.8.8)."""

    def life(seat: str) -> int:
        ahead = characteristics.made_so_by(t, queries.hero(t, seat), "ahead on a tie")
        return t.value(seat, "life") + bool(ahead)

    totals = map(life, references.seats_of(t, more.whose, context))
    return (min if more.lowest else max)(totals, default=0) > amount(t, less, context)


def _may_lack(t: Table, number: v.Number, context: Context) -> bool:
    """Whether it is asked of an unknown card that might have no such number (CR 1.8.7)."""
    unknown = [o for o in references.referred(t, number.of, context)[:1] if not o.card]
    return number.name in get_args(v.Property) and any(
        knowledge.could_be(
            t, o.thing, lambda e: filters.printed_number(card_of(e), number.name) is None
        )
        for o in unknown
        if t.zone_of(o.thing)
    )


def _compare(t: Table, number: v.Amount, bound: v.Bound, context: Context) -> Answer:
    match number, bound:
        case v.Life() as more, v.Bound(v.Sum((v.Life() as less, 1), 1, 1), None):
            return _has_more_life(t, more, less, context)
        case v.Life() as less, v.Bound(None, v.Sum((v.Life() as more, -1), 1, 1)):
            return _has_more_life(t, more, less, context)
    found = range_of(t, number, context)
    if found is None:
        return False
    ends = fixed(t, bound, context)
    answers = {filters.admits(ends, each) for each in range(found.least, found.most + 1)}
    if isinstance(number, v.Number) and not number.of_all and _may_lack(t, number, context):
        answers.add(False)
    if len(answers) == 1:
        return answers.pop()
    # The line that paid with the card has already been marked for it.
    costs = [each for each in context.spent if each.how == "discarded"][-1:]
    flagged = isinstance(number, v.Number) and number.of == "discarded" and costs[0].flagged
    return False if flagged else None
