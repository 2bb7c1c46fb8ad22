"""The service's own log. It names calls and entries, and never a line, a card or a token."""

import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO

import msgspec
import structlog
from structlog.typing import EventDict, FilteringBoundLogger, Processor

Log = FilteringBoundLogger

_encode = msgspec.json.Encoder(enc_hook=str).encode


class _Lines:
    """A full disk or a closed pipe here must not fail a call that has succeeded."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, line: str) -> None:
        with suppress(OSError):
            self._stream.write(line + "\n")
            self._stream.flush()

    info = warning = error = write


def _as_json(_: object, level: str, event: EventDict) -> str:
    event.update(level=level, timestamp=datetime.now(UTC))
    return _encode(event).decode()


def open_log(stream: TextIO | None = None, *, errors_only: bool = False) -> Log:
    """Readable on a terminal, and one JSON object a line elsewhere."""
    stream = stream or sys.stderr
    processors: list[Processor] = [_as_json]
    if stream.isatty():
        stamp = structlog.processors.TimeStamper("iso")
        processors = [structlog.processors.add_log_level, stamp, structlog.dev.ConsoleRenderer()]
    log: Log = structlog.wrap_logger(
        _Lines(stream),
        processors,
        structlog.make_filtering_bound_logger("error" if errors_only else "info"),
    ).bind()
    return log


def log_fault(log: Log, error: BaseException, **context: object) -> None:
    """The kind of error and where it arose. Its message is left out: it may name a card."""
    frames = traceback.extract_tb(error.__traceback__)[-8:]
    where = [f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames]
    log.error("fault", kind=type(error).__name__, where=where, **context)
