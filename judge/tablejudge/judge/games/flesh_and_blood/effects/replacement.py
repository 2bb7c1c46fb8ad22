"""Replacement and prevention (CR 6.4, 6.5): the one loop that every proposed event goes through.

An effect proposes an event. Identity and standard replacements apply first, then prevention, each
at most once (CR 6.4.5). What is left of the event then happens.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.ids import NO_ENTRY, NO_OBJECT
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards import keywords
from ..model import queries
from ..model.instructions import Ask, Instruction, Proposal, Question, QuestionKind, Reply, Resume
from ..model.records import Context, ContinuousEffect, Ordering, Used
from ..objects import ability_index, amounts, continuous, filters, history, objects, restrictions
from ..objects.history import Event
from ..objects.objects import Object
from . import assets, choices, picks, resolve, triggers

Effect = v.EntersWith | v.Replacement | v.Prevention


class Active(NamedTuple):
    """A replacement effect that could apply to the event (CR 6.4.2)."""

    key: str
    effect: Effect
    context: Context
    lasting: ContinuousEffect | None

    @property
    def optional(self) -> bool:
        return not isinstance(self.effect, v.EntersWith) and self.effect.optional


def subject_of(t: Table, p: Proposal, context: Context) -> Object:
    """What the event is done with: a token yet to be made, a moving card, or an effect's source."""
    if p.what == "created":
        return Object(NO_OBJECT, queries.named(t, p.name), Context(p.seat, name=p.name), past=True)
    return objects.of(t, p.subject) if objects.exists(t, p.subject) else objects.source(t, context)


def as_event(t: Table, p: Proposal, context: Context) -> Event:
    subject, other = subject_of(t, p, context), p.other or queries.hero(t, p.seat)
    doer = subject.seat if p.what == "deals" else context.doer if p.what == "created" else p.seat
    by_ally = p.what == "deals" and subject.card and "ally" in subject.card.types  # CR 8.2.8e
    tags = (*p.tags, "by ally") if by_ally else p.tags
    return Event(p.what, doer, subject, other, p.amount, tags, context.source)


# Finding the effects that are active


def _keyed(p: Proposal, found: list[objects.Granted[Effect]], tag: str) -> Iterator[Active]:
    seen: Counter[int] = Counter()
    for each in found:
        source = each.context.source
        seen[source] += not each.lasting
        key = f"effect {each.lasting.id}" if each.lasting else f"{source} {seen[source] - 1}"
        if (key := key + tag) not in p.applied:
            yield Active(key, each.grant, each.context, each.lasting)


def _replacements(t: Table, p: Proposal, context: Context) -> list[Active]:
    if p.what == "enters":
        entering = continuous.granted(t, subject_of(t, p, context), v.EntersWith)
        if found := list(_keyed(p, entering, " identity")):  # type: ignore[arg-type]
            return found  # CR 6.5.3
    if not ability_index.is_given(t, v.Replacement, p.what):
        return []
    subject = subject_of(t, p, context)
    ally = objects.of(t, p.other) if objects.exists(t, p.other) else None
    event, granted = as_event(t, p, context), []
    bearers = (subject, ally, *(objects.hero(t, seat) for seat in queries.in_turn_order(t)))
    for bearer in {each.id: each for each in bearers if each}.values():
        for each in continuous.granted(t, bearer, v.Replacement, p.what):
            # "This" in the pattern is the object that has the effect, whoever gave it.
            own = replace(each.context, source=bearer.thing) if each.grant.event.own else None
            if _matches(t, each.grant, event, own or each.context):
                granted.append(each._replace(context=_about(t, each.context, event, context)))
    return [each for each in _keyed(p, granted, " standard") if _is_usable(t, each)]  # type: ignore[arg-type]


def _matches(t: Table, effect: v.Replacement, event: Event, context: Context) -> bool:
    answer = history.is_it(t, effect.event, event, context)
    if answer is None:
        amounts.depends_on_unknown(t, context.name)
    return bool(answer) and amounts.holds(t, effect.event.condition, _about(t, context, event))


def _about(t: Table, context: Context, event: Event, outer: Context | None = None) -> Context:
    """The context in which "it", "they" and "that many" mean the event that is being replaced."""
    subject, other = (objects.of(t, each or NO_OBJECT) for each in (event.subject, event.other))
    they = next((e for e in (other.seat, event.seat) if e != context.seat), event.seat)
    pool = outer.pool if outer else ()
    return replace(
        context, about=subject.id, other=other.id, they=they, that=event.amount, pool=pool
    )


