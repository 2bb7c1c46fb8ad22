"""Completing a line from what the service has told this caller: verbs, their forms, and names."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from tablejudge.v1 import game_pb2, ruling_pb2
from tablejudge.v1 import match_pb2 as pb

Offers = dict[str, str]
"""Each word, with a remark to show beside it."""

_MAX_OFFERED = 60
_PREAMBLE = re.compile(r"(?i)^(\s*\[[^\]]*\]|\s*judge\s+(amend|insert|propose)\b[^:;]*:)*\s*")
_CLOSED = {"SEAT", "VALUE", "ZONE"}
# Any other capitals in a usage stand for cards, by whatever name a game has for them.
_NO_CARDS = _CLOSED | {"REF", "LEVEL", "INFRACTION", "CIRCUMSTANCE", "TEXT", "WORD", "REQUEST"}
_NO_CARDS |= {"N", "MINUTES", "M:SS", "DIE", "DICE", "X,Y", "POINTS"}
# What a clause takes, where the verb's usage does not say. Most of the others take cards.
_USUALLY = {
    "from": "ZONE",
    "to": "ZONE",
    "circumstance": "CIRCUMSTANCE",
    "reason": "TEXT",
    "text": "TEXT",
}


@lru_cache(maxsize=16384)
def _folded(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


@dataclass(frozen=True)
class _Line:
    """What has been typed so far."""

    seat: str
    words: Sequence[str]


class LineCompleter(Completer):
    def __init__(
        self, game: game_pb2.Game, names: Sequence[str], commands: Mapping[str, str]
    ) -> None:
        """`commands` has a summary for the usage of each of the prompt's own commands."""
        self.game = game
        self.names = names
        self.state = pb.State()
        self.guide = ruling_pb2.ListInfractionsResponse()
        self._plays: dict[int, pb.Entry] = {}
        self._commands = [
            game_pb2.Verb(
                name=usage.split()[0], speaker=game_pb2.SPEAKER_TABLE, usage=usage, summary=summary
            )
            for usage, summary in commands.items()
        ]

    def learn(self, entry: pb.Entry) -> None:
        """Take note of an entry that a later line might name."""
        for number in (*entry.takes_back, entry.replaces):
            self._plays.pop(number, None)
        if entry.kind in (pb.ENTRY_KIND_PLAY, pb.ENTRY_KIND_POSITION) and not entry.abandoned:
            self._plays[entry.number] = entry

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        head, *clauses = _PREAMBLE.sub("", document.current_line_before_cursor).split(";")
        words = re.split(r"\s+", head)
        actors = {_folded(each): each for each in (*self._seats(), "judge")}
        actor = actors.get(_folded(words[0]), "") if len(words) > 1 else ""
        said, *objects = words[bool(actor) :]
        verbs = self._verbs(actor)
        if not (objects or clauses):
            starts = {} if actor else dict.fromkeys(actors.values(), "")
            named = {v.name + ":" * (f"{v.name}:" in v.usage): v.summary for v in reversed(verbs)}
            yield from _offers(said, starts | dict(reversed(named.items())))
            return
        verbs = [each for each in verbs if said.casefold() in (each.name, *each.aliases)]
        seats = [actors.get(_folded(word), "") for word in (actor, *objects)]
        line = _Line(next((each for each in seats if each not in ("", "judge")), ""), objects)
        if not clauses:
            forms = [form for verb in verbs for form in _forms(verb)]
            found = [self._follow(form, objects, line) for form in forms]
        else:
            name, *rest = re.split(r"\s+", clauses[-1].lstrip())
            found = [self._clause(verb, name, rest, line) for verb in verbs]
        yield from {each.text: each for completions in found for each in completions}.values()

    def _seats(self) -> list[str]:
        return [seat.name for seat in self.state.seats]

    def _verbs(self, actor: str) -> list[game_pb2.Verb]:
        speaker = game_pb2.SPEAKER_JUDGE if actor == "judge" else game_pb2.SPEAKER_SEAT
        speaker = speaker if actor else game_pb2.SPEAKER_TABLE
        known = (*self.game.verbs, *self.game.questions, *self._commands)
        return [each for each in known if each.speaker == speaker]

    def _clause(
        self, verb: game_pb2.Verb, name: str, words: list[str], line: _Line
    ) -> list[Completion]:
        if not words:
            names = [*self._seats() * verb.seat_clauses, *verb.clauses]
            return _offers(name, dict.fromkeys(names, ""))
        name = name.casefold()
        shown = re.search(rf"; {re.escape(name)}\b(.*?)(;| \| |$)", verb.usage)
        form = shown[1] if shown else _USUALLY.get(name, "CARDS")
        return self._follow(form.split(), words, line)

    def _follow(self, form: Sequence[str], words: Sequence[str], line: _Line) -> list[Completion]:
        """What the form allows at the last word, if the words before it fit."""
        for place, (part, word) in enumerate(zip(form, words, strict=False)):
            rest, choices = " ".join(words[place:]), part.strip("[]:").split("|")
            offered: Offers = {}
            for each in choices:
                offered |= {each: ""} if each.islower() else self._placeholder(each, line)
            if any(each.isupper() and each not in _NO_CARDS for each in choices):
                return _offers(rest, offered) + self._cards(rest, line.seat)
            # A name of several words, such as `game loss`, goes on to the end.
            if place == len(words) - 1 or any(" " in each for each in offered):
                return _offers(rest, offered)
            is_closed = all(each.islower() or each in _CLOSED for each in choices)
            if is_closed and _folded(word) not in map(_folded, offered):
                break
        return []

    def _placeholder(self, name: str, line: _Line) -> Offers:
        infractions = self.guide.infractions
        match name:
            case "SEAT":
                return {seat.name: seat.hero for seat in self.state.seats}
            case "VALUE":
                return dict.fromkeys(self.game.values, "")
            case "ZONE":
                return {zone.name: "" for zone in self.game.zones}
            case "REF":
                plays = reversed(self._plays.values())
                return {e.declaration.label or str(e.number): e.line for e in plays}
            case "LEVEL":
                return dict.fromkeys(self.guide.levels, "")
            case "INFRACTION":
                return {each.name: f"{each.level}, {each.rule}" for each in infractions}
            case "CIRCUMSTANCE":
                said = [_folded(word) for word in line.words[1:2] if _folded(word)]
                named = [e for e in infractions if _folded(e.name).startswith(tuple(said))]
                return {c.name: f"{c.level}: {c.summary}" for e in named for c in e.circumstances}
        return {}

    def _cards(self, objects: str, seat: str) -> list[Completion]:
        """The seat's own visible cards come first, then the catalogue."""
        typed = objects.rpartition("+")[2].lstrip()
        zones = [zone for each in self.state.seats if each.name == seat for zone in each.zones]
        own = {card.name: zone.name for zone in reversed(zones) for card in reversed(zone.cards)}
        offered = dict(reversed(own.items()))
        if _folded(typed):
            offered |= {name: "" for name in self.names if name not in own}
        return _offers(typed, offered)


def _forms(verb: game_pb2.Verb) -> Iterator[list[str]]:
    """For each form in its usage, the words between the verb and the clauses."""
    before = 1 if verb.speaker == game_pb2.SPEAKER_TABLE else 2
    for form in verb.usage.split(" | "):
        words = form.partition(";")[0].split()
        if words[before - 1 : before] == [verb.name]:
            yield words[before:]


def _offers(typed: str, offered: Offers) -> list[Completion]:
    begun = _folded(typed)
    fitting = [name for name in offered if _folded(name).startswith(begun)][:_MAX_OFFERED]
    return [Completion(name, -len(typed), display_meta=offered[name]) for name in fitting]
