"""An entry of the log: a declaration, its verdict and its facts."""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from operator import attrgetter
from typing import TypeVar

import msgspec

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.errors import FormatError
from tablejudge.judge.kernel.facts import EVERYONE, NOBODY, Audience, Fact, Step, Stored
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber

__all__ = ["Document", "Seat", "Setup"]

FORMAT_VERSION = 2
_NAME = attrgetter("name")


class Policy(StrEnum):
    RECORD = "record"
    ENFORCE = "enforce"


class Level(StrEnum):
    """A rules enforcement level."""

    CASUAL = "casual"
    COMPETITIVE = "competitive"
    PROFESSIONAL = "professional"


class Seat(Stored, frozen=True):
    name: str
    hero: str = ""
    deck: tuple[str, ...] = ()


class Document(Stored, frozen=True):
    """A file of the organiser's or a player's, such as a roster, less comments and blank lines."""

    name: str
    lines: tuple[str, ...]
    places: tuple[str, ...] = ()
    """Where each line came from, for errors. It is not kept once the match is set up."""
    audience: Audience = NOBODY

    def placed(self) -> Iterator[tuple[str, str]]:
        """Each line with its place, such as "red.txt, line 3"."""
        places = self.places or (f"{self.name}, line {n + 1}" for n in range(len(self.lines)))
        return zip(places, self.lines, strict=True)


class Setup(Stored, frozen=True):
    """Everything that a match is created from, as its log stores it.

    The decks, documents, seed and secret must not be shown to every viewer.
    """

    game: str
    seats: tuple[Seat, ...]
    policy: Policy
    dealt: bool = False
    rules: str = ""
    options: tuple[tuple[str, str], ...] = ()
    documents: tuple[Document, ...] = ()
    after_nonces: bool = False
    seed: str = ""
    salt: str = ""
    """Hashed with the seed, so that nobody can find a guessable seed from its commitment."""
    secret: str = ""
    """The key from which each viewer's handles for cards are derived."""
    level: Level | None = None
    """None for a match that is part of no tournament."""
    seed_given: bool = False
    """The header gave the seed. Version 0.1.0 did not store this, so read `seed_chosen`."""

    @property
    def seed_chosen(self) -> bool:
        """Whether a person chose the seed, and so could know the deal.

        Version 0.1.0 did not store that, but the seeds that it made are 32 hex digits.
        """
        return self.seed_given or bool(self.seed and not re.fullmatch("[0-9a-f]{32}", self.seed))

    @property
    def fixed(self) -> tuple[object, ...]:
        """What no amend may change, because tokens and the published commitment depend on it."""
        return self.game, self.names, self.dealt, self.after_nonces, self.seed, self.salt

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(_NAME, self.seats))

    def option(self, name: str) -> str:
        """The value of an option, or "".

        A match stores every option that has choices, so a later change of default cannot reach it.
        """
        return dict(self.options).get(name, "")

    def document(self, name: str) -> Document | None:
        return next((each for each in self.documents if each.name == name), None)


class Outcome(StrEnum):
    """How a line was judged, from best to worst. A line takes the outcome of its worst finding."""

    LEGAL = "legal"
    UNVERIFIED = "unverified"
    CONTRADICTION = "contradiction"
    ILLEGAL = "illegal"
    UNREADABLE = "unreadable"
    FAILED = "failed"


WRONG = (Outcome.ILLEGAL, Outcome.CONTRADICTION)
"""The outcomes that say that a line breaks a rule or differs from the record."""


class Finding(Stored, frozen=True):
    outcome: Outcome
    message: str
    rule: str = ""
    audience: Audience = EVERYONE
    """The seats that are told of it. Judges are always told, so it must not quote a secret."""
    bears_on: tuple[str, ...] = ()
    """The only seats whose scores an unverified result can have made wrong. With none, any."""


class Check(Stored, frozen=True):
    """How to ask about the default with this text, and the line that corrects it."""

    text: str
    question: str
    correction: str
    assumes_no: bool = False


class Verdict(Stored, frozen=True):
    findings: tuple[Finding, ...] = ()
    """The worst first."""
    rests_on: tuple[str, ...] = ()
    """The position's defaults that the line's result rests on."""
    checks: tuple[Check, ...] = ()

    @property
    def outcome(self) -> Outcome:
        return self.findings[0].outcome if self.findings else Outcome.LEGAL


class Role(StrEnum):
    HEAD_JUDGE = "head judge"
    JUDGE = "judge"
    SCRIBE = "scribe"
    SEAT = "seat"
    TABLE_SCREEN = "table screen"
    SPECTATOR = "spectator"
    BROADCAST = "broadcast"


_UNIQUE_ID = re.compile("[0-9a-fA-F-]{24}")


