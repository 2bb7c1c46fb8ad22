"""Amend, insert and strike: the record was wrong, and nothing changes at the table.

The amend's own entry branches off just before the mistake. The later lines are then decided
again, and follow it as new entries.
"""

from collections.abc import Iterator
from typing import TypeGuard

from msgspec.structs import replace

from tablejudge.judge.desk import new_match, registry, verbs
from tablejudge.judge.desk.corrections import rewind
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import penalties, position, redaction
from tablejudge.judge.kernel.aids.suggestions import LastPlay
from tablejudge.judge.kernel.backdating import Backdating
from tablejudge.judge.kernel.declaration import JUDGE, Clause, Declaration
from tablejudge.judge.kernel.entry import Entry, Kind, Line, Outcome, Recorder, Said, Setup, Verdict
from tablejudge.judge.kernel.errors import SetupError, UnreadableError
from tablejudge.judge.kernel.facts import NOBODY, Defined, Origin, Step
from tablejudge.judge.kernel.ids import FIRST_ENTRY, NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.match.pinned import Pinned
from tablejudge.judge.kernel.match.referee import Decision, Referee, refusal
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation import header, lines

SETUP = "setup"
"""The REF of the set-up."""
START = "start"
"""The REF of the first line of play, before which a line of the position can be inserted."""
_SETUP_FORM = f"The set-up is corrected with a header line: `judge amend {SETUP}: seat A: HERO`."
_READABLE = (Outcome.LEGAL, Outcome.UNVERIFIED, Outcome.CONTRADICTION)


def _laid_out(match: Match, at: EntryNumber) -> EntryNumber:
    """The entry that began the game in progress at `at`. It is 0 in a match of one game."""
    game = match.referee.game
    if not _backdates(game):
        return NO_ENTRY
    return game.laid_out(match.referee.table(match.timeline.state_at(at)))


def _of_this_game(match: Match, at: EntryNumber) -> list[Entry]:
    """The standing entries since the game at `at` began, without later games' positions."""
    since = _laid_out(match, at)
    return [
        each
        for each in match.timeline.standing()
        if each.number > since
        if each.kind is not Kind.POSITION
        or each.number <= at
        or _laid_out(match, each.parent) == since
    ]


def first_play(match: Match, at: EntryNumber = NO_ENTRY) -> Entry | None:
    """The first line of play after the position. A refused one counts: an amend may fix it."""
    first = None
    for entry in _of_this_game(match, at or match.timeline.last):
        if entry.kind is Kind.POSITION and entry.applied:
            first = None
        elif entry.kind is Kind.PLAY and entry.line.full:
            first = first or entry
    return first


def open_lines(match: Match, at: EntryNumber, who: Recorder) -> Iterator[LastPlay | None]:
    """The lines of play, latest first, with None for one that this caller cannot amend."""
    for entry in match.timeline.lineage(at):
        if entry.is_move and entry.applied:
            said = redaction.redact_line(entry, match.viewer(who)).declaration
            # An amend writes the line again, so it must not be one with a part hidden.
            whole = said == entry.line.full and match.timeline.stands(entry.number)
            yield LastPlay(entry.number, said) if said and whole else None


def amend(match: Match, said: Declaration, who: Recorder, line: Line, request: str) -> Entry:
    """Carry out a `judge amend`, `judge insert` or `judge strike` line."""
    ref = said.only("a label or an entry number")
    if lines.is_header(said.single(lines.NESTED)) or ref == "1":
        return _amend_setup(match, said, who, line, request)
    target = find(match, ref)
    if not match.timeline.stands(target.number):
        raise rewind.CannotError(f"Entry {target.number} has been taken back.")
    later = _moves_from(match, target)
    if said.verb != verbs.INSERT.name:
        rewind.check_may_take_out(match.timeline, later.pop(0), said, who)
    if said.verb == verbs.STRIKE.name:
        line, cause = (
            rewind.about(line, said, target.number),
            f"entry {target.number} was struck",
        )
        entry = _branch(match, target, who, line, request, cause, Verdict())
        _decide_again(match, later, entry)
        return entry

    typed = said.single(lines.NESTED)
    label, text = lines.split_label(typed)
    if not text:
        raise UnreadableError(f"The form is `judge {said.verb} REF: LINE`.")
    new, verb = match.parse(text)
    if verb is verbs.PENALTY:
        raise UnreadableError(
            "A penalty is not amended in. Strike the wrong one, and give another."
        )
    if verbs.is_question(verb) or verb in (
        verbs.UNDO,
        verbs.REWIND,
        *verbs.AMEND_VERBS,
        *verbs.DESK,
    ):
        raise UnreadableError(f"`{verb.name}` is not a line of play, so it cannot go there.")
    verbs.check_authority(who, new, verb)
    first, game = first_play(match, target.parent), _of_this_game(match, target.parent)
    if verb.position and first and first.number < target.number:
        raise UnreadableError(f"`{verb.name}` belongs before play: `judge insert {START}: LINE`.")
    positions = (each for each in later if each.kind is Kind.POSITION and each.applied)
    if not verb.position and any(each in game for each in positions):
        raise UnreadableError("A play cannot go before a line of the position.")
    decision = match.decide(new, who, target.parent, EntryNumber(match.timeline.next + 1))
    if not decision.wording:
        return match.record(Kind.AMEND, who, line, decision, request=request)
    replaces = target.number if said.verb == verbs.AMEND.name else 0
    nested = Clause(lines.NESTED, (lines.write(decision.wording.full()),))
    cause = (
        f"entry {target.number} was amended"
        if replaces
        else f"a line went in before entry {target.number}"
    )
    line = rewind.about(line, said, target.number, nested)
    entry = _branch(match, target, who, line, request, cause, decision.verdict)
    new_line = Line(typed, label or (target.line.label if replaces else ""))
    kind = Kind.POSITION if verb.position else Kind.PLAY
    match.record(kind, who, new_line, decision, amendment=entry.number, replaces=replaces)
    _decide_again(match, later, entry)
    return entry


