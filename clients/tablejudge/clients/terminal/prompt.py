"""The interactive prompt: a verdict and the board after each line."""

import uuid
from itertools import count
from pathlib import Path

from prompt_toolkit import PromptSession
from rich.table import Table

from tablejudge.clients.errors import UNREACHABLE, ClientError, ServiceError
from tablejudge.clients.terminal import render
from tablejudge.clients.terminal.completion import LineCompleter
from tablejudge.clients.terminal.output import ForPeople
from tablejudge.clients.terminal.recording import Recording
from tablejudge.clients.terminal.script import Line

_COMMANDS = {
    "help": "This list.",
    "board": "The board, as it is now.",
    "look": "The board with its hidden cards. A judge's look is logged.",
    "log": "Every entry.",
    "options": "What your seat may declare; `options SEAT` for a judge or scribe.",
    "quit": "Leave. Everything is already recorded.",
}


class Prompt:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._client, self._match = recording.client, recording.match
        self._output = ForPeople()
        self._session: PromptSession[str] = PromptSession(reserve_space_for_menu=5)
        self._numbers = count(1)
        self._next_entry = 0
        self._revision = 0
        self._unconfirmed: tuple[str, str] | None = None
        """A line that may or may not have arrived, and its request id."""

    def run(self) -> None:
        try:
            first = None if self._recording.exists() else self._create()
            game = self._client.game(self._client.match(self._match).match.setup.game)
            self._completer = LineCompleter(
                game, self._client.card_names(self._match), [*_COMMANDS]
            )
            self._session.completer = self._completer
            self._say("Type a line such as `A pass`, or `help`. Tab completes and Ctrl-D leaves.")
            self._refresh()
            while self._take(first or self._read(f"{self._next_entry:>4}> ")):
                first = None
        except EOFError:
            return

    def _say(self, words: str, style: str = "dim") -> None:
        self._output.print(render.text(words, style))

    def _read(self, prompt: str) -> Line:
        while True:
            default = self._unconfirmed[0] if self._unconfirmed else ""
            try:
                return Line(next(self._numbers), self._session.prompt(prompt, default=default))
            except KeyboardInterrupt:
                self._unconfirmed = None

    def _create(self) -> Line | None:
        """Take header lines until they make a match. Returns the line that ended the header."""
        self._say(f'"{self._match}" is new. Give its header, such as `game: flesh-and-blood`,')
        self._say("then `seat A: HERO` and `seat B: HERO`. An empty line ends it.")
        header: dict[str, Line] = {}
        while True:
            line = self._read("header> ")
            if line.words == "quit":
                raise EOFError
            if line.is_header:
                name = line.words.partition(":")[0].strip().casefold()
                header[line.words if name.startswith("data ") else name] = line
                continue
            try:
                self._recording.open(list(header.values()), Path())
            except ClientError as error:
                self._say(f"{error} Type a header line again to replace it.", "red")
            else:
                return line if line.words else None

    def _take(self, typed: Line) -> bool:
        """Whether to go on. Pasted text is taken a line at a time."""
        for text in typed.text.splitlines():
            line = Line(typed.number, text)
            command, _, argument = line.words.partition(" ")
            if line.words in ("quit", "exit"):
                return False
            try:
                if command.casefold() in _COMMANDS and (command == "options" or not argument):
                    self._command(command.casefold(), argument)
                elif line.words:
                    self._send(line)
            except ClientError as error:
                self._say(str(error), "red")
                break
        return True

    def _send(self, line: Line) -> None:
        again = (
            self._unconfirmed if self._unconfirmed and self._unconfirmed[0] == line.text else None
        )
        self._unconfirmed = again or (line.text, uuid.uuid4().hex)
        try:
            self._recording.send(line, self._unconfirmed[1], self._revision)
        except ServiceError as error:
            if error.reason in (UNREACHABLE, "STORE_FAILED"):
                raise ClientError(
                    f"{error} Your line is kept: Enter sends it again, once."
                ) from None
            if error.reason != "CONFLICT":
                self._unconfirmed = None
                raise
            for entry in self._client.entries(self._match, after=self._next_entry - 1):
                self._output.logged(entry)
            self._refresh()
            raise ClientError(
                "Somebody else moved first. Enter sends your line all the same."
            ) from None
        self._unconfirmed = None
        if line.words.casefold().startswith("card "):
            self._completer.names = self._client.card_names(self._match)
        self._refresh(shown=not line.is_question)

    def _refresh(self, *, shown: bool = True, look: bool = False) -> None:
        now = self._client.state(self._match, look=look)
        self._next_entry, self._completer.state = now.receipt.entry + 1, now.state
        if shown:
            self._revision = now.receipt.revision
            self._output.board(now.state)

    def _command(self, name: str, argument: str) -> None:
        if name == "help":
            game, grid = self._completer.game, Table.grid(padding=(0, 2))
            rows = [(verb.usage, verb.summary) for verb in (*game.verbs, *game.questions)]
            for usage, summary in (*rows, *_COMMANDS.items()):
                grid.add_row(render.text(usage.replace(" | ", ", "), "bold"), render.text(summary))
            self._output.print(grid)
        elif name == "log":
            for entry in self._client.entries(self._match):
                self._output.logged(entry)
        elif name == "options":
            offered = self._client.options(self._match, argument).options
            for text in [each.text for each in offered] or [
                "The game is not waiting for that seat."
            ]:
                self._say(f"      {text}", "")
        self._refresh(shown=name in ("board", "look"), look=name == "look")
