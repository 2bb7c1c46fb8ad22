"""Card text to abilities. Words that are not understood become holes in them."""

import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from .. import abilities as v
from .classify import meaning
from .grammar import GRAMMAR
from .holes import placing, sentences
from .holes.partial import Partial
from .parser import NotUnderstoodError, require
from .scripts.library import Scripts, in_use
from .tokenise import Word, paragraphs, restated, type_words, words
from .validate import Bearer

# More than any printed card that the grammar reads. They bound the work on a homemade one.
MAX_LETTERS = 1200
MAX_WORDS = 110

_GO_AGAIN = v.OnResolve((v.GoAgain(),))
_NUMBERS: dict[str, v.Aspect] = {e: e for e in ("power", "defense", "cost", "intellect")}


def compile_text(
    text: str,
    name: str,
    type_line: str,
    variable: tuple[tuple[str, str], ...] = (),
    scripts: Scripts | None = None,
) -> v.Abilities:
    """Compile a card's text.

    `variable` holds its printed numbers that are not plain, such as a cost of X.
    """
    bearer = Bearer(type_words(type_line), has_x="X" in dict(variable).get("cost", ""))
    if len(text) > MAX_LETTERS:
        return _anything(" ".join(text.split()), bearer)
    bearer.attacks = bool(re.search(r": \**Attack\b", text))
    scripts = scripts or in_use()
    if "//" in type_line:
        return _split_card(text, type_line, scripts)
    abilities = _abilities(restated(text), _own_names(name, bearer), bearer, scripts)
    return (*abilities, *_oddities(abilities, bearer, variable))


def _anything(text: str, bearer: Bearer) -> v.Abilities:
    return placing.placed(v.Unknown(text), None, "play defend", bearer)


def _own_names(name: str, bearer: Bearer) -> tuple[str, ...]:
    """A character's text may call it by its short name."""
    if bearer.waits:
        return name, *name.split()
    return (name, name.partition(", ")[0]) if bearer.stays else (name,)


def _oddities(
    abilities: v.Abilities, bearer: Bearer, variable: tuple[tuple[str, str], ...]
) -> v.Abilities:
    """What the engine does not handle about a card besides its text."""
    defined = {
        grant.name
        for each in abilities
        if isinstance(each, v.Static) and each.anywhere and not each.condition
        for grant in each.grants
        if isinstance(grant, v.Stat)
    }
    if v.Variable("x") in v.within(abilities, v.Variable):
        defined.add("cost")
    # One that a hero becomes for a while keeps that hero's life (CR 8.5.25e).
    if any(each.state == "uncopied" for each in v.within(abilities, v.Become)):
        return ()
    if bearer.types >= {"demi-hero", "equipment"}:  # So does one that a hero is built into.
        return ()
    found = [_number(name, value) for name, value in variable if name not in defined]
    transforms = any(v.within(abilities, v.Transform))
    if "demi-hero" in bearer.types and not transforms:
        # They say how it comes into play, which a line has to declare in any case.
        found.append(placing.about_this("The rules for demi-hero cards."))
    equips = any(each.zone == "equipped" for each in v.within(abilities, v.Create))
    if bearer.types & {"invocation", "construct"} and not (transforms or equips):
        arena = v.of_heroes(v.Hero(), ("arena",))
        found.append(v.OnResolve((v.Unknown("The rules for its back face.", arena),)))
    return tuple(found)


def _number(name: str, value: str) -> v.Ability:
    """A printed number that no understood text defines."""
    aspect = _NUMBERS.get(name, "damage")
    hole = v.Unknown(f"Its {name} is {value}.", (v.Change((aspect,)),))
    return v.Static("this", (hole,), anywhere=True)


def _split_card(text: str, type_line: str, scripts: Scripts) -> v.Abilities:
    lines = paragraphs(text)
    types = tuple(each.strip() for each in type_line.split("//"))
    meld = tuple(v.Keyword("meld") for each in lines[:1] if each == "Meld")
    if lines.count("//") == 1 and len(types) == 2:
        middle = lines.index("//")
        sides = lines[len(meld) : middle], lines[middle + 1 :]
        halves = tuple(
            _abilities(side, (), Bearer(type_words(line), targets=10 * number), scripts)
            for number, (side, line) in enumerate(zip(sides, types, strict=True))
        )
        halves = tuple(tuple(map(_resolving, half)) for half in halves)
        if all(isinstance(each, v.OnResolve | v.Keyword) for half in halves for each in half):
            return *meld, v.Modal(halves, 1, 1 + len(meld), halves=types)
    return _anything(" ".join(lines), Bearer(type_words(type_line)))


def _resolving(ability: v.Ability) -> v.Ability:
    """A side has no static abilities, so such a hole in one is met as that side resolves."""
    found = tuple(v.within(ability, v.Unknown))
    return v.OnResolve(found) if found and isinstance(ability, v.Static) else ability


