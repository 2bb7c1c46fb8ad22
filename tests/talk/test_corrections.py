"""Words that correct an earlier line."""

import pytest

from support import calls, scenarios

pytestmark = pytest.mark.usefixtures("real_cards")

TURN = (
    "set B life 32",  # Line 3
    "A play Ronin Renegade (red)",
    "A use Searing Emberblade; pitch Brand with Cinderclaw (blue)",
    "B defend Ironrot Gauntlet",
    "A play Snatch (red)",
    "B defend Ironsong Response (red)",  # Line 8
)


def table(*lines):
    heroes = ("Fai, Rising Rebellion", "Dorinthea Ironsong")
    return calls.table(calls.Call(heroes, " / ".join(lines), "", ""))


def offered(match, words):
    """Words about the last breath may need no asking."""
    said = scenarios.declare(match, words).line.said
    return [" / ".join(each).replace("judge ", "") for each in said.choices or [said.lines]]


@pytest.mark.parametrize("then", [(), ("resolve",), ("A end",)], ids=["open", "resolved", "ended"])
@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Actually the block on Snatch was for 2, not 3", "amend 8: B defend 2"),
        ("Actually Snatch was blocked for 2", "amend 8: B defend 2"),
        ("Actually she blocked for 2", "amend 8: B defend 2"),
        ("sorry, the block was 2", "amend 8: B defend 2"),
        ("change the block on Snatch from 3 to 2", "amend 8: B defend 2"),
        ("No wait, she blocked the Snatch with two cards for 6", "amend 8: B defend 3 + 3"),
        (
            "I forgot, she also blocked Snatch with Ironrot Helm",
            "amend 8: B defend Ironsong Response (red) + Ironrot Helm",
        ),
        ("Actually she didn't block the Emberblade", "amend 6: B defend none"),
        ("Correction: the second attack was unblocked", "amend 6: B defend none"),
        ("the first attack was blocked for 3", "insert 5: B defend 3"),
        ("The Snatch was yellow, not red", "amend 7: A play Snatch (yellow)"),
        ("Actually it was a blue Ronin Renegade", "amend 4: A play Ronin Renegade (blue)"),
        ("Sorry, the first one was yellow", "amend 4: A play Ronin Renegade (yellow)"),
        ("it was a red Scar for a Scar, not Snatch", "amend 7: A play Scar for a Scar (red)"),
        (
            "Actually he pitched a yellow for the Emberblade",
            "amend 5: A use Searing Emberblade; pitch yellow",
        ),
        (
            "no wait, he didn't pitch anything for the Emberblade",
            "amend 5: A use Searing Emberblade",
        ),
        (
            "sorry the Snatch was actually a blue one and the second block was really for 2",
            "amend 7: A play Snatch (blue) / amend 6: B defend 2",
        ),
        ("Ironsong Response only blocked for two", "amend 8: B defend 2"),
        ("no gauntlet", "amend 6: B defend"),
        ("add Ironrot Helm to link one", "insert 5: B defend Ironrot Helm"),
        (
            "it wasn't Snatch it was Command and Conquer",
            "amend 7: A play Command and Conquer (red)",
        ),
        (
            "she played a red Sink Below on the first attack, you missed that",
            "insert 5: B play Sink Below (red)",
        ),
        ("she started at thirty four not thirty two", "amend 3: set B life 34"),
        ("Actually he never played Ronin Renegade", "strike 4"),
        (
            "I forgot, Fai played a red Head Jab before Snatch",
            "insert 7: A play Head Jab (red)",
        ),
        ("Dorinthea started the turn at 30", "amend 3: set B life 30"),
        ("Fai started the turn at 30", "insert start: set A life 30"),
    ],
)
def test_a_correction_is_offered_for_the_line_that_it_is_about(words, meant, then):
    assert offered(table(*TURN, *then), words)[0] == meant


def test_the_correction_is_made_once_it_is_chosen_and_leaves_no_doubt():
    match = table(*TURN, "resolve")
    # Ronin Renegade hits for 3, the Emberblade for 3 - 1, and Snatch for 4 less its block.
    assert scenarios.show(match, "B life") == 32 - 3 - 2 - (4 - 3)
    offered(match, "Actually the block on Snatch was for 2, not 3")
    assert scenarios.declare(match, "1").applied
    assert scenarios.show(match, "B life") == 32 - 3 - 2 - (4 - 2)
    assert not match.doubtful(match.timeline.last)
    scenarios.declare(match, "undo")
    assert scenarios.show(match, "B life") == 32 - 3 - 2 - (4 - 3)


