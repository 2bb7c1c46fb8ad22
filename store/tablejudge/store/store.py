"""The store as asyncio code sees it: one thread owns the database and commits in groups."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self, TypeVar

from tablejudge.store.chain import Link
from tablejudge.store.sqlite import SqliteStreams

T = TypeVar("T")


class Store:
    def __init__(self, streams: SqliteStreams, thread: ThreadPoolExecutor) -> None:
        self._streams = streams
        self._thread = thread
        self._waiting: list[tuple[Sequence[Link], asyncio.Future[Exception | None]]] = []
        self._writer: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path | None) -> Self:
        """Open or create the file at `path`; None keeps everything in memory."""
        thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        try:
            streams = await asyncio.wrap_future(thread.submit(SqliteStreams, path))
        except BaseException:
            thread.shutdown()
            raise
        return cls(streams, thread)

    async def append(self, links: Sequence[Link]) -> None:
        """Return once all the links are durable; if it raises, none is."""
        done: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((links, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_groups())
        if error := await asyncio.shield(done):
            raise error

    async def read(self, stream: str) -> list[Link]:
        return await self._on_thread(self._streams.read, stream)

    async def first_links(self, prefix: str, after: str, limit: int) -> list[Link]:
        return await self._on_thread(self._streams.first_links, prefix, after, limit)

    async def close(self) -> None:
        if self._writer:
            await self._writer
        await self._on_thread(self._streams.close)
        self._thread.shutdown()

    async def _write_groups(self) -> None:
        # Whatever arrives during one commit shares the next one's fsync.
        while self._waiting:
            group, self._waiting = self._waiting, []
            errors: Sequence[Exception | None]
            try:
                errors = await self._on_thread(self._streams.append, [each for each, _ in group])
            except Exception as error:
                errors = [error] * len(group)
            for (_, done), outcome in zip(group, errors, strict=True):
                done.set_result(outcome)

    async def _on_thread(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self._thread.submit(work, *arguments))
