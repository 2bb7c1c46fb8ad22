"""Printing a card beside what the engine understands by it, and a list of cards."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby

from rich.padding import Padding
from rich.table import Column, Table

from tablejudge.judge.kernel.aids.reference import CardDetails, CardPage, Legality
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import identifier
from tablejudge.judge.kernel.text import listing

from .. import abilities as v
from ..cards import compiled, keywords
from ..cards.card import NUMBERS, card_of
from ..compiler.scripts.library import in_use
from ..compiler.tokenise import paragraphs, restated
from ..reference import card_page, card_search
from . import plain_words, show_rules
from .terminal import console, printable, say


def understood(abilities: v.Abilities) -> list[str]:
    """Each ability, with what a keyword is short for."""
    lines = []
    for each in abilities:
        first, *rest = plain_words.ability(each)
        lines += [first[0].upper() + first[1:], *rest]
        for meant in keywords.spelled_out(each) if isinstance(each, v.Keyword) else ():
            lines += (f"  {line}" for line in plain_words.ability(meant))
    return lines


def page_of(asked: str, date: str = "") -> CardPage:
    page = card_page.page(asked, date)
    if page.choices:
        names = list(dict.fromkeys(each.name for each in page.choices))
        raise SetupError(f'"{asked}" could be {listing(names)}. Say which.')
    return page


def show(page: CardPage, as_json: bool) -> None:
    if as_json:
        for each in page.cards:
            print(json.dumps(_row(each) | {"keywords": list(map(asdict, page.keywords))}))
        return
    alike = len({each.legality for each in page.cards}) == 1
    for each in page.cards:
        card = card_of(each.card)
        say(f"{card.key}: {_summary([each.card])}")
        side_by_side(card.text, card.abilities)
        scripted = in_use(compiled.own_scripts()).matches(restated(card.text), card.name)
        for file in dict.fromkeys(found.script.file for found in scripted):
            say(f"It has a script in {file}.")
        for line in "\n".join(each.notes).splitlines():
            say(line)
        say("Automated." if card.automated else "Not automated: declare its MANUAL text by hand.")
        if not alike or each is page.cards[-1]:
            _legality(each.legality)
    for rule in page.keywords:
        show_rules.rule(rule, rule.text)
    for note in page.notes:
        say(note)


def _face(card: Definition) -> dict[str, object]:
    numbers = card_search.library_of(card).numbers.get(card.key, ())
    names = {"card": card.key, "identifier": identifier(card), "printed_numbers": numbers}
    return {**names, **dict(card.traits)}


def _row(details: CardDetails) -> dict[str, object]:
    card = card_of(details.card)
    source = card_search.source_of(card_search.library_of(details.card))
    return _face(details.card) | {
        "automated": card.automated,
        "understood": understood(card.abilities),
        "differences": {e.trait: dict(e.readings) for e in source.differences.get(card.key, ())},
        "corrected": source.corrected.get(card.key, ()),
        "legality": list(map(asdict, details.legality)),
    }


def _summary(colours: Sequence[Definition]) -> str:
    """The types and numbers. A number that differs between the colours is given as 5/4/3."""
    traits, parts = [dict(each.traits) for each in colours], []
    for name in NUMBERS:
        values = [each.get(name, "-") for each in traits]
        if set(values) != {"-"}:
            parts.append(f"{name} {'/'.join(values) if len(set(values)) > 1 else values[0]}")
    return "; ".join((traits[0].get("types", ""), *parts))


def _legality(standings: Sequence[Legality]) -> None:
    legal = [each for each in standings if each.status == "legal"]
    for as_of in dict.fromkeys(each.as_of for each in legal):
        titles = listing([each.title for each in legal if each.as_of == as_of], "and")
        say(f"Legal in {titles}{f', as of {as_of}' if as_of else ''}.")
    for each in standings:
        if each not in legal:
            as_of = f" as of {each.as_of}" if each.as_of else ""
            say(f"{each.title}: {each.status}{as_of}. {each.reason} [{each.rule}]")


def results(cards: Sequence[Definition], limit: int, as_json: bool) -> None:
    """One row for each name, with its colours together."""
    names = [list(colours) for _, colours in groupby(cards, lambda each: each.name)]
    for colours in names[:limit]:
        if as_json:
            print("\n".join(json.dumps(_face(each)) for each in colours))
        else:
            called = colours[0].key if len(colours) == 1 else colours[0].name
            say(f"{called}: {_summary(colours)}")
    if not names:
        say("No card fits.", stderr=as_json)
    elif len(names) > limit:
        say(f"{len(names) - limit} more fit. Add a word or a filter, or raise --limit.", as_json)


def side_by_side(text: str, abilities: v.Abilities) -> None:
    reading = Table.grid()
    for line in map(printable, understood(abilities)):
        reading.add_row(Padding(line.strip(), (0, 0, 0, len(line) - len(line.lstrip()))))
    sides = Table(Column("Text", ratio=2), Column("The engine understands", ratio=3), expand=True)
    sides.add_row("\n\n".join(map(printable, paragraphs(text))).replace(" • ", "\n• "), reading)
    console().print(sides)
