"""Coordinates, terrain, the core rules' warnings and the drawn map."""

from itertools import combinations, pairwise, product
from xml.etree import ElementTree

import pytest

from games.first_blood.battles import ROSTERS, play, warnings
from support import scenarios
from tablejudge.judge.desk.inquiry import explain


def drawn(match):
    svg = explain.drawing(match, len(match.timeline), scenarios.EVERYTHING)
    return svg and " ".join(ElementTree.fromstring(svg).itertext())


def test_an_artefact_is_seized_on_contact_and_dropped_where_its_carrier_falls():
    lines = """
        artefact 10,20 + 12,20
        artefact 1,1                  #! illegal
        A move Sera; placed; to 10,21.01
        A seize Sera                  #! contradiction touches no Artefact
        undo
        A move Sera; placed; to 11,20   #! unreadable touches two
        A move Sera; placed; to 11,20; seize 12,20
        A move Sera; placed; to 10,20
        show A artefacts              #= 1
        A move Sera; placed; to 30,30
        B slay Sera
        B move Reed; placed; to 30,31
        show B artefacts              #= 1
    """
    play("ransack 1 1", lines, ROSTERS)


def test_a_warrior_seizes_as_it_is_deployed():
    lines = "A place Lord\nB place Chief\nA place Spears\nB place Pack\nA reveal Lord; at 5,40"
    play("ritual 1 1", f"artefact 5,41\n{lines}\nshow A artefacts #= 1", ROSTERS)


def test_a_tally_must_agree_with_the_coordinates():
    rosters = ("card a\nOne: infantry; wounds 2",) * 2
    lines = "set A at One 24,24\nsite centre; A 2\nsite centre; A 3 #! contradiction R25"
    play("ritual 1 1", lines, rosters)


def test_a_tally_that_agrees_does_not_hide_later_wounds():
    rosters = ("card a\nOne: infantry; wounds 2",) * 2
    lines = "set A at One 24,24\nsite centre; A 2\nB slay One\nshow site centre #= none"
    play("ritual 1 1", lines, rosters)


def test_a_death_among_unnamed_carriers_is_unverified():
    play("ransack 1 1", "set A artefacts 1\nB slay Sera #! unverified R15", ROSTERS)


def test_a_cards_edges_are_unknown_without_its_size():
    lines = "A place Lord; at 24,40\nB place Chief; at 24,4 #! unverified card-size"
    play("raze 1 1", lines, ROSTERS)


def test_terrain_keeps_its_gaps():
    lines = """
        terrain Tower; at 24,20; size 4
        terrain Hut; at 31.9,20; size 4    #! illegal R3
        terrain Hut; at 32,20
    """
    match = play("", lines, zones=("", ""))
    assert "Shift Tower" in warnings(match, "scenario ransack + 1 + 1")
    scenarios.check(match, "terrain Tower; at 24,17.1 #! illegal R9\nterrain Tower; at 24,17")


@pytest.mark.parametrize(
    ("before", "line", "words"),
    [
        ("A move Sera; distance 5", "A move Sera; distance 4", "at most 3"),
        ("A move Sera\nA move Sera", "A act Sera; do aim", "2 Actions"),
        ("A act Sera; do aim", "A act Sera; do take aim", "repeat"),
        ("A move Sera; engaged Reed", "A move Sera", "only Combat"),
        ("A status Sera; broken", "A move Sera", "F16"),
        ("A activate Lord", "A move Sera", "active Card"),
        ("A activate Lord", "A activate Spears", "turn"),
        ("", "A attack Reed; by Sera; dice 1 2; blocks 6 6", "expects 3"),
        ("", "A attack Reed; dice 1; keep 1; blocks 6 6; wounds 0", "give 1 Wound"),
        ("", "A duel Spear 1; with Reed", "not a Character"),
        ("A duel Sera; with Reed\nB accept", "A attack Morrow; by Sera; wounds 0", "each other"),
        ("set A at Sera 24,40", "A move Sera; to 27,35.9", "at most 5"),
    ],
)
def test_a_core_warning(before, line, words):
    assert words in warnings(play("raze 1 1", before, ROSTERS), line)


