"""What a seat's own token is told and offered, and what it may do."""

import random

import pytest

from support import matches, scenarios
from tablejudge.judge.desk import legal_moves
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.budget import MAX_LINES
from tablejudge.judge.kernel.entry import Recorder, Role
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.notation import lines
from tablejudge.judge.service.mapping import match_messages

A, B = scenarios.seat("A"), scenarios.seat("B")
SPECTATOR = Recorder(Role.SPECTATOR, "spectator")
DECK = "3 Sword 1 + 3 Sword 2 + Sword 5 + 3 Shield 1 + Shield 4"
DEALT = f"cards: dealt\nseed: 1\ndeck A: {DECK}\ndeck B: {DECK}\n"
ADVANCED = "option mode: advanced\n"
EFFECTS = f"""cards: dealt\nseed: 1\n{ADVANCED}file cards: invented-cards.csv
    deck A: 6 Quick Rapier + 6 Mending Wall
    deck B: 6 Lance + 6 Thorn Hedge + Twig
    """


def told(match, who):
    viewer = Viewer(who)
    entries = [match_messages.entry(match, each, viewer) for each in match.timeline.entries]
    setup = redaction.redact_setup(match.timeline.setup, viewer).seats
    return f"{entries} {match_messages.state(match, len(match.timeline), viewer)} {setup}"


def offered(match, seat):
    return {lines.write(line) for line in legal_moves.options(match, seat).lines}


def outcome(match, line, who):
    return scenarios.declare(match, line, who).verdict.outcome


@pytest.mark.parametrize("cards", ["", "cards: dealt\n"])
def test_the_special_is_secret_until_it_is_played(play, cards):
    match = play(f"{cards}{ADVANCED}deck A: {DECK}\ndeck B: 9 Shield 2\nB special Shield 2")
    assert outcome(match, "A special Sword 5", A) == "legal"
    assert scenarios.show(match, "A special Sword 5", A) == 1
    for who in (B, SPECTATOR):
        assert "Sword 5" not in told(match, who)
        assert scenarios.show(match, "A special", who) == 1
    assert outcome(match, "A attack B; with Sword 5; from special; effect none", A) == "legal"
    assert "Sword 5" in told(match, SPECTATOR)


def test_a_recorded_fault_does_not_name_the_special(play):
    listed = "file cards: invented-cards.csv\n"
    match = play(f"{ADVANCED}{listed}A special Hex Ward #! illegal R17", "record")
    assert "Hex Ward" not in str(match_messages.entry(match, match.timeline[2], Viewer(B)))


def test_a_hand_and_a_pickup_are_their_owners(play):
    match = play("set B hand Shield 4\nA end\nB pickup Sword 5 + ?")
    for card in ("Shield 4", "Sword 5"):
        assert card in told(match, B)
        assert card not in told(match, A)


def test_a_recorded_order_is_hidden_even_from_its_owner(play):
    def seen(rest):
        deck = f"deck A: 3 Sword 1 + {rest}\ndeck B: 5 Shield 1"
        match = play(f"option deck_order: recorded\n{deck}")
        assert scenarios.show(match, "A deck Sword 5", A) == 0
        return redaction.redact_setup(match.timeline.setup, Viewer(A))

    assert seen("Sword 5 + Sword 4") == seen("Sword 4 + Sword 5")


def test_the_defender_is_awaited_whatever_they_hold(play):
    boards = []
    for hand in ("Sword 1 + Sword 2", "Shield 1 + Shield 4"):
        match = play(f"{DEALT}set A hand Sword 5\nset B hand {hand}\nA attack B; with Sword 5")
        boards.append(match.referee.board(match.timeline.state))
        assert not offered(match, "A")
    assert boards[0] == boards[1]
    assert boards[0].waiting_for == ("B",)
    assert offered(match, "B") == {"B defend Shield 1", "B defend Shield 4", "B pass"}


def test_the_options_of_a_turn(play):
    match = play(f"{ADVANCED}{DEALT}set A hand Sword 1 + Sword 1\nset A special Sword 5")
    ends = {"A end", "A end; discard Sword 1", "A end; discard Sword 1 + Sword 1"}
    attacks = {"A attack B; with Sword 1", "A attack B; with Sword 5; from special"}
    assert offered(match, "A") == ends | attacks
    scenarios.check(match, "judge set A attacks 3\nB agree draw")
    assert offered(match, "A") == ends | {"A agree draw"}


