"""Which card or hero some words stand for, given who is playing."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tablejudge.judge.kernel import knowledge, position
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import Library, fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.names import How, Match, Names
from tablejudge.judge.talk.reader import index
from tablejudge.judge.talk.scene import Scene

from ..cards.card import COLOURS, Card, card_of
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
    "equipment": ("equipment", "armor"),
    "sword": ("blade", "saber", "sabre"),
}
_KNOWN, _IN_POOL, _CLOSE = 20, 12, 4
"""What being on the table, or in the hero's card pool, adds to a likeness; and what is a tie."""


class Meant(NamedTuple):
    """A card that some words may mean, and what to tell the caller if it is taken."""

    card: Card
    note: str = ""
    doubt: str = ""
    strain: float = 0
    by_value: bool = False
    """Its colour is not known, so as a defender it goes by its defense value."""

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


def colour(phrase: Phrase) -> str:
    return phrase.text("colour")


def count(phrase: Phrase) -> int:
    said = phrase.one("count")
    return 1 if said is None else min(20, 2 if said.number is None else said.number)


def is_sure(named: Phrase) -> bool:
    name = named.one("CARD")
    return bool(name and min(each.how for each in name.matches) <= How.INITIALS)


def cards(t: Table, seat: str, named: Phrase, fits: Fits = bool, shade: str = "") -> list[Meant]:
    """The likeliest cards for a name, in each colour unless one was said."""
    name, shade = named.one("CARD"), colour(named) or shade
    assert name
    zones = (*t.zone(seat, "arena"), *t.zone(seat, "hand"), *t.zone(seat, "arsenal"))
    known = {e.name for e in knowledge.known(t, zones)}
    known |= {t.state.definitions[key].name for key in position.decklist(t, seat)}
    own = t.state.definitions[hero(t, seat).key]
    matches = list(name.matches)
    if matches[0].how is How.WHOLE and matches[0].name not in known:
        # "Luminaris" is the one that is on the table, though another card has just that name.
        titled = [Match(e, How.NICKNAME) for e in known if e.startswith(f"{matches[0].name},")]
        matches = sorted(titled) or matches
    ranked = []
    for match in matches:
        printed = _printings(t, match.name)
        shaded = [each for each in printed if shade in ("", each.variant)]
        in_pool = _may_have(own, printed[0])
        score = match.likeness + (_KNOWN + _IN_POOL if match.name in known else _IN_POOL * in_pool)
        score += {How.WHOLE: 100, How.NICKNAME: 14}.get(match.how, 0)
        score += 16 * bool(fits(card_of(printed[0]))) + 16 * bool(shaded)
        ranked.append((score, match, shaded or printed, in_pool or match.name in known))
    best, found = max(each[0] for each in ranked), []
    for score, match, printed, is_likely in ranked:
        for card in map(card_of, printed if score > best - _CLOSE else ()):
            if shade and not card.colour:
                continue
            note = f"{name.quoted} was heard as {card.name}." * (match.how is How.SOUND)
            doubt = f"There is no {shade} {card.name}." * (shade not in ("", card.colour))
            if match.how > How.NICKNAME and not is_likely and match.likeness < 90:
                doubt = f"{name.quoted} may not be {card.name}."
            found.append(Meant(card, note, doubt, 0 if is_likely else 0.3))
    if not found:
        raise UnreadableError(f"{name.quoted} has no colour.")
    return found


def _printings(t: Table, name: str) -> list[Definition]:
    printed = [each for each in t.state.homemade if each.name == name] or t.library.named(name)
    return sorted(printed, key=lambda each: ("", *COLOURS).index(each.variant))


@lru_cache(maxsize=16384)
def _may_have(own: Definition, card: Definition) -> bool:
    return "token" in card_of(card).types or not any(building.objections(card, own))


def gear(t: Table, seat: str, said: Phrase, kind: str) -> list[Meant]:
    """What "his hammer" or "her boots" can be. `kind` is weapon or equipment."""
    words = [e.value for e in said.walk() if e.kind == "word"]
    types = {next((k for k, each in _SLOTS.items() if word in each), word) for word in words}

    def is_called(card: Card) -> bool:
        named = any(len(word) > 3 and word in card.name.casefold() for word in words)
        return kind in card.types and bool(named or types & card.types)

    equipped = [each for each in in_arena(t, seat) if kind in each.types]
    if found := [*dict.fromkeys(filter(is_called, equipped))]:
        return [Meant(each) for each in found]
    if kind != "weapon" or equipped:
        return []
    printed = card_search.usual_weapons(t.library, t.state.definitions[hero(t, seat).key], "")
    usual = [*filter(is_called, map(card_of, printed))]
    usual = [e for e in usual if not set(words).isdisjoint(e.name.casefold().split())] or usual
    note = "{} was taken to be {}, this hero's usual one."
    return [Meant(each, note.format(said.quoted, each.key)) for each in usual]
