"""Where each waiting penalty falls due, and what it decides at a table that nobody records."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tablejudge.judge.desk.tournament.match_context import Offence
from tablejudge.judge.desk.tournament.state import Round, Tournament
from tablejudge.judge.kernel.guide import Severity


def tables(event: Tournament, offence: Offence) -> Iterator[tuple[Round, int]]:
    """The player's tables that could serve a penalty, in order. A bye serves none.

    There are none for a penalty that changes no game, or that its own match has carried out.
    """
    severity = offence.sanction.severity
    if offence.served and not severity.loses:
        return  # A loss stays due even once it is served, because the table's result rests on it.
    if not (severity.is_served or severity.loses) or (offence.seat and not offence.deferred):
        return
    for number, round_ in sorted(event.rounds.items()):
        if number < offence.round + offence.deferred:
            continue
        table = round_.seated.get(offence.player)
        # A disqualification costs only a match that is still being played (PPG 1.4).
        is_over = _was_over if offence.deferred else Tournament.has_finished
        if table and not is_over(event, round_, table, offence.time):
            yield round_, table


def _was_over(event: Tournament, round_: Round, table: int, time: int) -> bool:
    """Whether, by its status or the clocks, a table had finished when a penalty was given."""
    later = (each.started for each in event.rounds.values() if each.number > round_.number)
    return (
        event.has_finished(round_, table, time)
        or event.is_out_of_time(round_, table, time)
        or any(0 < at <= time for at in later)
    )


def losers(due: Sequence[Offence], games: int, seats: int) -> set[str]:
    """The players whom these penalties cost a match of that many games and seats."""
    losses = [each for each in due if each.sanction.severity.loses]
    lost = Counter(each.player for each in losses)
    if len(lost) == seats:
        return set(lost)  # Game losses for everyone are a match loss for everyone (PPG 1.4).
    whole = {each.player for each in losses if each.sanction.severity is not Severity.GAME_LOSS}
    return whole | {player for player, count in lost.items() if count > games // 2}