def _is_usable(t: Table, each: Active) -> bool:
    effect = each.effect
    if not isinstance(effect, v.EntersWith) and effect.each_turn and triggers.uses(t, _use(each)):
        return False
    costs = () if isinstance(effect, v.EntersWith) else effect.costs
    context = each.context
    if costs and isinstance(effect, v.Prevention) and effect.amount is not None:
        size = amounts.amount(t, effect.amount, context)
        context = replace(context, dealt=min(size, context.dealt))
    return not costs or picks.possible(t, costs, context)


def _use(each: Active) -> Used:
    return Used(each.context.source, "replacement")


def _preventions(t: Table, p: Proposal, context: Context) -> list[Active]:
    source, victim = subject_of(t, p, context), p.other or queries.hero(t, p.seat)
    found = continuous.granted(t, victim, v.Prevention, wanted=lambda each: not each.of_source)
    found += continuous.granted(t, source, v.Prevention, wanted=lambda each: each.of_source)
    meeting = (
        each._replace(context=replace(each.context, dealt=p.amount))
        for each in _keyed(p, found, "")  # type: ignore[arg-type]
    )
    return [
        each
        for each in meeting
        if isinstance(shield := each.effect, v.Prevention)
        and (not shield.type or shield.type in p.tags)
        and (
            not shield.size or filters.admits(amounts.fixed(t, shield.size, each.context), p.amount)
        )
        and (not shield.source or filters.matches(t, source, shield.source, each.context))
        and _is_usable(t, each)
        and (_has_x(shield) or _size(t, each, p))
    ]


def _has_x(effect: v.Replacement | v.Prevention) -> bool:
    """Whether the effect costs X, which its controller then states in paying for it."""
    return v.Pay(v.X) in effect.costs


def _size(t: Table, each: Active, p: Proposal) -> int:
    assert isinstance(each.effect, v.Prevention)
    amount = each.effect.amount
    return p.amount if amount is None else amounts.amount(t, amount, each.context)


def _is_forbidden(t: Table, p: Proposal, context: Context) -> bool:
    """What cannot happen is not about to, so nothing replaces it (CR 1.0.2, 6.4.2)."""
    if p.what == "drew":
        return bool(restrictions.forbidding(t, "draw", p.seat, objects.source(t, context)))
    return p.what == "gained life" and bool(restrictions.forbidding(t, "gain life", p.seat))


def active(t: Table, p: Proposal, context: Context) -> list[Active]:
    """The effects of the earliest step of CR 6.5 that has any."""
    if p.parts and not p.amount and p.what != "clashed":
        return []  # An instruction to do nothing is no event (CR 1.9.1b).
    found = [] if p.preventing else _replacements(t, p, context)
    if found and _is_forbidden(t, p, context):
        return []
    prevented = p.what == "deals" and ability_index.is_given(t, v.Prevention)
    return found or (_preventions(t, p, context) if prevented else [])


# Choosing the next one


def _default_rank(each: Active) -> tuple[int, int]:
    """The order that its controller would nearly always choose."""
    match each.effect:
        case v.Prevention(lasts=lasts, costs=costs, optional=optional):
            # First what uses nothing up, then what may be declined, then what must be spent.
            return (0, 0) if lasts == "each" and not costs else (2 - optional, bool(costs))
        case v.Replacement(times=times, optional=optional):
            return times, optional  # Adding before doubling gives the most.
    return 0, 0


def _next(t: Table, p: Proposal, found: list[Active], reply: Reply | None) -> Active:
    """The effect to apply next. Each player orders their own, the turn player first (CR 6.5.2)."""
    if len(found) == 1:
        return found[0]
    if isinstance(found[0].effect, v.Prevention):
        seat = p.seat
    else:
        seat = min((each.context.seat for each in found), key=queries.in_turn_order(t).index)
        found = [each for each in found if each.context.seat == seat]
    found.sort(key=_default_rank)
    stated = (name for each in t.all(Ordering) if each.seat == seat for name in each.cards)
    for name in (*stated, reply.word if reply else ""):
        if chosen := [each for each in found if each.context.name == name]:
            return chosen[0]
    names = tuple(dict.fromkeys(each.context.name for each in found))
    if reply is None and len(names) > 1 and _is_a_real_choice(t, p, found):
        what = "prevention" if isinstance(found[0].effect, v.Prevention) else "replacement"
        raise Ask(
            Question(
                seat, QuestionKind.WORD, f"which {what} to use first", words=names, doubtful=True
            )
        )
    return found[0]


