"""`use`: activating an ability (CR 5.2), or accepting an optional effect."""

from msgspec.structs import astuple, replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import Declaration, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE, Definition, Part
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from .. import abilities as v
from ..cards import keywords
from ..cards.card import Card, card_of
from ..effects import picks, resolve
from ..model import queries, slots
from ..model.instructions import QuestionKind, Reply
from ..model.records import INVENTORY, Assumed, Context, Layer, LayerKind, PastEvent, Step, Used
from ..objects import (
    ability_index,
    amounts,
    characteristics,
    continuous,
    doubts,
    history,
    holes,
    objects,
    restrictions,
    spreading,
)
from ..objects.objects import Object
from ..play import permissions, price
from ..turn import priority
from . import choose, manual_effects
from .reading import announce, card_names, costs, modes_and_targets, passes, pitching

Uses = tuple[v.Activated, ...]

_GO_AGAIN = v.Keyword("go again")


def use(t: Table, d: Declaration) -> None:
    seat = d.actor
    text, copy = card_names.split_copy(d.only("one card"))
    known = [*card_names.at_work(t, seat), *_held_with_a_use(t, seat), *_lingering(t, seat)]
    if not any(fold(each.name).startswith(fold(t.library.split(text)[0])) for each in known):
        known = card_names.known_in(t, "", "stack", "chain")  # A defender, or the opponent's offer.
    definition = card_names.read_in_play(t, text, known)
    card = card_of(definition)
    card_names.need_colour(card, "text")
    t.line.say(OBJECTS, card_names.with_copy(card.key, copy))
    if _waits_in_inventory(card):
        _show_from_inventory(t, d, definition)
        return
    _await_arrival(t, d, card)
    # A card that has destroyed itself to make an offer later has no ability left to activate.
    spent = card.is_equipped and not card_names.in_arena(t, seat, definition)
    if choose.accept(t, d, card, bool(card.activations) and not spent):
        return
    if manual_effects.accept(t, d, card):
        return
    if hidden := hidden_trigger(card):
        _show_hidden_trigger(t, d, definition, hidden)
        return
    about_to_give = any(v.within([each.effects for each in queries.stack(t)], v.Text))
    if about_to_give or (not card.activations and (v.Text, "") in ability_index.of(t).statics):
        passes.let_stack_resolve(t, d)
    copies = card_names.copies(t, t.zone(seat, "arena"), card.key)
    uses = activations(t, copies[0]) if copies else _held_activations(t, seat, card)
    if not uses:
        _use_manual_text(t, d, card)
        return
    index = _which_ability(t, d, card, len(uses))
    ability = uses[index]
    passes.let_stack_resolve(t, d)  # What is on the stack may let it be used as an instant.
    if (
        copies
        and t.zone_of(copies[0]) == "arena"
        and ability.timing == "action"
        and permissions.is_as_instant(t, replace(objects.of(t, copies[0]), activation=ability))
    ):
        ability = replace(ability, timing="instant")
    if late := passes.reach_window(t, d, "attack" if ability.attack else ability.timing):
        doubts.unless_allowed(t, *late, seat, ("timing",), card)
    passes.note_response(t)
    context = context_for(t, _source(t, seat, definition, copy, uses, index))
    context = replace(context, seat=seat)
    if price.has_x(ability.costs):
        context = costs.declare_x(t, d, context, ability.costs)
    _check_activation(t, announce.pending(card, context, ability), index)
    effects = () if ability.attack else ability.effects
    context = modes_and_targets.aim(t, d, card, effects, context, ability.attack)
    passes.declared(t, f"{seat} used {card.key}", "CR 5.2")
    if ability.limit:
        t.put(Used(context.source, f"ability {index}"))
    _activate(t, d, card, ability, context)


def _await_arrival(t: Table, d: Declaration, card: Card) -> None:
    """A weapon or equipment that the stack is about to bring was not there all along."""
    if card.is_equipped and not passes.settled(t) and card_names.may_be_unstated(t, d.actor, card):
        restore = t.savepoint()
        if not (
            implied(t)
            and not d.has("respond")
            and passes.pass_until(t, lambda: passes.settled(t), in_rounds=True)
            and card_names.copies(t, t.zone(d.actor, "arena"), card.key)
        ):
            restore()


def activations(t: Table, thing: ObjectId) -> Uses:
    """A card's printed abilities, and then those that it has been given."""
    card = queries.card(t, thing)
    given = continuous.abilities(t, thing) if t.zone_of(thing) in ("arena", "hand") else ()
    gained = (e.ability for e in given if e.gained and isinstance(e.ability, v.Activated))
    return (*(card.activations if card else ()), *gained)


