"""Undo and rewind: the cards go back, and what is left behind stays in the log."""

from typing import Any

from msgspec.structs import replace

from tablejudge.judge.desk import simultaneous, verbs
from tablejudge.judge.desk.corrections import rewind_repair
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import penalties, redaction
from tablejudge.judge.kernel.declaration import JUDGE, Clause, Declaration, is_number
from tablejudge.judge.kernel.entry import (
    Entry,
    Finding,
    Kind,
    Line,
    Outcome,
    Recorder,
    Role,
    Verdict,
)
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import NOBODY, Origin, Step
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.match.timeline import Timeline
from tablejudge.judge.kernel.names import fold, nearest
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation.lines import NESTED, REASON, write


class CannotError(Exception):
    """The line is understood, and there is no way to carry it out."""


def find(timeline: Timeline, ref: str, who: Recorder | None = None) -> Entry:
    """The move that a label or number names. After an amend, both name the new entry."""
    ref = ref.strip("[] ")
    moves = [entry for entry in timeline.entries if entry.is_move]
    if is_number(ref):
        number = int(ref) if len(ref) < 10 else 0
        named = [entry for entry in moves if number in timeline.lives(entry)]
        if not named:
            raise UnreadableError(f"Entry {ref} is not a line of play. `log` lists the entries.")
    else:
        if who and who.seat:  # A label is as private as the line that was typed.
            moves = [entry for entry in moves if entry.recorder.seat == who.seat]
        named = [entry for entry in moves if ref and fold(entry.line.label) == fold(ref)]
        if not named:
            near = nearest(ref, {entry.line.label for entry in moves} - {""})
            fix = f"Did you mean {listing(near)}?" if near else "Give a label or an entry number."
            raise UnreadableError(f'No entry is labelled "{ref}". {fix}')
    standing = [entry for entry in named if timeline.stands(entry.number)]
    # A refused line is often typed again under the same label.
    found = [entry for entry in standing if entry.applied] or standing or named[-1:]
    if len(found) > 1:
        numbers = listing([str(entry.number) for entry in found], "and")
        raise UnreadableError(f'Entries {numbers} are all labelled "{ref}". Give the number.')
    return found[0]


def about(line: Line, declaration: Declaration, target: EntryNumber, *clauses: Clause) -> Line:
    """The canonical form of a rewind or an amend. Other viewers are told only which entry."""
    public = Declaration(declaration.actor, declaration.verb, (str(target),) * bool(target))
    reason = [clause for clause in declaration.clauses if clause.name == REASON]
    return replace(line, full=replace(public, clauses=(*clauses, *reason)), masked=public)


def rewind(
    match: Match, declaration: Declaration, who: Recorder, line: Line, request: str
) -> Entry:
    if declaration.verb == verbs.UNDO.name:
        if declaration.objects:
            raise UnreadableError("`undo` takes nothing after it. Use `judge rewind REF`.")
        target, parent = _last_standing(match, who)
        more = ", with all that was said with it" * bool(
            target.line.said and target.line.said.lines[1:]
        )
        step = Step(f"entry {target.number} was taken back{more}", Origin.DECLARED)
        return _branch(
            match, who, about(line, declaration, NO_ENTRY), parent, request, steps=(step,)
        )
    ref = declaration.only("a label or an entry number")
    drawn = rewind_repair.unknown_draws(match.timeline, just_before(match.timeline, ref)[1])
    formal = match.timeline.setup.level or match.docket.dispute
    if not rewind_repair.read(declaration) and drawn and formal:
        raise CannotError(rewind_repair.missing_repair_message(drawn))
    return go_back(match, declaration, who, line, ref, request)


