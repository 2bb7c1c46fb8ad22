"""Rules, answers and lines of play, as rows for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType

from tablejudge.clients.terminal.render import indented, log, text
from tablejudge.v1 import judge_pb2
from tablejudge.v1 import lookup_pb2 as rpc

Rows = Iterator[RenderableType]


def rule(each: rpc.Rule) -> Rows:
    named = each.citation.endswith(each.title)
    yield text(each.citation if named else f"{each.citation} {each.title}", "bold")
    if shown := each.excerpt or each.text:
        yield indented(map(text, shown.splitlines()))


def passage(found: rpc.GetRuleResponse) -> Rows:
    for each in (*[found.parent][: found.HasField("parent")], found.rule, *found.subrules):
        yield from rule(each)


def asked(found: rpc.AskResponse) -> Rows:
    if found.answer:
        yield text(found.answer, "bold")
    for each in found.entries:
        yield log.entry(each)
        notes = (note for note in each.reading.notes if note != found.answer)
        yield from (indented([text(note, "yellow")]) for note in notes)
    if found.working:
        yield log.explanation("The working", judge_pb2.ExplainResponse(working=found.working))
    yield from (text(each, "yellow") for each in found.assumed)
    for cited in found.rules:
        yield from rule(cited) if cited.text else ()
    if missing := [each.citation for each in found.rules if not each.text]:
        yield text(
            f"See {', '.join(missing)}. `tablejudge rules update` installs their text.", "dim"
        )


def worked_back(found: rpc.WorkBackResponse) -> Rows:
    for account in found.totals:
        yield text(f"To get {account.total}", "bold")
        if not account.lines:
            yield text("   No line of play was found. A card may be missing.", "yellow")
        for number, line in enumerate(account.lines, 1):
            yield from _line_of_play(number, line)
    if found.HasField("question"):
        yield text(f"Ask: {found.question.text}", "bold")
        several = sum(bool(each.lines) for each in found.totals) > 1
        for answer in found.question.answers:
            yield text(f"   {answer.statement}" + f": {answer.total}" * several)
    limit = [] if found.complete else ["Less likely lines were not tried."]
    for each in (*found.assumed, *limit):
        yield text(each, "dim")


def _line_of_play(number: int, line: rpc.LineOfPlay) -> Rows:
    changes = "; ".join(f"{each.title} ({each.value})" for each in line.changes)
    yield text(f"{number:>4}  {changes or 'Nothing changed it'}")
    rows = [text(f"If: {'; '.join(line.supposes)}")] if line.supposes else []
    if line.slips:
        slips = "; and ".join(line.slips)
        rows.append(text(f"Left out: {slips}. The rules give {line.right_total}.", "red"))
    rows += [text(each, "yellow") for each in line.doubts]
    if rows:
        yield indented(rows)
