"""Questions that need no recorded match. Each runs a private service in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from tablejudge.clients.client import Client
from tablejudge.clients.terminal import output
from tablejudge.clients.terminal.arguments import AsJson
from tablejudge.clients.terminal.render import lookup as render_lookup
from tablejudge.judge.service.auth.tokens import new_token
from tablejudge.judge.service.logs import open_log
from tablejudge.judge.service.server import in_background

app = typer.Typer()

Game = Annotated[str, typer.Option(help="The game, if several can answer.")]


@contextmanager
def _private_service() -> Iterator[Client]:
    token = new_token()
    with (
        in_background(None, 0, token, open_log(errors_only=True)) as address,
        Client(address, token) as client,
    ):
        yield client


def _cards(texts: list[str] | None) -> list[str]:
    """Names hold commas, so cards are joined with a plus, as in a line."""
    return [card for text in texts or () for each in text.split("+") if (card := each.strip())]


@app.command()
def ask(
    words: Annotated[list[str], typer.Argument(help="What is played, or which two cards meet.")],
    game: Game = "",
    as_json: AsJson = False,
) -> None:
    """Say what happens when cards meet, with the working and the rules.

    Example: tablejudge ask "How do red Snatch and Spectral Shield interact?"
    """
    with _private_service() as client:
        found = client.lookup.ask(game=game, words=" ".join(words))
    output.show(as_json, found, render_lookup.asked(found))


@app.command()
def work_back(
    attacker: Annotated[str, typer.Argument(help="The hero whose turn it was.")],
    defender: Annotated[str, typer.Argument(help="The hero whose total is in dispute.")],
    before: Annotated[int, typer.Argument(min=1, max=999, help="That total before.")],
    totals: Annotated[
        list[int], typer.Argument(min=0, max=999, help="What each person makes it now.")
    ],
    played: Annotated[
        list[str], typer.Option(metavar="CARDS", help="The attacker's cards, joined by +.")
    ],
    defended: Annotated[
        list[str] | None,
        typer.Option("--defended", "--blocked", metavar="CARDS", help="The defender's cards."),
    ] = None,
    given: Annotated[
        list[str] | None, typer.Option(metavar="ANSWER", help="An answer that you have had.")
    ] = None,
    format_: Annotated[str, typer.Option("--format", help="It settles the heroes' ages.")] = "",
    game: Game = "",
    as_json: AsJson = False,
) -> None:
    """List the lines of play behind each life total, and the question that tells them apart.

    Example: tablejudge work-back Wren Osk 20 14 16 --played "Skipping Stone + Undertow"
    """
    with _private_service() as client:
        found = client.lookup.work_back(
            game=game,
            attacker=attacker,
            defender=defender,
            played=_cards(played),
            defended=_cards(defended),
            before=before,
            totals=totals,
            given=given or (),
            format=format_,
        )
    output.show(as_json, found, render_lookup.worked_back(found))
