"""Singling out cards: by choice, at random, by search or from the top of a deck."""

from collections.abc import Sequence
from itertools import combinations, islice, permutations

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted

from .. import abilities as v
from ..model import queries
from ..model.instructions import Ask, Question, QuestionKind, Reply
from ..model.records import Context
from ..objects import amounts, characteristics, filters, objects, references, restrictions
from ..objects.history import Event
from ..objects.objects import Answer
from . import triggers

_HIDDEN = {"hand", "deck", "arsenal", "inventory"}


def candidates(t: Table, pick: v.Pick, context: Context) -> list[ObjectId]:
    """The cards that fit, or that might."""
    found = references.members(t, pick.group, context, searching=pick.how == "search")
    return list(dict.fromkeys(o.thing for o, _ in found))


def fits(t: Table, thing: ObjectId, pick: v.Pick, context: Context) -> Answer:
    if pick.group.kind == v.ANY_CARD:
        return True
    return filters.matches(t, objects.of(t, thing), pick.group.kind, context)


def meets_needs(t: Table, things: Sequence[ObjectId], pick: v.Pick, context: Context) -> bool:
    """Whether there can be one of the cards for each kind that is needed, with names that suit."""
    if pick.names:
        names = [card.name for each in things if (card := queries.card(t, each))]
        if len(set(names)) != (len(names) if pick.names == "different" else bool(names)):
            return False
    if pick.total and not _can_add_up(t, things, pick.total, context):
        return False

    def could(thing: ObjectId, kind: v.Filter) -> bool:
        return filters.matches(t, objects.of(t, thing), kind, context) is not False

    orders = permutations(pick.needs, len(things))
    return not pick.needs or any(all(map(could, things, order)) for order in orders)


def _can_add_up(t: Table, things: Sequence[ObjectId], total: v.Having, context: Context) -> bool:
    added = v.Compare(v.Number("picked", total.name, "sum"), total.bound)
    return amounts.answer(t, added, replace(context, picked=tuple(things))) is not False


def takes_heroes(pick: v.Pick) -> bool:
    return any("hero" in each.words for each in (pick.group.kind, *pick.group.kind.any_of))


def is_of_arena(pick: v.Pick) -> bool:
    """Whether, at a table, the pick may be a weapon or equipment that the record has not met."""
    if pick.group.zones == ("inventory",):
        return True
    words = {word for kind in v.within(pick.group.kind, v.Filter) for word in kind.words}
    return not pick.group.zones and bool(words) and not words & {"aura", "item", "ally", "token"}


def question(t: Table, pick: v.Pick, context: Context, *, whole: bool = False) -> Question:
    """The question that a pick puts. With `most` at 0 there is nothing to pick.

    With `whole`, that is so unless there are enough cards for all of it.
    """
    owners = references.seats_of(t, pick.group.whose, context)
    offered = candidates(t, pick, context)
    needed = amounts.amount(t, pick.least, context)
    wanted = len(offered) if pick.most is None else amounts.amount(t, pick.most, context)
    if pick.most is None or len(offered) < wanted:
        amounts.read_zones(t, pick.group, context)
    if pick.how == "top":
        offered = offered[:wanted]
    least, most = min(needed, len(offered)), min(wanted, len(offered))
    if pick.how == "all":
        least = most
    sets = islice(combinations(offered, len(offered) if pick.total else needed), 5000)
    whole |= pick.how == "all or none"
    if (whole or pick.needs) and not (
        least >= needed and any(meets_needs(t, each, pick, context) for each in sets)
    ):
        least = most = 0 if whole else min(1, most)
    if pick.how == "search" and pick.group.kind != v.ANY_CARD:
        least = 0  # A search for a kind of card may fail (CR 8.5.19a).
    seat = context.doer
    names = sorted(card for each in offered if (card := _name_for(t, seat, each, pick)))
    owner = owners[0] if len(owners) == 1 else ""
    text = f"{_how_many(pick, wanted)}{_where(pick, owner)} for {context.name}"
    asked = Question(seat, QuestionKind.CARDS, text, pick=pick, owner=owner, things=tuple(offered))
    return replace(asked, least=least, most=most, cards=tuple(names))


def _name_for(t: Table, seat: str, thing: ObjectId, pick: v.Pick) -> str:
    found = t.thing(thing)
    seen = found.audience == EVERYONE or seat in found.audience or "pool" in pick.group.zones
    seen |= "inventory" in pick.group.zones
    return (
        found.card if pick.how == "search" or (seen and pick.how not in ("random", "top")) else ""
    )


def _where(pick: v.Pick, owner: str) -> str:
    if "pool" in pick.group.zones:
        return " from among those seen"
    if set(pick.group.zones) >= set(objects.IN_PLAY):
        return " in play"
    zones = " or ".join(pick.group.zones) or "arena"
    return f" from {owner}'s {zones}" if owner else f" from any {zones}"


def _how_many(pick: v.Pick, wanted: int) -> str:
    # Public, so it may not depend on how many hidden cards fit.
    if pick.most is None:
        return "all the cards" if pick.how == "all" else "any number of cards"
    cards = counted(wanted, "card")
    if pick.how in ("random", "top"):
        return f"{cards} {'at random' if pick.how == 'random' else 'off the top'}"
    return cards if pick.least else f"up to {cards}"


