"""The one grammar, and the ways of putting values together that its modules share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from ... import abilities as v
from ..parser import Grammar, NotUnderstoodError, require

GRAMMAR = Grammar()
rule, rules, words, listed = GRAMMAR.rule, GRAMMAR.rules, GRAMMAR.words, GRAMMAR.listed

T = TypeVar("T")
ANY = v.Selector(v.Filter())
X = v.Variable("x")
WEAPON_ZONES = v.Selector(
    v.Filter(any_of=tuple(v.Filter((each,)) for each in ("weapon", "off-hand", "quiver"))),
    ("arena",),
    "you",
)
AN_OPPONENT: Any = "an opponent"
"""Stands for "an opponent". That means any opponent in a condition, and one in an instruction."""
ONE_OPPONENT = v.Target(v.Selector(v.HERO, whose="opponents"))
AND = "(, | [,] and)"
OR = "(, | [,] (or | and/or))"


# These stand in a reading until it is given its meaning.


class Instead(v.Node, frozen=True):
    """Replaces the effect before it, if the condition holds."""

    condition: v.Condition
    effects: v.Effects


class Otherwise(v.Node, frozen=True):
    effects: v.Effects


class Again(v.Node, frozen=True):
    """Repeats the process before it."""

    times: int


class Modes(v.Node, frozen=True):
    """The modes of a trigger or an activation, as opposed to a card's."""

    options: tuple[v.Effects, ...]


class TheyDid(v.Did, frozen=True, tag="TheyDid"):
    """Asks about an instruction that was given to another hero."""


class SendTo(v.Send, frozen=True, tag="SendTo"):
    """Says whose zone it is. A card goes only to its owner's, so binding checks that they agree."""

    whose: v.Who = "owner"


class CostTo(v.Stat, frozen=True, tag="CostTo"):
    """A change in what it costs only to `play`, or only to `activate`."""

    verb: str = ""


class While(v.Node, frozen=True):
    condition: v.Condition
    ability: Any


class Quoted(v.Node, frozen=True):
    abilities: tuple[Any, ...]


def only(understood: object, value: T) -> T:
    require(understood)
    return value


def first(*values: Any) -> Any:
    """The value of whichever alternative of a pattern matched."""
    return next((each for each in values if each is not None), None)


def flat(parts: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(each for part in parts if part for each in part)


def kind(**fields: Any) -> v.Selector:
    return v.Selector(v.Filter(**fields))


def state(*states: str) -> v.Selector:
    return kind(states=states)


def place(whose: v.Who, *zones: str) -> v.Selector:
    return v.Selector(v.Filter(), zones, whose)


def cards(whose: v.Who, *zones: str) -> v.Selector:
    return v.Selector(v.ANY_CARD, zones, whose)


def merged(*parts: v.Selector | None) -> v.Selector:
    """The group that all the parts describe. Two that say the same thing differently clash."""
    whole = ANY
    for part in filter(None, parts):
        require(not (whole.zones and part.zones))
        require("anyone" in (whole.whose, part.whose) or whole.whose == part.whose)
        added = {name: value for name, value in asdict(part.kind).items() if value}
        for name, value in added.items():
            if name in ("words", "without", "having", "states"):
                added[name] = getattr(whole.kind, name) + value
            elif getattr(whole.kind, name) and value is not True:
                raise NotUnderstoodError
        whose = part.whose if whole.whose == "anyone" else whole.whose
        whole = v.Selector(replace(whole.kind, **added), whole.zones or part.zones, whose)
    return whole


def plain(group: v.Selector) -> v.Filter:
    """The kind of a phrase that may say nothing of where the object is, or whose."""
    return only(not group.zones and group.whose == "anyone", group.kind)


def either(groups: Iterable[v.Selector]) -> v.Selector:
    kinds = tuple(map(plain, groups))
    return v.Selector(kinds[0] if len(kinds) == 1 else v.Filter(any_of=kinds))


def times(amount: v.Amount, factor: v.Amount | None) -> v.Amount:
    if factor is None:
        return amount
    if isinstance(amount, int) and isinstance(factor, int):
        return amount * factor
    if isinstance(factor, int):
        amount, factor = factor, amount
    if not isinstance(amount, int):
        raise NotUnderstoodError
    return factor if amount == 1 else v.Sum((factor,), amount)


def plus(amount: v.Amount, more: int) -> v.Amount:
    return amount + more if isinstance(amount, int) else v.Sum((amount, more))


def acting(objects: Any, *builds: Callable[[Any], Any]) -> v.Effects:
    """Effects on one or several objects, each of which may first have to be picked."""
    effects: list[v.Effect] = []
    for each in objects if isinstance(objects, tuple) else (objects,):
        if isinstance(each, v.Pick):
            effects.append(each)
            each = "picked"
        effects += [build(each) for build in builds]
    return tuple(effects)


def with_x(root: Any, amount: v.Amount | None) -> Any:
    """Fill in the X that a "where X is" defines."""
    if amount is None:
        return root
    require(X in v.within(root, v.Variable))
    return v.rewritten(root, lambda node: amount if node == X else node)
