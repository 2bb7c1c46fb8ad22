"""The open business of a docket, for showing beside the board and in the prompt's status line."""

from collections.abc import Iterator

from rich.console import RenderableType

from tablejudge.clients.terminal import render
from tablejudge.clients.terminal.render import docket as render_docket
from tablejudge.v1 import docket_pb2 as pb

_NEXT = {
    pb.DISPUTE_STAGE_OPEN: "`judge propose: LINE`, or `judge apply; reason TEXT` to change nothing",
    pb.DISPUTE_STAGE_PROPOSED: "`judge apply`, another `judge propose: LINE`, or `SEAT appeal`",
    pb.DISPUTE_STAGE_TO_CONFIRM: "the head judge's `judge confirm` or `judge withdraw`",
    pb.DISPUTE_STAGE_APPEALED: "the head judge's `judge confirm` or `judge withdraw`",
}


def is_paused(docket: pb.Docket) -> bool:
    return any(each.stage in _NEXT for each in docket.disputes)


def rows(docket: pb.Docket) -> Iterator[RenderableType]:
    """The docket as shown under the board: no closed disputes, and how to settle the rest."""
    paused, rest = pb.Docket(), pb.Docket()
    rest.CopyFrom(docket)
    rest.ClearField("disputes")
    for dispute in docket.disputes:
        if dispute.stage in _NEXT:
            paused.disputes.append(dispute)
            yield from render_docket.rows(paused)
            yield render.text(f"Play is paused. Next: {_NEXT[dispute.stage]}.", "yellow")
    if docket.HasField("take_back"):
        yield from render_docket.rows(pb.Docket(take_back=docket.take_back))
        rest.ClearField("take_back")
        who = next(iter(docket.take_back.waiting_for), "judge")
        yield render.text(f"Next: `{who} allow` or `{who} deny`.", "yellow")
    yield from render_docket.rows(rest)


def status(docket: pb.Docket, seconds_ago: float) -> list[str]:
    """Short notes on an open dispute, a take-back and the clock, which has run on since."""
    told = [f"dispute {each.number}" for each in docket.disputes if each.stage in _NEXT]
    if docket.HasField("take_back"):
        told.append(f"{docket.take_back.seat} asks for a take-back")
    if docket.clock.minutes and not docket.signed_off:
        clock = pb.Clock()
        clock.CopyFrom(docket.clock)
        clock.remaining_ms -= int(seconds_ago * 1000) * clock.running
        told.append(render_docket.clock(clock))
    return told
