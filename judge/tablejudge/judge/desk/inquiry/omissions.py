"""What a player could have left out of a run of sums, and the totals that they would then have."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import combinations, pairwise

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.game import Working
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.landmarks import Landmarks

Place = tuple[int, ...]
"""Which change, then which of its terms, then which of that term's own, and so on."""


@dataclass(frozen=True)
class Omission:
    what: str
    """Such as "the +1 from Ira". It reads the same in any line of play that has it."""
    text: str
    """The same with the change that it is part of."""
    places: frozenset[Place]
    entries: tuple[EntryNumber, ...]
    rule: str
    surprise: float
    """As in `Possibility`. A bonus is missed more often than a defender, or a whole hit."""


class Allowance:
    """Work that one request may do. It is a count, so that every machine gives the same answer."""

    def __init__(self, units: int) -> None:
        self._left = units

    def spend(self, units: int) -> bool:
        self._left -= units
        return self.lasted

    @property
    def lasted(self) -> bool:
        return self._left >= 0


class Sums:
    """The changes to one number from a starting value, worked again with parts left out."""

    def __init__(
        self, marks: Landmarks, start: int, changes: Sequence[Working], *, is_count: bool = False
    ) -> None:
        self.marks, self.start, self.changes = marks, start, changes
        self.omissions = list(self._omissions(is_count))
        self._amounts: dict[tuple[int, frozenset[Place]], int] = {}

    def _omissions(self, is_count: bool) -> Iterator[Omission]:
        """Single terms first, then all the terms from one source, then whole changes."""
        by_source = defaultdict(list)
        for number, change in enumerate(self.changes):
            for place, part in _terms(change.parts, (number,)):
                is_base = part.source.startswith((*self.marks.bases, *self.marks.limits))
                is_whole = len(place) == 2 and len(change.parts) == 1
                if part.amount and not is_base and not is_whole:
                    what = f"the {part.amount:+} from {part.source}"
                    since = f" (in effect from entry {part.entry})" if part.entry else ""
                    text, surprise = f"{what}{since} in: {change.title}", 2.8 if part.parts else 2
                    at = frozenset([place]), (change.entry,)
                    yield Omission(what, text, *at, part.rule, surprise)
                    if part.rule:
                        by_source[part.source].append(place)
        for source, places in by_source.items():
            if len(places) > 1:
                entries = tuple(dict.fromkeys(self.changes[place[0]].entry for place in places))
                text = f"all {len(places)} terms from {source}"
                yield Omission(
                    f"every term from {source}", text, frozenset(places), entries, "", 2.5
                )
        for number, change in enumerate(self.changes):
            if change.value != change.before:
                by = change.value - (change.before or 0)
                amount = f"{by:+} cards" if is_count and abs(by) > 1 else f"{by:+}"
                what, text = f'"{change.title}"', f"the whole {amount} in: {change.title}"
                yield Omission(
                    what, text, frozenset([(number,)]), (change.entry,), change.rule, 3.5
                )

    def sets(self, size: int, allowance: Allowance | None = None) -> Iterator[tuple[Omission, ...]]:
        """Each way to make that many omissions, of which none is a part of another."""
        for chosen in combinations(self.omissions, size):
            if allowance and not allowance.spend(len(self.changes) + 5):
                return
            places = sorted(place for each in chosen for place in each.places)
            if not any(b[: len(a)] == a for a, b in pairwise(places)):
                yield chosen

    def totals(self, left_out: Sequence[Omission] = ()) -> list[int]:
        """The start, and the total after each change."""
        omitted: dict[int, frozenset[Place]] = {}
        for place in (place for each in left_out for place in each.places):
            omitted[place[0]] = omitted.get(place[0], frozenset()) | {place}
        totals = [self.start]
        for number, change in enumerate(self.changes):
            asked = number, omitted.get(number, frozenset())
            if asked not in self._amounts:
                self._amounts[asked] = self._change(*asked)
            totals.append(max(min(0, change.value), totals[-1] + self._amounts[asked]))
        return totals

    def _change(self, number: int, omitted: Set[Place]) -> int:
        change = self.changes[number]
        recorded = change.value - (change.before or 0)
        if (number,) in omitted:
            return 0
        if not change.parts:
            return recorded
        by = self._sum(change.parts, (number,), omitted)
        # Leaving a term out never turns a loss into a gain.
        return min(0, by) if recorded < 0 else max(0, by) if recorded > 0 else by

    def _sum(self, parts: Sequence[Part], within: Place, omitted: Set[Place]) -> int:
        """Add the terms up again. A floor or cap that limited the recorded sum limits this one."""
        total, recorded = 0, sum(part.amount for part in parts)
        limits = [part for part in parts if part.source.startswith(self.marks.limits)]
        for number, part in enumerate(parts):
            if part not in limits and (place := (*within, number)) not in omitted:
                total += self._amount(part, place, omitted)
        for limit in limits:
            total = max(total, recorded) if limit.amount > 0 else min(total, recorded)
        return total

    def _amount(self, part: Part, place: Place, omitted: Set[Place]) -> int:
        """A term's own working gives its size, which is never below 0."""
        size = max(0, self._sum(part.parts, place, omitted))
        if size == max(0, sum(each.amount for each in part.parts)):
            return part.amount
        return -size if part.amount < 0 or part.source.startswith(self.marks.subtracted) else size


def _terms(parts: Sequence[Part], within: Place) -> Iterator[tuple[Place, Part]]:
    for number, part in enumerate(parts):
        yield (*within, number), part
        yield from _terms(part.parts, (*within, number))
