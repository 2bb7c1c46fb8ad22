"""The search for the readings of a breath that fit the table.

It takes the words as written, then as they may have been heard, and last with gaps in their
phrases. That last try counts only if it gives a reading with no fault and no doubt, and it never
clears up a doubt by passing over more of the words.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from math import inf

from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.talk import accounting, mishearing, parsing, plays, remarks
from tablejudge.judge.talk.grammar import Lattice, Phrase
from tablejudge.judge.talk.grounds import Grounds
from tablejudge.judge.talk.hearing import Hearing
from tablejudge.judge.talk.parsing import Omission, Parse
from tablejudge.judge.talk.plays import IncompleteError, NoPlayError, Play, RemarkError
from tablejudge.judge.talk.scene import Scene

Meaning = Callable[[Scene, Play], Iterable[Scene]]
"""Turns one play into lines. It yields a scene for each thing that the words could mean."""

MAX_READINGS = 81
_TIE = 0.015
"""Parses that differ by no more in cost are both read."""
_NEXT_BEST = 3.5
"""A parse that costs up to this much more is read if the cheaper ones make no sense."""
_RIVAL, _FAULTY, _RIVAL_STRAIN = 1.5, 0.44, 0.25
"""So is one within this cost, if they are faulty and it takes no more liberties with the words."""
_KEPT, _KEPT_AT_LAST, _FURTHEST = 10, 40, 5.0
"""How many parses are tried, and how many and how much dearer at the last try."""
_PLAYS_AT_LAST = 24
"""How many plays it carries out before it gives up. A count is the same on any machine."""
_EVERYDAY = 0.6
"""The share of a remark's words that must be everyday ones. With fewer, it may be garbled."""
_PASSAGE = 2
"""A breath with more lines than this is too long to be said again for the sake of one."""


