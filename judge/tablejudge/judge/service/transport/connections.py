"""Limits on connections, so that neither port can use up the service's open files."""

import asyncio
import sys
from contextlib import suppress
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

SILENT_SECONDS = 10
"""How long a handshake or a request's headers may take, and how long its body may pause."""
KEEP_ALIVE_SECONDS = 60
"""How long a connection may wait between an answer and its next request."""
WEB_SHARE, GRPC_SHARE = 0.5, 0.4
"""Each port's share of the open files. The rest is for the database."""


def allowed(share: float) -> int:
    return int(raise_open_file_limit() * share)


def raise_open_file_limit() -> int:
    """Take as many open files as the system allows, and return that number.

    Every device is a connection, and a process starts with as few as 256 files.
    """
    if sys.platform == "win32":
        return 16_384
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, and may yet refuse more than 10,240.
    for wanted in (10_240, 65_536):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


class Connection(H11Protocol):
    """uvicorn times a connection out only between requests. This also does so before and in one."""

    def __init__(self, *arguments: Any, idle: dict["Connection", None], most: int) -> None:
        super().__init__(*arguments)
        self._idle = idle
        """The port's connections that have no whole request to answer, the oldest first."""
        self._most = most
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._idle[self] = None
        self._start_timer()
        if len(self.connections) > self._most:
            oldest = next(iter(self._idle))
            del self._idle[oldest]
            oldest.transport.abort()

    def handle_events(self) -> None:
        super().handle_events()
        state = self.conn.their_state
        if state not in (h11.IDLE, h11.SEND_BODY):
            self._stop_timer()
            self._idle.pop(self, None)
        elif state is h11.SEND_BODY or (not self._timer and not self.timeout_keep_alive_task):
            self._start_timer()

    def on_response_complete(self) -> None:
        if not self.transport.is_closing():
            self._idle[self] = None
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_timer()
        self._idle.pop(self, None)

    def _start_timer(self) -> None:
        self._stop_timer()
        self._timer = self.loop.call_later(SILENT_SECONDS, self.transport.abort)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
