"""Conceding and agreeing a draw (TRP 3.5), and the games won before a position."""

from tablejudge.judge.kernel.declaration import Declaration, number
from tablejudge.judge.kernel.facts import DRAW, Ended, Origin
from tablejudge.judge.kernel.names import one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted, listing
from tablejudge.judge.kernel.wording import OBJECTS

from ..model import seating
from ..model.match_records import Agreed, Dropped, EndedBy, Result, Stage, Time
from ..turn import priority, results, start_of_game
from . import present
from .reading import passes

_AGREEING = "TRP 3.5"


def concede(t: Table, d: Declaration) -> None:
    seat, time = d.actor, t.latest(Time)
    _check_in_match(t, seat)
    if time and seat in time.acted:
        t.illegal(
            f"{seat} has played on since time was called, so can no longer concede.", _AGREEING
        )
    if d.has("match"):
        t.line.say("match")
    elif seating.is_out(t, seat) and results.game(t).stage is not Stage.OVER:
        t.refuse(f"{seat} has already left the game.", "CR 4.5.1a")
    passes.declared(t, f"{seat} conceded", "CR 4.5.3c")
    forfeit(t, seat, EndedBy.CONCESSION, f"{seat} conceded", "CR 4.5.3c", match=d.has("match"))


def _check_in_match(t: Table, seat: str) -> None:
    if t.over:
        t.refuse("The game is over. A judge can rewind it, or fix a life total.", "CR 4.5.1")
    if seat not in results.contenders(t):
        t.refuse(f"{seat} has already left the match.", "CR 4.5.1a")


def forfeit(t: Table, seat: str, how: EndedBy, why: str, rule: str, *, match: bool = False) -> None:
    """The seat loses the game in progress or, between games, the next. `match` is all of them."""
    between = results.game(t).stage is Stage.OVER
    if match or (between and results.awaits_standing(t)):
        t.put(Dropped(seat))
        if between:
            t.because(f"{seat} left the match: {why}", rule)
            results.decide_match(t)
            return
    elif between:
        start_of_game.next_game(t)
    if not seating.is_out(t, seat):
        results.lose(t, [seat], how, why, rule)
    present.begin_if_ready(t)
    priority.run(t)


def agree(t: Table, d: Declaration) -> None:
    """An intentional draw takes every seat that is left (CR 4.5.4c)."""
    seat = d.actor
    t.line.say(OBJECTS, one_of(d.only("`draw`") if d.objects else DRAW, (DRAW,), "a result"))
    _check_in_match(t, seat)
    if results.is_elimination(t):
        t.refuse("There are no intentional draws in an elimination round.", _AGREEING)
    whole = d.has("match") or results.stopped(t)
    if d.has("match"):
        t.line.say("match")
    needed = results.contenders(t) if whole and results.best_of(t) > 1 else seating.remaining(t)
    if seat not in needed:
        t.refuse(f"{seat} has already left the game.", "CR 4.5.1a")
    t.drop(*(each for each in t.all(Agreed) if each.seat == seat or each.match != whole))
    t.put(Agreed(seat, whole))
    if others := [s for s in needed if s not in {each.seat for each in t.all(Agreed)}]:
        passes.declared(t, f"{seat} offered a draw to {listing(others, 'and')}", _AGREEING)
        return
    t.drop(*t.all(Agreed))
    passes.declared(t, f"the players agreed to draw the {'match' if whole else 'game'}", _AGREEING)
    if not whole:
        results.end_game(t, DRAW, EndedBy.AGREEMENT)
        return
    t.put(Result(results.game(t).number, DRAW, EndedBy.AGREEMENT))
    results.change_game(t, stage=Stage.OVER)
    t.emit(Ended(DRAW))


def set_games(t: Table, seat: str, text: str) -> None:
    """A position in a later game: the games that a seat has already won."""
    if any(each.how is not EndedBy.POSITION for each in t.all(Result)):
        t.refuse("The record has earlier games, and the score follows from them.")
    most = results.best_of(t) // 2
    won = number(text, f"The games won so far in a best of {results.best_of(t)}", most)
    t.line.say(OBJECTS, f"{seat} games {won}")
    t.because(f"{seat} has won {counted(won, 'game')}", origin=Origin.DECLARED)
    winners = [each.winner for each in t.all(Result) if each.winner != seat] + [seat] * won
    t.drop(*t.all(Result))
    for game, winner in enumerate(winners, 1):
        t.put(Result(game, winner, EndedBy.POSITION))
    results.change_game(t, number=len(winners) + 1)
