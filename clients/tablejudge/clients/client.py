"""A small blocking client for the service."""

import time
import uuid
from collections.abc import Iterator, Mapping
from typing import Any, Self, TypeVar

import grpc
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from tablejudge.clients import settings
from tablejudge.clients.errors import ServiceError
from tablejudge.v1 import game_pb2, judge_pb2_grpc
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

Request = TypeVar("Request")
Response = TypeVar("Response")

UNREACHABLE = "UNREACHABLE"
TIMEOUT_SECONDS = 30
_PAUSES = (0.1, 0.4)
_OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    ("grpc.max_receive_message_length", 64 << 20),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
]


class Client:
    """The address and token default to TABLEJUDGE_SERVER and TABLEJUDGE_TOKEN."""

    def __init__(self, address: str | None = None, token: str | None = None) -> None:
        self.address = address or settings.server()
        token = settings.token(self.address) if token is None else token
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        self.channel = grpc.insecure_channel(self.address, _OPTIONS)
        self.stub = judge_pb2_grpc.JudgeServiceStub(self.channel)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.channel.close()

    def call(
        self, method: "grpc.UnaryUnaryMultiCallable[Request, Response]", request: Request
    ) -> Response:
        """Call any method of `stub`, or of a stub on `channel`. A brief outage is retried."""
        pauses = iter(_PAUSES)
        while True:
            try:
                return method(request, timeout=TIMEOUT_SECONDS, metadata=self._metadata)
            except grpc.RpcError as failure:
                error = self._error(failure)
                pause = (
                    next(pauses, None) if failure.code() is grpc.StatusCode.UNAVAILABLE else None
                )
                if pause is None:
                    raise error from None
                time.sleep(pause)

    def _error(self, failure: Any) -> ServiceError:
        status, info = rpc_status.from_call(failure), error_details_pb2.ErrorInfo()
        if status and any(detail.Unpack(info) for detail in status.details):
            return ServiceError(status.message, info.reason, dict(info.metadata))
        code = failure.code()
        if code in (
            grpc.StatusCode.UNAVAILABLE,
            grpc.StatusCode.DEADLINE_EXCEEDED,
            grpc.StatusCode.CANCELLED,
        ):
            mend = "Start one with `tablejudge serve`, or set TABLEJUDGE_SERVER to its host:port."
            return ServiceError(f"No service is answering at {self.address}. {mend}", UNREACHABLE)
        return ServiceError(f"{self.address} refused the call: {failure.details()}", code.name)

    def create_match(
        self, match: str, header: str, files: Mapping[str, str] | None = None
    ) -> pb.Match:
        request = rpc.CreateMatchRequest(match=match, header=header, files=files)
        return self.call(self.stub.CreateMatch, request).match

    def match(self, match: str) -> rpc.GetMatchResponse:
        return self.call(self.stub.GetMatch, rpc.GetMatchRequest(match=match))

    def matches(self) -> Iterator[pb.Match]:
        request = rpc.ListMatchesRequest()
        while True:
            page = self.call(self.stub.ListMatches, request)
            yield from page.matches
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def declare(
        self, match: str, text: str, *, request_id: str = "", seen: int = 0, dry_run: bool = False
    ) -> rpc.Acknowledgement:
        line = rpc.Line(request_id=request_id or uuid.uuid4().hex, text=text)
        request = rpc.DeclareRequest(match=match, line=line, seen_revision=seen, dry_run=dry_run)
        return self.call(self.stub.Declare, request).acknowledgement

    def ask(
        self, match: str, question: str, *, entry: int = 0, request_id: str = ""
    ) -> rpc.ExplainResponse:
        request = rpc.ExplainRequest(
            match=match, question=question, entry=entry, request_id=request_id or uuid.uuid4().hex
        )
        return self.call(self.stub.Explain, request)

    def state(self, match: str, entry: int = 0, *, look: bool = False) -> rpc.GetStateResponse:
        return self.call(
            self.stub.GetState, rpc.GetStateRequest(match=match, entry=entry, look=look)
        )

    def entries(self, match: str, *, after: int = 0, look: bool = False) -> Iterator[pb.Entry]:
        request = rpc.ListEntriesRequest(match=match, after=after, look=look, page_size=500)
        while True:
            page = self.call(self.stub.ListEntries, request)
            yield from page.entries
            if not page.next_after:
                return
            request.after = page.next_after

    def watch(
        self, match: str, after: int = 0, *, with_state: bool = False
    ) -> Iterator[rpc.WatchResponse]:
        request = rpc.WatchRequest(match=match, after=after, with_state=with_state)
        stream = self.stub.Watch(request, metadata=self._metadata)
        try:
            yield from stream
        except grpc.RpcError as failure:
            raise self._error(failure) from None
        finally:
            stream.cancel()

    def options(self, match: str, seat: str = "") -> rpc.ListOptionsResponse:
        return self.call(self.stub.ListOptions, rpc.ListOptionsRequest(match=match, seat=seat))

    def export(self, match: str) -> str:
        return self.call(self.stub.Export, rpc.ExportRequest(match=match)).notation

    def draw(self, match: str, entry: int = 0) -> str:
        return self.call(self.stub.Draw, rpc.DrawRequest(match=match, entry=entry)).svg

    def game(self, game: str) -> game_pb2.Game:
        return self.call(self.stub.DescribeGame, rpc.DescribeGameRequest(game=game)).game

    def card_names(self, match: str) -> list[str]:
        return list(self.call(self.stub.ListCardNames, rpc.ListCardNamesRequest(match=match)).names)

    def grant(
        self, role: pb.Role.ValueType, match: str = "", seat: str = ""
    ) -> rpc.GrantTokenResponse:
        grant = rpc.Grant(role=role, match=match, seat=seat)
        return self.call(self.stub.GrantToken, rpc.GrantTokenRequest(grant=grant))

    def grants(self) -> list[rpc.Grant]:
        return list(self.call(self.stub.ListTokens, rpc.ListTokensRequest()).grants)

    def revoke(self, grant_id: str) -> None:
        self.call(self.stub.RevokeToken, rpc.RevokeTokenRequest(id=grant_id))
