"""The pages for client authors, run as a reader would run them."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from grpc_status import rpc_status

from support import needs, services
from support.needs import ROOT
from tablejudge import clients as sdk
from tablejudge.clients import _retry
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.v1 import match_pb2 as pb

GUIDE, _, FROM_TYPESCRIPT_ON = (
    (ROOT / "docs/clients/writing-a-client.md").read_text().partition("## TypeScript")
)
REFERENCE = (ROOT / "docs/clients/python-sdk.md").read_text()
FAILURES = (ROOT / "docs/clients/failures.md").read_text()
RELEASED = ROOT / "tests/compatibility/0.1.0-programs"
READERS = {"python": "python", "js": "node --input-type=module"}


def blocks(page):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page)


def as_script(page):
    """The page's code as one shell script, and all that the page says it prints."""
    code = [
        text if kind == "sh" else f"{READERS[kind]} <<'END'\n{text}END\n"
        for kind, text in blocks(page)
        if kind != "text"
    ]
    return "".join(code), "".join(text for kind, text in blocks(page) if kind == "text")


@pytest.fixture
def checkout(tmp_path):
    built = shutil.ignore_patterns(
        "node_modules", "generated", "dist", "package-lock.json", "*.py*"
    )
    shutil.copytree(ROOT / "proto", tmp_path / "checkout/proto", ignore=built)
    shutil.copytree(ROOT / "examples", tmp_path / "checkout/examples", ignore=built)
    shutil.copy(ROOT / "examples/seat_bot.py", tmp_path / "checkout/examples")
    return tmp_path / "checkout"


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            needs.missing(f"{program} is not on the path")


@contextmanager
def shell(script, folder, address=""):
    """Whatever the script starts ends with the block."""
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    env |= {"TABLEJUDGE_SERVER": address, "TABLEJUDGE_TOKEN": services.TOKEN}
    env |= {"no_proxy": f"127.0.0.1,{os.environ.get('no_proxy', '')}"}
    with subprocess.Popen(
        ["bash", "-ec", script],
        cwd=folder,
        env=env,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def printed(process):
    out = process.communicate(timeout=400)[0]
    assert process.returncode == 0, out
    return out


@pytest.mark.parametrize(
    "page", [GUIDE, (RELEASED / "clients.md").read_text()], ids=["now", "0.1.0"]
)
def test_the_guide(checkout, page):
    need("node", "curl", "grpcurl")
    script, promised = as_script(page)
    # One program lists the service's calls, and this one has been added since 0.1.0.
    promised = re.sub(r"(.*Declare)Batch\n(?!.*Stream)", r"\g<0>\1Stream\n", promised)
    with ExitStack() as held:
        for port in ("7420", "7421"):
            free = held.enter_context(socket.create_server(("127.0.0.1", 0)))
            script = script.replace(port, str(free.getsockname()[1]))
    with shell(script, checkout) as process:
        assert printed(process) == promised


@pytest.mark.parametrize(
    "page", [REFERENCE, (RELEASED / "python-sdk.md").read_text()], ids=["now", "0.1.0"]
)
def test_the_reference(service, tmp_path, page):
    script, promised = as_script(page)
    with shell(script, tmp_path, service.address) as process:
        assert printed(process) == promised


@pytest.mark.parametrize(
    "page", ["clients/counters-and-overlays", "games/flesh-and-blood/talishar"]
)
def test_a_page_for_other_clients(home, tmp_path, page):
    need("curl")
    script, promised = as_script((ROOT / f"docs/{page}.md").read_text())
    with closing(services.Service(None, web=True)) as service:
        script = f"WEB=http://127.0.0.1:{service.web.port}\n{script}"
        with shell(script, tmp_path, service.address) as process:
            assert printed(process) == promised


def test_typescript_plays_a_whole_game_against_python_on_bad_wifi(service, relay, checkout):
    need("node", "npm")
    build, play = as_script(FROM_TYPESCRIPT_ON)[0].split("\n", 1)
    with shell(build, checkout) as process:
        process.communicate(timeout=400)
    if not (checkout / "examples/typescript/node_modules").exists():
        needs.missing("npm could not install the example's packages")
    assert process.returncode == 0

    with (checkout / "examples/flesh-and-blood/start-dealt.match").open("a") as header:
        header.write("seed: guide\n")
    service.head.create_match("bots", Path(header.name).read_text())
    with shell(play.replace("bots &", "bots 1 &"), checkout, relay.address) as process:
        troubles = {20: relay.cut, 40: service.restart, 60: lambda: relay.lose_answer("A pass")}
        with sdk.Client(service.address, services.TOKEN) as watcher:
            threading.Thread(target=lambda: (process.wait(), watcher.close()), daemon=True).start()
            for update in watcher.watch("bots"):
                troubles.pop(update.entry.number, lambda: None)()
        told = printed(process).split()

    state, log = service.head.state("bots").state, list(service.head.entries("bots"))
    assert (told, troubles) == ([state.winner] * 2, {})
    assert [seat.values[0].amount for seat in state.seats if seat.name != state.winner] == [0]
    assert {entry.verdict.outcome for entry in log} == {pb.OUTCOME_LEGAL}
    assert {e.declaration.actor for e in log if e.declaration.verb == "play"} == {"A", "B"}


def test_the_table_of_errors():
    rows = re.findall(r"(?m)^\| `(\w+)` \| `(\w+)` \| `(\w+Error)` \|", FAILURES)
    told = {reason: (code, kind) for reason, code, kind in rows}
    found = {}
    for reason in Reason:
        details = {"retry_after_ms": "1"} if reason is Reason.RATE_LIMITED else {}
        status = rpc_status.to_status(ApiError(reason, "why", **details).status())
        failure = SimpleNamespace(**{k: lambda v=v: v for k, v in status._asdict().items()})
        found[reason.name] = (status.code.name, type(_retry.typed(failure, "")).__name__)
    assert told == found


def test_the_reference_names_the_whole_surface():
    methods = [name for name, each in vars(sdk.Client).items() if callable(each)]
    names = [*sdk.__all__, *(name for name in methods if not name.startswith("_"))]
    assert [name for name in names if f"`{name}`" not in REFERENCE + FAILURES] == []
