"""Records: a game's typed data that is neither a card nor a public number."""

from typing import Any

import msgspec
from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import astuple

from tablejudge.judge.kernel.facts import EVERYONE, NOBODY, Audience, Changed, Closed, Fact, Opened
from tablejudge.judge.kernel.state import Held, read_fields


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


class Records(dict[type[Record], dict[int, Any]]):
    """The records during one line, by kind and id. Only their net change is logged, as `facts`.

    Rules read records hundreds of times a line, so a read is a plain look-up.
    """

    __slots__ = ("_changed", "_held")

    def __init__(self, held: dict[str, dict[int, Held]]) -> None:
        self._held = held
        self._changed: set[type[Record]] = set()

    def __missing__(self, kind: type[Record]) -> dict[int, Any]:
        records = self[kind] = {}
        if held := self._held.get(kind.__name__):
            for number, each in held.items():
                if each.typed is None:
                    each.typed = _typed(each, kind)
                records[number] = each.typed
        return records

    def changing(self, kind: type[Record]) -> dict[int, Any]:
        self._changed.add(kind)
        return self[kind]

    def copy(self) -> "Records":
        twin = Records(self._held)
        twin.update({kind: records.copy() for kind, records in self.items()})
        twin._changed = self._changed.copy()
        return twin

    def facts(self) -> list[Fact]:
        facts: list[Fact] = []
        for kind in filter(self._changed.__contains__, self):
            name, records = kind.__name__, self[kind]
            before = self._held.get(name, {})
            facts += [Closed(name, number) for number in before if number not in records]
            for number, record in records.items():
                held = before.get(number)
                if held is None:
                    facts.append(Opened(name, number, Raw(encode(record)), record.audience()))
                elif record is not held.typed and record != held.typed:
                    changes = _changes(held.typed, record)
                    facts.append(Changed(name, number, changes, record.audience()))
        return facts


def _typed(held: Held, kind: type[Record]) -> Record:
    if isinstance(held.stored, Raw):
        return msgspec.json.decode(held.stored, type=kind)
    return msgspec.convert(held.stored, kind)


def _changes(was: Any, now: Record) -> dict[str, Any]:
    """Field by field, so that one that goes back to its default is not lost."""
    pairs = zip(now.__struct_encode_fields__, astuple(was), astuple(now), strict=True)
    changed = {name: new for name, old, new in pairs if old is not new and old != new}
    # Through JSON, so that live state holds exactly what a replay will read.
    return read_fields(encode(changed))
