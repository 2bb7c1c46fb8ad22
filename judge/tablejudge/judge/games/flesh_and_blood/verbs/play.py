"""`play`: putting a card on the stack (CR 5.1)."""

from functools import partial

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE, Definition, Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import may_be_same, one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from .. import abilities as v
from ..cards import keywords
from ..cards.card import Card, card_of
from ..effects import defenders, moves, resolve, triggers
from ..model import queries, slots
from ..model.records import INVENTORY, Attack, Context, Layer, LayerKind, Played
from ..objects import ability_index, continuous, doubts, objects, restrictions
from ..objects.history import Event
from ..objects.objects import Object
from ..play import permissions, price
from ..play.permissions import Permission
from ..turn import priority
from . import numbers
from .reading import announce, card_names, costs, modes_and_targets, passes, pitching

ZONES = ("hand", "arsenal", "banished", "graveyard", "deck")


def play(t: Table, d: Declaration) -> None:
    seat, text = d.actor, d.only("one card")
    zone = one_of(d.single("from") or "hand", ZONES, "a zone to play from")
    if text == UNNAMED:
        raise UnreadableError("A played card must be named. If need be, define it with `card`.")
    definition = t.card_keyed(text) or _read_card(t, d, text, zone)
    card, choice = card_of(definition), modes_and_targets.modal(card_of(definition))
    defends = ("defense",) * (card.timing == "defense reaction")
    card_names.need_colour(card, "cost", "power", "life", "text", *defends)
    t.line.say(OBJECTS, t.pin(definition))
    if "event" in card.types:
        _flip_event(t, d, definition)
        return
    if card.timing is None:
        hint = " To activate it, say `use`." if card.activations else ""
        t.refuse(f"{card.key} is not a card that can be played.{hint}", "CR 8.1")
    context = Context(seat, name=card.key, played_from=zone)
    modes = modes_and_targets.choose_modes(t, d, card, context) if choice and choice.halves else []
    context = with_sides(card, modes, context)
    _reach_window(t, d, card, context)
    if not d.has("from") and _only_in_arsenal(t, seat, definition):
        zone = "arsenal"
    thing = _take_to_play(t, seat, zone, definition)
    context = replace(context, source=thing, played_from=zone)
    if zone == "arsenal" and not queries.is_face_down(t, thing):
        context = replace(context, marks=(*context.marks, "played face up"))
    pending = announce.pending(card, context)
    used = permissions.relied_on(t, pending)
    _check_play(t, pending, used)
    if used:
        context = permissions.marked(context, used)
        pending = announce.pending(card, context)
    link = queries.active_link(t)
    defending = card.timing == "defense reaction"
    limit = defenders.limit(t, link, seat, [(card, zone)]) if link and defending else None
    if defending and (bar := restrictions.forbidding(t, "defend", seat, objects.of(t, thing))):
        limit = f"{bar.context.name} does not let {card.key} defend.", "CR 7.4.2c"
    if limit:
        doubts.unless_allowed(t, *limit, seat, ("defenders", "dominate"), link)

    extras = price.extra_costs(t, pending)
    if card.x_costs or (extras and price.has_x(extras)):
        context = costs.declare_x(t, d, context, tuple(e for each in extras for e in each.costs))
    modes = modes or modes_and_targets.choose_modes(t, d, card, context)
    chosen = [choice.modes[each] for each in modes] if choice else []
    if "melded" in context.marks:
        chosen[1] = modes_and_targets.with_own_targets(chosen[1])
    effects = modes_and_targets.resolution((*(a for mode in chosen for a in mode), *card.abilities))
    is_blank = continuous.abilities_lost_to(t, pending)
    context = modes_and_targets.aim(
        t, d, card, () if is_blank else effects, context, card.is_attack
    )
    numbers.doubt_target(t)
    passes.declared(t, f"{seat} played {card.key}", "CR 5.1")
    moves.move(t, thing, "stack")
    if card.is_attack:
        context = announce.declare_attack(
            t, context, weapon=False, copy=modes_and_targets.copy_named(d)
        )
    if chosen or used:
        gained = v.as_grants(a for mode in chosen for a in mode)
        permitted = (grant for each in used for grant in each.grant.grants)
        announce.give(t, context, context.attack or thing, (*gained, *permitted))
    context = _pay(t, d, card, context, used)

    layer = Layer(LayerKind.ATTACK if card.is_attack else LayerKind.CARD, context, effects)
    layers = [replace(layer, forced=bool(limit))]
    if "melded" in context.marks:  # The right side resolves first, and by itself (CR 5.3.4d).
        left, right = map(modes_and_targets.resolution, chosen)
        layers = [replace(layer, effects=left), Layer(LayerKind.HALF, context, right)]
    announce.finish(t, layers, Object(thing, card, context), timing_of(card, context) == "action")


