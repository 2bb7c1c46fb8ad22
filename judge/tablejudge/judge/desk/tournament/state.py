"""A tournament as its log leaves it: its settings, rounds, players, calls and penalties."""

import copy
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from string import ascii_uppercase
from typing import Any, Self
from zoneinfo import ZoneInfo

from msgspec import structs

from tablejudge.judge.desk.tournament import log
from tablejudge.judge.desk.tournament.log import Pairing, Player, RoundSettings, Settings, Status
from tablejudge.judge.desk.tournament.match_context import Clock, Extension, Offence, Strike
from tablejudge.judge.desk.tournament.roster import Roster, matching, spelling
from tablejudge.judge.kernel.entry import Level, Recorder
from tablejudge.judge.kernel.errors import FormatError
from tablejudge.judge.kernel.guide import Sanction
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.names import fold, nearest
from tablejudge.judge.kernel.text import listing, one_line

MAX_NAME = 60
SEATS = tuple(ascii_uppercase)
"""The seats of a pairing's first player, its second and so on, unless a match names its own."""
_TABLE_NAME = re.compile(r"(.+)/([1-9][0-9]{0,8})/([1-9][0-9]{0,8})")


class TournamentError(Exception):
    """The request does not fit the tournament. The message names the cause."""


def place_of(match: str) -> tuple[str, int, int] | None:
    """The tournament, round and table that a match's name would stand for."""
    found = _TABLE_NAME.fullmatch(match)
    return (found[1], int(found[2]), int(found[3])) if found else None


def is_same_hero(one: str, other: str) -> bool:
    """Whether one is the other, or its beginning."""
    short, long = sorted((fold(one), fold(other)), key=len)
    return bool(short) and long.startswith(short)


def is_event_name(name: str) -> bool:
    return 0 < len(name) <= MAX_NAME and name == one_line(name)


def event_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", one_line(typed[: 10 * MAX_NAME]))
    if not is_event_name(name):
        raise TournamentError(f"An event's name has 1 to {MAX_NAME} characters.")
    return name


@dataclass(frozen=True)
class TableState:
    """What the floor has been told of a table. Its match, if it has one, may know more."""

    status: Status = Status.PLAYING
    winner: str = ""
    finished: int = 0
    """When it was first said to have finished."""
    judge: Recorder | None = None
    """The judge who is there."""
    judge_since: int = 0
    covering: str = ""


@dataclass(frozen=True)
class Call:
    entry: int
    time: int
    judge: Recorder | None
    called: log.Called
    match: str = ""
    """Set for a dispute in a recorded match."""


@dataclass(frozen=True)
class Referral:
    entry: int
    time: int
    judge: Recorder
    referred: log.Referred
    decided: log.Decided | None = None
    decided_at: int = 0


@dataclass
class Round:
    own: RoundSettings
    tables: dict[int, Pairing] = field(default_factory=dict)
    byes: tuple[Player, ...] = ()
    paired: int = 0
    """When it was first paired."""
    started: int = 0
    """When its clock started, or 0."""
    extensions: dict[int, tuple[Extension, ...]] = field(default_factory=dict)
    """By table."""
    seated: dict[str, int] = field(default_factory=dict)
    """Each player's table."""
    states: dict[int, TableState] = field(default_factory=dict)
    """By table."""

    @property
    def number(self) -> int:
        return self.own.round

    def players(self) -> Iterator[Player]:
        yield from (player for each in self.tables.values() for player in each.players)
        yield from self.byes

    def pair(self, paired: log.Paired, time: int) -> None:
        was = {number: each.players for number, each in self.tables.items()}
        self.tables, self.byes = {each.table: each for each in paired.pairings}, paired.byes
        same = {each.table for each in paired.pairings if was.get(each.table) == each.players}
        self.states = {table: each for table, each in self.states.items() if table in same}
        self.paired = self.paired or time
        self.seated = {str(player): e.table for e in paired.pairings for player in e.players}

    def extend(self, table: int, more: Extension) -> None:
        self.extensions[table] = (*self.extensions.get(table, ()), more)

    def given_alone(self, table: int) -> list[Extension]:
        """A table's extensions that no call gave."""
        return [each for each in self.extensions.get(table, ()) if not each.call]

    def strike_extension(self, table: int) -> None:
        last = self.given_alone(table)[-1]
        self.extensions[table] = tuple(each for each in self.extensions[table] if each is not last)

    def state(self, table: int) -> TableState:
        return self.states.get(table) or TableState()

    def mark(self, table: int, **changes: Any) -> None:
        self.states[table] = replace(self.state(table), **changes)

    def report(self, reported: log.Reported, time: int) -> None:
        status = reported.status
        for table, winner in reported.tables.items():
            finished = (self.state(table).finished or time) * (status is Status.FINISHED)
            self.mark(table, status=status, winner=winner, finished=finished)


