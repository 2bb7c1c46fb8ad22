"""`use`: activating an ability (CR 5.2), or accepting an optional effect."""

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import Declaration, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE, Definition, Part
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ..cards.card import Card, card_of
from ..rules import board, conditions, machine, manual, triggers
from ..rules.records import Assumed, Context, Lasting, Layer, Used
from ..text import vocabulary as v
from . import aiming, answering, costs, naming, passing, stacking


def use(t: Table, d: Declaration) -> None:
    seat = d.actor
    text, copy = naming.split_copy(d.only("one card"))
    definition = naming.read_in_play(t, text, naming.at_work(t, seat))
    card = card_of(definition)
    t.line.say(OBJECTS, naming.with_copy(card.key, copy))
    if card.is_equipped:
        naming.in_arena(t, seat, definition)
    if answering.accept(t, d, card):
        return
    if not card.activations:
        _use_manual_text(t, d, card)
        return
    index = _which_ability(t, d, card)
    ability, automated = card.activations[index]
    if late := passing.reach_window(t, d, "attack" if ability.attack else ability.timing):
        manual.unless_allowed(t, *late, manual.TIMING, card)
    passing.note_response(t)
    thing = _source(t, seat, definition, copy, index)
    context = aiming.aim(t, d, card, ability.effects, Context(seat, thing, card.key))
    _check_activation(t, card, index, context)
    passing.declared(t, f"{seat} used {card.key}", "CR 5.2")
    if ability.once:
        t.put(Used(thing, f"ability {index}"))
    effects = ability.effects
    if ability.attack:
        context, effects = stacking.declare_attack(t, context, weapon=True), ()
        if v.GoAgain() in ability.effects:
            grant, turn = (v.Keyword("go again"),), board.flow(t).turn
            t.put(Lasting(grant, card.key, t.entry, seat, turn, on=context.attack))
    elif any(
        v.Keyword("go again") in e.grants for e in stacking.next_effects(t, seat, card, ability)
    ):
        effects += (v.GoAgain(),)

    changes = stacking.take_next_effects(t, seat, card, context.attack, ability)
    costs.pay_resources(t, d, card.key, [Part(resource_cost(ability), "printed"), *changes], card)
    if ability.timing == "action":
        costs.pay_action_point(t, seat, card.key, card)
    machine.perform(t, ability.costs, context)
    costs.pay_with_cards(t, d, card, context, activated=True)
    if not automated:
        manual.flag(t, card)
    stacking.finish(
        t, Layer("attack" if ability.attack else "ability", context, effects, manual=not automated)
    )


def resource_cost(ability: v.Activated) -> int:
    return sum(each.amount or 0 for each in ability.costs if isinstance(each, v.Pay))


def _which_ability(t: Table, d: Declaration, card: Card) -> int:
    count = len(card.activations)
    if count == 1 and not d.has("mode"):
        return 0
    if not d.has("mode"):
        raise UnreadableError(f"{card.key} has {count} abilities. Say which with `; mode N`.")
    chosen = number(d.single("mode"), f"The ability of {card.key}", count, 1)
    t.line.say("mode", str(chosen))
    return chosen - 1


def _uses_left(t: Table, thing: int, ability: v.Activated, index: int) -> bool:
    again = [e for e in board.in_force(t) if e.on == thing and v.Rule("attack again") in e.grants]
    allowed = 1 + (len(again) if ability.attack else 0)
    return not ability.once or triggers.uses(t, Used(thing, f"ability {index}")) < allowed


def _source(t: Table, seat: str, definition: Definition, copy: int, index: int) -> int:
    """A copy for which the line is legal, if there is one."""
    card = card_of(definition)
    ability, automated = card.activations[index]
    if not automated and card.is_deck_card and not card.becomes_permanent:
        # Such an ability works from the hand, or while the card is on the chain.
        on_chain = naming.copies(t, t.zone("", "chain"), card.key)
        if on_chain:
            return on_chain[-1]
        thing = knowledge.take(t, seat, "hand", definition)
        t.show(thing)
        return thing
    things = naming.in_arena(t, seat, definition, copy)
    if not things:
        t.illegal(f"{card.key} is no longer in the arena.", "CR 1.7.4")
        gone = (*t.zone(seat, "graveyard"), *t.zone(seat, "banished"))
        return naming.copies(t, gone, card.key)[0]
    if fresh := [each for each in things if _uses_left(t, each, ability, index)]:
        return fresh[0]
    assumed = things[0] in (each.card for each in t.all(Assumed))
    if (
        assumed
        and not copy
        and "1h" in card.types
        and naming.room_for(naming.equipped(t, seat), card)
    ):
        return naming.assume_equipped(t, seat, definition)
    return things[0]


def _check_activation(t: Table, card: Card, index: int, context: Context) -> None:
    ability, thing, seat = card.activations[index][0], context.source, context.seat
    if t.zone_of(thing) == "hero" and (source := board.forbids(t, seat, "no abilities")):
        t.illegal(f"{card.key} has lost its abilities to {source}.", "CR 1.7.7")
    if not _uses_left(t, thing, ability, index):
        message = f"{card.key} has already been used this turn."
        manual.unless_allowed(t, message, "CR 5.2.1a", manual.LIMIT, card)
    if not conditions.holds(t, ability.condition, context):
        t.illegal(f"The condition for using {card.key} is not met.", "CR 5.2.1e")
    for cost in v.within(ability.costs, v.PutCounters):
        if isinstance(cost.amount, int) and board.counters(t, thing, cost.counter) < -cost.amount:
            message = f"{card.key} has too few {cost.counter} counters."
            manual.unless_allowed(t, message, "CR 5.1.8a", manual.COUNTERS, card)


def _use_manual_text(t: Table, d: Declaration, card: Card) -> None:
    """There is nothing that the engine knows how to use, but manual text may offer something."""
    if card.automated and not manual.in_play(t, manual.WEAPON):
        t.refuse(f"{card.key} has no ability to activate, and offers nothing now.", "CR 5.2.2")
    if not passing.implied(t):
        public = (each for each in t.state.things.values() if each.audience == EVERYONE)
        if not any((each.owner, each.card) == (d.actor, card.key) for each in public):
            t.refuse(f"{d.actor} has no {card.key} face up to use.", "CR 1.7.4")
        if late := passing.reach_window(t, d, "instant"):
            t.refuse(*late)
    passing.let_stack_resolve(t, d)
    passing.note_response(t)
    passing.declared(t, f"{d.actor} used {card.key}")
    t.pin(t.read_card(card.key))
    manual.flag(t, card)
    for text in d.clause("pitch"):
        costs.pitch(t, d.actor, text, None)
    machine.run(t)
