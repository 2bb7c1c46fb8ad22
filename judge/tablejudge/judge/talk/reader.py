"""Reading a breath: the hook that a game fills in, and the search for the readings that fit."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from importlib.resources import files
from itertools import chain, islice

from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.names import Library, fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk import mishearing, parsing, plays
from tablejudge.judge.talk.grammar import Grammar, Phrase
from tablejudge.judge.talk.hearing import Company, Hearing
from tablejudge.judge.talk.names import Names
from tablejudge.judge.talk.parsing import Omission
from tablejudge.judge.talk.plays import IncompleteError, NoPlayError, Play, RemarkError
from tablejudge.judge.talk.scene import Scene

__all__ = ["Meaning", "Talk", "conceding", "either", "index"]

Meaning = Callable[[Scene, Play], Iterable[Scene]]
"""Turns one play into lines. It yields a scene for each thing that the words could mean."""

MAX_WORDS = 120
MAX_READINGS = 81
_TIE = 0.015
"""Parses that differ by no more in cost are both read."""
_NEXT_BEST = 3.5
"""A parse that costs up to this much more is read if the cheaper ones make no sense."""
_RIVAL, _FAULTY, _RIVAL_STRAIN = 1.5, 0.5, 0.25
"""So is one within this cost, if they are faulty and it takes no more liberties with the words."""
_EVERYDAY = 0.6
"""The share of a remark's words that must be everyday ones. With fewer, it may be garbled."""
_PASSAGE = 2
"""A breath with more lines than this is too long to be said again for the sake of one."""
_COUNTING = ("count", "worth", "option", "sort")
_SMALL_WORDS = frozenset(("a", "the", "to", "of", "with", "it", "that", "for", "on", "at", "in"))
_UNSURE = re.compile(r"(?i)\b(maybe|perhaps|dunno|unsure|not sure)\b")
_MAY_MATTER = '"{}" was not understood, and may matter.'


@lru_cache(maxsize=64)
def index(names: tuple[str, ...]) -> Names:
    return Names(names)


def _all_cards(t: Table, library: Library) -> Sequence[Names]:
    return [index(tuple(each.name for each in (*library.cards.values(), *t.state.homemade)))]


def _no_names(t: Table, seat: str) -> Iterable[str]:
    return ()


@dataclass(frozen=True)
class Staging:
    """A table for a question that came with no header."""

    header: str
    position: tuple[str, ...]
    talk: str
    """The plays that the question is about."""
    assumed: tuple[str, ...]
    questions: tuple[str, ...]
    """The `why` lines that explain the outcome."""
    cards: tuple[str, ...]


def _no_stagings(text: str) -> Iterable[Staging]:
    raise UnreadableError("This game answers questions only about a recorded match.")


