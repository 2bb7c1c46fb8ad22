"""Public messages. Whatever they say of a match has come through `kernel.redaction`."""

from collections.abc import Iterable
from enum import Enum
from typing import Any

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer as Repeated
from google.protobuf.timestamp_pb2 import Timestamp

from tablejudge.judge.desk import sentences, verbs
from tablejudge.judge.desk.inquiry.explain import Doubt
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Entry, Kind, Role, Verdict
from tablejudge.judge.kernel.facts import Origin, Part
from tablejudge.judge.kernel.game import Panel, Working
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.match import chance
from tablejudge.judge.kernel.redaction import SeenCards, SeenLine, SeenStep, Viewer
from tablejudge.judge.kernel.sheet import Seen, Sheet, Verb
from tablejudge.judge.kernel.state import key, split_key
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.notation import lines
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.mapping.zone_messages import Zones
from tablejudge.judge.service.repository.matches import CachedMatch
from tablejudge.v1 import game_pb2, judge_pb2
from tablejudge.v1 import match_pb2 as pb

_VISIBILITY = {
    Seen.BY_ALL: game_pb2.VISIBILITY_PUBLIC,
    Seen.BY_OWNER: game_pb2.VISIBILITY_OWNER,
    Seen.BY_NOBODY: game_pb2.VISIBILITY_HIDDEN,
}
_KINDS = {each: pb.EntryKind.Value(f"ENTRY_KIND_{each.name}") for each in Kind}
_ORIGINS = {each: pb.Origin.Value(f"ORIGIN_{each.name}") for each in Origin}
_ROLES = {each: pb.Role.Value(f"ROLE_{each.name}") for each in Role}


def enum(prefix: str, member: Enum | str | None) -> Any:
    """Protobuf takes an enum's value by name, and ours have the same names."""
    name = member.name if isinstance(member, Enum) else (member or "unspecified").upper()
    return f"{prefix}_{name}"


def time(microseconds: int) -> Timestamp:
    seconds, rest = divmod(microseconds, 1_000_000)
    return Timestamp(seconds=seconds, nanos=rest * 1000)


def receipt(cached: CachedMatch, at: EntryNumber = NO_ENTRY) -> pb.Receipt:
    message = pb.Receipt()
    fill_receipt(message, cached, at or cached.match.timeline.last)
    return message


def fill_receipt(message: pb.Receipt, cached: CachedMatch, at: EntryNumber) -> None:
    message.entry, message.hash = at, cached.hash(at)
    message.revision = cached.match.timeline.revision_at(at)


def match(name: str, first: Entry, viewer: Viewer) -> pb.Match:
    assert first.setup
    setup = redaction.redact_setup(first.setup, viewer)
    return pb.Match(
        name=name,
        setup=pb.Setup(
            game=setup.game,
            seats=[pb.Seat(name=s.name, hero=s.hero, deck=s.deck) for s in setup.seats],
            policy=enum("POLICY", setup.policy),
            dealt=setup.dealt,
            rules=setup.rules,
            options=dict(setup.options),
            documents={each.name: "\n".join(each.lines) for each in setup.documents},
            deal_after_nonces=setup.after_nonces,
            level=enum("LEVEL", setup.level),
        ),
        create_time=time(first.time),
        seed_commitment=chance.commitment(first.setup.salt, first.setup.seed)
        if setup.dealt
        else "",
        seed_chosen=first.setup.seed_chosen,
    )


def live_match(cached: CachedMatch, viewer: Viewer) -> pb.Match:
    message = match(cached.name, cached.match.timeline.opening, viewer)
    message.receipt.CopyFrom(receipt(cached))
    message.winner = cached.match.timeline.state.winner
    return message


def declaration(said: Declaration, label: str = "") -> pb.Declaration:
    message = pb.Declaration()
    _fill_declaration(message, said, label)
    return message


def _fill_declaration(message: pb.Declaration, said: Declaration, label: str) -> None:
    message.actor, message.verb, message.label = said.actor, said.verb, label
    message.objects.extend(said.objects)
    for clause in said.clauses:
        message.clauses.add(name=clause.name, objects=clause.objects)


def option(of: Match, t: Table, said: Declaration) -> judge_pb2.Option:
    label, details, summary = sentences.offered(of, t, said)
    return judge_pb2.Option(
        text=lines.write(said),
        declaration=declaration(said),
        label=label,
        details=details,
        summary=summary,
    )


def verdict(judged: Verdict | None) -> pb.Verdict:
    if judged is None:
        return pb.Verdict(outcome=pb.OUTCOME_WITHHELD)
    findings = [
        pb.Finding(outcome=enum("OUTCOME", each.outcome), message=each.message, rule=each.rule)
        for each in judged.findings
    ]
    return pb.Verdict(outcome=enum("OUTCOME", judged.outcome), findings=findings)