def go_back(
    match: Match,
    said: Declaration,
    who: Recorder,
    line: Line,
    ref: str | EntryNumber,
    request: str = "",
) -> Entry:
    """Rewind to just before `ref`. With no repair stated, drawn cards go back as they came."""
    timeline = match.timeline
    target, parent = just_before(timeline, str(ref))
    steps = [Step(f"play went back to just before entry {target.number}", Origin.RULED)]
    repair, verdict = rewind_repair.read(said), Verdict()
    if repair:
        steps.append(Step(f"repair: {rewind_repair.REPAIRS[repair]}", Origin.RULED))
    elif drawn := rewind_repair.unknown_draws(timeline, parent):
        steps.append(Step(rewind_repair.REPAIRS[rewind_repair.Repair.SAME], Origin.ASSUMED))
        verdict = Verdict((Finding(Outcome.LEGAL, rewind_repair.assumed_repair_message(drawn)),))
    clauses = [Clause(rewind_repair.CLAUSE, (repair.value,))] if repair else []
    mixes = list(rewind_repair.mixes(timeline, parent, repair))
    line = about(line, said, target.number, *clauses)
    entry = _branch(match, who, line, parent, request, steps=tuple(steps), verdict=verdict)
    for mix in mixes:
        decision = match.decide(mix, replace(who, seat=""), timeline.last, timeline.next)
        match.record(Kind.PLAY, who, Line(write(mix)), decision, amendment=entry.number)
    return entry


def _branch(
    match: Match, who: Recorder, line: Line, parent: EntryNumber, request: str, **more: Any
) -> Entry:
    """Append a rewind. Only play goes back, so a penalty or time call on the way is redone."""
    timeline, sheet = match.timeline, match.referee.game.sheet
    entry = match.append(
        Kind.REWIND, who, line, parent=parent, applied=True, request=request, **more
    )
    for old in timeline.taken_back_by(entry):
        if not (old.applied and old.line.full and verbs.is_lasting(old.line.full, sheet)):
            continue
        first = timeline.lives(old)[-1]
        if all(timeline.lives(each)[-1] != first for each in timeline.standing() if each.applied):
            given = penalties.as_given(timeline, old)
            decision = match.decide(given, old.recorder, timeline.last, timeline.next)
            again = replace(old.line, masked=None, insiders=NOBODY)
            match.record(
                old.kind, old.recorder, again, decision, amendment=entry.number, replaces=old.number
            )
    return entry


def just_before(timeline: Timeline, ref: str) -> tuple[Entry, EntryNumber]:
    """The entry that a rewind names, and the one that play then follows."""
    for entry in timeline.standing():
        if (entry.kind, entry.applied, str(entry.number)) == (Kind.REWIND, True, ref):
            if timeline.setup_at(entry.previous) is not timeline.setup:
                raise CannotError("The set-up was another then. Amend it again instead.")
            _check_none_revives(timeline, entry.previous)
            return entry, entry.previous  # The way to take back a mistaken rewind.
    target = find(timeline, ref)
    if not timeline.stands(target.parent):
        raise CannotError(f"Entry {target.number} is on a line that was already abandoned.")
    return target, target.parent


def _last_standing(match: Match, who: Recorder) -> tuple[Entry, EntryNumber]:
    """What `undo` takes back, and the entry that play then follows."""
    timeline, sheet = match.timeline, match.referee.game.sheet
    for entry in timeline.lineage(timeline.last):
        amend = entry.amendment or (entry.number if entry.kind is Kind.AMEND else NO_ENTRY)
        amended = amend and timeline[amend].kind is Kind.AMEND and timeline[amend].applied
        if amended and _stands_whole(timeline, amend):
            _check_undo(match, timeline[amend], who)
            _check_none_revives(timeline, timeline[amend].previous)
            return timeline[amend], timeline[amend].previous
        if entry.is_move and entry.applied and verbs.is_lasting(entry.line.full, sheet):
            if who.seat:  # Or a seat could undo the very play that it was penalised for.
                raise CannotError(f"A judge has ruled since, in entry {entry.number}. Ask them.")
        elif entry.is_move and entry.applied:
            _check_undo(match, entry, who)
            first = entry if who.seat else _start_of_breath(timeline, entry)
            return first, first.parent
    raise CannotError("There is nothing to undo.")


