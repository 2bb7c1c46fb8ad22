"""The specification's worked examples, with their exact numbers."""

from decimal import Decimal

import pytest

from games.first_blood.battles import QUIET, ROSTERS, header, play, score, then
from support import scenarios
from tablejudge.judge.games.first_blood.rules.records import Ground, Objective
from tablejudge.judge.kernel.errors import SetupError


def test_x1_generation_and_supremacy():
    lines = """
        A roll 4
        B roll 4
        show first player         #= none
        A roll 2
        B roll 5
        show first player         #= A
        A roll 3
        A choose territory
        B roll 6
        B choose territory        #! illegal is taken
        B choose mission
        B roll 2
        show mission              #= raze
        show territory            #= surrounded
        show encounter            #= vendetta
        A choose Seize the Day
        B choose Seize the Day    #! illegal must differ
        B choose Impetus
        A choose red
        show supremacy            #= A
        A roll 3                  #! illegal R74
        score
        judge set A vp 3
        judge set B vp 1
        A roll 4
        B roll 6
        B reroll 4
        show supremacy            #= none
        B choose A
        show supremacy            #= A
    """
    play("", lines, zones=("", ""))


def test_x1_organised_play():
    lines = """
        A roll 3
        B roll 1
        B choose tactic
        show first player         #= A
        A choose Impetus          #! illegal R64
        B choose Impetus
        A choose Siegecraft
        B choose red              #! illegal R7
        A choose red
        B place Pack              #! illegal R65
        A place Lord
    """
    play("6 3 2", lines, ROSTERS, ("", ""), "policy: enforce", generation="organised")


def laid_out(side):
    match = play("seize-ground battleline first-blood", "", table=side)
    t = match.referee.table(match.timeline.state)
    return {each.name: each for each in t.all(Objective)}, t.all(Ground)


def test_x2_scaling():
    sites, grounds = laid_out(36)
    assert {name: (*each.at, each.across / 2) for name, each in sites.items()} == {
        "far": (9, 9, 3),
        "near": (27, 27, 3),
        "centre": (18, 18, 4.5),
    }
    rows = {each.colour: {y for shape in each.shapes for _, y in shape} for each in grounds}
    assert rows == {"blue": {0, 9}, "red": {27, 36}}
    assert (sites["far"].friendly, sites["centre"].friendly) == ("B", "")
    assert {each.at for each in laid_out(24)[0].values()} == {(6, 6), (18, 18), (12, 12)}
    assert laid_out(30)[0]["far"].at == (Decimal("7.5"), Decimal("7.5"))
    with pytest.raises(SetupError, match="must be square"):
        laid_out("48 x 36")


@pytest.mark.parametrize(
    ("warrior", "harm", "tally", "result"),
    [
        ("brute; wounds 5", "B suffer Foe; wounds 2", 3, "contested"),
        ("monster; wounds 8/6; base 4", "B suffer Foe; wounds 3", 11, "B"),
        ("monster; wounds 8/6; base 4", "B suffer Foe; wounds 12", 2, "A"),
        ("infantry; wounds 1", "B status Foe; broken", 0, "A"),
    ],
)
def test_x3_wounds_tally(warrior, harm, tally, result):
    own = "card a\nTwo: infantry, wounds 2\nOne: infantry, wounds 1\n"
    own += "Shaken: infantry, wounds 1\nHigh: infantry, wounds 3"
    lines = f"""
        A move Two; placed; to 15.5,12
        show A tally far     #= 0
        A move Two; placed; to 15.4,12
        show A tally far     #= 2
        A move One; placed; to 12,14.5
        A move Shaken; placed; to 9.5,12
        A status Shaken; broken
        A move High; placed; to 14,14; vantage
        B move Foe; placed; to 12,8.5
        {harm}
        show A tally far     #= 3
        show B tally far     #= {tally}
        show site far        #= {result}
    """
    play("raze 1 1", lines, (own, f"card b\nFoe: {warrior}"), more="data map: site far: 12,12")


def test_x4_seize_ground():
    match = play("seize-ground battleline reconnaissance", "set turn 2 A\n" + QUIET)
    round_2 = "site near; A 2\nsite far; A 3 hero; B 9\nsite centre; A 12 character; B 4 character"
    assert then(match, f"{round_2}\nscore") == "2-0"
    assert then(match, "site near\nsite far\nsite centre\nscore\nscore\nscore") == "2-0"
    round_6 = "site far; B 9\nsite centre; A 0 broken warlord; B 2 leader\nscore"
    assert then(match, round_6) == "4-2"
    _, *awards = scenarios.ask(match, "why A vp").working
    terms = [[(part.amount, part.rule[:3]) for part in each.parts] for each in awards]
    assert terms == [[(1, "R33"), (1, "R28")], [(1, "R33"), (-1, "R28")], [(2, "R34")]]
    assert "community-sourced" in awards[0].rule
    assert awards[0].title.startswith("round 2")


