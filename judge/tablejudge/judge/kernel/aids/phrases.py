"""How a game's lines read in plain words, for players and audiences who know no notation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.table import Table

__all__ = ["SUMMARY", "Phrasebook"]

SUMMARY = "what it does"


@dataclass(frozen=True)
class Phrasebook:
    """A game's `phrases`. What it leaves out reads as its verb or clause, and then the objects.

    In each phrase, `{}` stands for the objects. A key is a verb or a clause, or one that is
    followed by a space and the very objects that it is for, which may be none, or by N for numbers.
    """

    verbs: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """As a button says it, and as the log does: "Defend with {}" and "defended with {}"."""
    clauses: Mapping[str, str] = field(default_factory=dict)
    """Such as "pitching {}". An empty one is not told."""
    fixes: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """A judge's line, whole and with its objects withheld. `{seat}` is the seat that it names."""
    in_context: Callable[[Table, Declaration], Mapping[str, str]] = lambda _, __: {}
    """An option's words that depend on the table: by clause, by "" for its verb, and by SUMMARY."""
    asking: str = ""
    """The clause that makes a line a request, which has yet to be allowed."""
