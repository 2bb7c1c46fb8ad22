"""Asking for the card that a result turns on, where a line gave only its colour or its defense."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TypeVar

from msgspec.structs import replace

from tablejudge.judge.kernel.aids.suggestions import BLANK, Gap, LastPlay
from tablejudge.judge.kernel.declaration import UNNAMED, is_number
from tablejudge.judge.kernel.table import Table

from ...cards.card import COLOURS

_DOUBT = "card that nobody named"
_T = TypeVar("_T")
_KEYWORDS = {"phantasm": "defend", "boost": "banish", "fusion": "reveal"}
"""What a keyword looks at, which the card's own text leaves unsaid."""
_DONE = {
    "pitch": "pitched",
    "discard": "discarded",
    "reveal": "revealed",
    "banish": "banished",
    "charge": "charged",
}


def unnamed(t: Table, doubts: Sequence[str], plays: Sequence[LastPlay]) -> Gap | None:
    """Asks about the latest unnamed card of the turn that the doubted card's text may look at."""
    # In "an action point for X only if Y gave one", it is Y's text that matters.
    told = " ".join(each.split(" only if ")[-1] for each in doubts if _DOUBT in each)
    if not told or not plays:
        return None
    turn = (plays[0], *takewhile(lambda each: each.said.verb != "end", plays[1:]))
    doubted = [each for each in t.state.definitions.values() if each.key in told]
    text = " ".join((told, *(dict(each.traits).get("text", "") for each in doubted))).casefold()
    text = " ".join((text, *(how for word, how in _KEYWORDS.items() if word in text)))
    gaps = (found for play in turn for found in _gaps(play))
    return next((gap for how, gap in gaps if how in text or how == "choose"), None)


def _gaps(play: LastPlay) -> Iterator[tuple[str, Gap]]:
    """Each with the verb or the clause that lacks the name."""
    said = play.said
    for at, each in enumerate(said.objects):
        blanked = replace(said, objects=_put(said.objects, at, BLANK))
        if said.verb == "defend" and (each == UNNAMED or is_number(each)):
            amount = f" for {each}" * is_number(each)
            yield (
                "defend",
                Gap(f"Which card did {said.actor} block with{amount}?", play.number, blanked),
            )
        elif said.verb == "choose" and each == UNNAMED:
            yield "choose", Gap(f"Which card did {said.actor} choose?", play.number, blanked)
    purpose = f" for {said.objects[0]}" if said.objects else ""
    for place, clause in enumerate(said.clauses):
        for at, each in enumerate(clause.objects):
            if clause.name in _DONE and each in (UNNAMED, *COLOURS):
                emptied = replace(clause, objects=_put(clause.objects, at, BLANK))
                card = "card" if each == UNNAMED else f"{each} card"
                question = f"Which {card} was {_DONE[clause.name]}{purpose}?"
                blanked = replace(said, clauses=_put(said.clauses, place, emptied))
                yield clause.name, Gap(question, play.number, blanked)


def _put(some: tuple[_T, ...], at: int, one: _T) -> tuple[_T, ...]:
    return (*some[:at], one, *some[at + 1 :])