def _abilities(
    lines: list[str], names: tuple[str, ...], bearer: Bearer, scripts: Scripts
) -> v.Abilities:
    # The keywords that pay a cost come first, since other text can speak of what they took.
    for line in lines:
        _keywords(line, names, bearer)
    text = _Text(names, bearer)
    scripted = scripts.read(lines, names[0] if names else "", bearer)
    for place, line in enumerate(lines):
        if place in scripted:
            text.add_apart(scripted[place])
        elif text.add(line):
            continue
        elif _governs_other_text(line):
            return _governed(lines, names, bearer)
        else:
            text.add_in_part(line, lines[:place])
    return text.abilities


@dataclass
class _Text:
    """The abilities of the paragraphs so far."""

    names: tuple[str, ...]
    bearer: Bearer
    abilities: v.Abilities = ()
    script: tuple[Any, ...] = ()
    interrupted: bool = False

    def add(self, paragraph: str) -> bool:
        """Add a paragraph's abilities if it has exactly one meaning, and say whether it had."""
        results = {}
        for reading in _read(words(paragraph, self.names)):
            with suppress(NotUnderstoodError):
                trial = deepcopy(self.bearer)
                added, longer = _added(
                    reading, self.abilities, self.script, trial, self.interrupted
                )
                results[added] = longer, trial
        if len(results) == 1:
            ((self.abilities, (self.script, self.bearer)),) = results.items()
        return len(results) == 1

    def add_apart(self, abilities: v.Abilities) -> None:
        """What follows cannot refer to these, or to anything before them."""
        self.abilities, self.script = self.abilities + abilities, ()
        self.bearer.scripted += 1

    def add_in_part(self, paragraph: str, earlier: list[str]) -> None:
        partial = Partial(self.names, self.bearer)
        for each in earlier if not self.bearer.stays and self.bearer.role != "attack" else ():
            partial.skim(each)
        label, rest = partial.label(paragraph)
        self.abilities += label
        parts = sentences.pieces(rest)
        for place, part in enumerate(parts, 1):
            # A paragraph whose parts are all understood, though it is not, still has a hole.
            has_hole = self.interrupted or place < len(parts)
            if has_hole and len(parts) > 1 and self.add(part):
                partial.skim(part)
            else:
                partial.bearer = self.bearer
                if self.abilities and (longer := partial.continued(self.abilities[-1], part)):
                    self.abilities = (*self.abilities[:-1], longer)
                else:
                    self.add_apart(partial.abilities(part))
                self.interrupted = True


def _governed(lines: list[str], names: tuple[str, ...], bearer: Bearer) -> v.Abilities:
    """Any paragraph may be replaced or left out, so only keywords are kept."""
    kept = {line: _keywords(line, names, bearer) for line in lines}
    rest = " ".join(line for line in lines if not kept[line])
    keywords = tuple(each for line in lines for each in kept[line])
    return *Partial(names, bearer).unread(rest), *keywords


def _added(
    reading: tuple[Any, ...],
    abilities: v.Abilities,
    script: tuple[Any, ...],
    bearer: Bearer,
    interrupted: bool,
) -> tuple[v.Abilities, tuple[Any, ...]]:
    """What a card does on resolving is one script: a later paragraph can refer to an earlier."""
    for read in reading:
        if not isinstance(read, v.OnResolve) or bearer.role not in ("other", "defender"):
            abilities += meaning(read, bearer)
            continue
        if interrupted:  # It must stand alone, or its "it" would skip the manual paragraph.
            meaning(read, deepcopy(bearer))
        # The same targets get the same slots each time that it is read.
        bearer.targets = 50 + 10 * bearer.scripted
        before = meaning(v.OnResolve(script), deepcopy(bearer)) if script else ()
        abilities = tuple(each for each in abilities if each not in before)
        abilities += meaning(v.OnResolve(script + read.effects), bearer)
        script += tuple(each for each in read.effects if each != v.GoAgain())
    require(sum(isinstance(each, v.Modal) for each in abilities) < 2)
    return abilities, script


@lru_cache(maxsize=8192)
def _read(text: tuple[Word, ...]) -> list[Any]:
    return GRAMMAR.read("paragraph", text) if len(text) <= MAX_WORDS else []


def _governs_other_text(paragraph: str) -> bool:
    """Whether it decides if the card's other paragraphs apply at all."""
    first = sentences.sentences(paragraph)[0]
    replaces = sentences.replaces(first) and not first.startswith(("When", "At ", "The ", "X "))
    opens_list = paragraph.endswith((";", ":"))
    return paragraph == "//" or (
        (replaces or opens_list) and not sentences.ACTIVATION.match(paragraph)
    )


def _keywords(paragraph: str, names: tuple[str, ...], bearer: Bearer) -> v.Abilities:
    """The meaning of a paragraph of keywords, and none for any other."""
    for reading in _read(words(paragraph, names)):
        with suppress(NotUnderstoodError):
            if all(isinstance(each, v.Keyword) or each == _GO_AGAIN for each in reading):
                return tuple(each for read in reading for each in meaning(read, bearer))
    return ()
