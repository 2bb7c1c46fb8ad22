"""Playing recorded lines again after a change, on a fork that holds only what a viewer knows.

The lines are first played again with no change. They are trusted only as far as that repeats the
record: beyond there, hidden cards or changed rules would be blamed on the change.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Entry, Line, Outcome, Recorder, Verdict
from tablejudge.judge.kernel.match.referee import Decision, refusal
from tablejudge.judge.kernel.redaction import SeenCards, SeenValue, Viewer
from tablejudge.judge.kernel.state import State
from tablejudge.judge.notation import lines

TAKES_A_LOOK = "turns on hidden cards or chance, and going on takes a judge's look"


@dataclass(frozen=True)
class LineComparison:
    """A recorded line beside the same line played again on a fork. Either may be missing."""

    recorded: Entry | None
    line: str = ""
    verdict: Verdict | None = None
    applied: bool = False
    only_recorded: tuple[str, ...] = ()
    only_retried: tuple[str, ...] = ()
    differs: bool = False


def effects(entry: Entry, before: State, viewer: Viewer) -> Counter[str]:
    """What the viewer saw an entry do, as changes that can be compared across branches."""
    found: Counter[str] = Counter()
    net: Counter[str] = Counter()
    for step in redaction.redact_steps(entry, before, viewer):
        for change in step.changes:
            if isinstance(change, SeenValue):
                net[change.key] += change.after - change.before
            else:
                found[_moved(change)] += change.count
    return Counter(f"{name} {by:+}" for name, by in net.items() if by) + found


def _moved(cards: SeenCards) -> str:
    name = cards.card or "a card"
    if cards.source == cards.zone:
        return f"{name} shown in {cards.zone}"
    return f"{name} to {cards.zone}" if cards.zone else f"{name} gone from {cards.source}"


def beside(
    viewer: Viewer, recorded: tuple[Entry, State] | None, retried: tuple[Entry, State] | None
) -> LineComparison:
    """Compare two entries, each given with the state that it started from."""
    was, now = (effects(*each, viewer) if each else Counter() for each in (recorded, retried))
    old, new = (redaction.redact_line(e[0], viewer) if e else None for e in (recorded, retried))
    outcomes = {each and each.verdict and each.verdict.outcome for each in (old, new)}
    applied = {bool(each and each[0].applied) for each in (recorded, retried)}
    return LineComparison(
        (recorded and recorded[0]) or None,
        lines.write(new.declaration) if new and new.declaration else new.typed if new else "",
        new.verdict if new else None,
        bool(retried and retried[0].applied),
        _listed(was - now),
        _listed(now - was),
        was != now or len(outcomes) > 1 or len(applied) > 1,
    )


def _listed(found: Counter[str]) -> tuple[str, ...]:
    return tuple(
        text if count == 1 else f"{count} {text.replace('a card ', 'cards ', 1)}"
        for text, count in found.items()
    )


class Fork:
    """A throwaway line of play that leaves a match just before one of its entries."""

    def __init__(self, match: Match, viewer: Viewer, before: Entry) -> None:
        self.match, self.viewer = match, viewer
        self.twin = match.preview(viewer)
        self.at = before.parent

    @property
    def state(self) -> State:
        return self.twin.timeline.state_at(self.at)

    def play(self, said: Declaration | None, like: Entry, who: Recorder) -> Entry | None:
        """Decide a line in the place of an entry. None if it turns on something hidden."""
        decision: Decision = refusal(Outcome.UNREADABLE, "The line is hidden.")
        if said:
            decision = self.twin.decide(said, who, self.at, like.number)
        if self.twin.halted:
            return None
        # The viewer supplied every word of it, so all of the answer is theirs to read.
        line = Line(lines.write(said) if said else "", full=said)
        tried = self.twin.record(like.kind, self.viewer.who, line, decision, parent=self.at)
        self.at = tried.number
        return tried

    def again(self, recorded: Entry) -> Entry | None:
        said = redaction.redact_line(recorded, self.viewer).declaration
        return self.play(said, recorded, recorded.recorder)

    def comparison(self, recorded: Entry | None, tried: Entry | None) -> LineComparison:
        old = recorded and (recorded, self.match.timeline.state_at(recorded.parent))
        new = tried and (tried, self.twin.timeline.state_at(tried.parent))
        return beside(self.viewer, old or None, new or None)


def reach(match: Match, viewer: Viewer, moves: Sequence[Entry]) -> tuple[list[Entry], str]:
    """The first moves, for as long as they come out as recorded when they are played again.

    It also returns the reason that it stopped there, or "".
    """
    if moves:
        control = Fork(match, viewer, moves[0])
        for place, recorded in enumerate(moves):
            tried = control.again(recorded)
            if not tried or control.comparison(recorded, tried).differs:
                return list(moves[:place]), _why(recorded, viewer)
    return list(moves), ""


def _why(entry: Entry, viewer: Viewer) -> str:
    changed = "is decided otherwise today, which a recheck will show"
    return f"Entry {entry.number} {changed if viewer.sees_all else TAKES_A_LOOK}."


def moves_from(entries: Sequence[Entry], first: Entry) -> Iterator[Entry]:
    """The lines that took effect, from that one on."""
    return (e for e in entries if e.is_move and e.applied and e.number >= first.number)
