"""Creating tokens and cards, and transforming objects into them (CR 8.5.40, 8.5.36)."""

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import EVERYONE, Definition, Part
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import card_of
from ..model import queries
from ..model.instructions import Instruction, Move, Proposal, Reply, Result
from ..model.records import Context, Under
from ..objects import amounts, history, objects, references, restrictions
from ..objects.history import Event
from . import assets, equipment, faces, moves, replacement, triggers

_IN_THE_ARENA = ("arena", "equipped", "exposed")


def propose(t: Table, effect: v.Create, context: Context) -> Result:
    """One event for each hero that is to get some, however many they are (CR 1.9.2b)."""
    count = amounts.amount(t, effect.amount, context)
    definition = _definition(t, effect, context) if count > 0 else None
    source = objects.source(t, context).card if effect.zone == "equipped" else None
    if definition and source and "construct" in source.types and source.back == definition.key:
        # The card itself is equipped, as it enters on its back face (CR 8.2.14a).
        return replace(
            context, did=restrictions.can_equip(t, context.doer, card_of(definition))
        ), []
    seats = references.seats_of(t, effect.whose, context) if definition else ()
    parts, name = (Part(count, context.name),), t.pin(definition)
    tags = (effect.zone, *history.effect_tags(t, context, context.doer))
    token = Proposal("created", "", parts, tags=tags, name=name, origin=(effect,))
    events = [replace(token, seat=seat) for seat in seats]
    return replace(context, picked=(), picked_as=None, did=False), [*events]


def _definition(t: Table, effect: v.Create, context: Context) -> Definition | None:
    if effect.copy_of is None:
        return faces.definition_of(t, context.named if effect.name == v.NAMED else effect.name)
    for card in (each.card for each in references.referred(t, effect.copy_of, context)):
        if card:
            return _as_a_token(t.state.definitions[card.key])
    return None


def _as_a_token(original: Definition) -> Definition:
    if "token" in card_of(original).types:
        return original
    traits = tuple((k, f"Token {x}" if k == "types" else x) for k, x in original.traits)
    return Definition(original.name, f"{original.variant} token".strip(), traits)


def create(t: Table, p: Proposal, context: Context, reply: Reply | None) -> Result:
    definition, zone, seat = t.state.definitions[p.name], p.tags[0], p.seat
    card, to_be = card_of(definition), replacement.subject_of(t, p, context)
    if restrictions.is_stopped(t, "create", context.doer, to_be, objects.source(t, context)):
        return context, []
    slot = equipment.choose_zone(t, seat, card, context, reply) if zone == "exposed" else ""
    made: list[ObjectId] = []
    entering: list[Instruction] = []
    for _ in range(p.amount if zone != "exposed" else bool(slot)):
        if zone != "equipped" or restrictions.can_equip(t, seat, card):
            made.append(t.create(seat, "arena" if zone in _IN_THE_ARENA else zone, definition))
    subjects = (each if zone in _IN_THE_ARENA else to_be for each in made)
    hero = queries.hero(t, seat)
    created = Event("created", context.doer, None, hero, tags=p.tags[1:], cause=context.source)
    triggers.announce(t, *(replace(created, subject=each) for each in subjects))
    for thing in made:
        if slot:
            queries.set_status(t, thing, slot)
        for each in v.within(p.origin, v.EntersWith):
            assets.add_counters(t, thing, each.counter, amounts.amount(t, each.amount, context))
        if zone in _IN_THE_ARENA:
            entering += moves.enter_arena(t, thing, tags=("equipped",) * (zone == "equipped"))
        elif zone == "banished":
            triggers.announce(t, Event("put", seat, thing, hero, tags=(zone,)))
    picked = (*context.picked, *made)
    context = replace(context, picked=picked, did=bool(picked), created=len(picked))
    return objects.follow(t, context, made), entering


def transform(t: Table, effect: v.Transform, context: Context) -> Result:
    """An invocation, a construct or an evo is itself what the objects go under."""
    source, found = queries.named(t, context.name), references.present(t, effect.what, context)
    itself = not effect.into or bool(source.types & {"invocation", "construct"})
    into = None if itself else faces.definition_of(t, effect.into)
    if "construct" in source.types and any(t.zone_of(o.thing) == "hero" for o in found):
        return _construct_hero(t, found, context), []
    hosts: list[ObjectId] = []
    entering: list[Instruction] = []
    for o in found:
        if t.zone_of(o.thing) == "hero":
            face = (
                faces.back_face(t, source)
                if not effect.into
                else faces.definition_of(t, effect.into)
            )
            if face:
                t.because(f"{t.name(o.thing)} transformed into {face.key}", "CR 8.5.36")
                faces.become_hero(t, o.seat, face)
                hosts.append(o.thing)
            continue
        if itself and objects.is_same(t, context.source, context):
            host = context.source
        elif into and not (effect.together and hosts):
            token = Proposal(
                "created", context.doer, (Part(1, ""),), tags=("arena",), name=t.pin(into)
            )
            made, more = create(t, token, replace(context, picked=()), None)
            host, entering = next(iter(made.picked), NO_OBJECT), entering + more
        else:
            host = hosts[0] if hosts else NO_OBJECT
        if host:
            t.because(
                f"{t.name(o.thing)} transformed into {effect.into or source.key}", "CR 8.5.36"
            )
            put_under(t, o, host)
            hosts.append(host)
    picked = tuple(dict.fromkeys(hosts))
    return replace(context, picked=picked, did=bool(hosts), that=len(hosts)), entering


def _construct_hero(t: Table, parts: list[objects.Object], context: Context) -> Context:
    """The construct's back face is the hero now, and what goes under a hero is its soul."""
    seat, face = context.seat, faces.back_face(t, queries.named(t, context.name))
    if face is None:
        return replace(context, did=False)
    hero = queries.hero(t, seat)
    t.because(f"{t.name(hero)} transformed into {face.key}", "CR 8.5.36")
    t.create(seat, "soul", t.state.definitions[t.thing(hero).card])
    moves.move(t, context.source, moves.NOWHERE)
    faces.become_hero(t, seat, face)
    for o in parts:
        if o.thing != hero:
            put_under(t, o, hero)
    for thing in [each.card for each in t.all(Under) if each.host == hero]:
        moves.reset(t, thing)
        t.move(thing, "soul")
    return replace(context, picked=(hero,), did=True)


def put_under(t: Table, o: objects.Object, host: ObjectId) -> None:
    for each in [each for each in t.all(Under) if each.host == o.thing]:
        t.put(replace(each, host=host))  # What lay under it goes with it (CR 3.0.14).
    heard = triggers.witness(t, o)
    for known in moves.together(t, [Move(o.thing, "under")]):
        was = objects.recalled(t, known)
        from_it = Event("transformed", o.seat, was, host, tags=("into",))
        triggers.announce(
            t, from_it, Event("transformed", o.seat, host, was, tags=("from",)), witnesses=heard
        )
    t.put(Under(o.thing, host))
    if t.thing(o.thing).audience == EVERYONE:
        triggers.announce(t, Event("put", o.seat, o.thing, host, tags=("under",)))
