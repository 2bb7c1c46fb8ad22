"""FloorService: the call log, and what is going on at each table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import date
from functools import partial

from tablejudge.judge.desk.match import now
from tablejudge.judge.desk.rulings import clocks
from tablejudge.judge.desk.tournament import appeals, calls, csv_export, log, penalties
from tablejudge.judge.desk.tournament.calls import Logged
from tablejudge.judge.desk.tournament.files import results
from tablejudge.judge.desk.tournament.log import CallKind, Change, Status
from tablejudge.judge.desk.tournament.penalties import Asked
from tablejudge.judge.desk.tournament.state import SEATS, Call, Round, Tournament, TournamentError
from tablejudge.judge.desk.verbs import NotPermittedError
from tablejudge.judge.kernel.entry import Recorder, Role
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.auth.roles import JUDGES, require_everywhere
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.errors import ApiError, Reason, public
from tablejudge.judge.service.mapping import (
    call_messages,
    docket_messages,
    requests,
    tournament_messages,
)
from tablejudge.judge.service.repository.ledgers import Ledger
from tablejudge.judge.service.repository.matches import PREFIX, CachedMatch
from tablejudge.judge.service.repository.tournaments import Place
from tablejudge.judge.service.rpc.base import Servicer
from tablejudge.judge.service.rpc.tournament.tournament_penalties import (
    answer_appellant,
    asked_for,
    note,
    progress,
    update_tables,
)
from tablejudge.store.errors import BrokenChainError
from tablejudge.v1 import event_pb2
from tablejudge.v1 import floor_pb2 as rpc

MAX_PENALTIES = 8
_WATCH_PAUSE_SECONDS = 0.25
"""In a busy hall, the matches that grow meanwhile share the next look."""
_KINDS = {rpc.CallKind.Value(f"CALL_KIND_{each.name}"): each for each in CallKind}
_STATUSES = {event_pb2.TableStatus.Value(f"TABLE_STATUS_{each.name}"): each for each in Status}


class FloorServicer(Servicer):
    service = rpc.DESCRIPTOR.services_by_name["FloorService"]

    async def _row(
        self, event: Tournament, round_: int, table: int, who: Recorder
    ) -> event_pb2.Table:
        (row,) = await tournament_messages.tables(
            self.deps.ledgers, event, event.paired(round_), who, {table}
        )
        return row

    # Calls

    async def log_call(self, request: rpc.LogCallRequest, caller: Grant) -> rpc.LogCallResponse:
        event = await self.event(request.event, caller, JUDGES, "log a call")
        round_, who, ledgers = event.paired(request.round), caller.who, self.deps.ledgers
        asked = await scheduler.run(_penalties, event, round_, request)
        players, request_id = [e.player for e in asked], requests.request_id(request.request_id)
        row = await self._row(event, round_.number, request.table, who) if request.table else None
        ruled = await self._ruled(Place(event, round_, request.table), who) if row else 0
        made: list[int] = []
        async with ledgers.holding(event, players):
            ledger = await ledgers.read(event, players)
            recorded = {e: await progress(ledgers, event, round_.number, e) for e in players}

            def logged(event: Tournament) -> list[Change]:
                latest, number = event.paired(round_.number), event.length + len(asked) + 1
                given = [
                    penalties.weigh(event, latest, each, ledger.offences, ledger.doubts()).change(
                        event, who, recorded[each.player], number
                    )
                    for each in asked
                ]
                numbered = enumerate(given, event.length + 1)
                entries = tuple(n for n, each in numbered if isinstance(each, log.Penalised))
                made[:] = [number]
                is_over = not row or bool(row.winner) or bool(latest.state(request.table).finished)
                return [*given, _called(event, latest, request, who, entries, is_over, ruled)]

            event = await ledgers.tournaments.change(event.name, who, logged, request_id)
        call = event.calls.get(made[0] if made else event.requests[who.request_key(request_id)])
        if call is None:
            raise ApiError(Reason.REQUEST_ID_REUSED, "That request id logged no call that stands.")
        given = call.called.penalties
        notes = await update_tables(ledgers, event, players, given) if players else []
        where = call.called.round, call.called.table
        # A result or an appeal that the players sent meanwhile still waits for its own answer.
        if row and row.dispute and not (row.report or row.appellant):
            await self._answer(Place(event, event.paired(where[0]), where[1]), call.time, who)
        return rpc.LogCallResponse(
            call=call_messages.call(event, *calls.logged(event, [call])),
            table=await self._row(event, *where, who) if call.called.table else None,
            notes=notes,
        )

    async def _answer(self, place: Place, time: int, who: Recorder) -> None:
        await self.deps.tournaments.visit(place, lambda each: calls.answer(each.match, time, who))

    async def _ruled(self, place: Place, who: Recorder) -> int:
        """The minutes that rulings in the table's match have given since this judge came to it."""
        state, visit = place.round.state(place.table), self.deps.tournaments.visit
        if state.judge and state.judge.is_same(who):
            with suppress(BrokenChainError):
                since = state.judge_since
                return await visit(place, lambda each: clocks.ruled_since(each.match, since)) or 0
        return 0

    async def strike_call(
        self, request: rpc.StrikeCallRequest, caller: Grant
    ) -> rpc.StrikeCallResponse:
        event = await self.event(request.event, caller, JUDGES, "strike a call")
        who, notes = caller.who, list[str]()

        def struck(event: Tournament) -> list[Change]:
            (logged,) = calls.logged(event, [_call(event, request.entry)])
            judge = logged.call.judge
            if who.role is not Role.HEAD_JUDGE and judge and not judge.is_same(who):
                raise NotPermittedError(f"Only {judge.title} or the head judge can strike it.")
            notes[:] = [
                f"{each.player}'s {each.sanction} stays in the ledger, as event entry {each.entry},"
                " until it is struck too."
                for each in logged.penalties
            ]
            return [log.Struck(request.entry, note(request.reason, "The reason"))]

        await self.deps.tournaments.change(event.name, who, struck, f"strike call {request.entry}")
        return rpc.StrikeCallResponse(notes=notes)

    async def appeal_call(
        self, request: rpc.AppealCallRequest, caller: Grant
    ) -> rpc.AppealCallResponse:
        event = await self.event(request.event, caller, JUDGES, "take a call to the head judge")
        who, why = caller.who, note(request.note, "The note")
        made: list[int] = []

        def appealed(event: Tournament) -> list[Change]:
            made[:] = [event.length + 1]
            if not request.entry and request.table:
                round_ = event.paired(request.round)
                event.pairing(round_, request.table)
                return [log.Referred(round_.number, request.table, why)]
            if referred := appeals.of_entry(event, request.entry, why):
                return [referred]
            message = f"Entry {request.entry} of {event.name} is no call or penalty that stands."
            raise ApiError(Reason.NOT_FOUND, message)

        request_id = requests.request_id(request.request_id)
        event = await self.deps.tournaments.change(event.name, who, appealed, request_id)
        found = event.referrals.get(
            made[0] if made else event.requests[who.request_key(request_id)]
        )
        if not found or not appeals.is_of(event, found, request.entry):
            raise ApiError(Reason.REQUEST_ID_REUSED, "That request id appealed another call.")
        await answer_appellant(self.deps.ledgers, event, found, who)
        return rpc.AppealCallResponse(referral=call_messages.referral(event, found))

    async def _calls(
        self, request: rpc.ListCallsRequest | rpc.ExportCallsRequest, caller: Grant
    ) -> tuple[Tournament, list[Logged], list[str]]:
        event = await self.event(request.event, caller, JUDGES, "read the call log")
        day, ledger, warnings = _day(request.day), await self.deps.ledgers.read(event), []
        found = await scheduler.run(calls.logged, event, event.calls.values())
        for place in await self.deps.tournaments.opened(event, request.round):
            try:
                found += (
                    await self.deps.tournaments.visit(place, partial(_disputes, place, ledger))
                    or []
                )
            except BrokenChainError as error:
                warnings.append(f"The disputes of {place.match} are missing. {public(error)}")
        found = [each for each in found if request.round in (0, each.call.called.round)]
        found = [each for each in found if day in (None, event.day(each.call.time))]
        return event, sorted(found, key=lambda each: each.call.time), warnings

    async def list_calls(
        self, request: rpc.ListCallsRequest, caller: Grant
    ) -> rpc.ListCallsResponse:
        event, found, warnings = await self._calls(request, caller)
        return await scheduler.run(
            lambda: rpc.ListCallsResponse(
                calls=[call_messages.call(event, each) for each in found],
                summary=map(call_messages.count, calls.summary(found)),
                appeals=[
                    call_messages.referral(event, each)
                    for each in appeals.with_no_call(event)
                    if request.round in (0, each.referred.round)
                    and _day(request.day) in (None, event.day(each.time))
                ],
                warnings=warnings,
            )
        )

    async def export_calls(
        self, request: rpc.ExportCallsRequest, caller: Grant
    ) -> rpc.ExportCallsResponse:
        event, found, warnings = await self._calls(request, caller)
        return rpc.ExportCallsResponse(
            csv=await scheduler.run(csv_export.calls, event, found),
            summary_csv=csv_export.summary(calls.summary(found)),
            warnings=warnings,
        )

    async def watch_disputes(
        self, _: rpc.WatchDisputesRequest, caller: Grant
    ) -> AsyncIterator[rpc.WatchDisputesResponse]:
        require_everywhere(caller, JUDGES, "see the open disputes")
        with self.deps.streams.following(PREFIX) as following:
            names, sent = await self.deps.matches.names(), None
            while not self.deps.stopping:
                found = await self.deps.disputes.open(names)
                self.deps.tokens.check(caller)
                if found != sent:
                    yield rpc.WatchDisputesResponse(disputes=(sent := found))
                if not self.deps.stopping:
                    await asyncio.sleep(_WATCH_PAUSE_SECONDS)
                    names = [each.removeprefix(PREFIX) for each in await following.wait()]
        raise ApiError(Reason.STOPPING, "The service is stopping. Watch again.")

    # Tables

    async def set_table_status(
        self, request: rpc.SetTableStatusRequest, caller: Grant
    ) -> rpc.SetTableStatusResponse:
        event = await self.event(request.event, caller, JUDGES, "set a table's status")
        number, request_id = event.paired(request.round).number, request.request_id
        changes = partial(_status_changes, number, request, caller.who)
        event = await self.deps.tournaments.change(
            event.name, caller.who, changes, requests.request_id(request_id)
        )
        event.pairing(event.paired(number), request.table)
        row = await self._row(event, number, request.table, caller.who)
        if request.winner and row.dispute and not row.appellant:
            await self._answer(Place(event, event.paired(number), request.table), now(), caller.who)
            row = await self._row(event, number, request.table, caller.who)
        return rpc.SetTableStatusResponse(table=row)

    async def pick_tables(
        self, request: rpc.PickTablesRequest, caller: Grant
    ) -> rpc.PickTablesResponse:
        event = await self.event(request.event, caller, JUDGES, "pick tables")
        round_ = event.paired(request.round)
        if request.count < 0:
            raise requests.bad("A number of tables cannot be negative.")
        rows = await tournament_messages.tables(self.deps.ledgers, event, round_, caller.who)
        left = {e.number: e for e in rows if not (e.winner or round_.state(e.number).finished)}
        if not left:
            raise TournamentError(f"Every table of round {round_.number} has finished.")
        picked = await scheduler.run(calls.pick, event, round_, left, request.count or 1)
        return rpc.PickTablesResponse(tables=[left[each] for each in picked])


