"""The call log, table status, referrals, and who did what."""

import csv
import io

import pytest

from support.desk import results, say
from support.services import refused, run
from tablejudge.v1 import docket_pb2 as stages
from tablejudge.v1 import event_pb2 as rpc
from tablejudge.v1 import floor_pb2 as kinds
from tablejudge.v1 import match_pb2 as pb

OPEN = {"event": "open"}


@pytest.fixture
def judge(desk, clock):
    """Kim, on the floor of a round of 55 minutes that began at 10:00."""
    clock("2026-06-13T10:00:00Z")
    desk.create(time_zone="UTC")
    desk.pair(1, "Ada Lind,Bo Marsh", "Tev Lindqvist,Di Marsh")
    desk("SetClock")
    return desk.service.client(desk.head.grant(pb.ROLE_JUDGE, name="Kim").token)


def table(desk, number, round_=0):
    return desk("GetFloor", round=round_).tables[number - 1]


def rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("kind", "length", "minutes"),
    [
        (kinds.CALL_KIND_RULES_QUESTION, "1:00", 0),
        (kinds.CALL_KIND_RULES_QUESTION, "1:01", 2),
        (kinds.CALL_KIND_DECK_CHECK, "0:40", 4),
        (kinds.CALL_KIND_DECK_CHECK, "54", 55),
    ],
)
def test_a_call_earns_its_extension_once(desk, judge, kind, length, minutes):
    """TRP 3.2 and PPG 1.2."""
    for _ in range(2):
        told = judge.floor.log_call(**OPEN, table=1, kind=kind, length=length, request_id="once")
    assert (told.call.extension_minutes, told.call.judge) == (minutes, "Kim")
    assert (table(desk, 1).clock.extension_minutes, table(desk, 1).calls) == (minutes, 1)


def test_the_service_times_a_call_and_the_table_goes_back_to_its_turns(desk, judge, clock):
    judge.floor.set_table_status(
        **OPEN, table=2, status=rpc.TABLE_STATUS_EXTRA_TURNS, covering="me"
    )
    for time in ("10:10:00", "10:11:00"):
        clock(f"2026-06-13T{time}Z")
        judge.floor.set_table_status(**OPEN, table=2, status=rpc.TABLE_STATUS_JUDGE_PRESENT)
    desk.head.floor.set_table_status(**OPEN, table=2, status=rpc.TABLE_STATUS_EXTRA_TURNS)
    desk.service.restart()
    clock("2026-06-13T10:12:20Z")
    there = table(desk, 2)
    assert (there.judge, there.judge_seconds) == ("Kim", 140)
    told = judge.floor.log_call(**OPEN, table=2)
    assert (told.call.seconds, told.call.extension_minutes) == (140, 3)
    assert (told.table.status, told.table.covering) == (rpc.TABLE_STATUS_EXTRA_TURNS, "Kim")


def test_call_penalties_and_extension_go_in_together_or_not_at_all(desk, judge):
    given = [{"player": "lin", "infraction": "GRV"}, {"player": "marsh", "infraction": "nonsense"}]
    with refused("BAD_QUESTION", "not an infraction"):
        judge.floor.log_call(**OPEN, table=1, length="3", penalties=given)
    with refused("BAD_REQUEST", "Tev Lindqvist is not at table 1"):
        judge.floor.log_call(**OPEN, table=1, penalties=[{"player": "tev", "infraction": "GRV"}])
    assert not desk("ListPenalties").penalties
    assert not table(desk, 1).clock.extension_minutes
    given[1]["infraction"] = "ftmgs"
    call = judge.floor.log_call(
        **OPEN, table=1, length="3", note="No go again", penalties=given
    ).call
    assert (call.kind, call.extension_minutes) == (kinds.CALL_KIND_PENALTY, 3)
    assert [
        (e.player, e.infraction, e.judge, e.reason) for e in desk("ListPenalties").penalties
    ] == [
        ("Ada Lind", "game-rules-violation", "Kim", "No go again"),
        ("Bo Marsh", "failure-to-maintain-game-state", "Kim", "No go again"),
    ]
    with refused("NOT_PERMITTED", "Only Kim or the head judge"):
        desk.judge().floor.strike_call(**OPEN, entry=call.entry)
    assert len(judge.floor.strike_call(**OPEN, entry=call.entry).notes) == 2
    assert not judge.floor.list_calls(**OPEN).calls
    assert not table(desk, 1).clock.extension_minutes


