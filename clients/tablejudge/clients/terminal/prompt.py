"""The interactive prompt: a verdict and the board after each line, and an outbox when offline."""

import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from rich.console import Group

from tablejudge.clients.errors import (
    BadRequestError,
    ClientError,
    ConflictError,
    LogChangedError,
    NotFoundError,
    NotPermittedError,
    ServiceError,
    UnavailableError,
)
from tablejudge.clients.outbox import WaitingLine
from tablejudge.clients.terminal import local_files, lookups, render, script, status_line
from tablejudge.clients.terminal.completion import LineCompleter
from tablejudge.clients.terminal.keyboard import Keyboard, NewsError
from tablejudge.clients.terminal.output import ForPeople
from tablejudge.clients.terminal.recording import Recording
from tablejudge.clients.terminal.render import docket as render_docket
from tablejudge.clients.terminal.render import outbox as render_outbox
from tablejudge.clients.terminal.script import Line
from tablejudge.clients.terminal.watcher import Watcher
from tablejudge.v1 import docket_pb2, game_pb2
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

_RECALLED = 100
_CHOICE = "`outbox send` records them now; `outbox drop N` or `outbox drop all` discards them."


class Prompt:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._client, self._match = recording.client, recording.match
        self._output = ForPeople()
        self._outbox = local_files.outbox(self._match)
        self._watcher = Watcher(self._client, self._match)
        self._completer = LineCompleter(game_pb2.Game(), [], lookups.COMMANDS)
        self._keyboard = Keyboard(self._completer, self._status)
        self._now, self._now_at = rpc.GetStateResponse(), 0.0
        self._seen: pb.Receipt | None = None
        """The match as it was last shown."""
        self._last_shown = 0
        self._knows_names = False

    def run(self) -> bool:
        """Returns whether every line has been recorded."""
        with suppress(EOFError):
            line = self._open()
            while self._take(line or self._read()):
                line = None
        if not self._outbox.waiting():
            return True
        again = "Open this prompt again, or run:"
        self._say(f"{render_outbox.lines_wait(self._outbox)} in the outbox. {again}", "yellow")
        self._say(f"  tablejudge outbox send {shlex.quote(self._match)}", "yellow")
        return False

    def _say(self, words: str, style: str = "dim") -> None:
        self._output.print(render.text(words, style))

    def _open(self) -> Line | None:
        """Open or create the match. Returns any line that was typed after a new header."""
        try:
            first = None if self._recording.exists() else self._create()
        except UnavailableError as error:
            if not self._outbox.seen():
                raise
            self._go_offline(error)
            return None
        self._say("Type a line such as `A pass`, or `help`. Tab completes and Ctrl-D leaves.")
        others = [each for each in local_files.waiting_outboxes() if each.path != self._outbox.path]
        if any(each.match == self._match for each in others):
            self._say("Lines typed with another token wait: see `tablejudge outbox`.", "yellow")
        with self._reporting(), suppress(NotPermittedError):
            self._client.check_receipts(self._match, local_files.receipts().kept(self._match))
        with self._reporting():
            self._upload()
        return first

    def _create(self) -> Line | None:
        """Take header lines until they make a match. Returns the line that ended the header."""
        self._say(f'"{self._match}" is new. Give its header, such as `game: flesh-and-blood`,')
        self._say("then `seat A: HERO` and `seat B: HERO`. An empty line ends it.")
        header: dict[str, Line] = {}
        numbers = count(1)
        while True:
            typed = list(script.numbered(script.split(self._keyboard.read("header> ").text)))
            rest = "\n".join(line.text for line in typed if not line.is_header)
            if rest.strip() == "quit":
                raise EOFError
            for line in filter(lambda line: line.is_header, typed):
                name = line.words.partition(":")[0].strip().casefold()
                name = line.words if name.startswith("data ") else name
                header[name] = Line(next(numbers), line.text)
            if typed and not rest:
                continue
            try:
                self._recording.open(list(header.values()), Path())
            except ClientError as error:
                self._say(f"{error} Type a header line again to replace it.", "red")
            else:
                return Line(0, rest) if rest else None

    def _read(self) -> Line:
        while True:
            waiting = len(self._outbox.waiting())
            place = f"+{waiting + 1}" if waiting else self._last_shown + 1
            prompt = f"{'offline' if self._watcher.is_offline else ''} {place:>3}> "
            try:
                return self._keyboard.read(prompt, self._has_news)
            except NewsError:
                with self._reporting():
                    self._show_news()

    def _has_news(self) -> bool:
        watcher = self._watcher
        return watcher.is_back or (not watcher.is_offline and watcher.last_entry > self._last_shown)

    def _show_news(self) -> None:
        if self._watcher.is_back:
            self._upload()
        else:
            self._watcher.last_entry = 0
            self._refresh()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except UnavailableError as error:
            self._go_offline(error)
        except ClientError as error:
            self._watcher.found()
            self._say(str(error), "red")

    def _go_offline(self, error: UnavailableError) -> None:
        if self._watcher.is_offline:
            self._say("That needs the service, which is still out of reach.", "red")
        elif not self._watcher.is_back:
            self._say(str(error), "red")
            self._say("Go on: your lines wait in the outbox, and go when the service is back.")
        self._watcher.lost()

    def _take(self, typed: Line) -> bool:
        """Take typed or pasted text a line at a time. Returns False when the person quits."""
        texts = script.split(typed.text)
        while texts:
            line = Line(typed.number, texts.pop(0))
            if line.words.casefold() in ("quit", "exit"):
                return False
            with self._reporting():
                self._obey(line)
            if self._keyboard.offered:
                self._keyboard.offered = "\n".join([self._keyboard.offered, *texts])
                break
        return True

    def _obey(self, line: Line) -> None:
        if command := lookups.command(line.words):
            self._command(*command)
        elif line.is_question:
            self._recording.send(line)
            if self._outbox.waiting():
                self._say("That leaves out the lines in the outbox.", "yellow")
            self._refresh()
        elif line.words:
            # Give the line back, unless the outbox has it.
            self._keyboard.offered = line.text.encode(errors="replace").decode()
            queued = self._outbox.add(line.text, self._seen)
            self._keyboard.offered = ""
            if not self._watcher.is_offline:
                self._upload(queued)

    def _upload(self, typed: WaitingLine | None = None) -> None:
        upload = self._client.upload(self._outbox)
        for answer in upload.answers:
            with suppress(UnavailableError):
                self._catch_up(answer.entry.number - 1)
            self._recording.show(Line(0, answer.entry.typed), answer)
            for entry in (answer.entry, *answer.decided_again):
                self._completer.learn(entry)
            self._seen = answer.receipt
            self._last_shown = max(self._last_shown, answer.receipt.entry)
            self._knows_names &= answer.entry.declaration.verb != "card"
        error = upload.stopped_by
        if isinstance(error, UnavailableError):
            raise error
        self._watcher.found()
        if error is None:
            self._refresh()
        elif typed and self._outbox.waiting() == [typed]:
            self._hand_back(typed, error)
        else:
            self._hold(error)

    def _hand_back(self, line: WaitingLine, error: ServiceError) -> None:
        """A lone line that has just been refused is reviewed where it was typed."""
        if not isinstance(error, ConflictError | NotPermittedError | BadRequestError):
            self._hold(error)
            return
        self._outbox.drop(line)
        if not isinstance(error, ConflictError):
            raise error
        self._keyboard.offered = line.text
        self._refresh()
        self._say("Somebody else moved first. Enter sends your line all the same.", "red")

    def _hold(self, error: ServiceError) -> None:
        moved = isinstance(error, ConflictError)
        if isinstance(error, LogChangedError):
            self._last_shown = 0
        elif moved:
            self._last_shown = (self._outbox.seen() or pb.Receipt()).entry
        with suppress(ServiceError):
            self._refresh()
        self._say("The match has moved on without these lines:" if moved else str(error), "red")
        self._output.print(render_outbox.waiting(self._outbox))
        self._say(_CHOICE, "yellow")

    def _refresh(self, *, shown: bool = False, look: bool = False) -> None:
        """Show what others have recorded, then what it has changed, or the board if it is asked."""
        before, now = self._now, self._client.state(self._match, look=look)
        self._catch_up(now.receipt.entry)
        before.state.entry = now.state.entry
        if shown or before.state != now.state:
            self._output.board(now)
        elif _business(before.docket) != _business(now.docket):
            for row in status_line.rows(now.docket):
                self._output.print(render.indented([row]))
        if look:
            # Hidden cards must not reach completion, or the board that is remembered.
            now.state.CopyFrom(self._client.state(self._match, now.receipt.entry).state)
        self._now, self._now_at, self._completer.state = now, time.monotonic(), now.state
        self._seen, self._last_shown = now.receipt, now.receipt.entry
        self._watcher.watch(now.receipt.entry)
        if not self._outbox.seen():
            # So that this prompt can be opened offline, even before its first line.
            self._outbox.release(now.receipt)
        if not self._knows_names:
            self._learn_names()

    def _learn_names(self) -> None:
        client, match, completer = self._client, self._match, self._completer
        completer.game = client.game(client.match(match).match.setup.game)
        completer.names = client.card_names(match)
        with suppress(NotPermittedError):
            completer.guide = client.ruling.list_infractions(game=completer.game.name)
        with suppress(NotPermittedError):
            for entry in client.entries(match, after=max(0, self._last_shown - _RECALLED)):
                completer.learn(entry)
        self._knows_names = True

    def _catch_up(self, last: int) -> None:
        if 0 < self._last_shown < last:
            with suppress(NotPermittedError, NotFoundError):
                for entry in self._client.entries(self._match, after=self._last_shown):
                    if entry.number <= last:
                        self._output.logged(entry)
                        self._completer.learn(entry)

    def _status(self) -> str:
        return ", ".join(status_line.status(self._now.docket, time.monotonic() - self._now_at))

    def _command(self, name: str, arguments: list[str]) -> None:
        if name == "help":
            self._output.print(Group(*lookups.help_(self._completer.game, " ".join(arguments))))
        elif name == "outbox":
            self._use_outbox(*" ".join(arguments).casefold().partition(" ")[::2])
        elif name == "suggest":
            self._suggest(arguments[0], arguments[1], " ".join(arguments[2:]))
        else:
            for row in lookups.look_up(self._client, self._match, name, " ".join(arguments)):
                self._output.print(row)
            self._refresh(shown=name in ("board", "look"), look=name == "look")

    def _suggest(self, seat: str, infraction: str, circumstance: str) -> None:
        answer = self._client.ruling.suggest_penalty(
            match=self._match, seat=seat, infraction=infraction, circumstance=circumstance
        )
        self._output.print(Group(*render_docket.suggestion(answer.suggestion)))
        proposed = "judge propose: " * status_line.is_paused(self._now.docket)
        self._keyboard.offered = proposed + answer.line

    def _use_outbox(self, action: str, which: str) -> None:
        if action not in ("", "send", "drop"):
            raise ClientError("The forms are `outbox`, `outbox send` and `outbox drop N`.")
        if action == "drop":
            self._output.print(render_outbox.drop(self._outbox, which))
        if not self._outbox.waiting():
            self._say("The outbox is empty.")
        elif action == "send":
            if self._seen:
                self._outbox.release(self._seen)
            self._upload()
        else:
            self._output.print(render_outbox.waiting(self._outbox))


def _business(docket: docket_pb2.Docket) -> docket_pb2.Docket:
    """The docket without its countdown, so that a tick of the clock is no change."""
    still = docket_pb2.Docket()
    still.CopyFrom(docket)
    still.clock.remaining_ms = 0
    return still
