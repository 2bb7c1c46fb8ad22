"""Mending the sources' known errors with the facts in corrections.toml.

They are applied when a catalogue is read, and never stored in it, so that a new version of
Tablejudge mends a catalogue that is already installed.
"""

import datetime
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Definition

from .card import DISPUTED, NUMBERS, OTHER, with_traits
from .differences import Difference, differing
from .standing import Announcement, Standing, without


@dataclass
class Corrected:
    """A card's traits while they are being mended, and what a judge is told about them."""

    traits: dict[str, str]
    differences: list[Difference]
    notes: list[str] = field(default_factory=list)


class _Correction(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    card: str

    def apply(self, found: Corrected) -> None:
        raise NotImplementedError


class _Value(_Correction, frozen=True):
    trait: str
    wrong: str
    right: str
    why: str

    def apply(self, found: Corrected) -> None:
        settled = [each for each in found.differences if each.trait == self.trait]
        values = {value for each in settled for _, value in each.readings}
        values.add(found.traits.get(self.trait, ""))
        if values - {self.right} == {self.wrong}:
            found.traits[self.trait] = self.right
            found.differences = [each for each in found.differences if each not in settled]
            was = self.wrong or "blank"
            found.notes.append(f"{self.trait}: {self.right}, not {was}. {self.why}")


class _Keyword(_Correction, frozen=True):
    keyword: str
    why: str

    def apply(self, found: Corrected) -> None:
        text = found.traits.get("text", "")
        if self.keyword.casefold() not in text.casefold():
            found.traits["text"] = f"{text}\n\n**{self.keyword}**".lstrip()
            found.notes.append(f"text: {self.keyword} was added. {self.why}")


class _Spelling(_Correction, frozen=True):
    wrong: str
    right: str
    trait: str = "text"
    before: str = ""
    """What follows the wrong name, where the same name is right elsewhere in the text."""

    def apply(self, found: Corrected) -> None:
        pattern = rf"\b{re.escape(self.wrong)}\b(?={re.escape(self.before)})"
        mended, count = re.subn(pattern, self.right, found.traits.get(self.trait, ""))
        if count:
            found.traits[self.trait] = mended
            found.notes.append(f'{self.trait}: "{self.right}", not "{self.wrong}".')


class _Reworded(_Correction, frozen=True):
    """The sources have two printings of a text, and those mean the same."""

    difference: str

    def apply(self, found: Corrected) -> None:
        for each in found.differences:
            if (each.trait, each.hash) == ("text", self.difference):
                found.differences = [other for other in found.differences if other != each]
                found.notes.append("text: the sources word it differently, with one meaning.")


class _Dispute(_Correction, frozen=True):
    trait: str
    readings: tuple[tuple[str, str], ...]

    def apply(self, found: Corrected) -> None:
        is_known = any(each.trait == self.trait for each in found.differences)
        if not is_known and found.traits.get(self.trait, "") in dict(self.readings).values():
            found.differences.append(Difference(self.trait, self.readings))


class _Legality(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    cards: tuple[str, ...]
    why: str
    announcements: tuple[Announcement, ...]
    until: datetime.date = datetime.date.max


class _File(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    published: dict[str, datetime.date]
    value: tuple[_Value, ...]
    keyword: tuple[_Keyword, ...]
    spelling: tuple[_Spelling, ...]
    reworded: tuple[_Reworded, ...]
    dispute: tuple[_Dispute, ...]
    legality: tuple[_Legality, ...]


@cache
def _file() -> _File:
    text = files(__package__).joinpath("corrections.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), _File)


@cache
def by_card() -> dict[str, list[_Correction]]:
    found: dict[str, list[_Correction]] = {}
    file = _file()
    for each in (*file.value, *file.keyword, *file.spelling, *file.reworded, *file.dispute):
        found.setdefault(each.card, []).append(each)
    return found


@cache
def _legality_by_name() -> dict[str, _Legality]:
    return {name: each for each in _file().legality for name in each.cards}


def published(source: str) -> datetime.date | None:
    return _file().published.get(source)


def names() -> set[str]:
    """The name of each card that has a correction, so that the others need not be looked at."""
    return {card.partition(" (")[0] for card in by_card()} | set(_legality_by_name())


def correct(
    card: Definition, differences: tuple[Difference, ...]
) -> tuple[Definition, tuple[Difference, ...], list[str]]:
    """The card as it should be, the differences that remain, and what was changed."""
    found = _corrected(card, dict(card.traits), differences)
    mended = with_traits(card, found.traits)
    # The other source's wording may have the very error that has just been mended.
    theirs = _corrected(card, _other_wording(card, found.differences), ()).traits
    unlike = set(differing(mended, with_traits(card, theirs)))
    remaining = tuple(e for e in found.differences if e.trait not in OTHER or e.trait in unlike)
    marks = {name: theirs.get(trait, "") for trait, name in OTHER.items() if trait in unlike}
    marks[DISPUTED] = " ".join(each.trait for each in remaining if each.trait in NUMBERS)
    return with_traits(card, found.traits | marks), remaining, found.notes


def _corrected(
    card: Definition, traits: dict[str, str], differences: Sequence[Difference]
) -> Corrected:
    found = Corrected(traits, list(differences))
    for name in dict.fromkeys((card.key, card.name)):
        for each in by_card().get(name, ()):
            each.apply(found)
    return found


def _other_wording(card: Definition, differences: Sequence[Difference]) -> dict[str, str]:
    """The card's traits, with the text and types that the source which was not used gives it."""
    traits = dict(card.traits)
    for each in differences:
        for _, said in each.readings:
            if each.trait in OTHER and said != dict(card.traits).get(each.trait):
                traits[each.trait] = said
            elif each.trait == "keywords" and said:
                traits["text"] = f"{traits.get('text', '')}\n\n**{said}**".lstrip()
    return traits


def correct_standing(
    card: Definition, standing: Standing, lists_date: datetime.date | None
) -> tuple[Standing, list[str]]:
    """The card's standing with the announcements that its source lacks, and why."""
    known = _legality_by_name().get(card.name)
    if known is None or (lists_date and lists_date > known.until):
        return standing, []
    title = known.announcements[0].format
    if standing.has_history_in(title):
        return standing, []
    mended = replace(
        standing,
        barred=without(standing.barred, title),
        banned=without(standing.banned, title),
        announcements=standing.announcements + known.announcements,
    )
    return mended, [f"legality in {title}: {known.why}"]
