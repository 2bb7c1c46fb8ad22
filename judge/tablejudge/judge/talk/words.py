"""Splitting what was said into words, and knowing a word in any tense."""

import re
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from tablejudge.judge.kernel.declaration import is_number
from tablejudge.judge.kernel.names import fold

_WORD = re.compile(
    r"[^\W\d_]+?(?=n't\b)|n't\b|(?<=\w)'(?:s|ll|m|re|ve|d)\b"
    # Thumbs and dictation leave the apostrophe out.
    r"|\b(?:do|does|did|is|wo|ca)(?=nt\b)|\b(?:he|she|that|what|t?here)(?=s\b)"
    r"|\bi(?=(?:m|ll|ve)\b)|\b(?:you|they)(?=re\b)"
    r"|[^\W\d_]+|\d+|[+&?]|(?<![\w-])-(?=\d)",
    re.IGNORECASE,
)
_SIGNS = {"+": "plus", "&": "and", "?": "?", "-": "minus", "thru": "through"}
_HESITATION = re.compile(r"u+[mh]+|e+r+m*|h+m+|a+h+|m{2,}")
_COMMA, FULL_STOP = 0.55, 2.5
_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBERS = {word: n for n, word in enumerate(_SMALL)} | {w: 10 * n for n, w in enumerate(TENS, 2)}
_SPELLED = {str(n): word for word, n in _NUMBERS.items()}
_NUMBERS |= dict.fromkeys(("nought", "naught", "nil", "zilch"), 0) | {"dozen": 12}


def _rows(name: str) -> list[list[str]]:
    text = re.sub("#.*", "", (files(__package__) / name).read_text("utf-8"))
    return [each.split() for each in text.splitlines() if each]


EVERYDAY = frozenset(word for row in _rows("everyday.words") for word in row)
_IRREGULAR = _rows("irregular.words")
_MISHEARD = [(heard, word) for word, *rest in _rows("misheard.words") for heard in rest]
HOMOPHONES = {heard: word for heard, word in _MISHEARD if not word.isdigit()}
NUMBER_HOMOPHONES = {heard: int(word) for heard, word in _MISHEARD if word.isdigit()}
CORRECTING = frozenset((
    "actually", "sorry", "correction", "correct", "oops", "whoops", "wait", "mean", "meant",
    "instead", "change", "wrong", "mistake", "forgot", "forget", "missed", "fix",
))  # fmt: skip
"""Words that may take back something that was said before."""
_NOT_INFLECTED = ("waiting", "waits", "waited", "means", "meaning", "evening")
"""Their stems would take something back, and they do not."""
_ENDINGS = (("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ies", "y"))


class Word(NamedTuple):
    text: str
    """In lower case, with no accent or apostrophe."""
    start: int
    end: int
    pause: float
    """What it costs a phrase to run across the punctuation before this word."""

    @property
    def spelled(self) -> str:
        """Dictation writes the numbers in a name as digits."""
        return _SPELLED.get(self.text, self.text)


def split(text: str) -> list[Word]:
    words, last = list[Word](), 0
    for found in _WORD.finditer(text.replace("\u2019", "'")):
        word = _SIGNS.get(found[0]) or fold(found[0])
        if word == "d" and found[0].startswith("'"):
            word = (
                "had" if re.match(r" (already|just|\w+(ed|en))\b", text[found.end() :]) else "would"
            )
        if word and not _HESITATION.fullmatch(word):
            gap, last = text[last : found.start()], found.end()
            comma = re.search(r"[,:/>\u2192\u2013\u2014\u2026]|\s-|--", gap)
            stop = re.search(r"[.;!]", gap.replace("...", "")) or (words and words[-1].text == "?")
            pause = FULL_STOP if stop else _COMMA * bool(comma or "..." in gap)
            words.append(Word(word, found.start(), last, pause))
    return words


@lru_cache(maxsize=8192)
def stems(word: str) -> frozenset[str]:
    """The forms that a word may have in a dictionary. A grammar keeps those that it knows."""
    found = {word, *(row[0] for row in _IRREGULAR if word in row)}
    for ending, restored in () if word in _NOT_INFLECTED else _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending) + restored) > 2:
            found.add(stem)
            if stem[-1] == stem[-2] and ending in ("ed", "ing"):
                found.add(stem[:-1])
    return frozenset(found)


def numbers(words: list[Word], at: int) -> list[tuple[int, int]]:
    """Each number that begins at a word, with the place after it."""
    text = words[at].text
    if is_number(text):
        return [(int(text), at + 1)] if len(text) < 5 else []
    if text not in _NUMBERS:
        singular = text.removesuffix("es" if text == "sixes" else "s")
        return [(_NUMBERS[singular], at + 1)] if singular in _SMALL else []
    if text in TENS and at + 1 < len(words) and not words[at + 1].pause:
        units = _NUMBERS.get(words[at + 1].text, 0)
        if 0 < units < 10:
            return [(_NUMBERS[text] + units, at + 2)]
    return [(_NUMBERS[text], at + 1)]
