"""The ledger: giving, referring, serving, striking and listing penalties."""

import sys
from typing import Annotated

import typer

from tablejudge.clients.client import Client
from tablejudge.clients.errors import ClientError
from tablejudge.clients.terminal import render
from tablejudge.clients.terminal.arguments import MAX_NUMBER
from tablejudge.clients.terminal.commands.events.common import Name, Player, Reason, Round, warn
from tablejudge.clients.terminal.commands.rulings import Found
from tablejudge.clients.terminal.output import say
from tablejudge.clients.terminal.render import docket as render_docket
from tablejudge.clients.terminal.render import events as render_events

app = typer.Typer()


@app.command()
def penalty(
    event: Name,
    player: Player,
    infraction: Annotated[str, typer.Argument(help="Its name, initials or number.")],
    level: Annotated[str, typer.Option(help="Unless given, the suggested penalty.")] = "",
    circumstance: Found = "",
    reason: Reason = "",
    number: Round = 0,
    next_match: Annotated[bool, typer.Option("--next", help="For their next match.")] = False,
    refer: Annotated[
        bool, typer.Option("--refer", help="If it needs the head judge, send it to them.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only suggest it.")] = False,
) -> None:
    """Penalise a player away from any recorded match.

    Example: tablejudge event penalty spring "Ada Lind" tardiness
    """
    with Client() as client:
        answer = client.event.give_penalty(
            event=event,
            round=number,
            player=player,
            infraction=infraction,
            circumstance=circumstance,
            level=level,
            reason=reason,
            next=next_match,
            dry_run=dry_run,
            refer=refer,
        )
    advice = render_docket.suggestion(answer.suggestion) if answer.HasField("suggestion") else ()
    say(*advice, *render_events.ledger([answer.penalty] * answer.HasField("penalty")))
    say(
        *map(render_events.referral, [answer.referral] * answer.HasField("referral")), *answer.notes
    )


@app.command()
def decide(
    event: Name,
    entry: Annotated[
        int, typer.Argument(min=1, max=MAX_NUMBER, help="As `event floor` numbers it.")
    ],
    uphold: Annotated[bool, typer.Option("--uphold/--overturn", help="The decision.")],
    level: Annotated[str, typer.Option(help="Another penalty than the proposed one.")] = "",
    reason: Reason = "",
) -> None:
    """As the head judge, decide a penalty that was referred or a call that was appealed.

    Example: tablejudge event decide spring 14 --uphold
    """
    with Client() as client:
        answer = client.event.decide_referral(
            event=event, entry=entry, uphold=uphold, level=level, reason=reason
        )
    given = render_events.ledger([answer.penalty] * answer.HasField("penalty"))
    say(render_events.referral(answer.referral), *given, *answer.notes)


@app.command()
def served(
    event: Name,
    player: Player,
    undo: Annotated[bool, typer.Option("--undo", help="Make it due again.")] = False,
) -> None:
    """Mark a player's oldest due penalty as served by hand.

    Example: tablejudge event served spring lind
    """
    with Client() as client:
        answer = client.event.serve_penalty(event=event, player=player, undo=undo)
    say(*render_events.ledger([answer.penalty]), *answer.notes)


@app.command()
def strike(
    event: Name,
    entry: Annotated[
        int, typer.Argument(min=1, max=MAX_NUMBER, help="Its event entry in the ledger.")
    ],
    reason: Reason,
) -> None:
    """Take a penalty that `event penalty` gave out of the ledger.

    Example: tablejudge event strike spring 12 --reason "wrong player"
    """
    with Client() as client:
        answer = client.event.strike_penalty(event=event, entry=entry, reason=reason)
    say(f"Entry {entry} is struck.", *answer.notes)


@app.command()
def ledger(
    event: Name,
    player: Annotated[str, typer.Argument(help="One player, by id or part of the name.")] = "",
    as_csv: Annotated[bool, typer.Option("--csv", help="The whole ledger as CSV.")] = False,
) -> None:
    """List the penalties of one player or of all.

    Example: tablejudge event ledger spring "Ada Lind"
    """
    if as_csv and player:
        raise ClientError("--csv gives the whole ledger. Leave the player out.")
    with Client() as client:
        if as_csv:
            whole = client.event.export_penalties(event=event)
            sys.stdout.buffer.write(whole.csv)
            warn(whole.warnings)
        answer = client.event.list_penalties(event=event, player=player)
        rows = [*render_events.ledger(answer.penalties)]
    say(*rows or [render.text("No penalties.")])
    warn(answer.warnings)


@app.command()
def infractions(
    event: Name,
    words: Annotated[list[str] | None, typer.Argument(help="Initials, or what happened.")] = None,
) -> None:
    """Find an infraction of the event's game, the likeliest first.

    Example: tablejudge event infractions spring extra card
    """
    with Client() as client:
        game = client.event.get_event(event=event).event.game
        found = client.ruling.list_infractions(game=game, query=" ".join(words or ())).infractions
    say(render_events.infractions(found) if found else "No infraction fits.")
