"""A match as canonical notation that replays to the same state."""

from collections import Counter

from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.corrections import rewind_repair
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import JUDGE, Clause, Declaration
from tablejudge.judge.kernel.entry import Entry, Kind, Outcome
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.notation import header, lines

_Item = str | Entry | tuple[Entry | None, Entry]
"""A comment, a line, or (rewind or amend, the line that it takes back). None means a strike."""


def export(match: Match, viewer: Viewer) -> str:
    """Every line that took effect, with the rewinds between them. Refused lines are comments.

    An amend is written as what it amounts to: a rewind, and the lines as they were decided again.
    Disputes, take-back requests and signatures change no state, so they are comments too.
    A file has one header, so the export begins where the present set-up came into force.
    """
    if not viewer.sees_all:
        raise verbs.NotPermittedError(
            "An export holds every secret, so it is for judges and scribes until those are open."
        )
    match.check_may_see_seed()
    timeline, sheet = match.timeline, match.referee.game.sheet
    items: list[_Item] = []
    written: list[Entry] = []
    for entry in timeline.entries[max(1, timeline.setup_since - 1) :]:
        if entry.applied and entry.kind in (Kind.REWIND, Kind.AMEND):
            wanted = [e for e in timeline.lineage(entry.parent) if e.is_move and e.applied][::-1]
            shared = sum(a is b for a, b in zip(written, wanted, strict=False))
            # A rewind would declare these again at once. The log has them where they belong.
            lasting = [e for e in written[shared:] if verbs.is_lasting(e.line.full, sheet)]
            items += [(None, each) for each in reversed(lasting)]
            items += [(entry, each) for each in written[shared:] if each not in lasting][:1]
            items += wanted[shared:]  # Undoing an amend brings the old lines back.
            written = wanted
        elif entry.is_move and entry.applied:
            items.append(entry)
            written.append(entry)
        elif entry.kind is not Kind.LOOK and (not entry.replaces or match.took_effect(entry)):
            items += _comment(entry, viewer)
    labels = _labels(items)
    at_table = not timeline.setup.dealt
    body = [e if isinstance(e, str) else _line(e, labels, viewer, at_table) for e in items]
    return "\n".join([*header.write(redaction.redact_setup(timeline.setup, viewer)), "", *body, ""])


def _comment(entry: Entry, viewer: Viewer) -> list[str]:
    seen = redaction.redact_line(entry, viewer)
    said = lines.write(seen.declaration) if seen.declaration else ""
    if entry.applied:
        return [f"# {said}"]
    text = lines.tidy(seen.typed) or said
    return [f"# {entry.verdict.outcome}: {text}"] if text else []


def _labels(items: list[_Item]) -> dict[EntryNumber, str]:
    """Each line keeps its label. One that a rewind names gets a new one if it must."""
    labels = {item.number: item.line.label for item in items if isinstance(item, Entry)}
    uses = Counter(map(fold, labels.values()))
    for _, target in (item for item in items if isinstance(item, tuple)):
        if not labels[target.number] or uses[fold(labels[target.number])] > 1:
            fresh = f"e{target.number}"
            while uses[fresh]:
                fresh += "x"
            labels[target.number], uses[fresh] = fresh, 1
    return labels


def _said(entry: Entry, viewer: Viewer) -> Declaration:
    said = redaction.redact_line(entry, viewer).declaration
    assert said
    return said


def _line(
    item: Entry | tuple[Entry | None, Entry],
    labels: dict[EntryNumber, str],
    viewer: Viewer,
    at_table: bool,
) -> str:
    if isinstance(item, Entry):
        outcome = item.verdict.outcome
        remark = "" if outcome is Outcome.LEGAL else f"  #! {outcome}"
        return lines.write(_said(item, viewer), labels[item.number]) + remark
    entry, target = item
    if entry is None:
        return lines.write(Declaration(JUDGE, verbs.STRIKE.name, (labels[target.number],)))
    said = _said(entry, viewer)
    reason = said.clause(lines.REASON)
    if said.verb != verbs.REWIND.name:
        reason = reason or ("undo" if entry.kind is Kind.REWIND else "the record was amended",)
    # Whatever its repair did to the record is in the `judge mix` lines that follow.
    clauses = (Clause(rewind_repair.CLAUSE, (rewind_repair.Repair.NONE,)),) * at_table
    clauses += (Clause(lines.REASON, reason),) * bool(reason)
    told = f"  # repair {said.single(rewind_repair.CLAUSE)}" * said.has(rewind_repair.CLAUSE)
    rewind = Declaration(JUDGE, verbs.REWIND.name, (labels[target.number],), clauses)
    return lines.write(rewind) + told
