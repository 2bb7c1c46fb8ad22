"""Finding the fewest slips that account for a total: in the counting, or in the position."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from tablejudge.judge.desk.inquiry import explain, forks, outline
from tablejudge.judge.desk.inquiry.omissions import Allowance, Omission, Sums
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import landmarks
from tablejudge.judge.kernel.entry import Entry, Kind
from tablejudge.judge.kernel.facts import Origin, Part
from tablejudge.judge.kernel.game import Working
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.landmarks import Unstated
from tablejudge.judge.kernel.redaction import Viewer

MAX_SLIPS = 3
MAX_CAUSES = 6
"""How many causes with several slips are listed. Causes with one slip are all listed."""
MAX_SUMS = 600_000
"""How many changes one audit may add up, in trying several slips together."""
MAX_LINES = 1000
"""How many lines one audit may play again, in trying other positions."""


@dataclass(frozen=True)
class Cause:
    text: str
    entries: tuple[EntryNumber, ...]
    rule: str = ""
    left_out: tuple[str, ...] = ()
    """What the table did not count."""
    unstated: tuple[str, ...] = ()
    """What was on the table, and is missing from the record."""
    mends: tuple[str, ...] = ()
    """The lines that put that into the record."""


@dataclass(frozen=True)
class _Position:
    """The sums as they would be, had these things been stated."""

    unstated: tuple[Unstated, ...]
    sums: Sums


class Search:
    """One audit's search. Its discrepancies share one allowance of work."""

    def __init__(self, match: Match, entries: Sequence[Entry], viewer: Viewer) -> None:
        self.match, self.entries, self.viewer = match, entries, viewer
        self.marks = landmarks.of(match.referee.game)
        self._sums, self._lines = Allowance(MAX_SUMS), Allowance(MAX_LINES)

    @property
    def complete(self) -> bool:
        return self._sums.lasted and self._lines.lasted

    def causes(
        self, name: str, sums: Sums, column: Sequence[int], agreed: int, last: int
    ) -> list[Cause]:
        """The simplest explanations of a pad's total between two entries, the likeliest first.

        Causes that give every total in the pad's `column` are preferred. If there are none, it is
        enough to give the last total.
        """
        plays = [e for e in self.entries if e.kind is Kind.PLAY and e.applied]
        first = next((each for each in plays if agreed < each.number <= last), None)
        moves = (
            [e for e in forks.moves_from(self.entries, first) if e.number <= last] if first else []
        )
        positions = [_Position((), sums), *self._positions(name, sums, moves)]
        for totals in dict.fromkeys((tuple(column), tuple(column[-1:]))):
            for size in range(1, MAX_SLIPS + 1):
                if found := self._fitting(positions, size, totals):
                    return [_cause(*each, first, first in plays[:1]) for each in found]
        return []

    def _fitting(
        self, positions: Sequence[_Position], size: int, column: Sequence[int]
    ) -> list[tuple[_Position, tuple[Omission, ...]]]:
        found = [
            (each, left_out)
            for each in positions
            if len(each.unstated) <= size
            for left_out in each.sums.sets(
                size - len(each.unstated), self._sums if size > 1 else None
            )
            if _passes_through(each.sums.totals(left_out), column)
        ]
        if size == 1:
            # All of a source's terms are no further cause where one of them is enough.
            alone = [each.places for _, left_out in found for each in left_out]
            return [(p, o) for p, o in found if not (o and any(e < o[0].places for e in alone))]
        return sorted(found, key=lambda each: _surprise(positions[0].sums, *each))[:MAX_CAUSES]

    def _positions(self, name: str, sums: Sums, moves: Sequence[Entry]) -> Iterator[_Position]:
        """Each thing that may have gone unstated and would change the sums, then pairs of them."""
        match, viewer = self.match, self.viewer
        if not moves or match.timeline.setup.dealt:  # The service laid out a dealt match itself.
            return
        seen = outline.table(match, match.timeline.state_at(moves[-1].number), viewer)
        before = outline.table(match, match.timeline.state_at(moves[0].parent), viewer)
        candidates = list(self.marks.unstated(before, seen))
        if not candidates or not self._lines.spend(len(moves)):
            return
        if forks.reach(match, viewer, moves)[1]:
            return
        telling = []
        for each in candidates:
            supposed = self._supposing([each], name, sums, moves)
            if supposed and supposed.sums.totals()[-1] != sums.totals()[-1]:
                telling.append(each)
                yield supposed
        for pair in combinations(telling, 2):
            if pair[0].question != pair[1].question:
                yield from filter(None, [self._supposing(pair, name, sums, moves)])

    def _supposing(
        self, unstated: Sequence[Unstated], name: str, sums: Sums, moves: Sequence[Entry]
    ) -> _Position | None:
        if not self._lines.spend(len(unstated) + len(moves)):
            return None
        fork, numbers = forks.Fork(self.match, self.viewer, moves[0]), {}
        for each in unstated:
            tried = fork.play(self.match.parse(each.line)[0], moves[0], moves[0].recorder)
            if not (tried and tried.applied):
                return None
            numbers[tried.number] = moves[0].number
        for recorded in moves:
            if not (tried := fork.again(recorded)):
                return None
            numbers[tried.number] = recorded.number
        played = [fork.twin.timeline[number] for number in numbers]
        changes = [each for each in sums.changes if each.entry < moves[0].number] + [
            replace(each, entry=numbers[each.entry], parts=_renumbered(each.parts, numbers))
            for each in changes_in(fork.twin, played, name, self.viewer)
            if each.entry in numbers and each.origin != Origin.OBSERVED
        ]
        return _Position(tuple(unstated), Sums(self.marks, sums.start, changes))


