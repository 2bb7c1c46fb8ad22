"""Abilities in a script's short form, which reads back as the same abilities."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import inspect
from msgspec.structs import replace

from ... import abilities as v
from . import phrases, schema

WIDTH = 100


class _Brackets(NamedTuple):
    opening: str
    items: "list[_Piece]"
    closing: str
    separator: str = ","


_Piece = str | _Brackets


def short_form(abilities: v.Abilities) -> str:
    targets = Counter(every(abilities, v.Target))
    alike = Counter(replace(each, slot=0) for each in targets)
    printer = _Printer()
    pieces = []
    for target, uses in reversed(targets.items()):  # An inner target is defined before its user.
        if uses > 1 or alike[replace(target, slot=0)] > 1:
            name = f"target{len(printer.names) + 1}"
            pieces.append(_led(f"{name} = ", printer.call(target)))
            printer.names[target] = name
    pieces += map(printer.call, abilities)
    return "\n".join(_laid_out(each, 0) for each in pieces)


def every(root: Any, kind: type[v.N]) -> Iterator[v.N]:
    """Like `within`, but inside quoted text too."""
    yield from v.within(root, kind)
    for quoted in v.within(root, v.Text):
        yield from every(quoted.ability, kind)


class _Printer:
    def __init__(self) -> None:
        self.names: dict[v.Target, str] = {}

    def value(self, value: Any, expected: inspect.Type) -> _Piece:
        if isinstance(value, tuple):
            item = schema.item(expected) or expected
            items = [self.value(each, item) for each in value]
            is_alone = len(items) == 1 and not schema.item(item)
            return items[0] if is_alone else _Brackets("[", items, "]")
        if not isinstance(value, v.Node):
            return _quoted(value) if isinstance(value, str) else repr(value)
        return self.short(value, expected) or self.call(value)

    def short(self, node: v.Node, expected: inspect.Type) -> _Piece:
        """A node in the scripts' short form, which fits only if it has no other field set."""
        fields = {field.name for field, _ in schema.set_fields(node)}
        match node:
            case v.Target() if node in self.names:
                return self.names[node]
            case v.Target(group) if fields <= {"group", "slot"}:
                return _phrase(group, "target ")
            case v.Selector():
                return _phrase(node, "each " * bool(schema.literals(expected)))
            case v.Filter():
                return _phrase(v.Selector(node))
            case v.EventPattern(what, own) if fields <= {"what", "own"}:
                return _quoted("this " * own + what)
            case v.Bound() if limit := _limit(node):
                return _Brackets(f"{limit[0]}(", [self.operand(limit[2])], ")")
            case v.Compare(amount, bound) if limit := _limit(bound):
                return _joined(limit[1], self.operand(amount), self.operand(limit[2]))
            case v.Not(condition):
                return _led("not ", self.operand(condition))
            case v.AllOf(parts) | v.AnyOf(parts) if len(parts) > 1:
                word = "and" if isinstance(node, v.AllOf) else "or"
                return _joined(word, *map(self.operand, parts))
            case v.Sum((left, right)) if fields == {"terms"} and {type(left), type(right)} != {int}:
                return _joined("+", self.operand(left), self.operand(right))
            case v.Sum((v.Node() as term,), int() as factor) if fields == {"terms", "times"}:
                return _joined("*", repr(factor), self.operand(term))
        return ""

    def operand(self, value: Any) -> _Piece:
        piece = self.value(value, inspect.AnyType())
        if isinstance(piece, _Brackets) and not piece.closing:
            return _Brackets("(", [piece], ")", "")
        return piece

    def call(self, node: v.Node) -> _Piece:
        name = type(node).__name__
        items: list[_Piece] = []
        order = schema.nodes()[type(node)]
        for field, value in schema.set_fields(node):
            if (type(node), field.name) in ((v.Target, "slot"), (v.EventPattern, "own")):
                continue
            piece = self.value(value, field.type)
            if isinstance(node, v.Count) and isinstance(piece, str):
                piece = piece.replace('"each ', '"', 1)
            if isinstance(node, v.EventPattern) and field.name == "what":
                name, piece = "On", _quoted("this " * node.own + node.what)
            by_place = field.required or (field is order[0] and not isinstance(value, bool))
            items.append(piece if by_place else _led(f"{field.name}=", piece))
        return _Brackets(f"{name}(", items, ")")


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _phrase(selector: v.Selector, lead: str = "") -> str:
    phrase = phrases.phrase_for(selector)
    return phrase and _quoted(lead + phrase)


def _limit(bound: v.Bound) -> tuple[str, str, v.Amount] | None:
    """The function and the sign that say a range with one number, and that number."""
    if bound.least is not None and bound.most in (None, bound.least):
        return (
            ("at_least", ">=", bound.least)
            if bound.most is None
            else ("exactly", "==", bound.least)
        )
    return ("at_most", "<=", bound.most) if bound.least is None and bound.most is not None else None


def _joined(sign: str, *operands: _Piece) -> _Brackets:
    return _Brackets("", list(operands), "", f" {sign}")


def _led(lead: str, piece: _Piece) -> _Piece:
    return lead + piece if isinstance(piece, str) else piece._replace(opening=lead + piece.opening)


def _flat(piece: _Piece) -> str:
    if isinstance(piece, str):
        return piece
    return piece.opening + f"{piece.separator} ".join(map(_flat, piece.items)) + piece.closing


def _laid_out(piece: _Piece, depth: int) -> str:
    """On one line if it fits, and otherwise with a line for each item."""
    margin = "  " * depth
    if isinstance(piece, str) or len(margin + _flat(piece)) < WIDTH:
        return margin + _flat(piece)
    opening, closing = piece.opening + "(" * (not piece.closing), piece.closing or ")"
    body = f"{piece.separator}\n".join(_laid_out(each, depth + 1) for each in piece.items)
    return f"{margin}{opening}\n{body}{',' * (piece.separator == ',')}\n{margin}{closing}"
