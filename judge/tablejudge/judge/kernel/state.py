"""The state of a match, and the one fold that changes it."""

from dataclasses import dataclass, field
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.judge.kernel import facts as f
from tablejudge.judge.kernel.facts import EVERYONE, Audience, Definition, Fact


def key(seat: str, name: str) -> str:
    """The name of one seat's zone or value. A shared one has no seat."""
    return f"{seat} {name}" if seat else name


def split_key(name: str) -> tuple[str, str]:
    seat, _, rest = name.rpartition(" ")
    return seat, rest


class Thing(Struct, frozen=True):
    """One physical object, as a rule a card. Its id never leaves the service."""

    id: int
    card: str
    owner: str
    zone: str
    audience: Audience
    lapses: tuple[tuple[Audience, Audience], ...] = ()
    """The audience before and after each move at which somebody lost sight of it."""


@dataclass(slots=True)
class Held:
    """A record as the kernel holds it: plain data, never changed in place."""

    fields: dict[str, Any]
    audience: Audience
    typed: object = field(default=None, compare=False, repr=False)
    """A cache of the game's reading of the fields."""


@dataclass(slots=True)
class State:
    """Every value in these dictionaries is replaced, never mutated, so a copy is shallow."""

    things: dict[int, Thing] = field(default_factory=dict)
    zones: dict[str, tuple[int, ...]] = field(default_factory=dict)
    values: dict[str, int] = field(default_factory=dict)
    records: dict[str, dict[int, Held]] = field(default_factory=dict)
    definitions: dict[str, Definition] = field(default_factory=dict)
    homemade: tuple[Definition, ...] = ()
    chances: dict[str, int] = field(default_factory=dict)
    winner: str = ""
    last_id: int = 0

    def copy(self) -> "State":
        return State(
            self.things.copy(),
            self.zones.copy(),
            self.values.copy(),
            self.records.copy(),
            self.definitions.copy(),
            self.homemade,
            self.chances.copy(),
            self.winner,
            self.last_id,
        )


def evolve(state: State, fact: Fact) -> None:
    """Apply one fact in place. Runs no rules and reads no catalogue."""
    match fact:
        case f.Changed():
            held = state.records[fact.kind]
            changed = Held(held[fact.record].fields | fact.fields, fact.audience)
            state.records[fact.kind] = held | {fact.record: changed}
        case f.Moved():
            _move(state, fact)
        case f.ValueSet():
            state.values[fact.key] = fact.value
        case f.Opened():
            opened = {fact.record: Held(fact.fields, fact.audience)}
            state.records[fact.kind] = state.records.get(fact.kind, {}) | opened
            state.last_id = max(state.last_id, fact.record)
        case f.Closed():
            held = state.records[fact.kind] = state.records[fact.kind].copy()
            del held[fact.record]
        case f.Identified():
            state.things[fact.thing] = replace(state.things[fact.thing], card=fact.card)
        case f.Created():
            thing = Thing(fact.thing, fact.card, fact.owner, fact.zone, fact.audience)
            state.things[thing.id] = thing
            state.zones[thing.zone] = (*state.zones.get(thing.zone, ()), thing.id)
            state.last_id = max(state.last_id, thing.id)
        case f.Removed():
            _leave_zone(state, state.things.pop(fact.thing))
        case f.Defined():
            state.definitions[fact.definition.key] = fact.definition
            if fact.homemade:
                state.homemade += (fact.definition,)
        case f.Shuffled():
            if sorted(fact.order) != sorted(state.zones.get(fact.zone, ())):
                raise ValueError(f"a shuffle changed what is in {fact.zone}")
            state.zones[fact.zone] = fact.order
        case f.Chanced():
            state.chances[fact.purpose] = state.chances.get(fact.purpose, 0) + 1
        case f.Ended():
            state.winner = fact.winner
        case f.Shown():
            pass
        case _:
            assert_never(fact)


def _move(state: State, fact: f.Moved) -> None:
    thing = state.things[fact.thing]
    _leave_zone(state, thing)
    there = state.zones.get(fact.zone, ())
    state.zones[fact.zone] = (thing.id, *there) if fact.top else (*there, thing.id)
    lapses = thing.lapses
    if fact.audience != EVERYONE and not set(thing.audience) <= set(fact.audience):
        lapses += ((thing.audience, fact.audience),)
    state.things[thing.id] = Thing(
        thing.id, thing.card, thing.owner, fact.zone, fact.audience, lapses
    )


def _leave_zone(state: State, thing: Thing) -> None:
    there = state.zones[thing.zone]
    at = there.index(thing.id)
    state.zones[thing.zone] = there[:at] + there[at + 1 :]
