"""Traits: the keywords that actions are made of."""

import difflib
import re
from dataclasses import dataclass

from tablejudge.judge.kernel.declaration import number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.names import fold

ABILITY = "Ability"
BASIC = "Basic"
BLOCK = "Block"
COMBO = "Combo"
COST = "Cost"
DAMAGE = "Damage"
DEFENCE = "Defence"
DISCOMBOBULATE = "Discombobulate"
DITTO = "Ditto"
DODGE = "Dodge"
FALL_BACK = "Fall Back"
FINISHER = "Finisher"
GUARD_BREAK = "Guard Break"
HALTING = "Halting"
HEAL = "Heal"
MOMENTUM = "Momentum"
OFFENCE = "Offence"
OPENER = "Opener"
PARRY = "Parry"
RECOVER = "Recover"
TIRING = "Tiring"

UNSEEN = "?"
"""Stands for all the traits of an action that is known by name only."""

MAX_AMOUNT = 99
COUNTED = (BLOCK, COST, DAMAGE, DISCOMBOBULATE, FALL_BACK, HALTING, HEAL, MOMENTUM, RECOVER, TIRING)
SHAPING = (ABILITY, BASIC, COMBO, DEFENCE, DITTO, DODGE, FINISHER, OFFENCE, OPENER)
"""These settle whether and how an action is played, before any ability bears on it."""
UNDERSTOOD = (*COUNTED, *SHAPING, GUARD_BREAK, PARRY)
_UNDEFINED = ("Opportunity", "Reversal")

_SPELLINGS = {fold(name): name for name in (*UNDERSTOOD, *_UNDEFINED)} | {
    "defense": DEFENCE,
    "defensive": DEFENCE,
    "offense": OFFENCE,
    "offensive": OFFENCE,
}
_TRAIT = re.compile(r"([^\W\d_][^\d?:=(]*?)[ :=(]*((?<=[ :=(])-?\d\S*?|\d\S*?)?\)? ?(\?)?")


@dataclass(frozen=True)
class Trait:
    name: str
    amount: int = 0

    def __str__(self) -> str:
        return f"{self.name} {self.amount}" if self.amount else self.name


def split_list(text: str) -> list[str]:
    return [item for each in re.split(r"[,;+]", text) if (item := each.strip(" ."))]


def read_trait(text: str) -> Trait:
    if text == UNSEEN:
        return Trait(UNSEEN)
    found = _TRAIT.fullmatch(text)
    if not found:
        raise UnreadableError(f'"{text}" is not a trait. Write each as `Opener` or `Damage 2`.')
    word, digits, meant = found[1].strip(), found[2], bool(found[3])
    name = _SPELLINGS.get(fold(word), word)
    if name not in _SPELLINGS.values() and not meant:
        _check_spelling(word)
    if name in COUNTED and not digits:
        raise UnreadableError(f"{name} needs a number, as in `{name} 1`.")
    if digits and name in UNDERSTOOD and name not in COUNTED:
        raise UnreadableError(f"{name} takes no number.")
    return Trait(name, number(digits, name, MAX_AMOUNT) if digits else 0)


def _check_spelling(word: str) -> None:
    """Refuse a near miss, since a misspelling taken for a new trait would lose the real one."""
    pieces = [fold(word), *map(fold, word.split())]
    for piece in pieces:
        if near := difflib.get_close_matches(piece, _SPELLINGS, 1, 0.75):
            raise UnreadableError(
                f'"{word}" is not a trait. Did you mean {_SPELLINGS[near[0]]}? Put commas between'
                " traits, and a `?` after a new one that the referee will rule on."
            )


def read_traits(text: str) -> tuple[Trait, ...]:
    traits = tuple(map(read_trait, split_list(text)))
    names = [trait.name for trait in traits]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UnreadableError(f"{twice} is given twice.")
    return traits
