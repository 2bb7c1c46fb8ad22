"""Appending declarations: duplicates first, then conflicts, then the judging."""

from collections.abc import Sequence
from itertools import takewhile

from tablejudge.judge.desk import declare, simultaneous
from tablejudge.judge.desk.inquiry import explain
from tablejudge.judge.desk.inquiry.explain import Doubt
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.verbs import PAD, NotPermittedError, is_lasting, says
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.entry import Entry, Kind, Recorder, Role
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.notation import lines
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.mapping import match_messages, requests
from tablejudge.judge.service.repository.matches import CachedMatch
from tablejudge.v1 import judge_pb2 as rpc

MAX_LOG_BYTES_FOR_A_SEAT = 20_000_000
MAX_LOG_BYTES_FOR_A_SCRIBE = 40_000_000
MAX_DOUBTS = 20
_EARLIER = "This line is in doubt too, as earlier ones may be. Any question lists them all."


def append(
    cached: CachedMatch,
    who: Recorder,
    asked: Sequence[rpc.Line],
    seen_revision: int = 0,
    *,
    dry_run: bool = False,
    brief: bool = False,
) -> list[rpc.Acknowledgement]:
    if not 0 < len(asked) <= requests.MAX_BATCH:
        raise requests.bad(f"A batch has 1 to {requests.MAX_BATCH} lines, not {len(asked)}.")
    if dry_run and cached.match.viewer(who).restricted:
        message = "A dry run is a hint, which this match's level does not allow a player."
        raise NotPermittedError(message)
    texts = [requests.line_text(line) for line in asked]
    ids = [requests.request_id(line.request_id) for line in asked]
    if len(ids) > 1 and len(set(filter(None, ids))) < len(list(filter(None, ids))):
        raise ApiError(Reason.REQUEST_ID_REUSED, "Two lines of the batch have one request id.")
    repeats = _repeats(cached.match, who, ids, texts)
    if seen_revision and len(repeats) < len(texts):
        _check_revision(cached.match, seen_revision, repeats, texts[len(repeats) :])
    answers = [
        acknowledgement(cached, cached.match, entry, who, repeated=True, brief=brief)
        for entry in repeats
    ]
    match = cached.match.preview(cached.match.viewer(who)) if dry_run else cached.match
    for text, request in list(zip(texts, ids, strict=True))[len(repeats) :]:
        scheduler.between_steps()
        check_room(cached, who)
        entry = declare.declare(match, text, who, request)
        answers.append(acknowledgement(cached, match, entry, who, brief=brief))
        if match.halted:
            break
    return answers


def append_position(
    cached: CachedMatch, who: Recorder, position: Sequence[rpc.Line]
) -> list[rpc.Acknowledgement]:
    """Record a new match's position. A refused line raises, so that nothing at all is stored."""
    match = cached.match
    asked = [
        rpc.Line(request_id=line.request_id or f"position {n}", text=requests.line_text(line))
        for n, line in enumerate(position, 1)
    ]
    first = [match.answered(who, line.request_id) for line in asked]
    is_retry = [each and each.line.typed for each in first] == [line.text for line in asked]
    # Penalties that an event carried to the table are no sign that play has begun.
    sheet, standing = match.referee.game.sheet, match.timeline.standing()
    begun = any(each.is_move and not is_lasting(each.line.full, sheet) for each in standing)
    if begun and not is_retry:
        message = f'A match called "{cached.name}" is under way already. Use a new name.'
        raise ApiError(Reason.MATCH_EXISTS, message)
    answers = append(cached, who, asked)
    for number, (line, answer) in enumerate(zip(asked, answers, strict=True), 1):
        if not answer.entry.applied:
            why = " ".join(each.message for each in answer.entry.verdict.findings[:1])
            message = f"`{lines.tidy(line.text)}` was refused, so nothing was stored. {why}"
            raise ApiError(Reason.BAD_REQUEST, message, line=str(number))
    return answers


def check_room(cached: CachedMatch, who: Recorder) -> None:
    """A seat that floods its match cannot use up the service's memory, nor shut the judges out."""
    most = MAX_LOG_BYTES_FOR_A_SCRIBE if who.role is Role.SCRIBE else MAX_LOG_BYTES_FOR_A_SEAT
    if cached.size > most and not who.judges:
        size = f"{most // 1_000_000} MB"
        raise requests.bad(f"This match's log is past {size}: a {who.role} can add no more to it.")


