"""Scripted cards that need more than a position at a table: a dealer, a seat's view or turn 1."""

import pytest

from support import scenarios
from tablejudge.judge.notation import lines

pytestmark = pytest.mark.usefixtures("real_cards")


def test_a_card_that_is_banished_face_down_is_not_named_to_the_table():
    match = scenarios.play("""
game: flesh-and-blood
seat A: Uzuri
seat B: Bravo
set turn 5 A
A play Isolate (red)
""")
    line = scenarios.declare(match, "A use Uzuri; banish Brutal Assault (red)").line
    assert "Brutal Assault" in lines.write(line.full)
    assert "Brutal Assault" not in lines.write(line.public)


def test_the_dealer_boosts_twice_for_two_unnamed_cards():
    scenarios.play("""
game: flesh-and-blood
seat A: Bravo
seat B: Bravo
cards: dealt
seed: 1
deck A: 12 Twin Drive (red)
deck B: 12 Snatch (red)
set turn 5 A
set A resources 2
A play Twin Drive; boost ? + ?
show A banished  #= 2
""")


def test_a_crown_that_starts_the_game_equipped_makes_its_gold():
    scenarios.play("""
game: flesh-and-blood
seat A: Bravo
seat B: Bravo
set B arena Crown of Dominion
A play Wounding Blow (red)
show B arena Gold  #= 1
""")


def test_the_dealer_keeps_the_order_of_cards_that_a_cost_put_under_the_deck():
    match = scenarios.play("""
game: flesh-and-blood
seat A: Azalea
seat B: Bravo
cards: dealt
seed: 1
deck A: 1 Longdraw Half-glove + 12 Snatch (red) + 12 Head Jab (red)
deck B: 12 Snatch (red)
set turn 5 A
set A hand Snatch (red) + Head Jab (red)
A use Longdraw Half-glove; bottom Head Jab (red) + Snatch (red)
""")
    state = match.timeline.state
    under = [state.things[each].card for each in state.zones["A deck"][-2:]]
    assert under == ["Head Jab (red)", "Snatch (red)"]
