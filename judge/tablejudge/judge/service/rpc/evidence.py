"""EvidenceService: archives, opened seeds and reports."""

from collections.abc import Callable, Sequence
from functools import partial

from tablejudge.judge.desk import deal_proof
from tablejudge.judge.desk.verbs import NotPermittedError
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.match import chance
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.auth.roles import (
    HEAD_JUDGE,
    JUDGES,
    READERS,
    STAFF,
    require,
    require_history,
    viewer_of,
)
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.evidence import archive, report, verify
from tablejudge.judge.service.mapping import match_messages, requests
from tablejudge.judge.service.mapping.files import WithFile
from tablejudge.judge.service.repository import matches, tournaments, what_ifs
from tablejudge.judge.service.repository.matches import CachedMatch
from tablejudge.judge.service.rpc.base import Servicer
from tablejudge.judge.service.rpc.tournament import tournament_penalties
from tablejudge.store import chain
from tablejudge.store.chain import Link
from tablejudge.v1 import evidence_pb2 as rpc


class EvidenceServicer(Servicer):
    service = rpc.DESCRIPTOR.services_by_name["EvidenceService"]

    # Archives

    async def export_archive(self, request: rpc.ExportArchiveRequest, caller: Grant) -> WithFile:
        require(caller, STAFF, "archive a match")
        event = request.event
        names, wanted = await self._event(event, caller) if event else ([request.match], [])

        def look(cached: CachedMatch) -> None:
            # The head judge keeps the database, and must be able to save a running event.
            if caller.who.role not in HEAD_JUDGE:
                cached.match.check_may_see_seed()
            viewer_of(cached, caller, True, "an archive")

        for name in names:
            await self.on(name, caller, look)
            wanted += [matches.PREFIX + name, *[what_ifs.PREFIX + name] * caller.who.judges]
        streams = {name: links for name in wanted if (links := await self.deps.store.read(name))}
        listed = map(_archived_stream, archive.listing(streams))
        try:
            data = await scheduler.run(_packed, streams)
        except archive.ArchiveError as error:
            raise requests.bad(str(error)) from None
        finally:
            await scheduler.run(_release, *streams.values())
        return WithFile(rpc.ExportArchiveResponse(streams=listed), "archive", data)

    async def _event(self, event: str, caller: Grant) -> tuple[list[str], list[str]]:
        """What an event's archive holds: the names of its matches, and of its own stream."""
        require(caller, JUDGES, "archive an event")
        if caller.match:
            raise NotPermittedError(f'This token opens only the match "{caller.match}".')
        event = (await self.deps.tournaments.get(event)).name
        return await self.deps.tournaments.matches(event), [tournaments.PREFIX + event]

    async def import_archive(
        self, request: rpc.ImportArchiveRequest, caller: Grant
    ) -> rpc.ImportArchiveResponse:
        require(caller, HEAD_JUDGE, "import an archive")
        data, store = request.archive, self.deps.store
        if request.offset or request.more:
            # The parts wait in the store, because each may reach another service.
            if not await store.add_upload(request.offset, data):
                raise requests.bad("An earlier part of the archive is missing. Send it all again.")
            if request.more and request.offset + len(data) <= archive.MAX_UNPACKED:
                return rpc.ImportArchiveResponse()
            data = await store.take_upload()
        response, new = rpc.ImportArchiveResponse(), []
        for stream in await scheduler.run(_unpacked, data):
            name = stream.listed.name
            added = await scheduler.run(_continuation, await store.read(name), stream.links)
            response.streams.append(_archived_stream(stream.listed, len(added)))
            new += added
            stream.links.clear()
        if new:
            await self.deps.store.append(new)
            await scheduler.run(_release, new)
        grown = {each.name.removeprefix(matches.PREFIX) for each in response.streams if each.added}
        await tournament_penalties.after_import(self.deps.ledgers, grown)
        return response

    # The deal

    async def get_deal(self, request: rpc.GetDealRequest, caller: Grant) -> rpc.GetDealResponse:
        require(caller, READERS, "check the deal")

        def read(cached: CachedMatch) -> rpc.GetDealResponse:
            timeline, viewer = cached.match.timeline, viewer_of(cached, caller)
            if not timeline.setup.dealt:
                raise requests.bad("This match was played with physical cards, so it has no seed.")
            if cached.match.docket.signed and not viewer.opened:
                raise NotPermittedError(
                    "At an event the deal would show the players' decklists, so it is for judges,"
                    " and for spectators once the event's records are open."
                )
            if not viewer.opened:
                raise NotPermittedError("The seed opens once the result is signed off.")
            setup = redaction.redact_setup(timeline.setup, viewer)
            return rpc.GetDealResponse(
                seed=setup.seed,
                salt=setup.salt,
                seed_chosen=setup.seed_chosen,
                commitment=chance.commitment(setup.salt, setup.seed),
                chances=[rpc.Chance(**vars(each)) for each in deal_proof.chances(timeline)],
                parents=[entry.parent for entry in timeline.entries],
            )

        return await self.on(request.match, caller, read)

    # The report

    async def get_report(
        self, request: rpc.GetReportRequest, caller: Grant
    ) -> rpc.GetReportResponse:
        def take(cached: CachedMatch) -> tuple[int, Callable[[], str]]:
            require_history(cached, caller, "read a dispute's report")
            known = {each.number: each for each in cached.match.docket.disputes}
            dispute = known.get(EntryNumber(request.dispute) or max(known, default=NO_ENTRY))
            if dispute is None:
                have = f"Its disputes are {listing([*map(str, known)], 'and')}." if known else ""
                message = f"This match has had no {'such ' * bool(known)}dispute. {have}"
                raise ApiError(Reason.NOT_FOUND, message.rstrip())
            viewer = viewer_of(
                cached, caller, request.look, f"a report of dispute {dispute.number}"
            )
            about = (
                cached.name,
                cached.match.fork(),
                dispute,
                viewer,
                match_messages.receipt(cached),
            )
            return dispute.number, partial(report.report, *about)

        number, write = await self.on(request.match, caller, take)
        return rpc.GetReportResponse(html=await scheduler.run(write), dispute=number)


def _archived_stream(listed: archive.Listed, added: int = 0) -> rpc.ArchivedStream:
    return rpc.ArchivedStream(
        name=listed.name, entries=listed.entries, head=listed.head, added=added
    )


def _packed(streams: dict[str, list[Link]]) -> bytes:
    return archive.write({name: list(chain.checked(links)) for name, links in streams.items()})


def _release(*lists: list[Link]) -> None:
    """Free the entries a few at a time. A large archive's, freed at once, would hold the loop."""
    for links in lists:
        while links:
            del links[-1000:]


def _unpacked(data: bytes) -> list[archive.Stream]:
    try:
        streams = archive.read(data)
    except archive.ArchiveError as error:
        raise requests.bad(f"Nothing was imported. {error}") from None
    for checked in verify.verify_archive(streams):
        if checked.problem:
            raise requests.bad(f"Nothing was imported. In {checked.stream}, {checked.problem}.")
    return streams


def _continuation(here: Sequence[Link], archived: list[Link]) -> list[Link]:
    """An archive may bring a log up to date, and can never change it."""
    for ours, theirs in zip(here, archived, strict=False):
        if ours != theirs:
            name = ours.stream.replace("/", " ", 1)
            raise ApiError(
                Reason.MATCH_EXISTS,
                f"Nothing was imported. This service has its own {name}, which differs from entry"
                f" {ours.position} on. Import into another database.",
            )
    return archived[len(here) :]
