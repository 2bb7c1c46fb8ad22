"""Marking the lines that rest on a hole, and no others.

A doubt is an `Unknown` grant on an object or a hero. A static hole gives it as any static ability
would, and a resolved hole as a continuous effect (`effects/holes.py`). The rules ask for it where
a property decides something, and not wherever one is worked out.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from textwrap import shorten
from typing import NamedTuple

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.ids import NO_OBJECT
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import Card
from ..model import queries
from ..model.records import Attack, AttackStatus, Context, ContinuousEffect, ManualText
from . import ability_index, continuous, holes, objects

QUOTED = 90
"""The most letters of a hole that a mark quotes."""

_asking: ContextVar[bool] = ContextVar("asking", default=False)


class Doubt(NamedTuple):
    hole: v.Unknown
    card: str
    effect: ContinuousEffect | None = None
    """None if a static ability gives it."""


def possible(t: Table) -> bool:
    """Most matches have no hole, and then nothing here costs anything."""
    return bool(ability_index.of(t).cards.with_holes) and not _asking.get()


def on(t: Table, bearer: objects.ObjectLike, *aspects: v.Aspect) -> list[Doubt]:
    """The doubts about those aspects of an object or, with no aspect, those awaiting an event."""
    if not possible(t):
        return []
    o = objects.of(t, bearer)

    def wanted(hole: v.Unknown) -> bool:
        return hole.covers(aspects) if aspects else any(each.when for each in hole.footprint)

    if o.past:  # Only what is so of a card in every zone was so of it then.
        statics = v.within(o.card.abilities if o.card else (), v.Static)
        own = v.within([e.grants for e in statics if e.anywhere and e.to == "this"], v.Unknown)
        return [Doubt(each, o.card.key) for each in own if o.card and wanted(each)]
    token = _asking.set(True)  # Whether a hole reaches an object is no reason to mark a line.
    try:
        found = continuous.granted(t, o, v.Unknown, wanted=wanted)
    finally:
        _asking.reset(token)
    return [
        Doubt(each.grant, each.context.name, each.lasting)
        for each in found
        if isinstance(each.grant, v.Unknown)
        if each.lasting
        or not (_is_secret(t, each.context) or _is_declared(t, each.context.name, aspects))
    ]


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
        reaches_any = doubt.hole.covers(("life", "damage"))
        t.unverified(message, bears_on=() if reaches_any else queries.defending(t))


def unmark(t: Table, card: str) -> None:
    t.findings[:] = [each for each in t.findings if not each.message.startswith(_text_of(card))]


def read(t: Table, bearer: objects.ObjectLike, *aspects: v.Aspect) -> list[Doubt]:
    """The line's result rests on those aspects of an object."""
    found = on(t, bearer, *aspects)
    for doubt in found:
        o = objects.of(t, bearer)
        aspect = next(each for each in aspects if doubt.hole.covers((each,)))
        if aspect in v.COUNTS:
            mark(t, doubt, o.seat, f"may have changed {o.seat}'s {aspect}", f"{o.seat} {aspect}")
        else:
            mark(t, doubt, o.seat, f"may change {_WORDS.get(aspect, 'the {}').format(aspect)} here")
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
) -> None:
    """Illegal, unless those aspects of the seat or of one of the objects are in doubt."""
    found = of_seat(t, seat, *aspects)
    for each in filter(None, bearers) if possible(t) else ():
        o = _announced(t, seat, each) if isinstance(each, Card) else objects.of(t, each)
        found += on(t, o, *aspects) + (_paid(t, o) if "cost" in aspects else [])
        if o.activation and t.zone_of(o.thing):  # What is on a card is not on its abilities.
            found += on(t, o.thing, *aspects)
    if found:
        excuse(t, message, rule, found[0])
    else:
        t.illegal(message, rule)


def unless_asked(t: Table, message: str, rule: str, seat: str, card: Card) -> None:
    """A clause that the rules have no use for may answer a question of the card's own hole."""
    if card.holes:
        paid = _paid(t, _announced(t, seat, card))
        excuse(t, message, rule, paid[0] if paid else Doubt(card.holes[0], card.key))
    else:
        unless_allowed(t, message, rule, seat, ("cost",), card)


def _paid(t: Table, o: objects.Object) -> list[Doubt]:
    """The line pays something that no known cost asks for, so it may be a cost with a hole."""
    found = on(t, o, "payment")
    for doubt in found:
        context = replace(o.context, name=doubt.card, marks=())
        for change in (each for each in doubt.hole.footprint if not each.when):
            holes.happen(t, change, context)
    return found


def excuse(t: Table, message: str, rule: str, doubt: Doubt) -> None:
    unmark(t, doubt.card)  # The excuse says all that a mark would.
    t.unverified(
        f"{message.rstrip('.')}, but {about(doubt.card, doubt.hole.words)} and may allow it:"
        f" if it does not, `undo` and enter `{queries.flow(t).seat} nothing; source {doubt.card}`.",
        rule,
    )


def _announced(t: Table, seat: str, card: Card) -> objects.Object:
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
    return [each.context.name for each in layers if any(v.within(each.effects, v.Unknown))]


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
