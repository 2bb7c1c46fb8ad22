"""Reading pairings and results: CSV, rows pasted from GEM's run page, and Purple Fox's JSON."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import islice

import msgspec

from tablejudge.judge.desk.tournament.files import results, sheet
from tablejudge.judge.desk.tournament.files.sheet import Row, at
from tablejudge.judge.desk.tournament.log import Paired, Pairing, Player
from tablejudge.judge.desk.tournament.roster import bare_id, byte_forms, name_words, spelling
from tablejudge.judge.desk.tournament.state import SEATS, TournamentError
from tablejudge.judge.kernel.file_kinds import FileKind, WrongFileError, kind_of, refuse_others
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.text import listing

MAX_ROUNDS = 99
MAX_TABLES = 2_000
"""In one round."""
MAX_TABLE_NUMBER = 99_999

_SEAT = r"(?:player|p|seat|name)?([1-9a-h]|one|two)"
_WHAT = r"(name|(?:gem|game)?id|hero)"
_COLUMN = re.compile(
    rf"{_SEAT}(?:full)?{_WHAT}?|(?:player)?{_WHAT}{_SEAT}"
    rf"|(player|opponent|opp|vs)?(?:s?full)?s?{_WHAT}?"
)
_NUMBERED = re.compile(r"(table|tbl|round|rd|rnd)(?:no|nr|num|number)?")
_NUMBER = re.compile(r"(?:table|round|[tr])? ?#? ?0*([0-9]{1,9})(?:[.,]0+)?", re.IGNORECASE)
_BYES = ("", "bye", "none", "na", "noopponent")


@dataclass
class Pairings:
    """What a file says."""

    rounds: list[Paired]
    results: dict[int, dict[int, str]]
    """By round and table: the winning seat, a draw or nobody."""
    warnings: list[str]
    unread: list[str]
    """The headings of the columns that were passed over."""
    left_out: list[int]
    """The file's rounds that were not asked for."""
    renamed: dict[Player, Player]
    """The known players whose garbled names the file puts right. `rounds` has their old names."""


@dataclass
class _Columns:
    table: int | None = None
    round: int | None = None
    seats: dict[int, dict[str, int]] = field(default_factory=dict)
    """By seat from 0, the column of its name, id and hero."""
    results: list[int] = field(default_factory=list)
    others: dict[int, str] = field(default_factory=dict)

    @property
    def are_pairings(self) -> bool:
        return self.table is not None and sum("name" in e for e in self.seats.values()) > 1


