"""The service's own log. It names calls and entries, and never a line, a card or a token."""

import sys
import traceback
from pathlib import Path
from typing import TextIO

import structlog
from structlog.typing import FilteringBoundLogger, Processor

Log = FilteringBoundLogger


def open_log(stream: TextIO | None = None, *, errors_only: bool = False) -> Log:
    """Readable on a terminal, and one JSON object a line elsewhere."""
    stream = stream or sys.stderr
    render: Processor = (
        structlog.dev.ConsoleRenderer() if stream.isatty() else structlog.processors.JSONRenderer()
    )
    log: Log = structlog.wrap_logger(
        structlog.WriteLogger(stream),
        [structlog.processors.add_log_level, structlog.processors.TimeStamper("iso"), render],
        structlog.make_filtering_bound_logger("error" if errors_only else "info"),
    ).bind()
    return log


def log_fault(log: Log, error: BaseException, **context: object) -> None:
    """The kind of error and where it arose. Its message is left out: it may name a card."""
    frames = traceback.extract_tb(error.__traceback__)[-8:]
    where = [f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames]
    log.error("fault", kind=type(error).__name__, where=where, **context)
