"""Which cards and effects of a match could change an object, or hear of an event.

Nearly always none can, and the rules then need not look at the table at all. The index may list
more than really applies, but never less. It is the table's memo, and is worked out again when a
card that it lists enters or leaves play, such a card is pinned, or a continuous effect changes.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from typing import NamedTuple

from msgspec import Struct

from tablejudge.judge.kernel.facts import (
    Created,
    Defined,
    Definition,
    Fact,
    Identified,
    Moved,
    Removed,
)
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.state import State
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards import keywords
from ..cards.card import Card, card_of
from ..model.records import ContinuousEffect
from . import objects

Sort = tuple[type, str]
"""A kind of grant and what it is about, such as `(Stat, "power")`. With "" it is all that kind."""
WATCHED = frozenset(("gains go again", "gains power"))
"""A static ability can cause these, so they are watched for where some card asks about them."""
_ANY_LOSS: Sort = (v.Lose, "")


def subject(grant: v.Node) -> str:
    """What a grant is about."""
    match grant:
        case v.Stat(word) | v.Keyword(word) | v.Forbid(word) | v.Require(word):
            return word
        case v.Replacement(event):
            return event.what
        case v.Trait(_, how):
            return "state" if how == "state" else "property"
    return ""


@lru_cache(maxsize=16384)
def by_sort(grants: tuple[v.Grant, ...]) -> dict[Sort, list[v.Grant]]:
    found: dict[Sort, list[v.Grant]] = {}
    for grant in grants:
        for about in {"", subject(grant)}:
            found.setdefault((type(grant), about), []).append(grant)
    return found


def spells_out(grant: v.Grant) -> bool:
    return isinstance(grant, v.Keyword) and bool(keywords.spelled_out(grant))


def _rewrites(grants: Iterable[v.Grant]) -> bool:
    return any(isinstance(each, (v.Text, v.Lose)) or spells_out(each) for each in grants)


def _grants(abilities: Iterable[v.Ability], *, own: bool) -> tuple[v.Grant, ...]:
    """Those that static abilities give to their own object, or else to others."""
    statics = (e for e in abilities if isinstance(e, v.Static) and (e.to == "this") == own)
    return tuple(grant for each in statics for grant in each.grants)


def _gained(grants: Iterable[v.Grant]) -> Iterator[v.Ability]:
    """The abilities that an object gets from the grants, and those that these give it in turn."""
    for grant in grants:
        if isinstance(grant, v.Text | v.Keyword):
            given = (grant.ability,) if isinstance(grant, v.Text) else keywords.spelled_out(grant)
            yield from (*given, *_gained(_grants(given, own=True)))


def _events(abilities: Iterable[v.Ability]) -> Iterator[v.EventPattern]:
    return (e for each in abilities if isinstance(each, v.Triggered) for e in each.events)


def _listened_for(abilities: v.Abilities) -> frozenset[str]:
    """The kinds of event that the abilities hear of when they happen to something else."""
    watched = (e.what for e in v.within(abilities, v.EventPattern) if e.what in WATCHED)
    heard = (e.what for e in _events(abilities) if not e.own or e.what == "state")
    return frozenset((*watched, *heard))


# One card


class CardIndex(Struct, frozen=True):
    own_sorts: frozenset[Sort]
    """What its statics give to the card itself, with those that it can give itself."""
    hears: frozenset[str]
    """The kinds of event that can trigger it."""
    triggered: dict[str, list[v.Triggered]]
    """Its printed triggered abilities, by each kind of event that they wait for. "" has all."""
    rewrites: bool
    """It can give itself an ability, or lose one."""
    listens: frozenset[str]
    reaches_others: bool
    """It can change another object, or hear of what happens to one."""
    anywhere: bool
    """Some of its abilities work outside play."""


@lru_cache(maxsize=16384)
def of_card(card: Card | None) -> CardIndex:
    printed = keywords.printed(card) if card else ()
    every = (*printed, *_gained(_grants(printed, own=True)))
    triggered: dict[str, list[v.Triggered]] = {}
    for ability in (each for each in printed if isinstance(each, v.Triggered)):
        for what in {"", *(each.what for each in ability.events)}:
            triggered.setdefault(what, []).append(ability)
    return CardIndex(
        frozenset(by_sort(_grants(every, own=True))),
        frozenset(each.what for each in _events(every)),
        triggered,
        _rewrites(_grants(printed, own=True)),
        _listened_for(printed),
        bool(_grants(every, own=False) or _listened_for(every)),
        any(each.anywhere for each in every if isinstance(each, v.Static | v.Triggered)),
    )


# The cards that a match has pinned, wherever they are


class PinnedIndex(Struct, frozen=True, eq=False):
    own_sorts: frozenset[Sort] = frozenset()
    hears: frozenset[str] = frozenset()
    listening: dict[str, frozenset[str]] = {}
    """By kind of event, the cards that hear of it happening to something else."""
    reaching_others: frozenset[str] = frozenset()
    anywhere: frozenset[str] = frozenset()
    """Those of them that can do so from outside play."""
    with_holes: frozenset[str] = frozenset()


_NOTHING_PINNED = PinnedIndex()


@lru_cache(maxsize=8192)
def _with(pinned: PinnedIndex, definition: Definition) -> PinnedIndex:
    card = card_of(definition)
    index, key = of_card(card), frozenset((card.key,))
    is_new = index.own_sorts - pinned.own_sorts or index.hears - pinned.hears
    if not (is_new or index.reaches_others or card.holes):
        return pinned
    listening = {each: key.union(pinned.listening.get(each, ())) for each in index.listens}
    return PinnedIndex(
        pinned.own_sorts | index.own_sorts,
        pinned.hears | index.hears,
        pinned.listening | listening,
        pinned.reaching_others.union(key if index.reaches_others else ()),
        pinned.anywhere.union(key if index.reaches_others and index.anywhere else ()),
        pinned.with_holes.union(key if card.holes else ()),
    )


@lru_cache(maxsize=2048)
def _pinned(definitions: tuple[Definition, ...]) -> PinnedIndex:
    return reduce(_with, definitions, _NOTHING_PINNED)


# The table as it stands


class HeldStatic(NamedTuple):
    """A printed static ability that speaks of other objects, with its grants of one sort."""

    holder: ObjectId
    ability: v.Static
    grants: list[v.Grant]


class AbilityIndex(Struct, frozen=True):
    cards: PinnedIndex
    statics: dict[Sort, list[HeldStatic]]
    lasting: dict[Sort, list[tuple[ContinuousEffect, list[v.Grant]]]]
    listeners: dict[str, list[ObjectId]]
    """By kind of event, the cards that may now hear of it happening to something else."""
    delayed: set[str]
    """The kinds of event that a delayed trigger waits for."""
    rewriting: bool
    """Something can give another object an ability, or take one away."""
    gained_sorts: set[Sort]
    gained_events: set[str]
    """What an ability that came from outside could give to its object, and be triggered by."""
    passed_on: set[Sort | str]
    """What a gained ability could give to another object, or hear of happening to one."""
    given: set[Sort]
    """What something can give to another object."""
    possible: set[Sort]
    """What any object can have, from itself or from another."""
    heard: frozenset[str]
    """The kinds of event that can trigger the object that they happen to."""
    watching: bool
    """Something waits for a state, or for one of the `WATCHED` events."""

    def outlasts(self, fact: Fact, before: State) -> bool:
        cards = self.cards
        if type(fact) is Moved:
            thing = before.things[fact.thing]
            return thing.card not in cards.reaching_others or not (
                _is_listed(cards, thing.card, thing.zone)
                or _is_listed(cards, thing.card, fact.zone)
            )
        match fact:
            case Identified() | Removed():
                thing = before.things[fact.thing]
                becomes = isinstance(fact, Identified) and _is_listed(cards, fact.card, thing.zone)
                return not (becomes or _is_listed(cards, thing.card, thing.zone))
            case Created():
                return not _is_listed(cards, fact.card, fact.zone)
            case Defined(definition, homemade):
                return not homemade and _with(cards, definition) is cards
        return True


def _is_listed(cards: PinnedIndex, card: str, zone: str) -> bool:
    """Whether a face-up copy of the card in that zone would be one of the index's holders."""
    return card in (cards.reaching_others if zone.endswith(objects.IN_PLAY) else cards.anywhere)