def test_a_heavy_penalty_waits_for_the_head_judge_and_is_then_served(desk, judge):
    asked = [{"player": "B", "infraction": "shuffling-error"}]
    call = judge.floor.log_call(**OPEN, table=1, length="2", penalties=asked).call
    (waiting,) = desk("GetFloor").referrals
    assert (waiting.penalty.level, waiting.judge, call.extension_minutes) == ("IP2", "Kim", 2)
    assert not desk("ListPenalties").penalties
    assert not desk("GetFloor", desk.service.role(pb.ROLE_SPECTATOR, "")).referrals
    for _ in range(2):
        desk("DecideReferral", entry=waiting.entry, uphold=True, request_id="once")
    with refused("BAD_REQUEST", "no longer waits"):
        desk("DecideReferral", entry=waiting.entry, reason="second thoughts")
    (given,) = judge.floor.list_calls(**OPEN).calls[0].penalties
    assert (given.player, given.level, given.judge) == ("Bo Marsh", "IP2", "head judge")
    assert [(e.due_round, e.due_table) for e in desk("ListPenalties").penalties] == [(1, 1)]
    for _ in range(2):
        assert desk("ServePenalty", judge, player="bo", request_id="again").penalty.served
    assert not table(desk, 1).due
    desk("ServePenalty", judge, player="bo", undo=True)
    assert len(table(desk, 1).due) == 1
    desk("ServePenalty", judge, player="bo")
    name = desk.open(1, 1)
    say(desk.head, "A end", match=name)
    assert desk.head.ask(name, "show B hand").number == 4


def test_a_served_loss_still_decides_its_table(desk, judge):
    desk("GivePenalty", player="ada", infraction="3.1", circumstance="over-ten-minutes")
    desk("ServePenalty", player="ada")
    assert (table(desk, 1).winner, list(table(desk, 1).due)) == ("B", [])


def test_play_stands_is_appealed_once(desk, judge):
    call = judge.floor.log_call(**OPEN, table=1, note="Play stands").call
    appeal = judge.floor.appeal_call(**OPEN, entry=call.entry, note="It was announced").referral
    with refused("BAD_REQUEST", "appealed already"):
        judge.floor.appeal_call(**OPEN, entry=call.entry)
    with refused("BAD_REQUEST", "Say why"):
        desk("DecideReferral", entry=appeal.entry)
    desk("DecideReferral", entry=appeal.entry, reason="The trigger resolves")
    assert not desk("GetFloor").referrals
    assert rows(judge.floor.export_calls(**OPEN).csv)[1][10] == "appeal: overturned"


def test_an_overturned_calls_penalty_is_struck_with_it_and_stays_in_sight(desk, judge):
    both = [{"player": each, "infraction": "GRV"} for each in "AB"]
    call = judge.floor.log_call(**OPEN, table=1, penalties=both).call
    ada, bo = (each.entry for each in call.penalties)
    appeal = {"entry": judge.floor.appeal_call(**OPEN, entry=call.entry).referral.entry}
    with refused("BAD_REQUEST", "Only the penalties of a call that is overturned"):
        desk("DecideReferral", **appeal, uphold=True, strike=[ada])
    desk("DecideReferral", **appeal, reason="It was legal", strike=[ada])
    ledger, (call,) = desk("ListPenalties"), judge.floor.list_calls(**OPEN).calls
    for each in (ledger, call):
        assert [e.entry for e in each.penalties] == [bo]
        assert [(e.entry, e.strike.reason) for e in each.struck] == [(ada, "It was legal")]
    assert {(each[7], each[15]) for each in rows(desk("ExportPenalties").csv)[1:]} == {
        ("warning (struck)", "It was legal"),
        ("warning", ""),
    }
    assert ": It was legal)" in rows(judge.floor.export_calls(**OPEN).csv)[1][9]


