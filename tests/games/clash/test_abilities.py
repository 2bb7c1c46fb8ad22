"""The eight listed abilities, and the other forms that a house ability can take."""

import pytest

OPENED = "set combo 1"
FRESH = "10/6 10/6 5"


def test_recuperate_needs_a_defence_action(bout):
    fight = bout("10/6 5/6 7", "set B active Recuperate")
    assert fight.clash("Jab", "Block") == "10/5 6/6 8"
    assert fight.clash("Straight", "Rest") == "10/3 5/6 8"


def test_tough_skin_survives_guard_break(bout):
    fight = bout("10/6 10/2 5", OPENED, "set B active Tough Skin")
    assert fight.clash("Hook", "Block") == "10/4 8/3 5"


def test_tough_skin_looks_at_stamina_before_the_clash(bout):
    assert bout("10/6 10/3 5", "set B active Tough Skin").clash("Jab", "Counter") == "10/5 9/1 4"


def test_imposing_fires_for_anyones_combo_before_the_check(bout):
    fight = bout(FRESH, OPENED, "set B active Imposing")
    assert fight.clash("Hook", "Block") == "10/4 7/6 4"
    fight.say("show attacker #= B")
    fight = bout("10/6 10/6 4", OPENED, "set A active Imposing")
    fight.say("A stop", "show momentum #= 5", "show attacker #= A")
    assert fight.clash("Rest", "Rest") == FRESH, "no combo ended"


def test_agile_raises_gains_and_rolls(bout):
    assert bout("10/2 10/2 6", "set A active Agile").clash("Rest", "Parry") == "10/4 10/2 5"
    assert bout("10/2 10/2 6", "set B active Agile").clash("Rest", "Parry") == "10/3 10/2 5"
    fight = bout("", "set A active Agile", starting_stamina="rolled")
    fight.say("A roll 3", "show A stamina #= 4", "undo", "A roll 6", "show A stamina #= 6")
    fight.say("A activate none #! illegal fixed")


def test_flurry_is_for_the_third_action_only(bout):
    fight = bout("10/6 10/6 11", "set A active Flurry", knows="Headbutt", momentum_die="d20")
    dice = [fight.clash(a, "Block").split()[-1] for a in ("Jab", *["Headbutt"] * 3)]
    assert dice == ["12", "12", "13", "13"]


def test_rage(bout):
    fight = bout("10/2 10/6 5", OPENED, "set A active Rage")
    fight.say("A act Straight; with Rage 3 #! illegal costs 2")
    assert fight.clash("Straight; rage 1", "Block") == "8/1 10/6 7"
    assert fight.clash("Straight + Rage 2", "Block") == "4/1 10/6 8"
    fight.say("show combo #= 3").clash("Hook; with rage 2", "Block")
    fight.say("show winner #= B")


def test_dont_even_try(bout):
    fight = bout(FRESH, OPENED, "set B active dont even try")
    assert fight.clash("Straight", "Block") == "8/4 10/6 7"
    assert fight.clash("Hook", "Counter") == "8/2 7/4 5"


def test_surprise(bout):
    fight = bout(FRESH, "set A active Surprise!")
    fight.say(
        "A act Jab; with Surprise! Momentum #! illegal already has Momentum",
        "A act Jab; with Surprise! Damage #! unreadable adds Opener",
        "A act Jab; with Flurry #! unreadable",
        "B act Block; surprise Momentum 1 #! illegal not active",
    )
    assert fight.clash("Straight; surprise opener", "Block") == "10/3 10/6 7"
    assert fight.clash("Hook; with Surprise! Momentum 1", "Block") == "10/0 7/6 8"


def test_an_inactive_ability_does_nothing(bout):
    fight = bout("10/6 10/2 5", "set B abilities Tough Skin + Agile")
    assert fight.clash("Jab", "Rest") == "10/5 9/3 7"
    bout().say("A activate Agile #! illegal does not know")


@pytest.mark.parametrize(
    ("effect", "hp", "end"),
    [
        ("Damage 2 on Offence actions", 10, "10/5 8/6 6"),
        ("Damage 2 on Defence actions", 10, "10/5 10/6 6"),
        ("Guard Break, Cost 1 on all actions", 10, "10/4 9/6 6"),
        ("Damage 1 below half hp", 5, "5/5 10/6 6"),
        ("Damage 1 below half hp", 4, "4/5 9/6 6"),
        ("Tiring 2 on action 1 of a combo", 10, "10/5 10/4 6"),
    ],
)
def test_a_house_ability(bout, effect, hp, end):
    fight = bout(f"{hp}/6 10/6 5", f"data abilities: Knack: {effect}", "set A active Knack")
    assert fight.clash("Jab", "Block") == end


@pytest.mark.parametrize("effect", ["referee: bites on a 6", "Grapple 1 on all actions"])
def test_an_ability_that_is_not_understood_waits_for_a_ruling(bout, effect):
    fight = bout(FRESH, f"data abilities: Knack: {effect}", "set A active Knack")
    fight.say("A act Jab", "B act Block #! unverified Knack", "judge rule B loses 1 hp")
    assert fight.state == "10/5 9/6 6"
