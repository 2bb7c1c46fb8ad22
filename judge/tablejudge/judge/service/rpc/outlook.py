"""OutlookService: pending scores and likely lines."""

from dataclasses import replace

from tablejudge.judge.desk import declare, outlook, table_talk
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.scores import Score
from tablejudge.judge.kernel.aids.suggestions import Move, Offer
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.service import scheduler, voice
from tablejudge.judge.service.auth.roles import RECORDERS, require, require_history
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.mapping import match_messages, requests
from tablejudge.judge.service.repository.matches import CachedMatch
from tablejudge.judge.service.rpc import append
from tablejudge.judge.service.rpc.base import Servicer
from tablejudge.v1 import match_pb2 as pb
from tablejudge.v1 import outlook_pb2 as rpc


class OutlookServicer(Servicer):
    service = rpc.DESCRIPTOR.services_by_name["OutlookService"]

    async def get_outlook(
        self, request: rpc.GetOutlookRequest, caller: Grant
    ) -> rpc.GetOutlookResponse:
        require(caller, RECORDERS, "look ahead")
        supposed = requests.limited(request.suppose, requests.MAX_LINE, "The line")
        if supposed and request.entry:
            raise requests.bad("A line is supposed in the present. Suppose a `judge insert`.")

        def read(cached: CachedMatch) -> rpc.GetOutlookResponse:
            match, at = _preview(cached, caller, request.entry)
            response = rpc.GetOutlookResponse(receipt=match_messages.receipt(cached))
            if supposed:
                entry = declare.declare(match, supposed, caller.who)
                response.supposed.CopyFrom(append.acknowledgement(cached, match, entry, caller.who))
                at = match.timeline.last
            if match.halted:
                return response
            found = outlook.outlook(match, at, caller.who)
            response.pending = found.pending
            response.scores.extend(map(_score, found.scores))
            response.moves.extend(map(_move, found.moves))
            response.offers.extend(map(_offer, found.offers))
            if found.resolved_at:
                state = match_messages.state(match, found.resolved_at, match.viewer(caller.who))
                response.resolved.CopyFrom(state)
                response.resolved.entry = 0
            return response

        return await self.on(request.match, caller, read)

    async def complete_line(
        self, request: rpc.CompleteLineRequest, caller: Grant
    ) -> rpc.CompleteLineResponse:
        require(caller, RECORDERS, "look ahead")
        line = requests.limited(request.line, requests.MAX_LINE, "The line").strip()

        def read(cached: CachedMatch) -> rpc.CompleteLineResponse:
            offer = outlook.complete(*_preview(cached, caller, request.entry), caller.who, line)
            return rpc.CompleteLineResponse(offer=_offer(offer) if offer else None)

        return await self.on(request.match, caller, read)

    async def transcribe(
        self, request: rpc.TranscribeRequest, caller: Grant
    ) -> rpc.TranscribeResponse:
        require(caller, RECORDERS, "dictate")
        priming = await self.on(
            request.match, caller, lambda cached: table_talk.priming(cached.match, caller.who)
        )
        # The match is not held meanwhile, since the model takes seconds.
        text = await scheduler.run(voice.transcribe, request.audio, priming)
        return rpc.TranscribeResponse(text=text)


def _preview(cached: CachedMatch, caller: Grant, entry: int) -> tuple[Match, EntryNumber]:
    require_history(cached, caller, "look ahead")
    match = cached.match
    at = requests.entry_number(match, entry, zero=match.timeline.last)
    return match.preview(match.viewer(caller.who)), at


def _score(score: Score) -> rpc.Score:
    return rpc.Score(
        seat=score.seat,
        amount=score.amount,
        resolved=score.resolved,
        changes=map(match_messages.working, score.changes),
        coming=[match_messages.working(replace(each, entry=NO_ENTRY)) for each in score.coming],
        doubts=match_messages.doubts(score.doubts),
        claims=[rpc.Claim(**each._asdict()) for each in score.claims],
        by_the_plays=score.by_the_plays,
    )


def _card(card: Definition | None) -> pb.Card | None:
    return pb.Card(name=card.key, traits=dict(card.traits), variant=card.variant) if card else None


def _move(move: Move) -> rpc.Move:
    return rpc.Move(
        label=move.label,
        line=move.line,
        blank=match_messages.enum("BLANK", move.blank),
        rest=move.rest,
        choices=map(_move, move.choices),
        card=_card(move.card),
        seat=move.seat,
        type=move.type,
        clauses=move.clauses,
        row=move.row,
        likely=move.likely,
    )


def _offer(offer: Offer) -> rpc.Offer:
    return rpc.Offer(
        title=offer.title,
        moves=map(_move, offer.moves),
        card=_card(offer.card),
        quiet=offer.quiet,
        entry=offer.entry,
    )