def _held_activations(t: Table, seat: str, card: Card) -> Uses:
    """What a card would have in the seat's hand, without asking whether it is there."""
    held = (Object(each, card, Context(seat, each, card.key)) for each in t.zone(seat, "hand")[:1])
    given = [each.ability for o in held for each in continuous.abilities(t, o) if each.gained]
    return (*card.activations, *(e for e in given if isinstance(e, v.Activated) and e.zone))


def context_for(t: Table, thing: ObjectId) -> Context:
    """An ability of an attack card on the chain is that attack's. A weapon's is its own."""
    o = objects.of(t, thing)
    context = replace(
        o.context, targets=(), hints=(), target_seat="", more_seats=(), spent=(), did=False
    )
    return objects.follow(t, context, (thing,))


def _activate(t: Table, d: Declaration, card: Card, ability: v.Activated, context: Context) -> None:
    # Of a choice of costs, the line pays the one that it names cards for, or else the first.
    ways = price.ways_to_pay(ability)
    ability = max(ways, key=lambda each: sum(map(d.has, costs.clauses_of(each.costs))))
    effects, bearer = ability.effects, NO_OBJECT
    o = announce.pending(card, context, ability)
    if ability.attack:
        context = announce.declare_attack(
            t, context, weapon=True, copy=modes_and_targets.copy_named(d)
        )
        bearer, attack = context.attack, queries.attack(t, context.attack)
        o = Object(bearer, card, announce.pending(card, context).context, attack, ability)
        announce.give(t, context, bearer, tuple(map(_as_grant, effects)))
        effects = ()
    elif not characteristics.may_gain(t, o, "go again"):
        context = replace(context, marks=(*context.marks, "no go again"))
    elif characteristics.has_keyword(t, o, "go again"):
        effects += (v.GoAgain(),)
    parts, payment = price.of(t, o), costs.Payment(d)
    announce.take_next_effects(t, o, bearer)
    pitched = costs.pay_points(
        t, d, card.key, parts, card, price.points(t, ability.costs, context, "chi")
    )
    if ability.timing == "action":
        costs.pay_action_point(t, context.seat, card.key, card)
    context = costs.pay_effects(t, payment, ability.costs, replace(context, spent=pitched), card)
    costs.pay_what_is_left(t, payment, context, card)
    context = costs.doubt_unnamed(t, (ability,), context)
    layer = Layer(LayerKind.ATTACK if ability.attack else LayerKind.ABILITY, context, effects)
    announce.finish(t, [layer], o, ability.timing == "action")


def _as_grant(effect: v.Effect) -> v.Grant:
    """Turn an effect that follows "Attack" in an ability into a grant to that one attack."""
    match effect:
        case v.If(condition, (v.Apply(_, grants),)):
            return v.Text(v.Static("this", grants, condition))
        case v.Apply(_, grants):
            return v.Text(v.Static("this", grants))
    return _GO_AGAIN


def _which_ability(t: Table, d: Declaration, card: Card, count: int) -> int:
    if count == 1 and not d.has("mode"):
        return 0
    if not d.has("mode"):
        raise UnreadableError(f"{card.key} has {count} abilities. Say which with `; mode N`.")
    chosen = number(d.single("mode"), f"The ability of {card.key}", count, 1)
    t.line.say("mode", str(chosen))
    return chosen - 1


def _is_ready(t: Table, thing: ObjectId, ability: v.Activated, index: int) -> bool:
    context = context_for(t, thing)
    own = (each for each in ability.costs if not isinstance(each, v.Pick | v.Pay))
    payable = all(picks.possible(t, (e,), context) for e in own if "picked" not in astuple(e))
    return payable and permissions.has_uses_left(t, thing, ability, index)


