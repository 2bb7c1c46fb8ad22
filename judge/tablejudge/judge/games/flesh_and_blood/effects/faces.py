"""Copies, faces and control: the first two stages of CR 6.3.2.

They change which card a thing shows and whose arena it lies in, because players and clients must
see that. Each is held as a continuous effect, and is worked out again when one of those ends.
"""

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Definition, Identified, Moved, Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import Card, card_of
from ..model import queries, slots
from ..model.instructions import Ask, Question, QuestionKind, Reply
from ..model.records import Context, ContinuousEffect, Face
from ..objects import lasting, objects, references, restrictions
from ..objects.history import Event
from . import triggers


def definition_of(t: Table, name: str) -> Definition | None:
    """The card of that name, which text may have put in the plural. A token comes first."""
    for each in (name, name.removesuffix("s")):
        homemade = [d for d in t.state.homemade if d.name.casefold() == each.casefold()]
        if found := [*homemade, *t.library.named(each)]:
            best = min(found, key=lambda d: "token" not in card_of(d).types)
            return t.state.definitions.get(best.key, best)
    t.unverified(f"The catalogue has no {name} token or card. Define it with a `card` line.")
    return None


# Faces (CR 9.1)


def back_face(t: Table, card: Card) -> Definition | None:
    if card.back in t.library.cards:
        return t.state.definitions.get(card.back, t.library.cards[card.back])
    if any(each.state == "transcended" for each in v.within(card.abilities, v.Become)):
        chi = [d for d in t.library.cards.values() if "chi" in card_of(d).types]
        if len(chi) == 1:
            return chi[0]
    if into := [each.into for each in v.within(card.abilities, v.Transform) if each.into]:
        return definition_of(t, into[0])
    t.unverified(f"The catalogue does not say what is on the back of {card.key}.", "CR 9.1")
    return None


def show(t: Table, thing: ObjectId, face: Definition) -> None:
    """Give a card that face's properties, until it becomes a new object (CR 9.1.3b)."""
    if all(each.card != thing for each in t.all(Face)):
        t.put(Face(thing, t.thing(thing).card))
    _identify(t, thing, t.pin(face))


def _identify(t: Table, thing: ObjectId, card: str) -> None:
    attack = objects.of(t, thing).attack
    t.emit(Identified(thing, card))
    if attack:
        t.put(replace(attack, context=replace(attack.context, name=card)))


def become_hero(t: Table, seat: str, face: Definition) -> None:
    """A hero that transforms has the new hero's life (CR 8.1.11)."""
    hero, life = queries.hero(t, seat), card_of(face).life
    t.drop(*(each for each in t.all(Face) if each.card == hero))
    _identify(t, hero, t.pin(face))
    if life:
        t.add_value(seat, "life", Part(life - t.value(seat, "life"), f"printed on {face.key}"))


# Copies (CR 8.5.25)


def copy(t: Table, effect: v.Copy, context: Context, reply: Reply | None) -> Context:
    face = _original(t, effect, context, reply)
    found = references.present(t, effect.what, context) if face else []
    for o in found:
        assert face
        if effect.abilities:
            t.because(f"{t.name(o.thing)} got the base abilities of {face.key}", "CR 8.5.9")
            grants = tuple(v.as_grants(card_of(face).abilities))
            lasting.start(t, grants, effect.until or "game", o.seat, context, on=o.id)
            continue
        t.because(f"{t.name(o.thing)} became {face.key}", "CR 8.5.25")
        trait = v.Trait(t.pin(face), "copy")
        if lasting.start(t, (trait,), effect.until or "game", o.seat, context, on=o.thing):
            _change_base_life(t, o.thing, face.key)
            show(t, o.thing, face)
            triggers.announce(t, Event("became", o.seat, o.thing))
    return replace(context, did=bool(found))


def _change_base_life(t: Table, thing: ObjectId, card: str) -> None:
    """A hero keeps what life it has gained and lost (CR 2.5.3c), and all of it under a `*`."""
    old, new = queries.card(t, thing), queries.named(t, card)
    if t.zone_of(thing) == "hero" and old and old.life and new.life and old.life != new.life:
        seat = t.thing(thing).owner
        t.add_value(seat, "life", Part(new.life - old.life, f"base life of {card}", "CR 2.5.3c"))


