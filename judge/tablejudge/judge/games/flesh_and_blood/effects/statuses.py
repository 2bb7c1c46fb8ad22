"""Effects that change an object where it is: counters, tapping, marking and turning over."""

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import EVERYONE, Identified, Moved, Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards import keywords
from ..model import queries
from ..model.instructions import Proposal, Result
from ..model.records import Context, Counters, Face, Layer
from ..objects import amounts, lasting, objects, references, restrictions
from ..objects.history import Event
from ..objects.objects import Object
from . import assets, attacks, durations, faces, moves, triggers

_RULES = {"defeated": "CR 4.5.3b", "due an extra turn": "CR 4.0.3c"}
_DULL = v.DelayedTrigger(
    (v.EventPattern("end phase", by="anyone"),),
    (v.PutCounters("picked", "+1{p}", None, remove=True),),
)


def put_counters(t: Table, effect: v.PutCounters, context: Context) -> Context:
    wanted = None if effect.amount is None else amounts.amount(t, effect.amount, context)
    changed = 0
    for o in references.present(t, effect.on, context):
        kinds = [each.name for each in t.all(Counters) if each.card == o.thing]
        for counter in [effect.counter] if effect.counter else kinds:
            held = queries.counters(t, o.thing, counter)
            count = held if wanted is None else min(wanted, held) if effect.remove else wanted
            if count > 0 and t.zone_of(o.thing) not in ("hand", "deck"):
                assets.add_counters(t, o.thing, counter, -count if effect.remove else count)
                changed += count
    did = changed > 0 and changed >= (wanted or 0)
    return replace(context, did=did, that=changed if effect.remove else context.that)


def become(t: Table, effect: v.Become, context: Context) -> Result:
    found = references.present(t, effect.what, context)
    if effect.state == "sharpened":
        once = (Part(1, context.name),)
        events = [Proposal("sharpened", context.doer, once, each.thing) for each in found]
        return replace(context, did=False), [*events]
    if effect.keyword:
        return replace(context, did=_negate_triggers(t, found, effect.keyword)), []
    done = [_become(t, each, effect.state, context) for each in found]
    context = objects.follow(t, context, (each.thing for each in found))
    if effect.state == "negated" and any(each.thing == context.source for each in found):
        context = replace(context, marks=(*context.marks, "no go again"))
    return replace(context, did=bool(done) and all(done), that=sum(done)), []


def _negate_triggers(t: Table, bearers: list[Object], keyword: str) -> bool:
    spelled = [e.effects for e in v.within(keywords.spelled_out(v.Keyword(keyword)), v.Triggered)]
    things = {each.thing for each in bearers}
    layers = [e for e in t.all(Layer) if e.context.source in things and e.effects in spelled]
    for each in layers:
        t.because(f"the {keyword} of {each.context.name} was negated", "CR 8.5.26")
        t.drop(each)
    return bool(layers)


def _become(t: Table, o: Object, state: str, context: Context) -> bool:
    thing, name = o.thing, t.name(o.thing)
    match state:
        case "tapped" | "untapped":
            return tap(t, thing, state == "tapped")
        case "marked":
            t.because(f"{o.seat} was marked", "CR 9.3")
            queries.set_status(t, thing, "marked")
        case "face up" | "face down":
            return _turn(t, thing, state == "face up", context)
        case "unfrozen":
            durations.end(
                t, lambda each: each.on == thing and v.Trait("frozen", "state") in each.grants
            )
        case "negated":
            t.because(f"{name} was negated", "CR 8.5.26")
            t.drop(*(e for e in t.all(Layer) if o.attack and e.context.attack == o.id))
            moves.clear(t, thing)
        case "attacking":
            return attacks.attack_with(t, o, context)
        case "defeated" | "due an extra turn":
            t.because(f"{o.seat} is {state} by {context.name}", _RULES[state])
            queries.set_status(t, thing, state, queries.status(t, thing, state) + 1)
        case "unequipped":
            queries.set_status(t, thing, state)
        case "uncopied":
            faces.stop_copying(t, thing)
        case _:
            return _turn_over(t, o, state == "transcended")
    return True


def tap(t: Table, thing: ObjectId, tapped: bool) -> bool:
    o = objects.of(t, thing)
    if bool(queries.status(t, thing, "tapped")) == tapped:
        return False
    if not tapped and restrictions.forbidding(t, "untap", o.seat, o):
        return False
    t.because(f"{t.name(thing)} was {'tapped' if tapped else 'untapped'}", "CR 8.5.55")
    queries.set_status(t, thing, "tapped", tapped)
    if tapped:
        triggers.announce(t, Event("tapped", o.seat, o))
    return True


def _turn(t: Table, thing: ObjectId, up: bool, context: Context) -> bool:
    if queries.is_face_down(t, thing) != up:
        return False  # CR 8.5.24a
    found, zone = t.thing(thing), t.zone_of(thing)
    t.because(f"{context.doer} turned a card face {'up' if up else 'down'}", "CR 8.5.24")
    if not up and zone != "arena":
        moves.reset(t, thing)
    t.show(thing, EVERYONE if up else (found.owner,))
    t.emit(Moved(thing, found.zone, EVERYONE if up else (found.owner,)))
    if zone == "arena":
        queries.set_status(t, thing, "face up", up)
    if up:
        triggers.announce(t, Event("turned up", context.doer, thing, tags=(zone,)))
    return True


def sharpen(t: Table, p: Proposal, context: Context) -> None:
    thing = p.subject
    if not queries.status(t, thing, "sharpened"):
        own = Context(context.seat, context.source, context.name, picked=(thing,))
        lasting.delay(t, _DULL, own)
    queries.set_status(t, thing, "sharpened")
    for _ in range(p.amount):
        assets.add_counters(t, thing, "+1{p}", 1)
        triggers.announce(t, Event("sharpened", p.seat, thing))


def _turn_over(t: Table, o: Object, for_good: bool) -> bool:
    turned = any(each.card == o.thing for each in t.all(Face))
    face = faces.back_face(t, o.card) if o.card and not turned else None
    if face is None:
        return False
    t.because(f"{t.name(o.thing)} turned over into {face.key}", "CR 9.1")
    if for_good:  # It stays on its back face even as a new object (CR 9.1.5b).
        t.emit(Identified(o.thing, t.pin(face)))
        moves.move(t, o.thing, "hand")
        triggers.announce(t, Event("transcended", o.seat))
    else:
        faces.show(t, o.thing, face)
    return True
