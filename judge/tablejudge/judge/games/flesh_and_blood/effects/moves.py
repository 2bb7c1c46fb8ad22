"""Moving cards between zones. Cards that move together are one event (CR 1.9.2, 3.0.7)."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import EVERYONE, Audience, Identified
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..model import queries
from ..model.instructions import Instruction, Move, Proposal
from ..model.records import (
    Attack,
    AttackStatus,
    Context,
    ContinuousEffect,
    Counters,
    Face,
    Intimidated,
    LastKnown,
    Layer,
    LayerKind,
    Played,
    Status,
    Under,
    Used,
)
from ..objects import ability_index, characteristics, last_known, objects, reads
from ..objects.history import Event
from . import durations, faces, replacement, triggers

NOWHERE = "nowhere"
_NOTICED = ("graveyard", "banished", "soul", "arsenal")
"""Card text asks about what is put into these zones."""
_UNNOTICED = (("hand", "stack"), ("stack", "chain"), ("hand", "pitch"), ("pitch", "deck"))
"""The commonest moves, which nothing replaces and which are no event of their own."""
_HURT = frozenset(("damage", "-1{h}"))
_NAME = attrgetter("name")
_OF_A_CARD = (Counters, Used, Intimidated, Status, Played, Face, Under)


class _Departure(NamedTuple):
    """A card as it is about to move."""

    move: Move
    origin: str
    owner: str
    known: LastKnown | None


def together(t: Table, wanted: Sequence[Move], context: Context | None = None) -> list[LastKnown]:
    """Replace each move, make them all, and only then see what they trigger.

    Returns the last known information of the objects that left play.
    """
    departures, witnesses, events = [], [], []
    for move in wanted:
        thing, origin = move.thing, t.zone_of(move.thing)
        if origin == "hero":
            message = f"{t.name(thing)} is a hero, and a player with no hero loses the game."
            t.refuse(f"{message} If that is meant, record it with `concede`.", "CR 4.5.3a")
        if not origin:
            continue
        known = None
        if move.zone not in objects.IN_PLAY:
            move = _replaced(t, move, origin, context)
            if origin in objects.IN_PLAY or move.named or move.zone in _NOTICED or origin == "deck":
                o = objects.of(t, thing)
                known = _last_known(t, o, move, origin)
                witnesses += triggers.witness(t, o)
        if origin == "graveyard" and move.zone != origin:
            was = objects.recalled(t, last_known.brief(t, objects.of(t, thing)))
            events.append(Event("leaves graveyard", was.seat, was))
        departures.append(_Departure(move, origin, t.thing(thing).owner, known))
    for move, origin, _, known in departures:
        if t.zone_of(move.thing) == origin:  # What lay under another card has gone with it.
            _make(t, move, known if origin in objects.IN_PLAY else None)
    cause = context.source if context else NO_OBJECT
    events += [event for each in departures if each.known for event in _events(t, each, cause)]
    if events:
        triggers.announce(t, *events, witnesses=witnesses)
    return [each.known for each in departures if each.known and each.origin in objects.IN_PLAY]


def _is_public_in(t: Table, move: Move) -> bool:
    if move.audience is not None or move.zone == NOWHERE:
        return move.audience in (None, EVERYONE)
    return t.sheet.zone(move.zone).audience("") == EVERYONE


def _last_known(t: Table, o: objects.Object, move: Move, origin: str) -> LastKnown | None:
    """A card that is hidden at both ends of its move has no properties (CR 3.0.7a)."""
    public = _is_public_in(t, move) or move.named == "discarded"
    if not public and t.thing(o.thing).audience != EVERYONE:
        return last_known.brief(t, o) if origin in objects.IN_PLAY else None
    return last_known.snapshot(t, o, public=True)


def _replaced(t: Table, move: Move, origin: str, context: Context | None) -> Move:
    thing = move.thing
    if move.zone not in _NOTICED or not ability_index.may_change(
        t, queries.card(t, thing), v.Replacement, "put"
    ):
        return move
    owner = t.thing(thing).owner
    tags = (move.zone, f"from {origin}", *move.tags, *filter(None, (move.named,)))
    proposal = Proposal("put", owner, subject=thing, tags=tags, name=move.zone)
    final = replacement.at_once(t, proposal, context or Context(owner))
    if final is None:
        return Move(thing, origin)
    if final.name == move.zone:
        return move
    if _is_public_in(t, move):
        t.show(thing)  # It is public on its way there (CR 3.0.8).
    zone = "deck" if final.name in ("top", "bottom") else final.name
    return move._replace(zone=zone, top=final.name == "top", audience=None)


def _make(t: Table, move: Move, known: LastKnown | None) -> None:
    """Outside the arena and the stack a card is a new object (CR 3.0.9), and a token is none."""
    thing, zone = move.thing, move.zone
    if zone not in objects.IN_PLAY:
        card = queries.card(t, thing)
        reads.move(t, move)
        reset(t, thing, known)
        ceases = card and not card.types.isdisjoint(("token", "macro"))  # CR 3.0.12a
        if zone == NOWHERE or (ceases and zone not in ("under", "soul")):
            t.remove(thing)
            return
    if zone != t.zone_of(thing) or zone not in objects.IN_PLAY:
        t.move(thing, zone, top=move.top, audience=move.audience)


def _events(t: Table, departure: _Departure, cause: ObjectId) -> list[Event]:
    move, origin, owner, known = departure
    assert known
    subject, by = objects.recalled(t, known), move.by or owner
    tags = (move.zone, f"from {origin}", *move.tags, *("by opponent",) * (by != owner))
    thing = t.state.things.get(move.thing)
    arrived = thing is not None and thing.audience == EVERYONE
    events = []
    if origin in ("arena", "chain"):
        if move.named in ("destroyed", "dies"):
            events.append(Event(move.named, by, subject, tags=tags, cause=cause))
        events.append(Event("leaves", known.seat, subject, tags=tags))
    if move.named == "destroyed" and (origin not in objects.IN_PLAY or known.seat != by):
        events.append(Event("destroyed uncontrolled", by, subject, tags=tags, cause=cause))
    if arrived and (move.zone in _NOTICED or origin == "deck"):
        events.append(Event("put", owner, subject, queries.hero(t, owner), 0, tags, cause))
    if move.zone == "arena":  # A replacement effect has sent it there.
        events.append(Event("enters", owner, move.thing, tags=tags))
    if move.named == "discarded":  # Wherever it has gone (CR 1.9.3a).
        paid_for = cause if "cost" in tags and t.zone_of(cause) == "stack" else None
        events.append(Event("discarded", owner, subject, paid_for, tags=tags, cause=cause))
    if arrived and (move.zone == "banished" or move.named == "charged"):
        events.append(
            Event(
                "charged" if move.named == "charged" else "banished",
                by,
                subject,
                None,
                0,
                tags,
                cause,
            )
        )
    return events


def move(
    t: Table, thing: ObjectId, zone: str, *, top: bool = False, audience: Audience | None = None
) -> None:
    move = Move(thing, zone, top, audience)
    if (t.zone_of(thing), zone) in _UNNOTICED:
        _make(t, move, None)
    else:
        together(t, [move])


def clear(t: Table, *things: ObjectId) -> None:
    """Put cards into their owners' graveyards (CR 3.0.12)."""
    together(t, [Move(thing, "graveyard") for thing in things])


