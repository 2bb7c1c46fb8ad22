"""A seat takes back by itself only what no opponent has seen."""

import pytest

from support import matches, scenarios
from support.scenarios import declare

A, B = scenarios.seat("A"), scenarios.seat("B")


def play(*lines, header=matches.TABLE):
    match = scenarios.play(header)
    for line in lines:
        assert declare(match, line, scenarios.seat(line[0])).applied, line
    return match


@pytest.mark.parametrize(
    "lines",
    [
        ["A play Skipping Stone"],
        ["A concede"],
        ["A concede", "A sign"],
        ["A play Skipping Stone", "A takeback", "B deny"],
        ["A play Skipping Stone", *["A pass", "B pass"] * 2, "B defend Beachcomb"],
    ],
)
def test_what_the_opponent_saw_is_not_undone_alone(lines):
    match = play(*lines)
    before = scenarios.picture(match)
    player = next(line[0] for line in reversed(lines) if line != "B deny")
    undo = declare(match, "undo", scenarios.seat(player))
    assert undo.verdict.outcome == "illegal"
    assert scenarios.picture(match) == before


def test_the_pass_that_lets_a_lethal_hit_through_is_not_undone_alone():
    match = play("A play Skipping Stone", header=matches.TABLE + "set B life 2")
    while not match.timeline.state.winner:
        (seat,) = match.referee.board(match.timeline.state).waiting_for
        last = declare(match, f"{seat} pass", scenarios.seat(seat)).recorder
    assert "takeback" in declare(match, "undo", last).verdict.findings[0].message
    assert match.timeline.state.winner == "A"


def test_a_secret_choice_is_undone_alone_unless_that_was_refused():
    match = play("A act Jab", header="game: clash\nseat A:\nseat B:\n")
    assert declare(match, "undo", A).applied
    for line, who in (("A act Block", A), ("A takeback", A), ("B deny", B)):
        assert declare(match, line, who).applied
    assert not declare(match, "undo", A).applied


def test_an_agreed_take_back_undoes_the_play_and_not_the_pass_after_it():
    match = play("A play Skipping Stone", "A pass", "B pass", "A pass", "A takeback", "B allow")
    assert scenarios.picture(match) == scenarios.picture(play())


def test_a_seat_that_has_only_passed_this_turn_takes_back_that_pass():
    match = scenarios.play(matches.TABLE + "A end\nB play Pebble Toss\nB pass\nA pass")
    passed = len(match.timeline)
    assert declare(match, "A takeback", A).line.full.objects == (str(passed),)
