"""What is easily left out of a position: counters, a mark and tokens."""

import re
from collections.abc import Iterator, Mapping, Sequence

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.landmarks import Unstated
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted

from ..cards.card import Card, card_of
from ..model import queries

_TOKEN = re.compile(r"[Cc]reate \w+ ([A-Z][\w' ]+?) tokens?")
_WEAR = ("battleworn", "temper", "guardwell")
_PUBLIC_ZONES = ("hero", "arena", "graveyard", "banished")


def in_record(before: Table, after: Table) -> Iterator[Unstated]:
    """What a record could lack, judging by the cards that had been seen by the later table."""
    seen = {
        seat: [
            card_of(each)
            for things in (
                *(after.zone(seat, zone) for zone in _PUBLIC_ZONES),
                _on_chain(after, seat),
            )
            for each in knowledge.known(after, things)
        ]
        for seat in after.seats
    }
    recorded = {
        (seat, before.thing(thing).card, kind): queries.counters(before, thing, kind)
        for seat in before.seats
        for thing in before.zone(seat, "arena")
        for kind in ("+1{p}", "-1{d}")
    }
    return among(seen, recorded)


def _on_chain(t: Table, seat: str) -> list[ObjectId]:
    return [each for each in t.zone("", "chain") if t.thing(each).owner == seat]


def among(
    seen: Mapping[str, Sequence[Card]], recorded: Mapping[tuple[str, str, str], int]
) -> Iterator[Unstated]:
    """`seen` has each seat's cards, hero first. `recorded` has counters by seat, card and kind."""
    for seat, cards in seen.items():
        if not cards:
            continue
        hero, text = cards[0], " ".join(each.text for each in cards).replace("*", "")
        for card in dict.fromkeys(cards):
            if card.is_equipped and card.power is not None:
                grows = bool(re.search(r"(?i)\+1\{p\} counter|sharpen", text))
                had = recorded.get((seat, card.key, "+1{p}"), 0)
                yield from _counters(
                    seat, card, "+1 power", had, 3 if grows else 1, 1 if grows else 4
                )
            elif card.is_equipped and card.defense and any(map(card.mentions, _WEAR)):
                had = recorded.get((seat, card.key, "-1{d}"), 0)
                yield from _counters(seat, card, "-1 defense", had, card.defense - had, 1)
        others = " ".join(e.text for each in seen if each != seat for e in seen[each])
        if re.search(r"\bmarked\b", others):
            question, no = f"Was {hero.name} marked?", f"{hero.name} was not marked"
            line = f"set {seat} state {hero.key} marked"
            yield Unstated(question, f"{hero.name} was marked", no, line, 1)
        for token in dict.fromkeys(_TOKEN.findall(text)):
            question = f"How many {token} tokens did {hero.name} have?"
            no = f"{hero.name} had no other {token} token"
            for count in (1, 2, 3):
                line = f"{seat} token {' + '.join([token] * count)}; source {hero.key}; respond"
                had_them = f"{hero.name} had {counted(count, f'{token} token')}"
                yield Unstated(question, had_them, no, line, 1.5 + count / 2)


def _counters(
    seat: str, card: Card, kind: str, had: int, more: int, surprise: float
) -> Iterator[Unstated]:
    question = f"How many {kind} counters were on {card.name}?"
    no = f"{card.name} had no {kind} counter"
    for added in range(1, more + 1):
        line = f"set {seat} counter {card.key} {kind.split()[1]} {had + added}"
        statement = f"{card.name} had {counted(had + added, f'{kind} counter')}"
        yield Unstated(question, statement, no, line, surprise + added / 2)
