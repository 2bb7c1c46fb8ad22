"""Reading the folder `csvs/english` of the-fab-cube/flesh-and-blood-cards.

Only card.csv is needed. The files beside it add printings, back faces and dated ban lists, and
refer to a card by its unique id.
"""

import csv
import datetime
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.text import decode_text

from .card import COLOURS, colour_of, define, with_traits
from .catalogue import Catalogue, CatalogueError
from .standing import Announcement, Printing, Standing, Status

Row = dict[str, str]
Beside = Callable[[str], bytes | None]
"""Fetches a file of the folder by its name, or gives None if there is no such file."""

_NUMBER_COLUMNS = {
    "pitch": "pitch",
    "cost": "cost",
    "power": "power",
    "defense": "defense",
    "life": "health",
    "intellect": "intelligence",
}
_LEGALITY_COLUMNS = {
    "blitz legal": "Blitz",
    "cc legal": "Classic Constructed",
    "ll legal": "Living Legend",
    "silver age legal": "Silver Age",
    "commoner legal": "Commoner",
}
_BAN_LISTS = {
    "Blitz": ("banned-blitz", "suspended-blitz", "living-legend-blitz"),
    "Classic Constructed": ("banned-cc", "suspended-cc", "living-legend-cc"),
    "Living Legend": ("banned-ll", "restricted-ll"),
    "Silver Age": ("banned-silver-age",),
    "Ultimate Pit Fight": ("banned-upf",),
    "Commoner": ("banned-commoner",),
}
_RARITIES = {
    "B": "Basic",
    "T": "Token",
    "C": "Common",
    "R": "Rare",
    "S": "Super Rare",
    "M": "Majestic",
    "L": "Legendary",
    "F": "Fabled",
    "V": "Marvel",
    "P": "Promo",
}


class _Printed(NamedTuple):
    key: str
    number: str
    printing: Printing


def read(data: bytes, source: str, beside: Beside) -> Catalogue:
    """The catalogue in a card.csv and its folder. `source` is what messages call that file."""
    cards: dict[str, Definition] = {}
    keys, standings = {}, {}
    needed = ("name", "type text", "functional text", *_NUMBER_COLUMNS.values())
    with _rows(data, source, "card.csv", *needed) as rows:
        for row in rows:
            card = _card(row)
            if cards.setdefault(card.key, card) != card:
                raise ValueError(f"{card.key} is listed twice, and differently")
            if row.get("unique id"):
                keys[row["unique id"]] = card.key
            barred = (t for c, t in _LEGALITY_COLUMNS.items() if row.get(c, "").lower() == "no")
            standings[card.key] = Standing(barred=tuple(barred))
    if not keys:
        return Catalogue(source, tuple(cards.values()), standings=standings)

    folder = _Folder(beside, keys)
    printed = folder.printings()
    for key, traits in folder.faces(printed).items():
        cards[key] = with_traits(cards[key], dict(cards[key].traits) | traits)
    by_card = defaultdict(list)
    for each in printed.values():
        by_card[each.key].append(each)
    titles, announced = folder.announcements()
    for key, standing in standings.items():
        standings[key] = replace(
            standing,
            rarities=_distinct(each.printing.rarity for each in by_card[key]),
            numbers=_distinct(each.number for each in by_card[key]),
            printings=tuple(dict.fromkeys(each.printing for each in by_card[key])),
            announcements=tuple(sorted(announced[key], key=lambda each: each.date)),
        )
    sets = {
        key: _distinct(e.printing.set for e in found) for key, found in by_card.items() if found
    }
    # The files do not say when they were copied, but it was after their last announcement.
    last = max((each.date for found in announced.values() for each in found), default=None)
    return Catalogue(
        source,
        tuple(cards.values()),
        sets,
        standings,
        dated_lists=titles if last else (),
        dated_until=last and min(last, datetime.date.today()),
    )


def _card(row: Row) -> Definition:
    if not row["name"]:
        raise ValueError("the card has no name")
    numbers = {name: row[column].removesuffix(".0") for name, column in _NUMBER_COLUMNS.items()}
    for name, value in numbers.items():
        if not re.fullmatch(r"X*[0-9]*|\*", value):
            raise ValueError(f'the {name} "{value}" is not a number')
    colour = row.get("color", "").casefold() or colour_of(numbers["pitch"])
    if colour not in ("", *COLOURS):
        raise ValueError(f'the color "{row["color"]}" is not red, yellow or blue')
    text, traits = row["functional text"], row.get("traits")
    return define(row["name"], colour, row["type text"], text, **numbers, traits=traits)


