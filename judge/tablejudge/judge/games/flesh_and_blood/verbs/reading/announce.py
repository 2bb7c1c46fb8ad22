"""The steps that playing a card and activating an ability share (CR 5.2.2b)."""

from msgspec.structs import replace

from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from ... import abilities as v
from ...cards.card import Card
from ...effects import attacks, durations, retargeting, targets, triggers
from ...model import queries
from ...model.records import Attack, Context, ContinuousEffect, Layer, Step
from ...objects import ability_index, continuous, holes
from ...objects.history import Event
from ...objects.objects import Object
from ...play import permissions
from ...turn import priority
from . import card_names, hero_targets


def pending(card: Card, context: Context, use: v.Activated | None = None) -> Object:
    """The card, or that ability of it, as it will be once it has been announced."""
    return Object(
        context.source, card, replace(context, marks=(*context.marks, "pending")), activation=use
    )


def _can_be_attacked(card: Card) -> bool:
    return "ally" in card.types or card.mentions("spectra")


def attack_target(t: Table, context: Context, copy: int) -> tuple[Context, str, ObjectId]:
    """The seat that is attacked and, if it is not its hero, which of its permanents."""
    seat, aimed_at = context.seat, NO_OBJECT
    for key in context.hints:
        far = hero_targets.reach(t, queries.named(t, context.name), context).allies
        alike = [e for e in attacks.attackable(t, seat, far_allies=far) if t.thing(e).card == key]
        if not (alike or aimed_at) and _can_be_attacked(queries.named(t, key)):
            seats = [context.target_seat] if context.target_seat else queries.in_reach(t, seat)
            assumed = card_names.assume_if(t, seats, t.state.definitions[key], bool)
            alike = [assumed] * bool(assumed)
        if alike and not aimed_at:
            aimed_at = alike[min(max(copy, 1), len(alike)) - 1]
            hints = tuple(each for each in context.hints if each != key)
            context = replace(context, hints=hints, target_seat=queries.controller(t, aimed_at))
        elif not aimed_at and _can_be_attacked(queries.named(t, key)):
            t.refuse(f"No opponent has a {key} that can be attacked.", "CR 1.4.5")
    target = hero_targets.attacked(t, context)
    may_be = ability_index.is_given(t, v.Require)
    required = permissions.must_be_attacked(t, attacks.attackable(t, seat)) if may_be else []
    if required and aimed_at not in required:
        t.illegal(f"{t.name(required[0])} must be the target of this attack.", "CR 1.0.2")
    if context.target_seat == seat:
        t.illegal("An attack must target an opponent.", "CR 1.4.5")
    return context, target, aimed_at


def declare_attack(t: Table, context: Context, *, weapon: bool, copy: int = 0) -> Context:
    context, target, aimed_at = attack_target(t, context, copy)
    nth = len(queries.attacks_this_turn(t, context.seat)) + 1
    attack = t.put(Attack(context, weapon, target, queries.flow(t).turn, nth, aimed_at=aimed_at))
    if queries.flow(t).step in (Step.ACTION, Step.RESOLUTION):
        queries.change_flow(t, step=Step.LAYER)
    context = replace(context, attack=attack.id)
    queries.change_attack(t, attack.id, context=context)
    return context


def take_next_effects(t: Table, o: Object, bearer: ObjectId) -> None:
    """The effects that waited for this play are now on it, or are spent (CR 5.1.2a)."""
    for effect in [each for each in queries.in_force(t) if continuous.awaits(t, each, o)]:
        if bearer:
            durations.attach(t, effect, bearer)
        else:
            t.drop(effect)


def give(t: Table, context: Context, bearer: ObjectId, grants: tuple[v.Grant, ...]) -> None:
    if grants:
        t.put(
            ContinuousEffect(
                grants, context.name, t.entry, context.seat, queries.flow(t).turn, on=bearer
            )
        )


def finish(t: Table, layers: list[Layer], o: Object, is_action: bool) -> None:
    """The layer now counts as played, and its player keeps priority (CR 5.1.10)."""
    context = layers[0].context
    for layer in layers:
        queries.push(t, replace(layer, undeclared=targets.has_declarations(layer.effects)))
        holes.stacked(t, layer.effects, layer.context)
    subject = Object(context.source, o.card, context, activation=o.activation)
    if context.attack:
        attack = queries.change_attack(t, context.attack, context=context)
        subject = Object(attack.id, o.card, context, attack, o.activation)
    what: v.EventKind = "activated" if o.activation else "played"
    tags = ("action",) * is_action + ("reaction step",) * (queries.flow(t).step is Step.REACTION)
    triggers.announce(t, Event(what, context.seat, subject, tags=tags))
    if subject.attack and subject.attack.aimed_at:
        triggers.announce(t, Event("targeted", context.seat, subject.attack.aimed_at))
    for layer in layers:
        if not targets.has_declarations(layer.effects):
            retargeting.notice(t, layer)
    queries.change_flow(t, priority=context.seat, passes=0)
    priority.run(t)
