"""How heavy a penalty is, and a game's penalty guide as data, which suggests one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from tablejudge.judge.kernel.entry import Level
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.text import listing

__all__ = ["Circumstance", "Guide", "Infraction", "Sanction", "Severity"]

USUAL_TURNS = 2
_FILLERS = {
    "a",
    "an",
    "the",
    "of",
    "to",
    "in",
    "at",
    "on",
    "for",
    "and",
    "their",
    "was",
    "is",
    "too",
}
_INTELLECT = re.compile(r"ip([1-9]?)")


class Severity(StrEnum):
    """The lightest first."""

    NONE = "no penalty"
    CAUTION = "caution"
    WARNING = "warning"
    INTELLECT = "IP"
    GAME_LOSS = "game loss"
    MATCH_LOSS = "match loss"
    DISQUALIFICATION = "disqualification"

    @property
    def weight(self) -> int:
        return list(Severity).index(self)

    @property
    def loses(self) -> bool:
        return self.weight >= Severity.GAME_LOSS.weight

    @property
    def is_served(self) -> bool:
        """Whether it changes a game, and so waits for the next when it cannot change this one."""
        return self in (Severity.INTELLECT, Severity.GAME_LOSS, Severity.MATCH_LOSS)


_SHORT = {
    "none": Severity.NONE,
    "gl": Severity.GAME_LOSS,
    "ml": Severity.MATCH_LOSS,
    "dq": Severity.DISQUALIFICATION,
}


@dataclass(frozen=True)
class Sanction:
    """A severity as a judge says it: an intellect penalty comes with its turns, as in IP2."""

    severity: Severity
    turns: int = 0

    @classmethod
    def of(cls, severity: Severity) -> Self:
        return cls(severity, USUAL_TURNS * (severity is Severity.INTELLECT))

    @classmethod
    def read(cls, text: str) -> Self:
        if found := _INTELLECT.fullmatch(fold(text)):
            return cls(Severity.INTELLECT, int(found[1] or USUAL_TURNS))
        named = {str(cls.of(each)): each for each in Severity}
        return cls(_SHORT.get(fold(text)) or named[one_of(text, named, "a penalty")])

    def __str__(self) -> str:
        return f"{self.severity}{self.turns or ''}"


@dataclass(frozen=True)
class Circumstance:
    """Something that only the judge can find, and that changes the penalty."""

    name: str
    summary: str
    severity: Severity
    casual: Severity | None = None
    """What it makes the penalty at Casual, if it matters there."""
    professional: Severity | None = None
    next_match: bool = False
    """The penalty is served in the player's next match, and not in the present one."""


@dataclass(frozen=True)
class Infraction:
    name: str
    title: str
    rule: str
    ladder: tuple[Severity, ...]
    """The penalty for a first offence, a second and so on. The last rung repeats."""
    fix: str
    casual: tuple[Severity, ...] = (Severity.NONE,)
    casual_fix: str = "Repair what can be repaired, and explain the rule."
    professional: Severity | None = None
    circumstances: tuple[Circumstance, ...] = ()
    upgrade_from: int = 0
    """The offence of the day from which the penalty is one step heavier."""
    whole_event: bool = False
    """Repeats count over the event, and not by the day."""
    routine: bool = False
    """However heavy the penalty, a floor judge gives it alone."""
    before_play: bool = False
    """It happens before the game, so its penalty is served from the game's start."""
    initials: tuple[str, ...] = ()
    """What judges call it for short, the usual form first."""
    cues: tuple[str, ...] = ()
    """What happened, as a judge might put it. A cue that comes earlier is the surer sign."""

    def circumstance(self, text: str) -> Circumstance:
        named = {each.name: each for each in self.circumstances}
        return named[one_of(text, named, f"a circumstance of {self.title}")]

    def rung(self, earlier: Sequence[Severity], level: Level) -> int:
        """The place on the ladder of a new offence, given the penalties for the earlier ones.

        An earlier offence that got a heavier penalty also counts for the rungs below that penalty.
        """
        ladder, rung = self.casual if level is Level.CASUAL else self.ladder, 0
        for severity in earlier:
            rung = max(rung, ladder.index(severity) if severity in ladder else 0) + 1
        return rung


@dataclass(frozen=True)
class Suggestion:
    sanction: Sanction
    working: tuple[str, ...]
    """How the guide comes to it, a sentence a step."""
    fix: str


