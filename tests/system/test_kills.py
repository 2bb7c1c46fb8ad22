"""`kill -9` at random moments under load. `make kills` runs the full count."""

import json
import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count, cycle

import pytest

from support import needs, services
from tablejudge.clients.client import Client
from tablejudge.clients.errors import UnavailableError
from tablejudge.v1 import judge_pb2 as rpc
from tools.bench import games

KILLS = int(os.environ.get("KILLS", "3"))
WAYS = (
    (1, "call"),
    (1, "call"),
    (1, "call"),
    (1, "stream"),
    (4, "stream"),
    (4, "call"),
    (8, "call"),
)
"""For each scribe, how many lines it sends at once, and how."""


class Scribe:
    """Records one game after another, sending each line until it is acknowledged."""

    def __init__(self, name, size, way, played):
        self.name, self.size, self.way, self.played = name, size, way, played
        self.receipts = {}
        """By match: the number, hash and text of each acknowledged line."""
        self.unheard = 0
        """Lines that were stored though their first acknowledgement never came."""
        self.interrupted = 0
        self.address, self.progress = "", threading.Event()
        """`progress` is set when a call that was sent since it was made is answered."""
        self.redirected = threading.Event()

    def record(self, stop):
        for number, game in zip(count(), cycle(self.played)):
            match = f"{self.name}/{number}"
            self.receipts[match] = []
            self._insist(Client.create_match, match, game.header)
            for start in range(0, len(game.lines), self.size):
                self._declare(match, game.lines[start : start + self.size], start)
                if stop.is_set():
                    return self.client.close()
        return None

    def _declare(self, match, texts, start):
        lines = [rpc.Line(text=t, request_id=str(n)) for n, t in enumerate(texts, start)]
        if self.way == "stream":
            asked = [rpc.DeclareStreamRequest(match=match, line=each) for each in lines]
            answers = self._insist(lambda client: [*client.declare_stream(asked, ahead=self.size)])
        else:
            answers = self._insist(Client.declare_batch, match, lines)
            # A batch is stored whole or not at all.
            assert len({each.repeated for each in answers}) == 1
        for text, answer in zip(texts, answers, strict=True):
            assert answer.entry.applied
            self.receipts[match].append((answer.entry.number, answer.receipt.hash, text))
            self.unheard += answer.repeated

    def _insist(self, call, *arguments):
        deadline, failed = time.monotonic() + 120, False
        while True:
            self.redirected.clear()
            progress = self.progress
            if self.client.address != self.address:
                self.client.close()
                self.connect()
            try:
                answer = call(self.client, *arguments)
            except UnavailableError:
                assert time.monotonic() < deadline, "no service came back"
                self.interrupted, failed = self.interrupted + (not failed), True
                self.redirected.wait(0.25)
                self.client.close()  # A new connection has no back-off to sit out.
                self.connect()
            else:
                progress.set()
                return answer

    def connect(self):
        self.client = Client(self.address, services.TOKEN, patience=0)


@contextmanager
def scribes_at(address):
    played, stop = [games.play(games.PRACTICE, seed) for seed in range(3)], threading.Event()
    scribes = [Scribe(f"s{n}", *way, played) for n, way in enumerate(WAYS)]
    with ThreadPoolExecutor(len(scribes)) as pool:
        for each in scribes:
            each.address = address
            each.connect()
        working = [pool.submit(each.record, stop) for each in scribes]
        try:
            yield scribes
        finally:
            stop.set()
        for each in working:
            each.result()


def send_to(scribes, address):
    """Returns once each has had a call answered there."""
    for each in scribes:
        each.address, each.progress = address, threading.Event()
        each.redirected.set()
    assert all(each.progress.wait(120) for each in scribes)


def check_the_log(head, scribes, location):
    """Each log is exactly its acknowledged lines: none lost, none twice, each with its hash."""
    for scribe in scribes:
        for match, receipts in scribe.receipts.items():
            stored = [(each.number, each.hash, each.typed) for each in head.entries(match)]
            assert stored[1:] == receipts, match
    verified = services.run("verify", "--db", location, timeout=1200)
    assert verified.returncode == 0, verified.stdout + verified.stderr


