"""PadService: the players' life pad, and calling a judge to their table."""

from collections.abc import AsyncIterator

from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.corrections.rewind import CannotError
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.rulings import disputes, sign_off
from tablejudge.judge.desk.rulings.desk_line import DeskLine
from tablejudge.judge.kernel.declaration import MAX_NUMBER, Clause, Declaration
from tablejudge.judge.kernel.entry import Line, Recorder
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation import lines
from tablejudge.judge.service.auth.roles import AT_THE_TABLE, require, seat_in, viewer_of
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.mapping import docket_messages, requests
from tablejudge.judge.service.repository.matches import CachedMatch
from tablejudge.judge.service.rpc import append
from tablejudge.judge.service.rpc.base import Servicer
from tablejudge.v1 import docket_pb2, judge_pb2
from tablejudge.v1 import pad_pb2 as rpc


class PadServicer(Servicer):
    service = rpc.DESCRIPTOR.services_by_name["PadService"]

    async def mark_pad(self, request: rpc.MarkPadRequest, caller: Grant) -> rpc.MarkPadResponse:
        require(caller, AT_THE_TABLE, "mark the life pad")
        if not (request.change or request.HasField("total")):
            raise requests.bad("Give a `change` other than 0, or a `total`.")
        if not 0 <= request.total <= MAX_NUMBER or abs(request.change) > MAX_NUMBER:
            raise requests.bad(f"A total on the pad is 0 to {MAX_NUMBER}.")
        amount = f"{request.change:+}" if request.change else str(request.total)

        def work(cached: CachedMatch) -> docket_pb2.Docket:
            text = f"{verbs.PAD.name} {seat_in(cached, request.seat)} {amount}"
            line = judge_pb2.Line(request_id=request.request_id, text=text)
            (answer,) = append.append(cached, caller.who, [line], 0, dry_run=False)
            if not answer.entry.applied:
                raise requests.bad(answer.entry.verdict.findings[0].message)
            return _docket(cached, caller)

        return rpc.MarkPadResponse(docket=await self.on(request.match, caller, work))

    async def call_judge(
        self, request: rpc.CallJudgeRequest, caller: Grant
    ) -> rpc.CallJudgeResponse:
        require(caller, AT_THE_TABLE, "call a judge")
        who, asked = caller.who, requests.request_id(request.request_id)
        verb = verbs.DROP if request.withdraw else verbs.CALL

        def work(cached: CachedMatch) -> docket_pb2.Docket:
            match = cached.match
            said = Declaration(who.seat, verb.name)
            act, dispute = (
                disputes.drop_call if request.withdraw else disputes.open_,
                match.docket.dispute,
            )
            reason = "" if request.withdraw else _reason(match, request, who)
            if reason and request.appellant and dispute and dispute.steps:
                act, said = disputes.appeal, Declaration(request.appellant, verbs.APPEAL.name)
            elif reason:
                said = Declaration(who.seat, verb.name, (), (Clause(lines.REASON, (reason,)),))
            if (reason or bool(dispute) == request.withdraw) and not match.answered(who, asked):
                append.check_room(cached, who)
                line = DeskLine(match, said, who, Line(lines.write(said)), asked)
                try:
                    sign_off.check_not_final(match, said, verb)
                    if dispute and act is disputes.open_:
                        _make_way(match, who, "the result" if request.winner else "that you appeal")
                    act(line)
                except CannotError as error:
                    raise requests.bad(str(error)) from None
            return _docket(cached, caller)

        return rpc.CallJudgeResponse(docket=await self.on(request.match, caller, work))

    async def watch_pad(
        self, request: rpc.WatchPadRequest, caller: Grant
    ) -> AsyncIterator[rpc.WatchPadResponse]:
        sent = None
        while not self.deps.stopping:
            # Take the signal before reading, or an entry added in between would be missed.
            grown = self.deps.matches.grown(request.match)
            docket = await self.on(request.match, caller, lambda each: _docket(each, caller))
            if (steady := docket_messages.without_countdown(docket)) != sent:
                sent = steady
                yield rpc.WatchPadResponse(docket=docket)
            if not self.deps.stopping:
                await grown.wait()
        raise ApiError(Reason.STOPPING, "The service is stopping. Watch again.")


def _docket(cached: CachedMatch, caller: Grant) -> docket_pb2.Docket:
    return docket_messages.docket(cached.match, viewer_of(cached, caller))


def _make_way(match: Match, who: Recorder, news: str) -> None:
    """A report brings a judge too, so it takes the place of the caller's own call or report."""
    said = Declaration(who.seat, verbs.DROP.name)
    try:
        disputes.drop_call(DeskLine(match, said, who, Line(lines.write(said)), ""))
    except CannotError:
        raise CannotError(f"A judge is already called or ruling. Tell them {news}.") from None


def _reason(match: Match, request: rpc.CallJudgeRequest, who: Recorder) -> str:
    if request.winner and request.appellant:
        raise requests.bad("Give a `winner` or an `appellant`, and not both.")
    if request.winner:
        reports = docket_messages.reports(match)
        if request.winner not in reports:
            raise requests.bad(f"The winner is {listing([*reports])}.")
        return reports[request.winner]
    appeals = docket_messages.appeals(match)
    seats = [who.seat] if who.seat else [*appeals]
    if request.appellant and request.appellant not in seats:
        raise requests.bad(f"The appellant is {listing(seats)}.")
    return appeals.get(request.appellant, "")
