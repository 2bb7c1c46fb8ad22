"""JoinService: who the caller is, QR codes, and the heroes on offer."""

import segno

from tablejudge.judge.desk import games
from tablejudge.judge.kernel.game import HasHeroes
from tablejudge.judge.service import messages, requests
from tablejudge.judge.service.calls import HEAD_JUDGE, Calls, require
from tablejudge.judge.service.tokens import Grant
from tablejudge.v1 import join_pb2 as rpc

_LONGEST_LINK = 500


class JoinCalls(Calls):
    service = rpc.DESCRIPTOR.services_by_name["JoinService"]

    async def get_caller(self, _: rpc.GetCallerRequest, caller: Grant) -> rpc.GetCallerResponse:
        return rpc.GetCallerResponse(grant=messages.grant(caller))

    async def encode_qr(self, request: rpc.EncodeQrRequest, caller: Grant) -> rpc.EncodeQrResponse:
        require(caller, HEAD_JUDGE, "make a QR code")
        code = segno.make_qr(requests.limited(request.text, _LONGEST_LINK, "The link"), error="m")
        return rpc.EncodeQrResponse(rows=["".join(map(str, row)) for row in code.matrix])

    async def list_heroes(self, request: rpc.ListHeroesRequest, _: Grant) -> rpc.ListHeroesResponse:
        game = games.load(request.game)
        return rpc.ListHeroesResponse(names=game.heroes() if isinstance(game, HasHeroes) else ())
