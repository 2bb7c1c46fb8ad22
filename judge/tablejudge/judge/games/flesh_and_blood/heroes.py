"""The heroes that a new match can seat, and which of them a name means in a format."""

from functools import lru_cache

from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import Library, fold
from tablejudge.judge.kernel.text import listing

from .cards import catalogue
from .cards.card import is_hero
from .decks.formats import Format


@lru_cache(maxsize=4)
def among(cards: Library) -> list[Definition]:
    return [each for each in cards.cards.values() if is_hero(each)]


def names() -> list[str]:
    libraries = catalogue.practice_library(), catalogue.installed_library()
    return sorted({hero.key for cards in libraries for hero in among(cards)})


def read(cards: Library, text: str, played: Format | None) -> Definition:
    """The one hero that the text names.

    Players call a hero by the first name alone, which is also the whole name of the young hero.
    So where a format is named, the name means the hero whose age that format takes.
    """
    heroes = among(cards)
    exact = cards.named(text)
    if played and not any(played.takes(each) or not is_hero(each) for each in exact):
        fitting = [each for each in heroes if played.takes(each)]
        meant = called(fitting, text) or [e for e in cards.readings(text, fitting) if e in fitting]
        if len(meant) > 1:
            keys = listing([each.key for each in meant])
            raise UnreadableError(f'In {played.title}, "{text}" could be {keys}. Say which.')
        if meant:
            return meant[0]
    return cards.read(text, exact or heroes)


def called(heroes: list[Definition], text: str) -> list[Definition]:
    """Those who have every word of the text in their name, before any title."""
    words = set(map(fold, text.split())) - {""}
    return [
        each
        for each in heroes
        if words and words <= set(map(fold, each.name.partition(",")[0].split()))
    ]
