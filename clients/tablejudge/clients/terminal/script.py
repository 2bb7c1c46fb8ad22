"""A match file as a client sees it: header lines, declarations and questions."""

import hashlib
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from io import BufferedReader, BytesIO, TextIOWrapper
from pathlib import Path
from typing import BinaryIO

from tablejudge.clients import disk
from tablejudge.clients.errors import ClientError

# Few declarations have a colon after their first word or two, so a mistyped header is still one.
_HEADER = re.compile(
    r"((file|data|seat|deck|option) [^:;]+?|(?!card |judge )\w+( \w+)?) ?:", re.IGNORECASE
)
_QUESTION = re.compile(r"(\[[^\]]*\] ?)?(show|why)\b", re.IGNORECASE)
_WORDS = ("game", "policy", "cards", "rules", "seed", "deal", "level")
_SURE_HEADER = re.compile(rf"((file|data|seat|deck|option) [^:;]+?|{'|'.join(_WORDS)}) ?:", re.I)
_PLAIN_QUESTION = re.compile(r"(what(['\u2019]?s| is| are)|how (much|many))\b[^.,;!]*$", re.I)
_NAMES_A_FILE = re.compile(r"(deck|file) [^:]+: ?(.+)", re.IGNORECASE)
_PATH = re.compile(r"(?!\d+ ?x? )(.*\.[a-z]{2,5}|\S*[/\\]\S*)", re.IGNORECASE)
MAX_MATCH_FILE_BYTES = 20_000_000
MAX_FILE_BYTES = 2_000_000
"""For any other file. The service takes no more than this of pairings, and less of a header."""
MAX_LINE = 100_000
"""A line of a header may be as long as the whole header. The service holds a play to a tenth."""
_SURE = 0.5
"""chardet is at least this confident of ASCII and Unicode, and rarely of a code page."""


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    in_play: bool = False
    """Play has begun, so "Katsu: no blocks" is table talk and not a mistyped header."""

    @cached_property
    def words(self) -> str:
        """The text without its comment or control characters, and with single spaces."""
        said = self.text.partition("#")[0]
        return " ".join("".join(c if c.isprintable() else " " for c in said).split())

    @property
    def is_header(self) -> bool:
        found, word = _HEADER.match(self.words), self.words.partition(":")[0].casefold().strip()
        if found and self.in_play:  # "Bravo: no blocks" is table talk, and "polcy:" a slip.
            return bool(_SURE_HEADER.match(self.words) or get_close_matches(word, _WORDS, 1, 0.85))
        return bool(found) and not self.words.casefold().startswith("judge ")

    @property
    def is_question(self) -> bool:
        return bool(_QUESTION.match(self.words) or _PLAIN_QUESTION.match(self.words))


def numbered(texts: Iterable[str]) -> Iterator[Line]:
    """The lines that say something, counted from 1."""
    in_play = False
    for number, text in enumerate(texts, 1):
        if (line := Line(number, text.rstrip("\r\n"), in_play)).words:
            in_play = in_play or not line.is_header
            yield line


def _encoding(data: bytes, source: str) -> str:
    """Ask chardet what the bytes are, and tell the user if its answer is only a guess."""
    import chardet  # It is slow to import, and most commands read no file.

    # Old Windows programs end a file with Ctrl-Z, which would make a short one look binary.
    found = chardet.detect(
        data.rstrip(b"\x1a"), encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1
    )
    if not (encoding := found["encoding"]):
        raise ClientError(f"{source} is not a text file. Save it as UTF-8.")
    if found["confidence"] < _SURE and not data.isascii():
        doubt = "so check its accented letters, or save it as UTF-8"
        print(f"{source} was read as {encoding}. That is a guess, {doubt}.", file=sys.stderr)
    # A stream that begins in ASCII may go on in UTF-8, of which ASCII is a part.
    return "utf-8" if encoding == "ascii" else encoding


def _lines(stream: BinaryIO, sample: bytes, source: str) -> Iterator[str]:
    encoding = _encoding(sample, source)
    reader, number = TextIOWrapper(stream, encoding, newline="\n"), 0
    try:
        while text := reader.readline(MAX_MATCH_FILE_BYTES):
            for line in split(text[:-1].rstrip("\r") if text.endswith("\n") else text):
                number += 1
                if len(line) > MAX_LINE:
                    too_long = f"Line {number} has more than {MAX_LINE:,} characters"
                    raise ClientError(f"{source}: {too_long}. Check that it is the right file.")
                yield line
    except UnicodeError:
        raise ClientError(f"{source} is {encoding} only in part. Save it as UTF-8.") from None


def split(text: str) -> list[str]:
    """Word processors end lines in ways of their own, and a missed end would join two lines."""
    return re.split(r"(?<!\r)\r*\n|[\r\v\f\x85\u2028\u2029]", text)


def decode_stream(stream: BufferedReader) -> Iterator[str]:
    """Yield each line as it arrives, in the encoding of the bytes that came first."""
    return _lines(stream, stream.peek(), "Standard input")


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    """Read a file, or refuse one that is too large without reading the rest of it."""
    with disk.reading(path) as file:
        data = file.read(most + 1)
    if len(data) > most:
        raise ClientError(f"{path} has more than {most:,} bytes. Check that it is the right file.")
    return data


def read_text(path: Path, most: int = MAX_FILE_BYTES) -> str:
    data = read_bytes(path, most)
    return "\n".join(_lines(BytesIO(data), data, str(path)))


def header_text(header: list[Line]) -> str:
    """Each line at its own number, so that the service's messages point to the right one."""
    texts = {line.number: line.text for line in header}
    return "\n".join(texts.get(number, "") for number in range(1, max(texts) + 1))


def files(header: list[Line], folder: Path) -> dict[str, str]:
    """The text of each file that the header names. A `deck` line may list cards instead."""
    found = {}
    for named in filter(None, (_NAMES_A_FILE.fullmatch(line.words) for line in header)):
        is_deck, given = named[1].casefold() == "deck", named[2]
        if is_deck and "+" in given:
            continue
        name = Path(given).expanduser() if given.startswith("~/") else Path(given)
        names = (name, Path(str(name).replace("\u2019", "'")))  # An editor may have curled it.
        near = [path for each in names for path in (folder / each, each) if _is_file(path)]
        if near or not is_deck or _PATH.fullmatch(given):
            found[given] = read_text(near[0] if near else folder / name)
    return found


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A list of cards can be too long for a name.
        return False


def request_ids(known_by: str, body: list[Line]) -> dict[int, str]:
    """The same id for the same line each time that a file is recorded, so none is added twice.

    Declarations are counted apart from questions, so questions and comments can be added later.
    """
    file = hashlib.sha256(known_by.encode(errors="replace")).hexdigest()[:24]
    ids, count = {}, 0
    for line in body:
        count += not line.is_question
        asked = hashlib.sha256(line.words.encode()).hexdigest()[:8] if line.is_question else ""
        ids[line.number] = f"{file}/{count}{asked and '?'}{asked}"
    return ids
