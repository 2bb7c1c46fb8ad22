"""Tournaments in memory, and the tables at which their matches are played."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import TypeVar

from tablejudge.judge.desk.match import Match, now
from tablejudge.judge.desk.tournament import appeals, log, seating
from tablejudge.judge.desk.tournament.log import Change, Player, Status, TournamentEntry
from tablejudge.judge.desk.tournament.match_context import Offence, TournamentContext
from tablejudge.judge.desk.tournament.state import SEATS, Round, Tournament, event_name, place_of
from tablejudge.judge.kernel.entry import FORMAT_VERSION, Recorder, Setup
from tablejudge.judge.kernel.errors import FormatError
from tablejudge.judge.kernel.facts import DRAW
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.notation.header import Header
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.repository.matches import CachedMatch, Matches
from tablejudge.store.errors import BrokenChainError

PREFIX = "event/"
_READ_AT_ONCE = 16

T = TypeVar("T")


@dataclasses.dataclass(frozen=True)
class Place:
    """One table of one round."""

    event: Tournament
    round: Round
    table: int

    @property
    def match(self) -> str:
        return self.event.match_name(self.round.number, self.table)

    @property
    def title(self) -> str:
        """As a judge would say it."""
        return f"table {self.table} of round {self.round.number}"

    @property
    def paired(self) -> tuple[Player, ...]:
        return self.event.pairing(self.round, self.table).players

    @property
    def players(self) -> list[str]:
        return [str(each) for each in self.paired]

    def prepare(self, asked: Header, heroes: Sequence[str] = ()) -> Setup:
        return seating.prepare(self.event, self.round, self.table, asked, heroes)

    def seated(self, match: Match) -> dict[str, Player]:
        """Each seat's player. Version 0.1.0 took any names for seats, in the pairing's order."""
        seats = match.timeline.setup.names
        return dict(zip(seats, seating.players_at(seats, self.paired) or self.paired, strict=False))

    def lend_to(
        self,
        cached: CachedMatch,
        elsewhere: Sequence[Offence] | None = None,
        doubts: Sequence[str] = (),
    ) -> None:
        """Tell the match its players and its clock, unless it has been told the same already."""
        match = cached.match
        result = match.timeline.state.winner
        sources = self.event.length, match.timeline.setup_since, elsewhere, doubts, result
        if sources == cached.placed_by:
            return
        cached.placed_by = sources
        judge = self.round.state(self.table).judge
        match.tournament = TournamentContext(
            self.event.settings.time_zone,
            self.event.settings.open_records,
            {seat: str(player) for seat, player in self.seated(match).items()},
            self.event.clock(self.round, self.table),
            self.round.extensions.get(self.table, ()),
            elsewhere,
            doubts,
            judge.title if judge else "",
            self._ended(match),
            appeals.told_at(self.event, self.round.number, self.table),
            [
                each
                for each in self.event.offences.values()
                if (each.round, each.table) == (self.round.number, self.table)
            ],
        )

    def _ended(self, match: Match) -> str:
        """As on the floor, a record's own result comes before one that was reported."""
        state, told = self.round.state(self.table), []
        result = match.timeline.state.winner or state.winner
        reported = dict(zip(SEATS, self.paired, strict=False))
        winner = (self.seated(match) if match.timeline.state.winner else reported).get(result)
        if winner and state.winner:
            told.append(f"{winner.name} won.")
        elif state.status is Status.FINISHED:
            told.append("The match is a draw." if result == DRAW else "The match is over.")
        if self.event.has_moved_on(self.round):
            told.append(f"Round {self.round.number} is over.")
        return " ".join(told)