def _read_card(t: Table, d: Declaration, text: str, zone: str) -> Definition:
    hand_is_known = all(t.thing(each).card for each in t.zone(d.actor, "hand"))
    zones = ("hand", "arsenal") if hand_is_known and not d.has("from") else (zone,)
    return t.read_any_variant(text, card_names.known_in(t, d.actor, *zones))


def _flip_event(t: Table, d: Declaration, definition: Definition) -> None:
    """The event deck is no seat's and is not in the record, so the line says what came up."""
    if t.setup.dealt or t.own_seat:
        t.refuse("Only a judge or scribe at a table can record a card of the event deck.")
    passes.let_stack_resolve(t, d)
    passes.note_response(t)
    card = card_of(definition)
    passes.declared(t, f"{d.actor} flipped {card.key}")
    thing = t.create(d.actor, INVENTORY, definition)
    t.move(thing, "stack")
    context = Context(d.actor, thing, card.key)
    queries.push(t, Layer(LayerKind.CARD, context, modes_and_targets.resolution(card.abilities)))
    queries.change_flow(t, passes=0)
    priority.run(t)


def with_sides(card: Card, modes: list[int], context: Context) -> Context:
    """Mark which side of a split card is played, or that it is melded.

    The turn's history keeps the mark.
    """
    if not (card.sides and modes):
        return context
    return replace(context, marks=("melded" if len(modes) > 1 else list(card.sides)[modes[0]],))


def timing_of(card: Card, context: Context) -> v.Timing:
    assert card.timing
    if card.sides and "action" in (card.side(context.marks) or card).types:
        return "action"
    return card.timing


def _reach_window(t: Table, d: Declaration, card: Card, context: Context) -> None:
    window: passes.Window = "attack" if card.is_attack else timing_of(card, context)
    if window == "action":
        passes.let_stack_resolve(t, d)
        likely = _likely_copies(t, context.seat, context.played_from, card)
        o = announce.pending(card, replace(context, source=next(iter(likely), 0)))
        window = "instant" if permissions.is_as_instant(t, o) else window
    if late := passes.reach_window(t, d, window):
        doubts.unless_allowed(t, *late, context.seat, ("timing",), card)
    passes.note_response(t)


def _only_in_arsenal(t: Table, seat: str, definition: Definition) -> bool:
    arsenal = t.zone(seat, "arsenal")
    if not (arsenal and card_names.copies(t, arsenal, definition.key)):
        return False
    hand = t.zone(seat, "hand")
    return not any(knowledge.could_be(t, each, partial(may_be_same, definition)) for each in hand)


def _likely_copies(t: Table, seat: str, zone: str, card: Card) -> list[ObjectId]:
    """The copies of a card that some effect applies to. A line most likely means one of those."""
    if not (effects := queries.in_force(t)):
        return []
    favoured = {each.on for each in effects}
    favoured |= {e for each in effects if each.next for e in each.next.kind.things}
    things = (e for e in t.zone(seat, zone) if t.thing(e).card in ("", card.key, card.name))
    return [each for each in things if each in favoured]


