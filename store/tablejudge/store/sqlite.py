"""Streams in one SQLite file. An instance belongs to the thread that opened it."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlite_utils import Database

from tablejudge.store import schema
from tablejudge.store.chain import Link
from tablejudge.store.errors import PositionTakenError, StoreError

# Casts make a column that was tampered with fail its hash, whatever its type has become.
_COLUMNS = "stream, position, CAST(salt AS BLOB), CAST(body AS BLOB), CAST(hash AS BLOB)"


@contextmanager
def _failing_as(doing: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, StoreError) as error:
        raise StoreError(f"cannot {doing}: {error}") from error


class SqliteStreams:
    """Opens the file at `path`, or a private database in memory for None."""

    shared = False

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        with _failing_as(f"open the database {path}"), ExitStack() as held:
            self._db = Database(_connect(path, read_only, held), execute_plugins=False)
            held.callback(self._db.close)
            schema.check(self._db, may_be_new=not read_only)
            if not read_only:
                self._db.enable_wal()
                self._db.execute("PRAGMA synchronous = FULL")
                schema.migrations.apply(self._db)
            self._held = held.pop_all()

    def append(self, batches: Sequence[Sequence[Link]]) -> list[PositionTakenError | None]:
        """Write many batches in one durable commit. Each lands whole or has its error returned."""
        with _failing_as("write to the database"), self._db.atomic():
            return [self._insert(batch) for batch in batches]

    def _insert(self, batch: Sequence[Link]) -> PositionTakenError | None:
        try:
            with self._db.atomic():
                self._db.conn.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", batch)
        except sqlite3.IntegrityError:
            first = batch[0]
            return PositionTakenError(f"entry {first.position} does not continue {first.stream}")
        return None

    def read(self, stream: str, after: int = 0) -> list[Link]:
        with _failing_as("read the database"):
            rows = self._db.execute(
                f"SELECT {_COLUMNS} FROM entries WHERE stream = ? AND position > ?"
                " ORDER BY position",
                [stream, after],
            )
            return [Link(*row) for row in rows]

    def lengths(self, streams: Sequence[str]) -> list[int]:
        with _failing_as("read the database"):
            query = "SELECT coalesce(max(position), 0) FROM entries WHERE stream = ?"
            return [self._db.execute(query, [each]).fetchone()[0] for each in streams]

    def first_links(self, prefix: str, after: str, limit: int) -> list[Link]:
        with _failing_as("read the database"):
            rows = self._db.execute(
                f"SELECT {_COLUMNS} FROM entries INDEXED BY first_entries WHERE position = 1"
                " AND stream >= ? AND stream <> ? AND stream < ? ORDER BY stream LIMIT ?",
                [max(prefix, after), after, prefix + "\U0010ffff", limit],
            )
            return [Link(*row) for row in rows]

    def names(self, prefix: str = "") -> list[str]:
        with _failing_as("read the database"):
            rows = self._db.execute(
                "SELECT DISTINCT stream FROM entries WHERE stream >= ? AND stream < ?"
                " ORDER BY stream",
                [prefix, prefix + "\U0010ffff"],
            )
            return [name for (name,) in rows]

    def listen(self, grew: Callable[[str, int], None], missed: Callable[[], None]) -> None:
        """The lock file leaves no other service to hear from."""

    def close(self) -> None:
        self._held.close()


def _connect(path: Path | None, read_only: bool, held: ExitStack) -> sqlite3.Connection:
    if path is None:
        return sqlite3.connect(":memory:")
    path = path.resolve()
    if read_only:
        if not path.is_file():
            raise StoreError("there is no such file")
        return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        # A second writer would leave the first one's cached matches stale.
        held.enter_context(FileLock(f"{path}.lock", timeout=0))
    except Timeout:
        raise StoreError("another service is using it: stop that one or use another file") from None
    if not path.exists():
        path.touch(mode=0o600)  # It holds every hand and seed.
    return sqlite3.connect(path)
