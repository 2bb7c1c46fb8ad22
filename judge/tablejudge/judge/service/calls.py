"""What the handlers of every service share: roles, and a match under its lock."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from google.protobuf.descriptor import ServiceDescriptor

from tablejudge.judge.desk.verbs import NotPermittedError
from tablejudge.judge.kernel.entry import Role
from tablejudge.judge.kernel.names import fold, listing
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.service import requests
from tablejudge.judge.service.matches import Live, Matches
from tablejudge.judge.service.streams import Streams
from tablejudge.judge.service.tokens import Grant, Tokens
from tablejudge.store.store import Store

T = TypeVar("T")

HEAD_JUDGE = (Role.HEAD_JUDGE,)
JUDGES = (*HEAD_JUDGE, Role.JUDGE)
STAFF = (*JUDGES, Role.SCRIBE)
RECORDERS = (*STAFF, Role.SEAT)
READERS = (*RECORDERS, Role.SPECTATOR)
NO_SCRIBE = "A dealt match has no scribe: its seats declare for themselves."


@dataclass
class Parts:
    """One running service."""

    store: Store
    matches: Matches
    tokens: Tokens
    stopping: bool = False

    @property
    def streams(self) -> Streams:
        return self.matches.streams

    def stop_streams(self) -> None:
        self.stopping = True
        self.matches.wake_all()


class Calls:
    """One service's handlers, each named after its RPC. They know no transport."""

    service: ClassVar[ServiceDescriptor]

    def __init__(self, parts: Parts) -> None:
        self.parts = parts

    async def on(self, name: str, caller: Grant, work: Callable[[Live], T]) -> T:
        """Work on a match that the caller's token opens. Whatever it adds is durable on return."""
        require_match(caller, name)

        def checked(live: Live) -> T:
            self.parts.tokens.check(caller)
            if caller.who.role is Role.SCRIBE and live.match.timeline.setup.dealt:
                raise NotPermittedError(NO_SCRIBE)
            return work(live)

        return await self.parts.matches.run(name, checked)


def require(caller: Grant, roles: Collection[Role], deed: str) -> None:
    if caller.who.role not in roles:
        needed = listing([f"a {role}" for role in roles])
        raise NotPermittedError(f"A {caller.who.role}'s token cannot {deed}. That takes {needed}.")


def require_match(caller: Grant, name: str) -> None:
    if caller.match not in ("", name):
        raise NotPermittedError(f'This token opens only the match "{caller.match}".')


def require_history(live: Live, caller: Grant, deed: str = "see the match's history") -> None:
    """For any call that tells of more than the present state and the score."""
    require(caller, READERS, deed)
    if live.match.viewer(caller.who).restricted:
        raise NotPermittedError(
            f"At {live.match.timeline.setup.level} level only judges and scribes may {deed} until"
            " the result is signed off. The head judge can change that for an event."
        )


def viewer_of(live: Live, caller: Grant, look: bool = False, what: str = "") -> Viewer:
    """The caller's eyes. With `look`, a judge's look at `what` is logged first."""
    viewer = live.match.viewer(caller.who)
    return live.match.look(caller.who, what) if look and not viewer.sees_all else viewer


def seat_in(live: Live, text: str) -> str:
    seats = live.match.timeline.setup.names
    for seat in seats:
        if fold(seat) == fold(text):
            return seat
    raise requests.bad(f"Name a seat of this match: {listing(seats)}.")
