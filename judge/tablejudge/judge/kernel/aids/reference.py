"""A game's rules and cards, for looking up. A game need not have them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.facts import Definition


class NotFoundError(SetupError):
    """There is no such rule or card on this machine."""


@dataclass(frozen=True)
class Rule:
    citation: str
    title: str = ""
    text: str = ""
    place: str = ""
    """The headings above it."""
    references: tuple[str, ...] = ()
    excerpt: str = ""


@dataclass(frozen=True)
class Passage:
    """A rule with what is needed to understand it."""

    rule: Rule
    subrules: tuple[Rule, ...] = ()
    parent: Rule | None = None
    others: tuple[Rule, ...] = ()
    """The rules that have the same number or heading."""
    source: str = ""


@dataclass(frozen=True)
class RulesFound:
    rules: tuple[Rule, ...]
    partial: bool = False
    """No rule has all the words."""


@dataclass(frozen=True)
class Legality:
    format: str
    title: str
    status: str
    reason: str = ""
    rule: str = ""
    as_of: str = ""


@dataclass(frozen=True)
class CardDetails:
    card: Definition
    legality: tuple[Legality, ...]
    automated: bool
    notes: tuple[str, ...]


@dataclass(frozen=True)
class CardPage:
    """One card in each of its colours, or else the cards that a name could mean."""

    cards: tuple[CardDetails, ...] = ()
    choices: tuple[Definition, ...] = ()
    keywords: tuple[Rule, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class CardQuery:
    words: str = ""
    card_class: str = ""
    type: str = ""
    format: str = ""
    hero: str = ""
    colour: str = ""


@dataclass(frozen=True)
class HeroPage:
    hero: Definition
    usual_weapons: tuple[Definition, ...]
    other_weapons: tuple[Definition, ...]
    equipment: tuple[Definition, ...]


class Reference(Protocol):
    """A method raises NotFoundError for what is not there, and SetupError for a bad request."""

    def rule(self, citation: str) -> Passage: ...

    def search_rules(self, words: str, document: str, limit: int) -> RulesFound: ...

    def card(self, name: str, date: str) -> CardPage: ...

    def search_cards(self, query: CardQuery) -> Sequence[Definition]: ...

    def hero(self, name: str, format_: str) -> HeroPage: ...

    def printed_numbers(self, card: Definition) -> tuple[str, ...]:
        """A card's collector numbers. It never fails, since a state must show with no catalogue."""


@runtime_checkable
class HasReference(Protocol):
    reference: Reference
