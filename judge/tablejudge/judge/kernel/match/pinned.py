"""The catalogue's cards as a match first used them."""

from dataclasses import dataclass, field

from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import Library


@dataclass(slots=True)
class Pinned:
    """The cards never change, so that forks of a match can share them."""

    cards: dict[str, Definition] = field(default_factory=dict)
    _library: Library | None = None
    """One that is known to have them all as they are. Every line asks, so the answer is kept."""

    def plus(self, more: dict[str, Definition]) -> "Pinned":
        agrees = self._library and more.items() <= self._library.cards.items()
        return Pinned(self.cards | more, self._library if agrees else None)

    def are_in(self, library: Library) -> bool:
        """Whether the library has every one of them unchanged."""
        if library is not self._library and self.cards.items() <= library.cards.items():
            self._library = library
        return library is self._library
