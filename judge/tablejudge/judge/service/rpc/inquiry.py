"""InquiryService: replays, audits, what-ifs, rechecks and previews."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from tablejudge.judge.desk.corrections import rewind, rewind_repair
from tablejudge.judge.desk.inquiry import (
    audit,
    compare,
    discrepancy,
    outline,
    recheck,
    rewind_preview,
    what_if,
)
from tablejudge.judge.desk.match import ENGINE, Match
from tablejudge.judge.desk.rulings import life_pad
from tablejudge.judge.kernel.declaration import MAX_NUMBER, is_number
from tablejudge.judge.kernel.entry import Entry, Kind, Recorder, Role
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.service import scheduler
from tablejudge.judge.service.auth.roles import (
    JUDGES,
    STAFF,
    require,
    require_history,
    seat_in,
    viewer_of,
)
from tablejudge.judge.service.auth.tokens import Grant
from tablejudge.judge.service.mapping import inquiry_messages as told
from tablejudge.judge.service.mapping import match_messages, requests
from tablejudge.judge.service.repository import what_ifs
from tablejudge.judge.service.repository.matches import CachedMatch
from tablejudge.judge.service.rpc.base import Servicer
from tablejudge.v1 import inquiry_pb2 as rpc
from tablejudge.v1 import judge_pb2
from tablejudge.v1 import match_pb2 as pb

T = TypeVar("T")

MAX_PADS = 20
MAX_PAD = 500
MAX_NAME = 200


@dataclass(frozen=True)
class _Bystander(Viewer):
    """Sees what a seat saw of the game, and nothing that it typed or told a judge."""

    def wrote(self, entry: Entry) -> bool:
        return False


_SPECTATOR = Viewer(Recorder(Role.SPECTATOR))


def _reading(entry: Entry, viewer: Viewer) -> Viewer:
    return _SPECTATOR if isinstance(viewer, _Bystander) and entry.kind is Kind.DESK else viewer


def _side(cached: CachedMatch, caller: Grant, side: rpc.Side, what: str) -> Viewer:
    if side.public:
        return _SPECTATOR
    if not side.seat:
        return viewer_of(cached, caller, side.look, what)
    seat = seat_in(cached, requests.limited(side.seat, MAX_NAME, "The seat"))
    own = seat == caller.who.seat
    viewer = viewer_of(cached, caller, not own, f"{what} from the side of {seat}")
    return (Viewer if own or viewer.trusted else _Bystander)(Recorder(Role.SEAT, seat=seat))


class InquiryServicer(Servicer):
    service = rpc.DESCRIPTOR.services_by_name["InquiryService"]

    async def _aside(
        self,
        name: str,
        caller: Grant,
        eyes: Callable[[CachedMatch], Viewer],
        work: Callable[[Match, Viewer, pb.Receipt], T],
    ) -> T:
        """Work on a fork of a match, so that the table itself does not wait for an inquiry."""

        def take(cached: CachedMatch) -> tuple[Match, Viewer, pb.Receipt]:
            require_history(cached, caller)
            viewer = eyes(cached)
            return cached.match.fork(), viewer, match_messages.receipt(cached)

        return await scheduler.run(work, *await self.on(name, caller, take))

    # Stepping

    async def get_outline(
        self, request: rpc.GetOutlineRequest, caller: Grant
    ) -> rpc.GetOutlineResponse:
        def work(match: Match, viewer: Viewer, receipt: pb.Receipt) -> rpc.GetOutlineResponse:
            line = _line(match, request.branch)
            return rpc.GetOutlineResponse(
                branches=[
                    rpc.Branch(**vars(each), in_force=each.tip == receipt.entry)
                    for each in outline.branches(match.timeline)
                ],
                stretches=map(told.stretch, outline.stretches(match, line, viewer)),
                receipt=receipt,
            )

        return await self._aside(
            request.match, caller, lambda cached: viewer_of(cached, caller), work
        )

    async def replay(self, request: rpc.ReplayRequest, caller: Grant) -> rpc.ReplayResponse:
        size = requests.page_size(request.page_size)
        requests.limited(request.stretch, MAX_NAME, "The stretch")
        if request.last and request.first > request.last:
            raise requests.bad(f"Entry {request.first} comes after {request.last}. Swap the two.")

        def work(match: Match, viewer: Viewer, _: pb.Receipt) -> rpc.ReplayResponse:
            ends = [requests.entry_number(match, n, zero=0) for n in (request.last, request.first)]
            left = next((n for n in ends if n and not match.timeline.stands(n)), 0)
            line = _line(match, request.branch or left)
            stretches, response = outline.stretches(match, line, viewer), rpc.ReplayResponse()
            first, last = request.first, request.last or line[-1].number
            if request.stretch:
                response.stretch.CopyFrom(told.stretch(outline.find(stretches, request.stretch)))
                first, last = max(first, response.stretch.first), min(last, response.stretch.last)
            shown = [e for e in line if first <= e.number <= last and not _is_a_look(e)]
            shown = shown[::-1] if request.backwards else shown
            for entry in shown[:size]:
                response.frames.add(
                    entry=match_messages.entry(match, entry, _reading(entry, viewer)),
                    state=match_messages.state(match, entry.number, viewer),
                    stretches=[each.name for each in stretches if entry.number in each.entries],
                )
            if shown and (parent := min(shown[:size], key=lambda each: each.number).parent):
                response.before.CopyFrom(match_messages.state(match, parent, viewer))
            if rest := [entry.number for entry in shown[size:]]:
                following = response.next
                following.CopyFrom(request)
                following.stretch, following.branch = response.stretch.name, line[-1].number
                following.first, following.last = min(rest), max(rest)
            return response

        return await self._aside(
            request.match,
            caller,
            lambda cached: _side(cached, caller, request.side, "a replay"),
            work,
        )

    async def compare(self, request: rpc.CompareRequest, caller: Grant) -> rpc.CompareResponse:
        def read(cached: CachedMatch) -> rpc.CompareResponse:
            require_history(cached, caller)
            match, last = cached.match, cached.match.timeline.last
            first = requests.entry_number(match, request.first, zero=last)
            second = requests.entry_number(match, request.second, zero=last)
            viewer = _side(cached, caller, request.side, f"entries {first} and {second}")
            states = match.timeline.state_at(first), match.timeline.state_at(second)
            return rpc.CompareResponse(
                differences=told.differences(compare.differences(match, *states, viewer)),
                first=match_messages.state(match, first, viewer),
                second=match_messages.state(match, second, viewer),
            )

        return await self.on(request.match, caller, read)

    # Finding the error

    async def audit(self, request: rpc.AuditRequest, caller: Grant) -> rpc.AuditResponse:
        _check_pads(request)

        def work(match: Match, viewer: Viewer, receipt: pb.Receipt) -> rpc.AuditResponse:
            line = _line(match, request.branch)
            found = audit.audit(match, line, viewer)
            reconciler = discrepancy.Reconciler(match, line, viewer)
            discrepancies = list(reconciler.sightings())
            kept = life_pad.to_audit(match)
            pads = [rpc.Pad(seat=seat, totals=each[-MAX_PAD:]) for seat, each in kept.items()]
            for pad in request.pads or pads:
                about = discrepancy.subject(match, pad.seat, pad.name)
                discrepancies += reconciler.pad(about, list(pad.totals))
            return rpc.AuditResponse(
                flagged=[match_messages.entry(match, each, viewer) for each in found.flagged],
                first_illegal=found.first_illegal.number if found.first_illegal else 0,
                dependents=[told.comparison(match, each, viewer) for each in found.dependents],
                untraced=found.untraced,
                discrepancies=map(told.discrepancy, discrepancies),
                receipt=receipt,
            )

        def eyes(cached: CachedMatch) -> Viewer:
            return viewer_of(cached, caller, request.look, "an audit")

        return await self._aside(request.match, caller, eyes, work)

    async def what_if(self, request: rpc.WhatIfRequest, caller: Grant) -> rpc.WhatIfResponse:
        require(caller, JUDGES, "try a what-if")
        asked, ref = requests.request_id(request.request_id), _ref(request.entry)
        if not (request.instead or request.insert or request.strike):
            raise requests.bad("Say what to suppose: a line instead, a line before, or a strike.")
        text = request.instead or request.insert
        text = text and requests.line_text(judge_pb2.Line(text=text))

        def work(match: Match, viewer: Viewer, _: pb.Receipt) -> _Tried:
            tried = what_if.suppose(match, viewer, ref, text, insert=bool(request.insert))
            return match, viewer, msgspec.structs.replace(tried, request=asked)

        def eyes(cached: CachedMatch) -> Viewer:
            return viewer_of(cached, caller, request.look, "a what-if")

        match, viewer, tried = await self._aside(request.match, caller, eyes, work)
        number, tried = await what_ifs.keep(self.deps.streams, request.match, tried)
        supposition = await scheduler.run(told.supposition, match, number, tried, viewer)
        return rpc.WhatIfResponse(supposition=supposition)

    async def list_what_ifs(
        self, request: rpc.ListWhatIfsRequest, caller: Grant
    ) -> rpc.ListWhatIfsResponse:
        require(caller, JUDGES, "read what-ifs")
        await self.on(request.match, caller, lambda _: None)
        kept = await what_ifs.read(self.deps.streams, request.match)

        def work(match: Match, viewer: Viewer, _: pb.Receipt) -> rpc.ListWhatIfsResponse:
            response = rpc.ListWhatIfsResponse()
            for number, each in enumerate(kept, 1):
                if viewer.sees_all or (each.who.is_same(caller.who) and not each.saw_all):
                    # A what-if's facts apply only to the state that its judge saw.
                    eyes = viewer if each.saw_all else Viewer(each.who)
                    response.suppositions.append(told.supposition(match, number, each, eyes))
                else:
                    response.withheld += 1
            return response

        def eyes(cached: CachedMatch) -> Viewer:
            return viewer_of(cached, caller, request.look, "the what-ifs")

        return await self._aside(request.match, caller, eyes, work)

    async def recheck(self, request: rpc.RecheckRequest, caller: Grant) -> rpc.RecheckResponse:
        require(caller, STAFF, "recheck a match")

        def work(match: Match, viewer: Viewer, _: pb.Receipt) -> rpc.RecheckResponse:
            found = recheck.recheck(match, viewer)
            entries = [
                rpc.Rechecked(
                    retrial=told.comparison(match, each.comparison, viewer),
                    differences=told.differences(each.differences),
                    withheld=each.withheld,
                )
                for each in found.entries
            ]
            cards = told.differences(found.cards)
            return rpc.RecheckResponse(
                checked=found.checked, entries=entries, cards=cards, engine=ENGINE
            )

        def eyes(cached: CachedMatch) -> Viewer:
            return viewer_of(cached, caller, request.look, "a recheck")

        return await self._aside(request.match, caller, eyes, work)

    # Repairing

    async def preview_rewind(
        self, request: rpc.PreviewRewindRequest, caller: Grant
    ) -> rpc.PreviewRewindResponse:
        ref, staff = _ref(request.entry), caller.who.role in STAFF

        def work(match: Match, viewer: Viewer, receipt: pb.Receipt) -> rpc.PreviewRewindResponse:
            if not staff:
                _check_is_public(match, ref)
            try:
                target, parent = rewind.just_before(match.timeline, ref)
            except rewind.CannotError as error:
                raise requests.bad(str(error)) from None
            need = (
                rewind_repair.need(rewind_repair.unknown_draws(match.timeline, parent))
                if staff
                else ""
            )
            response = told.preview(
                match, rewind_preview.preview(match, parent, viewer), need, viewer
            )
            response.entry = target.number
            response.state.CopyFrom(match_messages.state(match, parent, viewer))
            response.receipt.CopyFrom(receipt)
            return response

        def eyes(cached: CachedMatch) -> Viewer:
            return viewer_of(cached, caller, request.look, "the preview of a rewind")

        return await self._aside(request.match, caller, eyes, work)


_Tried = tuple[Match, Viewer, what_if.WhatIf]


def _line(match: Match, branch: int) -> list[Entry]:
    return outline.line(match.timeline, requests.entry_number(match, branch, zero=0))


def _is_a_look(entry: Entry) -> bool:
    return entry.kind is Kind.LOOK and entry.applied


def _ref(text: str) -> str:
    if not text.strip("[] "):
        raise requests.bad("Name an entry, by its label or its number.")
    return requests.limited(text, MAX_NAME, "The entry's label").strip("[] ")


def _check_is_public(match: Match, ref: str) -> None:
    """Labels are their recorder's own, and so is what kind of line a refused one was."""
    if not is_number(ref) or len(ref) > 9:
        raise UnreadableError("Give the entry's number.")
    number = requests.entry_number(match, int(ref), zero=1)
    if not match.timeline[number].applied:
        raise UnreadableError(f"Entry {number} changed nothing. Name one that took effect.")


def _check_pads(request: rpc.AuditRequest) -> None:
    if len(request.pads) > MAX_PADS:
        raise requests.bad(f"An audit takes at most {MAX_PADS} pads.")
    for pad in request.pads:
        requests.limited(pad.seat + pad.name, MAX_NAME, "A pad's name")
        if not 0 < len(pad.totals) <= MAX_PAD or max(map(abs, pad.totals)) > MAX_NUMBER:
            raise requests.bad(f"A pad has 1 to {MAX_PAD} totals, each at most {MAX_NUMBER}.")
