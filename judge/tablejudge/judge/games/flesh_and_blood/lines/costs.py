"""Paying for a card or an ability (CR 1.14, 5.1.6 to 5.1.9)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, is_number, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE, Definition, Part
from tablejudge.judge.kernel.names import counted, fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ..cards.card import COLOURS, Card, card_of
from ..rules import board, conditions, effects, keywords, manual, moves, picks, triggers
from ..rules.records import Context, Shortfall
from ..rules.triggers import Happened
from ..text import vocabulary as v
from . import naming, passing

CARD_CLAUSES: dict[str, tuple[v.Pick, v.Destination | None]] = {
    "discard": (v.Pick("hand"), "discard"),
    "reveal": (v.Pick("hand"), None),
    "banish": (v.Pick("graveyard"), "banished"),
    "bottom": (v.Pick("hand"), "bottom"),
    "boost": (v.Pick("deck", how="top"), "banished"),
}
"""The clauses that pay a cost with a card: where it comes from unless the text says, and goes."""


def extra_cost(card: Card) -> v.ExtraCost | None:
    return next((a for a in keywords.expanded(card.abilities) if isinstance(a, v.ExtraCost)), None)


def clause_of(cost: v.ExtraCost) -> str:
    match cost.costs:
        case (v.Pick(how="top"), _):
            return "boost"
        case (_, v.Send(_, to)):
            return "banish" if to == "banished" else to
        case (_, v.Reveal()):
            return "reveal"
    return "pay"


def _pitch_value(t: Table, seat: str, text: str) -> tuple[Definition | None, int | None]:
    """A card, a bare colour, or `?`, whose value is None."""
    if text == UNNAMED:
        return None, None
    if fold(text) in COLOURS:
        return None, COLOURS.index(fold(text)) + 1
    definition = t.read_card(text, naming.known_in(t, seat, "hand"))
    return definition, card_of(definition).pitch or 0


def pitched_before_last(t: Table, seat: str, texts: Sequence[str]) -> int:
    """What the seat holds when it pitches the last of these cards."""
    values = [_pitch_value(t, seat, text)[1] or 0 for text in texts[:-1]]
    return t.value(seat, "resources") + sum(values)


def pitch(t: Table, seat: str, text: str, cost: int | None, card: Card | None = None) -> None:
    """Pitch one card towards a cost. With no cost given, the engine cannot know it."""
    definition, value = _pitch_value(t, seat, text)
    held = t.value(seat, "resources")
    if definition is None and t.setup.dealt:
        raise UnreadableError("In a dealt match, name the card that is pitched.")
    thing = knowledge.take(
        t, seat, "hand", definition, fits=lambda each: value in (None, card_of(each).pitch)
    )
    name = definition.key if definition else COLOURS[value - 1] if value else UNNAMED
    t.line.say("pitch", name)
    if value is None:
        t.unverified("A pitched card has no name or colour, and was taken to cover the cost.")
        value = min(3, max(1, (cost or 0) - held))
    elif not value:
        t.illegal(f"{name} has no pitch value.", "CR 1.14.3a")
    if cost is not None and held >= cost:
        message = f"The cost of {cost} was already covered when {name} was pitched."
        manual.unless_allowed(t, message, "CR 1.14.3b", manual.COST, card)
    passing.declared(t, f"{seat} pitched", "CR 1.14.3")
    moves.move(t, thing, "pitch")
    moves.gain(t, seat, "resources", value, f"pitched {name}", "CR 1.14.3")
    if pitched := board.card(t, thing):
        manual.note(t, pitched, manual.ON_PITCH)
        triggers.announce(t, Happened("pitched", seat, thing))


def pay_resources(
    t: Table, d: Declaration, name: str, parts: Sequence[Part], card: Card | None = None
) -> None:
    """An unpaid cost leaves 0 and a note, so that one error does not flag every later play."""
    seat, cost = d.actor, max(0, sum(part.amount for part in parts))
    for text in d.clause("pitch"):
        pitch(t, seat, text, cost, card)
    paid = min(cost, t.value(seat, "resources"))
    if paid < cost:
        message = f"{name} costs {cost}, and {seat} paid {paid}."
        manual.unless_allowed(t, message, "CR 5.1.7a", manual.COST, card)
        t.put(Shortfall(seat, f"{counted(cost - paid, 'resource')} unpaid for {name}"))
    if paid:
        t.because(f"{seat} paid for {name}", "CR 5.1.7")
        working = (*parts, Part(paid - cost, "unpaid")) if paid < cost else tuple(parts)
        t.add_value(seat, "resources", Part(-paid, "cost", "CR 5.1.6", parts=working))


def pay_action_point(t: Table, seat: str, name: str, card: Card) -> None:
    if t.value(seat, "actions"):
        t.because(f"{seat} paid for {name}", "CR 5.1.7")
        moves.gain(t, seat, "actions", -1, name, "CR 8.1.1c")
    else:
        message = f"{seat} has no action point for {name}."
        # The card's own go again comes too late to pay for it.
        own = card if any(manual.TIMING.search(each.text) for each in card.manual) else None
        manual.unless_allowed(t, message, "CR 8.1.1c", manual.ACTIONS, own)
        t.put(Shortfall(seat, f"an action point unpaid for {name}"))


def optional_payment(
    t: Table, d: Declaration, card: Card, context: Context, cost: int
) -> int | None:
    """The resources offered for an additional cost, or None if it is not paid."""
    extra = extra_cost(card)
    offer = extra.costs[0] if extra and conditions.holds(t, extra.condition, context) else None
    if d.has("pay"):
        asked = offer.amount if isinstance(offer, v.Pay) else None
        paid = number(d.single("pay"), "The payment", 99) if d.clause("pay") or not asked else asked
        if not isinstance(offer, v.Pay) or asked not in (None, paid):
            message = f"{card.key} offers no additional cost of {paid} now."
            manual.unless_allowed(t, message, "CR 5.1.3b", manual.COST, card)
    elif isinstance(offer, v.Pay) and offer.amount is None and context.hints:
        paid = len(context.hints)  # An open amount buys one target a resource.
    elif extra and isinstance(offer, v.Pay) and offer.amount:
        # Pitching past the plain cost can only mean that the additional one is being paid.
        beyond = d.has("pitch") and pitched_before_last(t, d.actor, d.clause("pitch")) >= cost
        if extra.optional and not beyond:
            return None
        paid = offer.amount
    else:
        return None
    t.line.say("pay", str(paid))
    return paid


def pay_with_cards(
    t: Table, d: Declaration, card: Card, context: Context, *, activated: bool = False
) -> Context:
    """Pay the additional cost that takes a card, and any that the line claims the card has."""
    extra = extra_cost(card)
    if extra and (activated or not conditions.holds(t, extra.condition, context)):
        extra = None
    for clause, (pick, to) in CARD_CLAUSES.items():
        if extra and clause == clause_of(extra) and (d.has(clause) or not extra.optional):
            assert isinstance(extra.costs[0], v.Pick)
            text = d.single(clause) if d.clause(clause) else UNNAMED
            context = _pay_with_card(t, text, clause, extra.costs[0], to, context)
        elif d.has(clause):
            message = f"{card.key} has no such cost as `{clause}`."
            manual.unless_allowed(t, message, "CR 5.1.3b", manual.ANYTHING, card)
            for text in d.clause(clause) or (UNNAMED,):
                _pay_with_card(t, text, clause, pick, to, context)
    reads_it = v.within(keywords.expanded(card.abilities), v.PaidWith)
    if extra and any(conditions.paid_with(t, each.kind, context) is None for each in reads_it):
        conditions.depends_on_unknown(t, card.key)
    return context


def _pay_with_card(
    t: Table, text: str, clause: str, pick: v.Pick, to: v.Destination | None, context: Context
) -> Context:
    seat, name = context.seat, context.name
    thing = _card_for(t, text, clause, pick, context)
    if thing is None:
        t.illegal(f"{seat} has no card to {clause} for {name}.", "CR 5.1.8a")
        t.line.say(clause)
        return context
    fits = conditions.thing_fits(t, thing, pick.kind)
    if fits is None:
        conditions.depends_on_unknown(t, name)
    elif not fits:
        t.illegal(f"That is not a card that {name} lets {seat} {clause}.", "CR 5.1.8a")
    key = t.thing(thing).card
    if not (t.setup.dealt and pick.how != "choose"):
        told = key if text != UNNAMED or t.setup.dealt else UNNAMED
        t.line.confide(clause, told, (seat,) if to == "bottom" else EVERYONE)
    elif clause == "boost":
        t.line.say(clause)
    passing.declared(t, f"{seat} paid the additional cost of {name}", "CR 5.1.9")
    if to is None:
        t.show(thing)
    else:
        effects.send(t, thing, to)
    spent = key if to in ("discard", "banished") else None
    # A known card's id stays out of the context, which is public.
    return replace(context, did=True, paid_with=spent, paid_card=0 if key or not to else thing)


def name_late(t: Table, seat: str, text: str) -> bool:
    """Name the card that the seat's latest play put under its deck, if nobody has."""
    played = [each for each in board.stack(t) if each.kind != "trigger"]
    if not played or board.question(t) or text == UNNAMED or is_number(text):
        return False
    layer, thing = played[-1], played[-1].context.paid_card
    if layer.context.seat != seat or t.zone_of(thing) != "deck":
        return False
    definition = t.read_card(text, knowledge.known(t, [thing]))
    t.line.confide(OBJECTS, definition.key, (seat,))
    passing.declared(t, f"{seat} chose for {layer.context.name}")
    others = [each for each in t.zone(seat, "deck") if each != thing]
    knowledge.take(t, seat, "deck", definition, besides=others)
    t.put(replace(layer, context=replace(layer.context, paid_card=0)))
    return True


def _card_for(t: Table, text: str, clause: str, pick: v.Pick, context: Context) -> int | None:
    seat, things = context.seat, t.zone(context.seat, pick.zone)
    by_dealer = t.setup.dealt and pick.how != "choose"
    if text != UNNAMED:
        if by_dealer:
            t.refuse(f"The dealer picks the card to {clause}: leave it out.", "CR 5.1.9")
        besides = things[1:] if pick.how == "top" else ()
        definition = t.read_card(text, naming.known_in(t, seat, pick.zone))
        return knowledge.take(t, seat, pick.zone, definition, besides=besides)
    if by_dealer and pick.how == "random":
        return next(iter(picks.at_random(t, seat, pick.zone, 1)), None)
    choices = {t.thing(each).card for each in picks.candidates(t, seat, pick)}
    if pick.how == "choose" and len(choices) > 1 and (t.setup.dealt or pick.zone != "hand"):
        raise UnreadableError(f"Say which card with `; {clause} CARD`.")
    # A revealed card stays where it is, so any that is known to fit will do.
    if clause == "reveal" and (
        sure := [c for c in things if conditions.thing_fits(t, c, pick.kind)]
    ):
        return sure[0]
    return next(iter(picks.unnamed(t, seat, pick, 1, ())), None)
