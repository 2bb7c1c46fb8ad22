"""Facts: the only things that change a match. Their stored form is the log format."""

from enum import StrEnum
from typing import Annotated, cast

from msgspec import Meta, Raw, Struct

from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber, ObjectId

__all__ = ["DRAW", "EVERYONE", "NOBODY", "Audience", "Definition", "Ended", "Origin", "Part"]

Audience = tuple[str, ...]
"""The seats that may see something."""

EVERYONE: Audience = ("*",)
NOBODY: Audience = ()
UNKNOWN = ""
"""The definition of a card that nobody has named."""
MAX_THINGS = 5_000


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The base class of everything in an entry.

    An unknown field, as from a later format, stops the reader rather than being lost. These structs
    hold no cycles, so the garbage collector need not track them. A full hall has millions.
    """


class Terse(Stored, frozen=True, array_like=True):
    """Stored as an array, since an entry has dozens. A new field may only go last."""


class Definition(Stored, frozen=True, cache_hash=True):
    """What is printed on a card. Only the game reads the traits."""

    name: str
    variant: str = ""
    traits: tuple[tuple[str, str], ...] = ()

    @property
    def key(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name


class Part(Terse, frozen=True):
    """One term of a number's working. Its own parts, if any, explain its amount."""

    amount: int
    source: str
    rule: str = ""
    entry: EntryNumber = NO_ENTRY
    parts: tuple["Part", ...] = ()


class _Fact(Terse, frozen=True):
    """The base class of facts. A subclass's tag is its name in the log."""


class Defined(_Fact, frozen=True, tag="defined"):
    """Stores a card's definition in the log, so that a later erratum cannot change this match."""

    definition: Definition
    homemade: bool = False


class Created(_Fact, frozen=True, tag="created"):
    """One thing, or several alike whose ids follow the first's."""

    thing: ObjectId
    owner: str
    zone: str
    card: str = UNKNOWN
    audience: Audience = NOBODY
    count: Annotated[int, Meta(ge=1, le=MAX_THINGS)] = 1

    @property
    def things(self) -> tuple[ObjectId, ...]:
        return cast("tuple[ObjectId, ...]", tuple(range(self.thing, self.thing + self.count)))


class Moved(_Fact, frozen=True, tag="moved"):
    thing: ObjectId
    zone: str
    audience: Audience = NOBODY
    top: bool = False


class Identified(_Fact, frozen=True, tag="identified"):
    """The record learns which card a thing is or, with UNKNOWN, loses track of it."""

    thing: ObjectId
    card: str


class Shown(_Fact, frozen=True, tag="shown"):
    """Some seats see a card for a moment. They can read that in the log, but it stays hidden."""

    thing: ObjectId
    audience: Audience


class Removed(_Fact, frozen=True, tag="removed"):
    thing: ObjectId


class Shuffled(_Fact, frozen=True, tag="shuffled"):
    """A zone gets a new order, listed top first. No viewer is told the order."""

    zone: str
    order: tuple[ObjectId, ...]


class Pooled(_Fact, frozen=True, tag="pooled"):
    """These zones are one pile from now on, which is kept under the first of their keys.

    With none, every seat has its own zones again.
    """

    zones: tuple[str, ...] = ()


class Claimed(_Fact, frozen=True, tag="claimed"):
    """A card in a shared pile becomes that seat's, and so goes to its zones when it leaves."""

    thing: ObjectId
    owner: str


class Chanced(_Fact, frozen=True, tag="chanced"):
    """Chance was asked for, and the dealer or the table answered."""

    purpose: str
    outcome: tuple[int, ...] = ()
    size: int = 0
    """How many places the dealer chose among. It lets the outcome be checked against the seed."""


class ValueSet(_Fact, frozen=True, tag="valueset"):
    key: str
    value: int
    working: tuple[Part, ...] = ()


class Held(Terse, frozen=True):
    """A game's record in encoded form, which is all that the kernel knows of it."""

    fields: Raw
    """A JSON object, which only the game decodes."""
    audience: Audience = NOBODY
    version: int = 1


class Noted(_Fact, frozen=True, tag="noted"):
    """A line's net change to the records of one kind. Those held are new or replaced."""

    kind: str
    held: dict[ObjectId, Held]
    closed: tuple[ObjectId, ...] = ()


class Ended(_Fact, frozen=True, tag="ended"):
    """The match has a winner, which is a seat or DRAW.

    An empty winner reopens the match, as when a fix revives it.
    """

    winner: str


DRAW = "draw"

Fact = (
    Defined
    | Created
    | Moved
    | Identified
    | Shown
    | Removed
    | Shuffled
    | Pooled
    | Claimed
    | Chanced
    | ValueSet
    | Noted
    | Ended
)


class Origin(StrEnum):
    DECLARED = "declared"
    DERIVED = "derived"
    ASSUMED = "assumed"
    OBSERVED = "observed"
    RULED = "ruled"


class Step(Terse, frozen=True):
    """Facts under a cause that a player would name. The cause is public."""

    cause: str
    origin: Origin = Origin.DERIVED
    rule: str = ""
    facts: tuple[Fact, ...] = ()
