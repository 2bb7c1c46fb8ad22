"""What a device with no token can cost the service: connections, parsing and lines of the log."""

import json
import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest
from google.protobuf import json_format

from support import matches, network, services
from tablejudge.clients.client import Client
from tablejudge.judge.service import logs
from tablejudge.judge.service.server import in_background
from tablejudge.judge.service.transport import connections
from tablejudge.judge.service.transport.http_server import WebListener
from tablejudge.judge.service.transport.network import Network, Tls
from tablejudge.v1 import judge_pb2 as rpc

JUDGE = "/tablejudge.v1.JudgeService"
POST = f"POST {JUDGE}/GetMatch HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\n".encode()


@pytest.fixture
def served(home):
    with closing(services.Service(None, web=True)) as service:
        yield service


def post(service, rpc, body, token=services.TOKEN, kind="application/json"):
    with closing(HTTPConnection("127.0.0.1", service.web.port, timeout=30)) as connection:
        headers = {"content-type": kind, "authorization": f"Bearer {token}"}
        connection.request("POST", f"{JUDGE}/{rpc}", body, headers)
        response = connection.getresponse()
        return response.status, json.load(response)


def connect(port):
    return socket.create_connection(("127.0.0.1", port), timeout=20)


def wait_until_closed(connection):
    """One that stays open fails the test with a timeout."""
    with suppress(ConnectionResetError):
        while connection.recv(65536):
            pass


def watch(service):
    connection = HTTPConnection("127.0.0.1", service.web.port, timeout=20)
    body, token = b'{"match": "m", "after": 1}', f"Bearer {services.TOKEN}"
    headers = {"content-type": "application/connect+json", "authorization": token}
    connection.request("POST", f"{JUDGE}/Watch", len(body).to_bytes(5) + body, headers)
    return closing(connection), connection.getresponse()


def next_line(stream):
    return json.loads(stream.read(int.from_bytes(stream.read(5))))["entry"]["line"]


def test_a_body_is_not_parsed_without_a_token_or_past_its_limit(served, monkeypatch):
    parsed = []
    monkeypatch.setattr(json_format, "Parse", lambda *given: parsed.append(given))
    assert post(served, "DeclareBatch", '{"lines": [{}]}', token="")[0] == 401
    status, error = post(served, "DeclareBatch", json.dumps({"lines": [{}] * 300_000}))
    assert (status, error["message"]) == (400, "A JSON request can hold 100,000 commas.")
    assert parsed == []


@pytest.mark.parametrize("kind", ["application/json", "application/proto"])
@pytest.mark.parametrize("body", [b"\xff\xfe", b"[" * 100_000, b"7"], ids=["bytes", "deep", "7"])
def test_a_body_that_is_no_message_is_the_callers_fault(served, kind, body):
    status, error = post(served, "GetMatch", body, kind=kind)
    assert (status, "not a GetMatchRequest" in error["message"]) == (400, True)


@pytest.mark.parametrize(
    "sent",
    [b"", POST, POST + b"content-length: 9\r\n\r\n{", POST + b"content-length: 2\r\n\r\n{}P"],
    ids=["nothing", "some headers", "some body", "some of a second request"],
)
def test_a_silent_connection_is_closed_and_a_quiet_stream_is_not(served, monkeypatch, sent):
    monkeypatch.setattr(connections, "SILENT_SECONDS", 0.5)
    monkeypatch.setattr(connections, "KEEP_ALIVE_SECONDS", 0.5)
    served.restart()
    served.table()
    watcher, stream = watch(served)
    with watcher, connect(served.web.port) as silent:
        silent.sendall(sent)
        wait_until_closed(silent)
        served.head.declare("m", "A end")
        assert [next_line(stream) for _ in range(2)] == ["set turn 5 A", "A end"]


def test_a_tls_handshake_that_never_comes_is_given_up(monkeypatch, tmp_path):
    monkeypatch.setattr(connections, "SILENT_SECONDS", 0.2)
    web, log = WebListener(0), logs.open_log(errors_only=True)
    secure = Network(tls=Tls(*network.certificate(tmp_path)))
    with (
        in_background(None, 0, services.TOKEN, log, network=secure, listeners=[web]),
        connect(web.port) as silent,
    ):
        wait_until_closed(silent)


