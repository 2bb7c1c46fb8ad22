"""Which card or hero some words stand for, given who is playing."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tablejudge.judge.kernel import knowledge, position
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import Library, fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.names import How, Names
from tablejudge.judge.talk.reader import index
from tablejudge.judge.talk.scene import Scene

from ..cards.card import COLOURS, SLOTS, Card, card_of
from ..decks import building
from ..model import queries
from ..reference import card_search

Fits = Callable[[Card], object]

_HEROINES = frozenset((
    "aurora", "azalea", "betsy", "briar", "cindra", "dash", "dorinthea", "dromai", "enigma", "hala",
    "ira", "iyslander", "kassai", "levia", "lexi", "marlynn", "melody", "nuu", "pleiades", "prism",
    "puffin", "shiyana", "uzuri", "valda", "verdance", "vynnset",
))  # fmt: skip
_HEROES = frozenset((
    "benji", "blaze", "boltyn", "bravo", "brevant", "chane", "fai", "fang", "florian", "gravy",
    "jarl", "kano", "katsu", "kayo", "lyath", "maxx", "oldhim", "olympia", "rhinar", "riptide",
    "ser", "teklovossen", "tuffnut", "victor", "viserai", "zen",
))  # fmt: skip
_SLOTS = {
    "head": ("helm", "helmet", "hat", "head", "hood", "mask", "crown"),
    "chest": ("chest", "chestplate"),
    "arms": ("arm", "glove", "gauntlet", "bracer"),
    "legs": ("leg", "boot", "shoe"),
    "equipment": ("equipment", "armor", "gear"),
    "dagger": ("knife",),
    "off-hand": ("shield",),
    "sword": ("blade", "saber", "sabre"),
}
_KNOWN, _IN_POOL, _CLOSE = 20, 12, 4
"""What being on the table, or in the hero's card pool, adds to a likeness; and what is a tie."""
_WHOLE, _DISTINCT = 22, 85
UNLIKELY = 0.45
"""The strain of a card that its hero may not have."""


class Meant(NamedTuple):
    """A card that some words may mean, and what to tell the caller if it is taken."""

    card: Card
    note: str = ""
    doubt: str = ""
    strain: float = 0
    any_colour: bool = False
    """Its colour is not known, so it goes by its name alone."""

    @property
    def text(self) -> str:
        return self.card.name if self.any_colour else self.card.key

    def on(self, scene: Scene) -> Scene:
        scene = scene.straining(self.note, self.strain)
        return scene.doubting(self.doubt) if self.doubt else scene


def indexes(t: Table, library: Library) -> Sequence[Names]:
    return [card_search.spoken(library), index(tuple(each.name for each in t.state.homemade))]


def hero(t: Table, seat: str) -> Card:
    card = queries.card(t, queries.hero(t, seat))
    assert card
    return card


def seat_names(t: Table, seat: str) -> Iterator[str]:
    """A player also goes by the hero's class, and by what they are doing."""
    yield from hero(t, seat).types - {"hero", "young", "light", "shadow", "lightning", "royal"}
    if title := hero(t, seat).name.partition(", ")[2]:
        yield f"the {title.removeprefix('the ')}"
    yield "attacker" if seat == queries.flow(t).seat else "defender"
    yield "attacking player" if seat == queries.flow(t).seat else "defending player"
    place = t.seats.index(seat)
    yield "player " + ("one", "two", "three", "four", "five", "six", "seven", "eight")[place]
    yield "p " + ("one", "two", "three", "four", "five", "six", "seven", "eight")[place]


def pronoun(t: Table, seat: str) -> str:
    name = fold(hero(t, seat).name.split()[0])
    return "she" if name in _HEROINES else "he" if name in _HEROES else ""


def in_arena(t: Table, seat: str) -> list[Card]:
    return [card_of(each) for each in knowledge.known(t, t.zone(seat, "arena"))]


def in_hand(t: Table, seat: str) -> list[Card]:
    return [card_of(each) for each in knowledge.known(t, t.zone(seat, "hand"))]


def colour(phrase: Phrase) -> str:
    return phrase.text("colour")


def count(phrase: Phrase) -> int:
    said = phrase.one("count")
    if said is None:
        return 1
    return 2 + said.says("triple") if said.number is None else min(20, said.number)


