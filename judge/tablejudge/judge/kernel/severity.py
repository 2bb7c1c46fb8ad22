"""How heavy a penalty is."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from tablejudge.judge.kernel.names import fold, one_of

USUAL_TURNS = 2
_INTELLECT = re.compile(r"ip([1-9]?)")


class Severity(StrEnum):
    """The lightest first."""

    NONE = "no penalty"
    CAUTION = "caution"
    WARNING = "warning"
    INTELLECT = "IP"
    GAME_LOSS = "game loss"
    MATCH_LOSS = "match loss"
    DISQUALIFICATION = "disqualification"

    @property
    def weight(self) -> int:
        return list(Severity).index(self)

    @property
    def loses(self) -> bool:
        return self.weight >= Severity.GAME_LOSS.weight

    @property
    def is_served(self) -> bool:
        """Whether it changes a game, and so waits for the next when it cannot change this one."""
        return self in (Severity.INTELLECT, Severity.GAME_LOSS, Severity.MATCH_LOSS)


_SHORT = {
    "none": Severity.NONE,
    "gl": Severity.GAME_LOSS,
    "ml": Severity.MATCH_LOSS,
    "dq": Severity.DISQUALIFICATION,
}


@dataclass(frozen=True)
class Sanction:
    """A severity as a judge says it: an intellect penalty comes with its turns, as in IP2."""

    severity: Severity
    turns: int = 0

    @classmethod
    def of(cls, severity: Severity) -> Self:
        return cls(severity, USUAL_TURNS * (severity is Severity.INTELLECT))

    @classmethod
    def read(cls, text: str) -> Self:
        if found := _INTELLECT.fullmatch(fold(text)):
            return cls(Severity.INTELLECT, int(found[1] or USUAL_TURNS))
        named = {str(cls.of(each)): each for each in Severity}
        return cls(_SHORT.get(fold(text)) or named[one_of(text, named, "a penalty")])

    def __str__(self) -> str:
        return f"{self.severity}{self.turns or ''}"
