"""Marking the lines that rest on a hole, and no others.

A doubt is an `Unknown` grant on an object or a hero. A static hole gives it as any static ability
would, and a resolved hole as a continuous effect (`spreading.py`). The rules ask for it where
a property decides something, and not wherever one is worked out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from math import inf
from textwrap import shorten
from typing import NamedTuple

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..abilities import footprints
from ..cards import keywords
from ..cards.card import Card
from ..model import queries
from ..model.records import Attack, AttackStatus, Context, ContinuousEffect, ManualText
from . import (
    ability_index,
    characteristics,
    continuous,
    filters,
    hole_triggers,
    objects,
    text_reads,
)

QUOTED = 90
"""The most letters of a hole that a mark quotes."""

_asking: ContextVar[bool] = ContextVar("asking", default=False)


class Doubt(NamedTuple):
    hole: v.Unknown
    card: str
    change: v.Change = v.Change()
    """The part of the hole's footprint that was asked about."""
    effect: ContinuousEffect | None = None
    """None if a static ability gives it."""
    context: Context = Context("")
    """Of the ability that gives it."""


class Margin(NamedTuple):
    """How far the table's number may be below and above the record's, and on account of what."""

    low: float = 0
    high: float = 0
    doubts: tuple[Doubt, ...] = ()

    def plus(self, other: Margin) -> Margin:
        return Margin(self.low + other.low, self.high + other.high, self.doubts + other.doubts)

    def times(self, factor: float) -> Margin:
        if not factor:
            return Margin()
        low, high = sorted((self.low * factor, self.high * factor))
        return Margin(low, high, self.doubts)

    def through(self, number: int, rule: Callable[[float], float]) -> Margin:
        """The margin of what a rule makes of the number. The rule never turns back."""
        ends = sorted(rule(number + each) - rule(number) for each in (self.low, self.high))
        return Margin(ends[0], ends[1], self.doubts) if any(ends) else Margin()


def margin(found: Sequence[Doubt]) -> Margin:
    low = sum(-(each.change.most or inf) for each in found if each.change.sign <= 0)
    high = sum(each.change.most or inf for each in found if each.change.sign >= 0)
    return Margin(low, high, tuple(found))


def possible(t: Table) -> bool:
    """Most matches have no hole, and then nothing here costs anything."""
    return bool(ability_index.of(t).cards.with_holes) and not _asking.get()


@contextmanager
def unread() -> Iterator[None]:
    """What is worked out meanwhile only decides where a doubt reaches, and marks no line."""
    token = _asking.set(True)
    try:
        yield
    finally:
        _asking.reset(token)


@lru_cache(maxsize=4096)
def _changes(hole: v.Unknown, aspects: tuple[v.Aspect, ...]) -> tuple[v.Change, ...]:
    """Those of a hole that bear on the aspects, each with one that was asked about first.

    A keyword that is in doubt brings the abilities that it is short for.
    """
    found = list(hole.footprint)
    for change in (each for each in hole.footprint if each.aspects == ("keywords",)):
        spelled = keywords.spelled_out(v.Keyword(change.word, v.X))
        own = (each for each in spelled if isinstance(each, v.Static | v.Triggered))
        more = footprints.of_grants(map(v.Text, own), "this", "", hole.words)
        found += footprints.undone(more) if change.sign < 0 else more
    if not aspects:
        return tuple(each for each in found if each.when and "damage" not in each.aspects)
    return tuple(
        replace(each, aspects=(*asked, *(e for e in each.aspects if e not in asked)))
        for each in found
        if (asked := [e for e in aspects if e in each.aspects])
    )


def on(t: Table, bearer: objects.ObjectLike, *aspects: v.Aspect) -> list[Doubt]:
    """The doubts about those aspects of an object or, with no aspect, those awaiting an event."""
    if not possible(t):
        return []
    o = objects.of(t, bearer)

    if o.past:  # It keeps only what holds in every zone, and what waits for an event.
        statics = v.within(o.card.abilities if o.card else (), v.Static)
        own = v.within(
            [e.grants for e in statics if (e.anywhere or not aspects) and e.to == "this"], v.Unknown
        )
        found = [objects.Granted(each, o.context, "") for each in own]
    else:
        with unread():
            found = continuous.granted(t, o, v.Unknown, wanted=lambda hole: _changes(hole, aspects))
    return [
        Doubt(each.grant, each.context.name, change, each.lasting, each.context)
        for each in found
        if each.lasting
        or o.past
        or not (_is_secret(t, each.context) or _is_declared(t, each.context.name, aspects))
        for printed in _changes(each.grant, aspects)
        if (change := _limited(t, o, printed, each.context))
    ]


