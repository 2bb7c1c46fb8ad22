"""Last known information (CR 1.2.3): one snapshot of an object, taken before it changes zone."""

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..model import queries, slots
from ..model.records import (
    AttackStatus,
    Context,
    ContinuousEffect,
    Counters,
    LastKnown,
    Layer,
    ObjectRef,
    Status,
)
from . import ability_index, characteristics, filters, objects
from .objects import Object

_PERSONAL = ("counted", "entered", "seen", "damage", "face up")
_CALLED = "called "


def names(t: Table, known: LastKnown) -> set[str]:
    """Those that it had at the time. A split card has one for each side."""
    changed = (each.removeprefix(_CALLED) for each in known.marks if each.startswith(_CALLED))
    whole = next(changed, queries.named(t, known.card).name if known.card else "")
    return {each.strip() for each in whole.split("//")} - {""}


def brief(t: Table, o: Object, *, public: bool = False) -> LastKnown:
    """The card, its types and how it was played, which is all that most events need.

    The snapshot is kept in public records, so a hidden card is left unnamed unless it is on its
    way to being `public`.
    """
    if o.last_known and o.past:
        return o.last_known
    context, card = o.context, o.card
    marks, thing = context.marks, t.state.things.get(context.source)
    if context.played_from:
        marks += (f"from {context.played_from}",)
    if o.activation and not o.attack:
        marks += ("ability",)
    if thing and not o.attack:
        if thing.zone.endswith("hero"):
            marks += ("marked",) * filters.is_marked(t, thing.id)
        elif thing.zone.endswith(("chain", "arena")) and (link := objects.defended_by(t, thing.id)):
            marks += tuple(f"from {e.came_from}" for e in link.defenders if e.card == thing.id)
        if thing.audience != EVERYONE and not (public or o.past):
            card = None
    if card and characteristics.identity_may_differ(t, o, card):
        now = characteristics.identity(t, o, card)
        gained = (now.types - card.types) | (set(now.colours) - {card.colour})
        marks += tuple(f"is {each}" for each in sorted(gained))
        if now.names != (card.name,):
            marks += (_CALLED + " // ".join(now.names),)
    return LastKnown(o.id, context.source, card.key if card else "", context.seat, marks)


def snapshot(t: Table, o: Object, *, public: bool = False) -> LastKnown:
    """All that text may later ask of the object. What is as printed is left out."""
    known, thing = brief(t, o, public=public), o.thing
    if not (known.card and o.card):
        return known
    marks = known.marks + _whereabouts(t, o)
    for status in t.all(Status):
        if status.card == thing and status.name not in _PERSONAL:
            marks += (status.name,)
    counters = counters_on(t, thing) if t.all(Counters) else ()
    keywords = characteristics.keywords_of(t, o)
    changed = not o.attack and (counters or ability_index.may_change(t, o.card, v.Stat))
    power = _if_changed(t, o, "power") if changed else None
    defense = _if_changed(t, o, "defense") if changed else None
    return replace(
        known,
        marks=marks,
        counters=counters,
        keywords=None if keywords == o.card.keywords else tuple(sorted(keywords)),
        power=power,
        defense=defense,
    )


def counters_on(t: Table, thing: ObjectId) -> tuple[tuple[str, int], ...]:
    return tuple((each.name, each.count) for each in t.all(Counters) if each.card == thing)


def _whereabouts(t: Table, o: Object) -> tuple[str, ...]:
    states: tuple[str, ...] = ()
    if t.zone_of(o.thing) == "arena":
        states += (
            ("permanent", "equipped") if o.card and slots.needs_a_zone(o.card) else ("permanent",)
        )
        states += ("attacking",) * any(
            e.card == o.thing and e.link for e in objects.live_attacks(t)
        )
    if (link := o.attack or objects.defended_by(t, o.thing)) and link.link:
        states += ("attacking" if o.attack else "defending", "on the chain")
        states += ("on the link",) * (link.status is AttackStatus.ACTIVE)
    return states


def _if_changed(t: Table, o: Object, name: str) -> int | None:
    """A number that nothing may ever ask for must not mark the line."""
    assert o.card
    findings = len(t.findings)
    number = characteristics.number(t, o, name)
    del t.findings[findings:]
    return None if number == filters.printed_number(o.card, name) else number


def leave(t: Table, known: LastKnown) -> None:
    """An object is leaving play: the layers and effects that refer to it keep the snapshot."""
    stale = ObjectRef(known.thing, t.thing(known.thing).zone_changes)
    records: tuple[Layer | ContinuousEffect, ...] = (*t.all(Layer), *t.all(ContinuousEffect))
    for record in records:
        context = record.context
        if context and _refers_to(context, known.thing):
            refs, kept = (*context.refs, stale), (*context.last_known, known)
            t.put(replace(record, context=replace(context, refs=refs, last_known=kept)))


def _refers_to(context: Context, thing: ObjectId) -> bool:
    return thing in context.things() and all(ref.thing != thing for ref in context.refs)
