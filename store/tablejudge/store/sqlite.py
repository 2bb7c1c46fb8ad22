"""Streams in one SQLite file. An instance belongs to the thread that opened it."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path

from filelock import FileLock, Timeout
from sqlite_utils import Database

from tablejudge.store import schema
from tablejudge.store.chain import Link
from tablejudge.store.errors import DamagedError, PositionTakenError, StoreError

# Casts make a column that was tampered with fail its hash, whatever its type has become.
_COLUMNS = "stream, position, CAST(salt AS BLOB), CAST(body AS BLOB), CAST(hash AS BLOB)"
_ROWS_AT_ONCE = 128


@contextmanager
def _failing_as(doing: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, StoreError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        kind = DamagedError if code == sqlite3.SQLITE_CORRUPT else StoreError
        hint = " (is the disk full or failing?)" if code == sqlite3.SQLITE_IOERR else ""
        raise kind(f"cannot {doing}: {getattr(error, 'strerror', None) or error}{hint}") from error


class SqliteStreams:
    """Opens the file at `path`, or a private database in memory for None.

    Opened read-only, it reads one snapshot, even while a service appends. Opened for writing, it
    puts the file in WAL mode, unless `wal` is False.
    """

    shared = False

    def __init__(self, path: Path | None, *, read_only: bool = False, wal: bool = True) -> None:
        self._upload: dict[int, bytes] = {}
        """The parts of the file that is being uploaded, by where they begin."""
        with _failing_as(f"open the database {path or 'in memory'}"), ExitStack() as held:
            schema.check_library()
            path = path and path.resolve()
            self._marker = Path(f"{path}.identity") if path and not read_only else None
            self._connection = _connect(path, read_only, held)
            self._db = Database(self._connection, execute_plugins=False)
            held.callback(self._db.close)
            if read_only:
                self._connection.execute("BEGIN")
            schema.check(self._db, may_be_new=not read_only)
            if not read_only:
                if wal:
                    self._db.enable_wal()
                self._db.execute("PRAGMA synchronous = FULL")
                # On macOS, a plain fsync leaves the data in the drive's own cache.
                self._db.execute("PRAGMA fullfsync = ON")
                schema.migrations.apply(self._db)
                self._connection.isolation_level = None
            names = (path, Path(f"{path}-wal")) if path and not read_only else ()
            self._files = {each: each.stat().st_ino for each in names if each.exists()}
            self._held = held.pop_all()

    @cached_property
    def identity(self) -> str:
        """The change time of an empty file beside the database. No copy can keep that time."""
        if not self._marker:
            return ""
        with _failing_as(f"make {self._marker}"):
            if not self._marker.exists():
                self._marker.touch()
            return str(self._marker.stat().st_ctime_ns)

    def append(self, batches: Sequence[Sequence[Link]]) -> list[PositionTakenError | None]:
        errors: list[PositionTakenError | None] = [None] * len(batches)
        with _failing_as("write to the database"):
            try:
                self._insert([link for batch in batches for link in batch])
            except sqlite3.IntegrityError:
                with self._atomic():
                    errors = [self._try(batch) for batch in batches]
            self._check_files()
        return errors

    def _try(self, batch: Sequence[Link]) -> PositionTakenError | None:
        try:
            self._insert(batch)
        except sqlite3.IntegrityError:
            return PositionTakenError.at(batch[0].stream, batch[0].position)
        return None

    def _insert(self, links: Sequence[Link]) -> None:
        """Insert all or none. Rows share a statement, since each one means a wait for the GIL."""
        if len(links) > _ROWS_AT_ONCE:
            with self._atomic():
                for start in range(0, len(links), _ROWS_AT_ONCE):
                    self._insert(links[start : start + _ROWS_AT_ONCE])
        elif links:
            rows = ", ".join(["(?, ?, ?, ?, ?)"] * len(links))
            self._connection.execute(f"INSERT INTO entries VALUES {rows}", [*chain(*links)])

    @contextmanager
    def _atomic(self) -> Iterator[None]:
        outermost = not self._connection.in_transaction
        self._connection.execute("SAVEPOINT atomic")
        try:
            yield
            self._connection.execute("RELEASE atomic")
        except BaseException:
            # After a full disk or an I/O error, SQLite may have rolled back by itself.
            if self._connection.in_transaction and outermost:
                self._connection.execute("ROLLBACK")
            elif self._connection.in_transaction:
                self._connection.execute("ROLLBACK TO atomic")
                self._connection.execute("RELEASE atomic")
            raise

    def _check_files(self) -> None:
        """SQLite goes on writing to a file that was deleted, where nobody would find it again."""
        for path, inode in self._files.items():
            try:
                if path.stat().st_ino == inode:
                    continue
            except FileNotFoundError:
                pass
            raise StoreError(f"{path.name} was moved, deleted or replaced while in use")

    def read(self, stream: str, after: int = 0) -> list[Link]:
        return self._links("WHERE stream = ? AND position > ? ORDER BY position", stream, after)

    def first_links(self, prefix: str, after: str, limit: int) -> list[Link]:
        return self._links(
            "INDEXED BY first_entries WHERE position = 1"
            " AND stream >= ? AND stream <> ? AND stream < ? ORDER BY stream LIMIT ?",
            max(prefix, after),
            after,
            prefix + schema.LAST_CHARACTER,
            limit,
        )

    def _links(self, which: str, *values: str | int) -> list[Link]:
        with _failing_as("read the database"):
            # Without this, a retry would find its line in the lost file and be acknowledged.
            self._check_files()
            rows = self._connection.execute(f"SELECT {_COLUMNS} FROM entries {which}", values)
            return list(map(Link._make, rows))

    def lengths(self, streams: Sequence[str]) -> list[int]:
        with _failing_as("read the database"):
            query = "SELECT coalesce(max(position), 0) FROM entries WHERE stream = ?"
            return [self._connection.execute(query, [each]).fetchone()[0] for each in streams]

    def names(self, prefix: str = "") -> list[str]:
        query, end = schema.NAMES.format(table="entries", value="?"), prefix + schema.LAST_CHARACTER
        with _failing_as("read the database"):
            return [name for (name,) in self._connection.execute(query, [prefix, end, end])]

    def listen(self, grew: Callable[[str, int], None], missed: Callable[[], None]) -> None:
        """There is nothing to report, because the lock file keeps other services out."""

    def try_lock(self, name: str) -> bool:
        return True

    def unlock(self, name: str) -> None:
        """There is no other service to wait for it."""

    def check(self) -> None:
        with _failing_as("write to the database"):
            self._check_files()

    def add_upload(self, offset: int, part: bytes) -> bool:
        if follows := 0 <= offset <= sum(map(len, self._upload.values())):
            self._upload = {
                at: each[: offset - at] for at, each in self._upload.items() if at < offset
            }
            self._upload[offset] = part
        return follows

    def take_upload(self) -> bytes:
        parts, self._upload = self._upload, {}
        return b"".join(parts.values())

    def copy_pages(self, path: Path) -> None:
        """Copy the database as it is, damage and all, into one file that needs no other."""
        with _failing_as("copy the database"), closing(sqlite3.connect(path)) as copy:
            self._connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def close(self) -> None:
        self._held.close()


def is_backup(path: Path) -> bool:
    """Whether the file is a backup that has never been served.

    Every release leaves its backups with a rollback journal, and puts a file that it serves in WAL
    mode. Bytes 18 and 19 of SQLite's header say which mode a file is in.
    """
    try:
        with path.open("rb") as file:
            header = file.read(72)
    except OSError:
        return False
    return header[18:20] == b"\1\1" and int.from_bytes(header[68:]) == schema.APPLICATION_ID


def _connect(path: Path | None, read_only: bool, held: ExitStack) -> sqlite3.Connection:
    if path is None:
        return sqlite3.connect(":memory:")
    left_over = Path(f"{path}-wal")
    if left_over.is_file() and left_over.stat().st_size and is_backup(path):
        # SQLite would write the old log's latest pages over the backup's, and so damage it.
        raise StoreError(
            f"it is a backup, and {left_over.name} is left from the log that it replaced:"
            " give the backup a new name"
        )
    if read_only:
        if not path.is_file():
            raise StoreError("there is no such file")
        return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
    if path.is_dir():
        raise StoreError("it is a folder")
    path.parent.mkdir(parents=True, exist_ok=True)
    # SQLite would open it all the same, and fail only at the first declaration.
    if not all(os.access(each, os.W_OK) for each in (path, path.parent) if each.exists()):
        raise StoreError("it or its folder is read-only")
    try:
        # A second writer would leave the first one's cached matches stale.
        held.enter_context(FileLock(f"{path}.lock", timeout=0))
    except Timeout:
        raise StoreError("another service is using it: stop that one or use another file") from None
    if not path.exists():
        path.touch(mode=0o600)  # It holds every hand and seed.
    # Each number of rows is a statement of its own, which keeps a copy of the last that it wrote.
    return sqlite3.connect(path, cached_statements=16)