def ransack():
    more = {"zones": ("blue", "red"), "more": "policy: enforce"}
    match = play(
        "ransack surrounded reconnaissance", "zone red; A 1\nzone blue; B 1", ROSTERS, **more
    )
    assert then(match, "A attack centre; wounds 1  #! illegal R22\nA seize Sera\nscore") == "1-0"
    assert then(match, "B seize Reed\nscore") == "1-0"
    return match


def test_x5_ransack():
    match = ransack()
    assert then(match, "show loose #= 0\nB destroy centre\nshow loose #= 1\nscore") == "1-2"
    assert then(match, "B seize Reed  #! illegal R14\nB seize Raider 1\nscore") == "1-3"
    assert then(match, "score") == "1-4"
    assert then(match, "A slay Reed\nshow loose #= 1\nscore") == "3-6"
    assert then(ransack(), "score\n" * 4) == "5-2"


@pytest.mark.parametrize(("counting", "result"), [("yes", "9-0"), ("no", "6-0")])
def test_x6_desecration(counting, result):
    lines = f"""
        set A tactic Warded
        set turn 2 A
        {QUIET}
        B attack centre; wounds 5
        A attack centre; wounds 1
        score
        show A vp                 #= 2
        score
        A destroy far
        score
        show A vp                 #= 4
        A move Spear 1; engaged near
        B move Morrow; engaged near
        B move Raider 1; engaged near
        B suffer Morrow; wounds 4; resolve 1
        show hits                 #= 2
        B hit Morrow; wounds 1
        show B status Morrow      #= slain
        B hit Raider 1; wounds 0
        score
        B hit Raider 1; wounds 0
        score
    """
    match = play("desecration 1 reconnaissance", lines, ROSTERS, neutral_deaths_count=counting)
    assert score(match) == result


def test_x7_ritual():
    start = "set turn 2 A\nzone red; A 1\nzone blue; B 1"
    match = play("ritual surrounded reconnaissance", start, zones=("blue", "red"))
    round_2 = "A seize\nB seize\nsite centre; A 4 carrier; B 0 broken carrier\nscore"
    assert then(match, f"{round_2}\nshow loose #= 2") == "3-2"
    assert then(match, "site centre; B 3\nscore") == "3-5"
    assert then(match, "A seize\nsite centre; A 3 carrier; B 3\nscore") == "5-5"
    assert then(match, "site centre\nB seize\nscore\nscore") == "5-6"


def test_x8_proving_grounds():
    own = "card a\nBearer: wounds 2; attack 3\nGiant: monster warlord; wounds 8/6"
    theirs = "card b\nH: hero; wounds 3\n2 L: leader; wounds 2\n3 P: wounds 1"
    lines = f"""
        B carrier P 1             #! illegal R44
        A carrier Bearer
        B carrier P 1
        show A attack Bearer      #= 4
        {QUIET}
        score
    """
    match = play("proving-grounds 1 5", lines, (own, theirs), more="policy: enforce")
    assert then(match, "A slay H + L 1 + P 2\nB slay Giant\nscore") == "3-3"
    assert then(match, "B lose L 2\nscore") == "4-3"
    assert then(match, "B seize P 3\nscore\nscore\nscore") == "6-7"


def test_x9_raze():
    match = play("raze battleline reconnaissance", "set turn 2 A\n" + QUIET)
    assert then(match, "site near; A 3\nsite far; B 3\nscore") == "0-0"
    assert then(match, "A destroy far\nsite far; A 3\nscore") == "5-0"
    assert then(match, "site far; B 3\nscore") == "5-1"
    assert then(match, "site near; B 3\nB slay warlord\nscore") == "5-4"
    assert then(match, "site near\nsite far\nscore\nshow winner #= A") == "7-6"


def test_x10_first_blood():
    lines = """
        set turn 2 A
        B lose warrior
        A attack centre; wounds 6
        show A vp      #= 0
        [kill] B slay warrior
        A slay 2 warriors
        score
        A slay warrior
    """
    match = play("desecration battleline first-blood", lines)

    def first_bloods():
        awards = (scenarios.ask(match, f"why {seat} vp").working for seat in "AB")
        return [sum(each.rule == "R53" for each in working) for working in awards]

    assert first_bloods() == [1, 1]
    scenarios.check(match, "judge strike kill")
    assert first_bloods() == [2, 0]


