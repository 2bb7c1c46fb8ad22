"""A Talishar log's events as lines, with what the log leaves out filled in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tablejudge.judge.kernel.aids.game_logs import LeftOut, LogItem, LogLine, ScoreCheck
from tablejudge.judge.kernel.entry import Setup
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.names import Library

from .. import new_match
from . import events
from .events import Event

DECK = 60
"""No log gives a deck's size, and the usual default would run out in a whole game."""
_HAND = 4
_ORIGIN = re.compile(r"(.+?)(?: from (?:(arsenal)|the top of their (deck)))?", re.IGNORECASE)
_COLOURED = re.compile(r"\((red|yellow|blue)\)$")
_BETWEEN = re.compile(r"(,? and |, )")


@dataclass
class _Play:
    """A line that later events may still add clauses to."""

    place: int
    seat: str
    verb: str
    objects: list[str] = field(default_factory=list)
    clauses: dict[str, list[str]] = field(default_factory=dict)

    def line(self) -> LogLine:
        parts = [(f"{self.seat} {self.verb}", self.objects), *self.clauses.items()]
        # A `;`, `+` or `#` in a name would be read as notation, and names match without them.
        words = [(head, [re.sub("[;+#]", "", e) for e in each]) for head, each in parts]
        text = "; ".join(f"{head} {' + '.join(each)}".strip() for head, each in words)
        return LogLine(self.place, text)


class _Game:
    def __init__(self, setup: Setup) -> None:
        self.seats, self.library = setup.names, new_match.library(setup)
        self.items: list[_Play | LogItem] = []
        self.paying: _Play | None = None
        """The play that a pitch, a cost or a target belongs to."""
        self.changes: list[Event] = []

    def take(self, event: Event) -> None:
        place, seat, paying = event.place, event.seat, self.paying
        match event.kind:
            case "play" | "use":
                name, *zones = _origin(event.what)
                self._add(play := _Play(place, seat, event.kind, [name]))
                if event.kind == "play" and any(zones):
                    play.clauses["from"] = [each.lower() for each in zones if each]
                self.paying = play
            case "pitch" if paying and paying.seat == seat:
                paying.clauses.setdefault("pitch", []).extend(_cards(event.what, self.library))
            case "pitch":
                self.items.append(LeftOut(place, "The log does not say what this pitch paid for."))
            case "cost" if paying and (each := self._each_x(paying.objects[0])):
                paying.clauses["pay"] = [str(event.amount // each)]
            case "target" if paying:
                paying.clauses.setdefault("target", []).append(event.what)
            case "hero target" if paying and seat in ("", paying.seat):
                paying.clauses.setdefault("target", []).append(seat or event.what)
            case "defend":
                self._defend(event)
            case "loss" | "gain":
                self.changes.append(event)
            case "result":
                self.items.append(LogLine(place, f"see link damage {event.amount}", check=True))
                self._check_hit(event)
                self.paying = None
            case "close":
                self._add(_Play(place, "", "close"))
            case "end":
                self._end(event)
            case "":
                self.items.append(LeftOut(place, "This is no form of line that Tablejudge knows."))

    def _add(self, play: _Play) -> None:
        self.check_life()
        self.items.append(play)
        self.paying = None

    def _defend(self, event: Event) -> None:
        """Defenders are declared together, though the log may give each its own line."""
        cards, last = _cards(event.what, self.library), self.items[-1] if self.items else None
        if isinstance(last, _Play) and (last.seat, last.verb) == (event.seat, "defend"):
            last.objects += cards
        else:
            self._add(_Play(event.place, event.seat, "defend", cards))

    def _end(self, event: Event) -> None:
        """End the turn. The log may show several attempts, of which only the last succeeded."""
        ends = (e for e in reversed(self.items) if isinstance(e, _Play) and e.verb == "end")
        if (earlier := next(ends, None)) and earlier.seat == event.seat:
            self.items.remove(earlier)
        self._add(_Play(event.place, event.seat, "end"))

    def _check_hit(self, result: Event) -> None:
        """A hit with no loss of life beside it may be on an ally, so the record is believed."""
        is_told = not result.amount or any(each.kind == "loss" for each in self.changes)
        for seat in self.seats:
            check = self._check(result.place, seat)
            self.items.append(check if is_told else replace(check, lost=None))
        self.changes = []

    def check_life(self) -> None:
        places = {each.seat: each.place for each in self.changes}
        self.items += [self._check(place, seat) for seat, place in places.items()]
        self.changes = []

    def _check(self, place: int, seat: str) -> ScoreCheck:
        own = [each for each in self.changes if each.seat == seat]
        gains = [each.amount for each in own if each.kind == "gain"]
        lost = sum(each.amount for each in own if each.kind == "loss")
        return ScoreCheck(place, seat, lost, sum(gains) if gains else None)

    def _each_x(self, name: str) -> int:
        """How many times a card's cost holds X."""
        cards = self.library.named(self.library.split(name)[0])
        return dict(cards[0].traits).get("cost", "").count("X") if cards else 0


def _origin(text: str) -> tuple[str, ...]:
    found = _ORIGIN.fullmatch(text)
    return found.groups() if found else (text,)


def _cards(text: str, library: Library) -> list[str]:
    """Names hold commas and the word "and" too, so the longest run that is a card is one card."""
    parts, found = _BETWEEN.split(text), []
    while parts:
        runs = ("".join(parts[:end]) for end in range(min(len(parts), 7), 0, -2))
        name = next((each for each in runs if library.named(library.split(each)[0])), parts[0])
        found.append(name)
        parts = parts[len(_BETWEEN.split(name)) + 1 :]
    return found


def _fill_arsenal(plays: Sequence[_Play], seat: str) -> Iterator[str]:
    """Put each card that is played from arsenal there at the last end of turn with a card to spare.

    One that has no such turn before it was there when the log begins, which this yields a line for.
    """
    ends: list[tuple[bool, int, _Play]] = []
    used, is_first = 0, True
    for play in (each for each in plays if each.seat == seat):
        from_hand = play.objects if play.verb != "use" and "from" not in play.clauses else []
        used += sum(map(bool, map(_COLOURED.search, from_hand))) + len(
            play.clauses.get("pitch", ())
        )
        if play.verb == "end":
            ends.append((used < _HAND, play.place, play))
            used = 0
        elif play.clauses.get("from") == ["arsenal"]:
            if ends:
                max(ends)[2].clauses["arsenal"] = play.objects
            elif is_first:
                yield _Play(0, "set", f"{seat} arsenal", play.objects).line().text
            ends, is_first = [], False


def read(text: str, setup: Setup, users: Sequence[str]) -> tuple[list[str], list[LogItem]]:
    rows, game = events.rows(text), _Game(setup)
    for event in events.events(rows, events.Players(setup, users)):
        game.take(event)
    game.check_life()
    plays = [each for each in game.items if isinstance(each, _Play) and each.seat]
    if not plays:
        raise SetupError(
            'This is no Talishar game log: it has no line like "Player 1 played CARD".'
        )
    ends = [each for each in plays if each.verb == "end"]
    first = (ends or [each for each in plays if each.verb != "defend"] or plays)[0].seat
    position = [f"set turn 1 {first}"]
    for seat in setup.names:
        position += [f"set {seat} deck {DECK}"] * bool(ends) + [*_fill_arsenal(plays, seat)]
    items = [each.line() if isinstance(each, _Play) else each for each in game.items]
    return rows, [*(LogLine(0, each) for each in position), *items]
