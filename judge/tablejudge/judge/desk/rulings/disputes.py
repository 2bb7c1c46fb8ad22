"""Disputes: play pauses, a ruling is proposed and may be appealed, and all of it is applied."""

import dataclasses
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tablejudge.judge.desk import match as matches
from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.corrections import rewind
from tablejudge.judge.desk.corrections.rewind import CannotError
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.rulings import clocks, ledger
from tablejudge.judge.desk.rulings.desk_line import DeskLine
from tablejudge.judge.desk.rulings.docket import Dispute
from tablejudge.judge.kernel import penalties
from tablejudge.judge.kernel.declaration import JUDGE, Clause, Declaration
from tablejudge.judge.kernel.entry import Entry, Finding, Kind, Line, Outcome, Recorder, Role
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import NOBODY
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.sheet import Verb
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation import lines
from tablejudge.judge.notation.lines import NESTED, REASON

MAX_STEPS = 30

CarryOut = Callable[[Match, Declaration, Verb, Recorder, Line], Entry]
"""Records one step of a ruling as if it had been typed. `declare` supplies it."""


def check_not_paused(match: Match, said: Declaration, verb: Verb, who: Recorder) -> None:
    """Refuse a line that would change the table during a dispute.

    Corrections and questions are still allowed.
    """
    dispute = match.docket.dispute
    if not dispute or verb.position or verb.name == "see":
        return
    if verb in verbs.AMEND_VERBS and not _puts_in_a_fix(match, said):
        return
    if said.actor == JUDGE:
        if verb is verbs.PENALTY or not verb.lasting:
            raise CannotError(
                f"Dispute {dispute.number} is open, and its ruling can be appealed before it is"
                " applied. Put this line after `judge propose:`."
            )
    elif dispute.first or dispute.steps or who.seat:
        raise CannotError(f"Play is paused until dispute {dispute.number} has been ruled on.")


def _puts_in_a_fix(match: Match, amend: Declaration) -> bool:
    text = lines.split_label(amend.single(NESTED))[1]
    return bool(text) and not lines.is_header(text) and match.parse(text)[0].actor == JUDGE


def open_(line: DeskLine) -> Entry:
    match, said = line.match, line.said
    if there := match.docket.dispute:
        raise CannotError(f"Dispute {there.number} is still open.")
    plays = [e for e in match.timeline.standing() if e.kind is Kind.PLAY and e.applied]
    # Where the pad has gone on since the last recorded play, the disputed lines are still to come.
    behind = not plays or any(each.entry > plays[-1].number for each in match.docket.marks[-1:])
    if behind and not said.objects and not said.has("to"):
        return line.enter("a dispute was opened, and play is paused")

    def entry(ref: str) -> EntryNumber:
        return rewind.find(match.timeline, ref, line.who).number

    latest = plays[-1].number if plays else 0
    last = entry(said.single("to")) if said.has("to") else 0
    first = entry(said.only("a label or an entry number")) if said.objects else last or latest
    last = last or max(first, latest)
    if last < first:
        raise UnreadableError(f"Entry {last} comes before entry {first}. Name the earlier first.")
    about = f"entry {first}" if first == last else f"entries {first} to {last}"
    cause = f"a dispute was opened over {about}, and play is paused"
    return line.enter(cause, first, clauses=(Clause("to", (str(last),)),))


def statement(line: DeskLine) -> Entry:
    _open_dispute(line)
    if not line.said.single("text"):
        raise UnreadableError(f"The form is `{verbs.STATEMENT.usage}`.")
    return line.enter(f"{line.said.actor} gave a statement")


def propose(line: DeskLine, carry_out: CarryOut) -> Entry:
    match, dispute = line.match, _own_ruling(line, "add to it")
    if dispute.proposer and not dispute.proposer.is_same(line.who):
        raise CannotError("Another judge proposed this ruling. Confirm it, or withdraw it first.")
    if len(dispute.steps) >= MAX_STEPS:
        raise CannotError(f"A ruling has at most {MAX_STEPS} steps.")
    label, text = lines.split_label(line.said.single(NESTED))
    if not text:
        raise UnreadableError(f"The form is `{verbs.PROPOSE.usage}`.")
    said, verb = match.parse(text)
    if verbs.is_question(verb) or verb in verbs.DESK or verb is verbs.UNDO:
        raise UnreadableError(f"`{verb.name}` is no fix and no penalty, so it cannot be proposed.")
    earlier, findings = _steps(match, dispute), []
    if verb is verbs.PENALTY:
        ledger.check_count(match, said, line.who)
        weighed = ledger.weigh(match, said)
        said, findings = weighed.said, [*weighed.findings, *_one_penalty(match, said, earlier)]
        if weighed.why_head_judge and line.who.role is not Role.HEAD_JUDGE:
            findings.append(
                Finding(Outcome.LEGAL, weighed.why_head_judge, _handling(match), NOBODY)
            )
    step = lines.write(said, label)
    # The step is tried on what the judge may see. Otherwise proposing one would be a way to look at
    # hidden cards without the look being logged.
    tried = _run(match.preview(match.viewer(line.who)), [*earlier, step], line.who, carry_out)
    told = Declaration(said.actor, said.verb)
    if verb in (verbs.PENALTY, verbs.AWARD, verbs.REWIND) and len(tried) > len(earlier):
        told = tried[-1].line.public or told
    return line.enter(
        f"step {len(earlier) + 1} of the ruling was proposed",
        clauses=(Clause(NESTED, (step,)),),
        told=(Clause(NESTED, (lines.write(told),)),),
        findings=tuple(findings),
    )