def changes_in(match: Match, entries: Sequence[Entry], name: str, viewer: Viewer) -> list[Working]:
    """Each change to a number, and also each sum that left it as it was, such as a full block."""
    found = []
    idle = landmarks.of(match.referee.game).came_to_nothing
    for entry, *states in outline.walk(match.timeline, entries):
        if entry.kind is Kind.PLAY and entry.applied:
            before, after = (outline.table(match, each, viewer) for each in states)
            for about, sum_ in idle(before, after):
                if about == name:
                    found.append(replace(sum_, entry=entry.number, before=sum_.value))
    found += explain.history(match, entries[-1].number, name, viewer)
    return sorted(found, key=lambda each: each.entry)


def _renumbered(parts: Sequence[Part], numbers: dict[EntryNumber, EntryNumber]) -> tuple[Part, ...]:
    return tuple(
        Part(
            e.amount, e.source, e.rule, numbers.get(e.entry, e.entry), _renumbered(e.parts, numbers)
        )
        for e in parts
    )


def _passes_through(totals: Sequence[int], column: Sequence[int]) -> bool:
    """A pad may skip a total, by taking two hits off at once."""
    rest = iter(totals)
    return totals[-1] == column[-1] and all(each in rest for each in dict.fromkeys(column))


def _surprise(recorded: Sums, position: _Position, left_out: Sequence[Omission]) -> float:
    """Slips that pull opposite ways fit any total too easily, so they count as less likely."""
    right = position.sums.totals()[-1]
    pulls = [
        right - recorded.totals()[-1],
        *(position.sums.totals([e])[-1] - right for e in left_out),
    ]
    slips: list[Omission | Unstated] = [*left_out, *position.unstated]
    return sum(each.surprise for each in slips) + 2 * (min(pulls) < 0 < max(pulls))


def _cause(
    position: _Position, left_out: Sequence[Omission], first: Entry | None, at_start: bool
) -> Cause:
    when = "" if at_start or not first else f" by entry {first.number}"
    unstated = tuple(f"{each.statement}{when}" for each in position.unstated)
    texts = tuple(each.text for each in left_out)
    entries = [first.number] if first and unstated else []
    entries += [number for each in left_out for number in each.entries]
    return Cause(
        "; and ".join((*unstated, *texts)),
        tuple(dict.fromkeys(entries)),
        left_out[0].rule if len(left_out) == 1 else "",
        texts,
        unstated,
        tuple(f"judge insert start: {each.line}" for each in position.unstated if at_start),
    )