def is_sure(named: Phrase) -> bool:
    name = named.one("CARD")
    return bool(name and min(each.how for each in name.matches) <= How.INITIALS)


def is_weak(said: Phrase) -> bool:
    """Whether the words may be no card at all, as "her swords" or "knee" may."""
    name = said.one("CARD")
    is_long = name and name.end - name.start > 2 and name.matches[0].likeness >= _DISTINCT
    return not (is_sure(said) or said.one("colour") or is_long)


def is_distinct(t: Table, named: Phrase) -> bool:
    """Whether a part of a name, or a misheard one, is much like just one card that may be here."""
    name = named.one("CARD")
    close = [e for e in name.matches if e.likeness >= _DISTINCT] if name else []
    own = {e.name for seat in t.seats for e in (*usual_weapons(t, seat), *in_arena(t, seat))}
    return 1 in (sum(is_likely(t, e.name) for e in close), sum(e.name in own for e in close))


def cards(t: Table, seat: str, named: Phrase, fits: Fits = bool, shade: str = "") -> list[Meant]:
    """The likeliest cards for a name, in each colour unless one was said."""
    name, shade = named.one("CARD"), colour(named) or shade
    assert name
    if named.parts and named.parts[-1].typed.casefold() in ("pitching", "pitched"):
        raise UnreadableError(f"Say what is pitched in {named.quoted}.")
    zones = (*t.zone(seat, "arena"), *t.zone(seat, "hand"), *t.zone(seat, "arsenal"))
    known = {e.name for e in knowledge.known(t, zones)}
    known |= {t.state.definitions[key].name for key in position.decklist(t, seat)}
    own = t.state.definitions[hero(t, seat).key]
    ranked, kind = [], named.one("class")
    for match in name.matches:
        printed = printings(t, match.name)
        shaded = [each for each in printed if shade in ("", each.variant)]
        first = card_of(printed[0])
        if (
            kind
            and not is_called(first, kind)
            and not (kind.says("weapon", "sword", "blade") and "weapon" in first.types)
        ):
            continue
        in_pool = _may_have(own, printed[0]) and ("token" not in first.types or bool(fits(first)))
        score = match.likeness + (_KNOWN + _IN_POOL if match.name in known else _IN_POOL * in_pool)
        score += {How.WHOLE: _WHOLE, How.NICKNAME: 14 if in_pool else 7}.get(match.how, 0)
        if len(name.matches) > 1 and in_pool and "weapon" in first.types:
            # A card's whole name can also be the last word of the hero's own weapon.
            is_rival = match.how is How.PART and name.matches[0].how is How.WHOLE
            score += (_WHOLE if is_rival else _CLOSE + 1) * (first in usual_weapons(t, seat))
        score += 16 * bool(fits(card_of(printed[0]))) + 16 * bool(shaded)
        ranked.append((score, match, shaded or printed, in_pool or match.name in known))
    if not ranked:
        raise UnreadableError(f"It is not clear whether {named.quoted} is one card.")
    best, found = max(each[0] for each in ranked), []
    rivals = sum(each[-1] for each in ranked)
    for score, match, printed, is_likely in ranked:
        for card in map(card_of, printed if score > best - _CLOSE else ()):
            if shade and not card.colour:
                continue
            note = f"{name.quoted} was heard as {card.name}." * (match.how is How.SOUND)
            is_loose = rivals > 1 or match.how is How.PART or not is_likely
            if not note and match.how is not How.WHOLE and card.name not in known and is_loose:
                note = f"{name.quoted} was taken to be {card.name}."
            doubt = f"There is no {shade} {card.name}." * (shade not in ("", card.colour))
            if match.how > How.NICKNAME and not is_likely and match.likeness < 90:
                doubt = f"{name.quoted} may not be {card.name}."
            found.append(Meant(card, note, doubt, 0 if is_likely else UNLIKELY))
    if not found:
        raise UnreadableError(f"{name.quoted} has no colour.")
    return found


def printings(t: Table, name: str) -> list[Definition]:
    printed = [each for each in t.state.homemade if each.name == name] or t.library.named(name)
    return sorted(printed, key=lambda each: ("", *COLOURS).index(each.variant))