def test_the_exports_say_each_penalty_in_words_after_their_codes(desk, judge):
    judge.floor.log_call(**OPEN, table=1, penalties=[{"player": "A", "infraction": "HCE"}])
    desk("GivePenalty", player="Ada Lind", infraction="tardiness")
    desk("ServePenalty", player="Ada Lind")
    desk("GivePenalty", player="Ada Lind", infraction="SE")
    missed = desk("GivePenalty", player="Ada Lind", infraction="MT", circumstance="advantage")
    desk("StrikePenalty", entry=missed.penalty.entry, reason="It was announced")
    headings, *given = rows(desk("ExportPenalties").csv)
    assert ",".join(headings) == (
        "Time,Round,Table,Player,Player ID,Infraction,Circumstance,Penalty,Served in,Reason,Judge,"
        "Judge ID,Served by hand,Struck,Struck by,Why struck,"
        "Infraction in words,Circumstance in words,Status,Referred by"
    )
    assert [(each[5], each[12], each[16], each[18]) for each in given] == [
        ("hidden-card-error", "", "Hidden Card Error", "Stands"),
        ("tardiness", "yes", "Tardiness", "Served"),
        ("shuffling-error", "", "Shuffling Error", "To be served in round 1, at table 1"),
        ("missed-trigger", "", "Missed Trigger", "Struck, and does not count"),
    ]
    assert given[-1][6::11] == ["advantage", "Their own trigger, and missing it helped them"]
    call = rows(judge.floor.export_calls(**OPEN).csv)[1]
    assert call[9] == "Ada Lind: warning for hidden-card-error"
    assert call[12] == "Ada Lind: warning for Hidden Card Error"


@pytest.mark.parametrize("infraction", ["GRV", "SE"])
def test_a_calls_penalty_is_appealed_with_its_call_even_if_it_was_referred(desk, judge, infraction):
    asked = [{"player": "A", "infraction": infraction}]
    call = judge.floor.log_call(**OPEN, table=1, penalties=asked).call
    for each in call.referrals:
        desk("DecideReferral", entry=each.entry, uphold=True)
    (given,) = desk("ListPenalties").penalties
    assert judge.floor.appeal_call(**OPEN, entry=given.entry).referral.call == call.entry
    judge.floor.strike_call(**OPEN, entry=call.entry)
    assert judge.floor.appeal_call(**OPEN, entry=given.entry).referral.call == given.entry


def test_a_penalty_that_is_struck_in_a_match_stays_in_sight(desk, judge):
    (match,) = desk("OpenTables", table=1, heroes=["Wren", "Osk"]).matches
    say(desk.head, "judge penalty A GRV", match=match)
    (given,) = desk("ListPenalties").penalties
    say(desk.head, f"judge strike {given.entry}; reason The wrong player", match=match)
    ledger = desk("ListPenalties")
    assert not ledger.penalties
    assert [(e.player, e.table, e.strike.reason) for e in ledger.struck] == [
        ("Ada Lind", 1, "The wrong player")
    ]


def test_a_finished_table_earns_no_time_and_serves_no_penalty(desk, judge):
    with refused("BAD_REQUEST", "Di Marsh is not at table 1"):
        judge.floor.set_table_status(**OPEN, table=1, winner="Di Marsh")
    told = judge.floor.set_table_status(**OPEN, table=1, winner="marsh").table
    assert (told.status, told.winner) == (rpc.TABLE_STATUS_FINISHED, "B")
    assert results(desk)[0]["Winner"] == "Bo Marsh"
    asked = [{"player": "bo", "infraction": "decklist-error"}]
    call = judge.floor.log_call(**OPEN, table=1, length="5", penalties=asked).call
    assert (call.extension_minutes, call.penalties[0].deferred) == (0, True)
    assert [each.number for each in judge.floor.pick_tables(**OPEN, count=2).tables] == [2]
    undone = judge.floor.set_table_status(**OPEN, table=1, status=rpc.TABLE_STATUS_PLAYING).table
    assert (undone.status, undone.winner) == (rpc.TABLE_STATUS_PLAYING, "")


