"""JudgeService: matches, lines, states and tokens."""

from collections.abc import AsyncIterator, Sequence
from functools import partial

from tablejudge.judge.desk import export, legal_moves, registry, table_talk
from tablejudge.judge.desk.inquiry import explain, outline
from tablejudge.judge.kernel.entry import Recorder, Role
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.game import HasLists
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.auth.roles import (
    HEAD_JUDGE,
    JUDGES,
    NO_SCRIBE,
    READERS,
    RECORDERS,
    STAFF,
    require,
    require_history,
    seat_in,
    viewer_of,
)
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.mapping import docket_messages, match_messages, requests
from tablejudge.judge.service.mapping.zone_messages import Zones
from tablejudge.judge.service.repository.matches import CachedMatch
from tablejudge.judge.service.rpc import append, match_list, streamed
from tablejudge.judge.service.rpc.base import Servicer
from tablejudge.judge.service.rpc.tournament import tournament_penalties
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

_WATCHED_AT_ONCE = 50
_Appending = (
    rpc.DeclareRequest
    | rpc.DeclareBatchRequest
    | rpc.DeclareStreamRequest
    | rpc.UndoRequest
    | rpc.RewindRequest
)


class JudgeServicer(Servicer):
    service = rpc.DESCRIPTOR.services_by_name["JudgeService"]

    # Matches

    async def create_match(
        self, request: rpc.CreateMatchRequest, caller: Grant
    ) -> rpc.CreateMatchResponse:
        require(caller, STAFF, "create a match")

        def made(cached: CachedMatch) -> rpc.CreateMatchResponse:
            position = request.position
            answers = append.append_position(cached, caller.who, position) if position else []
            match = match_messages.live_match(cached, viewer_of(cached, caller))
            return rpc.CreateMatchResponse(match=match, acknowledgements=answers)

        asked = await scheduler.run(requests.match_header, request)
        return await self.create(request.match, asked, caller, made)

    async def list_matches(
        self, request: rpc.ListMatchesRequest, caller: Grant
    ) -> rpc.ListMatchesResponse:
        return await match_list.page(self, request, caller)

    async def get_match(self, request: rpc.GetMatchRequest, caller: Grant) -> rpc.GetMatchResponse:
        who = caller.who
        found = await self.on(
            request.match,
            caller,
            lambda cached: match_messages.live_match(cached, viewer_of(cached, caller)),
        )
        return rpc.GetMatchResponse(
            match=found, role=match_messages.enum("ROLE", who.role), seat=who.seat
        )

    # Declaring

    async def _append(
        self, request: _Appending, caller: Grant, asked: Sequence[rpc.Line]
    ) -> list[rpc.Acknowledgement]:
        require(caller, RECORDERS, "declare")
        seen, dry_run = request.seen_revision, request.dry_run
        brief = getattr(request, "brief", False)
        run = partial(self.on, request.match, caller, gathered=True)

        def work(cached: CachedMatch) -> list[rpc.Acknowledgement]:
            return append.append(cached, caller.who, asked, seen, dry_run=dry_run, brief=brief)

        if "/" in request.match and (place := await self.deps.tournaments.place(request.match)):
            return await tournament_penalties.declare_at(self.deps, place, caller, asked, run, work)
        return await run(work)

    async def declare(self, request: rpc.DeclareRequest, caller: Grant) -> rpc.DeclareResponse:
        (answer,) = await self._append(request, caller, [request.line])
        return rpc.DeclareResponse(acknowledgement=answer)

    async def declare_batch(
        self, request: rpc.DeclareBatchRequest, caller: Grant
    ) -> rpc.DeclareBatchResponse:
        answers = await self._append(request, caller, request.lines)
        return rpc.DeclareBatchResponse(acknowledgements=answers)

    async def declare_stream(
        self, arrivals: AsyncIterator[list[rpc.DeclareStreamRequest]], caller: Grant
    ) -> AsyncIterator[rpc.DeclareStreamResponse]:
        require(caller, RECORDERS, "declare")
        async for asked in arrivals:
            for answer in await streamed.declare(self._append, caller, asked):
                if isinstance(answer, Exception):
                    raise answer
                yield rpc.DeclareStreamResponse(acknowledgement=answer)

    async def undo(self, request: rpc.UndoRequest, caller: Grant) -> rpc.UndoResponse:
        line = rpc.Line(request_id=request.request_id, text="undo")
        (answer,) = await self._append(request, caller, [line])
        return rpc.UndoResponse(acknowledgement=answer)

    async def rewind(self, request: rpc.RewindRequest, caller: Grant) -> rpc.RewindResponse:
        require(caller, JUDGES, "rewind")
        reason = " ".join(requests.limited(request.reason, requests.MAX_LINE, "The reason").split())
        if request.repair and not request.repair.isalpha():
            raise requests.bad("A repair is one word. PreviewRewind lists them.")
        clauses = [f"repair {request.repair}"] * bool(request.repair) + [f"reason {reason}"] * bool(
            reason
        )
        text = "; ".join([f"judge rewind {request.entry}", *clauses])
        (answer,) = await self._append(
            request, caller, [rpc.Line(request_id=request.request_id, text=text)]
        )
        return rpc.RewindResponse(acknowledgement=answer)

    # Reading

    async def get_state(self, request: rpc.GetStateRequest, caller: Grant) -> rpc.GetStateResponse:

        def read(cached: CachedMatch) -> rpc.GetStateResponse:
            if request.entry:
                require_history(cached, caller, "see an earlier state")
            at = requests.entry_number(cached.match, request.entry, zero=cached.match.timeline.last)
            viewer = viewer_of(cached, caller, request.look, f"the state at entry {at}")
            state = match_messages.state(cached.match, at, viewer)
            docket = None if request.entry else docket_messages.docket(cached.match, viewer)
            return rpc.GetStateResponse(
                state=state, receipt=match_messages.receipt(cached), docket=docket
            )

        return await self.on(request.match, caller, read)

    async def list_entries(
        self, request: rpc.ListEntriesRequest, caller: Grant
    ) -> rpc.ListEntriesResponse:
        size = requests.page_size(request.page_size)

        def read(cached: CachedMatch) -> rpc.ListEntriesResponse:
            require_history(cached, caller, "read the log")
            timeline, after = (
                cached.match.timeline,
                requests.entry_number(cached.match, request.after, zero=0),
            )
            viewer, page = viewer_of(cached, caller, request.look, "the log"), []
            for stored in timeline.entries[after : after + size]:
                page.append(
                    match_messages.entry(cached.match, stored, viewer, cached.hash(stored.number))
                )
                a_line = stored.is_move or page[-1].verdict.outcome == pb.OUTCOME_WITHHELD
                stands = (
                    timeline.stands(stored.number) and stored.number not in cached.match.settled
                )
                page[-1].abandoned = a_line and not stands
            # A look adds an entry, so a reader one entry behind must still reach the end.
            more = after + size < timeline.last - viewer.looking
            receipt = match_messages.receipt(cached)
            return rpc.ListEntriesResponse(
                entries=page, next_after=(after + size) * more, receipt=receipt
            )

        return await self.on(request.match, caller, read)

    async def watch(
        self, request: rpc.WatchRequest, caller: Grant
    ) -> AsyncIterator[rpc.WatchResponse]:
        """Each watcher reads the log from its own cursor, so a slow one holds nobody up."""
        cursor, shown, zones = request.after, None, Zones()

        def one(cached: CachedMatch, at: EntryNumber, viewer: Viewer) -> rpc.WatchResponse:
            with_state = request.with_state or not viewer.sees_history
            response = match_messages.update(cached, at, viewer, zones if with_state else None)
            if with_state and at == cached.match.timeline.last:
                response.docket.CopyFrom(docket_messages.docket(cached.match, viewer))
            return response

        def read(cached: CachedMatch) -> list[rpc.WatchResponse]:
            nonlocal shown
            last, viewer = cached.match.timeline.last, viewer_of(cached, caller)
            new = range(requests.entry_number(cached.match, cursor, zero=0) + 1, last + 1)
            if not viewer.sees_history:
                # What the event tells a table changes with no entry, and a screen must follow.
                told = cached.match.tournament
                news = told.judge, told.ended, told.appeal, told.floor_penalties
                was, shown = shown, (told.clock, news, viewer)
                new = range(last, last + 1) if new or was not in (None, shown) else range(0)
            return [one(cached, EntryNumber(at), viewer) for at in new[:_WATCHED_AT_ONCE]]

        while not self.deps.stopping:
            grown = self.deps.matches.grown(request.match)  # Before the read, or a wake is lost.
            found = await self.on(request.match, caller, read, gathered=True)
            for response in found:
                self.deps.tokens.check(caller)
                yield response
                cursor = response.receipt.entry
            if len(found) < _WATCHED_AT_ONCE and not self.deps.stopping:
                await grown.wait()
        raise ApiError(Reason.STOPPING, "The service is stopping. Watch again from your cursor.")

    async def list_options(
        self, request: rpc.ListOptionsRequest, caller: Grant
    ) -> rpc.ListOptionsResponse:
        require(caller, RECORDERS, "list a seat's options")

        def read(cached: CachedMatch) -> rpc.ListOptionsResponse:
            if not cached.match.timeline.setup.dealt:  # A dealt match cannot be played without.
                require_history(cached, caller, "list options")
            seat = seat_in(cached, request.seat or caller.who.seat)
            viewer_of(cached, caller, seat != caller.who.seat, f"the options of {seat}")
            found = legal_moves.options(cached.match, seat)
            match, player = cached.match, Viewer(Recorder(Role.SEAT, seat=seat))
            t = outline.table(match, match.timeline.state, player)
            return rpc.ListOptionsResponse(
                options=[match_messages.option(match, t, each) for each in found.lines],
                complete=found.complete,
                candidates=found.candidates,
                least=found.least,
                most=found.most,
                receipt=match_messages.receipt(cached),
            )

        return await self.on(request.match, caller, read)

    async def explain(self, request: rpc.ExplainRequest, caller: Grant) -> rpc.ExplainResponse:
        question = requests.limited(request.question, requests.MAX_LINE, "The question")

        def read(cached: CachedMatch) -> rpc.ExplainResponse:
            if request.entry:
                require_history(cached, caller, "ask about an earlier state")
            at = requests.entry_number(cached.match, request.entry, zero=cached.match.timeline.last)
            asked = requests.request_id(request.request_id)
            read_as = table_talk.question(cached.match, question, caller.who, at)
            answer, doubts = explain.ask(cached.match, read_as or question, caller.who, at, asked)
            response = rpc.ExplainResponse(
                read_as=read_as,
                working=map(match_messages.working, answer.working),
                doubts=match_messages.doubts(doubts),
            )
            if isinstance(answer.value, int):
                response.number = answer.value
            else:
                response.word = answer.value
            return response

        return await self.on(request.match, caller, read)

    async def export(self, request: rpc.ExportRequest, caller: Grant) -> rpc.ExportResponse:

        def read(cached: CachedMatch) -> str:
            require(caller, READERS if cached.match.docket.signed else STAFF, "export this match")
            return export.export(cached.match, viewer_of(cached, caller, True, "an export"))

        return rpc.ExportResponse(notation=await self.on(request.match, caller, read))

    async def draw(self, request: rpc.DrawRequest, caller: Grant) -> rpc.DrawResponse:

        def read(cached: CachedMatch) -> str | None:
            if request.entry:
                require_history(cached, caller, "see an earlier state")
            at = requests.entry_number(cached.match, request.entry, zero=cached.match.timeline.last)
            return explain.drawing(cached.match, at, viewer_of(cached, caller))

        if svg := await self.on(request.match, caller, read):
            return rpc.DrawResponse(svg=svg)
        raise ApiError(
            Reason.NOT_FOUND, "This match has no map to draw, or none has been chosen yet."
        )

    # Games

    async def list_games(self, _: rpc.ListGamesRequest, __: Grant) -> rpc.ListGamesResponse:
        return rpc.ListGamesResponse(games=registry.names())

    async def describe_game(
        self, request: rpc.DescribeGameRequest, _: Grant
    ) -> rpc.DescribeGameResponse:
        try:
            game = registry.load(request.game)
        except SetupError as error:
            raise ApiError(Reason.NOT_FOUND, str(error)) from None
        described = match_messages.game(game.sheet)
        for name, items in game.lists().items() if isinstance(game, HasLists) else ():
            listed = described.lists.add(name=name)
            for item, summary in items.items():
                listed.items.add(name=item, summary=summary)
        return rpc.DescribeGameResponse(game=described)

    async def list_card_names(
        self, request: rpc.ListCardNamesRequest, caller: Grant
    ) -> rpc.ListCardNamesResponse:
        def read(cached: CachedMatch) -> list[str]:
            timeline = cached.match.timeline
            library = cached.match.referee.library(timeline.state, caller.who.seat)
            return sorted({*library.cards, *(each.key for each in timeline.state.homemade)})

        return rpc.ListCardNamesResponse(names=await self.on(request.match, caller, read))

    # Tokens

    async def grant_token(
        self, request: rpc.GrantTokenRequest, caller: Grant
    ) -> rpc.GrantTokenResponse:
        require(caller, HEAD_JUDGE, "grant tokens")
        asked, role = request.grant, requests.granted_role(request.grant)

        name = requests.person(asked.name)

        def seat_of(cached: CachedMatch) -> str:
            if role is Role.SCRIBE and cached.match.timeline.setup.dealt:
                raise requests.bad(NO_SCRIBE)
            return seat_in(cached, asked.seat) if asked.seat else ""

        seat = await self.on(asked.match, caller, seat_of) if asked.match else ""
        grant, token = await self.deps.tokens.grant(
            role, asked.match, seat, name, asked.delay_seconds
        )
        return rpc.GrantTokenResponse(grant=match_messages.grant(grant), token=token)

    async def list_tokens(self, _: rpc.ListTokensRequest, caller: Grant) -> rpc.ListTokensResponse:
        require(caller, HEAD_JUDGE, "list tokens")
        return rpc.ListTokensResponse(grants=map(match_messages.grant, self.deps.tokens.all()))

    async def revoke_token(
        self, request: rpc.RevokeTokenRequest, caller: Grant
    ) -> rpc.RevokeTokenResponse:
        require(caller, HEAD_JUDGE, "revoke tokens")
        await self.deps.tokens.revoke(request.id)
        self.deps.matches.wake_all()
        return rpc.RevokeTokenResponse()
