"""A tournament's penalty ledger, which is read from its own log and from its matches.

The matches are the only record of their penalties, so the ledger cannot disagree with them, however
they were written or imported. What each holds is remembered until its log grows.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

from tablejudge.judge.desk.rulings import ledger
from tablejudge.judge.desk.tournament import due, seating
from tablejudge.judge.desk.tournament.log import Player
from tablejudge.judge.desk.tournament.match_context import Offence
from tablejudge.judge.desk.tournament.state import Round, Tournament
from tablejudge.judge.kernel.guide import Severity
from tablejudge.judge.kernel.penalties import PENALTY
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.repository import matches
from tablejudge.judge.service.repository.matches import CachedMatch, Matches
from tablejudge.judge.service.repository.tournaments import Place, Tournaments
from tablejudge.store import chain
from tablejudge.store.chain import Link
from tablejudge.store.errors import BrokenChainError
from tablejudge.store.store import Store

_ASKED_AT_ONCE = 100


@dataclass
class Ledger:
    """The penalties of some of a tournament's players, or of all."""

    offences: list[Offence] = field(default_factory=list)
    """Oldest first."""
    struck: list[Offence] = field(default_factory=list)
    """Those that no longer count, oldest first."""
    damaged: list[Place] = field(default_factory=list)
    """The players' matches that cannot be read."""
    due: defaultdict[str, list[Offence]] = field(default_factory=lambda: defaultdict(list))
    """The penalties that each table serves, by its match's name."""

    def outside(self, place: Place) -> list[Offence]:
        here = place.round.number, place.table
        return [e for e in self.offences if not e.seat or (e.round, e.table) != here]

    def doubts(self, players: Collection[str] | None = None) -> list[str]:
        """A sentence for each damaged match of these players, or of any."""
        return [
            f"The match {each.match} is damaged, so any penalty that {' or '.join(each.players)}"
            " got there is not counted."
            for each in self.damaged
            if players is None or any(player in players for player in each.players)
        ]

    def losers(self, place: Place) -> set[str]:
        """The players who lose the match at a table by the penalties that are due there."""
        if not (there := self.due.get(place.match)):
            return set()
        return due.losers(there, seating.games(place.event, place.round), len(place.paired))

    def unserved(self, place: Place) -> list[Offence]:
        """What a judge has yet to carry out at a table that nobody records.

        A loss needs no more once the table has finished, and a disqualification ends it at once.
        """
        done = self.losers(place) if place.round.state(place.table).finished else ()
        return [
            each
            for each in self.due.get(place.match, ())
            if not (each.served or (each.player in done and each.sanction.severity.loses))
            and each.sanction.severity is not Severity.DISQUALIFICATION
        ]

    def disqualified(self, round_: Round) -> dict[str, int]:
        """The players who are paired in a round although they are out, with their tables."""
        return {
            each.player: round_.seated[each.player]
            for each in self.offences
            if each.sanction.severity is Severity.DISQUALIFICATION
            and each.round < round_.number
            and each.player in round_.seated
        }


@dataclass(frozen=True)
class _Summary:
    """What a ledger needs of one match."""

    length: int
    players: tuple[Player, ...]
    offences: tuple[Offence, ...] = ()
    ended: int = 0
    struck: tuple[Offence, ...] = ()
    damaged: bool = False
    searched_to: Link | None = None
    """Set if the log was only searched for penalties, and had none. `ended` is then unknown."""


