"""An archive goes to another installation, whole or not at all."""

import gzip
import json
import re
from contextlib import closing
from http.client import HTTPConnection

import pytest
from google.protobuf import json_format, text_format

from support import matches, services
from support.inquiries import call, example, record
from support.needs import ROOT
from support.services import refused
from tablejudge.clients.terminal.commands import evidence
from tablejudge.judge.service.transport import connect, encoding
from tablejudge.v1 import evidence_pb2
from tablejudge.v1 import match_pb2 as pb

TURN = "A play Skipping Stone\nB defend Beachcomb\nresolve"


@pytest.fixture
def other(tmp_path):
    running = services.Service(tmp_path / "other.db")
    yield running
    running.close()


def archived(client, **subject):
    return call(client, "ExportArchive", **subject).archive


def imported(where, data):
    streams = call(where.head, "ImportArchive", archive=data).streams
    return {each.name: each.added for each in streams}


def without_printings(message):
    """A card's printed numbers come from the installed catalogue, and are no part of the match."""
    text = text_format.MessageToString(message)
    return text_format.Parse(re.sub(r"(?m)^ *printed_numbers: .*", "", text), type(message)())


@pytest.mark.usefixtures("real_cards")
def test_another_installation_needs_no_catalogue(service, other, tmp_path, monkeypatch):
    example(service.head, ROOT / "examples/flesh-and-blood/life-dispute.match")
    call(service.head, "WhatIf", entry="5", strike=True)
    data = archived(service.head)
    entries, state = list(service.head.entries("m")), service.head.state("m")
    what_ifs = call(service.head, "ListWhatIfs")
    assert entries[-1].line == "judge look an archive"
    monkeypatch.setenv("TABLEJUDGE_HOME", str(tmp_path / "empty"))
    assert imported(other, data) == {"match/m": len(entries), "what-if/m": 1}
    assert list(other.head.entries("m")) == entries
    assert other.head.state("m") == without_printings(state) != state
    assert call(other.head, "ListWhatIfs") == without_printings(what_ifs)
    assert other.head.ask("m", "why B life").number == 12
    assert "Ira" in call(other.head, "Audit").discrepancies[0].causes[0].text
    assert other.head.declare("m", "judge rewind 5").entry.applied


def test_an_event_goes_with_its_matches_and_ledger_and_no_token(service, other):
    head = service.head
    call(head, "CreateEvent", event="cup", header="game: clash", level=pb.LEVEL_CASUAL)
    call(head, "ImportPairings", event="cup", round=1, csv=b"1,Player One,Player Two\n")
    record(head, "game: clash\nseat A: Boxer\nseat B: Wrestler\nA act Jab", "cup/1/1")
    assert head.declare("cup/1/1", "judge penalty A stalling; level warning").entry.applied
    record(head, TURN, "cupboard")
    token = head.grant(pb.ROLE_JUDGE).token
    data = archived(head, event="cup")
    assert list(imported(other, data)) == ["event/cup", "match/cup/1/1"]
    ledger = call(other.head, "ListPenalties", event="cup")
    assert ledger == call(head, "ListPenalties", event="cup")
    assert [each.player for each in ledger.penalties] == ["Player One"]
    with refused("BAD_TOKEN"):
        other.client(token).match("cup/1/1")
    with refused("NOT_PERMITTED"):
        archived(service.role(pb.ROLE_JUDGE, "cupboard"), event="cup")
    with refused("NOT_FOUND"):
        archived(head, event="plate")


def test_an_import_can_be_repeated_and_brings_a_log_up_to_date(service, other):
    record(service.head, TURN)
    early = archived(service.head)
    assert (imported(other, early), imported(other, early)) == ({"match/m": 6}, {"match/m": 0})
    assert other.head.ask("m", "show B life").number == 19
    service.head.declare("m", "judge set B life 3")
    assert imported(other, archived(service.head)) == {"match/m": 2}
    assert other.head.ask("m", "show B life").number == 3
    assert imported(other, early) == {"match/m": 0}


def test_a_log_that_differs_is_never_replaced_and_nothing_else_goes_in(service, other):
    record(service.head, TURN)
    imported(other, archived(service.head))
    other.head.declare("m", "A end")
    call(service.head, "WhatIf", entry="4", strike=True)
    with refused("MATCH_EXISTS", "its own match m, which differs from entry 7 on"):
        imported(other, archived(service.head))
    assert not call(other.head, "ListWhatIfs").suppositions


def test_an_archive_cannot_bring_tokens(service, other):
    record(service.head, TURN)
    contents, *rows = gzip.decompress(archived(service.head)).splitlines()
    forged = json.loads(contents)
    forged["streams"][0]["name"] = "tokens"
    with refused("BAD_REQUEST", "list of matches and events"):
        imported(other, b"\n".join([json.dumps(forged).encode(), *rows]))


def test_only_staff_archive_and_only_the_head_judge_imports(service):
    record(service.head, TURN)
    data = archived(service.role(pb.ROLE_SCRIBE))
    for client in (*service.seats(), service.role(pb.ROLE_SPECTATOR)):
        with refused("NOT_PERMITTED"):
            archived(client)
    with refused("NOT_PERMITTED"):
        call(service.role(pb.ROLE_JUDGE, ""), "ImportArchive", archive=data)
    with refused("BAD_REQUEST", "earlier part"):
        call(service.head, "ImportArchive", archive=data, offset=5)


def test_a_large_file_goes_in_parts(service, other, tmp_path, monkeypatch, capsys):
    service.head.create_match("m", matches.dealt(1))
    path = tmp_path / "m.tjz"
    path.write_bytes(archived(service.head))
    monkeypatch.setattr(evidence, "PART_BYTES", 500)
    monkeypatch.setenv("TABLEJUDGE_SERVER", other.address)
    monkeypatch.setenv("TABLEJUDGE_TOKEN", services.TOKEN)
    assert path.stat().st_size > 1500
    evidence.import_(path)
    assert capsys.readouterr().out.startswith("match m: 2 entries, 2 new, head ")
    assert other.head.state("m") == service.head.state("m")


@pytest.mark.parametrize("kind", ["json", "proto"])
def test_the_web_port_sends_an_archive_whole_though_in_pieces(home, monkeypatch, kind):
    monkeypatch.setattr(encoding, "_BASE64_PIECE", 300)
    monkeypatch.setattr(connect, "_PIECE_BYTES", 500)
    asked = evidence_pb2.ExportArchiveRequest(match="m")
    body = json_format.MessageToJson(asked) if kind == "json" else asked.SerializeToString()
    headers = {"content-type": f"application/{kind}", "authorization": f"Bearer {services.TOKEN}"}
    with closing(services.Service(None, web=True)) as service:
        service.table(*TURN.splitlines())
        with closing(HTTPConnection("127.0.0.1", service.web.port, timeout=30)) as web:
            web.request("POST", "/tablejudge.v1.EvidenceService/ExportArchive", body, headers)
            sent, blank = web.getresponse().read(), evidence_pb2.ExportArchiveResponse()
    answer = json_format.Parse(sent, blank) if kind == "json" else blank.FromString(sent)
    last = json.loads(gzip.decompress(answer.archive).splitlines()[-1])
    assert len(answer.archive) > 1_000
    # The set-up, the turn's number, three lines and the look.
    assert [(each.entries, each.head) for each in answer.streams] == [(6, last["hash"])]
