"""Everything in a game that is not a card in a zone or a seat's number."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.ids import NO_OBJECT, EntryNumber, ObjectId
from tablejudge.judge.kernel.position import ELSEWHERE
from tablejudge.judge.kernel.records import PublicRecord, stored

from .. import abilities as v
from .format_1 import upgrade

INVENTORY = ELSEWHERE.name
"""The kernel's zone for the cards of a decklist that are in no zone of the game."""
_KEPT_BY_THE_RULES = ("roll", "x", "dealt", "that", "created", "moved")


class Step(StrEnum):
    OPENING = "opening"
    """The turn has passed, and its opening triggers wait for the next line."""
    START = "start phase"
    ACTION = "action phase"
    LAYER = "layer step"
    ATTACK = "attack step"
    DEFEND = "defend step"
    REACTION = "reaction step"
    DAMAGE = "damage step"
    RESOLUTION = "resolution step"
    CLOSE = "close step"
    END = "end phase"
    END_OF_TURN = "end of turn"


@stored("Flow")
class TurnState(PublicRecord, frozen=True):
    """Where the game stands. `seat` is the turn player."""

    turn: int
    seat: str
    step: Step
    priority: str
    passes: int = 0
    asking: str = ""
    prompt: str = ""
    """What everyone may know of the open question."""


class Spent(Struct, frozen=True, omit_defaults=True):
    """A card that was pitched, discarded, revealed or the like, in everyone's sight."""

    how: str
    card: str = ""
    thing: ObjectId = NO_OBJECT
    """Kept only if nobody named it."""
    colour: str = ""
    flagged: bool = False
    """A line has already been marked unverified for its having no name."""
    power: int | None = None
    """Its power at the time, if that was not as printed."""


class LastKnown(Struct, frozen=True, omit_defaults=True, gc=False):
    """An object as everyone last saw it (CR 1.2.3). What was as printed is left out."""

    id: ObjectId
    thing: ObjectId
    card: str
    seat: str
    marks: tuple[str, ...] = ()
    """How it was played, the states that it was in, and `is TYPE` for each type that it gained."""
    counters: tuple[tuple[str, int], ...] = ()
    keywords: tuple[str, ...] | None = None
    power: int | None = None
    defense: int | None = None


class ObjectRef(Struct, frozen=True, array_like=True, gc=False):
    """A card outside play. After one more change of zone it is a new object (CR 3.0.9)."""

    thing: ObjectId
    zone_changes: int


