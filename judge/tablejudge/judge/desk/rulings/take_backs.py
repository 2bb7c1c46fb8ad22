"""Take-backs: a seat asks, and the other seats or a judge agree."""

from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.corrections import rewind
from tablejudge.judge.desk.corrections.rewind import CannotError
from tablejudge.judge.desk.inquiry import outline
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.rulings.desk_line import DeskLine
from tablejudge.judge.desk.rulings.docket import TakeBack
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import JUDGE, Clause, Declaration
from tablejudge.judge.kernel.entry import Entry, Finding, Kind, Line, Outcome, Recorder
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation import lines


def ask(line: DeskLine) -> Entry:
    match, said, seat = line.match, line.said, line.said.actor
    if dispute := match.docket.dispute:
        raise CannotError(f"Dispute {dispute.number} is open. Put it to the judge there.")
    there = match.docket.take_back
    if there and not there.stale and there.seat != seat:
        raise CannotError(f"{there.seat}'s request {there.number} is waiting for an answer.")
    plays = [e for e in match.timeline.standing() if e.kind is Kind.PLAY and e.applied]
    if said.objects:
        target = rewind.find(match.timeline, said.only("a label or an entry number"), line.who)
        if target not in plays:
            raise CannotError(f"Entry {target.number} is no play that stands.")
    elif own := [e for e in plays if e.line.full and e.line.full.actor == seat]:
        target = _last_play(match, own, line.who)
    else:
        raise CannotError(f"{seat} has made no play to take back.")
    cause = f"{seat} asked to go back to just before entry {target.number}"
    return line.enter(cause, target.number, findings=_warnings(match, target.number, seat))


def _last_play(match: Match, own: list[Entry], who: Recorder) -> Entry:
    """The seat's last line that was no pass, unless it has only passed in this turn.

    A seat passes after nearly every play, and the console can do that for it unasked.
    """

    def turn(entry: Entry) -> list[str]:
        marks = outline.in_progress(match, match.timeline.state_at(entry.parent), Viewer(who))
        return [mark.name for mark in marks if not mark.depth]

    plays = [each for each in own if each.line.full and each.line.full.verb != "pass"]
    return plays[-1] if plays and turn(plays[-1]) == turn(own[-1]) else own[-1]


def allow(line: DeskLine) -> Entry:
    match, actor, request = line.match, line.said.actor, _request(line)
    if request.stale:
        raise CannotError(f"Request {request.number} is stale: the match has moved on. Ask again.")
    if actor == request.seat or actor in request.allowed_by:
        raise CannotError(f"The request waits for {listing(waits_for(match, request), 'and')}.")
    if actor != JUDGE:
        for crossed in _crossed(match, request.target):
            rewind.check_not_a_ruling(match.timeline, crossed, None)
    granted = actor == JUDGE or waits_for(match, request) == [actor]
    who = "a judge" if actor == JUDGE else actor
    entry = line.enter(f"{who} allowed the take-back", request.number)
    if granted:
        reason = Clause(lines.REASON, (f"{request.seat}'s take-back was allowed",))
        said = Declaration(JUDGE, verbs.REWIND.name, (str(request.target),), (reason,))
        with match.carrying_out(entry):
            rewind.go_back(match, said, line.who, Line(lines.write(said)), request.target)
    return entry


def deny(line: DeskLine) -> Entry:
    request, actor = _request(line), line.said.actor
    who = "a judge" if actor == JUDGE else actor
    return line.enter(f"{who} refused the take-back", request.number)


def drop(line: DeskLine) -> Entry:
    line.takes_nothing()
    request, seat = line.match.docket.take_back, line.said.actor
    if not request or request.seat != seat:
        raise CannotError(f"{seat} has no take-back request and no judge call to withdraw.")
    return line.enter(f"{seat} withdrew the request")


def waits_for(match: Match, request: TakeBack) -> list[str]:
    agreed = (request.seat, *request.allowed_by)
    return [seat for seat in match.timeline.setup.names if seat not in agreed]


def _request(line: DeskLine) -> TakeBack:
    """An answer may name its request, so that it cannot be taken for a newer one's."""
    request, said = line.match.docket.take_back, line.said
    if not request:
        raise CannotError("No take-back is waiting for an answer.")
    if said.objects and said.only("the request's entry number") != str(request.number):
        raise CannotError(f"That request is stale. The one that is waiting is {request.number}.")
    return request


def _crossed(match: Match, target: EntryNumber) -> list[Entry]:
    sheet = match.referee.game.sheet
    return [
        entry
        for entry in match.timeline.standing()
        if entry.number >= target and entry.is_move and entry.applied
        if not verbs.is_lasting(entry.line.full, sheet)
    ]


def _is_routine(match: Match, entry: Entry) -> bool:
    """A pass where players do not stop. A device makes it unasked, so it shows no choice."""
    if not entry.line.full or entry.line.full.verb != "pass":
        return False
    before = match.timeline.state_at(entry.parent)
    board = match.referee_for(None, entry.parent).board(before)
    return board.routine and entry.line.full.actor in board.waiting_for


def _warnings(match: Match, target: EntryNumber, seat: str) -> tuple[Finding, ...]:
    """Warn whoever answers the request if the seat has learned something since that entry."""
    timeline, crossed = match.timeline, _crossed(match, target)
    told = [
        str(each.number)
        for each in crossed
        if redaction.gave_information(each, timeline.state_at(each.parent), seat)
    ]
    chose = {e.line.full.actor for e in crossed if e.line.full and not _is_routine(match, e)}
    others = chose & set(timeline.setup.names) - {seat}
    messages = [
        told and f"Something was drawn, revealed or rolled since, in entry {listing(told, 'and')}.",
        others and f"{seat} has since seen what {listing(sorted(others), 'and')} chose to do.",
    ]
    return tuple(Finding(Outcome.LEGAL, each) for each in messages if isinstance(each, str))
