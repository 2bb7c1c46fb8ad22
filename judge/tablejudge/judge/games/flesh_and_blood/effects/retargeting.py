"""Noticing whom a source of damage targets, and choosing new targets for it (CR 1.8.5f)."""

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..model import queries
from ..model.instructions import Ask, Proposal, Question, QuestionKind, Reply
from ..model.records import Attack, Context, Layer, LayerKind
from ..objects import ability_index, amounts, characteristics, objects, references
from ..objects.history import Event
from . import attacks, replacement, targets, triggers


def _targeted_damage(layer: Layer) -> list[tuple[v.Deal, v.Target]]:
    deals = v.within(layer.effects, v.Deal)
    return [(each, each.to) for each in deals if isinstance(each.to, v.Target)]


def _threats(t: Table, layer: Layer) -> list[Proposal]:
    """The damage that it would deal to each hero that it targets, with no defense."""
    context = layer.context
    if layer.kind is LayerKind.ATTACK:
        attack = queries.attack(t, context.attack)
        power = characteristics.power(t, attack)
        return [Proposal("deals", attack.target, power, tags=("physical",))] * (not attack.aimed_at)
    found = []
    for deal, target in _targeted_damage(layer):
        parts = (Part(amounts.amount(t, deal.amount, context), context.name),)
        heroes = (o for o in references.referred(t, target, context) if targets.is_hero(t, o.id))
        found += [Proposal("deals", o.seat, parts, tags=("arcane",) * deal.arcane) for o in heroes]
    return found


def notice(t: Table, layer: Layer) -> None:
    """The layer's targets have been declared."""
    if "threatened" not in ability_index.of(t).cards.listening:
        return
    context, source = layer.context, objects.source(t, layer.context)
    for each in _threats(t, layer):
        amount, hero = replacement.foreseen(t, each, context), queries.hero(t, each.seat)
        triggers.announce(t, Event("threatened", context.seat, source, hero, amount))


def retarget(t: Table, effect: v.Retarget, context: Context, reply: Reply | None) -> None:
    sources = {each.thing for each in references.referred(t, effect.source, context)}
    for layer in reversed(queries.stack(t)):
        if layer.context.source not in sources:
            continue
        if layer.kind is LayerKind.ATTACK:
            _of_attack(t, queries.attack(t, layer.context.attack), context, reply)
            return
        for _, target in _targeted_damage(layer):
            _of_layer(t, layer, target, context, reply)
            return


def _chosen(
    legal: list[ObjectId], count: int, context: Context, reply: Reply | None
) -> tuple[ObjectId, ...]:
    if reply is None and len(legal) > count:
        text = f"the new targets for {context.name}"
        raise Ask(
            Question(
                context.doer,
                QuestionKind.TARGET,
                text,
                things=tuple(legal),
                least=count,
                most=count,
            )
        )
    return reply.cards if reply else ()


def _of_attack(t: Table, attack: Attack, context: Context, reply: Reply | None) -> None:
    heroes = [queries.hero(t, seat) for seat in queries.in_reach(t, attack.seat)]
    for new in _chosen([*heroes, *attacks.attackable(t, attack.seat)], 1, context, reply):
        t.because(f"{attack.context.name} now targets {targets.called(t, new)}", "CR 1.8.5f")
        seat, aimed_at = queries.controller(t, new), NO_OBJECT if new in heroes else new
        aimed = replace(attack.context, target_seat=seat)
        queries.change_attack(t, attack.id, context=aimed, target=seat, aimed_at=aimed_at)
        if aimed_at:
            triggers.announce(t, Event("targeted", attack.seat, aimed_at))


def _of_layer(
    t: Table, layer: Layer, target: v.Target, context: Context, reply: Reply | None
) -> None:
    kept = tuple(each for each in layer.context.targets if each[0] != target.slot)
    count = len(layer.context.targets) - len(kept)
    if new := _chosen(targets.legal(t, target, layer.context), count, context, reply):
        t.because(f"{layer.context.name} has new targets", "CR 1.8.5f")
        aimed = targets.declared(replace(layer.context, targets=kept), target, new)
        t.put(replace(layer, context=aimed))
