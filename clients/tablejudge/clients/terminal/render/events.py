"""An event's floor, ledger, calls, players and decklists, for people."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tablejudge.clients.terminal.render import indented, text, word
from tablejudge.clients.terminal.render.docket import STAGES, clock, level, penalty
from tablejudge.v1 import deck_pb2, event_pb2, floor_pb2, player_pb2, ruling_pb2
from tablejudge.v1 import docket_pb2 as pb

_RESULTS = {"": "", "draw": "draw", "nobody": "all lost"}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _length(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _grid(rows: Iterable[Sequence[str]]) -> RenderableType:
    """Columns that are empty in every row take no room."""
    grid, columns = Table.grid(padding=(0, 2)), filter(any, zip(*rows, strict=True))
    for first, *others in zip(*columns, strict=True):
        grid.add_row(text(first, "cyan"), *map(text, others))
    return grid


def _result(table: event_pb2.Table | event_pb2.ImportedTable) -> str:
    return ({seat.seat: f"{seat.player} won" for seat in table.seats} | _RESULTS)[table.winner]


def is_out(table: event_pb2.Table) -> bool:
    return not table.winner and table.status != event_pb2.TABLE_STATUS_FINISHED


def _status(table: event_pb2.Table) -> str:
    if table.status == event_pb2.TABLE_STATUS_JUDGE_PRESENT:
        return f"{table.judge} has been there for {_length(table.judge_seconds)}"
    told = word(event_pb2.TableStatus.Name(table.status), "TABLE_STATUS_")
    return "" if table.winner or table.status == event_pb2.TABLE_STATUS_PLAYING else told


def ledger(penalties: Sequence[pb.Penalty]) -> Iterator[Text]:
    for each in penalties:
        table = f" table {each.table}" * bool(each.table)
        entry = f", event entry {each.entry}" * (not each.seat)
        due = f"; due at table {each.due_table} of round {each.due_round}" * bool(each.due_round)
        yield (
            text(f"Round {each.round}{table}{entry}  ", "cyan")
            + text(penalty(each))
            + text(f"  ({each.judge}{due})", "dim")
        )


def _format(name: str) -> str:
    return name.replace("-", " ").title()


def format_of(of: event_pb2.Event) -> str:
    lines = (each.casefold().partition(":") for each in of.header.splitlines())
    named = [value for key, _, value in lines if key.split() == ["option", "format"]]
    return _format(named[0].partition("#")[0].strip()) if named else ""


def event(of: event_pb2.Event) -> Text:
    game = ", ".join(filter(None, (of.game, format_of(of))))
    length = f"{of.minutes} minutes a round" if of.minutes else "untimed"
    opened = ", open records" * of.open_records
    told = f": {game}, {level(of.level)}, {length}, days by {of.time_zone}{opened}"
    return text(of.name, "bold") + text(told)


def round_(of: event_pb2.Round) -> Text:
    about = [level(of.level), clock(of.clock), *of.header.splitlines()]
    return text(f"Round {of.number}", "bold") + text(f": {'; '.join(about)}")


def floor(tables: Sequence[event_pb2.Table]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    for table in tables:
        players = " against ".join(
            f"{seat.player} {seat.score}" if seat.HasField("score") else seat.player
            for seat in table.seats
        )
        notes = [
            _result(table) + ", signed off" * table.signed_off,
            _status(table),
            f"covered by {table.covering}" * bool(table.covering and is_out(table)),
            "not recorded" * (not table.opened),
            table.damage and f"damaged: {table.damage}",
            f"{table.flags} flagged" * bool(table.flags),
            f"dispute: {STAGES[table.dispute]}" if table.dispute else "",
            *(f"due: {each.level} for {each.player}" for each in table.due),
            *table.warnings,
        ]
        wanted = table.dispute or table.due or table.flags or table.warnings
        urgent = "red" if table.damage else "yellow" if wanted else "dim"
        grid.add_row(
            text(f"{table.number:>4}", "cyan"),
            text(players),
            text(clock(table.clock) if is_out(table) else ""),
            text("; ".join(filter(None, notes)), urgent),
        )
    return grid


def imported(tables: Sequence[event_pb2.ImportedTable]) -> RenderableType:
    def seat(of: event_pb2.TableSeat) -> str:
        return of.player + f" with {of.hero}" * bool(of.hero)

    return _grid(
        (f"{e.number:>4}", " against ".join(map(seat, e.seats)), _result(e)) for e in tables
    )


def _kind(kind: floor_pb2.CallKind.ValueType) -> str:
    return word(floor_pb2.CallKind.Name(kind), "CALL_KIND_")


def call(of: floor_pb2.Call) -> Iterator[RenderableType]:
    which = f"Dispute {of.entry}" if of.match else f"Call {of.entry}"
    where = f"{which}, round {of.round}" + f" table {of.table}" * bool(of.table)
    more = (
        f"{counted(of.extension_minutes, 'minute')} more"
        if of.extension_minutes
        else "no extension"
    )
    about = ", ".join(filter(None, (_kind(of.kind), _length(of.seconds), more, of.judge)))
    yield text(f"{where}  ", "cyan") + text(about + f". {of.note}" * bool(of.note))
    given = (
        f"{e.player}: {e.level} for {e.infraction}" + ", for the next match" * e.deferred
        for e in of.penalties
    )
    if rows := [*map(text, given), *map(referral, of.referrals)]:
        yield indented(rows, 3)


def referral(of: event_pb2.Referral) -> Text:
    ruling = f"entry {of.call}" if of.call else "a ruling"
    what = penalty(of.penalty) if of.HasField("penalty") else f"an appeal of {ruling}"
    what += f". {of.note}" * (bool(of.note) and not of.HasField("penalty"))
    if not of.HasField("upheld"):
        where = f", table {of.table}" * bool(of.table)
        return text(
            f"Referral {of.entry} waits for the head judge ({of.judge}{where}): {what}", "yellow"
        )
    why = f" ({of.reason})" * bool(of.reason)
    return text(f"Referral {of.entry} was {'upheld' if of.upheld else 'overturned'}{why}: {what}")


def summary(counts: Sequence[floor_pb2.CallCount]) -> Iterator[Text]:
    if not counts:
        yield text("No calls.")
    for number in dict.fromkeys(each.round for each in counts):
        own = [each for each in counts if each.round == number]
        kinds = ", ".join(f"{_kind(each.kind)} {each.calls}" for each in own)
        calls, minutes = sum(e.calls for e in own), sum(e.extension_minutes for e in own)
        told = f": {counted(calls, 'call')} ({kinds}), {counted(minutes, 'minute')} of extensions"
        yield text(f"Round {number}", "bold") + text(told)


def infractions(found: Sequence[ruling_pb2.Infraction]) -> RenderableType:
    return _grid((each.rule, each.name, each.initials, each.level) for each in found)


def _verdict(of: deck_pb2.DeckVerdict.ValueType, format_: str = "") -> str:
    where = " if it is legal" * (of == deck_pb2.DECK_VERDICT_CANNOT_TELL) + f" in {format_}"
    return word(deck_pb2.DeckVerdict.Name(of), "DECK_VERDICT_") + where * bool(format_)


def players(found: Sequence[player_pb2.Player], format_: str) -> RenderableType:
    return _grid(
        (
            each.player,
            f"table {each.table}" * bool(each.table),
            each.hero,
            "dropped" if each.dropped else f"rank {each.rank}" * bool(each.rank),
            counted(each.wins, "win") * each.HasField("wins"),
            f"list: {_verdict(each.decklist, format_)}" * bool(each.decklist),
        )
        for each in found
    )


def _remark(of: deck_pb2.DeckRemark) -> str:
    return f"line {of.line}: " * bool(of.line) + of.message + f" ({of.rule})" * bool(of.rule)


def _remarks(check: deck_pb2.CheckDeckResponse) -> list[str]:
    return list(dict.fromkeys(map(_remark, (*check.problems, *check.unchecked))))


def _checked(check: deck_pb2.CheckDeckResponse) -> str:
    verdict = _verdict(check.verdict, _format(check.format))
    return f"{check.hero or 'no hero'}, {counted(check.cards, 'card')}, {verdict}"


def decklists(
    lists: Sequence[player_pb2.ImportedDecklist], missing: Sequence[str]
) -> Iterator[RenderableType]:
    """One report. A doubt that holds for every list, such as an old ban list, is said once."""
    checks = [each.check for each in lists if each.HasField("check")]
    doubts = Counter(
        _remark(doubt) for each in checks for doubt in each.unchecked if not doubt.line
    )
    shared = [doubt for doubt, count in doubts.items() if count == len(checks) > 1]
    for each in lists:
        whose = f"{each.player} from {each.name}" if each.player else f"{each.name}, not attached"
        checked = f": {_checked(each.check)}" * each.HasField("check")
        yield text(whose, "cyan" if each.player else "red") + text(checked)
        remarks = [remark for remark in _remarks(each.check) if remark not in shared]
        if rows := [*filter(None, [each.problem]), *remarks, *each.warnings]:
            yield indented(map(text, rows), 3)
    yield from (text(f"For every list: {each}", "yellow") for each in shared)
    kinds = Counter(
        _verdict(each.check.verdict) if each.player else "not attached" for each in lists
    )
    told = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
    yield text(f"{counted(len(lists), 'list')}: {told}.", "bold")
    if {each.verdict for each in checks} == {deck_pb2.DECK_VERDICT_NOT_LEGAL}:
        yield text("If the event has the wrong format, change it with `event set --format`.")
    if missing:
        yield text(f"No list yet: {'; '.join(missing)}.", "yellow")


def piles(listed: player_pb2.GetDecklistResponse) -> Iterator[RenderableType]:
    yield text(listed.player, "cyan") + text(f": {_checked(listed.check)}")
    for pile in listed.check.piles:
        yield indented([text(f"{pile.title} ({sum(e.copies for e in pile.cards)})", "bold")], 2)
        yield indented((text(f"{each.copies} {each.card}") for each in pile.cards), 4)
    yield from (indented([text(each, "yellow")], 2) for each in _remarks(listed.check))