def _original(t: Table, effect: v.Copy, context: Context, reply: Reply | None) -> Definition | None:
    if effect.of:
        cards = (each.card for each in references.referred(t, effect.of, context) if each.card)
        return next((t.state.definitions[each.key] for each in cards), None)
    name = context.named if effect.name == v.NAMED else effect.name
    if effect.random or effect.chosen:
        name = _one_with_trait(t, effect, context, reply)
    return definition_of(t, name) if name else None


def _one_with_trait(t: Table, effect: v.Copy, context: Context, reply: Reply | None) -> str:
    if reply:
        return reply.word
    trait, every = effect.name, (*t.state.homemade, *t.library.cards.values())
    names = sorted(each.name for each in every if trait in dict(each.traits).get("traits", ""))
    if not names:
        t.unverified(f"The catalogue does not say which cards are an {trait}.")
        return ""
    if t.setup.dealt and effect.random:
        return names[t.chance(f"random {trait}", len(names), 1)[0]]
    text = f"the {trait}{' that chance gave' * effect.random} for {context.name}"
    raise Ask(Question(context.doer, QuestionKind.WORD, text, words=tuple(names), doubtful=True))


def is_stage(effect: ContinuousEffect, how: str) -> bool:
    return any(isinstance(each, v.Trait) and each.how == how for each in effect.grants)


def stop_copying(t: Table, thing: ObjectId) -> None:
    t.drop(*(e for e in t.all(ContinuousEffect) if e.on == thing and is_stage(e, "copy")))
    _copy_ended(t, thing)


def _copy_ended(t: Table, thing: ObjectId) -> None:
    copies = [e for e in t.all(ContinuousEffect) if e.on == thing and is_stage(e, "copy")]
    for face in (each for each in t.all(Face) if each.card == thing):
        latest = next(v.within(copies[-1].grants, v.Trait)).word if copies else face.front
        t.because(f"{t.name(thing)} is {latest} again", "CR 8.5.52")
        _change_base_life(t, thing, latest)
        _identify(t, thing, latest)
        if not copies:
            t.drop(face)


def ended(t: Table, effect: ContinuousEffect) -> None:
    """Undo what an effect of stage 1 or 2 did, now that it has ended."""
    if is_stage(effect, "copy"):
        _copy_ended(t, effect.on)
    elif is_stage(effect, "controller") and t.zone_of(effect.on) == "arena":
        hand_over(t, effect.on, effect.seat)


# Control (CR 8.5.35)


def hand_over(t: Table, thing: ObjectId, seat: str) -> None:
    if t.thing(thing).zone != key(seat, "arena"):
        t.because(f"{seat} gained control of {t.name(thing)}", "CR 8.5.35")
        triggers.announce(t, Event("lost control", queries.controller(t, thing), thing))
        t.emit(Moved(thing, key(seat, "arena"), t.thing(thing).audience))


def control(t: Table, effect: v.Control, context: Context) -> Context:
    seats = references.seats_of(t, effect.who, context)[:1]
    things = [each.thing for each in references.present(t, effect.what, context)]
    changes = [(thing, seat) for thing in things for seat in seats]
    if effect.exchange and changes:
        back = queries.controller(t, things[0])
        changes += [(each, back) for each in context.picked]
    leaving = [queries.card(t, thing) for thing, _ in changes]
    for thing, seat in changes:
        card = queries.card(t, thing)
        kept = [each for each in slots.equipped(t, seat) if each not in leaving]
        if t.zone_of(thing) != "arena" or (
            card and slots.needs_a_zone(card) and not restrictions.has_room(t, seat, card, kept)
        ):
            return replace(context, did=False)  # CR 8.5.35a, 8.5.49a
    for thing, seat in changes:
        if effect.until:  # The effect remembers, as its seat, whom the object goes back to.
            trait, before = v.Trait(seat, "controller"), queries.controller(t, thing)
            lasting.start(t, (trait,), effect.until, before, context, on=thing)
        is_theft = seat == context.doer != queries.controller(t, thing) and not effect.exchange
        hand_over(t, thing, seat)
        if is_theft:
            triggers.announce(t, Event("stole", seat, thing))  # CR 8.5.54a
    return replace(context, did=bool(changes), that=len(changes))
