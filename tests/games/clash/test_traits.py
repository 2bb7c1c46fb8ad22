"""Each trait, on the preset's actions or on invented ones."""

import pytest

OPENED = "set combo 1"
FRESH = "10/6 10/6 5"


def house(*lines):
    return [f"data actions: {line}" for line in lines]


@pytest.mark.parametrize(
    ("a", "b", "end"),
    [
        ("Haymaker", "Guard", "10/3 9/6 6"),
        ("Haymaker", "Resist", "10/3 10/5 6"),
        ("Jab", "Resist", "10/5 10/5 6"),
        ("Jab", "Elbow Block", "9/5 10/5 6"),
        ("Jab", "Leg Sweep", "10/5 9/5 5"),
        ("Haymaker", "Iron Block", "8/3 9/2 5"),
        ("Rest", "Rest", "10/6 10/6 5"),
        ("Take a Breather", "Counter", "10/6 10/4 2"),
    ],
)
def test_the_numbers_of_listed_actions(bout, a, b, end):
    assert bout(FRESH, knows=f"{a} + {b}").clash(a, b) == end


def test_fall_back_and_finisher(bout):
    fight = bout(FRESH, OPENED, knows="Uppercut")
    assert fight.clash("Uppercut", "Block") == "10/5 8/6 4"
    fight.say("show combo #= 0", "show attacker #= B")


def test_a_low_seat_gains_downwards_and_stops_at_1(bout):
    fight = bout("", "set turn 3 B", "set momentum 2", OPENED)
    assert fight.clash("Rest", "Straight") == "9/6 10/4 1"


def test_roles(bout):
    bout(FRESH).say(
        "A act Block #! illegal A is attacking",
        "B act Jab #! illegal community-sourced",
        "A act Hook #! illegal needs an Opener",
        "A act Haymaker #! illegal does not know Haymaker",
    )


def test_an_action_that_is_not_offence_ends_the_combo(bout):
    fight = bout(FRESH, OPENED)
    fight.clash("Rest", "Block")
    fight.say("show combo #= 0", "show attacker #= B")


def test_plain_offence_fits_anywhere_but_is_no_opener(bout):
    fight = bout(FRESH, *house("Shove: Basic, Offence, Damage 1"))
    fight.clash("Shove", "Counter")
    fight.say("show attacker #= A", "A act Straight #! illegal", "A act Jab #! illegal stop")
    fight.clash("Shove", "Block")
    fight.say("show combo #= 2")


@pytest.mark.parametrize(
    ("a", "b", "attacker", "end"),
    [
        ("Rest", "Jab", "B", "9/6 10/5 2"),
        ("Block", "Counter", "B", "10/6 10/4 3"),  # A wins by cost, and then loses the check.
        ("Counter", "Rest", "A", "10/4 10/6 7"),
    ],
)
def test_first_clashes(bout, a, b, attacker, end):
    fight = bout()
    assert (fight.clash(a, b), fight.show("attacker")) == (end, attacker)


def test_halting_stops_at_nothing_gained(bout):
    clinch = house("Clinch: Basic, Defence, Halting 2")
    assert bout(FRESH, *clinch).clash("Jab", "Clinch") == "10/5 9/6 5"
    assert bout(FRESH, *clinch).clash("Rest", "Clinch") == "10/6 10/6 4"


@pytest.mark.parametrize(
    ("action", "option", "end"),
    [
        ("Jab", "opponent", "10/5 10/4 4"),
        ("Jab", "own", "10/5 9/4 6"),
        ("Haymaker", "opponent", "10/3 7/4 5"),
        ("Swing", "opponent", "10/4 8/4 4"),
    ],
)
def test_dodge_needs_the_higher_cost(bout, action, option, end):
    actions = house(
        "Duck: Basic, Defence, Cost 2, Dodge, Momentum 1", "Swing: Basic, Offence, Cost 2, Damage 2"
    )
    fight = bout(FRESH, *actions, knows="Haymaker", dodge_cancels=option)
    assert fight.clash(action, "Duck") == end


