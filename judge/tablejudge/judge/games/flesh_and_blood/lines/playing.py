"""`play`: putting a card on the stack (CR 5.1)."""

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition, Part
from tablejudge.judge.kernel.names import one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ..cards.card import Card, card_of
from ..rules import board, combat, conditions, lasting, machine, manual, moves
from ..rules.records import Context, Lasting, Layer
from ..text import vocabulary as v
from . import aiming, costs, naming, passing, stacking

_PLAYED_FROM = ("hand", "arsenal", "banished", "graveyard")


def play(t: Table, d: Declaration) -> None:
    seat, text = d.actor, d.only("one card")
    zone = one_of(d.single("from") or "hand", _PLAYED_FROM, "a zone to play from")
    if text == UNNAMED:
        raise UnreadableError("A played card must be named. If need be, define it with `card`.")
    hand_is_known = all(t.thing(each).card for each in t.zone(seat, "hand"))
    zones = ("hand", "arsenal") if hand_is_known and not d.has("from") else (zone,)
    definition = t.read_card(text, naming.known_in(t, seat, *zones))
    card = card_of(definition)
    t.line.say(OBJECTS, card.key)
    if card.timing is None:
        hint = " To activate it, say `use`." if card.activations else ""
        t.refuse(f"{card.key} is not a card that can be played.{hint}", "CR 8.1")
    if late := passing.reach_window(t, d, "attack" if card.is_attack else card.timing):
        manual.unless_allowed(t, *late, manual.TIMING, card)
    passing.note_response(t)
    if not d.has("from") and _only_in_arsenal(t, seat, definition):
        zone = "arsenal"
    thing = _take_to_play(t, seat, zone, definition)
    link = board.active_link(t)
    defending = card.timing == "defense reaction"
    limit = combat.limit_on_defenders(t, link, [(card, zone)]) if link and defending else None
    if limit:
        manual.unless_allowed(t, *limit, manual.DEFENDING)

    mode = aiming.choose_mode(t, d, card)
    effects = aiming.resolution((*card.abilities, *mode))
    context = aiming.aim(t, d, card, effects, Context(seat, thing, card.key, played_from=zone))
    passing.declared(t, f"{seat} played {card.key}", "CR 5.1")
    lasting.end(t, lambda each: each.on == thing)  # A permission to play it is spent.
    moves.move(t, thing, "stack")
    if card.is_attack:
        context = stacking.declare_attack(t, context, weapon=False)
    bearer = context.attack or thing
    gained = tuple(_as_grant(each) for each in mode if not isinstance(each, v.OnResolve))
    if gained:
        t.put(Lasting(gained, card.key, t.entry, seat, board.flow(t).turn, on=bearer))

    parts = [Part(card.cost or 0, "printed"), *stacking.take_next_effects(t, seat, card, bearer)]
    paid = costs.optional_payment(t, d, card, context, sum(part.amount for part in parts))
    if paid is not None:
        context = replace(context, paid=paid, did=True)
        parts.append(Part(paid, "additional cost"))
    costs.pay_resources(t, d, card.key, parts, card)
    if card.timing == "action":
        costs.pay_action_point(t, seat, card.key, card)
    context = _after_paying(t, card, costs.pay_with_cards(t, d, card, context))

    # A permanent's manual activation does nothing until it is used.
    unhandled = manual.note(t, card)
    layer = Layer("attack" if card.is_attack else "card", context, effects, manual=unhandled)
    stacking.finish(t, replace(layer, forced=bool(limit)))


def _as_grant(ability: v.Ability) -> v.Grant:
    if isinstance(ability, v.Keyword):
        return ability
    assert isinstance(ability, v.Static | v.Triggered)
    return v.Text(ability)


def _only_in_arsenal(t: Table, seat: str, definition: Definition) -> bool:
    hand = t.zone(seat, "hand")
    in_hand = any(knowledge.could_be(t, each, lambda d: d.key == definition.key) for each in hand)
    return not in_hand and bool(naming.copies(t, t.zone(seat, "arsenal"), definition.key))


def playable(t: Table, thing: int) -> list[Lasting]:
    return [e for e in board.in_force(t) if e.on == thing and v.Rule("playable") in e.grants]


def _take_to_play(t: Table, seat: str, zone: str, definition: Definition) -> int:
    card, things = card_of(definition), t.zone(seat, zone)
    allowed = [
        each for each in things if playable(t, each) and t.thing(each).card in ("", card.key)
    ]
    besides = [each for each in things if allowed and each not in allowed]
    thing = knowledge.take(t, seat, zone, definition, besides=besides)
    if zone != "hand":
        t.line.say("from", zone)
    permitted = any(conditions.fits(card, each.only or v.ANY_CARD) for each in playable(t, thing))
    if zone not in ("hand", "arsenal") and not permitted:
        message = f"Nothing lets {seat} play {card.key} from {zone}."
        manual.unless_allowed(t, message, "CR 5.1.1a", manual.PLACE, card)
    if "arrow" in card.types:
        weapons = [each for each in naming.equipped(t, seat) if "weapon" in each.types]
        if zone != "arsenal" or (weapons and not any("bow" in each.types for each in weapons)):
            message = "An arrow is played only from arsenal, and only with a bow."
            manual.unless_allowed(t, message, "CR 8.2.6a", manual.PLACE, card)
        elif not weapons:
            t.unverified(f"An arrow needs a bow, and the record has none of {seat}'s.", "CR 8.2.6a")
    return thing


def _after_paying(t: Table, card: Card, context: Context) -> Context:
    extra = costs.extra_cost(card)
    paid, context = context.did, replace(context, did=False)
    if context.attack:
        board.change_attack(t, context.attack, context=context)
    if extra and extra.then and paid:
        # What it gains is immediate (CR 5.4.4d); anything else is a trigger (CR 5.4.4c).
        if all(isinstance(each, v.Give | v.If) for each in extra.then):
            machine.perform(t, extra.then, context)
        else:
            t.put(Layer("trigger", context, extra.then))
    return context
