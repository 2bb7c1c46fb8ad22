"""What the game's three kinds of file have in common."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tablejudge.judge.kernel.errors import SetupError, UnreadableError

_BULLET = re.compile(r"([-*\u2022\u2013]|\d{1,3}[.)]) ")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Whatever cannot be read inside this block stops the set-up, naming the place."""
    try:
        yield
    except UnreadableError as error:
        raise SetupError(f"{place}: {error}") from None


def halves(line: str, form: str) -> tuple[str, str]:
    """What stands before and after the colon."""
    bullet = _BULLET.match(line)
    left, colon, right = line[bullet.end() if bullet else 0 :].partition(":")
    if not colon or not left.strip():
        raise UnreadableError(f'"{line}" is not in the form `{form}`. A remark begins with `#`.')
    return left.strip(), right.strip()
