"""What new pairings and results may do to a round that already has some, and deleting one."""

from collections.abc import Collection, Iterator, Mapping

from tablejudge.judge.desk.tournament.log import Paired, Player, Reported, Status
from tablejudge.judge.desk.tournament.state import Round, Tournament, TournamentError
from tablejudge.judge.kernel.text import listing


def settled_players(
    event: Tournament, replaced: Collection[int], opened: Mapping[int, Collection[int]]
) -> Iterator[Player]:
    """The players whom a file must find again when it pairs those rounds anew.

    Anyone else is only in those rounds, and so is replaced by whoever the file names.
    """
    penalised = {each.player for each in event.offences.values()}
    yield from (each for each in event.roster.entrants if str(each) in penalised)
    for number, round_ in event.rounds.items():
        for player in round_.players():
            recorded = number in opened and round_.seated.get(str(player)) in opened[number]
            if number not in replaced or recorded or str(player) in penalised:
                yield player


def check(
    event: Tournament, new: Paired, opened: Collection[int], seats: range, replace: bool
) -> str:
    """Refuse pairings that do not fit. Returns a sentence on what they replace, or ""."""
    tables = {each.table: each.players for each in new.pairings}
    for table, players in tables.items():
        if len(players) not in seats:
            raise TournamentError(
                f"Table {table} has {len(players)} players, which the game cannot seat."
            )
    if not (round_ := event.rounds.get(new.round)):
        return ""
    changed = [table for table, was in round_.tables.items() if tables.get(table) != was.players]
    if recorded := [str(table) for table in changed if table in opened]:
        raise TournamentError(
            f"Nothing was imported. In round {new.round}, a match is already recorded at table"
            f" {listing(recorded, 'and')}, and the file seats other players there."
        )
    if not changed:
        return ""
    which = f"table {listing([str(table) for table in changed], 'and')}"
    if (_has_begun(event, round_) or event.has_moved_on(round_)) and not replace:
        raise TournamentError(
            f"Nothing was imported. Round {new.round} has begun, and the file changes {which}."
            " Check the round's number. To change it all the same, ask to replace it (--replace)."
        )
    return f"Round {new.round} was already paired. The file replaces {which}."


def _has_begun(event: Tournament, round_: Round) -> bool:
    called = any(each.called.round == round_.number for each in event.calls.values())
    return bool(round_.started or any(round_.extensions.values()) or called)


def changes(event: Tournament, new: Paired, results: Mapping[int, str]) -> list[Paired | Reported]:
    """What a file adds to a round.

    A file with all rounds comes again each round, and what it repeats is not stored again.
    """
    round_ = event.rounds.get(new.round)
    tables = {each.table: each for each in new.pairings}
    found: list[Paired | Reported] = []
    if not round_ or (round_.tables, round_.byes) != (tables, new.byes):
        found.append(new)
    known = {
        table: round_.state(table).winner
        for table, was in (round_.tables.items() if round_ else ())
        if round_ and table in tables and tables[table].players == was.players
    }
    if fresh := {table: won for table, won in results.items() if known.get(table) != won}:
        found.append(Reported(new.round, Status.FINISHED, fresh))
    return found


def check_empty(event: Tournament, number: int, opened: Collection[int]) -> None:
    """Refuse to delete a round in which anything has happened."""
    if not (round_ := event.rounds.get(number)):
        raise TournamentError(f"{event.name} has no round {number}.")
    for holds, what in (
        (opened, "a recorded match"),
        (round_.started, "a running clock"),
        (_has_begun(event, round_), "a call or an extension"),
        (any(each.round == number for each in event.offences.values()), "a penalty"),
        (any(e.referred.round == number for e in event.referrals.values()), "a referred penalty"),
    ):
        if holds:
            raise TournamentError(f"Round {number} has {what}, so it cannot be deleted.")
