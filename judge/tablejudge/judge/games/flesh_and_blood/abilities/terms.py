"""What card text speaks of: objects, heroes, amounts, conditions and events."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, Literal, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

from tablejudge.judge.kernel.ids import ObjectId


class Node(Struct, frozen=True, omit_defaults=True, tag_field="is", tag=True, cache_hash=True):
    """A node can be part of a stored record, so its tag, field names and defaults are fixed."""


# Objects


class Bound(Node, frozen=True, tag="Bound"):
    """A range of numbers. An end that is None is open."""

    least: "Amount | None" = None
    most: "Amount | None" = None


Property = Literal["power", "base power", "defense", "base defense", "cost", "pitch", "life"]


class Having(Node, frozen=True, tag="Having"):
    """A test of a number, which fails if the object has no such number (CR 1.8.7)."""

    name: Property
    bound: Bound


class Filter(Node, frozen=True, tag="Kind"):
    """What an object must be like, such as "Brute attack action card with cost 2 or more"."""

    words: tuple[str, ...] = ()
    """Types, subtypes and supertypes. It has all of them."""
    without: tuple[str, ...] = ()
    any_of: "tuple[Filter, ...]" = ()
    attack: bool = False
    """Any attack, whether a card's or a weapon's."""
    card: bool = False
    """A card, as opposed to an ability or a weapon's attack."""
    having: tuple[Having, ...] = ()
    keyword: str = ""
    colour: str = ""
    names: tuple[str, ...] = ()
    """It has one of them. `NAMED` stands for the name that its source's controller named."""
    name_has: str = ""
    counter: str = ""
    """It has a counter of this kind."""
    states: tuple[str, ...] = ()
    """Such as `defending`, `fused`, `from arsenal`, `in graveyard`, `this` or `other`."""
    facing: "Filter | None" = None
    """What it attacks, or the attack that it defends."""
    nth: int = 0
    """Its place among its controller's plays of this kind this turn."""
    whose: "Who | None" = None
    like: "Ref | None" = None
    """It is one of those objects or, with `alike`, shares that property with one of them."""
    alike: Literal["", "name", "colour", "slot", "link", "together"] = ""
    """With `link` it defends on that one's chain link, and with `together` it joined with it."""
    things: tuple[ObjectId, ...] = ()
    """The objects that `like` came to mean. Card text never gives them."""
    where: "Condition | None" = None
    """This holds, with the object as `about`."""


ANY_CARD = Filter(card=True)
ANY_ATTACK = Filter(attack=True)
ANY_ACTION = Filter(states=("action",))
"""A card or ability that is being played or activated as an action."""
HERO = Filter(("hero",))
NAMED = "?"
"""The name, colour or type that was named or chosen."""
UNTOLD = "??"
"""The name that was named at a table, when nobody reported it."""


class Selector(Node, frozen=True, tag="Group"):
    """Every object of a kind in some zones or, with none, in play or being played.

    `pool` is the cards last looked at or revealed, `links` the links of the combat chain and
    `under` the cards under this. An effect on cards `anywhere` reaches all that a hero owns.
    """

    kind: Filter = ANY_CARD
    zones: tuple[str, ...] = ()
    whose: "Who" = "anyone"


class Target(Node, frozen=True, tag="Target"):
    """Objects declared as the layer goes on the stack. `slot` tells a card's targets apart."""

    group: Selector
    least: "Amount" = 1
    most: "Amount" = 1
    repeat: bool = False
    """The same one may be declared more than once."""
    slot: int = 0
    another: bool = False
    """It is none of the card's other targets."""


class SeatOf(Node, frozen=True, tag="SeatOf"):
    """The hero who controls an object, or who owns it."""

    of: "Ref"
    owner: bool = False


Who = (
    Literal[
        "you", "opponents", "anyone", "attacker", "defender", "they", "actor", "winner", "victim",
        "loser", "owner", "them", "turn player",
    ]
    | Target
    | SeatOf
)  # fmt: skip
"""`they` is the other hero in the trigger's event, `actor` the one whom an `As` instructs, `victim`
the one last damaged and `owner` that of the picked card. Compiling replaces every `them`."""


class Hero(Node, frozen=True, tag="Hero"):
    whose: Who = "you"


class Behind(Node, frozen=True, tag="Behind"):
    """The weapon or ally that makes an attack, and not just that one attack."""

    attack: "Ref"


