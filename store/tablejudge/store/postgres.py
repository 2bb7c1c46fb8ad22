"""Streams in a PostgreSQL database, which several services may share."""

import re
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.resources import files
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
_LINKS = "SELECT stream, position, salt, body, hash FROM tablejudge.entries"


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

    def _query(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        if self._connection.closed and not self._read_only:
            self._connection = self._connect()
        return self._connection.execute(query, values, binary=True).fetchall()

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
        with _failing_as("write to the database"):
            ((landed,),) = self._query(
                "SELECT tablejudge.append(%s, %s::integer[], %s::text[], %s::bigint[], %b, %b, %b)",
                self._sender,
                [len(batches[n]) for _, n in order],
                *map(list, columns),
            )
        for (stream, n), done in zip(order, landed, strict=True):
            if not done:
                errors[n] = PositionTakenError.at(stream, batches[n][0].position)
        return errors

    def read(self, stream: str, after: int = 0) -> list[Link]:
        query = f"{_LINKS} WHERE stream = %s AND position > %s ORDER BY position"
        return list(map(Link._make, self._read(query, _text(stream), after)))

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

    def close(self) -> None:
        self._closing.set()
        if self._listener:
            self._listener.join()
        self._connection.close()


def _text(name: str) -> str:
    """PostgreSQL's text cannot hold a NUL. No stream's name has one, nor the next character."""
    return name.replace("\0", "\1")
