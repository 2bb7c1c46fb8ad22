"""What-ifs: one line is changed, and the later ones are played until one fails."""

from dataclasses import dataclass

from msgspec.structs import replace

from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.corrections import rewind
from tablejudge.judge.desk.inquiry import compare, forks
from tablejudge.judge.desk.inquiry.compare import Difference
from tablejudge.judge.desk.inquiry.forks import Fork, LineComparison
from tablejudge.judge.desk.match import Match, now
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import WRONG, Entry, Recorder
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Stored
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.notation import lines


class Tried(Stored, frozen=True):
    """A line of a what-if. An insert has no recorded entry, and a strike no entry of its own."""

    recorded: EntryNumber = NO_ENTRY
    entry: Entry | None = None


class WhatIf(Stored, frozen=True):
    """A what-if as it is stored. It holds facts, so that it reads the same after a rules fix."""

    who: Recorder
    time: int
    saw_all: bool
    target: EntryNumber
    supposed: str
    lines: tuple[Tried, ...]
    failed: bool = False
    stopped: str = ""
    request: str = ""


@dataclass(frozen=True)
class Result:
    lines: list[LineComparison]
    compared: EntryNumber
    differences: list[Difference]
    fork: Fork
    """Left where the comparison is made."""


def suppose(match: Match, viewer: Viewer, ref: str, text: str, *, insert: bool = False) -> WhatIf:
    """Play the match again with `text` at an entry or, with no text, without that entry."""
    timeline = match.timeline
    target = rewind.find(timeline, ref)
    if not timeline.stands(target.number):
        raise UnreadableError(f"Entry {target.number} has been taken back. Name one in force.")
    moves = list(forks.moves_from(timeline.standing(), target))
    trusted, stopped = forks.reach(match, viewer, moves)
    later = [each for each in trusted if insert or each is not target]
    fork, tried = Fork(match, viewer, target), [Tried(target.number)]
    supposed, failed = f"entry {target.number} had not happened", False
    if text:
        entry = fork.play(_read(match, text), target, viewer.who)
        told = lines.split_label(text)[1]
        supposed = (
            f"`{told}` had come before entry {target.number}"
            if insert
            else f"entry {target.number} had been `{told}`"
        )
        tried = [Tried(NO_ENTRY if insert else target.number, entry)] if entry else []
        failed = bool(entry and not entry.applied)
        if not entry or failed:
            later, stopped = [], "" if failed else f"That line {forks.TAKES_A_LOOK}."
    for recorded in later:
        if not (entry := fork.again(recorded)):
            stopped = f"Entry {recorded.number} {forks.TAKES_A_LOOK}."
            break
        tried.append(Tried(recorded.number, entry))
        newly_wrong = entry.verdict.outcome in WRONG and recorded.verdict.outcome not in WRONG
        if failed := newly_wrong or not entry.applied:
            stopped = f"Entry {recorded.number} fails."
            break
    about = (viewer.sees_all, target.number, f"What if {supposed}?", tuple(tried), failed, stopped)
    return WhatIf(viewer.who, now(), *about)


def _read(match: Match, text: str) -> Declaration:
    said, verb = match.parse(lines.split_label(text)[1])
    if verbs.is_question(verb) or verb not in match.referee.game.sheet.verbs:
        raise UnreadableError(f"`{verb.name}` is not a line of play, so it cannot be supposed.")
    return said


def result(match: Match, what_if: WhatIf, viewer: Viewer) -> Result:
    """Lay a what-if beside the record. It runs no rules."""
    timeline = match.timeline
    fork = Fork(match, viewer, timeline[what_if.target])
    found, at, compared = [], fork.at, fork.at
    for line in what_if.lines:
        at, entry = fork.at, None
        if line.entry:
            number = fork.twin.timeline.next
            entry = fork.twin.add(replace(line.entry, number=number, parent=at))
            fork.at = number
        found.append(fork.comparison(timeline[line.recorded] if line.recorded else None, entry))
        if what_if.failed and line is what_if.lines[-1]:
            fork.at = at
        else:
            compared = line.recorded or compared
    differences = compare.differences(match, timeline.state_at(compared), fork.state, viewer)
    return Result(found, compared, differences, fork)
