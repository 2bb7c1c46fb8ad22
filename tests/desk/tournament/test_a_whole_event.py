"""Two rounds of 32 players by command line, from GEM's files to the exports, with five calls."""

import csv
import io
import shlex

from typer.testing import CliRunner

from support import gem, services, transcripts
from tablejudge.judge.cli.main import app


def test_the_page_on_running_an_event(service, tmp_path):
    gem.save(tmp_path)
    transcripts.check("docs/judges/events.md", service, tmp_path)

    def rows(export):
        text = export(event="Bob's Armory").csv.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    results = [each["Result"] for each in rows(service.head.event.export_results)]
    assert [results.count(e) for e in ("win", "draw", "double loss", "bye", "")] == [
        14,
        1,
        1,
        1,
        15,
    ]
    assert [e["Extension"] for e in rows(service.head.floor.export_calls)] == [*"30492"]
    assert [(e["Player ID"], e["Penalty"]) for e in rows(service.head.event.export_penalties)] == [
        ("4101", "warning"),
        ("4111", "IP2"),
    ]


def test_the_other_commands(service, tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEJUDGE_SERVER", service.address)
    monkeypatch.setenv("TABLEJUDGE_TOKEN", services.TOKEN)
    gem.save(tmp_path)
    gem.set_up(service.head, "open")

    def run(line, typed=""):
        return CliRunner().invoke(app, shlex.split(line), typed, catch_exceptions=False).stdout

    pasted = "Table 1\tLind, Ada (4101)\tFenn, Rho (4118)\tDraw"
    assert "Fenn, Rho (4118)  draw" in run("event pair open - --round 2 --dry-run", pasted)
    run("event pair open - --round 2", pasted)
    assert run("event delete-round open 2") == "Round 2 is deleted.\n"
    for line, shown in [
        ("infractions open extra card", "PPG 2.5  hidden-card-error"),
        ("players open okaf", "table 2  Grum, Bog Howler  list: not legal in Sealed"),
        ("table open 3 --winner tanaka", "Tanaka, Ed (4105) won"),
        ("table open 4 turns --cover me", "extra turns; covered by head judge"),
        ("table open 5 judge", "head judge has been there for 0:0"),
        ("table open 5 --left", "left  not recorded"),
        ("floor open --out", "15 tables still out."),
        ("penalty open okafor tardiness", "IP2 for tardiness"),
        ("served open okafor", "IP2 for tardiness, served"),
        ("call open 0 'Where is the exit?' --kind other", "Call 46, round 1  other, 0:00"),
        ("appeal open 46", "waits for the head judge (head judge): an appeal of entry 46"),
        ("calls open", "Round 1: 1 call (other 1)"),
        ("strike-call open 46", "Call 46 is struck."),
        ("deck-check open --count 2", "Yellow"),
        ("deck-check open 16", "Müller, Fay (4132) has no decklist."),
        ("set open --format blitz", "open: flesh-and-blood, Blitz, competitive, 35 minutes"),
        ("players open 4101", "list: not legal in Blitz"),
        ("deck-check open 4101", "32 cards, not legal in Blitz"),
        (f"decklists open {tmp_path}/decklists", "change it with `event set --format`"),
        ("set open --format ''", "open: flesh-and-blood, competitive"),
        ("set open --format sealed", "Sealed"),
        ("players open 4101", "list: legal in Sealed"),
    ]:
        assert shown in run(f"event {line}"), line
    checked = run(f"deck check --format sealed {tmp_path}/decklists {tmp_path}/heroes.csv")
    assert checked.endswith("32 lists: 30 legal, 1 not legal, 1 unreadable.\n")
