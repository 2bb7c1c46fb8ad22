"""Public messages about an event's calls and referrals."""

from tablejudge.judge.desk.tournament.calls import Count, Logged
from tablejudge.judge.desk.tournament.state import Referral, Tournament
from tablejudge.judge.kernel.entry import Recorder
from tablejudge.judge.service.mapping import docket_messages, match_messages
from tablejudge.v1 import event_pb2
from tablejudge.v1 import floor_pb2 as pb


def call(event: Tournament, logged: Logged) -> pb.Call:
    of, called = logged.call, logged.call.called
    return pb.Call(
        entry=of.entry,
        round=called.round,
        table=called.table,
        kind=pb.CallKind.Value(f"CALL_KIND_{called.kind.name}"),
        note=called.note,
        judge=of.judge.title if of.judge else "",
        judge_id=of.judge.id if of.judge else "",
        time=match_messages.time(of.time),
        seconds=called.seconds,
        extension_minutes=called.minutes,
        penalties=map(docket_messages.penalty, logged.penalties),
        referrals=[referral(event, each) for each in logged.referrals],
        match=of.match,
        struck=map(docket_messages.penalty, logged.struck),
    )


def count(of: Count) -> pb.CallCount:
    return pb.CallCount(
        round=of.round,
        kind=pb.CallKind.Value(f"CALL_KIND_{of.kind.name}"),
        calls=of.calls,
        seconds=of.seconds,
        extension_minutes=of.minutes,
    )


def referral(event: Tournament, of: Referral) -> event_pb2.Referral:
    referred, decided = of.referred, of.decided
    proposed = referred.penalty and event.offence(referred.penalty, of.time, of.judge, 0)
    return event_pb2.Referral(
        entry=of.entry,
        round=referred.round,
        table=referred.table,
        judge=of.judge.title,
        time=match_messages.time(of.time),
        penalty=docket_messages.penalty(proposed) if proposed else None,
        note=referred.note,
        call=referred.call,
        upheld=decided.upheld if decided else None,
        reason=decided.reason if decided else "",
    )


def waiting(event: Tournament, who: Recorder) -> list[event_pb2.Referral]:
    return [referral(event, e) for e in event.referrals.values() if who.judges and not e.decided]