class Context(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the words of an ability refer to while it is carried out."""

    seat: str
    source: ObjectId = NO_OBJECT
    name: str = ""
    attack: ObjectId = NO_OBJECT
    """The attack that bears the ability."""
    refs: tuple[ObjectRef, ...] = ()
    """References to the cards that it speaks of which are outside play, or have left play."""
    last_known: tuple[LastKnown, ...] = ()

    # How it was played or activated
    played_from: str = ""
    marks: tuple[str, ...] = ()
    """Such as `boosted` or `fused`."""
    x: int = 0
    targets: tuple[tuple[int, ObjectId], ...] = ()
    """Pairs of a target's slot and its object. The object is 0 for a declined optional target."""
    target_seat: str = ""
    more_seats: tuple[str, ...] = ()
    """The further heroes that an attack targets (CR 1.4.5c)."""
    illegal_target: ObjectId = field(default=NO_OBJECT, name="misaimed")
    """An attack that was no legal target, and was recorded as one all the same."""
    hints: tuple[str, ...] = ()
    """Cards named ahead of time, with `target`, for a choice that comes later."""
    paid_card: ObjectId = NO_OBJECT
    """A card that a cost put under the deck, for as long as nobody has named it."""

    # Its trigger's event
    about: ObjectId = NO_OBJECT
    other: ObjectId = NO_OBJECT
    they: str = ""

    # What it has done so far
    actor: str = ""
    picked: tuple[ObjectId, ...] = ()
    picked_as: v.Filter | None = None
    pool: tuple[ObjectId, ...] = ()
    spent: tuple[Spent, ...] = ()
    that: int = 0
    dealt: int = 0
    victim: ObjectId = NO_OBJECT
    winner: str = ""
    loser: str = ""
    named: str = ""
    roll: int = 0
    did: bool = False
    go_again: bool = False
    created: int = 0
    moved: int = 0
    variables: tuple[tuple[str, int | tuple[ObjectId, ...]], ...] = ()
    """The numbers and the objects that its script has given names."""

    @property
    def doer(self) -> str:
        return self.actor or self.seat

    def things(self) -> tuple[ObjectId, ...]:
        """Every object that it refers to."""
        targets = (thing for _, thing in self.targets)
        named = (thing for _, each in self.variables if isinstance(each, tuple) for thing in each)
        return self.source, self.about, self.other, self.victim, *self.picked, *targets, *named

    def number(self, name: str) -> int:
        found = (
            getattr(self, name) if name in _KEPT_BY_THE_RULES else dict(self.variables).get(name)
        )
        return found if isinstance(found, int) else 0

    def having(self, name: str, value: int | tuple[ObjectId, ...]) -> "Context":
        if name in _KEPT_BY_THE_RULES:
            return replace(self, **{name: value})
        return replace(self, variables=tuple((dict(self.variables) | {name: value}).items()))


class Defender(Struct, frozen=True, omit_defaults=True):
    card: ObjectId
    came_from: str
    stated: int | None = None
    """The defense given for a card that nobody named."""
    together: int = 0
    """Cards that began to defend in one event share it (CR 7.0.5e)."""


class PowerGain(Struct, frozen=True, omit_defaults=True):
    """What an effect on many objects, or a static ability, has given an attack (CR 6.2.5)."""

    effect: str
    amount: int
    change: int = 0
    """What replacement effects added to that, or took from it."""


class AttackStatus(StrEnum):
    """How far an attack has come. It is queued from when it resolves until its link begins."""

    STACK = "stack"
    QUEUED = "queued"
    ACTIVE = "active"
    RESOLVED = "resolved"
    CLOSED = "closed"


@stored("Attack", upgrade)
class Attack(PublicRecord, frozen=True):
    """An attack and, once it has a link number, its chain link. It is kept until the turn ends."""

    context: Context
    weapon: bool
    target: str
    turn: int
    nth: int
    """Its place among its controller's attacks this turn."""
    status: AttackStatus = AttackStatus.STACK
    link: int = 0
    defenders: tuple[Defender, ...] = ()
    defended_from_hand: bool = False
    damage: int | None = None
    power: tuple[Part, ...] = ()
    defense: tuple[Part, ...] = ()
    """The working as it stood in the damage step."""
    prevented: tuple[Part, ...] = ()
    last_known: LastKnown | None = None
    """Set when its card has left the chain (CR 1.2.3)."""
    aimed_at: ObjectId = NO_OBJECT
    """The ally or other permanent that it attacks, in place of its controller's hero."""
    hit_by_another: bool = False
    """Something else hit while it was the active link, so the link has hit (CR 7.5.5d)."""
    went_again: bool = False
    """It has been noted as gaining go again."""
    gains: tuple[PowerGain, ...] = ()
    """Kept only in a match where some card asks about gaining power."""

    @property
    def seat(self) -> str:
        return self.context.seat

    @property
    def card(self) -> ObjectId:
        return self.context.source

    @property
    def targets(self) -> tuple[str, ...]:
        """The seats that it attacks."""
        return self.target, *self.context.more_seats

    @property
    def link_has_hit(self) -> bool:
        return bool(self.damage) or self.hit_by_another

    @property
    def gone(self) -> bool:
        return self.last_known is not None


class LayerKind(StrEnum):
    CARD = "card"
    ATTACK = "attack"
    ABILITY = "ability"
    TRIGGER = "trigger"
    HALF = "half"
    """The second half of a split card that was played whole."""


@stored("Layer", upgrade)
class Layer(PublicRecord, frozen=True):
    """On the stack, top last by `height`. A trigger that waits to be stacked has none."""

    kind: LayerKind
    context: Context
    effects: tuple[v.Effect, ...] = ()
    height: int = 0
    batch: int = 0
    """Shared by triggers that were stacked together."""
    undeclared: bool = field(default=False, name="unaimed")
    """Some of its modes or targets are still to be declared."""
    state: v.Condition | None = None
    """The state that triggered it, which must still hold when it resolves (CR 5.3.2a)."""
    manual: bool = False
    """Set only in format 1, whose layers do not have their holes among their effects."""
    forced: bool = False
    """It was played against a limit on defenders, and recorded all the same."""
    at_once: bool = False
    """It never goes on the stack, and waits only for the effect in progress to end."""


@stored("Lasting", upgrade)
class ContinuousEffect(PublicRecord, frozen=True):
    """A continuous effect from a resolved layer (CR 6.2.2)."""

    indexed: ClassVar[bool] = True

    grants: tuple[v.Grant, ...]
    source: str
    entry: EntryNumber
    seat: str
    """Whose hero, cards or next play it affects."""
    last_turn: int
    first_turn: int = 0
    until: v.Until = ""
    on: ObjectId = NO_OBJECT
    """A card or an attack."""
    each: v.Selector | None = None
    next: v.Next | None = None
    spares: ObjectId = NO_OBJECT
    """The card that made the effect, which does not count as the "next" card."""
    only: v.Filter | None = None
    """What the card that it is on must turn out to be, if nobody has named it yet."""
    context: Context | None = None
    """The context of the ability that made it, if it needs that to be understood."""
    later: v.DelayedTrigger | None = None
    """Set if this record is a delayed trigger, which is on no object."""


@stored("Counters")
class Counters(PublicRecord, frozen=True):
    card: ObjectId
    name: str
    count: int


@stored("Status")
class Status(PublicRecord, frozen=True):
    """A card's state, such as `tapped` or `marked`, or an ally's `damage` with its count."""

    card: ObjectId
    name: str
    count: int = 1


@stored("Played", upgrade)
class Played(PublicRecord, frozen=True):
    """How a card that is no attack was played, for as long as it is the same object."""

    card: ObjectId
    context: Context


@stored("Under")
class Under(PublicRecord, frozen=True):
    card: ObjectId
    host: ObjectId


@stored("Face")
class Face(PublicRecord, frozen=True):
    """What a card was before it turned over or became a copy."""

    card: ObjectId
    front: str


@stored("Deed")
class PastEvent(PublicRecord, frozen=True):
    """Something that happened this turn, which card text can ask about."""

    what: v.EventKind
    seat: str
    subject: LastKnown | None = None
    other: LastKnown | None = None
    amount: int = 0
    tags: tuple[str, ...] = ()
    cause: ObjectId = NO_OBJECT


@stored("Used", upgrade)
class Used(PublicRecord, frozen=True):
    """One use this turn of a once-per-turn ability."""

    card: ObjectId
    ability: str


@stored("Intimidated")
class Intimidated(PublicRecord, frozen=True):
    card: ObjectId


@stored("Assumed")
class Assumed(PublicRecord, frozen=True):
    """A weapon or equipment that was named without having been set."""

    card: ObjectId


@stored("ManualText")
class ManualText(PublicRecord, frozen=True):
    """A card whose hole resolved, or whose effect was declared, in this turn or the last."""

    card: str
    turn: int
    declared: int = 0
    """The place in that turn of the attack for which its effect was declared."""
    nothing: bool = False
    """It was declared to do nothing."""


@stored("Unhandled")
class Unhandled(PublicRecord, frozen=True):
    """What format 1 kept in place of `ManualText` and doubts. It is only ever read."""

    card: str
    turn: int
    owed: bool = True


@stored("Ordering")
class Ordering(PublicRecord, frozen=True):
    """The order of a seat's next simultaneous triggers, and of its replacement effects."""

    seat: str
    cards: tuple[str, ...]


@stored("UnsureAction")
class UnsureAction(PublicRecord, frozen=True):
    """The turn player may have an action point from this card, if an unnamed card suited it."""

    card: str


@stored("Shortfall")
class Shortfall(PublicRecord, frozen=True):
    """What an illegal play left unpaid. It is shown until the turn ends, and never collected."""

    seat: str
    text: str
