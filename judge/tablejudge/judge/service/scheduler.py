"""Runs the calls' work so that none holds the event loop, and shares the CPU among their callers.

Nobody can tell beforehand what a line will cost: `set A life 39` takes a millisecond, or decides
a thousand later lines again. So all work goes to a thread, and the loop stands still for a moment
to wait for it. Nearly all work ends in that moment, and has then cost little more than a function
call. Otherwise the loop goes on serving the other tables, and the call waits for its thread.

A handler passes `run` whatever takes longer with a longer request, match or event. That work may
run while the loop does. It must not use asyncio, or read what the loop may change meanwhile.
"""

import asyncio
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from queue import SimpleQueue
from typing import Any, Generic, TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

MAX_WAIT_SECONDS = 0.02
"""How long the loop stands still for a piece of work. Work that takes longer is called long."""
GROUP_SECONDS = 0.01
"""For how long a group of gathered work begins further pieces."""
LINGER_SECONDS, LULL_SECONDS = 0.015, 0.002
"""Work is gathered for at most so long, and only until none has come for a lull."""
TURN_SECONDS = 0.004
"""The CPU that a token gets in one pass of the loop. It sits out a pass for each turn it uses."""

# The loop gives up the interpreter's lock at every system call. Long work would then keep the lock
# for the usual 5 ms, dozens of times in each of the other tables' calls. Switching more often has
# a cost, so it is done only while there is long work.
_USUAL_SWITCH_SECONDS, _QUICK_SWITCH_SECONDS = sys.getswitchinterval(), 0.0002

_MAX_IDLE_THREADS = 32
_this_thread = threading.local()
_standing_still = threading.Lock()
"""Held while the loop waits for a piece of work."""


class _Turns:
    """Long work that has steps takes turns, since threads that run at once slow each other."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holder: object = None
        self._since = 0.0

    def _is_overdue(self, turns: int) -> bool:
        return time.monotonic() - self._since > turns * MAX_WAIT_SECONDS

    def take(self, job: object) -> None:
        """Wait for a turn, unless its holder is in a step so long that it cannot pass it on."""
        if self._holder is job:
            if not self._is_overdue(1):
                return
            self.give_up(job)
            time.sleep(0.001)  # Or it would take the lock again before another thread woke.
        if self._holder is not None and self._is_overdue(5):
            return
        while not self._lock.acquire(timeout=5 * MAX_WAIT_SECONDS):
            if self._is_overdue(5):
                return
        self._holder, self._since = job, time.monotonic()

    def give_up(self, job: object) -> None:
        if self._holder is job:
            self._holder = None
            self._lock.release()


_turns = _Turns()


class _Job(Generic[T]):
    """One piece of work. Every line makes one, so it is lighter than an executor's future."""

    abandoned = False
    ended = False
    is_long = False
    cpu_seconds = 0.0
    on_end: Callable[[], object] | None = None
    _error: BaseException | None = None
    _result: T

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work

    def perform(self) -> None:
        _this_thread.job, began = self, time.thread_time()
        try:
            self._result = self._work()
        except BaseException as error:
            self._error = error
        _turns.give_up(self)
        _this_thread.job, self.cpu_seconds = None, time.thread_time() - began
        self.ended = True
        if self.on_end:
            self.on_end()

    def result(self) -> T:
        if self._error:
            raise self._error
        return self._result


class _Group:
    """Jobs that one thread does in a row, while the loop stands still."""

    def __init__(self, jobs: Sequence[_Job[Any]]) -> None:
        self._jobs = jobs
        self._later = deque(jobs[1:])
        self.running = threading.Lock()

    def run(self) -> int:
        """Returns how many were begun. The last of those may be long, and still under way."""
        seconds = MAX_WAIT_SECONDS + GROUP_SECONDS * bool(self._later)
        try:
            groups = _idle.pop()
        except IndexError:
            groups = SimpleQueue()
            threading.Thread(target=_take_groups, args=(groups,), name="work", daemon=True).start()
        self.running.acquire()
        with _standing_still:
            groups.put(self)
            self.running.acquire(timeout=seconds)
        begun = len(self._jobs)
        # The thread may still be taking from the other end, and each job goes to only one of us.
        with suppress(IndexError):
            while self._later:
                self._later.pop()
                begun -= 1
        last = self._jobs[begun - 1]
        last.is_long = not last.ended
        return begun

    def perform(self) -> None:
        until = time.monotonic() + GROUP_SECONDS
        self._jobs[0].perform()
        with suppress(IndexError):
            while self._later and time.monotonic() < until:
                self._later.popleft().perform()


_idle: list[SimpleQueue[_Group]] = []
"""The queue of each thread that has no work. The last to finish is used next, while it is warm."""


def _take_groups(groups: SimpleQueue[_Group]) -> None:
    stays = True
    while stays:
        group = groups.get()
        group.perform()
        if stays := len(_idle) < _MAX_IDLE_THREADS:
            _idle.append(groups)
        group.running.release()
        del group  # Or an idle thread would keep its last results in memory.