def find(match: Match, ref: str) -> Entry:
    """Like `rewind.find`, but `start` names the first play unless it is some line's label."""
    labelled = any(fold(each.line.label) == fold(ref) for each in match.timeline.entries)
    if fold(ref) == SETUP and not labelled:
        raise UnreadableError(_SETUP_FORM)
    if fold(ref) != START or labelled:
        return rewind.find(match.timeline, ref)
    if first := first_play(match):
        return first
    raise UnreadableError("No play has been recorded yet. Type the line by itself.")


def _amend_setup(match: Match, said: Declaration, who: Recorder, line: Line, request: str) -> Entry:
    """Lay the match out afresh from a corrected header, and decide every line again."""
    timeline, text = match.timeline, said.single(lines.NESTED)
    root, old = timeline.standing()[0], timeline.setup
    names_it = fold(said.objects[0]) in (SETUP, "1", str(root.number))
    if said.verb != verbs.AMEND.name or not names_it or not lines.is_header(text):
        raise UnreadableError(_SETUP_FORM)
    rewind.check_not_a_ruling(timeline, root, who)
    rows = lines.split_headers(text)
    try:
        setup = new_match.amended(old, header.parse_changes(rows, old.names))
        _check_may_change(match, setup, who)
        # A game may define its cards in a document, and then the corrected one must win.
        pinned = timeline.pinned if setup.documents == old.documents else Pinned()
        opening = Referee(match.referee.game, setup, pinned).opening(timeline.next)
    except SetupError as error:
        raise UnreadableError(str(error)) from None
    later = _moves_from(match, root)
    changed = listing([*dict.fromkeys(f"`{row.partition(':')[0]}`" for row in rows)], "and")
    steps = (Step(f"the set-up was amended, in {changed}", Origin.DECLARED), *opening)
    line = rewind.about(line, said, FIRST_ENTRY, Clause(lines.NESTED, (text,)))
    entry = match.append(
        Kind.AMEND, who, line, parent=0, applied=True, steps=steps, setup=setup, request=request
    )
    _decide_again(match, later, entry)
    return entry


def _check_may_change(match: Match, new: Setup, who: Recorder) -> None:
    old = match.timeline.setup
    if new == old:
        raise rewind.CannotError("The set-up already says that.")
    same_terms = replace(new, seats=old.seats, documents=old.documents) == old
    if match.tournament.players and not same_terms:
        raise rewind.CannotError("The event sets this table's rules, policy, level and options.")
    if new.level != old.level and (old.dealt or not who.judges):
        raise rewind.CannotError("Only a judge can amend the level, and not in a dealt match.")
    decks = [[seat.deck for seat in each.seats] for each in (old, new)]
    if old.dealt and old.level and (decks[0] != decks[1] or new.documents != old.documents):
        raise rewind.CannotError(
            "That would deal other cards, which nobody may arrange in a match with a level."
            " Move a card with `judge move`, or create a new match."
        )


def late_position(
    match: Match, said: Declaration, first: Entry, who: Recorder, line: Line, request: str
) -> Entry:
    """Take a line of the position that is typed after the first line of play.

    It could mean "now" or "at the start", so it is refused with a line for each meaning. It goes
    in before `first` only where the two cannot differ: it defines a card, or nothing was played.
    """
    decision = match.decide(said, who, first.parent, EntryNumber(match.timeline.next + 1))
    facts = [fact for step in decision.steps for fact in step.facts]
    defined = [fact.definition.key for fact in facts if isinstance(fact, Defined) and fact.homemade]
    if used := next(filter(match.has_used, defined), None):
        message = f"This match already uses {used}, and its definition is pinned."
        decision = refusal(Outcome.ILLEGAL, message)
    if not decision.wording:
        return match.record(Kind.POSITION, who, line, decision, request=request)
    sheet = match.referee.game.sheet
    played = (e for e in _moves_from(match, first) if e.applied and e.kind is Kind.PLAY)
    if not defined and not all(verbs.is_lasting(each.line.full, sheet) for each in played):
        message, choices = _both_meanings(match, said, who)
        offer = replace(line, said=line.said or Said(line.typed, choices=choices))
        return match.record(
            Kind.DESK, who, offer, refusal(Outcome.UNREADABLE, message), request=request
        )
    cause = "the position was amended"
    return _put_before(match, first, Kind.POSITION, decision, cause, who, line, request)