def of(t: Table) -> AbilityIndex:
    return t.memo or _build(t)


def _build(t: Table) -> AbilityIndex:
    definitions = t.state.definitions
    cards = _pinned(tuple(definitions.values()))
    holders = [
        (each.id, definitions[each.card])
        for each in objects.face_up_copies(t, cards.reaching_others)
        if _is_listed(cards, each.card, each.zone)
    ]
    t.memo = index = _index(cards, tuple(holders), t.all(ContinuousEffect))
    return index


@lru_cache(maxsize=2048)
def _index(
    cards: PinnedIndex,
    holders: tuple[tuple[ObjectId, Definition], ...],
    effects: tuple[ContinuousEffect, ...],
) -> AbilityIndex:
    statics: dict[Sort, list[HeldStatic]] = {}
    lasting: dict[Sort, list[tuple[ContinuousEffect, list[v.Grant]]]] = {}
    listeners: dict[str, list[ObjectId]] = {}
    to_others: list[v.Grant] = []
    to_themselves: list[v.Grant] = []
    for thing, definition in holders:
        card = card_of(definition)
        for ability in keywords.printed(card):
            if isinstance(ability, v.Static) and ability.to == "this":
                to_themselves += ability.grants
            elif isinstance(ability, v.Static):
                to_others += ability.grants
                for sort, grants in by_sort(ability.grants).items():
                    statics.setdefault(sort, []).append(HeldStatic(thing, ability, grants))
        for what in of_card(card).listens:
            listeners.setdefault(what, []).append(thing)
    for effect in effects:
        to_others += effect.grants
        for sort, grants in by_sort(effect.grants).items():
            lasting.setdefault(sort, []).append((effect, grants))
    delayed: set[str] = {
        event.what for each in effects if each.later for event in each.later.events
    }
    gains = _gains(tuple(to_others), tuple(to_themselves))
    given = {*statics, *lasting, *gains.passed_sorts}
    return AbilityIndex(
        cards,
        statics,
        lasting,
        listeners,
        delayed,
        gains.rewriting,
        gains.sorts,
        gains.events,
        passed_on={*gains.passed_sorts, *gains.listened_for},
        given=given,
        possible=given | gains.sorts | cards.own_sorts,
        heard=cards.hears | gains.events,
        watching="state" in {*listeners, *gains.listened_for}
        or not WATCHED.isdisjoint(cards.listening),
    )


