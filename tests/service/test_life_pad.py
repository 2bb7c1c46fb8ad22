"""The life pad: any client at the table keeps it, and a judge takes it as evidence."""

import pytest

from support import matches, services
from support.services import refused
from tablejudge.v1 import docket_pb2
from tablejudge.v1 import match_pb2 as pb


@pytest.fixture
def screen(service):
    service.head.create_match("m", matches.SEATS)
    return service.role(pb.ROLE_TABLE_SCREEN)


def mark(client, seat, change=None, **more):
    return client.pad.mark_pad(match="m", seat=seat, change=change, **more).docket.pad


def totals(pad):
    return [each.total for each in pad.columns]


def kept(client):
    return client.ruling.get_docket(match="m").docket.pad


def test_marks_need_no_source_and_leave_the_record_alone(service, screen):
    a, _ = service.seats()
    mark(screen, "B", -4)
    mark(a, "b", 2)
    mark(a, "A", total=7)
    pad = mark(screen, "A", -9)
    assert [(e.seat, e.before, e.after, e.by_seat) for e in pad.marks] == [
        ("B", 20, 16, ""),
        ("B", 16, 18, "A"),
        ("A", 20, 7, "A"),
        ("A", 7, 0, ""),
    ]
    assert [(e.name, e.total) for e in pad.columns] == [("Wren", 0), ("Osk", 18)]
    assert {each.verdict.outcome for each in service.head.entries("m")} == {pb.OUTCOME_LEGAL}
    state = service.head.state("m").state
    assert ([e.values[0].amount for e in state.seats], state.winner) == ([20, 20], "")
    service.restart()
    assert kept(screen) == pad


def test_stating_the_total_from_before_undoes_a_mark_and_gaining_it_back_does_not(service, screen):
    for change in (-3, 3):
        mark(screen, "A", change)
    for total in (17, 20, 17):
        mark(screen, "A", total=total)
    service.restart()
    lost, gained, *_ = marks = kept(screen).marks
    assert [each.undoes for each in marks] == [0, 0, gained.entry, lost.entry, 0]


def test_a_retry_marks_once_and_a_bad_mark_leaves_no_entry(service, screen):
    assert totals(mark(screen, "B", -4, request_id="x")) == [20, 16]
    assert totals(mark(screen, "B", -4, request_id="x")) == [20, 16]
    for fields, words in (
        ({"seat": "C", "change": 1}, "Name a seat"),
        ({"seat": "A"}, "other than 0"),
        ({"seat": "A", "total": -1}, "0 to 9999"),
    ):
        with refused("BAD_REQUEST", words):
            screen.pad.mark_pad(match="m", **fields)
    assert len(list(service.head.entries("m"))) == 2


def test_the_pad_is_a_line_too_and_takes_no_note(service, screen):
    a, _ = service.seats()
    for line in ("pad B -4", "pad b +1", "pad A 12"):
        assert a.declare("m", line).entry.applied, line
    for line in ("pad B", "pad B -4; text two blues pitched", "pad B 3 + 4"):
        assert not a.declare("m", line).entry.applied, line
    assert totals(kept(screen)) == [12, 17]


def test_a_mark_is_no_conflict_for_a_scribe_and_outlives_an_undo(service, screen):
    seen = service.head.declare("m", "A play Skipping Stone").receipt.revision
    mark(screen, "B", -3)
    service.head.declare("m", "resolve", seen=seen)
    for _ in range(2):
        service.head.declare("m", "undo")
    assert service.head.ask("m", "show A hand").number == 4
    assert totals(kept(screen)) == [20, 17]


def test_a_judge_starts_from_the_pad_and_the_audit_explains_the_rest(service, screen):
    mark(screen, "A", -6)
    mark(screen, "B", -5)
    disputed = mark(screen, "B", -3).marks[-1].entry
    assert (
        screen.pad.call_judge(match="m").docket.disputes[0].stage == docket_pb2.DISPUTE_STAGE_OPEN
    )
    judge = service.head
    taken = judge.declare("m", f"judge pad {disputed}")
    assert [each.line for each in taken.decided_again] == ["set A life 14", "set B life 15"]
    assert not judge.inquiry.audit(match="m").discrepancies
    # Skipping Stone has 3 power, and Beachcomb defends for 2. The players forgot the defender.
    judge.declare_batch("m", ["set turn 5 A", "A play Skipping Stone", "B defend Beachcomb"])
    judge.declare("m", "resolve")
    (found,) = judge.inquiry.audit(match="m").discrepancies
    assert (found.seen, found.recorded) == (12, 14)
    assert "Beachcomb" in str(found.causes[0])
    assert [e.recorded for e in kept(screen).columns if e.seat == "B"] == [14]
    assert not judge.inquiry.audit(match="m").flagged