def _take_to_play(t: Table, seat: str, zone: str, definition: Definition) -> ObjectId:
    if zone != "hand":
        t.line.say("from", zone)
    owner, likely = seat, _likely_copies(t, seat, zone, card_of(definition))
    if zone == "deck":
        if t.setup.dealt and not continuous.on_hero(t, seat, v.MayLook):
            t.refuse(f"Nothing lets {seat} play a card from their deck.", "CR 5.1.1a")
        likely = list(t.zone(seat, zone)[:1])
    elif not likely and (theirs := _permitted_of_another(t, seat, zone, card_of(definition))):
        owner, likely = t.thing(theirs[0]).owner, theirs
    # An effect can let a card be played that lies face down, where no line could otherwise find it.
    if zone == "banished" and owner == seat and (thing := knowledge.find(t, likely, definition)):
        return thing
    if zone == "banished" and implied(t):
        copies = card_names.copies(t, t.zone(seat, zone), definition.key)
        if copies and all(queries.is_face_down(t, each) for each in copies):
            t.illegal(f"{definition.key} is face down, and cannot be played.", "CR 5.1.2b")
            return copies[0]
    besides = [each for each in t.zone(owner, zone) if each not in likely] if likely else []
    return knowledge.take(t, owner, zone, definition, besides=besides)


def _permitted_of_another(t: Table, seat: str, zone: str, card: Card) -> list[ObjectId]:
    """Other seats' face-up copies of the card that an effect lets this seat play."""
    if (v.MayPlay, "") not in ability_index.of(t).given:
        return []
    things = (each for other in queries.opponents(t, seat) for each in t.zone(other, zone))
    shown = (
        e for e in things if t.thing(e).audience == EVERYONE and t.thing(e).card in ("", card.key)
    )
    played = (announce.pending(card, Context(seat, e, card.key, played_from=zone)) for e in shown)
    return [o.thing for o in played if permissions.is_playable(t, o)]


def _check_play(t: Table, o: Object, used: list[Permission]) -> None:
    context = o.context
    card, seat, zone = o.card, o.seat, context.played_from
    assert card
    if not permissions.allow(t, o, used):
        message = f"Nothing lets {seat} play {card.key} from {zone}."
        doubts.unless_allowed(t, message, "CR 5.1.1a", seat, ("place",), o)
    if "arrow" in card.types:
        weapons = [each for each in slots.equipped(t, seat) if "weapon" in each.types]
        no_bow = (weapons or t.setup.dealt) and not any("bow" in each.types for each in weapons)
        if zone != "arsenal" or no_bow:
            message = "An arrow is played only from arsenal, and only with a bow."
            doubts.unless_allowed(t, message, "CR 8.2.6a", seat, ("place",), o)
        elif not weapons:
            t.unverified(f"An arrow needs a bow, and the record has none of {seat}'s.", "CR 8.2.6a")
    link = queries.active_link(t)
    if card.timing == "defense reaction" and link and link.aimed_at:
        t.illegal("No defense reaction can be played for an ally or an aura.", "CR 8.2.8d")
    if forbidden := permissions.prohibition(t, o, timing_of(card, context) == "action"):
        doubts.unless_allowed(t, *forbidden, seat, ("restriction",), o)


# Costs


def marked(context: Context, paid: list[v.ExtraCost]) -> Context:
    return replace(context, marks=(*context.marks, *(each.mark for each in paid if each.mark)))


def _is_declared(
    t: Table, d: Declaration, payment: costs.Payment, o: Object, extra: v.ExtraCost
) -> bool:
    if not extra.optional:
        return True
    if clauses := costs.clauses_of(extra.costs, extra.mark):
        return any(map(payment.offers, clauses))
    if d.has("pay") or v.Pay(None) in extra.costs:
        return d.has("pay") or bool(o.context.hints)
    # Pitching past the plain cost can only mean that the additional one is being paid.
    plain = sum(part.amount for part in price.of(t, o, (), permissions.relied_on(t, o)))
    return d.has("pitch") and pitching.held_before_last(t, d.actor, d.clause("pitch")) >= plain


def _with_one_alternative(
    t: Table, payment: costs.Payment, paid: list[v.ExtraCost], context: Context
) -> list[v.ExtraCost]:
    """Only one alternative cost can be paid (CR 5.1.3c): the one that the named cards suit."""
    offered = [each for each in paid if each.alternative]
    suited = [each for each in offered[1:] if payment.suits(t, each.costs, context)]
    return [each for each in paid if not each.alternative or each is (suited or offered)[0]]