def _source(
    t: Table, seat: str, definition: Definition, copy: int, uses: Uses, index: int
) -> ObjectId:
    """A copy for which the line is legal, if there is one."""
    card = card_of(definition)
    ability = uses[index]
    if ability.zone or (card.is_deck_card and not card.becomes_permanent):
        # Such an ability works from the hand, or while the card is on the chain.
        shared = [*t.zone("", "chain"), *t.zone("", "stack")] if not ability.zone else []
        mine = [each for each in shared if t.thing(each).owner == seat]
        if on_chain := card_names.copies(t, mine, card.key)[::-1]:
            return max(
                on_chain, key=lambda each: permissions.has_uses_left(t, each, ability, index)
            )
        if not (ability.zone or any(v.within(ability, v.Unknown))):
            t.refuse(f"{card.key} is not on the combat chain.", "CR 1.7.4")
        if ability.zone == "inventory":
            return card_names.from_inventory(t, seat, definition)
        thing = knowledge.take(t, seat, ability.zone or "hand", definition)
        t.show(thing)
        return thing
    others = (each for other in queries.opponents(t, seat) for each in t.zone(other, "arena"))
    if ability.anyone and (theirs := card_names.copies(t, others, card.key)):
        return theirs[0]
    things = card_names.in_arena(t, seat, definition, copy)
    if not things:
        doubts.unless_kept(t, "CR 1.7.4", seat, card)
        gone = (*t.zone(seat, "graveyard"), *t.zone(seat, "banished"))
        return card_names.copies(t, gone, card.key)[0]
    if fresh := [each for each in things if _is_ready(t, each, ability, index)]:
        return fresh[0]
    assumed = things[0] in (each.card for each in t.all(Assumed))
    room = "1h" in card.types and restrictions.has_room(t, seat, card)
    if (
        assumed
        and not copy
        and room
        and not permissions.has_uses_left(t, things[0], ability, index)
    ):
        return card_names.assume_equipped(t, seat, definition)
    return things[0]


def _check_activation(t: Table, o: Object, index: int) -> None:
    card, ability, thing, zone = o.card, o.activation, o.thing, t.zone_of(o.thing)
    assert card
    assert ability
    if (
        ability in card.abilities
        and zone
        and (source := continuous.abilities_lost_to(t, objects.of(t, thing)))
    ):
        t.illegal(f"{card.key} has lost its abilities to {source}.", "CR 1.7.7")
    states = {state for each in v.within(ability.condition, v.Filter) for state in each.states}
    works_hidden = v.Become("this", "face up") in ability.costs or "face down" in states
    if zone == "arena" and queries.is_face_down(t, thing) and not works_hidden:
        t.refuse("That ability does not work while its card is face down.", "CR 1.7.4")
    if zone == "chain" and objects.defended_by(t, thing) and "defending" not in states:
        t.illegal(f"That ability of {card.key} does not work while it defends.", "CR 1.7.4a")
    if not permissions.has_uses_left(t, thing, ability, index):
        message = f"{card.key} has already been used this turn."
        doubts.unless_allowed(t, message, "CR 5.2.1a", o.seat, ("limit",), o)
    if amounts.fails(t, ability.condition, o.context):
        t.illegal(f"The condition for using {card.key} is not met.", "CR 5.2.1e")
    if forbidden := permissions.prohibition(t, o, ability.timing == "action"):
        doubts.unless_allowed(t, *forbidden, o.seat, ("restriction",), o)


# Triggers of hidden cards. Asking about one would give it away, so its owner must speak up.


def hidden_trigger(card: Card) -> v.Hidden | None:
    return next((each for each in keywords.printed(card) if isinstance(each, v.Hidden)), None)


def _waits_in_inventory(card: Card) -> bool:
    triggered = (each.events for each in card.abilities if isinstance(each, v.Triggered))
    return any("in inventory" in each.states for each in v.within([*triggered], v.Filter))


def _show_from_inventory(t: Table, d: Declaration, definition: Definition) -> None:
    """Once it is shown it can trigger. At a table the same line takes up its offer."""
    passes.declared(t, f"{d.actor} showed {definition.key}", "CR 5.4.7b")
    t.move(card_names.from_inventory(t, d.actor, definition), INVENTORY, audience=EVERYONE)
    if not choose.accept(t, d, card_of(definition), has_use=False) and implied(t):
        t.refuse(f"Nothing triggers {definition.key} now.", "CR 5.4.7b")


def _lingering(t: Table, seat: str) -> list[Definition]:
    """The cards on the chain, and those whose effects the seat still has to use."""
    keys = [t.thing(e).card for e in t.zone("", "chain")]
    keys += [each.source for each in queries.in_force(t) if each.seat == seat]
    return [t.state.definitions[key] for key in keys if key in t.state.definitions]


def _held_with_a_use(t: Table, seat: str) -> list[Definition]:
    held = card_names.known_in(t, seat, "hand", "arsenal", "graveyard", "banished")
    return [e for e in held if hidden_trigger(card_of(e)) or card_of(e).activations]


