"""Clash! as the kernel sees it."""

from collections.abc import Callable

from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.table import Table

from . import cite, display, opening, options
from .landmarks import LANDMARKS
from .lines import acting, answering, fixing, preparing, ruling, setting
from .sheet import SHEET

Line = Callable[[Table, Declaration], None]

_PLAYS: dict[str, Line] = {
    "act": acting.act,
    "stop": acting.stop,
    "concede": acting.concede,
    "choose": answering.choose,
    "coin": answering.coin,
    "pass": answering.pass_,
    "roll": preparing.roll,
    "activate": preparing.activate,
}
_AT_ANY_TIME: dict[str, Line] = {
    "resolve": answering.resolve,
    "set": setting.set_,
    "see": fixing.see,
    "rule": ruling.rule,
}
_TAKE_NOTHING = ("pass", "resolve", "concede")


class Clash:
    sheet = SHEET
    landmarks = LANDMARKS
    prepare = staticmethod(opening.prepare)
    library = staticmethod(opening.library)
    set_up = staticmethod(opening.set_up)
    board = staticmethod(display.describe)
    answer = staticmethod(display.answer)
    options = staticmethod(options.options)

    def deal(self, t: Table) -> None:
        """Nothing is dealt. Each seat asks for its own roll, once its abilities are chosen."""

    def draw(self, t: Table) -> None:
        return None

    def decide(self, t: Table, declaration: Declaration) -> None:
        verb = declaration.verb
        if declaration.objects and verb in _TAKE_NOTHING:
            raise UnreadableError(f"`{verb}` takes nothing after it.")
        if (declaration.actor, verb) == (JUDGE, "set"):
            fixing.judge_set(t, declaration)
        elif verb in _AT_ANY_TIME:
            _AT_ANY_TIME[verb](t, declaration)
        elif t.over:
            t.refuse("The fight is over. A judge can rewind it, or fix an hp total.", cite.COMBAT)
        else:
            _PLAYS[verb](t, declaration)
