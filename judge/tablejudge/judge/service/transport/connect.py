"""The RPCs over Connect and gRPC-Web. The handlers are the very ones that gRPC serves."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from connectrpc.code import Code
from connectrpc.errors import ConnectError, ErrorDetail
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from protobuf.wkt import Any as Packed
from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from tablejudge.judge.service.errors import ApiError
from tablejudge.judge.service.transport.encoding import Binary, Encoding, Json
from tablejudge.judge.service.transport.interceptor import Call, Route

Context = RequestContext[Any, Any]
_Body = tuple[bytes, Encoding]

_PIECE_BYTES = 1 << 20
_NOT_GRPC = "This port serves Connect and gRPC-Web. gRPC has its own.\n"


@dataclass(frozen=True)
class _Codec:
    """Passes bytes through. connectrpc would decode on the loop, and before any token check."""

    called: str
    encoding: Encoding

    def name(self) -> str:
        return self.called

    def encode(self, message: Any) -> bytes:
        return bytes(message)

    def decode(self, data: bytes | bytearray, message_class: Any) -> Any:
        return bytes(data), self.encoding


def to_status(error: ApiError) -> ConnectError:
    status = error.status()
    details = [ErrorDetail(Packed(type_url=e.type_url, value=e.value)) for e in status.details]
    return ConnectError(Code[error.reason.value[0].name], status.message, details)


def _call(body: _Body, context: Context) -> Call:
    address = (context.client_address or "").rpartition(":")[0]
    return Call(*body, context.request_headers.get("authorization", ""), address)


def _endpoint(route: Route) -> Any:
    async def unary(body: _Body, context: Context) -> bytes:
        try:
            return await route.unary(_call(body, context))
        except ApiError as error:
            # The reason is also among the details, but a shell script cannot unpack those.
            context.response_headers["tablejudge-reason"] = error.reason.name
            raise to_status(error) from None

    async def stream(body: _Body, context: Context) -> AsyncIterator[bytes]:
        try:
            async with aclosing(route.stream(_call(body, context))) as responses:
                async for response in responses:
                    yield response
        except ApiError as error:
            context.response_trailers["tablejudge-reason"] = error.reason.name
            raise to_status(error) from None

    method = route.method
    about: MethodInfo[Any, Any] = MethodInfo(
        name=method.name,
        service_name=method.containing_service.full_name,
        input=tuple,
        output=bytes,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if method.server_streaming else StreamType.UNARY,
    )
    if method.server_streaming:
        return Endpoint.server_stream(about, stream)
    return Endpoint.unary(about, unary)


class _Application(ConnectASGIApplication[None]):
    @property
    def path(self) -> str:
        return "/"


def api(routes: Iterable[Route]) -> ASGIApp:
    endpoints = {
        f"/{each.method.containing_service.full_name}/{each.method.name}": _endpoint(each)
        for each in routes
        if not each.method.client_streaming  # HTTP/1.1 cannot stream both ways at once.
    }
    codecs = [_Codec("proto", Binary()), _Codec("json", Json())]
    served: Any = _Application(service=None, endpoints=lambda _: endpoints, codecs=codecs)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if Headers(scope=scope).get("content-type", "").partition("+")[0] == "application/grpc":
            await PlainTextResponse(_NOT_GRPC, 415)(scope, receive, send)
            return
        # A header may hold any bytes, and connectrpc fails on those that are not UTF-8. It would
        # also compress a large answer on the loop, where the port's middleware uses a thread.
        headers = [
            (name, value.decode(errors="replace").encode())
            for name, value in scope["headers"]
            if name != b"accept-encoding"
        ]

        async def send_plainly(message: Any) -> None:
            if sent := message.get("headers"):
                message["headers"] = [each for each in sent if each[0] != b"content-encoding"]
            body = message.get("body", b"")
            # Whole, a large body would be copied again and again on its way to the socket.
            while len(body) > _PIECE_BYTES:
                piece, body = body[:_PIECE_BYTES], memoryview(body)[_PIECE_BYTES:]
                await send({**message, "body": bytes(piece), "more_body": True})
                await asyncio.sleep(0)
            await send({**message, "body": bytes(body)} if body else message)

        await served({**scope, "headers": headers}, receive, send_plainly)

    # Only a bearer token opens anything, and a browser never adds one by itself. So a page from
    # any origin may call, as a program on any machine may.
    return CORSMiddleware(app, ["*"], ["POST"], ["*"], expose_headers=["*"], max_age=7200)
