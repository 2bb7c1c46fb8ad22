"""RulingService: a match's docket, and the penalty guide."""

from tablejudge.judge.desk import registry, verbs
from tablejudge.judge.desk.rulings import ledger
from tablejudge.judge.kernel.declaration import JUDGE, Clause, Declaration
from tablejudge.judge.kernel.entry import Level
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.guide import Severity
from tablejudge.judge.notation import lines
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.auth.roles import JUDGES, require, seat_in, viewer_of
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.mapping import (
    docket_messages,
    guide_messages,
    match_messages,
    requests,
)
from tablejudge.judge.service.repository.matches import CachedMatch
from tablejudge.judge.service.rpc.base import Servicer
from tablejudge.v1 import ruling_pb2 as rpc

MAX_NAME = 200


class RulingServicer(Servicer):
    service = rpc.DESCRIPTOR.services_by_name["RulingService"]

    async def get_docket(
        self, request: rpc.GetDocketRequest, caller: Grant
    ) -> rpc.GetDocketResponse:
        def read(cached: CachedMatch) -> rpc.GetDocketResponse:
            docket = docket_messages.docket(cached.match, viewer_of(cached, caller))
            return rpc.GetDocketResponse(docket=docket, receipt=match_messages.receipt(cached))

        return await self.on(request.match, caller, read)

    async def list_infractions(
        self, request: rpc.ListInfractionsRequest, _: Grant
    ) -> rpc.ListInfractionsResponse:
        try:
            guide = (await scheduler.run(registry.load, request.game)).sheet.guide
        except SetupError as error:
            raise ApiError(Reason.NOT_FOUND, str(error)) from None
        query = requests.limited(request.query, MAX_NAME, "The query").strip()
        found = () if not guide else guide.search(query) if query else guide.infractions
        return rpc.ListInfractionsResponse(
            infractions=map(guide_messages.infraction, found),
            levels=[
                guide_messages.level(each)
                for each in Severity
                if guide or each is not Severity.INTELLECT
            ],
        )

    async def suggest_penalty(
        self, request: rpc.SuggestPenaltyRequest, caller: Grant
    ) -> rpc.SuggestPenaltyResponse:
        require(caller, JUDGES, "ask for a penalty")
        infraction = requests.limited(request.infraction, MAX_NAME, "The infraction")
        found = requests.limited(request.circumstance, MAX_NAME, "The circumstance")

        def read(cached: CachedMatch) -> rpc.SuggestPenaltyResponse:
            seat = seat_in(cached, request.seat)
            advice = ledger.advise(cached.match, seat, infraction, found)
            clauses = (
                Clause("level", (str(advice.suggestion.sanction),)),
                *[Clause("circumstance", (advice.circumstance,))] * bool(advice.circumstance),
            )
            objects = (f"{seat} {advice.infraction.name}",)
            level = cached.match.timeline.setup.level or Level.COMPETITIVE
            return rpc.SuggestPenaltyResponse(
                suggestion=docket_messages.suggestion(advice, level),
                line=lines.write(Declaration(JUDGE, verbs.PENALTY.name, objects, clauses)),
            )

        return await self.on(request.match, caller, read, with_ledger=True)
