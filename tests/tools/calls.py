"""How well table talk is read: each call's words and its notation are played on twin tables.

    python -m tools.calls FILE... [--quiet]

`support.calls` describes the files. Two tables are the same if they hold the same cards and
numbers, both as they stand and once all that is pending has resolved, and have the same pitches
and as many plays flagged. A question must also get the same answer. The time is for a whole breath,
read and recorded.
"""

import argparse
import gc
import re
import statistics
import time
from collections import Counter
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from support import calls, scenarios
from tablejudge.judge.kernel.errors import SetupError, UnreadableError


class Result(Enum):
    RIGHT = "read rightly"
    NOT_READ = "not read, and said so"
    NOTED = "a different table, with a note that names the doubt"
    SILENT = "misread in silence"
    SLIP = "the notation itself is refused"


class Measured(NamedTuple):
    result: Result
    lines: tuple[str, ...] = ()
    told: tuple[str, ...] = ()
    seconds: tuple[float, ...] = ()


def measure(call):
    meant = [each for each in call.meant.split(" / ") if each not in ("?", "-")]
    try:
        expected = _by_notation(call, meant)
    except (AssertionError, SetupError, UnreadableError) as error:
        return Measured(Result.SLIP, told=(str(error).partition("\n")[0],))
    match = calls.table(call)
    lines, notes, answers, seconds, refusal = [], [], [], [], ""
    for breath in call.words.split(" && "):
        start = time.process_time()
        entry = scenarios.declare(match, breath)
        seconds.append(time.process_time() - start)
        said = entry.line.said
        if entry.verdict.findings and not entry.applied:
            refusal = entry.verdict.findings[0].message
            continue
        # A breath that picks one of the choices on offer was not a first try, unless `?` says so.
        refusal *= "?" not in call.meant.split(" / ")
        lines += [*said.lines, *said.questions] if said else [breath]
        notes += said.notes if said else ()
        try:
            answers += [_answer(match, each) for each in said.questions] if said else ()
        except UnreadableError as error:
            refusal = str(error)
    if _left(match, answers) == expected and (not refusal or call.meant.endswith("?")):
        result = Result.RIGHT
    elif refusal:
        result = Result.NOT_READ
    else:
        named = any(_names_the_doubt(each, lines, meant) for each in notes)
        result = Result.NOTED if named else Result.SILENT
    return Measured(result, (*lines,), (*filter(None, (refusal, *notes)),), (*seconds,))


def _by_notation(call, meant):
    match, answers = calls.table(call), []
    for line in meant:
        if line.startswith(("show ", "why ")):
            answers.append(_answer(match, line))
            continue
        entry = scenarios.declare(match, line)
        told = " ".join(each.message for each in entry.verdict.findings)
        assert entry.applied or not told, f"`{line}`: {told}"
        assert not entry.line.said, f"`{line}` is talk, and not notation."
    return _left(match, answers)


def _answer(match, question):
    answer = scenarios.ask(match, question)
    return answer.value, bool(answer.working)


def _left(match, answers):
    entries = [e for e in match.timeline.lineage(len(match.timeline)) if e.applied]
    flagged = Counter(e.verdict.outcome for e in entries)
    now = scenarios.picture(match)
    scenarios.declare(match, "resolve")
    faults = flagged["illegal"], flagged["contradiction"]
    pitched = Counter(card for e in entries if e.line.full for card in e.line.full.clause("pitch"))
    return now, scenarios.picture(match), faults, pitched, answers


def _names_the_doubt(note, lines, meant):
    """Whether a note quotes words that were not read, or has a word of the lines that differ."""
    if "needs no line" in note:
        return False
    if "was left out" in note or "was not recorded" in note:
        return True
    ours, theirs = (Counter(_words(" ".join(each))) for each in (lines, meant))
    differing = (ours - theirs) + (theirs - ours)
    return _names_the_seat(note, lines, meant) or not set(_words(note)).isdisjoint(differing)


def _names_the_seat(note, lines, meant):
    """Whether a note guesses a seat, and a line of that seat was meant for the other."""
    for seat in re.findall(r"(?:taken to be|heard as seat) ([AB])\b", note):
        swapped = (re.sub(rf"\b{seat}\b", "AB"[seat == "A"], e) for e in lines if e not in meant)
        if any(each in meant for each in swapped):
            return True
    return False


def _words(text):
    return [e for e in re.findall(r"[a-z]{3,}|\d+", text.casefold()) if e not in ("the", "and")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--quiet", action="store_true", help="give only the figures")
    arguments = parser.parse_args()
    gc.set_threshold(2_000, 1, 2_000)  # As `serve` does.
    every = [(call, measure(call)) for path in arguments.files for call in calls.read(path)]
    for result in [] if arguments.quiet else [*Result][1:]:
        for call, found in (each for each in every if each[1].result is result):
            print(f"{result.name} @ {' | '.join(call.heroes)} > {call.before}")
            print(f"  {call.words}\n  meant: {call.meant}")
            print(*(f"  {e}\n" for e in (" / ".join(found.lines), *found.told) if e), sep="")
    counts = Counter(found.result for _, found in every)
    total = len(every) - counts[Result.SLIP]
    print(f"{total} calls, and {counts[Result.SLIP]} more in which {Result.SLIP.value}")
    for result in [*Result][:-1]:
        print(f"{counts[result]:5} {counts[result] / max(1, total):6.1%}  {result.value}")
    first, *rest = (1000 * each for _, found in every for each in found.seconds)
    if len(rest) > 1:
        tenths = statistics.quantiles(rest, n=10)
        print(
            f"CPU a breath: median {tenths[4]:.1f} ms, 90th percentile {tenths[8]:.1f} ms,", end=""
        )
        print(f" most {max(rest):.0f} ms; {first:.0f} ms for the first, which builds the indexes")


if __name__ == "__main__":
    main()
