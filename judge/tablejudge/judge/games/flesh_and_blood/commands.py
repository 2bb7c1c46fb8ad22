"""`tablejudge cards`: installing the catalogue, and reporting how much of it is automated."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from .cards import catalogue, sources
from .cards.card import card_of
from .cards.catalogue import UPDATE, CatalogueError

cards = typer.Typer(help="Flesh and Blood cards.", no_args_is_help=True)


@cards.command()
def update(
    version: Annotated[str | None, typer.Option(help="A version of the npm package.")] = None,
    file: Annotated[
        Path | None, typer.Option(help="A card.csv, or the packed npm package.")
    ] = None,
    url: Annotated[str | None, typer.Option(help="Where to download a card.csv.")] = None,
) -> None:
    """Install a catalogue: the npm package if npm is here, else the-fab-cube's card.csv."""
    if sum(each is not None for each in (version, file, url)) > 1:
        raise CatalogueError("Give only one of --version, --file and --url.")
    if file:
        found = sources.from_file(file)
    elif url or not (version or sources.has_npm()):
        found = sources.from_url(url or sources.CSV_URL)
    else:
        found = sources.from_npm(version or "latest")
    path = catalogue.install(found)
    typer.echo(f"Installed {len(found.cards):,} cards from {found.source} in {path}")


@cards.command()
def coverage(
    as_json: Annotated[bool, typer.Option("--json", help="One object a card.")] = False,
) -> None:
    """Say which cards are automated: the engine carries out every ability on them."""
    found = catalogue.installed() or catalogue.practice()
    errors = Console(stderr=True, markup=False, highlight=False)
    if found is catalogue.practice():
        errors.print(f"No catalogue is installed, so this is the practice set. Run {UPDATE}.")
    reading = track(
        found.cards, "Reading", console=errors, transient=True, disable=not errors.is_terminal
    )
    automated = {each.key: card_of(each).automated for each in reading}
    if as_json:
        for key, done in automated.items():
            typer.echo(
                json.dumps({"card": key, "automated": done, "sets": found.sets.get(key, [])})
            )
        return
    printed = Counter(name for names in found.sets.values() for name in names)
    done_in = Counter(name for key, names in found.sets.items() for name in names if automated[key])
    table = Table(
        "Set", Column("Automated", justify="right"), Column("Cards", justify="right"), box=None
    )
    for name in sorted(printed, key=lambda name: (-done_in[name] / printed[name], name)):
        table.add_row(name, str(done_in[name]), str(printed[name]))
    console = Console(markup=False, highlight=False)
    console.print(table if printed else f"{found.source} does not say which set a card is in.")
    console.print(
        f"{sum(automated.values()):,} of {len(automated):,} cards in {found.source} are automated."
    )
