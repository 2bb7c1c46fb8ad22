"""The arguments and the warnings that the event commands share."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from tablejudge.clients.terminal import render
from tablejudge.clients.terminal.arguments import MAX_NUMBER

Name = Annotated[str, typer.Argument(metavar="EVENT", help="The event.")]
Round = Annotated[
    int, typer.Option("--round", min=0, max=MAX_NUMBER, help="Unless given, the latest.")
]
AnyRound = Annotated[int, typer.Option("--round", min=0, max=MAX_NUMBER, help="Unless given, all.")]
TableNumber = Annotated[int, typer.Argument(min=1, max=MAX_NUMBER, metavar="TABLE")]
Player = Annotated[str, typer.Argument(help="By id, or any part of the name that fits one player.")]
Reason = Annotated[str, typer.Option(help="Why.")]


def warn(warnings: Sequence[str]) -> None:
    """End with status 1 if there are any. They go to standard error, so a CSV stays clean."""
    for each in warnings:
        print(render.text(each).plain, file=sys.stderr)
    raise typer.Exit(bool(warnings))
