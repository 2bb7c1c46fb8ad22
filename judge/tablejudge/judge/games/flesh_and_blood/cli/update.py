"""Installing a catalogue, and saying how it differs from the one that it replaces."""

from collections.abc import Sequence
from pathlib import Path

from tablejudge.judge.kernel.text import counted

from ..cards import catalogue, compiled, merge, sources
from ..cards.card import card_of
from ..cards.catalogue import Catalogue
from ..cards.differences import differing
from ..compiler.scripts import library
from ..compiler.scripts.voided import voided
from . import coverage
from .terminal import say

MAX_NAMED = 12


def run(version: str | None, files: Sequence[Path], url: str | None, in_full: bool) -> None:
    given = [
        *map(sources.from_file, files),
        *([sources.from_url(url)] if url else []),
        *([sources.from_npm(version)] if version else []),
    ]
    fetched = merge.merged(given) if given else sources.newest(_warn)
    before = catalogue.as_stored()
    path = catalogue.install(fetched)
    found = catalogue.corrected(fetched)
    say(f"Installed {len(found.cards):,} cards from {found.source} in {path}")
    if not (found.ban_lists or found.dated_lists):
        say("It has no ban lists, so a deck check cannot say that a deck is legal.")
    else:
        say(f"Its ban lists are of {found.date}." if found.date else "Its ban lists have no date.")
    if before:
        _print_changes(catalogue.corrected(before), found, in_full)
    if found.differences:
        count = counted(len(found.differences), "card")
        say(f"The sources differ on {count}. `tablejudge cards show NAME` says how.")
    say(coverage.total(found, coverage.compile_all(found)))


def _warn(failure: str) -> None:
    say(f"One source was left out. {failure}", stderr=True)


def _print_changes(before: Catalogue, after: Catalogue, in_full: bool) -> None:
    changes = {heading: found for heading, found in _changes(before, after).items() if found}
    if not changes:
        say("No card has changed.")
    for heading, found in changes.items():
        shown = found if in_full else found[:MAX_NAMED]
        more = f"; and {len(found) - len(shown):,} more" if len(found) > len(shown) else ""
        say(f"{heading} ({len(found):,}): {'; '.join(shown)}{more}")


def _changes(before: Catalogue, after: Catalogue) -> dict[str, list[str]]:
    old, new = ({card.key: card for card in each.cards} for each in (before, after))
    errata = {
        key: traits
        for key, card in new.items()
        if key in old and (traits := list(differing(old[key], card)))
    }
    reworded = [(old[key], card) for key, card in new.items() if old.get(key, card) != card]
    scripts = library.in_use(compiled.own_scripts())
    return {
        "New cards": [key for key in new if key not in old],
        "Cards removed or renamed": [key for key in old if key not in new],
        "Errata": [f"{key}, {' and '.join(traits)}" for key, traits in errata.items()],
        "Scripts and restatements voided": [
            f"{each.card}, {each.what}" for each in voided(before.cards, after.cards, scripts)
        ],
        "Cards that have become manual": [
            card.key
            for was, card in reworded
            if card_of(was).automated and not card_of(card).automated
        ],
        "Ban list changes": _announcements(before, after),
    }


def _announcements(before: Catalogue, after: Catalogue) -> list[str]:
    """The changes to the ban lists that took effect after the old catalogue's lists were made."""
    return [
        f"{key}, {'' if each.active else 'no longer '}{each.status} in {each.format}"
        for key, standing in after.standings.items()
        for each in standing.announcements
        if before.date and each.date > before.date
    ]