class Search:
    def __init__(
        self,
        hearing: Hearing,
        scene: Scene,
        meanings: Mapping[str, Meaning],
        echoes: accounting.Echoes,
        suspicions: Callable[[Scene], Iterable[str]],
    ) -> None:
        self._suspicions = suspicions
        self._hearing, self._meanings, self._echoes = hearing, meanings, echoes
        self._start = [replace(scene, mentioned=hearing.seats_named())]
        self._cheapest = inf
        self._doubted = Parse(inf)
        """The first parse that made sense."""
        self._done: dict[object, tuple[Play, list[Scene] | UnreadableError]] = {}

    def readings(self) -> list[Scene]:
        """Every reading that differs in its lines. Raises UnreadableError if there is none."""
        if self._start[0].strict:
            return self._read(self._hearing.as_written(), loosely=False)
        if not self._start[0].hints:  # The last try would tell which reading is legal.
            return self._as_written_or_heard()
        try:
            found = self._as_written_or_heard()
        except UnreadableError as error:
            may_continue = isinstance(error, IncompleteError) and self._start[0].begun
            if may_continue or isinstance(error, RemarkError) or not (found := self._with_gaps()):
                raise
            return found
        best = min(found, key=lambda each: each.faults)
        return (self._with_gaps(found) if best.doubts or best.refused else []) or found

    def _as_written_or_heard(self) -> list[Scene]:
        first = None
        try:
            if not self._hearing.unknown:
                return self._unless_misheard(self._read(self._hearing.as_written(), loosely=False))
        except IncompleteError:
            raise
        except UnreadableError as error:
            first = None if isinstance(error, NoPlayError) else error
        try:
            return self._read(mishearing.as_heard(self._hearing), loosely=True)
        except UnreadableError as error:
            raise first or error from None

    def _unless_misheard(self, found: list[Scene]) -> list[Scene]:
        """Dictation such as "blocks too and takes three" is all words, and yet misheard."""
        is_dictated = self._hearing.text.islower() and self._start[0].hints
        if is_dictated and all(each.has_fault for each in found):
            with suppress(UnreadableError):
                heard = self._read(mishearing.as_heard(self._hearing), loosely=True)
                return [e for e in heard if not (e.has_fault or e.doubts or e.left_out)] or found
        return found

    def _read(self, lattice: Lattice, *, loosely: bool) -> list[Scene]:
        if not (parses := parsing.parses(self._hearing, lattice, _KEPT, loosely=loosely)):
            raise NoPlayError("That says no play.")
        found: dict[object, Scene] = {}
        self._cheapest = parses[0].cost
        errors: list[UnreadableError] = []
        first: Parse | None = None
        for parse in parses:
            is_rival = first is not None and parse.cost > first.cost + _TIE
            if is_rival and min(each.faults for each in found.values()) < _FAULTY:
                break
            if parse.cost > (first.cost + _RIVAL if first else parses[0].cost + _NEXT_BEST):
                break
            if first and is_rival and not parse.liberties <= first.liberties:
                continue
            for each in self._readings(parse.phrases, errors):
                if is_rival and _acts(each) > max(_acts(e) + e.loose_cards for e in found.values()):
                    continue  # A fault is never explained away by a play that nobody told of.
                if is_rival and self._only_hides_a_doubt(each, [*found.values()]):
                    continue
                first = first or parse
                _keep(found, each.straining(by=_RIVAL_STRAIN * is_rival))
            is_for_it = any((e := each.one("paying")) and e.says("it") for each in parse.phrases)
            if is_for_it and not found and isinstance(errors[0], IncompleteError):
                break  # "I pitch for it a blue Zap" pays for the play before, and makes none.
        if not found and loosely and not isinstance(errors[0], IncompleteError):
            found = {each.lines: each for each in self._in_part(parses[0].phrases)}
        if not found:
            raise errors[0]
        self._doubted = first or parses[0]
        return [*found.values()]

    def _with_gaps(self, doubtful: Sequence[Scene] = ()) -> list[Scene]:
        lattice = mishearing.as_heard(self._hearing, with_gaps=True)
        parses = parsing.parses(
            self._hearing, lattice, _KEPT_AT_LAST, loosely=True, without=self._senseless()
        )
        found: dict[object, Scene] = {}
        limit, most = (
            min(self._cheapest, parses[0].cost) + _FURTHEST,
            len(self._done) + _PLAYS_AT_LAST,
        )
        for parse in parses:
            if parse.cost > limit or (len(self._done) > most and not found):
                break
            if doubtful and self._passes_over_more(parse):
                continue
            for each in self._readings(parse.phrases, []):
                is_same = any(each.lines == e.lines for e in doubtful)
                is_same = is_same and parse.liberties >= self._doubted.liberties
                if is_same or self._only_hides_a_doubt(each, doubtful):
                    continue
                if (each.lines or each.questions) and not (each.doubts or each.has_fault):
                    limit = min(limit, parse.cost + _TIE)
                    _keep(found, each)
        return [*found.values()]

    def _only_hides_a_doubt(self, scene: Scene, others: Sequence[Scene]) -> bool:
        """To ask is better than to flag somebody, or to guess at more than a dictated word."""
        if not others or not all(each.doubts for each in others):
            return False
        is_bolder = len(scene.guesses) > max(len(each.guesses) for each in others)
        return scene.has_fault or (is_bolder and not self._hearing.text.islower())

    def _passes_over_more(self, parse: Parse) -> bool:
        h, more = self._hearing, parse.liberties - self._doubted.liberties
        misheard = {e.start for each in parse.phrases for e in each.walk() if e.misheard}
        return not all(h.is_in("_small", at) or h.is_noise(at) for at in more - misheard)

    def _senseless(self) -> set[parsing.Place]:
        """The plays that failed in every parse, and with no details to blame for it."""
        results = [(play, isinstance(each, list)) for play, each in self._done.values()]
        failed = {parsing.place(play.head) for play, _ in results if not play.details}
        return failed - {parsing.place(play.head) for play, is_read in results if is_read}

    def _readings(
        self, phrases: Sequence[Phrase], errors: list[UnreadableError]
    ) -> Iterator[Scene]:
        """What one parse can mean. Each reason why it cannot is added to `errors`."""
        omissions = list(parsing.left_out(self._hearing, phrases))
        try:
            ways = list(plays.arrangements(phrases, self._hearing))
        except UnreadableError as error:
            errors.append(_explained(error, self._hearing, omissions))
            return
        is_read, last_resort = False, plays.paying_earlier(ways[0])
        for way in (*ways, last_resort):
            if way is last_resort and (is_read or way in ways):
                break
            try:
                scenes = self._start
                for play in way:
                    scenes = self._after(play, scenes)
                for each in accounting.for_cards(scenes, way):
                    is_read, each = True, self._as_heard(each, phrases)
                    each = accounting.for_numbers(accounting.for_position(each), way, self._echoes)
                    each, unread = self._without_idle(each, omissions)
                    each = accounting.for_words(each, unread, self._echoes)
                    grounds = Grounds(self._hearing, phrases, unread, self._echoes)
                    yield accounting.for_faults(grounds.checked(each, self._suspicions(each)))
            except UnreadableError as error:
                errors.append(_explained(error, self._hearing, omissions))

    def _without_idle(
        self, scene: Scene, omissions: Sequence[Omission]
    ) -> tuple[Scene, list[Omission]]:
        """Notes the words that change nothing in a sound reading, and gives the others."""
        unread, echoes = [], partial(self._echoes, scene)
        for each in omissions:
            if not scene.has_fault and remarks.changes_nothing(self._hearing, each, echoes):
                scene = scene.noting(f'"{each.words}" was left out.')
            else:
                unread.append(each)
        return scene, unread

    def _as_heard(self, scene: Scene, phrases: Sequence[Phrase]) -> Scene:
        for word in (e for phrase in phrases for e in phrase.walk() if e.misheard and e.value):
            note = f'{word.quoted} was heard as "{word.value}".'
            is_a_word = self._hearing.everyday[word.start]
            scene = scene.guessing(note) if is_a_word else scene.noting(note)
        return scene

    def _in_part(self, phrases: Sequence[Phrase]) -> list[Scene]:
        """A long passage without the plays that make no sense, to be offered as a choice."""
        scenes = self._start
        with suppress(UnreadableError):
            for play in next(plays.arrangements(phrases, self._hearing)):
                try:
                    scenes = self._carry_out(play, scenes)
                except UnreadableError as error:
                    doubt = f"{play.head.quoted} is left out of this. {error}"
                    scenes = [each.doubting(doubt) for each in scenes]
        omissions = list(parsing.left_out(self._hearing, phrases))
        kept = (e for e in scenes if e.doubts and len(e.lines) > _PASSAGE and not e.refused)
        return [accounting.for_words(each, omissions, self._echoes) for each in kept]

    def _after(self, play: Play, before: list[Scene]) -> list[Scene]:
        """Parses mostly begin alike. A play is kept with its result, so its ids stay its own."""
        phrases = (before, play.head, play.subject, *play.details)
        key = (*map(id, phrases), play.joined, play.beside, play.after, play.following)
        if key not in self._done:
            try:
                self._done[key] = play, self._carry_out(play, before)
            except UnreadableError as error:
                self._done[key] = play, error
        if isinstance(result := self._done[key][1], UnreadableError):
            raise result
        return result

    def _carry_out(self, play: Play, before: Sequence[Scene]) -> list[Scene]:
        meaning = self._meanings[play.head.kind]
        results = either(*(meaning(each, play) for each in before))
        if not (scenes := list(islice(results, MAX_READINGS + 1))):
            raise UnreadableError(f"{play.head.quoted} does not fit this table.")
        if len(scenes) > MAX_READINGS:
            raise UnreadableError("That has too many readings. Give full names and colours.")
        for detail in play.not_taken():
            if not _is_idle(detail, play):
                raise UnreadableError(f"{detail.quoted} does not go with {play.head.quoted}.")
            scenes = [each.straining(f"{detail.quoted} was left out.", 0.2) for each in scenes]
        return scenes


