"""The state of a match, and the one fold that changes it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol, get_args

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.judge.kernel import facts as f
from tablejudge.judge.kernel.facts import EVERYONE, Audience, Definition, Fact, Held
from tablejudge.judge.kernel.ids import ObjectId


def key(seat: str, name: str) -> str:
    """The name of one seat's zone or value. A shared one has no seat."""
    return f"{seat} {name}" if seat else name


def split_key(name: str) -> tuple[str, str]:
    seat, _, rest = name.rpartition(" ")
    return seat, rest


class Thing(Struct, frozen=True, gc=False):
    """One physical object, as a rule a card. Its id never leaves the service."""

    id: ObjectId
    card: str
    owner: str
    zone: str
    audience: Audience
    lapses: tuple[tuple[Audience, Audience], ...] = ()
    """For each move at which somebody lost sight of it, its audience before and after."""
    zone_changes: int = 0
    """How often it has changed zone or been hidden, so that a game can tell a stale reference."""


class Foreseen(Struct, frozen=True):
    """A cache of the decoded records of one kind, as they are once `fact` follows `before`."""

    kind: type
    before: dict[ObjectId, Held] | None = None
    fact: f.Noted | None = None
    records: tuple[Any, ...] = ()


class Memo(Protocol):
    """What a game has worked out from the cards and its `indexed` records. It is never stored."""

    def outlasts(self, fact: Fact, before: "State") -> bool:
        """Whether it is still true after that fact."""


@dataclass(slots=True)
class State:
    """Every value in these dictionaries is replaced, never mutated, so a copy is shallow.

    Those that seldom change are replaced whole, so that copies can share them.
    """

    things: dict[ObjectId, Thing] = field(default_factory=dict)
    zones: dict[str, tuple[ObjectId, ...]] = field(default_factory=dict)
    values: dict[str, int] = field(default_factory=dict)
    records: dict[str, dict[ObjectId, Held]] = field(default_factory=dict)
    definitions: dict[str, Definition] = field(default_factory=dict)
    homemade: tuple[Definition, ...] = ()
    chances: dict[str, int] = field(default_factory=dict)
    winner: str = ""
    last_id: int = 0
    piles: dict[str, str] = field(default_factory=dict)
    """For each zone that seats share, the key under which its cards are kept."""
    decoded: dict[type, tuple[Any, ...]] = field(default_factory=dict, compare=False, repr=False)
    """A cache of the records of each kind that has been read, which `Records` fills."""
    foreseen: dict[str, Foreseen] = field(default_factory=dict, compare=False, repr=False)
    """For each of those kinds, by its stored name, the last change that was decided. It spares
    the next line from decoding what this one wrote. All the copies of a state share it."""
    memo: Memo | None = field(default=None, compare=False, repr=False)
    """A copy does not have it, because a copy is made to be changed."""
    next_memo: tuple[tuple[f.Step, ...], Memo | None] = field(
        default=((), None), compare=False, repr=False
    )
    """The steps that were last decided on this state, and the memo that holds after them."""

    def copy(self) -> "State":
        return State(
            self.things.copy(),
            self.zones.copy(),
            self.values.copy(),
            self.records.copy(),
            self.definitions,
            self.homemade,
            self.chances,
            self.winner,
            self.last_id,
            self.piles,
            self.decoded.copy(),
            self.foreseen,
        )

    def place(self, seat: str, zone: str) -> str:
        """The key under which the cards of a seat's zone are kept."""
        own = key(seat, zone)
        return self.piles.get(own, own)

    def set_records(self, name: str, held: dict[ObjectId, Held]) -> None:
        self.records[name] = held
        if name in self.foreseen:
            self.decoded.pop(self.foreseen[name].kind, None)


def evolve(state: State, fact: Fact) -> None:
    """Apply one fact in place. Runs no rules and reads no catalogue."""
    _APPLY[type(fact)](state, fact)


def evolve_by(state: State, steps: Iterable[f.Step]) -> None:
    """Apply every fact of some steps."""
    for step in steps:
        for fact in step.facts:
            _APPLY[type(fact)](state, fact)


def _define(state: State, fact: f.Defined) -> None:
    state.definitions = state.definitions | {fact.definition.key: fact.definition}
    if fact.homemade:
        state.homemade += (fact.definition,)


