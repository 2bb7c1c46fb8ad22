"""The ledger under random histories, against a model that is written from docs/judges/events.md.

The model imports nothing of the product. It keeps each match as a plain list of what happened.
"""

import random
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count

import pytest

from support.desk import Desk, call, docket, say
from support.services import Service

PLAYERS = ("Ana", "Bo", "Cy", "Di", "Ed")
LOSS, IP, WARNING = "game loss", "IP2", "warning"
INFRACTION = "failure-to-maintain-game-state"


@dataclass(eq=False)
class Penalty:
    player: str
    level: str
    round: int
    waits: bool
    ref: str | int
    table: "Table | None" = None
    """The recorded table at which it was given, if any."""


@dataclass(eq=False)
class Play:
    ref: str
    conceder: str = ""


@dataclass(eq=False)
class Table:
    round: int
    number: int
    players: tuple[str, str]
    opened: bool = False
    lines: list = field(default_factory=list)
    carried: Counter | None = None
    """What it had taken in when its first line was recorded. Until then it follows the ledger."""

    @property
    def match(self):
        return f"open/{self.round}/{self.number}"

    def seat(self, player):
        return "AB"[self.players.index(player)]


class Model:
    def __init__(self):
        self.round, self.tables, self.penalties = 0, [], []

    def due(self, table):
        """The penalties for a table, counted by player and level."""
        due = {each: Counter() for each in self.tables}
        for each in self.penalties:
            if each.level == WARNING or (each.table and not each.waits):
                continue
            for at in self.tables:
                lost_already = each.waits and due[at][each.player, LOSS]
                later = at.round >= each.round + each.waits
                if later and each.player in at.players and not lost_already:
                    due[at][each.player, each.level] += 1
                    break
        return due[table]

    def serves(self, table):
        return self.due(table) if table.carried is None else table.carried

    def winner(self, table):
        losers = {player for player in table.players if self.serves(table)[player, LOSS]}
        for line in table.lines:
            if not losers and isinstance(line, Play) and line.conceder:
                losers = {line.conceder}
            if not losers and isinstance(line, Penalty) and line.level == LOSS and not line.waits:
                losers = {line.player}
        left = [table.seat(each) for each in table.players if each not in losers]
        return ("nobody", *left, "")[len(left) + (len(left) == 2)]


