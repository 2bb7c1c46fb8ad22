"""What a tournament knows of each player beside the pairings, and finding a player by name."""

import copy
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from tablejudge.judge.desk.tournament.log import Decklist, Player, Standing
from tablejudge.judge.kernel.names import fold

_ENCODINGS = (
    *("utf-8", "big5hkscs", "cp874", "cp932", "cp949", "gb18030", "koi8-r", "koi8-u"),
    *(f"cp{number}" for number in range(1250, 1259)),
)
"""Those that a file's text can be taken for."""


def spelling(name: str) -> str:
    """A name without its case and spacing. Accents stay, since they can tell two people apart."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def name_words(name: str) -> tuple[str, ...]:
    """The words of a name in a fixed order, since GEM writes both "One, Pat" and "Pat One"."""
    return tuple(sorted(spelling(name).replace(",", " ").split()))


def byte_forms(name: str) -> set[bytes]:
    """An accented name in each encoding that can write it. Its garbled form shares one."""
    forms = set()
    for encoding in () if name.isascii() else _ENCODINGS:
        with suppress(UnicodeError):
            forms.add(name.encode(encoding))
    return forms


def bare_id(id_: str) -> str:
    """A spreadsheet drops the zeros that an id begins with."""
    return id_.lstrip("0")


def matching(players: Sequence[Player], text: str) -> list[Player]:
    """The players whom the text fits best."""
    return next(filter(None, _by_closeness(players, text)), [])


def search(players: Sequence[Player], text: str) -> list[Player]:
    """Everyone whom the text fits in any way."""
    return list(dict.fromkeys(each for some in _by_closeness(players, text) for each in some))


def _by_closeness(players: Sequence[Player], text: str) -> Iterator[list[Player]]:
    """The players whom the text fits: whole, by words, by their beginnings, and by any part."""
    parts = [each for each in map(fold, text.replace(",", " ").split()) if each]

    def words(player: Player) -> list[str]:
        return [fold(each) for each in player.name.replace(",", " ").replace("-", " ").split()]

    for fits in (
        lambda each: spelling(str(each)) == spelling(text),
        lambda each: spelling(bare_id(each.id)) == bare_id(spelling(text)) != "",
        lambda each: name_words(each.name) == name_words(text),
        lambda each: parts and set(parts) <= set(words(each)),
        lambda each: parts and all(any(w.startswith(p) for w in words(each)) for p in parts),
        lambda each: parts and all(part in fold(each.name) for part in parts),
    ):
        yield list(filter(fits, players))


@dataclass(frozen=True)
class Entrant:
    player: Player
    hero: str = ""
    standing: Standing = field(default_factory=Standing)
    decklist: Decklist | None = None


class Roster:
    """A player is found by their id or, where either side lacks one, by their name."""

    def __init__(self, players: Sequence[Player] = ()) -> None:
        self.entrants: dict[Player, Entrant] = {}
        self._by_id: dict[str, Player] = {}
        self._by_name: dict[tuple[str, ...], tuple[Player, ...]] = {}
        for each in players:
            self.put(Entrant(each))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.entrants, twin._by_id = dict(self.entrants), dict(self._by_id)
        twin._by_name = dict(self._by_name)
        return twin

    def renamed(self, players: Mapping[Player, Player]) -> "Roster":
        names, twin = {self.of(was).player: now for was, now in players.items()}, Roster()
        for player, entrant in self.entrants.items():
            twin.put(replace(entrant, player=names.get(player, player)))
        return twin

    def candidates(self, player: Player) -> list[Player]:
        if player in self.entrants:
            return [player]
        if known := self._by_id.get(bare_id(player.id)):
            return [known]
        return [
            e for e in self._by_name.get(name_words(player.name), ()) if not (player.id and e.id)
        ]

    def of(self, player: Player) -> Entrant:
        """A blank entrant if nothing is known of them."""
        found = self.candidates(player)
        return self.entrants[found[0]] if len(found) == 1 else Entrant(player)

    def put(self, entrant: Entrant) -> None:
        player = entrant.player
        if player not in self.entrants:
            name = name_words(player.name)
            self._by_name[name] = (*self._by_name.get(name, ()), player)
            if bare_id(player.id):
                self._by_id[bare_id(player.id)] = player
        self.entrants[player] = entrant
