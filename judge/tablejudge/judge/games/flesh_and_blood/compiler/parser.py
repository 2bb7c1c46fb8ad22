"""A small parser that finds every reading of a paragraph, and builds its meaning on the way.

A rule is a pattern and a function. In a pattern `<name>` is a phrase whose value the function
receives, `<name!>` only its longest readings, `[...]` is optional and `(a | b)` a choice. A phrase
that is absent gives None. A function rejects a reading by raising NotUnderstoodError.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, product
from typing import Any

from .tokenise import Word, stem

Build = Callable[..., Any]
Readings = dict[tuple[int, Any], None]
"""The readings of a phrase, as an ordered set. Each is the place where it ends, and its meaning."""
Terminal = Callable[[Sequence[Word], int], Iterable[tuple[int, Any]]]

MAX_READINGS = 200
"""The most readings of one phrase at one place. This bounds the work on homemade text."""

_SYMBOL = re.compile(r"<[^>]+>|[][()|]|[^][()|\s]+")


class NotUnderstoodError(Exception):
    """The words do not say anything that the engine carries out."""


class _TooAmbiguousError(Exception):
    pass


def require(understood: object) -> None:
    if not understood:
        raise NotUnderstoodError


@dataclass
class _Branch:
    """Rules that begin alike share their path."""

    words: dict[str, "_Branch"] = field(default_factory=dict)
    phrases: dict[str, "_Branch"] = field(default_factory=dict)
    ends: list[tuple[Build, tuple[int, ...], int]] = field(default_factory=list)


_Path = tuple[tuple[str, int], ...]
"""Symbols, each phrase with its place among the function's arguments and each word with -1."""


def _paths(symbols: Iterator[str], places: Iterator[int]) -> list[_Path]:
    choices: list[_Path] = []
    paths: list[_Path] = [()]
    for symbol in symbols:
        if symbol in ")]":
            break
        if symbol == "|":
            choices, paths = choices + paths, [()]
            continue
        if symbol in "([":
            tails = _paths(symbols, places) + [()] * (symbol == "[")
        elif symbol.startswith("<"):
            tails = [((symbol[1:-1], next(places)),)]
        else:
            tails = [((stem(symbol), -1),)]
        paths = [head + tail for head, tail in product(paths, tails)]
    return choices + paths


class Grammar:
    def __init__(self) -> None:
        self._roots: dict[str, _Branch] = {}
        self.terminals: dict[str, Terminal] = {}
        self.known: set[str] = set()
        """Every word of every pattern."""

    def rule(self, name: str, pattern: str, build: Build = lambda value: value) -> None:
        places = count()
        paths = _paths(iter(_SYMBOL.findall(pattern)), places)
        arity = next(places)
        for path in paths:
            branch = self._roots.setdefault(name, _Branch())
            for symbol, place in path:
                onward = branch.words if place < 0 else branch.phrases
                if symbol not in onward:
                    onward[symbol] = _Branch()
                branch = onward[symbol]
            branch.ends.append((build, tuple(place for _, place in path if place >= 0), arity))
            self.known.update(symbol for symbol, place in path if place < 0)

    def rules(self, name: str, table: Mapping[str, Build]) -> None:
        for pattern, build in table.items():
            self.rule(name, pattern, build)

    def words(self, name: str, table: Mapping[str, object] | Iterable[str]) -> None:
        """Fixed phrases, each with its value or standing for itself."""
        values = table if isinstance(table, Mapping) else {each: each for each in table}
        for pattern, value in values.items():
            self.rule(name, pattern, lambda value=value: value)

    def listed(self, name: str, item: str, separator: str) -> None:
        """One or more items, as a tuple."""
        pattern = f"<{item}> [{separator} <{name}>]"
        self.rule(name, pattern, lambda first, rest: (first, *(rest or ())))

    def read(self, name: str, words: Sequence[Word], start: int = 0) -> list[Any]:
        """Every meaning of the words from `start` on as that phrase."""
        try:
            found = _Parse(self._roots, self.terminals, words).phrase(name, start)
        except (_TooAmbiguousError, RecursionError):
            return []
        return [value for end, value in found if end == len(words)]


@dataclass
class _Parse:
    roots: dict[str, _Branch]
    terminals: dict[str, Terminal]
    words: Sequence[Word]
    memo: dict[tuple[str, int], Readings] = field(default_factory=dict)

    def phrase(self, name: str, start: int) -> Readings:
        if (name, start) not in self.memo:
            found: Readings = {}
            if name.endswith("!"):
                every = self.phrase(name[:-1], start)
                furthest = max((end for end, _ in every), default=0)
                found = {each: None for each in every if each[0] == furthest}
            elif name in self.terminals:
                found = dict.fromkeys(self.terminals[name](self.words, start))
            else:
                self._walk(self.roots[name], start, (), found)
            self.memo[name, start] = found
        return self.memo[name, start]

    def _walk(self, branch: _Branch, at: int, values: tuple[Any, ...], found: Readings) -> None:
        for build, places, arity in branch.ends:
            arguments = [None] * arity
            for place, value in zip(places, values, strict=True):
                arguments[place] = value
            try:
                found[at, build(*arguments)] = None
            except NotUnderstoodError:
                continue
            if len(found) > MAX_READINGS:
                raise _TooAmbiguousError
        if at == len(self.words):
            return
        if onward := branch.words.get(self.words[at].stem):
            self._walk(onward, at + 1, values, found)
        for name, onward in branch.phrases.items():
            for end, value in self.phrase(name, at):
                self._walk(onward, end, (*values, value), found)
