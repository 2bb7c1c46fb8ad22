"""`end` and `discard`: the Discard step, and the end of the turn."""

from collections.abc import Sequence

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.facts import Definition, Origin
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted
from tablejudge.judge.kernel.wording import OBJECTS

from .. import cite
from ..rules import deck_history, timing, turns
from ..rules.records import Step, change_turn, turn
from . import reading


def reach_discard(t: Table, seat: str, doing: str, *, finishing: bool = True) -> bool:
    """Let the last attack resolve. False if that ends the game, or the seat's part in it."""
    timing.require_set_up(t)
    timing.require_turn(t, seat, doing)
    timing.let_attack_resolve(t)
    if t.over or turn(t).seat != seat:
        return False
    timing.acted(t)
    if finishing:
        change_turn(t, step=Step.DISCARD)
    return True


def discard(t: Table, d: Declaration) -> None:
    _discard(t, d.actor, d.objects, OBJECTS, reach_discard(t, d.actor, "discard"))


def end(t: Table, d: Declaration) -> None:
    reached = reach_discard(t, d.actor, "end it")
    if d.has("discard"):
        _discard(t, d.actor, d.clause("discard"), "discard", reached)
    if reached:
        end_turn(t, d.actor)


def end_turn(t: Table, seat: str) -> None:
    t.because(f"{seat} ended the turn", cite.STEPS, Origin.DECLARED)
    turns.end_turn(t)
    turns.move_on(t)


def _discard(t: Table, seat: str, texts: Sequence[str], clause: str, reached: bool) -> None:
    if [fold(text) for text in texts] in (["all"], ["hand"]):
        texts = [str(len(t.zone(seat, "hand")))]
    cards = reading.cards(t, seat, texts, "hand")
    reading.say(t, clause, cards)
    if not reached:
        t.warn(f"{seat}'s game ended before the Discard step, so nothing is discarded.", cite.STEPS)
        return
    t.because(f"{seat} discarded {counted(len(cards), 'card')}", cite.DISCARD, Origin.DECLARED)
    # Named cards go first, so that an unnamed one is not taken for one of them.
    for card in filter(None, cards):
        t.move(_named_discard(t, seat, card), "discard", top=True)
    for left in range(cards.count(None), 0, -1):
        t.move(_unnamed_discard(t, seat, left), "discard", top=True)
    deck_history.catch_up(t, f"{seat} discarded a card that the record had missed", Origin.OBSERVED)


def _named_discard(t: Table, seat: str, card: Definition) -> ObjectId:
    in_hand = any(knowledge.could_be(t, each, card.__eq__) for each in t.zone(seat, "hand"))
    special = [each for each in t.zone(seat, "special") if t.definition(each) == card]
    if special and not in_hand:
        t.illegal("The special action card cannot be discarded.", cite.ONE_SPECIAL)
        return special[0]
    return knowledge.take(t, seat, "hand", card)


def _unnamed_discard(t: Table, seat: str, left: int) -> ObjectId:
    hand = t.zone(seat, "hand")
    if hand and left >= len(hand):
        return hand[0]  # The whole hand goes, so nothing known about it is lost.
    if hand and t.setup.dealt:
        t.warn("The discards were not named, so the dealer took them at random.")
        return hand[t.chance(f"discard {seat}", len(hand), 1)[0]]
    return knowledge.take(t, seat, "hand", None)