def test_words_that_do_not_say_that_they_correct_may_also_be_a_new_play():
    assert offered(table(*TURN, "resolve"), "Snatch was yellow") == [
        "amend 7: A play Snatch (yellow)",
        "A play Snatch (yellow)",
    ]


def test_two_corrections_are_made_together():
    match = table(*TURN, "resolve")
    offered(match, "Sorry, Ronin Renegade was blue. The block on Snatch was for 2")
    scenarios.declare(match, "1")
    assert scenarios.show(match, "B life") == 32 - 1 - 2 - (4 - 2)


def test_rival_totals_are_about_the_same_moment():
    """The first would also fit the moment before Snatch deals its damage."""
    words = (
        "okay so it's Fai against Dorinthea, Dorinthea was on 28. Fai plays a red Snatch and she"
        " blocks for 2. Dorinthea says she should be on 28 but Fai has her down at 26"
    )
    assert offered(table(), words) == [
        "set B life 28 / A play Snatch (red) / B defend 2 / resolve / see B life 28 / see B life 26"
    ]


def test_a_total_may_be_the_first_one_or_that_of_now():
    assert offered(table(*TURN), "Actually Dorinthea was on 30") == [
        "amend 3: set B life 30",
        "see B life 30",
    ]


def test_an_attack_with_no_name_gets_another_number():
    match = table("A attack 4; gains go again", "B defend 3", "A attack 2", "resolve")
    assert offered(match, "Actually the first attack was for 5") == [
        "amend 3: A attack 5; gains go again"
    ]


def test_words_that_change_nothing_say_so():
    match = table(*TURN, "resolve")
    entry = scenarios.declare(match, "Actually Snatch was blocked with red Ironsong Response")
    assert entry.line.said.notes == ("The record already has that.",)


def test_a_seat_is_offered_no_correction():
    entry = scenarios.declare(table(*TURN), "Actually the Snatch was yellow", scenarios.seat("A"))
    assert not any("judge" in line for each in entry.line.said.choices for line in each)


def test_a_block_that_comes_too_late_is_never_taken_for_an_attack():
    match = table("A play Ronin Renegade (red)", "B defend 3", "resolve")
    assert scenarios.declare(match, "she blocks for 2").line.said.lines == ("B defend 2",)


def test_words_whose_reading_was_chosen_stay_settled_after_an_amend():
    match = table("A play Ronin Renegade (red)", "resolve")
    assert len(offered(match, "Fai plays Snatch")) == 3
    scenarios.declare(match, "1")
    assert scenarios.declare(match, "judge amend 3: A play Ronin Renegade (blue)").applied
    assert not match.doubtful(match.timeline.last)


@pytest.mark.parametrize("lead", ["", "Actually "])
def test_a_further_attack_in_the_past_tense_is_no_correction(lead):
    match = table("A play Ronin Renegade (red)", "B defend 3")
    words = f"{lead}Fai played a red Snatch and she blocked for 2"
    assert scenarios.declare(match, words).line.said.lines == ("A play Snatch (red)", "B defend 2")


def test_an_illegal_attack_in_the_past_tense_can_still_be_recorded():
    match = table("A play Snatch (red)", "B defend 3", "resolve")
    assert offered(match, "Fai played a red Head Jab and she blocked for 2")[-1] == (
        "A play Head Jab (red) / B defend 2"
    )


def test_an_illegal_attack_that_lacks_a_colour_can_still_be_recorded():
    match = table("A play Snatch (red)", "B defend 3", "resolve")
    assert offered(match, "Fai attacked with a Head Jab and she blocked for 2")[-3:] == [
        f"A play Head Jab ({colour}) / B defend 2" for colour in ("red", "yellow", "blue")
    ]


def test_what_is_offered_turns_on_no_hidden_card():
    def choices(colour):
        hand = f"set A hand Ronin Renegade (red) + Head Jab ({colour})"
        match = table(hand, "A play Ronin Renegade (red)", "B defend 3")
        words = "Fai played Head Jab and she blocked with Dawnblade"
        return scenarios.declare(match, words).line.said.choices

    assert choices("red") == choices("blue") != ()
