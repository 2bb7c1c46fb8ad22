"""An event's results, penalties and calls as CSV, in which no text can become a formula."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from tablejudge.judge.desk import registry
from tablejudge.judge.desk.tournament.calls import Count, Logged
from tablejudge.judge.desk.tournament.log import CallKind, Player
from tablejudge.judge.desk.tournament.match_context import Offence
from tablejudge.judge.desk.tournament.state import Tournament

_FORMULA = ("=", "+", "-", "@")


class Ending(StrEnum):
    """What the Result column says of a table."""

    UNKNOWN = ""
    PLAYING = "playing"
    WIN = "win"
    DRAW = "draw"
    DOUBLE_LOSS = "double loss"
    BYE = "bye"
    DAMAGED = "damaged"


@dataclass(frozen=True)
class Result:
    round: int
    table: int
    """0 for a bye."""
    players: tuple[Player, ...]
    result: Ending
    winner: Player | None = None
    signed_off: bool | None = None
    """None where no play is recorded, so that there is nothing to sign."""
    extension: int = 0
    receipt: str = ""
    warnings: Sequence[str] = ()
    """Why the result may be wrong. They go beside the file, and not in it."""

    @property
    def told(self) -> str:
        if self.winner:
            return f"a win for {self.winner.name}"
        return {Ending.DRAW: "a draw", Ending.DOUBLE_LOSS: "a loss for all"}.get(self.result, "")


def results(rows: Sequence[Result]) -> bytes:
    seats = range(max([2, *(len(row.players) for row in rows)]))
    named = [each for n in seats for each in (f"Player {n + 1}", f"Player {n + 1} ID")]
    outcome = ("Result", "Winner", "Winner ID", "Signed off", "Extension", "Receipt")

    def cells(row: Result) -> list[str | int]:
        players = [*row.players, *[Player("")] * len(seats)][: len(seats)]
        winner = row.winner or Player("")
        signed = "yes" if row.signed_off else "no" * (row.signed_off is not None)
        return [
            *(row.round, row.table or ""),
            *(each for player in players for each in (player.name, player.id)),
            *(row.result.value, winner.name, winner.id, signed, row.extension, row.receipt),
        ]

    return _written(("Round", "Table", *named, *outcome), map(cells, rows))


def penalties(
    event: Tournament, offences: Iterable[Offence], due: Mapping[Offence, tuple[int, int]]
) -> bytes:
    """`due` has the round and table at which a judge has yet to see a penalty served."""
    players = {str(each): each for each in event.players()}

    def cells(each: Offence) -> list[str | int]:
        player = players.get(each.player, Player(each.player))
        time, strike = _time(event, each.time), each.strike
        level = f"{each.sanction} (struck)" if strike else str(each.sanction)
        struck = strike and (_time(event, strike.time), strike.judge.title, strike.reason)
        return [
            *(time, each.round, each.table or "", player.name, player.id, each.infraction),
            *(each.circumstance, level, "next match" * each.deferred),
            *(each.reason, each.judge.title, each.judge.id, "yes" * each.served),
            *(struck or ("", "", "")),
            *(*_in_words(event, each), _status(each, due.get(each)), each.referred_by),
        ]

    where = ("Time", "Round", "Table", "Player", "Player ID")
    what = ("Infraction", "Circumstance", "Penalty", "Served in", "Reason", "Judge")
    since = ("Served by hand", "Struck", "Struck by", "Why struck")
    for_people = ("Infraction in words", "Circumstance in words", "Status", "Referred by")
    rows = map(cells, sorted(offences, key=lambda each: each.time))
    return _written((*where, *what, "Judge ID", *since, *for_people), rows)


def _in_words(event: Tournament, of: Offence) -> tuple[str, str]:
    """Its infraction and circumstance. In a game with no guide, they are the judge's own words."""
    guide = registry.load(event.settings.game).sheet.guide
    for each in guide.infractions if guide else ():
        if each.name == of.infraction:
            summaries = {found.name: found.summary for found in each.circumstances}
            return each.title, summaries.get(of.circumstance, of.circumstance)
    return of.infraction, of.circumstance


def _status(of: Offence, due: tuple[int, int] | None) -> str:
    if of.strike:
        return "Struck, and does not count"
    if due:
        return f"To be served in round {due[0]}, at table {due[1]}"
    return "Served" if of.served else "Stands"


def _told(of: Offence, infraction: str) -> str:
    given = f"{of.player}: {of.sanction} for {infraction}"
    if not of.strike:
        return given
    why = of.strike.reason and f": {of.strike.reason}"
    return f"{given} (struck by {of.strike.judge.title}{why})"


def calls(event: Tournament, logged: Iterable[Logged]) -> bytes:
    def cells(each: Logged) -> list[str | int]:
        call, called = each.call, each.call.called
        pairing = event.rounds[called.round].tables.get(called.table)
        given = (*each.penalties, *each.struck)
        penalties = (_told(e, e.infraction) for e in given)
        referrals = (
            ("appeal" if e.referred.penalty is None else "penalty")
            + (" waiting" if not e.decided else ": upheld" if e.decided.upheld else ": overturned")
            for e in each.referrals
        )
        return [
            *(_time(event, call.time), called.round, called.table or ""),
            " v ".join(map(str, pairing.players)) if pairing else "",
            *(called.kind.value, called.note, call.judge.title if call.judge else ""),
            *(called.seconds, called.minutes, " / ".join(penalties), " / ".join(referrals)),
            *(call.match, " / ".join(_told(e, _in_words(event, e)[0]) for e in given)),
        ]

    about = ("Time", "Round", "Table", "Players", "Kind", "Note", "Judge", "Seconds")
    outcome = ("Extension", "Penalties", "Head judge", "Match", "Penalties in words")
    return _written((*about, *outcome), map(cells, logged))


def summary(counts: Sequence[Count]) -> bytes:
    def cells(title: str | int, some: Sequence[Count]) -> list[str | int]:
        by_kind = [sum(each.calls for each in some if each.kind is kind) for kind in CallKind]
        seconds, minutes = sum(e.seconds for e in some), sum(e.minutes for e in some)
        return [title, *by_kind, sum(by_kind), seconds, minutes]

    rounds = sorted({each.round for each in counts})
    rows = [cells(number, [e for e in counts if e.round == number]) for number in rounds]
    headings = ("Round", *(kind.capitalize() for kind in CallKind), "Calls", "Seconds", "Extension")
    return _written(headings, [*rows, cells("All", counts)])


def _time(event: Tournament, time: int) -> str:
    zone = ZoneInfo(event.settings.time_zone)
    return datetime.fromtimestamp(time // 1_000_000, zone).isoformat(" ")


def _written(headings: Sequence[str], rows: Iterable[Sequence[str | int]]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def _as_text(cell: str) -> str:
    """Where the separator is a semicolon, a spreadsheet starts a new cell after each one."""
    return ";".join(
        f"'{part}"
        if unicodedata.normalize("NFKC", part).lstrip('" ').startswith(_FORMULA)
        else part
        for part in cell.split(";")
    )