@dataclass(frozen=True)
class Talk:
    """How a game is spoken. A game whose `talk` method returns one takes table talk."""

    phrases: str
    """The game's grammar, which adds to `common.grammar`."""
    meanings: Mapping[str, Meaning]
    """A function for each rule that the grammar's `play` lists."""
    cards: Callable[[Table, Library], Sequence[Names]] = _all_cards
    """What CARD can be, given the game's library. It must depend on no secret."""
    is_likely: Callable[[Table, str], bool] = lambda t, name: True
    """Whether anybody here may have a card. It must depend on no secret either."""
    echoes: Callable[[Scene], set[str]] = lambda scene: set()
    """The words and numbers that a reading has in it, so that to say them again adds nothing."""
    text_of: Callable[[Table, str], frozenset[str]] = lambda t, name: frozenset()
    """The words in which players retell what a card does, or a seat's hero."""
    seat_names: Callable[[Table, str], Iterable[str]] = _no_names
    """What a seat is called, besides its own name, its hero's and its player's."""
    pronoun: Callable[[Table, str], str] = lambda t, seat: ""
    """ "he" or "she" for a seat's hero, if the game knows."""
    likely_speaker: Callable[[Table], str] = lambda t: ""
    """Who says "I" when nothing else tells, if the game has a custom."""
    stagings: Callable[[str], Iterable[Staging]] = _no_stagings
    example: str = "{0} attacks, and {1} blocks."
    """Typical words, with places for the first two seats. A speech model is primed with them."""

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar((files(__package__) / "common.grammar").read_text("utf-8"), self.phrases)

    def names_of(self, t: Table, seat: str, player: str = "") -> list[str]:
        hero = t.setup.seats[t.seats.index(seat)].hero
        first = hero.partition(",")[0]
        words = (e for e in (*first.split(), *player.replace(",", " ").split()) if len(e) > 1)
        parts = [each for each in words if fold(each) not in self.grammar.vocabulary]
        return [*filter(None, (seat, hero, first, player, *parts, *self.seat_names(t, seat)))]

    def read(
        self, text: str, scene: Scene, library: Library, players: Mapping[str, str]
    ) -> list[Scene]:
        """Every reading that differs in its lines. Raises UnreadableError if there is none."""
        t = scene.t
        seats = {e: set(map(fold, self.names_of(t, e, players.get(e, "")))) for e in t.seats}
        is_likely, text_of = cache(partial(self.is_likely, t)), partial(self.text_of, t)
        company = Company(self.cards(t, library), seats, is_likely, text_of, _seen(scene))
        hearing = Hearing(text, self.grammar, company)
        if len(hearing.words) > MAX_WORDS:
            raise UnreadableError(f"One breath has at most {MAX_WORDS} words. Say it in parts.")
        if not hearing.words:
            raise NoPlayError("That says no play.")
        pronouns = {each: self.pronoun(t, each) for each in t.seats}
        scene = replace(scene, hero_pronouns=pronouns, likely_speaker=self.likely_speaker)
        if hearing.unknown and not scene.strict:
            return self._read(hearing, scene, loosely=True)
        try:
            return self._read(hearing, scene, loosely=False)
        except UnreadableError as error:
            if scene.strict or isinstance(error, IncompleteError):
                raise
            try:
                return self._read(hearing, scene, loosely=True)
            except UnreadableError as second:
                raise (second if isinstance(error, NoPlayError) else error) from None

    def _read(self, hearing: Hearing, scene: Scene, *, loosely: bool) -> list[Scene]:
        lattice = mishearing.as_heard(hearing) if loosely else hearing.as_written()
        parses = parsing.parses(hearing, self.grammar, lattice, loosely=loosely)
        if not parses:
            raise NoPlayError("That says no play.")
        found: dict[object, Scene] = {}
        errors: list[UnreadableError] = []
        first: parsing.Parse | None = None
        for parse in parses:
            is_rival = first is not None and parse.cost > first.cost + _TIE
            if is_rival and min(each.faults for each in found.values()) < _FAULTY:
                break
            if parse.cost > (first.cost + _RIVAL if first else parses[0].cost + _NEXT_BEST):
                break
            if first and is_rival and not parse.liberties <= first.liberties:
                continue
            for each in self._readings(hearing, parse.phrases, scene, errors):
                if is_rival and _acts(each) > max(map(_acts, found.values())):
                    continue  # A fault is never explained away by a play that nobody told of.
                first, each = first or parse, each.straining(by=_RIVAL_STRAIN * is_rival)
                same = found.setdefault((each.lines, each.questions), each)
                found[each.lines, each.questions] = min(same, each, key=lambda e: e.faults)
        if not found and loosely and not isinstance(errors[0], IncompleteError):
            found = {e.lines: e for e in self._in_part(hearing, parses[0].phrases, scene)}
        if not found:
            raise errors[0]
        return [*found.values()]

    def _readings(
        self,
        hearing: Hearing,
        phrases: Sequence[Phrase],
        scene: Scene,
        errors: list[UnreadableError],
    ) -> Iterator[Scene]:
        """What one parse can mean. Each reason why it cannot is added to `errors`."""
        omissions = list(parsing.left_out(hearing, phrases))
        parts = [each for phrase in phrases for each in phrase.walk()]
        seats = (e.name for each in parts if each.kind == "SEAT" for e in each.matches)
        scene = replace(scene, mentioned=frozenset(seats))
        for word in (each for each in parts if each.misheard and each.value):
            note = f'{word.quoted} was heard as "{word.value}".'
            scene = scene.guessing(note) if hearing.everyday[word.start] else scene.noting(note)
        try:
            ways = list(plays.arrangements(phrases, hearing))
        except UnreadableError as error:
            errors.append(_explained(error, hearing, omissions))
            return
        is_read, last_resort = False, plays.paying_earlier(ways[0])
        for way in (*ways, last_resort):
            if way is last_resort and (is_read or way in ways):
                break
            try:
                scenes = [scene]
                for play in way:
                    scenes = self._carry_out(play, scenes)
                for each in _accounting_for_cards(scenes, way):
                    is_read, each = True, self._accounting_for_numbers(each, way)
                    yield self._accounting_for_words(each, omissions)
            except UnreadableError as error:
                errors.append(_explained(error, hearing, omissions))

    def _in_part(self, hearing: Hearing, phrases: Sequence[Phrase], scene: Scene) -> list[Scene]:
        """A long passage without the plays that make no sense, to be offered as a choice."""
        scenes = [scene]
        with suppress(UnreadableError):
            for play in next(plays.arrangements(phrases, hearing)):
                try:
                    scenes = self._carry_out(play, scenes)
                except UnreadableError as error:
                    doubt = f"{play.head.quoted} is left out of this. {error}"
                    scenes = [each.doubting(doubt) for each in scenes]
        omissions = list(parsing.left_out(hearing, phrases))
        kept = (
            each
            for each in scenes
            if each.doubts and len(each.lines) > _PASSAGE and not each.refused
        )
        return [self._accounting_for_words(each, omissions) for each in kept]

    def _carry_out(self, play: Play, before: Sequence[Scene]) -> list[Scene]:
        meaning = self.meanings.get(play.head.kind) or _COMMON[play.head.kind]
        results = either(*(meaning(each, play) for each in before))
        if not (scenes := list(islice(results, MAX_READINGS + 1))):
            raise UnreadableError(f"{play.head.quoted} does not fit this table.")
        if len(scenes) > MAX_READINGS:
            raise UnreadableError("That has too many readings. Give full names and colours.")
        for detail in play.not_taken():
            if not _is_idle(detail):
                raise UnreadableError(f"{detail.quoted} does not go with {play.head.quoted}.")
            scenes = [each.straining(f"{detail.quoted} was left out.", 0.2) for each in scenes]
        return scenes

    def _accounting_for_numbers(self, scene: Scene, way: list[Play]) -> Scene:
        """Each number and colour that was said must be in a line, in a note or in the record."""
        parts = (
            e for play in way if "ask" not in play.head.kind for e in (play.head, *play.details)
        )
        if not (numbers := [each for part in parts for each in _amounts(part)]):
            return scene
        told = set(re.findall(r"\w+", _told(scene)))
        for each in numbers:
            if told.isdisjoint((each.value, each.typed)) and each.value not in self.echoes(scene):
                scene = scene.doubting(f"Nothing in the record agrees with {each.quoted}.")
        return scene

    def _accounting_for_words(self, scene: Scene, omissions: Sequence[Omission]) -> Scene:
        """Each word that was left out is quoted. If it could change the record, that must wait."""
        for words, weighty in omissions:
            is_unsure = scene.lines and _UNSURE.search(words)
            if is_unsure or (weighty and (scene.faults >= 1 or not weighty <= self.echoes(scene))):
                scene = scene.doubting(_MAY_MATTER.format(words))
            else:
                scene = scene.noting(f'"{words}" was left out.')
                if not _SMALL_WORDS.issuperset(words.casefold().split()):
                    scene = replace(scene, left_out=(*scene.left_out, words))
        return scene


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


