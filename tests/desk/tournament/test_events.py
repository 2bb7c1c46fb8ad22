"""Events through the API: tables, the ledger across matches, clocks and exports."""

import csv
import io

import pytest

from support import matches
from support.desk import call, docket, say
from support.services import refused
from tablejudge.v1 import docket_pb2 as stages
from tablejudge.v1 import match_pb2 as pb

SCENARIO = "option mission: seize-ground\noption territory: battleline\noption encounter: 1"


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def suggested(desk, match, seat, infraction):
    told = call(desk.head, "SuggestPenalty", match=match, seat=seat, infraction=infraction)
    return told.suggestion.level


@pytest.mark.parametrize(
    ("zone", "third"), [("Pacific/Auckland", "warning"), ("UTC", "IP2"), ("america/denver", "IP2")]
)
def test_repeats_follow_the_player_and_end_with_the_events_day(desk, clock, zone, third):
    """Midnight in Auckland is 12:00 UTC in June."""
    desk.create(time_zone=zone)
    for number, time, players, seat in ((1, "09", "Ana,Bo", "A"), (2, "11", "Cy,ana", "B")):
        clock(f"2026-06-13T{time}:30:00Z")
        desk.pair(number, players)
        say(desk.head, f"judge penalty {seat} 2.1", match=desk.open(number, 1))
    desk.service.restart()
    clock("2026-06-13T12:30:00Z")
    desk.pair(3, "Bo,Ana")
    name = desk.open(3, 1)
    assert [suggested(desk, name, seat, "2.1") for seat in "AB"] == ["warning", third]
    say(desk.head, "judge pénalty B 2.1", match=name)
    ledger = desk("ListPenalties", player="ANA").penalties
    assert [(e.round, e.level) for e in ledger] == [(1, "warning"), (2, "warning"), (3, third)]


def test_a_rewind_keeps_a_penalty_in_the_ledger_and_a_strike_takes_it_out(desk):
    desk.create()
    desk.pair(1, "Ana,Bo")
    name = desk.open(1, 1)
    for line in ("[jab] A play Skipping Stone", "[pen] judge penalty A 3.8", "judge rewind jab"):
        say(desk.head, line, match=name)
    assert [each.player for each in desk("ListPenalties").penalties] == ["Ana"]
    say(desk.head, "judge strike pen", match=name)
    assert not desk("ListPenalties").penalties


def test_a_loss_after_the_result_is_served_at_the_next_table_and_not_on_a_bye(desk):
    desk.create()
    desk.pair(1, "Ana,Bo")
    first = desk.open(1, 1)
    for line in ("judge award draw", "judge sign", "judge penalty B improper-concession"):
        say(desk.head, line, match=first)
    desk.pair(2, "Ana,Cy", "Bo,BYE")
    desk.pair(3, "Cy,Ana", "Bo,Di")
    assert [[e.player for e in table.due] for table in desk("GetFloor").tables] == [[], ["Bo"]]
    assert desk.head.match(desk.open(3, 2)).match.winner == "B"
    assert not desk("GetFloor").tables[1].due
    desk.pair(4, "Bo,Ana")
    assert desk.head.match(desk.open(4, 1)).match.winner == ""
    assert len(desk("ListPenalties").penalties) == 1


def test_a_late_player_is_penalised_before_any_match_exists(desk):
    desk.create()
    desk.pair(1, "Ana,Bo", "Cy,Di")
    judge, late = desk.judge(), {"player": "Ana", "infraction": "tardiness"}
    assert desk("GivePenalty", judge, **late, dry_run=True).suggestion.level == "IP2"
    for _ in range(2):
        given = desk("GivePenalty", judge, **late, request_id="once").penalty
    assert [(e.level, e.table) for e in desk("ListPenalties").penalties] == [("IP2", 1)]
    name = desk.open(1, 1)
    for line in ("set A hand 0", "A end"):
        say(desk.head, line, match=name)
    assert desk.head.ask(name, "show A hand").number == 3
    with refused("NOT_PERMITTED", "head judge confirms"):
        desk("GivePenalty", judge, player="Cy", infraction="cheating")
    with refused("BAD_REQUEST", "needs a reason"):
        desk("GivePenalty", player="Cy", infraction="cheating", level="warning")
    with refused("BAD_REQUEST", "Did you mean Ana"):
        desk("GivePenalty", player="Anna", infraction="cheating")
    desk("StrikePenalty", entry=given.entry, reason="the wrong table")
    assert not desk("ListPenalties").penalties


def test_two_late_players_both_lose_and_a_disqualified_one_is_noticed(desk):
    desk.create()
    desk.pair(1, "Ana,Bo", "Cy,Di")
    for player in ("Ana", "Bo"):
        desk("GivePenalty", player=player, infraction="3.1", circumstance="over-ten-minutes")
    desk("GivePenalty", player="Cy", infraction="cheating")
    assert [desk.head.match(desk.open(1, n)).match.winner for n in (1, 2)] == ["nobody", "B"]
    (warning,) = desk.pair(2, "Ana,Cy").warnings
    assert warning == "Cy was disqualified, and is paired at table 1 of round 2."