def test_players_who_have_had_no_deck_check_are_picked_first(judge):
    judge.floor.log_call(**OPEN, table=1, kind=kinds.CALL_KIND_DECK_CHECK)
    assert {judge.floor.pick_tables(**OPEN).tables[0].number for _ in range(12)} == {2}


def test_a_days_calls_with_the_disputes_of_recorded_tables(desk, judge, clock):
    judge.floor.log_call(**OPEN, table=2, length="2:10", note="=cmd()")
    name, watched = desk.open(1, 1), judge.floor.watch_disputes()
    desk.service.table("A play Skipping Stone", "judge dispute", match="friendly")
    clock("2026-06-13T10:05:00Z")
    say(judge, "judge dispute; reason Drew five", match=name)
    both = next(each.disputes for each in watched if len(each.disputes) == 2)
    assert [(e.match, e.stage) for e in both] == [
        ("friendly", stages.DISPUTE_STAGE_OPEN),
        (name, stages.DISPUTE_STAGE_OPEN),
    ]
    for line in ("judge propose: judge penalty A HCE", "judge apply; took 3:30"):
        say(judge, line, match=name)
    assert next(each.disputes for each in watched if len(each.disputes) == 1)[0].match == "friendly"
    clock("2026-06-14T09:00:00Z")
    judge.floor.log_call(**OPEN, kind=kinds.CALL_KIND_OTHER)
    files = judge.floor.export_calls(**OPEN, day="2026-06-13")
    assert [each[4:10] for each in rows(files.csv)[1:]] == [
        ["rules question", "'=cmd()", "Kim", "130", "3", ""],
        ["penalty", "Drew five", "Kim", "210", "4", "Ada Lind: warning for hidden-card-error"],
    ]
    assert rows(files.summary_csv)[1] == ["1", "1", "1", "0", "0", "0", "2", "340", "7"]
    assert "judge Kim" in judge.evidence.get_report(match=name).html


def test_a_logged_call_answers_the_players_and_is_counted_once(desk, judge, clock):
    name = desk.open(1, 1)
    screen = desk.service.role(pb.ROLE_TABLE_SCREEN, name)
    screen.pad.call_judge(match=name)
    judge.floor.set_table_status(**OPEN, table=1, status=rpc.TABLE_STATUS_JUDGE_PRESENT)
    assert screen.state(name).docket.judge == "Kim"
    clock("2026-06-13T10:02:04Z")
    assert not judge.floor.log_call(**OPEN, table=1, length="2").table.dispute
    docket = screen.state(name).docket
    assert (docket.judge, docket.clock.extension_minutes) == ("", 2)
    assert len(judge.floor.list_calls(**OPEN).calls) == 1

    asked = [{"player": "bo", "infraction": "slow-play", "reason": "a long think"}]
    call = judge.floor.log_call(**OPEN, table=1, penalties=asked).call
    (given,) = screen.state(name).docket.floor_penalties
    assert (given.player, given.infraction, given.reason) == ("Bo Marsh", "slow-play", "")
    appeal = judge.floor.appeal_call(**OPEN, entry=call.entry).referral
    assert screen.state(name).docket.appeal == "An appeal waits for the head judge."
    desk("DecideReferral", entry=appeal.entry, reason="Play was not slow")
    assert screen.state(name).docket.appeal == (
        "The head judge overturned the appealed ruling. Bo Marsh's caution for slow play stands."
    )

    judge.floor.set_table_status(**OPEN, table=1, winner="Ada Lind")
    assert screen.state(name).docket.ended == "Ada Lind won."
    assert not screen.state(name).docket.appeal
    heading, first, *_ = rows(desk("ExportResults").csv)
    assert first[heading.index("Signed off")] == ""
    clock("2026-06-13T11:00:00Z")
    desk.pair(2, "Ada Lind,Di Marsh", "Tev Lindqvist,Bo Marsh")
    assert screen.state(name).docket.ended == "Ada Lind won. Round 1 is over."


