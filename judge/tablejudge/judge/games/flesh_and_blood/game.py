"""Flesh and Blood as the kernel sees it."""

from types import MappingProxyType
from typing import TYPE_CHECKING

from tablejudge.judge.kernel.aids.suggestions import Suggestions
from tablejudge.judge.kernel.base import BaseGame, implied
from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.game import Options
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.sheet import Handler
from tablejudge.judge.kernel.table import Table

from . import heroes, new_match
from .decks.registration import Registration
from .landmarks import LANDMARKS
from .model import queries, seating
from .model.match_records import Agreed
from .objects import holes
from .recollection.turn import RecalledTurn
from .reference.lookup import Lookup
from .sheet import SHEET
from .talishar import plays
from .turn import deck_order, quickstart, results, start_of_game
from .verbs import consent, late_choice, present
from .verbs.reading import card_names, passes, pitching
from .verbs.rulings import missed, penalty
from .view import display, legal_moves
from .view.buttons import Buttons
from .view.phrases import PHRASES

if TYPE_CHECKING:
    from tablejudge.judge.talk.reader import Talk

_PLACE_CARDS = ((JUDGE, "move"), (JUDGE, "shuffle"), ("", "set"))
"""These lines say for themselves which cards of a deck have known places."""


class FleshAndBlood(BaseGame):
    sheet = SHEET
    game_over = ("The game is over. A judge can rewind it, or fix a life total.", "CR 4.5.1")
    decks = Registration()
    reference = Lookup()
    reconstruct = RecalledTurn
    suggestions: Suggestions = Buttons()
    landmarks = LANDMARKS
    phrases = PHRASES
    game_logs = MappingProxyType({"talishar": plays.read})
    prepare = staticmethod(new_match.prepare)
    library = staticmethod(new_match.library)
    set_up = staticmethod(new_match.set_up)
    deal = staticmethod(new_match.deal)
    board = staticmethod(display.describe)
    answer = staticmethod(display.answer)
    penalise = staticmethod(penalty.penalise)
    heroes = staticmethod(heroes.names)
    backdated = ("missed", "choose", "use")

    def backdate(self, t: Table, d: Declaration) -> tuple[EntryNumber, Declaration] | None:
        return missed.backdate(t, d) if d.verb == "missed" else late_choice.backdate(t, d)

    def talk(self) -> "Talk":
        from .talk import TALK  # Plain notation does not wait for the grammar of speech.

        return TALK

    def laid_out(self, t: Table) -> EntryNumber:
        return results.game(t).laid_out

    def options(self, t: Table, seat: str) -> Options:
        if results.stopped(t):
            return present.options(t, seat)
        return consent.options(t, seat) if consent.waiting(t) else legal_moves.options(t, seat)

    def play(self, t: Table, d: Declaration, handler: Handler) -> None:
        if results.stopped(t):
            if d.verb in ("resolve", "close"):
                return
            if t.over:
                t.refuse(*self.game_over)
            t.refuse("No game is in progress. Each seat must `present`, or say `begin`.", "CR 4.1")
        if seating.is_out(t, d.actor):
            t.refuse(f"{d.actor} has left the game.", "CR 4.5.1a")
        if held := consent.waiting(t):
            t.refuse(held)
        start_of_game.begin_play(t)
        t.drop(*t.all(Agreed))
        if d.actor:
            results.note_action(t, d.actor)
        holes.adopt(t)
        late_choice.forget(t, d)
        handler(t, d)
        holes.review(t)

    def after_line(self, t: Table, d: Declaration) -> None:
        _skip_turn_of_the_absent(t)
        quickstart.check_equipment(t)
        pitching.forget_leeway(t)
        card_names.check_colours(t)
        for seat in t.seats:
            if not t.state.values.get(f"{seat} life"):
                t.rely_on(f"{seat} life")
        if (d.actor, d.verb) not in _PLACE_CARDS:
            deck_order.track(t)


def _skip_turn_of_the_absent(t: Table) -> None:
    """Nobody is there to say `end` for a turn player who has left the game."""
    while implied(t) and not results.stopped(t) and seating.is_out(t, queries.flow(t).seat):
        passes.pass_once(t)
