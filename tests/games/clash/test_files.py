"""House actions, house abilities and character sheets."""

import pytest

from support import scenarios
from tablejudge.judge.games.clash.data import catalogue
from tablejudge.judge.kernel.errors import SetupError

HEADER = "game: clash\npolicy: enforce\nseat A:\nseat B:\n"


def create(kind, text, more=""):
    return scenarios.create(f"{HEADER}{more}file {kind}: our.txt", {"our.txt": text})


@pytest.mark.parametrize(
    ("kind", "line", "cause"),
    [
        ("actions", "Poke Offence", "NAME: TRAIT"),
        ("actions", "Poke:", "at least one"),
        ("actions", "Poke: Offence, Damage", "Damage needs a number"),
        ("actions", "Poke: Offence, Damage -1", "from 0 to 99"),
        ("actions", "Poke: Offence, Damage 1.5", "from 0 to 99"),
        ("actions", "Poke: Offence, Damage two", "Did you mean Damage"),
        ("actions", "Poke: Offence, Damge 2", "Did you mean Damage"),
        ("actions", "Poke: Offence Cost 1", "commas"),
        ("actions", "Poke: Damage 1 Opener", "is not a trait"),
        ("actions", "Poke: Opener 2", "takes no number"),
        ("actions", "Poke: Cost 1, cost 2", "Cost is given twice"),
        ("actions", "Poke: Offence, Defense", "give it neither"),
        ("actions", "One + Two: Offence", "cannot be a name"),
        ("actions", "Rest: Cost 1, Recover 2", "Rest must cost 0"),
        ("actions", "Rest: Heal 1", "Rest must cost 0"),
        ("actions", "Rest: Defence, Recover 1", "either role"),
        ("abilities", "Knack: always wins", "not a form of ability"),
        ("abilities", "Knack: pay 0 hp for each stamina", "from 1 to 99"),
        ("abilities", "Knack: Finisher on all actions", "cannot give Finisher"),
        ("abilities", "Knack: pay 1 stamina for Heal 1 or Heal 2", "different"),
        ("sheet A", "hp: 0", "from 1 to"),
        ("sheet A", "stamina: 6", "not stamina dice"),
        ("sheet A", "stamina: 1d6 + 2", "not stamina dice"),
        ("sheet A", "stamnia: 1d6", "Did you mean stamina"),
        ("sheet A", "half: middle", "high or low"),
        ("sheet A", "actions: Haymakr", "Did you mean Haymaker"),
        ("sheet A", "abilities: Flying", "No ability is called"),
        ("sheet A", "active: Rage, Agile, Flurry", "the limit is 2"),
    ],
)
def test_a_malformed_line_is_named_with_its_cause(kind, line, cause):
    with pytest.raises(SetupError, match=rf"^our\.txt, line 3: .*{cause}"):
        create(kind, f"# ours\n\n{line}\n")


@pytest.mark.parametrize(
    ("kind", "text"), [("actions", "Poke: Offence\npoke: Defence"), ("sheet A", "hp: 9\nHP: 8")]
)
def test_nothing_is_given_twice(kind, text):
    with pytest.raises(SetupError, match=r"line 2: .* twice"):
        create(kind, text)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("option catalogue: custom", "needs a Rest"),
        ("option momentum_die: d2", "4 or more"),
        ("option momentum_die: 2d6", "one die"),
        ("deck A: Jab", "no decks"),
    ],
)
def test_a_malformed_header(line, cause):
    with pytest.raises(SetupError, match=cause):
        scenarios.create(HEADER + line)


@pytest.mark.parametrize(
    "line",
    [
        "Poke: Basic, Offence, Cost 2, Damage 3",
        "- POKE : basic; offense; cost: 2; damage (3).",
        "1. Poke:\tBasic + Offensive + Cost2 + Damage = 3,",
    ],
)
def test_ways_to_write_an_action(line):
    lines = "A act poke\nB act Block\nshow A stamina #= 4\nshow B hp #= 8"
    scenarios.check(create("actions", line), lines)


def test_a_new_trait_that_looks_like_a_slip_is_marked():
    match = create("actions", "Wall: Basic, Blocker 2?")
    scenarios.check(match, "A act Jab\nB act Wall #! unverified Blocker 2")


def test_a_house_action_replaces_the_listed_one():
    match = create(
        "actions", "pummel: Offence, Cost 1, Damage 4", "data sheet A: actions: Pummel\n"
    )
    scenarios.check(match, "A act Pummel\nB act Block\nshow B hp #= 7")


def test_a_sheet():
    sheet = "Name: Mara\nLevel: 3\nHealth: 14\nStamina die: d10\nActions: Basic, Haymaker\n"
    match = create("sheet A", sheet + "Abilities: Rage")
    assert match.timeline.setup.seats[0].hero == "Mara"
    lines = "A act Haymaker; rage 1\nB act Block\nshow A hp #= 12\nshow A stamina #= 8"
    scenarios.check(match, lines)


def test_a_match_keeps_the_definitions_that_it_began_with(monkeypatch):
    match = scenarios.create(HEADER)
    monkeypatch.setattr(catalogue, "definitions", lambda setup: ())
    scenarios.check(match, "A act Jab\nB act Counter\nshow B hp #= 9")
    assert dict(match.timeline.state.definitions["Jab"].traits)["source"] == "community-sourced"
