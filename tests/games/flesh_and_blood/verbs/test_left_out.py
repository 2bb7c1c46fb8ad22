"""What a scribe leaves out: the engine neither guesses silently nor accuses falsely."""

import re
from pathlib import Path

import pytest

from support import scenarios
from tablejudge.judge.desk.inquiry import explain
from tablejudge.judge.kernel.errors import SetupError

pytestmark = pytest.mark.usefixtures("real_cards")

CASES = dict(scenarios.sections(Path(__file__).with_name("left-out.scenarios")))


def headed(text):
    """Unless it says otherwise, it is Bravo against Bravo in A's turn 5."""
    lines = text.splitlines()
    header = [each for each in lines if re.match(r"(seat|option|deck|policy)[ \w]*:", each)]
    seats = [f"seat {seat}: Bravo" for seat in "AB" if f"seat {seat}:" not in text]
    turn = [] if "# from the start" in text else ["set turn 5 A"]
    rest = [each for each in lines if each not in header]
    return "\n".join(["game: flesh-and-blood", *sorted(seats + header), *turn, *rest])


def played(text):
    return scenarios.check(scenarios.begin(headed(text)), headed(text))


def of_line(match):
    return explain.of_line(match, match.timeline[len(match.timeline)])


def of_answer(match, question):
    doubts = explain.ask(match, question, scenarios.JUDGE, len(match.timeline))[1]
    return [each.text for each in doubts if not each.entry]


@pytest.mark.parametrize("title", CASES)
def test_scenario(title):
    scenarios.play(headed(CASES[title]))


def test_a_line_that_nothing_unstated_decided_lists_no_default():
    match = played("A play Snatch (red)")
    assert of_line(match) == []
    scenarios.check(match, "B defend Snatch (red) + Snatch (blue)\nresolve")
    assert of_line(match) == []
    assert of_answer(match, "show link power") == []
    assert of_answer(match, "show B life") == ["B began at 20 life"]
    assert of_answer(match, "show B hand") == ["B began with 4 cards in hand"]


@pytest.mark.parametrize(
    ("text", "question", "filled", "check"),
    [
        (
            "A play Snatch (red)\nB defend Tectonic Plating\nresolve",
            "Was B's Tectonic Plating already damaged?",
            "1",
            "show B life #= 17",
        ),
        ("A play Snatch (red)\nresolve", "Did B begin at 20 life?", "9", "show B life #= 5"),
        (
            "A play Scar for a Scar (red)\nresolve",
            "Did A begin at 20 life?",
            "3",
            "show A actions #= 1",
        ),
        (
            "card Hunt: Generic Action - Attack; cost 0; power 2;"
            " text If the defending hero is marked, this gets +3{p}.\nA play Hunt\nresolve",
            "Was B marked at the start?",
            "",
            "show link damage #= 5",
        ),
        (
            "set B arena Nullrune Hood\nset B resources 1\nA play Zap (red)\nresolve",
            "Did B use the arcane barrier of Nullrune Hood?",
            "",
            "show B life #= 18",
        ),
        (
            "policy: enforce\nA play Raging Onslaught (red) #! illegal",
            "Did A begin with resources?",
            "3",
            "show link power #= 7",
        ),
    ],
)
def test_a_default_is_listed_with_the_line_that_corrects_it(text, question, filled, check):
    match = played(text)
    (found,) = (each for each in of_line(match) if each.question == question)
    assert found.assumes_no == ("life" not in question)
    scenarios.check(match, re.sub(r"(N|CARDS)$", filled, found.correction) + "\n" + check)
    assert question not in [each.question for each in of_line(match)]


def test_a_link_lists_only_the_defaults_behind_the_number_asked():
    match = played("A play Snatch (red)\nB defend Tectonic Plating\nresolve")
    assert of_answer(match, "show link power") == []
    assert of_answer(match, "show link damage") == ["B's Tectonic Plating began undamaged"]


def test_what_is_stated_is_no_default():
    match = played(
        "set B life 20\nset B counter Tectonic Plating defense 0\n"
        "A play Snatch (red)\nB defend Tectonic Plating\nresolve"
    )
    assert of_line(match) == of_answer(match, "why B life") == []


def test_a_game_recorded_from_its_start_has_undamaged_equipment_for_certain():
    match = played("# from the start\nA play Snatch (red)\nB defend Tectonic Plating\nresolve")
    assert of_line(match) == []


def test_a_life_total_that_was_seen_rests_on_nothing_before():
    match = played("A play Snatch (red)\nB defend Tectonic Plating\nresolve\nsee B life 18")
    assert of_answer(match, "show B life") == []


def test_the_dealer_sees_every_pitch():
    header = "cards: dealt\noption pitches: unseen\ndeck A: 9 Breaker\ndeck B: 9 Breaker"
    with pytest.raises(SetupError, match="is for a table"):
        scenarios.create(f"game: flesh-and-blood\nseat A: Wren\nseat B: Osk\n{header}")


@pytest.mark.parametrize("guess", ["Snatch (red)", "Zap (red)"])
def test_a_seat_that_looks_at_a_hand_cannot_probe_the_decklist(guess):
    """B's list has the first of these and lacks the second, and A is told the same of both."""
    match = played(
        "policy: enforce\ndeck B: 9 Snatch (red) + 9 Pummel (red)\n"
        "card Pry: Generic Action; cost 0; text Look at target hero's hand and choose a card."
        " They discard it."
    )
    for seat, line in zip("AAB", ("play Pry; target B", "pass", "pass"), strict=True):
        assert scenarios.declare(match, f"{seat} {line}", scenarios.seat(seat)).applied
    answers = []
    while (asking := match.referee.board(match.timeline.state).prompt) and not answers:
        assert "choose" in asking
        answers.append(scenarios.declare(match, f"A choose {guess}", scenarios.seat("A")))
    assert answers[0].applied
    assert answers[0].verdict.findings == ()