def _amounts(phrase: Phrase) -> Iterator[Phrase]:
    """Its numbers and colours, apart from counts of cards, which a line gives by listing them."""
    if phrase.kind in ("NUMBER", "colour"):
        yield phrase.first
    for part in phrase.parts:
        yield from () if part.kind in _COUNTING else _amounts(part)


def _told(scene: Scene) -> str:
    lines = scene.lines + scene.questions
    objects = (*(e.objects for e in lines), *(c.objects for e in lines for c in e.clauses))
    return " ".join(chain(*objects, scene.notes))


def _acts(scene: Scene) -> int:
    return sum(each.verb == "set" or each.actor != "" for each in scene.lines)


def _seen(scene: Scene) -> set[str]:
    return {each.name for each in scene.state.definitions.values()}


def _is_idle(detail: Phrase) -> bool:
    """Whether a detail is one such as "on them", which adds nothing to a play that has no aim."""
    return detail.kind in ("target", "respond") and not (detail.one("CARD") or detail.one("SEAT"))


def _accounting_for_cards(scenes: list[Scene], way: list[Play]) -> list[Scene]:
    """The readings in which each card that was named is in the record, a line or a note."""
    names = [e for play in way for part in (play.head, *play.details) for e in part.all("CARD")]

    def lost(scene: Scene) -> list[Phrase]:
        told, known = _told(scene), _seen(scene)
        return [
            said
            for said in names
            if said.typed not in told
            and not any(e.name in known or e.name in told for e in said.matches)
        ]

    if kept := [each for each in scenes if not lost(each)]:
        return kept
    raise UnreadableError(f"Say what was done with {lost(scenes[0])[0].quoted}.")


def _explained(
    error: UnreadableError, hearing: Hearing, omissions: Sequence[Omission]
) -> UnreadableError:
    is_idle = isinstance(error, NoPlayError)
    if doubtful := next((each.words for each in omissions if each.weighty), ""):
        kind = NoPlayError if is_idle else UnreadableError
        return kind(f"{_MAY_MATTER.format(doubtful)} Check the name, or say it another way.")
    everyday = sum(hearing.everyday)
    if is_idle and everyday > 1 and everyday >= _EVERYDAY * len(hearing.words):
        return RemarkError(*error.args)
    return error


def conceding(scene: Scene, play: Play, likely: str = "") -> Iterator[Scene]:
    match = () if play.head.says("match") else None
    for acting, seat in scene.actors(play, likely):
        again = [(e.actor, e.verb) for e in scene.lines[-1:]] == [(seat, "concede")]
        yield (acting.without_last() if again else acting).then(seat, "concede", match=match)


def _undo(scene: Scene, play: Play) -> Iterator[Scene]:
    if any(each.verb != "undo" for each in scene.lines):
        raise UnreadableError(f"Say {play.head.quoted} by itself, or say the breath again.")
    yield scene if scene.lines else scene.then("", "undo")


def _ask_winner(scene: Scene, play: Play) -> Iterator[Scene]:
    yield scene.asking("show", "winner")


_COMMON: dict[str, Meaning] = {
    "concede": conceding,
    "undo": _undo,
    "identity": lambda scene, play: scene.introducing(play.head),
    "ask_winner": _ask_winner,
}
