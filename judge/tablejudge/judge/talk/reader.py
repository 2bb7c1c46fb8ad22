"""Reading a breath: the hook that a game fills in."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, partial
from importlib.resources import files
from typing import Literal, NamedTuple

from tablejudge.judge.kernel.aids.suggestions import LastPlay
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.names import Library, fold
from tablejudge.judge.kernel.redaction import SeenStep
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk import accounting
from tablejudge.judge.talk.grammar import Grammar
from tablejudge.judge.talk.hearing import Company, Hearing
from tablejudge.judge.talk.names import Names
from tablejudge.judge.talk.passage import Framing, Passage
from tablejudge.judge.talk.plays import NoPlayError, Play
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.search import Meaning, Search

__all__ = ["Talk", "conceding", "index"]


MAX_WORDS = 300
_MOST_AT_ONCE, _PASSAGE = 120, 24
"""A longer breath is read only in parts, and a shorter one only whole."""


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
    cards: tuple[str, ...]
    stand_ins: tuple[str, ...]
    """The heroes that nobody named."""
    is_invented: bool
    """The talk is not the asker's own, and only brings the cards together."""


@dataclass(frozen=True)
class Upshot:
    """How a question came out."""

    events: Sequence[str]
    """What happened, in clauses."""
    questions: Sequence[str]
    """The `why` lines that explain it."""


class Change(NamedTuple):
    """A correction to an earlier line."""

    verb: Literal["amend", "insert", "strike"]
    entry: EntryNumber | Literal["start"]
    said: Declaration | None = None


Retell = Callable[[EntryNumber, str], list[Declaration]]
"""Each single line that some words may mean, if they are said just before an entry."""


def _no_changes(
    t: Table, hearing: Hearing, past: Sequence[LastPlay], retell: Retell
) -> Iterable[Change]:
    return ()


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
    suspicions: Callable[[Scene], Iterable[str]] = lambda scene: ()
    """The game's own reasons to ask before a reading is recorded."""
    text_of: Callable[[Table, str], frozenset[str]] = lambda t, name: frozenset()
    """The words in which players retell what a card does, or a seat's hero."""
    seat_names: Callable[[Table, str], Iterable[str]] = _no_names
    """What a seat is called, besides its own name, its hero's and its player's."""
    pronoun: Callable[[Table, str], str] = lambda t, seat: ""
    """ "he" or "she" for a seat's hero, if the game knows."""
    likely_speaker: Callable[[Table], str] = lambda t: ""
    """Who says "I" when nothing else tells, if the game has a custom."""
    too_early: Callable[[Table], Container[str]] = lambda t: ()
    """The kinds of play with which a breath cannot begin at this table."""
    changes: Callable[[Table, Hearing, Sequence[LastPlay], Retell], Iterable[Change]] = _no_changes
    """The corrections to recent lines, oldest first, that some words may mean."""
    framing: Framing = field(default_factory=Framing)
    stagings: Callable[[str], Iterable[Staging]] = _no_stagings
    upshot: Callable[[Table, Sequence[SeenStep]], Upshot] = lambda t, steps: Upshot((), ())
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

    def hear(
        self, text: str, scene: Scene, library: Library, players: Mapping[str, str]
    ) -> Hearing:
        t = scene.t
        seats = {e: set(map(fold, self.names_of(t, e, players.get(e, "")))) for e in t.seats}
        is_likely, text_of = cache(partial(self.is_likely, t)), partial(self.text_of, t)
        cards, seen = self.cards(t, library), accounting.seen(scene)
        company = Company(cards, seats, is_likely, text_of, seen, self.too_early(t))
        hearing = Hearing(text, self.grammar, company)
        if len(hearing.words) > MAX_WORDS:
            raise UnreadableError(f"One breath has at most {MAX_WORDS} words. Say it in parts.")
        if not hearing.words:
            raise NoPlayError("That says no play.")
        return hearing

    def read(
        self, text: str, scene: Scene, library: Library, players: Mapping[str, str]
    ) -> list[Scene]:
        """Every reading that differs in its lines. Raises UnreadableError if there is none."""
        hear = partial(self.hear, library=library, players=players)
        hearing = hear(text, scene)
        scene = replace(
            scene,
            hero_pronouns={each: self.pronoun(scene.t, each) for each in scene.t.seats},
            likely_speaker=self.likely_speaker,
        )
        # At a sanctioned table, the part that was left out would tell a player what is illegal.
        if len(hearing.words) > _PASSAGE and scene.hints and not scene.strict:
            found = Passage(hear, self._read_one, self.framing).read(hearing, scene)
            if checked := [self._checked(each) for each in found if each.lines]:
                return checked
        return self._read_one(hearing, scene)

    def _read_one(self, hearing: Hearing, scene: Scene) -> list[Scene]:
        if len(hearing.words) > _MOST_AT_ONCE:
            raise UnreadableError("That is too long for one sentence. Say it in parts.")
        meanings = _COMMON | dict(self.meanings)
        return Search(hearing, scene, meanings, self.echoes, self.suspicions).readings()

    def _checked(self, scene: Scene) -> Scene:
        """What no one part of a passage could show."""
        suspicion = next(iter(self.suspicions(scene)), "")
        scene = scene.doubting(suspicion) if suspicion and not scene.doubts else scene
        return accounting.for_faults(accounting.for_position(scene))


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
