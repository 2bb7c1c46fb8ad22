"""Where results go: to people, or to programs as one JSON object a line."""

import json
from collections.abc import Iterable
from typing import Any, Protocol

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from rich.console import Group, RenderableType

from tablejudge.clients.terminal import render, status_line
from tablejudge.clients.terminal.render import board as render_board
from tablejudge.clients.terminal.render import log as render_log
from tablejudge.clients.terminal.script import Line
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb


class Output(Protocol):
    def declared(self, line: Line, answer: rpc.Acknowledgement) -> None: ...

    def answered(self, line: Line, answer: rpc.ExplainResponse) -> None: ...

    def unanswered(self, line: Line, message: str) -> None: ...

    def board(self, now: rpc.GetStateResponse) -> None: ...

    def logged(self, entry: pb.Entry) -> None: ...


class ForPeople:
    def __init__(self) -> None:
        self.console = render.console()

    def print(self, shown: RenderableType) -> None:
        if self.console.is_terminal:
            self.console.print(shown)
            return
        with self.console.capture() as captured:
            self.console.print(shown)
        print("\n".join(row.rstrip() for row in captured.get().splitlines()), flush=True)

    def declared(self, line: Line, answer: rpc.Acknowledgement) -> None:
        self.print(render_log.acknowledgement(answer))

    def answered(self, line: Line, answer: rpc.ExplainResponse) -> None:
        self.print(render_log.explanation(answer.read_as or line.words, answer))

    def unanswered(self, line: Line, message: str) -> None:
        self.print(render.text("   ?  ", "cyan") + render.text(f"{line.words}: {message}", "red"))

    def board(self, now: rpc.GetStateResponse) -> None:
        self.print(render_board.board(now.state, status_line.rows(now.docket)))

    def logged(self, entry: pb.Entry) -> None:
        self.print(render_log.logged(entry))


class ForPrograms:
    def declared(self, line: Line, answer: rpc.Acknowledgement) -> None:
        for entry in (answer.entry, *answer.further):
            emit(
                line=line.number,
                **_entry(entry),
                repeated=answer.repeated,
                decided_again=[_entry(each) for each in answer.decided_again],
                doubts=[_doubt(each) for each in answer.doubts],
            )

    def answered(self, line: Line, answer: rpc.ExplainResponse) -> None:
        emit(
            line=line.number,
            value=render_log.value(answer),
            text=answer.read_as or line.words,
            working=[MessageToDict(each, True) for each in answer.working],
            doubts=[_doubt(each) for each in answer.doubts],
        )

    def unanswered(self, line: Line, message: str) -> None:
        emit(line=line.number, outcome="unreadable", text=line.words, message=message)

    def board(self, now: rpc.GetStateResponse) -> None:
        """JSON output has no board. A program asks for each number with `show`."""

    def logged(self, entry: pb.Entry) -> None:
        emit(
            **_entry(entry),
            kind=render.word(pb.EntryKind.Name(entry.kind), "ENTRY_KIND_"),
            parent=entry.parent,
            abandoned=entry.abandoned,
            time=entry.time.ToJsonString(),
            recorder=render.word(pb.Role.Name(entry.recorder_role), "ROLE_"),
            typed=entry.typed,
        )


def choose(as_json: bool) -> Output:
    return ForPrograms() if as_json else ForPeople()


def emit(message: Message | None = None, /, **fields: Any) -> None:
    """Print one JSON object, with every field of the message under its name in the API."""
    whole = MessageToDict(message, True, preserving_proto_field_name=True) if message else {}
    print(json.dumps(whole | fields), flush=True)


def say(*rows: RenderableType | str) -> None:
    if rows:
        ForPeople().print(Group(*(render.text(e) if isinstance(e, str) else e for e in rows)))


def show(as_json: bool, message: Message, rows: Iterable[RenderableType | str]) -> None:
    """Print an answer as JSON, or as those rows."""
    if as_json:
        emit(message)
    else:
        say(*rows)


def _entry(entry: pb.Entry) -> dict[str, Any]:
    before = entry.verdict_before.outcome
    findings = [
        {"outcome": render.outcome(each.outcome), "message": each.message, "rule": each.rule}
        for each in entry.verdict.findings
    ]
    return {
        "entry": entry.number,
        "text": entry.line,
        "message": "",
        "rule": "",
        **(findings[0] if findings else {}),
        "outcome": render.outcome(entry.verdict.outcome),
        "findings": findings,
        "applied": entry.applied,
        "hash": entry.hash,
        **({"outcome_before": render.outcome(before)} if before else {}),
        **({"ruling": entry.ruling} if entry.ruling else {}),
        **({"reading": MessageToDict(entry.reading, True)} if entry.HasField("reading") else {}),
    }


def _doubt(doubt: pb.Doubt) -> dict[str, Any]:
    about = {"entry": doubt.entry, "outcome": render.outcome(doubt.outcome)} if doubt.entry else {}
    check = {"question": doubt.question, "correction": doubt.correction} if doubt.question else {}
    answer = {"assumes_no": True} if doubt.assumes_no else {}
    return {"text": doubt.text, **about, **check, **answer}
