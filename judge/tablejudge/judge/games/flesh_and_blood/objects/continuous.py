"""Continuous effects (CR 6.2): which of them apply to an object, and what abilities it has.

Nothing here is stored. `granted` finds the effects of one sort, and `characteristics` applies them
in the stages of CR 6.3. An effect that depends on the very property that it changes sees that
property without itself, and so comes after the others (CR 6.3.2a).
"""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from functools import lru_cache, partial
from typing import TypeVar

from msgspec.structs import replace

from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards import keywords
from ..cards.card import Card
from ..model import queries
from ..model.records import Context, ContinuousEffect, Under
from . import ability_index, amounts, filters, objects, references
from .objects import AbilityInstance, Granted, Object, ObjectLike

G = TypeVar("G", bound=v.Node)
T = TypeVar("T")
Wanted = Callable[[G], object]

_deciding: ContextVar[frozenset[tuple[int, int, int]]] = ContextVar("deciding", default=frozenset())
_BEFORE_ABILITIES = (v.Trait, v.Lose)
_GIVING_ABILITIES = (*_BEFORE_ABILITIES, v.Text, v.Keyword)
_WORK_ANYWHERE = (v.Replacement, v.EntersWith, v.Forbid, v.Require, v.MayPlay, v.MayDefend)
"""A card's own replacement effects and rules work wherever they could matter (CR 1.7.4)."""


def timestamp(t: Table, each: Granted[G]) -> int:
    """When the effect was generated (CR 6.3.4a). Ids rise through a match, so they serve."""
    if each.lasting or each.gained_at:
        return each.lasting.id if each.lasting else each.gained_at
    context = each.context
    return context.attack or queries.entered(t, context.source)


def once(effect: object, source: ObjectId, o: Object, work: Callable[[], T]) -> T | None:
    """Work something out about an effect on an object. Asked again from within, it is None."""
    key, before = (id(effect), source, o.id), _deciding.get()
    if key in before:
        return None
    token = _deciding.set(before | {key})
    try:
        return work()
    finally:
        _deciding.reset(token)


def _among(grants: tuple[object, ...], sort: type[G], wanted: Wanted[G]) -> list[G]:
    return [each for each in grants if isinstance(each, sort) and wanted(each)]


def _is_inherited(grant: v.Node) -> bool:
    """Whether it changes a property, which a weapon's or an ally's attack then has (CR 1.4.3d)."""
    if isinstance(grant, v.Stat):
        return grant.name != "cost"
    if isinstance(grant, v.Lose):  # The attack keeps abilities of its own, such as go again.
        return grant.word in ("names", "colours", "classes")
    return isinstance(grant, v.Trait | v.Keyword)


def _is_selected(
    t: Table, o: Object, group: v.Selector, context: Context, grants: Sequence[v.Node]
) -> bool:
    found = references.belongs(t, o, group, context)
    by_proxy = found is False and o.attack and o.attack.weapon and t.zone_of(o.thing)
    if by_proxy and all(map(_is_inherited, grants)) and _speaks_of_cards(group.kind):
        found = references.belongs(t, objects.of(t, o.thing), group, context)
    if found is None:
        amounts.depends_on_unknown(t, context.name)
    return bool(found)


def _speaks_of_cards(kind: v.Filter) -> bool:
    return kind.card or any(map(_speaks_of_cards, kind.any_of))


# Effects from resolved layers (CR 6.2.2)


def awaits(t: Table, lasting: ContinuousEffect, o: Object) -> bool:
    """Whether the effect waits for this very play (CR 5.1.2a)."""
    waits = lasting.next
    if not waits or waits.defends or lasting.seat != o.seat:
        return False
    return bool(
        once(lasting, NO_OBJECT, o, lambda: filters.matches(t, o, waits.kind, _own(lasting, o)))
    )


def _own(lasting: ContinuousEffect, o: Object) -> Context:
    return lasting.context or replace(o.context, name=lasting.source)


def _reaches(t: Table, lasting: ContinuousEffect, o: Object, grants: Sequence[v.Node]) -> bool:
    if group := lasting.each:
        selected = partial(_is_selected, t, o, group, _own(lasting, o), grants)
        return bool(once(lasting, NO_OBJECT, o, selected))
    if lasting.next:
        return o.pending and awaits(t, lasting, o)
    # A weapon's attack inherits what the weapon has (CR 1.4.3d).
    if lasting.on not in (o.id, o.thing) or (o.activation and not o.activation.attack):
        return False
    return bool(lasting.on) and (
        not (lasting.only and o.card) or filters.fits(o.card, lasting.only)
    )


