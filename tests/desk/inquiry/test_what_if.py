"""What-ifs and rechecks: deciding lines again, and leaving the log alone."""

import pytest

from support import matches, scenarios
from support.inquiries import call, differences, example, record
from support.needs import ROOT
from support.services import refused
from tablejudge.judge.desk.inquiry import recheck
from tablejudge.judge.games.flesh_and_blood.cards import catalogue
from tablejudge.judge.games.flesh_and_blood.objects import characteristics
from tablejudge.judge.kernel.facts import Definition, Part
from tablejudge.judge.kernel.names import Library
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.v1 import match_pb2 as pb

TURN = """
    [first] A play Skipping Stone
    [block] B defend Beachcomb
    [second] A play Pebble Toss
    resolve
"""


def what_if(client, entry, **change):
    return call(client, "WhatIf", entry=entry, **change).supposition


def test_a_what_if_plays_on_and_shows_how_the_result_differs(service):
    *_, last = record(service.head, TURN)
    found = what_if(service.head, "block", instead="B defend Breaker")
    assert [(e.recorded.number, e.differs) for e in found.lines] == [
        (4, True),
        (5, True),
        (6, False),
    ]
    assert (found.failed, found.stopped, found.compared_entry) == (False, "", 6)
    assert differences(found.differences)["B life"][:2] == ("17", "18")
    assert found.state.seats[1].values[0].amount == 18
    assert service.head.match("m").match.receipt == last.receipt


def test_it_stops_at_the_first_line_that_fails(service):
    record(service.head, TURN)
    found = what_if(service.head, "first", instead="A play Beachcomb")  # It has no go again.
    assert (found.failed, found.stopped, found.compared_entry) == (True, "Entry 5 fails.", 4)
    assert [each.verdict.outcome for each in found.lines][1:] == [
        pb.OUTCOME_LEGAL,
        pb.OUTCOME_ILLEGAL,
    ]
    assert "B life" not in differences(found.differences)


def test_a_line_can_be_inserted_or_struck(service):
    record(service.head, TURN)
    inserted = what_if(service.head, "6", insert="B defend Breaker")
    assert not inserted.lines[0].HasField("recorded")
    assert differences(inserted.differences)["B life"][:2] == ("17", "19")
    struck = what_if(service.head, "block", strike=True)
    assert differences(struck.differences)["B life"][:2] == ("17", "15")


def test_a_what_if_can_make_a_sighting_true(service):
    record(service.head, TURN + "see B life 18")
    see = what_if(service.head, "block", instead="B defend Breaker").lines[-1]
    assert (see.recorded.verdict.outcome, see.verdict.outcome) == (
        pb.OUTCOME_CONTRADICTION,
        pb.OUTCOME_LEGAL,
    )


def test_what_ifs_are_kept_once_and_read_the_same_after_a_restart(service):
    record(service.head, TURN)
    asked = {"instead": "B defend Breaker", "request_id": "once"}
    first = what_if(service.head, "block", **asked)
    assert what_if(service.head, "block", **asked) == first
    with refused("REQUEST_ID_REUSED"):
        what_if(service.head, "first", **asked)
    service.head.declare("m", "judge rewind first")
    service.restart()
    assert list(call(service.head, "ListWhatIfs").suppositions) == [first]
    other = service.role(pb.ROLE_JUDGE)
    assert (call(other, "ListWhatIfs").withheld, len(call(other, "ListWhatIfs").suppositions)) == (
        1,
        0,
    )
    assert list(call(other, "ListWhatIfs", look=True).suppositions) == [first]


def test_without_a_look_a_what_if_tells_no_hidden_card(service):
    record(service.head, "set A deck Rockslide + Undertow\n[x] resolve")
    judge, line = service.role(pb.ROLE_JUDGE), "judge move A ?; from deck; to graveyard"
    assert "Rockslide" not in str(what_if(judge, "4", instead=line))
    assert "Rockslide" in str(what_if(judge, "4", instead=line, look=True))
    assert list(judge.entries("m"))[-1].line == "judge look a what-if"
    assert "Rockslide" not in str(call(judge, "ListWhatIfs"))


def test_without_a_look_it_stops_where_the_dealer_would_draw(service):
    service.head.create_match("m", matches.dealt(1, a="12 Beachcomb"))
    for line in ("set turn 5 A", "A play Beachcomb", "[x] resolve"):
        service.head.declare("m", line)
    assert "takes a judge's look" in what_if(service.head, "x", insert="A pass").stopped


