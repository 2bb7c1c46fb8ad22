"""Rows and cells, as tournament software, spreadsheets and people save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from tablejudge.judge.desk.tournament.state import TournamentError
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.text import Decoded, decode, is_fence, listing, one_line

MAX_BYTES = 2_000_000
MAX_CELL = 200
SEPARATORS = ",;\t|"
TITLE_ROWS = 10
"""How far down the headings may stand."""
_PROBLEMS_SHOWN = 5
_END = "\x1a"
"""Put after the last line. Found inside a cell, it shows that a quote swallowed the rest."""
_GROUPED = re.compile(r"[0-9]{1,3}([ ,.'][0-9]{3})+")
_ROUNDED = re.compile(r"[0-9]([.,][0-9]+)?[Ee]\+[0-9]+")
_NO_ID = ("", "na", "none", "null", "tbd", "unknown", "guest")
_TOTALS = ("total", "totals", "grandtotal", "sum")

Row = tuple[int, list[str]]
"""A line's number and its cells."""


def text_of(data: bytes) -> Decoded:
    if len(data) > MAX_BYTES:
        raise TournamentError(f"The file can have {MAX_BYTES:,} bytes.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise TournamentError("This is a workbook. Save the sheet as CSV, and import that.")
    try:
        text, guess = decode(data)
    except SetupError as error:
        raise TournamentError(str(error)) from None
    if guess:
        # A row that somebody added in another program must not garble the rows that are UTF-8.
        text = "\n".join(_line(each, guess) for each in data.splitlines())
    return Decoded(text, guess)


def _line(data: bytes, guess: str) -> str:
    with suppress(UnicodeError):
        return data.decode("utf-8-sig")
    return data.decode(guess)


def doubts(guess: str, names: Iterable[str]) -> list[str]:
    """A warning for the names that rest on a guessed encoding."""
    if not guess or not (doubtful := [each for each in dict.fromkeys(names) if not each.isascii()]):
        return []
    return [
        f"The file is not UTF-8, so it was read as {guess}, which is a guess. Check"
        f" {listing(doubtful, 'and')}. If a name is wrong, save the file as CSV UTF-8 and"
        " import it again."
    ]


def rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that say something. A total and a Markdown fence or rule do not."""
    text = text.replace("\0", "") + f"\n{_END}"
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            cells = [cell(each) for each in row]
            if row and row[-1].endswith(f"\n{_END}"):
                cells = [_END]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not _is_filler(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise TournamentError(f"Line {line} cannot be read as CSV: {error}.") from None


def _is_filler(cells: list[str]) -> bool:
    first, *others = [each for each in cells if each]
    is_total = fold(first[:40]) in _TOTALS and not any(map(str.isalpha, "".join(others)))
    is_rule = not "".join(cells).strip("-:=")
    return is_total or is_rule or is_fence(first) or first.casefold().startswith("sep=")


def cell(text: str) -> str:
    # An export guards a cell from being a formula with an apostrophe.
    return re.sub(r"^'(?=[=+@-])", "", one_line(text))


def at(cells: list[str], column: int | None) -> str:
    if cells == [_END]:
        raise TournamentError("a quote is opened and never closed")
    text = cells[column] if column is not None and column < len(cells) else ""
    if len(text) > MAX_CELL:
        raise TournamentError(f"a cell has more than {MAX_CELL} characters: is a quote left open?")
    return text


def player_id(text: str) -> str:
    """A player's id in one standard form, however a spreadsheet has formatted the number."""
    if _ROUNDED.fullmatch(text):
        raise TournamentError(
            f"the id {text} has lost digits: format its column as text, and save again"
        )
    digits = re.sub(r"(?<=[0-9])[.,]00?$", "", text)
    text = re.sub(r"[^0-9]", "", digits) if _GROUPED.fullmatch(digits) else digits
    return "" if fold(text).strip("0") in _NO_ID else text


def name_and_id(name: str, id_: str) -> tuple[str, str]:
    """GEM's pages put the id in brackets after the name."""
    if not id_ and (found := re.fullmatch(r"(.+?) ?[(\uff08]([0-9]+)[)\uff09]", name)):
        name, id_ = found[1], found[2]
    id_ = player_id(id_)
    if id_ and not name:
        raise TournamentError(f"the id {id_} has no name beside it")
    return name, id_


def hero(text: str) -> str:
    """GEM follows a hero with the code of its set, or with LL for a Living Legend."""
    name = re.sub(r"( ?\([A-Z0-9]{2,4}\))+$", "", text)
    return "" if fold(name) in ("na", "none", "null", "unknown") else name * bool(fold(name))


class Problems:
    """Gathers each line's problem, so that one answer names them all."""

    def __init__(self) -> None:
        self._found: list[str] = []

    @contextmanager
    def on(self, line: int) -> Iterator[None]:
        try:
            yield
        except TournamentError as error:
            self._found.append(f"Line {line}: {error}.")

    def refuse_if_any(self) -> None:
        if shown := self._found[:_PROBLEMS_SHOWN]:
            more = len(self._found) - _PROBLEMS_SHOWN
            shown += [f"{more} more lines have problems."] * (more > 0)
            raise TournamentError(f"Nothing was imported. {' '.join(shown)}")
