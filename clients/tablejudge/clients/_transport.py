"""All that differs between a blocking client and an asyncio one: how it sends, reads and waits."""

import asyncio
import queue
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, Protocol, TypeVar

import grpc

from tablejudge.clients._tls import Endpoint
from tablejudge.clients.errors import ClientError

T = TypeVar("T")
Metadata = tuple[tuple[str, str], ...]

_OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    ("grpc.max_receive_message_length", 64 << 20),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # Otherwise a new client would inherit the broken connection and back-off of an older one.
    ("grpc.use_local_subchannel_pool", 1),
    # Losing the Wi-Fi closes no socket. Only an unanswered ping shows that the service is gone.
    ("grpc.keepalive_time_ms", 15_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
]


class ClosedError(ClientError):
    def __init__(self) -> None:
        super().__init__("This client is closed. Make another.")


class Exchange(NamedTuple):
    """A stream in both directions. `send` never waits, and `close` ends the stream at once."""

    send: Callable[[Any], None]
    receive: Callable[[], Awaitable[Any]]
    close: Callable[[], None]


class Wire(Protocol):
    channel: Any
    closed: bool

    async def send(self, method: Any, request: Any, metadata: Metadata, timeout: float) -> Any: ...

    def read(self, method: Any, request: Any, metadata: Metadata) -> AsyncGenerator[Any, None]: ...

    def exchange(self, method: Any, metadata: Metadata) -> Exchange: ...

    async def pause(self, seconds: float) -> None: ...

    async def on_disk(self, work: Callable[[], T]) -> T: ...

    async def close(self) -> None: ...


def _channel(module: Any, endpoint: Endpoint) -> Any:
    options = [*_OPTIONS, *endpoint.options]
    if endpoint.credentials is None:
        return module.insecure_channel(endpoint.target, options)
    return module.secure_channel(endpoint.target, endpoint.credentials, options)


class BlockingWire:
    """A blocking transport. Its coroutines never suspend, so they need no event loop."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.channel = _channel(grpc, endpoint)
        self.closed = False
        self._woken = threading.Event()

    @contextmanager
    def _open(self) -> Iterator[None]:
        try:
            yield
        except (grpc.RpcError, ValueError):
            if self.closed:
                raise ClosedError from None
            raise

    async def send(self, method: Any, request: Any, metadata: Metadata, timeout: float) -> Any:
        with self._open():
            return method(request, metadata=metadata, timeout=timeout)

    async def read(
        self, method: Any, request: Any, metadata: Metadata
    ) -> AsyncGenerator[Any, None]:
        with self._open():
            call = method(request, metadata=metadata)
            try:
                for message in call:
                    yield message
            finally:
                call.cancel()

    def exchange(self, method: Any, metadata: Metadata) -> Exchange:
        requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
        with self._open():
            call = method(iter(requests.get, None), metadata=metadata)

        async def receive() -> Any:
            with self._open():
                return next(call)

        def close() -> None:
            call.cancel()
            requests.put(None)

        return Exchange(requests.put, receive, close)

    async def pause(self, seconds: float) -> None:
        self._woken.wait(seconds)

    async def on_disk(self, work: Callable[[], T]) -> T:
        return work()

    async def close(self) -> None:
        self.closed = True
        self._woken.set()
        self.channel.close()


class AsyncioWire:
    def __init__(self, endpoint: Endpoint) -> None:
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            # The channel would bind itself to another loop, and fail obscurely at its first call.
            raise ClientError("Make an AsyncClient inside the coroutine that uses it.") from None
        self.channel = _channel(grpc.aio, endpoint)
        self.closed = False
        self._woken = asyncio.Event()

    @contextmanager
    def _open(self) -> Iterator[None]:
        try:
            yield
        except (grpc.RpcError, grpc.aio.UsageError, asyncio.CancelledError):
            # Closing a channel cancels its calls, which is not the same as cancelling their task.
            task = asyncio.current_task()
            if self.closed and not (task and task.cancelling()):
                raise ClosedError from None
            raise

    async def send(self, method: Any, request: Any, metadata: Metadata, timeout: float) -> Any:
        with self._open():
            return await method(request, metadata=metadata, timeout=timeout)

    async def read(
        self, method: Any, request: Any, metadata: Metadata
    ) -> AsyncGenerator[Any, None]:
        with self._open():
            call = method(request, metadata=metadata)
            try:
                async for message in call:
                    yield message
            finally:
                call.cancel()

    def exchange(self, method: Any, metadata: Metadata) -> Exchange:
        requests: asyncio.Queue[Any] = asyncio.Queue()
        with self._open():
            call = method(metadata=metadata)

        async def write() -> None:
            # Whatever ends the stream is raised by `receive`, after the answers that came first.
            with suppress(grpc.RpcError, asyncio.InvalidStateError):
                while True:
                    await call.write(await requests.get())

        async def receive() -> Any:
            with self._open():
                return await call.read()

        def close() -> None:
            writer.cancel()
            call.cancel()

        writer = asyncio.create_task(write())
        return Exchange(requests.put_nowait, receive, close)

    async def pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), seconds)

    async def on_disk(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)

    async def close(self) -> None:
        self.closed = True
        self._woken.set()
        await self.channel.close()
