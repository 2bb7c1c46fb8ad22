"""The cache of matches, and their locks. Nobody sees an entry before it is durable."""

import asyncio
import re
import time
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.tournament.state import is_event_name, place_of
from tablejudge.judge.kernel import entry as entries
from tablejudge.judge.kernel.errors import FormatError
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.logs import Log, log_fault
from tablejudge.judge.service.repository.streams import MAX_RACES, Streams
from tablejudge.store import chain
from tablejudge.store.chain import Link
from tablejudge.store.errors import BrokenChainError, PositionTakenError
from tablejudge.store.store import Store

PREFIX = "match/"
MAX_NAME = 100
_MAX_SEARCHED = 50_000
_EVENTS = "event/"
_PART = r"\w([\w .-]*[\w.-])?"
_NAME = re.compile(f"{_PART}(/{_PART})*")

T = TypeVar("T")
Opening = entries.Entry | BrokenChainError
Work = Callable[["CachedMatch"], T]
"""The scheduler runs it on a thread while the match's lock is held, so it must not use asyncio."""


def check_name(name: str) -> None:
    at_table = (place := place_of(name)) and is_event_name(place[0])
    if not at_table and (len(name) > MAX_NAME or not _NAME.fullmatch(name)):
        message = (
            f"A match's name is 1 to {MAX_NAME} letters, digits, spaces, dots, dashes or"
            " underscores, with / between its parts."
        )
        raise ApiError(Reason.BAD_REQUEST, message)


def decoded(link: Link) -> entries.Entry:
    try:
        return entries.decode(link.body)
    except FormatError as error:
        raise BrokenChainError(link.stream, link.position, str(error)) from error


def replay(links: Iterable[Link]) -> Match:
    """Check and fold a stored match, stopping at the first entry that is bad in any way."""
    match = Match()
    _fold(match, links, None)
    return match


def _fold(match: Match, links: Iterable[Link], last: Link | None) -> None:
    """Check, decode and apply stored entries.

    Each stage does all the entries before the next begins, which keeps its code in the cache.
    """
    sound: list[Link] = []
    read: list[entries.Entry] = []
    damage = None
    # A list keeps what it was given before an error, and a later stage may find an earlier fault.
    try:
        sound.extend(chain.checked(links, last))
    except BrokenChainError as error:
        damage = error
    try:
        read.extend(map(decoded, sound))
    except BrokenChainError as error:
        damage = error
    for link, entry in zip(sound, read, strict=False):
        try:
            match.add(entry)
        except FormatError as error:
            raise BrokenChainError(link.stream, link.position, str(error)) from error
    if damage:
        raise damage


class CachedMatch:
    """One match with its hashes. It is used only while its lock is held."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.lock = asyncio.Lock()
        self.queues: defaultdict[scheduler.Share, asyncio.Lock] = defaultdict(asyncio.Lock)
        """A token's calls wait here, so that only one of them at a time is next for the lock."""
        self.users = 0
        """How many calls hold the lock or wait for it."""
        self.used = 0.0
        self.stale = False
        """The log may have grown since it was last read."""
        self.forget()

    @property
    def exists(self) -> bool:
        return bool(self.match.timeline.entries)

    def forget(self) -> None:
        """Drop what is in memory, so that the next call reads the match from the log."""
        self.match = Match()
        self._hashes: list[bytes] = []
        self.last: Link | None = None
        self._unsaved: list[Link] = []
        self.size = 0
        """The bytes of its sealed entries."""
        self.placed_by: object = None
        """What `match.tournament` was last worked out from."""
        self.updates: dict[tuple[Viewer, bool], bytes] = {}
        """What watchers were sent of the last entry, by viewer and whether it has the state."""

    def take_in(self, links: list[Link]) -> None:
        """Fold stored links that continue the match."""
        try:
            _fold(self.match, links, self.last)
        except BaseException:
            self.forget()
            raise
        self._note(links)

    def _note(self, links: list[Link]) -> None:
        for link in links:
            self._hashes.append(link.hash)
            self.size += len(link.body)
        self.last = links[-1]
        self.updates.clear()

    def hash(self, number: int) -> str:
        if number > len(self._hashes):
            self._seal()
        return self._hashes[number - 1].hex()

    def take_unsaved(self) -> list[Link]:
        self._seal()
        unsaved, self._unsaved = self._unsaved, []
        return unsaved

    def perform(self, work: Work[T]) -> T:
        """Do the work, and encode and hash whatever entries it has added."""
        result = work(self)
        self._seal()
        return result

    def has_unsaved(self) -> bool:
        return bool(self._unsaved) or self.match.timeline.last != len(self._hashes)

    def _seal(self) -> None:
        if new := self.match.timeline.entries[len(self._hashes) :]:
            links = chain.extend(PREFIX + self.name, self.last, map(entries.encode, new))
            self._unsaved += links
            self._note(links)


