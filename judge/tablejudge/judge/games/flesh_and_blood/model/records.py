"""Everything in a game that is not a card in a zone or a seat's number."""

from enum import StrEnum
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Audience, Part
from tablejudge.judge.kernel.ids import NO_OBJECT, EntryNumber, ObjectId
from tablejudge.judge.kernel.position import ELSEWHERE
from tablejudge.judge.kernel.records import PublicRecord, Record, stored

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


class Context(Struct, frozen=True, omit_defaults=True):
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
    """Such as `tapped`, `marked` or `sharpened`; or an ally's `damage`, with its count."""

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


@stored("Shortfall")
class Shortfall(PublicRecord, frozen=True):
    """What an illegal play left unpaid. It is shown until the turn ends, and never collected."""

    seat: str
    text: str


class Proposal(v.Node, frozen=True, tag="Proposal"):
    """An event that is about to happen, as replacement effects have left it so far (CR 6.5)."""

    what: v.EventKind
    seat: str
    """Whom it happens to."""
    parts: tuple[Part, ...] = ()
    """The working of its amount."""
    subject: ObjectId = NO_OBJECT
    """What it is done with, if not the source of the ability."""
    other: ObjectId = NO_OBJECT
    """The ally that it happens to, in place of the seat's hero."""
    tags: tuple[str, ...] = ()
    name: str = ""
    """The token to be created, the zone that a card goes to, or the other seat in a clash."""
    origin: v.Effects = ()
    """The effect that proposed it, in case that is to be done again."""
    applied: tuple[str, ...] = ()
    """The replacement effects that have had their turn (CR 6.4.5)."""
    preventing: bool = False
    """The standard replacements are over, and only prevention is left (CR 6.5.5)."""

    @property
    def amount(self) -> int:
        return max(0, sum([part.amount for part in self.parts]))


class TaskName(StrEnum):
    FINISH_CARD = "finish card"
    FINISH_ABILITY = "finish ability"
    ORDER_TRIGGERS = "order triggers"
    FIRST_TO_STACK = "first to stack"
    DECLARE_DEFENDERS = "declare defenders"
    FILL_ARSENAL = "fill arsenal"
    RETURN_PITCH = "return pitch"
    RETURN_INTIMIDATED = "return intimidated"
    REFILL = "refill"
    OPENING_HAND = "opening hand"
    SHARE_ZONES = "share zones"
    DECLARE = "declare"
    CLASH = "clash"


class Task(v.Node, frozen=True, tag="Task"):
    """One of the rules' own steps, which may have to wait for an answer."""

    name: TaskName
    seat: str = ""
    origin: v.Effects = ()
    """The effect that it is part of, in case that is to be done again."""


class SetActor(v.Node, frozen=True, tag="Acting"):
    """From here on, that seat carries out the effects."""

    seat: str


class Recall(v.Node, frozen=True, tag="Recall"):
    """From here on, "it" is these cards again."""

    picked: tuple[ObjectId, ...]
    picked_as: v.Filter | None = None
    name: str = ""
    """They are also remembered by this name."""


class Resume(v.Node, frozen=True, tag="Resume"):
    """From here on, the words are those of another ability."""

    context: Context


class DeclareTarget(v.Node, frozen=True, tag="Aim"):
    """Declare a target that no line has named. `own` means that the seat's own hero is likelier."""

    target: v.Target
    own: bool = False


class Arrange(v.Node, frozen=True, tag="Arrange"):
    """Put cards at one end of their deck, in an order that the actor chooses (CR 8.5.15c)."""

    cards: tuple[ObjectId, ...]
    top: bool


Instruction = v.Effect | Proposal | Task | SetActor | Recall | Resume | DeclareTarget | Arrange
Result = tuple[Context, list[Instruction]]
"""The context for what follows an instruction, and anything to do before that."""


class QuestionKind(StrEnum):
    MAY = "may"
    CARDS = "cards"
    TARGET = "target"
    WORD = "word"
    NAME = "name"
    ROLL = "roll"
    ORDER = "order"
    DEFEND = "defend"
    ARSENAL = "arsenal"
    BOTTOM = "bottom"
    REFILL = "refill"


@stored("Question", upgrade)
class Question(Record, frozen=True):
    """A half-resolved effect. The first of `todo` is run again once there is an answer."""

    seat: str
    kind: QuestionKind
    text: str
    todo: tuple[Instruction, ...] = ()
    context: Context = Context("")
    pick: v.Pick | None = None
    owner: str = ""
    """Whose zone is picked from."""
    things: tuple[ObjectId, ...] = ()
    """What can be picked or targeted."""
    purpose: Literal["", "opt", "arrange"] = ""
    least: int = 0
    most: int = 0
    cards: tuple[str, ...] = ()
    """The names on offer, which the seat may see for as long as it is choosing."""
    words: tuple[str, ...] = ()
    pay: int = 0
    offer: str = ""
    """The card that `use` names to accept."""
    expected: bool = False
    """The answer to assume is yes."""
    doubtful: bool = False
    """No answer can safely be assumed."""
    barred: bool = False
    """The answer must be no. It is asked all the same, since not asking would give that away."""
    printed: tuple[str, ...] = ()
    """The words of all a card's options, open or not, in the order by which they are numbered."""

    def audience(self) -> Audience:
        return (self.seat,)


class Move(NamedTuple):
    """A card that is about to change zone."""

    thing: ObjectId
    zone: str
    top: bool = False
    audience: Audience | None = None
    tags: tuple[str, ...] = ()
    named: v.EventKind | None = None
    """The named event that the move is part of, such as `discarded` (CR 1.9.3)."""
    by: str = ""
    """The seat that does it, if not the card's owner."""


class Reply(Struct, frozen=True):
    yes: bool = False
    number: int = 0
    word: str = ""
    words: tuple[str, ...] = ()
    """The chosen words, where several can be chosen."""
    cards: tuple[ObjectId, ...] = ()
    unsure: tuple[ObjectId, ...] = ()
    """The cards of an ordered answer whose places nobody gave."""


class Ask(Exception):
    """Raised by a step, before it has changed anything, when it needs a reply."""

    def __init__(self, question: Question) -> None:
        self.question = question
