"""Finding the names that some words may stand for: in full, for short, or misheard."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from tablejudge.judge.kernel.names import fold

__all__ = ["How", "Match", "Names", "likeness"]

LEAST_LIKENESS, _CUT_SHORT = 66, 86
_LINKING_WORDS = frozenset(("a", "an", "and", "the", "of", "for", "to", "in", "on", "with", "from"))


class How(IntEnum):
    """The ways to say a name, the surest first."""

    WHOLE = 0
    NICKNAME = 1
    INITIALS = 2
    PART = 3
    SOUND = 4


class Match(NamedTuple):
    name: str
    how: How
    likeness: float = 100


@lru_cache(maxsize=16384)
def _sound(folded: str) -> str:
    from jellyfish import metaphone  # Plain notation does not wait for these two libraries.

    # Metaphone keeps a leading vowel, which is the letter that dictation most often changes.
    # With no spaces left, a `th` is as often two words that meet.
    return re.sub("^[AEIOU]", "A", metaphone(folded.replace("th", "t").replace("v", "b")))


@lru_cache(maxsize=16384)
def likeness(heard: str, name: str) -> float:
    """From 0 to 100: how alike two folded texts are, half by spelling and half by sound."""
    from rapidfuzz import fuzz

    return (fuzz.ratio(heard, name) + fuzz.ratio(_sound(heard), _sound(name))) / 2


class Names:
    """An index of names. Making one takes a while, so keep it.

    >>> names = Names(["Command and Conquer", "Head Jab"])
    >>> names.written("cnc")[0].name, names.heard("headjam")[0].name
    ('Command and Conquer', 'Head Jab')
    """

    def __init__(self, names: Iterable[str], nicknames: Iterable[tuple[str, str]] = ()) -> None:
        self._whole = {fold(name): name for name in names}
        self._short: dict[str, dict[str, How]] = {}
        for name in self._whole.values():
            for text, how in _short_forms(name):
                self._short.setdefault(text, {}).setdefault(name, how)
        self._audible = dict(self._whole)
        for nickname, name in nicknames:
            if fold(name) in self._whole:
                self._short.setdefault(fold(nickname), {})[name] = How.NICKNAME
                if len(nickname) > 5:
                    self._audible.setdefault(fold(nickname), name)
        for name in self._whole.values():
            if len(head := fold(name.partition(",")[0])) > 4:
                self._audible.setdefault(head, name)
        self._spellings = sorted(self._audible)

    @cached_property
    def _by_length(self) -> list[tuple[list[str], list[str]]]:
        """The spellings and the sounds, each shortest first and beside the names' spellings."""
        written = sorted(self._spellings, key=len)
        spoken = sorted(self._spellings, key=lambda each: len(_sound(each)))
        return [(written, written), ([*map(_sound, spoken)], spoken)]

    def written(self, folded: str) -> list[Match]:
        """Every name that is, or is shortened to, a folded text or its singular. Surest first."""
        texts = [folded]
        if folded.endswith(("s", "ed")):
            texts += [folded[: -len(e)] for e in ("s", "es", "ed") if folded.endswith(e)]
        for text in texts:
            if text in self._whole:
                whole, rest = self._whole[text], self._short.get(text, {}).items()
                others = (Match(*e) for e in rest if e[1] is not How.INITIALS and e[0] != whole)
                return [Match(whole, How.WHOLE), *sorted(others, key=lambda each: each.how)]
            if text not in self._short:
                continue
            short = (Match(*each) for each in self._short[text].items())
            if found := [
                e for e in short if e.how is not How.INITIALS or folded in (text, f"{text}s")
            ]:
                return sorted(found, key=lambda each: each.how)
        return []

    def heard(self, folded: str, least: int = LEAST_LIKENESS) -> list[Match]:
        """The names that sound or look like a folded text, the likest first."""
        from rapidfuzz import fuzz, process

        near: set[str] = set()
        if not self._spellings:
            return []
        for text, (among, spellings) in zip((folded, _sound(folded)), self._by_length, strict=True):
            # Texts whose lengths differ by more than this factor cannot be alike enough.
            factor = least / (200 - least)
            first, last = (
                bisect_left(among, len(text) * e, key=len) for e in (factor, 1.01 / factor)
            )
            best = process.extract(
                text, among[first:last], scorer=fuzz.ratio, limit=8, score_cutoff=least
            )
            near.update(spellings[first + place] for _, _, place in best)
        found = (Match(self._audible[e], How.SOUND, likeness(folded, e)) for e in sorted(near))
        alike = [each for each in found if each.likeness >= least]
        # Players also cut a long word short, as in "Rigger".
        onward = self._spellings[bisect_left(self._spellings, folded) :][:4] * (len(folded) > 3)
        cut = (self._audible[each] for each in onward if each.startswith(folded))
        alike += (Match(e, How.SOUND, _CUT_SHORT) for e in cut if len(e.split()[0]) > len(folded))
        return sorted(alike, key=lambda each: -each.likeness)


def _short_forms(name: str) -> Iterator[tuple[str, How]]:
    words = [word for each in re.split(r"[\s-]+", name) if (word := fold(each))]
    for half in re.split(r",|//", name)[: 2 if "//" in name else 1]:
        yield fold(half), How.PART if "//" in name and len(half.split()) < 2 else How.NICKNAME
    yield fold(name).removesuffix("s"), How.NICKNAME if len(name) > 6 else How.PART
    if words[:1] == ["the"]:
        yield "".join(words[1:]), How.NICKNAME
    if len(words) < 2:
        return
    yield "".join(word[0] for word in words), How.INITIALS
    yield "".join("n" if word == "and" else word[0] for word in words), How.INITIALS
    if len(main := [word for word in words if word not in _LINKING_WORDS]) > 1:
        yield "".join(word[0] for word in main), How.INITIALS
        yield "".join(main), How.NICKNAME
    for first in range(len(words)):
        for last in range(first, len(words)):
            part = "".join(words[first : last + 1])
            if len(part) > 2 and not {words[first], words[last]} & _LINKING_WORDS:
                yield part, How.PART
                yield part.removesuffix("s"), How.PART
