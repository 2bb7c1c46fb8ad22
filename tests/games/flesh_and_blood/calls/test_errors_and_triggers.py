"""Judge calls 1 to 9: rules errors and triggers. The numbers are worked out from the rules."""

import pytest

GRV = "game-rules-violation"
UNDERPAID = """
[kick] A play Flying Kick (red); pitch Scar for a Scar (red)  #! illegal
show first illegal                                            #= kick
"""


def test_01_underpaid_attack(floor):
    table = floor.table(UNDERPAID)
    assert table.suggests("A", GRV) == "warning"
    table.rule("judge rewind kick", f"judge penalty A {GRV}", took="3:20")
    table.has("A", hand=4, pitch=0, resources=0, actions=1)
    assert table.chain == []
    assert table.penalties == [f"A {GRV}: warning"]
    assert table.docket.clock.extension_minutes == 4


def two_earlier_violations(floor):
    for _ in range(2):
        floor.table(UNDERPAID).rule("judge rewind kick", f"judge penalty A {GRV}")


def test_01_the_third_that_day_is_an_intellect_penalty_open_to_appeal(floor):
    two_earlier_violations(floor)
    table = floor.table(UNDERPAID)
    suggestion = table.call("SuggestPenalty", seat="A", infraction=GRV).suggestion
    assert (suggestion.level, suggestion.needs_head_judge) == ("IP2", True)
    table.propose("judge rewind kick", f"judge penalty A {GRV}")
    assert table.seat("A").declare(table.name, "A appeal").entry.applied
    table.record("judge apply  #! illegal appealed")
    table.has("A", hand=2, penalty=0)
    table.record("judge confirm", floor.head).record("judge apply")
    table.has("A", hand=4, intellect=3, penalty=2)
    assert table.penalties == [f"A {GRV}: IP2"]


def test_01_yesterdays_do_not_count(floor):
    two_earlier_violations(floor)
    floor.day += 1
    assert floor.table(UNDERPAID).suggests("A", GRV) == "warning"


def test_02_one_pitch_too_many(floor):
    table = floor.table("""
        set A resources 1
        A play Raging Onslaught (red); pitch Wounding Blow (blue) + Snatch (red)  #! illegal
    """)
    table.rule(
        "judge move A Snatch (red); from pitch; to hand",
        "judge set A resources 1",
        f"judge penalty A {GRV}",
    )
    table.has("A", hand=2, pitch=1, resources=1, actions=0)
    assert table.penalties == [f"A {GRV}: warning"]
    table.record("resolve").has("B", life=13)


def test_02_the_other_order_is_legal(floor):
    floor.table("""
        set A resources 1
        A play Raging Onslaught (red); pitch Snatch (red) + Wounding Blow (blue)
    """).has("A", hand=1, resources=2)


def test_03_defending_from_arsenal_noticed_late(floor):
    table = floor.table("""
        set B arsenal 1
        A play Brutal Assault (blue); pitch Head Jab (blue)
        [block] B defend Flying Kick (red); from arsenal  #! illegal CR 7.3.2a
        close
        show B life       #= 19
        show A graveyard  #= 1
        show B graveyard  #= 1
    """)
    preview = table.call("PreviewRewind", entry="block", look=True)
    assert not preview.needs_repair
    assert "Flying Kick (red)" in " ".join(preview.knowledge[0].facts)
    table.rule(
        "judge rewind block",
        f"judge penalty B {GRV}",
        "judge penalty A failure-to-maintain-game-state",
    )
    assert table.penalties == [f"B {GRV}: warning", "A failure-to-maintain-game-state: warning"]
    table.has("B", life=20, arsenal=1, graveyard=0)
    table.has("A", resources=1, actions=0, graveyard=0)
    assert "Flying Kick" not in str(table.seat("A").state(table.name))
    table.record("B defend none")
    assert table.chain == ["1. A: Brutal Assault (blue), power 4"]
    table.record("resolve").has("B", life=16)


def test_04_forgotten_refill(floor):
    table = floor.table("""
        set A hand 1
        set A deck 20
        A end; draw 0  #! illegal instead of 3
        B play Nimblism (red)
        resolve
    """)
    table.rule(
        "judge draw A", f"judge penalty A {GRV}", "judge penalty B failure-to-maintain-game-state"
    )
    table.has("A", hand=4, deck=17)
    table.has("B", actions=1)
    assert table.penalties == [f"A {GRV}: warning", "B failure-to-maintain-game-state: warning"]
    table.record("B play Snatch (red)\nshow link power  #= 7")


