"""Making one catalogue of two: the newer one's cards, with its gaps filled from the other."""

import datetime
from collections.abc import Iterable
from functools import reduce

from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import fold

from .card import with_traits
from .catalogue import Catalogue
from .differences import Difference, differing
from .standing import Standing, without


def merged(catalogues: Iterable[Catalogue]) -> Catalogue:
    """Where their dates are equal or unknown, the one with more cards counts as the newer."""
    newest_first = sorted(
        catalogues, key=lambda each: (each.date or datetime.date.min, len(each.cards)), reverse=True
    )
    return reduce(_filled, newest_first)


def _identity(card: Definition) -> tuple[str, str]:
    """A card's name and pitch. Keys will not do, as one source colours a card that has no pitch."""
    return fold(card.name), dict(card.traits).get("pitch", "")


def _filled(newer: Catalogue, older: Catalogue) -> Catalogue:
    undated = _latest(*((each, each.ban_lists, each.published) for each in (newer, older)))
    dated = _latest(*((each, each.dated_lists, each.dated_until) for each in (newer, older)))
    cards = {card.key: card for card in newer.cards}
    keys = {_identity(card): card.key for card in newer.cards}
    sets, standings, differences = dict(newer.sets), dict(newer.standings), dict(newer.differences)
    for old in older.cards:
        key = old.key if old.key in cards else keys.get(_identity(old), old.key)
        new = cards.get(key, old)
        cards[key] = with_traits(new, dict(old.traits) | dict(new.traits))
        ours, theirs = dict(new.traits), dict(old.traits)
        known = {each.trait: each for each in differences.get(key, ())}
        for trait in set(differing(new, old)) & ours.keys() & theirs.keys():
            readings = ((newer.source, ours[trait]), (older.source, theirs[trait]))
            known.setdefault(trait, Difference(trait, readings))
        if known:
            differences[key] = tuple(known[trait] for trait in sorted(known))
        sets[key] = sets.get(key) or older.sets.get(old.key, ())
        first, second = newer.standing(new), older.standing(old)
        standings[key] = _standing(
            first,
            second,
            first if undated is newer else second,
            first if dated is newer else second,
        )
    sources = dict.fromkeys([*newer.source.split(" and "), *older.source.split(" and ")])
    return Catalogue(
        " and ".join(sources),
        tuple(cards.values()),
        {key: names for key, names in sets.items() if names},
        standings,
        undated.ban_lists,
        undated.published,
        dated.dated_lists,
        dated.dated_until,
        differences,
    )


def _latest(*offers: tuple[Catalogue, tuple[str, ...], datetime.date | None]) -> Catalogue:
    """Of the catalogues that have some kind of list, the one in which it is newest."""
    return max(offers, key=lambda each: (bool(each[1]), each[2] or datetime.date.min))[0]


def _standing(ours: Standing, theirs: Standing, undated: Standing, dated: Standing) -> Standing:
    """The last two are whichever of the first two has the newest lists of that kind."""
    sets = {each.set for each in dated.printings}
    later = () if dated is ours and sets else ours.printings or theirs.printings
    return Standing(
        rarities=tuple(dict.fromkeys(ours.rarities + theirs.rarities)),
        barred=tuple(dict.fromkeys(ours.barred + without(theirs.barred, *_settled(ours)))),
        banned=undated.banned,
        restricted=undated.restricted,
        numbers=tuple(dict.fromkeys(ours.numbers + theirs.numbers)),
        printings=(*dated.printings, *(each for each in later if each.set not in sets)),
        announcements=dated.announcements,
    )


def _settled(ours: Standing) -> tuple[str, ...]:
    """The formats on which the newer source has the last word.

    A reprint at a lower rarity lets a card into a format that an older source keeps it out of.
    """
    is_common = bool({"Basic", "Token", "Common", "Rare"} & set(ours.rarities))
    return ("Silver Age", "Commoner") if is_common else ()