def test_one_scenario_for_every_table_of_a_round(desk):
    desk.create("game: first-blood", pb.LEVEL_CASUAL)
    desk.pair(1, "Ana,Bo", "Cy,Di", "Ed,Flo")
    with refused("BAD_SETUP", "hold-hands"):
        desk("UpdateRound", round=1, header="option mission: hold-hands")
    desk("UpdateRound", round=1, header=SCENARIO)
    with refused("BAD_SETUP", "Every table of round 1 plays with"):
        desk.head.create_match("open/1/3", "option mission: 6\noption territory: 6")
    names = desk("OpenTables").matches
    assert list(names) == ["open/1/1", "open/1/2", "open/1/3"]
    assert {desk.head.ask(name, "show territory").word.lower() for name in names} == {"battleline"}
    with refused("BAD_REQUEST", "Table 1 of round 1 is open"):
        desk("UpdateRound", round=1, header="")


def test_a_table_takes_its_rounds_level_and_keeps_its_players(desk):
    assert desk.create("game: flesh-and-blood\noption format: blitz").minutes == 35
    desk.pair(1, "Ana,Bo", "Cy,Di")
    desk("UpdateEvent", level=pb.LEVEL_PROFESSIONAL)
    desk.pair(2, "Ana,Cy")
    made = [desk.head.create_match(f"open/{n}/1", matches.SEATS).setup for n in (1, 2)]
    assert [each.level for each in made] == [pb.LEVEL_COMPETITIVE, pb.LEVEL_PROFESSIONAL]
    assert dict(docket(desk.head, "open/2/1").players) == {"A": "Ana", "B": "Cy"}
    with refused("BAD_REQUEST", "has no table 3"):
        desk.head.create_match("open/1/3", matches.SEATS)
    with refused("BAD_REQUEST", "already recorded at table 1"):
        desk.pair(1, "Ana,Di", "Cy,Bo")
    with refused("BAD_REQUEST", "Round 1 has begun"):
        desk.pair(1, "Ana,Bo", "Cy,Ed")
    desk("ImportPairings", round=1, csv=b"1,Ana,Bo\n2,Cy,Ed", replace=True)
    (problem,) = desk("OpenTables", round=1).problems
    assert problem.startswith("Table 2:")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"time_zone": "Pacific/Aukland"}, "Did you mean Pacific/Auckland"),
        ({"time_zone": "../../etc/passwd"}, "not a time zone"),
        ({"header": "game: chess"}, "not installed"),
        ({"header": "game: clash\nseed: 4"}, "no `seat`, `deck`, `seed`"),
        ({"header": "game: flesh-and-blood\noption fromat: blitz"}, "Did you mean format"),
        ({"level": pb.LEVEL_UNSPECIFIED}, "needs a level"),
        ({"minutes": -1}, "A round lasts"),
    ],
)
def test_a_bad_event_is_refused(desk, fields, words):
    with pytest.raises(Exception, match=words):
        desk.create(**fields)
    assert not call(desk.head, "ListEvents").events


