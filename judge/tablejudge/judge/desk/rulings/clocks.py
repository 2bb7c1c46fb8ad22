"""A table's clock, and the time that a delay earns it."""

import dataclasses
import re
from itertools import takewhile

from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.rulings.desk_line import DeskLine
from tablejudge.judge.desk.rulings.docket import Docket
from tablejudge.judge.desk.tournament.match_context import Clock
from tablejudge.judge.kernel.declaration import JUDGE, Declaration, number
from tablejudge.judge.kernel.entry import Entry, Line, Recorder
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.text import counted
from tablejudge.judge.notation import lines

MAX_MINUTES = 600
DECK_CHECK_MINUTES = 3
_LENGTH = re.compile(r"(\d{1,3})(?::([0-5]\d)| ?m(?:in(?:ute)?s?)?)?", re.ASCII | re.IGNORECASE)


def clock_of(match: Match, docket: Docket | None = None) -> Clock:
    """The table's own clock if a judge started one, and otherwise its round's.

    Starting a clock drops the extensions so far, whether the match or the tournament gave them.
    """
    docket, clock = docket or match.docket, match.tournament.clock
    if docket.clock and (said := match.timeline[docket.clock].line.full):
        started = match.timeline[docket.clock].time
        since = sum(each.minutes for each in match.tournament.extensions if each.time >= started)
        clock = Clock(started, int(said.objects[0]), since)
    return dataclasses.replace(clock, extension=clock.extension + docket.extension)


def seconds(text: str) -> int:
    if found := _LENGTH.fullmatch(text):
        return int(found[1]) * 60 + int(found[2] or 0)
    raise UnreadableError(f'"{text}" is no length of time. Write minutes, as 4, or M:SS, as 3:20.')


def written(length: int) -> str:
    return f"{length // 60}:{length % 60:02}"


def earned(delay: int, round_minutes: int = 0, *, deck_check: bool = False) -> int:
    """The minutes that a delay in seconds earns (PPG 1.2; TRP 3.2)."""
    minutes = -(-delay // 60)
    if deck_check:
        return min(minutes + DECK_CHECK_MINUTES, round_minutes or MAX_MINUTES)
    return minutes


def start(line: DeskLine) -> Entry:
    minutes = number(line.said.only("a number of minutes"), "The minutes", MAX_MINUTES, 1)
    return line.enter(f"the clock was started at {counted(minutes, 'minute')}", minutes)


def extend(line: DeskLine) -> Entry:
    said = line.said
    delay = seconds(said.only("a length of time, as 4 or 3:20"))
    minutes = earned(delay, clock_of(line.match).minutes, deck_check=said.has("check"))
    why = " for a deck check" * said.has("check")
    return line.enter(f"the table got {counted(minutes, 'minute')} more{why}", minutes)


def extend_for_ruling(match: Match, who: Recorder, took: int, since: int) -> None:
    """A ruling of a minute or less earns nothing, nor does time that a logged call gave back."""
    given = sum(e.minutes for e in match.tournament.extensions if e.call and e.time > since)
    minutes = min(earned(took), MAX_MINUTES) - given
    if took > 60 and minutes > 0 and not match.timeline.state.winner:
        said = Declaration(JUDGE, verbs.EXTEND.name, (str(minutes),))
        extend(DeskLine(match, said, who, Line(lines.write(said)), ""))


def ruled_since(match: Match, since: int) -> int:
    """The minutes that rulings have given the table after a moment."""
    later = takewhile(lambda each: each.time > since, reversed(match.timeline.entries))
    said = (each.line.full for each in later if each.ruling and each.applied)
    return sum(int(each.objects[0]) for each in said if each and verbs.says(each, verbs.EXTEND))
