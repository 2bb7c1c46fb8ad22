"""A match's penalties: giving one by the guide, and reading back those that stand."""

from dataclasses import dataclass
from dataclasses import replace as evolved

from msgspec.structs import replace

from tablejudge.judge.desk import match as matches
from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.corrections.rewind import CannotError
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.rulings.desk_line import DeskLine
from tablejudge.judge.desk.rulings.penalty_policy import Advice, Policy
from tablejudge.judge.desk.tournament.match_context import Offence, Strike
from tablejudge.judge.kernel import penalties
from tablejudge.judge.kernel.declaration import Clause, Declaration, number
from tablejudge.judge.kernel.entry import Entry, Finding, Kind, Level, Outcome, Recorder, Role
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import NOBODY, Ended
from tablejudge.judge.kernel.guide import Sanction
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.notation.lines import REASON

MAX_EARLIER = 99


@dataclass(frozen=True)
class Weighed:
    said: Declaration
    """With its level and its count of repeats written in, so that it needs no ledger again."""
    why_head_judge: str = ""
    findings: tuple[Finding, ...] = ()


def policy_of(match: Match) -> Policy | None:
    """A match that is part of no tournament is advised as a Competitive one."""
    guide, level = match.referee.game.sheet.guide, match.timeline.setup.level
    zone, doubts = match.tournament.time_zone, match.tournament.doubts
    return Policy(guide, level or Level.COMPETITIVE, zone, doubts) if guide else None


def offences(match: Match, *, carried: bool = False) -> list[Offence]:
    """The penalties given in this match or, with `carried`, those brought into it."""
    standing = filter(match.timeline.stands, match.docket.penalties)
    return [each for number in standing for each in _offences_of(match, number, carried)]


def struck(match: Match) -> list[Offence]:
    """The penalties that were given in this match and then struck."""
    timeline, found = match.timeline, dict[tuple[str, str, int], Offence]()
    given = {str(number): number for number in match.docket.penalties}
    for entry in timeline.entries if given else ():
        said = entry.line.full
        if not (said and entry.applied and verbs.says(said, verbs.STRIKE)):
            continue
        if number := given.get("".join(said.objects)):
            strike = Strike(entry.time, entry.recorder, said.single(REASON))
            found |= {e.key: evolved(e, strike=strike) for e in _offences_of(match, number)}
    # A strike can itself be undone.
    standing = {each.key for each in offences(match)}
    return [each for key, each in found.items() if key not in standing]


def _offences_of(match: Match, number: EntryNumber, carried: bool = False) -> list[Offence]:
    timeline = match.timeline
    entry = timeline[number]
    said, first = entry.line.full, timeline[timeline.lives(entry)[-1]]
    assert said
    seats, infraction = penalties.offenders(said, timeline.setup.names)
    return [
        Offence(
            match.tournament.players.get(seat, seat),
            infraction,
            Sanction.read(said.single("level")),
            first.time,
            entry.recorder,
            said.single(REASON),
            said.single("circumstance"),
            said.has("next"),
            seat=seat,
            entry=entry.number,
        )
        for seat in seats
        if said.has("carried") == carried
    ]


def ended_at(match: Match) -> int:
    """When the match's result was first recorded, or 0 if it has none."""
    timeline = match.timeline
    for entry in timeline.lineage(timeline.last) if timeline.state.winner else ():
        if any(isinstance(fact, Ended) for fact in entry.facts):
            return timeline[timeline.lives(entry)[-1]].time
    return 0


def record_of(match: Match, seat: str) -> list[Offence]:
    """All of that seat's player's penalties, here and in the rest of the event."""
    elsewhere, player = match.tournament.elsewhere, match.tournament.players.get(seat, seat)
    if elsewhere is None:
        raise LookupError("the event's ledger was not fetched for this line")
    return [each for each in (*elsewhere, *offences(match)) if each.player == player]


