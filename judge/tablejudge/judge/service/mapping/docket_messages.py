"""Public messages about disputes, penalties and clocks, and the life pad."""

import copy

from tablejudge.judge.desk import sentences, verbs
from tablejudge.judge.desk.match import Match, now
from tablejudge.judge.desk.rulings import clocks, disputes, ledger, life_pad, take_backs
from tablejudge.judge.desk.rulings.docket import Dispute
from tablejudge.judge.desk.rulings.penalty_policy import Advice, severities
from tablejudge.judge.desk.tournament.match_context import Clock, Offence, Strike
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Level
from tablejudge.judge.kernel.facts import DRAW
from tablejudge.judge.kernel.guide import Sanction
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.notation import lines
from tablejudge.judge.service.mapping import match_messages
from tablejudge.v1 import docket_pb2 as pb
from tablejudge.v1.broadcast_pb2 import Broadcast

REPORTED = "The players report"
"""How the reason of a call begins when the call only brings a result."""


def docket(match: Match, viewer: Viewer) -> pb.Docket:
    held, confided = match.docket, viewer.who.judges or viewer.trusted
    message = pb.Docket(
        disputes=[_dispute(match, each, viewer) for each in held.disputes],
        penalties=[
            penalty(each, confided=confided, carried=carried)
            for carried in (True, False)
            for each in ledger.offences(match, carried=carried)
        ],
        signatures=held.signatures,
        signed_off=bool(held.signed),
        clock=clock(clocks.clock_of(match)),
        restricted=viewer.restricted,
        players=match.tournament.players,
        pad=_pad(match),
        judge=match.tournament.judge,
        ended=match.tournament.ended,
        floor_penalties=[penalty(e, confided=confided) for e in match.tournament.floor_penalties],
    )
    # Beside a result, a decision on an appeal would seem to be about that result.
    is_over = match.tournament.ended or match.timeline.state.winner
    if (appeal := match.tournament.appeal) and not (appeal.decided_at and is_over):
        message.appeal = appeal.sentence
        if appeal.decided_at:
            message.appeal_decide_time.CopyFrom(match_messages.time(appeal.decided_at))
    if (request := held.take_back) and not request.stale:
        message.take_back.MergeFrom(
            pb.TakeBack(
                number=request.number,
                seat=request.seat,
                target=request.target,
                waiting_for=take_backs.waits_for(match, request),
                warnings=[each.message for each in match.timeline[request.number].verdict.findings],
            )
        )
    return message


def _pad(match: Match) -> pb.LifePad:
    pad = pb.LifePad(name=match.referee.game.sheet.score, closed=life_pad.closed(match))
    timeline = match.timeline
    for seat, name in sentences.names(match).items():
        column = pad.columns.add(seat=seat, name=name, total=life_pad.total(match, seat))
        if (latest := life_pad.latest(match, match.docket, seat, timeline.last)) != column.total:
            column.recorded = latest
    undoings = life_pad.undoings(match)
    for each in match.docket.marks:
        pad.marks.add(
            entry=each.entry,
            seat=each.seat,
            before=each.before,
            after=each.after,
            time=match_messages.time(timeline[each.entry].time),
            by_seat=timeline[each.entry].recorder.seat,
            undoes=undoings.get(each.entry, 0),
        )
    return pad


def without_countdown(message: pb.Docket | Broadcast) -> pb.Docket | Broadcast:
    """A copy by which a stream can tell whether there is anything new to send."""
    steady = copy.copy(message)
    steady.clock.ClearField("remaining_ms")
    return steady


def stage(match: Match, dispute: Dispute) -> "pb.DisputeStage.ValueType":
    if dispute.closed:
        applied = verbs.says(match.timeline[dispute.closed].line.full, verbs.APPLY)
        return pb.DISPUTE_STAGE_APPLIED if applied else pb.DISPUTE_STAGE_WITHDRAWN
    if dispute.on_appeal:
        return pb.DISPUTE_STAGE_APPEALED
    if disputes.awaits_head_judge(match, dispute):
        return pb.DISPUTE_STAGE_TO_CONFIRM
    return pb.DISPUTE_STAGE_PROPOSED if dispute.steps else pb.DISPUTE_STAGE_OPEN


