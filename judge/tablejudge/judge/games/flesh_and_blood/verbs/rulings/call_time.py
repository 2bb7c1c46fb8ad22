"""The end of a timed round: calling time, a stalemate and the standings (TRP 3.4)."""

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.facts import DRAW, Origin
from tablejudge.judge.kernel.penalties import TimeCalled
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ...model import queries, seating
from ...model.match_records import EndedBy, Stage, Standing, Time
from ...model.records import Step
from ...turn import results


def call_time(t: Table, d: Declaration) -> None:
    if t.latest(Time):
        t.refuse("Time has already been called.", results.END_OF_MATCH)
    flow, rule = queries.flow(t), results.END_OF_MATCH
    if d.has("ended"):
        t.line.say("ended")
    t.put(TimeCalled())
    if results.stopped(t):
        t.because("time was called with no game in progress", rule, Origin.RULED)
        t.put(Time(0 if results.is_elimination(t) else flow.turn + 1))  # A fix may revive one.
        if not t.over:
            results.decide_match(t)
            if results.game(t).stage is Stage.PRESENTING and not t.over:
                results.change_game(t, tiebreak=True)
    elif results.is_elimination(t):
        t.because(
            "time was called: without progress, the higher life total wins", rule, Origin.RULED
        )
        t.put(Time(0))
    else:
        # A turn that has passed and not yet opened is already the current one.
        ended = d.has("ended") and flow.step is not Step.OPENING
        current = seating.left_of(t, flow.seat) if ended else flow.seat
        cause = f"time was called: {current} finishes a turn, and then one more is played"
        t.because(cause, rule, Origin.RULED)
        t.put(Time(flow.turn + 1 + ended))


def stalemate(t: Table, _: Declaration) -> None:
    """Nobody can, or will, bring the game nearer its end (CR 4.5.4d, 4.5.4e)."""
    if results.stopped(t):
        t.refuse("No game is in progress.", "CR 4.5.1")
    winner = results.ahead_on_life(t) if results.is_elimination(t) else DRAW
    if winner != DRAW:
        t.because(f"{winner} won a stalled game with more life", results.END_OF_MATCH, Origin.RULED)
    else:
        t.because("the game is a draw by stalemate", "CR 4.5.4d", Origin.RULED)
    results.end_game(t, winner, EndedBy.STALEMATE)


def standing(t: Table, d: Declaration) -> None:
    seat = t.seat(d.only("the seat that stood higher before the match"))
    if not results.is_elimination(t):
        t.refuse("Standings decide only an elimination round: `option round: elimination`.")
    if t.over:
        t.refuse("The match is over.", results.END_OF_MATCH)
    t.line.say(OBJECTS, seat)
    t.because(f"{seat} stood higher before the match", results.END_OF_MATCH, Origin.RULED)
    t.drop(*t.all(Standing))
    t.put(Standing(seat))
    if results.awaits_standing(t):
        results.decide_match(t)
