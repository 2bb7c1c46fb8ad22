"""What must hold of an investigation, in random play of every game."""

import random
from collections import Counter

import pytest

from support import matches, scenarios
from support.needs import ROOT
from support.scenarios import EVERYTHING
from tablejudge.judge.desk.inquiry import forks, outline, recheck, rewind_preview, what_if
from tablejudge.judge.kernel.entry import Kind, Recorder, Role
from tablejudge.judge.kernel.match import card_trail
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.notation import lines

STARTS = sorted(ROOT.glob("examples/*/start-*.match"))
SPECTATOR = Viewer(Recorder(Role.SPECTATOR))


@pytest.fixture(scope="module", params=STARTS, ids=lambda p: f"{p.parent.name}/{p.stem}")
def match(request):
    text = request.param.read_text()
    seeded = "seed: 1\n" * ("cards: dealt" in text) + text
    played = scenarios.check(scenarios.begin(seeded, request.param.parent), text)
    list(matches.random_play(played, 1, 60))
    return played


def plays(match):
    return [entry for entry in match.timeline.standing() if entry.kind is Kind.PLAY]


def test_each_play_is_in_exactly_one_outermost_stretch(match):
    found = outline.stretches(match, match.timeline.standing(), SPECTATOR)
    outermost = [number for each in found if not each.depth for number in each.entries]
    assert outermost == [entry.number for entry in plays(match)]
    assert [outline.find(found, each.name) for each in found] == found


def test_a_recheck_finds_nothing(match):
    assert recheck.recheck(match, EVERYTHING).entries == []


def test_supposing_the_same_line_changes_nothing(match):
    entry = plays(match)[len(plays(match)) // 2]
    later = list(forks.moves_from(match.timeline.standing(), entry))[1:]
    assert forks.reach(match, EVERYTHING, later) == (later, "")
    tried = what_if.suppose(match, EVERYTHING, str(entry.number), lines.write(entry.line.full))
    result = what_if.result(match, tried, EVERYTHING)
    assert (tried.failed, result.differences, result.compared) == (False, [], later[-1].number)


@pytest.mark.parametrize("viewer", [EVERYTHING, SPECTATOR], ids=["look", "spectator"])
def test_a_previews_steps_bring_every_zone_and_value_back(match, viewer):
    timeline = match.timeline
    for entry in random.Random(0).sample(plays(match), 3):
        then, now = timeline.state_at(entry.parent), timeline.state
        sizes = Counter({zone: len(things) for zone, things in now.zones.items()})
        left = timeline.entries[entry.number - 1 :]
        for way in reversed(card_trail.journeys(then, left, viewer)):
            sizes.update({way.zone: -1})
            sizes.update({way.source: 1})
            assert sizes[way.zone] >= 0 or not way.zone, "it takes a card from an empty zone"
        del sizes[""]
        assert +sizes == +Counter({zone: len(things) for zone, things in then.zones.items()})
        told = [
            each.text for each in rewind_preview.preview(match, entry.parent, viewer).instructions
        ]
        for name, value in now.values.items():
            step = f" {name.split()[-1]} {value} to {then.values.get(name, 0)}"
            assert value == then.values.get(name, 0) or any(e.endswith(step) for e in told)
