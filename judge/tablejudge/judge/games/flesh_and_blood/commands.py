"""`tablejudge cards`: installing the catalogue, and reporting how much of it is automated."""

from pathlib import Path
from typing import Annotated

import typer

from tablejudge.judge.kernel.errors import SetupError

# Every `tablejudge` command loads this module, so each one here imports what it needs itself.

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
    from .cards import catalogue, coverage, sources

    if sum(each is not None for each in (version, file, url)) > 1:
        raise SetupError("Give only one of --version, --file and --url.")
    if file:
        found = sources.from_file(file)
    elif url or not (version or sources.has_npm()):
        found = sources.from_url(url or sources.CSV_URL)
    else:
        found = sources.from_npm(version or "latest")
    path = catalogue.install(found)
    typer.echo(f"Installed {len(found.cards):,} cards from {found.source} in {path}")
    typer.echo(coverage.total(found, coverage.compile_all(found)))


@cards.command()
def coverage(
    as_json: Annotated[bool, typer.Option("--json", help="One object a card.")] = False,
) -> None:
    """Say which cards are automated: the engine carries out every ability on them."""
    from .cards import coverage

    coverage.report(as_json)
