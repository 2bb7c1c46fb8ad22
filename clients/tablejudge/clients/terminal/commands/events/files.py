"""Files in and out: pairings, heroes, standings, decklists and results."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from tablejudge.clients import disk
from tablejudge.clients.client import Client
from tablejudge.clients.errors import ClientError
from tablejudge.clients.terminal import render, script
from tablejudge.clients.terminal.arguments import MAX_NUMBER
from tablejudge.clients.terminal.commands.events.common import AnyRound, Name, warn
from tablejudge.clients.terminal.output import say
from tablejudge.clients.terminal.render import events as render_events
from tablejudge.v1 import player_pb2

app = typer.Typer()

_LISTS_AT_ONCE = 200
_MAX_LIST = 100_000
Preview = Annotated[bool, typer.Option("--dry-run", help="Show what was read, and store nothing.")]
_NOT_STORED = "Nothing was stored. Leave out --dry-run to import it."


def _finish(unread: Sequence[str], warnings: Sequence[str], dry_run: bool) -> None:
    passed = [f"Columns that were passed over: {', '.join(unread)}."] * bool(unread)
    say(*passed, *(render.text(each, "yellow") for each in warnings), *[_NOT_STORED] * dry_run)
    raise typer.Exit(bool(warnings))


@app.command()
def pair(
    event: Name,
    file: Annotated[
        Path, typer.Argument(help="CSV, Purple Fox's JSON, or - to paste GEM's table.")
    ],
    number: Annotated[
        int, typer.Option("--round", min=0, max=MAX_NUMBER, help="Needed if the file names none.")
    ] = 0,
    replace: Annotated[
        bool, typer.Option("--replace", help="Change a round even though it has begun.")
    ] = False,
    dry_run: Preview = False,
) -> None:
    """Import pairings, with any results. All of the file is taken, or none.

    Example: tablejudge event pair spring pairings.csv --round 1
    """
    saved = (
        sys.stdin.buffer.read(script.MAX_FILE_BYTES + 1)
        if str(file) == "-"
        else script.read_bytes(file)
    )
    with Client() as client:
        answer = client.event.import_pairings(
            event=event, round=number, csv=saved, replace=replace, dry_run=dry_run
        )
    for each in answer.rounds:
        byes = f", and a bye for {' and '.join(each.byes)}" * bool(each.byes)
        say(f"Round {each.number}: {render_events.counted(each.tables, 'table')}{byes}.")
        if tables := [table for table in answer.tables if table.round == each.number]:
            say(render_events.imported(tables))
    results = f"The file has {render_events.counted(answer.results, 'result')}."
    say(*[results] * bool(answer.results), *answer.notes)
    _finish(answer.unread_columns, answer.warnings, dry_run)


def _import_players(
    event: str, file: Path, kind: "player_pb2.PlayerFile.ValueType", dry_run: bool
) -> None:
    with Client() as client:
        answer = client.player.import_players(
            event=event, csv=script.read_bytes(file), kind=kind, dry_run=dry_run
        )
        format_ = render_events.format_of(client.event.get_event(event=event).event)
    what = render.word(player_pb2.PlayerFile.Name(answer.kind), "PLAYER_FILE_").capitalize()
    dropped = [each.player for each in answer.players if each.dropped]
    out = f" Dropped: {'; '.join(dropped)}." * (bool(dropped) and what == "Standings")
    say(f"{what} of {render_events.counted(len(answer.players), 'player')}.{out}")
    say(*[render_events.players(answer.players, format_)] * dry_run)
    _finish(answer.unread_columns, answer.warnings, dry_run)


@app.command()
def heroes(
    event: Name,
    file: Annotated[Path, typer.Argument(help="A row for each player, with their hero.")],
    dry_run: Preview = False,
) -> None:
    """Import each player's hero.

    Example: tablejudge event heroes spring heroes.csv
    """
    _import_players(event, file, player_pb2.PLAYER_FILE_HEROES, dry_run)


@app.command()
def standings(
    event: Name,
    file: Annotated[Path, typer.Argument(help="A row for each player, with their rank.")],
    dry_run: Preview = False,
) -> None:
    """Import the standings, and who has dropped.

    Example: tablejudge event standings spring standings.csv
    """
    _import_players(event, file, player_pb2.PLAYER_FILE_STANDINGS, dry_run)


@app.command()
def decklists(
    event: Name,
    paths: Annotated[list[Path], typer.Argument(help="Decklists, or folders of them.")],
    player: Annotated[str, typer.Option(help="For one file: whose it is.")] = "",
    dry_run: Preview = False,
) -> None:
    """Check decklists for the event's format and date, and attach each to its player.

    Example: tablejudge event decklists spring decklists/
    """
    found = (f for p in paths for f in (sorted(p.glob("[!.]*")) if p.is_dir() else [p]))
    files = [
        # One byte too many is sent, so that the service reports that file and takes the others.
        player_pb2.DecklistFile(name=each.name, data=_head(each), player=player)
        for each in found
        if not each.is_dir()
    ]
    if not files or (player and len(files) > 1):
        raise ClientError("--player is for one file." if files else f"{paths[0]} holds no file.")
    imported: list[player_pb2.ImportedDecklist] = []
    with Client() as client:
        for start in range(0, len(files), _LISTS_AT_ONCE):
            some = files[start : start + _LISTS_AT_ONCE]
            answer = client.player.import_decklists(event=event, files=some, dry_run=dry_run)
            imported += answer.decklists
    missing = [each for each in answer.missing if each not in {e.player for e in imported}]
    say(*render_events.decklists(imported, missing), *[_NOT_STORED] * dry_run)
    raise typer.Exit(not all(e.player and e.check.legal and not e.warnings for e in imported))


def _head(path: Path) -> bytes:
    with disk.reading(path) as file:
        return file.read(_MAX_LIST + 1)


@app.command()
def players(
    event: Name, name: Annotated[str, typer.Argument(help="An id, or part of a name.")] = ""
) -> None:
    """List the players, with their tables, heroes, standings and decklists.

    Example: tablejudge event players spring lind
    """
    with Client() as client:
        found = client.player.list_players(event=event, query=name).players
        format_ = render_events.format_of(client.event.get_event(event=event).event)
    say(render_events.players(found, format_) if found else "No players.")


@app.command()
def results(event: Name, number: AnyRound = 0) -> None:
    """Print each table's result as CSV.

    Example: tablejudge event results spring --round 1
    """
    with Client() as client:
        answer = client.event.export_results(event=event, round=number)
    sys.stdout.buffer.write(answer.csv)
    warn(answer.warnings)
