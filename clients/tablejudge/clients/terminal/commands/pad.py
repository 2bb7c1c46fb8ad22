"""A table's life pad, and its broadcast."""

from datetime import UTC
from typing import Annotated

import typer

from tablejudge.clients.client import Client
from tablejudge.clients.errors import ClientError
from tablejudge.clients.terminal import output, render
from tablejudge.clients.terminal.arguments import AsJson, MatchName

app = typer.Typer()


# A change such as -4 would otherwise be taken for a flag.
@app.command(context_settings={"ignore_unknown_options": True})
def pad(
    match: MatchName,
    seat: Annotated[str, typer.Argument(help="Whose total to mark.")] = "",
    amount: Annotated[str, typer.Argument(help="A change, as -4 or +2, or the new total.")] = "",
    call: Annotated[bool, typer.Option("--call", help="Call a judge to the table.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the players' life pad with its history, or mark it.

    Example: tablejudge pad table-4 B -4
    """
    digits = amount[1:] if amount.startswith(("+", "-")) else amount
    if seat and not (digits.isdecimal() and len(digits) < 6):
        raise ClientError("After the seat, give a change, as -4 or +2, or the new total.")
    with Client() as client:
        if seat and digits == amount:
            client.pad.mark_pad(match=match, seat=seat, total=int(amount))
        elif seat:
            client.pad.mark_pad(match=match, seat=seat, change=int(amount))
        if call:
            client.pad.call_judge(match=match)
        kept = client.ruling.get_docket(match=match).docket.pad
    if as_json:
        output.emit(kept)
        return
    out = output.ForPeople()
    for mark in kept.marks:
        when, change = mark.time.ToDatetime(UTC).astimezone(), mark.after - mark.before
        row = f"{mark.entry:4}  {when:%H:%M:%S}  {mark.seat} {mark.before} to {mark.after}"
        how = f"undoes {mark.undoes}" if mark.undoes else f"{change:+}"
        out.print(render.text(f"{row} ({how})"))
    for column in kept.columns:
        other = f", and {column.recorded} in the record" * column.HasField("recorded")
        total = f"{column.seat}  {column.name}  {kept.name} {column.total}{other}"
        out.print(render.text(total, "bold"))
    if call:
        out.print(render.text("A judge has been called."))


@app.command()
def broadcast(
    match: MatchName,
    delay: Annotated[
        int, typer.Option(min=0, max=3600, metavar="SECONDS", help="How far behind.")
    ] = 0,
    follow: Annotated[
        bool, typer.Option("--follow", help="Print it again at each change.")
    ] = False,
) -> None:
    """Print all that an overlay needs, as one line of JSON.

    Example: tablejudge broadcast table-4 --delay 30
    """
    with Client() as client:
        for each in client.broadcast.watch_broadcast(match=match, delay_seconds=delay):
            output.emit(each.broadcast)
            if not follow:
                return
