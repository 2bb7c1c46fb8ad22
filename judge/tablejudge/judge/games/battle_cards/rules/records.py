"""What the game remembers beside cards and values. All of it is public."""

from enum import StrEnum

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Origin, Part
from tablejudge.judge.kernel.ids import EntryNumber, ObjectId
from tablejudge.judge.kernel.records import PublicRecord, stored
from tablejudge.judge.kernel.table import Table


class Step(StrEnum):
    """Pickup has no choice in it, so play never waits there."""

    SET_UP = "set-up"
    BATTLE = "battle"
    DISCARD = "discard"


@stored("Turn")
class Turn(PublicRecord, frozen=True):
    number: int
    seat: str
    step: Step
    drawn: tuple[ObjectId, ...] = ()
    """What this turn's Pickup drew."""
    acted: bool = False


class Stage(StrEnum):
    DEFENSE = "defense"
    EFFECTS = "effects"
    RESOLVED = "resolved"


@stored("Attack")
class Attack(PublicRecord, frozen=True):
    """The latest attack. It outlives its resolution, so that it can be explained."""

    seat: str
    target: str
    sword: ObjectId
    entry: EntryNumber
    stage: Stage = Stage.DEFENSE
    shields: tuple[ObjectId, ...] = ()
    effects: tuple[ObjectId, ...] = ()
    """The cards whose effects are still to be declared, in order."""
    working: tuple[Part, ...] = ()

    @property
    def damage(self) -> int:
        return sum(part.amount for part in self.working)


@stored("Chosen")
class Chosen(PublicRecord, frozen=True):
    """This seat has settled its special action card."""

    seat: str


@stored("Emptied")
class Emptied(PublicRecord, frozen=True):
    """A check found this seat's deck empty."""

    seat: str


@stored("Conceded")
class Conceded(PublicRecord, frozen=True):
    seat: str


@stored("DrawOffer")
class DrawOffer(PublicRecord, frozen=True):
    seat: str


@stored("Result")
class Result(PublicRecord, frozen=True):
    reason: str
    by_decks: bool
    """Only a result that the decks gave can be undone by mending a deck."""


@stored("DeckChange")
class DeckChange(PublicRecord, frozen=True):
    seat: str
    entry: EntryNumber
    cause: str
    size: int
    parts: tuple[Part, ...]
    """Empty for a position, which replaces the size and does not add to it."""
    rule: str
    origin: Origin


def turn(t: Table) -> Turn:
    found = t.latest(Turn)
    assert found
    return found


def change_turn(t: Table, **changes: object) -> None:
    t.put(replace(turn(t), **changes))


def open_attack(t: Table) -> Attack | None:
    attack = t.latest(Attack)
    return attack if attack and attack.stage is not Stage.RESOLVED else None
