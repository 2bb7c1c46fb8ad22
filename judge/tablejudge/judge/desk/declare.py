"""Taking one typed line into a match. Every line that its recorder may declare is appended."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from tablejudge.judge.desk import table_talk, verbs
from tablejudge.judge.desk.corrections import amend, rewind
from tablejudge.judge.desk.corrections.rewind import CannotError
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.readings import Reading
from tablejudge.judge.desk.rulings import clocks, disputes, ledger, life_pad, sign_off, take_backs
from tablejudge.judge.desk.rulings.desk_line import DeskLine
from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.entry import Entry, Kind, Line, Outcome, Recorder, Said
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.match.referee import NONCE, Decision, refusal
from tablejudge.judge.kernel.sheet import Verb
from tablejudge.judge.notation import lines

Otherwise = Callable[[], Entry | None] | None
"""Tries a line as table talk, once it has proved unreadable as notation."""


def _withdraw(line: DeskLine) -> Entry:
    return (disputes.drop_call if line.match.docket.dispute else take_backs.drop)(line)


_DESK: dict[str, Callable[[DeskLine], Entry]] = {
    "dispute": disputes.open_,
    "statement": disputes.statement,
    "propose": lambda line: disputes.propose(line, carry_out),
    "appeal": disputes.appeal,
    "confirm": disputes.confirm,
    "apply": lambda line: disputes.apply(line, carry_out),
    "withdraw": _withdraw,
    "takeback": take_backs.ask,
    "allow": take_backs.allow,
    "deny": take_backs.deny,
    "sign": sign_off.sign,
    "clock": clocks.start,
    "extend": clocks.extend,
    "pad": lambda line: life_pad.take(line, carry_out) if line.said.actor else life_pad.mark(line),
}


def declare(match: Match, text: str, who: Recorder, request: str = "") -> Entry:
    """Returns the line's own entry. An amend or a ruling also adds those that follow from it."""
    label, rest = lines.split_label(text)
    line = Line(text, label)
    if reading := table_talk.chosen(match, rest, who):
        return _record_talk(match, reading, who, line, request)

    as_talk = partial(_as_talk, match, rest, who, line, request)
    try:
        said, verb = match.parse(rest)
        is_talk = (verb is verbs.UNDO and said.objects) or table_talk.is_plain_speech(rest)
        is_notation = not is_talk
    except UnreadableError:
        is_notation = False
    if is_notation:
        # "B block for 3" may be talk, but a clause or a verb of procedure shows that it is not.
        may_be_talk = not (said.clauses or verb.after_end or verb.name == "concede")
        return _declare(match, rest, who, line, request, as_talk if may_be_talk else None)
    return as_talk(strict=False) or _declare(match, rest, who, line, request)


def _as_talk(
    match: Match, text: str, who: Recorder, line: Line, request: str, *, strict: bool = True
) -> Entry | None:
    reading = table_talk.read(match, text, who, strict=strict)
    return _record_talk(match, reading, who, line, request) if reading else None


def _record_talk(match: Match, reading: Reading, who: Recorder, line: Line, request: str) -> Entry:
    """Each line of a breath is an entry of its own, and the first of them answers the request."""
    said, first = reading.said, match.timeline.next
    if not said.lines:
        # Words that were not understood leave a doubt over the record, and a remark does not.
        kind = Kind.PLAY if reading.verdict.findings and not match.docket.signed else Kind.DESK
        decision = Decision(reading.verdict)
        return match.record(kind, who, replace(line, said=said), decision, request=request)
    for text in said.lines:
        verbs.check_authority(who, *match.parse(text))
    applied = _declare(match, said.lines[0], who, replace(line, said=said), request).applied
    for text in said.lines[1:]:
        if match.halted:
            break
        later = Line(text, said=Said(said.words, follows=first))
        if applied:
            applied = _declare(match, text, who, later, "").applied
        else:  # The reading could not foresee a refusal that turns on a secret.
            message = "The play before it was refused, so this one was not recorded."
            match.record(Kind.PLAY, who, later, refusal(Outcome.UNREADABLE, message))
    return match.timeline[first]


def _declare(
    match: Match, text: str, who: Recorder, line: Line, request: str, otherwise: Otherwise = None
) -> Entry:
    kind = Kind.DESK if match.docket.signed else Kind.PLAY
    try:
        said, verb = match.parse(text)
        said = table_talk.with_nested_talk(match, said, who)
        if verbs.is_question(verb):
            kind = Kind.LOOK
            raise UnreadableError(f"`{verb.name}` is a question: ask it, rather than declare it.")
        verbs.check_authority(who, said, verb)
        # What is refused from here on is no play, so it leaves no doubt over the record.
        line, kind = replace(line, full=said), Kind.DESK
        sign_off.check_not_final(match, said, verb)
        if verb is verbs.WITHDRAW:
            return disputes.withdraw(DeskLine(match, said, who, line, request))
        if verb.name in _DESK and verb in verbs.DESK:
            return _DESK[verb.name](DeskLine(match, said, who, line, request))
        disputes.check_not_paused(match, said, verb, who)
        if verb is verbs.PENALTY:
            return ledger.give(DeskLine(match, said, who, line, request))
    except (UnreadableError, CannotError) as error:
        return match.record(kind, who, line, _refusal(error), request=request)
    return carry_out(match, said, verb, who, line, request, otherwise)


def carry_out(
    match: Match,
    said: Declaration,
    verb: Verb,
    who: Recorder,
    line: Line,
    request: str = "",
    otherwise: Otherwise = None,
) -> Entry:
    """Record a play, a fix, an undo or an amend. The caller has checked that it is allowed."""
    try:
        if verb is verbs.UNDO or verb is verbs.REWIND:
            kind = Kind.REWIND
            return rewind.rewind(match, said, who, line, request)
        if said.actor == JUDGE and verb in verbs.AMEND_VERBS:
            kind = Kind.AMEND
            return amend.amend(match, said, who, line, request)
    except (UnreadableError, CannotError) as error:
        return match.record(kind, who, line, _refusal(error), request=request)
    if verb.position and (first := amend.first_play(match)):
        return amend.late_position(match, said, first, who, line, request)
    if entry := amend.backdate(match, said, who, line, request):
        return entry
    last = match.timeline.last
    decision = match.decide(said, who, last, match.timeline.next)
    if otherwise and decision.verdict.outcome is Outcome.UNREADABLE and (entry := otherwise()):
        return entry
    kind = Kind.POSITION if verb.position or verb is NONCE else Kind.PLAY
    if verb.lasting and not decision.applied:
        kind = Kind.DESK  # It is no play that the record missed, so no amend may revive it.
    return match.record(kind, who, line, decision, request=request)


def _refusal(error: UnreadableError | CannotError) -> Decision:
    unread = isinstance(error, UnreadableError)
    return refusal(Outcome.UNREADABLE if unread else Outcome.ILLEGAL, str(error))
