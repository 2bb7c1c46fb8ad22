"""What a judge wants beside a card's text: its keywords' rules, and where it is legal."""

import re
from collections.abc import Iterator, Sequence

from tablejudge.judge.kernel.aids.reference import (
    CardDetails,
    CardPage,
    Legality,
    NotFoundError,
    Rule,
)
from tablejudge.judge.kernel.facts import Definition

from ..cards.card import card_of, is_hero
from ..cards.catalogue import Catalogue
from ..compiler.tokenise import paragraphs
from ..decks import formats
from ..decks.bans import BanList
from ..decks.card_legality import CardLegality
from ..decks.formats import Format
from . import card_search, rulebook

_TOKENS = "CR 8.6."


def page(name: str, date: str = "") -> CardPage:
    formats.read_date(date)
    cards = card_search.called(name)
    if len({each.name for each in cards}) > 1:
        return CardPage(choices=tuple(cards))
    details = tuple(_details(each, date) for each in cards)
    try:
        return CardPage(details, keywords=keyword_rules(cards))
    except NotFoundError as error:
        has_keywords = any(card_of(e).keywords or "**" in card_of(e).text for e in cards)
        return CardPage(details, notes=(str(error),) if has_keywords else ())


def keyword_rules(definitions: Sequence[Definition]) -> tuple[Rule, ...]:
    """A keyword is printed in bold, which tells it from the same word in a sentence or a name."""
    cards = [card_of(each) for each in definitions]
    text = "\n".join(f"{e.text}\n{e.name if 'token' in e.types else ''}" for e in cards)
    bold = [*re.findall(r"\*\*(.+?)\*\*", text), *(word for e in cards for word in e.keywords)]

    def applies(rule: Rule) -> bool:
        names = "|".join(map(re.escape, rulebook.bare(rule.title).split(" / ")))
        if rule.citation.startswith(_TOKENS):
            return bool(re.search(rf"\b(?:{names})s?\b(?! [A-Z])", text))
        return bool(re.search(rf"(?i)\b(?:{names})(?:s|e?d)?\b", "\n".join(bold)))

    return tuple(filter(applies, rulebook.keywords()))


def _details(definition: Definition, date: str) -> CardDetails:
    card, source = card_of(definition), card_search.source_of(card_search.library_of(definition))
    is_registered = card.is_deck_card or card.is_equipped or is_hero(definition)
    legality = tuple(
        _legality(definition, each, source, dated=bool(date))
        for each in formats.every(date)
        if not (each.limited or each.fixed or (each.retired and each.retired <= each.day))
        if is_registered and card.key in source.standings
    )
    return CardDetails(definition, legality, card.automated, tuple(_notes(definition, source)))


def _legality(card: Definition, played: Format, source: Catalogue, *, dated: bool) -> Legality:
    """A card's legality in a format. Unless `dated`, old ban lists count, with their date shown."""
    lists = CardLegality(played, source, BanList())
    known = lists.lists_date
    as_of = str(known) if known and known < played.day and not dated else ""
    name = played.name, played.title
    if is_hero(card) and not played.takes(card):
        return Legality(*name, "not legal", f"It takes {played.hero} heroes.", played.rule)
    covered = CardLegality(formats.named(played.name, as_of), source, BanList()) if as_of else lists
    one, two = (list(lists.findings(card, copies, copies)) for copies in (1, 2))
    if barred := next((each for each in one if each.certain), None):
        return Legality(*name, "not legal", barred.message, barred.rule, as_of)
    if unsure := next(iter([*one, *covered.gaps()]), None):
        return Legality(*name, "cannot tell", unsure.message, unsure.rule)
    if two:
        return Legality(*name, "restricted", "A pool may have one copy.", two[0].rule, as_of)
    return Legality(*name, "legal", as_of=as_of)


def _notes(definition: Definition, source: Catalogue) -> Iterator[str]:
    card = card_of(definition)
    for note in source.corrected.get(card.key, ()):
        yield f"Corrected {note}"
    for each in source.differences.get(card.key, ()):
        unverified = " A line that rests on the difference is unverified."
        readings = (f"\n  {n}: {' '.join(paragraphs(said)) or 'none'}" for n, said in each.readings)
        yield f"The sources differ on its {each.trait}.{unverified}{''.join(readings)}"