@pytest.mark.parametrize(("characters", "result"), [(2, "2-1"), (3, "2-2")])
def test_x10_conquest_of_champions(characters, result):
    duels = "set turn 6 A\nA slay hero + leader; duel\nA slay hero\nB slay hero; duel"
    match = play("ritual battleline conquest-of-champions", duels)
    assert score(match) == "2-1"
    assert then(match, f"A count characters 2\nB count characters {characters}\nscore") == result


@pytest.mark.parametrize(
    ("lines", "result"),
    [
        ("A slay W 1 + W 2 + W 3 + W 4\nB slay W 1 + W 2 + W 3", "2-0"),
        ("A slay W 1 + W 2 + W 3 + W 4\nB slay W 1 + W 2 + W 3 + W 4", "1-1"),
        ("A slay W 1 + W 2 + W 3 + Lone", "0-0"),
        ("score\nA mark b2\nB mark a1\nA slay W 1 + W 2 + W 3 + W 4", "0-0"),
    ],
)
def test_x11_vendetta(lines, result):
    rosters = [f"card {s}1\n4 W: wounds 1\ncard {s}2\nLone: wounds 1" for s in "ab"]
    match = play("ritual battleline vendetta", f"A mark b1\nB mark a1\n{lines}\nscore", rosters)
    assert score(match) == result


def last_stand(position="", **options):
    rosters = [
        "\n".join(f"card {seat}{n}\nW{n}: wounds 1" for n in range(count))
        for seat, count in (("a", 5), ("b", 3))
    ]
    lines = f"{position}\nset turn 6 A\nB slay W0\nA lose W1\nA slay W0\nscore"
    return score(play("ritual battleline last-stand", lines, rosters, **options))


RESERVE = "set A tactic Relief Force\nset A reserve a4"


def test_x12_last_stand():
    assert last_stand() == "2-1"
    assert last_stand(RESERVE) == "0-1"


def test_x12_under_the_other_rulings():
    assert last_stand(RESERVE, unarrived_reserve="survives") == "2-1"
    assert last_stand(RESERVE, unarrived_reserve="slain", neutral_deaths_count="no") == "0-1"
    assert last_stand(RESERVE, neutral_deaths_count="no") == "0-0"


@pytest.mark.parametrize(("intruders", "result"), [("", "3-0"), ("; B 1", "2-0")])
def test_x12_reconnaissance(intruders, result):
    lines = f"set turn 6 A\nzone blue; A 6 2 characters\nzone red{intruders}\nscore"
    assert score(play("ritual battleline reconnaissance", lines)) == result


@pytest.mark.parametrize(
    ("last_round", "result", "winner"),
    [
        ("site centre; B 3", "7-7", "draw"),
        ("site centre; B 3\nB seize", "7-8", "B"),
        ("site centre", "7-5", "A"),
    ],
)
def test_x13_turn_the_tide(last_round, result, winner):
    match = scenarios.play(header("ritual battleline turn-the-tide"))
    assert then(match, "score") == "0-0"
    assert then(match, "site centre; A 3\nscore") == "2-1"
    assert then(match, "site centre; B 3\nscore") == "3-3"
    assert then(match, "site centre\nscore") == "3-3"
    assert then(match, "A seize\nsite centre; A 3 carrier\nscore") == "7-4"
    assert then(match, f"B slay warrior; last\n{last_round}\nscore") == result
    assert scenarios.show(match, "winner") == winner


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ("dice 1 3 5 6; blocks 2 4 6", 5),
        ("dice 1 3 5 6; reroll 2; blocks 2 4 6", 4),
        ("ranged; dice 2 4; blocks 3 5 5 6", 5),
    ],
)
def test_x14_dice_against_a_target(dice, left):
    roster = "card a\nAxe: wounds 2; attack 4; clash 3; barrage 2; volley 2"
    lines = f"set A tactic Siegecraft\nA attack far; by Axe; {dice}\nshow target far #= {left}"
    play("raze battleline first-blood", lines, (roster, roster), core_checks="reject")


@pytest.mark.parametrize(("die", "status", "wounds"), [(2, "broken", 1), (3, "slain", 0)])
def test_x14_resolve(die, status, wounds):
    lines = f"""
        A attack Raider 1; wounds 3; resolve {die}
        show B status Raider 1    #= {status}
        show B wounds Raider 1    #= {wounds}
    """
    play("raze battleline first-blood", lines, ROSTERS)
