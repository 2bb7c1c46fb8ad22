"""An attack from the defender's answer on: damage, effects, and clearing the cards away."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.errors import RefusedError
from tablejudge.judge.kernel.facts import Definition, Origin, Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted

from .. import cite
from ..cards import card_of
from ..settings import settings
from . import deck_history, elimination, turns
from .records import Attack, Stage, open_attack

Named = Sequence[Definition | None]


@dataclass(frozen=True)
class Played:
    thing: ObjectId
    has_effect: bool


def deal_damage(
    t: Table, attack: Attack, shields: Sequence[Played] = (), lost: Named | None = None
) -> None:
    """Deal the attack's damage. `lost` holds the cards that came off the deck, if told."""
    attack = replace(attack, shields=tuple(each.thing for each in shields))
    attack = replace(attack, working=_working(t, attack, lost))
    _doubt_powers(t, attack)
    _lose_cards(t, attack, lost)
    answering = tuple(each.thing for each in shields if each.has_effect)
    rules = settings(t.setup)
    effects = answering + attack.effects if rules.defender_first else attack.effects + answering
    attack = t.put(replace(attack, stage=Stage.EFFECTS, effects=effects))
    if rules.check_before_effects:
        elimination.check_decks(t)
    carry_on(t, attack)


def _doubt_powers(t: Table, attack: Attack) -> None:
    """The judge runs no card text, so a Character's power may have changed the damage unseen."""
    for seat in (attack.seat, attack.target):
        character = t.definition(t.zone(seat, "character")[0])
        if character and card_of(character).effect:
            t.unverified(
                f"The damage leaves out the power of {character.name}, which the judge does not"
                " run. Record what it did with `judge move` or `judge set`.",
                cite.DECLARED_EFFECT,
            )


def _working(t: Table, attack: Attack, lost: Named | None) -> tuple[Part, ...]:
    definitions = [t.definition(thing) for thing in (attack.sword, *attack.shields)]
    cards = [card_of(each) for each in definitions if each]
    if len(cards) < len(definitions):
        advice = "" if lost is not None else " None is recorded: name the card, or add `; lose N`."
        t.unverified(f"The damage depends on a card that nobody named.{advice}", cite.DAMAGE)
        return (Part(len(lost or ()), "as declared, for an unknown card"),)
    sword, *shields = cards
    parts = [Part(sword.value, sword.name, entry=attack.entry)]
    parts += [Part(-shield.value, shield.name, entry=t.entry) for shield in shields]
    if (spare := -sum(part.amount for part in parts)) > 0:
        parts.append(Part(spare, "spare Shield, lost", cite.ONE_CARD_EACH))
    return tuple(parts)


def _lose_cards(t: Table, attack: Attack, lost: Named | None) -> None:
    seat, parts = attack.target, list(attack.working)
    deck = t.zone(seat, "deck")
    due = min(attack.damage, len(deck))
    if due < attack.damage:
        parts.append(Part(due - attack.damage, "more than the deck held", cite.EXCESS))
    if lost is None:
        lost = [None] * due
    elif len(lost) != due:
        t.illegal(f"{seat} lost {counted(len(lost), 'card')}, not the {due} due.", cite.CARDS_LOST)
        if t.setup.dealt:
            raise RefusedError
        lost = lost[: len(deck)]
        parts.append(Part(len(lost) - due, "miscounted at the table"))
    shields = " and ".join(t.name(thing) for thing in attack.shields) or "no Shield"
    clash = f"{attack.seat}'s {t.name(attack.sword)} against {shields}"
    t.because(f"{clash}: {attack.damage} damage to {seat}", f"{cite.DAMAGE}, {cite.CARDS_LOST}")
    for card in lost:
        top, *rest = t.zone(seat, "deck")
        if card:
            knowledge.take(t, seat, "deck", card, besides=rest)
        t.move(top, "discard", top=True)
    terms = tuple(replace(part, amount=-part.amount) for part in parts)
    deck_history.note(t, seat, clash, *terms, rule=f"{cite.DAMAGE}, {cite.CARDS_LOST}")


def carry_on(t: Table, attack: Attack) -> None:
    """Wait for the next effect or, with none left, finish the attack."""
    still_in = [] if t.over else elimination.playing(t)
    effects = tuple(each for each in attack.effects if t.thing(each).owner in still_in)
    attack = t.put(replace(attack, effects=effects))
    if not effects:
        clear_away(t, attack)
        if not t.over:
            elimination.check_decks(t)
        turns.move_on(t)


def effect_done(t: Table, attack: Attack, thing: ObjectId) -> None:
    carry_on(t, replace(attack, effects=tuple(each for each in attack.effects if each != thing)))


def skip_effect(t: Table, attack: Attack) -> None:
    thing = attack.effects[0]
    t.unverified(
        f"No result was declared for the effect of {t.name(thing)}, so none is recorded.",
        cite.DECLARED_EFFECT,
    )
    effect_done(t, attack, thing)


def clear_away(t: Table, attack: Attack) -> None:
    t.because("the played cards were discarded", cite.PLAYED_CARDS)
    for thing in (attack.sword, *attack.shields):
        t.move(thing, "discard", top=True)
    t.put(replace(attack, stage=Stage.RESOLVED, effects=()))


def take_in_full(t: Table, attack: Attack) -> None:
    t.because(f"{attack.target} did not defend", cite.DEFENSE, Origin.ASSUMED)
    deal_damage(t, attack)


def resolve(t: Table) -> None:
    while attack := open_attack(t):
        if attack.stage is Stage.DEFENSE:
            take_in_full(t, attack)
        else:
            skip_effect(t, attack)


def awaited(t: Table, attack: Attack) -> str:
    return attack.target if attack.stage is Stage.DEFENSE else t.thing(attack.effects[0]).owner
