"""The audit of a branch: what is wrong or uncertain, and what rests on the first illegal line."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablejudge.judge.desk.inquiry import forks, outline
from tablejudge.judge.desk.inquiry.forks import Fork, LineComparison
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Entry, Outcome
from tablejudge.judge.kernel.redaction import Viewer

_RESOLVE = Declaration("", "resolve")


@dataclass(frozen=True)
class Audit:
    flagged: list[Entry]
    first_illegal: Entry | None
    dependents: list[LineComparison]
    untraced: str


def audit(match: Match, entries: Sequence[Entry], viewer: Viewer) -> Audit:
    def outcome(entry: Entry) -> Outcome:
        verdict = redaction.redact_line(entry, viewer).verdict
        return verdict.outcome if verdict else Outcome.LEGAL

    # An amend's own entry repeats the verdict of the line that it puts in.
    lines = [each for each in entries if each.is_move or not each.applied]
    flagged = [each for each in lines if outcome(each) is not Outcome.LEGAL]
    flagged = [each for each in flagged if each.number not in match.settled]
    first = next((e for e in flagged if e.applied and outcome(e) is Outcome.ILLEGAL), None)
    dependents, untraced = _dependents(match, entries, first, viewer) if first else ([], "")
    return Audit(flagged, first, dependents, untraced)


def _dependents(
    match: Match, entries: Sequence[Entry], illegal: Entry, viewer: Viewer
) -> tuple[list[LineComparison], str]:
    """The later lines whose outcome or effect is another when the illegal one is left out."""
    moves = list(forks.moves_from(entries, illegal))
    if len(moves) == 1:
        return [], ""
    trusted, untraced = forks.reach(match, viewer, moves)
    fork = Fork(match, viewer, illegal)
    found: list[LineComparison] = []
    if _ends_an_attack(match, illegal, viewer):
        fork.play(_RESOLVE, illegal, illegal.recorder)  # The passes that it implied did happen.
    for recorded in trusted[1:]:
        if not (tried := fork.again(recorded)):
            return found, f"Entry {recorded.number} {forks.TAKES_A_LOOK}."
        if (comparison := fork.comparison(recorded, tried)).differs:
            found.append(comparison)
    return found, untraced


def _ends_an_attack(match: Match, entry: Entry, viewer: Viewer) -> bool:
    before, after = (
        {mark.record for mark in outline.in_progress(match, match.timeline.state_at(at), viewer)}
        for at in (entry.parent, entry.number)
    )
    return bool(before - after - {0}) and bool(after - before - {0})
