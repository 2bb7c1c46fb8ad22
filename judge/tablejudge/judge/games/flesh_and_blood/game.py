"""Flesh and Blood as the kernel sees it."""

from collections.abc import Callable

from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.table import Table

from . import display, heroes, opening, options
from .decks.registration import Registration
from .landmarks import LANDMARKS
from .lines import answering, by_hand, defending, ending, finishing, playing, setting, using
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
    "concede": finishing.concede,
    **dict.fromkeys(by_hand.VERBS, by_hand.declare),
}
_AT_ANY_TIME: dict[str, Line] = {
    "resolve": ending.resolve,
    "set": setting.set_,
    "see": setting.see,
    "card": setting.define_card,
}
_FIXES: dict[str, Line] = {"set": setting.judge_set, "move": setting.judge_move}
_TAKE_NOTHING = ("pass", "end", "close", "resolve", "concede")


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
    options = staticmethod(options.options)
    heroes = staticmethod(heroes.names)

    def draw(self, t: Table) -> None:
        return None

    def decide(self, t: Table, declaration: Declaration) -> None:
        verb = declaration.verb
        if declaration.objects and verb in _TAKE_NOTHING:
            raise UnreadableError(f"`{verb}` takes nothing after it. A clause begins with `;`.")
        if declaration.actor == JUDGE:
            _FIXES[verb](t, declaration)
        elif verb in _AT_ANY_TIME:
            _AT_ANY_TIME[verb](t, declaration)
        elif t.over and verb != "close":
            t.refuse("The game is over. A judge can rewind it, or fix a life total.", "CR 4.5.1")
        else:
            _PLAYS[verb](t, declaration)
