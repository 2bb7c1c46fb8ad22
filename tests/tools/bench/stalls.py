"""The longest that each heavy call holds the event loop, and what another table waits meanwhile."""

import asyncio
import json
import subprocess
import sys
import threading
import time
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import grpc

from support import matches, services
from tablejudge.clients.client import Client
from tablejudge.clients.errors import ServiceError
from tablejudge.clients.terminal.commands.evidence import PART_BYTES
from tablejudge.judge.service.logs import open_log
from tablejudge.judge.service.memory import keep_collections_short
from tablejudge.judge.service.server import in_background
from tablejudge.judge.service.transport.http_server import WebListener
from tablejudge.store import chain
from tablejudge.store.database import open_database
from tablejudge.v1 import match_pb2 as pb
from tools.bench.harness import HEAD, Row

MAX_HOLD_MS = 50
TABLES, PAIRINGS, MISSPELT = 100, 2_000, 30
ARCHIVED_BYTES = 200_000_000
"""Of entries. With their hashes, that is close to the 256 MB that an archive may unpack to."""


def serve(db):
    """The service, with a task that ticks on its loop. Each line of input asks for the longest gap.

    A gap is counted in the service's own CPU time, so a busy machine does not lengthen it.
    """
    gaps, web = [0.0], WebListener(0)

    async def tick():
        while True:
            began, cpu = time.perf_counter(), time.process_time()
            await asyncio.sleep(0.002)
            gaps.append(min(time.perf_counter() - began, time.process_time() - cpu))

    @asynccontextmanager
    async def ticking(_):
        task = asyncio.create_task(tick())
        yield
        task.cancel()

    log, how = open_log(errors_only=True), {"listeners": [web, ticking]}
    with in_background(Path(db), 0, services.TOKEN, log, **how) as address:
        keep_collections_short()
        print(address, web.port, flush=True)
        for _ in sys.stdin:
            print(max(gaps), flush=True)
            gaps[:] = [0.0]


class _Hall:
    def __init__(self, process):
        self._process = process
        self.address, self._web_port = process.stdout.readline().split()
        self.head = Client(self.address, services.TOKEN, patience=0, timeout=600)
        self.head.create_match("other", matches.SEATS)
        self._other = Client(self.address, self.head.grant(pb.ROLE_JUDGE).token, timeout=600)

    def close(self):
        self.head.close()
        self._other.close()

    def _longest_hold(self):
        print(file=self._process.stdin, flush=True)
        return float(self._process.stdout.readline()) * 1000

    def post(self, rpc, body, token=services.TOKEN):
        headers = {"content-type": "application/json", "accept-encoding": "gzip"}
        with closing(HTTPConnection("127.0.0.1", int(self._web_port), timeout=600)) as web:
            headers["authorization"] = f"Bearer {token}"
            web.request("POST", f"/tablejudge.v1.{rpc}", json.dumps(body), headers)
            return web.getresponse().read()

    def row(self, what, call):
        done, waits = threading.Event(), []

        def play_on():
            while not waits or not done.wait(0.02):
                began = time.perf_counter()
                self._other.declare("other", "judge set A life 20")
                waits.append(time.perf_counter() - began)

        other = threading.Thread(target=play_on)
        self._longest_hold()
        other.start()
        began = time.perf_counter()
        try:
            call()
        finally:
            took = time.perf_counter() - began
            done.set()
            other.join()
        held = self._longest_hold()
        figure = f"{held:.0f} ms of {took * 1000:,.0f}; another table waits {max(waits) * 1000:.0f}"
        return Row(f"Loop held: {what}", figure, f"{MAX_HOLD_MS} ms", held <= MAX_HOLD_MS)


@contextmanager
def _hall(db):
    code = "import sys, tools.bench.stalls as s; s.serve(sys.argv[1])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code, str(db)], **pipes) as process:
        try:
            with closing(_Hall(process)) as hall:
                yield hall
        finally:
            process.kill()


def _pairings(tables):
    rows = "".join(f"{n},a{n},b{n}\n" for n in range(1, tables + 1))
    return f"Table,Player 1,Player 2\n{rows}".encode()


def _refused(call, *arguments, **more):
    with suppress(ServiceError, grpc.RpcError):
        call(*arguments, **more)


