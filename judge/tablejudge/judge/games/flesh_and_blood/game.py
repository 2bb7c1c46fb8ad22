"""Flesh and Blood as the kernel sees it."""

from collections.abc import Callable

from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.game import Options
from tablejudge.judge.kernel.table import Table

from . import display, heroes, opening, options
from .decks.registration import Registration
from .landmarks import LANDMARKS
from .lines import (
    answering,
    by_hand,
    consenting,
    defending,
    ending,
    finishing,
    fixing,
    missing,
    passing,
    penalising,
    playing,
    presenting,
    rechoosing,
    setting,
    using,
)
from .rules import board, placing, quickstart, results, seating, starting
from .rules.match_records import Agreed
from .sheet import SHEET

Line = Callable[[Table, Declaration], None]

_PLAYS: dict[str, Line] = {
    "play": playing.play,
    "use": using.use,
    "defend": defending.defend,
    "choose": answering.choose,
    "order": answering.order,
    "pass": ending.pass_,
    "end": ending.end,
    "close": ending.close,
    "resolve": ending.resolve,
    **dict.fromkeys(by_hand.VERBS, consenting.declare_effect),
}
_AT_ANY_TIME: dict[str, Line] = {
    "set": setting.set_,
    "see": setting.see,
    "card": setting.define_card,
    "concede": finishing.concede,
    "agree": finishing.agree,
    "present": presenting.present,
    "first": presenting.first,
    "begin": presenting.begin,
    "missed": missing.declare,
    "consent": consenting.consent,
    "object": consenting.object_,
}
_RULINGS: dict[str, Line] = {
    "set": fixing.set_value,
    "move": fixing.move,
    "draw": fixing.draw,
    "reveal": fixing.reveal,
    "turn": fixing.turn,
    "counter": fixing.counter,
    "shuffle": fixing.shuffle,
    "lose": fixing.lose,
    "rechoose": rechoosing.rechoose,
    "trigger": missing.stack_late,
    "consent": consenting.consent,
    "object": consenting.object_,
    "time": finishing.call_time,
    "stalemate": finishing.stalemate,
    "standing": finishing.standing,
}
_TAKE_NOTHING = (
    *("pass", "end", "close", "resolve", "concede"),
    *("begin", "consent", "object", "time", "stalemate"),
)
_PLACE_CARDS = ((JUDGE, "move"), (JUDGE, "shuffle"), ("", "set"))
"""These lines say for themselves which cards of a deck have known places."""


class FleshAndBlood:
    sheet = SHEET
    decks = Registration()
    landmarks = LANDMARKS
    prepare = staticmethod(opening.prepare)
    library = staticmethod(opening.library)
    set_up = staticmethod(opening.set_up)
    deal = staticmethod(opening.deal)
    board = staticmethod(display.describe)
    answer = staticmethod(display.answer)
    penalise = staticmethod(penalising.penalise)
    backdated = ("missed",)
    backdate = staticmethod(missing.backdate)

    def laid_out(self, t: Table) -> int:
        return results.game(t).laid_out

    def options(self, t: Table, seat: str) -> Options:
        if results.stopped(t):
            return presenting.options(t, seat)
        return consenting.options(t, seat) if consenting.waiting(t) else options.options(t, seat)

    heroes = staticmethod(heroes.names)

    def draw(self, t: Table) -> None:
        return None

    def decide(self, t: Table, declaration: Declaration) -> None:
        verb = declaration.verb
        if declaration.objects and verb in _TAKE_NOTHING:
            raise UnreadableError(f"`{verb}` takes nothing after it. A clause begins with `;`.")
        if declaration.actor == JUDGE:
            _RULINGS[verb](t, declaration)
        elif verb in _AT_ANY_TIME:
            _AT_ANY_TIME[verb](t, declaration)
        else:
            _play(t, declaration)
        _skip_turn_of_the_absent(t)
        quickstart.check_equipment(t)
        if (declaration.actor, verb) not in _PLACE_CARDS:
            placing.track(t)


def _play(t: Table, d: Declaration) -> None:
    if results.stopped(t):
        if d.verb in ("resolve", "close"):
            return
        if t.over:
            t.refuse("The game is over. A judge can rewind it, or fix a life total.", "CR 4.5.1")
        t.refuse("No game is in progress. Each seat must `present`, or say `begin`.", "CR 4.1")
    if seating.is_out(t, d.actor):
        t.refuse(f"{d.actor} has left the game.", "CR 4.5.1a")
    if held := consenting.waiting(t):
        t.refuse(held)
    starting.begin_play(t)
    t.drop(*t.all(Agreed))
    if d.actor:
        results.note_action(t, d.actor)
    _PLAYS[d.verb](t, d)


def _skip_turn_of_the_absent(t: Table) -> None:
    """Nobody is there to say `end` for a turn player who has left the game."""
    while passing.implied(t) and not results.stopped(t) and seating.is_out(t, board.flow(t).seat):
        passing.pass_once(t)
