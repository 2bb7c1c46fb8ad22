"""The open dispute of each match. What a match holds is remembered until its log grows."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from tablejudge.judge.desk import verbs
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.mapping import docket_messages, match_messages
from tablejudge.judge.service.repository.matches import PREFIX, CachedMatch, Matches
from tablejudge.store.errors import BrokenChainError
from tablejudge.store.store import Store
from tablejudge.v1.floor_pb2 import OpenDispute

_ASKED_AT_ONCE = 100
_WORD = verbs.DISPUTE.name.encode()


class Disputes:
    def __init__(self, store: Store, matches: Matches) -> None:
        self._store, self._matches = store, matches
        self._searched: dict[str, int] = {}
        self._open: dict[str, OpenDispute] = {}

    async def open(self, grown: Sequence[str]) -> list[OpenDispute]:
        """All of them, the oldest first, after a fresh look at those matches."""
        for start in range(0, len(grown), _ASKED_AT_ONCE):
            some = grown[start : start + _ASKED_AT_ONCE]
            lengths = await asyncio.gather(*(self._store.length(PREFIX + each) for each in some))
            for name, length in zip(some, lengths, strict=True):
                if length > self._searched.get(name, 0):
                    with suppress(
                        BrokenChainError
                    ):  # Nobody can rule there, and its table says so.
                        await self._look(name)
                    self._searched[name] = max(length, self._searched.get(name, 0))
        return sorted(self._open.values(), key=lambda each: each.open_time.ToMicroseconds())

    async def _look(self, name: str) -> None:
        """Most matches have no dispute, which their bytes show without a replay."""
        links = await self._store.read(PREFIX + name, self._searched.get(name, 0))
        if name in self._open or await scheduler.run(any, (_WORD in e.body for e in links)):
            if found := await self._matches.run(name, _open_dispute):
                self._open[name] = found
            else:
                self._open.pop(name, None)


def _open_dispute(cached: CachedMatch) -> OpenDispute | None:
    if not (dispute := cached.match.docket.dispute):
        return None
    return OpenDispute(
        reason=docket_messages.dispute_reason(cached.match),
        appellant=docket_messages.appellant(cached.match),
        match=cached.name,
        stage=docket_messages.stage(cached.match, dispute),
        open_time=match_messages.time(cached.match.timeline[dispute.number].time),
    )
