"""Appending declarations: duplicates first, then conflicts, then the judging."""

from collections.abc import Sequence
from itertools import takewhile

from tablejudge.judge.desk import declaring, explaining
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.verbs import NotPermittedError
from tablejudge.judge.kernel.entry import Entry, Kind, Recorder
from tablejudge.judge.notation import lines
from tablejudge.judge.service import messages, requests
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.matches import Live
from tablejudge.v1 import judge_pb2 as rpc


def append(
    live: Live, who: Recorder, asked: Sequence[rpc.Line], seen_revision: int, dry_run: bool
) -> list[rpc.Acknowledgement]:
    if not 0 < len(asked) <= requests.LARGEST_BATCH:
        raise requests.bad(f"A batch has 1 to {requests.LARGEST_BATCH} lines, not {len(asked)}.")
    if dry_run and live.match.viewer(who).restricted:
        message = "A dry run is a hint, which this match's level does not allow a player."
        raise NotPermittedError(message)
    texts = [requests.line_text(line) for line in asked]
    ids = [requests.request_id(line.request_id) for line in asked]
    if len(set(filter(None, ids))) < len(list(filter(None, ids))):
        raise ApiError(Reason.REQUEST_ID_REUSED, "Two lines of the batch have one request id.")
    repeats = _repeats(live.match, who, ids, texts)
    if seen_revision and len(repeats) < len(texts):
        _check_revision(live.match, seen_revision, repeats)
    answers = [_acknowledgement(live, live.match, entry, who, repeated=True) for entry in repeats]
    match = live.match.preview(live.match.viewer(who)) if dry_run else live.match
    for text, request in list(zip(texts, ids, strict=True))[len(repeats) :]:
        entry = declaring.declare(match, text, who, request)
        answers.append(_acknowledgement(live, match, entry, who))
        if match.halted:
            break
    return answers


def _repeats(match: Match, who: Recorder, ids: list[str], texts: list[str]) -> list[Entry]:
    """The first answers to the lines that open the batch and have been declared before."""
    found = [_first_answer(match, who, *each) for each in zip(ids, texts, strict=True)]
    repeats = [entry for entry in takewhile(bool, found) if entry]
    if any(found[len(repeats) :]):
        message = "A line that was already declared follows a new one, so the order has changed."
        raise ApiError(Reason.REQUEST_ID_REUSED, message)
    return repeats


def _first_answer(match: Match, who: Recorder, request: str, text: str) -> Entry | None:
    """A line that has since been amended may come again in its mended wording."""
    entry, timeline = match.answered(who, request), match.timeline
    if entry is None or lines.tidy(entry.line.typed) == lines.tidy(text):
        return entry
    for each in timeline.standing():
        mends = entry.number in timeline.lives(each)[1:] and not who.seat
        if mends and lines.split_label(each.line.typed)[1] == lines.split_label(text)[1]:
            return each
    message = f"That request id was used for another line, in entry {entry.number}."
    raise ApiError(Reason.REQUEST_ID_REUSED, message, entry=str(entry.number))


def _check_revision(match: Match, seen: int, own: list[Entry]) -> None:
    timeline, numbers = match.timeline, {entry.number for entry in own}
    since = timeline.entries[requests.entry_number(match, seen, zero=0) :]
    for entry in since:
        if (
            entry.applied
            and entry.kind is not Kind.LOOK
            and not {entry.number, entry.amendment, entry.ruling} & numbers
        ):
            message = f"The match has moved on since entry {seen}. Look at it again, then declare."
            raise ApiError(
                Reason.CONFLICT, message, revision=str(timeline.revision_at(len(timeline)))
            )


def _acknowledgement(
    live: Live, match: Match, entry: Entry, who: Recorder, *, repeated: bool = False
) -> rpc.Acknowledgement:
    viewer, stored, group = match.viewer(who), match is live.match, [entry]
    while group[-1].number < len(match.timeline):
        following = match.timeline[group[-1].number + 1]
        if entry.number not in (following.amendment, following.ruling):
            break
        group.append(following)
    first, *again = (
        messages.entry(match, e, viewer, live.hash(e.number) if stored else "") for e in group
    )
    last = group[-1].number
    defaults = entry.verdict.rests_on
    doubts = [] if viewer.restricted else explaining.doubts(match, last, viewer, defaults)
    return rpc.Acknowledgement(
        entry=first,
        decided_again=again,
        doubts=messages.doubts(each for each in doubts if each.entry != entry.number),
        receipt=messages.receipt(live, last) if stored else None,
        repeated=repeated,
        partial=match.halted,
    )
