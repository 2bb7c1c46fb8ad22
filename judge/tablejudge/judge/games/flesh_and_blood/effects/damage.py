"""Dealing damage (CR 8.5.3), once it has been through replacement and prevention."""

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..model import defaults, queries
from ..model.instructions import Instruction, Proposal
from ..model.records import Attack, Context
from ..objects import amounts, characteristics, objects, reads, references, restrictions
from ..objects.history import Event
from ..objects.objects import Object
from . import replacement, triggers


def from_effect(t: Table, effect: v.Deal, context: Context) -> list[Instruction]:
    """One event for each source and victim. A hero who is targeted twice takes both in one."""
    sources = [NO_OBJECT]
    if effect.source != "this":
        sources = [each.id for each in references.present(t, effect.source, context)]
    if not sources:
        return []
    parts = (Part(amounts.amount(t, effect.amount, context), context.name),)
    tags = ("arcane",) * effect.arcane + ("unpreventable",) * effect.unpreventable
    events: dict[tuple[int, ObjectId], Proposal] = {}
    for o in references.present(t, effect.to, context):
        ally = NO_OBJECT if t.zone_of(o.thing) == "hero" else o.thing
        if ally and not is_living(t, o):
            continue  # CR 8.5.3c
        for source in sources:
            new = Proposal("deals", o.seat, parts, source, ally, tags)
            if first := events.get((source, o.id)):
                both = (replacement.at_once(t, each, context) for each in (first, new))
                merged = tuple(part for each in both if each for part in each.parts)
                new = replace(new, parts=merged, preventing=True)
            events[source, o.id] = new
    return list(events.values())


def is_living(t: Table, o: Object) -> bool:
    card = o.card
    return bool(
        card and (card.life is not None or "ally" in characteristics.identity(t, o, card).types)
    )


def change_life(t: Table, effect: v.Gain, allies: v.Ref, context: Context) -> None:
    """An ally's life total is kept as how far it is below its base life (CR 8.2.8b, 8.5.12a)."""
    amount = amounts.amount(t, effect.amount, context)
    for o in (each for each in references.present(t, allies, context) if is_living(t, each)):
        t.because(f"{t.name(o.thing)} {'lost' if effect.lose else 'gained'} {amount} life")
        below = queries.status(t, o.thing, "damage") + (amount if effect.lose else -amount)
        queries.set_status(t, o.thing, "damage", below)


def deal(t: Table, damage: Proposal, context: Context) -> Context:
    if damage.other and t.zone_of(damage.other) != "arena":
        return context
    event = replacement.as_event(t, damage, context)
    source, is_hit = replacement.subject_of(t, damage, context), "physical" in damage.tags
    reads.damage(t, damage, source)
    amount, victim = damage.amount, damage.other or queries.hero(t, damage.seat)
    name = source.card.key if source.card and damage.subject else context.name
    if is_hit and (attack := t.get(Attack, context.attack)):
        later = damage.parts[2:]  # After its power and the defense.
        total = (attack.damage or 0) + amount  # It may have several targets.
        source = objects.of(t, queries.change_attack(t, attack.id, damage=total, prevented=later))
    context = replace(context, victim=victim, dealt=context.dealt + amount, that=amount)
    if not amount:
        if damage.preventing:
            triggers.announce(t, Event("prevented all", damage.seat, other=victim))
        t.because(f"{name} dealt no damage", "CR 7.5.2" if is_hit else "CR 6.4.10")
        return context
    to = f" to {t.name(victim)}" if damage.other else ""
    if is_hit:
        t.because(f"{name} hit{to.removeprefix(' to')} for {amount}", "CR 7.5.2")
    else:
        t.because(
            f"{name} dealt {amount} {'arcane ' * ('arcane' in damage.tags)}damage{to}", "CR 8.5.3"
        )
    if damage.other:
        queries.set_status(t, victim, "damage", queries.status(t, victim, "damage") + amount)
    else:
        t.add_value(damage.seat, "life", Part(-amount, "damage", parts=damage.parts))
        triggers.announce(t, Event("lost life", damage.seat, amount=amount))
    if is_hit:
        hit(t, source, victim, amount)
    triggers.announce(t, replace(event, subject=source))
    if is_hit:
        restrictions.use_up(t, replace(event, subject=source))
    return context


def hit(t: Table, source: Object, victim: ObjectId, amount: int) -> None:
    by_ally = ("by ally",) * bool(source.card and "ally" in source.card.types)  # CR 7.5.5, 8.2.8e
    if (link := queries.active_link(t)) and link.id != source.id:
        t.put(replace(link, hit_by_another=True))
    triggers.announce(t, Event("hits", source.seat, source, victim, amount, by_ally))
    if queries.controller(t, victim) != source.seat:
        queries.set_status(t, victim, "marked", 0)  # CR 9.3.3
        if t.zone_of(victim) == "hero":
            defaults.settle(t, f"{t.thing(victim).owner} marked")
