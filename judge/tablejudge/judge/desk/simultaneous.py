"""Steps that seats take at the same time, such as secret choices and signatures."""

from collections.abc import Sequence

from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Entry, Kind, Recorder, Role
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.redaction import SeenValue, Viewer
from tablejudge.judge.notation import lines

_IN_ANY_ORDER = (verbs.SIGN.name, verbs.ALLOW.name, verbs.STATEMENT.name)
_ONLOOKER = Viewer(Recorder(Role.SPECTATOR))


def _awaited(match: Match, at: EntryNumber) -> set[str]:
    return set(match.referee_for(None, at).board(match.timeline.state_at(at)).waiting_for)


def is_secret_choice(match: Match, entry: Entry) -> bool:
    """Whether the other seats know only that a choice was made, and still wait to make theirs."""
    if entry.kind is not Kind.PLAY or entry.line.public == entry.line.full:
        return False
    steps = redaction.redact_steps(entry, match.timeline.state_at(entry.parent), _ONLOOKER)
    if any(isinstance(e, SeenValue) or e.card for step in steps for e in step.changes):
        return False
    return set() < _awaited(match, entry.number) < _awaited(match, entry.parent)


def may_follow_unseen(match: Match, entry: Entry, texts: Sequence[str]) -> bool:
    """Whether these lines mean the same to their author whether or not they have seen the entry.

    That holds when another seat took its half of a step that both were asked to take at once.
    """
    theirs = entry.line.full
    try:
        ours = [match.parse(lines.split_label(text)[1])[0] for text in texts]
    except UnreadableError:
        return False
    if theirs is None or any(each.actor != ours[0].actor for each in ours):
        return False
    return ours[0].actor != theirs.actor and _are_halves(match, entry, theirs, ours[0])


def _are_halves(match: Match, entry: Entry, theirs: Declaration, ours: Declaration) -> bool:
    if entry.kind is Kind.DESK:
        return theirs.verb == ours.verb and ours.verb in _IN_ANY_ORDER
    if not entry.is_move or entry.amendment or entry.ruling:
        return False
    both_asked = {ours.actor, theirs.actor} <= _awaited(match, entry.parent)
    alike = theirs.verb == ours.verb or is_secret_choice(match, entry)
    return both_asked and alike and ours.actor in _awaited(match, entry.number)