class _Gains(NamedTuple):
    """What follows from the abilities that some grants give."""

    rewriting: bool
    sorts: set[Sort]
    events: set[str]
    passed_sorts: set[Sort]
    listened_for: frozenset[str]


@lru_cache(maxsize=2048)
def _gains(to_others: tuple[v.Grant, ...], to_themselves: tuple[v.Grant, ...]) -> _Gains:
    from_outside = tuple(_gained(to_others))
    every = (*from_outside, *_gained(to_themselves))
    return _Gains(
        _rewrites(to_others),
        set(by_sort(_grants(from_outside, own=True))),
        {each.what for each in _events(from_outside)},
        set(by_sort(_grants(every, own=False))),
        _listened_for(every),
    )


# These two are asked dozens of times a line, so they save the call to `of`.


def is_given(t: Table, kind: type, about: str = "") -> bool:
    """Whether any grant of that sort could apply to any object."""
    return (kind, about) in (t.memo or _build(t)).possible


def may_change(t: Table, card: Card | None, kind: type, about: str = "") -> bool:
    """Whether an object with this card could have a grant of that sort, or lose something."""
    index, sort = t.memo or _build(t), (kind, about)
    if sort not in index.possible and _ANY_LOSS not in index.possible:
        return False
    sorts = sort, _ANY_LOSS
    from_outside = not (index.given.isdisjoint(sorts) and index.gained_sorts.isdisjoint(sorts))
    return from_outside or not of_card(card).own_sorts.isdisjoint(sorts)
