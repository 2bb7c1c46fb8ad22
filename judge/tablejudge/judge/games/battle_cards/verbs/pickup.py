"""`pickup`: naming or counting the cards that this turn's Pickup drew."""

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.facts import Origin
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted
from tablejudge.judge.kernel.wording import OBJECTS

from .. import cite
from ..rules import deck_history, elimination, timing, turns
from ..rules.records import change_turn, turn
from . import reading


def pickup(t: Table, d: Declaration) -> None:
    """The last `end` has drawn the cards. This line says which, or how many, the table saw."""
    seat, now = d.actor, turn(t)
    timing.require_set_up(t)
    timing.require_turn(t, seat, "pick up")
    if now.acted:
        t.refuse(f"{seat}'s Pickup is over: nothing is drawn later in the turn.", cite.STEPS)
    drawn = [thing for thing in now.drawn if thing in t.zone(seat, "hand")]
    cards = reading.cards(t, seat, d.objects or [str(len(drawn))], "hand")
    reading.say(t, OBJECTS, cards, (seat,))
    t.because(f"{seat} picked up {counted(len(cards), 'card')}", cite.PICKUP, Origin.DECLARED)
    if len(cards) != len(drawn):
        drawn = _misdraw(t, seat, drawn, len(cards))
    others = [thing for thing in t.zone(seat, "hand") if thing not in drawn]
    for card in filter(None, cards):
        others.append(knowledge.take(t, seat, "hand", card, besides=others))
    deck_history.catch_up(t, f"{seat} picked up the wrong number", Origin.DECLARED, cite.PICKUP)
    elimination.reopen(t)
    if not t.over:
        elimination.check_decks(t)
        turns.move_on(t)


def _misdraw(t: Table, seat: str, drawn: list[ObjectId], count: int) -> list[ObjectId]:
    message = f"{seat} picked up {counted(count, 'card')}, not the {len(drawn)} due."
    if not implied(t) or (t.over and count > len(drawn)):
        t.refuse(message, cite.PICKUP)
    t.illegal(message, cite.PICKUP)
    for thing in reversed(drawn[count:]):
        t.move(thing, "deck", top=True)
    drawn = [*drawn[:count], *turns.draw(t, seat, max(0, count - len(drawn)))]
    change_turn(t, drawn=tuple(drawn))
    return drawn
