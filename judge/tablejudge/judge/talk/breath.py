"""The words of a breath as English: their dictionary forms, their clauses and their capitals."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from tablejudge.judge.talk import words as english
from tablejudge.judge.talk.grammar import Grammar

JOINTS = ("and", "but", "so", "then", "because", "since", "cause", "cuz", "as", "before")
ASKING = ("what", "how", "why", "whose", "which", "where", "who")
HELPING = frozenset(("be", "do", "have", "can", "could", "will", "would", "should", "may"))
LEAVING_OUT = 1.9
"""What it costs a reading to pass over a word that cannot matter."""
_TERSE = 8
_AWAITING = ("see", "wonder", "wondering", "out", "knows", "know")
_CAPITALISED_NAME = re.compile(r"([a-z,] |^(?=.*, ))[A-Z][a-z']+ (of |the )*[A-Z][a-z]")


@lru_cache(maxsize=8192)
def forms(grammar: Grammar, word: str) -> frozenset[str]:
    return frozenset(english.stems(word) & grammar.vocabulary)


@lru_cache(maxsize=8192)
def _stem(grammar: Grammar, word: str) -> str:
    found = forms(grammar, word) or english.stems(word) & english.EVERYDAY
    return min(found & HELPING or found, key=lambda e: (len(e), e), default=word)


class Breath:
    def __init__(self, text: str, grammar: Grammar) -> None:
        self.text, self.words, self.grammar = text, english.split(text), grammar
        self.everyday = [
            bool(forms(grammar, each.text) or english.stems(each.text) & english.EVERYDAY)
            for each in self.words
        ]

    @cached_property
    def has_capitals(self) -> bool:
        """Whether it comes from someone who gives names their capitals."""
        return bool(_CAPITALISED_NAME.search(self.text))

    @cached_property
    def is_prose(self) -> bool:
        """Whether it is a sentence of some length, with its capital and its punctuation."""
        return len(self.words) > _TERSE and bool(re.fullmatch(r"[A-Z].*,.*[.!]", self.text))

    def is_capitalised(self, at: int) -> bool:
        """Whether a word has a capital that the start of a sentence does not explain."""
        word = self.words[at]
        begins = not at or word.pause >= english.FULL_STOP
        return not begins and word.text != "i" and self.typed(at, at + 1).istitle()

    def before(self, at: int) -> str:
        """The word before, unless a pause parts them."""
        return self.words[at - 1].text if at and not self.words[at].pause else ""

    def after(self, at: int) -> str:
        return "" if self.is_last(at) else self.words[at + 1].text

    def is_in(self, rule: str, at: int) -> bool:
        """Whether a rule of the grammar can begin with a word."""
        return not self.grammar.words_of(rule).isdisjoint(forms(self.grammar, self.words[at].text))

    def stem(self, at: int) -> str:
        """A word in the grammar's form, or a number in digits."""
        found = english.numbers(self.words, at)
        return str(found[0][0]) if found else _stem(self.grammar, self.words[at].text)

    def is_hedge(self, at: int) -> bool:
        return self.is_in("_hedge", at)

    def typed(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end]

    def is_noise(self, at: int) -> bool:
        return self.words[at].text in self.grammar.words_of("_noise")

    def is_last(self, at: int) -> bool:
        """Whether a word ends its clause."""
        return at + 1 >= len(self.words) or bool(self.words[at + 1].pause)

    def ends_clause(self, at: int) -> bool:
        return self.is_last(at) or self.words[at].text in JOINTS

    def clauses(self) -> Iterator[range]:
        """The runs of words between punctuation, or between words such as "and"."""
        stops = [at for at, word in enumerate(self.words) if word.pause and at] + [len(self.words)]
        joints = [at for at, word in enumerate(self.words) if word.text in JOINTS]
        for start in {0, *stops[:-1], *joints}:
            end = next(each for each in stops if each > start)
            yield from (range(start, at) for at in (*joints, end) if start < at <= end)

    def suppositions(self) -> Iterator[range]:
        """The rest of a sentence from a later "if" on, or a plan that was given up."""
        stops = [at for at, word in enumerate(self.words) if word.pause >= english.FULL_STOP]
        marks = [at + 1 for at, word in enumerate(self.words) if word.text == "?"]
        for at, word in enumerate(self.words[1:], 1):
            end = min(each for each in (*stops, *marks, len(self.words)) if each > at)
            is_question = word.pause and end in marks and word.text in ("any", "you")
            is_awaited = word.text in (*ASKING, "if", "whether") and self.before(at) in _AWAITING
            if is_awaited:
                yield range(at - 1, end)
            if word.text == "because" and any(e.text in ("nt", "no") for e in self.words[at:end]):
                reason = range(at, next(e + 1 for e in range(at, end) if self.is_last(e)))
                # With a second subject, the play that it was the reason for has begun.
                if sum(self.is_in("pronoun", each) for each in reason) < 2:
                    yield reason
            if is_question or is_awaited or (word.text == "if" and word.pause):
                yield range(at, end)
            if self.is_given_up(at):
                buts = (n for n in range(at, end) if self.words[n].text == "but")
                yield from (range(at - 1, each) for each in buts)

    def is_given_up(self, at: int) -> bool:
        """ "Was going to" tells of something that may never have been done."""
        words = [each.text for each in self.words[max(0, at - 1) : at + 1]]
        was = words[0] in ("was", "were") and words[-1] in ("going", "gonna", "about")
        return was or words[-1] == "wanted"
