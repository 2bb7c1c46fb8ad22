"""Worked examples of the rules, X1 to X14. Every deck and effect is invented."""

import pytest

from support import scenarios
from tablejudge.judge.desk import legal_moves
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.errors import SetupError

TWENTY = "deck A: 10 Sword 3 + 10 Shield 2\ndeck B: 10 Sword 3 + 10 Shield 2\n"
ADVANCED = "option mode: advanced\n"
LISTED = ADVANCED + "file cards: invented-cards.csv\n"
BEFORE_EFFECTS = "option empty_check: before_effects\n"


def at(seat, counts):
    zones = zip(("deck", "hand", "discard"), counts.split("/"), strict=True)
    return "".join(f"set {seat} {zone} {count}\n" for zone, count in zones)


def test_x1_set_up(play):
    play(TWENTY + "A #= 17/3/0\nshow A special #= 0\nA pickup 0\nA end\nB #= 17/3/0")
    play(ADVANCED + TWENTY + "A #= 16/3/0\nshow A special #= 1\nA end\nB #= 16/3/0")
    play(
        "cards: dealt\n" + ADVANCED + TWENTY + "B special Shield 2\nA special Sword 3\n"
        "A #= 16/3/0\nB #= 16/3/0\nshow A special Sword 3 #= 1"
    )
    with pytest.raises(SetupError, match="has 3 cards, and needs at least 4"):
        play("deck A: 3 Sword 1")


def test_x2_one_damage(play):
    play(TWENTY + "A attack B; with Sw3\nB defend Sh2\nA #= 17/2/1\nB #= 16/2/2")


def test_x3_three_attacks(play):
    play(f"""{at("A", "17/3/0")}{at("B", "17/3/0")}
        A attack B; with Sw3
        B defend Sh3
        show damage #= 0
        A attack B; with Sw2
        B defend Sh5
        show damage #= 0
        A attack B; with Sw4
        resolve
        show damage #= 4
        A #= 17/0/3
        B #= 13/1/6
        A end
        B #= 11/3/6""")


X4 = ADVANCED + "set A hand Sw1 + Sw1 + Sw2\nset A special Sw5\nset B deck 16\n"


def test_x4_no_fourth_attack(play):
    play(f"""{X4}
        A attack B; with Sw1; effect none
        A attack B; with Sw1; effect none
        A attack B; with Sw2; effect none
        resolve
        show B deck #= 12
        A attack B; with Sw5; from special #! illegal R9
        A attack B; with Sw5 #! illegal R9
        show A special #= 1
        show B deck #= 12""")


def test_x4_the_special_as_one_of_three(play):
    play(f"""{X4}
        A attack B; with Sw1; effect none
        A attack B; with Sw2; effect none
        A attack B; with Sw5; effect none
        resolve
        show B deck #= 8
        show A hand #= 1
        show A special #= 0""")


def test_x5_the_price_of_discarding(play):
    play(f"""{at("A", "10/3/7")}
        A end; discard 3
        A #= 10/0/10
        B attack A; with Sw5
        A defend Sh1 #! contradiction
        resolve
        A #= 5/0/15
        B end
        A #= 2/3/15""")


def test_x6_excess_damage(play):
    play(f"""{at("B", "2/3/15")}
        A attack B; with Sw5
        B defend Sh1
        show damage #= 4
        B #= 0/2/18
        show winner #= A
        A attack B; with Sw1 #! illegal""")


@pytest.mark.parametrize(
    ("before", "after", "winner"),
    [("2/0/18", "0/2/18", "B"), ("3/0/17", "0/3/17", "B"), ("4/0/16", "1/3/16", "none")],
)
def test_x7_drawing_out(play, before, after, winner):
    play(f"""set turn 8 B
        {at("A", before)}
        set B deck 1
        B end
        A #= {after}
        show winner #= {winner}
        A attack B; with Sw1 {"#! illegal" if winner == "B" else ""}""")


X8 = "seat C: Pirate\nset A deck 9\nset B deck 3\nset C deck 6\nA attack B; with Sw3\nresolve\n"


def test_x8_three_players(play):
    play(f"""{X8}
        show B deck #= 0
        A attack B; with Sw1 #! illegal community-sourced F3
        show A attacks #= 1
        A attack C; with Sw4
        C defend Sh2
        show C deck #= 4
        A end
        show active #= C
        show winner #= none""")


def test_x8_playing_on(play):
    play(f"""option empty_deck: play_on
        {X8}
        A attack C; with Sw4
        C defend Sh2
        show C deck #= 4
        A end
        show active #= B
        B #= 0/3/3
        B attack C; with Sw1""")


def test_x9_special_shield(play):
    answered = "set B special Sh4\nA attack B; with Sw5; effect none\n"
    answered += "B defend Sh4; from special; effect none\n"
    play(f"""{ADVANCED}{at("B", "4/0/15")}{answered}
        B #= 3/0/17
        show B special #= 0
        show winner #= none
        A attack B; with Sw3; effect none
        resolve
        B #= 0/0/20
        show winner #= A""")
    play(f"{ADVANCED}{at('B', '1/0/18')}{answered}show winner #= A")


X10 = f"""{LISTED}{at("B", "2/1/17")}set B special 0
    A attack B; with Cutlass
    B defend Mending Wall #! unverified
    """