class Remembered(Node, frozen=True, tag="Remembered"):
    """The objects that `Remember` or `ForEach` gave this name."""

    name: str


class ThisWay(Node, frozen=True, tag="ThisWay"):
    """The cards that this play or ability has pitched, discarded, revealed and so on.

    As an amount it is their number. `how` is a named event, or else the zone that they went to.
    """

    how: str
    kind: Filter = ANY_CARD


Pronoun = Literal["it", "the attack", "the weapon", "the card"]
"""Compiling replaces every one."""
Ref = (
    Literal[
        "this", "about", "other", "picked", "rest", "victim", "attack", "last attack", "host",
        "discarded", "revealed", "previous attack", Pronoun,
    ]
    | Target
    | Selector
    | Hero
    | Behind
    | Remembered
    | ThisWay
)  # fmt: skip
"""`about` and `other` are the subject and the other object of the trigger's event. `rest` is the
pool less what was picked, `attack` the active one and `host` the permanent that this is under.
`last attack` is the one before this on the chain, and `previous attack` the one in this turn."""


class Next(Node, frozen=True, tag="Next"):
    """The next one played or defended with. It uses the effect up even if it fails `only`."""

    kind: Filter
    whose: Who = "you"
    defends: bool = False
    only: Filter | None = None
    times: int = 1


Until = Literal[
    "", "turn", "link", "chain", "their turn", "their action phase", "their turn ends",
    "your turn", "your turn starts", "your turn ends", "source leaves", "cleared",
    "action phase", "game", "their turn starts",
]  # fmt: skip
"""With none, it ends with the turn. `their turn` and `your turn` are during the next one only.
A doubt that is `cleared` lasts until a line says what happened."""


# Events

EventKind = Literal[
    "start of game", "start of turn", "action phase", "end phase", "link resolves", "chain closes",
    "played", "activated", "attacks", "targeted", "defends", "defended", "hits", "deals", "pitched",
    "discarded", "banished", "destroyed", "enters", "leaves", "put", "turned up", "created", "drew",
    "gained life", "lost life", "gains go again", "rolled", "intimidated", "boosted", "fused",
    "charged", "scrapped", "beat chest", "rune gated", "cranked", "heaved", "transcended",
    "wagered", "won wager", "won clash", "cheered", "booed", "sharpened", "fragments", "protected",
    "transformed", "state", "dies", "equipped", "prevented", "opted", "revealed", "clashed",
    "rolls", "goes again", "gains power", "counters", "became", "tapped", "searched",
    "reaction step", "completed contract", "triggered", "shown in clash", "lost control",
    "leaves graveyard",
    "stole", "prevented all", "destroyed uncontrolled", "threatened",
]  # fmt: skip
TURN_EVENTS = ("start of game", "start of turn", "action phase", "end phase")
FORGOTTEN = frozenset((
    *TURN_EVENTS, "link resolves", "chain closes", "defended", "targeted", "state", "triggered",
    "reaction step",
))  # fmt: skip
"""The turn's history does not keep these, so text cannot count them."""


class EventPattern(Node, frozen=True, tag="Event"):
    """Something that a seat does, with or to a subject. `state` is whenever `condition` holds."""

    what: EventKind
    own: bool = False
    """The subject is this card, whoever does it."""
    subject: Selector | None = None
    by: Who = "you"
    other: Selector | None = None
    """What is attacked, hit or damaged, the attack that is defended or the card that defends."""
    tags: tuple[str, ...] = ()
    """Such as `arcane`, `random`, `alone`, or the zone that a card is `put` into."""
    amount: Bound | None = None
    caused: bool = False
    """This card's effect did it."""
    condition: "Condition | None" = None
    nth: int = 0
    """Only that time in a turn."""
    together: bool = False
    """For "1 or more": those that happen together trigger it once, and `that` is their number."""


# Amounts

Span = Literal["turn", "chain", "link"]


class Count(Node, frozen=True, tag="Count"):
    """How many objects there are, or how many `different` names, colours or costs they have."""

    group: Ref
    different: Literal["", "name", "colour", "cost"] = ""


class Number(Node, frozen=True, tag="Number"):
    """A number of an object or, with `of_all`, the sum, highest or lowest of several.

    `link` is its place on the chain and `streak` counts hits in a row. `damage` is what an attack
    dealt or an ally has taken, `arcane` what its text deals, and `exposed` a hero's empty zones.
    """

    of: Ref
    name: Literal[Property, "link", "streak", "ward", "intellect", "damage", "arcane", "exposed"]
    of_all: Literal["", "sum", "highest", "lowest"] = ""


