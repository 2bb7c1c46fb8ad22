"""Where a match stands, in words: in full, and as a sanctioned table may be told (TRP 5.8)."""

from tablejudge.judge.kernel.facts import DRAW
from tablejudge.judge.kernel.game import Board
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted, listing

from ..model import queries, seating
from ..model.match_records import Agreed, IntellectPenalty, Request, Result, Stage, Time
from ..model.records import Step
from ..turn import results, start_of_game
from ..verbs import present
from . import phrases, stops


def heading(t: Table) -> Board:
    """A board with no panels and no notes."""
    if t.over:
        result = _sentences(_result(t), _score(t))
        return Board(result, brief=result)
    if results.stopped(t):
        return _between_games(t)
    flow = queries.flow(t)
    step = "about to begin" if flow.step is Step.OPENING else flow.step
    more = (_game(t), _score(t), _time(t), _offer(t))
    status = _sentences(f"Turn {flow.turn} ({flow.seat}), {step}.", *more)
    brief = _sentences(f"{flow.seat}'s turn, {step}.", *more)
    if asked := t.latest(Request):
        prompt = phrases.request(asked)
        return Board(status, asked.awaited, prompt, brief=f"{brief} {prompt}")
    seat = flow.asking or flow.priority
    prompt = f"{seat} chooses {flow.prompt}." if flow.asking else f"{seat} has priority."
    moment, routine = stops.prompt(t), stops.is_routine(t)
    return Board(status, (seat,), prompt, brief=brief, moment=moment, routine=routine)


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _result(t: Table) -> str:
    whole = "match" if results.best_of(t) > 1 else "game"
    return f"The {whole} is a draw." if t.state.winner == DRAW else f"{t.state.winner} has won."


def _between_games(t: Table) -> Board:
    game, last = results.game(t), t.latest(Result)
    if game.stage is Stage.OVER and last:
        won = "was a draw" if last.winner == DRAW else f"went to {last.winner}"
        status, chooser = f"Game {last.game} {won}.", start_of_game.next_chooser(t)
    else:
        status, chooser = f"{_name(t)} is being set up.", "" if game.first else game.chooser
    status = _sentences(status, _score(t), _offer(t))
    if results.awaits_standing(t):
        prompt = "The higher standing wins. A judge names it: `judge standing SEAT`."
        return Board(status, (), prompt, brief=status)
    awaited = present.awaited(t)
    if chooser in awaited:
        first = f"{chooser} chooses who goes first."
    else:
        first = f"{game.first or game.chooser} goes first."
    must = f"{first} {listing(awaited, 'and')} must"
    moment = f"{must} present a deck."
    return Board(status, tuple(awaited), f"{must} `present`.", brief=status, moment=moment)


def _name(t: Table) -> str:
    game = results.game(t)
    return "The tiebreaker game" if game.tiebreak else f"Game {game.number}"


def _game(t: Table) -> str:
    return f"{_name(t)}." if results.best_of(t) > 1 or results.game(t).tiebreak else ""


def _score(t: Table) -> str:
    if results.best_of(t) == 1:
        return ""
    won = results.wins(t)
    return f"Games won: {', '.join(f'{seat} {won[seat]}' for seat in t.seats)}."


def _time(t: Table) -> str:
    time = t.latest(Time)
    if time is None:
        return ""
    if not time.last_turn:
        return "Time has been called."
    later = time.last_turn - queries.flow(t).turn
    left = f"{counted(later, 'turn')} after this one" if later else "this is the last turn"
    return f"Time has been called: {left}."


def _offer(t: Table) -> str:
    seats = [each.seat for each in t.all(Agreed)]
    return f"A draw is offered by {listing(seats, 'and')}." if seats else ""


def hero_notes(t: Table, seat: str) -> tuple[str, ...]:
    penalties = [each for each in t.all(IntellectPenalty) if each.seat == seat]
    notes = [f"intellect penalty for {counted(each.turns, 'refill')}" for each in penalties]
    return ("out of the game",) if seating.is_out(t, seat) else tuple(notes)