@dataclass(frozen=True)
class Guide:
    infractions: tuple[Infraction, ...]
    steps: tuple[Severity, ...]
    """The steps that a repeat climbs, up to the heaviest that it can reach."""
    confirmed_from: Severity
    """The lightest penalty that the head judge must confirm."""
    handling: str
    """The rule on confirming and deviating."""
    minutes: tuple[tuple[str, int], ...] = ()
    """The length of a round by format, the usual format first."""

    def infraction(self, text: str) -> Infraction:
        """Find an infraction by its name, a beginning of it, its initials, or its number."""
        typed = fold(text)
        for fits in (
            [e for e in self.infractions if typed in map(fold, (e.name, e.title, *e.initials))],
            [e for e in self.infractions if text in (e.rule, e.rule.split()[-1])],
            [e for e in self.infractions if typed and fold(e.name).startswith(typed)],
        ):
            if len(fits) > 1:
                names = listing([each.name for each in fits])
                raise UnreadableError(f'"{text}" could be {names}. Say which.')
            if fits:
                return fits[0]
        # What happened only suggests an infraction. Naming it is the judge's ruling.
        if offered := [f"{each.name} ({each.rule})" for each in self.search(text)]:
            raise UnreadableError(f'"{text}" may be {listing(offered)}. Name the infraction.')
        named = {each.name: each for each in self.infractions}
        return named[one_of(text, named, "an infraction")]

    def search(self, text: str) -> list[Infraction]:
        """The infractions that initials, part of a name or an account fit, the likeliest first."""
        typed = _stems(text)

        def fit(each: Infraction) -> tuple[float, int]:
            if fold(text) in map(fold, each.initials) or text.strip() == each.rule.split()[-1]:
                return len(typed) + 1, 0
            phrases = map(_stems, (*each.cues, each.title, *each.initials))
            return max((_shared(typed, words), -place) for place, words in enumerate(phrases))

        fits = sorted(((fit(e), -n, e) for n, e in enumerate(self.infractions)), reverse=True)
        return [each for (words, _), _, each in fits if words and 2 * words > fits[0][0][0]]

    def suggest(
        self, infraction: Infraction, level: Level, found: Circumstance | None, earlier: int
    ) -> Suggestion:
        casual = level is Level.CASUAL
        ladder = infraction.casual if casual else infraction.ladder
        severity = ladder[0]
        where = "at Casual" if casual else f"({infraction.rule})"
        working = [f"{infraction.title} {where}: {Sanction.of(severity)}."]

        def move(to: Severity | None, why: str) -> None:
            nonlocal severity
            if to and to is not severity:
                severity = to
                working.append(f"{why}: {Sanction.of(to)}.")

        professional = level is Level.PROFESSIONAL
        if professional and not found:
            move(infraction.professional, "At Professional")
        if found:
            usual = professional and found.professional
            move(found.casual if casual else usual or found.severity, found.summary)
        repeat = f"Offence {earlier + 1} of the {'event' if infraction.whole_event else 'day'}"
        climbed = ladder[min(earlier, len(ladder) - 1)]
        if climbed is not ladder[0] and climbed.weight > severity.weight:
            move(climbed, repeat)
        if not casual and 0 < infraction.upgrade_from <= earlier + 1:
            above = [step for step in self.steps if step.weight > severity.weight]
            move(above[0] if above else None, f"{repeat}, so one step up")
        if len(working) > 1:
            working[0] = f"{infraction.title} {where}: usually {Sanction.of(ladder[0])}."
        fix = infraction.casual_fix if casual else infraction.fix
        return Suggestion(Sanction.of(severity), tuple(working), fix)

    def needs_confirming(self, infraction: Infraction, level: Level, severity: Severity) -> bool:
        heavy = severity.weight >= self.confirmed_from.weight
        return heavy and level is not Level.CASUAL and not infraction.routine


def _stems(text: str) -> list[str]:
    words = [fold(each) for each in re.split(r"[\s-]+", text[:200])]
    words = [each for each in words if each not in _FILLERS] or words
    return [re.sub(r"(?<=...)(ing|ed|es|e|s)$", "", each) for each in words if each]


def _shared(typed: Sequence[str], words: Sequence[str]) -> int:
    """How many typed words are in a phrase. The last may not have been typed to its end."""
    begun = bool(typed) and typed[-1] not in words and any(e.startswith(typed[-1]) for e in words)
    return len(set(typed) & set(words)) + begun
