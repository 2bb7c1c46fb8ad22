"""One reading of a breath so far: its lines, and the table as they would leave it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from tablejudge.judge.kernel.declaration import Clause, Declaration
from tablejudge.judge.kernel.entry import Outcome, Verdict
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.redaction import SeenCards, SeenValue
from tablejudge.judge.kernel.state import State
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.plays import Play

__all__ = ["Scene"]

_FIRST_PERSON = ("i", "me", "my", "we")
_SECOND_PERSON = ("you", "your")
_OPPONENT = ("opponent", "opp", "enemy", "other", "colleague", "rival", "adversary", "friend")
_THIRD_PERSON = ("he", "she", "they")
_PRONOUNS = (
    *(_FIRST_PERSON, _SECOND_PERSON),
    *(("he", "him", "his"), ("she", "her"), ("they", "them", "their")),
)
_OF_THE_WORDS = (
    *("notes", "doubts", "left_out", "guesses", "disagreements"),
    *("knows_turn", "actor", "pronouns", "identities"),
)
_FAULTS = {Outcome.LEGAL: 0, Outcome.UNVERIFIED: 0, Outcome.CONTRADICTION: 1, Outcome.ILLEGAL: 1}


class Trial(NamedTuple):
    """What a line would do, as far as the caller may know."""

    line: Declaration
    verdict: Verdict
    applied: bool
    state: State
    changes: tuple[SeenCards | SeenValue, ...] = ()
    early: bool = False
    """It is a line of the position, though it was said after play had begun."""


@dataclass(frozen=True)
class Scene:
    """It never changes: each method returns a new one, so that readings can branch."""

    state: State
    """Redacted for the caller."""
    table_for: Callable[[State], Table]
    attempt: Callable[[State, Declaration], Trial]
    begun: bool = False
    """Play has begun, so a stated number is compared with the record and does not set it."""
    strict: bool = False
    """The text has the shape of notation, whose names are never taken loosely."""
    hints: bool = True
    """The caller may be told that a play would be illegal before it is made."""
    changes: tuple[SeenCards | SeenValue, ...] = ()
    """What happened in the last entry and in these lines. Players often say it aloud as well."""
    trials: tuple[Trial, ...] = ()
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    questions: tuple[Declaration, ...] = ()
    left_out: tuple[str, ...] = ()
    """The words that were passed over as a remark."""
    guesses: tuple[str, ...] = ()
    """The notes that tell of a guess at what was done."""
    loose_cards: int = 0
    """How many cards have their part in a line only from where they stand in the breath."""
    disagreements: tuple[str, ...] = ()
    """The notes that tell of a number or a keyword which the record does not have."""
    unpaid: tuple[str, ...] = ()
    """The cards that are taken as paid for, though nobody said with what."""
    knows_turn: bool = False
    """The breath has said whose turn it is."""
    faults: float = 0
    """How badly it fits the table. The readings that fit best are kept."""
    before: "Scene | None" = None
    """The scene without its last line."""
    actor: str = ""
    """The subject of the play before."""
    pronouns: dict[str, str] = field(default_factory=dict)
    """The seat that each pronoun has stood for in this breath."""
    identities: dict[str, str] = field(default_factory=dict)
    """Those of them that were said outright, as in "I'm on Bravo"."""
    hero_pronouns: dict[str, str] = field(default_factory=dict)
    mentioned: dict[str, int] = field(default_factory=dict)
    """Where the breath first names each seat. Whoever says "I" is unlikely to be one of them."""
    likely_speaker: Callable[[Table], str] = lambda t: ""

    @cached_property
    def t(self) -> Table:
        """The table, to read. Change only a copy from `table_for`."""
        return self.table_for(self.state)

    @property
    def lines(self) -> tuple[Declaration, ...]:
        return tuple(each.line for each in self.trials)

    @property
    def refused(self) -> Trial | None:
        return next((each for each in self.trials if not each.applied), None)

    @property
    def has_fault(self) -> bool:
        odd = (_FAULTS.get(each.verdict.outcome, 1) or not each.applied for each in self.trials)
        return bool(self.disagreements) or any(odd)

    def does_the_same_as(self, other: "Scene") -> bool:
        """Whether two readings differ only in what they check, or in what goes without saying."""
        ours, theirs = (
            [(e.actor, e.verb, e.objects, e.clause("mode")) for e in each.lines if e.verb != "see"]
            for each in (self, other)
        )
        is_part = set(self.lines) <= set(other.lines)
        is_alike = (ours, self.questions) == (theirs, other.questions)
        return is_alike and (is_part or self.state == other.state)

    def is_illegal_since(self, earlier: "Scene") -> bool:
        later = self.trials[len(earlier.trials) :]
        return any(each.verdict.outcome is Outcome.ILLEGAL for each in later)

    def then(
        self, actor: str, verb: str, *objects: str, **clauses: Iterable[str] | None
    ) -> "Scene":
        """Add a line. A clause that is None is left out, and `from_` is written `from`."""
        said = (Clause(k.rstrip("_"), (*v,)) for k, v in clauses.items() if v is not None)
        trial = self.attempt(self.state, Declaration(actor, verb, objects, (*said,)))
        faults = _FAULTS.get(trial.verdict.outcome, 3) + (not trial.applied)
        return replace(
            self,
            state=trial.state,
            trials=(*self.trials, trial),
            changes=self.changes + trial.changes,
            faults=self.faults + faults,
            begun=self.begun or verb != "set",
            before=self,
        )

    def without_last(self) -> "Scene":
        """For words that add to the last line, which is then given again."""
        assert self.before
        return replace(self.before, **{name: getattr(self, name) for name in _OF_THE_WORDS})

    def setting(self, first: str, *more: str) -> "Scene":
        """Add a line of the position. If play has begun, it will go in at the start."""
        scene = self.then("", "set", first, *more)
        trials = (*self.trials, scene.trials[-1]._replace(early=self.begun))
        return replace(scene, trials=trials).straining(by=0.03 * self.begun)

    def asking(self, verb: str, *words: object) -> "Scene":
        question = Declaration("", verb, (" ".join(map(str, words)),))
        return replace(self, questions=(*dict.fromkeys((*self.questions, question)),))

    def stating(self, *words: object) -> "Scene":
        """Add what the table shows: the position before play, and a check on the record after."""
        return self.then("", "see" if self.begun else "set", " ".join(map(str, words)))

    def noting(self, note: str) -> "Scene":
        """Tell the caller how something was taken."""
        return replace(self, notes=(*self.notes, note)) if note else self

    def straining(self, note: str = "", by: float = 0.5) -> "Scene":
        """The words do not quite fit. Another reading wins, and this one stands if it is alone."""
        return replace(self.noting(note), faults=self.faults + by)

    def guessing(self, note: str, by: float = 0) -> "Scene":
        """No word says this. It stands with its note, unless the reading then breaks a rule."""
        return replace(self.straining(note, by), guesses=(*self.guesses, note))

    def placing(self, note: str) -> "Scene":
        """A guess at a card's part, which is worth a look at the other readings."""
        return replace(self.guessing(note, 0.5), loose_cards=self.loose_cards + 1)

    def disagreeing(self, note: str) -> "Scene":
        return replace(self.straining(note), disagreements=(*self.disagreements, note))

    def doubting(self, doubt: str) -> "Scene":
        """A reading with a doubt is offered as a choice, and is never recorded unasked."""
        return replace(self, doubts=(*self.doubts, doubt), faults=self.faults + 1)

    def cards(self, phrase: Phrase) -> list[tuple["Scene", str]]:
        """The likeliest names for the card in a phrase, each with a note if it was misheard."""
        said = phrase.one("CARD")
        assert said
        best = min((each.how, -each.likeness) for each in said.matches)
        found = [each.name for each in said.matches if (each.how, -each.likeness) == best]
        return [(self.noting(f"{said.quoted} was heard as {e}." * said.misheard), e) for e in found]

    def introducing(self, phrase: Phrase) -> list["Scene"]:
        """Take in words such as "I'm on Bravo"."""
        pronoun = _pronoun(phrase.one("pronoun")) or "you"
        return [
            replace(
                self, actor=seat, pronouns=self.pronouns | said, identities=self.identities | said
            )
            for seat in self.named(phrase.one("SEAT"))
            for said in ({pronoun: seat},)
        ]

    def others(self, seat: str) -> list[str]:
        return [each for each in self.t.seats if each != seat]

    def named(self, phrase: Phrase | None) -> Sequence[str]:
        """The seats that a phrase can mean by its words alone. Empty if only the play can tell."""
        if phrase is None:
            return ()
        if seat := phrase.one("SEAT"):
            seats = [each.name for each in seat.matches]
            return self.others(seats[0]) if phrase.says("opponent") else seats
        if known := self.identities.get(_pronoun(phrase)):
            return [known]
        own = self.t.own_seat
        if own and phrase.says(*_OPPONENT, *_SECOND_PERSON):
            return self.others(own)
        return [own] if own and phrase.says(*_FIRST_PERSON) else ()

    def actors(self, play: Play, likely: str = "") -> list[tuple["Scene", str]]:
        """Each seat that may be a play's subject. `likely` is the one whose moment it is."""
        subject = play.subject or play.head.one("subject") or play.head.one("owner")
        seats = self.named(subject)
        for whose in play.take("whose"):
            named = self.named(whose)
            if named and seats and not set(named) & set(seats):
                raise UnreadableError(f"Say which play of {whose.quoted} that was for.")
            seats, subject = seats or named, subject or whose
        if self.t.own_seat and not subject:
            seats = [self.t.own_seat]
        if likely in seats or (likely and not seats):
            seats = [likely]
        seats = seats or self._meant_by(subject)
        found = [(self._acting(subject, seat, likely), seat) for seat in seats]
        if (
            play.beside & play.after
            and self.actor
            and not (subject or likely or self.begun or self.t.own_seat)
        ):
            doubt = f"It is not clear whom {play.head.quoted} is about."
            return [(each.doubting(doubt), seat) for each, seat in found]
        if subject and _pronoun(subject) and not (likely or self.named(subject)):
            return [(each._presuming(subject, seat, self), seat) for each, seat in found]
        return found

    def _presuming(self, subject: Phrase, seat: str, before: "Scene") -> "Scene":
        """When nothing else tells who "I" is, the likely speaker wins a tie."""
        note = f"{subject.quoted} was taken to be {seat}."
        if (pronoun := _pronoun(subject)) in _THIRD_PERSON:
            is_told = pronoun in before.pronouns or bool(before.actor)
            is_told = is_told or self.mentioned.get(seat, subject.start) < subject.start
            return self if is_told else self.noting(note)
        unnamed = [each for each in self.t.seats if each not in self.mentioned]
        is_i = _pronoun(subject) == "i"
        speaker = unnamed[0] if len(unnamed) == 1 and is_i else self.likely_speaker(self.t)
        if not speaker or len(self.t.seats) > 2 or before.pronouns.keys() & {"i", "you"}:
            return self
        return self.straining(note, 0.15 * ((seat == speaker) != is_i))

    def heroes_called(self, pronoun: str) -> list[str]:
        """The seats whose heroes go by that pronoun."""
        return [seat for seat, each in self.hero_pronouns.items() if each == pronoun != ""]

    def _meant_by(self, subject: Phrase | None) -> Sequence[str]:
        """The seats that a pronoun can mean when it is nobody's moment."""
        pronoun = _pronoun(subject)
        speaker = self.t.own_seat or self.pronouns.get("i")
        heroes = self.heroes_called(pronoun)
        if speaker and pronoun not in ("", "i"):
            return self.others(speaker)
        # In "he plays Zap at Zen", he is not Zen.
        is_named_later = any(subject and self.mentioned.get(e, 0) > subject.start for e in heroes)
        if len(heroes) == 1 and pronoun not in self.pronouns and not is_named_later:
            return heroes
        if known := self.pronouns.get(pronoun) or (pronoun in ("", *_THIRD_PERSON) and self.actor):
            return [known]
        earlier = [seat for seat, at in self.mentioned.items() if subject and at < subject.start]
        if pronoun in _THIRD_PERSON and len(earlier) == 1:
            return earlier
        if pronoun == "i" and (rest := set(self.t.seats) - set(self.pronouns.values())):
            return sorted(rest)
        return self.t.seats

    def _acting(self, subject: Phrase | None, seat: str, likely: str) -> "Scene":
        pronoun = _pronoun(subject)
        bound = self.pronouns | {pronoun: seat} if pronoun else self.pronouns
        scene = replace(self, actor=seat, pronouns=bound)
        # Both players may say "I", but a reading in which one speaker does fits better.
        speaker = self.pronouns.get("i")
        if pronoun and speaker and (speaker == seat) != (pronoun == "i"):
            scene = scene.straining(by=0.25)
        if subject and (name := subject.one("SEAT")) and name.misheard:
            scene = scene.guessing(f"{name.quoted} was heard as seat {seat}.")
            if likely not in ("", seat) and name.matches[0].likeness < 75:
                return scene.doubting(f"{name.quoted} may not be {seat}.")
        return scene


def _pronoun(subject: Phrase | None) -> str:
    if subject is None or subject.one("SEAT"):
        return ""
    if subject.says(*_OPPONENT):
        return "you"
    return next((forms[0] for forms in _PRONOUNS if subject.says(*forms)), "")
