"""Reading a long passage a sentence at a time, as if each were a breath of its own.

The parser keeps only its few cheapest parses. In a long passage the doubts of each play multiply,
and one phrase that makes no sense can spoil them all.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.talk.hearing import Hearing
from tablejudge.judge.talk.plays import RemarkError
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.words import FULL_STOP

Read = Callable[[str, Scene], list[Scene]]

_MOST_CLAUSES = 5
"""How many clauses of one sentence are tried together."""
_MOST_READINGS = 6
_HOLDING = frozenset((
    "say", "think", "claim", "reckon", "if", "whether", "that", "because", "when", "while", "not",
    "against", "versus", "vs", "v", "into", "at", "on", "to", "from", "for", "by", "of", "with",
    "the", "have", "get", "put", "be", "and", "but", "so", "then", "hit", "attack", "play",
))  # fmt: skip
"""What follows one of these belongs with it."""
_ADDED = (
    "trials",
    "notes",
    "doubts",
    "questions",
    "left_out",
    "guesses",
    "disagreements",
    "unpaid",
)


def read(hearing: Hearing, start: Scene, read_one: Read) -> list[Scene]:
    scenes = [start]
    for cuts in _sentences(hearing):
        while len(cuts) > 1:
            texts = [hearing.typed(cuts[0], end) for end in cuts[1 : _MOST_CLAUSES + 1]]
            taken, first = _longest(texts, scenes[0], read_one)
            others = (e for each in scenes[1:] for e in _after(texts[taken], each, read_one))
            scenes, cuts = _best([*first, *others])[:_MOST_READINGS], cuts[taken + 1 :]
    return scenes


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
    is_joint = word in ("and", "but", "so") and has_more
    return (
        word == "then"
        or is_subject(at)
        or (is_joint and (is_subject(at + 1) or hearing.after(at) == "then"))
    )


def _longest(texts: Sequence[str], scene: Scene, read_one: Read) -> tuple[int, list[Scene]]:
    """The longest of some texts that reads with no doubt, or else the shortest."""
    for place in reversed(range(len(texts))):
        found = _best(_after(texts[place], scene, read_one))
        is_sure = any(e.doubts == scene.doubts and not e.is_illegal_since(scene) for e in found)
        if is_sure or not place:
            return place, found
    raise AssertionError


def _after(text: str, scene: Scene, read_one: Read) -> list[Scene]:
    """A part is held to its own words, so it starts with none of the earlier lines."""
    last = scene.trials[-1].changes if scene.trials else scene.changes
    emptied: dict[str, Any] = dict.fromkeys(_ADDED, ())
    fresh = replace(scene, **emptied, faults=0, before=None, changes=last)
    try:
        found = [each for each in read_one(text, fresh) if not each.refused]
    except RemarkError:
        return [scene.noting(f'"{text}" was left out.')]
    except UnreadableError:
        found = []
    return [
        replace(
            each,
            **{name: getattr(scene, name) + getattr(each, name) for name in _ADDED},
            faults=scene.faults + each.faults,
        )
        for each in found
    ] or [scene.doubting(f'"{text}" was not understood, and is left out of this.')]


def _best(scenes: list[Scene]) -> list[Scene]:
    fewest = min(each.faults for each in scenes)
    return [*{e.lines: e for e in scenes if e.faults < fewest + 0.01}.values()]
