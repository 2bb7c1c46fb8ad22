"""Paying for a card or an ability (CR 1.14, 5.1.6 to 5.1.9)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, is_number, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE, Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted
from tablejudge.judge.kernel.wording import OBJECTS

from ... import abilities as v
from ...cards.card import Card, card_of
from ...effects import picks, resolve
from ...model import defaults, queries
from ...model.instructions import Question
from ...model.records import Context, LayerKind, Shortfall, Spent, UnsureAction
from ...objects import amounts, doubts, filters, holes, reads, text_reads
from . import card_choices, card_names, passes, pitching


def _yours(*zones: str) -> v.Pick:
    return v.Pick(v.Selector(v.ANY_CARD if zones else v.Filter(), zones, "you"))


CARD_CLAUSES: dict[str, v.Effects] = {
    "discard": (_yours("hand"), v.Send("picked", "discard")),
    "reveal": (_yours("hand"), v.Reveal()),
    "banish": (_yours("graveyard"), v.Send("picked", "banished")),
    "bottom": (_yours("hand"), v.Send("picked", "bottom")),
    "top": (_yours("hand"), v.Send("picked", "top")),
    "boost": (replace(_yours("deck"), how="top"), v.Send("picked", "banished")),
    "charge": (_yours("hand"), v.Send("picked", "charge")),
    "destroy": (_yours(), v.Send("picked", "destroy")),
    "with": (_yours(),),
}
"""The clauses that pay a cost with a card, and what each does where the text is manual."""
ALIASES = {"fuse": "reveal", "scrap": "banish", "tap": "with"}
"""Words that serve as well as the plain ones."""

_PAYING: dict[str | None, str] = {"boosted": "boosting", "beat chest": "beating chest"}
"""What a card that pays such a cost is moved for, which other text asks about."""
_FACE_DOWN = v.Send("picked", "banished", "down")
_INTO = {"banished": "banish", "fifth": "top", "top or bottom": "top"}


def clause_for(costs: v.Effects, place: int, mark: str | None = None) -> str:
    """The clause that names the cards for the pick at that place among the costs."""
    match costs[place + 1 : place + 2]:
        case _ if mark == "boosted":
            return "boost"
        case (v.Send(_, to),) if _INTO.get(to, to) in CARD_CLAUSES:
            return _INTO.get(to, to)
        case (v.Reveal(),):
            return "reveal"
    return "with"


def clauses_of(costs: v.Effects, mark: str | None = None) -> list[str]:
    places = (n for n, each in enumerate(costs) if isinstance(each, v.Pick))
    return list(dict.fromkeys(clause_for(costs, each, mark) for each in places))


def declare_x(t: Table, d: Declaration, context: Context, costs: v.Effects) -> Context:
    """X is what `; pay` says, or else the number of cards named for a cost of X cards."""
    counting = (n for n, each in enumerate(costs) if isinstance(each, v.Pick) and each.most == v.X)
    named = next((len(d.clause(clause_for(costs, place))) for place in counting), 0)
    x = number(d.single("pay"), "X", 99) if d.clause("pay") else named
    t.line.say("pay", str(x))
    return replace(context, x=x)


# Points


def pay_points(
    t: Table,
    d: Declaration,
    name: str,
    parts: Sequence[Part],
    card: Card | None = None,
    chi: int = 0,
) -> tuple[Spent, ...]:
    """An unpaid cost leaves 0 and a note, so that one error does not flag every later play."""
    seat, cost = d.actor, max(0, sum(part.amount for part in parts))
    reads.cost(t, seat, card, cost)
    pitched = pitching.pitch_all(t, seat, d.clause("pitch"), cost + chi, card, chi)
    if unseen := pitching.are_unseen(t):
        pitched += pitching.pitch_unseen(t, seat, cost + chi)
    short = cost + chi - pitching.held(t, seat)
    if short > 0 and pitching.use_leeway(t, seat, short) == short and not unseen:
        t.unverified(
            f"{name} is paid for only if a pitched card that nobody named gave {short} more."
            " Amend its line to give its colour.",
            "CR 1.14.3",
        )
    if t.value(seat, "chi") < chi and unseen:
        cost, chi = cost + chi, 0
    elif t.value(seat, "chi") < chi:
        message = f"{name} costs {chi} chi, and {seat} has {t.value(seat, 'chi')}."
        if any(not each.card for each in pitched):
            t.unverified(f"{message} Name the pitched card if it gave chi.", "CR 1.14.2c")
        else:
            doubts.unless_allowed(t, message, "CR 1.14.2c", seat, pitching.PRICE, card)
    # Chi is spent before resources are (CR 1.14.2d).
    in_chi = min(chi + cost, t.value(seat, "chi"))
    covered = max(0, in_chi - chi)
    paid = min(cost - covered, t.value(seat, "resources"))
    if (unpaid := cost - covered - paid) and not unseen:
        defaults.of_resources(t, seat)
        message = f"{name} costs {cost}, and {seat} paid {cost - unpaid}."
        if parts[1:]:
            terms = " + ".join(f"{each.amount} {each.source}" for each in parts)
            message += f" The cost is {terms.replace('+ -', '- ')}."
        doubts.unless_allowed(t, message, "CR 5.1.7a", seat, pitching.PRICE, card)
        holes.fall_short(t, seat, "resources", unpaid)
        t.put(Shortfall(seat, f"{counted(unpaid, 'resource')} unpaid for {name}"))
    if paid or in_chi:
        t.because(f"{seat} paid for {name}", "CR 5.1.7")
    if in_chi:
        t.add_value(seat, "chi", Part(-in_chi, "cost", "CR 1.14.2"))
    if paid:
        less = (
            Part(-covered, "paid in chi"),
            Part(-unpaid, "taken as paid" if unseen else "unpaid"),
        )
        working = (*parts, *(each for each in less if each.amount))
        t.add_value(seat, "resources", Part(-paid, "cost", "CR 5.1.6", parts=working))
    return pitched


def pay_action_point(t: Table, seat: str, name: str, card: Card) -> None:
    if t.value(seat, "actions"):
        t.because(f"{seat} paid for {name}", "CR 5.1.7")
        t.add_value(seat, "actions", Part(-1, name, "CR 8.1.1c"))
    elif (unsure := t.latest(UnsureAction)) and seat == queries.flow(t).seat:
        t.drop(unsure)
        t.unverified(
            f"{seat} has an action point for {name} only if {unsure.card} gave one, which depends"
            " on a card that nobody named. Amend a line to name it.",
            "CR 8.1.1c",
        )
    else:
        message = f"{seat} has no action point for {name}."
        doubts.unless_allowed(t, message, "CR 8.1.1c", seat, ("actions", "timing"), card)
        holes.fall_short(t, seat, "actions", 1)
        t.put(Shortfall(seat, f"an action point unpaid for {name}"))


# Costs that are effects


class Payment:
    """The cards that a line offers for costs, by clause. Each is taken once."""

    def __init__(self, d: Declaration) -> None:
        given = {each.name for each in d.clauses}
        self._left = {name: list(d.clause(name)) for name in CARD_CLAUSES if name in given}
        for alias, plain in ALIASES.items():
            if alias in given:
                self._left[plain] = [*self._left.get(plain, ()), *d.clause(alias)]
        self._used: set[str] = set()
        self._counts = {name: len(texts) for name, texts in self._left.items()}

    def count(self, clause: str) -> int:
        """How many cards the line gives in that clause."""
        return self._counts.get(clause, 0)

    def offers(self, clause: str) -> bool:
        return clause in self._left

    def suits(self, t: Table, costs: v.Effects, context: Context) -> bool:
        """Whether the first card that the line names for each pick is of its kind."""
        for place, pick in enumerate(costs):
            texts = self._left.get(clause_for(costs, place)) if isinstance(pick, v.Pick) else None
            if texts and texts[0] != UNNAMED and isinstance(pick, v.Pick):
                card = card_of(t.read_any_variant(card_names.split_copy(texts[0])[0]))
                if not filters.fits(card, filters.fixed(t, pick.group.kind, context)):
                    return False
        return True

    def has_left(self, clause: str) -> bool:
        return bool(self._left.get(clause))

    def arrange(self, t: Table, clause: str, picks_: Sequence[v.Pick], context: Context) -> None:
        """Sort a clause's cards, so that those which suit the first pick are taken first.

        Among those, a card that suits fewer of the other picks comes first.
        """

        def rank(text: str) -> tuple[bool, int]:
            known = card_names.known_in(t, context.seat, "hand", "graveyard")
            read = t.library.readings(card_names.split_copy(text)[0], known, t.state.homemade)
            kinds = (filters.fixed(t, each.group.kind, context) for each in picks_)
            suits = [
                text == UNNAMED or any(filters.fits(card_of(e), k) for e in read) for k in kinds
            ]
            return not suits[0], sum(suits)

        self._left.get(clause, []).sort(key=rank)

    def take(self, clause: str, least: int, most: int) -> list[str]:
        self._used.add(clause)
        left = self._left.setdefault(clause, [])
        taken, left[:most] = left[:most], []
        return taken + [UNNAMED] * (least - len(taken))

    def unspent(self) -> list[tuple[str, list[str]]]:
        return [(name, left) for name, left in self._left.items() if left or name not in self._used]


def pay_effects(
    t: Table,
    payment: Payment,
    costs: v.Effects,
    context: Context,
    card: Card,
    mark: str | None = None,
) -> Context:
    """Pay what is not points. `did` says whether all of it was paid."""
    paid, revealed = True, context.picked[:0]
    paying = ("cost", *filter(None, (_PAYING.get(mark),)))
    context = replace(context, marks=(*context.marks, *paying))
    for place, cost in enumerate(costs):
        if isinstance(cost, v.Pick):
            clause = clause_for(costs, place, mark)
            # One revealed card can stand for several elements (CR 8.3.17c).
            again = [each for each in revealed if picks.fits(t, each, cost, context)]
            later = enumerate(costs[place:], place)
            alike = [
                e
                for n, e in later
                if isinstance(e, v.Pick) and clause_for(costs, n, mark) == clause
            ]
            if len(alike) > 1:
                payment.arrange(t, clause, alike, context)
            elif payment.has_left(clause):
                again = []
            unseen = clause in ("bottom", "top") or _FACE_DOWN in costs
            things = tuple(again[:1]) or _cards_for(t, payment, clause, cost, context, unseen)
            context = picks.picked(t, cost, things, context)
            revealed += things * (clause == "reveal")
            paid &= bool(things) or cost.how == "all" or not amounts.amount(t, cost.least, context)
            passes.declared(t, f"{context.seat} paid a cost of {context.name}", "CR 5.1.9")
        elif isinstance(cost, v.Become) and cost.what == "picked" and not context.picked:
            continue  # X is 0.
        elif not (isinstance(cost, v.Pay) and cost.value != "life") and (paid or place == 0):
            able = picks.possible(t, (cost,), context)
            context = resolve.settle(t, (cost,), context)
            if not (able and context.did) and cost != v.Send("this", "destroy"):
                paid &= _cannot_pay(t, cost, context, card)
            context = _awaiting_a_name(t, cost, context)
    picked = tuple(each for each in context.picked if t.zone_of(each))
    marks = tuple(each for each in context.marks if each not in paying)
    return replace(context, did=paid, picked=picked, marks=marks)


def _cannot_pay(t: Table, cost: v.Effect, context: Context, card: Card) -> bool:
    if isinstance(cost, v.PutCounters):
        defaults.of_counters(t, context.source, cost.counter)
        message = f"{card.key} has too few {cost.counter} counters."
        doubts.unless_allowed(t, message, "CR 5.1.8a", context.seat, ("counters",), card)
    elif isinstance(cost, v.Become) and cost.state == "tapped":
        message = f"What {card.key} would tap is already tapped."
        doubts.unless_allowed(t, message, "CR 8.5.55a", context.seat, ("status",), card)
    elif context.picked or not isinstance(cost, v.Send | v.Reveal):
        t.illegal(f"{context.seat} cannot pay the cost of {card.key}.", "CR 5.1.8a")
    return False


def _awaiting_a_name(t: Table, cost: v.Effect, context: Context) -> Context:
    if cost == v.Send("picked", "bottom") and len(context.picked) == 1:
        unnamed = not t.thing(context.picked[0]).card
        return replace(context, paid_card=context.picked[0] * unnamed)
    return context


def _cards_for(
    t: Table, payment: Payment, clause: str, pick: v.Pick, context: Context, unseen: bool
) -> tuple[ObjectId, ...]:
    seat, name = context.seat, context.name
    least = amounts.amount(t, pick.least, context)
    asked = replace(picks.question(t, pick, context, whole=True), context=context)
    most = asked.most if pick.most is None else amounts.amount(t, pick.most, context)
    texts = payment.take(clause, asked.most if pick.how == "all" else least, most)
    by_dealer = t.setup.dealt and pick.how != "choose"
    named = [each for each in texts if each != UNNAMED]
    if by_dealer and named:
        t.refuse(f"The dealer picks the card to {clause}: leave it out.", "CR 5.1.9")
    if texts and asked.most and not named:
        text_reads.pick(t, pick, context)
    if not asked.most and not named:
        return _none_on_record(t, clause, pick, context) if texts else ()
    if by_dealer:
        if clause == "boost":
            t.line.say(clause, *(UNNAMED,) * (payment.count(clause) > 1))
        return picks.pick_cards(t, pick, context, None)
    chosen: tuple[ObjectId, ...] = ()
    for text in texts:
        thing = _one_card(t, asked, text, clause, chosen)
        told = t.thing(thing).card if text != UNNAMED or t.setup.dealt else UNNAMED
        t.line.confide(clause, told, (seat,) if unseen else EVERYONE)
        chosen += (thing,)
    if not picks.meets_needs(t, chosen, pick, context):
        t.illegal(f"Those are not the cards that {name} lets {seat} {clause}.", "CR 5.1.8a")
    return chosen


def _none_on_record(t: Table, clause: str, pick: v.Pick, context: Context) -> tuple[ObjectId, ...]:
    """The line pays with a card that the record lacks. If a hole may have given one, it did."""
    seat = context.seat
    wanted = "pay with" if clause == "with" else clause
    message = f"{seat} has no card to {wanted} for {context.name}."
    may_have = text_reads.unless_there(t, message, "CR 5.1.8a", pick.group, context)
    t.line.say(clause)
    for zone in v.COUNTS if may_have and not t.setup.dealt else ():
        if pick.group.zones == (zone,) and zone != "deck":
            holes.fall_short(t, seat, zone, 1)
            return (knowledge.add_unrecorded(t, seat, zone),)
    return ()


def _one_card(
    t: Table, asked: Question, text: str, clause: str, chosen: tuple[ObjectId, ...]
) -> ObjectId:
    pick, context = asked.pick, asked.context
    assert pick
    rest = [each for each in asked.things if each not in chosen]
    if text != UNNAMED:
        name, copy = card_names.split_copy(text)
        definition = card_names.read_among(t, name, rest)
        wrong = f"That is not a card that {context.name} lets {context.seat} {clause}."
        return card_choices.one_card(t, asked, definition, chosen, copy, (wrong, "CR 5.1.8a"))
    choices = {t.thing(each).card for each in rest}
    open_choice = pick.how == "choose" and len(choices) > 1 and asked.least < len(asked.things)
    if open_choice and (t.setup.dealt or pick.group.zones != ("hand",)):
        raise UnreadableError(f"Say which card with `; {clause} CARD`.")
    # A revealed card stays where it is, so any that is known to fit will do.
    sure = [each for each in rest if picks.fits(t, each, pick, context)]
    if sure and (clause == "reveal" or t.setup.dealt or not pick.group.zones):
        return sure[0]
    return card_choices.one_card(t, asked, None, chosen)


def pay_what_is_left(t: Table, payment: Payment, context: Context, card: Card) -> None:
    """Flag, and carry out, any costs in the line that the card is not known to have."""
    for clause, texts in payment.unspent():
        message = f"{card.key} has no such cost as `{clause}`."
        doubts.unless_asked(t, message, "CR 5.1.3b", context.seat, card)
        # A hole's own cost may take no card, and only one from a hidden zone can go unnamed.
        pick = CARD_CLAUSES[clause][0]
        is_hidden = isinstance(pick, v.Pick) and pick.group.zones in (("hand",), ("deck",))
        for _ in texts.copy() or (UNNAMED,) * (is_hidden or not card.holes):
            pay_effects(
                t,
                payment,
                CARD_CLAUSES[clause],
                context,
                card,
                "boosted" if clause == "boost" else None,
            )


def doubt_unnamed(t: Table, abilities: v.Abilities, context: Context) -> Context:
    """If the card's text will ask what was paid with, the line that named nothing is unverified."""
    unnamed = [each for each in context.spent if not each.card and each.how != "pitched"]
    if not unnamed:
        return context
    asks = [
        *(v.Compare(each) for each in v.within(abilities, v.ThisWay) if each.how != "pitched"),
        *(e for e in v.within(abilities, v.Compare) if getattr(e.amount, "of", "") == "discarded"),
    ]
    if None not in (amounts.answer(t, each, context) for each in asks):
        return context
    amounts.depends_on_unknown(t, context.name)
    tests = (e for e in v.within(abilities, v.Compare) if amounts.answer(t, e, context) is None)
    amounts.excuse_an_action(t, tests, context)
    flagged = (replace(each, flagged=each in unnamed) for each in context.spent)
    return replace(context, spent=tuple(flagged))


def name_late(t: Table, seat: str, text: str) -> bool:
    """Name the card that the seat's latest play put under its deck, if nobody has."""
    played = [each for each in queries.stack(t) if each.kind is not LayerKind.TRIGGER]
    if not played or queries.question(t) or text == UNNAMED or is_number(text):
        return False
    layer, thing = played[-1], played[-1].context.paid_card
    if layer.context.seat != seat or t.zone_of(thing) != "deck":
        return False
    definition = t.read_card(text, knowledge.known(t, [thing]))
    t.line.confide(OBJECTS, definition.key, (seat,))
    passes.declared(t, f"{seat} chose for {layer.context.name}")
    others = [each for each in t.zone(seat, "deck") if each != thing]
    knowledge.take(t, seat, "deck", definition, besides=others)
    t.put(replace(layer, context=replace(layer.context, paid_card=0)))
    return True