def is_secret(t: Table, pick: v.Pick, context: Context) -> bool:
    """Whether being asked or not would betray what the seat holds or has seen."""
    if pick.group.kind == v.ANY_CARD or "face up" in pick.group.kind.states:
        return False
    every = candidates(t, v.Pick(replace(pick.group, kind=v.ANY_CARD)), context)
    hidden = set(pick.group.zones) & {*_HIDDEN, "pool"}
    own = [
        each for each in every if queries.controller(t, each) == context.doer or "pool" in hidden
    ]
    return bool(hidden and any(t.thing(each).audience != EVERYONE for each in own))


def pick_cards(
    t: Table, pick: v.Pick, context: Context, reply: Reply | None
) -> tuple[ObjectId, ...]:
    if reply is not None:
        return reply.cards
    if pick.slot:  # They were declared as targets, and must still be legal ones.
        declared = references.present(t, v.Target(pick.group, slot=pick.slot), context)
        return tuple(each.thing for each in declared)
    if pick.how == "search" and restrictions.is_stopped(t, "search", context.doer):
        return ()
    asked = question(t, pick, context)
    offered = asked.things
    if takes_heroes(pick) and pick.how == "choose":  # A line names them as it does targets.
        if asked.least == len(offered):
            return offered
        text = f"{'the heroes' if asked.most > 1 else 'whom to choose'} for {context.name}"
        raise Ask(replace(asked, kind=QuestionKind.TARGET, text=text, pick=None))
    unknown = any(not t.thing(each).card for each in offered)
    blind = pick.how == "choose" and "arsenal" in pick.group.zones and asked.owner != asked.seat
    if blind and asked.least == len(offered) and (pick.group.kind == v.ANY_CARD or not unknown):
        return offered  # It is face down and alone, so there is no choice.
    if pick.how == "all":
        if pick.group.kind != v.ANY_CARD and unknown:
            amounts.depends_on_unknown(t, context.name)
        return tuple(each for each in offered if fits(t, each, pick, context))
    secret = is_secret(t, pick, context)
    if not t.setup.dealt:
        if secret or asked.most or is_of_arena(pick):
            raise Ask(asked)
        return ()
    if pick.how == "top":
        return offered
    if pick.how == "random":
        return at_random(t, asked.owner, next(iter(pick.group.zones), "arena"), offered, asked.most)
    if pick.how == "search":
        deck = t.zone(asked.owner, "deck")
        for thing in sorted(deck, key=lambda each: t.thing(each).card):  # Never in deck order.
            t.show(thing, (asked.seat,))
    # Not asking about hidden cards that are all alike would say that they are.
    seen = {(t.thing(e).card, t.thing(e).zone, t.thing(e).audience) for e in offered}
    alike = len(seen) == 1 and seen.pop()[2] == EVERYONE and pick.group.zones
    if secret or (asked.least < len(offered) and asked.most and not (alike and asked.least)):
        raise Ask(asked)
    if asked.least < asked.most:
        raise Ask(asked)
    return offered[: asked.most]


def picked(t: Table, pick: v.Pick, things: tuple[ObjectId, ...], context: Context) -> Context:
    """The context in which "it" means these cards."""
    marks = tuple(each for each in context.marks if each != "random")
    marks += ("random",) * (pick.how == "random")
    kind = None if pick.group.kind == v.ANY_CARD else pick.group.kind
    if t.state.piles and len(owners := references.seats_of(t, pick.group.whose, context)) == 1:
        t.claim(owners[0], *things)
    if pick.how == "search":
        triggers.announce(t, Event("searched", context.doer))
    context = objects.follow(t, context, (each for each in things if each != context.source))
    return replace(
        context, picked=things, picked_as=kind, did=bool(things), that=len(things), marks=marks
    )


def at_random(
    t: Table, seat: str, zone: str, things: Sequence[ObjectId], count: int
) -> tuple[ObjectId, ...]:
    if not things:
        return ()
    return tuple(things[place] for place in t.chance(f"random {seat} {zone}", len(things), count))


def unnamed(t: Table, offered: Sequence[ObjectId], pick: v.Pick, count: int) -> list[ObjectId]:
    """Cards that were picked at a table without anyone saying which."""
    if pick.how not in ("top", "all") and 0 < count < len(offered):
        knowledge.blur(t, offered)
    return list(offered[:count])


def possible(t: Table, effects: v.Effects, context: Context) -> bool:
    """Whether an optional effect can be carried out, as far as everyone knows (CR 1.8.3b)."""
    match effects:
        case (v.Pick() as pick, *rest) if pick.how != "search":
            full = not characteristics.arsenal_room(t, context.doer)
            if full and any(isinstance(each, v.Send) and each.to == "arsenal" for each in rest[:1]):
                return False
            if is_secret(t, pick, context) or (is_of_arena(pick) and not t.setup.dealt):
                return True
            return bool(question(t, pick, context, whole=True).most)
        case (v.Either(_, options), *_):
            return any(possible(t, each, context) for each in options)
        case (v.PutCounters(on, counter, count, True), *_) if not isinstance(on, v.Target):
            held = amounts.amount(t, v.CountersOn(on, counter), context)
            there = references.present(t, on, context)
            return bool(there) and held >= max(1, amounts.amount(t, count or 0, context))
        case (v.Become(what, "tapped"), *_) if not isinstance(what, v.Target):
            there = references.present(t, what, context)
            return any(not queries.status(t, each.thing, "tapped") for each in there)
        case (v.Send(to="arsenal"), *_) if not characteristics.arsenal_room(t, context.doer):
            return False
        case (v.Send(what) | v.PutCounters(what) | v.Become(what), *_):
            return isinstance(what, v.Target) or bool(references.present(t, what, context))
        case (v.Pay(count, "life"), *_):
            return t.value(context.doer, "life") >= amounts.amount(t, count or 0, context)
    return True
