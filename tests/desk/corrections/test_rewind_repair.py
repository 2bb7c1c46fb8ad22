"""A rewind across an unnamed draw states its repair, and an amend says what it changed."""

import pytest

from support import matches, scenarios
from support.inquiries import call, record
from support.services import refused
from tablejudge.v1 import match_pb2 as pb

DREW = """
    [hand] set A hand Beachcomb + Breaker + Undertow
    [x] A play Beachcomb
    resolve
"""


FORMAL = f"level: casual\n{matches.TABLE}"


def play(lines, header=matches.TABLE):
    return scenarios.play(header + lines)


def test_the_rewind_asks_for_a_repair_and_changes_nothing_without_one():
    match = play(
        DREW
        + """
        judge rewind x                #! illegal A drew 1 card that the record cannot name
        judge rewind x; repair        #! unreadable
        judge rewind x; repair magic  #! unreadable a repair
        show B life  #= 17
        judge rewind x; repair same; reason B had a response
        show B life  #= 20
        show A deck  #= 30
        show A hand Breaker  #= 1
        """,
        FORMAL,
    )
    entry = next(each for each in match.timeline.entries if each.kind == "rewind" and each.applied)
    assert entry.line.full.single("repair") == "same"
    assert entry.steps[1].cause == "repair: the very cards that were drawn go back on top"


@pytest.mark.parametrize("repair", ["random", "chosen"])
def test_when_any_card_may_have_gone_back_the_record_knows_the_hand_no_longer(repair):
    play(
        DREW
        + f"""
        judge rewind 5; repair {repair}
        show A hand  #= 2
        show A hand Breaker  #= 0
        judge amend x: A play Beachcomb
        show A hand Breaker  #= 0
        resolve
        show A hand Breaker  #= 1
        """
    )


def test_no_repair_is_needed_for_a_named_card_an_undo_or_a_dealt_match():
    play("set A deck Rockslide" + DREW + "judge rewind x\nshow A deck Rockslide  #= 1", FORMAL)
    play(DREW + "undo\nshow B life  #= 20", FORMAL)
    scenarios.play(
        matches.dealt(1, a="9 Beachcomb")
        + "set turn 5 A\n[x] A play Beachcomb\nresolve\nshow A deck  #= 4\n"
        + "judge rewind x\njudge mix A hand  #! illegal dealer"
    )


@pytest.mark.parametrize(("repair", "verdict"), [("same", "legal"), ("none", "contradiction")])
def test_a_deck_that_was_shuffled_does_not_get_its_order_back(repair, verdict):
    play(f"""
        set A deck Breaker + Undertow + Rockslide
        [x] A play Dredge; pitch blue
        A choose Breaker
        judge rewind x; repair {repair}
        judge move A Rockslide; from deck top; to graveyard  #! {verdict}
    """)


@pytest.mark.parametrize(
    ("lines", "header"), [("A takeback x\nB allow", FORMAL), ("judge rewind x", matches.TABLE)]
)
def test_a_take_back_and_an_informal_rewind_assume_a_repair_and_say_so(lines, header):
    rewind = play(f"{DREW}{lines}\nshow A deck  #= 30", header).timeline.entries[-1]
    assert (rewind.verdict.outcome, rewind.steps[1].origin) == ("legal", "assumed")
    assert "No `repair` is stated" in rewind.verdict.findings[0].message


def test_a_proposed_rewind_asks_too():
    play(
        DREW
        + """
        judge dispute x
        judge propose: judge rewind x  #! illegal cannot name
        judge propose: judge rewind x; repair chosen
        judge apply
        show A hand Breaker  #= 0
        """
    )


def test_the_api_takes_a_repair(service):
    record(service.head, FORMAL + DREW)
    assert not call(service.head, "Rewind", entry=4).acknowledgement.entry.applied
    with refused("BAD_REQUEST", "one word"):
        call(service.head, "Rewind", entry=4, repair="same; reason forged")
    answer = call(service.head, "Rewind", entry=4, repair="random", reason="late").acknowledgement
    assert answer.entry.line == "judge rewind 4; repair random; reason late"
    assert [each.line for each in answer.decided_again] == ["judge mix A hand; top 1"]


@pytest.mark.parametrize(
    ("line", "before", "now"),
    [
        ("judge amend 3: A play Beachcomb", pb.OUTCOME_LEGAL, pb.OUTCOME_ILLEGAL),
        ("judge insert 3: A play Beachcomb", pb.OUTCOME_LEGAL, pb.OUTCOME_ILLEGAL),
        ("judge strike 4", pb.OUTCOME_ILLEGAL, pb.OUTCOME_LEGAL),
    ],
)
def test_an_amend_reports_the_verdicts_that_changed_and_no_others(service, line, before, now):
    third = "A play Pebble Toss" if "strike" in line else "resolve"
    record(service.head, f"A play Skipping Stone\nA play Pebble Toss\n{third}\nresolve")
    again = service.head.declare("m", line).decided_again
    changed = [each for each in again if each.HasField("verdict_before")]
    assert (changed[0].verdict_before.outcome, changed[0].verdict.outcome) == (before, now)
    assert again[-1].replaces == 6
    assert again[-1] not in changed
