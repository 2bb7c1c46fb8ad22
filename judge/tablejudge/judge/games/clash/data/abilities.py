"""A special ability, and the few forms in which one can be written."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from tablejudge.judge.kernel.declaration import number
from tablejudge.judge.kernel.errors import UnreadableError

from .traits import MAX_AMOUNT, OPENER, SHAPING, UNDERSTOOD, UNSEEN, Trait, read_trait, read_traits


class Form(Enum):
    """The wordings of an ability, each as a pattern. They are tried in this order."""

    REFEREE = r"\?|referee\b.*"
    BETTER_GAINS = r"stamina gains are (?P<n>\S+) higher"
    PAY_IN_HP = r"pay (?P<n>\S+) hp for each stamina"
    BUY_A_TRAIT = r"pay (?P<n>\S+) stamina for (?P<choices>.+)"
    PUNISH_MOMENTUM = r"damage (?P<n>\S+) for each opposing momentum"
    COMBO_ENDS = r"momentum (?P<n>\S+) when a combo ends"
    ON_OFFENCE = r"(?P<traits>.+) on offen[cs]e actions"
    ON_DEFENCE = r"(?P<traits>.+) on defen[cs]e actions"
    IN_COMBO = r"(?P<traits>.+) on action (?P<n>\S+) of a combo"
    LOW_STAMINA = r"(?P<traits>.+) below half stamina"
    LOW_HP = r"(?P<traits>.+) below half hp"
    ALWAYS = r"(?P<traits>.+) on all actions"


DECLARED = (Form.PAY_IN_HP, Form.BUY_A_TRAIT)
"""The forms that a combatant chooses to use, together with the action."""


@dataclass(frozen=True)
class Ability:
    name: str
    form: Form
    amount: int = 0
    traits: tuple[Trait, ...] = ()


@lru_cache(maxsize=1024)
def read_ability(name: str, text: str) -> Ability:
    for form in Form:
        if found := re.fullmatch(form.value, text.rstrip("."), re.IGNORECASE):
            fields = found.groupdict()
            amount = number(fields["n"], "The amount", MAX_AMOUNT, 1) if "n" in fields else 0
            return Ability(name, form, amount, _given(fields))
    raise UnreadableError(
        f'"{text}" is not a form of ability. Write one such as `Block 1 below half stamina` or'
        " `Damage 1 on Offence actions`, or `referee` to have each clash ruled on."
    )


def _given(fields: dict[str, str]) -> tuple[Trait, ...]:
    if "choices" in fields:
        choices = re.split(r",? or |, ?", fields["choices"], flags=re.IGNORECASE)
        traits = tuple(read_trait(each.strip()) for each in choices)
        if len({trait.name for trait in traits}) < len(traits):
            raise UnreadableError("Each trait on offer must be a different one.")
    else:
        traits = read_traits(fields.get("traits", ""))
        if "traits" in fields and not traits:
            raise UnreadableError("The ability gives no trait.")
    for trait in traits:
        bought_opener = trait.name == OPENER and "choices" in fields
        if trait.name == UNSEEN or (trait.name in SHAPING and not bought_opener):
            given = ", ".join(name for name in UNDERSTOOD if name not in SHAPING)
            raise UnreadableError(f"An ability cannot give {trait.name}. It can give {given}.")
    return traits
