"""EventService: rounds, tables, clocks and the ledger."""

import asyncio
from collections.abc import AsyncIterator
from functools import cache, partial
from zoneinfo import available_timezones

from msgspec.structs import replace
from tzlocal import get_localzone_name

from tablejudge.judge.desk.match import now
from tablejudge.judge.desk.rulings import clocks
from tablejudge.judge.desk.tournament import csv_export, log, rounds, seating
from tablejudge.judge.desk.tournament.files import decklists, pairings
from tablejudge.judge.desk.tournament.log import Change
from tablejudge.judge.desk.tournament.state import (
    Round,
    Tournament,
    TournamentError,
    event_name,
    place_of,
)
from tablejudge.judge.kernel.entry import Level, Role
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.names import one_of
from tablejudge.judge.notation.header import Header
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.auth.roles import HEAD_JUDGE, JUDGES, STAFF, require_everywhere
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.errors import ApiError, Reason, public
from tablejudge.judge.service.mapping import (
    call_messages,
    docket_messages,
    requests,
    tournament_messages,
)
from tablejudge.judge.service.repository import matches
from tablejudge.judge.service.repository.tournaments import PREFIX, Place
from tablejudge.judge.service.rpc.base import Servicer
from tablejudge.judge.service.rpc.tournament import pairings_import, tournament_penalties
from tablejudge.store.errors import BrokenChainError
from tablejudge.v1 import event_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

_FLOOR_PAUSE_SECONDS = 0.05
"""In a busy hall, the tables that change meanwhile share the next message."""
_MAX_FORMAT = 100
_FLOOR = (*STAFF, Role.SPECTATOR)