def _dispute(match: Match, dispute: Dispute, viewer: Viewer) -> pb.Dispute:
    def said(number: EntryNumber) -> Declaration:
        seen = redaction.redact_line(match.timeline[number], viewer).declaration
        assert seen, "every word that took effect has a public form"
        return seen

    def statement(number: EntryNumber) -> pb.Statement:
        return pb.Statement(entry=number, seat=said(number).actor, text=said(number).single("text"))

    def meant(reasons: dict[str, str]) -> str:
        """Only the service's own wording counts, since a player's own is for judges alone."""
        call = match.timeline[dispute.number].line.full
        given = call.single(lines.REASON) if call else ""
        return next((key for key, reason in reasons.items() if reason == given), "")

    ruling = [said(each).single(lines.NESTED) for each in dispute.steps]
    return pb.Dispute(
        number=dispute.number,
        stage=stage(match, dispute),
        first_entry=dispute.first,
        last_entry=dispute.last,
        reason=said(dispute.number).single(lines.REASON),
        statements=map(statement, dispute.statements),
        ruling=ruling,
        ruling_sentences=[sentences.ruled(match, each, viewer) for each in ruling],
        proposer_id=dispute.proposer.id if dispute.proposer else "",
        appeal=statement(dispute.appeal) if dispute.appeal else None,
        confirmed=bool(dispute.confirmed) and not dispute.on_appeal,
        awaits=disputes.awaits_head_judge(match, dispute) if viewer.who.judges else "",
        open_time=match_messages.time(match.timeline[dispute.number].time),
        closing_entry=dispute.closed,
        caller=said(dispute.number).actor,
        reported_winner=meant(reports(match)),
        asks_to_appeal=meant(appeals(match)),
    )


def reports(match: Match) -> dict[str, str]:
    """The reason of a call that only brings a result, by the winner."""
    wins = {seat: f"{REPORTED} a win for {name}" for seat, name in sentences.names(match).items()}
    return {**wins, DRAW: f"{REPORTED} a draw"}


def appeals(match: Match) -> dict[str, str]:
    """The reason of a call that asks for an appeal, by the seat that wants it."""
    return {seat: f"{name} asks to appeal" for seat, name in sentences.names(match).items()}


def appellant(match: Match) -> str:
    """The seat whose request to appeal is open, with nothing yet ruled in it."""
    dispute = match.docket.dispute
    if not dispute or dispute.steps or dispute.appeal:
        return ""
    reason = dispute_reason(match)
    return next((seat for seat, each in appeals(match).items() if each == reason), "")


def penalty(offence: Offence, *, confided: bool = True, carried: bool = False) -> pb.Penalty:
    return pb.Penalty(
        player=offence.player,
        seat=offence.seat,
        infraction=offence.infraction,
        level=str(offence.sanction),
        circumstance=offence.circumstance * confided,
        reason=offence.reason * confided,
        deferred=offence.deferred,
        carried=carried,
        time=match_messages.time(offence.time),
        judge_id=offence.judge.id,
        judge=offence.judge.title,
        served=offence.served,
        referred_by=offence.referred_by,
        round=offence.round,
        table=offence.table,
        entry=offence.entry,
        strike=_strike(offence.strike) if offence.strike else None,
    )


def _strike(of: Strike) -> pb.Strike:
    return pb.Strike(judge=of.judge.title, time=match_messages.time(of.time), reason=of.reason)


def clock(of: Clock, moment: int = 0) -> pb.Clock:
    """A table's clock as it stands now, or as it stood at an earlier moment."""
    if moment and moment < of.started:
        of = Clock(0, of.minutes, of.extension)
    return pb.Clock(
        minutes=of.minutes,
        extension_minutes=of.extension,
        start_time=match_messages.time(of.started) if of.started else None,
        remaining_ms=of.remaining(moment or now()) // 1000 if of.minutes else 0,
        running=bool(of.started and of.minutes),
    )


def suggestion(advice: Advice, level: Level) -> pb.Suggestion:
    return pb.Suggestion(
        infraction=advice.infraction.name,
        level=str(advice.suggestion.sanction),
        working=advice.suggestion.working,
        fix=advice.suggestion.fix,
        rule=advice.infraction.rule,
        needs_head_judge=advice.needs_head_judge,
        earlier=[penalty(each) for each in advice.repeats],
        enforcement=match_messages.enum("LEVEL", level),
        levels=[str(Sanction.of(each)) for each in severities(level)],
    )


def dispute_reason(match: Match) -> str:
    """The open dispute's, in full, so it is for staff alone."""
    dispute = match.docket.dispute
    said = match.timeline[dispute.number].line.full if dispute else None
    return said.single(lines.REASON) if said else ""


def report(match: Match) -> str:
    """The result that the players have reported and no judge has confirmed, as a sentence."""
    reason = dispute_reason(match)
    return reason if reason.startswith(REPORTED) else ""