def test_a_tables_appeal_outlasts_a_call_and_a_result_and_is_no_call_itself(desk, judge):
    name = desk.open(1, 1)
    screen = desk.service.role(pb.ROLE_TABLE_SCREEN, name)
    screen.pad.call_judge(match=name, appellant="B")
    assert [each.appellant for each in next(judge.floor.watch_disputes()).disputes] == ["B"]
    assert not judge.floor.list_calls(**OPEN).calls
    logged = judge.floor.log_call(**OPEN, table=1, penalties=[{"player": "B", "infraction": "GRV"}])
    assert logged.table.appellant == "B"
    assert judge.floor.set_table_status(**OPEN, table=1, winner="A").table.appellant == "B"
    asked = {**OPEN, "entry": logged.call.penalties[0].entry, "request_id": "1"}
    first, again = (judge.floor.appeal_call(**asked).referral for _ in range(2))
    assert (first, first.call) == (again, logged.call.entry)
    assert not table(desk, 1).dispute
    assert screen.state(name).docket.appeal == "An appeal waits for the head judge."
    assert [each.entry for each in judge.floor.list_calls(**OPEN).calls] == [logged.call.entry]


@pytest.mark.parametrize("uphold", [True, False])
def test_a_penalty_with_no_call_is_appealed_once(desk, judge, uphold):
    name = desk.open(1, 1)
    screen = desk.service.role(pb.ROLE_TABLE_SCREEN, name)
    entry = desk("GivePenalty", player="bo", infraction="slow-play").penalty.entry
    appeal = judge.floor.appeal_call(**OPEN, entry=entry).referral
    with refused("BAD_REQUEST", "appealed already"):
        judge.floor.appeal_call(**OPEN, entry=entry)
    screen.pad.call_judge(match=name, appellant="B")
    strike = [] if uphold else [entry]
    desk("DecideReferral", entry=appeal.entry, uphold=uphold, reason="Secret", strike=strike)
    assert not table(desk, 1).dispute
    assert len(desk("ListPenalties").penalties) == uphold
    assert screen.state(name).docket.appeal == (
        f"The head judge {'upheld' if uphold else 'overturned'} Bo Marsh's caution for slow play."
    )
    listed = judge.floor.list_calls(**OPEN)
    assert (list(listed.calls), [(e.call, e.upheld) for e in listed.appeals]) == (
        [],
        [(entry, uphold)],
    )


def test_a_tables_screen_is_woken_by_a_floor_penalty_and_by_its_appeal(desk, judge):
    name = desk.open(1, 1)
    screen = desk.service.role(pb.ROLE_TABLE_SCREEN, name)
    updates = screen.watch(name)
    next(updates)
    entry = desk("GivePenalty", player="bo", infraction="slow-play").penalty.entry
    assert [each.entry for each in next(updates).docket.floor_penalties] == [entry]
    appeal = judge.floor.appeal_call(**OPEN, entry=entry).referral
    assert "waits" in next(updates).docket.appeal
    desk("DecideReferral", entry=appeal.entry, uphold=True)
    assert "upheld" in next(updates).docket.appeal
    updates.close()


def test_a_spoken_ruling_is_appealed_by_its_table(judge):
    assert judge.floor.appeal_call(**OPEN, table=2).referral.table == 2
    with refused("NOT_FOUND", "no call or penalty"):
        judge.floor.appeal_call(**OPEN)


