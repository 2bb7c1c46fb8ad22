"""Messages as bytes: in protobuf's binary form, or as JSON."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Protocol

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from tablejudge.judge.service import scheduler
from tablejudge.judge.service.mapping import requests
from tablejudge.judge.service.mapping.files import WithFile

MAX_JSON_COMMAS = 100_000
"""Commas are quick to count, and a body cannot hold more values than it has commas."""
MAX_FIELDS = 100_000
"""The same limit for a binary body. protobuf keeps the interpreter's lock while it decodes one."""
_SMALL_BYTES = 2_000
"""A request of this size is decoded on the loop, in less time than a thread would take to wake."""
_PIECE = 50
_BASE64_PIECE = 3 << 18
_VARINT, _FIXED_64, _WITH_LENGTH, _FIXED_32 = 0, 1, 2, 5


class Encoding(Protocol):
    async def decode(self, body: bytes, kind: type[Message]) -> Message: ...

    async def encode(self, message: Message | WithFile) -> bytes: ...


class Binary:
    async def decode(self, body: bytes, kind: type[Message]) -> Message:
        try:
            if len(body) <= _SMALL_BYTES:
                return kind.FromString(body)
            return await scheduler.run(_decoded, body, kind)
        except DecodeError:
            raise requests.bad(f"The body is not a {kind.DESCRIPTOR.name} message.") from None

    async def encode(self, message: Message | WithFile) -> bytes:
        if isinstance(message, WithFile):
            return await scheduler.run(_with_file, message)
        for name in _lists(message.DESCRIPTOR):
            if len(getattr(message, name)) > _PIECE:
                return await scheduler.run(b"".join, _pieces(message))
        return message.SerializeToString()


def _decoded(body: bytes, kind: type[Message]) -> Message:
    if len(body) > 2 * MAX_FIELDS and _has_too_many_fields(body, kind.DESCRIPTOR):
        raise requests.bad(f"A request can hold {MAX_FIELDS:,} fields.")
    return kind.FromString(body)


def _has_too_many_fields(body: bytes, kind: Any) -> bool:
    """Count them at every depth, by protobuf's wire format, without decoding any."""
    unread, count = [(kind, 0, len(body))], 0
    while unread:
        kind, at, end = unread.pop()
        while at < end:
            if (count := count + 1) > MAX_FIELDS:
                return True
            tag, at = _read_varint(body, at)
            if tag & 7 == _WITH_LENGTH:
                size, at = _read_varint(body, at)
                if (field := kind.fields_by_number.get(tag >> 3)) and field.message_type:
                    unread.append((field.message_type, at, at + size))
                at += size
            elif tag & 7 == _VARINT:
                _, at = _read_varint(body, at)
            else:
                at += {_FIXED_64: 8, _FIXED_32: 4}.get(tag & 7, 0)
    return False


def _read_varint(body: bytes, at: int) -> tuple[int, int]:
    """The number, and the place after it."""
    number = 0
    for count, byte in enumerate(body[at : at + 10]):
        number |= (byte & 0x7F) << 7 * count
        if byte < 0x80:
            return number, at + count + 1
    raise DecodeError


def _varint(number: int) -> bytes:
    low, rest = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + _varint(rest) if rest else bytes([low])


def _with_file(answer: WithFile) -> bytes:
    """Unlike any other way to copy a large file, a join lets go of the interpreter's lock."""
    number = answer.message.DESCRIPTOR.fields_by_name[answer.field].number
    heading = _varint(number << 3 | _WITH_LENGTH) + _varint(len(answer.data))
    return b"".join([heading, answer.data, *_pieces(answer.message)])


@cache
def _lists(kind: Any) -> tuple[str, ...]:
    """The names of its fields that are lists of messages."""
    blank, names = GetMessageClass(kind)(), [each.name for each in kind.fields if each.message_type]
    return tuple(name for name in names if isinstance(getattr(blank, name), Sequence))


def _pieces(message: Message) -> Iterator[bytes]:
    """Encode a message a few items at a time. Joined, such pieces are the whole message.

    protobuf keeps the interpreter's lock while it encodes, so a thread alone would not help.
    """
    for field, value in message.ListFields():
        parts = [value]
        if field.name in _lists(message.DESCRIPTOR):
            parts = [value[at : at + _PIECE] for at in range(0, len(value), _PIECE)]
        for part in parts:
            yield type(message)(**{field.name: part}).SerializeToString()


class Json:
    """Every field is written. An unknown one is refused, so a misspelt `dryRun` records nothing."""

    async def decode(self, body: bytes, kind: type[Message]) -> Message:
        if body.count(b",") > MAX_JSON_COMMAS:
            raise requests.bad(f"A JSON request can hold {MAX_JSON_COMMAS:,} commas.")
        try:
            return await scheduler.run(json_format.Parse, body, kind())
        except (json_format.ParseError, UnicodeError) as error:
            raise requests.bad(f"The body is not a {kind.DESCRIPTOR.name}: {error}") from None

    async def encode(self, message: Message | WithFile) -> bytes:
        return await scheduler.run(_as_json, message)


def _as_json(message: Message | WithFile) -> bytes:
    if isinstance(message, WithFile):
        data, size = message.data, _BASE64_PIECE
        name = message.message.DESCRIPTOR.fields_by_name[message.field].json_name
        before, opening, after = _as_json(message.message).partition(f'"{name}": "'.encode())
        pieces = [b64encode(data[at : at + size]) for at in range(0, len(data), size)]
        return b"".join([before, opening, *pieces, after])
    return json_format.MessageToJson(
        message, indent=None, ensure_ascii=False, always_print_fields_with_no_presence=True
    ).encode()
