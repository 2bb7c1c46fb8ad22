"""A grammar of phrases, and the cheapest ways to cover a breath with them.

A grammar is text, a rule to a paragraph: `name = pattern`. A pattern has words in their dictionary
form, `<rule>`, `[optional]`, `(this | that)` and `repeated*`. NUMBER, CARD and SEAT stand for what
the reader finds, and WORD for any word. `^` forbids a pause, `$` needs the clause to end, and each
`!` makes a reading a little less likely. A rule whose name begins with `_` leaves no phrase of its
own. A rule that is given twice has both patterns, which is how a game adds to the common grammar.

Lark is not used, because here a word has several readings, each with its own cost.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tablejudge.judge.talk.names import Match

__all__ = ["Grammar", "Phrase"]

_RULE = re.compile(r"^(\w+) *=(.*(?:\n[ \t].*)*)", re.MULTILINE)
_SYMBOL = re.compile(r"<\w+>|\w+|\S")
_SIGNS = frozenset("!^$")
"""They take up no word, so a pattern is known by the symbols that follow them."""
_KEPT = 3
"""How many ways to match one rule over the same words are kept."""


class Phrase(NamedTuple):
    """What one rule matched. A single word, a number or a name is a phrase with no parts."""

    kind: str
    start: int
    end: int
    parts: tuple["Phrase", ...] = ()
    value: str = ""
    typed: str = ""
    matches: tuple[Match, ...] = ()
    """For CARD and SEAT, the names that it may be."""
    misheard: bool = False

    def walk(self) -> Iterator["Phrase"]:
        waiting = [self]
        while waiting:
            yield (phrase := waiting.pop())
            waiting += phrase.parts[::-1]

    def all(self, kind: str) -> list["Phrase"]:
        return [each for each in self.walk() if each.kind == kind]

    def one(self, kind: str) -> "Phrase | None":
        return next((each for each in self.walk() if each.kind == kind), None)

    def says(self, *words: str) -> bool:
        return any(each.kind in ("word", "WORD") and each.value in words for each in self.walk())

    def text(self, kind: str = "") -> str:
        """The grammar's own words for this phrase, or for its first part of a kind."""
        found = self.one(kind) if kind else self
        return " ".join(each.value for each in found.walk() if each.value) if found else ""

    @property
    def first(self) -> "Phrase":
        return self.parts[0].first if self.parts else self

    @property
    def quoted(self) -> str:
        words = " ".join(each.typed for each in self.walk() if each.typed)
        return '"' + re.sub(" (?=n?['\u2019])", "", words) + '"'

    @property
    def number(self) -> int | None:
        return int(found.value) if (found := self.one("NUMBER")) else None


class Span(NamedTuple):
    end: int
    cost: float
    phrases: tuple[Phrase, ...]


Lattice = list[dict[str, list[Span]]]
"""For each word, and one place past the last: the symbols that can begin there."""


@dataclass(slots=True, eq=False)
class _Pattern:
    operator: str
    """One of symbol, rule, sequence, choice, optional and repeat."""
    name: str = ""
    parts: Sequence["_Pattern"] = ()
    first: frozenset[str] = frozenset()
    """The symbols that it can begin with, so that most patterns are never tried."""
    needs: tuple[frozenset[str], ...] = ()
    """For a sequence, the symbols that can begin each of the parts that it cannot do without."""
    may_be_empty: bool = False
    beginning: dict[str, list[int]] = field(default_factory=dict)
    """For a choice, the places of the parts that can begin with each symbol, or be empty."""


