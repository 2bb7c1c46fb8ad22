"""Everything in a game that is not a card in a zone or a seat's number."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from tablejudge.judge.kernel.facts import Audience, Part
from tablejudge.judge.kernel.records import PublicRecord, Record

from ..text import vocabulary as v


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


class Flow(PublicRecord, frozen=True):
    """Where the game stands. `seat` is the turn player."""

    turn: int
    seat: str
    step: Step
    priority: str
    passes: int = 0
    asking: str = ""
    prompt: str = ""
    """What everyone may know of the open question."""


class Context(Struct, frozen=True, omit_defaults=True):
    """What the words of an ability refer to while it is carried out."""

    seat: str
    source: int = 0
    name: str = ""
    attack: int = 0
    """The attack that bears the ability."""
    about: int = 0
    """The attack that its trigger is about."""
    played_from: str = ""
    targets: tuple[int, ...] = ()
    target_seat: str = ""
    misaimed: int = 0
    """An attack that was no legal target, and was recorded as one all the same."""
    hints: tuple[str, ...] = ()
    """Cards named ahead of time, with `target`, for a choice that comes later."""
    picked: tuple[int, ...] = ()
    picked_as: v.Kind | None = None
    paid_with: str | None = None
    """The card discarded or banished along the way; "" if nobody named it."""
    paid_card: int = 0
    """The card that a cost or an effect took, for when nobody named it."""
    paid: int = 0
    roll: int = 0
    did: bool = False
    go_again: bool = False


class Defender(Struct, frozen=True, omit_defaults=True):
    card: int
    came_from: str
    stated: int | None = None
    """The defense given for a card that nobody named."""


class Attack(PublicRecord, frozen=True):
    """An attack and, once it has a link number, its chain link. It is kept until the turn ends."""

    context: Context
    weapon: bool
    target: str
    turn: int
    nth: int
    """Its place among its controller's attacks this turn."""
    status: Literal["stack", "queued", "active", "resolved", "closed"] = "stack"
    link: int = 0
    defenders: tuple[Defender, ...] = ()
    defended_from_hand: bool = False
    damage: int | None = None
    power: tuple[Part, ...] = ()
    defense: tuple[Part, ...] = ()
    """The working as it stood in the damage step."""
    prevented: tuple[Part, ...] = ()
    last_keywords: tuple[str, ...] | None = None
    """Set when its card has left the chain (CR 1.2.3)."""

    @property
    def seat(self) -> str:
        return self.context.seat

    @property
    def card(self) -> int:
        return self.context.source

    @property
    def gone(self) -> bool:
        return self.last_keywords is not None


class Layer(PublicRecord, frozen=True):
    """On the stack, top last by `height`. A trigger that waits to be stacked has none."""

    kind: Literal["card", "attack", "ability", "trigger"]
    context: Context
    effects: tuple[v.Effect, ...] = ()
    height: int = 0
    batch: int = 0
    """Shared by triggers that were stacked together."""
    manual: bool = False
    forced: bool = False
    """It was played against a limit on defenders, and recorded all the same."""


class Lasting(PublicRecord, frozen=True):
    """A continuous effect from a resolved layer (CR 6.2.2)."""

    grants: tuple[v.Grant, ...]
    source: str
    entry: int
    seat: str
    """Whose hero, cards or next play it affects."""
    last_turn: int
    first_turn: int = 0
    until: v.Until = ""
    on: int = 0
    """A card or an attack."""
    each: v.Each | None = None
    next: v.Next | None = None
    spares: int = 0
    """The card that made it, which is not its own "next"."""
    only: v.Kind | None = None
    """What the card that it is on must turn out to be, if nobody has named it yet."""


class Counters(PublicRecord, frozen=True):
    card: int
    name: str
    count: int


class Used(PublicRecord, frozen=True):
    """One use this turn of a once-per-turn ability."""

    card: int
    ability: str


class Intimidated(PublicRecord, frozen=True):
    card: int


class Assumed(PublicRecord, frozen=True):
    """A weapon or equipment that was named without having been set."""

    card: int


class Unhandled(PublicRecord, frozen=True):
    """A card lately played or used whose text is manual. `owed` until its effect is declared."""

    card: str
    turn: int
    owed: bool = True


class Ordering(PublicRecord, frozen=True):
    """The order in which a seat's next simultaneous triggers resolve."""

    seat: str
    cards: tuple[str, ...]


class Shortfall(PublicRecord, frozen=True):
    """What an illegal play left unpaid. It is shown until the turn ends, and never collected."""

    seat: str
    text: str


# Tasks are the rules' own steps that may have to wait for an answer.


class Damage(v.Node, frozen=True):
    """Damage on its way to a hero, less what has been prevented so far."""

    seat: str
    parts: tuple[Part, ...]
    hit: bool = False
    arcane: bool = False
    offered: tuple[int, ...] = ()

    @property
    def amount(self) -> int:
        return max(0, sum(part.amount for part in self.parts))


class Task(v.Node, frozen=True):
    name: Literal[
        "finish card",
        "finish ability",
        "order triggers",
        "first to stack",
        "declare defenders",
        "fill arsenal",
        "return pitch",
        "return intimidated",
        "refill",
    ]
    seat: str = ""


Todo = v.Effect | Damage | Task
QuestionKind = Literal[
    "may", "cards", "target", "word", "roll", "order", "defend", "arsenal", "bottom", "refill"
]


class Question(Record, frozen=True):
    """A half-resolved effect. The first of `todo` is run again once there is an answer."""

    seat: str
    kind: QuestionKind
    text: str
    todo: tuple[Todo, ...] = ()
    context: Context = Context("")
    pick: v.Pick | None = None
    owner: str = ""
    """Whose zone is picked from."""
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

    def audience(self) -> Audience:
        return (self.seat,)


class Reply(Struct, frozen=True):
    yes: bool = False
    number: int = 0
    word: str = ""
    cards: tuple[int, ...] = ()
    unsure: tuple[int, ...] = ()
    """Those of an ordered answer whose places nobody gave."""


class Ask(Exception):
    """Raised by a step, before it has changed anything, when it needs a reply."""

    def __init__(self, question: Question) -> None:
        self.question = question
