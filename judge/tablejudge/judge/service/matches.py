"""Matches in memory. Nobody sees an entry before it is durable."""

import asyncio
import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import entry as entries
from tablejudge.judge.kernel.errors import FormatError
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.logs import Log, log_fault
from tablejudge.store import chain
from tablejudge.store.chain import Link
from tablejudge.store.errors import BrokenChainError
from tablejudge.store.store import Store

PREFIX = "match/"
_NAME = re.compile(r"\w([\w .-]{0,98}[\w.-])?")

T = TypeVar("T")


def decoded(link: Link) -> entries.Entry:
    try:
        return entries.decode(link.body)
    except FormatError as error:
        raise BrokenChainError(link.stream, link.position, str(error)) from error


def replay(links: Iterable[Link]) -> Match:
    """Check and fold a stored match, stopping at the first entry that is bad in any way."""
    match = Match()
    for link in chain.checked(links):
        try:
            match.add(decoded(link))
        except FormatError as error:
            raise BrokenChainError(link.stream, link.position, str(error)) from error
    return match


class Live:
    """One match with its hashes. It is used only while its lock is held."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.match = Match()
        self.lock = asyncio.Lock()
        self.users = 0
        self.grown = asyncio.Event()
        """Set, and replaced, each time entries become durable."""
        self._hashes: list[bytes] = []
        self._last: Link | None = None
        self._unsaved: list[Link] = []

    @property
    def exists(self) -> bool:
        return bool(len(self.match.timeline))

    def load(self, links: list[Link]) -> None:
        self.match, self._unsaved = replay(links), []
        self._hashes, self._last = [link.hash for link in links], links[-1] if links else None

    def hash(self, number: int) -> str:
        self._seal()
        return self._hashes[number - 1].hex()

    def take_unsaved(self) -> list[Link]:
        self._seal()
        unsaved, self._unsaved = self._unsaved, []
        return unsaved

    def has_unsaved(self) -> bool:
        return bool(self._unsaved) or len(self.match.timeline) > len(self._hashes)

    def _seal(self) -> None:
        if new := self.match.timeline.entries[len(self._hashes) :]:
            links = chain.extend(PREFIX + self.name, self._last, map(entries.encode, new))
            self._hashes += [link.hash for link in links]
            self._unsaved += links
            self._last = links[-1]

    def wake(self) -> None:
        self.grown.set()
        self.grown = asyncio.Event()


class Matches:
    def __init__(self, store: Store, log: Log) -> None:
        self._store = store
        self._log = log
        self._live: dict[str, Live] = {}

    async def run(self, name: str, work: Callable[[Live], T], *, creating: bool = False) -> T:
        """Do some work on a match, and return its result once all that it added is durable.

        If the work or the write fails, the match is read again from the log, so memory is never
        ahead of it. A caller that hangs up does not interrupt the write.
        """
        if not _NAME.fullmatch(name):
            message = (
                "A match's name is 1 to 100 letters, digits, spaces, dots, dashes or underscores."
            )
            raise ApiError(Reason.BAD_REQUEST, message)
        task = asyncio.create_task(self._run(name, work, creating))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    async def _run(self, name: str, work: Callable[[Live], T], creating: bool) -> T:
        live = self._live.get(name) or self._live.setdefault(name, Live(name))
        live.users += 1
        try:
            async with live.lock:
                if not live.exists:
                    live.load(await self._store.read(PREFIX + name))
                if not live.exists and not creating:
                    message = f'There is no match called "{name}". `tablejudge matches` lists them.'
                    raise ApiError(Reason.NOT_FOUND, message)
                return await self._commit(live, work)
        finally:
            live.users -= 1
            if not live.users and not live.exists:
                live.wake()  # Its watchers must find the match afresh.
                del self._live[name]

    async def _commit(self, live: Live, work: Callable[[Live], T]) -> T:
        links: list[Link] = []
        try:
            result = work(live)
            if links := live.take_unsaved():
                await self._store.append(links)
        except BaseException:
            if links or live.has_unsaved():
                live.load([])
            raise
        while live.match.faults:
            log_fault(self._log, live.match.faults.pop(), match=live.name)
        if links:
            live.wake()
        return result

    async def first_entries(self, after: str, limit: int) -> list[tuple[str, entries.Entry]]:
        """Each match's name and set-up, without loading the match."""
        links = await self._store.first_links(PREFIX, after, limit)
        return [(link.stream.removeprefix(PREFIX), decoded(link)) for link in links]

    def wake_all(self) -> None:
        for live in self._live.values():
            live.wake()
