"""The blocking client. Each method is the asyncio client's own, run without an event loop."""

from collections.abc import Generator
from pathlib import Path
from typing import Any, Self, cast

import grpc

from tablejudge.clients import blocking
from tablejudge.clients.async_client import AsyncClient
from tablejudge.clients.connection import TIMEOUT_SECONDS, Request, Response
from tablejudge.clients.receipts import Receipts
from tablejudge.clients.rpcs import Blocking
from tablejudge.clients.services import Services
from tablejudge.clients.wires import BlockingWire
from tablejudge.v1 import judge_pb2_grpc


class _Twin(AsyncClient):
    _make_wire = BlockingWire


class Client(Services[Blocking]):
    """A blocking client, which threads may share.

    `address` is `host:port`, or `https://host:port` for TLS, where `ca` is the certificate to
    trust if no public authority signed it. They and `token` default to TABLEJUDGE_SERVER,
    TABLEJUDGE_CA and TABLEJUDGE_TOKEN.

    An outage is retried for `patience` seconds: by default 10, or half of one if the service has
    never answered. One try takes at most `timeout`. Each acknowledgement's receipt is kept in
    `receipts`.
    """

    def __init__(
        self,
        address: str | None = None,
        token: str | None = None,
        *,
        ca: Path | str | None = None,
        patience: float | None = None,
        timeout: float = TIMEOUT_SECONDS,
        receipts: Receipts | None = None,
    ) -> None:
        self._twin = _Twin(
            address, token, ca=ca, patience=patience, timeout=timeout, receipts=receipts
        )
        self.address = self._twin.address
        self.channel = cast("grpc.Channel", self._twin.channel)
        self.stub = judge_pb2_grpc.JudgeServiceStub(self.channel)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(
        self, method: "grpc.UnaryUnaryMultiCallable[Request, Response]", request: Request
    ) -> Response:
        """Call a method of any stub on `channel`. An outage is retried with one request id."""
        return cast("Response", blocking.finish(self._twin.call(cast("Any", method), request)))

    def stream(
        self,
        method: "grpc.UnaryStreamMultiCallable[Request, Response]",
        request: Request,
        *,
        reopen: bool = False,
    ) -> Generator[Response, None, None]:
        """Read a stream of any stub on `channel`. With `reopen`, it begins anew after an outage."""
        return blocking.each(self._twin.stream(cast("Any", method), request, reopen=reopen))

    close = blocking.method(AsyncClient.close)

    create_match = blocking.method(AsyncClient.create_match)
    match = blocking.method(AsyncClient.match)
    matches = blocking.generator(AsyncClient.matches)

    declare = blocking.method(AsyncClient.declare)
    declare_batch = blocking.method(AsyncClient.declare_batch)
    upload = blocking.method(AsyncClient.upload)

    state = blocking.method(AsyncClient.state)
    entries = blocking.generator(AsyncClient.entries)
    watch = blocking.generator(AsyncClient.watch)
    options = blocking.method(AsyncClient.options)
    ask = blocking.method(AsyncClient.ask)
    check_receipts = blocking.method(AsyncClient.check_receipts)
    export = blocking.method(AsyncClient.export)
    draw = blocking.method(AsyncClient.draw)

    games = blocking.method(AsyncClient.games)
    game = blocking.method(AsyncClient.game)
    card_names = blocking.method(AsyncClient.card_names)

    grant = blocking.method(AsyncClient.grant)
    grants = blocking.method(AsyncClient.grants)
    revoke = blocking.method(AsyncClient.revoke)
