"""Each seat's score, with its changes, its doubts and the totals that were claimed for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tablejudge.judge.desk.inquiry import explain
from tablejudge.judge.desk.inquiry.explain import Doubt
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel.entry import Entry, Outcome, Recorder
from tablejudge.judge.kernel.facts import Origin
from tablejudge.judge.kernel.game import Working
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber

MAX_CHANGES = 50
MAX_DOUBTS = 20


class Claim(NamedTuple):
    """A total that was seen at the table, and the one that the plays had come to by then."""

    entry: EntryNumber
    amount: int
    by_the_plays: int


@dataclass(frozen=True)
class Score:
    seat: str
    amount: int
    resolved: int
    changes: tuple[Working, ...]
    coming: tuple[Working, ...]
    doubts: tuple[Doubt, ...]
    claims: tuple[Claim, ...]
    by_the_plays: int
    """What `resolved` would be without the claims."""


def scores(match: Match, at: EntryNumber, then: EntryNumber, who: Recorder) -> tuple[Score, ...]:
    """`then` is the entry in which what is pending at `at` has resolved."""
    sheet, found = match.referee.game.sheet, []
    ahead = then if then != at else -1
    for seat in match.timeline.setup.names if sheet.score in sheet.values else ():
        subject = f"{seat} {sheet.score}"
        answer, doubts = explain.ask(match, f"why {subject}", who, then)
        seen = _last_seen(match, at, subject) if any(each.entry for each in doubts) else 0
        moved = max((each.entry for each in answer.working), default=0)
        rests_on = [
            Doubt(each.text, NO_ENTRY, each.outcome) if each.entry == ahead else each
            for each in doubts
            if not 0 < each.entry <= seen
            if each.entry <= moved or _bears_on(match.timeline[each.entry], seat)
        ]
        claims, surplus = _claims(match, then, subject, () if who.seat else answer.working)
        found.append(
            Score(
                seat,
                match.timeline.state_at(at).values.get(subject, 0),
                int(answer.value),
                tuple(each for each in answer.working if each.entry != ahead)[-MAX_CHANGES:],
                tuple(each for each in answer.working if each.entry == ahead),
                tuple(rests_on[-MAX_DOUBTS:]),
                claims[-MAX_DOUBTS:],
                max(int(answer.value) - surplus, 0),
            )
        )
    return tuple(found)


def _claims(
    match: Match, at: EntryNumber, subject: str, changes: Sequence[Working]
) -> tuple[tuple[Claim, ...], int]:
    """The `see` lines that the plays do not bear out, and how much they have added to a score.

    The record goes on from a seen total, so without this a player's slip would pass for the answer.
    A judge's fix settles them, and so does a total that the record could not have known.
    """
    if all(each.origin is not Origin.OBSERVED for each in changes):
        return (), 0
    moved = {each.entry: each for each in changes if each.origin is Origin.OBSERVED}
    # A second game starts the score afresh.
    begun = max((each.entry for each in changes if each.before is None), default=0)
    claims, surplus = list[Claim](), 0
    for entry in reversed([*match.timeline.lineage(at)]):
        if entry.number <= begun or (total := _stated(entry, subject)) is None:
            continue
        said, change = entry.line.full, moved.get(entry.number)
        differs = any(each.outcome is Outcome.CONTRADICTION for each in entry.verdict.findings)
        if (said and said.verb == "set") or (change and not differs):
            claims, surplus = [], 0
        elif change:
            surplus += sum(each.amount for each in change.parts)
        if said and said.verb == "see":
            claims.append(Claim(entry.number, total, total - surplus))
    # A total that agrees is a claim only beside one that does not, since it tells who is right.
    disputed = {each.by_the_plays for each in claims if each.amount != each.by_the_plays}
    return tuple(each for each in claims if each.by_the_plays in disputed), surplus


def _bears_on(entry: Entry, seat: str) -> bool:
    """Whether the doubt about a line reaches a score that has not moved since that line."""
    doubts = (each for each in entry.verdict.findings if each.outcome is not Outcome.LEGAL)
    return any(seat in each.bears_on or not each.bears_on for each in doubts)


def _last_seen(match: Match, at: EntryNumber, subject: str) -> int:
    """The latest entry that took the number from the table, after which nothing earlier counts."""
    stating = (each for each in match.timeline.lineage(at) if _stated(each, subject) is not None)
    return next((each.number for each in stating), 0)


def _stated(entry: Entry, subject: str) -> int | None:
    """The number that a `see`, a `set` or a judge's fix gives for a value."""
    said = entry.line.full if entry.applied else None
    if not (said and said.verb in ("see", "set") and said.objects):
        return None
    name, _, number = said.objects[0].rpartition(" ")
    return int(number) if name == subject else None
