"""The fourteen worked examples, each with its exact numbers."""

import pytest

from support import scenarios
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.redaction import Viewer, redact_state

OPENED = "set combo 1"


def test_x1_first_clash(bout):
    fight = bout()
    assert fight.state == "10/6 10/6 0"
    assert fight.clash("Jab", "Block") == "10/5 10/6 6"
    assert [each.value for each in scenarios.ask(fight.match, "why momentum").working] == [5, 6]
    fight.say("show attacker #= A", "show combo #= 1")


def test_x2_a_full_combo(bout):
    fight = bout()
    fight.clash("Jab", "Block")
    assert fight.clash("Straight", "Counter") == "10/3 9/4 6"
    assert fight.clash("Hook", "Block") == "10/1 6/5 6"
    fight.say("show attacker #= A", "show combo #= 0")


def test_x3_exactly_zero(bout):
    fight = bout("10/1 6/5 6")
    assert fight.clash("Jab", "Counter") == "10/0 5/3 5"
    fight.say("show attacker #= A", "A act Jab #! illegal must Rest")
    assert fight.clash("Rest", "Block") == "10/1 5/4 4"
    fight.say("show attacker #= B")


@pytest.mark.parametrize(
    ("option", "state", "rests"), [("zero", "7/0 6/3 7", 1), ("keep", "7/-3 6/3 7", 4)]
)
def test_x4_overspending(bout, option, state, rests):
    fight = bout("10/1 10/5 7", OPENED, knows="Dropkick + Guard", negative_stamina=option)
    assert fight.clash("Dropkick", "Guard") == state
    assert fight.show("A rests") == rests
    for _ in range(rests):
        fight.say("A act Take a Breather #! illegal must Rest").clash("Rest", "Rest")
    fight.say("show A hp #= 7", "show A stamina #= 1", "A act Take a Breather")


def test_x5_the_die_crosses_in_mid_combo(bout):
    fight = bout("10/6 10/6 5")
    assert fight.clash("Jab", "Counter") == "10/5 9/4 4"
    fight.say("show attacker #= A", "A stop", "show attacker #= B", "undo")
    assert fight.clash("Straight", "Block") == "10/3 9/5 6"


def test_x6_limits_of_the_die(bout):
    fight = bout("10/5 10/6 7", OPENED)
    assert fight.clash("Straight", "Block") == "10/3 10/6 8"
    assert fight.clash("Straight", "Counter") == "10/1 9/4 8"


def test_x7_both_open_with_offence(bout):
    fight = bout(knows="Haymaker")
    assert fight.clash("Haymaker", "Jab") == "9/3 7/5 4"
    fight.say("show attacker #= B")
    fight = bout(knows="Haymaker", interrupted_action="cancelled")
    assert fight.clash("Haymaker", "Jab") == "9/3 10/5 3"
    fight = bout()
    assert fight.clash("Jab", "Jab") == "10/6 10/6 0"
    assert fight.say("coin heads", "show attacker #= A").state == "9/5 9/5 5"


def test_x8_drained_not_exhausted(bout):
    fight = bout("10/2 10/4 6", knows="Push")
    assert fight.clash("Jab", "Push") == "10/0 9/3 6"
    fight.say("show combo #= 1", "show A rests #= 0")
    assert fight.clash("Straight", "Block") == "8/0 9/4 8"
    fight.say("A act Jab #! illegal must Rest")


def test_x9_discombobulate(bout):
    fight = bout("10/5 10/1 6", OPENED, knows="Headbutt")
    assert fight.clash("Headbutt", "Block") == "10/4 10/2 6"
    assert fight.clash("Straight", "Counter") == "10/2 8/0 6"
    fight.say("show combo #= 0", "B act Block #! illegal must Rest")


def test_x10_parry(bout):
    fight = bout("10/6 10/6 5")
    assert fight.clash("Jab", "Parry") == "10/5 10/6 6"
    fight.say("show combo #= 0", "show attacker #= A", "A act Straight #! illegal needs an Opener")
    fight.say("B act Jab #! illegal B is defending")


def test_x11_healing_and_defeat(bout):
    fight = bout("10/6 10/6 6")
    assert fight.clash("Jab", "Take a Breather") == "10/5 10/6 8"
    assert [each.value for each in scenarios.ask(fight.match, "why B hp").working][-2:] == [9, 10]
    for timing, hp, winner in (("after_damage", 0, "A"), ("net", 1, "none")):
        fight = bout("10/6 1/6 6", heal_timing=timing)
        fight.clash("Jab", "Take a Breather")
        assert (fight.show("B hp"), fight.show("winner")) == (hp, winner)
    fight = bout("1/1 3/6 6", OPENED)
    assert fight.clash("Hook", "Block") == "0/0 0/6 6"
    assert fight.show("winner") == "draw"


def test_x12_abilities(bout):
    bout("", "set B abilities Tough Skin + Agile + Recuperate").say(
        "B activate Tough Skin + Agile + Recuperate #! illegal Only 2",
        "B activate Tough Skin + Agile",
    )
    for start, end in (("10/6 10/2 5", "10/3 9/4 6"), ("10/6 10/3 5", "10/3 8/5 6")):
        fight = bout(start, "set B active Tough Skin + Agile", knows="Haymaker")
        assert fight.clash("Haymaker", "Block") == end


def test_x13_other_dice(bout):
    sheet = "data sheet A: stamina: 2d8"
    assert bout("", sheet).show("A stamina") == 16
    bout("", sheet, starting_stamina="rolled").say(
        "A roll 3 + 6",
        "show A stamina #= 9",
        "show A max stamina #= 16",
        "B roll 7 #! illegal A d6 cannot show 7",
    )
    for a, b, die in (("Jab", "Block", 11), ("Block", "Jab", 10)):
        fight = bout(momentum_die="d20")
        fight.clash(a, b)
        assert scenarios.ask(fight.match, "why momentum").working[0].value == die
    for die, seat in ((1, "B"), (10, "B"), (11, "A"), (20, "A")):
        assert bout("", f"set momentum {die}", momentum_die="d20").show("attacker") == seat
    with pytest.raises(SetupError, match="even number"):
        bout(momentum_die="d7")
    with pytest.raises(SetupError, match="Both sheets choose the high"):
        bout("", "data sheet A: half: high", "data sheet B: half: high")
    bout().say("A choose high", "B choose high #! illegal A has chosen")


def test_x14_secrecy_and_undo(bout):
    fight = bout()
    fight.clash("Jab", "Block")
    fight.clash("Straight", "Counter")
    match = fight.say("[hook] A act Hook").match
    board = match.referee.board(redact_state(match.timeline.state, Viewer(scenarios.seat("B"))))
    assert board.panels[-1].rows == ("A has committed",)
    for take_back in (("judge rewind hook",), ("A act Hook", "B act Block", "undo", "undo")):
        if len(take_back) == 1:
            fight.say("B act Block")
        assert fight.say(*take_back).state == "10/3 9/4 6"
        assert match.referee.board(match.timeline.state).waiting_for == ("A", "B")
        fight.say("show combo #= 2", "A act Straight", "undo")
