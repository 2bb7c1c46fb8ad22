"""Compiled card text, kept beside the catalogue so that each text is parsed once.

Each version of the compiler and its scripts has its own file, and a user's own scripts are part of
the key, so a stale answer is never read. A text that is missing is compiled when it is first
needed. The files only save time: if one cannot be used, the text is compiled without it.
"""

import hashlib
import os
import sqlite3
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from tablejudge.judge.games.home import home

from .. import abilities as v

Abilities = tuple[v.Ability, ...]

SOURCES = tuple(Path(__file__).parents[1] / name for name in ("abilities", "compiler"))
KEPT_VERSIONS = 12
"""Several installations may share one data folder."""

_lock = threading.Lock()


def _stamps(paths: Iterable[Path]) -> dict[Path, int]:
    with suppress(OSError):
        return {path: path.stat().st_mtime_ns for path in paths}
    return {}


def identify(*sources: Path) -> tuple[str, dict[Path, int]]:
    """A hash of the compiler's files, and when each was written."""
    found = (path for folder in sources for path in folder.rglob("*.*"))
    paths = sorted(path for path in found if path.suffix != ".pyc")
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.name.encode() + b"\0" + path.read_bytes() + b"\0")
    return digest.hexdigest()[:16], _stamps(paths)


VERSION, STAMPS = identify(*SOURCES)


def abilities(
    text: str, name: str, type_line: str, variable: tuple[tuple[str, str], ...]
) -> Abilities:
    """What `compile_text` makes of these arguments."""
    arguments = text, name, type_line, variable
    own, digest = _own_scripts(scripts_folder())
    key = hashlib.sha256(digest + msgspec.msgpack.encode(arguments, order="deterministic")).digest()
    with suppress(msgspec.DecodeError):
        for (kept,) in _run("SELECT abilities FROM compiled WHERE key = ?", key):
            return _decoder().decode(kept)
    # Loading the parser is the cost that this module saves.
    from ..compiler.compile import compile_text
    from ..compiler.scripts.library import in_use

    found = compile_text(*arguments, in_use(own))
    # An upgrade under a running service must not file new answers under the old version.
    if _stamps(STAMPS) == STAMPS:
        _run("INSERT OR REPLACE INTO compiled VALUES (?, ?)", key, msgspec.json.encode(found))
    return found


def folder() -> Path:
    return home() / "cards"


def scripts_folder() -> Path:
    """Where a user keeps scripts of their own."""
    return Path(os.environ.get("TABLEJUDGE_SCRIPTS") or folder().with_name("scripts"))


def own_scripts() -> tuple[tuple[str, bytes], ...]:
    """The name and content of each of their files."""
    return _own_scripts(scripts_folder())[0]


@cache
def _own_scripts(place: Path) -> tuple[tuple[tuple[str, bytes], ...], bytes]:
    """The user's scripts and their hash. They are read once, so no card changes in mid-match."""
    found = []
    for path in sorted(place.glob("*.toml")):
        with suppress(OSError):  # `cards check` reports it.
            found.append((path.name, path.read_bytes()))
    return tuple(found), hashlib.sha256(msgspec.msgpack.encode(found)).digest()


@cache
def _decoder() -> msgspec.json.Decoder[Abilities]:
    return msgspec.json.Decoder(Abilities)


def _run(statement: str, *values: bytes) -> list[tuple[bytes]]:
    path = folder() / f"compiled-{VERSION}.db"
    with _lock:
        try:
            return _connection(path, os.getpid()).execute(statement, values).fetchall()
        except sqlite3.OperationalError:
            pass  # No catalogue, no right to write, no space, or another process is slow.
        except sqlite3.DatabaseError:
            _connection.cache_clear()
            _remove(path)
    return []


@cache
def _connection(path: Path, _process: int) -> sqlite3.Connection:
    """The cache's database. Each process has its own connection, which must not cross a fork."""
    is_new = not path.exists()
    db = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA synchronous = OFF")
    db.execute("CREATE TABLE IF NOT EXISTS compiled (key BLOB PRIMARY KEY, abilities BLOB)")
    if is_new:
        with suppress(OSError):
            versions = sorted(path.parent.glob("compiled-*.db"), key=os.path.getmtime)
            for old in versions[:-KEPT_VERSIONS]:
                _remove(old)
    return db


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
