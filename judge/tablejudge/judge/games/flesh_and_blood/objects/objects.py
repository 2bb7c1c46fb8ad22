"""Objects (CR 1.2): cards, heroes, attacks and abilities, as card text sees them."""

from collections.abc import Collection, Iterable
from itertools import compress
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber, ObjectId
from tablejudge.judge.kernel.state import Thing
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import Card, card_of
from ..model import queries, seating
from ..model.format_1 import UNCOUNTED
from ..model.records import (
    Attack,
    AttackStatus,
    Context,
    ContinuousEffect,
    LastKnown,
    ObjectRef,
    Played,
)

IN_PLAY = ("arena", "hero", "chain", "stack")
DEFENDING_FROM = ("chain", "arena", "hero")
"""Equipment stays where it is while it defends, and a hero can be an equipment."""
_CARD = attrgetter("card")
_CLOSED = AttackStatus.CLOSED  # Python 3.11 is slow to look up a member of an enum.
Answer = bool | None
"""None stands for "that is not known"."""


class Object(Struct, frozen=True, gc=False):
    """`id` is the attack's if it is one, and otherwise the card's. `card` is None if unknown."""

    id: ObjectId
    card: Card | None
    context: Context
    attack: Attack | None = None
    activation: v.Activated | None = None
    """The object is this ability of the card, on its way to the stack."""
    past: bool = False
    """The object is not on the table as it is now, so no effect reaches it."""
    last_known: LastKnown | None = None

    @property
    def thing(self) -> ObjectId:
        return self.context.source

    @property
    def seat(self) -> str:
        return self.context.seat

    @property
    def pending(self) -> bool:
        """Whether it is about to be played, so that effects which wait for it already count."""
        return "pending" in self.context.marks

    @property
    def is_ability(self) -> bool:
        """An ability or a weapon's attack, as opposed to a card."""
        by_weapon = bool(self.attack and self.attack.weapon)
        return by_weapon or bool(self.activation) or "ability" in self.context.marks


ObjectLike = Object | Attack | ObjectId
G = TypeVar("G", bound=v.Node)


class Granted(NamedTuple, Generic[G]):
    """One part of a continuous effect, as it applies to an object."""

    grant: G
    context: Context
    """Of the ability that grants it."""
    rule: str
    lasting: ContinuousEffect | None = None
    gained_at: int = 0
    """The timestamp of the effect that gave the object the static ability which grants this."""

    @property
    def entry(self) -> EntryNumber:
        return self.lasting.entry if self.lasting else NO_ENTRY


class AbilityInstance(NamedTuple):
    """An ability as one object has it."""

    ability: v.Ability
    context: Context
    gained: int = 0
    """The timestamp of the effect that gave it, or 0 if it is printed."""


def live_attacks(t: Table) -> list[Attack]:
    """Latest first. A weapon that attacks again takes its earlier attack off the chain."""
    latest: dict[ObjectId, Attack] = {}
    for attack in reversed(t.all(Attack)):
        if attack.status is not _CLOSED and not attack.last_known:
            latest.setdefault(attack.context.source, attack)
    return list(latest.values())


def of(t: Table, like: ObjectLike) -> Object:
    if isinstance(like, int):
        thing = t.state.things.get(like)
        if thing is None:
            attack = queries.attack(t, like)
        elif thing.zone in ("chain", "stack") and (made := _attack_by(t, like)):
            attack = made
        elif like in map(_CARD, t.all(Played)):
            return Object(like, queries.card(t, like), queries.context_of(t, like))
        else:
            seat, _, zone = thing.zone.rpartition(" ")
            card = card_of(t.state.definitions[thing.card]) if thing.card else None
            seat = seat if zone == "arena" else thing.owner
            return Object(like, card, Context(seat, like, thing.card))
    elif isinstance(like, Object):
        return like
    else:
        attack = like
    card = card_of(t.state.definitions[attack.context.name])
    return Object(attack.id, card, attack.context, attack, last_known=attack.last_known)


def hero(t: Table, seat: str) -> Object:
    return of(t, queries.hero(t, seat))


def _attack_by(t: Table, thing: ObjectId) -> Attack | None:
    for attack in reversed(t.all(Attack)):
        if (
            attack.context.source == thing
            and attack.status is not _CLOSED
            and not attack.last_known
        ):
            return attack
    return None


def recalled(t: Table, known: LastKnown, context: Context | None = None) -> Object:
    """The object as it was. A context that is given says how it was played."""
    card = queries.named(t, known.card) if known.card else None
    if context:
        context = replace(context, marks=context.marks + known.marks)
    else:
        context = Context(known.seat, known.thing, known.card, marks=known.marks)
    return Object(known.id, card, context, t.get(Attack, known.id), past=True, last_known=known)


