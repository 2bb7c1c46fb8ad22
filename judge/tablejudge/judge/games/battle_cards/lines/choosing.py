"""`special` and `first`: the choices of the set-up."""

from tablejudge.judge.kernel import knowledge, position
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition, Origin
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from .. import citations as cite
from ..cards import card_of
from ..rules import ledger, opening, turns
from ..rules.records import Chosen, Step, change_turn, turn
from ..settings import settings
from . import playing, reading, timing


def special(t: Table, d: Declaration) -> None:
    seat, text = d.actor, d.only("one card, or `none`")
    if not settings(t.setup).advanced:
        t.refuse("A Regular game has no special action cards.", cite.REGULAR)
    _require_open(t, seat)
    if fold(text) in ("none", "nothing"):
        t.line.say(OBJECTS, "none")
        go_without(t, seat)
        return
    card = position.read_listed(t, seat, text)
    t.line.confide(OBJECTS, card.key if card else UNNAMED, (seat,))
    if card:
        playing.judge_allowed(t, seat, card_of(card), "the chosen card", special=True)
    t.because(f"{seat} chose a special action card", cite.CHOOSE_SPECIAL, Origin.DECLARED)
    if turn(t).step is Step.SET_UP:
        _take_from_deck(t, seat, card)
    else:
        knowledge.take(t, seat, "special", card)
    _chosen(t, seat)


def _require_open(t: Table, seat: str) -> None:
    now, rules = turn(t), settings(t.setup)
    timing.require_playing(t, seat)
    if any(each.seat == seat for each in t.all(Chosen)):
        t.refuse(f"{seat} has already chosen.", cite.ONE_SPECIAL)
    hands_known = t.setup.dealt or rules.recorded
    if now.step is not Step.SET_UP and (hands_known or now.acted or now.number > 1):
        t.refuse(
            f"The special action card is chosen before the shuffle. `set {seat} special CARD`"
            " states it late.",
            cite.CHOOSE_SPECIAL,
        )


def _take_from_deck(t: Table, seat: str, card: Definition | None) -> None:
    if card is None:
        raise UnreadableError("Name the special action card. It stays secret.")
    if card.key not in position.decklist(t, seat):
        t.refuse(f"That card is not in {seat}'s deck.", cite.CHOOSE_SPECIAL)
    t.withhold()
    thing = knowledge.take(t, seat, "deck", card)
    ledger.catch_up(t, f"{seat} chose a card that the record had missed", Origin.OBSERVED)
    opening.lay_special(t, seat, thing)


def go_without(t: Table, seat: str) -> None:
    if settings(t.setup).special_required:
        t.illegal("An Advanced game needs a special action card.", cite.ONE_SPECIAL)
    t.because(f"{seat} chose no special action card", cite.ONE_SPECIAL, Origin.DECLARED)
    if turn(t).step is not Step.SET_UP:
        for thing in t.zone(seat, "special"):
            t.move(thing, "deck")
        knowledge.blur(t, t.zone(seat, "deck"))
        ledger.catch_up(t, "no special action card after all", Origin.DECLARED, cite.ONE_SPECIAL)
    _chosen(t, seat)


def _chosen(t: Table, seat: str) -> None:
    t.put(Chosen(seat))
    position.stated(t, key(seat, "special"))
    if turn(t).step is Step.SET_UP:
        opening.shuffle_and_draw(t, seat)
        begin_if_ready(t)


def begin_if_ready(t: Table) -> None:
    if not opening.choosing(t):
        opening.finish(t)
        turns.move_on(t)


def first(t: Table, d: Declaration) -> None:
    seat = reading.seat(t, d.only("one seat"))
    t.line.say(OBJECTS, seat)
    if turn(t).number > 1:
        t.refuse("The position is past turn 1. Use `set turn N SEAT`.", cite.STARTING_PLAYER)
    timing.require_playing(t, seat)
    t.because(f"{seat} starts", cite.STARTING_PLAYER, Origin.DECLARED)
    change_turn(t, seat=seat)
