"""Finding cards by what they are called, by their words, and by who may play them."""

import datetime
import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from tablejudge.judge.kernel.aids.reference import CardQuery, HeroPage, NotFoundError
from tablejudge.judge.kernel.errors import SetupError, UnreadableError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import Library, fold, one_of
from tablejudge.judge.talk.names import How, Names

from .. import cards as cards_package
from .. import heroes
from ..cards import catalogue
from ..cards.card import COLOUR_WORDS, COLOURS, card_of, is_hero
from ..cards.catalogue import Catalogue
from ..decks import building, formats
from ..decks.bans import BanList
from ..decks.card_legality import CardLegality

_SHORT_TYPES = {"aa": "attack action", "ar": "attack reaction", "dr": "defense reaction"}
_BESIDE = 3
"""A set numbers a hero's weapon within this many places after the hero."""


class _Indexed(NamedTuple):
    """Each string is folded words with a space before each, so `in` finds a word's beginning."""

    card: Definition
    name: str
    types: str
    everything: str


def _words(text: str) -> str:
    text = re.sub(r"['\u2019]", "", text.casefold()).replace("defence", "defense")
    return "".join(f" {fold(each)}" for each in re.findall(r"[^\W_]+", text))


@lru_cache(maxsize=4)
def _index(library: Library) -> list[_Indexed]:
    found = []
    for card in sorted(library.cards.values(), key=_in_order):
        traits = dict(card.traits)
        name, types = _words(card.name), _words(traits.get("types", ""))
        rest = _words(f"{card.variant} {traits.get('text', '')}")
        found.append(_Indexed(card, name, f"{types} ", name + types + rest))
    return found


def _in_order(card: Definition) -> tuple[str, int]:
    return fold(card.name), ("", *COLOURS).index(card.variant)


def source_of(library: Library) -> Catalogue:
    real = None if library is catalogue.practice_library() else catalogue.installed()
    return real or catalogue.practice()


def library_of(card: Definition) -> Library:
    practice = catalogue.practice_library()
    return practice if practice.cards.get(card.key) == card else catalogue.installed_library()


def called(text: str, at_table: Sequence[str] = ()) -> list[Definition]:
    """Every card that the text could name, in each colour unless it gives one.

    A whole name, a number or a nickname comes before a part of a name. Given the keys of some
    heroes, it prefers them and the cards that they may have.
    """
    real, practice = catalogue.installed_library(), catalogue.practice_library()
    is_practice = not real.named(real.split(text)[0]) and practice.named(practice.split(text)[0])
    for library in (practice,) if is_practice else (real, practice):
        found = library.named(text) or library.readings(text)
        name = fold(library.split(text)[0])
        if not library.named(name) and (short := _for_short(library, text, initials=not found)):
            found = short
        elif all(
            fold(e.name).startswith(name) and fold(e.name) not in (name, fold(text)) for e in found
        ):
            found = list(dict.fromkeys([*found, *_with_words(library, text)]))
        if found:
            seated = [library.cards[key] for key in at_table if key in library.cards]
            if all(map(is_hero, found)):
                found = [e for e in seated if heroes.called([e], text)][:1] or found
            likely = [e for e in found if any(_may_have(hero, e) for hero in seated)]
            return sorted(likely or found, key=_in_order)
    try:
        return [(real if real.cards else real.with_cards(catalogue.practice().cards)).read(text)]
    except UnreadableError as error:
        raise NotFoundError(str(error)) from None


def _for_short(library: Library, text: str, *, initials: bool) -> list[Definition]:
    name, colour = library.split(text)
    most = How.INITIALS if initials else How.NICKNAME
    found = [each for each in spoken(library).written(fold(name)) if each.how <= most]
    cards = (card for e in found if e.how == found[0].how for card in library.named(e.name))
    return [each for each in cards if colour in ("", each.variant)]


@lru_cache(maxsize=4)
def spoken(library: Library) -> Names:
    """The index by which initials, nicknames and misheard names are found. It has no heroes."""
    listed = tomllib.loads((files(cards_package) / "nicknames.toml").read_text("utf-8"))
    nicknames = ((nickname, name) for name, each in listed.items() for nickname in each)
    return Names((each.name for each in library.cards.values() if not is_hero(each)), nicknames)


