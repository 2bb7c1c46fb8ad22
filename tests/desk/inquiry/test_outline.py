"""Outlines, replays and comparisons."""

import pytest

from support import matches
from support.inquiries import call, differences, example, record
from support.needs import ROOT
from support.services import refused
from tablejudge.v1 import match_pb2 as pb

TWO_TURNS = """
    A play Skipping Stone
    B defend Beachcomb
    A play Pebble Toss
    A end
    B play Pebble Toss
    resolve
"""


def outline(client, **more):
    return [(e.name, e.first, e.last) for e in call(client, "GetOutline", **more).stretches]


def numbers(client, **more):
    return [frame.entry.number for frame in call(client, "Replay", **more).frames]


def life(state):
    return [seat.values[0].amount for seat in state.seats]


def test_a_link_runs_from_its_attack_to_the_line_that_deals_its_damage(service):
    record(service.head, TWO_TURNS)
    assert outline(service.head) == [
        ("turn 5", 3, 6),
        ("turn 5 link 1", 3, 5),
        ("turn 5 link 2", 5, 6),
        ("turn 6", 7, 8),
        ("turn 6 link 1", 7, 8),
    ]
    replay = call(service.head, "Replay", stretch="Turn 5 link 1")
    assert replay.stretch.title == "Skipping Stone (red)"
    assert [life(e) for e in (replay.before, *(f.state for f in replay.frames))] == [
        [20, 20],
        [20, 20],
        [20, 20],
        [20, 19],
    ]
    assert replay.frames[-1].stretches == ["turn 5", "turn 5 link 1", "turn 5 link 2"]
    for words, entries in {
        "link": [7, 8],
        "link 2": [5, 6],
        "turn": [7, 8],
        "link 1": [7, 8],
    }.items():
        assert numbers(service.head, stretch=words) == entries
    with refused("BAD_QUESTION", "It has turn 6 link 1, turn 6,"):
        numbers(service.head, stretch="turn 9")


def test_a_second_chain_and_a_refused_line_have_their_places(service):
    header = matches.SEATS + "policy: enforce\nset turn 5 A\n"
    record(
        service.head, header + "A play Breaker\nA play Skipping Stone\nclose\nA play Pebble Toss"
    )
    assert outline(service.head) == [
        ("turn 5", 3, 6),
        ("turn 5 link 1", 4, 5),
        ("turn 5 link 1b", 6, 6),
    ]


@pytest.mark.parametrize("backwards", [False, True])
def test_pages_cover_a_range_once_in_either_direction(service, backwards):
    record(service.head, TWO_TURNS)
    page = call(service.head, "Replay", first=3, last=7, page_size=2, backwards=backwards)
    seen = [frame.entry.number for frame in page.frames]
    while page.HasField("next"):
        page = call(service.head, "Replay", **{f.name: v for f, v in page.next.ListFields()})
        seen += [frame.entry.number for frame in page.frames]
    assert seen == sorted(range(3, 8), reverse=backwards)


def test_any_branch_can_be_replayed_and_compared(service):
    record(
        service.head,
        "A play Skipping Stone\n[d] B defend Beachcomb\nresolve\njudge rewind d\nresolve",
    )
    branches = call(service.head, "GetOutline").branches
    assert [(e.first, e.tip, e.parent, e.in_force) for e in branches] == [
        (1, 5, 0, False),
        (6, 7, 3, True),
    ]
    assert numbers(service.head, stretch="link") == [3, 6, 7]
    assert numbers(service.head, stretch="link", branch=4) == [3, 4, 5]
    assert numbers(service.head, first=3, last=5) == [3, 4, 5]
    found = differences(call(service.head, "Compare", first=5).differences)
    assert found["B life"] == ("19", "17", [], [])
    assert found["chain"] == ("2", "1", ["Beachcomb (yellow)"], [])
    assert "A life" not in found
    assert not call(service.head, "Compare", first=3, second=6).differences


def test_a_judge_takes_a_side_by_a_logged_look_and_a_seat_has_only_its_own(service):
    service.head.create_match("m", matches.dealt(1))
    a, b = service.seats()

    def hands(client, **side):
        (frame,) = call(client, "Replay", side=side).frames
        return [len(seat.zones[1].cards) for seat in frame.state.seats]

    assert hands(a) == hands(a, seat="a") == [4, 0]
    assert hands(a, public=True) == hands(service.head) == [0, 0]
    for side in ({"seat": "A"}, {"look": True}):
        with refused("NOT_PERMITTED"):
            hands(b, **side)
    assert service.head.match("m").match.receipt.entry == 1
    assert (hands(service.head, seat="B"), hands(service.head, look=True)) == ([0, 4], [4, 4])
    assert [each.line for each in b.entries("m")][1:] == [
        "judge look a replay from the side of B",
        "judge look a replay",
    ]
    with refused("NOT_PERMITTED"):
        hands(service.role(pb.ROLE_TABLE_SCREEN))


def test_only_a_look_shows_that_a_deck_has_another_order(service):
    record(
        service.head,
        "set A deck Breaker + Undertow\njudge move A Breaker; from deck; to deck bottom",
    )
    assert not call(service.head, "Compare", first=3, second=4).differences
    seen = call(service.head, "Compare", first=3, second=4, side={"look": True})
    assert differences(seen.differences) == {"A deck": ("2", "2, in another order", [], [])}


def test_a_bad_range_is_named(service):
    record(service.head, TWO_TURNS)
    with refused("BAD_REQUEST", "Swap"):
        numbers(service.head, first=5, last=4)
    for fields in ({"first": 99}, {"last": -1, "first": -2}, {"branch": 99}):
        with refused("NOT_FOUND", "the log has 1 to 8"):
            numbers(service.head, **fields)


@pytest.mark.parametrize(
    ("path", "stretch", "entries"),
    [
        ("clash/forgotten-rest", "clash 2", [4, 5]),
        ("clash/forgotten-rest", "turn 3", [6, 7]),
        ("battle-cards/fourth-attack", "attack 2", [6, 7]),
        ("battle-cards/fourth-attack", "turn 8", [13, 14]),
        ("first-blood/complete-battle", "round 2", [15, 16, 17, 18]),
        ("first-blood/complete-battle", "round 2 action phase", [16, 17, 18]),
    ],
)
def test_each_game_names_its_own_parts(service, path, stretch, entries):
    example(service.head, ROOT / f"examples/{path}.match")
    assert numbers(service.head, stretch=stretch) == entries


def test_the_turns_of_two_games_are_not_mixed(service):
    lines = "A end\nB end\nA concede\nbegin\nA play Pebble Toss"
    record(service.head, f"{matches.SEATS}option games: 3\n{lines}")
    assert numbers(service.head, stretch="game 1 turn 1") == [2]
    assert numbers(service.head, stretch="turn 1") == [6]
    assert numbers(service.head, stretch="turn 2") == [3]
    assert numbers(service.head, stretch="game 1")[:3] == [2, 3, 4]
