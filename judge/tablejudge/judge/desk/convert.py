"""Another program's game log as a match file. Each of its numbers is checked against our own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from tablejudge.judge.desk import declare, new_match, registry
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import file_kinds
from tablejudge.judge.kernel.aids.game_logs import (
    HasGameLogs,
    LeftOut,
    LogLine,
    LogReader,
    ScoreCheck,
)
from tablejudge.judge.kernel.entry import Entry, Outcome, Recorder, Role
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.facts import Origin, ValueSet
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.text import listing, one_line
from tablejudge.judge.notation import header

MAX_LINES = 2000
_SEATS = ("A", "B")
_SCRIBE = Recorder(Role.SCRIBE)


@dataclass(frozen=True)
class Remark:
    line: int
    text: str
    message: str


@dataclass
class Converted:
    header: str
    lines: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    """The lines with their comments."""
    checks: int = 0
    differences: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)

    @property
    def match_file(self) -> str:
        return "\n".join([self.header, "", *self.body, ""])


def _reader(source: str) -> tuple[str, LogReader]:
    games = (registry.load(each) for each in registry.names())
    readers = {
        program: (game.sheet.name, read)
        for game in games
        if isinstance(game, HasGameLogs)
        for program, read in game.game_logs.items()
    }
    if source.casefold() not in readers:
        raise SetupError(f'No log of "{source}" can be read, only of {listing([*readers], "and")}.')
    return readers[source.casefold()]


def convert(source: str, text: str, heroes: Sequence[str], users: Sequence[str]) -> Converted:
    game, read = _reader(source)
    file_kinds.refuse_others(text, file_kinds.FileKind.GAME_LOG)
    if len(heroes) != len(_SEATS) or len(users) not in (0, len(_SEATS)):
        raise SetupError("Give two heroes, Player 1's first, and either two user names or none.")
    seats = [f"seat {seat}: {one_line(hero)}" for seat, hero in zip(_SEATS, heroes, strict=True)]
    setup = new_match.prepare(header.parse("\n".join([f"game: {game}", *seats]), {}))
    rows, items = read(text, setup, users)
    if len(items) > MAX_LINES:
        raise SetupError(f"The log has more than {MAX_LINES} plays. Convert one game at a time.")
    seats = [f"seat {seat.name}: {seat.hero}" for seat in setup.seats]
    trial = _Trial(Match.create(setup, _SCRIBE), rows, "\n".join([f"game: {game}", *seats]))
    for item in items:
        trial.take(item)
    return trial.result


class _Trial:
    """Plays the log's lines, and keeps what each gave."""

    def __init__(self, match: Match, rows: Sequence[str], head: str) -> None:
        self.match, self.rows, self.result = match, rows, Converted(head)
        self.score = match.referee.game.sheet.score
        self.checked = dict(match.timeline.state.values)
        """Each score at its last check."""
        self.gains: Counter[str] = Counter()
        """What the record has added to each since then."""

    def take(self, item: LogLine | ScoreCheck | LeftOut) -> None:
        if isinstance(item, LeftOut):
            self.result.notes.append(self._remark(item.place, f"It was left out. {item.why}"))
            self.result.body.append(f"# Left out: {self.rows[item.place - 1]}")
        elif isinstance(item, LogLine):
            self._declare(item)
        else:
            self._check(item)

    def _check(self, item: ScoreCheck) -> None:
        name = key(item.seat, self.score)
        total = recorded = self.match.timeline.state.values.get(name, 0)
        if item.lost is not None:
            gained = self.gains[name] if item.gained is None else item.gained
            total = max(0, self.checked[name] + gained - item.lost)
        if item.lost or item.gained or total != recorded:
            self._declare(LogLine(item.place, f"see {name} {total}", check=True))
        self.checked[name], self.gains[name] = total, 0

    def _declare(self, item: LogLine) -> None:
        result, entry = self.result, declare.declare(self.match, item.text, _SCRIBE)
        self._count_gains(entry)
        outcome, findings = entry.verdict.outcome, entry.verdict.findings
        result.lines.append(item.text)
        result.body.append(item.text + f"  #! {outcome}" * (outcome is not Outcome.LEGAL))
        result.checks += item.check
        message = next((each.message for each in findings if each.outcome is outcome), "")
        # A number that manual text may account for only gets a warning, and differs all the same.
        differs = next((e.message for e in findings if e.message.startswith("The table shows")), "")
        if item.check and (differs or not entry.applied):
            # A hit's damage and the life that it took are one line of the log, and one difference.
            if all(each.line != item.place for each in result.differences[-1:]):
                told = (differs or message).replace("The table shows", "The log has")
                result.differences.append(self._remark(item.place, told))
        elif outcome is not Outcome.LEGAL:
            result.notes.append(self._remark(item.place, f"`{item.text}` is {outcome}. {message}"))

    def _count_gains(self, entry: Entry) -> None:
        values = dict(self.match.timeline.state_at(entry.parent).values)
        for step in entry.steps:
            for fact in step.facts:
                if isinstance(fact, ValueSet):
                    if step.origin is not Origin.OBSERVED:
                        self.gains[fact.key] += max(0, fact.value - values.get(fact.key, 0))
                    values[fact.key] = fact.value

    def _remark(self, place: int, message: str) -> Remark:
        return Remark(place, self.rows[place - 1] if place else "", message)
