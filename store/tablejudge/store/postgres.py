"""Streams in a PostgreSQL database, which several services may share."""

import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.resources import files
from itertools import pairwise
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tablejudge.store import schema
from tablejudge.store.chain import Link
from tablejudge.store.errors import PositionTakenError, StoreError

Connection = psycopg.Connection[tuple[Any, ...]]

# Without these, a database that has dropped off the network would hold calls for many minutes.
_UNLESS_GIVEN = {
    "application_name": "tablejudge",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
_SESSION = """
    SET client_encoding = 'UTF8';
    SET lock_timeout = '20s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_PAUSE_SECONDS = 0.25
_MAX_HEADS = 50_000
_LINKS = "SELECT stream, position, salt, body, hash FROM tablejudge.entries"
# Restoring a dump creates the table afresh, and so gives it another object id.
_IDENTITY = """
    SELECT oid || '/' || 'tablejudge.entries'::regclass::oid
    FROM pg_database WHERE datname = current_database()
"""
_LOST = """
    SELECT count(*) FROM unnest(%s::text[], %s::bigint[], %b::bytea[]) AS seen (name, place, digest)
    WHERE NOT EXISTS (
        SELECT FROM tablejudge.entries WHERE (stream, position, hash) = (name, place, digest))
"""
# The first import in parts makes this table, so that a database of any age has it when needed.
_UPLOAD = """
    CREATE UNLOGGED TABLE IF NOT EXISTS tablejudge.upload (start bigint PRIMARY KEY, part bytea)
"""


@contextmanager
def _failing_as(doing: str) -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        # The server's further lines may quote a row.
        cause = error.diag.message_primary or str(error).partition("\n")[0]
        raise StoreError(f"cannot {doing}: {' '.join(cause.split())}") from error
    except StoreError as error:
        raise StoreError(f"cannot {doing}: {error}") from error


def _settings(url: str) -> dict[str, Any]:
    try:
        settings: dict[str, Any] = conninfo_to_dict(url)
    except (psycopg.Error, ValueError):
        settings = {}  # libpq's own complaint would quote the URL, with its password.
    hosts, ports = str(settings.get("host", "")), str(settings.get("port", ""))
    # A bare @ or / in a password moves the rest of it into the host, the port or the name.
    astray = "@" in hosts + str(settings.get("dbname", "")) or not re.fullmatch(r"[\d,]*", ports)
    if astray or not (settings or url.endswith("://")):
        raise StoreError(
            "cannot read the database's URL. The form is postgresql://USER:PASSWORD@HOST:PORT/NAME,"
            " with any @, / or % in the password percent-encoded"
        )
    return settings


def describe(url: str) -> str:
    """The URL without its password or options."""
    found = _settings(url)
    user = f"{found['user']}@" if "user" in found else ""
    port = f":{found['port']}" if "port" in found else ""
    return f"postgresql://{user}{found.get('host', '')}{port}/{found.get('dbname', '')}"


class PostgresStreams:
    """A lost connection is made again by the next call. Opened read-only, it reads one snapshot."""

    shared = True

    def __init__(self, url: str, *, read_only: bool = False) -> None:
        self._conninfo = make_conninfo(**(_UNLESS_GIVEN | _settings(url)))  # type: ignore[arg-type]
        self._read_only = read_only
        self._sender = secrets.token_hex(8)
        self._closing = threading.Event()
        self._listener: threading.Thread | None = None
        self._heads: OrderedDict[str, tuple[int, bytes]] = OrderedDict()
        """The position and hash of the last entry that this service has seen in each stream."""
        with _failing_as(f"open the database {describe(url)}"):
            self._connection = self._connect()
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise

    def _connect(self) -> Connection:
        connection = psycopg.connect(self._conninfo, autocommit=True)
        connection.execute(_SESSION)
        return connection

    def _prepare(self) -> None:
        def one(query: str) -> Any:
            return self._connection.execute(query).fetchall()[0][0]

        if (encoding := one("SHOW server_encoding")) != "UTF8":
            raise StoreError(f"its encoding is {encoding}: create it with ENCODING 'UTF8'")
        if self._read_only:
            self._connection.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        elif one("SHOW transaction_read_only") == "on":
            raise StoreError("it is read-only")
        with self._connection.transaction():
            if not self._read_only:
                # Services that start together take turns, and the first makes the tables.
                one(f"SELECT pg_advisory_xact_lock({schema.APPLICATION_ID})")
            if not one(
                "SELECT count(*) FROM pg_tables"
                " WHERE schemaname = 'tablejudge' AND tablename = 'format'"
            ):
                if self._read_only:
                    raise StoreError("it is not a Tablejudge database")
                self._connection.execute((files(__package__) / "postgres.sql").read_bytes())
            schema.check_version(one("SELECT max(version) FROM tablejudge.format"))
        self.identity: str = one(_IDENTITY)

    def _query(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        if self._connection.closed and not self._read_only:
            self._reconnect()
        cursor = self._connection.execute(query, values, binary=True)
        return cursor.fetchall() if cursor.description else []

    def _reconnect(self) -> None:
        """Connect again, and see whether the database is still the one that was left."""
        self._connection = self._connect()
        heads = [(stream, *head) for stream, head in self._heads.items()]
        columns = [[head[n] for head in heads] for n in range(3)]
        try:
            found = self._connection.execute(f"SELECT ({_IDENTITY}), ({_LOST})", columns).fetchone()
            if found != (self.identity, 0):
                # A line chained to the old log, which is in memory, would damage this one.
                raise StoreError(
                    "it was restored, or has lost entries in a fail-over: restart the service"
                )
        except BaseException:
            self._connection.close()
            raise

    def _note(self, links: Sequence[Link]) -> None:
        for link in links:
            head = link.position, link.hash
            self._heads[link.stream] = max(head, self._heads.pop(link.stream, head))
        # The latest are enough: a log that has lost any entries has lost its newest.
        while len(self._heads) > _MAX_HEADS:
            self._heads.popitem(last=False)

    def _write(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with _failing_as("write to the database"):
            try:
                return self._query(query, *values)
            except psycopg.errors.ReadOnlySqlTransaction:
                if self._read_only:
                    raise
                # A session stays read-only after the database is mended. A new one does not.
                self._connection.close()
            return self._query(query, *values)

    def _read(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with _failing_as("read the database"):
            was_open = not self._connection.closed
            try:
                return self._query(query, *values)
            except psycopg.OperationalError:
                if not (was_open and self._connection.closed):
                    raise
            # The server may have restarted since the last call, and be well again.
            return self._query(query, *values)

    def append(self, batches: Sequence[Sequence[Link]]) -> list[PositionTakenError | None]:
        # In one order everywhere, two services' groups cannot deadlock.
        order = sorted((batch[0].stream, n) for n, batch in enumerate(batches) if batch)
        errors: list[PositionTakenError | None] = [None] * len(batches)
        if not order:
            return errors
        columns = zip(*(link for _, n in order for link in batches[n]), strict=True)
        ((landed,),) = self._write(
            "SELECT tablejudge.append(%s, %s::integer[], %s::text[], %s::bigint[], %b, %b, %b)",
            self._sender,
            [len(batches[n]) for _, n in order],
            *map(list, columns),
        )
        for (stream, n), done in zip(order, landed, strict=True):
            if done:
                self._note(batches[n])
            else:
                errors[n] = PositionTakenError.at(stream, batches[n][0].position)
        return errors

    def read(self, stream: str, after: int = 0) -> list[Link]:
        query = f"{_LINKS} WHERE stream = %s AND position > %s ORDER BY position"
        links = list(map(Link._make, self._read(query, _text(stream), after)))
        self._note(links[-1:])
        return links

    def lengths(self, streams: Sequence[str]) -> list[int]:
        rows = self._read(
            "SELECT (SELECT max(position) FROM tablejudge.entries WHERE stream = name)"
            " FROM unnest(%s::text[]) WITH ORDINALITY AS asked (name, place) ORDER BY place",
            [_text(each) for each in streams],
        )
        return [length or 0 for (length,) in rows]

    def first_links(self, prefix: str, after: str, limit: int) -> list[Link]:
        rows = self._read(
            f"{_LINKS} WHERE position = 1 AND stream >= %s AND stream <> %s AND stream < %s"
            " ORDER BY stream LIMIT %s",
            *map(_text, (max(prefix, after), after, prefix + schema.LAST_CHARACTER)),
            limit,
        )
        return list(map(Link._make, rows))

    def names(self, prefix: str = "") -> list[str]:
        query = schema.NAMES.format(table="tablejudge.entries", value="%s")
        end = _text(prefix + schema.LAST_CHARACTER)
        return [name for (name,) in self._read(query, _text(prefix), end, end)]

    def listen(self, grew: Callable[[str, int], None], missed: Callable[[], None]) -> None:
        def hear() -> None:
            with self._connect() as connection:
                connection.execute("LISTEN tablejudge")
                missed()
                while not self._closing.is_set():
                    for notice in connection.notifies(timeout=_PAUSE_SECONDS):
                        said = re.fullmatch(r"(\w+) (\d+) (.*)", notice.payload, re.DOTALL)
                        if said and said[1] != self._sender:
                            grew(said[3], int(said[2]))

        def keep_hearing() -> None:
            while not self._closing.is_set():
                with suppress(psycopg.Error):
                    hear()
                self._closing.wait(_PAUSE_SECONDS)

        self._listener = threading.Thread(target=keep_hearing, name="store-news", daemon=True)
        self._listener.start()

    def try_lock(self, name: str) -> bool:
        query = "SELECT pg_try_advisory_lock(hashtextextended(%s, 0))"
        return self._read(query, _text(name)) == [(True,)]

    def unlock(self, name: str) -> None:
        self._read("SELECT pg_advisory_unlock(hashtextextended(%s, 0))", _text(name))

    def check(self) -> None:
        if self._read(_IDENTITY) != [(self.identity,)]:
            self._connection.close()  # It was restored in place, which reconnecting will report.
        # It inserts nothing, and is refused whenever a real insert would be.
        self._write("INSERT INTO tablejudge.entries SELECT * FROM tablejudge.entries WHERE false")

    def add_upload(self, offset: int, part: bytes) -> bool:
        self._write(_UPLOAD)
        ((size,),) = self._read("SELECT coalesce(sum(length(part)), 0) FROM tablejudge.upload")
        if follows := 0 <= offset <= size:
            self._write("DELETE FROM tablejudge.upload WHERE start >= %s", offset)
            self._write("INSERT INTO tablejudge.upload VALUES (%s, %b)", offset, part)
        return follows

    def take_upload(self) -> bytes:
        parts = sorted(self._write("DELETE FROM tablejudge.upload RETURNING *"))
        cut = [part[: end - start] for (start, part), (end, _) in pairwise(parts)]
        return b"".join(cut + [part for _, part in parts[-1:]])

    def close(self) -> None:
        self._closing.set()
        if self._listener:
            self._listener.join()
        self._connection.close()


def _text(name: str) -> str:
    """Replace each NUL, which PostgreSQL's text cannot hold, with a character no name has."""
    return name.replace("\0", "\1")