def parts(terms: Iterable[Part]) -> list[pb.Part]:
    return [
        pb.Part(amount=p.amount, source=p.source, rule=p.rule, entry=p.entry, parts=parts(p.parts))
        for p in terms
    ]


def _add_parts(into: Repeated[pb.Part], terms: Iterable[Part]) -> None:
    for term in terms:
        part = into.add()
        part.amount, part.source, part.rule = term.amount, term.source, term.rule
        if term.entry:
            part.entry = term.entry
        if term.parts:
            _add_parts(part.parts, term.parts)


def _fill_step(message: pb.Step, step: SeenStep) -> None:
    message.cause, message.origin, message.rule = step.cause, _ORIGINS[step.origin], step.rule
    for change in step.changes:
        if isinstance(change, SeenCards):
            cards = message.changes.add().cards
            cards.card, cards.count = change.card, change.count
            cards.from_zone, cards.to_zone = change.source, change.zone
        else:
            value = message.changes.add().value
            value.seat, value.name = split_key(change.key)
            value.before, value.after = change.before, change.after
            _add_parts(value.working, change.working)


def entry(of: Match, stored: Entry, viewer: Viewer, hash: str = "") -> pb.Entry:
    message = pb.Entry()
    fill_entry(message, of, stored, viewer, hash)
    return message


def fill_verdict(message: pb.Entry, _: Match, stored: Entry, viewer: Viewer, hash: str) -> None:
    """Fill in as much of an entry as a brief answer has."""
    _fill_verdict(message, stored, redaction.redact_line(stored, viewer), hash)


def _fill_verdict(message: pb.Entry, stored: Entry, seen: SeenLine, hash: str) -> None:
    message.number, message.applied, message.hash = stored.number, stored.applied, hash
    if talk := seen.said:
        choices = map(lines.BETWEEN_LINES.join, talk.choices)
        message.reading.CopyFrom(
            pb.Reading(
                words=talk.words,
                lines=talk.lines,
                notes=talk.notes,
                choices=choices,
                questions=talk.questions,
                follows=talk.follows,
            )
        )
    if seen.verdict and not seen.verdict.findings:
        message.verdict.outcome = pb.OUTCOME_LEGAL
    else:
        message.verdict.CopyFrom(verdict(seen.verdict))


def fill_entry(message: pb.Entry, of: Match, stored: Entry, viewer: Viewer, hash: str) -> None:
    """Fill an entry's message in place, because protobuf copies one that a constructor gets."""
    timeline, seen = of.timeline, redaction.redact_line(stored, viewer)
    _fill_verdict(message, stored, seen, hash)
    message.parent, message.engine = stored.parent, stored.engine
    message.kind = _KINDS[stored.kind if seen.verdict else Kind.PLAY]
    seconds, microseconds = divmod(stored.time, 1_000_000)
    message.time.seconds, message.time.nanos = seconds, microseconds * 1000
    message.recorder_role, message.recorder_id = _ROLES[stored.recorder.role], stored.recorder.id
    message.recorder_name = stored.recorder.name
    message.typed, message.ruling = seen.typed, stored.ruling
    if said := seen.declaration:
        message.line = lines.write(said, seen.label)
        _fill_declaration(message.declaration, said, seen.label)
        if stored.is_move and stored.applied:
            message.sentence = sentences.told(of, said)
    else:
        message.line = lines.tidy(seen.typed)
    for step in redaction.redact_steps(stored, timeline.state_at(stored.parent), viewer):
        _fill_step(message.steps.add(), step)
    if stored.replaces:
        message.replaces = stored.replaces
        was = verdict(redaction.redact_line(timeline[stored.replaces], viewer).verdict)
        if was.outcome != message.verdict.outcome:
            message.verdict_before.CopyFrom(was)
    if left := timeline.taken_back_by(stored):
        message.takes_back.extend(each.number for each in left)
        message.learned.extend(redaction.learned(timeline, stored, viewer))


def doubts(found: Iterable[Doubt]) -> list[pb.Doubt]:
    return [
        pb.Doubt(
            text=d.text,
            entry=d.entry,
            outcome=enum("OUTCOME", d.outcome),
            question=d.question,
            correction=d.correction,
            assumes_no=d.assumes_no,
        )
        for d in found
    ]


def working(each: Working) -> pb.Working:
    return pb.Working(
        title=each.title,
        value=each.value,
        before=each.before,
        parts=parts(each.parts),
        rule=each.rule,
        entry=each.entry,
        origin=enum("ORIGIN", each.origin),
    )


def state(of: Match, at: EntryNumber, viewer: Viewer) -> pb.State:
    message = pb.State()
    fill_state(message, of, at, viewer, Zones())
    return message