class Matches:
    def __init__(self, store: Store, streams: Streams, most_in_memory: int, log: Log) -> None:
        self.streams = streams
        self._store = store
        self._most_in_memory = most_in_memory
        self._log = log
        self._cached: OrderedDict[str, CachedMatch] = OrderedDict()
        """The least recently used first."""
        self._finished: OrderedDict[str, CachedMatch] = OrderedDict()
        """Those of them that have a winner, in the same order."""
        # The signals are kept outside the cached matches, so that a watched match can be evicted.
        self._signals: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._searched: OrderedDict[str, tuple[int, bool]] = OrderedDict()
        store.subscribe(self)

    async def run(
        self, name: str, work: Work[T], *, creating: bool = False, gathered: bool = False
    ) -> T:
        """Do some work on a match, and return its result once all that it added is durable.

        If the work or the write fails, the match is read again from the log, so memory is never
        ahead of it. A caller that hangs up does not interrupt the write. If another service
        appends first, the work is done again on what that one wrote: it must touch nothing else.
        """
        share = scheduler.current_share()
        for _ in range(MAX_RACES):
            await share.wait_for_turn()
            cached = await self._hold(name, share)
            try:
                if self._store.shared or cached.stale or not cached.exists:
                    await self._catch_up(cached, share, creating)
                # Calls that queue for one match, as its watchers do, would each wait for a lull.
                may_wait = gathered and cached.users == 1
                result = await share.run(partial(cached.perform, work), gathered=may_wait)
                links = cached.take_unsaved()
            except BaseException:
                if cached.has_unsaved():
                    cached.forget()
                self._release(cached)
                raise
            while cached.match.faults:
                log_fault(self._log, cached.match.faults.pop(), match=name)
            if not links:
                self._release(cached)
                return result
            if links[0].position == 1:
                # A new match takes a finished one's place, so a day needs the memory of a round.
                self._evict_oldest(self._finished)
            error = await self._write(cached, links)
            if error is None:
                return result
            if not isinstance(error, PositionTakenError):
                raise error
        raise PositionTakenError(f"other services kept appending to {name} first")

    async def read_at_rest(self, names: Iterable[str], work: Work[T]) -> dict[str, T]:
        """Read a few matches in one piece of work. Any that is not `at_rest` is left out."""
        share = scheduler.current_share()
        await share.wait_for_turn()
        held = [await self._hold(name, share) for name in names if self.at_rest(name)]
        try:
            return await share.run(lambda: {each.name: work(each) for each in held}) if held else {}
        finally:
            for each in held:
                self._release(each)

    async def _hold(self, name: str, share: scheduler.Share) -> CachedMatch:
        cached = self._cached.get(name)
        if cached is None:
            check_name(name)
            if len(self._cached) >= self._most_in_memory:
                self._evict_oldest(self._cached)
            cached = self._cached[name] = CachedMatch(name)
        cached.users += 1
        try:
            async with cached.queues[share]:
                await cached.lock.acquire()
        except BaseException:
            self._leave(cached)
            raise
        return cached

    def _release(self, cached: CachedMatch) -> None:
        self._finished.pop(cached.name, None)
        if cached.match.timeline.has_winner:
            self._finished[cached.name] = cached
        cached.lock.release()
        self._leave(cached)

    def _leave(self, cached: CachedMatch) -> None:
        cached.users -= 1
        cached.used = time.monotonic()
        self._cached.move_to_end(cached.name)
        if not cached.users and not cached.exists:
            self._drop(cached)

    async def _catch_up(self, cached: CachedMatch, share: scheduler.Share, creating: bool) -> None:
        stream, held = PREFIX + cached.name, cached.match.timeline.last
        stale, cached.stale = cached.stale, False
        try:
            behind = stale or not held or held < await self._store.length(stream)
            if behind and (links := await self._store.read(stream, held)):
                await share.run(partial(cached.take_in, links))
        except BaseException:
            cached.stale = True
            raise
        if not cached.exists and not creating:
            message = f'There is no match called "{cached.name}". `tablejudge matches` lists them.'
            raise ApiError(Reason.NOT_FOUND, message)

    def _write(self, cached: CachedMatch, links: list[Link]) -> asyncio.Future[Exception | None]:
        """The lock is released when the write ends, whether or not its caller still waits."""
        outcome: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()

        def written(error: Exception | None) -> None:
            if error:
                cached.forget()
                self._wake(cached.name)  # A commit whose answer was lost may have happened.
            self._release(cached)
            if not outcome.done():
                outcome.set_result(error)

        self._store.submit(links, written)
        return outcome

    def at_rest(self, name: str) -> CachedMatch | None:
        """The match, if memory is known to have just what the log has, and nobody is working on it.

        It may be read with no lock until the caller next awaits.
        """
        cached = self._cached.get(name)
        is_current = cached and not (cached.users or cached.stale or self._store.shared)
        return cached if is_current else None

    def grown(self, name: str) -> asyncio.Event:
        """A signal that is set when the match or its event next grows.

        Get it before reading the match, or an entry that is added in between would be missed.
        """
        return self._signals.get(name) or self._signals.setdefault(name, asyncio.Event())

    async def openings(self, after: str, limit: int, prefix: str = "") -> dict[str, Opening]:
        """A page of matches by name, each with the entry that holds its set-up in force.

        Only a match whose set-up was amended is loaded. A damaged one hides no other.
        """
        found: dict[str, Opening] = {}
        for link in await self._store.first_links(PREFIX + prefix, PREFIX + after, limit):
            name = link.stream.removeprefix(PREFIX)
            try:
                found[name] = await scheduler.run(decoded, next(chain.checked([link])))
                if await self._has_amended_setup(name):
                    found[name] = await self.run(name, lambda each: each.match.timeline.opening)
            except BrokenChainError as error:
                self._log.error("store", problem=str(error))
                found[name] = error
        return found

    async def _has_amended_setup(self, name: str) -> bool:
        """Search the stored bytes, each only once, for a second entry with no parent."""
        searched, amended = self._searched.get(name, (1, False))
        if not amended and (links := await self._store.read(PREFIX + name, searched)):
            amended = await scheduler.run(any, (b'"parent":0,' in each.body for each in links))
            self._searched[name] = searched + len(links), amended
            if len(self._searched) > _MAX_SEARCHED:
                self._searched.popitem(last=False)
        return amended

    async def names(self, prefix: str = "") -> list[str]:
        """The matches whose names begin so, in order."""
        return [each.removeprefix(PREFIX) for each in await self._store.names(PREFIX + prefix)]

    def evict(self, idle_seconds: float) -> None:
        """Drop the matches that nobody has used for so long. The next call reads one again."""
        since = time.monotonic() - idle_seconds
        for cached in [each for each in self._cached.values() if each.used <= since]:
            if not cached.users:
                self._drop(cached)

    def _evict_oldest(self, among: dict[str, CachedMatch]) -> None:
        """Drop the oldest unused match. Only one goes, because each holds the loop for 1 ms."""
        if oldest := next((each for each in among.values() if not each.users), None):
            self._drop(oldest)

    def _drop(self, cached: CachedMatch) -> None:
        del self._cached[cached.name]
        self._finished.pop(cached.name, None)

    def wake_all(self) -> None:
        """Have every waiting stream look again at its token, and at whether the service stops."""
        self._wake_watchers()
        self.streams.wake_all()

    def grew(self, stream: str, length: int) -> None:
        if stream.startswith(PREFIX):
            name = stream.removeprefix(PREFIX)
            if cached := self._cached.get(name):
                cached.stale |= length > cached.match.timeline.last
            self._wake(name)
        elif stream.startswith(_EVENTS):
            # A table's screen shows its event's clock.
            tables = f"{stream.removeprefix(_EVENTS)}/"
            for name in [each for each in self._signals if each.startswith(tables)]:
                self._wake(name)

    def _wake(self, name: str) -> None:
        if signal := self._signals.pop(name, None):
            signal.set()

    def missed(self) -> None:
        for cached in self._cached.values():
            cached.stale = True
        self._wake_watchers()

    def _wake_watchers(self) -> None:
        for signal in list(self._signals.values()):
            signal.set()
        self._signals.clear()
