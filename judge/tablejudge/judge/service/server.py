"""Starting and stopping the service: its store, its parts and its listeners."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Sequence
from concurrent.futures import Future
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
    suppress,
)
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tablejudge.judge.service.auth.limits import Limits
from tablejudge.judge.service.auth.tokens import STREAM as TOKENS
from tablejudge.judge.service.auth.tokens import Tokens, check_head_token
from tablejudge.judge.service.backup import revoke_if_restored
from tablejudge.judge.service.logs import Log
from tablejudge.judge.service.repository.matches import Matches
from tablejudge.judge.service.repository.streams import Streams
from tablejudge.judge.service.rpc.base import Dependencies
from tablejudge.judge.service.transport.grpc_server import GrpcListener
from tablejudge.judge.service.transport.interceptor import Route, open_routes
from tablejudge.judge.service.transport.network import Network, StartError
from tablejudge.store.database import Location, describe
from tablejudge.store.errors import BrokenChainError, StoreError
from tablejudge.store.store import Store

GRACE_SECONDS = 5
HEALTH_SECONDS = 2.0


@dataclass(frozen=True)
class Running:
    """What another listener needs in order to serve the same API."""

    routes: list[Route]
    deps: Dependencies
    network: Network
    log: Log


Listener = Callable[[Running], AbstractAsyncContextManager[object]]
"""Entered before the service says that it is serving, and left once its streams are told to end."""


@asynccontextmanager
async def serving(
    db: Location,
    port: int,
    head_token: str,
    log: Log,
    *,
    network: Network | None = None,
    listeners: Sequence[Listener] = (),
    revoked_list: Path | None = None,
) -> AsyncIterator[str]:
    """Serve until the block ends, and yield the gRPC address. With no `db`, nothing is kept."""
    check_head_token(head_token)
    network = network or Network()
    network.check()
    limits = Limits.from_environment()
    async with AsyncExitStack() as running:
        grpc = GrpcListener(network)
        running.push_async_callback(grpc.stop, None)
        address = grpc.bind(port)
        deps = await running.enter_async_context(
            _dependencies(db, head_token, revoked_list, limits, log)
        )
        routes = open_routes(deps, limits, log)
        await grpc.start(routes)
        running.push_async_callback(grpc.stop, GRACE_SECONDS)
        for listener in listeners:
            await running.enter_async_context(listener(Running(routes, deps, network, log)))
        running.callback(deps.stop_streams)
        running.enter_context(_meanwhile(_report_health(deps.store, grpc, log)))
        log.info("serving", address=address, db=describe(db))
        yield address
    log.info("stopped")


@asynccontextmanager
async def _dependencies(
    db: Location, head_token: str, revoked_list: Path | None, limits: Limits, log: Log
) -> AsyncIterator[Dependencies]:
    async with AsyncExitStack() as running:
        try:
            if revoked := revoke_if_restored(db):
                log.warning("restored from a backup: every token is revoked", tokens=revoked)
            store = await Store.open(db)
            running.push_async_callback(store.close)
            streams = Streams(store)
            tokens = Tokens(streams, head_token, store.identity, revoked_list, log)
            await tokens.load()
        except BrokenChainError as error:
            raise StartError(f"The log is damaged ({error}). Restore a backup.") from None
        except StoreError as error:
            raise StartError(f"The service {error}.") from None
        deps = Dependencies(store, Matches(store, streams, limits.matches_in_memory, log), tokens)
        deps.in_memory = db is None
        running.enter_context(_meanwhile(_evict_idle(deps.matches, limits.idle_seconds)))
        if store.shared:
            running.enter_context(_meanwhile(_follow_tokens(deps, streams)))
        yield deps


@contextmanager
def _meanwhile(chore: Coroutine[Any, Any, None]) -> Iterator[None]:
    task = asyncio.create_task(chore)
    try:
        yield
    finally:
        task.cancel()


async def _evict_idle(matches: Matches, idle_seconds: int) -> None:
    while True:
        await asyncio.sleep(idle_seconds / 10)
        matches.evict(idle_seconds)
        matches.streams.evict(idle_seconds)


async def _report_health(store: Store, grpc: GrpcListener, log: Log) -> None:
    """Have the health check say SERVING only while the database can be written."""
    problem = ""
    while True:
        await asyncio.sleep(HEALTH_SECONDS)
        before, problem = problem, ""
        try:
            await store.check()
        except StoreError as error:
            problem = str(error)
        if problem != before:
            log.warning("health", serving=not problem, problem=problem)
            await grpc.set_health(serving=not problem)


async def _follow_tokens(deps: Dependencies, streams: Streams) -> None:
    """A token revoked through another service ends its streams on this one."""
    with streams.following(TOKENS) as following:
        while True:
            # After an outage, the store reports the gap and this runs again.
            with suppress(StoreError):
                if await following.wait():
                    await deps.tokens.refresh()
                    deps.matches.wake_all()


@contextmanager
def in_background(db: Location, port: int, head_token: str, log: Log, **how: Any) -> Iterator[str]:
    """Run `serving`, with the same arguments, on a thread of its own. It is for blocking code."""
    started: Future[str] = Future()
    stop: Future[None] = Future()

    async def serve() -> None:
        try:
            async with serving(db, port, head_token, log, **how) as address:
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
