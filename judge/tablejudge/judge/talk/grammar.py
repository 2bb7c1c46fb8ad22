"""A grammar of phrases, and the cheapest ways to cover a breath with them.

A grammar is text, a rule to a paragraph: `name = pattern`. A pattern has words in their dictionary
form, `<rule>`, `[optional]`, `(this | that)` and `repeated*`. NUMBER, CARD and SEAT stand for what
the reader finds, WORD for any word, and IDLE for one that cannot matter. `^` forbids a pause, `$`
needs the clause to end, and each `!` makes a reading a little less likely. A rule whose name begins
with `_` leaves no phrase of its own. A rule that is given twice has both patterns, which is how a
game adds to the common grammar.

Lark is not used, because here a word has several readings, each with its own cost.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from tablejudge.judge.talk.automaton import SIGNS, Rule, State
from tablejudge.judge.talk.names import Match

__all__ = ["Grammar", "Phrase"]

_RULE = re.compile(r"^(\w+) *=(.*(?:\n[ \t].*)*)", re.MULTILINE)
_KEPT, _KEPT_PHRASES = 3, 5
"""How many ways to match one rule over the same words are kept, and how many whole phrases."""
_SHORT = 200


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
        return any(
            each.kind in ("word", "WORD", "IDLE") and each.value in words for each in self.walk()
        )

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


class Grammar:
    def __init__(self, *texts: str) -> None:
        sources: dict[str, list[str]] = {}
        for name, body in _RULE.findall(re.sub(r"#.*", "", "\n".join(texts))):
            sources.setdefault(name, []).append(body)
        self._rules: dict[str, Rule] = {}
        texts_of = {name: " | ".join(bodies) for name, bodies in sources.items()}
        for name in sources:
            self._rules[name] = Rule(name, _written_out(name, texts_of), self._rules)
        symbols = {each for rule in self._rules.values() for each in rule.symbols}
        if missing := {e[1:-1] for e in symbols if e[0] == "<"} - self._rules.keys():
            raise ValueError(f"The grammar has no rule `{min(missing)}`.")
        self._families: dict[str, dict[str, frozenset[str]]] = {}
        self.vocabulary = {each for each in symbols if each[0] not in f"<{SIGNS}"}

    def words_of(self, rule: str) -> frozenset[str]:
        """The words with which a rule can begin."""
        return self._rules[rule].first

    def rules_like(self, prefix: str) -> dict[str, frozenset[str]]:
        """The words of each rule whose name begins so, by the rest of its name."""
        if prefix not in self._families:
            names = (each for each in self._rules if each.startswith(prefix))
            self._families[prefix] = {e.removeprefix(prefix): self.words_of(e) for e in names}
        return self._families[prefix]

    def spans(self, rule: str, lattice: Lattice) -> Iterator[list[Span]]:
        """For each word in turn, the matches of a rule that begin there."""
        matcher = _Matcher(lattice)
        for at in range(len(lattice) - 1):
            yield matcher.match(self._rules[rule], at)


def _written_out(name: str, texts: dict[str, str]) -> str:
    """A rule's text with its short, nameless rules put in, which spares matching them apart."""

    def inner(found: re.Match[str]) -> str:
        text = _written_out(found[1], texts) if found[1] in texts else found[0]
        return f"({text})" if len(text) < _SHORT else found[0]

    texts[name] = re.sub(r"<(_\w+)>", inner, texts[name])
    return texts[name]


_Step = tuple[float, State, tuple[Phrase, ...]]
"""A match so far: its cost, where it stands in its rule, and what it has matched."""


class _Matcher:
    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._known: list[dict[Rule, list[Span]]] = [{} for _ in lattice]
        self._here = [_shared(frozenset(each)) for each in lattice]

    def match(self, rule: Rule, start: int) -> list[Span]:
        lattice, heres, known = self._lattice, self._here, self._known
        found, most = list[Span](), _KEPT_PHRASES if rule.name == "_phrase" else _KEPT
        waiting: dict[int, list[_Step]] = {start: [(0, rule.start, ())]}
        while waiting:
            at = min(waiting)
            steps, here = waiting.pop(at), heres[at]
            steps = _fewer(steps, most) if len(steps) > most else steps
            for cost, state, phrases in steps:  # A move that takes up no word adds to the list.
                if state.accepts:
                    found.append(Span(at, cost, phrases))
                for edge, following in state.moves(here):
                    if isinstance(edge, float):
                        steps.append((cost + edge, following, phrases))
                        continue
                    spans = lattice[at][edge] if isinstance(edge, str) else known[at].get(edge)
                    if spans is None:
                        assert isinstance(edge, Rule)
                        spans = self.match(edge, at)
                    for end, more, parts in spans:
                        if following.may_end or not heres[end].isdisjoint(following.first):
                            step = (cost + more, following, phrases + parts)
                            (steps if end == at else waiting.setdefault(end, [])).append(step)
        if len(found) > 1:
            found = _best(found, most)
        if found and rule.name[0] != "_":
            found = [Span(end, c, (Phrase(rule.name, start, end, e),)) for end, c, e in found]
        known[start][rule] = found
        return found


@lru_cache(maxsize=4096)
def _shared(symbols: frozenset[str]) -> frozenset[str]:
    """Equal sets become one object, which is far quicker to look up."""
    return symbols


def _fewer(steps: list[_Step], most: int) -> list[_Step]:
    by_state: dict[State, list[_Step]] = {}
    for step in sorted(steps, key=itemgetter(0)):
        kept = by_state.setdefault(step[1], [])
        if len(kept) < most:
            kept.append(step)
    return [step for kept in by_state.values() for step in kept]


def _best(spans: list[Span], most: int) -> list[Span]:
    by_end: dict[int, list[Span]] = {}
    for span in sorted(spans, key=itemgetter(1)):
        kept = by_end.setdefault(span.end, [])
        if len(kept) < most and all(span.phrases != each.phrases for each in kept):
            kept.append(span)
    return [span for kept in by_end.values() for span in kept]
