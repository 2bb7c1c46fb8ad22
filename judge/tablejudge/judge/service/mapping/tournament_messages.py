"""Public messages about a tournament, and what stands at each of its tables."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tablejudge.judge.desk.match import Match, now
from tablejudge.judge.desk.rulings import clocks, life_pad
from tablejudge.judge.desk.tournament import carried
from tablejudge.judge.desk.tournament.csv_export import Ending, Result
from tablejudge.judge.desk.tournament.log import Player, Status
from tablejudge.judge.desk.tournament.match_context import Offence
from tablejudge.judge.desk.tournament.state import SEATS, Round, Tournament, place_of
from tablejudge.judge.kernel.entry import WRONG, Kind, Recorder, Role
from tablejudge.judge.kernel.facts import DRAW
from tablejudge.judge.kernel.penalties import DOUBLE_LOSS
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.errors import public
from tablejudge.judge.service.mapping import docket_messages, match_messages
from tablejudge.judge.service.repository.ledgers import Ledger, Ledgers
from tablejudge.judge.service.repository.matches import CachedMatch
from tablejudge.judge.service.repository.tournaments import Place
from tablejudge.store.errors import BrokenChainError
from tablejudge.v1 import event_pb2 as pb
from tablejudge.v1.docket_pb2 import DISPUTE_STAGE_UNSPECIFIED, Penalty

_MAX_INT32 = 2**31 - 1
_ENDINGS = {"": Ending.PLAYING, DRAW: Ending.DRAW, DOUBLE_LOSS: Ending.DOUBLE_LOSS}


def event(of: Tournament) -> pb.Event:
    settings = of.settings
    return pb.Event(
        name=of.name,
        game=settings.game,
        header=settings.header,
        level=match_messages.enum("LEVEL", settings.level),
        time_zone=settings.time_zone,
        minutes=settings.minutes,
        open_records=settings.open_records,
        rounds=[round_(of, of.rounds[number]) for number in sorted(of.rounds)],
    )


def round_(of: Tournament, each: Round) -> pb.Round:
    return pb.Round(
        number=each.number,
        level=match_messages.enum("LEVEL", of.level(each)),
        header=each.own.header,
        clock=docket_messages.clock(of.clock(each)),
        tables=len(each.tables),
        byes=map(str, each.byes),
    )


async def tables(
    ledgers: Ledgers,
    of: Tournament,
    each: Round,
    who: Recorder,
    only: Collection[int] | None = None,
) -> list[pb.Table]:
    """The floor's row for every table of a round, or for those in `only`."""
    numbers = each.tables if only is None else sorted(each.tables.keys() & only)
    players = None if only is None else {p for n in numbers for p in Place(of, each, n).players}
    ledger = await ledgers.read(of, players)
    opened = await ledgers.tournaments.open_tables(of, each.number) if only is None else numbers
    places = [Place(of, each, number) for number in sorted(opened)]
    played = await ledgers.tournaments.read_each(places, partial(_played, ledger, who))

    def row(number: int) -> pb.Table:
        if isinstance(found := played.get(number), pb.Table):
            return found
        blank = _unrecorded(Place(of, each, number), ledger, who)
        if found:
            blank.opened, blank.winner, blank.damage = True, "", str(public(found))
        return blank

    return await scheduler.run(_with_status, of, each, map(row, numbers), ledger, who)


def _unrecorded(place: Place, ledger: Ledger, who: Recorder) -> pb.Table:
    heroes = place.event.heroes(place.round.tables[place.table])
    return pb.Table(
        number=place.table,
        match=place.match,
        seats=[
            pb.TableSeat(seat=seat, player=str(player), hero=hero)
            for seat, player, hero in zip(SEATS, place.paired, heroes, strict=False)
        ],
        clock=docket_messages.clock(place.event.clock(place.round, place.table)),
        winner=_unrecorded_winner(place, ledger),
        due=map(docket_messages.penalty, ledger.unserved(place) if who.judges else ()),
        warnings=ledger.doubts(place.players) + _against_penalties(place, ledger)
        if who.judges
        else (),
    )


def _unrecorded_winner(place: Place, ledger: Ledger) -> str:
    """The winning seat as reported, unless the penalties that are due there decide otherwise.

    A player whom a penalty costs the match neither wins nor draws it, whoever says so (PPG 1.4).
    """
    reported, losers = place.round.state(place.table).winner, ledger.losers(place)
    left = [s for s, player in zip(SEATS, place.players, strict=False) if player not in losers]
    if reported in (*left, DOUBLE_LOSS) or (reported == DRAW and len(left) > 1):
        return reported
    return "" if len(left) > 1 else left[0] if left else DOUBLE_LOSS


