"""The set-up and the position can be corrected, and never change unless a line says so."""

import pytest

from support import matches, scenarios
from support.needs import ROOT
from tablejudge.judge.desk import export
from tablejudge.judge.desk.inquiry import recheck
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import entry as entries
from tablejudge.judge.kernel.entry import Recorder, Role
from tablejudge.judge.kernel.errors import FormatError

SCRIBE = Recorder(Role.SCRIBE, "scribe")
HIT = matches.TABLE + "A play Skipping Stone\nresolve\n"
GRUM = "judge amend setup: seat B: Grum"


def heroes(match):
    return [seat.hero.partition(",")[0] for seat in match.timeline.setup.seats]


def told(entry):
    return entry.verdict.findings[0].message


def test_a_late_set_is_refused_with_a_line_for_each_meaning():
    match = scenarios.play(HIT)
    refused = scenarios.declare(match, "set B life 11")
    assert (refused.applied, scenarios.show(match, "B life")) == (False, 17)
    assert told(refused) == (
        "Play has begun, so say when this was true. For now, use (1) `see B life 11`. For the"
        " start, use (2) `judge insert start: set B life 11`. Answer with the number."
    )
    assert not match.doubtful(len(match.timeline))
    scenarios.check(match, "judge insert start: set B life 11\nshow B life  #= 8")
    scenarios.check(match, "undo\njudge set B life 11\nshow B life  #= 11")


@pytest.mark.parametrize(("answer", "life"), [("1", 11), ("2", 8)])
@pytest.mark.parametrize("who", [scenarios.JUDGE, SCRIBE])
def test_a_number_picks_the_meaning_of_a_late_set(answer, life, who):
    match = scenarios.play(HIT)
    for line in ("set B life 11", answer):
        scenarios.declare(match, line, who)
    assert scenarios.show(match, "B life") == life
    scenarios.check(match, "undo\nshow B life  #= 17")


def test_see_is_not_offered_for_what_it_cannot_say():
    refused = scenarios.declare(scenarios.play(HIT), "set B arsenal Breaker")
    assert "For now, use a judge's fix." in told(refused)


@pytest.mark.parametrize(
    ("game", "late"),
    [
        ("battle-cards", "set A deck 9"),
        ("battle-cards", "first B"),
        ("clash", "set A hp 3"),
        ("first-blood", "set A vp 2"),
        ("flesh-and-blood", "set A life 3"),
    ],
)
def test_no_game_takes_a_late_position(game, late):
    path = min((ROOT / "examples" / game).glob("start-*.match"))
    match = scenarios.begin(path.read_text(), path.parent)
    scenarios.check(match, path.read_text())
    list(matches.random_play(match, 0, 6))
    before, (a, b, *_) = scenarios.picture(match), match.timeline.setup.names
    refused = scenarios.declare(match, late.replace("A", a).replace("B", b))
    assert "judge insert start:" in told(refused)
    assert scenarios.picture(match) == before


def test_a_set_after_only_a_penalty_or_a_refused_line_is_still_the_position():
    scenarios.play(f"""policy: enforce\n{matches.TABLE}
        judge penalty B game-rules-violation
        A play Breaker  #! illegal costs 2
        set A resources 2
        show A resources  #= 2
        show A hand       #= 4
    """)


def test_a_wrong_hero_is_corrected_and_the_play_decided_again():
    # Wren's third attack each turn gets +2, and Grum's does not.
    three = matches.TABLE + "A play Skipping Stone\n" * 3 + "resolve\nshow B life  #= 9\n"
    match = scenarios.play(f"{three}judge amend setup: seat A: Grum\nshow B life  #= 11")
    assert heroes(match) == ["Grum", "Osk"]
    assert match.timeline.setup_at(4).seats[0].hero == "Wren, Tidepool Duelist"
    assert recheck.recheck(match, scenarios.EVERYTHING).entries == []
    stored = Match(entries.decode(entries.encode(each)) for each in match.timeline.entries)
    assert scenarios.picture(stored) == scenarios.picture(match)


def test_undo_takes_an_amend_of_the_set_up_back():
    match = scenarios.play(f"{HIT}{GRUM}\nundo\nshow B life  #= 17\nA play Pebble Toss")
    assert heroes(match) == ["Wren", "Osk"]
    assert "seat B: Osk" in export.export(match, scenarios.EVERYTHING)
    scenarios.check(match, "judge rewind 9  #! illegal set-up")


def test_several_header_lines_and_a_deck_can_be_amended_at_once():
    match = scenarios.play(f"""{matches.SEATS}
        judge penalty A game-rules-violation; level IP2; reason test
        judge amend 1: seat a: Osk | seat B: Wren | deck B: 9 Breaker | policy: enforce
        show B deck     #= 5
        show A penalty  #= 2
    """)
    assert (heroes(match), match.timeline.setup.policy) == (["Osk", "Wren"], "enforce")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("judge amend setup: seat B: Nobody At All", "No card is called"),
        ("judge amend setup: seat C: Grum", "There is no seat C"),
        ("judge amend setup: seat B: Osk", "already says"),
        ("judge amend setup: seed: 1", "cannot be amended"),
        ("judge amend setup: game: clash", "cannot be amended"),
        ("judge amend setup: A play Breaker", "header line"),
        ("judge amend 3: seat B: Grum", "header line"),
        ("judge strike 1", "header line"),
        ("seat B: Grum", "judge amend setup"),
    ],
)
def test_a_bad_amend_of_the_set_up_changes_nothing(line, words):
    match = scenarios.play(HIT)
    entry = scenarios.declare(match, line)
    assert words in told(entry)
    assert (entry.applied, heroes(match)) == (False, ["Wren", "Osk"])


def test_a_scribe_corrects_a_hero_and_not_the_level():
    match = scenarios.play(HIT)
    assert not scenarios.declare(match, "judge amend setup: level: casual", SCRIBE).applied
    assert scenarios.declare(match, GRUM, SCRIBE).applied


def test_a_dealt_match_keeps_its_deal_and_with_a_level_its_decks():
    match = scenarios.create(f"level: casual\n{matches.dealt(1)}")
    hand = scenarios.picture(match)[0]["A hand"]
    assert scenarios.declare(match, GRUM).applied
    assert scenarios.picture(match)[0]["A hand"] == hand
    assert "other cards" in told(scenarios.declare(match, "judge amend 1: deck A: 9 Breaker"))


def test_a_stored_amend_cannot_swap_the_seed():
    match = scenarios.create(matches.dealt(1))
    scenarios.declare(match, GRUM)
    first, second = map(entries.encode, match.timeline.entries)
    with pytest.raises(FormatError, match="seed"):
        Match(map(entries.decode, (first, second.replace(b'"seed":"1"', b'"seed":"2"'))))
