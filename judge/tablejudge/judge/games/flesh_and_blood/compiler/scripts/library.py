"""Files of scripts, and which of their scripts stand for which paragraphs of a card."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Any, NamedTuple

import msgspec

from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.text import decode_text

from ... import abilities as v
from ..validate import Bearer
from . import checks, reading
from .errors import ScriptError
from .wordings import Paragraph, Wording, hashed

File = tuple[str, bytes]
"""What to call a file in a message, and what it holds."""

FIRST_TARGET = 200
"""A script's targets are numbered from here, clear of those of parsed text."""


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    card: str
    wordings: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    abilities: str
    note: str = ""
    explained: dict[str, str] = {}


@dataclass(frozen=True, eq=False)
class Script:
    file: str
    card: str
    """A label for people. The script stands for its wordings on whichever card has them."""
    wordings: dict[str, Wording]
    abilities: str
    explained: dict[str, str]
    """Why the reading may differ from the text in each of these words."""

    def __str__(self) -> str:
        return f"{self.file}, {self.card}"


class Match(NamedTuple):
    script: Script
    wording: str
    places: list[int]
    """Which of the card's paragraphs it stands for."""
    slots: dict[str, int]

    def abilities(self, lines: Sequence[str], name: str, bearer: Bearer) -> v.Abilities:
        texts = {"NAME": name, "TEXT": " ".join(lines[each] for each in self.places)}
        first_target = FIRST_TARGET + 10 * self.places[0]
        try:
            found = reading.read(self.script.abilities, self.slots, texts, first_target)
            checks.check(found, bearer)
        except ScriptError as error:
            on = f" (on {name})" * (name != self.script.card)
            raise ScriptError(f"{self.script}{on}, {error}") from None
        return found


class Scripts:
    """Of two scripts for one paragraph, the one that comes first is used."""

    def __init__(self, scripts: Iterable[Script] = (), *, strict: bool = False) -> None:
        self.all = list(scripts)
        self.strict = strict
        """A faulty script raises its fault. Otherwise it is passed over, since play must go on."""
        self._by_hash: dict[str, list[tuple[int, str]]] = {}
        for number, script in enumerate(self.all):
            for text, wording in script.wordings.items():
                self._by_hash.setdefault(wording.paragraphs[0][0], []).append((number, text))

    def matches(self, lines: Sequence[str], name: str) -> list[Match]:
        """Every match on a card, even if two are for the same paragraph."""
        card = [hashed(line, name) for line in lines]
        found = []
        for number, text in sorted({e for p in card for e in self._by_hash.get(p.hash, ())}):
            script = self.all[number]
            left: list[Paragraph | None] = [*card]
            while match := script.wordings[text].match(left):
                found.append(Match(script, text, *match))
                left = [None if place in match[0] else each for place, each in enumerate(left)]
        return found

    def read(self, lines: Sequence[str], name: str, bearer: Bearer) -> dict[int, v.Abilities]:
        """The abilities of each scripted paragraph, by its place on the card.

        A script of several paragraphs has all of its abilities at the first.
        """
        found: dict[int, v.Abilities] = {}
        for match in self.matches(lines, name):
            if found.keys().isdisjoint(match.places):
                try:
                    abilities = match.abilities(lines, name, bearer)
                except ScriptError:
                    if self.strict:
                        raise
                    continue
                found |= dict.fromkeys(match.places, ()) | {match.places[0]: abilities}
        return found


def load(found: Iterable[File]) -> tuple[list[Script], list[str]]:
    """The scripts that can be read, and a message for each script or file that cannot."""
    scripts, problems = [], []
    for file, data in found:
        try:
            table = tomllib.loads(decode_text(data))
        except (tomllib.TOMLDecodeError, SetupError) as error:
            problems.append(f"{file} is not a TOML file: {error}")
            continue
        entries = table.pop("script", [])
        if table or not isinstance(entries, list):
            problems.append(f"{file}: every script must begin with the line [[script]].")
            continue
        for number, entry in enumerate(entries, 1):
            try:
                scripts.append(_script(file, entry))
            except (msgspec.ValidationError, ScriptError) as error:
                label = entry.get("card") if isinstance(entry, dict) else None
                problems.append(f"{file}, {label or f'script {number}'}: {error}")
    return scripts, problems


def _script(file: str, table: Any) -> Script:
    entry = msgspec.convert(table, _Entry)
    said = (line.partition("#")[0].strip() for line in entry.abilities.splitlines())
    if not any(said) and not entry.note:
        raise ScriptError("abilities is empty. If the paragraph does nothing, say why in a note.")
    wordings = {each: Wording.read(each) for each in entry.wordings}
    return Script(file, entry.card, wordings, entry.abilities, entry.explained)


def shipped_files() -> list[File]:
    found = (each for each in (files(__package__) / "sets").iterdir() if each.is_file())
    return sorted((each.name, each.read_bytes()) for each in found if each.name.endswith(".toml"))


@cache
def shipped() -> list[Script]:
    return load(shipped_files())[0]


@lru_cache(maxsize=4)
def in_use(own: tuple[File, ...] = ()) -> Scripts:
    """A user's own scripts come before those of the product."""
    return Scripts([*load(own)[0], *shipped()])
