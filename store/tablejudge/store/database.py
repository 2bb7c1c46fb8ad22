"""What a database must do to hold streams, and the opening of one."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Protocol

from tablejudge.store.chain import Link
from tablejudge.store.errors import PositionTakenError, StoreError
from tablejudge.store.sqlite import SqliteStreams

Location = Path | str | None
"""A SQLite file, a PostgreSQL URL, or None for a private database in memory."""


class Database(Protocol):
    """One connection. Its methods block, and only the thread that opened it may call them.

    Every failure is a StoreError.
    """

    shared: bool
    """Whether other services may be appending too."""

    @property
    def identity(self) -> str:
        """Differs between a database and a copy of its files, or one restored from its dump."""

    def append(self, batches: Sequence[Sequence[Link]]) -> list[PositionTakenError | None]:
        """Write many batches in one durable commit. Each lands whole or has its error returned."""

    def read(self, stream: str, after: int = 0) -> list[Link]:
        """The links of a stream that follow a position, in order and unchecked."""

    def lengths(self, streams: Sequence[str]) -> list[int]:
        """The last position of each stream, or 0."""

    def first_links(self, prefix: str, after: str, limit: int) -> list[Link]:
        """The first link of each stream that has the prefix and sorts after `after`, by name."""

    def names(self, prefix: str = "") -> list[str]:
        """Every stream that has the prefix and any entry, even one that has lost its first."""

    def listen(self, grew: Callable[[str, int], None], missed: Callable[[], None]) -> None:
        """Report other services' appends, from any thread, by calling `grew`.

        `missed` is called after a lost connection, during which appends went unreported.
        """

    def try_lock(self, name: str) -> bool:
        """Take a lock unless another service holds it. A service that dies lets go of its own."""

    def unlock(self, name: str) -> None: ...

    def check(self) -> None:
        """Raise a StoreError if an append could not succeed at present."""

    def add_upload(self, offset: int, part: bytes) -> bool:
        """Keep a part of the one file that is being uploaded, where every service can find it.

        It replaces all from `offset` on. The result is False if an earlier part is missing.
        """

    def take_upload(self) -> bytes:
        """Remove the uploaded file, and return it."""

    def close(self) -> None: ...


def open_database(location: Location, *, read_only: bool = False) -> Database:
    """Opened read-only, a database shows one moment and must exist."""
    if isinstance(location, str):
        database: Database = _postgres().PostgresStreams(location, read_only=read_only)
        return database
    return SqliteStreams(location, read_only=read_only)


def describe(location: Location) -> str:
    """A name for the database in messages and logs, without its password."""
    return str(
        _postgres().describe(location) if isinstance(location, str) else location or "memory"
    )


def _postgres() -> ModuleType:
    try:
        return import_module("tablejudge.store.postgres")
    except ImportError:
        raise StoreError(
            "cannot use PostgreSQL without its driver: install Tablejudge with the extra"
            " `postgresql`, or run `pip install 'psycopg[binary]'`"
        ) from None