def test_a_what_if_is_a_judges_and_its_mistakes_are_named(service):
    record(service.head, TURN + "undo")
    for role in (pb.ROLE_SCRIBE, pb.ROLE_SPECTATOR):
        with refused("NOT_PERMITTED"):
            what_if(service.role(role), "3", strike=True)
    with refused("BAD_REQUEST", "Say what to suppose"):
        what_if(service.head, "3")
    for entry, line, words in (
        ("6", "resolve", "taken back"),
        ("nope", "resolve", "No entry is labelled"),
        ("3", "undo", "not a line of play"),
        ("3", "show B life", "not a line of play"),
    ):
        with refused("BAD_QUESTION", words):
            what_if(service.head, entry, instead=line)
    typo = what_if(service.head, "3", instead="A play Braker")
    assert (typo.failed, len(typo.lines), list(typo.differences)) == (True, 1, [])


@pytest.mark.parametrize(
    "path",
    sorted(path for path in ROOT.glob("examples/*/*.match") if not path.stem.startswith("start")),
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_nothing_differs_when_nothing_has_changed(request, path):
    if path.parent.name == "flesh-and-blood":
        request.getfixturevalue("real_cards")
    text = path.read_text()
    match = scenarios.check(scenarios.begin(text, path.parent), text)
    found = recheck.recheck(match, scenarios.EVERYTHING)
    assert (found.entries, found.cards) == ([], [])
    assert found.checked > sum(e.is_move and e.applied for e in match.timeline.entries)


def test_nothing_differs_in_a_dealt_game():
    match = scenarios.create(matches.dealt(3))
    played = len(list(matches.random_play(match, 3, 120)))
    found = recheck.recheck(match, Viewer(scenarios.JUDGE))
    assert (found.checked, found.entries) == (played + 1, [])


def erratum(monkeypatch, key, **traits):
    cards = catalogue.practice_library().cards.copy()
    old = cards[key]
    cards[key] = Definition(old.name, old.variant, tuple((dict(old.traits) | traits).items()))
    library = Library(cards.values(), catalogue.COLOUR_WORDS)
    monkeypatch.setattr(catalogue, "practice_library", lambda: library)


def test_an_erratum_shows_in_its_own_entry_and_drags_no_other(service, monkeypatch):
    *_, last = record(service.head, TURN)
    erratum(monkeypatch, "Skipping Stone (red)", power="4")
    found = call(service.head, "Recheck")
    assert differences(found.cards) == {"Skipping Stone (red) power": ("3", "4", [], [])}
    (entry,) = found.entries
    assert (entry.retrial.recorded.number, found.checked) == (5, 6)
    assert differences(entry.differences)["B life"][:2] == ("19", "18")
    assert service.head.match("m").match.receipt == last.receipt
    assert service.head.ask("m", "show B life").number == 17


def test_a_rules_fix_changes_a_result_on_an_abandoned_branch_too(service, monkeypatch):
    record(service.head, "A play Pebble Toss\nresolve\nundo")
    monkeypatch.setattr(characteristics, "power", lambda *_: (Part(9, "printed"),))
    (entry,) = call(service.head, "Recheck").entries
    assert (entry.retrial.only_recorded, entry.retrial.only_retried) == (
        ["B life -2"],
        ["B life -9"],
    )
    assert "recheck" in what_if_after(service).stopped


def what_if_after(service):
    service.head.declare("m", "judge rewind 5")  # The undo itself, so that entry 4 stands again.
    return what_if(service.head, "3", instead="A play Skipping Stone", look=True)


def test_an_erratum_can_change_a_verdict_and_one_on_a_hidden_card_stays_hidden(
    service, monkeypatch
):
    record(service.head, "set B hand Rockslide\nA play Pebble Toss")
    erratum(monkeypatch, "Pebble Toss (blue)", cost="1")
    erratum(monkeypatch, "Rockslide (red)", power="1")
    found = call(service.head, "Recheck")
    assert [each.retrial.verdict.outcome for each in found.entries] == [pb.OUTCOME_ILLEGAL]
    assert "Rockslide" not in str(found)
    assert "Rockslide" in str(call(service.head, "Recheck", look=True).cards)
    with refused("NOT_PERMITTED"):
        call(service.seats()[0], "Recheck")


@pytest.mark.usefixtures("real_cards")
def test_a_recheck_without_the_catalogue_says_so(service, monkeypatch, tmp_path):
    example(service.head, ROOT / "examples/flesh-and-blood/life-dispute.match")
    monkeypatch.setenv("TABLEJUDGE_HOME", str(tmp_path / "empty"))
    found = call(service.head, "Recheck")
    assert differences(found.cards)["Snatch (red)"][1] == "not among today's cards"
    assert found.entries[0].retrial.verdict.outcome == pb.OUTCOME_UNREADABLE
