"""Carrying the penalties that are due at a table into its match, and out again if struck."""

from collections import Counter
from collections.abc import Collection, Sequence

from tablejudge.judge.desk import declare, verbs
from tablejudge.judge.desk.match import Match, now
from tablejudge.judge.desk.rulings import ledger
from tablejudge.judge.desk.tournament.match_context import Offence
from tablejudge.judge.kernel.declaration import JUDGE, Clause, Declaration
from tablejudge.judge.kernel.entry import Entry, Kind, Line, Recorder, Role
from tablejudge.judge.kernel.penalties import FROM_THE_START
from tablejudge.judge.kernel.sheet import Verb
from tablejudge.judge.notation import lines

_JUST_GIVEN = 120_000_000
"""In microseconds. A penalty that is younger than this cannot have been served by hand yet."""
_NO_PLAY = (Kind.DESK, Kind.LOOK)


def carry_in(match: Match, due: Sequence[Offence], *, from_now: bool = False) -> None:
    seats = {player: seat for seat, player in match.tournament.players.items()}
    for group in _groups(match, due):
        worst = max(group, key=lambda each: each.sanction.severity.weight)
        *others, last = sorted({seats[each.player] for each in group})
        since = (FROM_THE_START,) if not from_now and _may_be_under_way(match, worst) else ()
        clauses = (Clause("level", (str(worst.sanction),)), Clause("carried", since))
        objects = (*others, f"{last} {worst.infraction}")
        who = Recorder(Role.JUDGE, worst.judge.id, name=worst.judge.title)
        _declare(match, verbs.PENALTY, objects, clauses, who)


def missing(match: Match, due: Sequence[Offence]) -> list[Offence]:
    """The penalties that are due at the table and that its match has not taken in."""
    return _without(_wanted(match, due), ledger.offences(match, carried=True))


def unfounded(match: Match, due: Sequence[Offence]) -> list[Offence]:
    """The penalties that the tournament carried in and that are not due there any more.

    One that came after the match's result has changed nothing there, and is left out.
    """
    left = _without(_carried_by_tournament(match), _wanted(match, due))
    return [each for each in left if not 0 < ledger.ended_at(match) < each.time]


def bring_up_to_date(match: Match, due: Sequence[Offence]) -> bool:
    """Make a match that nobody has begun carry just what is due. Say whether it changed.

    A match that has begun is left to a judge, because the players have acted on its record.
    """
    if not (missing(match, due) or unfounded(match, due)) or _has_begun(match):
        return False
    reason = (Clause(lines.REASON, ("the event's ledger changed",)),)
    for number in sorted({each.entry for each in _carried_by_tournament(match)}, reverse=True):
        _declare(match, verbs.STRIKE, (str(number),), reason, match.timeline[number].recorder)
    carry_in(match, due)
    return True


def take_in(match: Match, due: Sequence[Offence], entries: Collection[int]) -> list[Offence]:
    """Give a match in play the penalties that a judge has just given for it, and return them.

    `entries` are theirs in the tournament's log.
    """
    given = [e for e in missing(match, due) if not (e.seat or e.deferred) and e.entry in entries]
    if match.timeline.state.winner:
        return []
    carry_in(match, given, from_now=True)
    return [each for each in given if each not in missing(match, due)]


def _groups(match: Match, due: Sequence[Offence]) -> list[list[Offence]]:
    """Group the penalties into the lines that will declare them.

    A penalty that every player has goes in one line, because it then cancels out.
    """
    players = sorted(match.tournament.players.values())
    losses = [each for each in due if each.sanction.severity.loses]
    alike: dict[object, list[Offence]] = {}
    for each in due:
        if each not in losses:
            alike.setdefault((each.infraction, each.sanction, each.round), []).append(each)
    groups = []
    for same in alike.values():
        groups += [same] if sorted(e.player for e in same) == players else [[e] for e in same]
    everyone_loses = sorted({each.player for each in losses}) == players
    return groups + ([losses] if everyone_loses else [[each] for each in losses])


def _wanted(match: Match, due: Sequence[Offence]) -> list[Offence]:
    """The penalties that the match should carry: one for each player in each group."""
    return [each for group in _groups(match, due) for each in {e.player: e for e in group}.values()]


def _without(offences: Sequence[Offence], others: Sequence[Offence]) -> list[Offence]:
    """A carried line does not name its source, so penalties are paired off by player and kind."""
    spare, left = Counter((each.player, each.sanction.severity.loses) for each in others), []
    for each in offences:
        kind = each.player, each.sanction.severity.loses
        spare[kind] -= 1
        if spare[kind] < 0:
            left.append(each)
    return left


def _may_be_under_way(match: Match, offence: Offence) -> bool:
    """Whether the players may have begun to serve it before anybody recorded their table."""
    guide = match.referee.game.sheet.guide
    before_play = guide is not None and guide.infraction(offence.infraction).before_play
    return offence.deferred or before_play or now() - offence.time > _JUST_GIVEN


def _carried_by_tournament(match: Match) -> list[Offence]:
    carried = ledger.offences(match, carried=True)
    return [each for each in carried if _is_tournaments(match, match.timeline[each.entry])]


def _is_tournaments(match: Match, entry: Entry) -> bool:
    """Whether `_declare` made an entry. Nobody sent it, so it has no request id."""
    first = match.timeline[match.timeline.lives(entry)[-1]]
    said = first.line.full
    ours = said is not None and (said.has("carried") or verbs.says(said, verbs.STRIKE))
    return ours and first.recorder.role is Role.JUDGE and not (first.request or first.ruling)


def _has_begun(match: Match) -> bool:
    changes = (e for e in match.timeline.entries[1:] if e.applied and e.kind not in _NO_PLAY)
    docket = match.docket
    return bool(docket.signed or docket.dispute) or not all(
        _is_tournaments(match, e) for e in changes
    )


def _declare(
    match: Match, verb: Verb, objects: tuple[str, ...], clauses: tuple[Clause, ...], who: Recorder
) -> None:
    said = Declaration(JUDGE, verb.name, objects, clauses)
    declare.carry_out(match, said, verb, who, Line(lines.write(said), full=said))
