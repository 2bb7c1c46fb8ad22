"""Completing a line from what the service has told this caller: verbs, clauses and names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from tablejudge.v1 import game_pb2
from tablejudge.v1 import match_pb2 as pb

_MOST = 60
_PREAMBLE = re.compile(r"(?i)^\s*(judge\s+(amend|insert)\s[^:]*:\s*)?(\[[^\]]*\]\s*)?")


@lru_cache(maxsize=16384)
def _folded(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


class LineCompleter(Completer):
    def __init__(self, game: game_pb2.Game, names: Sequence[str], commands: Sequence[str]) -> None:
        self.game = game
        self.names = names
        self.state = pb.State()
        self._commands = commands

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        head, *clauses = _PREAMBLE.sub("", document.text_before_cursor).split(";")
        *done, word = head.split(" ")
        done = [each for each in done if each]
        seats = [seat.name for seat in self.state.seats]
        actor = next(
            (each for each in (*seats, "judge") if done and _folded(each) == _folded(done[0])), ""
        )
        verbs = self._verbs(actor)
        if not clauses and len(done) == bool(actor):
            starts = () if actor else (*seats, "judge", *self._commands)
            yield from _offers(
                word, {**dict.fromkeys(starts, ""), **{v.name: v.summary for v in verbs}}
            )
            return
        said = (*done, word)[bool(actor)].casefold()
        verb = next((each for each in verbs if said in (each.name, *each.aliases)), None)
        if verb is None:
            return
        if clauses:
            name, space, rest = clauses[-1].lstrip().partition(" ")
            if not space:
                yield from _offers(
                    name, dict.fromkeys([*seats * verb.seat_clauses, *verb.clauses], "")
                )
            elif name in ("from", "to"):
                yield from _offers(rest, dict.fromkeys((zone.name for zone in self.game.zones), ""))
            elif name not in ("reason", "text"):
                yield from self._cards(rest, actor)
        elif actor in seats:
            yield from self._cards(" ".join((*done[2:], word)), actor)
        else:
            yield from self._about_a_seat([*done[bool(actor) + 1 :], word], seats)

    def _verbs(self, actor: str) -> list[game_pb2.Verb]:
        speaker = game_pb2.SPEAKER_JUDGE if actor == "judge" else game_pb2.SPEAKER_SEAT
        speaker = speaker if actor else game_pb2.SPEAKER_TABLE
        return [
            each for each in (*self.game.verbs, *self.game.questions) if each.speaker == speaker
        ]

    def _about_a_seat(self, words: list[str], seats: list[str]) -> Iterator[Completion]:
        """`set`, `see`, `show` and the like go on with a seat, a value or zone, then cards."""
        if len(words) == 1:
            yield from _offers(words[0], dict.fromkeys(seats, ""))
        elif len(words) == 2:
            nouns = (*self.game.values, *(zone.name for zone in self.game.zones if not zone.shared))
            yield from _offers(words[1], dict.fromkeys(nouns, ""))
        else:
            yield from self._cards(" ".join(words[2:]), words[0])

    def _cards(self, objects: str, seat: str) -> Iterator[Completion]:
        """The seat's own visible cards come first, then the catalogue."""
        typed = objects.rpartition("+")[2].lstrip()
        zones = [
            zone
            for each in self.state.seats
            if _folded(each.name) == _folded(seat)
            for zone in each.zones
        ]
        own = {card.name: zone.name for zone in reversed(zones) for card in reversed(zone.cards)}
        offered = dict(reversed(own.items()))
        if _folded(typed):
            offered |= {name: "" for name in self.names if name not in own}
        yield from _offers(typed, offered)


def _offers(typed: str, offered: dict[str, str]) -> Iterable[Completion]:
    begun = _folded(typed)
    fitting = [name for name in offered if _folded(name).startswith(begun)][:_MOST]
    return [Completion(name, -len(typed), display_meta=offered[name]) for name in fitting]