def is_moment_for(t: Table, seat: str, hidden: v.Hidden) -> bool:
    flow, asked = queries.flow(t), queries.question(t)
    if hidden.moment == "end phase":
        return asked is not None and (asked.kind, asked.seat) == (QuestionKind.ARSENAL, seat)
    acted = any(each.what in ("played", "activated") for each in t.all(PastEvent))
    begins = (flow.seat, flow.step, flow.asking) == (seat, Step.ACTION, "") and not acted
    return begins and amounts.holds(t, hidden.condition, Context(seat))


def _show_hidden_trigger(
    t: Table, d: Declaration, definition: Definition, hidden: v.Hidden
) -> None:
    seat, name = d.actor, definition.key
    at_end = hidden.moment == "end phase"
    if not passes.seek(t, lambda: is_moment_for(t, seat, hidden), into_end=at_end):
        only = ", if its condition is met" * bool(hidden.condition)
        t.refuse(f"The moment to show {name} is its owner's {hidden.moment}{only}.", "CR 5.4.7b")
    equipped = card_names.in_arena(t, seat, definition) if hidden.zone == "arena" else []
    thing = equipped[0] if equipped else knowledge.take(t, seat, hidden.zone, definition)
    if not queries.is_face_down(t, thing) or (at_end and not characteristics.arsenal_room(t, seat)):
        t.refuse(f"{name} cannot be put or turned face up now.", "CR 5.4.7b")
    passes.declared(t, f"{seat} showed {name}", "CR 5.4.7b")
    context = objects.follow(t, Context(seat, thing, name), (thing,))
    if at_end:  # It leaves the hand first, so that it cannot be pitched for itself.
        context = resolve.settle(t, hidden.effects[:1], context)
    costs.pay_points(t, d, name, [Part(hidden.pay, "printed")])
    resolve.settle(t, hidden.effects[at_end:], context)
    if asked := queries.question(t):
        priority.resume(t, asked, Reply())  # The arsenal is full now.
    priority.run(t)


def _is_offer_in_doubt(t: Table, seat: str, card: Card) -> bool:
    """Whether the card would make an offer, if a card that nobody named were the right one."""
    abilities = keywords.expanded(tuple(v.within(card.abilities, v.Keyword))) + card.abilities
    optional = any(each.optional for each in v.within(abilities, v.Prevention))
    if not implied(t) or not (optional or any(v.within(abilities, v.May))):
        return False
    for thing in card_names.copies(t, t.zone(seat, "arena"), card.key):
        for each in card.abilities:
            if isinstance(each, v.Triggered) and any(v.within(each, v.May)):
                times = history.done(t, v.Done(each.events), queries.context_of(t, thing))
                if times.least < times.most:
                    return True
    restore = t.savepoint()
    passes.pass_until(t, lambda: False)
    found = any(each.message == amounts.doubt_about(card.key) for each in t.findings)
    restore()
    return found


def _use_manual_text(t: Table, d: Declaration, card: Card) -> None:
    """There is nothing that the engine knows how to use, but manual text may offer something."""
    # A weapon that the record has not met may give an ally its attack.
    unarmed = "ally" in card.types and not slots.equipped(t, d.actor) and not t.setup.dealt
    if card.automated and unarmed:
        t.unverified(f"The record has no weapon of {d.actor}'s that lets {card.key} attack.")
        return
    if card.automated and _is_offer_in_doubt(t, d.actor, card):
        amounts.depends_on_unknown(t, card.key)
        return
    # A hole may have given it an ability.
    things = card_names.copies(t, t.zone(d.actor, "arena"), card.key)
    given = [doubt for each in things for doubt in doubts.read(t, each, "abilities")]
    if card.automated and not given:
        t.refuse(f"{card.key} has no ability to activate, and offers nothing now.", "CR 5.2.2")
    if not implied(t):
        public = (each for each in t.state.things.values() if each.audience == EVERYONE)
        if not any((each.owner, each.card) == (d.actor, card.key) for each in public):
            t.refuse(f"{d.actor} has no {card.key} face up to use.", "CR 1.7.4")
        if late := passes.reach_window(t, d, "instant"):
            t.refuse(*late)
    passes.let_stack_resolve(t, d)
    passes.note_response(t)
    passes.declared(t, f"{d.actor} used {card.key}")
    t.pin(t.read_card(card.key))
    context = Context(d.actor, next(iter(things), NO_OBJECT), card.key)
    for hole in card.holes[:1]:
        holes.resolve(t, v.Unknown(hole.words), context)
    spreading.spread(t, given, v.EVERYTHING, context)
    pitching.pitch_all(t, d.actor, d.clause("pitch"), None)
    priority.run(t)
