"""Several judges and two players at one dispute, through the API."""

import pytest

from support import matches
from support.desk import call, docket, say
from support.services import refused
from tablejudge.v1 import docket_pb2 as stages
from tablejudge.v1 import match_pb2 as pb


@pytest.fixture
def judges(service):
    """Two floor judges, at a Competitive table where A has underpaid in entry 3."""
    service.table("A play Breaker; pitch red", header=f"level: competitive\n{matches.SEATS}")
    return [service.role(pb.ROLE_JUDGE) for _ in range(2)]


def stage(client):
    return docket(client).disputes[-1].stage


def test_a_floor_judge_gives_a_warning_alone(judges):
    judge, _ = judges
    say(judge, "judge dispute 3")
    say(judge, "judge propose: judge rewind 3")
    say(judge, "judge propose: judge penalty A game rules")
    assert stage(judge) == stages.DISPUTE_STAGE_PROPOSED
    applied = say(judge, "judge apply; took 3:20")
    assert [each.line for each in applied.decided_again] == [
        "judge rewind 3",
        "judge penalty A game-rules-violation; level warning",
        "judge extend 4",
    ]
    held = docket(judge)
    assert [(each.seat, each.level) for each in held.penalties] == [("A", "warning")]
    assert (held.clock.extension_minutes, stage(judge)) == (4, stages.DISPUTE_STAGE_APPLIED)


def test_two_judges_cannot_overwrite_each_other(service, judges):
    first, second = judges
    say(first, "judge dispute")
    say(first, "judge propose: judge set B life 9")
    for line in ("judge propose: judge set B life 1", "judge withdraw", "judge apply"):
        say(second, line, "illegal", "Another judge has this ruling")
    say(service.head, "judge propose: judge set B life 2", "illegal", "withdraw it first")
    say(first, "judge apply")
    say(second, "judge apply", "illegal", "No dispute is open")
    assert first.ask("m", "show B life").number == 9


def test_a_heavy_penalty_waits_for_the_head_judge_and_so_does_a_later_step(service, judges):
    judge, _ = judges
    say(judge, "judge penalty A shuffling-error", "illegal", "head judge confirms IP2")
    say(judge, "judge penalty A tardiness")
    say(judge, "judge dispute 3")
    say(judge, "judge propose: judge penalty A shuffling-error", words="head judge confirms")
    say(judge, "judge apply", "illegal", "judge confirm")
    with refused("NOT_PERMITTED", "head judge"):
        judge.declare("m", "judge confirm")
    seen = say(service.head, "judge confirm").receipt.revision
    say(judge, "judge propose: judge set B life 9")
    assert stage(judge) == stages.DISPUTE_STAGE_TO_CONFIRM
    with refused("CONFLICT"):
        service.head.declare("m", "judge confirm", seen=seen)
    say(service.head, "judge confirm")
    say(judge, "judge apply")
    assert [each.level for each in docket(judge).penalties] == ["IP2", "IP2"]


def test_only_the_head_judge_deviates(service, judges):
    line = "judge penalty A game-rules-violation; level caution; reason a first event"
    say(judges[0], line, "illegal", "only the head judge may deviate")
    say(service.head, line)


def test_the_head_judge_overrules_on_appeal(service, judges):
    judge, (_, b) = judges[0], service.seats()
    say(b, "B dispute")
    say(judge, "judge propose: judge set B life 9")
    say(b, "B withdraw", "illegal", "before any ruling")
    say(b, "B appeal; text It never hit")
    assert stage(b) == stages.DISPUTE_STAGE_APPEALED
    say(judge, "judge apply", "illegal", "appealed")
    say(judge, "judge withdraw", "illegal", "only the head judge")
    say(service.head, "judge withdraw")
    say(service.head, "judge propose: judge set B life 19")
    say(b, "B appeal", "illegal", "final")
    say(service.head, "judge apply")
    assert b.ask("m", "show B life").number == 19


def test_the_extension_is_the_length_of_the_ruling(judges, clock):
    judge, _ = judges
    clock("2026-06-13T10:00:00Z")
    say(judge, "judge clock 35")
    for opened, closed, earned in (("01:00", "02:00", 0), ("03:00", "04:01", 2)):
        clock(f"2026-06-13T10:{opened}Z")
        say(judge, "judge dispute")
        clock(f"2026-06-13T10:{closed}Z")
        say(judge, "judge apply; reason play stands")
        assert docket(judge).clock.extension_minutes == earned
    say(judge, "judge extend 4:30; check")
    say(judge, "judge rewind 3")
    clock("2026-06-13T10:46:00Z")
    timed = docket(judge).clock
    assert (timed.extension_minutes, timed.remaining_ms) == (2 + 8, -60_000)
    say(judge, "judge extend 50; check")
    assert docket(judge).clock.extension_minutes == 10 + 35


