"""Where a seat's device stops, and the buttons that it has there."""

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


def test_a_plain_attack_stops_only_for_real_decisions(service):
    service.table()
    say(service, "A play Breaker; pitch blue")
    stops = []
    while "Turn 5" in service.head.state("m").state.status:
        stops.append(play_on(service))
        say(service, f"{stops[-1][0]} pass")
    assert stops == [
        ("B", "No block"),
        ("A", "No reaction"),
        ("B", "Take the damage"),
        ("A", "End turn"),
        ("A", "No arsenal"),
        ("A", "Draw up"),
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
    say(service, yes.line)
    told = service.head.state("m").state
    assert "whether to" not in told.prompt


def test_a_pass_in_first_blood_says_what_it_does(service):
    options = "mission: seize-ground", "territory: battleline", "encounter: first-blood"
    header = "game: first-blood\nseat A: red\nseat B: blue\n"
    service.table("set turn 3 A", header=header + "".join(f"option {each}\n" for each in options))
    assert play_on(service) == ("A", "Done with commands")
