"""Services in processes of their own, and an asyncio client that loads them."""

import asyncio
import os
import subprocess
import sys
import time
import uuid
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import grpc

from support import services
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import judge_pb2_grpc
from tablejudge.v1 import match_pb2 as pb

HEAD = (("authorization", f"Bearer {services.TOKEN}"),)
DEADLINE_SECONDS = 120
# The peer gives no verdict.
_JUDGED = (pb.OUTCOME_LEGAL, pb.OUTCOME_UNVERIFIED, pb.OUTCOME_UNSPECIFIED)


@dataclass(frozen=True)
class Row:
    """One line of the printed table. `met` is None for a figure that has no target."""

    measure: str
    figure: str
    target: str = ""
    met: bool | None = None


def cpu_seconds(pid):
    """Of a process and its living children. It is not a number where there is no /proc."""
    if not Path("/proc/self").exists():
        return float("nan")
    with suppress(OSError):  # A child may end meanwhile.
        user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        own = (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return own + sum(map(cpu_seconds, children))
    return 0


@dataclass(frozen=True)
class Served:
    address: str
    pid: int

    def cpu_seconds(self):
        return cpu_seconds(self.pid)

    def peak_megabytes(self):
        return services.peak_megabytes(self.pid)

    def megabytes(self):
        return services.megabytes(self.pid, "VmRSS")


@contextmanager
def tablejudge(db, log=None, workers=1):
    """`tablejudge serve` as anyone would run it, logging each call to a file."""
    log, flags = log or db.with_suffix(".log"), ("--workers", workers)
    with services.served(db, log, *flags, TABLEJUDGE_TOKEN=services.TOKEN) as (process, address):
        services.eventually(lambda: services.logged(log, "console"))
        yield Served(address, process.pid)


@contextmanager
def peer(db, style):
    code = "import sys, tools.bench.peer as p; p.main(*sys.argv[1:])"
    command = [sys.executable, "-c", code, str(db), style]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Served(process.stdout.readline().strip(), process.pid)
        finally:
            process.kill()


@asynccontextmanager
async def connected(address, stub=judge_pb2_grpc.JudgeServiceStub):
    options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
    async with grpc.aio.insecure_channel(address, options) as channel:
        await asyncio.wait_for(channel.channel_ready(), DEADLINE_SECONDS)
        yield stub(channel)


async def grant(stub, role=pb.ROLE_SCRIBE, match=""):
    request = rpc.GrantTokenRequest(grant=rpc.Grant(role=role, match=match))
    token = (await stub.GrantToken(request, metadata=HEAD)).token
    return (("authorization", f"Bearer {token}"),)


async def create(stub, name, game, token=HEAD):
    await stub.CreateMatch(rpc.CreateMatchRequest(match=name, header=game.header), metadata=token)


def line(text):
    return rpc.Line(request_id=uuid.uuid4().hex, text=text)


def check(acknowledgement):
    """A refused line costs less than a judged one, so none may slip into the count."""
    outcome = acknowledgement.entry.verdict.outcome
    assert outcome in _JUDGED, f"If the rules changed, delete .bench_cache/games. {acknowledgement}"
    assert not acknowledgement.repeated


async def together(calls):
    """Returns the seconds that they took."""
    began = time.perf_counter()
    await asyncio.wait_for(asyncio.gather(*calls), DEADLINE_SECONDS)
    return time.perf_counter() - began
