"""Holes: the words of a card that are not automated, and what they may change."""

from collections.abc import Iterable
from typing import Literal, get_args

from .terms import (
    Amount,
    Condition,
    EventKind,
    EventPattern,
    Filter,
    Hero,
    Next,
    Node,
    Ref,
    Selector,
    Until,
)

ObjectAspect = Literal[
    "power", "defense", "cost", "go again", "dominate", "keywords", "types", "abilities",
    "counters", "status", "damage", "defenders", "timing", "place", "limit", "restriction", "reach",
    "presence", "payment",
]  # fmt: skip
"""`dominate` stands for overpower too, `damage` is what it deals or is dealt, and `defenders` what
may defend or be defended. `timing`, `place` and `limit` are when, from where and how often it may
be played or activated, `restriction` that it may not, and `reach` which heroes it may target.
`presence` is whether a permanent is still there, and `payment` an optional cost."""
SeatCount = Literal[
    "life", "resources", "actions", "hand", "deck", "arsenal", "graveyard", "banished", "soul",
    "arena", "pitch",
]  # fmt: skip
"""A seat's number or zone. `resources` stands for chi too."""
Aspect = ObjectAspect | SeatCount | Literal["intellect", "history", "top", "token"]
"""`history` is what a seat counts as having done, and `top` the next card of its deck. `token` goes
with what a token would do."""

OF_OBJECTS: tuple[Aspect, ...] = get_args(ObjectAspect)
COUNTS: tuple[Aspect, ...] = get_args(SeatCount)
PASSING: tuple[Aspect, ...] = ("resources", "actions", "pitch", "history")
"""A seat has none of these left when the turn ends."""
UNDECLARABLE: frozenset[Aspect] = frozenset((
    "timing", "place", "limit", "restriction", "reach", "defenders", "abilities", "types", "cost",
    "payment",
))  # fmt: skip
"""A line that declares one part of an effect says nothing about these."""
ANY_OBJECT = Selector(Filter())
DISPUTE = "what the sources of card data differ on"
"""The words of a hole that stands beside text which is carried out, and which may be wrong."""


class Change(Node, frozen=True, tag="Change"):
    """What a hole may change, of which objects or heroes, and for how long.

    A delayed trigger or a replacement effect changes nothing until it applies. It is a hole of its
    own, `then`, which resolves `when` one of those events happens, or on a `payment`. With no
    `then`, `when` is the damage that may be changed. `tokens` names the only tokens or cards that a
    zone may have gained or lost, so that only what they do is in doubt.
    """

    aspects: tuple[Aspect, ...] = ()
    of: Ref | Next = "this"
    until: Until = ""
    when: tuple[EventPattern, ...] = ()
    then: "Unknown | None" = None
    once: bool = False
    at_once: bool = False
    """`then` is no trigger, and so does not use the stack."""
    tokens: tuple[str, ...] = ()
    events: tuple[EventKind, ...] = ()
    """What may have happened, if `history` is in doubt. With none, it may be anything."""
    sign: int = 0
    """1 if it can only add to those aspects, and -1 if it can only take away."""
    most: int = 0
    """The printed number that limits the change, if there is one."""
    by: Amount | None = None
    """What limits it instead, if that has to be worked out. At 0 there is no change."""
    condition: Condition | None = None
    """It applies to an object only while this holds, with that object as "this"."""
    word: str = ""
    """The only keyword, type, counter or state that may change, the action that may be forbidden,
    the type of damage that takes `life`, or where an object whose `presence` is in doubt may go."""
    kind: Filter | None = None
    """The only cards that it may allow or forbid."""

    def is_of(self, *words: str) -> bool:
        return self.word in ("", *words)


def of_heroes(
    hero: Hero, aspects: Iterable[Aspect], sign: int = 0, most: int = 0, cards: tuple[str, ...] = ()
) -> tuple[Change, ...]:
    """A wrong count stays wrong, unless the end of the turn resets it."""
    return tuple(
        Change((e,), hero, "" if e in PASSING else "cleared", tokens=cards, sign=sign, most=most)
        for e in aspects
    )


def may_happen(
    hero: Hero, *events: EventKind, sign: int = 0, cards: tuple[str, ...] = (), tag: str = ""
) -> tuple[Change, ...]:
    change = Change(("history",), hero, tokens=cards, events=events, sign=sign, word=tag)
    return (change,) * bool(events)


EVERYTHING = (
    Change(OF_OBJECTS, ANY_OBJECT),
    Change(("damage", "intellect", "status", "restriction"), Hero("anyone")),
    *of_heroes(Hero("anyone"), (*COUNTS, "history")),
)


class Unknown(Node, frozen=True, tag="Unknown"):
    """A hole. As an effect it leaves its footprint in doubt.

    As a grant, all of its footprint is in doubt for whatever has the grant, for as long as it does.
    """

    words: str
    footprint: tuple[Change, ...] = EVERYTHING
    arcane: bool = False
    """It deals arcane damage, which other text asks about."""
    keyword: str = ""
    """A keyword that the card has, though the engine cannot carry it out on such a card."""
    parsed: bool = False
    """The footprint comes from words that the grammar read, and is no guess from their terms. If it
    matches nothing, the hole does nothing."""
    declares: bool = False
    """It has targets or modes, which are due as its layer goes on the stack."""
    optional: bool = False
    """All that it does hangs on a "may", so it is offered and not just resolved."""
    card: str = ""
    """The card with those words, if the hole stands for another's effects that rest on them."""
