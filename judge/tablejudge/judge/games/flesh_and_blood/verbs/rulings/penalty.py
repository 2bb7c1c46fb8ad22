"""What a penalty does to the game in progress (PPG 1.4)."""

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.penalties import Penalty, Severity
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted

from ...model import penalties, queries, seating
from ...model.match_records import EndedBy, Result, Stage
from ...objects import characteristics
from ...turn import results
from .. import concede

_ONLY_IN_PLAY = (
    "game-rules-violation",
    "failure-to-maintain-game-state",
    "missed-trigger",
    "communicating-incorrect-game-information",
)
"""These show that the game had begun, even if a rewind has since taken it back to its start."""


def penalise(t: Table, penalty: Penalty) -> bool:
    """Carry a penalty out. Returns False for a loss that simply hands the other seat the match."""
    if penalty.severity is Severity.INTELLECT:
        _lower_intellect(t, penalty)
        return True
    if not penalty.severity.loses:
        return True
    only_game = results.best_of(t) == 1 and len(t.seats) == 2
    if only_game or t.over:
        return t.over
    seat, whole = penalty.seat, penalty.severity is not Severity.GAME_LOSS
    playing = results.game(t).stage is not Stage.OVER
    has_left = seat not in results.contenders(t) or (playing and seating.is_out(t, seat))
    recorded = [each.winner for each in t.all(Result) if each.how is EndedBy.POSITION]
    if penalty.from_the_start and not whole and any(winner != seat for winner in recorded):
        t.warn(f"The position already has a game that {seat} lost, so the game loss is served.")
    elif has_left and not whole:
        t.aside(f"{seat} has already lost this game, so the loss is served in their next match")
        t.put(replace(penalty, bites=False, deferred=True))
    else:
        why = f"{penalty.severity} for {seat}"
        concede.forfeit(t, seat, EndedBy.RULING, why, penalties.RULE, match=whole)
    return True


def _lower_intellect(t: Table, penalty: Penalty) -> None:
    seat, game = penalty.seat, results.game(t)
    turns = _turns_left(t, penalty) if penalty.from_the_start else penalty.turns
    if not turns:
        return
    penalties.add(t, seat, turns, game.number + (game.stage is Stage.OVER))
    hand = t.zone(seat, "hand")
    before_play = game.stage is Stage.SET_UP and penalty.infraction not in _ONLY_IN_PLAY
    if before_play and len(hand) > characteristics.intellect(t, seat):
        t.because(f"the game has not begun, so {seat} draws one card fewer", penalties.RULE)
        t.move(hand[-1], "deck", top=True)
        if t.setup.dealt:
            knowledge.shuffle(t, seat, "deck")  # The seat has seen that card.


def _turns_left(t: Table, penalty: Penalty) -> int:
    """What is left of an intellect penalty that the table began to serve before its record."""
    seat, now = penalty.seat, queries.flow(t)
    # Everyone refills after turn 1, and after that each seat refills after its own turns.
    since_own_turn = (t.seats.index(now.seat) - t.seats.index(seat) - 1) % len(t.seats) + 1
    refills = (now.turn > 1) + len(range(now.turn - since_own_turn, 1, -len(t.seats)))
    later_game = any(each.how is EndedBy.POSITION for each in t.all(Result))
    served = penalty.turns if later_game else min(refills, penalty.turns)
    if served:
        # Only tardiness is sure to have been given before the first turn.
        (t.warn if penalty.infraction == "tardiness" else t.unverified)(
            f"{seat} is taken to have served {counted(served, 'refill')} of the IP{penalty.turns}"
            f" by hand, before this position. If not, the head judge adds what is left: `judge"
            f" penalty {seat} {penalty.infraction}; level IP1; carried`.",
            penalties.RULE,
        )
    return penalty.turns - served
