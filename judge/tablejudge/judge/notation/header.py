"""The header of a match, and the decklists that it brings."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tablejudge.judge.kernel.entry import Document, Seat, Setup
from tablejudge.judge.kernel.errors import SetupError, UnreadableError
from tablejudge.judge.kernel.file_kinds import refuse_as_match
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.position import MAX_CARDS
from tablejudge.judge.kernel.text import is_fence
from tablejudge.judge.notation.lines import tidy

_SINGLE = ("game", "policy", "cards", "rules", "seed", "deal", "level")
_NAMED = ("seat", "deck", "option", "file", "data")
_COUNTED = re.compile(r"(?:\((\d{1,9})\) ?|(\d{1,9}) ?[x\u00d7] |(\d{1,9}) )(.+)", re.IGNORECASE)
_LIST_FIELD = re.compile(r"(name|hero|format|class|weapons?|equipment) ?:(.*)", re.IGNORECASE)
_TABBED_HEADINGS = re.compile(r'(?=.*\bvalue\b)[a-z "]*(?:\t[a-z "]*){2,}', re.IGNORECASE)
_TOTAL = re.compile(r"totals?\b[\W\d]*(cards)?|\d+ (cards )?(in )?total", re.IGNORECASE)
_MAX_ROW = 100_000
_HEADER_LINE = re.compile(r"(?im)^\s*(?:game|seat|option)\b")
_SECTION = re.compile(r"(arena|deck)( cards)?:?", re.IGNORECASE)


@dataclass
class Header:
    """What was asked for, before any game has checked it. Empty means the default."""

    settings: dict[str, str] = field(default_factory=dict)
    seats: list[Seat] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    documents: list[Document] = field(default_factory=list)
    decklists: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By seat: the text of its decklist file, and the file's name. A game may read it itself."""


def parse(text: str, files: Mapping[str, str]) -> Header:
    """`files` holds the text of each file that a `deck` or `file` line names, by that name."""
    header, decks, seen = Header(), {}, set[tuple[str, str]]()
    inline: dict[str, dict[int, str]] = {}
    for number, line in enumerate(map(tidy, text.split("\n")), 1):
        if not line:
            continue
        try:
            key, name, value = _fields(line)
            if key == "file" and value not in files:
                raise UnreadableError(f"The file {value} was not sent with the header.")
            if (key, fold(name)) in seen and key != "data":
                raise UnreadableError(f"`{line.partition(':')[0]}:` is given twice.")
        except UnreadableError as error:
            if not _HEADER_LINE.search(text):
                refuse_as_match(text)
            raise SetupError(f"Line {number}: {error}") from None
        seen.add((key, fold(name)))
        if key == "seat":
            header.seats.append(Seat(name, value))
        elif key == "deck":
            decks[name] = value
        elif key == "file":
            header.documents.append(document(name, files[value], value))
        elif key == "data":
            inline.setdefault(name, {})[number] = value
        elif key == "option":
            header.options[name.casefold()] = value
        else:
            header.settings[key] = value
    for name, value in decks.items():
        _add_deck(header, name, value, files.get(value))
    for name, rows in inline.items():
        header.documents.append(_document(name, rows, "Line"))
    return header


def parse_changes(rows: Sequence[str], seats: Sequence[str]) -> Header:
    """Read the lines of an amend of the set-up. There, a `deck` line needs no `seat` line."""
    named = {fold(row.partition(":")[0]) for row in rows}
    others = [f"seat {name}:" for name in seats if fold(f"seat {name}") not in named]
    return parse("\n".join([*rows, *others]), {})


def document(name: str, text: str, source: str) -> Document:
    rows = {n: row for n, row in enumerate(_without_tabs(text), 1) if not is_fence(row)}
    for number, row in rows.items() if source.casefold().endswith(".csv") else ():
        cells, _, comment = row.partition("#")
        if cells.strip() and set(comment) & set(",;|"):
            problem = "a `#` starts a comment, so the cells after it would be lost. Take it out."
            raise SetupError(f"{source}, line {number}: {problem}")
    return _document(name, {number: tidy(row) for number, row in rows.items()}, f"{source}, line")


