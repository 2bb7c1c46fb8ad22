"""All that the engine can carry out. It is plain data, so a half-done effect can be logged."""

from collections.abc import Iterator
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import astuple


class Node(Struct, frozen=True, omit_defaults=True, tag_field="is", tag=True):
    pass


# Selectors


class Bound(Node, frozen=True):
    least: int = 0
    most: int | None = None

    def admits(self, number: int) -> bool:
        return number >= self.least and (self.most is None or number <= self.most)


class Kind(Node, frozen=True):
    """A noun phrase, such as "Brute attack action card with cost 2 or more"."""

    words: tuple[str, ...] = ()
    either: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    attack: bool = False
    """Any attack, whether a card's or a weapon's."""
    card: bool = False
    """A card, as opposed to an ability or a weapon's attack."""
    cost: Bound | None = None
    power: Bound | None = None
    keyword: str = ""
    colour: str = ""
    names: tuple[str, ...] = ()


ANY_CARD = Kind(card=True)

Who = Literal["you", "they", "attacker", "defender", "opponent", "target"]
Ref = Literal["this", "it", "attack", "picked"]
"""`attack` is the one that the trigger is about. Compiling replaces every `it`."""


class Target(Node, frozen=True):
    """An attack, a permanent or a defending card, declared as the layer is played."""

    kind: Kind
    place: Literal["attack", "arena", "defending"]
    yours: bool = False


class Each(Node, frozen=True):
    """Everything of a kind that you control; with `nth`, only that attack of the turn."""

    kind: Kind
    nth: int = 0


class Next(Node, frozen=True):
    """The next one played or defended with. It uses the effect up even if it fails `only`."""

    kind: Kind
    whose: Who = "you"
    defends: bool = False
    only: Kind | None = None


class Hero(Node, frozen=True):
    whose: Who = "you"


Recipient = Ref | Target | Each | Next | Hero


class Count(Node, frozen=True):
    """Hits this chain, the die, the cards picked, the resources paid, or the cards in a zone."""

    of: str
    kind: Kind = ANY_CARD
    times: int = 1
    over: int = 1


Amount = int | Count


# Conditions


class Holds(Node, frozen=True):
    zone: str
    kind: Kind
    bound: Bound


class LifeCompared(Node, frozen=True):
    less: bool


class LastAttack(Node, frozen=True):
    names: tuple[str, ...]


class DefendedFromHand(Node, frozen=True):
    pass


class DefendedBy(Node, frozen=True):
    kind: Kind
    bound: Bound


class PlayedFrom(Node, frozen=True):
    zone: str


class LinkNumber(Node, frozen=True):
    bound: Bound


class HitsInARow(Node, frozen=True):
    bound: Bound


class HitsThisTurn(Node, frozen=True):
    """By this card or, given a kind, by anything of yours of that kind."""

    bound: Bound
    kind: Kind | None = None


class HasCounters(Node, frozen=True):
    counter: str
    bound: Bound


class PaidWith(Node, frozen=True):
    """The card that was discarded or banished along the way is of this kind."""

    kind: Kind


class PickedIs(Node, frozen=True):
    kind: Kind


class Rolled(Node, frozen=True):
    faces: tuple[int, ...]


class Did(Node, frozen=True):
    pass


class YourActionPhase(Node, frozen=True):
    pass


Condition = (
    Holds
    | LifeCompared
    | LastAttack
    | DefendedFromHand
    | DefendedBy
    | PlayedFrom
    | LinkNumber
    | HitsInARow
    | HitsThisTurn
    | HasCounters
    | PaidWith
    | PickedIs
    | Rolled
    | Did
    | YourActionPhase
)


# Grants: what a continuous effect gives


class Stat(Node, frozen=True):
    name: Literal["power", "defense", "intellect", "cost", "shield"]
    amount: Amount


class Keyword(Node, frozen=True):
    word: str
    number: int = 0


class Text(Node, frozen=True):
    ability: "Static | Triggered"


class Rule(Node, frozen=True):
    name: Literal[
        "attack again", "playable", "double damage", "no draws", "no go again", "no abilities"
    ]


Grant = Stat | Keyword | Text | Rule
Until = Literal["", "turn", "link", "chain", "their turn", "their action phase", "their turn ends"]


# Effects


class Give(Node, frozen=True):
    to: Recipient
    grants: tuple[Grant, ...]
    until: Until = ""


class Draw(Node, frozen=True):
    amount: Amount
    who: Who = "you"


class Gain(Node, frozen=True):
    """Life, resources or actions; or with `lose`, their loss."""

    value: str
    amount: Amount
    who: Who = "you"
    lose: bool = False


