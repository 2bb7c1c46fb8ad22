"""The catalogue installed on this machine, and the built-in practice set."""

import datetime
import os
import tempfile
import time
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import Library

from . import compiled, corrections
from .card import COLOUR_WORDS, COLOURS, define
from .colours import blend
from .differences import Difference
from .standing import Standing

UPDATE = "`tablejudge cards update`"
MAX_BYTES = 100 << 20
"""The most that is read of any one file of a source."""


class CatalogueError(SetupError):
    """Cards could not be fetched, read or installed."""


class Catalogue(msgspec.Struct, frozen=True):
    """Cards, sets and ban lists, with formats by title. A new field needs a default in the JSON."""

    source: str
    cards: tuple[Definition, ...]
    sets: dict[str, tuple[str, ...]] = {}
    """By card. Empty when the source does not say."""
    standings: dict[str, Standing] = {}
    """By card."""
    ban_lists: tuple[str, ...] = ()
    """The formats whose bans it has without dates, as they stood on one day."""
    published: datetime.date | None = None
    """That day, if it is known."""
    dated_lists: tuple[str, ...] = ()
    """The formats for which it has every announcement, with its date."""
    dated_until: datetime.date | None = None
    """The last day that those are known to cover."""
    differences: dict[str, tuple[Difference, ...]] = {}
    """By card, where the sources disagree."""
    corrected: dict[str, tuple[str, ...]] = {}
    """By card, what the corrections changed. It is filled in when the catalogue is read."""

    @property
    def date(self) -> datetime.date | None:
        """The day of its newest ban lists."""
        return max(filter(None, (self.published, self.dated_until)), default=None)

    @property
    def has_rarities(self) -> bool:
        return any(each.rarities for each in self.standings.values())

    @property
    def has_release_dates(self) -> bool:
        return any(e.released for each in self.standings.values() for e in each.printings)

    def standing(self, card: Definition) -> Standing:
        return self.standings.get(card.key, Standing())


def _path() -> Path:
    return compiled.folder() / "flesh-and-blood.json"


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
    _in_second.cache_clear()
    return path


def installed() -> Catalogue | None:
    return _current()[0]


def installed_library() -> Library:
    return _current()[1]


def _current() -> tuple[Catalogue | None, Library]:
    """A running service takes up a newly installed catalogue by itself, within a second."""
    return _in_second(int(time.monotonic()), os.environ.get("TABLEJUDGE_HOME"))


@lru_cache(maxsize=1)
def _in_second(_second: int, _home: str | None) -> tuple[Catalogue | None, Library]:
    path = _path()
    try:
        return _load(path, path.stat().st_mtime_ns)
    except FileNotFoundError:
        return None, Library((), COLOUR_WORDS, f"No real cards are installed: run {UPDATE}.")
    except (OSError, msgspec.DecodeError) as error:
        raise CatalogueError(f"Cannot read the catalogue {path} ({error}). Run {UPDATE}.") from None


@lru_cache(maxsize=4)
def _load(path: Path, _changed: int) -> tuple[Catalogue, Library]:
    catalogue = corrected(_decode(path))
    # A back face shares the number of its front, which is the card that the number means.
    fronts = (each for each in catalogue.cards if ("face", "back") not in each.traits)
    numbers = {each.key: catalogue.standing(each).numbers for each in fronts}
    return catalogue, Library(catalogue.cards, COLOUR_WORDS, numbers=numbers, blend=blend)


def _decode(path: Path) -> Catalogue:
    found = msgspec.json.decode(path.read_bytes(), type=Catalogue)
    return replace(found, published=found.published or corrections.published(found.source))


def as_stored() -> Catalogue | None:
    """The installed catalogue without corrections, if there is one that can be read."""
    try:
        return _decode(_path())
    except (OSError, msgspec.DecodeError):
        return None


def corrected(found: Catalogue) -> Catalogue:
    """The catalogue with its known errors mended, and its disputes marked."""
    cards, names = list(found.cards), corrections.names()
    standings, differences, notes = dict(found.standings), dict(found.differences), {}
    for place, card in enumerate(cards):
        if card.name in names or card.key in differences:
            key = card.key
            cards[place], differences[key], said = corrections.correct(
                card, differences.get(key, ())
            )
            standings[key], more = corrections.correct_standing(
                card, found.standing(card), found.date
            )
            notes[key] = (*said, *more)
    return replace(
        found,
        cards=tuple(cards),
        standings=standings,
        differences={key: each for key, each in differences.items() if each},
        corrected={key: each for key, each in notes.items() if each},
    )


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
    return Library(practice().cards, COLOUR_WORDS, "This match uses the practice set.", blend=blend)