def written(t: Table, text: str) -> Card:
    """The card in a line. The caller's view of the match may lack it, or the line its colour."""
    printed = printings(t, text.partition(" (")[0])
    found = t.state.definitions.get(text) or next((e for e in printed if e.key == text), None)
    if not (found or printed):
        raise UnreadableError(f"Name the card that `{text}` stands for.")
    return card_of(found or printed[0])


@lru_cache(maxsize=16384)
def _may_have(own: Definition, card: Definition) -> bool:
    return "token" in card_of(card).types or not any(building.objections(card, own))


def is_likely(t: Table, name: str) -> bool:
    card = printings(t, name)[0]
    return any(_may_have(t.state.definitions[hero(t, seat).key], card) for seat in t.seats)


def makes(t: Table, seat: str, token: Card) -> bool:
    """Whether a token is of the hero's own class or talent, or is in the hero's text."""
    own = hero(t, seat)
    return token.name in own.text or not own.types.isdisjoint(token.types)


def is_made_by_ability(own: Card, token: str) -> bool:
    """Whether a hero's activated ability creates a token, so that to name it is to use that."""
    return bool(re.search(rf"(Action|Instant)[^.\n]*Create an? {re.escape(token)}", own.text))


def usual_weapons(t: Table, seat: str) -> list[Card]:
    own = t.state.definitions[hero(t, seat).key]
    return [*map(card_of, card_search.usual_weapons(t.library, own, ""))]


def is_called(card: Card, gear: Phrase) -> bool:
    words = [each.value for each in gear.all("word")]
    types = {next((k for k, each in _SLOTS.items() if word in each), word) for word in words}
    named = any(len(word) > 3 and word in card.name.casefold() for word in words)
    return card.is_equipped and bool(named or types & card.types)


def _nicknamed(own: Definition, word: str) -> list[Definition]:
    library = card_search.library_of(own)
    names = (e.name for e in card_search.spoken(library).written(word) if e.how is How.NICKNAME)
    return [each for name in names for each in library.named(name) if _may_have(own, each)]


def gear(t: Table, seat: str, said: Phrase, kind: str) -> list[Meant]:
    """What "his hammer" or "her boots" can be. `kind` is weapon or equipment."""
    words = [e.value for e in said.walk() if e.kind == "word"]

    def fits(card: Card) -> bool:
        return kind in card.types and is_called(card, said)

    equipped = [each for each in in_arena(t, seat) if kind in each.types]
    # A token or an item goes by a word of its name too, as "the Shield" does.
    others = (
        e for e in in_arena(t, seat) if kind == "weapon" and not e.is_equipped and e.life is None
    )
    by_name = [each for each in others if not set(words).isdisjoint(each.name.casefold().split())]
    if found := [*dict.fromkeys((*filter(fits, equipped), *by_name))]:
        return [Meant(each) for each in found]
    own = t.state.definitions[hero(t, seat).key]
    if kind != "weapon":
        # "The Mask" is a nickname too, unless the hero is known to wear another.
        worn = {slot for each in equipped for slot in SLOTS if slot in each.types}
        called = (e for word in said.all("word") for e in _nicknamed(own, fold(word.typed)))
        free = [e for e in map(card_of, called) if e.types.isdisjoint(worn)]
        return [
            Meant(e, f"{said.quoted} was taken to be {e.key}.") for e in free if kind in e.types
        ]
    if equipped:
        return []
    usual = [*filter(fits, usual_weapons(t, seat))]
    usual = [e for e in usual if not set(words).isdisjoint(e.name.casefold().split())] or usual
    note = "{} was taken to be {}, this hero's usual one."
    if usual and "assassin" in hero(t, seat).types and {"dagger", "knife", "weapon"} & {*words}:
        return [Meant(e, doubt=f"This hero has many daggers: name {said.quoted}.") for e in usual]
    keys = {e.key for word in said.all("word") for e in _nicknamed(own, fold(word.typed))}
    usual.sort(key=lambda each: each.key not in keys)
    # Otherwise they come in the order of how often each was printed beside the hero.
    return [
        Meant(e, note.format(said.quoted, e.key), "", 0.35 * bool(n)) for n, e in enumerate(usual)
    ]
