"""Serving the handlers over gRPC, with health and reflection."""

import asyncio
import re
import socket
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import grpc
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from tablejudge.judge.service import errors, routes
from tablejudge.judge.service.calls import Parts
from tablejudge.judge.service.logs import Log, log_fault
from tablejudge.judge.service.matches import Matches
from tablejudge.judge.service.tokens import Grant, Tokens
from tablejudge.store.errors import StoreError
from tablejudge.store.store import Store

HOST = "127.0.0.1"
GRACE_SECONDS = 5

Context = grpc.aio.ServicerContext[Any, Any]


class StartError(Exception):
    """The service could not start. The message names the cause and the mend."""


class PortError(StartError):
    pass


class _Calls:
    """Authenticates each call, logs it, and turns whatever goes wrong into a status."""

    def __init__(self, tokens: Tokens, log: Log) -> None:
        self._tokens = tokens
        self._log = log

    def unary(self, name: str, handler: Callable[[Any, Grant], Awaitable[Message]]) -> Any:
        async def call(request: Message, context: Context) -> Message:
            async with self._called(name, request, context) as caller:
                return await handler(request, caller())

        return call

    def stream(self, name: str, handler: Callable[[Any, Grant], AsyncIterator[Message]]) -> Any:
        async def call(request: Message, context: Context) -> None:
            async with self._called(name, request, context) as caller:
                async for response in handler(request, caller()):
                    await context.write(response)

        return call

    @asynccontextmanager
    async def _called(
        self, name: str, request: Message, context: Context
    ) -> AsyncIterator[Callable[[], Grant]]:
        began = time.perf_counter()
        about = {"rpc": name, "match": getattr(request, "match", "")[:100], "result": "OK"}

        def caller() -> Grant:
            metadata = dict(context.invocation_metadata() or ())
            token = re.sub(r"(?i)^bearer +", "", str(metadata.get("authorization", "")))
            grant = self._tokens.authenticate(token.strip())
            about.update(role=grant.who.role, caller=grant.who.id)
            return grant

        try:
            yield caller
        except Exception as error:
            told = errors.public(error)
            about["result"] = told.reason.name
            if told.reason is errors.Reason.INTERNAL:
                log_fault(self._log, error, rpc=name)
            elif isinstance(error, StoreError):
                self._log.error("store", problem=str(error))
            status = told.status()
            await context.abort(status.code, status.details, status.trailing_metadata)
        finally:
            self._log.info("call", **about, ms=round((time.perf_counter() - began) * 1000, 1))


def _routes(parts: Parts, calls: _Calls) -> list[grpc.GenericRpcHandler]:
    found: dict[str, dict[str, grpc.RpcMethodHandler[Any, Any]]] = {}
    for method, handler in routes.handlers(parts):
        read = GetMessageClass(method.input_type).FromString
        write = GetMessageClass(method.output_type).SerializeToString
        if method.server_streaming:
            route = grpc.unary_stream_rpc_method_handler(
                calls.stream(method.name, handler), read, write
            )
        else:
            route = grpc.unary_unary_rpc_method_handler(
                calls.unary(method.name, handler), read, write
            )
        found.setdefault(method.containing_service.full_name, {})[method.name] = route
    return [grpc.method_handlers_generic_handler(*each) for each in found.items()]


def _listen(server: grpc.aio.Server, port: int) -> int:
    try:
        # gRPC would say only that binding failed, and say it at length.
        socket.create_server((HOST, port)).close()
        return server.add_insecure_port(f"{HOST}:{port}")
    except (OSError, RuntimeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        mend = "Stop what is using it, or choose another with --port."
        raise PortError(f"Cannot listen on port {port}: {cause}. {mend}") from None


@asynccontextmanager
async def serving(db: Path | None, port: int, head_token: str, log: Log) -> AsyncIterator[str]:
    """Serve until the block ends, and yield the address. With no path, the log is in memory."""
    async with AsyncExitStack() as running:
        # With port sharing, a second service would silently take half the calls.
        server = grpc.aio.server(options=[("grpc.so_reuseport", 0)])
        running.push_async_callback(server.stop, None)
        address = f"{HOST}:{_listen(server, port)}"
        try:
            store = await Store.open(db)
            running.push_async_callback(store.close)
            tokens = await Tokens.load(store, head_token)
        except StoreError as error:
            raise StartError(f"The service {error}.") from None
        parts = Parts(store, Matches(store, log), tokens)
        server.add_generic_rpc_handlers(_routes(parts, _Calls(tokens, log)))
        status = health.aio.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(status, server)
        ours = [each.service.full_name for each in routes.services()]
        for name in ours:
            await status.set(name, health_pb2.HealthCheckResponse.SERVING)
        names = (*ours, health.SERVICE_NAME, reflection.SERVICE_NAME)
        reflection.enable_server_reflection(names, server)
        await server.start()
        log.info("serving", address=address, db=str(db or "memory"))
        try:
            yield address
        finally:
            await status.enter_graceful_shutdown()
            parts.stop_streams()
            await server.stop(GRACE_SECONDS)
            log.info("stopped")


@contextmanager
def in_background(db: Path | None, port: int, head_token: str, log: Log) -> Iterator[str]:
    """`serving` on a thread of its own, for blocking code."""
    started: Future[str] = Future()
    stop: Future[None] = Future()

    async def serve() -> None:
        try:
            async with serving(db, port, head_token, log) as address:
                started.set_result(address)
                await asyncio.wrap_future(stop)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = threading.Thread(target=asyncio.run, args=(serve(),), name="service")
    thread.start()
    try:
        yield started.result()
    finally:
        stop.set_result(None)
        thread.join()
