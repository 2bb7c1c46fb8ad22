"""An answer that holds a large file."""

from dataclasses import dataclass

from google.protobuf.message import Message


@dataclass(frozen=True)
class WithFile:
    """A message, and the bytes that belong in one of its fields.

    They are kept apart until they are encoded. protobuf would copy them several times, and each
    copy of 60 MB would stop the service for 40 ms.
    """

    message: Message
    field: str
    data: bytes
