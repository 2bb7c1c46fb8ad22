"""Declaring what a hole did. `test_marks.py` has the lines that one marks."""

import pytest

from support import scenarios
from tablejudge.judge.desk.inquiry import explain
from tablejudge.judge.games.flesh_and_blood.cards import catalogue
from tablejudge.judge.games.flesh_and_blood.cards.card import card_of

START = """
game: flesh-and-blood
seat A: Osk, Quarry Warden
seat B: Grum, Bog Howler
set turn 3 A
set A hand 6
"""
SPELL = """
card Spell (red): Generic Action; cost 0; text Juggle. Go again
A play Spell                      #! unverified not automated
resolve                           #! unverified not automated
A nothing; source Spell
"""
DECLARED = "; source Spell #! unverified declared"


def play(text):
    return scenarios.play(START + text)


def test_an_answer_lists_the_unverified_lines_as_doubts():
    def doubted():
        _, doubts = explain.ask(match, "show B life", scenarios.JUDGE, len(match.timeline))
        return [each.entry for each in doubts if each.entry]

    match = play("")
    assert doubted() == []
    entry = scenarios.declare(match, "A play Siren's Bargain")
    assert doubted() == [entry.number]
    scenarios.declare(match, "undo")
    assert doubted() == []


def test_a_line_that_is_illegal_as_well_is_still_listed_as_a_doubt():
    match = play("set A actions 0")
    entry = scenarios.declare(match, "A play Siren's Bargain")
    assert [each.outcome for each in entry.verdict.findings][-2:] == ["illegal", "unverified"]
    _, doubts = explain.ask(match, "show B life", scenarios.JUDGE, len(match.timeline))
    assert [(e.entry, e.outcome) for e in doubts if e.entry] == [(entry.number, "unverified")]


# Primitive lines

PRIMITIVES = {
    "gain": f"A gain life 2{DECLARED}\nshow A life #= 22",
    "gain resources": f"A gain 2 resources{DECLARED}\nA play Breaker",
    "gain actions": f"A gain actions 1{DECLARED}\nshow A actions #= 2",
    "no actions off turn": f"B gain actions 1{DECLARED}\nshow B actions #= 0",
    "lose": f"B lose life 3{DECLARED}\nshow B life #= 17",
    "lose all": f"B lose life 25{DECLARED}\nshow B life #= 0\nshow winner #= A",
    "take": f"""
        B modify hero; shield 2{DECLARED}
        B take 3{DECLARED}
        show B life               #= 19""",
    "take arcane": f"""
        card Cap: Generic Equipment - Head; text Spellvoid 2
        judge insert start: set B arena Cap
        B take 3; arcane{DECLARED}
        B use Cap
        show B life               #= 19""",
    "draw": f"A draw{DECLARED}\nA draw 2{DECLARED}\nshow A hand #= 8\nshow A deck #= 27",
    "move": f"""
        B move Breaker; from hand; to banished{DECLARED}
        show B hand               #= 3
        show B banished Breaker   #= 1""",
    "counter": f"""
        A counter Oyster Knife power 3{DECLARED}
        A counter Oyster Knife power -1{DECLARED}
        A use Oyster Knife
        resolve
        show link power           #= 3""",
    "token": f"A token Cairn + Cairn{DECLARED}\nshow A arena Cairn #= 2",
    "modify the next attack": f"""
        A modify next attack; power 2; cost -2; gains go again{DECLARED}
        A play Breaker
        resolve
        show link power           #= 8
        A play Pebble Toss
        resolve
        show link power           #= 2""",
    "modify the attack": f"""
        A play Pebble Toss
        A modify attack; gains dominate{DECLARED}
        B defend Breaker + Keystone  #! illegal CR 8.3.4""",
    "modify a defender": f"""
        A play Skipping Stone
        B defend Breaker
        B modify Breaker; defense -2{DECLARED}
        resolve
        show link damage          #= 2""",
    "modify the hero": f"A modify hero; intellect 2{DECLARED}\nA end\nshow A hand #= 6",
}


@pytest.mark.parametrize("lines", PRIMITIVES.values(), ids=PRIMITIVES)
def test_primitive_line(lines):
    play(SPELL + lines)


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("A gain life 2", "unreadable `; source CARD`"),
        ("A gain luck 2; source Spell", "unreadable"),
        ("A take lots; source Spell", "unreadable"),
        ("A token Breaker; source Spell", "unreadable not a token"),
        ("A modify hero; source Spell", "unreadable Say what changes"),
        ("A modify hero; gains wings; source Spell", "unreadable"),
        ("A modify attack; power 1; source Spell", "illegal no attack"),
        ("A modify Breaker; power 1; source Spell", "illegal no Breaker"),
    ],
)
def test_a_bad_primitive_line_changes_nothing(line, verdict):
    match = play(SPELL)
    before = scenarios.picture(match)
    scenarios.check(match, f"{line} #! {verdict}")
    assert scenarios.picture(match) == before


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("A gain life 2; source Spell", "unverified"),
        ("A move ?; from deck; to banished; source Spell", "unverified"),
        ("A gain life 2; source Breaker", "illegal"),
        ("A move Breaker; from deck; to hand; source Spell", "illegal"),
    ],
)
def test_a_seat_needs_manual_text_at_work_and_cannot_name_its_deck(line, outcome):
    match = play(SPELL)
    before = scenarios.picture(match)
    assert scenarios.declare(match, line, scenarios.seat("A")).verdict.outcome == outcome
    assert (scenarios.picture(match) == before) == (outcome == "illegal")


def test_a_judge_may_name_any_source():
    play("A gain life 2; source Breaker #! unverified\nshow A life #= 22")


# Real cards

POSITION = """
set turn 3 A
set A resources 20
set B resources 20
card Poke (red): Generic Action - Attack; cost 0; power 3; defense 2
"""


def uses(card):
    """Ways to bring a card into a game. Some are illegal, which must not break anything either."""
    key, then = card.key, ["resolve", "close", "A end", "B end"]
    if card.timing == "attack reaction":
        yield ["A play Poke", f"A play {key}", *then]
    elif card.timing == "defense reaction":
        yield ["A play Poke", f"B play {key}", *then]
    elif card.timing:
        yield [f"A play {key}", f"A use {key}", *then]
    else:
        placed = [] if "hero" in card.types else [f"set A arena {key}"]
        yield [*placed, f"A use {key}", "A play Poke", *then]
    if card.defense is not None:
        yield ["A play Poke", f"B defend {key}", "close"]


def sweep(definitions):
    heroes = (each.key for each in catalogue.installed().cards if "hero" in card_of(each).types)
    plain = next(
        key for key in heroes if card_of(catalogue.installed_library().cards[key]).automated
    )
    for card in map(card_of, definitions):
        hero = card.key if "hero" in card.types else plain
        for lines in uses(card):
            header = f"game: flesh-and-blood\nseat A: {hero}\nseat B: {plain}"
            match = scenarios.check(scenarios.create(header), POSITION)
            for line in lines:
                yield card, line, scenarios.declare(match, line).verdict


@pytest.mark.usefixtures("either_catalogue")
def test_a_sample_of_real_cards_can_be_played():
    for _, line, verdict in sweep(catalogue.installed().cards[::40]):
        assert verdict.outcome != "failed", line