def _call(event: Tournament, entry: int) -> Call:
    if entry not in event.calls:
        raise ApiError(Reason.NOT_FOUND, f"Entry {entry} of {event.name} is no call that stands.")
    return event.calls[entry]


def _penalties(event: Tournament, round_: Round, request: rpc.LogCallRequest) -> list[Asked]:
    seated = event.pairing(round_, request.table).players if request.table else ()
    if len(request.penalties) > MAX_PENALTIES:
        raise requests.bad(f"A call can have {MAX_PENALTIES} penalties.")
    reason = note(request.note, "The note")
    asked = [
        asked_for(event.player(note(each.player, "The name"), seated), each, reason)
        for each in request.penalties
    ]
    for place, each in enumerate(asked):
        if seated and each.player not in map(str, seated):
            raise TournamentError(
                f"{each.player} is not at table {request.table} in round {round_.number}. Check the"
                " table, or log a call with no table for them."
            )
        if each.player in (earlier.player for earlier in asked[:place]):
            raise TournamentError(f"{each.player} is named twice. Give only the heavier penalty.")
    return asked


def _called(
    event: Tournament,
    round_: Round,
    request: rpc.LogCallRequest,
    who: Recorder,
    given: tuple[int, ...],
    is_over: bool,
    ruled: int,
) -> log.Called:
    state, length = round_.state(request.table), request.length[:20].strip()
    usual = CallKind.PENALTY if request.penalties else CallKind.RULES_QUESTION
    kind, seconds = _KINDS.get(request.kind, usual), clocks.seconds(length) if length else 0
    if not length and state.judge and state.judge.is_same(who):
        seconds = min(max(0, now() - state.judge_since) // 1_000_000, clocks.MAX_MINUTES * 60)
    minutes = 0 if is_over else max(0, calls.earned(event, round_, kind, seconds) - ruled)
    if request.HasField("extension_minutes"):
        minutes = request.extension_minutes
        if not 0 <= minutes <= clocks.MAX_MINUTES * bool(request.table):
            raise requests.bad(
                f"An extension is for a table, and up to {clocks.MAX_MINUTES} minutes."
            )
    said = note(request.note, "The note")
    return log.Called(round_.number, request.table, kind, said, seconds, minutes, given)


def _disputes(place: Place, ledger: Ledger, cached: CachedMatch) -> list[Logged]:
    where = place.match, place.round.number, place.table
    found = list(calls.disputes(cached.match, *where, (*ledger.offences, *ledger.struck)))
    # A table's appeal or result is the match's last dispute while it waits, and it is no call.
    waits = docket_messages.appellant(cached.match) or docket_messages.report(cached.match)
    return found[:-1] if waits else found


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text.strip()) if text else None
    except ValueError:
        raise requests.bad(
            f'"{text[:40]}" is no day. Write year-month-day, as 2026-06-13.'
        ) from None