class Hall:
    """Each step does one thing to the service and the same to the model."""

    def __init__(self, desk, seed, folder):
        self.desk, self.head, self.folder = desk, desk.head, folder
        self.model, self.chance, self.numbers = Model(), random.Random(seed), count(1)
        desk.create()
        self.pair()

    def pick(self, items):
        return self.chance.choice(items) if items else None

    def now_playing(self, opened):
        tables = self.model.tables
        return self.pick([e for e in tables if (e.round, e.opened) == (self.model.round, opened)])

    def record(self, table, line, text, head=None):
        table.carried = self.model.serves(table)
        say(head or self.head, f"[{line.ref}] {text}", match=table.match)
        table.lines.append(line)

    def pair(self):
        a, b, c, d, bye = self.chance.sample(PLAYERS, 5)
        self.model.round += 1
        self.desk.pair(self.model.round, f"{a},{b}", f"{c},{d}", f"{bye},BYE")
        self.model.tables += [
            Table(self.model.round, 1, (a, b)),
            Table(self.model.round, 2, (c, d)),
        ]

    def open(self, table=None, desk=None):
        if table := table or self.now_playing(opened=False):
            (desk or self.desk).open(table.round, table.number)
            table.opened = True
        return table

    def play(self, table=None):
        table = table or self.now_playing(opened=True)
        if not table or self.model.winner(table):
            return None
        play = Play(f"x{next(self.numbers)}", self.pick(["", "", *table.players]))
        text = f"{table.seat(play.conceder)} concede" if play.conceder else "judge set A life 9"
        self.record(table, play, text)
        return table

    def penalise(self, table=None, head=None):
        if not (table := table or self.now_playing(opened=True)):
            return
        player, level = self.pick(table.players), self.pick([WARNING, IP, LOSS, LOSS])
        asked = self.chance.random() < 0.3
        waits = level != WARNING and (asked or bool(self.model.winner(table)))
        penalty = Penalty(player, level, table.round, waits, f"x{next(self.numbers)}", table)
        text = f"judge penalty {table.seat(player)} {INFRACTION}; level {level}"
        self.record(table, penalty, text + "; next" * asked + "; reason seen", head)
        self.model.penalties.append(penalty)

    def penalise_away(self):
        player, level, asked = self.pick(PLAYERS), self.pick([WARNING, IP, LOSS]), self.pick([0, 1])
        now = [e for e in self.model.tables if e.round == self.model.round and player in e.players]
        fields = {"player": player, "infraction": INFRACTION, "level": level, "reason": "seen"}
        if not asked and now and self.model.due(now[0])[player, LOSS]:
            return
        entry = self.desk("GivePenalty", **fields, next=bool(asked)).penalty.entry
        is_over = now and now[0].opened and self.model.winner(now[0])
        waits = bool(asked or is_over) and level != WARNING
        self.model.penalties.append(Penalty(player, level, self.model.round, waits, entry))
        for table in now if not waits else ():
            if table.carried is not None and (self.model.due(table) - table.carried)[player, level]:
                table.carried[player, level] += 1

    def strike(self):
        if not (penalty := self.pick(self.model.penalties)):
            return
        self.model.penalties.remove(penalty)
        if table := penalty.table:
            table.lines.remove(penalty)
            say(self.head, f"judge strike {penalty.ref}", match=table.match)
            say(self.head, "undo", "illegal", "has been struck", match=table.match)
        else:
            self.desk("StrikePenalty", entry=penalty.ref, reason="a mistake")

    def undo(self):
        if table := self.play():
            play = table.lines[-1]
            self.penalise(table)
            say(self.head, "undo", match=table.match)
            table.lines.remove(play)

    def some_play(self):
        plays = [(t, e) for t in self.model.tables for e in t.lines if isinstance(e, Play)]
        return self.pick(plays) or (None, None)

    def rewind(self):
        table, play = self.some_play()
        if table:
            say(self.head, f"judge rewind {play.ref}", match=table.match)
            at = table.lines.index(play)
            table.lines[at:] = [each for each in table.lines[at:] if isinstance(each, Penalty)]

    def amend(self):
        """A mistake that ends the match early, and its correction, leave everything as it was."""
        table, play = self.some_play()
        if table and not play.conceder:
            for line in ("judge set A life 0", "judge set A life 9"):
                say(self.head, f"judge amend {play.ref}: {line}", match=table.match)

    def import_(self):
        if not (table := self.now_playing(opened=False)):
            return
        with closing(Service(self.folder / f"spare-{next(self.numbers)}.db")) as spare:
            there, here = spare.head.evidence, self.head.evidence
            there.import_archive(archive=here.export_archive(event="open").archive)
            self.open(table, Desk(spare))
            self.penalise(table, spare.head)
            here.import_archive(archive=there.export_archive(match=table.match).archive)

    def check(self):
        model = self.model
        ledger = self.desk("ListPenalties").penalties
        assert [(e.player, e.level, e.round, e.deferred) for e in ledger] == [
            (e.player, e.level, e.round, e.waits) for e in model.penalties
        ]
        rounds = range(1, model.round + 1)
        rows = [row for number in rounds for row in self.desk("GetFloor", round=number).tables]
        for table, row in zip(model.tables, rows, strict=True):
            due, taken_in = model.due(table), model.serves(table) if table.opened else Counter()
            assert row.winner == model.winner(table), table.match
            assert Counter((e.player, e.level) for e in row.due) == due - taken_in, table.match
            assert len(row.warnings) == (taken_in - due).total(), table.match
            if table.opened:
                held = docket(self.head, table.match).penalties
                assert Counter((e.player, e.level) for e in held if e.carried) == taken_in
        if table := self.now_playing(opened=True):
            asked = {"match": table.match, "seat": "A", "infraction": INFRACTION}
            earlier = call(self.head, "SuggestPenalty", **asked).suggestion.earlier
            assert len(earlier) == sum(e.player == table.players[0] for e in model.penalties)


STEPS = {
    Hall.open: 4,
    Hall.play: 4,
    Hall.penalise: 4,
    Hall.penalise_away: 2,
    Hall.strike: 3,
    Hall.undo: 1,
    Hall.rewind: 1,
    Hall.amend: 2,
    Hall.import_: 0.7,
}


@pytest.mark.parametrize("seed", range(6))
def test_the_ledger_follows_the_model(desk, seed, tmp_path):
    hall = Hall(desk, seed, tmp_path)
    for number in range(1, 49):
        (step,) = hall.chance.choices(list(STEPS), list(STEPS.values()))
        (step if number % 13 else Hall.pair)(hall)
        if number == 30:
            desk.service.restart()
        hall.check()