def _is_a_real_choice(t: Table, p: Proposal, found: list[Active]) -> bool:
    if found[0].optional:
        return False
    if shields := [each.effect for each in found if isinstance(each.effect, v.Prevention)]:
        pools = all(each.lasts == "pool" and not each.then for each in shields)
        to_spare = sum(_size(t, each, p) for each in found) > p.amount
        return _default_rank(found[0]) > (0, 0) and to_spare and not pools
    return any(isinstance(e.effect, v.Replacement) and e.effect.ends_it for e in found)


# Applying it


def apply_next(
    t: Table, p: Proposal, found: list[Active], context: Context, reply: Reply | None
) -> list[Instruction]:
    """Apply one of the active effects. What follows includes the event, if it is still to be."""
    each = _next(t, p, found, reply)
    effect = each.effect
    if each.optional and (reply is None or reply.word):
        raise Ask(_offer(t, p, each))
    if isinstance(effect, v.Replacement) and effect.decides:
        seats = (context.doer, p.name)
        if not (reply and reply.word in seats):
            text = f"who wins the clash, for {each.context.name}"
            raise Ask(
                Question(each.context.seat, QuestionKind.WORD, text, words=seats, doubtful=True)
            )
        p = replace(p, seat=reply.word, parts=(Part(1, each.context.name),), tags=())
    p = replace(p, applied=(*p.applied, each.key), preventing=isinstance(effect, v.Prevention))
    if isinstance(effect, v.EntersWith):
        count = amounts.amount(t, effect.amount, each.context)
        assets.add_counters(t, p.subject, effect.counter, count)
        return [p]
    if effect.each_turn:
        t.put(_use(each))
    if each.optional and not (reply and reply.yes):
        if isinstance(effect, v.Replacement) and effect.once and each.lasting:
            _use_up(t, each.lasting, effect)  # That was the next time, though it was declined.
        return [p]
    if reply and _has_x(effect):
        each = each._replace(context=replace(each.context, x=reply.number))
    own, then, after = (
        _prevent(t, p, each, effect, context)
        if isinstance(effect, v.Prevention)
        else _replace(t, p, each, effect, subject_of(t, p, context))
    )
    _doubt_targets(t, effect.costs, own)
    paid = (cost for cost in effect.costs if not isinstance(cost, v.Pay) or cost.value == "life")
    sub_events = [*paid, *then]  # CR 6.4.1a
    return [Resume(own), *sub_events, Resume(context), *after] if sub_events else after


def _doubt_targets(t: Table, costs: v.Effects, context: Context) -> None:
    """A target is declared with a layer, and a replacement effect has none (CR 1.8.5)."""
    for cost in costs:
        if isinstance(cost, v.Pick) and cost.targeted and picks.candidates(t, cost, context)[1:]:
            t.unverified(
                f"The rules do not say when the target of {context.name} is declared, and several"
                " would do. It was taken to be now.",
                "CR 1.8.5",
            )


def _offer(t: Table, p: Proposal, each: Active) -> Question:
    effect, bearer = each.effect, queries.card(t, each.context.source)
    name = (
        bearer.key if bearer and not each.lasting else each.context.name
    )  # Not the card that gave it.
    assert not isinstance(effect, v.EntersWith)
    prices = (e.amount or 0 for e in effect.costs if isinstance(e, v.Pay) and e.value != "life")
    pay = sum(amounts.amount(t, price, each.context) for price in prices)
    if isinstance(effect, v.Prevention):
        text = f"whether to use the {effect.keyword or 'prevention'} of {name}"
        most = choices.ANY_AMOUNT * _has_x(effect)
        return Question(p.seat, QuestionKind.MAY, text, most=most, pay=pay, offer=name)
    text = f"whether to use the optional effect of {name}"
    return Question(each.context.seat, QuestionKind.MAY, text, pay=pay, offer=name)