def _without_tabs(text: str) -> Iterator[str]:
    """A stored line has single spaces, so a table with tabs between its cells gets commas."""
    is_table = False
    for row in text.split("\n"):
        is_table = is_table or bool(_TABBED_HEADINGS.fullmatch(row.strip(" \r")))
        if is_table:
            written = io.StringIO()
            cells = next(csv.reader([row[:_MAX_ROW].replace("\r", "")], delimiter="\t"), [])
            csv.writer(written, lineterminator="").writerow(cells)
            yield written.getvalue()
        else:
            yield row


def _document(name: str, rows: dict[int, str], place: str) -> Document:
    kept = {f"{place} {number}": row for number, row in rows.items() if row}
    return Document(name, tuple(kept.values()), tuple(kept))


def _fields(line: str) -> tuple[str, str, str]:
    left, colon, value = line.partition(":")
    key, _, name = left.strip().partition(" ")
    try:
        key = one_of(key, (*_SINGLE, *_NAMED), "a header")
    except UnreadableError as error:
        hint = f" If it is one of the game's options, write `option {key[:40]}: VALUE`."
        raise UnreadableError(f"{error}{hint * bool(colon and not name)}") from None
    if not colon or bool(name) != (key in _NAMED):
        raise UnreadableError(f"The form is `{key}{' NAME' * (key in _NAMED)}: VALUE`.")
    return key, name, value.strip()


def _add_deck(header: Header, name: str, value: str, file: str | None) -> None:
    places = [n for n, seat in enumerate(header.seats) if fold(seat.name) == fold(name)]
    if not places:
        raise SetupError(f"There is a deck for {name}, but no `seat {name}:` line.")
    seat = header.seats[places[0]]
    if file is None:
        cards = [card for each in value.split("+") if each.strip() for card in _copies(each)]
        header.seats[places[0]] = checked(Seat(seat.name, seat.hero, tuple(cards)))
    else:
        header.decklists[seat.name] = file, value


def checked(seat: Seat) -> Seat:
    """A seat that has been given a deck."""
    if not 0 < len(seat.deck) <= MAX_CARDS:
        raise SetupError(f"{seat.name}'s deck has {len(seat.deck)} cards. Give 1 to {MAX_CARDS}.")
    return seat


def _copies(text: str) -> list[str]:
    found = _COUNTED.fullmatch(text.strip())
    count = int(found[1] or found[2] or found[3]) if found else 1
    if count > MAX_CARDS:
        raise SetupError(f'"{text.strip()}" is more cards than a deck can hold ({MAX_CARDS}).')
    return [found[4] if found else text.strip()] * count


def read_decklist(text: str, source: str) -> tuple[str, list[str]]:
    """The hero, if the list names one, and one name a copy. Lines are `3x Name (colour)`."""
    hero, cards = "", []
    for number, line in enumerate(map(tidy, text.split("\n")), 1):
        named = _LIST_FIELD.fullmatch(line)
        if named and named[1].casefold() == "hero":
            hero = named[2].strip()
        elif named and named[1].casefold() in ("weapon", "weapons", "equipment"):
            raise SetupError(f"{source}, line {number}: give each card a line, as `1x NAME`.")
        elif line and not (
            named or is_fence(line) or _SECTION.fullmatch(line) or _TOTAL.fullmatch(line)
        ):
            cards += _copies(line)
        if len(cards) > MAX_CARDS:
            break
    return hero, cards


def write(setup: Setup) -> Iterator[str]:
    yield f"game: {setup.game}"
    yield f"rules: {setup.rules}"
    yield f"policy: {setup.policy}"
    yield f"cards: {'dealt' if setup.dealt else 'table'}"
    if setup.level:
        yield f"level: {setup.level}"
    if setup.seed:
        yield f"seed: {setup.seed}  # committed with the salt {setup.salt}"
    if setup.after_nonces:
        yield "deal: after nonces"
    yield from (f"option {name}: {value}" for name, value in setup.options)
    yield from (f"seat {seat.name}: {seat.hero}".rstrip() for seat in setup.seats)
    yield from (f"data {each.name}: {line}" for each in setup.documents for line in each.lines)
    for seat in setup.seats:
        if seat.deck:
            cards = " + ".join(f"{count} {card}" for card, count in Counter(seat.deck).items())
            yield f"deck {seat.name}: {cards}"
