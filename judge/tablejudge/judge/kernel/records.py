"""Records: a game's typed data that is neither a card nor a public number."""

from collections.abc import Iterator
from typing import Any, Self, TypeVar, cast

import msgspec

from tablejudge.judge.kernel.facts import EVERYONE, NOBODY, Audience, Changed, Closed, Fact, Opened
from tablejudge.judge.kernel.state import Held, State


class Record(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Private unless it says otherwise. The class's name is its kind in the log."""

    id: int = 0

    def audience(self) -> Audience:
        return NOBODY


class PublicRecord(Record, frozen=True):
    def audience(self) -> Audience:
        return EVERYONE


class Default(PublicRecord, frozen=True):
    """Something about the position that nobody stated. The subject is a value or zone."""

    subject: str
    text: str


class Nonce(PublicRecord, frozen=True):
    seat: str
    text: str


R = TypeVar("R", bound=Record)


class Records:
    """The records during one line. Only their net change is logged, as `facts`."""

    def __init__(self, state: State) -> None:
        self._held = state.records
        self._read: dict[type[Record], dict[int, Record]] = {}

    def copy(self) -> Self:
        twin = type(self)(State(records=self._held))
        twin._read = {kind: records.copy() for kind, records in self._read.items()}
        return twin

    def of(self, kind: type[R]) -> dict[int, R]:
        if kind not in self._read:
            held = self._held.get(kind.__name__, {})
            self._read[kind] = {number: _typed(each, kind) for number, each in held.items()}
        return cast("dict[int, R]", self._read[kind])

    def facts(self) -> Iterator[Fact]:
        for kind, records in self._read.items():
            name = kind.__name__
            before = self._held.get(name, {})
            yield from (Closed(name, number) for number in before if number not in records)
            for number, record in records.items():
                if number not in before:
                    yield Opened(name, number, _plain(record), record.audience())
                elif record != before[number].typed:
                    was = before[number].fields
                    changes = {k: v for k, v in _plain(record).items() if was.get(k) != v}
                    yield Changed(name, number, changes, record.audience())


def _typed(held: Held, kind: type[R]) -> R:
    if held.typed is None:
        held.typed = msgspec.convert(held.fields, kind)
    return cast("R", held.typed)


def _plain(record: Record) -> dict[str, Any]:
    # Through JSON, so that live state holds exactly what a replay will read.
    return msgspec.json.decode(msgspec.json.encode(record), type=dict[str, Any])
