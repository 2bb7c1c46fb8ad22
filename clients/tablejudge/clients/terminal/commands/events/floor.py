"""The floor: calls, extensions, each table's status, and deck checks."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from tablejudge.clients.client import Client
from tablejudge.clients.errors import ClientError
from tablejudge.clients.terminal import output, render
from tablejudge.clients.terminal.arguments import MAX_NUMBER, AsJson
from tablejudge.clients.terminal.commands.events.common import (
    AnyRound,
    Name,
    Reason,
    Round,
    TableNumber,
    warn,
)
from tablejudge.clients.terminal.commands.rulings import Found
from tablejudge.clients.terminal.output import say
from tablejudge.clients.terminal.render import events as render_events
from tablejudge.v1 import event_pb2 as rpc
from tablejudge.v1 import floor_pb2

app = typer.Typer()


class Kind(StrEnum):
    RULES_QUESTION = "rules"
    PENALTY = "penalty"
    DECK_CHECK = "deck-check"
    LIFE_TOTAL = "life"
    OTHER = "other"


class Status(StrEnum):
    PLAYING = "playing"
    JUDGE_PRESENT = "judge"
    EXTRA_TURNS = "turns"
    FINISHED = "finished"


CallEntry = Annotated[
    int, typer.Argument(min=1, max=MAX_NUMBER, metavar="CALL", help="Its number.")
]


@app.command()
def floor(
    event: Name,
    number: Round = 0,
    out: Annotated[bool, typer.Option("--out", help="Only the tables that are still out.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show every table of a round: status, score, clock, flags, dispute and result.

    Example: tablejudge event floor spring --out
    """
    with Client() as client:
        answer = client.event.get_floor(event=event, round=number)
    left = [each for each in answer.tables if render_events.is_out(each)]
    tables = sorted(left, key=lambda each: each.clock.remaining_ms) if out else answer.tables
    for table in tables if as_json else ():
        output.emit(table, round=answer.round.number)
    if as_json:
        return
    say(render_events.round_(answer.round), *[render_events.floor(tables)] * bool(tables))
    if out or answer.round.clock.remaining_ms < 0:
        numbers = f": {', '.join(str(each.number) for each in left)}" * (bool(left) and not out)
        say(f"{render_events.counted(len(left), 'table')} still out{numbers}.")
    say(*map(render_events.referral, answer.referrals))


@app.command()
def call(
    event: Name,
    table: Annotated[int, typer.Argument(min=0, max=MAX_NUMBER, help="0 for a call at no table.")],
    length: Annotated[
        str, typer.Argument(help="Minutes, or M:SS. Unless given, since `event table … judge`.")
    ] = "",
    note: Annotated[str, typer.Argument(help="What was asked, and the answer.")] = "",
    kind: Annotated[
        Kind | None, typer.Option(help="Unless given, a rules question or a penalty.")
    ] = None,
    penalties: Annotated[
        list[str] | None,
        typer.Option("--penalty", metavar="PLAYER:INFRACTION", help="Repeat it for the opponent."),
    ] = None,
    circumstance: Found = "",
    level: Annotated[str, typer.Option(help="The first penalty, if not the suggested one.")] = "",
    extension: Annotated[
        int | None,
        typer.Option(min=0, max=MAX_NUMBER, help="Minutes, if not what the length earns."),
    ] = None,
    number: Round = 0,
) -> None:
    """Log a judge call, with the extension that its length earns and any penalty.

    Example: tablejudge event call spring 4 2:30 "Drew five" --penalty lind:HCE
    """
    if not note and not length[:1].isdigit():
        length, note = "", length
    given = [_penalty(each) for each in penalties or ()]
    if given:
        given[0].circumstance, given[0].level = circumstance, level
    elif circumstance or level:
        raise ClientError("--circumstance and --level need a --penalty.")
    with Client() as client:
        answer = client.floor.log_call(
            event=event,
            round=number,
            table=table,
            kind=floor_pb2.CallKind.Value(f"CALL_KIND_{kind.name if kind else 'UNSPECIFIED'}"),
            note=note,
            length=length,
            extension_minutes=extension,
            penalties=given,
        )
    rows = [render_events.floor([answer.table])] * answer.HasField("table")
    say(*render_events.call(answer.call), *rows, *answer.notes)


def _penalty(text: str) -> floor_pb2.CallPenalty:
    player, _, infraction = text.rpartition(":")
    if not player.strip() or not infraction.strip():
        raise ClientError(f'"{text}" is no penalty. The form is --penalty PLAYER:INFRACTION.')
    return floor_pb2.CallPenalty(player=player, infraction=infraction)