# Effects from static abilities (CR 6.2.3)


def _static_reaches(
    t: Table, static: v.Static, holder: Object, o: Object, grants: Sequence[v.Node]
) -> bool:
    to, context = static.to, holder.context
    if isinstance(to, v.Hero):
        is_hero = t.zone_of(o.thing) == "hero" and not o.activation
        reached = is_hero and o.seat in references.seats_of(t, to.whose, context)
    elif isinstance(to, v.Selector):
        reached = _is_selected(t, o, to, context, grants)
    elif to == "host":
        reached = any((each.card, each.host) == (holder.thing, o.thing) for each in t.all(Under))
    else:
        reached = any(each.id == o.id for each in references.referred(t, to, context))
    if not reached or not amounts.holds(t, static.condition, context):
        return False
    return v.Lose not in ability_index.of(t).given or not abilities_lost_to(t, holder)


def _statics_of_others(t: Table, sort: type) -> Iterator[tuple[Object, AbilityInstance]]:
    index = ability_index.of(t)
    holders = objects.holders(t, index.cards.giving.get(sort))
    if sort in index.passed_on and sort not in _GIVING_ABILITIES:
        known = {each.id for each in holders}
        holders += (each for each in objects.in_play(t) if each.id not in known)
        return ((holder, each) for holder in holders for each in abilities(t, holder))
    return ((holder, each) for holder in holders for each in _printed(holder))


def _from_outside(t: Table, o: Object, sort: type[G], wanted: Wanted[G]) -> Iterator[Granted[G]]:
    index = ability_index.of(t)
    is_static = sort in index.cards.giving or sort in index.passed_on
    for holder, (static, context, gained) in _statics_of_others(t, sort) if is_static else ():
        if isinstance(static, v.Static) and static.to != "this":
            grants = _among(static.grants, sort, wanted)
            if not grants or not (static.anywhere or objects.is_functional(t, holder)):
                continue
            if once(static, holder.id, o, partial(_static_reaches, t, static, holder, o, grants)):
                context = replace(context, name=holder.context.name) if gained else context
                yield from (Granted(each, context, "CR 6.2.3", None, gained) for each in grants)
    for lasting in queries.in_force(t):
        grants = _among(lasting.grants, sort, wanted)
        if grants and _reaches(t, lasting, o, grants):
            yield from (Granted(each, _own(lasting, o), "CR 6.2.2", lasting) for each in grants)


def _from_itself(
    t: Table, o: Object, instances: list[AbilityInstance], sort: type[G], wanted: Wanted[G]
) -> Iterator[Granted[G]]:
    for static, context, gained in instances:
        if not isinstance(static, v.Static) or static.to != "this":
            continue
        grants = _among(static.grants, sort, wanted)
        # A condition is read only when it matters, since reading it can make a line unverified.
        if not grants or not (gained or _works_on_itself(t, o, static, grants[0])):
            continue
        condition = static.condition
        if not condition or once(static, o.id, o, partial(amounts.holds, t, condition, context)):
            yield from (Granted(e, context, _rule_of(static), None, gained or 1) for e in grants)


@lru_cache(maxsize=4096)
def _rule_of(static: v.Static) -> str:
    combo = any(each.what == "last attack" for each in v.within(static.condition, v.Is))
    return keywords.RULES["combo"] if combo else "CR 6.2.3"


def _works_on_itself(t: Table, o: Object, static: v.Static, grant: v.Node) -> bool:
    if isinstance(grant, v.Unknown):
        return True  # Each aspect is asked for only where it matters.
    if o.activation and not o.activation.attack:
        # A card that is never played has no cost but that of its abilities.
        return isinstance(grant, v.Stat) and grant.name == "cost" and not (o.card and o.card.timing)
    if static.anywhere or o.attack or o.pending or t.zone_of(o.thing) == "stack":
        return True
    if isinstance(grant, _WORK_ANYWHERE) or objects.is_functional(t, o):
        return True
    # Of a defending card's text, only what speaks of defending works (CR 1.7.4a).
    return isinstance(grant, v.Stat) and grant.name == "defense" and t.zone_of(o.thing) == "chain"


