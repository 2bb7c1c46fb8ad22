"""The kinds of ability (CR 1.7). Each paragraph of a card's text compiles to one or more."""

from collections.abc import Iterable, Iterator
from typing import Literal

from .effects import Effects
from .grants import Grant, Keyword, Replacement, Text, Trait
from .terms import Amount, Condition, EventKind, EventPattern, Node, Ref


class Triggered(Node, frozen=True, tag="Triggered"):
    """A triggered ability. With `anywhere` it works outside play too, where its events say."""

    events: tuple[EventPattern, ...]
    effects: Effects
    once: bool = False
    anywhere: bool = False
    at_once: bool = False
    """It is no trigger: it makes no layer, and is done before anyone has priority."""


class Static(Node, frozen=True, tag="Static"):
    """A continuous effect while this works. With `anywhere`, its condition says where."""

    to: Ref
    grants: tuple[Grant, ...]
    condition: Condition | None = None
    anywhere: bool = False


Timing = Literal["action", "instant", "attack reaction", "defense reaction"]


class Activated(Node, frozen=True, tag="Activated"):
    """`limit` is its uses in a turn, `surcharge` a change in cost, and `zone` where it is used."""

    timing: Timing
    costs: Effects = ()
    effects: Effects = ()
    limit: int = 0
    attack: bool = False
    condition: Condition | None = None
    surcharge: Amount = 0
    zone: str = ""
    anyone: bool = False
    """Any hero may activate it."""


class Hidden(Node, frozen=True, tag="Hidden"):
    """A trigger of a hidden card, which happens only if its owner shows it (CR 5.4.7b)."""

    moment: Literal["start of turn", "end phase"]
    zone: str
    effects: Effects
    pay: int = 0
    condition: Condition | None = None


class OnResolve(Node, frozen=True, tag="OnResolve"):
    effects: Effects


class ExtraCost(Node, frozen=True, tag="ExtraCost"):
    """A further cost to play this, or with `alternative`, one in place of its resources.

    Paying it counts as doing `mark`, such as `boosted`, and `then` follows from it.
    """

    costs: Effects
    optional: bool = False
    then: Effects = ()
    condition: Condition | None = None
    mark: EventKind | None = None
    alternative: bool = False


class PlayOnly(Node, frozen=True, tag="PlayOnly"):
    """It can be played, or an ally can attack, only if the condition holds."""

    condition: Condition


class Modal(Node, frozen=True, tag="Modal"):
    """A card's modes. With `halves` they are a split card's sides, which have those type lines."""

    modes: "tuple[tuple[Ability, ...], ...]"
    least: Amount = 1
    most: Amount = 1
    repeat: bool = False
    halves: tuple[str, ...] = ()


class SetUp(Node, frozen=True, tag="SetUp"):
    """How a game begins with this hero. It holds whatever becomes of the hero (CR 5.4.3a)."""

    shared: tuple[Literal["deck", "graveyard"], ...] = ()
    """The zones that are one pile for all heroes. Decks are shuffled together."""
    weapon_zones: int | None = None


Ability = (
    Keyword | Static | Triggered | Activated | Hidden | OnResolve | ExtraCost | PlayOnly | Modal
    | SetUp
)  # fmt: skip
Abilities = tuple[Ability, ...]


def instead_of_graveyard(to: Literal["bottom", "banished", "nowhere"]) -> Static:
    """If this would be put into a graveyard, it goes there instead."""
    event = EventPattern("put", own=True, tags=("graveyard",))
    return Static("this", (Replacement(event, to=to),), anywhere=True)


def _only_has_traits(static: Static) -> bool:
    always = static.to == "this" and not static.condition
    return always and all(isinstance(each, Trait) for each in static.grants)


def as_grants(abilities: Iterable[Ability]) -> Iterator[Grant]:
    """The abilities that an object can be given once it has been played, as grants."""
    for each in abilities:
        if isinstance(each, Keyword):
            yield each
        elif isinstance(each, Static) and _only_has_traits(each):
            yield from each.grants  # Traits are worked out before abilities are (CR 6.3.2).
        elif isinstance(each, Static | Triggered | Activated):
            yield Text(each)
