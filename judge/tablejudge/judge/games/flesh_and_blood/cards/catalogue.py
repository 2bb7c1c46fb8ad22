"""The catalogue installed on this machine, and the built-in practice set."""

import tempfile
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import msgspec

from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import Library

from . import compiled
from .card import COLOUR_WORDS, COLOURS, define

UPDATE = "`tablejudge cards update`"


class CatalogueError(SetupError):
    """Cards could not be fetched, read or installed."""


class Standing(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where a card may be played, by the names of the formats."""

    rarities: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    """Formats that it was never part of, as a special promo is not."""
    banned: tuple[str, ...] = ()
    restricted: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    """What its printings have in their corner, such as WTR167."""


class Catalogue(msgspec.Struct, frozen=True):
    source: str
    cards: tuple[Definition, ...]
    sets: dict[str, tuple[str, ...]] = {}
    """By card. Empty when the source does not say."""
    standings: dict[str, Standing] = {}
    """By card."""
    ban_lists: tuple[str, ...] = ()
    """The formats whose bans the source records."""


def _path() -> Path:
    return _file_in(compiled.folder())


@cache
def _file_in(folder: Path) -> Path:
    return folder / "flesh-and-blood.json"


def install(catalogue: Catalogue) -> Path:
    """Replace the installed catalogue in one step, so that a failure leaves the old one."""
    if not catalogue.cards:
        raise CatalogueError(f"{catalogue.source} holds no cards. Nothing was installed.")
    path = _path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(msgspec.json.encode(catalogue))
        Path(draft.name).chmod(0o644)
        Path(draft.name).replace(path)
    except OSError as error:
        raise CatalogueError(f"Cannot write {path}: {error.strerror}.") from None
    return path


def installed() -> Catalogue | None:
    return _current()[0]


def installed_library() -> Library:
    return _current()[1]


def _current() -> tuple[Catalogue | None, Library]:
    """A running service takes up a newly installed catalogue by itself."""
    path = _path()
    try:
        return _load(path, path.stat().st_mtime_ns)
    except FileNotFoundError:
        return None, Library((), COLOUR_WORDS, f"No real cards are installed: run {UPDATE}.")
    except (OSError, msgspec.DecodeError) as error:
        raise CatalogueError(f"Cannot read the catalogue {path} ({error}). Run {UPDATE}.") from None


@lru_cache(maxsize=4)
def _load(path: Path, _changed: int) -> tuple[Catalogue, Library]:
    catalogue = msgspec.json.decode(path.read_bytes(), type=Catalogue)
    return catalogue, Library(catalogue.cards, COLOUR_WORDS)


@cache
def practice() -> Catalogue:
    data = tomllib.loads(files(__package__).joinpath("practice.toml").read_text("utf-8"))
    cards = []
    for name, traits in data.items():
        colour = traits.pop("colour", "")
        pitch = COLOURS.index(colour) + 1 if colour else None
        cards.append(define(name, colour, pitch=pitch, **traits))
    return Catalogue("the practice set", tuple(cards), {c.key: ("Practice",) for c in cards})


@cache
def practice_library() -> Library:
    return Library(practice().cards, COLOUR_WORDS, "This match uses the practice set.")
