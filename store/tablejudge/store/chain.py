"""The hash chain that makes a stream tamper-evident against a kept receipt."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tablejudge.store.errors import BrokenChainError

SALT_BYTES = 16
_BEFORE_FIRST = bytes(32)


class Link(NamedTuple):
    """One stored entry. Positions count from 1."""

    stream: str
    position: int
    salt: bytes
    body: bytes
    hash: bytes


def _digest(previous: bytes, stream: str, position: int, salt: bytes, body: bytes) -> bytes:
    digest = hashlib.sha256(previous + position.to_bytes(8))
    # Lengths keep bytes from sliding out of one field into the next.
    for field in (stream.encode(), salt, body):
        digest.update(len(field).to_bytes(8))
        digest.update(field)
    return digest.digest()


def extend(stream: str, last: Link | None, bodies: Iterable[bytes]) -> list[Link]:
    """Chain bodies onto the last link of a stream, or begin the stream."""
    position, previous = (last.position, last.hash) if last else (0, _BEFORE_FIRST)
    links = []
    for body in bodies:
        position += 1
        # Unsalted, a published hash would give a hidden card away to whoever tries them all.
        salt = secrets.token_bytes(SALT_BYTES)
        previous = _digest(previous, stream, position, salt, body)
        links.append(Link(stream, position, salt, body, previous))
    return links


def checked(links: Iterable[Link], last: Link | None = None) -> Iterator[Link]:
    """Yield a stream's links, or those after `last`, stopping with an error at a bad one."""
    before, previous = (last.position, last.hash) if last else (0, _BEFORE_FIRST)
    for position, link in enumerate(links, before + 1):
        if link.position != position:
            raise BrokenChainError(link.stream, position, "is missing")
        if _digest(previous, link.stream, position, link.salt, link.body) != link.hash:
            raise BrokenChainError(link.stream, position, "does not match its hash")
        previous = link.hash
        yield link
