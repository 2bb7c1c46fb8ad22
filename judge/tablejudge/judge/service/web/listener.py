"""Serving the web port with uvicorn, on the loop that serves gRPC."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import uvicorn
from google.protobuf.descriptor import MethodDescriptor

from tablejudge.judge.service.logs import Log, log_fault
from tablejudge.judge.service.web import asgi, connect
from tablejudge.judge.service.web.pages import Pages

_GRACE_SECONDS = 2


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to whoever runs the whole service."""
        yield


def _site(calls: Iterable[tuple[MethodDescriptor, connect.Call]], log: Log) -> asgi.App:
    api, pages = connect.api(calls), Pages()
    always = {
        "x-content-type-options": "nosniff",
        "referrer-policy": "no-referrer",
        "tablejudge-console": pages.version,
    }

    async def app(scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
        serve = api if scope["path"].startswith("/tablejudge.") else pages
        try:
            await serve(scope, receive, asgi.with_headers(send, always))
        except Exception as error:
            log_fault(log, error, port="web")

    return app


@asynccontextmanager
async def listening(
    bound: socket.socket,
    calls: Iterable[tuple[MethodDescriptor, connect.Call]],
    tls: tuple[Path, Path] | None,
    log: Log,
) -> AsyncIterator[None]:
    """Serve until the block ends. `tls` is a certificate and its key."""
    certificate, key = map(str, tls) if tls else (None, None)
    config = uvicorn.Config(
        _site(calls, log),
        interface="asgi3",
        lifespan="off",
        ws="none",
        ssl_certfile=certificate,
        ssl_keyfile=key,
        # Calls are in the service's own log. uvicorn's would quote what callers sent.
        log_config=None,
        log_level="critical",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=60,
        # Without it, one stalled stream would hold up the stop for ever.
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    config.load()
    server = _Server(config)
    bound.listen()
    serving = asyncio.create_task(server.serve([bound]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving
        for connection in list(server.server_state.connections):
            connection.transport.abort()
