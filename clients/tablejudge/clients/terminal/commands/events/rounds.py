"""Creating an event, and its rounds and clocks."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from tzlocal import get_localzone_name

from tablejudge.clients.client import Client
from tablejudge.clients.errors import ClientError
from tablejudge.clients.terminal import render, script
from tablejudge.clients.terminal.arguments import MAX_NUMBER
from tablejudge.clients.terminal.commands.events.common import Name, Round, warn
from tablejudge.clients.terminal.output import say
from tablejudge.clients.terminal.render import events as render_events
from tablejudge.v1 import match_pb2 as pb

app = typer.Typer()


class Level(StrEnum):
    CASUAL = "casual"
    COMPETITIVE = "competitive"
    PROFESSIONAL = "professional"


AnyLevel = Annotated[Level | None, typer.Option(help="The rules enforcement level.")]
Minutes = Annotated[
    int | None, typer.Option(min=0, max=MAX_NUMBER, help="A round's length; 0: untimed.")
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="One of the game's options. Repeat it."),
]
HeaderFile = Annotated[
    Path | None, typer.Option("--header", help="A file of further header lines for every table.")
]


def _level(level: Level | None) -> "pb.Level.ValueType":
    return pb.Level.Value(f"LEVEL_{level.name}") if level else pb.LEVEL_UNSPECIFIED


def _header(options: list[str] | None, file: Path | None) -> list[str]:
    rows = script.read_text(file).splitlines() if file else []
    for option in options or ():
        name, equals, value = " ".join(option.split()).partition("=")
        if not equals:
            raise ClientError(f'"{option}" is no option. The form is --option NAME=VALUE.')
        rows.append(f"option {name}: {value}")
    return rows


@app.command()
def create(
    event: Name,
    game: Annotated[str, typer.Option(help="The game that every table plays.")],
    level: Annotated[Level, typer.Option(help="The rules enforcement level.")],
    time_zone: Annotated[
        str, typer.Option(help="Where a day of repeats ends. Unless given, here.")
    ] = "",
    minutes: Minutes = None,
    options: Options = None,
    header: HeaderFile = None,
) -> None:
    """Create an event.

    Example: tablejudge event create spring --game flesh-and-blood --level casual
    """
    with Client() as client:
        answer = client.event.create_event(
            event=event,
            header="\n".join([f"game: {game}", *_header(options, header)]),
            level=_level(level),
            time_zone=time_zone or get_localzone_name(),
            minutes=minutes,
        )
    say(render_events.event(answer.event))


@app.command("set")
def set_(
    event: Name,
    level: AnyLevel = None,
    time_zone: Annotated[str | None, typer.Option(help="Where a day of repeats ends.")] = None,
    minutes: Minutes = None,
    open_records: Annotated[
        bool | None,
        typer.Option("--open-records/--closed-records", help="Let players see a live log."),
    ] = None,
    format_: Annotated[
        str | None, typer.Option("--format", help="The format. Decklists are checked afresh.")
    ] = None,
) -> None:
    """Change an event. A round that is paired keeps its level and length.

    Example: tablejudge event set spring --minutes 50
    """
    with Client() as client:
        answer = client.event.update_event(
            event=event,
            level=_level(level),
            time_zone=time_zone,
            minutes=minutes,
            open_records=open_records,
            format=format_,
        )
    say(render_events.event(answer.event))


@app.command("list")
def list_() -> None:
    """List the events and their rounds.

    Example: tablejudge event list
    """
    with Client() as client:
        answer = client.event.list_events()
        for each in answer.events:
            rounds = [render.indented(map(render_events.round_, each.rounds), 3)] * bool(
                each.rounds
            )
            say(render_events.event(each), *rounds)
    warn(answer.warnings)


@app.command("round")
def round_(
    event: Name,
    number: Annotated[int, typer.Argument(min=1, max=MAX_NUMBER, metavar="ROUND")],
    level: AnyLevel = None,
    minutes: Minutes = None,
    options: Options = None,
    header: HeaderFile = None,
) -> None:
    """Give a round its own level, length or options, such as one scenario for every table.

    Example: tablejudge event round spring 6 --level competitive --minutes 0
    """
    with Client() as client:
        answer = client.event.update_round(
            event=event,
            round=number,
            level=_level(level),
            minutes=minutes,
            header="\n".join(_header(options, header)) if options or header else None,
        )
    say(render_events.round_(answer.round))


@app.command("delete-round")
def delete_round(
    event: Name, number: Annotated[int, typer.Argument(min=1, max=MAX_NUMBER, metavar="ROUND")]
) -> None:
    """Remove a round in which nothing has happened, with its pairings.

    Example: tablejudge event delete-round spring 9
    """
    with Client() as client:
        client.event.delete_round(event=event, round=number)
    say(f"Round {number} is deleted.")


@app.command("open")
def open_(
    event: Name,
    number: Round = 0,
    table: Annotated[
        int, typer.Option(min=0, max=MAX_NUMBER, help="Unless given, all of them.")
    ] = 0,
    heroes: Annotated[
        list[str] | None, typer.Option("--hero", help="For one table: each seat's, in order.")
    ] = None,
) -> None:
    """Create the matches of a round's tables, and print their names.

    Example: tablejudge event open spring --table 4 --hero Wren --hero Osk
    """
    with Client() as client:
        answer = client.event.open_tables(event=event, round=number, table=table, heroes=heroes)
    say(*answer.matches, *(render.text(each, "red") for each in answer.problems))
    raise typer.Exit(bool(answer.problems))


@app.command()
def start(
    event: Name,
    number: Round = 0,
    elapsed: Annotated[int, typer.Option(min=0, max=9999, help="The minutes already gone.")] = 0,
    reset: Annotated[bool, typer.Option("--reset", help="Set the clock back instead.")] = False,
) -> None:
    """Start a round's clock.

    Example: tablejudge event start spring --elapsed 2
    """
    with Client() as client:
        timed = client.event.set_clock(
            event=event, round=number, reset=reset, elapsed_seconds=elapsed * 60
        ).round
    state = "set back" if reset else f"running, for {timed.clock.minutes} minutes"
    say(f"Round {timed.number}: the clock is {state}.")
