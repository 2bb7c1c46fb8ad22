"""How much of a catalogue the engine carries out."""

import json
from collections import Counter

from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from . import catalogue
from .card import Card, card_of
from .catalogue import UPDATE, Catalogue


def compile_all(found: Catalogue) -> list[Card]:
    """Every card with its text compiled, which the next process then need not do."""
    errors = Console(stderr=True)
    cards = [card_of(each) for each in found.cards]
    shown = errors.is_terminal
    for card in track(cards, "Compiling", console=errors, transient=True, disable=not shown):
        _ = card.abilities
    return cards


def total(found: Catalogue, cards: list[Card]) -> str:
    automated = sum(card.automated for card in cards)
    return f"{automated:,} of {len(cards):,} cards in {found.source} are automated."


def report(as_json: bool) -> None:
    found = catalogue.installed() or catalogue.practice()
    if found is catalogue.practice():
        errors = Console(stderr=True, markup=False, highlight=False)
        errors.print(f"No catalogue is installed, so this is the practice set. Run {UPDATE}.")
    cards = compile_all(found)
    automated = {card.key: card.automated for card in cards}
    if as_json:
        for key, done in automated.items():
            print(json.dumps({"card": key, "automated": done, "sets": found.sets.get(key, [])}))
        return
    printed = Counter(name for names in found.sets.values() for name in names)
    done_in = Counter(name for key, names in found.sets.items() for name in names if automated[key])
    table = Table(
        "Set", Column("Automated", justify="right"), Column("Cards", justify="right"), box=None
    )
    for name in sorted(printed, key=lambda name: (-done_in[name] / printed[name], name)):
        table.add_row(name, str(done_in[name]), str(printed[name]))
    console = Console(markup=False, highlight=False)
    console.print(table if printed else f"{found.source} does not say which set a card is in.")
    console.print(total(found, cards))