def _limited(t: Table, o: objects.Object, change: v.Change, context: Context) -> v.Change | None:
    if change.condition and not o.past:
        holds = partial(text_reads.may_hold, t, change.condition, o.context)
        if not continuous.once(change, context.source, o, holds):
            return None
    if change.by is None:
        return change
    with unread():
        name = f"base {change.aspects[0]}"
        base = characteristics.number(t, o, name) if change.word == "base" and o.card else 0
    about = replace(context, about=o.id)
    work = partial(text_reads.limited, t, change, about, base or 0)
    return continuous.once(change, context.source, o, work)


def may_fit(t: Table, o: objects.Object | None, doubt: Doubt) -> bool:
    """Whether it is a card of the kind that the hole may allow or forbid."""
    kind = doubt.change.kind
    with unread():
        return not (o and kind) or filters.matches(t, o, kind, doubt.context) is not False


def _is_secret(t: Table, context: Context) -> bool:
    """Naming a hidden card in a verdict would give it away. One that is being played is shown."""
    hidden = t.zone_of(context.source) and t.thing(context.source).audience != EVERYONE
    return bool(hidden) and "pending" not in context.marks


def moment(t: Table) -> int:
    """The number in this turn of the attack that is under way, or else of the next."""
    attacks = [each for each in t.all(Attack) if each.turn == queries.flow(t).turn]
    return len(attacks) + all(
        each.status in (AttackStatus.RESOLVED, AttackStatus.CLOSED) for each in attacks
    )


def _is_declared(t: Table, card: str, aspects: tuple[v.Aspect, ...]) -> bool:
    """Whether a line has said what the card's static holes do to those aspects, for this attack."""
    now = card, queries.flow(t).turn, moment(t)
    said = [each for each in t.all(ManualText) if (each.card, each.turn, each.declared) == now]
    return bool(said and aspects) and (said[0].nothing or v.UNDECLARABLE.isdisjoint(aspects))


def of_working(t: Table, thing: ObjectId) -> list[Doubt]:
    """The doubts about whether a permanent is still there, and still has its abilities."""
    lost = (each for each in on(t, thing, "abilities") if each.change.word == "abilities")
    return [*on(t, thing, "presence"), *lost]


def of_seat(t: Table, seat: str, *aspects: v.Aspect) -> list[Doubt]:
    return on(t, queries.hero(t, seat), *aspects) if possible(t) else []


# Marks


def about(card: str, words: str) -> str:
    if words == v.DISPUTE:
        return f"{_text_of(card)} differs between the sources of card data (see `cards show`)"
    quoted = shorten(words.rstrip("."), QUOTED, placeholder="…")
    return f'{_text_of(card)} "{quoted}" is not automated'


def _text_of(card: str) -> str:
    return f"{card}'s text"


def remedy(seat: str, card: str) -> str:
    return f"declare what it did with `; source {card}`, or enter `{seat} nothing; source {card}`"


def mark(t: Table, doubt: Doubt, seat: str, how: str = "", see: str = "") -> None:
    """A hole marks a line once, however many results of the line it may change."""
    lead = about(doubt.card, doubt.hole.words)
    if not any(lead in each.message for each in t.findings):
        seen = f"enter `see {see} N`, " if see else ""
        message = f"{lead}{how and f' and {how}'}: {seen}{remedy(seat, doubt.card)}."
        reaches_any = bool(_changes(doubt.hole, ("life", "damage")))
        t.unverified(message, bears_on=() if reaches_any else queries.defending(t))


def unmark(t: Table, card: str) -> None:
    t.findings[:] = [each for each in t.findings if not each.message.startswith(_text_of(card))]


def rest_on(t: Table, found: Sequence[Doubt], seat: str) -> None:
    """The line's result rests on those doubts about the seat or its objects."""
    for doubt in found:
        aspect = doubt.change.aspects[0] if doubt.change.aspects else "history"
        if aspect in v.COUNTS:
            mark(t, doubt, seat, f"may have changed {seat}'s {aspect}", f"{seat} {aspect}")
        else:
            mark(t, doubt, seat, f"may change {_WORDS.get(aspect, 'the {}').format(aspect)} here")


def read(t: Table, bearer: objects.ObjectLike, *aspects: v.Aspect, word: str = "") -> list[Doubt]:
    """The line's result rests on those aspects of an object, or on that one keyword or state."""
    found = [each for each in on(t, bearer, *aspects) if not word or each.change.is_of(word)]
    if found:
        rest_on(t, found, objects.of(t, bearer).seat)
    return found


def read_seat(t: Table, seat: str, *aspects: v.Aspect) -> list[Doubt]:
    return read(t, queries.hero(t, seat), *aspects) if possible(t) else []


_WORDS: dict[v.Aspect, str] = {
    "go again": "what has go again",
    "dominate": "what can defend",
    "defenders": "what can defend",
    "restriction": "what is allowed",
    "top": "the card that is drawn",
    "presence": "what is in the arena",
    "history": "what has happened",
    "status": "what is tapped, marked or face up",
}


