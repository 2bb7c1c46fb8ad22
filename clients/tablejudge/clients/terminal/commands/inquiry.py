"""Investigating a match: stepping, comparing, auditing, supposing and previewing."""

import re
import sys
from collections.abc import Iterator
from typing import Annotated, Any

import typer
from rich.console import RenderableType

from tablejudge.clients.client import Client
from tablejudge.clients.errors import ClientError
from tablejudge.clients.terminal import output, render, replay_viewer
from tablejudge.clients.terminal.arguments import MAX_NUMBER, AsJson, MatchName
from tablejudge.clients.terminal.render import board as render_board
from tablejudge.clients.terminal.render import inquiry as render_inquiry
from tablejudge.clients.terminal.render import log as render_log
from tablejudge.v1 import inquiry_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb
from tablejudge.v1.inquiry_pb2_grpc import InquiryServiceStub

app = typer.Typer()


Look = Annotated[bool, typer.Option("--look", help="Use hidden cards too. It is logged.")]
Branch = Annotated[
    int, typer.Option(metavar="ENTRY", min=0, max=MAX_NUMBER, help="The branch of that entry.")
]
Side = Annotated[
    str, typer.Option(metavar="SEAT", help="See it as that seat did, or as the `public` did.")
]
Ref = Annotated[str, typer.Argument(metavar="REF", help="An entry's label or number.")]
Number = Annotated[int, typer.Argument(min=0, max=MAX_NUMBER, help="An entry, or 0 for now.")]


def _side(side: str, look: bool) -> rpc.Side:
    if side and look:
        raise ClientError("--side and --look are different eyes. Give one of them.")
    if side:
        return rpc.Side(public=True) if side == "public" else rpc.Side(seat=side)
    return rpc.Side(look=look)


@app.command()
def outline(match: MatchName, branch: Branch = 0, as_json: AsJson = False) -> None:
    """List a match's turns, chain links and branches.

    Example: tablejudge outline table-4
    """
    with Client() as client:
        found = client.inquiry.get_outline(match=match, branch=branch)
    output.show(as_json, found, render_inquiry.outline(found))