def _open_payment(t: Table, d: Declaration, o: Object, paid: list[v.ExtraCost]) -> int:
    """The resources that `; pay` gives beyond any fixed additional cost."""
    offers = [each for extra in paid for each in extra.costs if isinstance(each, v.Pay)]
    card, hints = o.card, len(o.context.hints)
    assert card
    if card.x_costs or price.has_x(paid) or not (offers or d.has("pay")):
        return 0
    fixed = price.points(t, tuple(offers), o.context)
    is_open = v.Pay(None) in offers
    # An open amount buys one target a resource.
    said = number(d.single("pay"), "The payment", 99) if d.clause("pay") else fixed or hints
    if not offers or not (is_open or said == fixed):
        message = f"{card.key} offers no additional cost of {said} now."
        doubts.unless_asked(t, message, "CR 5.1.3b", d.actor, card)
    t.line.say("pay", str(said))
    return said - fixed


def _pay(t: Table, d: Declaration, card: Card, context: Context, used: list[Permission]) -> Context:
    seat, payment = context.seat, costs.Payment(d)

    def announced(context: Context) -> Object:
        attack = t.get(Attack, context.attack)
        if attack and attack.context is not context:
            attack = t.put(replace(attack, context=context))
        o = announce.pending(card, context)
        return Object(attack.id, card, o.context, attack) if attack else o

    o = announced(context)
    paid: list[v.ExtraCost] = []
    for extra in price.extra_costs(t, o):
        # A card may have a cost twice, and the line pays it again by naming a further card.
        named = max(map(payment.count, costs.clauses_of(extra.costs, extra.mark)), default=0)
        if paid.count(extra) < max(1, named) and _is_declared(t, d, payment, o, extra):
            paid.append(extra)
    more = 0
    if paid or d.has("pay"):
        paid = _with_one_alternative(t, payment, paid, context)
        more = _open_payment(t, d, o, paid)
        context = replace(marked(context, paid), that=more)
        o = announced(context)
    parts = [*price.of(t, o, paid, used), *[Part(more, "additional cost")] * bool(more)]
    is_action = timing_of(card, context) == "action" and not any(e.grant.as_instant for e in used)
    permissions.use_up(t, used)
    announce.take_next_effects(t, o, o.id)
    chi = sum(price.points(t, each.costs, context, "chi") for each in paid)
    context = replace(context, spent=costs.pay_points(t, d, card.key, parts, card, chi))
    if is_action:
        costs.pay_action_point(t, seat, card.key, card)
    outcomes = []
    for extra in paid:
        after = costs.pay_effects(t, payment, extra.costs, context, card, extra.mark)
        context = replace(
            context, spent=after.spent, paid_card=after.paid_card, variables=after.variables
        )
        outcomes.append((extra, after))
    costs.pay_what_is_left(t, payment, context, card)
    context = costs.doubt_unnamed(t, (*keywords.printed(card), *paid), context)
    announced(context)
    if not context.attack:
        t.put(Played(context.source, context))
    for extra, after in outcomes:
        _after_paying(t, extra, replace(after, spent=context.spent))
    for mark in filter(None, (each.grant.mark for each in used)):
        triggers.announce(t, Event(mark, seat, context.attack or context.source))
    return context


def _after_paying(t: Table, extra: v.ExtraCost, context: Context) -> None:
    if not context.did:
        return
    if extra.mark and extra.mark != "charged":  # Charging is noticed as the card moves.
        shown = (
            queries.named(t, e.card).types for e in context.spent if e.how == "revealed" and e.card
        )
        tags = tuple(sorted({word for types in shown for word in types}))
        played = objects.of(t, context.attack or context.source)
        triggers.announce(t, Event(extra.mark, context.seat, played, tags=tags))
    # What it gains is immediate (CR 5.4.4d); anything else is a trigger (CR 5.4.4c).
    steps = [each for effect in extra.then for each in getattr(effect, "then", (effect,))]
    if all(map(_is_a_gain, steps)):
        resolve.settle(t, extra.then, context)
    else:
        triggers.put(t, extra.then, context)


def _is_a_gain(effect: v.Effect) -> bool:
    if isinstance(effect, v.Unknown):
        return not any(isinstance(each.of, v.Hero) for each in effect.footprint)
    return isinstance(effect, v.Apply)