class Tournaments:
    """A tournament that has been handed out never changes, so work on a thread may read it."""

    def __init__(self, matches: Matches) -> None:
        self._matches = matches
        self._folded: dict[str, Tournament] = {}

    async def find(self, name: str) -> Tournament | None:
        bodies = await self._matches.streams.read(PREFIX + name)
        return await self._current(name, bodies) if bodies else None

    async def get(self, name: str) -> Tournament:
        """A phone curls an apostrophe and a shell does not, so the name may be spelt loosely."""
        name = event_name(name)
        if event := await self.find(name):
            return event
        alike = [each for each in await self.names() if fold(each) == fold(name) != ""]
        if len(alike) == 1 and (event := await self.find(alike[0])):
            return event
        message = f'There is no event called "{name}". `tablejudge event list` lists them.'
        raise ApiError(Reason.NOT_FOUND, message)

    async def names(self) -> list[str]:
        return [name.removeprefix(PREFIX) for name in await self._matches.streams.names(PREFIX)]

    async def _current(self, name: str, bodies: Sequence[bytes]) -> Tournament:
        event = self._folded.get(name) or Tournament(name)
        if event.length < len(bodies):
            event = await scheduler.run(_folded, event, bodies)
            if event.length > self._folded.get(name, Tournament(name)).length:
                self._folded[name] = event
        return event

    async def change(
        self,
        name: str,
        who: Recorder,
        decide: Callable[[Tournament], Sequence[Change]],
        request: str = "",
        *,
        dry_run: bool = False,
    ) -> Tournament:
        """Append the changes that `decide` returns, unless that request has been carried out.

        A dry run returns the tournament as it would be, and stores nothing.
        """

        def decided(event: Tournament) -> list[bytes]:
            changes = () if who.request_key(request) in event.requests else decide(event)
            time, version = now(), 0 if event.length else FORMAT_VERSION
            return [log.encode(TournamentEntry(e, time, who, request, version)) for e in changes]

        async def entries(bodies: tuple[bytes, ...]) -> list[bytes]:
            return await scheduler.run(decided, await self._current(name, bodies))

        if dry_run:
            bodies = tuple(await self._matches.streams.read(PREFIX + name))
            stored = await self._current(name, bodies)
            new = await scheduler.run(decided, stored)
            return await scheduler.run(_folded, stored, (*bodies[: stored.length], *new))
        await self._matches.streams.update(PREFIX + name, entries)
        return await self.get(name)

    async def place(self, match: str, *, creating: bool = False) -> Place | None:
        """The table at which a match is played, or None if it belongs to no event."""
        named = place_of(match)
        if not named or not (event := await self.find(named[0])):
            return None
        _, number, table = named
        if creating:
            event.pairing(event.paired(number), table)
        round_ = event.rounds.get(number)
        return Place(event, round_, table) if round_ and table in round_.tables else None

    async def matches(self, event: str) -> list[str]:
        """The matches that are named after an event, less those of one whose name begins so."""
        names = await self._matches.names(f"{event}/")
        others = {each for each in await self.names() if each.startswith(f"{event}/")}
        return [each for each in names if each.rsplit("/", 2)[0] not in others]

    async def opened(self, event: Tournament, round_: int = 0) -> list[Place]:
        """The tables whose matches exist, in one round or, with 0, in all of them."""
        names = await self._matches.names(f"{event.name}/{round_}/" if round_ else f"{event.name}/")
        return [
            Place(event, event.rounds[number], table)
            for name, number, table in sorted(filter(None, map(place_of, names)))
            if name == event.name
            and number in event.rounds
            and table in event.rounds[number].tables
        ]

    async def open_tables(self, event: Tournament, round_: int) -> set[int]:
        """The numbers of a round's tables whose matches exist."""
        return {each.table for each in await self.opened(event, round_)}

    async def visit(self, place: Place, work: Callable[[CachedMatch], T]) -> T | None:
        """Work on the match at a table, if there is one. The caller has checked who may."""

        def placed(cached: CachedMatch) -> T:
            place.lend_to(cached)
            return work(cached)

        try:
            return await self._matches.run(place.match, placed)
        except ApiError as error:
            if error.reason is not Reason.NOT_FOUND:
                raise
        return None

    async def read_each(
        self, places: Sequence[Place], read: Callable[[Place, CachedMatch], T]
    ) -> dict[int, T | BrokenChainError]:
        """What `read` makes of the matches at some tables of a round, by table.

        Those that are in memory are read several at a time, to spare a thread for each.
        """
        found: dict[int, T | BrokenChainError] = {}
        named = {each.match: each for each in places}

        def placed(cached: CachedMatch) -> T:
            named[cached.name].lend_to(cached)
            return read(named[cached.name], cached)

        for start in range(0, len(places), _READ_AT_ONCE):
            some = places[start : start + _READ_AT_ONCE]
            ready = await self._matches.read_at_rest([each.match for each in some], placed)
            for place in some:
                try:
                    if place.match in ready:
                        found[place.table] = ready[place.match]
                    elif (each := await self.visit(place, placed)) is not None:
                        found[place.table] = each
                except BrokenChainError as error:
                    found[place.table] = error
        return found


def _folded(known: Tournament, bodies: Sequence[bytes]) -> Tournament:
    event = known.copy()
    for body in bodies[event.length :]:
        try:
            event.add(log.decode(body))
        except FormatError as error:
            raise BrokenChainError(PREFIX + event.name, event.length + 1, str(error)) from error
    return event
