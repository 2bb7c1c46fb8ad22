"""PlayerService: heroes, standings and decklists."""

from collections.abc import Iterable

from tablejudge.judge.desk import registry
from tablejudge.judge.desk.match import now
from tablejudge.judge.desk.tournament import log, roster
from tablejudge.judge.desk.tournament.files import decklists, players
from tablejudge.judge.desk.tournament.state import Tournament
from tablejudge.judge.kernel.file_kinds import FileKind
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.auth.roles import HEAD_JUDGE, JUDGES
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.mapping import deck_messages, requests
from tablejudge.judge.service.rpc.base import Servicer
from tablejudge.v1 import player_pb2 as rpc
from tablejudge.v1.deck_pb2 import DECK_VERDICT_UNSPECIFIED

MAX_NAME = 300
_KINDS = {rpc.PLAYER_FILE_HEROES: FileKind.HEROES, rpc.PLAYER_FILE_STANDINGS: FileKind.STANDINGS}


class PlayerServicer(Servicer):
    service = rpc.DESCRIPTOR.services_by_name["PlayerService"]

    async def list_players(
        self, request: rpc.ListPlayersRequest, caller: Grant
    ) -> rpc.ListPlayersResponse:
        event = await self.event(request.event, caller, JUDGES, "list the players")
        query = requests.words(request.query, MAX_NAME, "The query")

        def listed() -> rpc.ListPlayersResponse:
            found = roster.search(event.players(), query) if query else event.players()
            by_name = sorted(found, key=lambda each: roster.spelling(each.name))
            return rpc.ListPlayersResponse(players=_players(event, by_name))

        return await scheduler.run(listed)

    async def import_players(
        self, request: rpc.ImportPlayersRequest, caller: Grant
    ) -> rpc.ImportPlayersResponse:
        event = await self.event(request.event, caller, HEAD_JUDGE, "import players")
        kinds = (_KINDS[request.kind],) if request.kind in _KINDS else players.KINDS
        read = await scheduler.run(lambda: players.read(request.csv, kinds, event.players()))
        after = await self.deps.tournaments.change(
            event.name, caller.who, lambda _: [read.change], dry_run=request.dry_run
        )

        def answer() -> rpc.ImportPlayersResponse:
            has_heroes, warnings = isinstance(read.change, log.HeroesListed), list(read.warnings)
            for each in map(after.roster.of, read.players if has_heroes else ()):
                if each.decklist:
                    warnings += decklists.hero_differs(each.player, each.hero, each.decklist.hero)
            return rpc.ImportPlayersResponse(
                kind=rpc.PLAYER_FILE_HEROES if has_heroes else rpc.PLAYER_FILE_STANDINGS,
                players=_players(after, read.players),
                warnings=warnings,
                unread_columns=read.unread,
            )

        return await scheduler.run(answer)

    async def import_decklists(
        self, request: rpc.ImportDecklistsRequest, caller: Grant
    ) -> rpc.ImportDecklistsResponse:
        event = await self.event(request.event, caller, HEAD_JUDGE, "import decklists")
        await scheduler.run(registry.decks_of, event.settings.game)
        if not 0 < len(request.files) <= decklists.MAX_FILES:
            raise requests.bad(f"Send 1 to {decklists.MAX_FILES} decklists at a time.")
        imported = []
        for file in request.files:
            name, whose = (requests.words(e, MAX_NAME, "A name") for e in (file.name, file.player))
            imported.append(
                await scheduler.run(decklists.read, event, name, file.data, whose, now())
            )
        decklists.without_rivals(imported)

        def attach(event: Tournament) -> list[log.Change]:
            lists = (each.decklist for each in imported if each.decklist)
            return [each for each in lists if event.roster.of(each.player).decklist != each]

        after = await self.deps.tournaments.change(
            event.name, caller.who, attach, dry_run=request.dry_run
        )

        def answer() -> rpc.ImportDecklistsResponse:
            entrants = ((each, after.roster.of(each)) for each in after.players())
            return rpc.ImportDecklistsResponse(
                decklists=map(_imported, imported),
                missing=[str(p) for p, e in entrants if not (e.decklist or e.standing.dropped)],
            )

        return await scheduler.run(answer)

    async def get_decklist(
        self, request: rpc.GetDecklistRequest, caller: Grant
    ) -> rpc.GetDecklistResponse:
        event = await self.event(request.event, caller, JUDGES, "read a decklist")
        player = await scheduler.run(event.player, requests.words(request.player, MAX_NAME, "It"))
        if not (listed := event.roster.of(player).decklist):
            message = f"{player} has no decklist. `tablejudge event decklists` imports them."
            raise ApiError(Reason.NOT_FOUND, message)
        report = await scheduler.run(decklists.check, event, listed.text, now())
        return rpc.GetDecklistResponse(
            player=str(player),
            check=deck_messages.check(report),
            text=listed.text,
            name=listed.file,
        )


def _players(event: Tournament, which: Iterable[log.Player]) -> list[rpc.Player]:
    rounds = [each for _, each in sorted(event.rounds.items()) if each.tables]
    paired = {
        player: hero
        for round_ in rounds
        for each in round_.tables.values()
        for player, hero in zip(each.players, each.heroes, strict=True)
        if hero
    }
    found = []
    for player in which:
        entrant = event.roster.of(player)
        listed, standing = entrant.decklist, entrant.standing
        found.append(
            rpc.Player(
                player=str(player),
                name=player.name,
                id=player.id,
                hero=(listed and listed.hero) or entrant.hero or paired.get(player, ""),
                rank=standing.rank,
                wins=standing.wins,
                dropped=standing.dropped,
                table=rounds[-1].seated.get(str(player), 0) if rounds else 0,
                decklist=deck_messages.verdict(listed.verdict)
                if listed
                else DECK_VERDICT_UNSPECIFIED,
            )
        )
    return found


def _imported(of: decklists.Imported) -> rpc.ImportedDecklist:
    return rpc.ImportedDecklist(
        name=of.name,
        player=str(of.decklist.player) if of.decklist else "",
        problem=of.problem,
        check=deck_messages.check(of.report) if of.report else None,
        warnings=of.warnings,
    )