@app.command()
def calls(
    event: Name,
    number: AnyRound = 0,
    day: Annotated[str, typer.Option(metavar="YYYY-MM-DD", help="Unless given, all.")] = "",
    summary: Annotated[bool, typer.Option("--summary", help="Only count them.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="As CSV.")] = False,
) -> None:
    """List the calls, and count them by round and kind.

    Example: tablejudge event calls spring --csv
    """
    with Client() as client:
        if as_csv:
            files = client.floor.export_calls(event=event, round=number, day=day)
            sys.stdout.buffer.write(files.summary_csv if summary else files.csv)
            warn(files.warnings)
        answer = client.floor.list_calls(event=event, round=number, day=day)
    say(*(row for each in answer.calls if not summary for row in render_events.call(each)))
    say(*render_events.summary(answer.summary))
    warn(answer.warnings)


@app.command("strike-call")
def strike_call(event: Name, entry: CallEntry, reason: Reason = "") -> None:
    """Take back a call that was logged by mistake, with its extension.

    Example: tablejudge event strike-call spring 12 --reason "wrong table"
    """
    with Client() as client:
        answer = client.floor.strike_call(event=event, entry=entry, reason=reason)
    say(f"Call {entry} is struck.", *answer.notes)


@app.command()
def appeal(
    event: Name,
    entry: CallEntry,
    note: Annotated[str, typer.Argument(help="What the player objects to.")] = "",
) -> None:
    """Take a call or a penalty to the head judge, also if play was left to stand.

    Example: tablejudge event appeal spring 12 "says that the trigger was announced"
    """
    with Client() as client:
        answer = client.floor.appeal_call(event=event, entry=entry, note=note)
    say(render_events.referral(answer.referral))


@app.command("table")
def table_(
    event: Name,
    table: TableNumber,
    status: Annotated[Status | None, typer.Argument(help="`judge` starts timing a call.")] = None,
    winner: Annotated[
        str, typer.Option(help="A player, draw or nobody. It finishes the table.")
    ] = "",
    cover: Annotated[
        str | None, typer.Option(help='Who sees it to its end: a name, me, or "" for nobody.')
    ] = None,
    left: Annotated[bool, typer.Option("--left", help="The judge has left, with no call.")] = False,
    number: Round = 0,
) -> None:
    """Say what is going on at a table, how it ended, or who is covering it.

    Example: tablejudge event table spring 4 turns --cover me
    """
    with Client() as client:
        answer = client.floor.set_table_status(
            event=event,
            round=number,
            table=table,
            status=rpc.TableStatus.Value(
                f"TABLE_STATUS_{status.name if status else 'UNSPECIFIED'}"
            ),
            winner=winner,
            covering=cover,
            leave=left,
        )
    say(render_events.floor([answer.table]))


@app.command()
def extend(
    event: Name,
    table: TableNumber,
    delay: Annotated[str, typer.Argument(help="Minutes, or M:SS. It is rounded up.")] = "",
    number: Round = 0,
    deck_check: Annotated[bool, typer.Option("--deck-check", help="It earns 3 more.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last extension.")] = False,
) -> None:
    """Give a table more time.

    Example: tablejudge event extend spring 4 2:30
    """
    with Client() as client:
        answer = client.event.extend_table(
            event=event,
            round=number,
            table=table,
            delay=delay,
            deck_check=deck_check,
            take_back=undo,
        )
    say(render_events.floor([answer.table]))


@app.command("deck-check")
def deck_check(
    event: Name,
    who: Annotated[
        str, typer.Argument(metavar="[TABLE|PLAYER]", help="Unless given, a table at random.")
    ] = "",
    count: Annotated[int, typer.Option(min=1, max=MAX_NUMBER, help="How many tables to pick.")] = 1,
    number: Round = 0,
) -> None:
    """Show a table's decklists, sorted for counting. `event call --kind deck-check` logs the check.

    Example: tablejudge event deck-check spring --count 2
    """
    with Client() as client:
        if who:
            every = client.event.get_floor(event=event, round=number).tables
            tables = [each for each in every if str(each.number) == who]
        else:
            tables = [*client.floor.pick_tables(event=event, round=number, count=count).tables]
        if not tables:
            say(*render_events.piles(client.player.get_decklist(event=event, player=who)))
        for table in tables:
            say(render.text(f"Table {table.number}", "bold"))
            for seat in table.seats:
                if seat.has_decklist:
                    listed = client.player.get_decklist(event=event, player=seat.player)
                    say(*render_events.piles(listed))
                else:
                    say(render.text(f"{seat.player} has no decklist.", "yellow"))