class Grammar:
    def __init__(self, *texts: str) -> None:
        sources: dict[str, list[str]] = {}
        for name, body in _RULE.findall(re.sub(r"#.*", "", "\n".join(texts))):
            sources.setdefault(name, []).append(body)
        self.vocabulary: set[str] = set()
        self._rules = {
            name: self._choice([*reversed(_SYMBOL.findall(" | ".join(bodies)))], name)
            for name, bodies in sources.items()
        }
        for pattern in self._rules.values():
            self._prepare(pattern)

    def _choice(self, symbols: list[str], rule: str, closing: str = "") -> _Pattern:
        choices: list[list[_Pattern]] = [[]]
        while (symbol := symbols.pop() if symbols else "") != closing:
            if symbol == "|":
                choices.append([])
            elif symbol == "(":
                choices[-1].append(self._choice(symbols, rule, ")"))
            elif symbol == "[":
                choices[-1].append(_Pattern("optional", parts=[self._choice(symbols, rule, "]")]))
            elif symbol == "*":
                choices[-1].append(_Pattern("repeat", parts=[choices[-1].pop()]))
            elif symbol.startswith("<"):
                choices[-1].append(_Pattern("rule", symbol[1:-1]))
            elif symbol.isalnum() or symbol in "?!^$":
                self.vocabulary.add(symbol)
                choices[-1].append(_Pattern("symbol", symbol))
            else:
                raise ValueError(f"The rule `{rule}` has a stray or missing bracket or sign.")
        parts = [e[0] if len(e) == 1 else _Pattern("sequence", parts=e) for e in choices]
        return parts[0] if len(parts) == 1 else _Pattern("choice", parts=parts)

    def _prepare(self, pattern: _Pattern) -> None:
        if pattern.first:
            return
        if pattern.operator == "rule":
            if pattern.name not in self._rules:
                raise ValueError(f"The grammar has no rule `{pattern.name}`.")
            pattern.parts = [self._rules[pattern.name]]
        first = {pattern.name} if pattern.operator == "symbol" else set()
        empty = pattern.operator == "sequence"
        for part in pattern.parts:
            self._prepare(part)
            if pattern.operator != "sequence":
                first, empty = first | part.first, empty or part.may_be_empty
            elif empty and not (part.first <= _SIGNS and part is not pattern.parts[-1]):
                first, empty = first | part.first, part.may_be_empty
        for place, part in enumerate(pattern.parts if pattern.operator == "choice" else ()):
            for symbol in (*part.first, *[""] * part.may_be_empty):
                pattern.beginning.setdefault(symbol, []).append(place)
        pattern.first = frozenset(first)
        if pattern.operator == "sequence":
            pattern.needs = tuple(
                e.first for e in pattern.parts[1:] if not (e.may_be_empty or e.first & _SIGNS)
            )
        pattern.may_be_empty = empty or pattern.operator in ("optional", "repeat")

    def words_of(self, rule: str) -> frozenset[str]:
        """The words with which a rule can begin."""
        return self._rules[rule].first

    def spans(self, rule: str, lattice: Lattice) -> Iterator[list[Span]]:
        """For each word in turn, the matches of a rule that begin there."""
        matcher = _Matcher(lattice)
        for at in range(len(lattice) - 1):
            yield matcher.match(self._rules[rule], at)


class _Matcher:
    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._known: list[dict[str, list[Span]]] = [{} for _ in lattice]
        self._here = [frozenset((*each, "")) for each in lattice]
        self._onward = [*accumulate(reversed(self._here), lambda a, b: a | b)][::-1]

    def match(self, pattern: _Pattern, at: int) -> list[Span]:
        operator = pattern.operator
        if operator == "symbol":
            return self._lattice[at].get(pattern.name, [])
        if self._here[at].isdisjoint(pattern.first):
            return [Span(at, 0, ())] if pattern.may_be_empty else []
        if operator == "rule":
            known = self._known[at].get(pattern.name)
            return self._rule(pattern, at) if known is None else known
        if operator == "sequence":
            return self._sequence(pattern, at)
        if operator == "choice":
            return self._choice(pattern, at)
        spans = [Span(at, 0, ())]
        if operator == "optional":
            return spans + self.match(pattern.parts[0], at)
        longer = spans
        while longer := _best([e for e in self._extended(longer, pattern.parts[0]) if e.end > at]):
            spans, at = spans + longer, min(each.end for each in longer)
        return spans

    def _choice(self, pattern: _Pattern, at: int) -> list[Span]:
        onward, found = self._onward[at], []
        for part in _beginning_with(pattern, self._here[at]):
            if part.operator == "symbol":
                found += self._lattice[at][part.name]
            elif not (part.needs and any(map(onward.isdisjoint, part.needs))):
                found += self.match(part, at)
        return found

    def _sequence(self, pattern: _Pattern, at: int) -> list[Span]:
        spans = self.match(pattern.parts[0], at)
        for part in pattern.parts[1:]:
            if not spans:
                break
            spans = self._extended(spans, part)
        return spans

    def _extended(self, spans: list[Span], part: _Pattern) -> list[Span]:
        longer = []
        for span in spans:
            end, cost, phrases = span
            if not self._here[end].isdisjoint(part.first):
                for more in self.match(part, end):
                    longer.append(Span(more.end, cost + more.cost, phrases + more.phrases))
            elif part.may_be_empty:
                longer.append(span)
        return longer

    def _rule(self, pattern: _Pattern, at: int) -> list[Span]:
        name, spans = pattern.name, _best(self.match(pattern.parts[0], at))
        if not name.startswith("_"):
            spans = [Span(end, cost, (Phrase(name, at, end, e),)) for end, cost, e in spans]
        self._known[at][name] = spans
        return spans


@lru_cache(maxsize=65536)
def _beginning_with(choice: _Pattern, symbols: frozenset[str]) -> list[_Pattern]:
    places = {place for symbol in symbols for place in choice.beginning.get(symbol, ())}
    return [choice.parts[place] for place in sorted(places)]


def _best(spans: list[Span]) -> list[Span]:
    if len(spans) < 2:
        return spans
    by_end: dict[int, list[Span]] = {}
    for span in sorted(spans, key=lambda each: each.cost):
        kept = by_end.setdefault(span.end, [])
        if len(kept) < _KEPT and all(span.phrases != each.phrases for each in kept):
            kept.append(span)
    return [span for kept in by_end.values() for span in kept]