def test_a_ruling_is_applied_once_and_survives_a_restart(service, judges):
    judge, _ = judges
    say(judge, "judge dispute")
    say(judge, "judge propose: judge penalty A slow-play")
    service.restart()
    first = judge.declare("m", "judge apply", request_id="once")
    service.restart()
    again = judge.declare("m", "judge apply", request_id="once")
    assert (again.repeated, again.receipt) == (True, first.receipt)
    assert [each.level for each in docket(judge).penalties] == ["caution"]


@pytest.mark.parametrize("signed", [False, True])
def test_what_judges_are_told_stays_with_them(service, signed):
    service.table("set A hand Undertow + Sea Wall", "A play Undertow; pitch Sea Wall")
    judge, other, (a, b) = service.role(pb.ROLE_JUDGE), service.role(pb.ROLE_JUDGE), service.seats()
    say(judge, "judge dispute; reason WHY")
    say(a, "A statement; text SAID")
    say(judge, "judge propose: judge move A Keystone; from deck; to hand")
    say(judge, "judge propose: judge penalty A slow-play; reason BECAUSE")
    assert "Keystone" not in str(docket(b)) + str([*b.entries("m")])
    say(judge, "judge apply; reason CLOSING")
    for line in ("B concede", "judge sign") * signed:
        say(judge, line)

    def heard(client):
        told = str(docket(client)) + str([*client.entries("m")])
        told += client.export("m") if signed else ""
        return [word for word in ("WHY", "SAID", "BECAUSE", "CLOSING") if word in told]

    assert heard(other) == ["WHY", "SAID", "BECAUSE", "CLOSING"]
    assert heard(a) == ["SAID"]
    assert heard(b) == heard(service.role(pb.ROLE_SPECTATOR)) == []


def test_a_seat_answers_only_for_itself_and_reads_no_label(service):
    service.table("[bluff] A play Skipping Stone")
    a, b = service.seats()
    assert "Did you mean" not in str(say(b, "B takeback bluf", "unreadable"))
    say(a, "A takeback 3")
    assert list(docket(b).take_back.waiting_for) == ["B"]
    with refused("NOT_PERMITTED"):
        a.declare("m", "B allow")
    assert list(say(b, "B allow").decided_again[0].takes_back) == [3]
    assert not docket(b).HasField("take_back")


def test_a_seat_cannot_undo_what_it_was_penalised_for(service):
    service.table()
    a, _ = service.seats()
    say(a, "A play Breaker; pitch red", "illegal")
    say(service.head, "judge penalty A game-rules-violation")
    say(a, "undo", "illegal", "A judge has ruled since")


def test_secrets_open_only_at_the_sign_off(service):
    service.head.create_match("m", matches.dealt("hush"))
    (a, b), watcher = service.seats(), service.role(pb.ROLE_SPECTATOR)

    def hand_of_a(client):
        return next(z for z in client.state("m").state.seats[0].zones if z.name == "hand").cards

    say(b, "B concede")
    say(a, "A sign")
    assert not hand_of_a(b)
    with refused("NOT_PERMITTED"):
        b.export("m")
    say(b, "B sign")
    assert docket(watcher).signed_off
    assert [e.name for e in hand_of_a(b)] == [e.name for e in hand_of_a(a)] != []
    assert "seed: hush" in watcher.export("m")
    assert not hand_of_a(service.role(pb.ROLE_TABLE_SCREEN))


def test_the_suggestion_comes_with_its_working_and_its_line(judges):
    judge, _ = judges
    for _ in range(2):
        say(judge, "judge penalty A 2.1")
    told = call(judge, "SuggestPenalty", match="m", seat="a", infraction="game rules")
    assert told.line == "judge penalty A game-rules-violation; level IP2"
    assert list(told.suggestion.working) == [
        "Game Rules Violation (PPG 2.1): usually warning.",
        "Offence 3 of the day, so one step up: IP2.",
    ]
    assert (told.suggestion.needs_head_judge, len(told.suggestion.earlier)) == (True, 2)
    with refused("BAD_QUESTION", "not an infraction"):
        call(judge, "SuggestPenalty", match="m", seat="A", infraction="whistling")


def test_a_penalty_is_struck_only_by_its_judge_or_the_head_judge(service, judges):
    one, other = judges
    for striker in (one, service.head):
        number = say(one, "judge penalty A game rules").entry.number
        say(other, f"judge strike {number}", "illegal", "Another judge gave")
        say(striker, f"judge amend {number}: resolve", "illegal", "is a penalty")
        assert len(docket(one).penalties) == 1
        say(striker, f"judge strike {number}")
        assert not docket(one).penalties


def test_a_floor_judge_cannot_count_fewer_repeats_than_the_ledger(service, judges):
    judge, _ = judges
    say(judge, "judge penalty A game rules")
    say(judge, "judge penalty A game rules; earlier 1")
    say(judge, "judge penalty A game rules; earlier 0", "illegal", "The ledger counts 2")
    say(judge, "judge dispute 3")
    say(judge, "judge propose: judge penalty A game rules; earlier 1", "illegal", "counts 2")
    say(service.head, "judge propose: judge penalty A game rules; earlier 1")
