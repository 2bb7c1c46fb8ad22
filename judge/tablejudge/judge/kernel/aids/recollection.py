"""What players recall of a turn that nobody recorded, and what they may have left unsaid.

A game says what is open and how to write each possibility as lines. The desk plays them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable


@dataclass(frozen=True)
class Recollection:
    attacker: str
    defender: str
    played: tuple[str, ...]
    defended: tuple[str, ...]
    before: int
    format: str = ""


@dataclass(frozen=True)
class Possibility:
    statement: str
    surprise: float = 0
    """How unlikely it is beside the likeliest answer. Each 1 makes it e times less likely."""
    usual: bool = False
    """It goes without saying."""


@dataclass(frozen=True)
class OpenQuestion:
    text: str
    answers: tuple[Possibility, ...]


class Reconstruction(Protocol):
    header: str
    subject: str
    """The key of the value in dispute."""
    assumed: tuple[str, ...]
    questions: list[OpenQuestion]

    def lines(self, answers: Sequence[int]) -> list[str]:
        """The position and the plays, given the place of each question's answer."""


@runtime_checkable
class Reconstructs(Protocol):
    def reconstruct(self, recalled: Recollection) -> Reconstruction:
        """The ways in which the recalled turn may have gone. An unknown name is a SetupError."""