@dataclass
class _Round:
    tables: dict[int, Pairing] = field(default_factory=dict)
    byes: list[Player] = field(default_factory=list)
    lines: dict[Player, int] = field(default_factory=dict)
    results: dict[int, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    """Each result that could not be read, with its line."""


class _Roll:
    """Finds the player whom a name and an id mean, so that one person keeps one ledger."""

    def __init__(self, known: Iterable[Player]) -> None:
        self._by_id: dict[str, Player] = {}
        self._by_name: dict[str, list[Player]] = {}
        self._by_bytes: dict[bytes, Player] = {}
        self.respelt: dict[Player, Player] = {}
        """Each known player to whom the file gives other accents, with that spelling."""
        for each in dict.fromkeys(known):
            self._enrol(each)
            self._by_bytes |= dict.fromkeys(byte_forms(each.name), each)
        self._garblable = set(self._by_bytes.values())

    def find(self, name: str, id_: str) -> Player:
        if id_ and (player := self._by_id.get(bare_id(id_))):
            return self._spelt(player, name)
        named = [e for e in self._by_name.get(spelling(name), []) if not (id_ and e.id)]
        if len(named) > 1:
            raise TournamentError(f"two players are called {name}, so the file needs their ids")
        if named:
            return named[0]
        alike = {self._by_bytes.get(each) for each in byte_forms(name)}
        if len(garbled := [each for each in alike if each and not (id_ and each.id)]) == 1:
            return self._spelt(garbled[0], name)
        return self._enrol(Player(name, id_))

    def _spelt(self, player: Player, name: str) -> Player:
        if player in self._garblable and name_words(player.name) != name_words(name):
            self.respelt[player] = Player(name, player.id)
        return player

    def _enrol(self, player: Player) -> Player:
        if player.id:
            self._by_id.setdefault(bare_id(player.id), player)
        for name in {spelling(player.name), spelling(str(player))}:
            self._by_name.setdefault(name, []).append(player)
        return player


def read(
    data: bytes, round_: int, known: Callable[[Collection[int]], Iterable[Player]] = lambda _: ()
) -> Pairings:
    """The pairings of that round or, with 0, of every round in the file.

    `known` is told which rounds the file pairs, and gives the players whose names are settled.
    """
    text, guess = sheet.text_of(data)
    columns, rows = _layout(text)
    if columns.round is None and not round_:
        raise TournamentError("The file has no Round column, so say which round it pairs.")
    named = {_NUMBER.fullmatch(spelling(each)) for each in _column(rows, columns.round)}
    numbers = {int(each[1]) for each in named if each}
    roll, problems = _Roll(known({round_} if round_ else numbers)), sheet.Problems()
    rounds: dict[int, _Round] = {}
    for line, cells in rows:
        with problems.on(line):
            number = _number(cells, columns.round, "round", MAX_ROUNDS) or round_
            if not number:
                raise TournamentError("the round is missing")
            if round_ in (0, number):
                _seat(rounds.setdefault(number, _Round()), line, cells, columns, roll)
    problems.refuse_if_any()
    if not rounds:
        raise TournamentError(f"The file has no pairings{f' for round {round_}' * bool(round_)}.")
    for number, each in rounds.items():
        if len(each.tables) > MAX_TABLES:
            raise TournamentError(
                f"Nothing was imported. Round {number} has {len(each.tables):,} tables, and a round"
                f" can have {MAX_TABLES:,}. Run a larger field as several events."
            )
    unread = [name for place, name in columns.others.items() if _column(rows, place) - {""}]
    names = (player.name for each in rounds.values() for player in each.lines)
    return Pairings(
        [
            Paired(number, tuple(each.tables[n] for n in sorted(each.tables)), tuple(each.byes))
            for number, each in sorted(rounds.items())
        ],
        {number: each.results for number, each in rounds.items()},
        [*sheet.doubts(guess, names), *_lost_results(rounds.values(), unread)],
        unread,
        sorted(numbers - {0, *rounds}),
        {} if guess else roll.respelt,
    )


def identify(data: bytes) -> tuple[FileKind | None, bool]:
    """What kind of file it is, and whether it is pairings that say their rounds."""
    text = sheet.text_of(data).text
    try:
        return FileKind.PAIRINGS, _layout(text)[0].round is not None
    except (TournamentError, WrongFileError):
        return kind_of(text), False


def _lost_results(rounds: Iterable[_Round], unread: list[str]) -> Iterable[str]:
    forms = "A result is read from a Result column: 1WIN, 2WIN, DRAW, LOSSALL or the winner's name."
    if cells := [each for paired in rounds for each in paired.unread]:
        yield f"No result was taken from {listing(cells, 'and')}. {forms}"
    if suspect := [f'"{e}"' for e in unread if results.NEARLY_A_HEADING.search(fold(e))]:
        yield f"No result was taken from the column {listing(suspect, 'and')}. {forms}"


def _column(rows: list[Row], column: int | None) -> set[str]:
    return {cells[column] for _, cells in rows if column is not None and column < len(cells)}


def _layout(text: str) -> tuple[_Columns, list[Row]]:
    """A title may stand above the headings, and rows of a table and two players need none."""
    if found := re.search(r"(?m)^\s*\[\s*\{(?s:.*)\}\s*,?\s*\]", text):
        return _objects(found[0])
    for separator in sheet.SEPARATORS:
        rest = sheet.rows(text, separator)
        for _, cells in islice(rest, sheet.TITLE_ROWS):
            if (columns := _headings(cells)).are_pairings:
                return columns, [row for row in rest if row[1] != cells]
    refuse_others(text, FileKind.PAIRINGS)
    for separator in sheet.SEPARATORS:
        rows = list(sheet.rows(text, separator))
        titles = next((n for n, row in enumerate(rows[: sheet.TITLE_ROWS]) if len(row[1]) > 1), 0)
        rows = rows[titles:]
        widths = {len(cells) for _, cells in rows}
        # GEM's run page has the result in a fourth column. Any other could be a third player.
        most = 4 if rows and fold(rows[0][1][0]).startswith("table") else 3
        if rows and _NUMBER.fullmatch(rows[0][1][0]) and 2 <= min(widths) <= max(widths) <= most:
            return _Columns(0, None, {0: {"name": 1}, 1: {"name": 2}}, [3]), rows
    raise TournamentError(
        "No headings were found. The file needs the columns Table, Player 1 and Player 2."
    )


def _objects(text: str) -> tuple[_Columns, list[Row]]:
    """Purple Fox's tables, whose keys read as headings do. Each object counts as a line."""
    try:
        tables = msgspec.json.decode(text, type=list[dict[str, object]])
    except (msgspec.DecodeError, RecursionError) as error:
        raise TournamentError(f"The file cannot be read as JSON: {error}.") from None
    keys = list(dict.fromkeys(key for each in tables for key in each))[:100]
    if not (columns := _headings([sheet.cell(key) for key in keys])).are_pairings:
        refuse_others(text, FileKind.PAIRINGS)
        raise TournamentError("Each table needs a tableNumber, a playerName1 and a playerName2.")
    cells = ([sheet.cell(str(each.get(key) or "")) for key in keys] for each in tables)
    return columns, list(enumerate(cells, 1))


def _headings(cells: list[str]) -> _Columns:
    columns = _Columns()
    for place, heading in enumerate(fold(each[:40]) for each in cells):
        if numbered := _NUMBERED.fullmatch(heading):
            setattr(columns, "table" if numbered[1][0] == "t" else "round", place)
        elif results.HEADING.fullmatch(heading):
            columns.results.append(place)
        elif heading and (found := _COLUMN.fullmatch(heading)):
            mark, what = found[1] or found[4], found[2] or found[3] or found[6] or "name"
            what = "id" if what.endswith("id") else what
            if mark:
                marks = "123456789" if mark.isdigit() else "abcdefgh"
                seat = {"one": 0, "two": 1}.get(mark, marks.find(mark))
            else:  # Player and Opponent, or the same heading twice.
                seat = int(found[5] not in (None, "player") or what in columns.seats.get(0, {}))
            columns.seats.setdefault(seat, {}).setdefault(what, place)
        elif heading != "winnerid":
            columns.others[place] = cells[place][:40] or f"column {place + 1}"
    return columns


def _number(cells: list[str], column: int | None, what: str, most: int) -> int:
    text = at(cells, column)
    if fold(text) in _BYES:
        return 0
    found = _NUMBER.fullmatch(spelling(text))
    if not found or int(found[1]) > most:
        raise TournamentError(f'"{text}" is no {what} number from 1 to {most}')
    return int(found[1])


def _player(cells: list[str], own: dict[str, int], roll: _Roll) -> Player | None:
    name, id_ = sheet.name_and_id(at(cells, own.get("name")), at(cells, own.get("id")))
    bare = name.casefold().strip("*-() \u2013\u2014")
    # GEM writes the opponent of a bye as "None", with no id.
    if bare in ("", "bye", "n/a") or (not id_ and bare in ("none", "null", "no opponent")):
        return None
    return roll.find(name, id_)


def _seat(paired: _Round, line: int, cells: list[str], columns: _Columns, roll: _Roll) -> None:
    seats = [(_player(cells, own, roll), own) for _, own in sorted(columns.seats.items())]
    players = [player for player, _ in seats if player]
    if not players:
        raise TournamentError("it names no player")
    table = _number(cells, columns.table, "table", MAX_TABLE_NUMBER) if len(players) > 1 else 0
    there = paired.tables.get(table)
    if there and sorted(map(str, there.players)) != sorted(map(str, players)):
        raise TournamentError(
            f"table {table} has other players on line {paired.lines[there.players[0]]}"
        )
    if not there:  # A list by name has each table once for each of its players.
        heroes = [sheet.hero(at(cells, own.get("hero"))) for player, own in seats if player]
        _add(paired, line, Pairing(table, tuple(players), tuple(heroes)))
    said = [at(cells, each) for each in columns.results]
    result = results.read(said, [player for player, _ in seats])
    if not table and (result in ("", players[0]) or fold(said[0]) in ("bye", "win")):
        return
    if result is None or not table:
        paired.unread.append(f'"{" ".join(said).strip()}" on line {line}')
    elif result:
        order = paired.tables[table].players
        won = SEATS[order.index(result)] if isinstance(result, Player) else result
        if paired.results.setdefault(table, won) != won:
            raise TournamentError(f"table {table} has another result on an earlier line")


def _add(paired: _Round, line: int, pairing: Pairing) -> None:
    for player in pairing.players:
        if player in paired.lines:
            raise TournamentError(f"{player} is already paired on line {paired.lines[player]}")
        paired.lines[player] = line
    if len(pairing.players) == 1:
        paired.byes += pairing.players
    elif pairing.table:
        paired.tables[pairing.table] = pairing
    else:
        raise TournamentError("the table number is missing")
