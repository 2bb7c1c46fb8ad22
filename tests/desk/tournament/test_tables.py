"""An event's tables: who sits where, pairing them again, their clocks, and damage."""

import threading

import pytest

from support import services
from support.desk import call, damage, docket, results, say
from support.services import refused
from tablejudge.judge.desk.tournament.files import pairings
from tablejudge.v1 import match_pb2 as pb


@pytest.mark.parametrize(
    ("first", "second"), [("Bo", "Ann"), ("B", "A"), ("Poe", "Nan"), ("P2", "P1"), ("BoPoe", "A")]
)
def test_seats_in_another_order_keep_their_players(desk, first, second):
    desk.create()
    desk.pair(1, "Ann Lee,Bo Poe")
    name = desk.head.create_match("open/1/1", f"seat {first}: Osk\nseat {second}: Wren").name
    for line in (f"judge penalty {second} slow-play", f"{second} concede"):
        say(desk.head, line, match=name)
    assert results(desk)[0]["Winner"] == "Bo Poe"
    assert [each.player for each in desk("ListPenalties").penalties] == ["Ann Lee"]
    seats = desk("GetFloor").tables[0].seats
    assert [(each.player, each.hero[:3]) for each in seats] == [
        ("Bo Poe", "Osk"),
        ("Ann Lee", "Wre"),
    ]


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("seat Red: Osk\nseat Blue: Wren", "do not say who is who"),
        ("seat Lee: Osk\nseat Other: Wren", "do not say who is who"),
        ("seat Ann: Osk\nseat A: Wren", "do not say who is who"),
        ("seat A: Osk\nseat B: Wren", "Seat A is Ann Lee, and the pairings give Osk to Bo Lee"),
    ],
)
def test_seats_that_could_be_either_player_are_refused(desk, header, words):
    desk.create()
    file = b"Table,Player 1,Player 2,Hero 1,Hero 2\n1,Ann Lee,Bo Lee,Wren,Osk"
    desk("ImportPairings", round=1, csv=file)
    with refused("BAD_SETUP", words):
        desk.head.create_match("open/1/1", header)
    assert desk("OpenTables", table=1, heroes=["Osk", "Wren"]).matches


def test_a_running_round_is_replaced_only_on_request(desk):
    desk.create()
    desk.pair(1, "Ana,Bo", "Cy,Di")
    assert list(desk.pair(1, "Ana,Bo", "Cy,Ed").notes) == [
        "Round 1 was already paired. The file replaces table 2."
    ]
    desk("SetClock")
    assert not desk.pair(1, "Ana,Bo", "Cy,Ed", "Di,Flo").notes
    with refused("BAD_REQUEST", "Round 1 has begun, and the file changes table 1, 2 and 3"):
        desk.pair(1, "Ana,Cy")
    assert len(desk("GetFloor").tables) == 3
    assert desk("ImportPairings", round=1, csv=b"1,Ana,Cy", replace=True).rounds[0].tables == 1


def test_a_guessed_name_is_named_and_can_be_put_right(desk):
    desk.create()
    file = "Table,P1,ID 1,P2\n1,José Müller,7,Al\n".encode()
    (warning,) = desk("ImportPairings", round=1, csv=file + b"2,Ren\xe9,8,Cy\n").warnings
    assert "which is a guess. Check Jos" in warning
    assert not desk("ImportPairings", round=1, csv=file + "2,René,8,Cy\n".encode()).warnings
    assert [e.seats[0].player for e in desk("GetFloor").tables] == ["José Müller (7)", "René (8)"]


def test_other_calls_are_answered_while_pairings_are_read(desk, monkeypatch):
    desk.create()
    reading, answered, read = threading.Event(), threading.Event(), pairings.read

    def slowly(*arguments):
        reading.set()
        assert answered.wait(10)
        return read(*arguments)

    monkeypatch.setattr(pairings, "read", slowly)
    judge, importing = desk.judge(), threading.Thread(target=desk.pair, args=(1, "Ana,Bo"))
    importing.start()
    assert reading.wait(10)
    assert not desk("GetEvent", judge).event.rounds
    answered.set()
    importing.join()
    assert desk("GetEvent").event.rounds[0].tables == 1