def test_the_round_clock_reaches_every_table_and_its_screen(desk, clock):
    clock("2026-06-13T10:00:00Z")
    desk.create()
    desk.pair(1, "Ana,Bo", "Cy,Di")
    name = desk.open(1, 1)
    screen = desk.service.role(pb.ROLE_TABLE_SCREEN, name).watch(name)
    assert not next(screen).docket.clock.running
    desk("SetClock", elapsed_seconds=60)
    assert next(screen).docket.clock.remaining_ms == 54 * 60_000
    with refused("BAD_REQUEST", "Reset it first"):
        desk("SetClock")
    say(desk.head, "judge extend 3:20", match=name)
    for _ in range(2):
        desk("ExtendTable", table=2, delay="6:10", deck_check=True, request_id="once")
    clock("2026-06-13T10:50:00Z")
    left = [table.clock.remaining_ms // 60_000 for table in desk("GetFloor").tables]
    assert left == [4 + 4, 4 + 10]


def test_extra_time_is_taken_back_latest_first_and_a_calls_time_stays(desk):
    desk.create()
    desk.pair(1, "Ana,Bo")
    for minutes in ("2", "30"):
        desk("ExtendTable", table=1, delay=minutes)
    desk.head.floor.log_call(event="open", table=1, extension_minutes=5)
    for _ in range(2):
        table = desk("ExtendTable", table=1, take_back=True, request_id="once").table
        assert table.clock.extension_minutes == 2 + 5
    desk("ExtendTable", table=1, take_back=True)
    with refused("BAD_REQUEST", "when that call is struck"):
        desk("ExtendTable", table=1, take_back=True)
    desk.service.stop()
    desk.service.start()
    assert desk("GetFloor", by=desk.service.head).tables[0].clock.extension_minutes == 5


def test_the_floor_is_live(desk):
    desk.create()
    desk.pair(1, "Ana,Bo", "Cy,Di")
    name = desk.open(1, 2)
    floor = desk("WatchFloor")
    first = next(floor)
    assert (first.whole, [table.opened for table in first.tables]) == (True, [False, True])
    desk.head.declare_batch(name, ["A play Breaker; pitch red", "resolve", "judge dispute"])
    (table,) = next(floor).tables
    assert (table.number, table.flags, table.dispute) == (2, 1, stages.DISPUTE_STAGE_OPEN)
    assert [(seat.player, seat.score) for seat in table.seats] == [("Cy", 20), ("Di", 14)]
    assert desk("GetFloor", desk.service.role(pb.ROLE_SPECTATOR, "")).tables[1].flags == 0
    desk.pair(2, "Ana,Cy")
    assert next(floor).round.number == 2


def test_exports_hold_no_formula(desk, clock):
    clock("2026-06-13T20:30:00Z")
    desk.create(time_zone="Pacific/Auckland")
    desk.pair(1, '"=SUM(1,2)",@Bo', "Zoë;=1+1,-Di", "+Ed,")
    name = desk.open(1, 1)
    for line in ("judge penalty A slow-play; reason =cmd()", "A concede", "judge sign"):
        receipt = say(desk.head, line, match=name).receipt
    results = rows(desk("ExportResults").csv)
    assert [(e["Player 1"], e["Player 2"], e["Result"], e["Winner"]) for e in results] == [
        ("'=SUM(1,2)", "'@Bo", "win", "'@Bo"),
        ("Zoë;'=1+1", "'-Di", "", ""),
        ("'+Ed", "", "bye", "'+Ed"),
    ]
    assert (results[0]["Signed off"], results[0]["Receipt"]) == ("yes", f"{name}:4:{receipt.hash}")
    (row,) = rows(desk("ExportPenalties").csv)
    assert (row["Player"], row["Penalty"], row["Reason"]) == ("'=SUM(1,2)", "caution", "'=cmd()")
    assert row["Time"] == "2026-06-14 08:30:00+12:00"


@pytest.mark.parametrize(("found_at", "due_in"), [("10:30", 2), ("11:00", 3), ("11:40", 3)])
def test_a_loss_that_comes_to_light_late_is_not_due_in_a_finished_round(
    desk, clock, found_at, due_in
):
    desk.create()
    desk.pair(1, "Ana,Bo")
    first = desk.open(1, 1)
    say(desk.head, "judge award draw", match=first)
    for number, start in ((2, "10:00"), (3, "11:30")):
        desk.pair(number, "Ana,Bo")
        if start < found_at:
            clock(f"2026-06-13T{start}:00Z")
            desk("SetClock", round=number)
    clock(f"2026-06-13T{found_at}:00Z")
    say(desk.head, "judge penalty B improper-concession", match=first)
    assert [n for n in (2, 3) if desk("GetFloor", round=n).tables[0].due] == [due_in]


@pytest.mark.parametrize(("late", "hands"), [(["Ana"], [3, 4]), (["Ana", "Bo"], [4, 4])])
def test_two_late_players_equal_intellect_penalties_change_nothing(desk, late, hands):
    desk.create()
    desk.pair(1, "Ana,Bo")
    for player in late:
        assert desk("GivePenalty", player=player, infraction="tardiness").penalty.level == "IP2"
    name = desk.open(1, 1)
    say(desk.head, "A end", match=name)
    assert [desk.head.ask(name, f"show {seat} hand").number for seat in "AB"] == hands
    assert not desk("GetFloor").tables[0].due


def test_a_spectator_cannot_scout_a_signed_off_table_until_the_records_are_open(desk):
    desk.create()
    desk.pair(1, "Ana,Bo")
    name = desk.open(1, 1)
    for line in ("set A hand Rockslide", "B concede"):
        say(desk.head, line, match=name)
    with refused("NOT_PERMITTED", "A signature is final"):
        desk.service.role(pb.ROLE_SCRIBE, name).declare(name, "A sign")
    say(desk.head, "judge sign", match=name)
    spectator = desk.service.role(pb.ROLE_SPECTATOR, "")
    told = str([list(spectator.entries(name)), spectator.state(name)])
    assert ("B concede" in told, "Rockslide" in told) == (True, False)
    with refused("NOT_PERMITTED"):
        spectator.export(name)
    desk("UpdateEvent", open_records=True)
    assert "Rockslide" in spectator.export(name)


def test_a_judge_strikes_only_their_own_penalty_and_only_until_it_is_appealed(desk):
    desk.create()
    desk.pair(1, "Ana,Bo")
    kim, lee = desk.judge(), desk.judge()
    first, second = (
        desk("GivePenalty", by=kim, player=each, infraction="slow-play").penalty.entry
        for each in ("Ana", "Bo")
    )
    with refused("NOT_PERMITTED", "Only the judge who gave it"):
        desk("StrikePenalty", by=lee, entry=first, reason="a slip")
    desk("StrikePenalty", by=kim, entry=first, reason="a slip")
    kim.floor.appeal_call(event="open", entry=second, note="Bo objects")
    with refused("NOT_PERMITTED", "It has been appealed"):
        desk("StrikePenalty", by=kim, entry=second, reason="a slip")
    assert [each.player for each in desk("ListPenalties").penalties] == ["Bo"]