def _winner(place: Place, match: Match, ledger: Ledger) -> str:
    """A record's own result or else the reported one, by the match's own name for the seat."""
    if match.timeline.state.winner or not place.round.state(place.table).winner:
        return match.timeline.state.winner
    winner = _unrecorded_winner(place, ledger)
    player = dict(zip(SEATS, place.paired, strict=False)).get(winner)
    return next((seat for seat, each in place.seated(match).items() if each == player), winner)


def _told(winner: str, players: Iterable[tuple[str, Player]]) -> str:
    """`players` has each seat with its player."""
    told = {seat: f"a win for {player}" for seat, player in players}
    return {**told, DRAW: "a draw", DOUBLE_LOSS: "a loss for all"}.get(winner, "")


def _against_penalties(place: Place, ledger: Ledger) -> list[str]:
    """A sentence if a penalty rules out the result that was reported."""
    reported, winner = place.round.state(place.table).winner, _unrecorded_winner(place, ledger)
    if reported in ("", winner):
        return []
    said, stands = (_told(e, zip(SEATS, place.paired, strict=False)) for e in (reported, winner))
    return [
        f"{place.title.capitalize()} was reported as {said}, which a penalty rules out."
        f" It is {stands or 'undecided'} unless that penalty is struck."
    ]


def _against_record(place: Place, match: Match) -> list[str]:
    """A sentence if a table's record and its reported result differ."""
    said = _told(place.round.state(place.table).winner, zip(SEATS, place.paired, strict=False))
    stands = _told(match.timeline.state.winner, place.seated(match).items())
    if not said or not stands or said == stands:
        return []
    return [f"{place.title.capitalize()} is recorded as {stands}, and was reported as {said}."]


