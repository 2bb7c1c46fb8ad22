"""JudgeService: matches, lines, states and tokens."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from msgspec.structs import replace

from tablejudge.judge.desk import explaining, export, games, options
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.verbs import NotPermittedError
from tablejudge.judge.kernel.entry import Role
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.notation import lines
from tablejudge.judge.service import appending, messages, requests
from tablejudge.judge.service.calls import (
    HEAD_JUDGE,
    JUDGES,
    NO_SCRIBE,
    READERS,
    RECORDERS,
    STAFF,
    Calls,
    require,
    require_match,
    seat_in,
    viewer_of,
)
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.matches import Live
from tablejudge.judge.service.tokens import Grant
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

_WATCHED_AT_ONCE = 50


class JudgeCalls(Calls):
    service = rpc.DESCRIPTOR.services_by_name["JudgeService"]

    # Matches

    async def create_match(
        self, request: rpc.CreateMatchRequest, caller: Grant
    ) -> rpc.CreateMatchResponse:
        require(caller, STAFF, "create a match")
        require_match(caller, request.match)
        setup = games.prepare(requests.match_header(request))
        if setup.dealt and caller.who.role is Role.SCRIBE:
            raise NotPermittedError(NO_SCRIBE)

        def create(live: Live) -> pb.Match:
            if not live.exists:
                live.match = Match.create(setup, caller.who)
            there = live.match.timeline.setup
            if replace(there, salt="", secret="", seed=setup.seed and there.seed) != setup:
                message = (
                    f'A match called "{live.name}" exists with another header. Use a new name.'
                )
                raise ApiError(Reason.MATCH_EXISTS, message)
            return messages.live_match(live, Viewer(caller.who))

        return rpc.CreateMatchResponse(
            match=await self.parts.matches.run(request.match, create, creating=True)
        )

    async def list_matches(
        self, request: rpc.ListMatchesRequest, caller: Grant
    ) -> rpc.ListMatchesResponse:
        size, viewer = requests.page_size(request.page_size), Viewer(caller.who)
        if caller.match:
            own = await self.on(caller.match, caller, lambda live: live.match.timeline[1])
            found = [(caller.match, own)]
        else:
            found = await self.parts.matches.first_entries(request.page_token, size + 1)
        hidden = caller.who.role is Role.SCRIBE
        return rpc.ListMatchesResponse(
            matches=[
                messages.match(name, first, viewer)
                for name, first in found[:size]
                if not (hidden and first.setup and first.setup.dealt)
            ],
            next_page_token=found[size - 1][0] if len(found) > size else "",
        )

    async def get_match(self, request: rpc.GetMatchRequest, caller: Grant) -> rpc.GetMatchResponse:
        who = caller.who
        found = await self.on(
            request.match, caller, lambda live: messages.live_match(live, Viewer(who))
        )
        return rpc.GetMatchResponse(
            match=found, role=messages.enum("ROLE", who.role), seat=who.seat
        )

    # Declaring

    async def _append(
        self,
        request: rpc.DeclareRequest | rpc.DeclareBatchRequest | rpc.UndoRequest | rpc.RewindRequest,
        caller: Grant,
        asked: Sequence[rpc.Line],
    ) -> list[rpc.Acknowledgement]:
        require(caller, RECORDERS, "declare")
        seen, dry_run = request.seen_revision, request.dry_run
        return await self.on(
            request.match,
            caller,
            lambda live: appending.append(live, caller.who, asked, seen, dry_run),
        )

    async def declare(self, request: rpc.DeclareRequest, caller: Grant) -> rpc.DeclareResponse:
        (answer,) = await self._append(request, caller, [request.line])
        return rpc.DeclareResponse(acknowledgement=answer)

    async def declare_batch(
        self, request: rpc.DeclareBatchRequest, caller: Grant
    ) -> rpc.DeclareBatchResponse:
        answers = await self._append(request, caller, request.lines)
        return rpc.DeclareBatchResponse(acknowledgements=answers)

    async def undo(self, request: rpc.UndoRequest, caller: Grant) -> rpc.UndoResponse:
        line = rpc.Line(request_id=request.request_id, text="undo")
        (answer,) = await self._append(request, caller, [line])
        return rpc.UndoResponse(acknowledgement=answer)

    async def rewind(self, request: rpc.RewindRequest, caller: Grant) -> rpc.RewindResponse:
        require(caller, JUDGES, "rewind")
        reason = " ".join(request.reason.split())
        text = f"judge rewind {request.entry}" + (f"; reason {reason}" if reason else "")
        (answer,) = await self._append(
            request, caller, [rpc.Line(request_id=request.request_id, text=text)]
        )
        return rpc.RewindResponse(acknowledgement=answer)

    # Reading

    async def get_state(self, request: rpc.GetStateRequest, caller: Grant) -> rpc.GetStateResponse:
        if request.entry:
            require(caller, READERS, "see an earlier state")

        def read(live: Live) -> rpc.GetStateResponse:
            at = requests.entry_number(live.match, request.entry, zero=len(live.match.timeline))
            viewer = viewer_of(live, caller, request.look, f"the state at entry {at}")
            state = messages.state(live.match, at, viewer)
            return rpc.GetStateResponse(state=state, receipt=messages.receipt(live))

        return await self.on(request.match, caller, read)

    async def list_entries(
        self, request: rpc.ListEntriesRequest, caller: Grant
    ) -> rpc.ListEntriesResponse:
        require(caller, READERS, "read the log")
        size = requests.page_size(request.page_size)

        def read(live: Live) -> rpc.ListEntriesResponse:
            timeline, after = (
                live.match.timeline,
                requests.entry_number(live.match, request.after, zero=0),
            )
            viewer, page = viewer_of(live, caller, request.look, "the log"), []
            for stored in timeline.entries[after : after + size]:
                page.append(messages.entry(live.match, stored, viewer, live.hash(stored.number)))
                a_line = stored.is_move or page[-1].verdict.outcome == pb.OUTCOME_WITHHELD
                page[-1].abandoned = a_line and not timeline.stands(stored.number)
            # A look adds an entry, so a reader one entry behind must still reach the end.
            more = after + size < len(timeline) - viewer.looking
            receipt = messages.receipt(live)
            return rpc.ListEntriesResponse(
                entries=page, next_after=(after + size) * more, receipt=receipt
            )

        return await self.on(request.match, caller, read)

    async def watch(
        self, request: rpc.WatchRequest, caller: Grant
    ) -> AsyncIterator[rpc.WatchResponse]:
        """Each watcher reads the log from its own cursor, so a slow one holds nobody up."""
        viewer, cursor = Viewer(caller.who), request.after
        screen = caller.who.role is Role.TABLE_SCREEN

        def one(live: Live, at: int) -> rpc.WatchResponse:
            match = live.match
            return rpc.WatchResponse(
                entry=None
                if screen
                else messages.entry(match, match.timeline[at], viewer, live.hash(at)),
                state=messages.state(match, at, viewer) if screen or request.with_state else None,
                receipt=messages.receipt(live, at),
            )

        def read(live: Live) -> tuple[list[rpc.WatchResponse], Callable[[], Awaitable[object]]]:
            last = len(live.match.timeline)
            new = range(requests.entry_number(live.match, cursor, zero=0) + 1, last + 1)
            return [
                one(live, at) for at in (new[-1:] if screen else new[:_WATCHED_AT_ONCE])
            ], live.grown.wait

        while not self.parts.stopping:
            found, grown = await self.on(request.match, caller, read)
            for response in found:
                self.parts.tokens.check(caller)
                yield response
                cursor = response.receipt.entry
            if not found and not self.parts.stopping:
                await grown()
        raise ApiError(Reason.STOPPING, "The service is stopping. Watch again from your cursor.")

    async def list_options(
        self, request: rpc.ListOptionsRequest, caller: Grant
    ) -> rpc.ListOptionsResponse:
        require(caller, RECORDERS, "list a seat's options")

        def read(live: Live) -> rpc.ListOptionsResponse:
            seat = seat_in(live, request.seat or caller.who.seat)
            viewer_of(live, caller, seat != caller.who.seat, f"the options of {seat}")
            found = options.options(live.match, seat)
            return rpc.ListOptionsResponse(
                options=[
                    rpc.Option(text=lines.write(e), declaration=messages.declaration(e))
                    for e in found.lines
                ],
                complete=found.complete,
                candidates=found.candidates,
                least=found.least,
                most=found.most,
                receipt=messages.receipt(live),
            )

        return await self.on(request.match, caller, read)

    async def explain(self, request: rpc.ExplainRequest, caller: Grant) -> rpc.ExplainResponse:
        if request.entry:
            require(caller, READERS, "ask about an earlier state")
        question = requests.limited(request.question, requests.LONGEST_LINE, "The question")

        def read(live: Live) -> rpc.ExplainResponse:
            at = requests.entry_number(live.match, request.entry, zero=len(live.match.timeline))
            asked = requests.request_id(request.request_id)
            answer, doubts = explaining.ask(live.match, question, caller.who, at, asked)
            response = rpc.ExplainResponse(
                working=map(messages.working, answer.working), doubts=messages.doubts(doubts)
            )
            if isinstance(answer.value, int):
                response.number = answer.value
            else:
                response.word = answer.value
            return response

        return await self.on(request.match, caller, read)

    async def export(self, request: rpc.ExportRequest, caller: Grant) -> rpc.ExportResponse:
        require(caller, STAFF, "export a match")

        def read(live: Live) -> str:
            return export.export(live.match, viewer_of(live, caller, True, "an export"))

        return rpc.ExportResponse(notation=await self.on(request.match, caller, read))

    async def draw(self, request: rpc.DrawRequest, caller: Grant) -> rpc.DrawResponse:
        if request.entry:
            require(caller, READERS, "see an earlier state")

        def read(live: Live) -> str | None:
            at = requests.entry_number(live.match, request.entry, zero=len(live.match.timeline))
            return explaining.drawing(live.match, at, Viewer(caller.who))

        if svg := await self.on(request.match, caller, read):
            return rpc.DrawResponse(svg=svg)
        raise ApiError(
            Reason.NOT_FOUND, "This match has no map to draw, or none has been chosen yet."
        )

    # Games

    async def list_games(self, _: rpc.ListGamesRequest, __: Grant) -> rpc.ListGamesResponse:
        return rpc.ListGamesResponse(games=games.names())

    async def describe_game(
        self, request: rpc.DescribeGameRequest, _: Grant
    ) -> rpc.DescribeGameResponse:
        try:
            return rpc.DescribeGameResponse(game=messages.game(games.load(request.game).sheet))
        except SetupError as error:
            raise ApiError(Reason.NOT_FOUND, str(error)) from None

    async def list_card_names(
        self, request: rpc.ListCardNamesRequest, caller: Grant
    ) -> rpc.ListCardNamesResponse:
        def read(live: Live) -> list[str]:
            timeline = live.match.timeline
            library = live.match.referee.game.library(timeline.setup)
            return sorted({*library.cards, *(each.key for each in timeline.state.homemade)})

        return rpc.ListCardNamesResponse(names=await self.on(request.match, caller, read))

    # Tokens

    async def grant_token(
        self, request: rpc.GrantTokenRequest, caller: Grant
    ) -> rpc.GrantTokenResponse:
        require(caller, HEAD_JUDGE, "grant tokens")
        asked, role = request.grant, requests.granted_role(request.grant)

        def seat_of(live: Live) -> str:
            if role is Role.SCRIBE and live.match.timeline.setup.dealt:
                raise requests.bad(NO_SCRIBE)
            return seat_in(live, asked.seat) if asked.seat else ""

        seat = await self.on(asked.match, caller, seat_of) if asked.match else ""
        grant, token = await self.parts.tokens.grant(role, asked.match, seat)
        return rpc.GrantTokenResponse(grant=messages.grant(grant), token=token)

    async def list_tokens(self, _: rpc.ListTokensRequest, caller: Grant) -> rpc.ListTokensResponse:
        require(caller, HEAD_JUDGE, "list tokens")
        return rpc.ListTokensResponse(grants=map(messages.grant, self.parts.tokens.all()))

    async def revoke_token(
        self, request: rpc.RevokeTokenRequest, caller: Grant
    ) -> rpc.RevokeTokenResponse:
        require(caller, HEAD_JUDGE, "revoke tokens")
        await self.parts.tokens.revoke(request.id)
        self.parts.matches.wake_all()
        return rpc.RevokeTokenResponse()
