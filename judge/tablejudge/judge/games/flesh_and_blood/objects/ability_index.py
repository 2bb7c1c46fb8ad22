"""Which cards and effects of a match could change an object, or hear of an event.

Nearly always none can, and the rules then need not look at the table at all. The index may list
more than really applies, but never less. The table clears it when a card that it lists moves, a
card is pinned, or a continuous effect begins or ends.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from typing import NamedTuple

from msgspec import Struct

from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.ids import ObjectId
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
    return CardIndex(
        frozenset(by_sort(_grants(every, own=True))),
        frozenset(each.what for each in _events(every)),
        _rewrites(_grants(printed, own=True)),
        _listened_for(printed),
        bool(_grants(every, own=False) or _listened_for(every)),
        any(each.anywhere for each in every if isinstance(each, v.Static | v.Triggered)),
    )


# The cards that a match has pinned, wherever they are


class Pinned(Struct, frozen=True, eq=False):
    own_sorts: frozenset[Sort] = frozenset()
    hears: frozenset[str] = frozenset()
    listening: dict[str, frozenset[str]] = {}
    """By kind of event, the cards that hear of it happening to something else."""
    reaching_others: frozenset[str] = frozenset()
    with_holes: frozenset[str] = frozenset()


_NOTHING_PINNED = Pinned()


@lru_cache(maxsize=8192)
def _with(pinned: Pinned, definition: Definition) -> Pinned:
    card = card_of(definition)
    index, key = of_card(card), frozenset((card.key,))
    is_new = index.own_sorts - pinned.own_sorts or index.hears - pinned.hears
    if not (is_new or index.reaches_others or card.holes):
        return pinned
    listening = {each: key.union(pinned.listening.get(each, ())) for each in index.listens}
    return Pinned(
        pinned.own_sorts | index.own_sorts,
        pinned.hears | index.hears,
        pinned.listening | listening,
        pinned.reaching_others.union(key if index.reaches_others else ()),
        pinned.with_holes.union(key if card.holes else ()),
    )


@lru_cache(maxsize=2048)
def _pinned(definitions: tuple[Definition, ...]) -> Pinned:
    return reduce(_with, definitions, _NOTHING_PINNED)


# The table as it stands


class HeldStatic(NamedTuple):
    """A printed static ability that speaks of other objects, with its grants of one sort."""

    holder: ObjectId
    ability: v.Static
    grants: list[v.Grant]


class AbilityIndex(Struct, frozen=True):
    cards: Pinned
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


def of(t: Table) -> AbilityIndex:
    return t.memo or _build(t)


def _build(t: Table) -> AbilityIndex:
    definitions = t.state.definitions
    cards = _pinned(tuple(definitions.values()))
    holders = [
        (each.id, card)
        for each in objects.face_up_copies(t, cards.reaching_others)
        if of_card(card := card_of(definitions[each.card])).anywhere
        or each.zone.endswith(objects.IN_PLAY)
    ]
    index = _index(cards, tuple(holders), t.all(ContinuousEffect))
    t.memo, t.memo_cards = index, cards.reaching_others
    return index


@lru_cache(maxsize=2048)
def _index(
    cards: Pinned, holders: tuple[tuple[ObjectId, Card], ...], effects: tuple[ContinuousEffect, ...]
) -> AbilityIndex:
    statics: dict[Sort, list[HeldStatic]] = {}
    lasting: dict[Sort, list[tuple[ContinuousEffect, list[v.Grant]]]] = {}
    listeners: dict[str, list[ObjectId]] = {}
    to_others: list[v.Grant] = []
    to_themselves: list[v.Grant] = []
    for thing, card in holders:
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
    gained = tuple(_gained(to_others))
    gained_sorts = set(by_sort(_grants(gained, own=True)))
    gained_events: set[str] = {each.what for each in _events(gained)}
    gained += tuple(_gained(to_themselves))
    passed_sorts = by_sort(_grants(gained, own=False))
    given = {*statics, *lasting, *passed_sorts}
    return AbilityIndex(
        cards,
        statics,
        lasting,
        listeners,
        delayed,
        _rewrites(to_others),
        gained_sorts,
        gained_events,
        passed_on={*passed_sorts, *_listened_for(gained)},
        given=given,
        possible=given | gained_sorts | cards.own_sorts,
        heard=cards.hears | gained_events,
    )


def is_given(t: Table, kind: type, about: str = "") -> bool:
    """Whether any grant of that sort could apply to any object."""
    return (kind, about) in of(t).possible


def may_change(t: Table, card: Card | None, kind: type, about: str = "") -> bool:
    """Whether an object with this card could have a grant of that sort, or lose something."""
    index, sort = of(t), (kind, about)
    if sort not in index.possible and _ANY_LOSS not in index.possible:
        return False
    sources = index.given, index.gained_sorts, of_card(card).own_sorts
    return any(sort in each or _ANY_LOSS in each for each in sources)