# Excuses


def unless_allowed(
    t: Table,
    message: str,
    rule: str,
    seat: str,
    aspects: Sequence[v.Aspect],
    *bearers: objects.ObjectLike | Card | None,
    overpaid: bool = False,
) -> None:
    """Illegal, unless those aspects of the seat or of one of the objects are in doubt."""
    found = of_seat(t, seat, *aspects)
    for each in filter(None, bearers) if possible(t) else ():
        o = announced(t, seat, each) if isinstance(each, Card) else objects.of(t, each)
        found += on(t, o, *aspects) + (_paid(t, o) if "cost" in aspects else [])
        if o.activation and t.zone_of(o.thing):  # What is on a card is not on its abilities.
            found += on(t, o.thing, *aspects)
    if found := [each for each in found if _may_allow(each.change, overpaid)]:
        excuse(t, message, rule, found[0])
    else:
        t.illegal(message, rule)


def _may_allow(change: v.Change, overpaid: bool) -> bool:
    if change.aspects[:1] == ("restriction",):  # Only if it is the restriction that is in doubt.
        return change.sign > 0
    price = -1 if overpaid else 1
    forbids = {"actions": -1, "defenders": -1, "dominate": 1, "cost": price, "resources": -price}
    return not change.aspects or forbids.get(change.aspects[0]) != change.sign


def unless_kept(t: Table, rule: str, seat: str, card: Card) -> None:
    """The record has seen the permanent leave, which may not have happened."""
    message = f"{card.key} is no longer in the arena."
    for doubt in of_seat(t, seat, "arena"):
        if doubt.change.sign >= 0 and card.key in (doubt.change.tokens or (card.key,)):
            excuse(t, message, rule, doubt)
            return
    t.illegal(message, rule)


def unless_asked(t: Table, message: str, rule: str, seat: str, card: Card) -> None:
    """A clause that the rules have no use for may answer a question of the card's own hole."""
    if card.holes:
        paid = _paid(t, announced(t, seat, card))
        excuse(t, message, rule, paid[0] if paid else Doubt(card.holes[0], card.key))
    else:
        unless_allowed(t, message, rule, seat, ("cost",), card)


def _paid(t: Table, o: objects.Object) -> list[Doubt]:
    """The line pays something that no known cost asks for, so it may be a cost with a hole."""
    found = on(t, o, "payment")
    for doubt in found:
        if not doubt.change.when:
            hole_triggers.happen(t, doubt, replace(o.context, marks=()))
    return found


def excuse(t: Table, message: str, rule: str, doubt: Doubt) -> None:
    unmark(t, doubt.card)  # The excuse says all that a mark would.
    t.unverified(
        f"{message.rstrip('.')}, but {about(doubt.card, doubt.hole.words)} and may allow it:"
        f" if it does not, `undo` and enter `{queries.flow(t).seat} nothing; source {doubt.card}`.",
        rule,
    )


def announced(t: Table, seat: str, card: Card) -> objects.Object:
    """The card that a line plays or uses, however far that line has got."""
    attack = t.latest(Attack)
    if attack and (attack.status, attack.seat, attack.context.name) == (
        AttackStatus.STACK,
        seat,
        card.key,
    ):
        return objects.of(t, attack)
    places = (*t.zone("", "stack")[::-1], *queries.permanents(t, seat))
    thing = next((each for each in places if t.thing(each).card == card.key), NO_OBJECT)
    uses = () if card.timing and t.zone_of(thing) != "arena" else card.activations
    context = Context(seat, thing, card.key, marks=("pending",))
    return objects.Object(thing, card, context, activation=next(iter(uses), None))


def on_stack(t: Table) -> list[str]:
    """The cards with a hole on the stack, top first."""
    layers = reversed(queries.stack(t))
    holes = ((each, next(v.within(each.effects, v.Unknown), None)) for each in layers)
    return [hole.card or each.context.name for each, hole in holes if hole]


def at_work(t: Table) -> list[str]:
    """The cards that everyone can see whose holes may have done something, the latest first."""
    return list(dict.fromkeys(_at_work(t))) if possible(t) else []


def _at_work(t: Table) -> Iterator[str]:
    yield from on_stack(t)
    yield from (each.card for each in reversed(t.all(ManualText)))
    yield from (
        each.source for each in t.all(ContinuousEffect) if any(v.within(each.grants, v.Unknown))
    )
    keys = ability_index.of(t).cards.with_holes
    for o in objects.holders(t, keys):
        statics = [
            e
            for e in v.within(o.card and o.card.abilities, v.Static)
            if any(v.within(e, v.Unknown))
        ]
        there = objects.is_functional(t, o) or objects.defended_by(t, o.thing)
        if not _is_secret(t, o.context) and any(there or each.anywhere for each in statics):
            yield o.context.name
