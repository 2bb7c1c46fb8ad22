"""Proving what happened: archives, the opened seed and reports."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from tablejudge.clients import deal, disk
from tablejudge.clients.client import Client
from tablejudge.clients.errors import ClientError
from tablejudge.clients.terminal import output, render
from tablejudge.clients.terminal.arguments import MAX_NUMBER, AsJson, MatchName
from tablejudge.v1 import evidence_pb2 as rpc

app = typer.Typer()

PART_BYTES = 3 << 20

Target = Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def _check_free(path: Path, force: bool) -> None:
    """Refuse to overwrite a file. Do this before the call, because that may log a look."""
    if os.path.lexists(path) and not force:
        raise ClientError(f"{path} exists already. Name another file, or add --force.")


def _save(path: Path, data: bytes) -> None:
    try:
        disk.replace(path, data)
    except OSError as error:
        raise ClientError(f"Cannot write {path}: {error.strerror}. Check the path.") from None


def _list(streams: Iterable[rpc.ArchivedStream], *, imported: bool = False) -> None:
    for each in streams:
        added = f", {each.added} new" if imported else ""
        name = each.name.replace("/", " ", 1)
        print(render.text(f"{name}: {render.entries(each.entries)}{added}, head {each.head}").plain)


@app.command()
def archive(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The match, or the event.")],
    file: Target,
    event: Annotated[bool, typer.Option("--event", help="NAME is an event.")] = False,
    force: Force = False,
) -> None:
    """Write a match or an event to one file, with its facts and hashes. It holds every secret.

    Example: tablejudge archive spring spring.jsonl.gz --event
    """
    _check_free(file, force)
    with Client() as client:
        export = client.evidence.export_archive
        made = export(event=name) if event else export(match=name)
    _save(file, made.archive)
    _list(made.streams)


@app.command("import")
def import_(file: Annotated[Path, typer.Argument(help="An archive.")]) -> None:
    """Check an archive and add it to the service. It needs no catalogue, and is safe to repeat.

    Example: tablejudge import spring.jsonl.gz
    """
    with disk.reading(file) as opened, Client() as client:
        for offset in count(0, PART_BYTES):
            part = opened.read(PART_BYTES)
            more = len(part) == PART_BYTES
            done = client.evidence.import_archive(archive=part, offset=offset, more=more)
            if not more:
                break
    _list(done.streams, imported=True)


@app.command()
def check_deal(
    match: MatchName,
    commitment: Annotated[
        str, typer.Option(metavar="HASH", help="The commitment that you kept before the deal.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Work out every shuffle and roll of a signed-off dealt match again, from its opened seed.

    Example: tablejudge check-deal final
    """
    with Client() as client:
        opened = client.evidence.get_deal(match=match)
    faults = list(deal.faults(opened, "".join(commitment.split()).lower()))
    if as_json:
        output.emit(opened, faults=faults)
        raise typer.Exit(bool(faults))
    rows = [f"seed {opened.seed}", f"salt {opened.salt}", f"commitment {opened.commitment}"]
    rows += [render.CHOSEN_SEED] * opened.seed_chosen
    for each in opened.chances:
        told = f"{each.size} cards" if each.cards_before else f"{[n + 1 for n in each.outcome]}"
        among = "" if each.cards_before else f" of {each.size}"
        rows.append(f"{each.entry:>4}  {each.purpose}: {told}{among}")
    for row in (*rows, *(faults or [f"All {len(opened.chances)} follow from the seed."])):
        print(render.text(row).plain)
    raise typer.Exit(bool(faults))


@app.command()
def report(
    match: MatchName,
    file: Target,
    dispute: Annotated[
        int, typer.Option(metavar="N", min=0, max=MAX_NUMBER, show_default="the latest")
    ] = 0,
    look: Annotated[bool, typer.Option("--look", help="Show hidden cards. It is logged.")] = False,
    force: Force = False,
) -> None:
    """Write the report of a dispute as one HTML page, fit to print.

    Example: tablejudge report final final.html --dispute 3
    """
    _check_free(file, force)
    with Client() as client:
        made = client.evidence.get_report(match=match, dispute=dispute, look=look)
    _save(file, made.html.encode())
    print(render.text(f"The report of dispute {made.dispute} is in {file}.").plain)
