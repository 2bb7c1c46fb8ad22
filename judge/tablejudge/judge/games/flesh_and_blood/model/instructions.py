"""What is still to be carried out, and the questions for which it may have to wait."""

from enum import StrEnum
from typing import Literal, NamedTuple

from msgspec import Struct

from tablejudge.judge.kernel.facts import Audience, Part
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.records import Record, stored

from .. import abilities as v
from .format_1 import upgrade
from .records import Context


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


OF_EFFECTS = (
    QuestionKind.MAY,
    QuestionKind.CARDS,
    QuestionKind.TARGET,
    QuestionKind.WORD,
    QuestionKind.NAME,
    QuestionKind.ROLL,
)
"""The questions that an effect asks. The others are asked by the steps of a turn."""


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