class EventServicer(Servicer):
    service = rpc.DESCRIPTOR.services_by_name["EventService"]

    # Events

    async def create_event(
        self, request: rpc.CreateEventRequest, caller: Grant
    ) -> rpc.CreateEventResponse:
        require_everywhere(caller, HEAD_JUDGE, "create an event")
        name, level = event_name(request.event), _level(request.level)
        if level is None:
            raise requests.bad("An event needs a level: casual, competitive or professional.")
        text = requests.limited(request.header, requests.MAX_HEADER, "The header")
        shared = await scheduler.run(seating.check_shared, text)
        minutes = request.minutes if request.HasField("minutes") else seating.usual_minutes(shared)
        game, zone = (
            shared.settings["game"].casefold(),
            await scheduler.run(_zone, request.time_zone or get_localzone_name() or "UTC"),
        )
        settings = log.Settings(game, text, level, zone, _minutes(minutes))
        taken = await self.deps.tournaments.matches(name)

        def create(event: Tournament) -> list[Change]:
            if event.length or taken:
                message = f'The name "{name}" is taken by another event or its matches.'
                raise ApiError(Reason.MATCH_EXISTS, message)
            return [settings]

        asked = requests.request_id(request.request_id)
        made = await self.deps.tournaments.change(name, caller.who, create, asked)
        return rpc.CreateEventResponse(event=tournament_messages.event(made))

    async def update_event(
        self, request: rpc.UpdateEventRequest, caller: Grant
    ) -> rpc.UpdateEventResponse:
        event = await self.event(request.event, caller, HEAD_JUDGE, "change an event")

        def update(event: Tournament) -> list[Change]:
            new = was = event.settings
            new = replace(new, level=_level(request.level) or new.level)
            if request.HasField("time_zone"):
                new = replace(new, time_zone=_zone(request.time_zone))
            if request.HasField("minutes"):
                new = replace(new, minutes=_minutes(request.minutes))
            if request.HasField("open_records"):
                new = replace(new, open_records=request.open_records)
            if request.HasField("format"):
                named = " ".join(requests.words(request.format, _MAX_FORMAT, "The format").split())
                new = replace(new, header=seating.with_format(event, named))
            lists = decklists.checked_afresh(event, new, now()) if new.header != was.header else []
            follows = new.header != was.header and not request.HasField("minutes")
            follows = follows and was.minutes == _usual_minutes(was)
            new = replace(new, minutes=_usual_minutes(new)) if follows else new
            # A round that has been paired keeps the level and the length that it was paired with,
            # but the length of the wrong format only once its clock has started.
            kept: list[Change] = [
                replace(
                    e.own,
                    level=event.level(e),
                    minutes=e.own.minutes if follows and not e.started else event.clock(e).minutes,
                )
                for e in event.rounds.values()
                if e.tables and (new.level, new.minutes) != (was.level, was.minutes)
            ]
            return [*kept, new, *lists] if new != was else []

        event = await self.deps.tournaments.change(event.name, caller.who, update)
        return rpc.UpdateEventResponse(event=tournament_messages.event(event))

    async def get_event(self, request: rpc.GetEventRequest, caller: Grant) -> rpc.GetEventResponse:
        event = await self.event(request.event, caller, _FLOOR, "see an event")
        return rpc.GetEventResponse(event=tournament_messages.event(event))

    async def list_events(self, _: rpc.ListEventsRequest, caller: Grant) -> rpc.ListEventsResponse:
        require_everywhere(caller, _FLOOR, "list events")
        response = rpc.ListEventsResponse()
        for name in await self.deps.tournaments.names():
            try:
                found = await self.deps.tournaments.get(name)
                response.events.append(tournament_messages.event(found))
            except BrokenChainError as error:
                response.warnings.append(str(public(error)))
        return response

    # Rounds

    async def update_round(
        self, request: rpc.UpdateRoundRequest, caller: Grant
    ) -> rpc.UpdateRoundResponse:
        event = await self.event(request.event, caller, HEAD_JUDGE, "change a round")
        number = _round(request.round, least=1)
        opened = await self.deps.tournaments.open_tables(event, number)

        def update(event: Tournament) -> list[Change]:
            was = event.rounds.get(number) or Round(log.RoundSettings(number))
            new = replace(was.own, level=_level(request.level) or was.own.level)
            if request.HasField("minutes"):
                new = replace(new, minutes=_minutes(request.minutes))
            if request.HasField("header"):
                text = requests.limited(request.header, requests.MAX_HEADER, "The header")
                shared = seating.check_shared(event.settings.header, text)
                if shared.settings["game"].casefold() != event.settings.game:
                    raise SetupError("Every round of an event plays the event's game.")
                new = replace(new, header=text)
            level = event.level(was)
            if opened and (new.level or level, new.header) != (level, was.own.header):
                raise TournamentError(
                    f"Table {min(opened)} of round {number} is open, so the round's level and"
                    " header are fixed."
                )
            return [new] if new != was.own or number not in event.rounds else []

        event = await self.deps.tournaments.change(event.name, caller.who, update)
        return rpc.UpdateRoundResponse(
            round=tournament_messages.round_(event, event.rounds[number])
        )

    async def delete_round(
        self, request: rpc.DeleteRoundRequest, caller: Grant
    ) -> rpc.DeleteRoundResponse:
        event = await self.event(request.event, caller, HEAD_JUDGE, "delete a round")
        number = _round(request.round, least=1)
        opened = await self.deps.tournaments.open_tables(event, number)

        def delete(event: Tournament) -> list[Change]:
            rounds.check_empty(event, number, opened)
            return [log.RoundDeleted(number)]

        asked = requests.request_id(request.request_id)
        event = await self.deps.tournaments.change(event.name, caller.who, delete, asked)
        return rpc.DeleteRoundResponse(event=tournament_messages.event(event))

    async def identify_file(
        self, request: rpc.IdentifyFileRequest, caller: Grant
    ) -> rpc.IdentifyFileResponse:
        require_everywhere(caller, HEAD_JUDGE, "import a file")
        kind, has_rounds = await scheduler.run(pairings.identify, request.data)
        return rpc.IdentifyFileResponse(kind=kind or "", has_rounds=has_rounds)

    async def import_pairings(
        self, request: rpc.ImportPairingsRequest, caller: Grant
    ) -> rpc.ImportPairingsResponse:
        event = await self.event(request.event, caller, HEAD_JUDGE, "import pairings")
        _round(request.round)
        return await pairings_import.carry_out(self.deps.ledgers, event, request, caller.who)

    async def open_tables(
        self, request: rpc.OpenTablesRequest, caller: Grant
    ) -> rpc.OpenTablesResponse:
        event = await self.event(request.event, caller, STAFF, "open a table")
        round_, response = event.paired(request.round), rpc.OpenTablesResponse()
        if request.heroes and not request.table:
            raise requests.bad("Heroes are for one table: name it.")
        opened = await self.deps.tournaments.open_tables(event, round_.number)
        for table in [request.table] if request.table else list(round_.tables):
            place = Place(event, round_, table)
            event.pairing(round_, table)
            try:
                if table not in opened or request.heroes:
                    await self.create(
                        place.match, Header(), caller, lambda _: None, heroes=request.heroes
                    )
                response.matches.append(place.match)
            except SetupError as error:
                response.problems.append(f"Table {table}: {error}")
            except BrokenChainError as error:
                response.problems.append(f"Table {table}: {public(error)}")
        return response

    async def set_clock(self, request: rpc.SetClockRequest, caller: Grant) -> rpc.SetClockResponse:
        event = await self.event(request.event, caller, JUDGES, "set a clock")
        round_ = event.paired(request.round)
        if not 0 <= request.elapsed_seconds <= clocks.MAX_MINUTES * 60:
            raise requests.bad(f"At most {clocks.MAX_MINUTES} minutes can have gone.")

        def set_(event: Tournament) -> list[Change]:
            if request.reset:
                return [log.Started(round_.number, 0)]
            if event.rounds[round_.number].started:
                raise TournamentError(f"Round {round_.number}'s clock is running. Reset it first.")
            if not event.clock(round_).minutes:
                raise TournamentError(f"Round {round_.number} is untimed. Give it a length first.")
            return [log.Started(round_.number, now() - request.elapsed_seconds * 1_000_000)]

        asked = requests.request_id(request.request_id)
        event = await self.deps.tournaments.change(event.name, caller.who, set_, asked)
        round_ = event.rounds[round_.number]
        return rpc.SetClockResponse(round=tournament_messages.round_(event, round_))

    async def extend_table(
        self, request: rpc.ExtendTableRequest, caller: Grant
    ) -> rpc.ExtendTableResponse:
        event = await self.event(request.event, caller, JUDGES, "extend a table")
        round_ = event.paired(request.round)
        table = event.pairing(round_, request.table).table

        def change(latest: Tournament) -> list[Change]:
            if not request.take_back:
                delay, length = (
                    clocks.seconds(request.delay[:20].strip()),
                    event.clock(round_).minutes,
                )
                minutes = clocks.earned(delay, length, deck_check=request.deck_check)
                return [log.Extended(round_.number, table, minutes)]
            if not latest.paired(round_.number).given_alone(table):
                raise TournamentError(
                    f"Table {table} has no extra time of its own to take back."
                    " The time that a call gave goes when that call is struck."
                )
            return [log.ExtensionStruck(round_.number, table)]

        asked = requests.request_id(request.request_id)
        event = await self.deps.tournaments.change(event.name, caller.who, change, asked)
        round_ = event.rounds[round_.number]
        (row,) = await tournament_messages.tables(
            self.deps.ledgers, event, round_, caller.who, {table}
        )
        return rpc.ExtendTableResponse(table=row)

    # The floor

    async def get_floor(self, request: rpc.GetFloorRequest, caller: Grant) -> rpc.GetFloorResponse:
        event = await self.event(request.event, caller, _FLOOR, "see the floor")
        round_ = event.paired(request.round)
        tables = await tournament_messages.tables(self.deps.ledgers, event, round_, caller.who)
        shown = tournament_messages.round_(event, round_)
        waiting = call_messages.waiting(event, caller.who)
        return await scheduler.run(
            partial(rpc.GetFloorResponse, round=shown, tables=tables, referrals=waiting)
        )

    async def watch_floor(
        self, request: rpc.WatchFloorRequest, caller: Grant
    ) -> AsyncIterator[rpc.WatchFloorResponse]:
        name = (await self.event(request.event, caller, _FLOOR, "see the floor")).name
        own, tables = PREFIX + name, f"{matches.PREFIX}{name}/"
        with self.deps.streams.following(own, tables) as following:
            grown = {own}
            while not self.deps.stopping:
                event = await self.event(name, caller, _FLOOR, "see the floor")
                round_, whole = event.paired(request.round), own in grown
                named = filter(None, (place_of(e.removeprefix(matches.PREFIX)) for e in grown))
                only = {table for *where, table in named if where == [name, round_.number]}
                rows = await tournament_messages.tables(
                    self.deps.ledgers, event, round_, caller.who, None if whole else only
                )
                self.deps.tokens.check(caller)
                if whole or rows:
                    shown = tournament_messages.round_(event, round_)
                    waiting = call_messages.waiting(event, caller.who)
                    message = partial(rpc.WatchFloorResponse, round=shown, referrals=waiting)
                    yield await scheduler.run(partial(message, tables=rows, whole=whole))
                if not self.deps.stopping:
                    await asyncio.sleep(_FLOOR_PAUSE_SECONDS)
                    grown = await following.wait()
        raise ApiError(Reason.STOPPING, "The service is stopping. Watch the floor again.")

    # The ledger

    async def give_penalty(
        self, request: rpc.GivePenaltyRequest, caller: Grant
    ) -> rpc.GivePenaltyResponse:
        event = await self.event(request.event, caller, JUDGES, "give a penalty")
        return await tournament_penalties.give(self.deps.ledgers, event, request, caller.who)

    async def strike_penalty(
        self, request: rpc.StrikePenaltyRequest, caller: Grant
    ) -> rpc.StrikePenaltyResponse:
        event = await self.event(request.event, caller, JUDGES, "strike a penalty")
        notes = await tournament_penalties.strike(self.deps.ledgers, event, request, caller.who)
        return rpc.StrikePenaltyResponse(notes=notes)

    async def serve_penalty(
        self, request: rpc.ServePenaltyRequest, caller: Grant
    ) -> rpc.ServePenaltyResponse:
        event = await self.event(request.event, caller, JUDGES, "mark a penalty as served")
        return await tournament_penalties.serve(self.deps.ledgers, event, request, caller.who)

    async def decide_referral(
        self, request: rpc.DecideReferralRequest, caller: Grant
    ) -> rpc.DecideReferralResponse:
        event = await self.event(request.event, caller, HEAD_JUDGE, "decide a referral")
        return await tournament_penalties.decide(self.deps.ledgers, event, request, caller.who)

    async def list_penalties(
        self, request: rpc.ListPenaltiesRequest, caller: Grant
    ) -> rpc.ListPenaltiesResponse:
        event = await self.event(request.event, caller, JUDGES, "read the ledger")
        named = request.player[:500]
        players = [str(await scheduler.run(event.player, named))] if named else None
        ledger = await self.deps.ledgers.read(event, players)
        penalties = await tournament_messages.penalties(self.deps.ledgers, event, ledger)
        return rpc.ListPenaltiesResponse(
            penalties=penalties,
            warnings=ledger.doubts(),
            struck=map(docket_messages.penalty, ledger.struck),
        )

    async def export_results(
        self, request: rpc.ExportResultsRequest, caller: Grant
    ) -> rpc.ExportResultsResponse:
        event = await self.event(request.event, caller, STAFF, "export results")
        every = [event.rounds[number] for number in sorted(event.rounds)]
        asked = [event.paired(request.round)] if request.round else every
        rows = await tournament_messages.results(self.deps.ledgers, event, asked, caller.who)
        return rpc.ExportResultsResponse(
            csv=await scheduler.run(csv_export.results, rows),
            warnings=dict.fromkeys(each for row in rows for each in row.warnings),
        )

    async def export_penalties(
        self, request: rpc.ExportPenaltiesRequest, caller: Grant
    ) -> rpc.ExportPenaltiesResponse:
        event = await self.event(request.event, caller, JUDGES, "export penalties")
        ledger = await self.deps.ledgers.read(event)
        due = await tournament_messages.due_at(self.deps.ledgers, event, ledger)
        written = await scheduler.run(
            csv_export.penalties, event, (*ledger.offences, *ledger.struck), due
        )
        return rpc.ExportPenaltiesResponse(csv=written, warnings=ledger.doubts())


def _level(level: "pb.Level.ValueType") -> Level | None:
    return next((each for each in Level if pb.Level.Value(f"LEVEL_{each.name}") == level), None)


def _round(number: int, least: int = 0) -> int:
    if not least <= number <= pairings.MAX_ROUNDS:
        raise requests.bad(f"A round is numbered from 1 to {pairings.MAX_ROUNDS}.")
    return number


def _minutes(minutes: int) -> int:
    if not 0 <= minutes <= clocks.MAX_MINUTES:
        raise requests.bad(f"A round lasts up to {clocks.MAX_MINUTES} minutes. 0 means untimed.")
    return minutes


def _usual_minutes(settings: log.Settings) -> int:
    return seating.usual_minutes(seating.check_shared(settings.header))


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())


def _zone(name: str) -> str:
    return name if name in _zones() else one_of(name[:80], _zones(), "a time zone")