class Restarted:
    """A service with so many workers, which comes back after each kill."""

    def __init__(self, forking, location, log, workers):
        self._forking, self._location, self._log, self._workers = forking, location, log, workers
        self._start()

    def _start(self):
        self._log.write_text("")
        request = [str(self._log), str(self._location), self._workers]
        print(json.dumps(request), file=self._forking.stdin, flush=True)
        self._pid, self._living = int(self._forking.stdout.readline()), []
        self._wait_for(self._workers)

    def _wait_for(self, count):
        services.eventually(lambda: len(services.logged(self._log, "serving")) == count)
        serving = services.logged(self._log, "serving")
        self.address = serving[0]["address"]
        self._living += [each.get("worker") for each in serving]
        self._log.write_text("")

    def kill(self):
        if self._workers == 1:
            self.stop(signal.SIGKILL)
            self._start()
        else:
            # The eldest has the callers of the last one that was killed.
            os.kill(self._living.pop(0), signal.SIGKILL)
            self._wait_for(1)

    def stop(self, how=signal.SIGTERM):
        with suppress(ProcessLookupError):
            os.kill(self._pid, how)
        self._forking.stdout.readline()


@contextmanager
def restarted(location, log, workers):
    command = [sys.executable, "-m", "support.forking"]
    paths = filter(None, [str(needs.ROOT / "tests"), os.environ.get("PYTHONPATH")])
    more = {"PYTHONPATH": os.pathsep.join(paths), "TABLEJUDGE_TOKEN": services.TOKEN}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | more, **pipes) as forking:
        service = Restarted(forking, location, log, workers)
        try:
            yield service
        finally:
            service.stop()


@pytest.mark.parametrize(
    ("location", "workers"),
    [("sqlite", 1), ("postgresql", 1), ("postgresql", 2)],
    ids=["sqlite-service", "postgresql-service", "postgresql-worker"],
    indirect=["location"],
)
def test_no_acknowledged_line_is_lost_or_doubled(location, workers, tmp_path):
    if workers > 1 and sys.platform != "linux":
        pytest.skip("workers need Linux")
    chance = random.Random(7)
    with restarted(location, tmp_path / "serve.log", workers) as service:
        with scribes_at(service.address) as scribes:
            for done in range(1, KILLS + 1):
                send_to(scribes, service.address)
                time.sleep(chance.uniform(0, 0.05))
                service.kill()
                print(f"{done} " * (done % 100 == 0), end="", flush=True)
            send_to(scribes, service.address)
        with Client(service.address, services.TOKEN) as head:
            check_the_log(head, scribes, location)
    interrupted = sum(each.interrupted for each in scribes)
    assert interrupted >= KILLS
    lines = sum(len(receipts) for each in scribes for receipts in each.receipts.values())
    unheard = sum(each.unheard for each in scribes)
    print(f"\n{KILLS:,} kills broke {interrupted:,} calls. Of {lines:,} lines, none is lost or")
    print(f"doubled, and {unheard:,} were stored, unheard and sent again.")


def test_another_service_takes_over_from_one_killed_in_mid_match(url, tmp_path):
    with (
        services.process(url, tmp_path) as (doomed, first),
        services.process(url, tmp_path) as (_, second),
    ):
        with scribes_at(second.address) as scribes:
            # The survivor has the matches in memory, and then falls behind.
            send_to(scribes, second.address)
            send_to(scribes, first.address)
            doomed.kill()
            doomed.wait()
            send_to(scribes, second.address)
        check_the_log(second, scribes, url)


def test_a_service_outlives_a_crash_of_its_database(postgres, url, tmp_path):
    with services.process(url, tmp_path) as (_, head):
        with scribes_at(head.address) as scribes:
            send_to(scribes, head.address)
            postgres.crash()
            try:
                with services.refused("STORE_FAILED", "Nothing was acknowledged"):
                    head.match("s0/0")
            finally:
                postgres.start()
            send_to(scribes, head.address)
        check_the_log(head, scribes, url)
