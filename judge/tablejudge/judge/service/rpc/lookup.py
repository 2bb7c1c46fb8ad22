"""LookupService: rules and cards, and questions that need no recorded match."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import TypeVar

from tablejudge.judge.desk import registry
from tablejudge.judge.desk.inquiry import work_back
from tablejudge.judge.kernel.aids.recollection import Recollection, Reconstructs
from tablejudge.judge.kernel.aids.reference import (
    CardQuery,
    HasReference,
    NotFoundError,
    Reference,
    Rule,
)
from tablejudge.judge.kernel.errors import SetupError, UnreadableError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.mapping import (
    guide_messages,
    lookup_messages,
    match_messages,
    requests,
    zone_messages,
)
from tablejudge.judge.service.rpc.base import Servicer
from tablejudge.v1 import lookup_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

T = TypeVar("T")

MAX_WORDS = 200
MAX_QUESTION = 1000
PAGE = 20
MAX_PAGE = 500
MAX_PLAYED = 10
MAX_DEFENDED = 8
MAX_TOTALS = 4
MAX_TOTAL = 999
MAX_GIVEN = 30


class LookupServicer(Servicer):
    service = rpc.DESCRIPTOR.services_by_name["LookupService"]

    async def get_rule(self, request: rpc.GetRuleRequest, _: Grant) -> rpc.GetRuleResponse:
        _short(request.citation)

        def work(reference: Reference) -> rpc.GetRuleResponse:
            response = rpc.GetRuleResponse(**asdict(reference.rule(request.citation)))
            names = [request.game] if request.game else registry.names()
            guides = filter(None, (registry.load(name).sheet.guide for name in names))
            for each in (each for guide in guides for each in guide.infractions):
                if each.rule == response.rule.citation:
                    response.infraction.CopyFrom(guide_messages.infraction(each))
            return response

        return await _look_up(request.game, work)

    async def search_rules(
        self, request: rpc.SearchRulesRequest, _: Grant
    ) -> rpc.SearchRulesResponse:
        _short(request.words, request.document)
        size = _page_size(request.page_size)

        def work(reference: Reference) -> rpc.SearchRulesResponse:
            found = reference.search_rules(request.words, request.document, size)
            return rpc.SearchRulesResponse(rules=_rules(found.rules), partial=found.partial)

        return await _look_up(request.game, work)

    async def get_card(self, request: rpc.GetCardRequest, _: Grant) -> rpc.GetCardResponse:
        _short(request.name, request.date)

        def work(reference: Reference) -> rpc.GetCardResponse:
            page = reference.card(request.name, request.date)
            cards = [
                rpc.CardDetails(
                    card=zone_messages.face(each.card, reference),
                    legality=[rpc.Legality(**asdict(standing)) for standing in each.legality],
                    automated=each.automated,
                    notes=each.notes,
                )
                for each in page.cards
            ]
            choices = _faces(page.choices[:MAX_PAGE], reference)
            return rpc.GetCardResponse(
                cards=cards, choices=choices, keywords=_rules(page.keywords), notes=page.notes
            )

        return await _look_up(request.game, work)

    async def search_cards(
        self, request: rpc.SearchCardsRequest, _: Grant
    ) -> rpc.SearchCardsResponse:
        filters = request.card_class, request.type, request.format, request.hero, request.colour
        _short(request.words, *filters)
        size = _page_size(request.page_size)
        if request.offset < 0:
            raise requests.bad("The offset cannot be negative.")

        def work(reference: Reference) -> rpc.SearchCardsResponse:
            found = reference.search_cards(CardQuery(request.words, *filters))
            cards = _faces(found[request.offset :][:size], reference)
            return rpc.SearchCardsResponse(cards=cards, total=len(found))

        return await _look_up(request.game, work)

    async def get_hero(self, request: rpc.GetHeroRequest, _: Grant) -> rpc.GetHeroResponse:
        _short(request.hero, request.format)

        def work(reference: Reference) -> rpc.GetHeroResponse:
            page = reference.hero(request.hero, request.format)
            return rpc.GetHeroResponse(
                hero=zone_messages.face(page.hero, reference),
                usual_weapons=_faces(page.usual_weapons, reference),
                other_weapons=_faces(page.other_weapons, reference),
                equipment=_faces(page.equipment, reference),
            )

        return await _look_up(request.game, work)

    async def work_back(self, request: rpc.WorkBackRequest, _: Grant) -> rpc.WorkBackResponse:
        recalled = _recollection(request)

        def work(game: HasReference) -> rpc.WorkBackResponse:
            if not isinstance(game, Reconstructs):
                raise NotFoundError(f"{request.game} cannot work back from a total.")
            turn = game.reconstruct(recalled)
            found = work_back.work_back(turn, request.totals, request.given)
            return lookup_messages.worked_back(found, turn.assumed)

        return await _in_game(request.game, work)

    async def ask(self, request: rpc.AskRequest, _: Grant) -> rpc.AskResponse:
        # Imported here, because it loads the whole reader of table talk.
        from tablejudge.judge.desk.inquiry import ask

        words = " ".join(requests.limited(request.words, MAX_QUESTION, "A question").split())

        def work(game: HasReference) -> rpc.AskResponse:
            if not hasattr(game, "talk"):
                raise NotFoundError(f"{request.game} takes no table talk.")
            played = ask.ask(game.talk(), words)
            entries = [match_messages.entry(played.match, e, ask.SCRIBE) for e in played.entries]
            return rpc.AskResponse(
                answer=played.answer(),
                assumed=played.assumed,
                entries=entries,
                working=map(match_messages.working, played.working()),
                rules=_rules(played.rules(game.reference)),
                match_file=played.match_file(),
            )

        return await _in_game(request.game, work)


def _recollection(request: rpc.WorkBackRequest) -> Recollection:
    heroes = request.attacker, request.defender
    _short(*heroes, request.format, *request.played, *request.defended)
    if not all(map(str.strip, heroes)):
        raise requests.bad("Name both heroes: the attacker and the defender.")
    if not 0 < len(request.played) <= MAX_PLAYED or len(request.defended) > MAX_DEFENDED:
        raise requests.bad(
            f"Give 1 to {MAX_PLAYED} cards played, and up to {MAX_DEFENDED} defenders."
        )
    if not 0 < len(request.totals) <= MAX_TOTALS or not 0 < request.before <= MAX_TOTAL:
        raise requests.bad(
            f"Give the total before, from 1 to {MAX_TOTAL}, and 1 to {MAX_TOTALS} totals after."
        )
    if len(request.given) > MAX_GIVEN or sum(map(len, request.given)) > MAX_GIVEN * MAX_WORDS:
        raise requests.bad(f"Give at most {MAX_GIVEN} answers, as they were offered.")
    cards = (tuple(map(str.strip, each)) for each in (request.played, request.defended))
    return Recollection(*heroes, next(cards), next(cards), request.before, request.format)


async def _look_up(game: str, work: Callable[[Reference], T]) -> T:
    return await _in_game(game, lambda found: work(found.reference))


async def _in_game(game: str, work: Callable[[HasReference], T]) -> T:
    _short(game)
    try:
        return await scheduler.run(lambda: work(registry.with_reference(game)))
    except NotFoundError as error:
        raise ApiError(Reason.NOT_FOUND, str(error)) from None
    except (SetupError, UnreadableError) as error:
        raise requests.bad(str(error)) from None


def _short(*texts: str) -> None:
    for each in texts:
        requests.limited(each, MAX_WORDS, "A name or a search")


def _page_size(asked: int) -> int:
    if asked < 0:
        raise requests.bad("The page size cannot be negative.")
    return min(asked or PAGE, MAX_PAGE)


def _rules(rules: Iterable[Rule]) -> list[rpc.Rule]:
    return [rpc.Rule(**asdict(each)) for each in rules]


def _faces(cards: Iterable[Definition], reference: Reference) -> list[pb.Card]:
    return [zone_messages.face(each, reference) for each in cards]