@pytest.mark.parametrize("ruling_first", [True, False])
def test_a_ruling_and_the_call_around_it_give_their_time_once(desk, judge, clock, ruling_first):
    name = desk.open(1, 1)
    judge.floor.set_table_status(**OPEN, table=1, status=rpc.TABLE_STATUS_JUDGE_PRESENT)
    for line in ("judge dispute", "judge propose: judge penalty A GRV"):
        say(judge, line, match=name)
    clock("2026-06-13T10:02:30Z")
    if ruling_first:
        say(judge, "judge apply", match=name)
    judge.floor.log_call(**OPEN, table=1)
    if not ruling_first:
        say(judge, "judge apply", match=name)
    assert table(desk, 1).clock.extension_minutes == 3


def test_the_head_judge_takes_a_name_in_the_middle_of_a_ruling(desk, judge):
    name = desk.open(1, 1)
    for line in ("judge dispute", "judge propose: judge penalty A GRV"):
        say(desk.head, line, match=name)
    desk.head.join.set_name(name="Mo")
    with refused("NOT_PERMITTED", "change a name"):
        judge.join.set_name(name="Mo")
    desk.service.restart()
    say(desk.head, "judge propose: judge penalty B FTMGS", match=name)
    say(desk.head, "judge apply", match=name)
    assert {each.judge for each in desk("ListPenalties").penalties} == {"Mo"}


def test_a_part_of_a_name_must_fit_one_player(desk, judge):
    def found(text):
        return desk("GivePenalty", player=text, infraction="MT").penalty.player

    assert [*map(found, ("lind", "qvist", "marsh, d"))] == ["Ada Lind", "Tev Lindqvist", "Di Marsh"]
    with refused("BAD_REQUEST", "could be Bo Marsh or Di Marsh"):
        found("marsh")
    assert len(judge.player.list_players(**OPEN, query="lind").players) == 2


def test_infractions_are_found_by_initials_and_by_what_happened(service):
    def first(query):
        found = service.head.ruling.list_infractions(game="flesh-and-blood", query=query)
        return found.infractions[0].rule

    asked = (
        "grv",
        "HCE",
        "extra card",
        "drew 5 cards",
        "saw the top card",
        "late",
        "forgot a trig",
    )
    assert [first(e) for e in asked] == [f"PPG {n}" for n in (2.1, 2.5, 2.5, 2.5, 2.4, 3.1, 2.3)]


def test_only_a_round_in_which_nothing_happened_is_deleted(desk, judge):
    desk.pair(9, "Ada Lind,Di Marsh")
    assert [each.number for each in desk("DeleteRound", round=9).event.rounds] == [1]
    assert desk("GetFloor").round.number == 1
    desk("SetClock", reset=True)
    judge.floor.log_call(**OPEN, table=1)
    with refused("BAD_REQUEST", "has a call"):
        desk("DeleteRound", round=1)


def test_an_event_may_have_any_name(service, tmp_path):
    head, names = service.head, ("Bob's Armory: 12", "Bob's Armory: 12/31")
    for name in names:
        head.event.create_event(event=name, header="game: flesh-and-blood", level=pb.LEVEL_CASUAL)
        head.event.import_pairings(event=name, round=1, csv=b"1,Al,Bo")
    typed = "bob\u2019s armory 12/31"
    (match,) = head.event.open_tables(event=typed, table=1, heroes=["Wren", "Osk"]).matches
    receipt = say(head, "A concede", match=match).receipt
    assert [head.event.get_floor(event=e).tables[0].winner for e in names] == ["", "B"]
    assert len(head.evidence.export_archive(event=names[0]).streams) == 1
    (tmp_path / "a.gz").write_bytes(head.evidence.export_archive(event=typed).archive)
    verified = run("verify", tmp_path / "a.gz", "--receipt", f"{match}:{receipt.hash}")
    assert verified.returncode == 0, verified.stdout + verified.stderr


def test_a_tables_screen_is_told_the_records_winner_before_a_reported_one(desk, judge):
    name = desk.open(1, 1)
    judge.floor.set_table_status(**OPEN, table=1, winner="Ada Lind")
    desk.head.declare(name, "A concede")
    assert desk.head.state(name).docket.ended == "Bo Marsh won."