def withdraw(line: DeskLine) -> Entry:
    if not _own_ruling(line, "withdraw it").steps:
        raise CannotError("No ruling has been proposed. `judge apply; reason TEXT` ends a dispute.")
    return line.enter("the proposed ruling was withdrawn")


def drop_call(line: DeskLine) -> Entry:
    dispute, seat = _open_dispute(line), line.said.actor
    call = line.match.timeline[dispute.number].line.full
    if not call or call.actor != seat or dispute.steps or dispute.appeal:
        raise CannotError("A seat can withdraw only its own call, and only before any ruling.")
    return line.enter(f"{seat or 'the table'} withdrew the call, and play goes on")


def appeal(line: DeskLine) -> Entry:
    dispute = _open_dispute(line)
    if dispute.on_appeal:
        raise CannotError("The ruling is already with the head judge.")
    if dispute.appeal:
        raise CannotError("The head judge has decided the appeal, and that is final.")
    early = "No fix or penalty is proposed. Unless the judge has let play stand, this is too soon."
    findings = (Finding(Outcome.LEGAL, early),) * (not dispute.steps)
    return line.enter(f"{line.said.actor} appealed to the head judge", findings=findings)


def confirm(line: DeskLine) -> Entry:
    dispute = _open_dispute(line)
    if not dispute.steps and not dispute.on_appeal:
        raise CannotError("No ruling has been proposed or appealed, so there is none to confirm.")
    return line.enter("the head judge confirmed the ruling")


def apply(line: DeskLine, carry_out: CarryOut) -> Entry:
    match, dispute, who = line.match, _own_ruling(line, "apply it"), line.who
    if (why := awaits_head_judge(match, dispute)) and (
        dispute.on_appeal or who.role is not Role.HEAD_JUDGE
    ):
        raise CannotError(f"{why} It needs `judge confirm` first.")
    steps = _steps(match, dispute)
    if not steps and not line.said.single(REASON):
        raise CannotError("Nothing is proposed. To let play stand, say why: `; reason TEXT`.")
    opened = match.timeline[dispute.number].time
    took = (matches.now() - opened) // 1_000_000
    if line.said.has("took"):
        took = clocks.seconds(line.said.single("took"))

    def rule(on: Match) -> Entry:
        ruled = "was applied" if steps else "lets play stand"
        entry = dataclasses.replace(line, match=on).enter(
            f"the ruling on dispute {dispute.number} {ruled}",
            clauses=(Clause("took", (clocks.written(took),)),),
        )
        with on.carrying_out(entry):
            _run(on, steps, dispute.proposer or who, carry_out)
            clocks.extend_for_ruling(on, who, took, opened)
        return entry

    rule(match.fork())  # Fix and penalty go in together, or not at all.
    return rule(match)


def awaits_head_judge(match: Match, dispute: Dispute) -> str:
    """Why the ruling cannot be applied without the head judge, or "" if it can."""
    if dispute.closed:
        return ""
    if dispute.on_appeal:
        return "The ruling has been appealed to the head judge."
    for step in _steps(match, dispute) if not dispute.confirmed else ():
        said, verb = match.parse(lines.split_label(step)[1])
        if verb is verbs.PENALTY and (
            why := ledger.weigh(match, said, settled=True).why_head_judge
        ):
            return why
    return ""


def _open_dispute(line: DeskLine) -> Dispute:
    line.takes_nothing()
    if dispute := line.match.docket.dispute:
        return dispute
    raise CannotError("No dispute is open. `judge dispute REF` opens one.")


def _own_ruling(line: DeskLine, action: str) -> Dispute:
    """Two judges never overwrite each other. Only the head judge steps into another's ruling."""
    dispute = _open_dispute(line)
    if line.who.role is Role.HEAD_JUDGE:
        return dispute
    if dispute.proposer and not dispute.proposer.is_same(line.who):
        raise CannotError(
            f"Another judge has this ruling. Only they or the head judge can {action}."
        )
    if dispute.appeal and line.said.verb != verbs.APPLY.name:
        raise CannotError(f"The ruling has been appealed, so only the head judge can {action}.")
    return dispute


def _steps(match: Match, dispute: Dispute) -> list[str]:
    proposals = (match.timeline[number].line.full for number in dispute.steps)
    return [said.single(NESTED) for said in proposals if said]


def _run(match: Match, steps: Sequence[str], who: Recorder, carry_out: CarryOut) -> list[Entry]:
    done = []
    for place, step in enumerate(steps, 1):
        if match.halted:
            break
        label, text = lines.split_label(step)
        said, verb = match.parse(text)
        entry = carry_out(match, said, verb, who, Line(step, label, said))
        if not entry.applied:
            finding = entry.verdict.findings[0]
            error = UnreadableError if finding.outcome is Outcome.UNREADABLE else CannotError
            raise error(f"Step {place} of the ruling cannot be carried out. {finding.message}")
        done.append(entry)
    return done


def _handling(match: Match) -> str:
    guide = match.referee.game.sheet.guide
    return guide.handling if guide else ""


def _one_penalty(match: Match, said: Declaration, earlier: Sequence[str]) -> list[Finding]:
    names = match.timeline.setup.names
    parsed = [match.parse(lines.split_label(step)[1]) for step in earlier]
    before = {s for d, v in parsed if v is verbs.PENALTY for s in penalties.offenders(d, names)[0]}
    twice = [seat for seat in penalties.offenders(said, names)[0] if seat in before]
    message = (
        f"This ruling already penalises {listing(twice, 'and')}. Related infractions get only the"
        " heaviest penalty."
    )
    warning = Finding(Outcome.LEGAL, message, _handling(match))
    return [replace(warning, audience=NOBODY)] if twice and warning.rule else []
