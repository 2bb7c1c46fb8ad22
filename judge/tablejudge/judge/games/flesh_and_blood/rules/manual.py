"""Saying so whenever text that the engine does not carry out could have changed a result.

The patterns tell when a manual paragraph can matter. They are loose on purpose: a needless
`unverified` costs a glance, and a missing one is a silent error.
"""

import re

from tablejudge.judge.kernel.table import Table

from ..cards.card import Card
from . import board, conditions
from .records import Unhandled

ANYTHING = re.compile("")
ON_PITCH = re.compile(r"you pitch|is pitched|rules for chi", re.I)
ON_DISCARD = re.compile(r"is discarded|you discard (this|[A-Z])")
ON_LEAVING = re.compile(
    r"leaves the arena|is destroyed|put into (a|your|the) graveyard|ephemeral|watery grave", re.I
)
ON_DEFENDING = re.compile(r"defend(s|ing)\b|\{d\}|its defense|mirage|unity|galvanize|protect", re.I)
LASTS = re.compile(r"this turn|next |until |this combat chain|this chain link|create|amp ", re.I)
OUT_OF_PLAY = re.compile(r"(while|if) [^.]*(is|are) in (your|a) (graveyard|banished zone)", re.I)

# What manual text must speak of to make an otherwise illegal line possibly legal.
COST = re.compile(r"cost|\bpay|\{r\}|\{c\}|pitch|rune gate|rules for chi", re.I)
ACTIONS = re.compile(r"go again|action point|as though|crank|create", re.I)
TIMING = re.compile(r"as though|as an instant|split cards", re.I)
PLACE = re.compile(r"\bmay play|rune gate", re.I)
LIMIT = re.compile(r"additional time|twice|times", re.I)
DEFENDING = re.compile(r"may defend|can defend|ambush|lose[^.]*(dominate|abilities)", re.I)
INTELLECT = re.compile(r"\{i\}|intellect|draw", re.I)
ARSENAL = re.compile(r"arsenal zone", re.I)
WEAPON = re.compile(r"are weapons|is a weapon", re.I)


def _speaks_of(card: Card, topic: re.Pattern[str]) -> bool:
    # An activated ability does nothing until it is used.
    return any(each.use is None and topic.search(each.text) for each in card.manual)


def note(t: Table, card: Card, topic: re.Pattern[str] = ANYTHING) -> bool:
    """The line involves this card in a way that its manual text on the topic may affect."""
    if found := _speaks_of(card, topic):
        flag(t, card)
    return found


def flag(t: Table, card: Card) -> None:
    t.unverified(
        f"{card.key} has text that is not automated. Declare what it does with `; source`."
    )
    t.drop(*(each for each in t.all(Unhandled) if each.card == card.key))
    t.put(Unhandled(card.key, board.flow(t).turn))


def in_play(t: Table, topic: re.Pattern[str] = ANYTHING) -> list[Card]:
    """The cards whose manual text on the topic could be at work now."""
    things = [thing for seat in t.seats for thing in board.permanents(t, seat)]
    things += [link.card for link in board.links(t) if not link.gone]
    found = [card for thing in things if (card := board.card(t, thing)) and _speaks_of(card, topic)]
    for seat in t.seats:
        for thing in (*t.zone(seat, "graveyard"), *conditions.cards_in(t, seat, "banished")):
            card = board.card(t, thing)
            if card and _speaks_of(card, OUT_OF_PLAY) and _speaks_of(card, topic):
                found.append(card)
    for played in t.all(Unhandled):
        card = board.named(t, played.card)
        texts = [each.text for each in card.manual if topic.search(each.text)]
        # A cost or a permission cannot be declared with a line, so it never stops being owed.
        undeclared = played.owed or topic not in (ANYTHING, ACTIONS)
        if undeclared and any(topic is ACTIONS or LASTS.search(text) for text in texts):
            found.append(card)
    return found


def could_have_changed(t: Table, result: str) -> None:
    if cards := in_play(t):
        t.unverified(f"{cards[0].key} has text that is not automated and may change {result}.")


def unless_allowed(
    t: Table, message: str, rule: str, topic: re.Pattern[str], card: Card | None = None
) -> None:
    """Illegal, unless some manual text on the topic might allow it."""
    own = [card] if card and any(topic.search(each.text) for each in card.manual) else []
    if cards := own or in_play(t, topic):
        excuse = f"{cards[0].key} has text that is not automated and may allow it."
        t.unverified(f"{message} {excuse}", rule)
    else:
        t.illegal(message, rule)
