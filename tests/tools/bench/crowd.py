"""A full hall: 1,000 live matches, 2,000 watchers and 200 declarations a second."""

import asyncio
import gc
import random
import shutil
import time
from contextlib import AsyncExitStack, closing
from statistics import median, quantiles

from tablejudge.judge.service.repository.matches import PREFIX
from tablejudge.store import chain
from tablejudge.store.database import open_database
from tablejudge.v1 import event_pb2
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb
from tablejudge.v1.event_pb2_grpc import EventServiceStub
from tools.bench import harness
from tools.bench.harness import HEAD, Row

MATCHES = 1_000
RATE = 200
SECONDS = 30
CONNECTIONS = 20
RUNS = 5
MIN_LINES = 44
"""Half of a shorter game might run out."""


def _name(number):
    return f"hall/1/{number + 1}"


def _seated(game):
    """How many of a game's lines are in the log when a run begins."""
    return len(game.lines) // 2 - 1


class Table:
    """A match about half played, with a scribe, a table screen and a spectator."""

    def __init__(self, number, game, tokens, stub, delays):
        self.name, self.game, self.stub, self.delays = _name(number), game, stub, delays
        self.scribe, *self.watchers = tokens
        self.played, self.due, self.turn = _seated(game), {}, asyncio.Lock()

    async def watch(self, token, ready):
        """The screen is sent the whole state each time, and the spectator each entry."""
        request, seen = rpc.WatchRequest(match=self.name, after=self.played), self.played + 1
        async for update in self.stub.Watch(request, metadata=token):
            now, last = time.perf_counter(), update.receipt.entry
            if last == seen:
                ready.release()
            self.delays += [now - self.due[entry] for entry in range(seen + 1, last + 1)]
            seen = last

    async def declare(self, due):
        async with self.turn:
            request = rpc.DeclareRequest(
                match=self.name, line=harness.line(self.game.lines[self.played])
            )
            self.played += 1
            self.due[self.played + 1] = due
            harness.check((await self.stub.Declare(request, metadata=self.scribe)).acknowledgement)


async def create_event(events):
    shared = {"header": "game: flesh-and-blood", "level": pb.LEVEL_CASUAL, "minutes": 55}
    await events.CreateEvent(event_pb2.CreateEventRequest(event="hall", **shared), metadata=HEAD)


async def open_round(events, number, tables):
    at = {"event": "hall", "round": number}
    csv = "".join(f"{n + 1},Player {n}a,Player {n}b\n" for n in range(tables)).encode()
    await events.ImportPairings(event_pb2.ImportPairingsRequest(csv=csv, **at), metadata=HEAD)
    await events.SetClock(event_pb2.SetClockRequest(**at), metadata=HEAD)


async def _watch_floor(events, ready):
    request = event_pb2.WatchFloorRequest(event="hall", round=1)
    async for _ in events.WatchFloor(request, metadata=HEAD):
        ready.set()


async def _seat(served, games):
    """Record the first half of each game at a table of its own."""

    async def record(number, game):
        await harness.create(stub, _name(number), game)
        lines = map(harness.line, game.lines[: _seated(game)])
        request = rpc.DeclareBatchRequest(match=_name(number), lines=lines, brief=True)
        await stub.DeclareBatch(request, metadata=await harness.grant(stub))

    async with (
        harness.connected(served.address) as stub,
        harness.connected(served.address, EventServiceStub) as events,
    ):
        await create_event(events)
        await open_round(events, 1, MATCHES)
        for number, game in enumerate(games):
            await record(number, game)


async def _table(number, game, stub, delays):
    roles = (pb.ROLE_SCRIBE, pb.ROLE_TABLE_SCREEN, pb.ROLE_SPECTATOR)
    tokens = [await harness.grant(stub, role, _name(number)) for role in roles]
    return Table(number, game, tokens, stub, delays)


def _prepare(path, games):
    """Make the database that every run starts from."""
    with harness.tablejudge(path) as served:
        asyncio.run(_seat(served, games))
    with closing(open_database(path)) as database:
        for number in range(len(games), MATCHES):
            bodies = [link.body for link in database.read(PREFIX + _name(number % len(games)))]
            database.append([chain.extend(PREFIX + _name(number), None, bodies)])


async def _play(tables, chance, delays):
    """Lines fall due at random at these tables. Returns once both watchers have had each."""
    # A delay counts from when its line was due, so a stall cannot hide by holding up the load.
    due, sent = time.perf_counter(), []
    delays.clear()
    for table in tables:
        due += chance.expovariate(RATE)
        await asyncio.sleep(due - time.perf_counter())
        sent.append(asyncio.create_task(table.declare(due)))
    await harness.together(sent)
    async with asyncio.timeout(harness.DEADLINE_SECONDS):
        while len(delays) < 2 * len(sent):
            await asyncio.sleep(0.1)


async def _hall(served, games, seed):
    delays, ready, chance = [], asyncio.Semaphore(0), random.Random(seed)
    async with AsyncExitStack() as running:
        stubs = [
            await running.enter_async_context(harness.connected(served.address))
            for _ in range(CONNECTIONS)
        ]
        tables = [
            await _table(n, games[n % len(games)], stubs[n % CONNECTIONS], delays)
            for n in range(MATCHES)
        ]
        events = await running.enter_async_context(
            harness.connected(served.address, EventServiceStub)
        )
        watches = [
            asyncio.create_task(each.watch(token, ready))
            for each in tables
            for token in each.watchers
        ]
        await harness.together(ready.acquire() for _ in watches)
        floor = asyncio.Event()
        watches.append(asyncio.create_task(_watch_floor(events, floor)))
        await harness.together([floor.wait()])
        # One line at each table is not counted, since the new service has yet to read its cards.
        await _play(tables, chance, delays)
        cpu = served.cpu_seconds()
        # The client's own collector must not be charged to the service.
        gc.freeze()
        await _play(chance.choices(tables, k=RATE * SECONDS), chance, delays)
        cpu = (served.cpu_seconds() - cpu) / SECONDS
        for each in watches:
            assert each.cancel(), "a watch ended early"
        gc.unfreeze()
    return [each * 1000 for each in delays], cpu


def _run(prepared, games, seed):
    with harness.tablejudge(shutil.copy(prepared, prepared.with_stem(f"hall {seed}"))) as served:
        delays, cpu = asyncio.run(_hall(served, games, seed))
        return median(delays), quantiles(delays, n=100)[-1], cpu * 100, served.peak_megabytes()


def measure(folder, games):
    """Each run has a new service and its own copy of the database."""
    games = [each for each in games if len(each.lines) >= MIN_LINES][:MATCHES]
    _prepare(folder / "hall.db", games)
    runs = [_run(folder / "hall.db", games, seed) for seed in range(1, RUNS + 1)]
    medians, p99s, cpus, peaks = zip(*runs, strict=True)

    def each(figures, unit):
        return ", ".join(f"{figure:,.0f}" for figure in figures) + unit

    return [
        Row("Full hall: median delay", each(medians, " ms")),
        Row("Full hall: the service's CPU", each(cpus, "% of a core")),
        Row("Full hall: p99 to a watcher", each(p99s, " ms"), "under 100 ms", max(p99s) < 100),
        Row("Full hall: peak memory", each(peaks, " MB"), "under 1 GB", max(peaks) < 1000),
    ]
