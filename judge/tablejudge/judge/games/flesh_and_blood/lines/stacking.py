"""The steps that playing a card and activating an ability share (CR 5.2.2b)."""

import dataclasses

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.table import Table

from ..cards.card import Card
from ..rules import board, conditions, lasting, machine, manual, triggers
from ..rules.records import Attack, Context, Lasting, Layer, Step
from ..rules.triggers import Happened
from ..text import vocabulary as v
from . import reaching


def declare_attack(t: Table, context: Context, *, weapon: bool) -> Context:
    seat = context.seat
    target = reaching.attacked(t, context)
    if context.target_seat == seat:
        t.illegal("An attack must target an opponent.", "CR 1.4.5")
    for key in context.hints:
        aimed_at = board.named(t, key)
        if "ally" in aimed_at.types or aimed_at.mentions("spectra"):
            t.unverified(f"Attacks on {key} are not automated.", "CR 1.4.5a")
            target = ""
    nth = len(board.attacks_this_turn(t, seat)) + 1
    attack = t.put(Attack(context, weapon, target, board.flow(t).turn, nth))
    if board.flow(t).step in (Step.ACTION, Step.RESOLUTION):
        board.change_flow(t, step=Step.LAYER)
    return replace(context, attack=attack.id)


def next_effects(t: Table, seat: str, card: Card, use: v.Activated | None = None) -> list[Lasting]:
    """The waiting effects that this card, or that ability of it, would take (CR 5.1.2a)."""
    if use:
        card = dataclasses.replace(card, types=card.types | {use.timing})
    attacking = use.attack if use else card.is_attack
    return [
        effect
        for effect, waits_for in lasting.awaiting(t, seat)
        if conditions.fits(card, waits_for.kind, attacking=attacking, ability=use is not None)
    ]


def cost_changes(effects: list[Lasting]) -> list[Part]:
    return [
        Part(grant.amount, effect.source, "CR 5.1.6a", effect.entry)
        for effect in effects
        for grant in effect.grants
        if isinstance(grant, v.Stat) and grant.name == "cost" and isinstance(grant.amount, int)
    ]


def take_next_effects(
    t: Table, seat: str, card: Card, bearer: int, use: v.Activated | None = None
) -> list[Part]:
    effects = next_effects(t, seat, card, use)
    for effect in effects:
        if bearer:
            lasting.attach(t, effect, bearer)
        else:
            t.drop(effect)
    return cost_changes(effects)


def finish(t: Table, layer: Layer) -> None:
    """The layer now counts as played, and its player keeps priority (CR 5.1.10)."""
    context = layer.context
    board.push(t, layer)
    manual.could_have_changed(t, "this play")
    if layer.kind == "attack":
        attack = board.change_attack(t, context.attack, context=context)
        triggers.announce(t, Happened("played", context.seat, attack))
    elif layer.kind == "card":
        triggers.announce(t, Happened("played", context.seat, context.source, context=context))
    board.change_flow(t, priority=context.seat, passes=0)
    machine.run(t)
