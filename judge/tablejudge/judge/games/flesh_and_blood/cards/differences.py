"""Where two wordings of a card differ."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator

import msgspec

from tablejudge.judge.kernel.facts import Definition

from .card import NUMBERS

_REMINDER = re.compile(r"\*\([^)]*\)\*")


class Difference(msgspec.Struct, frozen=True):
    """One trait of a card on which the sources disagree."""

    trait: str
    readings: tuple[tuple[str, str], ...]
    """Each source, with its value."""

    @property
    def hash(self) -> str:
        """A hash of the words that only one source has, which names them without quoting a card."""
        one, other = (Counter(_meaning(self.trait, said)) for _, said in self.readings)
        words = sorted(((one - other) + (other - one)).elements())
        return hashlib.sha256(" ".join(words).encode()).hexdigest()[:12]


def differing(one: Definition, other: Definition) -> Iterator[str]:
    """The printed traits that are not the same. Markup, case and reminder text do not count."""
    ones, others = dict(one.traits), dict(other.traits)
    for trait in ("types", *NUMBERS, "text"):
        first, second = ones.get(trait, ""), others.get(trait, "")
        if first != second and _meaning(trait, first) != _meaning(trait, second):
            yield trait


def _meaning(trait: str, value: str) -> list[str]:
    if trait in NUMBERS:
        return [value]
    words = re.findall(r"[+-]?\d+|\w+", _REMINDER.sub("", value).casefold())
    return sorted(words) if trait == "types" else words
