"""An action, and reading one from its list of traits."""

from dataclasses import dataclass
from functools import lru_cache

from tablejudge.judge.kernel.errors import UnreadableError

from .traits import DEFENCE, OFFENCE, Trait, read_traits

REST = "Rest"
"""The one action that the rules name."""


@dataclass(frozen=True)
class Action:
    name: str
    traits: tuple[Trait, ...]

    def has(self, name: str) -> bool:
        return any(trait.name == name for trait in self.traits)

    def amount(self, name: str) -> int:
        return sum(trait.amount for trait in self.traits if trait.name == name)


@lru_cache(maxsize=1024)
def read_action(name: str, text: str) -> Action:
    action = Action(name, read_traits(text))
    if not action.traits:
        raise UnreadableError(f"{name} has no trait, and every action needs at least one.")
    if action.has(OFFENCE) and action.has(DEFENCE):
        raise UnreadableError(f"{name} has Offence and Defence. For either role, give it neither.")
    return action
