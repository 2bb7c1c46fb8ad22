"""Audits: the first illegal entry, what rests on it, and why a pad differs."""

import pytest

from support import matches
from support.inquiries import call, example, record
from support.needs import ROOT
from support.services import refused
from tablejudge.v1 import match_pb2 as pb

# Skipping Stone 3 + 2 against 2 is 3; the Sabre is 2; Undertow 4 + 2 (third attack) against 3 is 3.
TURN = """
    set A arena Driftwood Sabre
    A play Read the Tide
    A play Skipping Stone
    B defend Beachcomb
    A use Driftwood Sabre; pitch Keystone
    A play Undertow
    B defend Pebble Toss
    resolve
"""


def pad(client, *totals, seat="B", name="", **more):
    found = call(client, "Audit", pads=[{"seat": seat, "name": name, "totals": totals}], **more)
    return next((each for each in found.discrepancies if not each.entry), None)


def causes(discrepancy):
    return [each.text for each in discrepancy.causes]


def test_everything_that_is_not_legal_is_listed_in_order(service):
    record(
        service.head,
        "A play Braker\nA play Siren's Bargain\nA nothing; source Siren's Bargain\n"
        "A play Breaker\nresolve\nsee B hand 2",
    )
    found = call(service.head, "Audit")
    flagged = {each.number: each.verdict.outcome for each in found.flagged}
    assert list(flagged) == sorted(flagged)
    assert [flagged[n] for n in (3, 4, 6, 8)] == [
        pb.OUTCOME_UNREADABLE,
        pb.OUTCOME_UNVERIFIED,
        pb.OUTCOME_ILLEGAL,
        pb.OUTCOME_CONTRADICTION,
    ]
    assert found.first_illegal == 6


def test_only_what_would_have_gone_otherwise_depends_on_the_illegal_line(service):
    record(
        service.head,
        """
        A play Skipping Stone
        A play Breaker
        B defend Pebble Toss
        close
        A end
        B play Pebble Toss
        resolve
        """,
    )
    found = call(service.head, "Audit")
    assert (found.first_illegal, found.untraced) == (4, "")
    defend, close, end = found.dependents
    assert (defend.recorded.number, defend.verdict.outcome) == (5, pb.OUTCOME_ILLEGAL)
    assert "B life -3" in close.only_recorded
    assert "a card to A hand" in end.only_recorded  # It drew a card for Breaker too.


def test_a_refused_line_is_flagged_and_nothing_rests_on_it(service):
    record(service.head, f"policy: enforce\n{matches.TABLE}A play Breaker\nA play Pebble Toss")
    found = call(service.head, "Audit")
    assert ([each.number for each in found.flagged], found.first_illegal) == ([3], 0)


def test_what_turns_on_a_secret_is_traced_only_by_a_look(service):
    example(service.head, ROOT / "examples/clash/forgotten-rest.match")
    assert not call(service.head, "Audit").flagged
    blind = call(service.head, "Audit", branch=10)
    assert (blind.first_illegal, list(blind.dependents)) == (10, [])
    assert blind.untraced.startswith("Entry 11 turns on hidden")
    seen = call(service.head, "Audit", branch=10, look=True)
    assert ([each.recorded.number for each in seen.dependents], seen.untraced) == ([11, 12], "")


def test_each_omission_that_gives_exactly_the_pads_total_is_a_cause(service):
    record(service.head, TURN)
    assert pad(service.head, 12) is None
    found = pad(service.head, 14)
    assert (found.recorded, found.agreed_entry, found.agreed_value) == (12, 1, 20)
    assert causes(found) == [
        "the +2 from Read the Tide (yellow) (in effect from entry 5)"
        " in: Skipping Stone (red) hit for 3",
        "the +2 from Wren, Tidepool Duelist in: Undertow (red) hit for 3",
        "the whole -2 in: Driftwood Sabre hit for 2",
    ]
    assert causes(pad(service.head, 9)) == [
        "the +3 from Pebble Toss (blue) in: Undertow (red) hit for 3"
    ]
    assert min(len([*e.left_out, *e.unstated]) for e in pad(service.head, 13).causes) == 2
    assert causes(pad(service.head, 2)) == []


def test_a_pads_column_shows_where_the_slip_was(service):
    record(service.head, TURN)
    found = pad(service.head, 20, 17, 15, 14)
    assert (found.agreed_entry, found.agreed_value) == (8, 15)
    assert causes(found) == ["the +2 from Wren, Tidepool Duelist in: Undertow (red) hit for 3"]


