"""A card as printed, with the abilities compiled from its text."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from tablejudge.judge.kernel.declaration import is_number
from tablejudge.judge.kernel.facts import Definition

from ..text import vocabulary as v
from . import compiled

if TYPE_CHECKING:
    from ..text.meaning import Bearer

COLOURS = ("red", "yellow", "blue")
COLOUR_WORDS = {
    word: colour
    for pitch, colour in enumerate(COLOURS, 1)
    for word in (colour, colour[0], str(pitch))
}
NUMBERS = ("cost", "pitch", "power", "defense", "life", "intellect")
SLOTS = ("head", "chest", "arms", "legs")

_TYPE_WORD = re.compile(r"(?:attack|defense) reaction|\w+(?:-\w+)*")
_PLAYED_PERMANENTS = {"aura", "item", "ally", "ash", "landmark", "affliction", "figment"}
_TYPES_WITH_MANUAL_RULES = {
    *("ally", "ash", "affliction", "landmark", "figment", "invocation", "construct"),
    *("evo", "chi", "demi-hero", "mentor", "macro", "companion"),
}


def define(name: str, colour: str, types: str, text: str = "", **traits: object) -> Definition:
    """The one model that every source of cards loads into. A missing number is left out."""
    printed = {"types": types, **traits, "text": text}
    kept = tuple((key, str(value)) for key, value in printed.items() if value not in (None, ""))
    return Definition(name, colour, kept)


@dataclass(frozen=True)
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
    oddities: tuple[str, ...]
    """What the engine does not handle about this card besides its text."""

    @property
    def is_attack(self) -> bool:
        return "attack" in self.types

    @property
    def is_equipped(self) -> bool:
        """A weapon or equipment that starts the game in the arena."""
        return bool(self.types & {"weapon", "equipment"}) and self.timing is None

    @property
    def is_deck_card(self) -> bool:
        kept = self.timing or self.types & {"block", "resource", "mentor"}
        return bool(kept) and "token" not in self.types

    @property
    def becomes_permanent(self) -> bool:
        lasting = _PLAYED_PERMANENTS | {"invocation", "construct", "equipment"}
        return bool(self.types & lasting)

    @cached_property
    def timing(self) -> v.Timing | None:
        """When it can be played, if ever."""
        timings: tuple[v.Timing, ...] = ("instant", "action", "attack reaction", "defense reaction")
        return next((timing for timing in timings if timing in self.types), None)

    @cached_property
    def abilities(self) -> tuple[v.Ability, ...]:
        printed = compiled.abilities(self.text, self.name, self._bearer())
        return (*printed, *map(v.Manual, self.oddities))

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(each.word for each in self.abilities if isinstance(each, v.Keyword))

    @cached_property
    def manual(self) -> tuple[v.Manual, ...]:
        return tuple(each for each in self.abilities if isinstance(each, v.Manual))

    @cached_property
    def activations(self) -> tuple[tuple[v.Activated, bool], ...]:
        """Each activated ability, and whether it is automated."""
        return tuple(
            (use, use is each)
            for each in self.abilities
            if isinstance(use := each.use if isinstance(each, v.Manual) else each, v.Activated)
        )

    @property
    def automated(self) -> bool:
        return not self.manual

    def mentions(self, keyword: str) -> bool:
        """Whether it has a keyword or label, even at the head of a manual paragraph."""
        heads = (each.text.casefold() for each in self.manual)
        return keyword in self.keywords or any(head.startswith(keyword) for head in heads)

    def _bearer(self) -> "Bearer":
        if self.is_attack:
            return "attack"
        if "weapon" in self.types:
            return "weapon"
        if "equipment" in self.types:
            return "equipment"
        if self.timing is None and self.types & {"hero", "token", *_PLAYED_PERMANENTS}:
            return "permanent"
        if self.becomes_permanent:
            return "aura"
        return "defense" if self.timing == "defense reaction" else "other"


@lru_cache(maxsize=16384)
def card_of(definition: Definition) -> Card:
    traits = dict(definition.traits)
    type_line = " ".join(traits.get("types", "").casefold().split())
    types = frozenset(_TYPE_WORD.findall(type_line))
    printed = {name: traits[name] for name in NUMBERS if name in traits}
    oddities = [f"Its {name} is {n}." for name, n in printed.items() if not is_number(n)]
    oddities += [
        f"The rules for {kind} cards." for kind in sorted(types & _TYPES_WITH_MANUAL_RULES)
    ]
    if "//" in definition.name:
        oddities.append("The rules for split cards.")
    # An X or * that nothing has defined counts as 0 (CR 1.12.2a, 1.12.3a).
    numbers = {name: int(re.sub(r"\D", "", n) or 0) for name, n in printed.items()}
    return Card(
        definition.key,
        definition.name,
        definition.variant,
        types,
        traits.get("text", ""),
        oddities=tuple(oddities),
        **{name: numbers.get(name) for name in NUMBERS},
    )
