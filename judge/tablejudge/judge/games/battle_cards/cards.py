"""What a card is, and the ways of naming one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import Library, fold

SWORD, SHIELD, CHARACTER = "Sword", "Shield", "Character"

_BY_VALUE = re.compile(r"(sw|sh)(?:ord|ield)?\W*?\s*\(?\s*([0-9]{1,2})\s*\)?", re.IGNORECASE)


@dataclass(frozen=True)
class Card:
    name: str
    kind: str
    value: int = 0
    effect: str = ""
    characters: tuple[str, ...] = ()
    """Those who may use it. With none named, all may."""
    id: str = ""

    @property
    def definition(self) -> Definition:
        traits = {
            "kind": self.kind,
            "value": "" if self.kind == CHARACTER else str(self.value),
            "effect": self.effect,
            "characters": " / ".join(self.characters),
            "id": self.id,
        }
        # A seat may call its Character anything, so the variant keeps it apart from deck cards.
        variant = CHARACTER if self.kind == CHARACTER else ""
        return Definition(self.name, variant, tuple(each for each in traits.items() if each[1]))

    def usable_by(self, character: str) -> bool:
        return not self.characters or character in self.characters


@lru_cache(maxsize=4096)
def card_of(definition: Definition) -> Card:
    traits = dict(definition.traits)
    return Card(
        definition.name,
        traits["kind"],
        int(traits.get("value", 0)),
        traits.get("effect", ""),
        tuple(filter(None, traits.get("characters", "").split(" / "))),
        traits.get("id", ""),
    )


def plain(kind: str, value: int) -> Definition:
    return Card(f"{kind} {value}", kind, value).definition


def kind_and_value(text: str) -> tuple[str, int] | None:
    """Read `Sword 3`, `sword (3)` or `Sw3`."""
    found = _BY_VALUE.fullmatch(text.strip())
    if not found or re.search(r"\s-[0-9]", text):
        return None
    return SWORD if found[1].casefold() == "sw" else SHIELD, int(found[2])


class PlainCards(Library):
    """The cards of a match with no list: a kind and any value, which is read and then judged."""

    def __init__(self, max_value: int) -> None:
        cards = [plain(kind, n) for kind in (SWORD, SHIELD) for n in range(1, max_value + 1)]
        super().__init__(cards, {}, "With no card list, a card is `Sword N` or `Shield N`.")

    def readings(
        self, text: str, known: Sequence[Definition] = (), extra: Sequence[Definition] = ()
    ) -> list[Definition]:
        if described := kind_and_value(text):
            return [plain(*described)]
        # Folding would take the sign or point out of a number, and name another card.
        return [] if any(map(str.isdigit, text)) else super().readings(text, known, extra)


class ListedCards(Library):
    """Only the organiser's cards exist, since a plain `Sword 3` could hide an effect."""

    def __init__(self, cards: Iterable[Card]) -> None:
        deck_cards = [card.definition for card in cards if card.kind != CHARACTER]
        super().__init__(deck_cards, {}, "This match has only the cards of its card list.")
        self._by_id = {fold(card_of(each).id): each for each in deck_cards if card_of(each).id}

    def readings(
        self, text: str, known: Sequence[Definition] = (), extra: Sequence[Definition] = ()
    ) -> list[Definition]:
        if exact := self.named(text):
            return exact
        if fold(text) in self._by_id:
            return [self._by_id[fold(text)]]
        if described := kind_and_value(text):
            fits = [
                each
                for each in self.cards.values()
                if (card_of(each).kind, card_of(each).value) == described
            ]
            return self.named(plain(*described).name) or [c for c in fits if c in known] or fits
        return super().readings(text, known, extra)