Outcome = tuple[Context, v.Effects, list[Instruction]]
"""The replacement's own context and effects, and what is then left to do of the event."""


def _replace(t: Table, p: Proposal, each: Active, effect: v.Replacement, source: Object) -> Outcome:
    if effect.once and each.lasting:
        _use_up(t, each.lasting, effect)
    more = amounts.amount(t, effect.plus, each.context) + p.amount * (effect.times - 1)
    more = more if effect.becomes is None else effect.becomes - p.amount
    if more > 0 and "arcane" in p.tags:
        more *= not restrictions.is_stopped(t, "increase", each.context.seat, source)
    if effect.unpreventable:
        p = replace(p, tags=(*p.tags, "unpreventable"))
    if more:
        how = "doubled" if effect.times > 1 else "increased" if more > 0 else "reduced"
        entry = each.lasting.entry if each.lasting else NO_ENTRY
        p = replace(
            p, parts=(*p.parts, Part(more, f"{how} by {each.context.name}", "CR 6.4.9", entry))
        )
    if effect.to:
        p = replace(p, name=effect.to, tags=(effect.to, *p.tags[1:]))
    if effect.cancels or effect.again:
        t.because(f"{each.context.name} replaced what would have happened", "CR 6.4.6")
        return each.context, effect.then, [*p.origin] if effect.again else []
    return each.context, effect.then, [p]


def _prevent(
    t: Table, p: Proposal, each: Active, shield: v.Prevention, context: Context
) -> Outcome:
    name, size, source = each.context.name, _size(t, each, p), subject_of(t, p, context)
    unpreventable = "unpreventable" in p.tags or restrictions.is_unpreventable(
        t, as_event(t, p, context)
    )
    spent = 0 if unpreventable else min(size, p.amount)  # CR 6.4.10h
    prevention = Proposal(
        "prevented", p.seat, (Part(spent, name),), each.context.source, tags=p.tags
    )
    stopped = (at_once(t, prevention, each.context) or prevention).amount  # CR 6.4.10g
    rule = keywords.RULES.get(
        shield.keyword, "CR 6.4.10j" if shield.lasts == "pool" else "CR 6.4.10i"
    )
    if shield.keyword:
        t.because(f"the {shield.keyword} of {name} prevented {stopped} damage", rule)
    if each.lasting and shield.lasts == "pool" and size > spent:
        _use_up(t, each.lasting, shield, replace(shield, amount=size - spent))
    elif each.lasting and shield.lasts != "each":
        _use_up(
            t, each.lasting, shield, *[replace(shield, times=shield.times - 1)] * (shield.times > 1)
        )
    if stopped:
        by = objects.source(t, each.context)
        triggers.announce(t, Event("prevented", each.context.seat, by, source, stopped, p.tags))
    part = Part(
        -stopped, f"prevented by {name}", rule, each.lasting.entry if each.lasting else NO_ENTRY
    )
    then = shield.then if stopped or shield.keyword else ()
    own = replace(each.context, that=stopped, dealt=min(size, p.amount), other=source.id)
    if shield.redirects:
        p = replace(p, seat=each.context.seat, other=0)
    return own, then, [replace(p, parts=(*p.parts, part))]


def _use_up(t: Table, lasting: ContinuousEffect, used: v.Grant, *left: v.Grant) -> None:
    if grants := (*(each for each in lasting.grants if each != used), *left):
        t.put(replace(lasting, grants=grants))
    else:
        t.drop(lasting)


def foreseen(t: Table, p: Proposal, context: Context) -> int:
    """What an event's amount will be after the compulsory replacements. None is used up."""
    amount = p.amount
    for each in sorted(_replacements(t, p, context), key=_default_rank) if amount else ():
        if isinstance(effect := each.effect, v.Replacement) and not effect.optional:
            amount = amount * effect.times + amounts.amount(t, effect.plus, each.context)
    return max(0, amount)


def at_once(t: Table, p: Proposal, context: Context) -> Proposal | None:
    """Replace an event in the middle of another, where nobody can be asked. None if it is gone."""
    while found := [] if p.preventing else _replacements(t, p, context):
        if p.parts and not p.amount:
            break
        *first, last = apply_next(t, p, found, context, Reply()) or [Resume(context)]
        resolve.settle(t, first, context)
        if not isinstance(last, Proposal):
            return None
        p = last
    return p
