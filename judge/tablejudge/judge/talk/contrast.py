"""The words of a correction, sorted into what was wrong and what is right."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tablejudge.judge.kernel.names import fold
from tablejudge.judge.talk import words as english
from tablejudge.judge.talk.hearing import Hearing

_REMOVING = ("never", "nothing", "delete", "remove", "scratch", "off")
_IDLE = frozenset((
    *english.CORRECTING, "be", "have", "do", "get", "no", "oh", "ok", "okay", "i", "he", "she",
    "they", "it", "that", "on", "against", "to", "of", "only", "s", "the", "my", "his", "her",
    "their", "bad", "turn", "out", "fact", "in", "really", "should", "make", "there", "so", "just",
))  # fmt: skip


class Name(NamedTuple):
    """Some words, and the cards that they may mean."""

    places: range
    cards: tuple[str, ...]


class Contrast:
    def __init__(self, hearing: Hearing, recorded: Collection[str]) -> None:
        self.hearing, self.names = hearing, [*_names(hearing, recorded)]
        self.stems = [hearing.stem(at) for at in range(len(hearing.words))]
        """Each word in its dictionary form. A name has none, nor has a number's second word."""
        ends = (e for at in range(len(self.stems)) for _, e in english.numbers(hearing.words, at))
        tails = [e - 1 for e in ends if e > 1 and hearing.words[e - 2].text in english.TENS]
        for at in (*tails, *(at for each in self.names for at in each.places)):
            self.stems[at] = ""
        self.wrong = self._wrong()
        """The places of what the record has, as in "not 3"."""
        self.right = [at for at in range(len(self.stems)) if at not in self.wrong]
        self.is_denial = self.says("not", *_REMOVING) or any(map(self._is_none, self.right))
        self.is_correction = bool(self.wrong) or self.has_typed(*english.CORRECTING)
        self.looks_back = self.is_correction or self.is_denial or self.says("make", "add", "also")
        self.looks_back |= any(map(self._is_past, self.right))

    def _is_past(self, at: int) -> bool:
        word, stem = self.hearing.words[at].text, self.stems[at]
        is_inflected = (
            stem.isalpha() and stem != word and word not in ("are", "am", "m", "re", "ve")
        )
        return word == "was" or (is_inflected and not word.endswith(("s", "ing", "nt")))

    def _is_none(self, at: int) -> bool:
        """In "no helm" the word denies, and in "no wait" or "no, two" it only corrects."""
        after = self.hearing.after(at)
        is_of_a_thing = after and not self.stems[at + 1].isdigit() and after not in _IDLE
        return self.stems[at] == "no" and bool(is_of_a_thing)

    def _wrong(self) -> range:
        for at, stem in enumerate(self.stems):
            pair = (stem, self.hearing.after(at))
            is_contrast = stem == "not" and self.stems[at - 1] not in ("do", "be", "have")
            if is_contrast or pair in (("instead", "of"), ("rather", "than")):
                ends = (e for e in range(at, len(self.stems)) if self._ends_a_contrast(e))
                return range(at, next(ends) + 1)
            if stem == "from" and "to" in self.stems[at + 1 : at + 4]:
                return range(at, self.stems.index("to", at))
        return range(0)

    def _ends_a_contrast(self, at: int) -> bool:
        return self.hearing.is_last(at) or self.hearing.after(at) in ("and", "it", "but")

    def says(self, *stems: str) -> bool:
        return any(self.stems[at] in stems for at in self.right)

    def has_typed(self, *texts: str) -> bool:
        return any(each.text in texts for each in self.hearing.words)

    def among(self, places: Iterable[int], *stems: str) -> list[str]:
        """Those words at some places or, with no `stems`, the numbers there."""
        said = (self.stems[at] for at in places)
        return [each for each in said if (each in stems if stems else each.isdigit())]

    def typed(self, name: Name) -> str:
        return self.hearing.typed(name.places.start, name.places.stop)

    def told(self, places: Iterable[int], *idle: str) -> str:
        """The words at some places, without the players and whatever only leads up to the rest."""
        seats = (e.phrases[0] for here in self.hearing.lattice for e in here.get("SEAT", ()))
        skipped = {at for each in seats if each.typed != "a" for at in range(each.start, each.end)}
        skipped -= {at for each in self.names for at in each.places}
        kept = (at for at in places if at not in skipped and self.stems[at] not in (*_IDLE, *idle))
        return " ".join(self.hearing.typed(at, at + 1) for at in kept)


def _names(hearing: Hearing, recorded: Collection[str]) -> Iterator[Name]:
    """The last word of a recorded card's name stands for it here, as in "no helm"."""
    at = 0
    while at < len(hearing.words):
        spans = hearing.lattice[at].get("CARD", ()) if "SEAT" not in hearing.lattice[at] else ()
        spans = [each for each in spans if each.end > at + 1 or not hearing.stem(at).isdigit()]
        if span := max(spans, key=lambda each: each.end, default=None):
            yield Name(range(at, span.end), tuple(each.name for each in span.phrases[0].matches))
        elif len(word := hearing.words[at].text) > 3 and "SEAT" not in hearing.lattice[at]:
            cards = sorted(e for e in recorded if word == fold(e.split()[-1]))
            yield from [Name(range(at, at + 1), tuple(cards))] * bool(cards)
        at = span.end if span else at + 1