def _create(state: State, fact: f.Created) -> None:
    things, numbers, zone = state.things, fact.things, fact.zone
    # Or a few bytes of a forged archive could fill the memory of whoever verifies it.
    if len(things) + fact.count > f.MAX_THINGS or not things.keys().isdisjoint(numbers):
        raise ValueError("things were created twice, or too many")
    card, owner, audience = fact.card, fact.owner, fact.audience
    for number in numbers:
        things[number] = Thing(number, card, owner, zone, audience)
    state.zones[zone] = state.zones.get(zone, ()) + numbers
    state.last_id = max(state.last_id, numbers[-1])


def _move(state: State, fact: f.Moved) -> None:
    number, zone, audience, zones = fact.thing, fact.zone, fact.audience, state.zones
    thing = state.things[number]
    source, was, lapses = thing.zone, thing.audience, thing.lapses
    changes = thing.zone_changes + (zone != source or was == EVERYONE != audience)
    there = zones[source]
    zones[source] = there[1:] if there[0] == number else _without(there, number)
    there = zones.get(zone, ())
    zones[zone] = (number,) + there if fact.top else there + (number,)  # noqa: RUF005 (faster)
    if was and audience != EVERYONE and not set(was).issubset(audience):
        lapses += ((was, audience),)
    state.things[number] = Thing(number, thing.card, thing.owner, zone, audience, lapses, changes)


def _without(things: tuple[ObjectId, ...], thing: ObjectId) -> tuple[ObjectId, ...]:
    at = things.index(thing)
    return things[:at] + things[at + 1 :] if at else things[1:]


def _identify(state: State, fact: f.Identified) -> None:
    state.things[fact.thing] = replace(state.things[fact.thing], card=fact.card)


def _show(_: State, __: f.Shown) -> None:
    pass


def _remove(state: State, fact: f.Removed) -> None:
    zone = state.things.pop(fact.thing).zone
    state.zones[zone] = _without(state.zones[zone], fact.thing)


def _shuffle(state: State, fact: f.Shuffled) -> None:
    if sorted(fact.order) != sorted(state.zones.get(fact.zone, ())):
        raise ValueError(f"a shuffle changed what is in {fact.zone}")
    state.zones[fact.zone] = fact.order


def _pool(state: State, fact: f.Pooled) -> None:
    if not fact.zones:
        state.piles = {}
        return
    pile = fact.zones[0]
    things = tuple(thing for zone in fact.zones for thing in state.zones.pop(zone, ()))
    for thing in things:  # The record must not tell who brought a hidden card.
        state.things[thing] = replace(state.things[thing], owner=split_key(pile)[0], zone=pile)
    state.zones[pile] = things
    state.piles = state.piles | dict.fromkeys(fact.zones, pile)


def _claim(state: State, fact: f.Claimed) -> None:
    state.things[fact.thing] = replace(state.things[fact.thing], owner=fact.owner)


def _count_chance(state: State, fact: f.Chanced) -> None:
    state.chances = state.chances | {fact.purpose: state.chances.get(fact.purpose, 0) + 1}


def _set_value(state: State, fact: f.ValueSet) -> None:
    state.values[fact.key] = fact.value


def _note(state: State, fact: f.Noted) -> None:
    kind, new = fact.kind, fact.held
    before = state.records.get(kind)
    held = state.records[kind] = before | new if before else new.copy()
    if kind in state.foreseen:
        foreseen = state.foreseen[kind]
        if foreseen.fact is fact and foreseen.before is before:
            state.decoded[foreseen.kind] = foreseen.records
        else:
            state.decoded.pop(foreseen.kind, None)
    for number in fact.closed:
        del held[number]
    for number in new:
        if number > state.last_id:
            state.last_id = number


def _end(state: State, fact: f.Ended) -> None:
    state.winner = fact.winner


# A table, because `match` tries each class in turn and replay is little else but this.
_APPLY: dict[type[Fact], Callable[[State, Any], None]] = {
    f.Defined: _define,
    f.Created: _create,
    f.Moved: _move,
    f.Identified: _identify,
    f.Shown: _show,
    f.Removed: _remove,
    f.Shuffled: _shuffle,
    f.Pooled: _pool,
    f.Claimed: _claim,
    f.Chanced: _count_chance,
    f.ValueSet: _set_value,
    f.Noted: _note,
    f.Ended: _end,
}
assert set(_APPLY) == set(get_args(Fact)), "a kind of fact is not folded"
