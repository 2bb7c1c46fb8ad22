"""Dealing damage to a hero, through prevention (CR 6.4.10, 8.5.3)."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.table import Table

from ..text import vocabulary as v
from . import board, continuous, keywords, manual, moves, triggers
from .records import Ask, Attack, Context, Damage, Lasting, Question, Reply, Todo
from .triggers import Happened


def begin(t: Table, damage: Damage, context: Context) -> Damage:
    """Apply what replaces the damage, which comes before what prevents it (CR 6.5.4)."""
    attack = t.get(Attack, context.attack)
    double = v.Rule("double damage")
    for each in continuous.granted(t, attack, lambda grant: grant == double) if attack else ():
        if damage.amount:
            doubled = Part(damage.amount, f"doubled by {each.context.name}", "CR 6.4.9")
            damage = replace(damage, parts=(*damage.parts, doubled))
    return damage


def deal(t: Table, damage: Damage, context: Context, reply: Reply | None) -> list[Todo]:
    if damage.amount and damage.arcane:
        for thing, keyword in _guards(t, damage.seat, "arcane barrier", "spellvoid"):
            if thing not in damage.offered:
                return [_offer(t, damage, thing, keyword, reply)]
    damage = _compulsory_prevention(t, damage)
    manual.could_have_changed(t, "this damage")
    attack = t.get(Attack, context.attack)
    if attack and damage.hit:
        later = damage.parts[2:]  # After its power and the defense.
        attack = board.change_attack(t, attack.id, damage=damage.amount, prevented=later)
    if not damage.amount:
        missed = f"{context.name} dealt no damage"
        t.because(missed, "CR 7.5.2" if damage.hit else "CR 6.4.10")
        return []
    if damage.hit:
        t.because(f"{context.name} hit for {damage.amount}", "CR 7.5.2")
    else:
        kind = "arcane damage" if damage.arcane else "damage"
        t.because(f"{context.name} dealt {damage.amount} {kind}", "CR 8.5.3")
    t.add_value(damage.seat, "life", Part(-damage.amount, "damage", parts=damage.parts))
    if attack:
        if damage.hit:
            triggers.announce(t, Happened("hits", attack.seat, attack))
        triggers.announce(t, Happened("deals", attack.seat, attack, damage=damage.amount))
    return []


def _guards(t: Table, seat: str, *words: str) -> Iterator[tuple[int, v.Keyword]]:
    for thing in board.permanents(t, seat):
        card = board.card(t, thing)
        for ability in card.abilities if card else ():
            if isinstance(ability, v.Keyword) and ability.word in words:
                yield thing, ability


def _less(damage: Damage, most: int, source: str, rule: str, entry: int = 0) -> Damage:
    prevented = Part(-min(most, damage.amount), f"prevented by {source}", rule, entry)
    return replace(damage, parts=(*damage.parts, prevented))


def _offer(t: Table, damage: Damage, thing: int, guard: v.Keyword, reply: Reply | None) -> Damage:
    name, pays = t.name(thing), guard.word == "arcane barrier"
    if reply is None:
        text = f"whether to use the {guard.word} of {name}"
        raise Ask(Question(damage.seat, "may", text, pay=guard.number * pays, offer=name))
    damage = replace(damage, offered=(*damage.offered, thing))
    if not reply.yes:
        return damage
    t.because(f"{damage.seat} used the {guard.word} of {name}", keywords.RULES[guard.word])
    if not pays:
        moves.to_graveyard(t, thing)
    return _less(damage, guard.number, name, keywords.RULES[guard.word])


def _shields(t: Table, seat: str) -> Iterator[tuple[Lasting, int]]:
    for lasting in board.on_hero(t, seat):
        for grant in lasting.grants:
            if isinstance(grant, v.Stat) and grant.name == "shield" and grant.amount:
                assert isinstance(grant.amount, int)
                yield lasting, grant.amount


def _compulsory_prevention(t: Table, damage: Damage) -> Damage:
    shields, wards = list(_shields(t, damage.seat)), list(_guards(t, damage.seat, "ward"))
    available = sum(left for _, left in shields) + sum(ward.number for _, ward in wards)
    different = {t.name(thing) for thing, _ in wards} | ({"shields"} if shields else set())
    if len(different) > 1 and 0 < damage.amount < available:
        t.unverified(
            f"{damage.seat} chooses which prevention to use; the oldest was taken.", "CR 6.5.5"
        )
    for lasting, left in shields:
        if used := min(left, damage.amount):
            t.put(replace(lasting, grants=(v.Stat("shield", left - used),)))
            damage = _less(damage, used, lasting.source, "CR 6.4.10j", lasting.entry)
    for thing, ward in wards:
        if damage.amount:
            t.because(f"the ward of {t.name(thing)} prevented damage", keywords.RULES["ward"])
            damage = _less(damage, ward.number, t.name(thing), keywords.RULES["ward"])
            moves.to_graveyard(t, thing)
    return damage