def _with_status(
    of: Tournament, each: Round, made: Iterable[pb.Table], ledger: Ledger, who: Recorder
) -> list[pb.Table]:
    rows, out = list(made), ledger.disqualified(each)
    called = Counter(e.called.table for e in of.calls.values() if e.called.round == each.number)
    for row in rows:
        state = each.state(row.number)
        status = Status.FINISHED if row.winner else state.status
        row.status = pb.TableStatus.Value(f"TABLE_STATUS_{status.name}")
        row.covering = state.covering
        if state.judge:
            row.status, row.judge = pb.TABLE_STATUS_JUDGE_PRESENT, state.judge.title
            row.judge_seconds = min(max(0, now() - state.judge_since) // 1_000_000, _MAX_INT32)
        if who.judges:
            row.calls = called[row.number]
            paired = {str(player): player for player in each.tables[row.number].players}
            for seat in row.seats:
                seat.has_decklist = bool(of.roster.of(paired[seat.player]).decklist)
                if seat.player in out:
                    row.warnings.append(f"{seat.player} was disqualified in an earlier round.")
    return rows


async def due_at(
    ledgers: Ledgers, of: Tournament, ledger: Ledger
) -> dict[Offence, tuple[int, int]]:
    """The round and table at which a judge has yet to see each penalty served."""
    places: dict[Offence, tuple[int, int]] = {}
    for name, due in list(ledger.due.items()):
        if not due or not (named := place_of(name)):
            continue
        place = Place(of, of.rounds[named[1]], named[2])
        with suppress(BrokenChainError):
            left = await ledgers.tournaments.visit(place, partial(_not_carried, due))
            places |= dict.fromkeys(ledger.unserved(place) if left is None else left, named[1:])
    return places


async def penalties(ledgers: Ledgers, of: Tournament, ledger: Ledger) -> list[Penalty]:
    places = await due_at(ledgers, of, ledger)
    rows = list(map(docket_messages.penalty, ledger.offences))
    for offence, row in zip(ledger.offences, rows, strict=True):
        row.due_round, row.due_table = places.get(offence, (0, 0))
    return rows


def _not_carried(due: Sequence[Offence], cached: CachedMatch) -> list[Offence]:
    return [each for each in carried.missing(cached.match, due) if not each.served]


def _played(ledger: Ledger, who: Recorder, place: Place, cached: CachedMatch) -> pb.Table:
    match = cached.match
    dispute, staff = match.docket.dispute, who.judges or who.role is Role.SCRIBE
    players, due = match.tournament.players, ledger.due.get(place.match, [])
    return pb.Table(
        number=place.table,
        match=place.match,
        opened=True,
        seats=[
            pb.TableSeat(
                seat=s.name, player=players[s.name], hero=s.hero, score=_score(match, s.name)
            )
            for s in match.timeline.setup.seats
        ],
        clock=docket_messages.clock(clocks.clock_of(match)),
        flags=_flags(match) * staff,
        dispute=docket_messages.stage(match, dispute) if dispute else DISPUTE_STAGE_UNSPECIFIED,
        winner=_winner(place, match, ledger),
        report=docket_messages.report(match) if staff else "",
        appellant=docket_messages.appellant(match) if staff else "",
        signed_off=bool(match.docket.signed),
        due=map(docket_messages.penalty, _not_carried(due, cached) if who.judges else ()),
        warnings=_doubts(place, match, ledger) if who.judges else (),
    )


def _doubts(place: Place, match: Match, ledger: Ledger) -> list[str]:
    has_result = match.timeline.state.winner
    against = _against_record(place, match) if has_result else _against_penalties(place, ledger)
    return ledger.doubts(place.players) + not_due(place, match, ledger) + against


def not_due(place: Place, match: Match, ledger: Ledger) -> list[str]:
    """A sentence for each penalty that a match still serves although the ledger has dropped it."""
    mend = "Its result is signed off: correct it with the scorekeeper."
    return [
        f"{place.title.capitalize()} still serves {each.player}'s {each.sanction},"
        " which is not due there. "
        + (mend if match.docket.signed else f"`judge strike {each.entry}` there takes it out.")
        for each in carried.unfounded(match, ledger.due.get(place.match, []))
        if not ledger.doubts([each.player])
    ]


def _score(match: Match, seat: str) -> int:
    return life_pad.latest(match, match.docket, seat, match.timeline.last)


def _flags(match: Match) -> int:
    """A line that a seat tried and had refused is not flagged, because nothing happened."""
    timeline = match.timeline
    wrong = [e for e in timeline.standing() if e.applied and e.verdict.outcome in WRONG]
    lost = [e for e in match.doubtful(timeline.last) if not e.applied and not e.recorder.seat]
    return sum(each.is_move for each in (*wrong, *lost))


async def results(
    ledgers: Ledgers, of: Tournament, rounds: Sequence[Round], who: Recorder
) -> list[Result]:
    ledger = await ledgers.read(of)
    every: list[Result] = []
    for each in rounds:
        rows = await scheduler.run(_unrecorded_results, of, each, ledger, who)
        for place in await ledgers.tournaments.opened(of, each.number):
            row = rows[place.table]
            try:
                recorded = partial(_recorded, place, ledger, who, row)
                read = await ledgers.tournaments.visit(place, recorded)
            except BrokenChainError:
                read = replace(row, result=Ending.DAMAGED, winner=None)
            rows[place.table] = read or row
        every += rows.values()
        every += [Result(each.number, 0, (player,), Ending.BYE, player) for player in each.byes]
    return every


def _unrecorded_results(
    of: Tournament, each: Round, ledger: Ledger, who: Recorder
) -> dict[int, Result]:
    rows = {}
    for table, pairing in each.tables.items():
        extension = of.clock(each, table).extension
        rows[table] = Result(
            each.number, table, pairing.players, Ending.UNKNOWN, extension=extension
        )
        place = Place(of, each, table)
        if winner := _unrecorded_winner(place, ledger):
            seats = dict(zip(SEATS, pairing.players, strict=False))
            warnings = _against_penalties(place, ledger) if who.judges else []
            rows[table] = replace(_decided(rows[table], winner, seats), warnings=warnings)
    return rows


def _recorded(
    place: Place, ledger: Ledger, who: Recorder, row: Result, cached: CachedMatch
) -> Result:
    match, length = cached.match, cached.match.timeline.last
    has_plays = any(each.kind is Kind.PLAY and each.applied for each in match.timeline.standing())
    return replace(
        _decided(row, _winner(place, match, ledger), place.seated(match)),
        signed_off=bool(match.docket.signed) if match.docket.signed or has_plays else None,
        extension=clocks.clock_of(match).extension,
        receipt=f"{cached.name}:{length}:{cached.hash(length)}",
        warnings=_doubts(place, match, ledger) if who.judges else _against_record(place, match),
    )


def _decided(row: Result, winner: str, players: Mapping[str, Player]) -> Result:
    return replace(row, result=_ENDINGS.get(winner, Ending.WIN), winner=players.get(winner))
