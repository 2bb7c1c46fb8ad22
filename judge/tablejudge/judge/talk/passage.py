"""Reading a long passage: whole if that leaves no doubt, and otherwise a sentence at a time.

The parser keeps only its few cheapest parses. In a long passage the doubts of each play multiply,
and one phrase that makes no sense can spoil them all.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.talk.hearing import Hearing
from tablejudge.judge.talk.plays import RemarkError
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.words import FULL_STOP

_MOST_CLAUSES = 5
"""How many clauses of one sentence are tried together."""
_MOST_READINGS = 6
_HOLDING = frozenset((
    "say", "think", "claim", "reckon", "believe", "insist",
    "if", "whether", "that", "because", "when", "while", "not",
    "against", "versus", "vs", "v", "into", "at", "on", "to", "from", "for", "by", "of", "with",
    "the", "have", "get", "put", "be", "and", "but", "so", "then", "hit", "attack", "play", "as",
))  # fmt: skip
"""What follows one of these belongs with it."""
_ASIDES = ("which", "because", "since", "making")
_ADDED = (
    *("trials", "notes", "doubts", "questions"),
    *("left_out", "guesses", "disagreements", "unpaid"),
)


class Framing(NamedTuple):
    """How a game's stories open and close, where that needs no grammar."""

    opening: Callable[[Hearing, Scene], Scene | None] = lambda hearing, scene: None
    """A last try at words that the grammar could not read."""
    closes_at: Callable[[Hearing, Sequence[range]], int | None] = lambda hearing, clauses: None
    closing: Callable[[Hearing, Scene], Scene | None] = lambda hearing, scene: None


class Passage(NamedTuple):
    hear: Callable[[str, Scene], Hearing]
    read_one: Callable[[Hearing, Scene], list[Scene]]
    framing: Framing

    def read(self, hearing: Hearing, start: Scene) -> list[Scene]:
        sentences = [*_sentences(hearing)]
        clauses = [range(*each) for cuts in sentences for each in pairwise(cuts)]
        end = self.framing.closes_at(hearing, clauses) or len(hearing.words)
        whole = list[Scene]()
        with suppress(UnreadableError):
            whole = _best(self.read_one(self.hear(hearing.typed(0, end), start), start))
        scenes = whole
        if all(each.doubts or each.refused for each in whole):
            cut = ([at for at in cuts if at <= end] for cuts in sentences)
            parts = self._in_parts(hearing, cut, start)
            scenes = parts if all(_rank(parts[0]) <= _rank(each) for each in whole) else whole
        if end == len(hearing.words):
            return scenes
        rest = hearing.typed(end, len(hearing.words))
        return [e for each in scenes for e in self._closed(rest, each)]

    def _in_parts(
        self, hearing: Hearing, sentences: Iterator[list[int]], start: Scene
    ) -> list[Scene]:
        scenes = [start]
        for cuts in sentences:
            while len(cuts) > 1:
                texts = [hearing.typed(cuts[0], end) for end in cuts[1 : _MOST_CLAUSES + 1]]
                taken, first = self._longest(texts, scenes[0])
                others = (e for each in scenes[1:] for e in self._after(texts[taken], each))
                scenes = _best([*first, *others])[:_MOST_READINGS]
                del cuts[: taken + 1]
        return scenes

    def _longest(self, texts: Sequence[str], scene: Scene) -> tuple[int, list[Scene]]:
        """The longest of some texts that reads with no doubt, or else the shortest."""
        for place in reversed(range(1, len(texts))):
            found = _best(self._after(texts[place], scene))
            if any(e.doubts == scene.doubts and not e.is_illegal_since(scene) for e in found):
                return place, found
        return 0, _best(self._after(texts[0], scene))

    def _after(self, text: str, scene: Scene) -> list[Scene]:
        """A part is held to its own words, so it starts with none of the earlier lines."""
        last = scene.trials[-1].changes if scene.trials else scene.changes
        emptied: dict[str, Any] = dict.fromkeys(_ADDED, ())
        fresh = replace(scene, **emptied, faults=0, before=None, changes=last)
        hearing, found = self.hear(text, fresh), []
        try:
            found = self.read_one(hearing, fresh)
        except RemarkError:
            return [scene.noting(f'"{text}" was left out.')]
        except UnreadableError:
            pass
        if all(each.doubts for each in found) and (opened := self.framing.opening(hearing, fresh)):
            found = [opened]
        refusals = (
            e.message for each in found if each.refused for e in each.refused.verdict.findings
        )
        left_out = f'"{text}" is left out of this. {next(refusals, "It was not understood.")}'
        return [_joined(scene, e) for e in found if not e.refused] or [scene.doubting(left_out)]

    def _closed(self, text: str, scene: Scene) -> list[Scene]:
        if scene.refused:
            return [scene]
        closed = self.framing.closing(self.hear(text, scene), scene)
        return [closed] if closed else self._after(text, scene)


def _joined(scene: Scene, part: Scene) -> Scene:
    added = {name: getattr(scene, name) + getattr(part, name) for name in _ADDED}
    return replace(part, **added, faults=scene.faults + part.faults)


def _sentences(hearing: Hearing) -> Iterator[list[int]]:
    """For each sentence, the places at which its clauses begin, and its end."""
    cuts = [0]
    for at, word in enumerate(hearing.words[1:], 1):
        if word.pause >= FULL_STOP:
            yield [*cuts, at]
            cuts = [at]
        elif _begins_a_clause(hearing, at):
            cuts.append(at)
    yield [*cuts, len(hearing.words)]


def _begins_a_clause(hearing: Hearing, at: int) -> bool:
    def is_subject(place: int) -> bool:
        is_seat = "SEAT" in hearing.lattice[place] and hearing.words[place].text != "a"
        return is_seat or hearing.words[place].text in ("he", "she", "i", "they")

    word, has_more = hearing.words[at].text, at + 1 < len(hearing.words)
    if hearing.before(at) and (hearing.stem(at - 1) in _HOLDING or is_subject(at - 1)):
        return False
    if word in ("and", "but", "so") and has_more:
        return is_subject(at + 1) or hearing.after(at) == "then"
    return word == "then" or word in _ASIDES or is_subject(at)


def _rank(scene: Scene) -> tuple[int, int, float]:
    return len(scene.doubts), -len(scene.lines), scene.faults


def _best(scenes: list[Scene]) -> list[Scene]:
    fewest = min(each.faults for each in scenes)
    return [*{e.lines: e for e in scenes if e.faults < fewest + 0.01}.values()]
