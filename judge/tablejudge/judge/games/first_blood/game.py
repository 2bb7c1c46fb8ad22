"""First Blood as the kernel sees it."""

from collections.abc import Callable

from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.entry import Setup
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.names import Library
from tablejudge.judge.kernel.table import Table

from . import display, drawing, opening, options, questions
from .landmarks import LANDMARKS
from .lines import (
    commanding,
    deploying,
    fighting,
    generating,
    laying_out,
    moving,
    occupying,
    passing,
    setting,
    slaying,
)
from .rules import battle, flow
from .rules.records import Phase
from .sheet import SHEET

Line = Callable[[Table, Declaration], None]

_PLAYS: dict[str, Line] = {
    "scenario": generating.set_scenario,
    "roll": generating.roll,
    "reroll": generating.reroll,
    "choose": generating.choose,
    "terrain": laying_out.terrain,
    "artefact": laying_out.artefact,
    "reserve": deploying.reserve,
    "scout": deploying.scout,
    "place": deploying.place,
    "redeploy": deploying.redeploy,
    "reveal": deploying.reveal,
    "carrier": deploying.carrier,
    "arrive": deploying.arrive,
    "mark": commanding.mark,
    "attune": commanding.attune,
    "command": commanding.command,
    "duel": commanding.duel,
    "accept": commanding.accept,
    "decline": commanding.decline,
    "part": commanding.part,
    "activate": moving.activate,
    "move": moving.move,
    "act": moving.act,
    "seize": moving.seize,
    "retreat": moving.retreat,
    "stand": moving.stand,
    "attack": fighting.attack,
    "suffer": fighting.suffer,
    "hit": fighting.hit,
    "heal": fighting.heal,
    "test": fighting.test,
    "status": fighting.status,
    "slay": slaying.slay,
    "lose": slaying.lose,
    "remove": slaying.remove,
    "destroy": slaying.destroy,
    "collapse": slaying.destroy,
    "site": occupying.site,
    "zone": occupying.zone,
    "occupy": occupying.occupy,
    "count": occupying.count,
    "pass": passing.pass_,
    "score": passing.score,
    "concede": passing.concede,
}
_AT_ANY_TIME: dict[str, Line] = {
    "resolve": passing.resolve,
    "set": setting.set_,
    "see": setting.see,
}
_FIXES: dict[str, Line] = {"set": setting.judge_set, "winner": passing.winner}
_TAKE_NOTHING = ("pass", "score", "resolve", "concede", "accept", "decline")
_NO_CATALOGUE = Library((), {})


class FirstBlood:
    sheet = SHEET
    landmarks = LANDMARKS
    prepare = staticmethod(opening.prepare)
    set_up = staticmethod(opening.set_up)
    board = staticmethod(display.describe)
    draw = staticmethod(drawing.draw)
    answer = staticmethod(questions.answer)
    options = staticmethod(options.options)

    def library(self, setup: Setup) -> Library:
        """Cards come from the rosters."""
        return _NO_CATALOGUE

    def deal(self, t: Table) -> None:
        """Nothing is shuffled: the dealer rolls when a line asks."""

    def decide(self, t: Table, declaration: Declaration) -> None:
        verb = declaration.verb
        if declaration.objects and verb in _TAKE_NOTHING:
            raise UnreadableError(f"`{verb}` takes nothing after it. A clause begins with `;`.")
        if declaration.actor == JUDGE:
            _FIXES[verb](t, declaration)
        elif verb in _AT_ANY_TIME:
            _AT_ANY_TIME[verb](t, declaration)
        elif battle.now(t).phase is Phase.END and (t.over or verb != "concede"):
            t.refuse("The battle is over. A judge can rewind it, or fix the VP.", "R30")
        else:
            _PLAYS[verb](t, declaration)
        flow.carry_on(t)