def test_05_life_totals_disagree(floor):
    table = floor.table(
        """
        set A life 15
        set A arena Edge of Autumn
        A play Scar for a Scar (red)
        B defend Head Jab (blue)
        A use Edge of Autumn; pitch Brutal Assault (blue)
        A play Flying Kick (red)
        B defend Salt the Wound (yellow)
        resolve
        show link power  #= 7
        """,
        a="Ira, Crimson Haze",
    )
    history = table.judge.ask(table.name, "why B life").working
    assert [each.value for each in history] == [20, 18, 16, 12]
    (slip,) = table.call("Audit", pads=[{"seat": "B", "totals": [13]}]).discrepancies
    assert (slip.seen, slip.recorded) == (13, 12)
    assert "Ira, Crimson Haze" in slip.causes[0].text
    table.record("see B life 13  #! contradiction").rule("judge set B life 12")
    table.has("B", life=12)
    table.has("A", actions=0, resources=0)
    assert table.penalties == []
    assert table.suggests("B", GRV) == "warning"


THORNS = """
set A arena Edge of Autumn
A play Bittering Thorns (yellow); pitch Lunging Press (blue)
resolve
show B life  #= 17
A use Edge of Autumn
[undefended] resolve
show B life  #= 14
"""


def test_06_forgotten_bonus(floor):
    table = floor.table(THORNS, a="Ira, Crimson Haze")
    table.record("""
        A missed Bittering Thorns
        see B life 15
        A play Head Jab (blue)
    """)
    table.rule("judge set B life 14", "judge penalty A missed-trigger")
    table.has("B", life=14)
    assert table.penalties == ["A missed-trigger: caution"]


def test_06_going_back_to_the_decision_not_to_defend(floor):
    table = floor.table(THORNS + "A play Head Jab (blue)", a="Ira, Crimson Haze")
    table.rule("judge rewind undefended", "judge penalty A missed-trigger")
    table.has("B", life=17)
    table.has("A", hand=2)
    assert table.show("link power") == 3


def test_06_iras_bonus_is_no_trigger(floor):
    table = floor.table(THORNS + "A missed Ira  #! illegal no trigger", a="Ira, Crimson Haze")
    assert table.suggests("A", GRV) == "warning"


TUNIC = """
set turn 4 B
set A arena Fyendal's Spring Tunic
set A counter Fyendal's Spring Tunic energy 2
B end
"""


def test_07_the_tunic_counter(floor):
    table = floor.table(TUNIC + "A play Head Jab (red)")
    table.record("""
        judge dispute
        judge apply; reason It is optional, so it was declined
        show A counter Fyendal's Spring Tunic energy  #= 2
    """)
    assert table.penalties == []


def test_07_the_shortcut(floor):
    table = floor.table(TUNIC)
    table.record("""
        A use Fyendal's Spring Tunic
        A use Fyendal's Spring Tunic
        A play Tome of Fyendal (yellow)
        resolve
        show A counter Fyendal's Spring Tunic energy  #= 0
    """)
    table.has("A", resources=0, pitch=0, hand=5, actions=0)


LEDGER = """
set A arena Death Dealer
set A arsenal Red in the Ledger (red)
A play Red in the Ledger (red); from arsenal; pitch Snatch (red)
B defend Wounding Blow (blue)
A end
show B life  #= 18
B play Head Jab (red)
close
show A life  #= 17
[second] B play Nimblism (red)  #! illegal Red in the Ledger
"""


def test_08_red_in_the_ledger_goes_unenforced(floor):
    table = floor.table(LEDGER)
    table.record("""
        resolve
        [slip] A missed Red in the Ledger
        show first illegal  #= none
    """)
    table.rule("judge rewind second", "judge strike slip", "judge penalty A missed-trigger")
    assert table.penalties == ["A missed-trigger: caution"]
    table.has("A", life=17)
    table.has("B", life=18, actions=1, hand=2)
    shown = table.judge.state(table.name)
    shown.ClearField("docket")  # The ruling names the play that it took back.
    assert "Nimblism" not in str(shown)
    table.record("B play Nimblism (red)  #! illegal Red in the Ledger")


def test_08_stopped_in_time_nothing_is_missed(floor):
    table = floor.table(LEDGER).record("undo")
    table.has("B", actions=1, hand=2)
    assert (table.show("first illegal"), table.penalties) == ("none", [])


@pytest.mark.parametrize(("circumstance", "level"), [("", "warning"), ("suspected", "caution")])
def test_09_too_late_we_are_at_damage(floor, circumstance, level):
    table = floor.table("A play Snatch (red)\nB defend none")
    assert not table.seat("B").declare(table.name, "B pass").entry.applied
    table.rule(
        "judge penalty B rules-sharking" + f"; circumstance {circumstance}" * bool(circumstance)
    )
    assert table.penalties == [f"B rules-sharking: {level}"]
    table.record("""
        A play Razor Reflex (red); mode 2; pitch Wounding Blow (blue)
        resolve
        show B life                          #= 13
        show A graveyard Razor Reflex (red)  #= 1
    """)
    table.has("A", hand=2, resources=2, actions=1, graveyard=1)
    assert table.chain == ["1. A: Snatch (red), power 7, go again; hit for 7"]