def _status_changes(
    number: int, request: rpc.SetTableStatusRequest, who: Recorder, event: Tournament
) -> list[Change]:
    round_, table, changes = event.paired(number), request.table, list[Change]()
    winner, state = _winner(event, round_, table, note(request.winner, "It")), round_.state(table)
    status = _STATUSES.get(request.status, Status.FINISHED if winner else None)
    if winner and status is not Status.FINISHED:
        raise requests.bad("A table that has a result has finished.")
    if status:
        kept = state.winner * (status is Status.FINISHED)
        changes.append(log.Reported(number, status, {table: winner or kept}))
    # Neither saying it twice nor another judge's word on the table may upset a call's timer.
    is_there = state.judge is not None and state.judge.is_same(who)
    if request.status == event_pb2.TABLE_STATUS_JUDGE_PRESENT and not is_there:
        changes.append(log.Attended(number, table, present=True))
    elif state.judge and (
        request.leave or (is_there and status in (Status.PLAYING, Status.FINISHED))
    ):
        changes.append(log.Attended(number, table, present=False))
    if request.HasField("covering"):
        name = requests.person(request.covering)
        changes.append(log.Covered(number, table, who.title if fold(name) == "me" else name))
    return changes


def _winner(event: Tournament, round_: Round, table: int, text: str) -> str:
    players = event.pairing(round_, table).players
    if not text or results.shared(text):
        return results.shared(text)
    if (player := event.player(text, players)) not in players:
        raise TournamentError(f"{player} is not at table {table} in round {round_.number}.")
    return SEATS[players.index(player)]