def reset(t: Table, thing: ObjectId, known: LastKnown | None = None) -> None:
    """Forget everything that was true of a card where it was, but for its last known state."""
    if known:
        last_known.leave(t, known)
    for attack in t.all(Attack):
        if attack.status is AttackStatus.CLOSED:
            continue
        if attack.card == thing and not attack.gone:
            power = attack.power if attack.damage is not None else characteristics.power(t, attack)
            own = known if known and known.id == attack.id else None
            own = own or last_known.snapshot(t, objects.of(t, attack))
            t.put(replace(attack, last_known=own, power=power))
        elif attack.defenders and any(each.card == thing for each in attack.defenders):
            rest = tuple(each for each in attack.defenders if each.card != thing)
            t.put(replace(attack, defenders=rest))
    for effect in t.all(ContinuousEffect):
        if effect.on == thing:
            t.drop(effect)
        elif effect.until == "source leaves" and effect.context and effect.context.source == thing:
            durations.end(t, effect.__eq__)
    for face in t.all(Face):
        if face.card == thing:
            t.emit(Identified(thing, face.front))
    for kind in _OF_A_CARD:
        for record in t.all(kind):
            if record.card == thing:  # type: ignore[attr-defined]
                t.drop(record)
    for layer in t.all(Layer):
        if layer.kind in (LayerKind.CARD, LayerKind.HALF) and layer.context.source == thing:
            t.drop(layer)
    if t.all(Under) and (beneath := [each.card for each in t.all(Under) if each.host == thing]):
        clear(t, *beneath)  # CR 3.0.14


def enter_arena(
    t: Table, thing: ObjectId, seat: str = "", tags: tuple[str, ...] = ()
) -> list[Instruction]:
    """Put it there under that seat's control, or else its owner's.

    The proposal that is returned lets replacement effects change how it enters.
    """
    card, origin = queries.card(t, thing), t.zone_of(thing)
    move(t, thing, "arena")
    if card and "affliction" in card.types:
        seat = queries.context_of(t, thing).target_seat or queries.opponent(t, t.thing(thing).owner)
    if seat:
        faces.hand_over(t, thing, seat)
    if card and "landmark" in card.types:
        others = (each for s in t.seats for each in t.zone(s, "arena") if each != thing)
        clear(
            t, *(e for e in others if (c := queries.card(t, e)) and "landmark" in c.types)
        )  # CR 8.2.9b
    if card and any(isinstance(each, v.Static) for each in card.abilities):
        queries.set_status(t, thing, "entered")
    seat, tags = queries.controller(t, thing), (*tags, f"from {origin}")
    return [Proposal("enters", seat, subject=thing, tags=tags)]


def clear_the_dead(t: Table) -> bool:
    """Whether any ally had no life left. They all die together (CR 1.10.2b)."""
    marks: tuple[Status | Counters, ...] = t.all(Status) + t.all(Counters)
    if _HURT.isdisjoint(map(_NAME, marks)):
        return False
    dead = []
    hurt = [each.card for each in marks if each.name in _HURT]
    for thing in dict.fromkeys(hurt):
        if (o := objects.of(t, thing)).card:
            life = characteristics.number(t, o, "life")
            if queries.status(t, thing, "damage") >= (life or 0):
                if life is None and "ally" in o.card.types:
                    t.unverified(
                        f"The catalogue gives {o.card.key} no life, so it was taken to die."
                    )
                t.because(f"{o.card.key} died", "CR 8.2.8a")
                dead.append(Move(thing, "graveyard", named="dies", by=o.seat))
    if dead:
        together(t, dead)
    return bool(dead)