class Recorder(Stored, frozen=True):
    """Who made an entry, or is asking. `id` names the token and is not a secret."""

    role: Role
    id: str = ""
    seat: str = ""
    name: str = ""
    """The holder's name at the time. It can change, so compare recorders with `is_same`."""

    @property
    def title(self) -> str:
        """What a ledger or a report calls them."""
        return self.name or (
            self.role if self.role is Role.HEAD_JUDGE else f"{self.role} {self.id}"
        )

    def is_same(self, other: "Recorder") -> bool:
        return (self.role, self.id, self.seat) == (other.role, other.id, other.seat)

    @property
    def judges(self) -> bool:
        return self.role in (Role.HEAD_JUDGE, Role.JUDGE)

    def request_key(self, request: str) -> tuple[str, str, str]:
        """The key under which this recorder's request id is remembered.

        It includes the token, because two tokens may both number their requests from 1. An id that
        begins with a UUID or a hash is never repeated by accident, so its key leaves the token out.
        A file that is recorded again under a new token then adds no line twice. The key always
        includes the seat, so no seat can reach another's ids.
        """
        return self.seat, "" if _UNIQUE_ID.match(request) else self.id, request


class Kind(StrEnum):
    SETUP = "setup"
    POSITION = "position"
    PLAY = "play"
    REWIND = "rewind"
    AMEND = "amend"
    LOOK = "look"
    DESK = "desk"
    """A line about the match, such as a dispute or a signature. No rewind takes it back."""


class Said(Stored, frozen=True):
    """The table talk that a line was read from. It is as private as the typed line.

    The words that are sent at one time are called a breath, and may be read as several lines.
    """

    words: str
    lines: tuple[str, ...] = ()
    """Every line that the breath was read as, in order."""
    notes: tuple[str, ...] = ()
    choices: tuple[tuple[str, ...], ...] = ()
    """The readings on offer, if the words had several or a doubtful one."""
    questions: tuple[str, ...] = ()
    follows: EntryNumber = NO_ENTRY
    """The entry of the breath's first line, if this is a later one."""
    settles: EntryNumber = NO_ENTRY
    """If these words picked one of the readings on offer, the entry that offered them."""
    waits: bool = False
    """The words are about a play that is still to be said."""


class Line(Stored, frozen=True):
    """A line as it was typed, in full canonical form, and with its secrets masked.

    Only its recorder and the seats in `insiders` may see any form but the masked one.
    """

    typed: str = ""
    label: str = ""
    full: Declaration | None = None
    masked: Declaration | None = None
    """None if every seat is an insider, in which case the full form is public."""
    insiders: Audience = NOBODY
    said: Said | None = None

    @property
    def public(self) -> Declaration | None:
        return self.full if self.insiders == EVERYONE else self.masked


class Entry(Stored, frozen=True):
    number: EntryNumber
    parent: EntryNumber
    """The entry whose state this one starts from. Only an undo, rewind or amend branches."""
    kind: Kind
    time: int
    """Microseconds since 1970, UTC."""
    recorder: Recorder
    engine: str
    line: Line = Line()
    verdict: Verdict = Verdict()
    applied: bool = False
    steps: tuple[Step, ...] = ()
    request: str = ""
    amendment: EntryNumber = NO_ENTRY
    """The amend or rewind that caused this line to be decided again, or to be put in."""
    ruling: EntryNumber = NO_ENTRY
    """The `judge apply` or `allow` entry that caused this one."""
    replaces: EntryNumber = NO_ENTRY
    """The entry that this one stands in for after an amend."""
    setup: Setup | None = None
    """Held by the first entry, and by an amend of the set-up. Neither has a parent."""
    format: int = 0
    """The version of the stored format. Only the first entry of a stream states it."""

    @property
    def previous(self) -> EntryNumber:
        """The entry before it in the log. That is its parent, unless it begins a branch."""
        return EntryNumber(self.number - 1)

    @property
    def facts(self) -> Iterator[Fact]:
        return (fact for step in self.steps for fact in step.facts)

    @property
    def is_move(self) -> bool:
        """Whether it is a line of the game, as opposed to a line about the log."""
        return self.kind in (Kind.POSITION, Kind.PLAY)


S = TypeVar("S", bound=Stored)


def reader(kind: type[S]) -> Callable[[bytes], S]:
    """Reads the stored bodies of one kind of stream, and stops at any from a later format."""
    read = msgspec.json.Decoder(kind).decode

    def decode(body: bytes) -> S:
        try:
            stored = read(body)
        except msgspec.DecodeError as error:
            problem = f"is not understood by this version of Tablejudge ({error})"
            raise FormatError(problem) from error
        if (version := getattr(stored, "format", 0)) > FORMAT_VERSION:
            raise FormatError(f"has format {version}, which needs a later Tablejudge")
        return stored

    return decode


encode = msgspec.json.Encoder().encode
decode = reader(Entry)
