"""Holding a reading to the words: whatever was said must be in a line, a note or the record."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from tablejudge.judge.kernel.entry import Outcome
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.redaction import SeenValue
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.parsing import Omission
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene, Trial

Echoes = Callable[[Scene], set[str]]

MAY_MATTER = '"{}" was not understood, and may matter.'
NO_LINE = "needs no line: the record works that out."
_FAULTS = {Outcome.ILLEGAL: "is illegal", Outcome.CONTRADICTION: "contradicts the record"}
_COUNTING = ("count", "worth", "option", "sort")
_SMALL_WORDS = frozenset(("a", "the", "to", "of", "with", "it", "that", "for", "on", "at", "in"))
_UNSURE = re.compile(r"(?i)\b(maybe|perhaps|dunno|unsure|not sure|know (the |its )?name)\b")


def seen(scene: Scene) -> set[str]:
    return {each.name for each in scene.state.definitions.values()}


def for_cards(scenes: list[Scene], way: list[Play]) -> list[Scene]:
    """The readings in which each card that was named is in the record, a line or a note."""
    parts = [each for play in way for each in (play.head, *play.details)]
    idle = [e for part in parts for each in part.all("byproduct") for e in each.all("CARD")]
    names = [e for part in parts for e in part.all("CARD") if e not in idle]

    def lost(scene: Scene) -> list[Phrase]:
        told, known = _told(scene), seen(scene)
        return [
            said
            for said in names
            if said.typed not in told
            and not any(e.name in known or e.name in told for e in said.matches)
        ]

    if kept := [each for each in scenes if not lost(each)]:
        return kept
    raise UnreadableError(f"Say what was done with {lost(scenes[0])[0].quoted}.")


def for_numbers(scene: Scene, way: list[Play], echoes: Echoes) -> Scene:
    parts = (e for play in way if "ask" not in play.head.kind for e in (play.head, *play.details))
    if not (numbers := [each for part in parts for each in _amounts(part)]):
        return scene
    # A note that says "needs no line" claims that the record agrees, so it excuses no number.
    excused = replace(scene, notes=tuple(e for e in scene.notes if NO_LINE not in e))
    told = set(re.findall(r"\w+", _told(excused)))
    for each in numbers:
        if told.isdisjoint((each.value, each.typed)) and each.value not in echoes(scene):
            scene = scene.doubting(f"Nothing in the record agrees with {each.quoted}.")
    return scene


def for_words(scene: Scene, omissions: Sequence[Omission], echoes: Echoes) -> Scene:
    """Each word that was left out is quoted. If it could change the record, that must wait."""
    for words, weighty, _ in omissions:
        is_unsure = scene.lines and _UNSURE.search(words)
        if is_unsure or (weighty and (scene.has_fault or not weighty <= echoes(scene))):
            scene = scene.doubting(MAY_MATTER.format(words))
        else:
            scene = scene.noting(f'"{words}" was left out.')
            if not _SMALL_WORDS.issuperset(words.casefold().split()):
                scene = replace(scene, left_out=(*scene.left_out, words))
    return scene


def for_position(scene: Scene) -> Scene:
    """A breath that gives one number two values has given one of them to the wrong seat."""
    given: dict[str, str] = {}
    for line in (each for each in scene.lines if each.verb == "set"):
        what, _, number = line.objects[0].rpartition(" ")
        if number.isdigit() and given.setdefault(what, number) != number:
            return scene.doubting(f"That gives two numbers for `{what}`.")
    return scene


def for_faults(scene: Scene) -> Scene:
    """Nobody is flagged on a guess, or on a part of what was said: the rest may make it legal."""
    if scene.doubts or not scene.hints or not (scene.left_out or scene.guesses):
        return scene
    unread = listing([f'"{each}"' for each in scene.left_out]) if scene.left_out else ""
    unless = f", unless {unread} changes it" * bool(unread)
    claims = _borne_out(scene)
    faults = [
        f"That {_FAULTS[each.outcome]}{unless}. {each.message}"
        for trial in scene.trials
        for each in trial.verdict.findings
        # A card may well come from a zone that nobody has described.
        if each.outcome is Outcome.ILLEGAL
        or (each.outcome is Outcome.CONTRADICTION and not trial.line.has("from"))
        if trial not in claims
    ]
    faults += (f"That disagrees with the record{unless}. {e}" for e in scene.disagreements)
    faults += (f"That changes the start of the match{unless}." for e in scene.trials if e.early)
    return scene.doubting(" ".join((*scene.guesses[:1], faults[0]))) if faults else scene


def _borne_out(scene: Scene) -> Sequence[Trial]:
    """Two rival totals at a passage's end, if one agrees with it. The other is then no fault."""
    claims = [each for each in scene.trials[-2:] if each.line.verb == "see"]
    said = [each.line.objects[0].rpartition(" ") for each in claims]
    if len(said) < 2 or said[0][0] != said[1][0]:
        return ()
    before = [each.before for each in claims[0].changes if isinstance(each, SeenValue)]
    return (
        claims if before[-1:] in ([], [int(said[1][2])]) or not claims[0].verdict.findings else ()
    )


def _amounts(phrase: Phrase) -> Iterator[Phrase]:
    """Its numbers and colours, apart from counts of cards, which a line gives by listing them."""
    if phrase.kind in ("NUMBER", "colour"):
        yield phrase.first
    for part in phrase.parts:
        yield from () if part.kind in _COUNTING else _amounts(part)


def _told(scene: Scene) -> str:
    lines = scene.lines + scene.questions
    objects = (*(e.objects for e in lines), *(c.objects for e in lines for c in e.clauses))
    return " ".join(chain(*objects, scene.notes, scene.doubts))