def test_a_name_is_used_once_but_a_retry_is_safe(desk):
    assert desk.create(request_id="once") == desk.create(request_id="once")
    with refused("MATCH_EXISTS", "is taken"):
        desk.create()


def test_an_event_keeps_the_days_of_the_machine_that_creates_it(service):
    names = {"TABLEJUDGE_SERVER": service.address, "TABLEJUDGE_TOKEN": services.TOKEN}
    asked = ("event", "create", "open", "--game", "clash", "--level", "casual")
    assert "days by Pacific/Auckland" in services.run(*asked, TZ="Pacific/Auckland", **names).stdout


@pytest.mark.parametrize(
    ("format_", "minutes"), [("cc", 55), ("Classic Constructed", 55), ("sage", 35), ("upf", 0)]
)
def test_a_format_has_its_usual_length_by_any_name(desk, format_, minutes):
    assert desk.create(f"game: flesh-and-blood\noption format: {format_}").minutes == minutes


@pytest.mark.parametrize(("own", "minutes"), [({}, [55, 35, 35]), ({"minutes": 40}, [40, 40, 40])])
def test_the_usual_length_follows_the_format_until_a_clock_has_started(desk, own, minutes):
    desk.create("game: flesh-and-blood\noption format: cc", **own)
    desk.pair(1, "Ana,Bo")
    desk("SetClock")
    desk.pair(2, "Ana,Bo")
    event = desk("UpdateEvent", format="sealed").event
    assert [*(each.clock.minutes for each in event.rounds), event.minutes] == minutes


def test_a_result_that_players_report_is_no_call(desk):
    desk.create()
    desk.pair(1, "Ana,Bo")
    name = desk.open(1, 1)
    screen = desk.service.client(desk.head.grant(pb.ROLE_TABLE_SCREEN, match=name).token)
    screen.pad.call_judge(match=name, winner="A")
    assert desk("GetFloor").tables[0].report
    assert not desk.head.floor.list_calls(event="open").calls


def test_an_extension_reaches_a_tables_own_clock(desk):
    desk.create()
    desk.pair(1, "Ana,Bo")
    name = desk.open(1, 1)
    desk("ExtendTable", table=1, delay="4")
    say(desk.head, "judge clock 30", match=name)
    assert desk("ExtendTable", table=1, delay="10").table.clock.extension_minutes == 10
    assert docket(desk.head, name).clock.extension_minutes == 10


def test_a_damaged_match_fails_alone_and_is_shown(desk):
    desk.create()
    desk.pair(1, "Ana,Bo", "Cy,Di")
    for table in (1, 2):
        say(desk.head, "judge penalty A slow-play", match=desk.open(1, table))
    damage(desk.service, "match/open/1/1", 2)
    assert [bool(each.damage) for each in desk("GetFloor").tables] == [True, False]
    assert [each["Result"] for each in results(desk)] == ["damaged", "playing"]
    ledger = desk("ListPenalties")
    (warning,) = ledger.warnings
    assert ([each.player for each in ledger.penalties], "Ana or Bo" in warning) == (["Cy"], True)
    names = {"TABLEJUDGE_SERVER": desk.service.address, "TABLEJUDGE_TOKEN": services.TOKEN}
    assert "damaged: Entry 2" in services.run("event", "floor", "open", **names).stdout
    assert list(desk.pair(2, "Ana,Cy", "Di,Ed").warnings) == [
        warning,
        "Round 1 has no result for any table.",
    ]
    assert [list(each.warnings) for each in desk("GetFloor").tables] == [[warning], []]
    name = desk.open(2, 1)
    told = call(desk.head, "SuggestPenalty", match=name, seat="A", infraction="slow-play")
    assert warning in told.suggestion.working
    say(desk.head, "judge penalty A slow-play", words=warning, match=name)


def test_a_damaged_event_hides_no_other(desk):
    desk.create()
    call(desk.head, "CreateEvent", event="side", header="game: clash", level="LEVEL_CASUAL")
    damage(desk.service, "event/open", 1)
    listed = call(desk.head, "ListEvents")
    assert ([each.name for each in listed.events], len(listed.warnings)) == (["side"], 1)
