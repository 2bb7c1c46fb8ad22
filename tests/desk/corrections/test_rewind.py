"""Undo, rewind and amend."""

import pytest

from support import matches, scenarios
from tablejudge.judge.desk import export
from tablejudge.judge.desk.inquiry import explain
from tablejudge.judge.desk.verbs import NotPermittedError
from tablejudge.judge.kernel.entry import Recorder, Role

SCRIBE = Recorder(Role.SCRIBE, "scribe")


def play(lines, policy="record"):
    return scenarios.play(f"policy: {policy}\n{matches.TABLE}{lines}")


def test_implied_passes_are_rewound_with_their_line():
    play("""
        A play Skipping Stone
        A play Pebble Toss
        show B life  #= 17
        undo
        show B life  #= 20
        B defend Breaker
        resolve
        show B life  #= 20
    """)


def test_undo_passes_over_what_changed_nothing():
    play(
        """
        A play Skipping Stone
        A play Braker        #! unreadable
        B play Pebble Toss   #! illegal
        show B hand Breaker  #= 0
        undo
        show A hand  #= 4
        undo
        undo         #! illegal nothing to undo
    """,
        "enforce",
    )


def test_a_reference_must_name_one_entry():
    play("""
        [x] A play Skipping Stone
        [x] A play Skipping Stone
        [last] A play Pebble Toss
        judge rewind x     #! unreadable Entries 3 and 4
        judge rewind lats  #! unreadable Did you mean last
        judge rewind 1     #! unreadable not a line of play
        judge rewind 99    #! unreadable
        judge rewind 4
        judge rewind last  #! illegal already abandoned
        judge strike last  #! illegal taken back
        show A hand  #= 3
    """)


def test_an_amend_decides_later_lines_again_and_keeps_their_labels():
    play("""
        [first] A play Skipping Stone
        [second] A play Pebble Toss
        resolve
        show B life         #= 15
        judge amend first: A play Pebble Toss
        show B life         #= 16
        show first illegal  #= second
        judge insert second: B defend Breaker
        show B life         #= 18
        judge strike first
        show first illegal  #= none
        show B life         #= 18
    """)


def test_a_bad_amend_changes_nothing():
    play(
        """
        [first] A play Skipping Stone
        resolve
        judge amend first: A play Braker   #! unreadable Breaker
        judge amend first: A play Breaker  #! illegal costs 2
        judge amend first: undo            #! unreadable
        judge amend first                  #! unreadable
        show B life  #= 17
    """,
        "enforce",
    )


def test_an_inserted_set_amends_the_position_and_undo_takes_it_back():
    play("""
        A play Skipping Stone
        resolve
        judge insert start: set B life 10
        show B life  #= 7
        undo
        show B life  #= 17
        undo
        show B life  #= 20
    """)


def test_a_refused_line_that_was_typed_again_is_not_played_twice():
    play(
        """
        A play Undertow  #! illegal
        A play Undertow; pitch red
        resolve
        judge insert start: set A resources 0
        judge insert start: set A actions 2
        judge insert start: set B life 9
        show B life  #= 5
    """,
        "enforce",
    )


def test_a_fix_revives_a_game_that_ended_on_a_wrong_total():
    play("""
        set B life 3
        A play Skipping Stone
        resolve
        show winner  #= A
        judge set B life 1
        show winner  #= none
        A play Pebble Toss
        resolve
        show winner  #= A
    """)


def test_answers_list_their_doubts_until_they_are_mended():
    match = play("[typo] A play Skiping Stun  #! unreadable\nresolve")

    def doubts():
        found = explain.ask(match, "why B life", scenarios.JUDGE, len(match.timeline))[1]
        return [each.entry or each.text for each in found]

    assert doubts() == [3, "B began at 20 life"]
    scenarios.check(match, "judge amend typo: A play Skipping Stone")
    scenarios.check(match, "judge insert start: set B life 20\njudge insert start: set A hand 4")
    assert doubts() == []


def test_why_lists_each_change_with_its_entry_and_arithmetic():
    match = play("A play Read the Tide\nA play Skipping Stone\nB defend Beachcomb\nresolve")
    start, hit = scenarios.ask(match, "why B life").working
    assert (start.entry, start.value, hit.entry, hit.before, hit.value) == (1, 20, 6, 20, 17)
    power, defense = hit.parts[0].parts
    assert [(p.amount, p.source, p.entry) for p in power.parts] == [
        (3, "printed", 0),
        (2, "Read the Tide (yellow)", 4),
    ]
    assert [(p.amount, p.source) for p in defense.parts] == [(2, "Beachcomb (yellow)")]


def test_a_scribe_mends_the_record_and_not_a_ruling():
    match = play("A play Skipping Stone\njudge set B life 9")
    for line in ("judge rewind 3", "judge set B life 1", "judge amend 3: judge set B life 1"):
        with pytest.raises(NotPermittedError):
            scenarios.declare(match, line, SCRIBE)
    for line in ("undo", "judge strike 4"):
        assert scenarios.declare(match, line, SCRIBE).verdict.outcome == "illegal"
    assert scenarios.declare(match, "judge amend 3: A play Pebble Toss", SCRIBE).applied
    assert scenarios.show(match, "B life") == 9


def doubted(match):
    return [each.line.typed.split("#")[0].strip() for each in match.doubtful(len(match.timeline))]


def test_mending_a_typo_revives_the_lines_that_it_had_stranded():
    match = play("""
        [x] A play Skiping Stun  #! unreadable
        B defend Beachcomb       #! illegal No attack
        resolve
    """)
    assert len(doubted(match)) == 2
    scenarios.check(match, "judge amend x: A play Skipping Stone\nshow B life  #= 19")
    assert doubted(match) == []


def test_a_line_that_an_amend_strands_is_a_doubt():
    match = play(
        "[x] A play Skipping Stone\nB defend Beachcomb\njudge amend x: A play Raise", "enforce"
    )
    assert doubted(match) == ["B defend Beachcomb"]
    assert "# illegal: B defend Beachcomb" in export.export(match, scenarios.EVERYTHING)


def test_late_lines_of_the_position_stay_before_a_play_that_is_refused_for_now():
    play(
        """
        A play Skipping Stone
        judge insert start: [none] set A hand 0
        judge insert start: set A hand 3
        judge strike none
        show A hand  #= 2
    """,
        "enforce",
    )


def test_a_missing_card_can_be_defined_late_and_a_used_one_cannot_be_redefined():
    play("""
        [x] A play Homebrew (red)  #! unreadable
        card Homebrew (red): Generic Action - Attack; cost 0; power 4; text Go again
        judge amend x: A play Homebrew (red)
        A play Pebble Toss
        resolve
        card Pebble Toss (blue): Generic Action - Attack; cost 0; power 9  #! illegal pinned
        show B life  #= 14
    """)


def test_a_mistaken_rewind_can_be_rewound():
    play("""
        A play Skipping Stone
        resolve
        judge rewind 3
        A play Pebble Toss
        judge rewind 5
        show B life  #= 17
        show A hand  #= 3
    """)


def test_a_scribe_cannot_strike_what_a_judge_amended_in():
    match = play("A play Skipping Stone\njudge amend 3: A play Pebble Toss")
    assert scenarios.declare(match, "judge strike 3", SCRIBE).verdict.outcome == "illegal"


def test_a_refused_line_of_the_position_never_takes_effect_in_mid_play():
    play("""
        [x] A play Pebble Toss
        set A counter Knucklebones steam 1  #! illegal
        judge amend x: A play Knucklebones
        judge insert 4: resolve
        show A counter Knucklebones steam  #= 0
    """)
