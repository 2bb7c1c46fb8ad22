"""The preview of a rewind."""

from support import matches
from support.inquiries import call, example, record
from support.needs import ROOT
from support.services import refused
from tablejudge.v1 import inquiry_pb2 as rpc


def preview(client, entry="x", **more):
    return call(client, "PreviewRewind", entry=entry, **more)


def steps(found):
    return [each.text for each in found.instructions]


def crossed(found):
    kind = rpc.CrossingKind.Name
    return [(kind(e.kind).removeprefix("CROSSING_KIND_"), e.text) for e in found.crossings]


def knows(found, seat):
    return next(list(each.facts) for each in found.knowledge if each.seat == seat)


def test_each_card_goes_straight_back_newest_first(service):
    *_, last = record(
        service.head,
        """
        set B arsenal Breaker
        A play Undertow; pitch Keystone
        [x] B defend Breaker; from arsenal
        close
        """,
    )
    found = preview(service.head)
    assert [each.number for each in found.taken_back] == [6, 5]
    assert steps(found) == [
        "B's life 19 to 20",
        "return Breaker (red) from B's graveyard to B's arsenal",
        "return Undertow (red) from A's graveyard to the stack",
    ]
    assert knows(found, "A") == [
        "Breaker (red) from B's arsenal",
        "what was played against them in entry 5",
    ]
    assert (knows(found, "B"), crossed(found), found.needs_repair) == ([], [], "")
    assert found.state == service.head.state("m", 4).state
    assert found.receipt == last.receipt == service.head.match("m").match.receipt


def test_tokens_counters_and_pitch_go_back_and_assumed_equipment_stays(service):
    record(
        service.head,
        "[x] A play Raise a Cairn\nA use Slate Maul; pitch Keystone\nA end; arsenal ?",
    )
    told = steps(preview(service.head))
    assert "remove 2 Cairn from A's arena" in told
    assert "return Keystone (blue) from the bottom of A's deck to A's hand" in told
    assert "return 3 cards from A's hand to the top of A's deck" in told
    assert not any("remove Slate Maul" in each for each in told)
    record(service.head, "set A arena Slate Maul\n[x] A use Slate Maul; pitch blue\nresolve", "n")
    assert "Slate Maul in A's arena has no counter again" in steps(preview(service.head, match="n"))


def test_draws_shuffles_and_rolls_are_crossed(service):
    record(
        service.head,
        """
        set A arena Knucklebones
        set A resources 2
        [x] A use Knucklebones
        A choose 6
        A play Dredge
        A choose Beachcomb
        A play Beachcomb
        resolve
        """,
    )
    found = preview(service.head)
    assert [kind for kind, _ in crossed(found)] == ["DRAW", "SHUFFLE", "LOOK", "ROLL"]
    assert "6" in crossed(found)[-1][1]
    assert found.needs_repair == "Since then A drew 1 card that the record cannot name."
    assert [each.name for each in found.repairs] == ["same", "shuffled", "random", "chosen", "none"]


DRAWN_AND_PLAYED = """
    set A hand Beachcomb + {held}
    set A deck {drawn} + Rockslide
    set A actions 2
    [x] A play Beachcomb
    resolve
    A play Pebble Toss
"""


def test_only_those_who_saw_it_learn_whether_a_played_card_had_been_drawn(service):
    cards = "Pebble Toss", "Undertow"
    for match, (held, drawn) in {"m": cards, "n": cards[::-1]}.items():
        record(service.head, DRAWN_AND_PLAYED.format(held=held, drawn=drawn), match)
    (a, b), (_, other_b) = service.seats("m"), service.seats("n")
    assert steps(preview(b, "6")) == steps(preview(other_b, "6", match="n"))
    assert "return a card from A's hand to the top of A's deck" in steps(preview(b, "6"))
    assert "return Undertow (red) from A's hand to the top of A's deck" in steps(preview(a, "6"))
    seen = preview(service.head, match="n", look=True)
    assert "return Pebble Toss (blue) from the stack to the top of A's deck" in steps(seen)
    assert "Pebble Toss (blue) from the top of A's deck" in knows(seen, "B")
    assert not seen.needs_repair


def test_drawn_cards_go_back_in_the_order_that_restores_the_deck(service):
    record(
        service.head,
        """
        set A hand Sea Wall + Breaker
        set A deck Pebble Toss + Undertow + Rockslide
        [x] A end
        B play Pebble Toss
        A defend Pebble Toss
        """,
    )
    onto_deck = [e for e in steps(preview(service.head, look=True)) if e.endswith("A's deck")]
    assert onto_deck == [
        "return Undertow (red) from A's hand to the top of A's deck",
        "return Pebble Toss (blue) from the chain to the top of A's deck",
    ]


def test_the_rewind_of_a_rewind_goes_forward_again(service):
    record(service.head, "A play Skipping Stone\nresolve\njudge rewind 3\nA play Pebble Toss")
    assert steps(preview(service.head, "5")) == [
        "return Pebble Toss (blue) from the stack to A's hand",
        "A's actions 0 to 1",
        "carry out again: A play Skipping Stone (red)",
        "carry out again: resolve",
    ]


def test_a_secret_choice_that_was_revealed_is_known_and_a_discarded_one_is_not(service):
    record(service.head, "game: clash\nseat A: Boxer\nseat B: Wrestler\nA act Jab\nB act Block")
    assert crossed(preview(service.head, "3")) == [("REVEAL", "A's committed action was revealed")]
    assert knows(preview(service.head, "3"), "B") == ["A's committed action of entry 3"]
    for line in ("B act Counter", "A stop"):
        assert service.head.declare("m", line).entry.applied
    assert crossed(preview(service.head, "5")) == []


def test_damage_in_battle_cards_shows_the_top_of_a_deck(service):
    example(service.head, ROOT / "examples/battle-cards/fourth-attack.match")
    found = preview(service.head, "13")
    assert steps(found)[0] == "return 4 cards from the top of A's discard to the top of A's deck"
    assert crossed(found) == [("REVEAL", "everyone saw 4 cards from A's deck")]


def test_a_seat_names_entries_by_number_and_an_abandoned_line_is_refused(service):
    service.head.create_match("m", matches.TABLE.partition("set")[0])
    for line in ("[x] A play Skipping Stone", "resolve", "judge rewind x", "A play Braker"):
        service.head.declare("m", line)
    _, b = service.seats()
    for entry in ("x", "5"):
        with refused("BAD_QUESTION"):
            preview(b, entry)
    with refused("BAD_REQUEST", "already abandoned"):
        preview(service.head, "3")
