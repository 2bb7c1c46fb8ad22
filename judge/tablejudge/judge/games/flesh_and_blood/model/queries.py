"""Looking things up on the table."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import Card, card_of
from . import seating
from .instructions import Question
from .records import (
    Attack,
    AttackStatus,
    Context,
    ContinuousEffect,
    Counters,
    Layer,
    Played,
    Status,
    Step,
    TurnState,
)

_HEIGHT, _LINK = attrgetter("height"), attrgetter("link")
_ACTIVE = AttackStatus.ACTIVE  # Python 3.11 is slow to look up a member of an enum.
_ON_THE_CHAIN = (_ACTIVE, AttackStatus.RESOLVED)
_OUTSIDE_THE_ACTION_PHASE = (Step.OPENING, Step.START, Step.END, Step.END_OF_TURN)


def flow(t: Table) -> TurnState:
    return t.all(TurnState)[-1]


def change_flow(t: Table, **changes: Any) -> None:
    t.put(replace(t.all(TurnState)[-1], **changes))


def enter_step(t: Table, step: Step) -> None:
    """The turn player is first to act in every step (CR 1.11.3)."""
    now = t.all(TurnState)[-1]
    t.put(replace(now, step=step, priority=now.seat, passes=0))


def question(t: Table) -> Question | None:
    asked = t.all(Question)
    return asked[-1] if asked else None


def opponent(t: Table, seat: str) -> str:
    """The one opponent or, of several, the one that the seat is in combat with."""
    others = seating.opponents(t, seat)
    if len(others) < 2:
        return seating.left_of(t, seat)
    for each in reversed(t.all(Attack)):
        if (
            each.status is not AttackStatus.CLOSED
            and each.target
            and seat in (each.seat, each.target)
        ):
            return each.target if seat == each.seat else each.seat
    t.unverified(
        f"{seat} has several opponents and named none, so {others[0]} was taken.", "TRP 5.14"
    )
    return others[0]


def opponents(t: Table, seat: str) -> list[str]:
    return list(seating.opponents(t, seat))


def defending(t: Table) -> tuple[str, ...]:
    """The seats that can be attacked this turn."""
    return tuple(seating.opponents(t, flow(t).seat))


def in_reach(t: Table, seat: str) -> list[str]:
    """The opponents that a seat can attack or target."""
    return list(seating.neighbours(t, seat))


def in_turn_order(t: Table) -> tuple[str, ...]:
    return seating.clockwise(t, flow(t).seat)


def card(t: Table, thing: ObjectId) -> Card | None:
    """The card that an object is, or None if it is unknown or has ceased to exist."""
    found = t.state.things.get(thing)
    return card_of(t.state.definitions[found.card]) if found and found.card else None


def named(t: Table, key: str) -> Card:
    return card_of(t.state.definitions[key])


def hero(t: Table, seat: str) -> ObjectId:
    return t.zone(seat, "hero")[0]


def set_up_by(t: Table, seat: str) -> v.SetUp:
    """What the hero that the seat began with says of the game's set-up."""
    card = named(t, t.setup.seats[t.seats.index(seat)].hero)
    return next((each for each in card.abilities if isinstance(each, v.SetUp)), v.SetUp())


def permanents(t: Table, seat: str) -> list[ObjectId]:
    """A seat's hero, unless it has left the game, and its arena."""
    return [*(() if seating.is_out(t, seat) else t.zone(seat, "hero")), *t.zone(seat, "arena")]


def controller(t: Table, thing: ObjectId) -> str:
    """A permanent lies in its controller's arena. A card being played is its player's."""
    found = t.state.things[thing]
    seat, _, zone = found.zone.rpartition(" ")
    if zone == "arena":
        return seat
    for each in () if seat else t.all(Played):
        if each.card == thing:
            return each.context.seat
    return found.owner


def entered(t: Table, thing: ObjectId) -> int:
    """The timestamp of a permanent. Things and records take their ids from one rising sequence."""
    return next((e.id for e in t.all(Status) if (e.card, e.name) == (thing, "entered")), thing)