def either(*ways: Iterable[Scene]) -> Iterator[Scene]:
    """The scenes of every way. If there are none, the first reason why not is raised."""
    failure, found = None, False
    for way in ways:
        try:
            for scene in way:
                found = True
                yield scene
        except UnreadableError as error:
            failure = failure or error
    if failure and not found:
        raise failure


def _keep(found: dict[object, Scene], scene: Scene) -> None:
    same = found.setdefault((scene.lines, scene.questions), scene)
    found[scene.lines, scene.questions] = min(same, scene, key=lambda each: each.faults)


def _acts(scene: Scene) -> int:
    return sum(each.verb == "set" or each.actor != "" for each in scene.lines)


def _is_idle(detail: Phrase, play: Play) -> bool:
    """Whether a detail adds nothing, as "on them" does to a play that has no aim."""
    if detail.kind == "keywords":  # "It has dominate, so I block with one card."
        return detail.start < play.head.start and detail.first.value in ("it", "that", "this")
    return detail.kind in ("target", "respond") and not (detail.one("CARD") or detail.one("SEAT"))


def _explained(
    error: UnreadableError, hearing: Hearing, omissions: Sequence[Omission]
) -> UnreadableError:
    is_idle = isinstance(error, NoPlayError)
    if doubtful := next((each.words for each in omissions if each.weighty), ""):
        kind = NoPlayError if is_idle else UnreadableError
        return kind(
            f"{accounting.MAY_MATTER.format(doubtful)} Check the name, or say it another way."
        )
    everyday = sum(hearing.everyday)
    if is_idle and everyday > 1 and everyday >= _EVERYDAY * len(hearing.words):
        return RemarkError(*error.args)
    return error
