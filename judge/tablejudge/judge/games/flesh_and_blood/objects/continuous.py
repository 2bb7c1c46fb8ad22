"""Continuous effects (CR 6.2): which of them apply to an object, and what abilities it has.

Nothing here is stored. `granted` finds the effects of one sort, and `characteristics` applies them
in the stages of CR 6.3. An effect that depends on the very property that it changes sees that
property without itself, and so comes after the others (CR 6.3.2a).
"""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from functools import lru_cache, partial
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards import keywords
from ..cards.card import Card
from ..model import queries
from ..model.records import Context, ContinuousEffect, Under
from . import ability_index, amounts, filters, objects, references
from .ability_index import Sort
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


def _among(grants: list[v.Grant], wanted: Wanted[G] | None) -> list[G]:
    """The grants are all of the sort that is asked for."""
    alike = cast("list[G]", grants)
    return [each for each in alike if wanted(each)] if wanted else alike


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
    return not abilities_lost_to(t, holder) if (v.Lose, "") in ability_index.of(t).given else True


def _statics_of_others(
    t: Table, sort: Sort, wanted: Wanted[G] | None
) -> Iterator[tuple[Object, AbilityInstance, list[G]]]:
    index = ability_index.of(t)
    printed = index.statics.get(sort, ())
    if sort not in index.passed_on or sort[0] in _GIVING_ABILITIES:
        for thing, static, alike in printed:
            if grants := _among(alike, wanted):
                holder = objects.of(t, thing)
                yield holder, AbilityInstance(static, holder.context), grants
        return
    for holder in objects.and_all_in_play(t, dict.fromkeys(each.holder for each in printed)):
        for instance in abilities(t, holder):
            ability = instance.ability
            if isinstance(ability, v.Static) and ability.to != "this":
                alike = ability_index.by_sort(ability.grants).get(sort, [])
                if grants := _among(alike, wanted):
                    yield holder, instance, grants


def _from_outside(t: Table, o: Object, sort: Sort, wanted: Wanted[G] | None) -> list[Granted[G]]:
    index = ability_index.of(t)
    found: list[Granted[G]] = []
    if sort in index.statics or sort in index.passed_on:
        for holder, (static, context, gained), grants in _statics_of_others(t, sort, wanted):
            assert isinstance(static, v.Static)
            if not (static.anywhere or objects.is_functional(t, holder)):
                continue
            if once(static, holder.id, o, partial(_static_reaches, t, static, holder, o, grants)):
                context = replace(context, name=holder.context.name) if gained else context
                found += [Granted(each, context, "CR 6.2.3", None, gained) for each in grants]
    for lasting, alike in index.lasting.get(sort, ()):
        grants = _among(alike, wanted)
        if grants and queries.is_in_force(t, lasting) and _reaches(t, lasting, o, grants):
            found += [Granted(each, _own(lasting, o), "CR 6.2.2", lasting) for each in grants]
    return found


def _from_itself(
    t: Table, o: Object, instances: list[AbilityInstance], sort: Sort, wanted: Wanted[G] | None
) -> list[Granted[G]]:
    found: list[Granted[G]] = []
    for static, context, gained in instances:
        if not isinstance(static, v.Static) or static.to != "this":
            continue
        grants = _among(ability_index.by_sort(static.grants).get(sort, []), wanted)
        # A condition is read only when it matters, since reading it can make a line unverified.
        if not grants or not (gained or _works_on_itself(t, o, static, grants[0])):
            continue
        condition = static.condition
        if not condition or once(static, o.id, o, partial(amounts.holds, t, condition, context)):
            found += [Granted(e, context, _rule_of(static), None, gained or 1) for e in grants]
    return found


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
    t: Table, like: ObjectLike, kind: type[G], about: str = "", wanted: Wanted[G] | None = None
) -> list[Granted[G]]:
    """The grants of a kind that apply to an object: its own, then statics, then oldest first.

    `about` narrows them to one subject, such as a number's name: see `ability_index.subject`.
    """
    index, sort = ability_index.of(t), (kind, about)
    if sort not in index.possible or (o := objects.of(t, like)).past:
        return []
    found: list[Granted[G]] = []
    if sort in index.gained_sorts or sort in ability_index.of_card(o.card).own_sorts:
        instances = _printed(o) if kind in _BEFORE_ABILITIES else abilities(t, o)
        found = _from_itself(t, o, instances, sort, wanted)
    return found + _from_outside(t, o, sort, wanted) if sort in index.given else found


def on_hero(
    t: Table, seat: str, kind: type[G], about: str = "", wanted: Wanted[G] | None = None
) -> list[Granted[G]]:
    """The grants that apply to a seat's hero, which is how effects on a player are held."""
    if not ability_index.is_given(t, kind, about):
        return []
    return granted(t, queries.hero(t, seat), kind, about, wanted)


# Stage 6: abilities


def _printed(o: Object) -> list[AbilityInstance]:
    return [AbilityInstance(each, o.context) for each in keywords.printed(o.card)] if o.card else []


def is_as_printed(t: Table, card: Card | None) -> bool:
    """Whether nothing could give the card an ability or take one away, as is nearly always so."""
    return not (ability_index.of(t).rewriting or ability_index.of_card(card).rewrites)


def loses(t: Table, o: Object, word: str, *, printed: bool) -> str:
    """The source of an effect by which it loses that printed property, or cannot gain it."""

    def is_that(lose: v.Lose) -> bool:
        return lose.word == word and not lose.source and (lose.printed if printed else lose.gained)

    found = granted(t, o, v.Lose, wanted=is_that)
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

    found += _gained(t, o, barred, partial(_from_outside, t, o))
    return found + _gained(t, o, barred, partial(_from_itself, t, o, found))


def _gained(
    t: Table, o: Object, barred: set[str], given: Callable[..., list[Granted[Any]]]
) -> list[AbilityInstance]:
    """The abilities in quotation marks that it is `given`, and those that keywords stand for."""
    grants = given((v.Text, ""), None) + given((v.Keyword, ""), ability_index.spells_out)
    return [
        AbilityInstance(ability, replace(o.context, name=each.context.name), timestamp(t, each))
        for each in grants
        for ability in _spelled_out(each.grant, barred)
    ]


def _spelled_out(grant: v.Text | v.Keyword, barred: set[str]) -> v.Abilities:
    if isinstance(grant, v.Text):
        return (grant.ability,)
    return () if grant.word in barred else keywords.spelled_out(grant)


def triggered(t: Table, o: Object, what: str = "") -> list[AbilityInstance]:
    """Its triggered abilities, or only those that listen for one kind of event."""
    own, index = ability_index.of_card(o.card), ability_index.of(t)
    if not (
        what in own.hears or what in index.gained_events
        if what
        else own.hears or index.gained_events
    ):
        return []
    if o.past or not (own.rewrites or index.rewriting):
        return [AbilityInstance(each, o.context) for each in own.triggered.get(what, ())]
    return [
        each
        for each in abilities(t, o)
        if isinstance(each.ability, v.Triggered)
        if not what or any(event.what == what for event in each.ability.events)
    ]
