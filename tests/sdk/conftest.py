import asyncio
import inspect
import threading
from contextlib import ExitStack, closing

import pytest

from support import services
from support.network import Relay
from tablejudge.clients import AsyncClient, Client


class OnALoop:
    """An AsyncClient on a real event loop, behind blocking calls, so one test serves both kinds."""

    def __init__(self, *arguments, **options):
        async def make():
            return AsyncClient(*arguments, **options)

        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._client = self._await(make())

    def _await(self, awaitable):
        async def run():
            return await awaitable

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(60)

    def _each(self, items):
        while (item := self._await(anext(items, None))) is not None:
            yield item

    def __getattr__(self, name):
        member = getattr(self._client, name)
        if inspect.isasyncgenfunction(member):
            return lambda *a, **k: self._each(member(*a, **k))
        if inspect.iscoroutinefunction(member):
            return lambda *a, **k: self._await(member(*a, **k))
        return member

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
        self._await(self._loop.shutdown_asyncgens())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


@pytest.fixture
def relay(service):
    with closing(Relay(service.address)) as relay:
        yield relay


@pytest.fixture(params=[Client, OnALoop], ids=["blocking", "asyncio"])
def connect(request, relay):
    """Makes clients of one kind, by default the head judge's, through the relay."""
    with ExitStack() as clients:

        def make(token=services.TOKEN, address=relay.address, **options):
            return clients.enter_context(request.param(address, token, **options))

        yield make