def _may_have(hero: Definition, card: Definition) -> bool:
    return not any(building.objections(card, hero))


def _with_words(library: Library, text: str) -> list[Definition]:
    words = _words(text).split()
    colour = next((each for each in words if each in COLOURS), "")
    wanted = [f" {each}" for each in words if each != colour]
    return [
        each.card
        for each in _index(library)
        if wanted and all(word in each.name for word in wanted)
        if colour in ("", each.card.variant) or f" {colour}" in each.name
    ]


def search(query: CardQuery) -> list[Definition]:
    """The cards that fit, with a match in the name before one in the types or the text."""
    hero = read_hero(query.hero, query.format) if query.hero else None
    library = library_of(hero) if hero else catalogue.installed_library()
    library = library if library.cards else catalogue.practice_library()
    rows = _index(library)
    if query.colour:
        colour = COLOUR_WORDS.get(fold(query.colour)) or _one_of(query.colour, COLOURS, "a colour")
        rows = [each for each in rows if each.card.variant == colour]
    type_ = _SHORT_TYPES.get(fold(query.type), query.type)
    for text, what in ((query.card_class, "a class or talent"), (type_, "a type")):
        for word in _words(text).split():
            known = _type_words(library)
            word = word[:-1] if word not in known and word[:-1] in known else word
            typed = f" {word if word in known else _one_of(word, sorted(known), what)} "
            rows = [each for each in rows if typed in each.types]
    if "hero" in _words(type_) and "demi" not in _words(type_):
        rows = [each for each in rows if is_hero(each.card)]
    if hero:
        pool = _pool(library, hero)
        rows = sorted((e for e in rows if e.card.key in pool), key=lambda e: pool[e.card.key])
    cards = _ranked(library, rows, query.words) if query.words.strip() else [e.card for e in rows]
    return _legal(library, cards, query.format)


def _one_of(text: str, words: Iterable[str], what: str) -> str:
    try:
        return one_of(text, list(words), what)
    except UnreadableError as error:
        raise SetupError(str(error)) from None


@lru_cache(maxsize=4)
def _type_words(library: Library) -> frozenset[str]:
    return frozenset(word for each in _index(library) for word in each.types.split())


def _ranked(library: Library, rows: list[_Indexed], text: str) -> list[Definition]:
    wanted = [f" {each}" for each in _words(text).split()]
    named = {each.key for each in library.named(text) or library.readings(text)}
    in_name = [each for each in wanted if each.strip() not in COLOURS]

    def rank(row: _Indexed) -> tuple[bool, ...]:
        return (
            row.card.key not in named,
            not all(word in row.name for word in in_name),
            not all(word in row.name + row.types for word in in_name),
            "".join(wanted) not in row.everything,
        )

    fits = (
        each
        for each in rows
        if each.card.key in named or (wanted and all(word in each.everything for word in wanted))
    )
    return [each.card for each in sorted(fits, key=rank)] or _mentioned(library, rows, text)


def _mentioned(library: Library, rows: list[_Indexed], text: str) -> list[Definition]:
    """The cards that a sentence names, or else the one whose name the words misspell."""
    said = f"{_words(text)} "
    if named := [each for each in rows if f"{each.name} " in said]:
        return [each.card for each in sorted(named, key=lambda each: -len(each.name))]
    likest = [each.name for each in spoken(library).heard(fold(text))[:1]]
    return [each.card for each in rows if each.card.name in likest]


def _legal(library: Library, cards: Iterable[Definition], format_: str) -> list[Definition]:
    if not format_:
        return list(cards)
    barred = _barred(library, formats.named(format_).name, datetime.date.today())
    return [each for each in cards if each.key not in barred]


@lru_cache(maxsize=16)
def _barred(library: Library, format_: str, day: datetime.date) -> frozenset[str]:
    played = formats.named(format_, str(day))
    legality = CardLegality(played, source_of(library), BanList())
    return frozenset(
        key
        for key, card in library.cards.items()
        if (is_hero(card) and not played.takes(card))
        or (played.fixed and key not in played.fixed)
        or any(each.certain for each in legality.findings(card, 1, 1))
    )


