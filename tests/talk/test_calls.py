"""Calls in several voices, each against the lines that it must be read as."""

import os
import random
from pathlib import Path

import pytest

from support import calls, scenarios
from tools.calls import Result, measure

FILES = sorted((Path(__file__).parent / "calls").glob("*.calls"))


@pytest.mark.usefixtures("real_cards")
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_call_is_read_as_it_was_meant(path):
    wrong = {}
    for call in calls.read(path):
        read_as, told = calls.heard(calls.table(call), call.words)
        if read_as != call.meant:
            wrong[call.words] = read_as, told
    assert not wrong


@pytest.mark.usefixtures("real_cards")
@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("Dawnblade, blue", "No word says `pitch`, so `pitch blue` is assumed."),
        ("Bravo 12", "No word says `life`, so `set B life 12` is assumed."),
        ("red Snatch, and Bravo meets it with a Pummel", "`B defend Pummel` is assumed."),
        ("Dorinthea swings Dawnblade, pitching a blue, and Bravo blocks for 3", ""),
    ],
)
def test_a_note_names_what_no_word_says(words, note):
    table = calls.table(calls.Call(("Dorinthea Ironsong", "Bravo, Showstopper"), "", words, ""))
    assumed = [each for each in calls.heard(table, words)[1] if each.startswith("No word")]
    assert [each.endswith(note) for each in assumed] == [True] * bool(note)


@pytest.mark.usefixtures("real_cards")
def test_no_jumble_of_calls_breaks_the_reader():
    chance, every = random.Random(0), [call for path in FILES for call in calls.read(path)]
    for call in chance.sample(every, 25):
        match = calls.table(call)
        for _ in range(int(os.environ.get("FUZZ", "1")) * 2):
            halves = (each.words.split() for each in (call, *chance.sample(every, 2)))
            words = [word for each in halves for word in each[chance.randrange(len(each)) :]]
            assert scenarios.declare(match, " ".join(words)).verdict.outcome != "failed"


@pytest.mark.usefixtures("real_cards")
def test_each_call_leaves_the_same_table_as_its_notation():
    found = {e.words: measure(e) for e in calls.read(Path(__file__).parent / "twins.calls")}
    assert not {words: each for words, each in found.items() if each.result is not Result.RIGHT}