class Tournament:
    settings: Settings

    def __init__(self, name: str) -> None:
        self.name = name
        self.length = 0
        self.rounds: dict[int, Round] = {}
        self.offences: dict[int, Offence] = {}
        """The standing penalties that were given away from any recorded match, by entry."""
        self.struck: dict[int, Offence] = {}
        """Those that no longer stand."""
        self.served: frozenset[tuple[str, str, int]] = frozenset()
        """The keys of the penalties that have been served by hand."""
        self.calls: dict[int, Call] = {}
        self.given_in: dict[int, int] = {}
        """By a penalty's entry: that of the call in which it was given or referred."""
        self.referrals: dict[int, Referral] = {}
        self.roster = Roster()
        self.requests: dict[tuple[str, str, str], int] = {}
        """The last entry that each request id made."""

    def copy(self) -> Self:
        """A copy to add entries to, so that whoever is reading this one sees no change."""
        twin = copy.copy(self)
        twin.rounds = {
            n: replace(e, extensions=dict(e.extensions), states=dict(e.states))
            for n, e in self.rounds.items()
        }
        twin.calls, twin.referrals = dict(self.calls), dict(self.referrals)
        twin.offences, twin.requests = dict(self.offences), dict(self.requests)
        twin.struck, twin.given_in = dict(self.struck), dict(self.given_in)
        return twin

    def add(self, entry: log.TournamentEntry) -> None:
        change, number = entry.change, self.length + 1
        match change:
            case Settings():
                self.settings = change
            case _ if not self.length:
                raise FormatError("has the wrong kind for its place")
            case RoundSettings():
                self._round(change.round).own = change
            case log.RoundDeleted():
                self.rounds.pop(change.round, None)
            case log.Paired():
                self._round(change.round).pair(change, entry.time)
            case log.Renamed():
                self._rename(dict(change.players))
            case log.Started():
                self._round(change.round).started = change.at
            case log.Extended():
                more = Extension(entry.time, change.minutes)
                self._round(change.round).extend(change.table, more)
            case log.ExtensionStruck():
                self._round(change.round).strike_extension(change.table)
            case log.Reported():
                self._round(change.round).report(change, entry.time)
            case log.Attended():
                judge = entry.by if change.present else None
                self._round(change.round).mark(change.table, judge=judge, judge_since=entry.time)
            case log.Covered():
                self._round(change.round).mark(change.table, covering=change.judge)
            case log.HeroesListed() | log.Ranked() | log.Decklist():
                self._enrol(change)
            case _:
                self._add_ruling(entry, number)
        self.length = number
        if entry.request:
            self.requests[entry.by.request_key(entry.request)] = number

    def _add_ruling(self, entry: log.TournamentEntry, number: int) -> None:
        match change := entry.change:
            case log.Penalised():
                self.offences[number] = self.offence(change, entry.time, entry.by, number)
            case log.Served():
                key = {(change.player, change.infraction, change.given)}
                self.served = self.served | key if change.served else self.served - key
            case log.Called():
                self.calls[number] = Call(number, entry.time, entry.by, change)
                self.given_in |= dict.fromkeys(change.penalties, number)
                round_ = self._round(change.round)
                if change.minutes:
                    round_.extend(change.table, Extension(entry.time, change.minutes, number))
                if (there := round_.state(change.table).judge) and there.is_same(entry.by):
                    round_.mark(change.table, judge=None)
            case log.Referred():
                self.referrals[number] = Referral(number, entry.time, entry.by, change)
            case log.Decided() if referral := self.referrals.get(change.referral):
                self.referrals[referral.entry] = replace(
                    referral, decided=change, decided_at=entry.time
                )
                if given_then := self.offences.get(change.penalty):
                    self.given_in[change.penalty] = referral.referred.call
                    sender = referral.judge.title
                    self.offences[change.penalty] = replace(given_then, referred_by=sender)
            case log.Struck() if call := self.calls.pop(change.entry, None):
                given, table = self._round(call.called.round).extensions, call.called.table
                given[table] = tuple(e for e in given.get(table, ()) if e.call != call.entry)
                kept = self.referrals.items()
                self.referrals = {n: e for n, e in kept if e.referred.call != call.entry}
            case log.Struck() if offence := self.offences.pop(change.entry, None):
                strike = Strike(entry.time, entry.by, change.reason)
                self.struck[change.entry] = replace(offence, strike=strike)

    def _enrol(self, change: log.HeroesListed | log.Ranked | log.Decklist) -> None:
        roster = self.roster = self.roster.copy()
        if isinstance(change, log.Decklist):
            roster.put(replace(roster.of(change.player), decklist=change))
        elif isinstance(change, log.HeroesListed):
            for player, hero in change.heroes:
                roster.put(replace(roster.of(player), hero=hero))
        else:
            for player, standing in change.standings:
                roster.put(replace(roster.of(player), standing=standing))

    def _rename(self, players: Mapping[Player, Player]) -> None:
        names = {str(was): str(now) for was, now in players.items()}

        def renamed(some: tuple[Player, ...]) -> tuple[Player, ...]:
            return tuple(players.get(each, each) for each in some)

        for each in self.rounds.values():
            tables = each.tables.items()
            each.tables = {n: structs.replace(e, players=renamed(e.players)) for n, e in tables}
            each.byes = renamed(each.byes)
            each.seated = {names.get(name, name): table for name, table in each.seated.items()}
        for offences in (self.offences, self.struck):
            for number, offence in offences.items():
                if offence.player in names:
                    offences[number] = replace(offence, player=names[offence.player])
        for number, referral in self.referrals.items():
            if (penalty := referral.referred.penalty) and penalty.player in names:
                penalty = structs.replace(penalty, player=names[penalty.player])
                referred = structs.replace(referral.referred, penalty=penalty)
                self.referrals[number] = replace(referral, referred=referred)
        self.served = frozenset((names.get(e[0], e[0]), e[1], e[2]) for e in self.served)
        self.roster = self.roster.renamed(players)

    def offence(self, given: log.Penalised, time: int, judge: Recorder, entry: int) -> Offence:
        return Offence(
            given.player,
            given.infraction,
            Sanction(given.severity, given.turns),
            time,
            judge,
            given.reason,
            given.circumstance,
            given.deferred,
            given.round,
            self._round(given.round).seated.get(given.player, 0),
            entry=EntryNumber(entry),
        )

    def _round(self, number: int) -> Round:
        return self.rounds.setdefault(number, Round(RoundSettings(number)))

    def paired(self, number: int) -> Round:
        """A round that has pairings. 0 stands for the latest."""
        paired = {n: each for n, each in self.rounds.items() if each.tables or each.byes}
        if found := paired.get(number or max(paired, default=0)):
            return found
        which = f"Round {number}" if number else "No round"
        state = "is not paired" if number else "is paired"
        raise TournamentError(f"{which} of {self.name} {state} yet. Import the pairings first.")

    def pairing(self, round_: Round, table: int) -> Pairing:
        if table not in round_.tables:
            raise TournamentError(f"Round {round_.number} of {self.name} has no table {table}.")
        return round_.tables[table]

    def match_name(self, round_: int, table: int) -> str:
        return f"{self.name}/{round_}/{table}"

    def level(self, round_: Round) -> Level:
        return round_.own.level or self.settings.level

    def clock(self, round_: Round, table: int = 0) -> Clock:
        minutes = self.settings.minutes if round_.own.minutes is None else round_.own.minutes
        extension = sum(each.minutes for each in round_.extensions.get(table, ()))
        return Clock(round_.started, minutes, extension)

    def players(self) -> list[Player]:
        """Everyone who has been paired, and then those whom only another file names."""
        paired = dict.fromkeys(p for each in self.rounds.values() for p in each.players())
        entered = {self.roster.of(each).player for each in paired}
        return [*paired, *(each for each in self.roster.entrants if each not in entered)]

    def player(self, text: str, at: Sequence[Player] = ()) -> Player:
        """The one player whom the text means. Those `at` a table come first, also by seat."""
        if seated := dict(zip(SEATS, at, strict=False)).get(text.upper()):
            return seated
        players = self.players()
        fits = matching(players, text)
        is_whole = len(fits) == 1 and spelling(text) in map(spelling, (fits[0].id, fits[0].name))
        fits = fits if is_whole else matching(at, text) or fits
        if len(fits) > 1:
            names = listing([str(each) for each in fits])
            raise TournamentError(f'"{text}" could be {names}. Give more of the name, or the id.')
        if fits:
            return fits[0]
        near = nearest(text, map(str, players))
        advice = f" Did you mean {listing(near)}?" if near else ""
        raise TournamentError(f'No player of {self.name} is called "{text}".{advice}')

    def heroes(self, pairing: Pairing) -> tuple[str, ...]:
        """Each player's hero. A decklist has the whole name, where a file may have only part."""
        known = map(self.roster.of, pairing.players)
        listed = ((each.decklist.hero if each.decklist else "", each.hero) for each in known)
        return tuple(
            whole if whole and (not paired or is_same_hero(whole, paired)) else paired or entered
            for paired, (whole, entered) in zip(pairing.heroes, listed, strict=True)
        )

    def day(self, time: int) -> date:
        return datetime.fromtimestamp(time / 1e6, ZoneInfo(self.settings.time_zone)).date()

    def has_finished(self, round_: Round, table: int, time: int) -> bool:
        return 0 < round_.state(table).finished <= time

    def is_out_of_time(self, round_: Round, table: int, time: int) -> bool:
        clock = self.clock(round_, table)
        return clock.remaining(time) < 0 < clock.minutes

    def has_moved_on(self, round_: Round) -> bool:
        """Whether a later round has started, or was paired after this one was paired and started.

        Rounds that come from one file are paired at the same moment, so none ends another.
        """
        since = max(round_.paired, round_.started)
        later = (each for each in self.rounds.values() if each.number > round_.number)
        return any(each.started or each.paired > since for each in later)