def test_a_second_call_takes_the_pad_as_a_fix_and_play_can_be_recorded(service, screen):
    judge = service.head
    judge.declare_batch("m", ["set turn 5 A", "A play Skipping Stone", "A end"])
    assert totals(mark(screen, "B", -10)) == [20, 7]
    screen.pad.call_judge(match="m")
    (fix,) = judge.declare("m", "judge pad").decided_again
    assert (fix.line, fix.applied) == ("judge set B life 7; reason from the life pad", True)
    assert judge.declare("m", "B play Skipping Stone").entry.applied


def test_the_table_calls_once_and_withdraws_only_its_own_call(service, screen):
    a, _ = service.seats()
    updates = screen.pad.watch_pad(match="m")
    assert not next(updates).docket.disputes
    screen.pad.call_judge(match="m", request_id="1")
    assert len(a.pad.call_judge(match="m").docket.disputes) == 1
    assert [each.caller for each in next(updates).docket.disputes] == [""]
    assert [e.match for e in next(service.head.floor.watch_disputes()).disputes] == ["m"]
    with refused("BAD_REQUEST", "only its own call"):
        a.pad.call_judge(match="m", withdraw=True)
    screen.pad.call_judge(match="m", withdraw=True)
    late = screen.pad.call_judge(match="m", request_id="1").docket
    assert [each.stage for each in late.disputes] == [docket_pb2.DISPUTE_STAGE_WITHDRAWN]
    updates.close()


def test_a_report_takes_the_place_of_the_tables_own_call_and_of_no_ruling(service, screen):
    screen.pad.call_judge(match="m")
    screen.pad.call_judge(match="m", winner="A")
    for _ in range(2):
        docket = screen.pad.call_judge(match="m", winner="draw", request_id="1").docket
    assert [each.stage for each in docket.disputes] == [
        *[docket_pb2.DISPUTE_STAGE_WITHDRAWN] * 2,
        docket_pb2.DISPUTE_STAGE_OPEN,
    ]
    assert docket.disputes[-1].reason == "The players report a draw"
    assert [each.reported_winner for each in docket.disputes] == ["", "A", "draw"]
    service.head.declare("m", "judge propose: judge set A life 3; reason miscounted")
    with refused("BAD_REQUEST", "Tell them the result"):
        screen.pad.call_judge(match="m", winner="A")


def test_a_table_asks_to_appeal_and_a_seat_only_for_itself(service, screen):
    a, _ = service.seats()
    with refused("BAD_REQUEST", "The appellant is A"):
        a.pad.call_judge(match="m", appellant="B")
    (asked,) = screen.pad.call_judge(match="m", appellant="B").docket.disputes
    assert (asked.asks_to_appeal, asked.reported_winner) == ("B", "")
    service.head.declare("m", "judge propose: judge set A life 3; reason miscounted")
    (appealed,) = screen.pad.call_judge(match="m", appellant="A").docket.disputes
    assert (appealed.stage, appealed.appeal.seat) == (docket_pb2.DISPUTE_STAGE_APPEALED, "A")


def test_a_sanctioned_table_has_its_pad_and_still_no_log(service):
    service.head.create_match("m", matches.SEATS + "level: competitive\n")
    a, b = service.seats()
    mark(a, "B", -4)
    assert [(each.before, each.after) for each in kept(b).marks] == [(20, 16)]
    for call in (lambda: list(b.entries("m")), lambda: b.broadcast.get_broadcast(match="m")):
        with refused("NOT_PERMITTED"):
            call()


def test_a_dealt_or_signed_match_takes_no_mark(service, screen):
    service.head.declare_batch("m", ["B concede", "judge sign"])
    with refused("BAD_REQUEST", "signed off"):
        mark(screen, "A", -1)
    service.head.create_match("d", matches.dealt(1))
    with refused("BAD_REQUEST", "keeps its own life"):
        service.head.pad.mark_pad(match="d", seat="A", change=-1)


def test_the_command_marks_and_shows_the_pad(service, screen):
    where = {"TABLEJUDGE_SERVER": service.address, "TABLEJUDGE_TOKEN": services.TOKEN}
    done = services.run("pad", "m", "B", "-4", **where)
    assert "B 20 to 16 (-4)" in done.stdout
    assert "B  Osk  life 16" in done.stdout
