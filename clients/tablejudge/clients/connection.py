"""Calling any RPC: the token, request ids, retries, receipts and typed errors."""

import logging
import math
import uuid
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterable, Callable, Iterable, Iterator
from contextlib import aclosing, closing
from pathlib import Path
from typing import Any, Self, TypeVar

import grpc

from tablejudge.clients import _retry, _tls, settings
from tablejudge.clients._transport import AsyncioWire, Wire
from tablejudge.clients.errors import UNREACHABLE, ClientError, ServiceError, UnavailableError
from tablejudge.clients.receipts import Receipts

Request = TypeVar("Request")
Response = TypeVar("Response")

TIMEOUT_SECONDS = 30.0
USUAL_PATIENCE = 10.0
# Silence from an address that has never answered is more likely a typo than an outage.
FIRST_PATIENCE = 0.5


class Connection:
    _make_wire: Callable[[_tls.Endpoint], Wire] = AsyncioWire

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
        self.address = address or settings.server()
        token = settings.token(self.address) if token is None else settings.checked(token)
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        self._wire = self._make_wire(_tls.endpoint(self.address, ca))
        self.channel: grpc.aio.Channel = self._wire.channel
        self._patience, self._timeout, self._receipts = patience, timeout, receipts
        self._has_answered = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Let go of the connection. A watch that is being read ends."""
        await self._wire.close()

    async def call(
        self, method: "grpc.aio.UnaryUnaryMultiCallable[Request, Response]", request: Request
    ) -> Response:
        """Call a method of any stub on `channel`. An outage is retried with one request id."""
        sent, outage = _with_ids(request), _retry.Outage()
        while True:
            try:
                response: Response = await self._wire.send(
                    method, sent, self._metadata, self._timeout
                )
            except grpc.RpcError as failure:
                error = self._error(failure)
            else:
                self._has_answered = True
                await self._keep_receipt(sent, response)
                return response
            if not isinstance(error, UnavailableError):
                raise error
            error.request_ids = tuple(holder.request_id for holder in _id_holders(sent))
            await self._wait_out(outage, error)

    async def stream(
        self,
        method: "grpc.aio.UnaryStreamMultiCallable[Request, Response]",
        request: Request,
        *,
        reopen: bool = False,
    ) -> AsyncGenerator[Response, None]:
        """Read a stream of any stub on `channel`. With `reopen`, it begins anew after an outage."""
        outage, was_open = _retry.Outage(), False
        while True:
            try:
                async with aclosing(self._wire.read(method, request, self._metadata)) as messages:
                    async for message in messages:
                        outage, was_open, self._has_answered = _retry.Outage(), True, True
                        yield message
                return
            except grpc.RpcError as failure:
                error = self._error(failure)
            if not reopen:
                raise error
            await self._wait_to_reopen(outage, error, was_open=was_open)

    async def _exchange(
        self, method: Any, requests: Iterable[Any] | AsyncIterable[Any], ahead: int
    ) -> AsyncGenerator[Any, None]:
        """Send requests down one stream, up to `ahead` at a time, and yield the responses.

        After an outage, those that have no answer are sent again.
        """
        unanswered: deque[Any] = deque()
        outage, was_open = _retry.Outage(), False
        async with aclosing(_each(requests)) as source:
            while True:
                with closing(self._wire.exchange(method, self._metadata)) as stream:
                    for request in unanswered:
                        stream.send(request)
                    while True:
                        while len(unanswered) < ahead and (request := await anext(source, None)):
                            unanswered.append(_with_ids(request))
                            stream.send(unanswered[-1])
                        if not unanswered:
                            return
                        try:
                            response = await stream.receive()
                        except grpc.RpcError as failure:
                            error = self._error(failure)
                            break
                        outage, was_open, self._has_answered = _retry.Outage(), True, True
                        await self._keep_receipt(unanswered.popleft(), response)
                        yield response
                error.request_ids = tuple(h.request_id for e in unanswered for h in _id_holders(e))
                is_crowded = was_open and error.reason == "TOO_MANY_STREAMS"
                if not (is_crowded or isinstance(error, UnavailableError)):
                    raise error
                await self._wait_out(outage, error)

    def _error(self, failure: grpc.RpcError) -> ServiceError:
        error = _retry.typed(failure, self.address)
        self._has_answered |= error.reason != UNREACHABLE
        return error

    async def _wait_out(self, outage: _retry.Outage, error: ServiceError) -> None:
        usual = USUAL_PATIENCE if self._has_answered else FIRST_PATIENCE
        patience = usual if self._patience is None else self._patience
        await self._wire.pause(outage.pause_after(error, patience))

    async def _wait_to_reopen(
        self, outage: _retry.Outage, error: ServiceError, *, was_open: bool
    ) -> None:
        """Pause before reopening a stream, with no limit once the service has ever answered."""
        # The lost stream counts against the limit until the service notices that it is dead.
        is_crowded = was_open and error.reason == "TOO_MANY_STREAMS"
        if not (is_crowded or isinstance(error, UnavailableError)):
            raise error
        if self._has_answered:
            await self._wire.pause(outage.pause_after(error, math.inf))
        else:
            await self._wait_out(outage, error)

    async def _keep_receipt(self, request: Any, response: Any) -> None:
        if (kept := self._receipts) is None:
            return
        answers = _parts(response, "acknowledgement", "acknowledgements")
        if found := [each.receipt for each in answers if each.receipt.hash]:
            try:
                await self._wire.on_disk(lambda: kept.keep(request.match, found[-1]))
            except ClientError as error:
                # The line is recorded. An error here would have the caller declare it again.
                logging.getLogger("tablejudge").warning("%s", error)


async def _each(items: Iterable[Any] | AsyncIterable[Any]) -> AsyncGenerator[Any, None]:
    if isinstance(items, AsyncIterable):
        async for item in items:
            yield item
    else:
        for item in items:
            yield item


def _with_ids(request: Any) -> Any:
    """A copy in which every place for a request id is filled."""
    sent = type(request)()
    sent.CopyFrom(request)
    for holder in _id_holders(sent):
        holder.request_id = holder.request_id or uuid.uuid4().hex
    return sent


def _parts(message: Any, *names: str) -> Iterator[Any]:
    """The messages in these fields, for each field that the message has and sets."""
    for field, value in message.ListFields():
        if field.name in names and field.message_type:
            yield from value if field.is_repeated else [value]


def _id_holders(request: Any) -> list[Any]:
    """The request and its lines, as far as they have a field for a request id."""
    holders = (request, *_parts(request, "line", "lines"))
    return [each for each in holders if "request_id" in each.DESCRIPTOR.fields_by_name]
