"""Which of a card's modes, or of its activated abilities, a play was made in."""

import re
from collections.abc import Iterator
from itertools import combinations

from tablejudge.judge.kernel.entry import Outcome
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene

from ..cards.card import Card
from ..verbs.reading import modes_and_targets
from . import payment

_PLACES = ("first", "second", "third", "fourth")
_NO_SUCH_COST = "CR 5.1.3b"


def with_modes(
    scene: Scene, seat: str, verb: str, card: Card, play: Play, clauses: payment.Clauses
) -> Iterator[Scene]:
    choice = modes_and_targets.modal(card) if verb == "play" else None
    count = len(choice.modes) if choice else len(card.activations) * (verb == "use")
    asked = _said(card, count, play)
    tried = [payment.paid_for(scene, play, seat, verb, card, **clauses, mode=asked or None)]
    if count > 1 and not asked and tried[0].trials[-1].verdict.outcome is Outcome.UNREADABLE:
        size = choice.least if choice and isinstance(choice.least, int) else 1
        ways = [[*map(str, each)] for each in combinations(range(1, count + 1), max(1, size))]
        if verb == "use" and play.head.one("attacking"):
            ways = [[str(n)] for n, each in enumerate(card.activations, 1) if each.attack] or ways
        elif verb == "use" and play.head.says("load", "reload", "charge"):
            ways = [[str(n)] for n, each in enumerate(card.activations, 1) if not each.attack]
        tried = [
            payment.paid_for(scene, play, seat, verb, card, **clauses, mode=each) for each in ways
        ]
    for each in tried:
        no_cost = any(e.rule == _NO_SUCH_COST for e in payment.findings(each, Outcome.ILLEGAL))
        if no_cost and (costs := [e for e in play.take("cost") if not e.says("cost", "fuse")]):
            raise UnreadableError(f"{costs[0].quoted} is no cost of {card.key}.")
        yield each


def _said(card: Card, count: int, play: Play) -> list[str]:
    texts = re.findall(r"(?m)^\s*[-*] +(.+)", card.text.casefold())
    found = []
    for each in play.take("mode"):
        if each.says("meld"):
            return ["1", "2"]
        found += [str(place.number) for place in each.all("place")]
        found += [str(n) for n, word in enumerate(_PLACES, 1) if each.says(word)]
        for option in each.all("option") or [each] * each.says("draw"):
            word = "go again" if option.says("go") else "draw" if option.says("draw") else "{p}"
            fitting = [str(n) for n, text in enumerate(texts[:count], 1) if word in text]
            if not fitting and word not in card.text.casefold():
                raise UnreadableError(f"{card.key} has no mode such as {option.quoted}.")
            found += fitting if len(fitting) == 1 else ()
    return sorted(set(found))
