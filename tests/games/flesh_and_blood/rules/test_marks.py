"""Which lines a hole marks, and which it leaves alone."""

import re
from pathlib import Path

import pytest

from support import scenarios
from tablejudge.judge.games.flesh_and_blood.cards.card import card_of
from tablejudge.judge.games.flesh_and_blood.model.records import (
    Context,
    Layer,
    LayerKind,
    Unhandled,
)
from tablejudge.judge.games.flesh_and_blood.objects import doubts, reads
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.kernel.state import evolve_by
from tablejudge.judge.service.mapping import match_messages
from tools import holes
from tools.abilities import props

START = """
game: flesh-and-blood
seat A: Osk, Quarry Warden
seat B: Grum, Bog Howler
set turn 3 A
set A hand 6
"""
SCENARIOS = dict(scenarios.sections(Path(__file__).with_name("marks.scenarios")))
PEEK = "Look at the top card of your deck. If you have less {h} than an opposing hero, banish it."
SPELL = "card Spell (red): Generic Action; cost 0; text Gain 1{h} for each gull. Go again\n"


@pytest.mark.parametrize("lines", SCENARIOS.values(), ids=SCENARIOS)
def test_scenario(lines):
    scenarios.play(START + lines)


def test_an_answer_to_a_hole_is_shown_only_to_its_seat():
    match = scenarios.play(f"{START}{SPELL}A play Spell")
    entry = scenarios.declare(match, "A choose Breaker")
    told = {e: match_messages.entry(match, entry, Viewer(scenarios.seat(e))) for e in "AB"}
    assert ["Breaker" in str(told[each]) for each in "AB"] == [True, False]


def test_a_hidden_card_that_may_have_moved_is_not_named_by_its_trigger():
    match = scenarios.play(f"""{START}
        card Ebb (red): Generic Action; cost 0; text Lose 1{{h}} for each gull. Go again
        card Peek (red): Generic Action; cost 0; text {PEEK}
        card Limpet (red): Generic Action; cost 0; text When this is banished, gain 1{{h}}.
        set A deck Limpet
        A play Ebb
        resolve  #! unverified""")
    table = holes.Table(match.referee, match.timeline.state)
    assert [*_outcomes(table, "A play Peek", "resolve")] == ["legal", "unverified"]
    t = table.look()
    assert not doubts.of_seat(t, "A", "banished")[0].change.tokens
    assert [each.change.sign for each in doubts.of_seat(t, "A", "life")] == [0]


def test_no_pattern_is_matched_against_a_card_during_play(monkeypatch):
    match = scenarios.play(f"{START}{SPELL}A play Spell\nresolve #! unverified")
    searched = []
    for name in ("search", "match", "fullmatch", "findall", "finditer"):
        real = getattr(re, name)
        spy = lambda *args, real=real, **more: searched.append(args[1]) or real(*args, **more)  # noqa: E731
        monkeypatch.setattr(re, name, spy)
    scenarios.check(match, "A play Spell\nA play Breaker #! illegal\nA end")
    assert [each for each in searched if "gull" in each] == []


# The first sets are nearly all automated, so that these games stay the same as more cards are.
FIRST_SETS = ("Welcome to Rathe", "Arcane Rising")


@pytest.mark.usefixtures("real_cards")
def test_every_line_that_a_hole_changes_is_marked_and_few_others():
    tallies = holes.run(range(20), FIRST_SETS)
    for tally in tallies.values():
        assert tally.missed == []
        assert tally.differing > 20
    assert len(tallies["effects"].needless) < holes.NEEDLESS * tallies["effects"].marked


@pytest.mark.usefixtures("real_cards")
def test_the_hole_test_notices_a_missing_mark(monkeypatch):
    monkeypatch.setattr(reads, "damage", lambda *_: None)
    assert holes.run(range(12), FIRST_SETS, ["effects"])["effects"].missed


def _as_the_release_left_it(*records):
    match = scenarios.play(START + SPELL)
    t = match.referee.table(match.timeline.state)
    thing = t.create("A", "graveyard", t.read_card("Spell"))
    for record in records:
        t.put(record(thing))
    state = match.timeline.state.copy()
    evolve_by(state, t.steps())
    return holes.Table(match.referee, state)


def _outcomes(table, *lines):
    for line in lines:
        decision = table.decide(line)
        table.apply(decision)
        yield decision.verdict.outcome


def test_a_manual_card_that_the_release_resolved_still_marks_until_it_is_declared():
    table = _as_the_release_left_it(lambda _: Unhandled("Spell (red)", 3))
    lines = ("A play Pebble Toss", "A nothing; source Spell", "resolve")
    assert [*_outcomes(table, *lines)] == ["unverified", "legal", "legal"]


def test_a_manual_layer_that_the_release_stacked_marks_as_it_resolves():
    def layer(thing):
        return Layer(LayerKind.ABILITY, Context("A", thing, "Spell (red)"), height=1, manual=True)

    assert [*_outcomes(_as_the_release_left_it(layer), "resolve")] == ["unverified"]


def _with_a_hole(heroes, lines, card, words):
    """The table after some lines, where the card's effect with those words is a hole."""
    seats = "".join(f"seat {seat}: {hero}\n" for seat, hero in zip("AB", heroes, strict=True))
    match = scenarios.play(f"game: flesh-and-blood\n{seats}set turn 3 A\n{lines}")
    table = holes.Table(match.referee, match.timeline.state)
    holed = holes.effects(table.state.definitions[card])
    table.state.definitions = table.state.definitions | {
        card: next(each for each in holed if card_of(each).holes[0].words.startswith(words))
    }
    return table


@pytest.mark.usefixtures("real_cards")
def test_a_hero_that_may_have_become_a_copy_may_have_that_ones_base_life():
    heroes = "Valda Brightaxe", "Shiyana, Diamond Gemini"  # 21 life and 20
    with props.in_use():
        table = _with_a_hole(heroes, "", heroes[1], "Copy")
        lines = "A end", "B end", "A play Snatch (red)", "resolve"
        assert [*_outcomes(table, *lines)] == ["legal", "unverified", "legal", "unverified"]


@pytest.mark.usefixtures("real_cards")
def test_equipment_that_may_have_been_turned_face_up_may_ward():
    heroes = "Enigma, New Moon", "Bravo"
    with props.in_use():
        table = _with_a_hole(heroes, "set A arena Wave of Reality", heroes[0], "Become")
        lines = f"A use {heroes[0]}; pitch Inner Chi", "A end", "B play Snatch (red)", "resolve"
        assert [*_outcomes(table, *lines)] == ["legal", "unverified", "legal", "unverified"]


@pytest.mark.usefixtures("real_cards")
def test_counters_in_doubt_stay_so_for_the_text_that_asks_what_a_card_last_had():
    deeds = "Good Deeds Don't Go Unnoticed (yellow)"
    with props.in_use():
        table = _with_a_hole(("Bravo", "Katsu"), f"A play {deeds}\nresolve", deeds, "PutCounters")
        lines = "A end", "A choose draw", "B end", "A play Snatch (red)"
        assert [*_outcomes(table, *lines)] == ["legal", "unverified", "legal", "unverified"]
        # It may have had a draw counter, and then A drew a card.
        assert [each.change.sign for each in doubts.of_seat(table.look(), "A", "hand")] == [1]
