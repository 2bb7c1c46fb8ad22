"""When the table's number is not the record's: where they last agreed, and what was forgotten."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from tablejudge.judge.desk.inquiry import explain
from tablejudge.judge.desk.inquiry.causes import Cause, Search, changes_in
from tablejudge.judge.desk.inquiry.explain import Doubt
from tablejudge.judge.desk.inquiry.omissions import Sums
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import position, redaction
from tablejudge.judge.kernel.declaration import is_number
from tablejudge.judge.kernel.entry import Entry, Kind, Outcome
from tablejudge.judge.kernel.facts import Origin
from tablejudge.judge.kernel.game import Working
from tablejudge.judge.kernel.ids import FIRST_ENTRY, NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.kernel.state import key, split_key


@dataclass(frozen=True)
class Discrepancy:
    entry: EntryNumber
    subject: str
    seen: int
    recorded: int
    agreed_entry: EntryNumber
    agreed_value: int
    changes: list[Working]
    causes: list[Cause]
    doubts: list[Doubt]
    complete: bool
    """False if the audit ran out of work, so that some causes were not tried."""


def subject(match: Match, seat: str, name: str) -> str:
    """The key of the value or zone that a pad is about."""
    sheet = match.referee.game.sheet
    if not seat and fold(name) in sheet.shared_values:
        return fold(name)
    zones = [zone.name for zone in sheet.zones if not zone.shared]
    seat = one_of(seat, match.timeline.setup.names, "a seat")
    return key(seat, one_of(name or sheet.score, [*sheet.values, *zones], "a value or zone"))


class Reconciler:
    """Explains differences between the table and one branch, which is given oldest first."""

    def __init__(self, match: Match, entries: Sequence[Entry], viewer: Viewer) -> None:
        self.match, self.entries, self.viewer = match, entries, viewer
        self._search = Search(match, entries, viewer)
        self._histories: dict[str, list[Working]] = {}

    def sightings(self) -> Iterator[Discrepancy]:
        """Each `see` line that differed from the record."""
        rival = last = NO_ENTRY
        for entry, name, seen, outcome in self._sees():
            rival, last = rival if entry.parent == last else entry.number, entry.number
            if outcome is Outcome.CONTRADICTION:
                history = [
                    each
                    for each in self._history(name)
                    if each.entry < entry.number
                    or (each.entry == entry.number and each.origin != Origin.OBSERVED)
                ]
                # Of two rival totals, the second is compared with the plays and not with the first.
                while (
                    history and history[-1].origin is Origin.OBSERVED and history[-1].entry >= rival
                ):
                    history.pop()
                yield from self._explain(entry.number, name, history, [seen])

    def pad(self, name: str, totals: Sequence[int]) -> Iterator[Discrepancy]:
        """Explain a life pad's column of totals, if its last one is not the record's."""
        return self._explain(NO_ENTRY, name, self._history(name), list(totals))

    def _sees(self) -> Iterator[tuple[Entry, str, int, Outcome]]:
        match, sheet = self.match, self.match.referee.game.sheet
        names = [*sheet.values, *(zone.name for zone in sheet.zones)]
        keys = [key(seat, name) for seat in match.timeline.setup.names for name in names]
        folded = {fold(each): each for each in (*keys, *sheet.shared_values)}
        for entry in self.entries:
            seen = redaction.redact_line(entry, self.viewer)
            if (said := seen.declaration) and seen.verdict and said.verb == position.SEE.name:
                what, _, amount = "".join(said.objects[:1]).rpartition(" ")
                if fold(what) in folded and is_number(amount.removeprefix("-")) and len(amount) < 9:
                    yield entry, folded[fold(what)], int(amount), seen.verdict.outcome

    def _history(self, name: str) -> list[Working]:
        if name not in self._histories:
            self._histories[name] = changes_in(self.match, self.entries, name, self.viewer)
        return self._histories[name]

    def _explain(
        self, entry: EntryNumber, name: str, history: list[Working], totals: Sequence[int]
    ) -> Iterator[Discrepancy]:
        recorded, seen = history[-1].value if history else 0, totals[-1]
        if recorded == seen:
            return
        until = entry or EntryNumber(self.entries[-1].number + 1)
        since, agreed = self._agreed(name, history, totals[:-1], until)
        value, changes = history[since - 1].value if since else 0, history[since:]
        sums = Sums(self._search.marks, value, changes, is_count=not self._is_value(name))
        column = totals[totals.index(value) + 1 :] if value in totals[:-1] else totals[-1:]
        causes = self._search.causes(name, sums, column, agreed, entry or until)
        at = self.match.timeline[entry].parent if entry else self.entries[-1].number
        doubts = [d for d in explain.doubts(self.match, at, self.viewer, ()) if d.entry > agreed]
        yield Discrepancy(
            entry,
            name,
            seen,
            recorded,
            agreed,
            value,
            changes,
            causes,
            doubts,
            self._search.complete,
        )

    def _is_value(self, name: str) -> bool:
        sheet = self.match.referee.game.sheet
        return split_key(name)[1] in (*sheet.values, *sheet.shared_values)

    def _agreed(
        self, name: str, history: list[Working], column: Sequence[int], until: EntryNumber
    ) -> tuple[int, EntryNumber]:
        """How many of the record's changes the table is known to agree with, and at which entry."""
        numbered = [(count, each.entry) for count, each in enumerate(history, 1)]
        found = [(0, FIRST_ENTRY)] + [
            (count, entry)
            for count, entry in numbered
            if self.match.timeline[entry].kind is not Kind.PLAY or history[count - 1].before is None
        ]
        if shared := _shared(history, column):
            return max(*found, numbered[shared - 1])  # The pad itself is the best witness.
        told = (Origin.OBSERVED, Origin.RULED)
        found += [(count, entry) for count, entry in numbered if history[count - 1].origin in told]
        for entry, about, _, outcome in self._sees():
            if about == name and entry.number < until and outcome is not Outcome.CONTRADICTION:
                found.append((sum(each.entry <= entry.number for each in history), entry.number))
        return max(found)


def _shared(history: list[Working], column: Sequence[int]) -> int:
    """How many changes lead up to the end of the longest run that matches the pad's column."""
    moved = [(n, each.value) for n, each in enumerate(history, 1) if each.value != each.before]
    best = (0, 0)
    for start in range(len(moved)):
        pairs = zip(moved[start:], column, strict=False)
        if run := list(takewhile(lambda pair: pair[0][1] == pair[1], pairs)):
            best = max(best, (len(run), run[-1][0][0]))
    return best[1]