def test_a_see_line_that_agreed_narrows_the_search_and_one_that_did_not_is_explained(service):
    lines = TURN.replace("A use", "resolve\nsee B life 17\nA use") + "see B life 14\nsee B life 14"
    record(service.head, lines)
    (found,) = call(service.head, "Audit").discrepancies
    assert (found.entry, found.seen, found.recorded) == (13, 14, 12)
    assert (found.agreed_entry, found.agreed_value, len(found.changes)) == (8, 17, 2)
    assert [each.entries for each in found.causes] == [[12], [10]]


def test_a_modifier_counts_only_as_far_as_damage_got_through(service):
    # 3 + 2 against 4 is 1. Without the 2 it is 0, and not -1.
    record(
        service.head,
        "A play Read the Tide\nA play Skipping Stone\nB defend Beachcomb + Beachcomb\nresolve",
    )
    assert "Read the Tide" in causes(pad(service.head, 20))[0]
    assert causes(pad(service.head, 21)) == []


def test_a_forgotten_defender_of_a_blocked_attack_and_a_forgotten_counter_are_found(service):
    record(
        service.head,
        """
        set B arena Tarred Jerkin
        set B counter Tarred Jerkin -1{d} 2
        A play Skipping Stone
        B defend Pebble Toss
        A play Pebble Toss
        B defend Tarred Jerkin
        resolve
        """,
    )
    assert causes(pad(service.head, 15)) == [
        "the +3 from Pebble Toss (blue) in: Skipping Stone (red) dealt no damage"
    ]
    assert causes(pad(service.head, 20))[0].startswith("the -2 from -1 defense counters")


def test_a_forgotten_trigger_is_found(service):
    record(service.head, "A play Beachcomb\nresolve")
    (cause,) = pad(service.head, 20, seat="A").causes
    assert cause.text.startswith("the whole +1 in:")
    assert "Beachcomb" in cause.text


def test_a_modifier_that_was_forgotten_every_time_is_one_cause(service):
    turn = "A use Slate Maul; pitch Keystone\nA end\nB end\n"
    record(service.head, "set A arena Slate Maul\n" + turn * 3)  # For 3, 4 and 5.
    assert "all 2 terms from +1 power counters" in causes(pad(service.head, 11))


def test_the_record_itself_may_be_what_is_wrong(service):
    record(service.head, "A play Skiping Stun\nresolve")
    found = pad(service.head, 17)
    assert (causes(found), [each.entry for each in found.doubts]) == ([], [3])


def test_the_other_games_have_pads_too(service):
    record(
        service.head,
        """
        game: battle-cards
        seat A: Knight
        seat B: Witch
        set turn 3 A
        set B deck 20
        A attack B; with Sword 5
        B defend Shield 2
        resolve
        """,
    )
    (cause,) = causes(pad(service.head, 15))
    assert "Shield 2" in cause
    assert causes(pad(service.head, 22)) == []
    example(service.head, ROOT / "examples/first-blood/complete-battle.match", "f")
    assert "destroyed the far Target" in causes(pad(service.head, 7, seat="A", match="f"))[0]


@pytest.mark.usefixtures("real_cards")
def test_the_phone_that_missed_iras_bonus(service):
    example(service.head, ROOT / "examples/flesh-and-blood/life-dispute.match")
    (found,) = call(service.head, "Audit").discrepancies
    assert causes(found) == ["the +1 from Ira, Crimson Haze in: Edge of Autumn hit for 2"]


def test_a_bad_pad_is_named(service):
    record(service.head, "")
    for fields in ({"seat": "C"}, {"name": "luck"}):
        with refused("BAD_QUESTION"):
            pad(service.head, 3, **fields)
    for totals in ((), (10**6,), (1,) * 501):
        with refused("BAD_REQUEST", "totals"):
            pad(service.head, *totals)


def test_two_slips_are_found_where_no_one_gives_the_total(service):
    # Without both bonuses of 2, the turn deals 4 and not 8.
    record(service.head, TURN)
    both = ("the +2 from Read the Tide", "the +2 from Wren")
    assert any(all(e in cause for e in both) for cause in causes(pad(service.head, 16)))


def test_a_counter_that_the_position_lacks_is_a_cause_with_the_line_that_mends_it(service):
    record(service.head, "set A arena Slate Maul\nA use Slate Maul; pitch Keystone\nresolve")
    (cause,) = pad(service.head, 15).causes  # The record has 3 damage, and the pad 5.
    assert cause.text == "Slate Maul had 2 +1 power counters"
    service.head.declare("m", *cause.mends)
    assert pad(service.head, 15) is None