# Whether a reference still means the same object (CR 3.0.9)


def exists(t: Table, number: ObjectId) -> bool:
    attack = t.get(Attack, number)
    return attack.status is not _CLOSED and not attack.gone if attack else number in t.state.things


def is_same(t: Table, number: ObjectId, context: Context) -> bool:
    """Whether the object that an ability refers to by this id is still there."""
    for ref in context.refs:
        if ref.thing == number:
            thing = t.state.things.get(number)
            return thing is not None and ref.zone_changes in (thing.zone_changes, UNCOUNTED)
    if number == context.source:
        return t.zone_of(number) in (*IN_PLAY, "under")
    return exists(t, number)


def follow(
    t: Table, context: Context, things: Iterable[ObjectId], known: Iterable[LastKnown] = ()
) -> Context:
    """Refer to these cards where they are now, and to those that left play as last known.

    A card in play needs no count, because leaving play marks every reference to it.
    """
    now = {each: t.state.things.get(each) for each in things if each and not t.get(Attack, each)}
    away = {n: e.zone_changes if e else 0 for n, e in now.items() if t.zone_of(n) not in IN_PLAY}
    snapshots = {each.thing: each for each in known if each.thing in away}
    if not (away or context.refs):
        return context
    refs = (ref for ref in context.refs if ref.thing not in now)
    kept = (e for e in context.last_known if e.thing in away or e.thing not in now)
    return replace(
        context,
        refs=(*refs, *(ObjectRef(*each) for each in away.items())),
        last_known=(*(each for each in kept if each.thing not in snapshots), *snapshots.values()),
    )


def last_known_in(context: Context, thing: ObjectId) -> LastKnown | None:
    return next((each for each in context.last_known if each.thing == thing), None)


def source(t: Table, context: Context) -> Object:
    """What "this" means, as last known if it has gone (CR 1.2.3)."""
    attack = t.get(Attack, context.attack)
    if attack and not (attack.gone and is_same(t, context.source, context) and context.refs):
        return of(t, attack)
    if context.last_known and (known := last_known_in(context, context.source)):
        return replace(recalled(t, known, context), id=context.source, attack=None)
    if "pending" in context.marks or not is_same(t, context.source, context):
        card = queries.named(t, context.name) if context.name else None
        return Object(context.source, card, context)
    found = of(t, context.source)
    return found if found.attack else Object(found.id, found.card, context)


# Where an object is


def defended_by(t: Table, thing: ObjectId) -> Attack | None:
    """The attack that a card is defending."""
    for attack in t.all(Attack):
        for each in attack.defenders:
            if each.card == thing and attack.status is not _CLOSED:
                return attack if t.zone_of(thing) in DEFENDING_FROM else None
    return None


def face_up_copies(t: Table, keys: Collection[str]) -> list[Thing]:
    """The face-up copies of those cards, heroes first. Any copy in the arena counts."""
    things = t.state.things.values() if keys else ()
    found = [
        each
        for each in compress(things, map(keys.__contains__, map(_CARD, things)))
        if each.zone.endswith("arena")
        or (each.audience == EVERYONE and not each.zone.endswith("deck"))
    ]
    return sorted(found, key=lambda each: not each.zone.endswith("hero")) if found[1:] else found


def holders(t: Table, keys: Collection[str]) -> list[Object]:
    return [of(t, each.id) for each in face_up_copies(t, keys)]


def in_play(t: Table) -> list[Object]:
    """Every permanent and every attack."""
    things = (each for seat in queries.in_turn_order(t) for each in queries.permanents(t, seat))
    attacks = (each for each in live_attacks(t) if not each.weapon)
    return [*(of(t, each) for each in things), *(of(t, each) for each in attacks)]


def and_all_in_play(t: Table, things: Iterable[ObjectId]) -> list[Object]:
    """The given objects, and then every other that is in play."""
    first = [of(t, each) for each in things]
    known = {each.id for each in first}
    return first + [each for each in in_play(t) if each.id not in known]


def is_functional(t: Table, o: Object) -> bool:
    """Whether its abilities are functional without having to say so (CR 1.7.4)."""
    if o.attack:
        return o.attack.status is not _CLOSED and not o.attack.gone
    zone = t.zone_of(o.thing)
    if zone == "hero":
        return not seating.is_out(t, o.seat)
    return zone == "arena" and not queries.is_face_down(t, o.thing)
