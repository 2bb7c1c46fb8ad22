"""A seat's legal options."""

import dataclasses

from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Outcome, Recorder, Role
from tablejudge.judge.kernel.game import Options
from tablejudge.judge.kernel.match.referee import NONCE, awaited_nonces
from tablejudge.judge.kernel.redaction import Viewer


def options(match: Match, seat: str) -> Options:
    """The game's candidates that a dry run accepts, all from what the seat itself can see."""
    viewer = Viewer(Recorder(Role.SEAT, seat=seat))
    referee, number = match.referee_for(viewer), match.timeline.next
    state = redaction.redact_state(match.timeline.state, viewer)
    t = referee.table(state, number, seat)
    if awaited := awaited_nonces(t):
        # Any text will do, and a seat that distrusts the service gives its own.
        return Options((Declaration(seat, NONCE.name, ("ready",)),) * (seat in awaited), False)

    def accepted(line: Declaration) -> bool:
        decision = referee.decide(state, line, number, seat, viewer.sees)
        if decision.error:
            raise decision.error  # Dropping the option would be silently wrong.
        return decision.verdict.outcome in (Outcome.LEGAL, Outcome.UNVERIFIED)

    found = referee.game.options(t, seat)
    return dataclasses.replace(found, lines=tuple(filter(accepted, found.lines)))
