"""A rule of a grammar as an automaton, in which patterns that begin alike are matched once.

It is Glushkov's: a state is a set of places in the rule's text. States are made when first reached.
"""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

SIGNS = "!^$"
"""They take up no word, so a pattern is known by the symbols that follow them."""
_SYMBOL = re.compile(r"<\w+>|\w+|!(?:\s*!)*|\S")
_UNLIKELY = 0.1
_END = -1
_MOST_REMEMBERED = 512


class _Part(NamedTuple):
    """The places at which a part of a pattern can begin and end."""

    first: frozenset[int] = frozenset()
    last: frozenset[int] = frozenset()
    may_be_empty: bool = True


class Rule:
    def __init__(self, name: str, text: str, rules: Mapping[str, "Rule"]) -> None:
        self.name, self.rules = name, rules
        self.symbols: list[str] = []
        self.follows: list[set[int]] = []
        self._states: dict[frozenset[int], State] = {}
        whole = self._choice([*reversed(_SYMBOL.findall(text))])
        for place in whole.last:
            self.follows[place].add(_END)
        self.start = self.state(whole.first | ({_END} if whole.may_be_empty else set()))

    @property
    def first(self) -> frozenset[str]:
        return self.start.first

    def state(self, places: frozenset[int]) -> "State":
        return self._states.get(places) or self._states.setdefault(places, State(self, places))

    def _choice(self, symbols: list[str], closing: str = "") -> _Part:
        choices = [_Part()]
        while (symbol := symbols.pop() if symbols else "") != closing:
            if symbol == "|":
                choices.append(_Part())
                continue
            part, before = self._part(symbol, symbols), choices[-1]
            for place in before.last:
                self.follows[place] |= part.first
            choices[-1] = _Part(
                before.first | part.first if before.may_be_empty else before.first,
                before.last | part.last if part.may_be_empty else part.last,
                before.may_be_empty and part.may_be_empty,
            )
        firsts, lasts, empty = zip(*choices, strict=True)
        return _Part(frozenset().union(*firsts), frozenset().union(*lasts), any(empty))

    def _part(self, symbol: str, symbols: list[str]) -> _Part:
        if symbol == "(":
            part = self._choice(symbols, ")")
        elif symbol == "[":
            part = self._choice(symbols, "]")._replace(may_be_empty=True)
        elif symbol and (symbol.isalnum() or symbol[0] in f"<?{SIGNS}"):
            place = frozenset([len(self.symbols)])
            part = _Part(place, place, False)
            self.symbols.append(symbol)
            self.follows.append(set())
        else:
            raise ValueError(f"The rule `{self.name}` has a stray or missing bracket or sign.")
        if symbols[-1:] != ["*"]:
            return part
        symbols.pop()
        for last in part.last:
            self.follows[last] |= part.first
        return part._replace(may_be_empty=True)


Move = tuple[str | Rule | float, "State"]
"""A symbol to find, a rule to match or a cost to pay, and the state that it leads to."""


class State:
    def __init__(self, rule: Rule, places: frozenset[int]) -> None:
        self._rule, self._places = rule, places
        self.accepts = _END in places
        self._moves: dict[frozenset[str], list[Move]] = {}

    @cached_property
    def _edges(self) -> list[Move]:
        rule, onward = self._rule, dict[str, set[int]]()
        for place in sorted(self._places - {_END}):
            onward.setdefault(rule.symbols[place], set()).update(rule.follows[place])
        return [
            (
                rule.rules[e[1:-1]] if e[0] == "<" else e.count("!") * _UNLIKELY or e,
                rule.state(frozenset(places)),
            )
            for e, places in onward.items()
        ]

    @cached_property
    def first(self) -> frozenset[str]:
        """The symbols that can take up the next word."""
        return frozenset().union(*(first for first, _ in self._openings))

    @cached_property
    def may_end(self) -> bool:
        """Whether the rule can end without another word."""
        return self.accepts or any(is_free for _, is_free in self._openings)

    @cached_property
    def _openings(self) -> list[tuple[frozenset[str], bool]]:
        """For each edge, the symbols that it can begin with, and whether it can do without one."""
        found = []
        for edge, following in self._edges:
            if isinstance(edge, Rule):
                first, is_empty = edge.first, edge.start.may_end
            elif isinstance(edge, str) and edge not in SIGNS:
                first, is_empty = frozenset([edge]), False
            else:
                first, is_empty = frozenset(), True
            onward = (first | following.first, following.may_end) if is_empty else (first, False)
            found.append(onward)
        return found

    def moves(self, here: frozenset[str]) -> list[Move]:
        """The edges that are worth trying where these symbols begin."""
        if (found := self._moves.get(here)) is None:
            if len(self._moves) > _MOST_REMEMBERED:
                self._moves.clear()
            found = self._moves[here] = [
                move
                for move, (first, is_free) in zip(self._edges, self._openings, strict=True)
                if is_free or not here.isdisjoint(first)
                if move[0] in here or not isinstance(move[0], str)
            ]
        return found
