"""The asyncio client. The blocking one runs these same methods."""

from collections.abc import AsyncGenerator, AsyncIterable, Iterable, Mapping
from contextlib import aclosing, suppress
from datetime import datetime
from functools import cached_property, partial

from tablejudge.clients import _retry
from tablejudge.clients._transport import ClosedError
from tablejudge.clients.connection import Connection
from tablejudge.clients.errors import (
    LOG_CHANGED,
    BadRequestError,
    ConflictError,
    LogChangedError,
    NotFoundError,
    NotPermittedError,
    ServiceError,
)
from tablejudge.clients.outbox import Outbox, Upload
from tablejudge.clients.rpcs import Asyncio
from tablejudge.clients.services import Services
from tablejudge.v1 import game_pb2, judge_pb2_grpc
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

_PAGE = 500
_UPLOADED_AT_ONCE = 50


class AsyncClient(Connection, Services[Asyncio]):
    """A client for asyncio. It takes what `Client` takes, and has the same methods."""

    @cached_property
    def stub(self) -> "judge_pb2_grpc.JudgeServiceAsyncStub":
        """The methods of JudgeService, for `call` and `stream`."""
        return judge_pb2_grpc.JudgeServiceStub(self.channel)

    # Matches

    async def create_match(
        self,
        match: str,
        header: str,
        files: Mapping[str, str] | None = None,
        *,
        position: Iterable[str] = (),
    ) -> pb.Match:
        """Create a match with its position, or nothing. Asking again is harmless.

        `files` has the text of each file that the header names. `position` has lines such as
        `set turn 5 A`, and BadRequestError is raised if one of them is refused.
        """
        if isinstance(position, str):
            raise TypeError("A position is a list of lines, not one text.")
        lines = [rpc.Line(text=each) for each in position]
        request = rpc.CreateMatchRequest(match=match, header=header, files=files, position=lines)
        return (await self.call(self.stub.CreateMatch, request)).match

    async def match(self, match: str) -> rpc.GetMatchResponse:
        """A match, with the caller's role and seat in it."""
        return await self.call(self.stub.GetMatch, rpc.GetMatchRequest(match=match))

    async def matches(
        self,
        *,
        prefix: str = "",
        game: str = "",
        hero: str = "",
        since: datetime | None = None,
        finished: bool | None = None,
    ) -> AsyncGenerator[pb.Match, None]:
        """The matches that the token opens and that pass every filter, by name."""
        request = rpc.ListMatchesRequest(prefix=prefix, game=game, hero=hero, finished=finished)
        if since:
            request.since.FromDatetime(since.astimezone())
        while True:
            page = await self.call(self.stub.ListMatches, request)
            for match in page.matches:
                yield match
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    # Declaring

    async def declare(
        self,
        match: str,
        text: str,
        *,
        request_id: str = "",
        seen: int = 0,
        dry_run: bool = False,
        brief: bool = False,
    ) -> rpc.Acknowledgement:
        """Judge a line and record it once. An illegal play is a verdict, not an error.

        With `seen`, a receipt's revision, it raises ConflictError if the match has moved since.
        A `brief` answer has the verdict and receipt alone.
        """
        line = rpc.Line(request_id=request_id, text=text)
        request = rpc.DeclareRequest(
            match=match, line=line, seen_revision=seen, dry_run=dry_run, brief=brief
        )
        return (await self.call(self.stub.Declare, request)).acknowledgement

    async def declare_batch(
        self,
        match: str,
        lines: Iterable[str | rpc.Line],
        *,
        seen: int = 0,
        dry_run: bool = False,
        brief: bool = False,
    ) -> list[rpc.Acknowledgement]:
        """Record all of these lines, or none. A `Line` brings its own request id."""
        if isinstance(lines, str):
            raise TypeError("A batch is a list of lines, not one text.")
        request = rpc.DeclareBatchRequest(
            match=match,
            lines=[rpc.Line(text=each) if isinstance(each, str) else each for each in lines],
            seen_revision=seen,
            dry_run=dry_run,
            brief=brief,
        )
        return list((await self.call(self.stub.DeclareBatch, request)).acknowledgements)

    async def declare_stream(
        self,
        lines: Iterable[rpc.DeclareStreamRequest] | AsyncIterable[rpc.DeclareStreamRequest],
        *,
        ahead: int = 1,
    ) -> AsyncGenerator[rpc.Acknowledgement, None]:
        """Record each line once, in any matches, and yield the answers in order.

        It takes `ahead` lines before it waits for an answer, so leave that at 1 for lines that
        come as they are played. An error is about the first line that has no answer.
        """
        if ahead < 1:
            raise ValueError("`ahead` is at least 1.")
        async with aclosing(self._exchange(self.stub.DeclareStream, lines, ahead)) as responses:
            async for response in responses:
                yield response.acknowledgement

    async def upload(self, outbox: Outbox) -> Upload:
        """Send the waiting lines in order, each exactly once, as far as they will go.

        If the match has moved they stay, stopped by a ConflictError, until `outbox.release`.
        """
        answers: list[rpc.Acknowledgement] = []
        on_disk, at_once = self._wire.on_disk, _UPLOADED_AT_ONCE
        try:
            while await on_disk(outbox.waiting):
                try:
                    answers += await self._upload_some(outbox, at_once)
                except (ConflictError, BadRequestError, NotPermittedError):
                    if at_once == 1:
                        raise
                    # Singly, those that had arrived are confirmed, and the one at fault is found.
                    at_once = 1
        except ServiceError as error:
            return Upload(answers, error)
        return Upload(answers)

    async def _upload_some(self, outbox: Outbox, most: int) -> list[rpc.Acknowledgement]:
        on_disk, match = self._wire.on_disk, outbox.match
        if seen := await on_disk(outbox.seen):
            await self._check_seen(match, seen)
        taken, seen = await on_disk(partial(outbox._take, most))
        if not (taken and seen):
            return []
        lines = [rpc.Line(request_id=each.request_id, text=each.text) for each in taken]
        try:
            answers = await self.declare_batch(match, lines, seen=seen.revision)
        except (ConflictError, BadRequestError, NotPermittedError):
            await on_disk(partial(outbox._put_back, taken))
            raise
        await on_disk(partial(outbox._confirm, taken, answers[-1].receipt))
        return answers

    async def _check_seen(self, match: str, seen: pb.Receipt) -> None:
        """A revision is only a number, which a restored log could reach by other moves."""
        try:
            await self.check_receipts(match, [seen])
        except NotPermittedError:
            # A seat at a sanctioned table may not read the log, but is told where it ends.
            head = (await self.match(match)).match.receipt
            if head.entry <= seen.entry and head.hash != seen.hash:
                raise _changed(match, seen) from None

    # Reading

    async def state(
        self, match: str, entry: int = 0, *, look: bool = False
    ) -> rpc.GetStateResponse:
        """The table now, or just after an entry. A judge's `look` at hidden cards is logged."""
        request = rpc.GetStateRequest(match=match, entry=entry, look=look)
        return await self.call(self.stub.GetState, request)

    async def entries(
        self, match: str, *, after: int = 0, look: bool = False
    ) -> AsyncGenerator[pb.Entry, None]:
        """The log as it is now, abandoned entries too."""
        request = rpc.ListEntriesRequest(match=match, after=after, look=look, page_size=_PAGE)
        while True:
            page = await self.call(self.stub.ListEntries, request)
            for entry in page.entries:
                yield entry
            if not page.next_after:
                return
            request.after = page.next_after

    async def watch(
        self, match: str, after: int = 0, *, with_state: bool = False
    ) -> AsyncGenerator[rpc.WatchResponse, None]:
        """Each entry after that one, once and in order, until the client is closed.

        It resumes after any outage, and raises LogChangedError if it then finds another log.
        """
        request = rpc.WatchRequest(match=match, after=after, with_state=with_state)
        outage, last = _retry.Outage(), None
        with suppress(ClosedError):
            while True:
                try:
                    async with aclosing(self._watch_from(request, last)) as updates:
                        async for update in updates:
                            # A bare state is always news: its clock changes with no entry.
                            is_new = update.receipt != last or not update.HasField("entry")
                            outage, last = _retry.Outage(), pb.Receipt()
                            last.CopyFrom(update.receipt)
                            if is_new:
                                yield update
                except ServiceError as error:
                    await self._wait_to_reopen(outage, error, was_open=last is not None)

    async def _watch_from(
        self, request: rpc.WatchRequest, last: pb.Receipt | None
    ) -> AsyncGenerator[rpc.WatchResponse, None]:
        """Watch from one entry early, to check that the log is still the one that was read."""
        if last:
            request.after = last.entry - 1
        try:
            if last and (await self.match(request.match)).match.receipt.entry < last.entry:
                raise _changed(request.match, last)
            async with aclosing(self.stream(self.stub.Watch, request)) as updates:
                async for update in updates:
                    if last and update.receipt.entry == last.entry and update.receipt != last:
                        raise _changed(request.match, last)
                    yield update
        except NotFoundError:
            if last:
                raise _changed(request.match, last) from None
            raise

    async def options(self, match: str, seat: str = "") -> rpc.ListOptionsResponse:
        """The lines that a seat may declare now. A seat's token need not name it."""
        request = rpc.ListOptionsRequest(match=match, seat=seat)
        return await self.call(self.stub.ListOptions, request)

    async def ask(
        self, match: str, question: str, *, entry: int = 0, request_id: str = ""
    ) -> rpc.ExplainResponse:
        """Answer a `show` or `why` line."""
        request = rpc.ExplainRequest(
            match=match, question=question, entry=entry, request_id=request_id
        )
        return await self.call(self.stub.Explain, request)

    async def check_receipts(self, match: str, receipts: Iterable[pb.Receipt]) -> None:
        """Raise LogChangedError unless the log has each receipt's hash at its entry."""
        page = rpc.ListEntriesResponse()
        ordered = sorted(receipts, key=lambda receipt: receipt.entry)
        for receipt in ordered:
            if not page.entries or page.entries[-1].number < receipt.entry:
                size = min(_PAGE, ordered[-1].entry - receipt.entry + 1)
                request = rpc.ListEntriesRequest(
                    match=match, after=receipt.entry - 1, page_size=size
                )
                try:
                    page = await self.call(self.stub.ListEntries, request)
                except NotFoundError:
                    raise _changed(match, receipt) from None
            if not any((e.number, e.hash) == (receipt.entry, receipt.hash) for e in page.entries):
                raise _changed(match, receipt)

    async def export(self, match: str) -> str:
        """The match as notation that replays to the same state. It holds secrets."""
        return (await self.call(self.stub.Export, rpc.ExportRequest(match=match))).notation

    async def draw(self, match: str, entry: int = 0) -> str:
        """The map as SVG, for a game that has one."""
        return (await self.call(self.stub.Draw, rpc.DrawRequest(match=match, entry=entry))).svg

    # Games

    async def games(self) -> list[str]:
        """The names of the installed games."""
        return list((await self.call(self.stub.ListGames, rpc.ListGamesRequest())).games)

    async def game(self, game: str) -> game_pb2.Game:
        """A game's verbs, zones and values."""
        return (await self.call(self.stub.DescribeGame, rpc.DescribeGameRequest(game=game))).game

    async def card_names(self, match: str) -> list[str]:
        """The names that a match's lines can use."""
        request = rpc.ListCardNamesRequest(match=match)
        return list((await self.call(self.stub.ListCardNames, request)).names)

    # Tokens

    async def grant(
        self,
        role: pb.Role.ValueType,
        match: str = "",
        seat: str = "",
        name: str = "",
        *,
        delay_seconds: int = 0,
    ) -> rpc.GrantTokenResponse:
        """For the head judge: a new token, whose secret cannot be shown again."""
        grant = rpc.Grant(role=role, match=match, seat=seat, name=name, delay_seconds=delay_seconds)
        return await self.call(self.stub.GrantToken, rpc.GrantTokenRequest(grant=grant))

    async def grants(self) -> list[rpc.Grant]:
        """For the head judge: the tokens that stand."""
        return list((await self.call(self.stub.ListTokens, rpc.ListTokensRequest())).grants)

    async def revoke(self, grant_id: str) -> None:
        """For the head judge: revoke a token, which also ends its watches."""
        await self.call(self.stub.RevokeToken, rpc.RevokeTokenRequest(id=grant_id))


def _changed(match: str, receipt: pb.Receipt) -> LogChangedError:
    message = (
        f'The log of "{match}" no longer holds entry {receipt.entry} as it was. It has been'
        " rewritten, restored from a backup or replaced by another match. Tell the head judge."
    )
    return LogChangedError(message, LOG_CHANGED, {"entry": str(receipt.entry)})
