"""Reading the npm package `@flesh-and-blood/cards`, whose cards are a JavaScript program."""

import datetime
import difflib
import io
import json
import tarfile
import zlib
from contextlib import suppress

import msgspec
import quickjs
from msgspec.structs import fields

from tablejudge.judge.kernel.facts import Definition

from . import corrections
from .card import colour_of, define
from .catalogue import MAX_BYTES, Catalogue, CatalogueError
from .standing import Printing, Standing

PACKAGE = "@flesh-and-blood/cards"

_RELEASES = "Object.values(globalThis).find(each => Array.isArray(each?.releases))?.releases ?? []"
"""The bundle does not export its sets, and its name for them changes with each build."""


class _Release(msgspec.Struct, rename="camel"):
    release: str = ""
    release_date: str = ""


class _Printed(msgspec.Struct, rename="camel"):
    set: str = ""
    rarity: str = ""
    is_expansion_slot: bool = False


class _Packaged(msgspec.Struct, rename="camel"):
    name: str
    type_text: str
    functional_text: str = ""
    sets: tuple[str, ...] = ()
    pitch: int | None = None
    cost: int | None = None
    power: int | None = None
    defense: int | None = None
    life: int | None = None
    intellect: int | None = None
    special_cost: str = ""
    special_power: str = ""
    special_defense: str = ""
    special_life: str = ""
    classes: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    card_identifier: str = ""
    opposite_side_card_identifier: str = ""
    is_card_back: bool = False
    set_identifiers: tuple[str, ...] = ()
    rarities: tuple[str, ...] = ()
    printings: tuple[_Printed, ...] = ()
    legal_formats: tuple[str, ...] = ()
    banned_formats: tuple[str, ...] = ()
    restricted_formats: tuple[str, ...] = ()


class _Bundle(msgspec.Struct):
    cards: list[_Packaged]
    releases: list[_Release]


def read(data: bytes) -> Catalogue:
    """The package as `npm pack` leaves it."""
    try:
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            version = json.loads(_member(archive, "package/package.json"))["version"]
            program = _member(archive, "package/dist/index.js")
        bundle = msgspec.json.decode(_evaluate(program), type=_Bundle)
    except (
        tarfile.TarError,
        zlib.error,
        KeyError,
        TypeError,
        ValueError,
        EOFError,
        OSError,
        quickjs.JSException,
    ) as error:
        cause = str(error).partition("\n")[0]
        raise CatalogueError(f"That is not the {PACKAGE} package: {cause}.") from None
    packaged, released = bundle.cards, _release_dates(bundle.releases)
    keys = {
        each.card_identifier: Definition(each.name, colour_of(each.pitch)).key
        for each in packaged
        if each.card_identifier
    }
    cards = [
        define(
            card.name,
            colour_of(card.pitch),
            _type_line(card),
            card.functional_text,
            cost=card.special_cost or card.cost,
            pitch=card.pitch,
            power=card.special_power or card.power,
            defense=card.special_defense or card.defense,
            life=card.special_life or card.life,
            intellect=card.intellect,
            traits=", ".join(card.traits),
            face="back" if card.is_card_back else "",
            back="" if card.is_card_back else keys.get(card.opposite_side_card_identifier),
        )
        for card in packaged
    ]
    by_key = {card.key: each for card, each in zip(cards, packaged, strict=True)}
    formats = sorted({name for each in packaged for name in each.legal_formats})
    source = f"{PACKAGE} {version}"
    return Catalogue(
        source,
        tuple(cards),
        {key: each.sets for key, each in by_key.items()},
        {key: _standing(each, formats, released) for key, each in by_key.items()},
        tuple(formats),
        corrections.published(source),
    )


def _type_line(card: _Packaged) -> str:
    """A few type lines are mistyped, while the package's lists of classes and types are right."""
    words = card.type_text.replace(",", "").split()
    if card.types and "Action" not in card.types:
        words = [word for word in words if word != "Action"]
    for name in set(card.classes) - set(words):
        for typo in difflib.get_close_matches(name, words, 1, 0.8):
            words[words.index(typo)] = name
    return " ".join(words)


def _release_dates(releases: list[_Release]) -> dict[str, datetime.date]:
    """Each set's release date, if it can be read."""
    found = {}
    for each in releases:
        with suppress(ValueError):
            found[each.release] = datetime.date.fromisoformat(each.release_date[:10])
    return found


def _standing(card: _Packaged, formats: list[str], released: dict[str, datetime.date]) -> Standing:
    known = {*card.legal_formats, *card.banned_formats}
    barred = tuple(name for name in formats if name not in known)
    printings = (
        Printing(e.set, e.rarity, released.get(e.set), e.is_expansion_slot) for e in card.printings
    )
    return Standing(
        card.rarities,
        barred,
        card.banned_formats,
        card.restricted_formats,
        card.set_identifiers,
        tuple(dict.fromkeys(printings)),
    )


def _member(archive: tarfile.TarFile, name: str) -> str:
    member = archive.extractfile(name)
    if member is None:
        raise KeyError(name)
    return member.read(MAX_BYTES).decode()


def _evaluate(bundle: str) -> str:
    """The bundle is a program, so it runs in an engine that has no files and no network."""
    context = quickjs.Context()
    context.set_memory_limit(1 << 30)
    context.set_time_limit(60)
    context.eval("var module = {exports: {}}, exports = module.exports;")
    context.eval(bundle)
    kinds = _Bundle, _Packaged, _Printed, _Release
    wanted = [each.encode_name for kind in kinds for each in fields(kind)]
    found = f"{{cards: module.exports.cards, releases: {_RELEASES}}}"
    return str(context.eval(f"JSON.stringify({found}, {json.dumps(wanted)})"))
