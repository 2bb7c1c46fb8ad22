"""Weak, wrong and malformed tokens, and whose a request id is."""

import uuid
from contextlib import closing
from http.client import HTTPConnection

import pytest

from support import matches, services
from support.services import refused
from tablejudge.clients import Client, ServiceError
from tablejudge.judge.service.auth import guesses
from tablejudge.judge.service.errors import ApiError
from tablejudge.v1 import match_pb2 as pb


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setattr(guesses, "SECONDS_PER_GUESS", 3600)
    with closing(services.Service(tmp_path / "log.db", web=True)) as service:
        yield service


def over_grpc(service, token):
    with Client(service.address, token, patience=0) as client:
        try:
            client.games()
        except ServiceError as error:
            return error.reason
    return "OK"


def over_http(service, token, source="127.0.0.1"):
    headers = {"authorization": f"Bearer {token}", "content-type": "application/json"}
    with closing(HTTPConnection("127.0.0.1", service.web.port, source_address=(source, 0))) as web:
        web.request("POST", "/tablejudge.v1.JudgeService/ListGames", "{}", headers)
        response = web.getresponse()
        return response.getheader("tablejudge-reason", response.reason)


@pytest.mark.parametrize("token", ["a", "a" * 40])
def test_serve_refuses_a_token_that_is_easy_to_guess(tmp_path, token):
    flags = ("--db", tmp_path / "log.db", "--port", 0, "--web-port", 0)
    done = services.run("serve", *flags, TABLEJUDGE_TOKEN=token, timeout=30)
    assert (done.returncode, "too easy to guess" in done.stderr) == (2, True)
    assert not (tmp_path / "log.db").exists()


def test_wrong_guesses_are_slowed_and_shut_nobody_else_out(served):
    granted, revoked = (served.head.grant(pb.ROLE_JUDGE) for _ in range(2))
    served.head.revoke(revoked.grant.id)
    told = [(over_grpc, over_http)[n % 2](served, f"guess-{n}") for n in range(12)]
    assert told == ["BAD_TOKEN"] * 10 + ["RATE_LIMITED"] * 2
    assert over_grpc(served, services.TOKEN) == "RATE_LIMITED", "a right guess must not show"
    assert over_grpc(served, granted.token) == "OK"
    assert over_grpc(served, revoked.token) == "BAD_TOKEN"
    assert over_http(served, services.TOKEN, source="127.0.0.2") == "OK"


def test_a_client_that_repeats_one_wrong_token_is_not_guessing(served):
    assert {over_http(served, "stale") for _ in range(15)} == {"BAD_TOKEN"}
    assert over_http(served, services.TOKEN) == "OK"


def test_guesses_are_earned_back_and_an_ipv6_network_is_one_caller():
    now = [100.0]
    counted = guesses.Guesses(lambda: now[0])
    for n in range(10):
        counted.admit(f"fd00::{n}", str(n))
        counted.count_wrong(f"fd00::{n}", str(n))
    with pytest.raises(ApiError) as raised:
        counted.admit("fd00::99", "next")
    assert raised.value.details == {"retry_after_ms": "2000"}
    counted.admit("fd01::1", "next")
    now[0] += 2
    counted.admit("fd00::99", "next")


def test_a_token_that_is_not_utf_8_is_merely_wrong(served):
    assert over_http(served, "\xff\xfe") == "BAD_TOKEN"


def test_a_revocation_can_be_retried(service):
    granted = service.head.grant(pb.ROLE_JUDGE).grant
    for _ in range(2):
        service.head.revoke(granted.id)
    with refused("NOT_FOUND"):
        service.head.revoke("nobody")


def test_two_tokens_may_number_their_requests_alike(service):
    service.table()
    granted = [service.head.grant(pb.ROLE_SCRIBE, "m").token for _ in range(2)]
    for repeated in (False, True):
        answers = [service.client(t).declare("m", "see A life 20", request_id="1") for t in granted]
        assert [(e.entry.number, e.repeated) for e in answers] == [(3, repeated), (4, repeated)]
        service.restart()


def test_a_uuid_and_a_file_are_recorded_once_under_any_token(service, tmp_path):
    file, unique = tmp_path / "game.match", str(uuid.uuid4())
    file.write_text(matches.TABLE + "A play Skipping Stone\n")
    for token in (services.TOKEN, service.head.grant(pb.ROLE_SCRIBE).token):
        where = {"TABLEJUDGE_SERVER": service.address, "TABLEJUDGE_TOKEN": token}
        assert services.run("record", file, "--match", "m", **where).returncode == 0
        assert service.client(token).declare("m", "resolve", request_id=unique).entry.number == 4