def fill_state(message: pb.State, of: Match, at: EntryNumber, viewer: Viewer, zones: Zones) -> None:
    setup = of.timeline.setup
    viewer = redaction.onlooker(viewer, setup)
    seen = redaction.redact_state(of.timeline.state_at(at), viewer)
    referee = of.referee_for(viewer, at)
    sheet = referee.game.sheet
    board = redaction.redact_board(referee.board(seen), sheet, referee.setup, viewer)

    def add_values(into: Repeated[pb.Value], seat: str, names: Iterable[str]) -> None:
        for name in names:
            value = into.add(name=name, amount=seen.values.get(key(seat, name), 0))
            for holder, faces in board.spans.get(name, {}).items():
                value.spans.add(seat=holder, least=faces[0], most=faces[-1])

    message.entry, message.winner, message.seed_chosen = at, seen.winner, setup.seed_chosen
    message.status, message.prompt = board.status, board.prompt
    message.moment, message.routine = board.moment, board.routine
    message.waiting_for.extend(board.waiting_for)
    add_values(message.shared_values, "", sheet.shared_values)
    for panel in board.panels:
        _fill_panel(message.panels.add(), panel)
    kinds = redaction.zones(sheet, viewer)
    for seat in referee.setup.seats:
        own = message.seats.add(name=seat.name, hero=seat.hero)
        add_values(own.values, seat.name, sheet.values)
        for zone in kinds:
            if not zone.shared:
                place = seen.place(seat.name, zone.name)
                zones.fill(own.zones.add(), place, seen, board, setup, viewer)
    for zone in kinds:
        if zone.shared:
            zones.fill(message.shared_zones.add(), zone.name, seen, board, setup, viewer)


def update(
    cached: CachedMatch, at: EntryNumber, viewer: Viewer, zones: Zones | None
) -> judge_pb2.WatchResponse:
    """What a watcher is sent of an entry, with the state if `zones` is given.

    The latest entry's is built once for all the watchers who may see the same.
    """
    viewer, is_latest = viewer.anonymous(), at == cached.match.timeline.last
    if is_latest and (built := cached.updates.get((viewer, bool(zones)))):
        return judge_pb2.WatchResponse.FromString(built)
    message = judge_pb2.WatchResponse()
    fill_receipt(message.receipt, cached, at)
    if viewer.sees_history:
        fill_entry(message.entry, cached.match, cached.match.timeline[at], viewer, cached.hash(at))
    if zones:
        fill_state(message.state, cached.match, at, viewer, zones)
    if is_latest:
        cached.updates[viewer, bool(zones)] = message.SerializeToString()
    return message


def _fill_panel(message: pb.Panel, panel: Panel) -> None:
    message.title = panel.title
    message.rows.extend(panel.rows)
    for each in panel.tiles:
        tile = message.tiles.add(
            seat=each.seat, card=each.card, against=each.against, tags=each.tags
        )
        for shape in each.shapes:
            tile.shapes.add(
                points=[n for point in shape.points for n in point], across=shape.across
            )
        for figure in each.figures:
            tile.figures.add(name=figure.name, amount=figure.amount, question=figure.question)


def game(sheet: Sheet) -> game_pb2.Game:
    return game_pb2.Game(
        name=sheet.name,
        title=sheet.title,
        least_seats=sheet.seats[0],
        most_seats=sheet.seats[-1],
        rules=sheet.rules,
        values=sheet.values,
        shared_values=sheet.shared_values,
        score=sheet.score,
        documents=[
            game_pb2.DocumentKind(name=each.name, summary=each.summary, per_seat=each.per_seat)
            for each in sheet.documents
        ],
        zones=[
            game_pb2.ZoneKind(
                name=zone.name,
                visibility=_VISIBILITY[zone.seen],
                shared=zone.shared,
                settable=zone.settable,
            )
            for zone in sheet.zones
        ],
        verbs=[_verb(each) for each in verbs.of(sheet) if not verbs.is_question(each)],
        questions=[_verb(each) for each in verbs.of(sheet) if verbs.is_question(each)],
        options=[
            game_pb2.GameOption(name=each.name, summary=each.summary, choices=each.choices)
            for each in sheet.options
        ],
    )


def _verb(verb: Verb) -> game_pb2.Verb:
    return game_pb2.Verb(
        name=verb.name,
        speaker=enum("SPEAKER", verb.speaker),
        usage=verb.usage,
        summary=verb.summary,
        clauses=lines.clauses_of(verb),
        aliases=verb.aliases,
        seat_clauses=verb.seat_clauses,
    )


def grant(given: Grant) -> judge_pb2.Grant:
    who = given.who
    return judge_pb2.Grant(
        id=who.id,
        role=enum("ROLE", who.role),
        match=given.match,
        seat=who.seat,
        name=who.name,
        delay_seconds=given.delay,
    )