class Deal(Node, frozen=True):
    amount: Amount
    who: Who
    arcane: bool = False


class Intimidate(Node, frozen=True):
    pass


class Create(Node, frozen=True):
    token: str
    count: int = 1


class Roll(Node, frozen=True):
    sides: int


class Pick(Node, frozen=True):
    """Single out cards of a zone for the effects that follow. With no `most`, any number."""

    zone: str
    kind: Kind = ANY_CARD
    least: Amount = 1
    most: Amount | None = 1
    whose: Who = "you"
    how: Literal["choose", "random", "search", "top", "by you", "all or none"] = "choose"


Destination = Literal[
    "discard", "destroy", "banished", "hand", "arsenal", "deck", "top", "bottom", "top or bottom"
]


class Send(Node, frozen=True):
    what: Ref | Target
    to: Destination


class Reveal(Node, frozen=True):
    """Reveals the picked cards."""


class Shuffle(Node, frozen=True):
    pass


class PutCounters(Node, frozen=True):
    """A negative amount removes them, and None removes all."""

    on: Ref
    counter: str
    amount: Amount | None


class Pay(Node, frozen=True):
    """Resources; with None, any amount."""

    amount: int | None


class GoAgain(Node, frozen=True):
    pass


class Wear(Node, frozen=True):
    """What defending does to this equipment, where that depends on its present defense."""

    keyword: Literal["temper", "guardwell"]


class If(Node, frozen=True):
    condition: Condition
    then: "tuple[Effect, ...]"
    otherwise: "tuple[Effect, ...]" = ()
    instead: bool = False
    """It replaces the effect before it. Compiling moves that one into `otherwise`."""


class May(Node, frozen=True):
    effects: "tuple[Effect, ...]"


Effect = (
    Give
    | Draw
    | Gain
    | Deal
    | Intimidate
    | Create
    | Roll
    | Pick
    | Send
    | Reveal
    | Shuffle
    | PutCounters
    | Pay
    | GoAgain
    | Wear
    | If
    | May
)


# Abilities

Happening = Literal[
    "played",
    "attacks",
    "defends",
    "defended",
    "hits",
    "deals",
    "enters",
    "pitched",
    "discarded",
    "start of turn",
    "action phase",
    "end phase",
    "chain closes",
]
TURN_EVENTS = ("start of turn", "action phase", "end phase")


class Event(Node, frozen=True):
    """It happens to this card or, given kinds, to something of yours of one of them."""

    what: Happening
    kinds: tuple[Kind, ...] = ()
    other: Kind | None = None
    """The attack that is defended, or the card that defends."""
    damage: int = 0
    condition: Condition | None = None


class Triggered(Node, frozen=True):
    event: Event
    effects: tuple[Effect, ...]
    once: bool = False
    zone: str = ""
    """Where it works, if not in play."""


class Static(Node, frozen=True):
    to: Literal["this"] | Each
    grants: tuple[Grant, ...]
    condition: Condition | None = None


Timing = Literal["action", "instant", "attack reaction", "defense reaction"]


class Activated(Node, frozen=True):
    timing: Timing
    costs: tuple[Effect, ...] = ()
    effects: tuple[Effect, ...] = ()
    once: bool = False
    attack: bool = False
    condition: Condition | None = None


class OnResolve(Node, frozen=True):
    effects: tuple[Effect, ...]


class ExtraCost(Node, frozen=True):
    """An additional cost to play this card, and what follows from paying it."""

    costs: tuple[Effect, ...]
    optional: bool = False
    then: tuple[Effect, ...] = ()
    condition: Condition | None = None


class Modal(Node, frozen=True):
    modes: "tuple[tuple[Ability, ...], ...]"


class InsteadOfGraveyard(Node, frozen=True):
    to: Destination


class Manual(Node, frozen=True):
    """Text that the engine does not carry out. `use` is what it could read of an activation."""

    text: str
    use: Activated | None = None


Ability = (
    Keyword
    | Static
    | Triggered
    | Activated
    | OnResolve
    | ExtraCost
    | Modal
    | InsteadOfGraveyard
    | Manual
)

N = TypeVar("N", bound=Node)


def within(root: object, kind: type[N]) -> Iterator[N]:
    """Every node of a kind at or under the root, outside quoted text."""
    if isinstance(root, kind):
        yield root
    if isinstance(root, tuple | list):
        for each in root:
            yield from within(each, kind)
    elif isinstance(root, Node) and not isinstance(root, Text):
        yield from within(astuple(root), kind)
