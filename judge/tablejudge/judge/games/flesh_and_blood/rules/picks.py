"""Singling out cards: by choice, at random, by search or from the top of a deck."""

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import counted
from tablejudge.judge.kernel.table import Table

from ..cards.card import card_of
from ..text import vocabulary as v
from . import board, conditions
from .records import Ask, Context, Question, Reply


def candidates(t: Table, owner: str, pick: v.Pick) -> list[int]:
    """The cards that fit, or that might."""

    def fits(definition: Definition) -> bool:
        return conditions.fits(card_of(definition), pick.kind)

    things = conditions.cards_in(t, owner, pick.zone)
    return [thing for thing in things if knowledge.could_be(t, thing, fits)]


def question(t: Table, pick: v.Pick, context: Context) -> Question:
    """The question that a pick puts. With `most` at 0 there is nothing to pick."""
    owner = board.seat_of(t, pick.whose, context)
    seat = context.seat if pick.how == "by you" else owner
    offered = candidates(t, owner, pick)
    wanted = len(offered) if pick.most is None else conditions.amount(t, pick.most, context)
    least, most = (
        min(conditions.amount(t, pick.least, context), len(offered)),
        min(wanted, len(offered)),
    )
    if pick.how == "all or none" and most < wanted:
        least = most = 0
    if pick.how == "search" and pick.kind != v.ANY_CARD:
        least = 0  # A search for a kind of card may fail (CR 8.5.19a).
    visible = pick.how not in ("random", "top") and (seat == owner or pick.zone == "arena")
    names = sorted(t.thing(each).card for each in offered if visible and t.thing(each).card)
    text = f"{_how_many(pick, wanted)} from {owner}'s {pick.zone} for {context.name}"
    return Question(
        seat, "cards", text, pick=pick, owner=owner, least=least, most=most, cards=tuple(names)
    )


def _how_many(pick: v.Pick, wanted: int) -> str:
    # Public, so it may not depend on how many hidden cards fit.
    if pick.most is None:
        return "any number of cards"
    cards = counted(wanted, "card")
    if pick.how in ("random", "top"):
        return f"{cards} {'at random' if pick.how == 'random' else 'off the top'}"
    return cards if pick.least else f"up to {cards}"


def pick_cards(t: Table, pick: v.Pick, context: Context, reply: Reply | None) -> tuple[int, ...]:
    if reply is not None:
        return reply.cards
    asked = question(t, pick, context)
    things = conditions.cards_in(t, asked.owner, pick.zone)
    if pick.how == "by you" and pick.zone == "arsenal":
        return tuple(things[: asked.most])  # It is face down and alone, so there is no choice.
    # Whether a seat is asked must not betray what it holds.
    secret = bool(things) and pick.zone in ("hand", "deck") and pick.kind != v.ANY_CARD
    if not t.setup.dealt:
        # The table may know of equipment that the record has not met.
        if secret or asked.most or pick.zone == "arena":
            raise Ask(asked)
        return ()
    if pick.how == "top":
        return tuple(things[: asked.most])
    if pick.how == "random":
        return at_random(t, asked.owner, pick.zone, asked.most)
    if pick.how == "search":
        for thing in sorted(things, key=lambda each: t.thing(each).card):  # Never in deck order.
            t.show(thing, (asked.seat,))
    offered = candidates(t, asked.owner, pick)
    if secret or (asked.most and asked.least < len(offered)):
        raise Ask(asked)
    return tuple(offered[: asked.most])


def at_random(t: Table, seat: str, zone: str, count: int) -> tuple[int, ...]:
    things = t.zone(seat, zone)
    if not things:
        return ()
    return tuple(things[place] for place in t.chance(f"random {seat} {zone}", len(things), count))


def unnamed(t: Table, owner: str, pick: v.Pick, count: int, taken: tuple[int, ...]) -> list[int]:
    """Cards that were picked at a table without anyone saying which."""
    if pick.how == "top":
        return [thing for thing in t.zone(owner, pick.zone) if thing not in taken][:count]
    offered = [thing for thing in candidates(t, owner, pick) if thing not in taken]
    if 0 < count < len(offered):
        knowledge.blur(t, offered)
    return offered[:count]


def possible(t: Table, effects: tuple[v.Effect, ...], context: Context) -> bool:
    """Whether an optional effect can be carried out, as far as everyone knows (CR 1.8.3b)."""
    match effects[0]:
        case v.Pick() as pick if pick.how != "search":
            owner = board.seat_of(t, pick.whose, context)
            hidden = pick.zone == "hand"
            things = t.zone(owner, pick.zone) if hidden else candidates(t, owner, pick)
            return len(things) >= max(1, conditions.amount(t, pick.least, context))
        case v.Send("this") | v.PutCounters("this"):
            return t.zone_of(context.source) in ("arena", "chain", "stack", "hero")
    return True