def test_x10_effect_after_damage(play):
    play(f"""{X10}
        show B deck #= 0
        show winner #= none
        B effect Mending Wall; move B 1; from discard; to deck top #! unverified
        B #= 1/0/19
        show winner #= none
        A end""")
    play(f"{BEFORE_EFFECTS}{X10}show winner #= A\nB #= 0/0/20")


X11 = f"""{LISTED}set A deck 1
    set B deck 2
    A attack B; with Sabre
    B defend Thorn Hedge #! unverified
    """


def test_x11_both_decks_empty(play):
    play(f"""{X11}
        B effect; move A 1; from deck; to discard #! unverified
        show A deck #= 0
        show B deck #= 0
        show winner #= draw""")
    play(f"{BEFORE_EFFECTS}{X11}show winner #= A\nshow A deck #= 1")


ATTACKED = "A attack B; with Sw3\n"
REJECTED = {
    "attacking oneself": ("", "A attack A; with Sw3 #! illegal R10"),
    "attacking with a Shield": ("", "A attack B; with Sh3 #! illegal R10"),
    "defending with a Sword": (ATTACKED, "B defend Sw3 #! illegal R11"),
    "a second Shield": (ATTACKED + "B defend Sh1", "B defend Sh1 #! illegal D9"),
    "two Shields at once": (ATTACKED, "B defend Sh1 + Sh2 #! illegal D9"),
    "a third player's Shield": ("seat C: Pirate\n" + ATTACKED, "C defend Sh1 #! illegal D9"),
    "out of turn": ("", "B attack A; with Sw3 #! illegal R9"),
    "during an attack": (
        f"cards: dealt\n{TWENTY}set A hand Sw3 + Sw3\n{ATTACKED}",
        "A attack B; with Sw3 #! illegal D11",
    ),
    "after the Battle step": ("A pass", "A attack B; with Sw3 #! illegal R7"),
    "a special in Regular": ("", "A attack B; with Sw3; from special #! illegal R1"),
    "choosing a special in Regular": ("", "A special Sw3 #! illegal R1"),
    "choosing an unusable special": (LISTED, "B special Lance #! illegal R17"),
    "playing an unusable special": (LISTED, "A attack B; with Cutlass; special #! illegal R17"),
    "a third copy of two": (
        "deck A: 2 Sw5 + 8 Sh1\nA attack B; with Sw5\nA attack B; with Sw5",
        "A attack B; with Sw5 #! contradiction",
    ),
}


@pytest.mark.parametrize("case", REJECTED)
def test_x12_rejected_declarations(play, case):
    before, line = REJECTED[case]
    match = play(before)
    state = match.timeline.state.copy()
    assert scenarios.check(match, line).timeline.state == state


X13 = """option deck_order: recorded
    deck A: Sw3 + Sh2 + Sw2 + Sw5 + Sh1 + Sw1 + Sh4 + Sw4
    deck B: Sh2 + Sw4 + Sh1 + Sw1 + Sh3 + Sw2 + Sh5 + Sw3
    A #= 5/3/0
    B #= 5/3/0
    A attack B; with Sw3
    B defend Sh2
    show B discard Sw1 #= 1
    A #= 5/2/1
    B #= 4/2/2
    A attack B; with Sw2
    B defend Sh1
    show B discard Sh3 #= 1
    A #= 5/1/2
    B #= 3/1/4
    A end
    show B hand Sw2 #= 1
    show B hand Sh5 #= 1
    A #= 5/1/2
    B #= 1/3/4
    [four] B attack A; with Sw4
    A defend Sh2
    show A discard Sw5 #= 1
    show A discard Sh1 #= 1
    A #= 3/0/5
    B #= 1/2/5
    B end
    A pickup Sw1 + Sh4 + Sw4
    A #= 0/3/5
    B #= 1/2/5
    show winner #= B
    """


def test_x13_a_whole_game(play):
    assert not legal_moves.options(play(X13), "A").lines


@pytest.mark.parametrize("back", ["undo\n" * 4, "judge rewind four\n"])
def test_x14_undo(play, back):
    match = play(f"""{X13}{back}
        A #= 5/1/2
        B #= 1/3/4
        show A hand Sh2 #= 1
        show B attacks #= 0
        show winner #= none""")
    timeline, state = match.timeline, match.timeline.state
    assert state.things[state.zones["A deck"][0]].card == "Sword 5"
    assert sum(e.is_move and not timeline.stands(e.number) for e in timeline.entries) == 4
    seen = {
        note.partition(",")[0]
        for entry in timeline.entries
        for note in redaction.learned(timeline, entry, scenarios.EVERYTHING)
    }
    own_deck = ("Sword 5", "Shield 1", "Sword 1", "Shield 4", "Sword 4")
    assert seen == {
        *(f"B has seen {card}" for card in ("Shield 2", "Sword 5", "Shield 1")),
        *(f"A has seen {card}" for card in own_deck),
    }
    if "rewind" in back:
        rewind = next(e for e in timeline.entries if e.kind == "rewind")
        notes = redaction.learned(timeline, rewind, scenarios.EVERYTHING)
        assert "A has seen Sword 4, now in B hand" in notes
