"""What the handlers of every service share: their dependencies, and a match under its lock."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, TypeVar

from google.protobuf.descriptor import ServiceDescriptor

from tablejudge.judge.desk import new_match
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.tournament import carried
from tablejudge.judge.desk.tournament.match_context import Offence
from tablejudge.judge.desk.tournament.state import Tournament
from tablejudge.judge.desk.verbs import NotPermittedError
from tablejudge.judge.kernel.entry import Role
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.ids import FIRST_ENTRY
from tablejudge.judge.notation.header import Header
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.auth.roles import NO_SCRIBE, require_everywhere, require_match
from tablejudge.judge.service.auth.tokens import Grant, Tokens
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.repository.disputes import Disputes
from tablejudge.judge.service.repository.ledgers import Ledgers
from tablejudge.judge.service.repository.matches import CachedMatch, Matches, Work
from tablejudge.judge.service.repository.streams import Streams
from tablejudge.judge.service.repository.tournaments import Tournaments
from tablejudge.store.store import Store

T = TypeVar("T")


@dataclass
class Dependencies:
    """The parts of one running service that its handlers share."""

    store: Store
    matches: Matches
    tokens: Tokens
    stopping: bool = False
    in_memory: bool = False
    """It keeps nothing and serves one command, as for `tablejudge replay`."""

    @property
    def streams(self) -> Streams:
        return self.matches.streams

    @cached_property
    def tournaments(self) -> Tournaments:
        return Tournaments(self.matches)

    @cached_property
    def ledgers(self) -> Ledgers:
        return Ledgers(self.store, self.matches, self.tournaments)

    @cached_property
    def disputes(self) -> Disputes:
        return Disputes(self.store, self.matches)

    def stop_streams(self) -> None:
        self.stopping = True
        self.matches.wake_all()


class Servicer:
    """One service's handlers, each named after its RPC. They know no transport."""

    service: ClassVar[ServiceDescriptor]

    def __init__(self, deps: Dependencies) -> None:
        self.deps = deps

    async def event(
        self, name: str, caller: Grant, roles: Collection[Role], deed: str
    ) -> Tournament:
        require_everywhere(caller, roles, deed)
        return await self.deps.tournaments.get(name)

    async def on(
        self,
        name: str,
        caller: Grant,
        work: Work[T],
        *,
        with_ledger: bool = False,
        gathered: bool = False,
        public: bool = False,
    ) -> T:
        """Work on a match that the caller's token opens. Whatever it adds is durable on return.

        Work that weighs a penalty needs the players' ledger from the rest of their event. Only
        `public` work is open to a broadcast token, since any other would get round its delay.
        """
        require_match(caller, name)
        if caller.who.role is Role.BROADCAST and not public:
            raise NotPermittedError("A broadcast token sees a match only through GetBroadcast.")
        place = await self.deps.tournaments.place(name) if "/" in name else None
        elsewhere: Sequence[Offence] | None = None
        doubts: Sequence[str] = ()
        if place and with_ledger:
            ledger = await self.deps.ledgers.read(place.event, place.players)
            elsewhere, doubts = ledger.outside(place), ledger.doubts()

        def checked(cached: CachedMatch) -> T:
            self.deps.tokens.check(caller)
            if caller.who.role is Role.SCRIBE and cached.match.timeline.setup.dealt:
                raise NotPermittedError(NO_SCRIBE)
            if place:
                place.lend_to(cached, elsewhere, doubts)
            return work(cached)

        return await self.deps.matches.run(name, checked, gathered=gathered)

    async def create(
        self,
        name: str,
        asked: Header,
        caller: Grant,
        work: Callable[[CachedMatch], T],
        heroes: Sequence[str] = (),
    ) -> T:
        """Make a match, or find that very one there already, and then work on it."""
        require_match(caller, name)
        place = await self.deps.tournaments.place(name, creating=True)
        setup = await scheduler.run(
            lambda: place.prepare(asked, heroes) if place else new_match.prepare(asked)
        )
        if setup.dealt and caller.who.role is Role.SCRIBE:
            raise NotPermittedError(NO_SCRIBE)
        due = (await self.deps.ledgers.read(place.event, place.players)).due[name] if place else []

        def created(cached: CachedMatch) -> T:
            if not cached.exists:
                if setup.seed and setup.level and (place or not self.deps.in_memory):
                    raise SetupError(
                        "A match with a level takes no `seed:`, because whoever chose it could"
                        " know the deal. Leave it out, or use `tablejudge replay`."
                    )
                cached.match = Match.create(setup, caller.who)
                if place:
                    place.lend_to(cached)
                    carried.carry_in(cached.match, due)
            timeline = cached.match.timeline
            stored = [timeline.setup, timeline.setup_at(FIRST_ENTRY)]
            if place and not (asked.decklists or any(seat.deck for seat in asked.seats)):
                # The players' lists may have come in, or changed, since the table was opened.
                stored = [new_match.with_decks_of(setup, each) for each in stored]
            if not any(new_match.fits(setup, each) for each in stored):
                message = (
                    f'A match called "{name}" exists with another header. Use a new name, or'
                    " correct it with `judge amend setup: LINE`."
                )
                raise ApiError(Reason.MATCH_EXISTS, message)
            return work(cached)

        return await self.deps.matches.run(name, created, creating=True)
