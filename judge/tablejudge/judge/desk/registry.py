"""The installed games, which are found through entry points."""

from functools import cache
from importlib.metadata import entry_points

from tablejudge.judge.kernel.aids.reference import HasReference, NotFoundError
from tablejudge.judge.kernel.decks import Decks, HasDecks
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.game import Game
from tablejudge.judge.kernel.text import listing

GROUP = "tablejudge.games"


@cache
def names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


@cache
def load(name: str) -> Game:
    if name not in names():
        raise SetupError(f'The game "{name}" is not installed. There is {listing(names(), "and")}.')
    game: Game = entry_points(group=GROUP)[name].load()()
    return game


def none_named() -> SetupError:
    return SetupError(f"The header names no game. Begin with `game:` and {listing(names())}.")


def decks_of(name: str) -> Decks:
    """A game's deck checks. The name may be left out while only one game has them."""
    loaded = (load(each) for each in ([name] if name else names()))
    found = [game.decks for game in loaded if isinstance(game, HasDecks)]
    if len(found) != 1:
        raise SetupError(f"{name} has no deck check." if name else "Name the game.")
    return found[0]


def with_reference(name: str) -> HasReference:
    """A game with rules and cards to look up. The name may be left out while there is only one."""
    loaded = (load(each) for each in ([name] if name else names()))
    found = [game for game in loaded if isinstance(game, HasReference)]
    if len(found) != 1:
        missing = f"{name} has no rules or cards to look up. Its page in the docs has its rules."
        raise NotFoundError(missing if name else "Name the game.")
    return found[0]
