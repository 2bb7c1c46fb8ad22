"""The report of a dispute: one HTML page, made only of the messages that its reader may have."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo

from google.protobuf.timestamp_pb2 import Timestamp
from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.inquiry import audit, compare, discrepancy, explain, outline
from tablejudge.judge.desk.match import ENGINE, Match, now
from tablejudge.judge.desk.rulings.docket import Dispute
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import JUDGE
from tablejudge.judge.kernel.entry import Entry, Kind, Outcome
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.kernel.state import key
from tablejudge.judge.notation.lines import NESTED
from tablejudge.judge.service.evidence import chart
from tablejudge.judge.service.mapping import docket_messages, inquiry_messages, match_messages
from tablejudge.v1 import docket_pb2
from tablejudge.v1 import match_pb2 as pb

_ENUMS = {
    "outcome": pb.Outcome.DESCRIPTOR,
    "role": pb.Role.DESCRIPTOR,
    "dispute_stage": docket_pb2.DisputeStage.DESCRIPTOR,
}


def report(name: str, match: Match, dispute: Dispute, viewer: Viewer, head: pb.Receipt) -> str:
    timeline, sheet = match.timeline, match.referee.game.sheet
    end = dispute.closed or timeline.last
    branch, disputed = _disputed(match, dispute, end)
    disputed = [entry for entry in disputed if _is_shown(entry, viewer)]
    ruled = [e for e in timeline.entries[end:] if e.ruling == end and dispute.closed]
    corrections = [*timeline.entries[dispute.number : end], *ruled]
    touched = _touched(match, dispute, branch, corrections, viewer)
    start = min((entry.parent for entry in (*disputed[:1], *touched)), default=end)
    lines = [entry for entry in branch if entry.number > start and _is_shown(entry, viewer)]
    after = ruled[-1].number if ruled else end
    taken_back = {old.number: e.number for e in corrections for old in _removed_by(match, e)}
    earlier = [timeline[n] for n in sorted(taken_back) if timeline[n] not in lines]
    heard = [e for e in timeline.entries[dispute.number - 1 : end] if _is_heard(e)]
    docket = docket_messages.docket(match, viewer)
    audited = audit.audit(match, [e for e in branch if e.number > start], viewer)
    sightings = discrepancy.Reconciler(match, branch, viewer).sightings()
    charted, scores = _scores(match, branch, ruled)
    svg = explain.drawing(match, start, viewer)
    zone = ZoneInfo(match.tournament.time_zone) if match.tournament.time_zone else None

    def told(entries: Sequence[Entry]) -> list[pb.Entry]:
        return [match_messages.entry(match, each, viewer) for each in entries]

    def clock(time: Timestamp, form: str = "%H:%M:%S") -> str:
        return f"{datetime.fromtimestamp(time.seconds, UTC).astimezone(zone):{form}}"

    return _template().render(
        name=name,
        sheet=sheet,
        match=match_messages.match(name, timeline.opening, viewer),
        level=timeline.setup.level,
        docket=docket,
        dispute=next(each for each in docket.disputes if each.number == dispute.number),
        position=match_messages.state(match, start, viewer),
        map=svg and b64encode(svg.encode()).decode(),
        lines=told(lines),
        taken_back=taken_back,
        replaced=told([entry for entry in earlier if _is_shown(entry, viewer)]),
        disputed=[each.number for each in disputed],
        working={
            seat: [
                match_messages.working(change)
                for change in explain.history(
                    match, branch[-1].number, key(seat, sheet.score), viewer
                )
                if change.entry > start
            ]
            for seat in timeline.setup.names
        },
        first_illegal=audited.first_illegal and audited.first_illegal.number,
        dependents=[each.recorded.number for each in audited.dependents if each.recorded],
        untraced=audited.untraced,
        discrepancies=[inquiry_messages.discrepancy(e) for e in sightings if e.entry > start],
        doubts=match_messages.doubts(explain.doubts(match, branch[-1].number, viewer, ())),
        heard=told(heard),
        ruled=told(ruled),
        changed=compare.differences(
            match, timeline.state_at(end), timeline.state_at(after), viewer
        ),
        result=match_messages.state(match, after, viewer),
        chart=chart.chart(charted, scores),
        head=head,
        reader=" ".join(filter(None, (viewer.who.role, viewer.who.seat, viewer.who.name))),
        sees_all=viewer.sees_all,
        made=match_messages.time(now()),
        engine=ENGINE,
        clock=clock,
    )


def _disputed(match: Match, dispute: Dispute, end: EntryNumber) -> tuple[list[Entry], list[Entry]]:
    """The branch that was ruled on, and its disputed lines as any amends have left them."""
    timeline = match.timeline
    branch = list(timeline.lineage(end))[::-1]
    if not dispute.first:  # They were recorded once it was open.
        return branch, [e for e in branch if e.kind is Kind.PLAY and e.number > dispute.number]
    for among in (branch, outline.line(timeline, dispute.last)):
        named = [
            place
            for place, entry in enumerate(among)
            if entry.is_move
            if any(dispute.first <= number <= dispute.last for number in timeline.lives(entry))
        ]
        if named:
            return among, [e for e in among[named[0] : named[-1] + 1] if e.is_move]
    return branch, []


def _removed_by(match: Match, entry: Entry) -> list[Entry]:
    """The lines that a rewind or an amend took out, apart from those that it recorded again."""
    timeline = match.timeline
    if not (left := timeline.taken_back_by(entry)):
        return []
    followers = [e for e in timeline.entries[entry.number :] if e.amendment == entry.number]
    if verbs.says(entry.line.full, verbs.AMEND) and not entry.setup:
        followers = followers[1:]  # The first is the corrected line.
    kept = {each.replaces for each in followers if each.applied}
    return [each for each in left if each.applied and each.number not in kept]


def _touched(
    match: Match, dispute: Dispute, branch: list[Entry], corrections: list[Entry], viewer: Viewer
) -> list[Entry]:
    """The lines of the branch that the ruling reaches, which may come before the disputed ones.

    They are those that it rewinds or amends, or proposes to, and for a penalty the offender's
    latest illegal line since the dispute before this one.
    """
    timeline, numbers, offenders = match.timeline, set[int](), set[str]()
    for entry in corrections:
        if entry.applied and entry.kind in (Kind.REWIND, Kind.AMEND):
            numbers |= {each.number for each in timeline.taken_back_by(entry)}
    for step in dispute.steps:
        # Every viewer is told this form of a step, which names an entry by its number.
        told = timeline[step].line.public
        words = told.single(NESTED).partition(";")[0].split() if told else []
        if words[:2] == [JUDGE, verbs.REWIND.name]:
            numbers |= {int(word) for word in words if word.isdecimal()}
        elif words[:2] == [JUDGE, verbs.PENALTY.name]:
            offenders |= set(words)
    since = max((e.closed for e in match.docket.disputes if e.number < dispute.number), default=0)
    illegal = {
        entry.line.full.actor: entry
        for entry in branch
        if entry.number > since and entry.applied and entry.is_move and entry.line.full
        if (verdict := redaction.redact_line(entry, viewer).verdict)
        if verdict.outcome is Outcome.ILLEGAL
    }
    reached = [entry for entry in branch if numbers.intersection(timeline.lives(entry))]
    return [*reached, *(entry for seat, entry in illegal.items() if seat in offenders)]


def _is_shown(entry: Entry, viewer: Viewer) -> bool:
    return entry.is_move and redaction.redact_line(entry, viewer).verdict is not None


def _is_heard(entry: Entry) -> bool:
    return entry.applied and entry.kind in (Kind.DESK, Kind.LOOK, Kind.AMEND)


def _scores(
    match: Match, branch: list[Entry], ruled: list[Entry]
) -> tuple[list[int], dict[str, list[int]]]:
    """From the position to the end of the ruling. A rewind shows as a jump."""
    moved = [e for e in branch if e.applied and (e.is_move or e.setup)]
    first = max(n for n, entry in enumerate(moved) if entry.kind is not Kind.PLAY)
    charted = [*moved[first:], *(e for e in ruled if e.kind is not Kind.DESK)]
    sheet = match.referee.game.sheet
    scores: dict[str, list[int]] = {seat: [] for seat in match.timeline.setup.names}
    for _, _, state in outline.walk(match.timeline, charted):
        for seat, own in scores.items():
            name = key(seat, sheet.score)
            own.append(state.values.get(name, len(state.zones.get(name, ()))))
    return [entry.number for entry in charted], scores


def _word(value: int, kind: str) -> str:
    """An enum's value as the notation has it."""
    return (
        _ENUMS[kind].values_by_number[value].name.lower().removeprefix(f"{kind}_").replace("_", " ")
    )


def _cards(zone: pb.Zone) -> str:
    names = Counter(f"{c.name} [{', '.join(c.notes)}]" if c.notes else c.name for c in zone.cards)
    told = [f"{count} {name}" if count > 1 else name for name, count in names.items()]
    unseen = zone.count - len(zone.cards)
    return " + ".join([*told, *[f"{unseen} unseen"] * bool(unseen)]) if told else str(zone.count)


@cache
def _template() -> Template:
    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"word": _word, "cards": _cards}
    pages.globals |= {"box": chart}
    return pages.get_template("report.html")