def _on_a_long_match(hall, game):
    head, inquiry, first_play = hall.head, hall.head.inquiry, len(game.position) + 2
    batches = [game.lines[at : at + 500] for at in range(0, len(game.lines), 500)]
    empty_lines = b"\x12\x00" * 2_000_000
    raw = head.channel.unary_unary("/tablejudge.v1.JudgeService/DeclareBatch")
    return {
        "the first match": lambda: head.create_match("m", game.header),
        "batches of 500 lines": lambda: [head.declare_batch("m", each) for each in batches],
        "options": lambda: head.options("m", "A"),
        "a page of 500 entries as JSON": lambda: hall.post(
            "JudgeService/ListEntries", {"match": "m", "pageSize": 500}
        ),
        "a replay of 500 states": lambda: inquiry.replay(match="m", page_size=500),
        "an audit": lambda: inquiry.audit(match="m"),
        "a what-if": lambda: inquiry.what_if(match="m", entry=str(first_play), strike=True),
        "a recheck": lambda: inquiry.recheck(match="m"),
        "an early amend": lambda: head.declare("m", f"judge amend {first_play}: {game.plays[0]}"),
        "an export": lambda: head.export("m"),
        "misspelt names": lambda: head.declare_batch(
            "m", [f"A play Snatsh Jib {n}" for n in range(MISSPELT)]
        ),
        "a report": lambda: (
            head.declare("m", "judge dispute"),
            head.evidence.get_report(match="m"),
        ),
        "a decklist of misspelt names": lambda: _refused(
            head.deck.check_deck,  # It is refused where only the practice cards are installed.
            game="flesh-and-blood",
            format="blitz",
            text="".join(f"1 Snatsh Jib {n}\n" for n in range(MISSPELT)),
        ),
        "1 MB of JSON with no token": lambda: hall.post(
            "JudgeService/DeclareBatch", {"lines": [{}] * 300_000}, token=""
        ),
        "JSON of 90,000 lines": lambda: hall.post(
            "JudgeService/DeclareBatch", {"lines": [{}] * 90_000}
        ),
        "4 MB of empty lines": lambda: _refused(raw, empty_lines, metadata=HEAD),
    }


def _at_an_event(hall):
    event = hall.head.event
    for name in ("usual", "huge"):
        event.create_event(event=name, header="game: flesh-and-blood", level=pb.LEVEL_CASUAL)
    event.import_pairings(event="usual", round=1, csv=_pairings(TABLES))
    huge = _pairings(PAIRINGS)
    return {
        f"a floor of {TABLES} tables": lambda: event.get_floor(event="usual"),
        "results": lambda: event.export_results(event="usual"),
        f"pairings of {PAIRINGS:,} tables": lambda: event.import_pairings(
            event="huge", round=1, csv=huge
        ),
    }


def _largest_archive(folder):
    """An event with as many copies of the long match as one archive can hold."""
    with closing(open_database(folder / "stalls.db")) as database:
        bodies = [link.body for link in database.read("match/m")]
        for number in range(max(1, ARCHIVED_BYTES // sum(map(len, bodies)))):
            database.append([chain.extend(f"match/usual/copy {number}", None, bodies)])
    with _hall(folder / "stalls.db") as hall:
        made, export = [], hall.head.evidence.export_archive
        binary = hall.row("the largest archive", lambda: made.append(export(event="usual").archive))
        as_json = partial(hall.post, "EvidenceService/ExportArchive", {"event": "usual"})
        rows = [binary, hall.row(f"those {len(made[0]) / 1e6:.0f} MB as JSON", as_json)]
    with _hall(folder / "stalls-largest.db") as hall:
        return [*rows, hall.row("their import", partial(_import_in_parts, hall, made[0]))]


def _import_in_parts(hall, data):
    for at in range(0, len(data), PART_BYTES):
        part, more = data[at : at + PART_BYTES], at + PART_BYTES < len(data)
        hall.head.evidence.import_archive(archive=part, offset=at, more=more)


def measure(folder, game):
    archives = []
    with _hall(folder / "stalls.db") as hall:
        rows = [hall.row(*each) for each in _on_a_long_match(hall, game).items()]
        export = hall.head.evidence.export_archive
        rows.append(hall.row("an archive", lambda: archives.append(export(match="m").archive)))
        rows += [hall.row(*each) for each in _at_an_event(hall).items()]
    with _hall(folder / "stalls-copy.db") as hall:
        import_ = hall.head.evidence.import_archive
        rows.append(hall.row("an import", lambda: import_(archive=archives[0])))
        rows.append(hall.row("reading the match from its log", lambda: hall.head.state("m")))
    return rows + _largest_archive(folder)
