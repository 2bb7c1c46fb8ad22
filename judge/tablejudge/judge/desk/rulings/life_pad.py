"""The life pad: the players' own totals, kept beside the record as evidence (TRP 5.8).

A mark changes no state, so it needs no source and contradicts nothing. It holds no free text
either, which could be a note that the tournament rules forbid.
"""

import re
from collections.abc import Iterator

from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.corrections import amend
from tablejudge.judge.desk.corrections.rewind import CannotError
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.rulings.desk_line import DeskLine
from tablejudge.judge.desk.rulings.disputes import CarryOut
from tablejudge.judge.desk.rulings.docket import Docket, Mark
from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.declaration import JUDGE, MAX_NUMBER, Clause, Declaration, number
from tablejudge.judge.kernel.entry import Entry, Kind, Line
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.names import one_of
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation import lines

MAX_MARKS = 1000
_MARK = re.compile(r"(\S+) ([+-]?) ?([0-9]{1,9})")
_CHANGE = re.compile(r"[+-] ?[0-9]+\s*(;|$)")


def closed(match: Match) -> str:
    """Why the pad takes no mark, or "" if it does."""
    sheet = match.referee.game.sheet
    if match.timeline.setup.dealt:
        return f"A dealt match keeps its own {sheet.score}, so it has no pad."
    if sheet.score not in sheet.values:
        return f"{sheet.title} is decided by a count of cards, so it has no pad."
    if match.docket.signed:
        return "The result is signed off, and is final."
    return f"The pad is full, at {MAX_MARKS} marks." * (len(match.docket.marks) >= MAX_MARKS)


def recorded(match: Match, seat: str, at: EntryNumber) -> int:
    """A seat's score in the record, just after an entry."""
    sheet, state = match.referee.game.sheet, match.timeline.state_at(at)
    name = key(seat, sheet.score)
    if sheet.score in sheet.values:
        return state.values.get(name, 0)
    return len(state.zones.get(name, ()))


def total(match: Match, seat: str) -> int:
    """A seat's column follows the record until its first mark."""
    last = match.docket.last_mark(seat)
    return last.after if last else recorded(match, seat, match.timeline.last)


def latest(match: Match, docket: Docket, seat: str, at: EntryNumber) -> int:
    """A seat's score by the record or the pad, whichever changed it last."""
    last, now = docket.last_mark(seat), recorded(match, seat, at)
    return last.after if last and recorded(match, seat, last.entry) == now else now


def undoings(match: Match) -> dict[EntryNumber, EntryNumber]:
    """Each undo, with the mark that it undid: the latest one that still stood.

    An undo states the total from before that mark. A change such as +3 is life gained, even if 3
    were just lost.
    """
    standing: list[Mark] = []
    found = {}
    for each in match.docket.marks:
        reverses = standing and (standing[-1].seat, standing[-1].before) == (each.seat, each.after)
        if reverses and not _CHANGE.search(match.timeline[each.entry].line.typed):
            found[each.entry] = standing.pop().entry
        else:
            standing.append(each)
    return found


def mark(line: DeskLine) -> Entry:
    match = line.match
    if why := closed(match):
        raise CannotError(why)
    # The notation takes the plus of `pad B +2` for the sign between two objects.
    if not (found := _MARK.fullmatch(" +".join(line.said.objects))):
        raise UnreadableError("The form is `pad SEAT -4`, `pad SEAT +2` or `pad SEAT 17`.")
    seat = one_of(found[1], match.timeline.setup.names, "a seat")
    before, amount = total(match, seat), number(found[3], "A number on the pad")
    after = {"": amount, "+": min(before + amount, MAX_NUMBER), "-": max(before - amount, 0)}[
        found[2]
    ]
    cause = f"the pad has {seat}'s {match.referee.game.sheet.score} at {after}, from {before}"
    return line.enter(cause, f"{seat} {after}", clauses=(Clause("from", (str(before),)),))


def take(line: DeskLine, carry_out: CarryOut) -> Entry:
    """Give the record the pad's totals: as its position or, once play is recorded, as a fix."""
    match, marks = line.match, line.match.docket.marks
    if not marks:
        raise CannotError("The life pad has no marks, so its totals are the record's already.")
    before: int = match.timeline.next
    if line.said.objects:
        before = number(line.said.only("the entry of a mark"), "The entry", match.timeline.last)
        if all(each.entry != before for each in marks):
            raise UnreadableError(f"Entry {before} is no mark on the life pad.")
    totals = {seat: column[0] for seat, column in _columns(marks, before)}
    told = listing([f"{seat} on {amount}" for seat, amount in totals.items()], "and")
    actor, verb = (JUDGE, position.JUDGE_SET) if _has_play(match) else ("", position.SET)
    reason = (Clause(lines.REASON, ("from the life pad",)),) * bool(actor)
    named = [before] if line.said.objects else []
    entry = line.enter(f"the record took the life pad's totals, {told}", *named)
    with match.carrying_out(entry):
        for seat, amount in totals.items():
            stated = f"{seat} {match.referee.game.sheet.score} {amount}"
            said = Declaration(actor, verb.name, (stated,), reason)
            text = lines.write(said)
            carry_out(match, *match.parse(text), line.who, Line(text, full=said))
    return entry


def _has_play(match: Match) -> bool:
    """Whether the position is past. A penalty that an event carried here is no play."""
    first, sheet = amend.first_play(match), match.referee.game.sheet
    plays = (e for e in match.timeline.standing() if e.kind is Kind.PLAY and e.applied)
    return first is not None and any(
        each.number >= first.number and not verbs.is_lasting(each.line.full, sheet)
        for each in plays
    )


def _columns(marks: tuple[Mark, ...], since: int) -> Iterator[tuple[str, list[int]]]:
    """Each marked seat's total as it stood before an entry, and then its later totals."""
    for seat in sorted({each.seat for each in marks}):
        own = [each for each in marks if each.seat == seat]
        later = [each for each in own if each.entry >= since]
        yield seat, [later[0].before if later else own[-1].after, *(e.after for e in later)]


def to_audit(match: Match) -> dict[str, list[int]]:
    """The columns that the record should account for: those since a judge last took the pad."""
    marks, since = match.docket.marks, match.docket.pad_taken
    if not marks or marks[-1].entry < since or not _has_play(match):
        return {}
    return dict(_columns(marks, since))
