"""The passing of turns, with each one's Pickup."""

from tablejudge.judge.kernel.facts import DRAW, Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted

from .. import cite
from ..settings import ATTACKS, HAND, settings
from . import deck_history, elimination
from .records import Step, change_turn, open_attack, turn


def draw(t: Table, seat: str, count: int) -> tuple[ObjectId, ...]:
    """Draw that many cards, or as many as the deck has."""
    drawn = t.zone(seat, "deck")[:count]
    for thing in drawn:
        t.move(thing, "hand")
    return drawn


def end_turn(t: Table) -> None:
    now = turn(t)
    for seat in t.seats:
        if made := t.value(seat, "attacks"):
            t.set_value(seat, "attacks", 0, Part(-made, "the turn ended"))
    if change := ATTACKS - t.value(now.seat, "limit"):
        t.add_value(now.seat, "limit", Part(change, "the turn ended"))
    if 0 < settings(t.setup).turn_limit <= now.number:
        elimination.end(t, DRAW, f"turn {now.number} was the last", cite.OTHER_ENDINGS)
        return
    seat = elimination.next_seat(t, now.seat)
    t.because(f"turn {now.number + 1} is {seat}'s", cite.TURN_ORDER if len(t.seats) > 2 else "")
    change_turn(t, number=now.number + 1, seat=seat, step=Step.BATTLE, acted=False)
    _pickup(t, seat)
    elimination.check_decks(t)


def _pickup(t: Table, seat: str) -> None:
    held = len(t.zone(seat, "hand"))
    due = min(max(0, HAND - held), len(t.zone(seat, "deck")))
    t.because(f"{seat} picked up {counted(due, 'card')}", cite.PICKUP)
    change_turn(t, drawn=draw(t, seat, due))
    if due:
        cause = f"{seat}'s Pickup in turn {turn(t).number}, holding {held}"
        deck_history.note(t, seat, cause, Part(-due, "drawn"), rule=cite.PICKUP)


def move_on(t: Table) -> None:
    """A player who is out has no turn, not even the rest of this one."""
    while not (t.over or open_attack(t) or turn(t).step is Step.SET_UP):
        if turn(t).seat in elimination.playing(t):
            return
        t.because(f"{turn(t).seat}'s turn ended", cite.ELIMINATION)
        end_turn(t)
