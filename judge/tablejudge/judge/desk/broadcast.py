"""What coverage may show of a match: the public plays, as they stood a while ago."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from tablejudge.judge.desk import sentences, verbs
from tablejudge.judge.desk.inquiry import outline
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import JUDGE
from tablejudge.judge.kernel.entry import Entry, Kind, Recorder, Role
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.redaction import Viewer

AUDIENCE = Viewer(Recorder(Role.BROADCAST))
"""Every broadcast has this view, whoever asks and even once the result is signed off."""


def entry_at(match: Match, moment: int) -> EntryNumber:
    """The last entry that had been recorded by then. The set-up is always shown."""
    entries = match.timeline.entries
    at = max(1, bisect_right(entries, moment, key=attrgetter("time")))
    # An amend and the lines that it decided again are one commit, which is shown whole or not yet.
    while at < len(entries) and (cause := entries[at].amendment or entries[at].ruling):
        at = cause - 1
    return EntryNumber(at)


def plays(match: Match, at: EntryNumber) -> Iterator[tuple[Entry, str, str]]:
    """The plays that stood at an entry, newest first, each with its seat and its sentence.

    Judges' lines and checks are left out, and so is every verdict: a flag could tip a player off.
    """
    for entry in match.timeline.lineage(at):
        if entry.kind is Kind.PLAY and entry.applied:
            said = redaction.redact_line(entry, AUDIENCE).declaration
            if said and said.actor != JUDGE and said.verb not in verbs.NO_NEWS:
                yield entry, said.actor, sentences.told(match, said)


def turn(match: Match, at: EntryNumber) -> str:
    """A record with no play knows nothing of the turn, though its state says turn 1."""
    state = match.timeline.state_at(at)
    if state.winner or not any(each.is_move for each in match.timeline.lineage(at)):
        return ""
    parts = [each for each in outline.in_progress(match, state, AUDIENCE) if not each.record]
    return parts[-1].name if parts else ""
