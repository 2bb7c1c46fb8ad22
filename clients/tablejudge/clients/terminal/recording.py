"""Sending lines to a match, from a file or a stream."""

import re
from collections.abc import Iterable
from itertools import chain, takewhile
from pathlib import Path

from tablejudge.clients.client import Client
from tablejudge.clients.errors import (
    BadRequestError,
    ClientError,
    NotFoundError,
    NotPermittedError,
    ServiceError,
)
from tablejudge.clients.terminal import script
from tablejudge.clients.terminal.output import Output
from tablejudge.clients.terminal.script import Line
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

_POSITION = re.compile(r"(\[[^\]]*\] ?)?(set|card) ", re.IGNORECASE)
_GAME = re.compile(r"game ?:", re.IGNORECASE)
_MAX_BATCH = 500
_OPENING = 5000
_HEADER_HINT = "Begin with `game: NAME` and a `seat NAME: HERO` line for each player."


class Recording:
    def __init__(self, client: Client, match: str, output: Output) -> None:
        self.client = client
        self.match = match
        self.output = output
        self.has_findings = False
        self._rerun_at = 0
        """When a file is run again, its questions are asked at this entry, as they first were."""

    def exists(self) -> bool:
        try:
            self.client.match(self.match)
        except NotFoundError:
            return False
        return True

    def open(self, header: list[Line], folder: Path) -> None:
        """Create the match, or go on with it."""
        if not header:
            if not self.exists():
                raise ClientError(f'There is no match called "{self.match}" yet. {_HEADER_HINT}')
            return
        try:
            files = script.files(header, folder)
            self.client.create_match(self.match, script.header_text(header), files)
        except NotPermittedError:
            if not self.exists():
                raise

    def send(self, line: Line, request_id: str = "") -> None:
        if line.is_question:
            self._ask(line, request_id)
            return
        answer = self.client.declare(self.match, line.text, request_id=request_id)
        self._rerun_at = answer.receipt.entry if answer.repeated else 0
        self.show(line, answer)

    def show(self, line: Line, answer: rpc.Acknowledgement) -> None:
        entries = (answer.entry, *answer.further, *answer.decided_again)
        self.has_findings |= any(map(_is_finding, entries))
        self.output.declared(line, answer)
        for question in () if answer.repeated else answer.entry.reading.questions:
            self._ask(Line(line.number, question), "")

    def _ask(self, line: Line, request_id: str) -> None:
        try:
            answer = self.client.ask(
                self.match, line.text, entry=self._rerun_at, request_id=request_id
            )
        except ServiceError as error:
            if error.reason != "BAD_QUESTION":
                raise
            self.has_findings = True
            self.output.unanswered(line, str(error))
        else:
            self.output.answered(line, answer)

    def file(self, path: Path, *, kept: bool = True) -> None:
        """Record a file. `kept` is False for `replay`, whose match is thrown away afterwards."""
        text = script.read_text(path, script.MAX_MATCH_FILE_BYTES)
        lines = list(script.numbered(text.split("\n")))
        self._refuse_other_files(lines)
        header = [line for line in lines if line.is_header]
        body = [line for line in lines if not line.is_header]
        if not header and not kept:
            raise ClientError(f"{path} has no header. {_HEADER_HINT}")
        if header and kept and not self.exists():
            ids = script.request_ids(path.name, body)
            position = list(takewhile(lambda line: _POSITION.match(line.words), body[:_MAX_BATCH]))
            self._create(header, path.parent, position, ids)
            body = body[len(position) :]
        else:
            self.open(header, path.parent)
            ids = self._request_ids(path.name if header else str(path.resolve()), body)
        for line in body:
            try:
                self.send(line, ids[line.number])
            except ServiceError as error:
                if error.reason == "REQUEST_ID_REUSED":
                    entry = error.details.get("entry")
                    raise ClientError(
                        f"Line {line.number} has changed since it was recorded as entry {entry}."
                        f" Record `judge amend {entry}: THE NEW LINE`, then run this again."
                    ) from None
                again = "The lines before it are recorded; running this again adds none twice."
                raise ClientError(f"Line {line.number}: {error} {again * kept}".rstrip()) from None
        self.show_board()

    def _refuse_other_files(self, lines: list[Line]) -> None:
        """Text that names no game may be another command's file, such as pairings.

        The service knows those files, and names one that it is given as a header. Without a game,
        that creates nothing.
        """
        if not lines or any(_GAME.match(line.words) for line in lines):
            return
        opening = "\n".join(line.text for line in lines)[:_OPENING]
        try:
            self.client.create_match(self.match, opening)
        except (BadRequestError, NotPermittedError) as error:
            if "file" in error.details:
                raise

    def _create(
        self, header: list[Line], folder: Path, position: list[Line], ids: dict[int, str]
    ) -> None:
        """A refused position creates no match, so the corrected file can use the same name."""
        request = rpc.CreateMatchRequest(
            match=self.match,
            header=script.header_text(header),
            files=script.files(header, folder),
            position=[rpc.Line(request_id=ids[each.number], text=each.text) for each in position],
        )
        try:
            created = self.client.call(self.client.stub.CreateMatch, request)
        except BadRequestError as error:
            if not (place := error.details.get("line")):
                raise
            raise ClientError(f"Line {position[int(place) - 1].number}: {error}") from None
        for line, answer in zip(position, created.acknowledgements, strict=True):
            self.show(line, answer)

    def _request_ids(self, name: str, body: list[Line]) -> dict[int, str]:
        """Derive request ids from the file's name, and its first line if another file had it."""
        ids, declarations = script.request_ids(name, body), [e for e in body if not e.is_question]
        recorded = map(self._is_recorded, declarations, (ids[e.number] for e in declarations))
        if next(recorded, None) is False and not any(takewhile(lambda r: r is not None, recorded)):
            return script.request_ids(f"{name} {declarations[0].words}", body)
        return ids

    def _is_recorded(self, line: Line, request_id: str) -> bool | None:
        """True if this line has the request id, False if another has, and None if it is new."""
        try:
            answer = self.client.declare(self.match, line.text, request_id=request_id, dry_run=True)
        except (BadRequestError, NotPermittedError) as error:
            return False if error.reason == "REQUEST_ID_REUSED" else None
        return answer.repeated or None

    def stream(self, texts: Iterable[str]) -> None:
        """Each line is sent as it arrives. The header is whatever header lines come first."""
        lines, header, first = script.numbered(texts), [], []
        for line in lines:
            if not line.is_header:
                first.append(line)
                break
            header.append(line)
        self._refuse_other_files(header + first)
        self.open(header, Path())
        for line in chain(first, lines):
            try:
                self.send(line)
            except ServiceError as error:
                raise ClientError(
                    f"Line {line.number}: {error} It and the rest were not confirmed."
                ) from None
        self.show_board()

    def show_board(self) -> None:
        self.output.board(self.client.state(self.match))


def _is_finding(entry: pb.Entry) -> bool:
    """Whether the entry makes the exit status 1. With no verdict shown, only a refusal does."""
    if entry.verdict.outcome == pb.OUTCOME_WITHHELD:
        return not entry.applied
    return entry.verdict.outcome not in (pb.OUTCOME_LEGAL, pb.OUTCOME_UNVERIFIED)