class CountersOn(Node, frozen=True, tag="CountersOn"):
    on: Ref
    counter: str


class Defenders(Node, frozen=True, tag="Defenders"):
    """How many cards of a kind defend an attack."""

    of: Ref
    kind: Filter = ANY_CARD


class Life(Node, frozen=True, tag="Life"):
    """A hero's life: of several, the highest or else the lowest."""

    whose: Who = "you"
    lowest: bool = False


class Done(Node, frozen=True, tag="Done"):
    """How often events have happened; or their total amount, or how many heroes did them.

    `one name` is the most times that they have happened with cards of any one name.
    """

    events: tuple[EventPattern, ...]
    span: Span = "turn"
    measure: Literal["times", "total", "heroes", "one name"] = "times"
    latest: Filter | None = None
    """Only the last of them counts, and only if its subject is of this kind."""


class Variable(Node, frozen=True, tag="Noted"):
    """A number that `Let` has set, or one that the rules keep.

    Those are the `roll` of the die, the `x` paid, the damage `dealt`, how many were last `created`
    or `moved`, and `that` many: the last number to come up. `players` started the game.
    """

    name: str


X = Variable("x")


class Sum(Node, frozen=True, tag="Sum"):
    """The terms added up, multiplied and divided, rounding toward zero or else `up`."""

    terms: "tuple[Amount, ...]"
    times: "Amount" = 1
    over: int = 1
    up: bool = False


class Whether(Node, frozen=True, tag="Whether"):
    condition: "Condition"
    then: "Amount"
    otherwise: "Amount"


Amount = (
    int | Count | Number | CountersOn | Defenders | Life | Done | ThisWay | Variable | Sum | Whether
)


# Conditions


class Compare(Node, frozen=True, tag="Compare"):
    amount: Amount
    bound: Bound = Bound(1)


class Is(Node, frozen=True, tag="Is"):
    what: Ref
    kind: Filter


class Did(Node, frozen=True, tag="Did"):
    """The instruction before was carried out in full."""


class YourTurn(Node, frozen=True, tag="YourTurn"):
    action_phase: bool = False


class During(Node, frozen=True, tag="During"):
    """It is that phase or step, of anyone's turn."""

    when: Literal[
        "start phase", "action phase", "end phase", "attack step", "defend step", "reaction step",
        "damage step", "resolution step",
    ]  # fmt: skip


class Not(Node, frozen=True, tag="Not"):
    condition: "Condition"


class AllOf(Node, frozen=True, tag="AllOf"):
    conditions: "tuple[Condition, ...]"


class AnyOf(Node, frozen=True, tag="AnyOf"):
    conditions: "tuple[Condition, ...]"


Condition = Compare | Is | Did | YourTurn | During | Not | AllOf | AnyOf


def both(first: Condition | None, second: Condition | None) -> Condition | None:
    return AllOf((first, second)) if first and second else first or second


def this_is(*states: str) -> Is:
    return Is("this", Filter(states=states))


N = TypeVar("N", bound=Node)


def within(root: object, kind: type[N]) -> Iterator[N]:
    """Like `walk`, but cached, so the nodes that it gives may only be equal to the root's own."""
    if isinstance(root, list):
        return iter([node for each in root for node in within(each, kind)])
    return iter(_within(root, kind) if root else ())


def walk(root: object, kind: type[N]) -> tuple[N, ...]:
    """Every node of a kind at or under the root, outside quoted text and footprints."""
    found: list[N] = []
    left: list[object] = [root]
    while left:
        each = left.pop()
        if isinstance(each, kind):
            found.append(each)
        if isinstance(each, (tuple, list)):
            left += reversed(each)
        elif isinstance(each, Node) and type(each).__name__ not in ("Text", "Unknown"):
            left += reversed(astuple(each))
    return tuple(found)


_within = cast("Callable[[object, type[Any]], tuple[Any, ...]]", lru_cache(maxsize=8192)(walk))


def rewritten(root: Any, change: Callable[[Any], Any]) -> Any:
    """A copy in which `change` has been applied to every node, innermost first."""
    if isinstance(root, tuple):
        return tuple(rewritten(each, change) for each in root)
    if isinstance(root, Node):
        return change(type(root)(*rewritten(astuple(root), change)))
    return root
