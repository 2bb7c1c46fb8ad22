"""Serving the web port with uvicorn, on the loop that serves gRPC."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablejudge.judge.service.logs import log_fault, log_loop_errors
from tablejudge.judge.service.server import Running
from tablejudge.judge.service.transport import connect, connections
from tablejudge.judge.service.transport.network import Network, PortError
from tablejudge.judge.service.transport.static import Console

DEFAULT_PORT = 7421
_GRACE_SECONDS = 2
_NO_SUCH_PAGE = "There is no such page. The console is at /.\n"
# A compressor for each open stream would cost 300 KB a device.
_STREAMS = ("application/connect+json", "application/connect+proto", "application/grpc-web+proto")


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to whoever runs the whole service."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """Listen here, because uvicorn has no setting for how long a TLS handshake may take."""
        await super().startup([])
        most = connections.allowed(connections.WEB_SHARE)
        connection = partial(
            connections.Connection, self.config, self.server_state, {}, idle={}, most=most
        )
        tls, loop = self.config.ssl, asyncio.get_running_loop()
        timeout = connections.SILENT_SECONDS if tls else None
        # asyncio accepts `backlog` connections in a pass, and some passes before any is counted.
        at_once = min(100, 1 + most // 50)
        for each in sockets or ():
            self.servers.append(
                await loop.create_server(
                    connection, sock=each, ssl=tls, ssl_handshake_timeout=timeout, backlog=at_once
                )
            )
            each.listen(self.config.backlog)  # After an outage, every device comes back at once.


def _site(running: Running) -> ASGIApp:
    api, console = connect.api(running.routes), Console()
    missing = PlainTextResponse(_NO_SUCH_PAGE, 404)
    pages = Starlette(routes=console.routes, exception_handlers={404: lambda *_: missing})
    usual_headers = {
        "x-content-type-options": "nosniff",
        "referrer-policy": "no-referrer",
        "cache-control": "no-store",
        "tablejudge-console": console.version,
    }

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in usual_headers.items():
                    headers.setdefault(name, value)
            await send(message)

        serve = api if scope["path"].startswith("/tablejudge.") else pages
        try:
            await serve(scope, receive, send_with_headers)
        except Exception as error:
            log_fault(running.log, error, port="web")

    return GZipMiddleware(app, compresslevel=6, exclude_content_types=_STREAMS)


class WebListener:
    """The HTTP port. With none given it takes the default or a free one, and `url` says which."""

    def __init__(self, port: int | None = None) -> None:
        self.port = port
        self.url = ""

    @asynccontextmanager
    async def __call__(self, running: Running) -> AsyncIterator[None]:
        network, server = running.network, _Server(_configured(running))
        log_loop_errors(running.log)
        with self.bind(network) as bound:
            # Connections inherit it. Without it, a body would wait 40 ms behind its headers.
            bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.port = port = bound.getsockname()[1]
            self.url = network.url(port)
            serving = asyncio.create_task(server.serve([bound]))
            try:
                yield
            finally:
                server.should_exit = True
                await serving
                for connection in list(server.server_state.connections):
                    connection.transport.abort()

    def bind(self, network: Network) -> socket.socket:
        try:
            return network.bind(DEFAULT_PORT if self.port is None else self.port, "--web-port")
        except PortError:
            if self.port is not None:
                raise
            return network.bind(0, "--web-port")


def _configured(running: Running) -> uvicorn.Config:
    tls = running.network.tls
    config = uvicorn.Config(
        _site(running),
        interface="asgi3",
        lifespan="off",
        ws="none",
        ssl_certfile=tls.certificate if tls else None,
        ssl_keyfile=tls.key if tls else None,
        # Calls are in the service's own log. uvicorn's would quote what callers sent.
        log_config=None,
        log_level="critical",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=connections.KEEP_ALIVE_SECONDS,
        # Without it, one stalled stream would hold up the stop for ever.
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    config.load()
    return config
