"""Seeded properties of whole games: replay, rewind, conservation and export."""

import random
from collections import Counter

import pytest

from support import matches, scenarios
from tablejudge.judge.desk import export
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import entry as entries

STEPS = 400


@pytest.fixture(
    params=[*range(4), *zip(matches.PRECONSTRUCTED, matches.PRECONSTRUCTED[::-1], strict=True)],
    ids=str,
)
def dealt(request):
    if isinstance(request.param, int):
        return scenarios.create(
            matches.dealt(request.param, hero=("Wren", "Grum")[request.param % 2])
        )
    request.getfixturevalue("real_cards")
    return scenarios.create(*matches.preconstructed(1, *request.param))


def cards(state):
    """Each owner's cards, after checking that every thing is in exactly one place."""
    placed = [(thing, zone) for zone, things in state.zones.items() for thing in things]
    assert sorted(placed) == sorted((thing.id, thing.zone) for thing in state.things.values())
    assert min(state.values.values()) >= 0
    tokens = [
        key for key, each in state.definitions.items() if "Token" in dict(each.traits)["types"]
    ]
    return Counter(
        (each.owner, each.card) for each in state.things.values() if each.card not in tokens
    )


def check_replay(match, live):
    again = Match(entries.decode(entries.encode(each)) for each in match.timeline.entries)
    for number, state in live.items():
        assert again.timeline.state_at(number) == state, f"entry {number}"


def check_export(match):
    replayed = scenarios.play(export.export(match, scenarios.EVERYTHING))
    assert scenarios.picture(replayed) == scenarios.picture(match)


def test_a_dealt_game_with_rewinds(dealt):
    chance, timeline = random.Random(7), dealt.timeline
    live, start = {1: timeline.state.copy()}, cards(timeline.state)
    for entry in matches.random_play(dealt, 7, STEPS):
        live[entry.number] = timeline.state.copy()
        assert cards(timeline.state) == start
        if chance.random() < 0.03:
            target = chance.choice([each for each in timeline.standing() if each.is_move][-20:])
            rewind = scenarios.declare(dealt, f"judge rewind {target.number}")
            assert timeline.state == live[target.parent]
            live[rewind.number] = timeline.state.copy()
    assert any(not timeline.stands(number) for number in live)
    check_replay(dealt, live)
    check_export(dealt)


def scribbled(chance, match):
    """A line as a hurried scribe might type it, legal or not."""
    names = [key for key in match.referee.game.library(match.timeline.setup).cards if "(" in key]
    seat, card, other = chance.choice("AB"), chance.choice(names), chance.choice([*names, "?"])
    turn = match.referee.board(match.timeline.state).status.partition("(")[2][:1] or seat
    gear = chance.choice(["Oyster Knife", "Tinker's Mitts", "Eelskin Boots", "Knucklebones", "Osk"])
    some = chance.choice([each.number for each in match.timeline.standing()][-12:])
    return chance.choice(
        [
            *[f"{turn} play {card}", f"{turn} play {card}; pitch {other}"] * 3,
            *[f"{seat} play {card}; respond", f"{seat} play {card}; from arsenal", f"{seat} pass"],
            *[f"{seat} defend {card}", f"{seat} defend 3 + Wicker Helm", f"{seat} choose {other}"],
            *[f"{seat} use {gear}; pitch blue", f"{seat} choose 3", f"{seat} use Sea Wall"],
            *[f"{turn} end", f"{turn} end; arsenal {other}", "resolve", "close", "undo"],
            *[f"see {seat} hand 3", f"judge set {seat} life 30", f"set {seat} life 25"],
            *[f"judge move {seat} {other}; from hand; to deck random", f"judge strike {some}"],
            *[f"judge rewind {some}", f"judge amend {some}: {seat} play {card}"],
        ]
    )


@pytest.mark.parametrize("policy", ["record", "enforce"])
@pytest.mark.parametrize("seed", range(6))
def test_a_table_match_full_of_errors(seed, policy):
    decks = f"deck A: {matches.DECK_A}\n" * (seed % 2)
    match = scenarios.play(f"policy: {policy}\n{decks}{matches.TABLE}")
    chance, timeline = random.Random(seed), match.timeline
    live = {}
    for _ in range(300):
        before = timeline.state
        entry = scenarios.declare(match, scribbled(chance, match))
        live[len(timeline)], now = timeline.state.copy(), cards(timeline.state)
        if not entry.applied:
            assert timeline.state == before
        elif (
            entry.is_move
            and entry.verdict.outcome == "legal"
            and not entry.line.typed[2:].startswith(("use", "defend", "choose"))
            # A count that manual text has put in doubt is whatever the table shows.
            and not (entry.line.typed.startswith("see") and entry.verdict.findings)
        ):
            assert now.total() == cards(before).total(), entry.line.typed
    check_replay(match, live)
    check_export(match)
