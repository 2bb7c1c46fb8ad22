"""Applying a continuous effect to an object, which is an event (CR 6.2.5), and ending it."""

from collections.abc import Callable
from typing import TypeGuard

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..model import queries
from ..model.instructions import Proposal
from ..model.records import Attack, Context, ContinuousEffect, PowerGain
from ..objects import ability_index, amounts, characteristics, lasting, objects, references
from ..objects.history import Event
from ..objects.objects import Object
from . import faces, replacement, triggers


def give(t: Table, effect: v.Apply, context: Context) -> None:
    if isinstance(effect.to, v.Next | v.Selector):
        lasting.give(t, effect, context)
        return
    grants = tuple(lasting.settled(t, each, context) for each in effect.grants)
    for o in references.present(t, effect.to, context):
        given = _gained(t, o, grants, context)
        if lasting.put_on(t, o, replace(effect, grants=given), context):
            _announce_gains(t, o, given)


def _is_a_gain(grant: v.Grant) -> TypeGuard[v.Stat]:
    is_power = isinstance(grant, v.Stat) and (grant.name, grant.how) == ("power", "add")
    return is_power and isinstance(grant.amount, int) and grant.amount > 0  # type: ignore[union-attr]


def _gained(
    t: Table, o: Object, grants: tuple[v.Grant, ...], context: Context
) -> tuple[v.Grant, ...]:
    """Gaining power is an event, which can be replaced (CR 6.2.5)."""
    if not ability_index.may_change(t, o.card, v.Replacement):
        return grants

    def replaced(stat: v.Stat) -> v.Stat:
        parts = (Part(amounts.amount(t, stat.amount, context), context.name),)
        final = replacement.at_once(t, Proposal("gains power", o.seat, parts, o.id), context)
        return replace(stat, amount=final.amount if final else 0)

    return tuple(replaced(each) if _is_a_gain(each) else each for each in grants)


def _announce_gains(t: Table, o: Object, grants: tuple[v.Grant, ...]) -> None:
    for stat in filter(_is_a_gain, grants):
        amount = amounts.amount(t, stat.amount, o.context)
        triggers.announce(t, Event("gains power", o.seat, o, amount=amount))


def notice_gains(t: Table, attack: Attack) -> None:
    """An effect that comes to apply to an attack, or to give it more, is a gain too (CR 6.2.5)."""
    o, before = objects.of(t, attack), {each.effect: each for each in attack.gains}
    now = characteristics.open_gains(t, o)
    of_weapon = characteristics.open_gains(t, objects.of(t, attack.card)) if attack.weapon else {}
    gains = []
    for effect, (amount, context) in now.items():
        if effect in of_weapon and context.source != attack.card:
            continue  # It is the weapon that gains, and its attack only inherits that.
        known = before.get(effect, PowerGain(effect, 0))
        change = known.change
        if (more := amount - known.amount) > 0:
            given = _gained(t, o, (v.Stat("power", more),), context)
            change += sum(amounts.amount(t, e.amount, context) for e in v.within(given, v.Stat))
            change -= more
            _announce_gains(t, o, given)
        gains.append(PowerGain(effect, amount, change))
    if tuple(gains) != attack.gains:
        queries.change_attack(t, attack.id, gains=tuple(gains))


def awaiting_defender(t: Table, seat: str) -> list[tuple[ContinuousEffect, v.Next]]:
    waiting = (each for each in queries.in_force(t) if each.seat == seat)
    return [(each, each.next) for each in waiting if each.next and each.next.defends]


def attach(t: Table, effect: ContinuousEffect, on: ObjectId) -> None:
    """The object that the effect was waiting for has come."""
    if effect.next and effect.next.times > 1:
        t.put(replace(effect, id=0, next=replace(effect.next, times=effect.next.times - 1)))
    o = objects.of(t, on)
    context = replace(effect.context or o.context, about=on)
    grants = tuple(
        lasting.settled(t, each, context) if lasting.waits_for_its_object(each) else each
        for each in effect.grants
    )
    grants = _gained(t, o, grants, context)
    t.put(replace(effect, grants=grants, next=None, on=on, context=None))
    _announce_gains(t, o, grants)


def end(t: Table, has_ended: Callable[[ContinuousEffect], bool]) -> None:
    ended = [each for each in t.all(ContinuousEffect) if has_ended(each)]
    t.drop(*ended)
    for each in ended:
        faces.ended(t, each)
