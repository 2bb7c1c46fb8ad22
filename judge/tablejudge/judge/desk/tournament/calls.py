"""The call log: what a call earns, its summary, and the tables to check next."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tablejudge.judge.desk import declare, verbs
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.rulings import clocks
from tablejudge.judge.desk.tournament.log import Called, CallKind
from tablejudge.judge.desk.tournament.match_context import Offence
from tablejudge.judge.desk.tournament.state import Call, Referral, Round, Tournament
from tablejudge.judge.kernel.entry import Recorder, Role
from tablejudge.judge.notation.lines import REASON

_ANSWERED = "Answered on the floor"


@dataclass(frozen=True)
class Count:
    round: int
    kind: CallKind
    calls: int
    seconds: int
    minutes: int


@dataclass(frozen=True)
class Logged:
    """A call with what came of it."""

    call: Call
    penalties: Sequence[Offence] = ()
    referrals: Sequence[Referral] = ()
    struck: Sequence[Offence] = ()


def earned(event: Tournament, round_: Round, kind: CallKind, seconds: int) -> int:
    """A pause of a minute or less earns nothing, unless it was a deck check (TRP 3.2)."""
    is_check = kind is CallKind.DECK_CHECK
    if seconds <= 60 and not is_check:
        return 0
    return min(
        clocks.earned(seconds, event.clock(round_).minutes, deck_check=is_check), clocks.MAX_MINUTES
    )


def logged(event: Tournament, calls: Iterable[Call]) -> list[Logged]:
    referrals: dict[int, list[Referral]] = {}
    for each in event.referrals.values():
        referrals.setdefault(each.referred.call, []).append(each)
    found = []
    for call in calls:
        own = referrals.get(call.entry, [])
        given = (*call.called.penalties, *(e.decided.penalty for e in own if e.decided))
        standing = [event.offences[n] for n in given if n in event.offences]
        struck = [event.struck[n] for n in given if n in event.struck]
        found.append(Logged(call, standing, own, struck))
    return found


def disputes(
    match: Match, name: str, round_: int, table: int, ledger: Sequence[Offence]
) -> Iterator[Logged]:
    """A recorded match's disputes, as calls.

    One that its seat withdrew took no judge, and one that was answered on the floor is no
    call of its own.
    """
    timeline = match.timeline
    own = [e for e in ledger if e.seat and (e.round, e.table) == (round_, table)]
    for dispute in match.docket.disputes:
        opening, closing = timeline[dispute.number], dispute.closed and timeline[dispute.closed]
        ruling = closing.line.full if closing else None
        if ruling and (not verbs.says(ruling, verbs.APPLY) or ruling.single(REASON) == _ANSWERED):
            continue
        steps = [
            e for e in timeline.entries[dispute.closed :] if ruling and e.ruling == dispute.closed
        ]
        penalties = [each for each in own if each.time in {step.time for step in steps}]
        said = [each.line.full for each in steps if each.line.full]
        notes = (each.single(REASON) for each in (opening.line.full, ruling) if each)
        called = Called(
            round_,
            table,
            CallKind.PENALTY if penalties else CallKind.OTHER,
            " ".join(filter(None, notes)),
            clocks.seconds(ruling.single("took")) if ruling else 0,
            sum(int(each.objects[0]) for each in said if verbs.says(each, verbs.EXTEND)),
        )
        judge = dispute.proposer or (closing or opening).recorder
        by_judge = judge if judge.role not in (Role.SEAT, Role.TABLE_SCREEN) else None
        yield Logged(
            Call(dispute.number, opening.time, by_judge, called, name),
            [each for each in penalties if not each.strike],
            struck=[each for each in penalties if each.strike],
        )


def answer(match: Match, time: int, who: Recorder) -> None:
    """End the players' own call for a judge, unless a ruling or an appeal is under way in it."""
    if (dispute := match.docket.dispute) and not (dispute.steps or dispute.appeal):
        opening = match.timeline[dispute.number]
        if not opening.recorder.judges and opening.time <= time:
            declare.declare(match, f"judge apply; took 0:00; reason {_ANSWERED}", who)


def summary(calls: Sequence[Logged]) -> list[Count]:
    groups: dict[tuple[int, CallKind], list[Called]] = {}
    for each in (logged.call.called for logged in calls):
        groups.setdefault((each.round, each.kind), []).append(each)
    counts = [
        Count(*key, len(same), sum(e.seconds for e in same), sum(e.minutes for e in same))
        for key, same in groups.items()
    ]
    return sorted(counts, key=lambda each: (each.round, list(CallKind).index(each.kind)))


def pick(event: Tournament, round_: Round, tables: Iterable[int], count: int) -> list[int]:
    """Tables at random, beginning with those that have the fewest players checked so far."""
    checked = Counter(
        player
        for each in (call.called for call in event.calls.values())
        if each.kind is CallKind.DECK_CHECK and each.table in event.rounds[each.round].tables
        for player in event.rounds[each.round].tables[each.table].players
    )
    shuffled = list(tables)
    secrets.SystemRandom().shuffle(shuffled)
    shuffled.sort(key=lambda table: sum(each in checked for each in round_.tables[table].players))
    return sorted(shuffled[:count])
