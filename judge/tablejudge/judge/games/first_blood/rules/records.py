"""All that a battle holds besides VP, Artefacts carried and the Command Cards themselves."""

from decimal import Decimal
from enum import StrEnum

from tablejudge.judge.kernel.facts import EVERYONE, Audience
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.records import PublicRecord, Record, stored

from .geometry import Point, Shape

CHARACTERS = frozenset({"warlord", "hero", "leader", "character"})


class ObjectiveKind(StrEnum):
    SITE = "site"
    TARGET = "target"


class Fate(StrEnum):
    """How a Warrior left the battle. A Card whose last Warrior leaves goes to the zone so named."""

    NONE = ""
    SLAIN = "slain"
    REMOVED = "removed"


class Phase(StrEnum):
    SET_UP = "set-up"
    SUPREMACY = "Supremacy Phase"
    COMMAND = "Command Phase"
    ACTION = "Action Phase"
    VICTORY = "Victory Phase"
    END = "end of the battle"


@stored("Battle")
class Battle(PublicRecord, frozen=True):
    side: Decimal
    rostered: bool
    mission: str = ""
    territory: str = ""
    encounter: str = ""
    round: int = 0
    phase: Phase = Phase.SET_UP
    first: str = ""
    picks_first: str = ""
    """Who takes a Tactic first."""
    advantage: str = ""
    """Who won an organised roll-off."""
    drafted: int = 0
    dice: tuple[tuple[str, int], ...] = ()
    rerolled: bool = False
    waived: tuple[str, ...] = ()
    """Steps of the set-up that were passed, or that nobody recorded."""
    scouted: str = ""
    supremacy: str = ""
    deciding: str = ""
    """Who settles a tied Supremacy roll."""
    passed: tuple[str, ...] = ()
    marked: tuple[str, ...] = ()
    """The seats that have marked a Card this round."""
    activated: tuple[tuple[str, str], ...] = ()
    """This round's seats and Cards, in order."""
    active: bool = False
    """The last of those is still acting."""
    hits: tuple[int, ...] = ()
    """The Warriors that still owe a Hit from a Target."""
    artefacts: int = 0
    """How many are in the game, carried or not."""
    decided: bool = False
    """A concession or a ruling gave the result, so VP no longer do."""


@stored("Warband")
class Warband(PublicRecord, frozen=True):
    seat: str
    zone: str = ""
    tactic: str = ""
    tactic_spent: bool = False
    has_carrier: bool = False
    """Its starting Artefact in Proving Grounds is accounted for."""
    carrier_unnamed: bool = False
    tracked: bool = False
    """Its moves are being recorded, so a Warrior is where it was last said to be."""
    characters: int | None = None
    cards: int | None = None
    lost: int | None = None
    """These three are declared counts, for a match without rosters."""


@stored("Ground")
class Ground(PublicRecord, frozen=True):
    """A Deployment Zone."""

    colour: str
    shapes: tuple[Shape, ...]
    community: bool


@stored("Objective")
class Objective(PublicRecord, frozen=True):
    kind: ObjectiveKind
    name: str
    at: Point
    across: Decimal
    community: bool
    size: int = 0
    """A Site's size in the rules, whatever the table's scale."""
    friendly: str = ""
    wounds: int = 0
    destroyed_in: int = 0
    destroyed_by: str = ""
    """Who scores for it, if anyone."""

    @property
    def title(self) -> str:
        return f"the {self.name} {self.kind.title()}"


@stored("Marker")
class Marker(PublicRecord, frozen=True):
    """A loose Artefact whose place is known."""

    at: Point


@stored("Terrain")
class Terrain(PublicRecord, frozen=True):
    name: str
    at: Point
    across: Decimal


@stored("Placement")
class Placement(PublicRecord, frozen=True):
    """Where a Card went down. Which Card it is stays with the thing, and so is redacted."""

    seat: str
    number: int
    thing: ObjectId
    at: Point | None = None
    neutral: bool = False


@stored("Warrior")
class Warrior(Record, frozen=True):
    seat: str
    name: str
    card: str
    traits: tuple[str, ...]
    profiles: tuple[int, ...]
    """Full Wounds: two numbers for a Monster."""
    wounds: int
    """Remaining, over both profiles."""
    numbers: dict[str, int]
    base: Decimal | None = None
    shown: bool = True
    on_table: bool = False
    gone: Fate = Fate.NONE
    injured: bool = False
    broken: bool = False
    inspired: bool = False
    elevated: bool = False
    carrying: bool = False
    at: Point | None = None
    areas: tuple[str, ...] = ()
    """The Sites that it is in by name, and the Zones by colour."""
    engaged: tuple[ObjectId, ...] = ()
    """Enemy Warriors and Targets."""
    actions: tuple[str, ...] = ()
    ability: str = ""
    commanded: bool = False
    declined: bool = False
    excess: int | None = None
    """Set while it owes a Resolve test."""
    struck_by: str = ""
    struck_in_duel: bool = False

    def audience(self) -> Audience:
        return EVERYONE if self.shown else (self.seat,)

    @property
    def is_character(self) -> bool:
        return bool(CHARACTERS.intersection(self.traits))

    @property
    def title(self) -> str:
        return f"{self.seat}'s {self.name}"


@stored("Presence")
class Presence(PublicRecord, frozen=True):
    """One seat's strength in a Site or Zone. Only a declared one is stored."""

    seat: str
    area: str
    wounds: int = 0
    character: bool = False
    """One that contributes."""
    idle_character: bool = False
    """One that is Broken or on a Vantage Point."""
    warlords: int = 0
    carriers: int = 0
    anyone: bool = False
    stale: bool = False
    """A later line has overtaken it."""
    roles_given: bool = False
    """The tally called each Character a Warlord, a Hero or a Leader, and none just a Character."""


@stored("Casualty")
class Casualty(PublicRecord, frozen=True):
    seat: str
    name: str
    traits: tuple[str, ...]
    round: int
    """0 for one from before the position."""
    by: str = ""
    """Empty for terrain, the scenario or its own side."""
    last_of: str = ""
    """The Card that was Slain with it."""


@stored("Mark")
class Mark(Record, frozen=True):
    seat: str
    card: str
    sealed: bool = False

    def audience(self) -> Audience:
        return (self.seat,) if self.sealed else EVERYONE


@stored("Duel")
class Duel(PublicRecord, frozen=True):
    challenger: ObjectId
    challenged: ObjectId
    accepted: bool = False
