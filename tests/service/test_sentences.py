"""The words and buttons with which a client can play or record a game without notation."""

from support import matches
from tablejudge.v1 import match_pb2 as pb

SCENARIO = """game: first-blood
option mission: seize-ground
option territory: battleline
option encounter: last-stand
seat A: red
seat B: blue
"""


def tiles(state, title):
    return next(each.tiles for each in state.panels if each.title.startswith(title))


def test_an_option_says_what_each_mode_does(service):
    card = "card Two Ways: Generic Action; cost 0; text Choose 1; | - Gain 2{h}. | - Draw a card."
    service.table(card, "set A hand Two Ways")
    options = [e for e in service.seats()[0].options("m").options if "Two Ways" in e.text]
    assert {each.label for each in options} == {"Play Two Ways"}
    assert [list(each.details) for each in options] == [["Gain 2{h}."], ["Draw a card."]]


def test_a_sentence_hides_what_its_line_hides(service):
    service.head.create_match("m", "game: clash\nseat A: Mara\nseat B: Tobias")
    a, b = service.seats()
    assert a.declare("m", "A act Jab").entry.sentence == "Mara committed to Jab."
    assert list(b.entries("m"))[-1].sentence == "Mara committed to an action."
    assert [(e.seat, e.card) for e in tiles(b.state("m").state, "This clash")] == [("A", "")]
    b.declare("m", "B act Block")
    last = tiles(service.role(pb.ROLE_SPECTATOR).state("m").state, "Last clash")
    assert [(each.seat, each.card) for each in last] == [("A", "Jab"), ("B", "Block")]


def test_the_map_has_its_places_and_a_seat_may_count_only_its_own(service):
    service.head.create_match("m", SCENARIO)
    service.head.declare_batch("m", ["set turn 6 A", "site centre; A 4; B 3"])
    centre = next(e for e in tiles(service.head.state("m").state, "Objectives") if e.seat)
    # The centre Site is 9 inches across, in the middle of a table of 48.
    assert (centre.card, centre.seat) == ("Centre Site", "A")
    assert (list(centre.shapes[0].points), centre.shapes[0].across) == ([0.5, 0.5], 9 / 48)
    own = service.seats()[1].outlook.get_outlook(match="m").offers
    assert {move.line.split()[0] for each in own for move in each.moves} == {"B"}
    asked = [e.title for e in service.head.outlook.get_outlook(match="m").offers if not e.quiet]
    assert "Nobody counted A's surviving Cards." in asked


def test_every_button_of_the_other_games_is_a_line_that_takes_effect(service):
    headers = {
        "map": (SCENARIO.replace("seize-ground", "raze"), "set turn 2 A", "site far; A 2"),
        "draft": ("game: first-blood\nseat A:\nseat B:",),
        "fight": ("game: clash\nseat A:\nseat B:",),
        "cards": (matches.SEATS.replace("flesh-and-blood", "battle-cards"), "set turn 2 A"),
    }
    for name, (header, *lines) in headers.items():
        service.head.create_match(name, header)
        for line in lines:
            service.head.declare(name, line)
        outlook = service.head.outlook.get_outlook(match=name)
        moves = [*outlook.moves, *(move for each in outlook.offers for move in each.moves)]
        moves = [each for move in moves for each in move.choices or [move]]
        assert moves, name
        for move in moves:
            line = move.line + "1" * bool(move.blank) + move.rest
            assert service.head.declare(name, line, dry_run=True).entry.applied, line


def test_a_ruling_is_told_in_sentences_and_a_seat_is_told_no_card_of_it(service):
    service.table("A play Breaker; pitch Beachcomb", "resolve")
    steps = (
        "judge set B life 17",
        "judge move A Beachcomb; from pitch; to hand",
        "judge penalty A game-rules-violation",
        "judge rewind 3",
    )
    for line in ("judge dispute", *(f"judge propose: {each}" for each in steps)):
        assert service.head.declare("m", line).entry.applied, line
    judge, seat = (
        list(each.ruling.get_docket(match="m").docket.disputes[0].ruling_sentences)
        for each in (service.head, service.seats()[1])
    )
    public = [
        "Wren gets a warning for game rules violation.",
        "Go back to just before “Wren played Breaker (red), pitching Beachcomb (yellow)”.",
    ]
    moved = "Move Wren's Beachcomb from pitch to hand."
    assert judge == ["Set Osk's life to 17.", moved, *public]
    assert seat == ["Correct a number.", "Move a card.", *public]


def test_the_position_and_what_the_table_shows_are_told_in_sentences(service):
    position = ("set B life 12", "set A arena Oyster Knife + Wicker Helm", "set B hand 1")
    service.table(*position, "A use Oyster Knife", "B defend 1", "see link power 1")
    assert [each.sentence for each in service.head.entries("m")][1:] == [
        "The record starts on Wren's turn.",
        "Osk starts with 12 life.",
        "Wren starts with Oyster Knife and Wicker Helm in arena.",
        "Osk starts with 1 card in hand.",
        "Wren used Oyster Knife.",
        "Osk defended for 1.",
        "The link's power was said to be 1.",
    ]
