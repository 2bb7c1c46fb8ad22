"""Clash! as the kernel sees it."""

from typing import TYPE_CHECKING

from tablejudge.judge.kernel.base import BaseGame

from . import buttons, cite, legal_moves, new_match
from .board import answer, describe
from .landmarks import LANDMARKS
from .sheet import SHEET

if TYPE_CHECKING:
    from tablejudge.judge.talk.reader import Talk


class Clash(BaseGame):
    """The game. Nothing is dealt, and each seat asks for its roll once its abilities are chosen."""

    sheet = SHEET
    game_over = ("The fight is over. A judge can rewind it, or fix an hp total.", cite.COMBAT)
    landmarks = LANDMARKS
    phrases = buttons.PHRASES
    suggestions = buttons.Buttons()
    lists = staticmethod(buttons.lists)
    prepare = staticmethod(new_match.prepare)
    library = staticmethod(new_match.library)
    set_up = staticmethod(new_match.set_up)
    board = staticmethod(describe)
    answer = staticmethod(answer)
    options = staticmethod(legal_moves.options)

    def talk(self) -> "Talk":
        from .talk import TALK  # Plain notation does not wait for the grammar of speech.

        return TALK
