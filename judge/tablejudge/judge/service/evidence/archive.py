"""The archive: some streams in one file, with the very bytes that were hashed.

It is JSON lines under gzip. The first line lists the streams, and each later one is an entry.
"""

import gzip
import io
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from tablejudge.judge.desk.match import ENGINE, now
from tablejudge.judge.desk.tournament.state import is_event_name
from tablejudge.judge.service.errors import ApiError
from tablejudge.judge.service.repository import matches, tournaments, what_ifs
from tablejudge.store.chain import Link

FORMAT_VERSION = 1
PREFIXES = (matches.PREFIX, tournaments.PREFIX, what_ifs.PREFIX)
"""The streams that an archive may hold. Tokens are left out, so an import lets nobody in."""

MAX_FILE = 60 << 20
MAX_UNPACKED = 256 << 20
MAX_LINE = 4 << 20
MAX_ENTRIES = 1_000_000
MAX_STREAM = 50_000

_GZIP = b"\x1f\x8b"
_WITH_GZIP_HEADER = 16 + zlib.MAX_WBITS
_ROWS_AT_ONCE = 200
_NOT_ONE = "It is not a Tablejudge archive. Make one with `tablejudge archive`."


class ArchiveError(Exception):
    """The file cannot be read as an archive at all. The message names the cause."""


class Listed(Struct, frozen=True):
    name: str
    entries: Annotated[int, Meta(ge=1, le=MAX_STREAM)]
    head: str


class _Version(Struct):
    tablejudge_archive: int


class _Contents(_Version):
    engine: str
    time: int
    streams: list[Listed]


class _Row(Struct, forbid_unknown_fields=True):
    stream: str
    position: Annotated[int, Meta(ge=1, le=MAX_ENTRIES)]
    salt: str
    hash: str
    body: Raw


@dataclass(frozen=True)
class Stream:
    """One stream of the file, unchecked. An unreadable line becomes a link whose hash will fail."""

    listed: Listed
    links: list[Link]


def listing(streams: Mapping[str, Sequence[Link]]) -> list[Listed]:
    return [Listed(name, len(links), links[-1].hash.hex()) for name, links in streams.items()]


def write(streams: Mapping[str, Sequence[Link]]) -> bytes:
    """Pack the streams. If `read` would refuse the result as too large, refuse to make it."""
    rows: list[Struct] = [_Contents(FORMAT_VERSION, ENGINE, now(), listing(streams))]
    for links in streams.values():
        rows += (_Row(e.stream, e.position, e.salt.hex(), e.hash.hex(), Raw(e.body)) for e in links)
    # In pieces, because the encoder keeps the interpreter's lock.
    packer, packed, size = zlib.compressobj(6, wbits=_WITH_GZIP_HEADER), [], 0
    for at in range(0, len(rows), _ROWS_AT_ONCE):
        text = msgspec.json.Encoder().encode_lines(rows[at : at + _ROWS_AT_ONCE])
        packed.append(packer.compress(text))
        size += len(text)
    data = b"".join([*packed, packer.flush()])
    if (
        size > MAX_UNPACKED
        or len(data) > MAX_FILE
        or len(rows) > MAX_ENTRIES
        or max(map(len, streams.values())) > MAX_STREAM
    ):
        raise ArchiveError(
            "It is too large for one archive. Archive less, or back the database up."
        )
    return data


def read(data: bytes) -> list[Stream]:
    """Read an archive with or without its gzip, since some browsers unpack what they download."""
    if len(data) > MAX_FILE and data.startswith(_GZIP):
        raise ArchiveError(f"It has more than the {MAX_FILE >> 20} MB that an archive can.")
    lines = _lines(data)
    streams = {each.name: Stream(each, []) for each in _contents(next(lines, b""))}
    order, at = list(streams.values()), 0
    for line in lines:
        while at < len(order) - 1 and len(order[at].links) >= order[at].listed.entries:
            at += 1
        link = _link(line)
        if link is None or link.stream not in streams:
            link = Link(order[at].listed.name, len(order[at].links) + 1, b"", b"", b"")
        stream = streams[link.stream]
        # One entry more than the list says is kept, which is enough for `verify` to report.
        if len(stream.links) <= stream.listed.entries:
            stream.links.append(link)
    return order


def _lines(data: bytes) -> Iterator[bytes]:
    file = gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(_GZIP) else io.BytesIO(data)
    size = 0
    try:
        for count, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), b"")):
            size += len(line)
            if len(line) > MAX_LINE or size > MAX_UNPACKED or count > MAX_ENTRIES:
                raise ArchiveError("It unpacks to more than an archive can hold.")
            if line.strip():
                yield line
    except (OSError, EOFError, zlib.error):
        raise ArchiveError("It is damaged or cut short. Copy it again.") from None


def _contents(line: bytes) -> list[Listed]:
    line = line.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(line, type=_Version).tablejudge_archive
        if version != FORMAT_VERSION:
            raise ArchiveError(f"It has format {version}, which needs another Tablejudge.")
        listed = msgspec.json.decode(line, type=_Contents).streams
    except (msgspec.DecodeError, RecursionError, ValueError):
        raise ArchiveError(_NOT_ONE) from None
    names = [each.name for each in listed]
    if not names or len(set(names)) < len(names) or not all(map(_is_allowed, names)):
        raise ArchiveError("Its list of matches and events is damaged. Make it again.")
    return listed


def _is_allowed(stream: str) -> bool:
    if stream.startswith(tournaments.PREFIX):
        return is_event_name(stream.removeprefix(tournaments.PREFIX))
    try:
        matches.check_name(stream.partition("/")[2])
    except ApiError:
        return False
    return stream.startswith(PREFIXES)


def _link(line: bytes) -> Link | None:
    try:
        row = msgspec.json.decode(line, type=_Row)
        salt, hash = bytes.fromhex(row.salt), bytes.fromhex(row.hash)
    except (msgspec.DecodeError, RecursionError, ValueError):
        return None
    return Link(row.stream, row.position, salt, bytes(row.body), hash)