class _Folder:
    """The files beside card.csv. A row about a card that card.csv lacks is passed over."""

    def __init__(self, beside: Beside, keys: dict[str, str]) -> None:
        self._beside = beside
        self._keys = keys
        self._missing: set[str] = set()

    @contextmanager
    def _open(self, name: str, *needed: str) -> Iterator[Iterable[Row]]:
        data = self._beside(f"{name}.csv")
        if data is None:
            self._missing.add(name)
            yield ()
            return
        with _rows(data, f"{name}.csv", f"{name}.csv", *needed) as rows:
            yield rows

    def printings(self) -> dict[str, _Printed]:
        """Every printing, by its unique id."""
        with self._open("set", "identifier", "name") as rows:
            # Where two sets share an identifier, the first is the original.
            names = {row["identifier"]: row["name"] for row in reversed(list(rows))}
        with self._open("set-printing", "unique id", "initial release date") as rows:
            released = {
                row["unique id"]: _date(row["initial release date"])
                for row in rows
                if row["initial release date"]
            }
        columns = ("unique id", "card unique id", "card id", "set id", "rarity")
        with self._open("card-printing", *columns) as rows:
            return {
                row["unique id"]: _Printed(
                    self._keys[row["card unique id"]],
                    row["card id"],
                    Printing(
                        names.get(row["set id"], row["set id"]),
                        _RARITIES.get(row["rarity"].upper(), row["rarity"].title()),
                        released.get(row.get("set printing unique id", "")),
                        _yes(row.get("expansion slot") or "no"),
                    ),
                )
                for row in rows
                if row["card unique id"] in self._keys
            }

    def faces(self, printed: dict[str, _Printed]) -> dict[str, dict[str, str]]:
        """The traits that tie the faces of each double-faced card together (CR 9.1)."""
        sides = ("front card printing unique id", "back card printing unique id")
        with self._open("card-face-association", *sides, "is dfc") as rows:
            pairs = [[row[side] for side in sides] for row in rows if _yes(row["is dfc"] or "no")]
        pairs = [pair for pair in pairs if all(each in printed for each in pair)]
        # A card that is also printed by itself, under another number, may be in a pool.
        behind = {printed[back][:2] for _, back in pairs}
        alone = {each.key for each in printed.values() if each[:2] not in behind}
        traits: dict[str, dict[str, str]] = defaultdict(dict)
        for front, back in pairs:
            traits[printed[front].key]["back"] = printed[back].key
            if printed[back].key not in alone:
                traits[printed[back].key]["face"] = "back"
        return traits

    def announcements(self) -> tuple[tuple[str, ...], dict[str, list[Announcement]]]:
        """The formats that have all their lists here, and the announcements by card."""
        found = defaultdict(list)
        for title, names in _BAN_LISTS.items():
            for name in names:
                listed = next(each for each in Status if name.startswith(each.replace(" ", "-")))
                with self._open(name, "card unique id", "status active", "date in effect") as rows:
                    for row in rows:
                        by_name = _yes(row.get("affects full cycle") or "no")
                        status = Status.RESTRICTED_BY_NAME if by_name else listed
                        day, active = _date(row["date in effect"]), _yes(row["status active"])
                        key = self._keys.get(row["card unique id"], "")
                        found[key].append(Announcement(title, status, day, active))
        whole = (title for title, names in _BAN_LISTS.items() if self._missing.isdisjoint(names))
        return tuple(whole), found


@contextmanager
def _rows(data: bytes, source: str, kind: str, *needed: str) -> Iterator[Iterator[Row]]:
    """A table's rows by column. A ValueError in the block becomes an error that names the line."""
    try:
        lines = decode_text(data).replace("\xa0", " ").split("\n")
    except SetupError as error:
        raise CatalogueError(f"{source}: {error}") from None
    # A spreadsheet may have put a title above the header, or changed the separator.
    top = (" ".join(line.casefold().split()) for line in lines[:20])
    start = next((n for n, line in enumerate(top) if all(c in line for c in needed[:2])), 0)
    delimiter = max("\t,;|", key=lines[start].count)
    reader = csv.reader(io.StringIO("\n".join(lines[start:])), delimiter=delimiter, strict=True)

    def rows(header: list[str]) -> Iterator[Row]:
        last_needed = max(map(header.index, needed))
        for cells in ([cell.strip() for cell in row] for row in reader):
            if any(cells[len(header) :]):
                raise ValueError("the row has more cells than the header")
            if any(cells):
                if len(cells) <= last_needed:
                    raise ValueError("the row is cut short")
                yield dict(zip(header, cells, strict=False))

    try:
        header = [" ".join(cell.casefold().split()) for cell in next(reader, [])]
        if missing := [column for column in needed if column not in header]:
            raise CatalogueError(f'{source} is not a {kind}: it has no "{missing[0]}" column.')
        yield rows(header)
    except (csv.Error, ValueError) as error:
        raise CatalogueError(f"{source}, line {start + reader.line_num}: {error}.") from None


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text[:10])
    except ValueError:
        raise ValueError(f'"{text}" is not a date such as 2025-06-01') from None


def _yes(text: str) -> bool:
    answers = {"yes": True, "true": True, "no": False, "false": False}
    if text.casefold() not in answers:
        raise ValueError(f'"{text}" is not Yes or No')
    return answers[text.casefold()]


def _distinct(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(words))
