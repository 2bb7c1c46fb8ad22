"""Where a seat's device stops, and the buttons that it has there."""

import pytest

from support import matches
from tablejudge.v1 import match_pb2 as pb


def play_on(service):
    """Pass as the devices do. Returns the seat that then decides, and what its pass says."""
    seats = dict(zip("AB", service.seats(), strict=True))
    while True:
        seat = service.head.state("m").state.waiting_for[0]
        if not seats[seat].state("m").state.routine:
            options = seats[seat].options("m").options
            return seat, next(each.label for each in options if each.text == f"{seat} pass")
        assert seats[seat].declare("m", f"{seat} pass").entry.applied


def say(service, line):
    assert service.seats()["AB".index(line[0])].declare("m", line).entry.applied


def test_a_take_back_warns_of_a_pass_only_where_players_stop(service):
    def warnings():
        asked = service.seats()[1].declare("m", f"B takeback {block}").entry
        assert asked.applied
        say(service, "B withdraw")
        return [each.message for each in asked.verdict.findings]

    service.table()
    say(service, "A play Breaker; pitch blue")
    assert play_on(service) == ("B", "No block")
    block = service.seats()[1].declare("m", "B defend").entry.number
    assert play_on(service) == ("A", "No reaction")
    assert warnings() == []
    say(service, "A pass")
    assert warnings() == ["B has since seen what A chose to do."]


def test_a_plain_attack_stops_only_for_real_decisions(service):
    service.table()
    say(service, "A play Breaker; pitch blue")
    stops = []
    for _ in range(6):
        stops.append(play_on(service))
        say(service, f"{stops[-1][0]} pass")
    assert stops == [
        ("B", "No block"),
        ("A", "No reaction"),
        ("B", "Take the damage"),
        ("A", "End turn"),
        ("A", "No arsenal"),
        ("B", "End turn"),
    ]


def test_an_attack_with_go_again_leaves_the_chain_open(service):
    service.table()
    say(service, "A play Skipping Stone")
    for _ in range(3):
        say(service, f"{play_on(service)[0]} pass")
    assert play_on(service) == ("A", "Close the chain")


def test_where_a_seat_stops_says_nothing_of_its_hand(service):
    def stops(name, deck):
        service.head.create_match(name, matches.dealt(1, a="12 Skipping Stone", b=deck))
        service.head.declare(name, "A play Skipping Stone")
        seen = []
        for _ in range(12):
            (seat,) = service.head.state(name).state.waiting_for
            state = service.role(pb.ROLE_SEAT, name, seat).state(name).state
            seen.append((seat, state.routine, state.moment))
            assert service.head.declare(name, f"{seat} pass").entry.applied
        return seen

    with_reactions = stops("one", "12 Sea Wall")
    assert with_reactions == stops("two", "12 Breaker")
    assert ("B", False, "Reaction step: B may react.") in with_reactions


def test_a_seat_has_a_button_for_its_weapon_only_while_it_can_attack(service):
    service.table("set A arena Driftwood Sabre")
    a, b = service.seats()

    def labels(seat):
        return [each.label for each in seat.outlook.get_outlook(match="m").moves]

    assert labels(a) == ["Play a card…", "Attack with Driftwood Sabre"]
    assert labels(b) == ["Play a card…"]
    say(service, "A pass")
    assert play_on(service) == ("A", "No arsenal")
    say(service, a.outlook.get_outlook(match="m").moves[0].line)
    assert service.head.ask("m", "show A arsenal").number == 1


def test_a_seat_can_accept_an_effect_that_takes_a_card_from_its_unknown_hand(service):
    service.table()
    say(service, "A play Skipping Stone")
    for _ in range(2):
        say(service, f"{play_on(service)[0]} pass")
    say(service, "B play Sea Wall")
    assert play_on(service) == ("A", "No response")
    say(service, "A pass")
    assert play_on(service) == ("B", "No")
    yes, named = service.seats()[1].outlook.get_outlook(match="m").moves
    assert (yes.label, named.line) == ("Yes", "B choose ")
    asked = "Use Sea Wall (yellow)? “You may discard a card. If you do, draw a card.”"
    assert [each.state("m").state.moment for each in service.seats()] == ["", asked]
    say(service, yes.line)
    assert service.head.state("m").state.prompt == "A has priority."


@pytest.mark.usefixtures("real_cards")
def test_a_card_that_goes_under_the_deck_is_not_asked_for(service):
    service.table(header="game: flesh-and-blood\nseat A: Ira, Crimson Haze\nseat B: Dash\n")
    say(service, "A play Head Jab (red)")
    for _ in range(2):
        say(service, f"{play_on(service)[0]} pass")
    say(service, "B play Sink Below (red)")
    say(service, f"{play_on(service)[0]} pass")
    (yes,) = service.seats()[1].outlook.get_outlook(match="m").moves
    say(service, yes.line)
    assert service.head.state("m").state.prompt == "A has priority."


@pytest.mark.usefixtures("real_cards")
@pytest.mark.parametrize(
    ("arena", "play", "asked"),
    [
        (
            "Nullrune Hood",
            "Zap (red); target B",
            "Use the arcane barrier of Nullrune Hood? Pay {r} to prevent that much arcane damage.",
        ),
        ("Spell Fray Tiara", "Zap (red); target B", "Destroy it to prevent arcane damage."),
        ("", "Cold Snap (red); target B; pitch blue", "Pay {r}{r}{r} for Cold Snap (red)?"),
        ("", "Boom Grenade (red)", "Remove a steam counter from it to gain an action point."),
        ("", "Sift (red)", "to put on the bottom of the deck for Sift (red)."),
    ],
)
def test_a_question_says_what_its_answer_does(service, arena, play, asked):
    heroes = "game: flesh-and-blood\nseat A: Ira, Crimson Haze\nseat B: Dash\n"
    service.table(*[f"set B arena {arena}"] * bool(arena), header=heroes)
    say(service, f"A play {play}")
    while (state := service.head.state("m").state).prompt.endswith("has priority."):
        say(service, f"{state.waiting_for[0]} pass")
    assert asked in service.role(pb.ROLE_SEAT, "m", state.waiting_for[0]).state("m").state.moment


@pytest.mark.parametrize("policy", ["record", "enforce"])
def test_a_seat_is_asked_for_its_pitch_and_blocks_with_numbers(service, policy):
    service.table("set A arena Oyster Knife", header=f"{matches.SEATS}policy: {policy}\n")
    a, b = service.seats()
    assert "Attack with Oyster Knife" in [e.label for e in a.outlook.get_outlook(match="m").moves]
    line = "A play Breaker"
    for colour in ("Red", "Yellow"):
        offer = a.outlook.complete_line(match="m", line=line).offer
        (line,) = (each.line for each in offer.moves if each.label == colour)
    say(service, line)
    assert play_on(service) == ("B", "No block")
    block = b.outlook.get_outlook(match="m").moves[0]
    assert [each.line for each in block.choices] == ["B defend 2", "B defend 3", "B defend 4"]
    say(service, "B defend 2 + 3")
    service.head.declare("m", "resolve")
    assert service.head.ask("m", "show B life").number == 20 - (6 - 2 - 3)


def test_a_pass_in_first_blood_says_what_it_does(service):
    options = "mission: seize-ground", "territory: battleline", "encounter: first-blood"
    header = "game: first-blood\nseat A: red\nseat B: blue\n"
    service.table("set turn 3 A", header=header + "".join(f"option {each}\n" for each in options))
    assert play_on(service) == ("A", "Done with commands")
