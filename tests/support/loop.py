"""Running the asyncio client from blocking tests."""

import asyncio
import inspect
import threading
from functools import cache

from tablejudge.clients import AsyncClient
from tablejudge.clients.rpcs import Service


@cache
def _loop():
    """It is never closed: gRPC's one poller also serves the loops of the tests' services."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def awaited(awaitable):
    async def run():
        return await awaitable

    return asyncio.run_coroutine_threadsafe(run(), _loop()).result(120)


def _each(items):
    while (item := awaited(anext(items, None))) is not None:
        yield item


class OnALoop:
    """An AsyncClient on a real event loop, behind blocking calls, so one test serves both kinds."""

    def __init__(self, *arguments, **options):
        async def make():
            return AsyncClient(*arguments, **options)

        self._client = awaited(make())

    def __getattr__(self, name):
        member = getattr(self._client, name)
        if inspect.isasyncgenfunction(member):
            return lambda *a, **k: _each(member(*a, **k))
        if inspect.iscoroutinefunction(member):
            return lambda *a, **k: awaited(member(*a, **k))
        return type(member)(self) if isinstance(member, Service) else member

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
