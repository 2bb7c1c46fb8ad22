"""A card as printed, with the abilities compiled from its text."""

import json
import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from tablejudge.judge.kernel.declaration import is_number
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import VARIANTS

from .. import abilities as v
from ..abilities import footprints
from ..compiler.tokenise import type_words
from . import compiled, disputes

COLOURS = ("red", "yellow", "blue")
COLOUR_WORDS = {
    word: colour
    for pitch, colour in enumerate(COLOURS, 1)
    for word in (colour, colour[0], str(pitch))
}
NUMBERS = ("cost", "pitch", "power", "defense", "life", "intellect")
DISPUTED = "disputed"
"""The trait that names the numbers on which the sources of card data disagree."""
OTHER = {"text": "other text", "types": "other types"}
"""The traits that hold the older source's wording, where it differs."""
SLOTS = ("head", "chest", "arms", "legs")

_PLAYED_PERMANENTS = {"aura", "item", "ally", "ash", "landmark", "affliction", "figment"}


def define(name: str, colour: str, types: str, text: str = "", **traits: object) -> Definition:
    """The one model that every source of cards loads into. A missing number is left out."""
    printed = {"types": types, **traits, "text": text}
    kept = tuple((key, str(value)) for key, value in printed.items() if value not in (None, ""))
    return Definition(name, colour, kept)


def colour_of(pitch: int | str | None) -> str:
    return dict(zip("123", COLOURS, strict=True)).get(str(pitch), "")


def with_traits(card: Definition, traits: dict[str, str]) -> Definition:
    """The card with these traits. Those that it had keep their order, and blank ones go."""
    ordered = {name: traits.get(name, "") for name, _ in card.traits} | traits
    return Definition(card.name, card.variant, tuple((k, v) for k, v in ordered.items() if v))


def is_hero(card: Definition) -> bool:
    """Whether the card is a hero. Only its type line is read, so a whole catalogue is quick."""
    return "hero" in dict(card.traits).get("types", "").casefold().split()


class Side(NamedTuple):
    """All that a split card is, once that side alone has been played (CR 9.2.3)."""

    name: str
    types: frozenset[str]
    abilities: v.Abilities


@dataclass(frozen=True, eq=False)
class Card:
    key: str
    name: str
    colour: str
    types: frozenset[str]
    text: str
    cost: int | None
    pitch: int | None
    power: int | None
    defense: int | None
    life: int | None
    intellect: int | None
    type_line: str
    variable: tuple[tuple[str, str], ...]
    """Its printed numbers that are not plain ones, such as a cost of X."""
    back: str
    """The key of its back face, where the catalogue says."""
    disputed: frozenset[str]
    """Which of `NUMBERS` the sources disagree on. A line that uses one is unverified."""
    other_text: str
    other_type_line: str
    """The older source's wording. Where the sources agree, it is the card's own."""
    colours: tuple["Card", ...]
    """If nobody gave its colour, the cards that it may be. Its own numbers are the first one's."""
    varying: frozenset[str]
    """What differs among those: some of `NUMBERS`, `colour` and `text`."""

    @property
    def is_attack(self) -> bool:
        return "attack" in self.types

    @property
    def is_equipped(self) -> bool:
        """A weapon, equipment or companion that starts the game in the arena."""
        starts = self.timing is None and "event" not in self.types
        return bool(self.types & {"weapon", "equipment", "companion"}) and starts

    @property
    def is_deck_card(self) -> bool:
        kept = self.timing or self.types & {"block", "resource", "mentor"}
        return bool(kept) and "token" not in self.types

    @property
    def becomes_permanent(self) -> bool:
        lasting = _PLAYED_PERMANENTS | {"invocation", "construct", "equipment", "macro"}
        return bool(self.types & lasting)

    @cached_property
    def timing(self) -> v.Timing | None:
        """When it can be played, if ever."""
        timings: tuple[v.Timing, ...] = ("instant", "action", "attack reaction", "defense reaction")
        return next((timing for timing in timings if timing in self.types), None)

    @cached_property
    def abilities(self) -> tuple[v.Ability, ...]:
        ours = compiled.abilities(self.text, self.name, self.type_line, self.variable)
        if self.other_text != self.text:
            theirs = compiled.abilities(self.other_text, self.name, self.type_line, self.variable)
            ours = disputes.of_text(ours, theirs)
        return ours + disputes.of_types(self.types, type_words(self.other_type_line))

    @cached_property
    def x_costs(self) -> int:
        """How many times its cost counts X, if its text says what X does."""
        uses_x = v.X in v.within(self.abilities, v.Variable)
        return dict(self.variable).get("cost", "").count("X") * uses_x

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(each.word for each in self.abilities if isinstance(each, v.Keyword))

    @cached_property
    def holes(self) -> tuple[v.Unknown, ...]:
        """The card's manual text, with one hole for each run of words."""
        return tuple({each.words: each for each in footprints.holes(self.abilities)}.values())

    @cached_property
    def activations(self) -> tuple[v.Activated, ...]:
        return tuple(each for each in self.abilities if isinstance(each, v.Activated))

    @cached_property
    def sides(self) -> dict[str, Side]:
        """A split card's, each by the mark that playing it alone leaves."""
        modals = (each for each in self.abilities if isinstance(each, v.Modal) and each.halves)
        return {
            f"side {n}": Side(name.strip(), type_words(line), abilities)
            for modal in modals
            for n, (name, line, abilities) in enumerate(
                zip(self.name.split("//"), modal.halves, modal.modes, strict=False), 1
            )
        }

    def side(self, marks: tuple[str, ...]) -> Side | None:
        return next((self.sides[each] for each in marks if each in self.sides), None)

    @property
    def automated(self) -> bool:
        return all(each.words == v.DISPUTE for each in self.holes)

    def mentions(self, keyword: str) -> bool:
        """Whether it has a keyword or label, even one that is not automated on such a card."""
        return keyword in self.keywords or any(each.keyword == keyword for each in self.holes)


@lru_cache(maxsize=16384)
def card_of(definition: Definition) -> Card:
    traits = dict(definition.traits)
    printed = {name: traits[name] for name in NUMBERS if name in traits}
    # An X or * that nothing has defined counts as 0 (CR 1.12.2a, 1.12.3a).
    numbers = {name: int(re.sub(r"\D", "", n) or 0) for name, n in printed.items()}
    card = Card(
        definition.key,
        definition.name,
        definition.variant,
        type_words(traits.get("types", "")),
        traits.get("text", ""),
        type_line=traits.get("types", ""),
        variable=tuple((name, n) for name, n in printed.items() if not is_number(n)),
        back=traits.get("back", ""),
        disputed=frozenset(traits.get(DISPUTED, "").split()),
        other_text=traits.get(OTHER["text"], traits.get("text", "")),
        other_type_line=traits.get(OTHER["types"], traits.get("types", "")),
        colours=(),
        varying=frozenset(),
        **{name: numbers.get(name) for name in NUMBERS},
    )
    return _of_any_colour(card, json.loads(traits[VARIANTS])) if VARIANTS in traits else card


def _of_any_colour(card: Card, differs: dict[str, Any]) -> Card:
    colours = tuple(replace(card, colour=colour, **e) for colour, e in differs["colours"].items())
    varying = {e for e in (*NUMBERS, "colour") if len({getattr(c, e) for c in colours}) > 1}
    return replace(
        card, colours=colours, varying=frozenset(varying | ({"text"} if differs["text"] else set()))
    )
