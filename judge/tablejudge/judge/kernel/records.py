"""Records: a game's typed data that is neither a card nor a public number."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, TypeVar

import msgspec
from msgspec import Raw
from msgspec.json import Decoder, encode

from tablejudge.judge.kernel.errors import FormatError
from tablejudge.judge.kernel.facts import EVERYONE, NOBODY, Audience, Held, Noted
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.state import Foreseen, State

__all__ = ["PublicRecord", "Record", "stored"]


class Record(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    gc=False,
):
    """Private unless it says otherwise. Its field names and defaults are part of the log."""

    id: ObjectId = NO_OBJECT
    indexed: ClassVar[bool] = False
    """The game's `Table.memo` is worked out from records of this kind, so a change clears it."""

    def audience(self) -> Audience:
        return NOBODY


R = TypeVar("R", bound=Record)
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Schema(NamedTuple):
    """How a kind of record is stored."""

    name: str
    version: int = 1
    upgrades: tuple[Upgrade, ...] = ()


SCHEMAS: dict[type[Record], Schema] = {}


def stored(name: str, *upgrades: Upgrade) -> Callable[[type[R]], type[R]]:
    """Give a record its name in the log, so that its class can be renamed.

    A record with no upgrades is version 1. Each upgrade turns the JSON of one version into that of
    the next, and is run when an older record is read.
    """

    def register(kind: type[R]) -> type[R]:
        SCHEMAS[kind] = Schema(name, 1 + len(upgrades), upgrades)
        return kind

    return register


@cache
def schema_of(kind: type[Record]) -> Schema:
    """A plug-in's record that gives no name is stored under that of its class."""
    return SCHEMAS.get(kind) or Schema(kind.__name__)


class PublicRecord(Record, frozen=True):
    def audience(self) -> Audience:
        return EVERYONE


@stored("Default")
class Default(PublicRecord, frozen=True):
    """Something about the position that nobody stated. The subject is a value or zone.

    One with a `question` is listed only by a line that relies on it. Any other is listed by every
    line that looks at its subject.
    """

    subject: str
    text: str
    question: str = ""
    """The answer yes confirms it, unless it `assumes_no`."""
    correction: str = ""
    """The line for the other answer. It may end in `N` or `CARDS`, which is to be filled in."""
    assumes_no: bool = False


@stored("Nonce")
class Nonce(PublicRecord, frozen=True):
    seat: str
    text: str


_ID = attrgetter("id")


@cache
def _decoder(kind: type[Record]) -> Decoder[Record]:
    return Decoder(kind)


def _decode(kind: type[Record], held: Held) -> Record:
    schema = schema_of(kind)
    if held.version == schema.version:
        return _decoder(kind).decode(held.fields)
    if held.version > schema.version:
        raise FormatError(f"has a {schema.name} record that needs a later Tablejudge")
    fields = msgspec.json.decode(held.fields)
    for upgrade in schema.upgrades[held.version - 1 :]:
        fields = upgrade(fields)
    return _decoder(kind).decode(encode(fields))


class Records(dict[type[Record], tuple[Any, ...]]):
    """The records during one line, oldest first by kind. Only their net change is logged.

    Rules read records hundreds of times a line, so a read is a plain look-up.
    """

    __slots__ = ("_changes", "_state")

    def __init__(self, state: State, held: "Records | None" = None) -> None:
        super().__init__(held or state.decoded)
        self._state = state
        self._changes: dict[type[Record], dict[ObjectId, Record | None]] = defaultdict(dict)

    def __missing__(self, kind: type[Record]) -> tuple[Any, ...]:
        state, name = self._state, schema_of(kind).name
        held = state.records.get(name, {})
        state.foreseen.setdefault(name, Foreseen(kind))
        found = tuple([_decode(kind, held[number]) for number in sorted(held)])
        self[kind] = state.decoded[kind] = found
        return found

    def add(self, record: R) -> R:
        """Open a record whose id is the highest so far."""
        kind = type(record)
        self[kind] += (record,)
        self._changes[kind][record.id] = record
        return record

    def put(self, record: R) -> R:
        """Replace the record with its id, or open it again."""
        kind, number = type(record), record.id
        held = self[kind]
        if held and held[-1].id == number:
            self[kind] = held[:-1] + (record,)  # noqa: RUF005 (unpacking would build a list)
        else:
            self[kind] = tuple(sorted([*[e for e in held if e.id != number], record], key=_ID))
        self._changes[kind][number] = record
        return record

    def drop(self, records: Sequence[Record]) -> None:
        """Close some records, which must all be of one kind."""
        kind, gone = type(records[0]), dict.fromkeys(map(_ID, records))
        held = self[kind]
        self[kind] = () if held == records else tuple([e for e in held if e.id not in gone])
        self._changes[kind].update(gone)

    def copy(self) -> "Records":
        twin = Records(self._state, self)
        for kind, changes in self._changes.items():
            twin._changes[kind] = changes.copy()
        return twin

    def facts(self) -> list[Noted]:
        facts, state = [], self._state
        for kind, changes in self._changes.items():
            name, version, _ = schema_of(kind)
            before = state.records.get(name)
            if not (before or self[kind]):  # They were opened and closed within the line.
                continue
            was, held, closed = before or {}, {}, []
            for number, record in changes.items():
                if record is not None:
                    now = Held(Raw(encode(record)), record.audience(), version)
                    if now != was.get(number):
                        held[number] = now
                elif number in was:
                    closed.append(number)
            if held or closed:
                facts.append(Noted(name, held, tuple(closed)))
                state.foreseen[name] = Foreseen(kind, before, facts[-1], self[kind])
        return facts
