"""Weighing a penalty that is given away from any recorded match."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tablejudge.judge.desk import registry
from tablejudge.judge.desk.match import Match, now
from tablejudge.judge.desk.rulings.penalty_policy import Advice, Policy
from tablejudge.judge.desk.tournament.log import Penalised, Referred
from tablejudge.judge.desk.tournament.match_context import Offence
from tablejudge.judge.desk.tournament.state import Round, Tournament, TournamentError
from tablejudge.judge.kernel.entry import Recorder, Role
from tablejudge.judge.kernel.guide import Sanction, Severity
from tablejudge.judge.kernel.penalties import TimeCalled


@dataclass(frozen=True)
class Asked:
    """A penalty in the judge's words. Only the player has been looked up."""

    player: str
    infraction: str
    circumstance: str
    level: str
    reason: str
    next_match: bool


@dataclass(frozen=True)
class Progress:
    """What a table's recorded match knows that the floor may not."""

    has_result: bool = False
    time_called: bool = False


def progress(match: Match) -> Progress:
    t = match.referee.table(match.timeline.state)
    return Progress(t.over, bool(t.all(TimeCalled)))


@dataclass(frozen=True)
class Weighed:
    given: Penalised
    """It is deferred if the judge or the guide puts it in the next match."""
    advice: Advice | None = None
    objection: str = ""
    why_head_judge: str = ""

    def change(
        self, event: Tournament, who: Recorder, recorded: Progress, call: int = 0
    ) -> Penalised | Referred:
        """The penalty or, if it needs the head judge and this is not they, its referral."""
        if self.objection:
            raise TournamentError(self.objection)
        given = replace(self.given, deferred=_waits(event, self.given, recorded))
        if self.why_head_judge and who.role is not Role.HEAD_JUDGE:
            table = event.rounds[given.round].seated.get(given.player, 0)
            return Referred(given.round, table, self.why_head_judge, given, call)
        return given


def weigh(
    event: Tournament,
    round_: Round,
    asked: Asked,
    ledger: Sequence[Offence],
    doubts: Sequence[str],
) -> Weighed:
    def penalised(infraction: str, given: Sanction, found: str, waits: bool) -> Penalised:
        what = infraction, given.severity, given.turns, found
        return Penalised(round_.number, asked.player, *what, asked.reason, waits)

    if guide := registry.load(event.settings.game).sheet.guide:
        policy = Policy(guide, event.level(round_), event.settings.time_zone, doubts)
        # Another service may have added to the tournament's own log since the ledger was read.
        every = (*(each for each in ledger if each.seat), *event.offences.values())
        record = [each for each in every if each.player == asked.player]
        advice = policy.advise(asked.infraction, asked.circumstance, record, now())
        given = Sanction.read(asked.level) if asked.level else advice.suggestion.sanction
        waits = asked.next_match or advice.next_match
        return Weighed(
            penalised(advice.infraction.name, given, advice.circumstance, waits),
            advice,
            policy.objection(advice, given, asked.reason),
            policy.why_head_judge(advice, given),
        )
    if not asked.infraction or not asked.level or set(asked.infraction) & set(";+#"):
        raise TournamentError(
            "This game has no guide. Name the penalty, and the infraction in words."
        )
    if (given := Sanction.read(asked.level)).severity is Severity.INTELLECT:
        raise TournamentError("This game has no intellect penalty.")
    return Weighed(penalised(asked.infraction, given, "", asked.next_match))


def _waits(event: Tournament, given: Penalised, recorded: Progress) -> bool:
    """Whether a penalty is for the player's next match."""
    severity, round_ = given.severity, event.rounds[given.round]
    if not (severity.is_served or severity.loses):
        return False
    table = round_.seated.get(given.player, 0)
    is_over = given.deferred or event.has_finished(round_, table, now())
    if (is_over and severity.is_served) or recorded.has_result or event.has_moved_on(round_):
        return True
    if recorded.time_called and severity is Severity.GAME_LOSS:
        return True
    # After time, a match loss can still decide this match, but no game is left to change.
    one_game = severity in (Severity.INTELLECT, Severity.GAME_LOSS)
    return one_game and event.is_out_of_time(round_, table, now())
