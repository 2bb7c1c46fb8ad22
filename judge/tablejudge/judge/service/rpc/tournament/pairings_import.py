"""Importing a file of pairings and results, or showing what that would do."""

from collections.abc import Iterator, Mapping
from functools import partial

from tablejudge.judge.desk import registry
from tablejudge.judge.desk.tournament import rounds
from tablejudge.judge.desk.tournament.csv_export import Result
from tablejudge.judge.desk.tournament.files import pairings
from tablejudge.judge.desk.tournament.log import Change, Player, Renamed
from tablejudge.judge.desk.tournament.state import SEATS, Round, Tournament
from tablejudge.judge.kernel.entry import Recorder
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.mapping import tournament_messages
from tablejudge.judge.service.repository.ledgers import Ledger, Ledgers
from tablejudge.v1 import event_pb2 as rpc

MAX_LISTED = 8

Results = dict[tuple[int, int], Result]
"""By round and table."""


async def carry_out(
    ledgers: Ledgers, event: Tournament, request: rpc.ImportPairingsRequest, who: Recorder
) -> rpc.ImportPairingsResponse:
    tournaments, seats = ledgers.tournaments, registry.load(event.settings.game).sheet.seats
    opened: dict[int, set[int]] = {}
    for place in await tournaments.opened(event):
        opened.setdefault(place.round.number, set()).add(place.table)
    known = partial(rounds.settled_players, event, opened=opened)
    read = await scheduler.run(pairings.read, request.csv, request.round, known)
    # A table may have been opened while the file was read.
    opened = {e.round: await tournaments.open_tables(event, e.round) for e in read.rounds}
    was, notes = event, list[str]()

    def pair(event: Tournament) -> list[Change]:
        nonlocal was
        was = event
        notes.clear()
        changes: list[Change] = []
        for each in read.rounds:
            notes.append(rounds.check(event, each, opened[each.round], seats, request.replace))
            changes += rounds.changes(event, each, read.results[each.round])
        if read.renamed:
            changes.append(Renamed(tuple(read.renamed.items())))
            names = [f"{was} is now {now}" for was, now in read.renamed.items()]
            notes.append(f"{listing(names, 'and')}.")
        return changes

    event = await tournaments.change(event.name, who, pair, dry_run=request.dry_run)
    first = min(each.round for each in read.rounds)
    old, new = [await _on_show(ledgers, each, first, who) for each in (was, event)]
    notes += _replaced(old, new, read.renamed)
    if left_out := listing([*map(str, read.left_out)], "and"):
        notes.append(f"The file also has round {left_out}, which is left out with any results.")
    paired, ledger = [event.rounds[e.round] for e in read.rounds], await ledgers.read(event)
    warnings = [*read.warnings, *_should_be_out(event, paired, ledger), *ledger.doubts()]
    for (number, table), row in new.items():
        warnings += row.warnings if table in read.results.get(number, ()) else ()
    if before := event.rounds.get(paired[-1].number - 1):
        warnings += await _missing_results(ledgers, event, before, who)
    return await scheduler.run(
        lambda: rpc.ImportPairingsResponse(
            rounds=[tournament_messages.round_(event, each) for each in paired],
            warnings=dict.fromkeys(warnings),
            notes=filter(None, notes),
            tables=_tables(read) if request.dry_run else (),
            results=sum(map(len, read.results.values())),
            unread_columns=read.unread,
        )
    )


async def _on_show(ledgers: Ledgers, event: Tournament, first: int, who: Recorder) -> Results:
    """The results from that round on. New pairings can move a penalty to a later round's table."""
    later = [each for number, each in sorted(event.rounds.items()) if number >= first]
    rows = await tournament_messages.results(ledgers, event, later, who)
    return {(each.round, each.table): each for each in rows if each.table}


def _replaced(old: Results, new: Results, renamed: Mapping[Player, Player]) -> Iterator[str]:
    """A sentence for each result that changes, whether a report, a penalty or a record gave it."""
    for (round_, table), was in old.items():
        now, winner = new.get((round_, table)), was.winner and renamed.get(was.winner, was.winner)
        if was.told and not (now and (now.result, now.winner) == (was.result, winner)):
            yield (
                f"In round {round_}, the file replaces table {table}'s result:"
                f" {(now and now.told) or 'no result'}, in place of {was.told}."
            )


async def _missing_results(
    ledgers: Ledgers, event: Tournament, round_: Round, who: Recorder
) -> list[str]:
    """A table's result is the one that was reported, or else that of its recorded match."""
    unreported = [table for table in round_.tables if not round_.state(table).winner]
    rows = await tournament_messages.tables(ledgers, event, round_, who, unreported)
    missing = [str(each.number) for each in rows if not each.winner]
    if not missing:
        return []
    which = f"table {listing(missing, 'and')}"
    if len(missing) == len(round_.tables):
        which = "any table"
    elif len(missing) > MAX_LISTED:
        which = f"{len(missing)} of its {len(round_.tables)} tables"
    return [f"Round {round_.number} has no result for {which}."]


def _should_be_out(event: Tournament, paired: list[Round], ledger: Ledger) -> Iterator[str]:
    for each in paired:
        for name, table in ledger.disqualified(each).items():
            yield f"{name} was disqualified, and is paired at table {table} of round {each.number}."
        names = set(map(str, each.players()))
        for lost in event.offences.values():
            if lost.round == each.number and lost.player not in names:
                yield (
                    f"{lost.player} got {lost.sanction} in round {each.number}, and is no longer"
                    f" paired in it. If that is another spelling, strike event entry {lost.entry}"
                    " and give the penalty again."
                )
    last = paired[-1]
    for table, pairing in last.tables.items():
        for player in pairing.players if not last.state(table).finished else ():
            if event.roster.of(player).standing.dropped:
                where = f"table {table} of round {last.number}"
                yield f"{player} has dropped, and is paired at {where}."


def _tables(read: pairings.Pairings) -> Iterator[rpc.ImportedTable]:
    for paired in read.rounds:
        for each in paired.pairings:
            seats = zip(SEATS, each.players, each.heroes, strict=False)
            yield rpc.ImportedTable(
                round=paired.round,
                number=each.table,
                seats=[rpc.TableSeat(seat=s, player=str(p), hero=hero) for s, p, hero in seats],
                winner=read.results[paired.round].get(each.table, ""),
            )