def _start_of_breath(timeline: Timeline, entry: Entry) -> Entry:
    """Plays that were said together were recorded together, so they go back together."""
    while (said := entry.line.said) and said.follows:
        earlier = timeline[entry.parent]
        if not (earlier.is_move and earlier.line.said and earlier.line.said.words == said.words):
            break
        entry = earlier
    return entry


def _stands_whole(timeline: Timeline, amend: EntryNumber) -> bool:
    return all(timeline.stands(e.number) for e in timeline.entries[amend:] if e.amendment == amend)


def check_not_a_ruling(timeline: Timeline, entry: Entry, who: Recorder | None) -> None:
    """Only a judge may change a judge's line, a step of a ruling, or a judge's amend."""
    for each in (timeline[number] for number in timeline.lives(entry)):
        said = timeline[each.amendment] if each.number == each.amendment + 1 > 1 else each
        line = said.line.full
        ruling = line and line.actor == JUDGE and (said is each or line.has(NESTED))
        a_step = each.ruling and not each.amendment
        if (ruling or a_step) and said.recorder.judges and not (who and who.judges):
            raise CannotError(
                f"Entry {entry.number} is a judge's ruling. Only a judge can change it."
            )


def check_may_take_out(timeline: Timeline, entry: Entry, said: Declaration, who: Recorder) -> None:
    """A penalty goes only by a strike, and only by the judge who gave it or the head judge."""
    check_not_a_ruling(timeline, entry, who)
    if not (entry.applied and verbs.says(entry.line.full, verbs.PENALTY)):
        return
    if said.verb != verbs.STRIKE.name:
        raise CannotError(f"Entry {entry.number} is a penalty. Strike it, and give another.")
    if who.role is not Role.HEAD_JUDGE and who != entry.recorder:
        raise CannotError(
            f"Another judge gave the penalty in entry {entry.number}. Only they or the head judge"
            " can strike it."
        )


def _check_none_revives(timeline: Timeline, parent: EntryNumber) -> None:
    """Going back to an abandoned branch must not bring back a penalty that was struck since."""
    standing = {timeline.lives(each)[-1] for each in timeline.standing() if each.applied}
    for entry in timeline.lineage(parent):
        penalty = entry.applied and verbs.says(entry.line.full, verbs.PENALTY)
        if penalty and timeline.lives(entry)[-1] not in standing:
            raise CannotError(
                f"That would bring back the penalty of entry {entry.number}, which has been struck."
                " Record the lines again instead."
            )


def _check_undo(match: Match, entry: Entry, who: Recorder) -> None:
    """By itself, a seat can undo only a secret choice of its own that nothing has acted on."""
    timeline = match.timeline
    check_not_a_ruling(timeline, entry, who)
    if who.role is not Role.SEAT:
        return
    if entry.recorder.seat != who.seat:
        raise CannotError(f"Entry {entry.number} is not {who.seat}'s. Ask a judge to rewind it.")
    if redaction.gave_information(entry, timeline.state_at(entry.parent), who.seat):
        raise CannotError(
            f"Entry {entry.number} drew, revealed or rolled something. Ask a judge to rewind it."
        )
    since = (each.line.full for each in timeline.entries[entry.number :] if each.applied)
    if any(said and said.verb == verbs.DENY.name for said in since):
        raise CannotError("The take-back was refused, so the line stands. A judge can rewind it.")
    if not simultaneous.is_secret_choice(match, entry):
        others = listing([seat for seat in timeline.setup.names if seat != who.seat], "and")
        raise CannotError(
            f"{others} could see entry {entry.number}, so taking it back needs consent."
            f" Ask with `{who.seat} takeback`."
        )
