"""The steps of combat (CR 7)."""

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.table import Table

from ..effects import assets, durations, moves, triggers
from ..model import queries, seating
from ..model.instructions import Proposal
from ..model.records import Attack, AttackStatus, LayerKind, Step
from ..objects import (
    ability_index,
    amounts,
    characteristics,
    continuous,
    objects,
    references,
    restrictions,
)
from ..objects.history import Event


def queued(t: Table) -> list[Attack]:
    status = AttackStatus.QUEUED
    return [each for each in t.all(Attack) if each.status is status and not each.gone]


def attacked(t: Table, link: Attack) -> list[str]:
    """The seats that it attacks and that are still in the game, clockwise (CR 7.3.2f, 7.5.2c)."""
    return [each for each in seating.clockwise(t, link.seat) if each in link.targets]


def _is_barred_since(t: Table, attack: Attack) -> bool:
    """Whether an effect that began after a weapon's attack was made now forbids that attack.

    An attack that was already forbidden when it was made has been recorded as it happened.
    """
    o = objects.of(t, attack)
    bar = restrictions.forbidding(t, "play", attack.seat, o) if attack.weapon else None
    on_attacking = bar and bar.grant.kind and bar.grant.kind.attack and not bar.grant.beyond
    return bool(bar and on_attacking and bar.lasting and bar.lasting.id > attack.id)


def begin_attack_step(t: Table, attack: Attack) -> None:
    target = references.target_of(t, attack)
    if target is None or _is_barred_since(t, attack):
        why = "could no longer attack" if target else "had nothing left to attack"
        t.because(f"{attack.context.name} {why}", "CR 7.2.2c")
        if not attack.weapon:
            moves.clear(t, attack.card)
        queries.change_attack(t, attack.id, status=AttackStatus.CLOSED)
        if not queued(t):
            begin_close_step(t)
        return
    link = len(queries.links(t)) + 1
    t.because(f"{attack.context.name} became chain link {link}", "CR 7.2.2")
    attack = queries.change_attack(t, attack.id, status=AttackStatus.ACTIVE, link=link)
    if not attack.weapon:
        moves.move(t, attack.card, "chain")
    queries.enter_step(t, Step.ATTACK)
    heard = continuous.triggered(t, objects.of(t, attack), "attacks") if attack.targets[1:] else ()
    for each in heard:
        t.unverified(f"{each.context.name} was taken to trigger for {attack.target} alone.")
    triggers.announce(t, Event("attacks", attack.seat, attack, target))


def begin_damage_step(t: Table, link: Attack) -> list[Proposal]:
    queries.enter_step(t, Step.DAMAGE)
    power, defense = characteristics.power(t, link), characteristics.defense(t, link)
    queries.change_attack(t, link.id, power=power, defense=defense, damage=0)
    # A card defends its controller's hero or, if that is not attacked, the first target.
    seats = (queries.controller(t, each.card) for each in amounts.still_defending(t, link))
    defended = [each if each in link.targets else link.target for each in seats]
    hits = []
    for seat in attacked(t, link):
        own = tuple(part for part, each in zip(defense, defended, strict=True) if each == seat)
        parts = (
            Part(characteristics.total(power), "power", parts=power),
            Part(-characteristics.total(own), "defense", parts=own),
        )
        hits.append(Proposal("deals", seat, parts, other=link.aimed_at, tags=("physical",)))
    return hits


def begin_resolution_step(t: Table, link: Attack) -> None:
    queries.enter_step(t, Step.RESOLUTION)
    t.because(f"chain link {link.link} resolved", "CR 7.6.2")
    if characteristics.has_keyword(t, link, "go again"):
        assets.go_again(t, objects.of(t, link), "CR 8.3.5b")
    triggers.announce(t, Event("link resolves", link.seat, link))
    queries.change_attack(t, link.id, status=AttackStatus.RESOLVED)
    durations.end(t, lambda each: each.until == "link")


def begin_close_step(t: Table) -> None:
    queries.enter_step(t, Step.CLOSE)
    t.because("the combat chain closed", "CR 7.7")
    for layer in queries.stack(t):
        card = queries.named(t, layer.context.name)
        if layer.kind is LayerKind.CARD and (card.timing or "").endswith("reaction"):
            moves.clear(t, layer.context.source)
    seat = queries.flow(t).seat
    is_heard = "chain closes" in ability_index.of(t).heard
    for o in _on_the_chain_or_in_the_arena(t) if is_heard else ():
        triggers.tell_subject(t, Event("chain closes", o.seat, o))
    triggers.announce(t, Event("chain closes", seat))


def _on_the_chain_or_in_the_arena(t: Table) -> list[objects.Object]:
    """The objects that could trigger when the combat chain closes."""
    attacks = [each for each in reversed(objects.live_attacks(t)) if each.link]
    defending = [d.card for link in queries.links(t) for d in amounts.still_defending(t, link)]
    permanents = [e for seat in queries.in_turn_order(t) for e in queries.permanents(t, seat)]
    things = dict.fromkeys((*defending, *triggers.hearing_chain_close(t, permanents)))
    attacking = {each.context.source for each in attacks}
    others = [objects.of(t, each) for each in things if each not in attacking]
    return [objects.of(t, each) for each in attacks] + others


def clear_chain(t: Table) -> None:
    t.because("the combat chain closed", "CR 7.7")
    closing = [attack.id for attack in t.all(Attack) if attack.status is not AttackStatus.CLOSED]
    moves.clear(t, *t.zone("", "stack"), *t.zone("", "chain"))
    for number in closing:
        queries.change_attack(t, number, status=AttackStatus.CLOSED)
    durations.end(t, lambda each: each.until in ("link", "chain") or each.on in closing)
    queries.enter_step(t, Step.ACTION)