def test_a_seat_that_passed_too_soon_can_still_end_an_activation():
    play("raze 1 1", "A pass\nB pass\nA pass\nA activate Lord\nA pass", ROSTERS)


def test_a_target_alone_does_not_pin_a_warrior():
    lines = "A move Sera; placed; engaged far\nA attack far; by Sera; wounds 1\nA move Sera"
    play("raze 1 1", lines, ROSTERS, core_checks="reject")


def test_charging_and_outnumbering_add_dice_and_leaving_breaks():
    lines = """
        A move Spear 1; engaged Morrow
        A move Sera; engaged Morrow
        A attack Morrow; by Sera; dice 1 2 3 4 5; blocks 1 6
        show B wounds Morrow          #= 3
        B move Morrow; reposition
        show B status Morrow          #= broken
        B act Morrow; do rally
        B heal Morrow; wounds 1
        show B wounds Morrow          #= 4
    """
    play("raze 1 1", lines, ROSTERS, core_checks="reject")


def test_a_monster_tests_only_when_both_profiles_are_gone():
    rosters = ("card a\nHulk: monster; wounds 3/2; resolve 6",) * 2
    lines = """
        A attack Hulk; wounds 4
        show B status Hulk            #= injured
        A attack Hulk; wounds 1
        B test Hulk; die 6
        show B slain                  #= 1
        show A vp                     #= 1
    """
    play("raze 1 1", lines, rosters)


def test_the_map_gives_zones_allegiance_and_dimensions_and_names_its_source():
    text = drawn(play("raze battleline vendetta", "", table=36))
    for words in ('Table 36" square', "RED ZONE", "at 18,27", "Friendly to B", "not official"):
        assert words in text
    assert "Not drawn: 4 loose Artefacts" in drawn(play("ritual 1 1", ""))
    assert drawn(play("", "")) is None


def test_the_map_escapes_what_users_write():
    assert "<b>Rock & Co" in drawn(play("raze 1", "terrain <b>Rock & Co; at 5,20; size 2"))


@pytest.mark.parametrize(("mission", "territory"), list(product(range(1, 7), repeat=2)))
def test_no_label_of_a_map_covers_another(mission, territory):
    options = f"option mission: {mission}\noption territory: {territory}\noption encounter: 1"
    match = scenarios.create(f"game: first-blood\nseat A: red\nseat B: blue\n{options}")
    page = ElementTree.fromstring(explain.drawing(match, 1, scenarios.EVERYTHING))
    plates = [
        (text.text, *(float(plate.get(each)) for each in ("x", "y", "width", "height")))
        for plate, text in pairwise(page)
        if plate.tag.endswith("rect") and text.tag.endswith("text") and plate.get("x")
        if plate.get("fill") == "white"
    ]
    assert len(plates) >= 4
    for (one, x, y, w, h), (other, u, v, uw, vh) in combinations(plates, 2):
        across, down = min(x + w, u + uw) - max(x, u), min(y + h, v + vh) - max(y, v)
        assert across <= 0 or down <= 2, (one, other)


@pytest.mark.parametrize(
    ("line", "lacks"),
    [
        ("A move Al; distance 30", "Al no `march N`"),
        ("A move Al; to 20,12", "Al no `march N`"),
        ("A duel Al; with Mo", "Al no `command N`"),
        ("A attack Mo; by Al; dice 6 6; keep 1", "Al no `attack N`"),
        ("A attack Mo; by Al; ranged; dice 6; keep 1", "Al no `barrage N`"),
        ("A attack Mo; by Jo; dice 1; blocks 1", "Mo no `defense N`"),
        ("A move Al; engaged Mo\nA attack Mo; by Jo; dice 6", "Mo no kind"),
    ],
)
def test_a_check_that_the_roster_has_no_number_for_is_unverified(line, lacks):
    rosters = (
        "card Lord\nAl: warlord infantry; wounds 5\nJo: infantry; wounds 2; attack 1; clash 1",
        "card Chief\nMo: warlord; base 1; wounds 4",
    )
    position = "set turn 2 A\nset A at Al 20,10\nset B at Mo 20,16\n"
    play("raze battleline first-blood", f"{position}{line}  #! unverified {lacks}", rosters)
    play("raze battleline first-blood", position + line, rosters, **{"core-checks": "off"})