@app.command()
def step(
    match: MatchName,
    part: Annotated[
        list[str] | None,
        typer.Argument(help="Such as `turn 5`, `link 2`, `link` or `12-20`.", show_default="all"),
    ] = None,
    branch: Branch = 0,
    side: Side = "",
    look: Look = False,
    backwards: Annotated[bool, typer.Option("--backwards", help="Begin at the end.")] = False,
    boards: Annotated[
        bool, typer.Option("--boards", help="Off a terminal, print the table after each entry.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Step through a turn, a chain link or a range of entries. At a terminal, by arrow key.

    Example: tablejudge step table-4 turn 5 --side B
    """
    request = rpc.ReplayRequest(match=match, branch=branch, side=_side(side, look), page_size=500)
    words = " ".join(part or ())
    if span := re.fullmatch(r"([0-9]{1,9})(?: *(-|\.\.|to) *([0-9]{0,9}))?", words):
        request.first, request.last = int(span[1]), int(span[3] or 0) if span[2] else int(span[1])
    else:
        request.stretch = words
    with Client() as client:
        replay = InquiryServiceStub(client.channel).Replay
        page = first = client.call(replay, request)
        frames = list(page.frames)
        while page.HasField("next"):
            page = client.call(replay, page.next)
            frames += page.frames
    if not frames:
        raise ClientError("That branch has no such entries. `tablejudge outline` lists them.")
    console = render.console()
    if as_json:
        for frame in frames[::-1] if backwards else frames:
            output.emit(frame)
    elif console.is_terminal and sys.stdin.isatty():
        replay_viewer.run(console, first.before, frames, from_end=backwards)
    else:
        output.say(*_listed(first, frames, backwards, boards))


def _listed(
    first: rpc.ReplayResponse, frames: list[rpc.Frame], backwards: bool, boards: bool
) -> Iterator[RenderableType]:
    def board(state: pb.State) -> list[RenderableType]:
        return [render_board.board(state)] if state.seats else []

    if first.HasField("stretch"):
        yield render_inquiry.stretch(first.stretch)
    rows = [board(first.before)]
    for frame in frames:
        rows.append([render_log.entry(frame.entry)])
        rows.append(board(frame.state) if boards or frame is frames[-1] else [])
    for each in rows[::-1] if backwards else rows:
        yield from each


@app.command()
def compare(
    match: MatchName,
    first: Number,
    second: Number = 0,
    side: Side = "",
    look: Look = False,
    as_json: AsJson = False,
) -> None:
    """Compare the states after two entries, or after one and now.

    Example: tablejudge compare table-4 12 20
    """
    with Client() as client:
        found = client.inquiry.compare(
            match=match, first=first, second=second, side=_side(side, look)
        )
    at = f"at {found.first.entry}", f"at {found.second.entry}"
    rows = list(render_inquiry.differences(found.differences, *at))
    output.show(as_json, found, rows or ["Nothing that you can see differs."])


def _pad(text: str) -> rpc.Pad:
    words = text.replace(",", " ").replace(":", " ").split()
    totals = [word for word in words if re.fullmatch(r"-?[0-9]{1,9}", word)]
    names = words[: len(words) - len(totals)]
    if not totals or len(names) not in (1, 2) or words[len(names) :] != totals:
        raise ClientError(
            f'A pad is a seat and its totals, as in --pad "B 20 18 13", not "{text}".'
        )
    return rpc.Pad(seat=names[0], name="".join(names[1:]), totals=map(int, totals))


@app.command()
def audit(
    match: MatchName,
    pad: Annotated[
        list[str] | None,
        typer.Option(metavar="'SEAT [VALUE] TOTALS'", help="What a pad says, as in 'B 20 18 13'."),
    ] = None,
    branch: Branch = 0,
    look: Look = False,
    as_json: AsJson = False,
) -> None:
    """List what is illegal, unverified or contradictory, and why a total differs from a pad.

    Example: tablejudge audit table-4 --pad "B 20 18 13"
    """
    pads = [_pad(each) for each in pad or ()]
    with Client() as client:
        found = client.inquiry.audit(match=match, branch=branch, look=look, pads=pads)
    rows = list(render_inquiry.audit(found))
    if pad and all(each.entry for each in found.discrepancies):
        rows.append(render.text("The pad agrees with the record.", "green"))
    output.show(as_json, found, rows)
    wrong = any(each.verdict.outcome != pb.OUTCOME_UNVERIFIED for each in found.flagged)
    raise typer.Exit(wrong or bool(found.discrepancies))


@app.command()
def what_if(
    match: MatchName,
    ref: Annotated[
        str, typer.Argument(metavar="[REF]", help="Without one, list those already tried.")
    ] = "",
    line: Annotated[str, typer.Argument(metavar="[LINE]", help="The line to suppose.")] = "",
    insert: Annotated[bool, typer.Option("--insert", help="Put the line before REF.")] = False,
    strike: Annotated[bool, typer.Option("--strike", help="Leave REF out.")] = False,
    look: Look = False,
    as_json: AsJson = False,
) -> None:
    """Suppose that one line had been another, and play on until a line fails.

    Example: tablejudge what-if table-4 12 "B pass"
    """
    if (ref or insert or strike) and (bool(line) == strike or (insert and strike) or not ref):
        raise ClientError("Give REF and either a LINE, a LINE with --insert, or --strike.")
    with Client() as client:
        if ref:
            how = "strike" if strike else "insert" if insert else "instead"
            change: dict[str, Any] = {how: line or True}
            tried = client.inquiry.what_if(match=match, entry=ref, look=look, **change)
            found, withheld = [tried.supposition], 0
        else:
            listed = client.inquiry.list_what_ifs(match=match, look=look)
            found, withheld = list(listed.suppositions), listed.withheld
    for each in found:
        output.show(as_json, each, render_inquiry.supposition(each))
    if not as_json and (withheld or not found):
        print(f"{withheld} more can be seen with --look." if withheld else "None has been tried.")


@app.command()
def recheck(match: MatchName, look: Look = False, as_json: AsJson = False) -> None:
    """Decide every entry again under today's rules and cards. The log is untouched.

    Example: tablejudge recheck table-4
    """
    with Client() as client:
        found = client.inquiry.recheck(match=match, look=look)
    output.show(as_json, found, render_inquiry.recheck(found))
    raise typer.Exit(bool(found.entries))


@app.command()
def preview_rewind(match: MatchName, ref: Ref, look: Look = False, as_json: AsJson = False) -> None:
    """Say what going back to just before an entry takes at the table. Nothing changes.

    Example: tablejudge preview-rewind table-4 12
    """
    with Client() as client:
        found = client.inquiry.preview_rewind(match=match, entry=ref, look=look)
    output.show(as_json, found, render_inquiry.preview(found))