def context_of(t: Table, thing: ObjectId) -> Context:
    seat, key = controller(t, thing), t.state.things[thing].card
    for each in t.all(Played):
        if each.card == thing:
            return replace(each.context, seat=seat, name=key)
    return Context(seat, thing, key)


def status(t: Table, thing: ObjectId, name: str) -> int:
    return _count(t.all(Status), thing, name)


def _count(held: tuple[Status | Counters, ...], thing: ObjectId, name: str) -> int:
    count = 0
    for each in held:
        if each.card == thing and each.name == name:
            count += each.count
    return count


def set_status(t: Table, thing: ObjectId, name: str, count: int = 1) -> None:
    for each in t.all(Status):
        if each.card == thing and each.name == name:
            t.drop(each)
    if count:
        t.put(Status(thing, name, int(count)))


def is_face_down(t: Table, thing: ObjectId) -> bool:
    """A position names its cloaked equipment openly, and it is face down all the same."""
    if t.thing(thing).audience != EVERYONE:
        return True
    found = card(t, thing) if t.zone_of(thing) == "arena" else None
    cloaked = found and is_cloaked(t, t.thing(thing).owner, found)
    return bool(cloaked and not status(t, thing, "face up"))


def is_cloaked(t: Table, owner: str, found: Card) -> bool:
    """Whether a card is cloaked (CR 8.3.36).

    Only printed text is read, because the answer decides whether any ability of the card works.
    """
    by_hero = "equipment" in found.types and _cloaks_equipment(card(t, hero(t, owner)))
    return by_hero or "cloaked" in found.keywords


@lru_cache(maxsize=1024)
def _cloaks_equipment(hero_card: Card | None) -> bool:
    statics = v.within(hero_card.abilities if hero_card else (), v.Static)
    return any(v.Keyword("cloaked") in each.grants for each in statics)


def counters(t: Table, thing: ObjectId, name: str) -> int:
    return _count(t.all(Counters), thing, name)


def stack(t: Table) -> list[Layer]:
    """The layers on the stack, with the top one last."""
    layers = [*filter(_HEIGHT, t.all(Layer))]
    return sorted(layers, key=_HEIGHT) if layers[1:] else layers


def push(t: Table, layer: Layer) -> Layer:
    height = max((0, *map(_HEIGHT, t.all(Layer))))
    return t.put(replace(layer, height=height + 1))


def attack(t: Table, number: ObjectId) -> Attack:
    found = t.get(Attack, number)
    assert found is not None
    return found


def change_attack(t: Table, number: ObjectId, **changes: Any) -> Attack:
    return t.put(replace(attack(t, number), **changes))


def links(t: Table) -> list[Attack]:
    """The links of the open combat chain, first to last."""
    return sorted([each for each in t.all(Attack) if each.status in _ON_THE_CHAIN], key=_LINK)


def active_link(t: Table) -> Attack | None:
    for each in t.all(Attack):
        if each.status is _ACTIVE:
            return each
    return None


def attacks_this_turn(t: Table, seat: str) -> list[Attack]:
    turn = flow(t).turn
    return [each for each in t.all(Attack) if (each.turn, each.seat) == (turn, seat)]


def in_action_phase(t: Table) -> bool:
    return flow(t).step not in _OUTSIDE_THE_ACTION_PHASE


def is_in_force(t: Table, effect: ContinuousEffect) -> bool:
    if effect.first_turn and effect.first_turn > flow(t).turn:
        return False
    return not effect.until.endswith("action phase") or in_action_phase(t)


def in_force(t: Table) -> list[ContinuousEffect]:
    return [each for each in t.all(ContinuousEffect) if is_in_force(t, each)]


def latest_attack(t: Table) -> Attack | None:
    """The active link, or else the last on the open chain."""
    return active_link(t) or next(reversed(links(t)), None)
