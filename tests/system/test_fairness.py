"""No table holds up the hall. Work is held at a gate until the test opens it, so none is timed."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from support import matches, services
from tablejudge.judge.desk import declare, export, legal_moves, new_match
from tablejudge.judge.desk.inquiry import compare, explain
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import entry, names
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.mapping import match_messages
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb


class Gate:
    """Stands in for work that takes long: the first `count` calls of a function wait here."""

    def __init__(self, monkeypatch, owner, name, count=1):
        self.reached, self.opened = threading.Semaphore(0), threading.Event()
        self.entered, self.gave_up = 0, False
        real = getattr(owner, name)

        def held(*arguments, **more):
            self.entered += 1
            if self.entered <= count:
                self.reached.release()
                self.gave_up |= not self.opened.wait(20)
            return real(*arguments, **more)

        monkeypatch.setattr(owner, name, held)

    @contextmanager
    def holding(self, *calls):
        with ThreadPoolExecutor(len(calls)) as threads:
            started = [threads.submit(each) for each in calls]
            try:
                assert self.reached.acquire(timeout=20), "the call never came to the gate"
                yield
            finally:
                self.opened.set()
        assert not self.gave_up, "the other table waited for the gate"
        for each in started:
            each.result()


HEAVY = {
    "an amend": (Match, "decide", lambda c: c.declare("m", "judge amend 3: A play Pebble Toss")),
    "a late position": (
        Match,
        "decide",
        lambda c: c.declare("m", "judge insert start: set A hand 3"),
    ),
    "misspelt names": (names, "nearest", lambda c: c.declare_batch("m", ["A play Pibble"] * 3)),
    "options": (legal_moves, "options", lambda c: c.options("m", "A")),
    "a question": (explain, "ask", lambda c: c.ask("m", "why B life")),
    "an export": (export, "export", lambda c: c.export("m")),
    "a page of the log": (match_messages, "entry", lambda c: list(c.entries("m"))),
    "a new match": (new_match, "prepare", lambda c: c.create_match("new", matches.SEATS)),
    "a comparison": (
        compare,
        "differences",
        lambda c: c.inquiry.compare(match="m", first=1),
    ),
}


@pytest.mark.parametrize(("owner", "name", "call"), HEAVY.values(), ids=HEAVY)
def test_another_table_plays_on_during(service, monkeypatch, owner, name, call):
    service.table("A play Skipping Stone", "resolve")
    service.table(match="other")
    other = service.role(pb.ROLE_SCRIBE, "other")
    with Gate(monkeypatch, owner, name).holding(lambda: call(service.head)):
        assert other.declare("other", "A play Pebble Toss").entry.applied


def test_another_table_plays_on_while_a_match_is_read_from_the_log(service, monkeypatch):
    service.table("judge set B life 3")
    service.restart()
    service.table(match="other")
    with Gate(monkeypatch, entry, "decode").holding(lambda: service.head.state("m")):
        assert service.head.declare("other", "A play Pebble Toss").entry.applied
    assert service.head.ask("m", "show B life").number == 3


def test_a_token_gets_two_threads_however_many_calls_it_makes(service, monkeypatch):
    for name in [*"abcdef", "other"]:
        service.table(match=name)
    greedy, gate = service.role(pb.ROLE_JUDGE, ""), Gate(monkeypatch, export, "export", 6)
    with gate.holding(*[lambda name=name: greedy.export(name) for name in "abcdef"]):
        assert gate.reached.acquire(timeout=20)
        for name in ["other"] * 10:
            assert service.head.declare(name, "see A life 20").entry.applied
        assert gate.entered == 2


def use_cpu(turns):
    until = time.thread_time() + turns * scheduler.TURN_SECONDS
    while time.thread_time() < until:
        pass


@pytest.fixture
def short_work(monkeypatch):
    """However busy the machine is, no work counts as long, so its order depends on turns alone."""
    monkeypatch.setattr(scheduler, "MAX_WAIT_SECONDS", 60)


@pytest.mark.usefixtures("short_work")
def test_callers_take_equal_turns_whatever_the_number_of_their_calls():
    order, busy = [], []

    def work(who):
        order.append(who)
        use_cpu(1)

    async def call(share, who):
        scheduler.charge_to(share)
        await scheduler.run(work, who)

    async def both():
        many, few = scheduler.Share(busy), scheduler.Share(busy)
        calls = [(many, "many")] * 30 + [(few, "few")] * 3
        await asyncio.gather(*(call(*each) for each in calls))

    asyncio.run(both())
    assert order[:10].count("few") == 3


@pytest.mark.usefixtures("short_work")
def test_a_caller_whose_calls_cost_more_gets_fewer_of_them():
    order, busy = [], []

    async def call(share, who, turns):
        scheduler.charge_to(share)
        await scheduler.run(use_cpu, turns)
        order.append(who)

    async def both():
        dear, cheap = scheduler.Share(busy), scheduler.Share(busy)
        calls = [(dear, "dear", 3)] * 20 + [(cheap, "cheap", 1)] * 20
        await asyncio.gather(*(call(*each) for each in calls))

    asyncio.run(both())
    assert order[-5:] == ["dear"] * 5


def test_a_long_answer_that_is_encoded_in_pieces_arrives_whole(service):
    service.table()
    service.head.declare_batch("m", ["see A life 20"] * 130)
    page = service.head.call(
        service.head.stub.ListEntries, rpc.ListEntriesRequest(match="m", page_size=120)
    )
    assert [each.number for each in page.entries] == list(range(1, 121))
    assert (page.next_after, page.receipt.entry) == (120, 132)


def test_an_amend_whose_caller_hangs_up_is_not_seen_in_part(service, monkeypatch):
    service.table("A play Skipping Stone", "resolve")
    gate = Gate(monkeypatch, declare, "declare")
    line = rpc.Line(text="judge amend 3: A play Pebble Toss")
    token = (("authorization", f"Bearer {services.TOKEN}"),)
    amend = service.head.stub.Declare.future(
        rpc.DeclareRequest(match="m", line=line), metadata=token
    )
    assert gate.reached.acquire(timeout=20)
    amend.cancel()
    service.table(match="other")  # The service has heard of the cancellation by the end of this.
    gate.opened.set()
    assert service.head.declare("m", "judge set A life 1").entry.number == 5
    service.restart()
    assert len(list(service.head.entries("m"))) == 5


@pytest.mark.usefixtures("short_work")
def test_gathered_work_is_done_once_unless_its_call_is_cancelled_before_it_begins():
    done = []

    async def calls():
        def call(number):
            def work():
                use_cpu(1)
                done.append(number)
                return 1 / number

            return asyncio.create_task(scheduler.Share([]).run(work, gathered=True))

        tasks = [call(number) for number in range(8)]  # More than one group has time for.
        await asyncio.sleep(0)
        tasks[3].cancel()
        return await asyncio.gather(*tasks, return_exceptions=True)

    results = asyncio.run(calls())
    assert done == [0, 1, 2, 4, 5, 6, 7]
    assert [type(results[n]) for n in (0, 3)] == [ZeroDivisionError, asyncio.CancelledError]
    assert results[1:3] + results[4:] == [1 / n for n in (1, 2, 4, 5, 6, 7)]


def test_gathered_work_does_not_wait_behind_a_long_piece():
    gate = threading.Event()

    async def calls():
        busy = []
        long = asyncio.create_task(scheduler.Share(busy).run(lambda: gate.wait(20), gathered=True))
        short = asyncio.create_task(scheduler.Share(busy).run(gate.set, gathered=True))
        return await asyncio.gather(long, short)

    assert asyncio.run(calls()) == [True, None]


@pytest.mark.usefixtures("short_work")
def test_work_that_comes_a_few_passes_apart_is_gathered_all_the_same(monkeypatch):
    monkeypatch.setattr(scheduler, "LULL_SECONDS", 0.3)
    monkeypatch.setattr(scheduler, "LINGER_SECONDS", 60)
    tasks = []

    async def calls():
        for _ in range(5):
            tasks.append(asyncio.create_task(scheduler.Share([]).run(tasks.__len__, gathered=True)))
            for _ in range(4):
                await asyncio.sleep(0)
        return await asyncio.gather(*tasks)

    assert asyncio.run(calls()) == [5] * 5


def test_neither_a_lone_caller_nor_a_match_s_many_watchers_wait_for_lulls(service, monkeypatch):
    service.table()
    request = rpc.WatchRequest(match="m", after=1)
    tokens = [service.head.grant(pb.ROLE_SPECTATOR, "m").token for _ in range(10)]
    watches = [
        service.head.stub.Watch(request, metadata=[("authorization", f"Bearer {each}")])
        for each in tokens
    ]
    assert {next(each).receipt.entry for each in watches} == {2}
    lingered = Gate(monkeypatch, scheduler._Gathering, "_linger", 0)
    service.head.declare("m", "A end")
    assert {next(each).receipt.entry for each in watches} == {3}
    # The line, the first watcher and the last may each look twice.
    assert 0 < lingered.entered <= 6
    for each in watches:
        each.cancel()
    service.table(match="alone")
    lingered.entered = 0
    for _ in range(5):
        service.head.declare("alone", "see A life 20")
    assert lingered.entered == 0
