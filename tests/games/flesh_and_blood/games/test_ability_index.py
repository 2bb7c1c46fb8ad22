"""The index of abilities is carried from line to line, and must never go stale."""

from pathlib import Path

import pytest

from support import scenarios
from tablejudge.clients.terminal import script
from tablejudge.judge.games.flesh_and_blood.objects import ability_index
from tablejudge.judge.kernel.redaction import Viewer, redact_state

GAMES = sorted(Path(__file__).parent.glob("*.match"))


@pytest.mark.usefixtures("real_cards")
@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_the_carried_index_is_the_one_that_would_be_worked_out(path):
    text = path.read_text("utf-8")
    match, carried = scenarios.begin(text), []
    for line in script.numbered(text.splitlines()):
        if not (line.is_header or line.is_question):
            scenarios.declare(match, line.text)
            state = match.timeline.state
            carried.append(state.memo is not None)
            assert state.memo in (None, ability_index.of(match.referee.table(state.copy())))
            assert redact_state(state, Viewer(scenarios.seat("A"))).memo is None
    assert sum(carried) > len(carried) / 2
