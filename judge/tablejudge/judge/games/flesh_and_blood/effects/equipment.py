"""Equipping a card, and choosing the zone of one that has none of its own (CR 8.5.41, 8.3.30)."""

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import SLOTS, Card
from ..model import defaults, queries, slots
from ..model.instructions import Ask, Instruction, Question, QuestionKind, Reply
from ..model.records import Context
from ..objects import amounts, history, restrictions
from ..objects.history import Event
from . import faces, moves, resolve


def choose_zone(t: Table, seat: str, card: Card, context: Context, reply: Reply | None) -> str:
    """One of the seat's exposed zones, or "" if it has none."""
    exposed = slots.exposed(t, seat)
    if reply is None and len(exposed) > 1:
        text = f"the zone of {card.name} for {context.name}"
        # A token is the same in any zone, so the only doubt is whether there is one for it.
        harmless = "token" in card.types and _is_equipment_known(t, seat) and not t.setup.dealt
        raise Ask(
            Question(context.doer, QuestionKind.WORD, text, words=exposed, doubtful=not harmless)
        )
    return (reply and reply.word) or next(iter(exposed), "")


def _is_equipment_known(t: Table, seat: str) -> bool:
    """Whether the record has all of the seat's equipment.

    With a `level:`, a zone for which the decklist has a choice is empty until it is named.
    """
    listed = bool(position.decklist(t, seat)) and not t.setup.level
    return listed or key(seat, "arena") in defaults.start(t).known


def start_with(t: Table, thing: ObjectId, *, late: bool = False) -> None:
    """Do what a permanent does as the game starts with it, when nobody responds (CR 4.1.8).

    If the record meets the card `late`, only the counters that this left on it are still to come.
    """
    card, seat = queries.card(t, thing), queries.controller(t, thing)
    events = Event("equipped", seat, thing), Event("start of game", seat, thing)
    if not card or queries.status(t, thing, "counted"):
        return  # A position that gives its counters has allowed for that.
    context = queries.context_of(t, thing)
    for ability in (each for each in card.abilities if isinstance(each, v.Triggered)):
        own = (
            e
            for e in ability.events
            for event in events
            if e.own and history.is_it(t, e, event, context)
        )
        if any(amounts.holds(t, each.condition, context) for each in own):
            due = [e for e in ability.effects if not late or isinstance(e, v.PutCounters)]
            resolve.settle(t, due, context)


def equip(
    t: Table, thing: ObjectId, context: Context, reply: Reply | None
) -> list[Instruction] | None:
    """Equip a card, or return None if it cannot be equipped (CR 8.5.41c)."""
    card, seat = queries.card(t, thing), context.doer
    if card is None:
        return None
    slot = choose_zone(t, seat, card, context, reply) if "modular" in card.keywords else ""
    if not (slot or ("modular" not in card.keywords and restrictions.can_equip(t, seat, card))):
        return None
    entering: list[Instruction] = []
    if t.zone_of(thing) == "arena":
        faces.hand_over(t, thing, seat)
    else:
        entering = moves.enter_arena(t, thing, seat, ("equipped",))
    for each in SLOTS if slot else ():
        queries.set_status(t, thing, each, each == slot)
    return entering