def test_discombobulate_lasts_one_clash_and_taxes_a_free_action(bout):
    fight = bout("10/6 10/4 6", OPENED, knows="Headbutt + Guard")
    assert fight.clash("Headbutt", "Guard") == "10/5 10/4 6"
    assert fight.clash("Straight", "Guard") == "10/3 10/3 8"
    assert fight.clash("Straight", "Guard") == "10/1 10/3 8"


def test_a_forced_rest_ignores_and_clears_discombobulate(bout):
    fight = bout("10/6 10/2 8", OPENED, knows="Headbutt")
    assert fight.clash("Headbutt", "Counter") == "10/5 9/0 6"
    assert fight.clash("Rest", "Rest") == "10/6 9/1 6"
    assert fight.clash("Rest", "Parry") == "10/6 9/1 5"


def test_exhaustion_damage_is_not_blocked(bout):
    assert bout("10/6 10/1 5", knows="Iron Block").clash("Jab", "Iron Block") == "8/5 7/0 5"


def test_ditto_adds_the_traits_and_the_cost(bout):
    fight = bout(FRESH, *house("Mimic: Basic, Cost 1, Ditto"))
    assert fight.clash("Jab", "Mimic") == FRESH
    fight.say(
        "A act Straight #! illegal not resolved",
        "A choose Jab #! illegal nothing to choose",
        "B choose Jab #! illegal B is defending",
        "B choose Guard #! illegal does not know",
        "B choose Mimic #! illegal has Ditto itself",
    )
    assert fight.say("B choose Counter").state == "10/5 9/3 4"
    for declining in ("B pass", "B choose none", "resolve"):
        assert fight.say("undo", declining).state == "10/5 9/5 6"


def test_ditto_comes_before_the_first_advantage(bout):
    fight = bout("", *house("Mimic: Basic, Ditto"))
    fight.clash("Block", "Mimic")
    assert fight.say("B choose Jab", "show attacker #= B").state == "10/6 10/5 3"


def test_ability_adds_a_third_until_the_combo_ends(bout):
    dig = house("Dig Deep: Basic, Offence, Ability, Opener")
    fight = bout(FRESH, *dig, "set A active Flurry + Agile")
    fight.clash("Dig Deep", "Block")
    fight.say("A choose Agile #! illegal already active", "A choose Rage")
    assert fight.clash("Hook; with Rage 2", "Block") == "6/6 7/6 5"
    fight.say("A act Jab; with Rage 1 #! illegal Rage is not active")


def test_an_undefined_trait_waits_for_a_ruling(bout):
    fight = bout(FRESH, knows="Hand Catch").say(
        "B act Hand Catch",
        "A act Jab #! unverified Reversal 2 on B's Hand Catch",
        "A act Straight #! illegal not resolved",
    )
    assert fight.state == FRESH
    fight.say("judge rule A cancelled + A loses 2 hp + B gains 1 momentum + combo ends; reason so")
    assert fight.say("show attacker #= B").state == "8/5 10/5 4"
    assert fight.say("undo", "judge rule none").state == "10/5 9/5 6"
    assert fight.say("undo", "resolve #! unverified leaves out Reversal 2").state == "10/5 9/5 6"
    fight.say("undo", "A pass #! unverified", "show A stamina #= 6", "B pass #! unverified")
    assert fight.state == "10/5 9/5 6"


@pytest.mark.parametrize("action", ["Bide", "Pummel", "Grab"])
def test_nothing_unknown_is_guessed(bout, action):
    fight = bout(FRESH, *house("Grab: Offence, Grapple 2"), knows=action)
    assert fight.say(f"A act {action}", "B act Counter #! unverified").state == FRESH


def test_the_referee_decides_a_first_clash_with_an_unseen_action(bout):
    fight = bout(knows="Bob and Weave").say(
        "A act Jab",
        "B act Bob & Weave #! unverified",
        "judge rule none #! unreadable SEAT advantage",
        "judge rule B advantage + B loses 2 stamina + A cancelled",
    )
    assert fight.state == "10/5 10/4 4"