def read_hero(text: str, format_: str = "", *, any_age: bool = False) -> Definition:
    """The hero that a `seat` line would mean by this.

    With `any_age`, a name that fits one hero's young and adult cards means the young one, if
    their texts are the same.
    """
    practice, real = catalogue.practice_library(), catalogue.installed_library()
    in_practice, in_real = (any(map(is_hero, each.readings(text))) for each in (practice, real))
    library = practice if practice.named(text) or (in_practice and not in_real) else real
    fits = [each for each in library.readings(text) if is_hero(each)]
    if any_age and not format_ and len({_words(card_of(each).text) for each in fits}) == 1:
        return min(fits, key=lambda each: len(each.name))
    try:
        hero = heroes.read(library, text, formats.named(format_) if format_ else None)
    except UnreadableError as error:
        raise NotFoundError(str(error)) from None
    if not is_hero(hero):
        raise SetupError(f"{hero.key} is not a hero.")
    return hero


@lru_cache(maxsize=64)
def _pool(library: Library, hero: Definition) -> dict[str, int]:
    """What a hero may register, with each card's rank."""
    return {
        key: _rank(card)
        for key, card in library.cards.items()
        if card_of(card).is_deck_card or card_of(card).is_equipped
        if ("face", "back") not in card.traits and _may_have(hero, card)
    }


def _rank(card: Definition) -> int:
    """0 for a Specialization, 1 for a card of a class or talent, and 2 for a generic one."""
    return 0 if building.specialists(card) else 1 if all(building.supertypes(card)) else 2


def hero_page(name: str, format_: str) -> HeroPage:
    hero = read_hero(name, format_)
    library = library_of(hero)
    kit = _legal(library, _kit(library, hero, "weapon", "equipment", "companion"), format_)
    weapons = [each for each in kit if "weapon" in card_of(each).types]
    usual = usual_weapons(library, hero, format_)
    others = tuple(each for each in weapons if each not in usual)
    return HeroPage(hero, usual, others, tuple(e for e in kit if e not in weapons))


def _kit(library: Library, hero: Definition, *types: str) -> list[Definition]:
    """What the hero may equip of those types, with Specializations first and generic cards last."""
    cards = (e for e in _equipped(library) if not card_of(e).types.isdisjoint(types))
    return sorted((each for each in cards if _may_have(hero, each)), key=_rank)


@lru_cache(maxsize=4)
def _equipped(library: Library) -> list[Definition]:
    # The type line rules out most cards, and is far quicker to read than the whole card.
    cards = (
        each
        for each in library.cards.values()
        if re.search("Weapon|Equipment|Companion", dict(each.traits).get("types", ""))
        if card_of(each).is_equipped and ("face", "back") not in each.traits
    )
    return sorted(cards, key=_in_order)


@lru_cache(maxsize=64)
def usual_weapons(library: Library, hero: Definition, format_: str) -> tuple[Definition, ...]:
    """Empty for a hero whom the catalogue lacks. The match's library is here to key the cache."""
    library = library_of(hero)
    if hero.key not in library.cards:
        return ()
    first_name = re.split(r"[ ,]", hero.name)[0]
    same = [each for each in heroes.among(library) if each.name.startswith(first_name)]
    source, own, places = source_of(library), _after(library, [hero]), _after(library, same)

    def printed_with(weapon: Definition) -> tuple[bool, int]:
        numbers = source.standing(weapon).numbers
        return not own.isdisjoint(numbers), len(places.intersection(numbers))

    kit = _kit(library, hero, "weapon")
    usual = [each for each in kit if any(printed_with(each)) or building.specialists(each)]
    return tuple(_legal(library, sorted(usual, key=printed_with, reverse=True), format_))


def _after(library: Library, same: Sequence[Definition]) -> set[str]:
    """The printed numbers that follow those of some cards of one hero."""
    return {
        f"{number[:3]}{int(number[3:]) + step:03}"
        for each in same
        for number in library.numbers.get(each.key, ())
        if number[3:].isdecimal()
        for step in range(1, _BESIDE + 1)
    }
