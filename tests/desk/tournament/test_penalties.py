"""Where and when an event's penalties take effect."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support.desk import Desk, call, docket, results, say
from support.services import Service
from tablejudge.judge.service.repository import matches

LOSS = "judge penalty A slow-play; level game loss; reason stalling"
LATE = {"player": "Ana", "infraction": "tardiness"}
VERY_LATE = LATE | {"circumstance": "over-ten-minutes"}


@pytest.fixture
def event(desk):
    desk.create()
    desk.pair(1, "Ana,Bo", "Cy,Di")
    return desk


def due(desk, number):
    return [
        (e.player, e.level) for table in desk("GetFloor", round=number).tables for e in table.due
    ]


def winner(desk, match):
    return desk.head.match(match).match.winner


def test_an_imported_match_brings_its_penalties(event, tmp_path):
    here = event.head.evidence
    with closing(Service(tmp_path / "spare.db")) as spare:
        there = spare.head.evidence
        there.import_archive(archive=here.export_archive(event="open").archive)
        name = Desk(spare).open(1, 1)
        spare.head.declare_batch(name, ["B concede", LOSS])
        event.pair(2, "Ana,Cy")
        second = event.open(2, 1)
        here.import_archive(archive=there.export_archive(match=name).archive)
    assert [(e.player, e.level) for e in event("ListPenalties").penalties] == [("Ana", "game loss")]
    assert winner(event, second) == "B"


def test_a_corrected_amend_leaves_a_game_loss_where_it_was(event):
    name = event.open(1, 1)
    event.head.declare_batch(name, ["[life] set B life 9", "A play Pebble Toss", "resolve", LOSS])
    event.pair(2, "Ana,Bo")
    say(event.head, "judge amend life: set B life 1", match=name)
    assert (winner(event, name), due(event, 2)) == ("A", [("Ana", "game loss")])
    say(event.head, "judge amend life: set B life 19", match=name)
    assert (winner(event, name), due(event, 2)) == ("B", [])


def test_an_undo_does_not_bring_back_a_struck_penalty(event):
    name = event.open(1, 1)
    event.head.declare_batch(name, ["A end", "[p] judge penalty A cheating", "judge strike p"])
    say(event.judge(), "undo", "illegal", "has been struck", match=name)
    assert not docket(event.head, name).penalties


def test_a_struck_loss_leaves_the_next_match(event):
    first = event.open(1, 1)
    event.head.declare_batch(first, ["B concede", f"[p] {LOSS}"])
    event.pair(2, "Ana,Bo")
    second = event.open(2, 1)
    assert winner(event, second) == "B"
    say(
        event.head,
        "judge strike p",
        words="of round 2 had not begun, and now serves no",
        match=first,
    )
    assert winner(event, second) == ""


def test_a_struck_penalty_that_has_been_played_under_is_left_to_the_judge(event):
    given = event("GivePenalty", **LATE).penalty
    name = event.open(1, 1)
    say(event.head, "A end", match=name)
    (note,) = event("StrikePenalty", entry=given.entry, reason="the wrong table").notes
    assert "still serves Ana's IP2" in note
    assert list(event("GetFloor").tables[0].warnings) == [note]
    say(event.head, note.split("`")[1], match=name)
    assert not event("GetFloor").tables[0].warnings


def test_a_penalty_for_a_table_that_has_begun_gives_the_line_to_enter(event):
    event.pair(2, "Ana,Bo")
    name = event.open(2, 1)
    say(event.head, "A end", match=name)
    (note,) = event("GivePenalty", round=1, **LATE).notes
    say(event.head, note.split("`")[1], match=name)
    assert (event.head.ask(name, "show A penalty").number, due(event, 2)) == (2, [])


@pytest.mark.parametrize("in_match", [False, True])
def test_two_judges_at_once_give_a_first_and_a_second_offence(desk, in_match):
    desk.create()
    desk.pair(1, *(f"a{n},b{n}" for n in range(1, 7)))
    one, other = desk.judge(), desk.judge()

    def away(judge, table):
        desk("GivePenalty", judge, player=f"a{table}", infraction="slow-play")

    def there(judge, table):
        say(judge, "judge penalty A slow-play", match=f"open/1/{table}")

    with ThreadPoolExecutor(2) as pool:
        for table in range(1, 7):
            desk.open(1, table)
            both = (
                pool.submit(away, one, table),
                pool.submit(there if in_match else away, other, table),
            )
            for each in both:
                each.result()
    assert [each.level for each in desk("ListPenalties").penalties] == ["caution", "warning"] * 6


@pytest.mark.parametrize(
    ("player", "position", "left"),
    [
        ("Ana", "set turn 1 A", 2),
        ("Ana", "set turn 2 B", 1),
        ("Ana", "set turn 3 A", 1),
        ("Ana", "set turn 4 B", 0),
        ("Bo", "set turn 2 B", 1),
        ("Bo", "set turn 3 A", 0),
        ("Bo", "set turn 9 A", 0),
    ],
)
def test_refills_before_the_record_were_served_by_hand(event, player, position, left):
    """Both refill after turn 1, and then each after their own turns (PPG 1.4)."""
    event("GivePenalty", player=player, infraction="tardiness")
    name, seat = event.open(1, 1), "A" if player == "Ana" else "B"
    event.head.create_match(name, "seat A: Wren\nseat B: Osk")
    event.head.declare(name, position)
    assert (event.head.ask(name, f"show {seat} penalty").number, due(event, 1)) == (left, [])


@pytest.mark.parametrize(("opened_at", "left"), [("10:21", 2), ("10:40", 0)])
def test_a_penalty_in_mid_game_is_served_by_hand_unless_it_is_new(event, clock, opened_at, left):
    clock("2026-06-13T10:20:00Z")
    event("GivePenalty", player="Ana", infraction="shuffling-error")
    clock(f"2026-06-13T{opened_at}:00Z")
    name = event.open(1, 1)
    event.head.declare(name, "set turn 9 A")
    answer = event.head.ask(name, "show A penalty")
    assert (answer.number, "by hand" in str(answer.doubts)) == (left, not left)


def test_a_game_loss_that_the_position_shows_is_not_served_twice(desk):
    desk.create("game: flesh-and-blood\noption games: 3")
    desk.pair(1, "Ana,Bo")
    desk("GivePenalty", **VERY_LATE)
    assert results(desk)[0]["Result"] == ""
    name = desk.open(1, 1)
    say(desk.head, "set B games 1", match=name)
    assert (winner(desk, name), desk.head.ask(name, "show game").number) == ("", 2)


@pytest.mark.parametrize(("given_at", "due_in"), [("10:54", 1), ("10:56", 2)])
def test_an_intellect_penalty_after_time_is_for_the_next_round(event, clock, given_at, due_in):
    clock("2026-06-13T10:00:00Z")
    event("SetClock")
    clock(f"2026-06-13T{given_at}:00Z")
    event("GivePenalty", player="Ana", infraction="decklist-error")
    event.pair(2, "Ana,Cy")
    assert [number for number in (1, 2) if due(event, number)] == [due_in]


def test_a_penalty_for_a_round_that_another_has_followed_is_for_that_one(event):
    event.pair(2, "Ana,Cy")
    assert event("GivePenalty", round=1, player="Ana", infraction="decklist-error").penalty.deferred
    assert (due(event, 1), due(event, 2)) == ([], [("Ana", "IP2")])


def test_a_match_that_had_ended_serves_nothing(event):
    first = event.open(1, 1)
    say(event.head, "B concede", match=first)
    event.pair(2, "Ana,Cy")
    say(event.head, "B concede", match=event.open(2, 1))
    say(event.head, LOSS, match=first)
    event.pair(3, "Ana,Di")
    assert (due(event, 2), due(event, 3)) == ([], [("Ana", "game loss")])


def test_a_spectators_game_loss_is_for_their_next_match(event):
    name = event.open(1, 1)
    say(event.head, "judge penalty A note-taking; circumstance spectator", match=name)
    event("GivePenalty", player="Cy", infraction="note-taking", circumstance="spectator")
    assert [each.winner for each in event("GetFloor").tables] == ["", ""]
    event.pair(2, "Ana,Bo", "Cy,Di")
    assert due(event, 2) == [("Ana", "game loss"), ("Cy", "game loss")]


def test_a_loss_for_a_seat_that_has_left_a_pit_fight_reaches_the_ledger(service):
    service.table(
        "A concede", LOSS, header="game: flesh-and-blood\nseat A: Wren\nseat B: Osk\nseat C: Osk"
    )
    assert [each.deferred for each in docket(service.head).penalties] == [True]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ([LATE | {"level": "match loss", "reason": "absent"}], ("win", "Bo")),
        ([VERY_LATE], ("win", "Bo")),
        ([{"player": "Bo", "infraction": "cheating"}], ("win", "Ana")),
        ([VERY_LATE, VERY_LATE | {"player": "Bo"}], ("double loss", "")),
        ([LATE], ("", "")),
    ],
)
def test_a_loss_at_an_unrecorded_table_is_in_the_results(event, given, expected):
    for each in given:
        event("GivePenalty", **each)
    assert [(e["Result"], e["Winner"]) for e in results(event)] == [expected, ("", "")]


def test_the_floor_does_not_replay_earlier_rounds(event, monkeypatch):
    for table in (1, 2):
        name = event.open(1, table)
    say(event.head, "judge penalty A slow-play", match=name)
    event.pair(2, "Ana,Cy", "Bo,Di")
    event.service.restart()
    read, run = [], matches.Matches.run

    def counted(self, name, *more, **options):
        read.append(name)
        return run(self, name, *more, **options)

    monkeypatch.setattr(matches.Matches, "run", counted)
    for _ in range(3):
        event("GetFloor")
    assert read == ["open/1/2"]
    say(event.head, "judge penalty A slow-play", match="open/1/1")
    asked = {"match": event.open(2, 1), "seat": "A", "infraction": "slow-play"}
    assert call(event.head, "SuggestPenalty", **asked).suggestion.level == "warning"


@pytest.mark.parametrize("before", [[], ["B dispute"]])
def test_a_penalty_from_the_floor_takes_effect_in_a_match_in_play(event, before):
    name = event.open(1, 1)
    event.head.declare_batch(name, ["set turn 7 A", "A play Pebble Toss", *before])
    for _ in range(2):
        event("GivePenalty", **LATE, request_id="once")
    assert (event.head.ask(name, "show A penalty").number, due(event, 1)) == (2, [])
    assert len(event("ListPenalties").penalties) == 1
    if before:
        say(event.head, "judge apply; reason play stands", match=name)
    (note,) = event("GivePenalty", player="Bo", infraction="cheating").notes
    assert "has taken effect at table 1 of round 1" in note
    assert [row["Winner"] for row in results(event)] == ["Ana", ""]


def test_a_call_that_penalises_both_players_reaches_their_match_as_one(event):
    name = event.open(1, 1)
    say(event.head, "A play Pebble Toss", match=name)
    both = [VERY_LATE | {"player": each} for each in ("Ana", "Bo")]
    event.head.floor.log_call(event="open", table=1, length="0:30", penalties=both)
    assert winner(event, name) == "nobody"


@pytest.mark.parametrize("last", ["B concede", "judge time"])
def test_a_game_loss_from_the_floor_waits_once_the_record_is_past_it(event, last):
    name = event.open(1, 1)
    event.head.declare_batch(name, ["A play Pebble Toss", last])
    event("GivePenalty", player="Ana", infraction="slow-play", level="game loss", reason="stalled")
    event.pair(2, "Ana,Cy")
    assert winner(event, name) != "B"
    assert due(event, 2) == [("Ana", "game loss")]


@pytest.mark.parametrize("id_", ["", " (7)"])
@pytest.mark.parametrize("number", [1, 2])
def test_a_garbled_name_is_put_right_at_any_time(desk, id_, number):
    right, garbled = f"Michał{id_}", f"Micha³{id_}"
    desk.create()
    desk.pair(1, f"{garbled},Bo")
    desk.head.player.import_players(event="open", csv=f"Name,Hero\n{garbled},Wren".encode())
    desk("GivePenalty", player="Mich", infraction="tardiness")
    desk("ServePenalty", player="Mich")
    name = desk.open(1, 1)
    desk.head.declare_batch(name, ["B concede", LOSS])
    assert f"{garbled} is now {right}." in desk.pair(number, f"{right},Bo").notes
    desk.service.restart()
    desk.pair(2, f"{right},Bo")
    ledger = desk("ListPenalties").penalties
    assert [(e.player, e.served) for e in ledger] == [(right, True), (right, False)]
    assert due(desk, 2) == [(right, "game loss")]
    assert [row["Winner"] for row in results(desk)] == ["Michał", "Bo"]
    listed = desk.head.player.list_players(event="open").players
    assert sorted((e.name, e.hero) for e in listed) == [("Bo", ""), ("Michał", "Wren")]


def test_a_loss_from_the_floor_moves_on_if_an_amend_ends_the_match_before_it(event):
    name = event.open(1, 1)
    event.head.declare_batch(name, ["[life] set B life 9", "A play Pebble Toss", "resolve"])
    event("GivePenalty", **VERY_LATE)
    event.pair(2, "Ana,Bo")
    say(event.head, "judge amend life: set B life 1", match=name)
    assert (winner(event, name), due(event, 2)) == ("A", [("Ana", "game loss")])
    assert not event("ExportResults").warnings
    say(event.head, "undo", match=name)
    assert (winner(event, name), due(event, 2)) == ("B", [])


def test_the_export_warns_of_each_result_in_doubt(event):
    event.pair(1, "Ana,Bo", "Cy,Di", "Ed,Flo")
    say(event.head, "A play Pebble Toss", match=event.open(1, 1))
    struck = event("GivePenalty", **VERY_LATE).penalty.entry
    event("StrikePenalty", entry=struck, reason="the wrong player")
    say(event.head, "B concede", match=event.open(1, 2))
    event("GivePenalty", **VERY_LATE | {"player": "Ed"})
    reported = b"Table,Player 1,Player 2,Result\n1,Ana,Bo,\n2,Cy,Di,2WIN\n3,Ed,Flo,1WIN"
    event("ImportPairings", round=1, csv=reported)
    first, second, third = event("ExportResults").warnings
    assert "Table 1 of round 1 still serves Ana's game loss" in first
    assert "recorded as a win for Cy, and was reported as a win for Di" in second
    assert "reported as a win for Ed, which a penalty rules out" in third


def test_pairings_that_leave_out_a_penalised_player_say_so(event):
    event("GivePenalty", **VERY_LATE)
    (warning,) = event.pair(1, "Anna,Bo", "Cy,Di").warnings
    assert "Ana got game loss in round 1, and is no longer paired" in warning


CHEATS = {"player": "Ana", "infraction": "cheating"}


def reports(result, players="Ana,Bo"):
    return {"round": 1, "csv": f"Table,P1,P2,Result\n1,{players},{result}\n2,Cy,Di,".encode()}


def shown(desk):
    return desk("GetFloor", round=1).tables[0].winner, results(desk)[0]["Winner"]


@pytest.mark.parametrize("penalty", [CHEATS, VERY_LATE])
@pytest.mark.parametrize(("result", "told"), [("1WIN", "a win for Ana"), ("DRAW", "a draw")])
def test_no_file_overrides_a_penalty_until_that_is_struck(event, penalty, result, told):
    entry = event("GivePenalty", **penalty).penalty.entry
    warning = (
        f"Table 1 of round 1 was reported as {told}, which a penalty rules out."
        " It is a win for Bo unless that penalty is struck."
    )
    for dry_run in (True, False):
        answer = event("ImportPairings", **reports(result), dry_run=dry_run)
        assert (answer.notes, answer.warnings) == ([], [warning])
    assert (shown(event), due(event, 1)) == (("B", "Bo"), [])
    assert event("GetFloor").tables[0].warnings == event("ExportResults").warnings == [warning]
    event("StrikePenalty", entry=entry, reason="the wrong player")
    assert shown(event) == (("A", "Ana") if result == "1WIN" else ("draw", ""))


@pytest.mark.parametrize("recorded", [False, True])
def test_a_preview_says_that_a_file_does_not_change_a_disqualification(event, recorded):
    if recorded:
        event.open(1, 1)
    event("GivePenalty", **CHEATS)
    (warning,) = event("ImportPairings", **reports("1WIN"), dry_run=True).warnings
    assert "was reported as a win for Ana" in warning
    assert "a win for Bo" in warning


@pytest.mark.parametrize(
    ("file", "now"), [(reports("LOSSALL"), "a loss for all"), (reports("", "Ed,Bo"), "no result")]
)
def test_a_preview_names_a_penaltys_result_that_the_file_does_change(event, file, now):
    event("GivePenalty", **CHEATS)
    assert event("ImportPairings", **file, dry_run=True).notes[-1] == (
        f"In round 1, the file replaces table 1's result: {now}, in place of a win for Bo."
    )
    assert shown(event) == ("B", "Bo")


def test_a_disqualification_leaves_a_match_that_was_over_as_it_ended(event):
    event("ImportPairings", **reports("1WIN"))
    event("GivePenalty", **CHEATS)
    assert (shown(event), event("ExportResults").warnings) == (("A", "Ana"), [])


def test_a_disqualification_is_not_due_and_marks_the_players_later_tables(event):
    event("GivePenalty", **CHEATS)
    assert (due(event, 1), event("ListPenalties").penalties[0].due_round) == ([], 0)
    assert b'"Stands"' in event("ExportPenalties").csv
    event.pair(2, "Bo,Di", "Cy,Ana")
    warnings = [list(each.warnings) for each in event("GetFloor").tables]
    assert warnings == [[], ["Ana was disqualified in an earlier round."]]


def test_a_referred_penalty_keeps_the_judge_who_sent_it(event):
    sent = event("GivePenalty", event.judge(), **CHEATS, refer=True).referral
    event("DecideReferral", entry=sent.entry, uphold=True)
    (given,) = event("ListPenalties").penalties
    assert given.referred_by == sent.judge != given.judge
    assert event("ExportPenalties").csv.decode().rstrip().endswith(f'"{sent.judge}"')
