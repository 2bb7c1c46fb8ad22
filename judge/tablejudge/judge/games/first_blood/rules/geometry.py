"""Lengths in inches. Comparisons are exact: they use squares of fractions, and never a root."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from tablejudge.judge.kernel.errors import UnreadableError

Point = tuple[Decimal, Decimal]
Shape = tuple[Point, ...]
"""The corners of a convex polygon, in order. One corner is a point."""

MM = Decimal("25.4")
_NUMBER = r"(?:[0-9]{1,4}(?:\.[0-9]{1,6})?|\.[0-9]{1,6})"
_LENGTH = re.compile(rf"({_NUMBER}) ?(mm|in|inch|inches|ft|[\"\u201d\u2033'\u2019\u2032])?", re.I)
POINT = re.compile(rf"\(? ?({_NUMBER}) ?, ?({_NUMBER}) ?\)?")


def length(text: str, what: str) -> Decimal:
    found = _LENGTH.fullmatch(text.strip())
    if not found:
        raise UnreadableError(f'{what} must be a length such as 6, 1.5 or 50mm, not "{text}".')
    amount, unit = Decimal(found[1]), (found[2] or "").casefold()
    if unit == "mm":
        return amount / MM
    return amount * 12 if unit in ("ft", "'", "\u2019", "\u2032") else amount


def sides(text: str, what: str) -> tuple[Decimal, Decimal]:
    """Read `48` or `48 x 36`."""
    width, *depth = re.split("[xX\u00d7]", text, maxsplit=1)
    return length(width, what), length(depth[0] if depth else width, what)


def point(text: str, side: Decimal) -> Point:
    found = POINT.fullmatch(text.strip())
    if not found:
        raise UnreadableError(f'A point is X,Y in inches, such as 12,7.5, not "{text}".')
    at = Decimal(found[1]), Decimal(found[2])
    if max(at) > side:
        raise UnreadableError(f"{written(at)} is off the table, whose side is {inches(side)}.")
    return at


def inches(amount: Decimal) -> str:
    return f"{round(amount, 6).normalize():f}"


def written(at: Point) -> str:
    return f"{inches(at[0])},{inches(at[1])}"


def rectangle(a: Point, b: Point) -> Shape:
    return a, (b[0], a[1]), b, (a[0], b[1])


def around(at: Point, width: Decimal, depth: Decimal) -> Shape:
    x, y = at
    return rectangle((x - width / 2, y - depth / 2), (x + width / 2, y + depth / 2))


def edges(shape: Shape) -> Iterator[tuple[Point, Point]]:
    return zip(shape, (*shape[1:], shape[0]), strict=True)


def _offset(a: Point, b: Point) -> tuple[Fraction, Fraction]:
    return Fraction(b[0]) - Fraction(a[0]), Fraction(b[1]) - Fraction(a[1])


def turn(a: Point, b: Point, at: Point) -> Fraction:
    """A number whose sign says on which side of the line from a to b the point lies."""
    (ex, ey), (px, py) = _offset(a, b), _offset(a, at)
    return ex * py - ey * px


def is_convex(shape: Shape) -> bool:
    turns = [turn(a, b, corner) for a, b in edges(shape) for corner in shape]
    return any(turns) and (min(turns) >= 0 or max(turns) <= 0)


def overlap(one: Shape, other: Shape) -> bool:
    """Whether two convex polygons share some area."""
    for shape, rest in ((one, other), (other, one)):
        for a, b in edges(shape):
            inward = sum(turn(a, b, corner) for corner in shape)
            if inward and all(turn(a, b, corner) * inward <= 0 for corner in rest):
                return False
    return True


def _to_edge(at: Point, a: Point, b: Point) -> Fraction:
    (ex, ey), (px, py) = _offset(a, b), _offset(a, at)
    span = ex * ex + ey * ey
    along = max(Fraction(0), min(Fraction(1), (px * ex + py * ey) / span)) if span else Fraction(0)
    return (px - along * ex) ** 2 + (py - along * ey) ** 2


def _to_shape(at: Point, shape: Shape) -> Fraction:
    turns = [turn(a, b, at) for a, b in edges(shape)]
    if any(turns) and (min(turns) >= 0 or max(turns) <= 0):
        return Fraction(0)
    return min(_to_edge(at, a, b) for a, b in edges(shape))


def _gap_squared(one: Shape, other: Shape) -> Fraction:
    return min(*(_to_shape(at, other) for at in one), *(_to_shape(at, one) for at in other))


def within(one: Shape, other: Shape, reach: Decimal) -> bool:
    """Whether the gap is `reach` or less (D6)."""
    return reach >= 0 and _gap_squared(one, other) <= Fraction(reach) ** 2


def closer(one: Shape, other: Shape, reach: Decimal) -> bool:
    """Whether the gap is less than `reach`: a disc that only touches an area is outside (D6)."""
    return _gap_squared(one, other) < Fraction(reach) ** 2


def is_nearest(shape: Shape, area: Iterable[Shape], to: Point) -> bool:
    """Whether the shape comes at least as near to a point as any part of the area does."""
    return _to_shape(to, shape) <= min(_to_shape(to, each) for each in area)


def covers(shapes: Iterable[Shape], at: Point) -> bool:
    return any(not _to_shape(at, shape) for shape in shapes)