class Ledgers:
    def __init__(self, store: Store, in_memory: Matches, tournaments: Tournaments) -> None:
        self._store = store
        self._in_memory = in_memory
        self.tournaments = tournaments
        self._summaries: dict[str, _Summary] = {}
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def holding(self, event: Tournament, players: Collection[str]) -> AsyncIterator[None]:
        """Let one judge at a time weigh and write a player's penalty, so that a repeat counts."""
        async with AsyncExitStack() as held:
            for player in sorted(players):
                lock = self._locks.setdefault((event.name, player), asyncio.Lock())
                await held.enter_async_context(lock)
                if self._store.shared:
                    await held.enter_async_context(self._store.locked(f"{event.name}\n{player}"))
            yield

    async def read(self, event: Tournament, players: Collection[str] | None = None) -> Ledger:
        found, opened = Ledger(), set[str]()
        places = await self.tournaments.opened(event) if players is None else _of(event, players)
        opened.update(each.match for each in places if self._is_known_clean(each))
        places = [each for each in places if each.match not in opened]
        for start in range(0, len(places), _ASKED_AT_ONCE):
            some = places[start : start + _ASKED_AT_ONCE]
            lengths = [self._store.length(matches.PREFIX + each.match) for each in some]
            for place, length in zip(some, await asyncio.gather(*lengths), strict=True):
                if length:
                    opened.add(place.match)
                    summary = await self._summary(place, length)
                    found.offences += summary.offences
                    found.struck += summary.struck
                    found.damaged += [place] * summary.damaged
        struck = sorted((*event.struck.values(), *found.struck), key=lambda each: each.time)
        found.struck = [each for each in struck if players is None or each.player in players]
        every = (*event.offences.values(), *found.offences)
        wanted = [each for each in every if players is None or each.player in players]
        marked = (replace(e, served=True) if e.key in event.served else e for e in wanted)
        found.offences = sorted(marked, key=lambda each: each.time)
        for offence in found.offences:
            for round_, table in due.tables(event, offence):
                place = Place(event, round_, table)
                if not await self._was_decided(place, place.match in opened, offence, found):
                    found.due[place.match].append(offence)
                    break
        return found

    def _is_known_clean(self, place: Place) -> bool:
        """Whether memory shows that the match has no penalty, which spares asking the store."""
        cached = self._in_memory.at_rest(place.match)
        if not (cached and cached.last) or cached.match.docket.penalties:
            return False
        known, length = self._summaries.get(place.match), cached.last.position
        if not known or (known.length, known.players) != (length, place.paired):
            self._summaries[place.match] = _Summary(
                length, place.paired, searched_to=_bare(cached.last)
            )
        return True

    async def _was_decided(
        self, place: Place, opened: bool, offence: Offence, so_far: Ledger
    ) -> bool:
        """Whether a penalty must wait for a later table, because that one cannot serve it."""
        own = [each for each in so_far.due.get(place.match, ()) if each.player == offence.player]
        games = seating.games(place.event, place.round) if own and offence.deferred else 0
        if games and due.losers(own, games, len(place.paired)):
            return True
        if opened and self._summaries[place.match].searched_to:
            self._summaries[place.match] = await self._replayed(place)
        return opened and 0 < self._summaries[place.match].ended < offence.time

    async def _summary(self, place: Place, length: int) -> _Summary:
        known = self._summaries.get(place.match)
        if known and (known.length, known.players) == (length, place.paired):
            return known
        fresh = None
        if known is None or known.searched_to:
            with suppress(BrokenChainError):  # The replay meets the damage too, and reports it.
                fresh = await self._searched(place, known.searched_to if known else None)
        summary = self._summaries[place.match] = fresh or await self._replayed(place)
        return summary

    async def _searched(self, place: Place, last: Link | None) -> _Summary | None:
        """Summarise a match that has no penalty by searching its bytes, which spares a replay.

        Returns None for a match that may have one.
        """
        links = await self._store.read(matches.PREFIX + place.match, last.position if last else 0)
        if await scheduler.run(_mention_a_penalty, links, last):
            return None
        last = links[-1] if links else last
        return _Summary(
            last.position if last else 0, place.paired, searched_to=last and _bare(last)
        )

    async def _replayed(self, place: Place) -> _Summary:
        def summarise(cached: CachedMatch) -> _Summary:
            match, number = cached.match, place.round.number
            given, struck = (
                tuple(replace(each, round=number, table=place.table) for each in some)
                for some in (ledger.offences(match), ledger.struck(match))
            )
            ended = ledger.ended_at(match)
            return _Summary(match.timeline.last, place.paired, given, ended, struck)

        try:
            return await self.tournaments.visit(place, summarise) or _Summary(0, place.paired)
        except BrokenChainError:
            length = await self._store.length(matches.PREFIX + place.match)
            return _Summary(length, place.paired, damaged=True)


def _of(event: Tournament, players: Collection[str]) -> list[Place]:
    """The tables of these players, found without going through a whole hall's."""
    return [
        Place(event, round_, table)
        for _, round_ in sorted(event.rounds.items())
        for table in sorted({round_.seated.get(each, 0) for each in players})
        if table in round_.tables
    ]


def _bare(link: Link) -> Link:
    """Without its body, which a search that goes on from it does not need."""
    return link._replace(body=b"")


def _mention_a_penalty(links: list[Link], last: Link | None) -> bool:
    return any(PENALTY.name.encode() in link.body for link in chain.checked(links, last))