class _Gathering:
    """The jobs that wait for one loop's next group.

    gRPC hands the loop one new call in every few passes, however many are waiting. So a group is
    held back until there is a lull, unless its caller seems to have the service to itself.
    """

    def __init__(self) -> None:
        self._waiting: dict[_Job[Any], asyncio.Future[None]] = {}
        """Each with a future for when it has been begun."""
        self._last_caller = 0
        """Only its `id`, since a reference would keep the loop alive."""

    async def join(self, job: _Job[Any], caller: object) -> None:
        """Return once the job has been begun. If its call is cancelled before then, it never is."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            if id(caller) == self._last_caller:
                loop.call_soon(self._run)
            else:
                loop.call_soon(self._linger, 0, loop.time() + LINGER_SECONDS)
        self._last_caller = id(caller)
        begun = self._waiting[job] = loop.create_future()
        try:
            await begun
        except asyncio.CancelledError:
            if begun.cancelled():
                raise
            job.abandoned = True

    def _linger(self, count: int, until: float) -> None:
        loop = asyncio.get_running_loop()
        if len(self._waiting) > count and loop.time() < until:
            loop.call_later(LULL_SECONDS, self._linger, len(self._waiting), until)
        else:
            self._run()

    def _run(self) -> None:
        waiting = [(job, begun) for job, begun in self._waiting.items() if not begun.done()]
        count = _Group([job for job, _ in waiting]).run() if waiting else 0
        for _, begun in waiting[:count]:
            begun.set_result(None)
        self._waiting = dict(waiting[count:])
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._run)


_gatherings: WeakKeyDictionary[asyncio.AbstractEventLoop, _Gathering] = WeakKeyDictionary()


def _gathering() -> _Gathering:
    loop = asyncio.get_running_loop()
    return _gatherings.get(loop) or _gatherings.setdefault(loop, _Gathering())


class Share:
    """One token's share of the CPU, which is the same however many calls it makes at once.

    Short work gets one turn in each pass of the loop. Long work gets one thread, and the
    interpreter divides its time among the threads.
    """

    def __init__(self, busy: list["Share"]) -> None:
        self._busy = busy
        """The owner of each piece of long work under way. The shares of a service use one list."""
        self._queue = asyncio.Lock()
        self._changed = asyncio.Event()
        self._owed_seconds = 0.0
        self._is_gathering = False

    def _is_used_up(self) -> bool:
        # A token may serve many tables, so it gets a second thread while no other token has one.
        has_its_threads = len(self._busy) > 1 and self in self._busy
        return has_its_threads or self._owed_seconds >= TURN_SECONDS

    async def _wait_until_free(self) -> None:
        while self._is_used_up():
            self._changed.clear()
            await self._changed.wait()

    async def wait_for_turn(self) -> None:
        """Wait behind this token's earlier calls. Do so before taking a lock that others need."""
        async with self._queue:
            if self._is_used_up():
                await self._wait_until_free()

    async def run(self, work: Callable[[], T], *, gathered: bool = False) -> T:
        """Do the work of a call whose turn has come. It has always ended when this returns.

        Work that is `gathered` waits a moment for other tokens', and shares a thread with it. Under
        load that saves a quarter of a line's cost, as the lines then share their commit too, and
        the CPU's caches stay warm. It would slow a call that runs many pieces one after another.
        """
        if self._is_used_up():
            await self._wait_until_free()
        job = _Job(work)
        # A token's turn is counted as its work ends, so only one piece may wait uncounted.
        if gathered and not self._is_gathering:
            self._is_gathering = True
            try:
                await _gathering().join(job, self)
            finally:
                self._is_gathering = False
        else:
            _Group([job]).run()
        self._owed_seconds += MAX_WAIT_SECONDS if job.is_long else job.cpu_seconds
        self._sit_out()
        if job.is_long:
            await self._wait_for_long(job)
        if job.abandoned:
            raise asyncio.CancelledError
        return job.result()

    def _sit_out(self) -> None:
        """Skip one pass of the loop for each turn of CPU that this token owes.

        That costs little when nobody else is waiting, since an idle loop passes in microseconds.
        """
        if self._owed_seconds >= TURN_SECONDS:
            asyncio.get_running_loop().call_soon(self._pay_off_turn)
        else:
            self._changed.set()

    def _pay_off_turn(self) -> None:
        self._owed_seconds = max(0, self._owed_seconds - TURN_SECONDS)
        self._sit_out()

    async def _wait_for_long(self, job: _Job[Any]) -> None:
        loop, ended = asyncio.get_running_loop(), asyncio.Event()
        job.on_end = partial(loop.call_soon_threadsafe, ended.set)
        if job.ended:
            ended.set()
        self._busy.append(self)
        sys.setswitchinterval(_QUICK_SWITCH_SECONDS)
        # A thread cannot be stopped. A call that is cancelled waits for it all the same, so that
        # the locks which the call holds still guard what the thread is using.
        while not ended.is_set():
            try:
                await ended.wait()
            except asyncio.CancelledError:
                job.abandoned = True
        for share in self._busy:
            share._changed.set()
        self._busy.remove(self)
        if not self._busy:
            sys.setswitchinterval(_USUAL_SWITCH_SECONDS)


_share: ContextVar[Share] = ContextVar("share")


def charge_to(share: Share) -> None:
    """Count the current task's work against this share from here on."""
    _share.set(share)


def current_share() -> Share:
    """The caller's share. The service's own chores have no caller, and wait for nobody."""
    return _share.get(None) or Share([])


async def run(work: Callable[[*Ts], T], *arguments: *Ts) -> T:
    """Call `work` with the arguments, in the caller's turn and without holding the loop."""
    share = current_share()
    await share.wait_for_turn()
    return await share.run(partial(work, *arguments))


def between_steps() -> None:
    """Work with many steps calls this, to end early if its caller has hung up, and to give way.

    Without that, one long piece would slow the next until it was long too, and so on, and the
    threads would spend their time on taking the interpreter's lock from each other.
    """
    job = getattr(_this_thread, "job", None)
    if job and job.is_long:
        if job.abandoned:
            raise asyncio.CancelledError
        _turns.take(job)
        with _standing_still:
            pass
