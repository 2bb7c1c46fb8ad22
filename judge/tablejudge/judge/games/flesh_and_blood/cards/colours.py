"""A card whose colour nobody gave: one definition that stands for all the colours of a name."""

import json
from collections.abc import Sequence

from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import VARIANTS

from .. import abilities as v
from .card import NUMBERS, card_of

_ONCE_PLAYED = (
    *("played", "attacks", "defended", "hits", "deals", "link resolves", "chain closes"),
    *("enters", "leaves", "destroyed", "boosted", "fused", "wagered"),
)
"""What can happen only to a card that has been played."""


def _works_unplayed(ability: v.Ability) -> bool:
    states = {state for each in v.within(ability, v.Filter) for state in each.states}
    match ability:
        case v.Triggered():
            own = (each.what for each in ability.events if each.own)
            hears = any(each not in _ONCE_PLAYED for each in own)
            return hears or ability.anywhere or "defending" in states
        case v.Static():
            return ability.anywhere or "defending" in states
    return isinstance(ability, v.Hidden)


def blend(colours: Sequence[Definition]) -> Definition | None:
    """One card that stands for any of its colours, for a line that does not say which.

    It is None if the colours differ in something that the card does without being played.
    """
    cards = [card_of(each) for each in colours]
    unplayed = {(e.types, e.keywords, tuple(filter(_works_unplayed, e.abilities))) for e in cards}
    if len(unplayed) != 1:
        return None
    numbers = {e.colour: {name: getattr(e, name) for name in NUMBERS} for e in cards}
    differs = {"text": len({each.abilities for each in cards}) > 1, "colours": numbers}
    return Definition(colours[0].name, "", (*colours[0].traits, (VARIANTS, json.dumps(differs))))