def test_only_usable_specials_are_offered(play):
    assert offered(play(EFFECTS), "B") == {"B special Thorn Hedge", "B special Twig"}


@pytest.mark.parametrize("policy", ["record", "enforce"])
def test_a_seat_never_answers_for_another(play, policy):
    match = play(f"{ADVANCED}seat C: Pirate\nA attack B; with Sword 3; effect none", policy)
    state = match.timeline.state.copy()
    for line in ("A end", "A pass", "A attack B; with Sword 1", "A effect", "C defend Shield 1"):
        assert outcome(match, line, scenarios.seat(line[0])) == "illegal"
        assert match.timeline.state == state


def test_a_seat_cannot_take_back_a_played_card(play):
    match = play("")
    assert outcome(match, "A attack B; with Sword 1", A) == "legal"
    assert outcome(match, "undo", A) == "illegal"
    assert outcome(match, "B defend Shield 1", B) == "legal"
    assert outcome(match, "undo", B) == "illegal"


def test_an_effect_cannot_search_hidden_cards_or_show_a_draw(play):
    match = play(f"""{EFFECTS}set A hand Quick Rapier
        set B hand Lance
        A attack B; with Quick Rapier #! unverified
        B pass""")
    verdicts = [
        scenarios.declare(match, f"A effect; move B {card}; from hand; to discard", A).verdict
        for card in ("Lance", "Twig")
    ]
    assert verdicts[0] == verdicts[1]
    assert verdicts[0].outcome == "illegal"
    assert outcome(match, "A effect; move A Mending Wall; from deck; to hand", A) == "unverified"
    assert "Mending Wall" not in told(match, SPECTATOR)


@pytest.mark.parametrize("seed", range(3))
def test_seats_finish_a_game_with_effects_and_no_card_is_made_or_lost(play, seed):
    match, chance = play(EFFECTS), random.Random(seed)
    while waiting := match.referee.board(match.timeline.state).waiting_for:
        line = lines.write(matches.pick(legal_moves.options(match, waiting[0]).lines, chance))
        assert outcome(match, line, scenarios.seat(waiting[0])) in ("legal", "unverified")
        zones = ("deck", "hand", "discard", "special", "played")
        assert [sum(scenarios.show(match, f"{s} {z}") for z in zones) for s in "AB"] == [12, 13]
        working = scenarios.ask(match, "why B deck").working
        assert working[-1].value == scenarios.show(match, "B deck")
        assert all(w.before + sum(p.amount for p in w.parts) == w.value for w in working[1:])
    assert match.timeline.state.winner


def test_an_unknown_hand_offers_only_what_is_left_of_the_decklist(play):
    match = play("deck A: Sword 5 + 2 Sword 1 + 5 Shield 1\nA attack B; with Sword 5\nresolve")
    assert {line for line in offered(match, "A") if "attack" in line} == {
        "A attack B; with Sword 1"
    }


def test_a_seat_cannot_guess_which_card_it_loses(play):
    match = play("set B deck Sword 1 + Shield 4 + Sword 5\nA attack B; with Sword 1")
    wrong, right = (
        scenarios.declare(match, f"B pass; lose {guess}", B) for guess in ("Sword 5", "Sword 1")
    )
    assert (wrong.applied, right.applied, wrong.verdict) == (False, False, right.verdict)
    assert outcome(match, "B pass", B) == "legal"


def test_a_crowded_table_gives_a_short_list_that_can_still_end_the_turn():
    match = scenarios.create("game: battle-cards\n" + "".join(f"seat P{n}:\n" for n in range(80)))
    found = legal_moves.options(match, "P0")
    assert (len(found.lines), found.complete) == (MAX_LINES, False)  # There are 395 attacks.
    assert "P0 end" in map(lines.write, found.lines)


def test_a_table_with_too_many_cards_is_refused_with_the_limit():
    with pytest.raises(SetupError, match="5,000 cards"):
        scenarios.create("game: battle-cards\n" + "".join(f"seat P{n}:\n" for n in range(300)))