def _both_meanings(
    match: Match, said: Declaration, who: Recorder
) -> tuple[str, tuple[tuple[str], ...]]:
    """The refusal of a late line of the position, and a choice of line for each meaning."""
    last, sheet = match.timeline.last, match.referee.game.sheet
    for_now = []
    for verb, actor in ((position.SEE, ""), (position.JUDGE_SET, JUDGE)):
        other = Declaration(actor, verb.name, said.objects)
        offered = said.verb == position.SET.name and any(verbs.says(other, e) for e in sheet.verbs)
        if (
            offered
            and match.decide(other, who, last, match.timeline.next).verdict.outcome in _READABLE
        ):
            for_now.append(lines.write(other))
    choices = [*for_now[:1], f"judge insert {START}: {lines.write(said)}"]
    *now, start = (f"({number}) `{each}`" for number, each in enumerate(choices, 1))
    fix = "".join(now) or "a judge's fix"
    message = (
        f"Play has begun, so say when this was true. For now, use {fix}. For the start, use"
        f" {start}. Answer with the number."
    )
    return message, tuple((each,) for each in choices)


def _backdates(game: object) -> TypeGuard[Backdating]:
    # It is asked on every line, and isinstance() of a protocol is slow.
    return hasattr(game, "backdate")


def backdate(
    match: Match, said: Declaration, who: Recorder, line: Line, request: str
) -> Entry | None:
    """Put a line where its game says that it belongs, if that is not at the end."""
    timeline = match.timeline
    game = registry.load(timeline.setup.game)
    if not _backdates(game) or said.verb not in game.backdated:
        return None
    t = match.referee.table(timeline.state_at(timeline.last), timeline.next, who.seat)
    try:
        found = game.backdate(t, said)
    except Exception:
        return None  # Deciding the line meets the same fault, and logs it.
    if found is None:
        return None
    target = timeline[found[0]]
    decision = match.decide(found[1], who, target.parent, EntryNumber(timeline.next + 1))
    if not decision.wording:
        return match.record(Kind.PLAY, who, line, decision, request=request)
    cause = f"it went in before entry {target.number}, and the later lines were decided again"
    return _put_before(match, target, Kind.PLAY, decision, cause, who, line, request)


def _put_before(
    match: Match,
    at: Entry,
    kind: Kind,
    decision: Decision,
    cause: str,
    who: Recorder,
    line: Line,
    request: str,
) -> Entry:
    assert decision.wording
    later = _moves_from(match, at)
    told = Line(line.typed, "", decision.wording.full(), decision.wording.public(), said=line.said)
    entry = _branch(match, at, who, told, request, cause, decision.verdict)
    match.record(kind, who, line, decision, amendment=entry.number)
    _decide_again(match, later, entry, revive=kind is Kind.PLAY)
    return entry


def _moves_from(match: Match, first: Entry) -> list[Entry]:
    return [e for e in match.timeline.standing() if e.is_move and e.number >= first.number]


def _branch(
    match: Match, at: Entry, who: Recorder, line: Line, request: str, cause: str, verdict: Verdict
) -> Entry:
    steps = (Step(cause, Origin.DECLARED),)
    more = {"parent": at.parent, "request": request, "verdict": verdict}
    return match.append(Kind.AMEND, who, line, applied=True, steps=steps, **more)


def _decide_again(
    match: Match, entries: list[Entry], amendment: Entry, *, revive: bool = True
) -> None:
    """Append these lines again. With `revive`, one that was refused may now take effect."""
    timeline = match.timeline
    for place, old in enumerate(entries):
        if match.halted:
            return
        if old.number in match.settled:
            continue  # Its words were in doubt only until one of their readings was chosen.
        decision = Decision(old.verdict)
        meant = match.took_effect(old) or (revive and _still_meant(old, entries[place + 1 :]))
        if old.line.full and meant:
            given, last = penalties.as_given(timeline, old), timeline.last
            decision = match.decide(given, old.recorder, last, match.timeline.next, again=True)
        line = replace(old.line, masked=None, insiders=NOBODY)
        match.record(
            old.kind, old.recorder, line, decision, amendment=amendment.number, replaces=old.number
        )


def _still_meant(refused: Entry, later: list[Entry]) -> bool:
    """Whether a line that was refused should be tried again after an amend.

    It should not if it was typed again, which would play it twice, or if it was a seat's private
    attempt.
    """
    if refused.recorder.seat or refused.verdict.outcome is Outcome.UNREADABLE:
        return False
    if refused.kind is Kind.POSITION:
        return False  # It may have been typed in mid-play, where no position belongs.
    if refused.line.full and refused.line.full.actor == JUDGE:
        return False  # The judge saw the refusal, and has made later rulings in the light of it.
    said, then = refused.line.full, next((e.line.full for e in later if e.applied), None)
    return not (said and then and (said.actor, said.verb) == (then.actor, then.verb))
