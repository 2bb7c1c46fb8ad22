"""Rosters, maps and headers: loose spellings are read, and a fault names its line and cause."""

import pytest

from games.first_blood.battles import RED, header, play
from support import scenarios
from tablejudge.judge.kernel.errors import SetupError


def with_roster(text):
    files = "file roster A: a.txt\nfile roster B: b.txt"
    return scenarios.create(header("raze 1 1", more=files), {"a.txt": text, "b.txt": RED})


@pytest.mark.parametrize(
    "text",
    [
        "card Guard\n2 Pike: hero; wounds 3; defense 2",
        "# A note\n\nCARD: Guard\n\t2x Pike : Hero, Wounds: 3, Defence = 2,",
        "Card Guard:\nPike 1: wounds 1\nPike 2: infantry hero; wounds 3; base 25 mm",
    ],
)
def test_a_roster_as_people_write_it(text):
    assert scenarios.show(with_roster(text), "A wounds pike 2") == 3


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Pike: wounds 1", 1, "begins with `card NAME`"),
        ("card\nPike: wounds 1", 1, "needs a name"),
        ("card a\n\nPike wounds 1", 3, "The form is"),
        ("card a\nPike: hero", 2, "needs `wounds N`"),
        ("card a\nPike: wounds 0", 2, "from 1 to 99"),
        ("card a\nPike: wounds 1,5", 2, "must be a number"),
        ("card a\nPike: wounds 1; wounds 2", 2, "twice"),
        ("card a\nPike: wounds 1; warlrod", 2, "Did you mean warlord"),
        ("card a\nPike: monster; wounds 8", 2, "two Wounds values"),
        ("card a\nPike: wounds 8/6", 2, "two Wounds values"),
        ("card a\nPike: brute cavalry; wounds 1", 2, "both"),
        ("card a\nPike: wounds 1; base 50", 2, "50mm"),
        ("card a\nPike: wounds 1\npike: wounds 1", 3, "already a Warrior"),
        ("card a\nPike: wounds 1\ncard A", 3, "already a Card"),
        ("card a\ncard b\nPike: wounds 1", 1, "no Warriors"),
        ("card a\nFar: wounds 1", 2, "has a meaning"),
        ("card a\nSword + Board: wounds 1", 2, "without"),
        ("card a\n500 Pike: wounds 1", 2, "count"),
    ],
)
def test_a_malformed_roster(text, line, cause):
    with pytest.raises(SetupError) as caught:
        with_roster(text)
    assert str(caught.value).startswith(f"a.txt, line {line}: ")
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("My map", 1, "not part of a map"),
        ("zone green: 0,0 4,4", 1, "colour"),
        ("zone red: 0,0 4,4", 1, "only one Zone"),
        ("zone red: 0,0 49,4", 1, "off the table"),
        ("zone red: 0,0 4,4 4,0 0,4", 1, "convex"),
        ("zone red: 0,0 9,9\nzone blue: 8,8 20,20", 2, "overlaps"),
        ("site far: 1,1", 1, "not a Site"),
        ("site centre: 1,1\nsite center: 2,2", 2, "twice"),
        ("artefact: 1,5,2", 1, "The form is"),
        ("artefact: 1,1\n" * 5, 5, "more loose Artefacts"),
    ],
)
def test_a_malformed_map(text, line, cause):
    with pytest.raises(SetupError) as caught:
        scenarios.create(header("ritual 1 1", more="file map: m.txt"), {"m.txt": text})
    assert str(caught.value).startswith(f"m.txt, line {line}: ")
    assert cause in str(caught.value)


def test_the_organisers_map_decides_allegiance():
    rows = ("zone red: 0,0 12,48", "zone blue: 36,0 48,0 48,48 36,48", "site centre: 32,24")
    more = "".join(f"data map: {row}\n" for row in rows)
    match = play("ritual 1 1", "site centre; A 1\nscore\nshow A vp #= 3", more=more)
    assert match.timeline.setup.option("map") == "custom"


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"mission": "siege"}, "Mission chart"),
        ({"encounter": "7"}, "1 to 6"),
        ({"table": "4"}, "4ft"),
        ({"map": "custom"}, "file map"),
        ({"geometry": "measured"}, "both rosters"),
        ({"geometry": "measured", "rosters": ("card a\nPike: wounds 1",) * 2}, "base"),
        ({"rosters": (RED,)}, "roster B"),
        ({"zones": ("red", "red")}, "Both seats"),
        ({"zones": ("green", "")}, "not a Zone"),
    ],
)
def test_a_header_that_cannot_be_played(asked, cause):
    with pytest.raises(SetupError, match=cause):
        scenarios.create(header(**asked))


def test_one_seats_zone_gives_the_other():
    play("raze 1 1", "show A zone #= blue", zones=("", "RED"), table="4' x 4'")
