"""A match's disputes and penalties, and the penalty guide."""

from typing import Annotated

import typer

from tablejudge.clients.client import Client
from tablejudge.clients.terminal import output, render
from tablejudge.clients.terminal.arguments import AsJson, MatchName
from tablejudge.clients.terminal.render import docket as render_docket

app = typer.Typer()

Found = Annotated[str, typer.Option(metavar="NAME", help="What you found, such as advantage.")]


@app.command()
def docket(match: MatchName, as_json: AsJson = False) -> None:
    """Show a match's disputes, take-back request, penalties, signatures and clock.

    Example: tablejudge docket table-4
    """
    with Client() as client:
        held = client.ruling.get_docket(match=match).docket
    rows = [*render_docket.rows(held)]
    output.show(as_json, held, rows or ["No dispute, request, penalty or clock."])


@app.command()
def infractions(
    game: Annotated[str, typer.Argument(help="The game.")] = "flesh-and-blood",
    as_json: AsJson = False,
) -> None:
    """List a game's penalty guide: each infraction, and what changes its penalty.

    Example: tablejudge infractions flesh-and-blood
    """
    with Client() as client:
        listed = client.ruling.list_infractions(game=game).infractions
    out = output.ForPeople()
    if not listed and not as_json:
        out.print(render.text(f"{game} has no guide: the judge names each infraction and penalty."))
    for each in listed:
        if as_json:
            output.emit(each)
            continue
        out.print(render.text(each.name, "bold") + render.text(f": {each.level} [{each.rule}]"))
        for found in each.circumstances:
            out.print(render.text(f"   {found.name}: {found.level}. {found.summary}.", "dim"))


@app.command()
def suggest(
    match: MatchName,
    seat: Annotated[str, typer.Argument(help="The offender's seat.")],
    infraction: Annotated[str, typer.Argument(help="Its name, a beginning, or its number.")],
    circumstance: Found = "",
    as_json: AsJson = False,
) -> None:
    """Show the penalty that the guide suggests, given the player's record. Nothing is logged.

    Example: tablejudge suggest table-4 B "slow play"
    """
    with Client() as client:
        answer = client.ruling.suggest_penalty(
            match=match, seat=seat, infraction=infraction, circumstance=circumstance
        )
    if as_json:
        output.emit(answer.suggestion, line=answer.line)
    else:
        line = render.indented([render.text(answer.line, "cyan")], 3)
        output.say(*render_docket.suggestion(answer.suggestion), line)
