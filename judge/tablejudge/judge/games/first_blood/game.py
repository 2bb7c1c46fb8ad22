"""First Blood as the kernel sees it."""

from typing import TYPE_CHECKING

from tablejudge.judge.kernel.base import BaseGame
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.sheet import Handler
from tablejudge.judge.kernel.table import Table

from . import buttons, drawing, legal_moves, new_match, questions
from .board import describe
from .landmarks import LANDMARKS
from .rules import battle, phases, scenario
from .rules.records import Phase
from .sheet import SHEET

if TYPE_CHECKING:
    from tablejudge.judge.talk.reader import Talk


class FirstBlood(BaseGame):
    """The game. Its Cards come from the rosters, so it has no library and deals nothing."""

    sheet = SHEET
    game_over = ("The battle is over. A judge can rewind it, or fix the VP.", "R30")
    landmarks = LANDMARKS
    phrases = buttons.PHRASES
    suggestions = buttons.Buttons()
    lists = staticmethod(scenario.lists)
    prepare = staticmethod(new_match.prepare)
    set_up = staticmethod(new_match.set_up)
    board = staticmethod(describe)
    draw = staticmethod(drawing.draw)
    answer = staticmethod(questions.answer)
    options = staticmethod(legal_moves.options)

    def play(self, t: Table, d: Declaration, handler: Handler) -> None:
        # A level battle that waits for the organiser's ruling can still be conceded.
        if battle.now(t).phase is Phase.END and (t.over or d.verb != "concede"):
            t.refuse(*self.game_over)
        handler(t, d)

    def after_line(self, t: Table, d: Declaration) -> None:
        phases.carry_on(t)

    def talk(self) -> "Talk":
        from .talk import TALK  # Plain notation does not wait for the grammar of speech.

        return TALK