def granted(
    t: Table, like: ObjectLike, sort: type[G], wanted: Wanted[G] = bool
) -> list[Granted[G]]:
    """The grants of a sort that apply to an object: its own, then statics, then oldest first."""
    if not ability_index.is_given(t, sort) or (o := objects.of(t, like)).past:
        return []
    found: list[Granted[G]] = []
    index, own = ability_index.of(t), ability_index.own(o.card)
    if (index.rewriting or own.rewrites) and sort not in _BEFORE_ABILITIES:
        found += _from_itself(t, o, abilities(t, o), sort, wanted)
    elif sort in own.sorts:
        found += _from_itself(t, o, _printed(o), sort, wanted)
    if sort in index.given:
        found += _from_outside(t, o, sort, wanted)
    return found


def on_hero(t: Table, seat: str, sort: type[G], wanted: Wanted[G] = bool) -> list[Granted[G]]:
    """The grants that apply to a seat's hero, which is how effects on a player are held."""
    if not ability_index.is_given(t, sort):
        return []
    hero = queries.hero(t, seat)
    if not ability_index.may_change(t, queries.card(t, hero), sort):
        return []
    return granted(t, hero, sort, wanted)


# Stage 6: abilities


def _printed(o: Object) -> list[AbilityInstance]:
    return [AbilityInstance(each, o.context) for each in keywords.printed(o.card)] if o.card else []


def is_as_printed(t: Table, card: Card | None) -> bool:
    """Whether nothing could give the card an ability or take one away, as is nearly always so."""
    index = t.memo or ability_index.of(t)
    return bool(index.as_printed or not (index.rewriting or ability_index.own(card).rewrites))


def loses(t: Table, o: Object, word: str, *, printed: bool) -> str:
    """The source of an effect by which it loses that printed property, or cannot gain it."""
    found = granted(
        t,
        o,
        v.Lose,
        lambda e: e.word == word and not e.source and (e.printed if printed else e.gained),
    )
    return found[0].context.name if found else ""


def abilities_lost_to(t: Table, o: Object) -> str:
    return loses(t, o, "abilities", printed=True) if ability_index.is_given(t, v.Lose) else ""


def abilities(t: Table, like: ObjectLike) -> list[AbilityInstance]:
    """Printed and gained. The context of a gained one is named for the card that gave it."""
    o = objects.of(t, like)
    found = _printed(o)
    if o.past or is_as_printed(t, o.card):
        return found
    lost = [each.grant for each in granted(t, o, v.Lose)]
    gone = {each.word for each in lost if each.printed}
    barred = {each.word for each in lost if each.gained}
    for each in o.card.abilities if o.card and gone else ():
        if isinstance(each, v.Keyword) and each.word in gone:
            found = [e for e in found if e.ability not in keywords.spelled_out(each)]
    if "abilities" in gone:
        found = []
    if "abilities" in barred:
        return found

    def instances(given: "Iterator[Granted[v.Text] | Granted[v.Keyword]]") -> list[AbilityInstance]:
        return [
            AbilityInstance(ability, replace(o.context, name=each.context.name), timestamp(t, each))  # type: ignore[misc]
            for each in given
            for ability in _spelled_out(each.grant, barred)
        ]

    found += instances(_from_outside(t, o, v.Text, bool))
    found += instances(_from_outside(t, o, v.Keyword, ability_index.spells_out))
    quoted = instances(_from_itself(t, o, found, v.Text, bool))
    spelled = instances(_from_itself(t, o, found, v.Keyword, ability_index.spells_out))
    return [*found, *quoted, *spelled]


def _spelled_out(grant: v.Text | v.Keyword, barred: set[str]) -> v.Abilities:
    if isinstance(grant, v.Text):
        return (grant.ability,)
    return () if grant.word in barred else keywords.spelled_out(grant)


def triggered(t: Table, o: Object, what: str = "") -> list[AbilityInstance]:
    """Its triggered abilities, or only those that listen for one kind of event."""
    if is_as_printed(t, o.card):
        hears = ability_index.own(o.card).hears
        if not (what in hears if what else hears):
            return []
    return [
        each
        for each in abilities(t, o)
        if isinstance(each.ability, v.Triggered)
        if not what or any(event.what == what for event in each.ability.events)
    ]
