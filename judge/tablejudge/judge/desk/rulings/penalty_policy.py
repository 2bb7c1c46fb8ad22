"""Weighing a penalty against the guide: what it suggests, and who may give what."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from tablejudge.judge.desk.tournament.match_context import Offence
from tablejudge.judge.kernel.entry import Level
from tablejudge.judge.kernel.guide import Guide, Infraction, Sanction, Severity, Suggestion


@dataclass(frozen=True)
class Advice:
    infraction: Infraction
    circumstance: str
    earlier: int
    suggestion: Suggestion
    needs_head_judge: bool
    """Whether the head judge must confirm the suggested penalty."""
    repeats: tuple[Offence, ...]
    next_match: bool
    """The circumstance puts the penalty in the player's next match."""


def severities(level: Level) -> list[Severity]:
    """The penalties that exist at a level, the lightest first."""
    lacking = (Severity.WARNING, Severity.INTELLECT) if level is Level.CASUAL else ()
    return [each for each in Severity if each not in lacking]


@dataclass(frozen=True)
class Policy:
    guide: Guide
    level: Level
    time_zone: str = ""
    doubts: Sequence[str] = ()
    """Why the player's record may be incomplete. Every suggestion repeats these."""

    def repeats(self, infraction: Infraction, record: Iterable[Offence], now: int) -> list[Offence]:
        """One player's earlier offences that count against a new one, oldest first."""
        any_day = infraction.whole_event or not self.time_zone
        same = [
            each
            for each in record
            if each.infraction == infraction.name
            and (each.sanction.severity is not Severity.NONE or self.level is Level.CASUAL)
            and (any_day or self._day(each.time) == self._day(now))
        ]
        return sorted(same, key=lambda each: each.time)

    def advise(
        self,
        infraction: str,
        circumstance: str,
        record: Iterable[Offence],
        now: int,
        earlier: int | None = None,
    ) -> Advice:
        """`earlier` is a judge's own count of the offences, in place of the record's."""
        named = self.guide.infraction(infraction)
        found = named.circumstance(circumstance) if circumstance else None
        repeats = tuple(self.repeats(named, record, now))
        if earlier is None:
            earlier = named.rung([each.sanction.severity for each in repeats], self.level)
        suggestion = self.guide.suggest(named, self.level, found, earlier)
        suggestion = replace(suggestion, working=(*suggestion.working, *self.doubts))
        heavy = self.guide.needs_confirming(named, self.level, suggestion.sanction.severity)
        name, next_match = (found.name, found.next_match) if found else ("", False)
        return Advice(named, name, earlier, suggestion, heavy, repeats, next_match)

    def why_head_judge(self, advice: Advice, given: Sanction) -> str:
        """Why a floor judge cannot give it alone, or "" if they can."""
        suggested = advice.suggestion.sanction
        if given != suggested:
            return f"The guide suggests {suggested}, and only the head judge may deviate from it."
        return f"The head judge confirms {given} before it is given." * advice.needs_head_judge

    def objection(self, advice: Advice, given: Sanction, reason: str) -> str:
        """Why nobody may give it like this, or "" if it is in order."""
        suggested = advice.suggestion.sanction
        if given.severity not in severities(self.level):
            return f"Casual has no warnings and no intellect penalties. It suggests {suggested}."
        if given != suggested and not reason:
            return f"The guide suggests {suggested}, and a deviation needs a reason."
        return ""

    def _day(self, time: int) -> date:
        return datetime.fromtimestamp(time / 1e6, ZoneInfo(self.time_zone)).date()
