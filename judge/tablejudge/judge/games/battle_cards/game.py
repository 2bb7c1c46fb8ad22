"""Coloring Battle Cards as the kernel sees it."""

from collections.abc import Callable

from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.table import Table

from . import card_list, decks, display, options
from . import citations as cite
from .landmarks import LANDMARKS
from .lines import attacking, choosing, effects, ending, setting, turning
from .rules import opening
from .sheet import SHEET

Line = Callable[[Table, Declaration], None]

_PLAYS: dict[str, Line] = {
    "attack": attacking.attack,
    "defend": attacking.defend,
    "effect": effects.effect,
    "pass": turning.pass_,
    "discard": turning.discard,
    "end": turning.end,
    "special": choosing.special,
    "agree": ending.agree,
    "concede": ending.concede,
}
_EVEN_AFTER_THE_GAME: dict[str, Line] = {
    "resolve": turning.resolve,
    "pickup": turning.pickup,  # It tells of a draw already made, which may have been the last.
    "first": choosing.first,
    "set": setting.set_,
    "see": setting.see,
}
_FIXES: dict[str, Line] = {
    "set": setting.judge_set,
    "move": setting.judge_move,
    "result": ending.result,
}
_TAKE_NOTHING = ("pass", "end", "resolve", "concede")


class BattleCards:
    sheet = SHEET
    landmarks = LANDMARKS
    prepare = staticmethod(decks.prepare)
    library = staticmethod(card_list.library)
    set_up = staticmethod(opening.set_up)
    deal = staticmethod(opening.deal)
    board = staticmethod(display.board)
    answer = staticmethod(display.answer)
    options = staticmethod(options.options)
    penalise = staticmethod(ending.penalise)

    def draw(self, t: Table) -> None:
        return None

    def decide(self, t: Table, declaration: Declaration) -> None:
        verb = declaration.verb
        if declaration.objects and verb in _TAKE_NOTHING:
            raise UnreadableError(f"`{verb}` takes nothing after it. A clause begins with `;`.")
        if declaration.actor == JUDGE:
            _FIXES[verb](t, declaration)
        elif verb in _EVEN_AFTER_THE_GAME:
            _EVEN_AFTER_THE_GAME[verb](t, declaration)
        elif t.over:
            t.refuse("The game is over. A judge can rewind it, or mend a deck.", cite.WINNING)
        else:
            _PLAYS[verb](t, declaration)
