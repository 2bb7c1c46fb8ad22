"""Telling other tools' files apart, so that one given to the wrong command is named."""

import re
from enum import StrEnum

from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.names import fold

_LINES_READ = 12
_SEATS = re.compile(r"(?:player|p|seat)(?:name)?[12ab](?:name)?|opponent(?:name)?")
_PERSON = {"player", "playername", "playerid", "gemid"}
_COUNTS = {"count", "qty", "quantity", "copies", "amount"}


class FileKind(StrEnum):
    PAIRINGS = "pairings"
    HEROES = "heroes"
    STANDINGS = "standings"
    DECKLIST = "decklist"
    GAME_LOG = "game log"


_READERS = {
    FileKind.PAIRINGS: "a file of pairings. `tablejudge event pair`",
    FileKind.HEROES: "a list of players and their heroes. `tablejudge event heroes`",
    FileKind.STANDINGS: "a file of standings. `tablejudge event standings`",
    FileKind.DECKLIST: "a decklist. `tablejudge deck check` or `tablejudge event decklists`",
    FileKind.GAME_LOG: "a Talishar game log. `tablejudge convert talishar`",
}
_SIGNS = {
    FileKind.PAIRINGS: re.compile(r'"tableNumber"|^Table \d+\t', re.MULTILINE),
    FileKind.GAME_LOG: re.compile(
        r"Player \d (played|blocked|pitched|passed|took)\b|Combat resolved with"
        r"| (played|pitched) \S.*\([ryb]\)| played \{\{"
    ),
    FileKind.DECKLIST: re.compile(
        r'^Hero: |^\d+x \w|\((red|yellow|blue)\)|"identifier"|\w_(red|yellow|blue)\b', re.MULTILINE
    ),
}
_LOG_ONLY = re.compile(
    r"Player \d (played|blocked with|pitched) .*\([ryb]\)|Combat resolved with| played \{\{"
)
_DECK_ONLY = re.compile(r'^Hero: |"identifier"', re.MULTILINE)
_COUNTED = re.compile(r"\d+x? [A-Z]")


class WrongFileError(SetupError):
    def __init__(self, kind: FileKind) -> None:
        super().__init__(f"This is {_READERS[kind]} reads it.")
        self.kind = kind


def kind_of(text: str) -> FileKind | None:
    """What kind of file the text is, or None if it shows no sure sign of any."""
    for line in text[:5000].split("\n")[:_LINES_READ]:
        cells = {fold(each[:40]) for each in re.split(r"[,;\t|]", line)[:40]}
        if any(map(_SEATS.fullmatch, cells)) and any(e.startswith(("table", "tbl")) for e in cells):
            return FileKind.PAIRINGS
        if cells & {*_PERSON, "name"} and not cells & _COUNTS:
            if cells & {"rank", "place", "standing", "position"}:
                return FileKind.STANDINGS
            if "hero" in cells:
                return FileKind.HEROES
    return next((kind for kind, sign in _SIGNS.items() if sign.search(text[:5000])), None)


def refuse_others(text: str, *wanted: FileKind) -> None:
    if (kind := kind_of(text)) and kind not in wanted:
        raise WrongFileError(kind)


def refuse_as_match(text: str) -> None:
    """Plays and table talk name cards too, so a log or a decklist needs a surer sign here."""
    text = text[:5000]
    kind = kind_of(text)
    if kind is FileKind.GAME_LOG and not _LOG_ONLY.search(text):
        return
    if kind is FileKind.DECKLIST and not (
        _DECK_ONLY.search(text)
        or _mostly([bool(_COUNTED.match(line)) for line in text.split("\n") if line.strip()])
        or _mostly(["_" in word for word in text.split()])
    ):
        return
    refuse_others(text)


def _mostly(found: list[bool]) -> bool:
    return 2 * sum(found) > len(found)
