"""Ending a game (CR 4.5), and what that means for the match (TRP 3.1, 3.4)."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.facts import DRAW, Ended
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import listing

from ..effects import moves
from ..model import queries, seating
from ..model.match_records import (
    Agreed,
    Dropped,
    EndedBy,
    Game,
    Out,
    Request,
    Requested,
    Result,
    Stage,
    Standing,
    Time,
)
from ..model.records import ContinuousEffect, Layer, Status

TIEBREAK_TURNS = 4
END_OF_MATCH = "TRP 3.4"
_FIRST = Game()
_NAME = attrgetter("name")
_NOT_PLAYING = (Stage.PRESENTING, Stage.OVER)


def game(t: Table) -> Game:
    return t.latest(Game) or _FIRST


def change_game(t: Table, **changes: Any) -> None:
    t.put(replace(game(t), **changes))


def stopped(t: Table) -> bool:
    """Whether no game is in progress: the match is over, or it is between games."""
    games = t.all(Game)
    return bool(t.state.winner or (games and games[-1].stage in _NOT_PLAYING))


def best_of(t: Table) -> int:
    return int(t.setup.option("games") or 1)


def is_elimination(t: Table) -> bool:
    return t.setup.option("round") == "elimination"


def wins(t: Table) -> Counter[str]:
    return Counter(each.winner for each in t.all(Result) if each.winner != DRAW)


def contenders(t: Table) -> list[str]:
    dropped = {each.seat for each in t.all(Dropped)}
    return [seat for seat in t.seats if seat not in dropped]


def ahead_on_life(t: Table) -> str:
    """The one seat with the most life, or DRAW."""
    return _leader({seat: t.value(seat, "life") for seat in seating.remaining(t)})


def _leader(scores: dict[str, int]) -> str:
    best = [seat for seat, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else DRAW


@lru_cache(maxsize=64)
def _lives(seats: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(key(seat, "life") for seat in seats)


def check(t: Table) -> bool:
    """End the game if it should end now (CR 1.10.2a), and say whether play has stopped."""
    values, games = t.state.values, t.all(Game)
    if t.state.winner or (games and games[-1].stage in _NOT_PLAYING):
        return True
    beaten = _defeated(t) if "defeated" in map(_NAME, t.all(Status)) else ()
    alive = all(map(values.__getitem__, _lives(t.seats)))
    if alive and not (beaten or (games and games[-1].tiebreak)):
        return False
    if dead := [seat for seat in seating.remaining(t) if not t.state.values[f"{seat} life"]]:
        why = f"{listing(dead, 'and')} {'has' if len(dead) == 1 else 'have'} no life"
        lose(t, dead, EndedBy.LIFE, why, "CR 4.5.3a")
    elif beaten:
        lose(
            t, beaten, EndedBy.EFFECT, f"an effect made {listing(beaten, 'and')} lose", "CR 4.5.3b"
        )
    elif game(t).tiebreak and queries.flow(t).turn > TIEBREAK_TURNS:
        winner = ahead_on_life(t)
        if winner != DRAW:
            t.because(f"{winner} won the tiebreaker game with more life", END_OF_MATCH)
            end_game(t, winner, EndedBy.LIFE)
    else:
        return False
    return stopped(t)


def _defeated(t: Table) -> list[str]:
    heroes = [each.card for each in t.all(Status) if each.name == "defeated"]
    return [seat for seat in seating.remaining(t) if queries.hero(t, seat) in heroes]


def lose(t: Table, seats: Sequence[str], how: EndedBy, why: str, rule: str) -> None:
    """These seats lose together. With two or more left, the game goes on without them."""
    t.drop(*t.all(Request), *t.all(Requested))
    left = [seat for seat in seating.remaining(t) if seat not in seats]
    if len(left) > 1:
        t.because(f"{listing(seats, 'and')} left the game: {why}", "CR 4.5.1a")
        for seat in seats:
            _leave(t, seat)
    elif left:
        t.because(f"{left[0]} won: {why}", rule)
        end_game(t, left[0], how)
    else:
        t.because(f"the game is a draw: {why}", "CR 4.5.4a")
        end_game(t, DRAW, how)


def _leave(t: Table, seat: str) -> None:
    """All that the seat owns leaves the game. Its hero stays in view, and does nothing."""
    flow = queries.flow(t)
    skipped = seating.turn_of(t, seat, flow.turn, flow.seat)
    for effect in t.all(ContinuousEffect):
        # An effect counts turns, and the seat's next one will not come.
        if effect.first_turn == skipped or (effect.later and effect.seat == seat):
            t.drop(effect)
        elif effect.last_turn >= skipped:
            first = effect.first_turn - (effect.first_turn > skipped)
            t.put(replace(effect, first_turn=first, last_turn=effect.last_turn - 1))
    t.drop(*(layer for layer in t.all(Layer) if layer.context.seat == seat))
    if t.state.piles:
        t.unverified(
            f"The record does not hold which shared cards {seat} brought, so all of them stay.",
            "CR 4.5.1a",
        )
    for thing in [each for each in t.state.things.values() if not t.is_shared(each.id)]:
        if thing.owner == seat and t.zone_of(thing.id) not in ("hero", position.ELSEWHERE.name):
            moves.reset(t, thing.id)
            t.move(thing.id, position.ELSEWHERE.name)
    t.put(Out(seat))
    queries.change_flow(t, passes=0)


def end_game(t: Table, winner: str, how: EndedBy) -> None:
    t.put(Result(game(t).number, winner, how))
    t.drop(*t.all(Agreed), *t.all(Request), *t.all(Requested))
    change_game(t, stage=Stage.OVER)
    decide_match(t)


def decide_match(t: Table) -> None:
    """Between games: end the match, unless another game is to be played."""
    won, last = wins(t), t.latest(Result)
    leader = _leader({seat: won[seat] for seat in contenders(t)})
    if len(contenders(t)) == 1 or won[leader] > best_of(t) // 2:
        _end_match(t, leader, "", "TRP 3.1")
    elif awaits_standing(t):
        if standing := t.latest(Standing):
            _end_match(t, standing.seat, " as the higher in the standings", END_OF_MATCH)
    elif game(t).tiebreak and last and last.game == game(t).number:
        _end_match(t, last.winner, " in the tiebreaker game", END_OF_MATCH)
    elif is_played_out(t) and (leader != DRAW or not is_elimination(t)):
        _end_match(t, leader, " on games won", END_OF_MATCH)


def is_played_out(t: Table) -> bool:
    """Whether no more ordinary games can be played."""
    last = t.latest(Result)
    if is_elimination(t) and last and (last.how, last.winner) == (EndedBy.STALEMATE, DRAW):
        return True
    return bool(t.latest(Time)) or (best_of(t) == 1 and last is not None)


def awaits_standing(t: Table) -> bool:
    last = t.latest(Result)
    return bool(game(t).tiebreak and last and (last.game, last.winner) == (game(t).number, DRAW))


def _end_match(t: Table, winner: str, why: str, rule: str) -> None:
    if best_of(t) > 1 or game(t).tiebreak:
        result = "the match is a draw" if winner == DRAW else f"{winner} won the match"
        t.because(result + why, rule)
    t.emit(Ended(winner))


def time_runs_out(t: Table) -> bool:
    """As a turn ends: if it was the one turn after time, the game is a draw."""
    time = t.latest(Time)
    if time is None or not 0 < time.last_turn <= queries.flow(t).turn:
        return False
    t.because("the extra turn is over: the game is a draw, whatever the life totals", END_OF_MATCH)
    end_game(t, DRAW, EndedBy.TIME)
    return True


def note_action(t: Table, seat: str) -> None:
    """After time, a seat that acts or lets an action pass can no longer concede (TRP 3.5)."""
    for time in t.all(Time)[-1:]:
        if seat not in time.acted:
            t.put(replace(time, acted=(*time.acted, seat)))


def reopen(t: Table) -> None:
    """Take back the result of the game that is still on the table."""
    t.drop(*(each for each in t.all(Result) if each.game == game(t).number))
    change_game(t, stage=Stage.PLAYING)
    if t.over:
        t.emit(Ended(""))


def ended_on_wrong_life(t: Table) -> bool:
    """Whether the life totals, as they now stand, would have given another result or none."""
    last = t.latest(Result)
    if (
        not last
        or last.how not in (EndedBy.LIFE, EndedBy.TIME, EndedBy.STALEMATE)
        or game(t).stage is not Stage.OVER
    ):
        return False
    if len(contenders(t)) < 2:
        return False
    alive = [seat for seat in seating.remaining(t) if t.value(seat, "life")]
    if last.how is EndedBy.STALEMATE and is_elimination(t) and last.winner != ahead_on_life(t):
        return True
    if last.how is not EndedBy.LIFE:
        return len(alive) < 2
    if len(alive) < 2:
        return last.winner != (alive[0] if alive else DRAW)
    overtime = game(t).tiebreak and queries.flow(t).turn > TIEBREAK_TURNS
    return not (overtime and last.winner == ahead_on_life(t) != DRAW)