def test_a_full_port_drops_its_oldest_idle_connection_and_no_stream(home, monkeypatch):
    monkeypatch.setattr(connections, "SILENT_SECONDS", 600)
    monkeypatch.setattr(connections, "raise_open_file_limit", lambda: 10)
    with closing(services.Service(None, web=True)) as service, ExitStack() as held:
        service.table()
        watcher, stream = watch(service)
        held.enter_context(watcher)
        idle = [held.enter_context(connect(service.web.port)) for _ in range(8)]
        wait_until_closed(idle[0])
        assert post(service, "Declare", '{"match": "m", "line": {"text": "A end"}}')[0] == 200
        assert [next_line(stream) for _ in range(2)] == ["set turn 5 A", "A end"]


def test_more_connections_than_open_files_shut_nobody_out_and_fill_no_log(tmp_path):
    log, under = tmp_path / "serve.log", ["sh", "-c", 'ulimit -n 200 && exec "$@"', "sh"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    served = services.served(
        tmp_path / "log.db", log, "--web-port", port, under=under, TABLEJUDGE_TOKEN=services.TOKEN
    )
    with served as (_, address), ExitStack() as held:
        for _ in range(300):
            held.enter_context(connect(port))
        with Client(address, services.TOKEN) as head:
            assert head.create_match("m", matches.SEATS).name == "m"
    assert log.stat().st_size < 20_000


def test_a_full_grpc_port_refuses_more_and_leaves_the_web_port_open(home, monkeypatch):
    monkeypatch.setattr(connections, "SILENT_SECONDS", 600)
    monkeypatch.setattr(connections, "raise_open_file_limit", lambda: 10)
    with closing(services.Service(None, web=True)) as service:
        port = int(service.address.rpartition(":")[2])
        with ExitStack() as held:
            four = [held.enter_context(connect(port)) for _ in range(4)]
            assert all(each.recv(1) for each in four)  # Each is sent the settings of HTTP/2.
            assert held.enter_context(connect(port)).recv(1) == b""
            assert post(service, "ListGames", "{}")[0] == 200
        with Client(service.address, services.TOKEN) as head:
            assert head.create_match("m", matches.SEATS).name == "m"


@pytest.mark.parametrize("lines", [200_000, 1], ids=["lines", "clauses"])
def test_a_binary_body_with_too_many_fields_is_not_decoded(served, lines):
    clauses = [{}] * (200_000 // lines - 1)
    line = {"declaration": {"clauses": clauses}} if clauses else {}
    body = rpc.DeclareBatchRequest(match="m", lines=[line] * lines).SerializeToString()
    status, error = post(served, "DeclareBatch", body, kind="application/proto")
    assert (status, error["message"]) == (400, "A request can hold 100,000 fields.")


def test_a_large_body_with_few_fields_is_decoded_unless_it_is_cut_short(served):
    served.table()
    lines = [rpc.Line(text=f"see A life 20 # {'x' * 9_000}") for _ in range(30)]
    assert len(served.head.declare_batch("m", lines)) == 30
    body = rpc.DeclareBatchRequest(match="m", lines=lines).SerializeToString()[:-9_010]
    status, error = post(served, "DeclareBatch", body, kind="application/proto")
    assert (status, "not a DeclareBatchRequest" in error["message"]) == (400, True)


def test_calls_without_a_token_fill_no_log(served):
    for _ in range(logs.MAX_REPEATS_A_MINUTE + 20):
        post(served, "GetMatch", "{}", token="")
    assert served.log.getvalue().count("BAD_TOKEN") == logs.MAX_REPEATS_A_MINUTE


def test_the_log_says_how_many_lines_it_skipped():
    written, now = [], 0
    write = logs.Throttled(lambda _, **context: written.append(context), lambda: now)
    for _ in range(100):
        write("call")
    now = 60
    write("call")
    write("call")
    assert written == [{}] * 60 + [{"skipped": 40}, {}]
