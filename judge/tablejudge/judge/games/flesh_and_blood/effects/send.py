"""Effects that take cards somewhere, and those that order a deck (CR 8.5.15, 8.5.20, 8.5.22)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.facts import EVERYONE, Audience, Chanced, Shuffled
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted

from .. import abilities as v
from ..model import queries
from ..model.instructions import (
    Arrange,
    Ask,
    Instruction,
    Move,
    Proposal,
    Question,
    QuestionKind,
    Reply,
    Result,
)
from ..model.records import INVENTORY, Context, Spent
from ..objects import ability_index, amounts, characteristics, objects, references, restrictions
from ..objects.history import Event
from . import assets, attacks, defenders, equipment, moves, replacement, tokens, triggers

_NAMED_EVENTS: dict[str, tuple[v.EventKind, str]] = {
    "discard": ("discarded", "graveyard"),
    "destroy": ("destroyed", "graveyard"),
    "banished": ("banished", "banished"),
    "charge": ("charged", "soul"),
}
_IN_THE_DECK = ("deck", "top", "bottom", "top or bottom", "fifth")
_POOL = v.Selector(zones=("pool",))


def spend(t: Table, how: str, thing: ObjectId) -> Spent:
    # A known card's id stays out of the context, which is public.
    card = queries.card(t, thing)
    if card is None:
        return Spent(how, "", thing)
    power = None
    if card.power is not None and not card.colours and ability_index.may_change(t, card, v.Stat):
        power = characteristics.number(t, objects.of(t, thing), "power")
    return Spent(how, card.key, power=None if power == card.power else power)


def send(t: Table, effect: v.Send, context: Context, reply: Reply | None) -> Result:
    found = references.present(t, effect.what, context)
    for each in found if t.state.piles else ():
        t.claim(each.seat, each.thing)
    things = list(dict.fromkeys(each.thing for each in found))
    to: str = effect.to
    if things and to == "top or bottom":
        if reply is None:
            text = f"the top or the bottom of their deck for {context.name}"
            raise Ask(Question(context.doer, QuestionKind.WORD, text, words=("top", "bottom")))
        to = reply.word or to
    if things and to == "top" and not _stays_on_top(t, context):
        to = "bottom"
    if context.source in things and t.zone_of(context.source) == "stack" and not context.attack:
        again = characteristics.has_keyword(t, context.source, "go again")
        context = replace(context, go_again=again)
    how = _NAMED_EVENTS[to][0] if to in _NAMED_EVENTS else to
    hidden = effect.face == "down" or to in (*_IN_THE_DECK, "hand", "arsenal")
    spent = {each: spend(t, how, each) for each in things if not hidden or effect.face == "up"}
    follow_up: list[Instruction] = []
    if to in ("arena", "equipped", "defending", "attacking", "pitch", "under"):
        placed = {each: _place(t, each, effect, context, reply) for each in things}
        moved, known = [each for each in things if placed[each] is not None], []
        follow_up += (step for steps in placed.values() for step in steps or ())
    else:
        wanted = _moves(t, things, to, effect.face, context)
        if effect.keyword:
            wanted = [each._replace(tags=(*each.tags, effect.keyword)) for each in wanted]
        moved, known = [each.thing for each in wanted], moves.together(t, wanted, context)
        follow_up += _order_in_deck(t, moved, to)
    context = objects.follow(t, context, moved, known)  # CR 3.0.9b
    if effect.what == "picked":
        pool = tuple(each for each in context.pool if each not in moved)
        context = replace(context, picked=tuple(moved), pool=pool)
    paid = (*context.spent, *(spent[each] for each in moved if each in spent))
    did = bool(moved) and len(moved) == len(things)
    return replace(context, did=did, spent=paid, moved=len(moved)), follow_up


def _moves(t: Table, things: list[ObjectId], to: str, face: str, context: Context) -> list[Move]:
    named, zone = _NAMED_EVENTS.get(to, (None, "deck" if to in _IN_THE_DECK else to))
    zone = INVENTORY if zone == "inventory" else zone
    tags = tuple(
        each
        for each in context.marks
        if each in ("by action", "random", "cost", "beating chest", "boosting")
    )
    wanted: list[Move] = []
    for thing in things:
        owner = t.thing(thing).owner
        audience: Audience | None = {"up": EVERYONE, "down": (owner,)}.get(face)
        filled = sum(t.thing(each.thing).owner == owner for each in wanted)
        if zone == "arsenal" and filled >= characteristics.arsenal_room(t, owner):
            t.because(f"{owner}'s arsenal is full", "CR 3.3.2a")
        elif to != "destroy" or not restrictions.is_stopped(
            t, "destroy", context.seat, objects.of(t, thing)
        ):
            why = tags + ("opposing effect",) * (context.seat != owner)
            wanted.append(Move(thing, zone, to == "top", audience, why, named, context.doer))
    return wanted


def _place(
    t: Table, thing: ObjectId, effect: v.Send, context: Context, reply: Reply | None
) -> list[Instruction] | None:
    """The destinations that have rules of their own. None if the card cannot go there."""
    at = next(iter(references.present(t, effect.at, context)), None) if effect.at else None
    match effect.to:
        case "arena":
            return moves.enter_arena(t, thing, at.seat if at else "")
        case "equipped":
            return equipment.equip(t, thing, context, reply)
        case "defending":
            return [] if defenders.add_by_effect(t, thing) else None
        case "attacking":
            return [] if attacks.replace_attacking_card(t, thing) else None
        case "under":
            if not (at or (not effect.at and objects.is_same(t, context.source, context))):
                return None
            tokens.put_under(t, objects.of(t, thing), at.thing if at else context.source)
            return []
    card = queries.card(t, thing)
    assets.pitch(t, thing, (card and card.pitch) or 0, card)
    if card is None:
        amounts.depends_on_unknown(t, context.name)
    return []


# The deck


def _stays_on_top(t: Table, context: Context) -> bool:
    """Whether cards that are about to be put on top of a deck do go there."""
    proposal = Proposal("put", context.doer, tags=("top",), name="top")
    return (replacement.at_once(t, proposal, context) or proposal).name == "top"


def _order_in_deck(t: Table, moved: list[ObjectId], place: str) -> list[Instruction]:
    in_deck = tuple(each for each in moved if t.zone_of(each) == "deck")
    for thing in in_deck:
        owner = t.thing(thing).owner
        if place == "top or bottom":  # Nobody said which.
            knowledge.blur(t, t.zone(owner, "deck"))
        elif place == "fifth":
            rest = [each for each in t.zone(owner, "deck") if each != thing]
            t.emit(Shuffled(key(owner, "deck"), (*rest[:4], thing, *rest[4:])))
    return [Arrange(in_deck, place == "top")] if place in ("top", "bottom") and in_deck[1:] else []


def arrange(t: Table, todo: Arrange, context: Context, reply: Reply | None) -> None:
    """The first card named ends up highest. Nobody else is told the order."""
    cards, owner = todo.cards, t.thing(todo.cards[0]).owner
    names = sorted(t.thing(each).card for each in cards)
    if len({t.thing(each).zone for each in cards}) > 1:
        return
    # The dealer asks even of identical cards, or not asking would say that they are.
    if reply is None and len(cards) > 1 and (t.setup.dealt or len(set(names)) > 1):
        if "" in names and not t.setup.dealt:
            knowledge.blur(t, cards)
        else:
            text = f"the order of {counted(len(cards), 'card')} for {context.name}, highest first"
            asked = _of_deck(context, text, owner, cards, "arrange")
            raise Ask(replace(asked, least=len(cards), cards=tuple(names)))
    elif reply and not reply.cards:
        knowledge.blur(t, cards)
    cards = (reply and reply.cards) or cards
    rest = [each for each in t.zone(owner, "deck") if each not in cards]
    order = (*cards, *rest) if todo.top else (*rest, *cards)
    if t.setup.dealt or order != t.zone(owner, "deck"):
        t.emit(Shuffled(key(owner, "deck"), order))


def _of_deck(
    context: Context, text: str, owner: str, things: Sequence[ObjectId], purpose: str
) -> Question:
    asked = Question(context.doer, QuestionKind.CARDS, text, pick=v.Pick(_POOL), owner=owner)
    return replace(asked, things=tuple(things), most=len(things), purpose=purpose)


def opt(t: Table, effect: v.Opt, context: Context, reply: Reply | None) -> list[Instruction]:
    seat = context.doer
    seen = t.zone(seat, "deck")[: max(0, amounts.amount(t, effect.amount, context))]
    if not seen:
        return []
    if reply is None:
        t.because(f"{seat} looked at the top {counted(len(seen), 'card')}", "CR 8.5.22")
        for thing in seen:
            t.show(thing, (seat,))
        text = f"which of the top {counted(len(seen), 'card')} go to the bottom for {context.name}"
        names = tuple(sorted(filter(None, (t.thing(each).card for each in seen))))
        raise Ask(replace(_of_deck(context, text, seat, seen, "opt"), cards=names))
    triggers.announce(t, Event("opted", seat, amount=len(seen), cause=context.source))
    if not _stays_on_top(t, context):
        reply = Reply(cards=seen)
    if reply.unsure:
        knowledge.blur(t, t.zone(seat, "deck"))
        return []
    t.because(f"{seat} put {counted(len(reply.cards), 'card')} on the bottom", "CR 8.5.22")
    kept = tuple(each for each in seen if each not in reply.cards)
    ends = ((reply.cards, False), (kept, True))
    return [Arrange(cards, top) for cards, top in ends if len(cards) > top]


def shuffle_among(t: Table, seat: str, things: Sequence[ObjectId]) -> None:
    """Put some cards of a deck in a random order, in the places that they have between them."""
    purpose, order = f"shuffle part of {key(seat, 'deck')}", iter(things)
    if t.setup.dealt:
        order = (things[place] for place in t.chance(purpose, len(things), len(things)))
    else:
        t.emit(Chanced(purpose))
        knowledge.blur(t, things)
    deck = tuple(next(order) if each in things else each for each in t.zone(seat, "deck"))
    t.emit(Shuffled(key(seat, "deck"), deck))


def shuffle(t: Table, effect: v.Shuffle, context: Context) -> Context:
    seat = context.doer
    if effect.only_picked:
        t.because(f"{seat} put those cards in a random order", "CR 8.5.20")
        shuffle_among(t, seat, [each for each in t.zone(seat, "deck") if each in context.picked])
        return context
    spared = [each for each in context.picked if effect.spare and t.zone_of(each) == "deck"]
    t.because(f"{seat} shuffled", "CR 8.5.20")
    for thing in spared:
        t.move(thing, INVENTORY)
    knowledge.shuffle(t, seat, "deck")
    for thing in spared:
        t.move(thing, "deck", top=_stays_on_top(t, context))
    return objects.follow(t, context, spared)
