"""Effects that make an attack, or change which card is attacking (CR 8.5.38, 7.0.3f)."""

from msgspec.structs import replace

from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from ..model import queries
from ..model.records import Attack, AttackStatus, Context
from ..objects import characteristics, continuous, objects
from ..objects.objects import Object
from . import durations, moves


def attackable(t: Table, seat: str, *, far_allies: bool = False) -> list[ObjectId]:
    """The permanents that a seat can attack in place of a hero (CR 1.4.5a)."""
    things = [each for other in queries.in_reach(t, seat) for each in t.zone(other, "arena")]
    for other in queries.opponents(t, seat) if far_allies else ():
        cards = ((e, queries.card(t, e)) for e in t.zone(other, "arena") if e not in things)
        things += [thing for thing, card in cards if card and "ally" in card.types]
    return [
        thing
        for thing in things
        if (card := queries.card(t, thing))
        if not card.mentions("perched") or queries.status(t, thing, "unequipped")
        if "ally" in card.types or characteristics.has_keyword(t, thing, "spectra")
    ]


def attack_with(t: Table, o: Object, context: Context) -> bool:
    """Attack with an object, if it can. The attack is queued until the chain is free."""
    flow, card = queries.flow(t), o.card
    if not (card and flow.seat == o.seat and queries.in_action_phase(t)):
        return False
    by_weapon = t.zone_of(o.thing) == "arena"
    if not (card.power is not None if by_weapon else card.is_attack):
        return False
    t.because(f"{card.key} attacked", "CR 8.5.38")
    if not by_weapon:
        moves.move(t, o.thing, "stack")
    target = context.target_seat or queries.opponent(t, o.seat)
    own, nth = queries.context_of(t, o.thing), len(queries.attacks_this_turn(t, o.seat)) + 1
    attack = t.put(Attack(own, by_weapon, target, flow.turn, nth, AttackStatus.QUEUED))
    t.put(replace(attack, context=replace(own, attack=attack.id)))
    return True


def replace_attacking_card(t: Table, thing: ObjectId) -> bool:
    """The card takes the place of one that has left the active chain link."""
    link, card = queries.active_link(t), queries.card(t, thing)
    if not (link and link.gone and card):
        return False
    t.because(f"{card.key} became the attacking card", "CR 7.0.3f")
    moves.move(t, thing, "chain")
    durations.end(t, lambda each: each.on == link.id)
    context = Context(link.seat, thing, card.key, link.id)
    new = t.put(replace(link, context=context, weapon=False, last_known=None, power=()))
    for effect in queries.in_force(t):  # It is a new attack, though it was not played.
        is_for_attacks = effect.next and effect.next.kind.attack
        if is_for_attacks and continuous.awaits(t, effect, objects.of(t, new)):
            durations.attach(t, effect, new.id)
    return True