def advise(
    match: Match, seat: str, infraction: str, circumstance: str = "", earlier: int | None = None
) -> Advice:
    policy = policy_of(match)
    if policy is None:
        title = match.referee.game.sheet.title
        raise UnreadableError(f"{title} has no penalty guide, so the judge names the penalty.")
    record = record_of(match, seat) if earlier is None else []
    return policy.advise(infraction, circumstance, record, matches.now(), earlier)


def weigh(match: Match, said: Declaration, *, settled: bool = False) -> Weighed:
    """Check a penalty against the guide, and write its level and its count of repeats into it.

    A `settled` line has been weighed before, so if it states no count there were no repeats.
    """
    seats, infraction = penalties.offenders(said, match.timeline.setup.names)
    policy, level = policy_of(match), said.single("level")
    if policy is None or said.has("carried"):
        if not level or said.has("circumstance") or said.has("earlier"):
            raise UnreadableError("No guide applies here. Name the penalty: `; level warning`.")
        return Weighed(said, "A carried penalty is the head judge's to enter." * bool(policy))

    earlier = 0 if settled else None
    if said.has("earlier"):
        earlier = number(said.single("earlier"), "`earlier`", MAX_EARLIER)
    advice, *others = (
        advise(match, seat, infraction, said.single("circumstance"), earlier) for seat in seats
    )
    suggested = advice.suggestion.sanction
    if any(each.suggestion.sanction != suggested for each in others):
        raise CannotError("Their records differ, and so do their penalties. Give each a line.")
    given = Sanction.read(level) if level else suggested
    findings: tuple[Finding, ...] = ()
    if objection := policy.objection(advice, given, said.single(REASON)):
        if match.timeline.setup.level:
            raise CannotError(objection)
        findings = (Finding(Outcome.LEGAL, objection, policy.guide.handling),)
    findings += tuple(Finding(Outcome.LEGAL, each, audience=NOBODY) for each in policy.doubts)

    counted = advice.earlier or any(e.infraction == advice.infraction.name for e in offences(match))
    clauses = (
        Clause("level", (str(given),)),
        *[Clause("circumstance", (advice.circumstance,))] * bool(advice.circumstance),
        *[Clause("earlier", (str(advice.earlier),))] * bool(counted),
        *[Clause("next")] * (said.has("next") or advice.next_match),
        *(each for each in said.clauses if each.name == REASON),
    )
    objects = (*seats[:-1], f"{seats[-1]} {advice.infraction.name}")
    settled_line = replace(said, objects=objects, clauses=clauses)
    return Weighed(settled_line, policy.why_head_judge(advice, given), findings)


def check_count(match: Match, said: Declaration, who: Recorder) -> None:
    """Only the head judge may count fewer offences than the ledger, as that lightens a penalty."""
    if not said.has("earlier") or who.role is Role.HEAD_JUDGE or not policy_of(match):
        return
    seats, infraction = penalties.offenders(said, match.timeline.setup.names)
    stated = number(said.single("earlier"), "`earlier`", MAX_EARLIER)
    for seat in seats:
        if stated < (counted := advise(match, seat, infraction).earlier):
            raise CannotError(
                f"The ledger counts {counted} for {seat}, and only the head judge may count fewer."
            )


def give(line: DeskLine) -> Entry:
    """Give a penalty outside any dispute."""
    match, who = line.match, line.who
    check_count(match, line.said, who)
    weighed = weigh(match, line.said)
    if weighed.why_head_judge and who.role is not Role.HEAD_JUDGE:
        raise CannotError(f"{weighed.why_head_judge} Open a dispute, and propose it there.")
    last = match.timeline.last
    decision = match.decide(weighed.said, who, last, match.timeline.next)
    kind = Kind.PLAY if decision.applied else Kind.DESK
    return match.record(
        kind, who, line.forms, decision.with_warnings(weighed.findings), request=line.request
    )