def _repeats(match: Match, who: Recorder, ids: list[str], texts: list[str]) -> list[Entry]:
    """The first answers to the lines that open the batch and have been declared before."""
    found = [_first_answer(match, who, *each) for each in zip(ids, texts, strict=True)]
    repeats = [entry for entry in takewhile(bool, found) if entry]
    if any(found[len(repeats) :]):
        message = "A line that was already declared follows a new one, so the order has changed."
        raise ApiError(Reason.REQUEST_ID_REUSED, message)
    return repeats


def _first_answer(match: Match, who: Recorder, request: str, text: str) -> Entry | None:
    """The answer that a repeated line got the first time.

    If the line has since been amended, it may be repeated in its corrected wording.
    """
    entry, timeline = match.answered(who, request), match.timeline
    if entry is None or lines.tidy(entry.line.typed) == lines.tidy(text):
        return entry
    for each in timeline.standing():
        replaces = entry.number in timeline.lives(each)[1:] and not who.seat
        if replaces and lines.split_label(each.line.typed)[1] == lines.split_label(text)[1]:
            return each
    message = f"That request id was used for another line, in entry {entry.number}."
    raise ApiError(Reason.REQUEST_ID_REUSED, message, entry=str(entry.number))


def _check_revision(match: Match, seen: int, own: list[Entry], new: list[str]) -> None:
    timeline, numbers = match.timeline, {entry.number for entry in own}
    since = timeline.entries[requests.entry_number(match, seen, zero=0) :]
    for entry in since:
        if (
            entry.applied
            and entry.kind is not Kind.LOOK
            and not (entry.kind is Kind.DESK and says(entry.line.full, PAD))
            and not {entry.number, entry.amendment, entry.ruling, _breath_of(entry)} & numbers
            and not simultaneous.may_follow_unseen(match, entry, new)
        ):
            message = f"The match has moved on since entry {seen}. Look at it again, then declare."
            raise ApiError(
                Reason.CONFLICT, message, revision=str(timeline.revision_at(timeline.last))
            )


def _breath_of(entry: Entry) -> EntryNumber:
    """The entry of the first line that was said in the same breath, or 0."""
    return entry.line.said.follows if entry.line.said else NO_ENTRY


def acknowledgement(
    cached: CachedMatch,
    match: Match,
    entry: Entry,
    who: Recorder,
    *,
    repeated: bool = False,
    brief: bool = False,
) -> rpc.Acknowledgement:
    viewer, timeline, stored = match.viewer(who), match.timeline, match is cached.match
    answer, last = rpc.Acknowledgement(repeated=repeated, partial=match.halted), entry.number
    fill = match_messages.fill_verdict if brief else match_messages.fill_entry
    fill(answer.entry, match, entry, viewer, cached.hash(last) if stored else "")
    own = {entry.number}
    while last < len(timeline.entries):
        following = timeline.entries[last]
        if not own.isdisjoint((following.amendment, following.ruling)):
            into = answer.decided_again
        elif _breath_of(following) == entry.number:
            into = answer.further
            own.add(following.number)
        else:
            break
        last = following.number
        sealed = cached.hash(last) if stored else ""
        fill(into.add(), match, following, viewer, sealed)
    if not (brief or viewer.restricted) and (doubts := _doubts(match, entry, last, viewer)):
        answer.doubts.extend(match_messages.doubts(doubts))
    if stored:
        match_messages.fill_receipt(answer.receipt, cached, last)
    return answer


def _doubts(match: Match, entry: Entry, at: EntryNumber, viewer: Viewer) -> list[Doubt]:
    """The latest doubts only. Listing all would make each line of a long match cost more."""
    found: list[Doubt] = []
    for each in match.latest_doubtful(at):
        verdict = redaction.redact_line(each, viewer).verdict
        if each is not entry and verdict and verdict.findings:
            if len(found) == MAX_DOUBTS:
                found.append(Doubt(_EARLIER, each.number, verdict.outcome))
                break
            found.append(explain.of_verdict(each, verdict))
    return found[::-1] + explain.of_line(match, entry)
