"""A declaration: the generic shape of one line, whatever the game."""

from operator import attrgetter

from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Terse

__all__ = ["JUDGE", "UNNAMED", "Clause", "Declaration", "is_number", "number"]

JUDGE = "judge"
UNNAMED = "?"
_NAME = attrgetter("name")


class Clause(Terse, frozen=True):
    name: str
    objects: tuple[str, ...] = ()


class Declaration(Terse, frozen=True):
    """One parsed line: an actor, a verb, its objects and its clauses.

    The actor is a seat, JUDGE, or empty for a line that speaks for the whole table.
    """

    actor: str
    verb: str
    objects: tuple[str, ...] = ()
    clauses: tuple[Clause, ...] = ()

    def has(self, name: str) -> bool:
        return name in map(_NAME, self.clauses)

    def clause(self, name: str) -> tuple[str, ...]:
        """The objects of every clause of that name, in order."""
        return tuple([each for c in self.clauses if c.name == name for each in c.objects])

    def single(self, name: str) -> str:
        """The one object of a clause, or "" if the clause is absent."""
        objects = self.clause(name)
        if self.has(name) and len(objects) != 1:
            raise UnreadableError(f"`{name}` takes exactly one thing after it.")
        return objects[0] if objects else ""

    def only(self, what: str) -> str:
        """The one object of the verb. `what` describes it in the error for none or several."""
        if len(self.objects) != 1:
            raise UnreadableError(f"`{self.verb}` takes {what}.")
        return self.objects[0]

    def words(self, usage: str, count: int) -> list[str]:
        """Split the first object into `count` words; the last keeps the rest."""
        words = self.objects[0].split(maxsplit=count - 1) if self.objects else []
        if len(words) < count:
            raise UnreadableError(f"The form is `{usage}`.")
        return words


MAX_NUMBER = 9999


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit()


def number(text: str, what: str, most: int = MAX_NUMBER, least: int = 0) -> int:
    """Read a whole number within bounds. `what` names it in the error."""
    digits = text.removeprefix("-")
    if not is_number(digits) or len(digits) > 9 or not least <= int(text) <= most:
        raise UnreadableError(f'{what} must be a number from {least} to {most}, not "{text}".')
    return int(text)
