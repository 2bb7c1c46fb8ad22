"""From the cards seen and the totals to the lines of play. The sums are in the comments."""

import pytest

from support import scenarios, transcripts
from support.inquiries import call
from support.services import refused


def work_back(service, played, defended, *totals, heroes=("Wren", "Osk"), **more):
    attacker, defender = heroes
    asked = {"attacker": attacker, "defender": defender, "played": played, "defended": defended}
    return call(service.head, "WorkBack", before=20, totals=totals, **asked, **more)


def answers(found):
    return {each.statement: each.total for each in found.question.answers}


def test_a_missed_bonus_is_told_from_the_right_count(service):
    # Skipping Stone hits for 3, and Undertow for 4 + 1.
    found = work_back(service, ["Skipping Stone", "Undertow"], [], 12, 13)
    right, short = (each.lines[0] for each in found.totals)
    assert (list(right.slips), right.right_total) == ([], 12)
    assert (short.right_total, len(short.slips)) == (12, 1)
    assert "the +1 from Undertow" in short.slips[0]
    assert found.question.text == "Was the +1 from Undertow (red) counted?"


def test_which_attack_was_defended_can_be_the_question(service):
    # Breaker's 3 defense stops all 2 of Pebble Toss, or 3 of the 3 of Skipping Stone.
    found = work_back(service, ["Skipping Stone", "Pebble Toss"], ["Breaker"], 18, 17)
    assert found.question.text == "Which attack did Breaker defend?"
    assert answers(found)["Breaker defended Skipping Stone"] == 18
    assert answers(found)["Breaker defended Pebble Toss"] == 17


@pytest.mark.usefixtures("real_cards")
def test_a_colour_tells_two_totals_apart_and_each_line_replays(service):
    # Head Jab has 3, 2 or 1 power, and red Wounding Blow 4.
    played, heroes = ["Head Jab", "Wounding Blow (red)"], ("Katsu", "Bravo")
    found = work_back(service, played, [], 13, 15, heroes=heroes)
    assert found.question.text == "What colour was Head Jab?"
    assert (answers(found)["Head Jab was red"], answers(found)["Head Jab was blue"]) == (13, 15)
    for total in found.totals:
        scenarios.play(f"{total.lines[0].match_file}show B life  #= {total.total}")


@pytest.mark.usefixtures("real_cards")
def test_a_reprise_turns_on_which_reaction_came_first(service):
    # Dawnblade's 3 + 3 against 4 is 2, and 5 with the 3 of a reprise.
    played = ["Warrior's Valor (red)", "Dawnblade", "Ironsong Response (red)"]
    given, heroes = ["Dawnblade had no +1 power counter"], ("Dorinthea", "Bravo")
    found = work_back(service, played, ["Sink Below (red)"], 15, 18, heroes=heroes, given=given)
    assert answers(found) == {
        "Ironsong Response came after Sink Below": 15,
        "Ironsong Response came before Sink Below": 18,
    }


def test_a_total_that_nothing_gives_has_no_line(service):
    assert not work_back(service, ["Pebble Toss"], [], 3).totals[0].lines


def test_an_answer_to_no_question_is_refused(service):
    with refused("BAD_REQUEST", "answers no question"):
        work_back(service, ["Pebble Toss"], [], 18, given=["It was raining"])


def test_the_page(service, tmp_path):
    transcripts.check("docs/judges/looking-up.md", service, tmp_path)
