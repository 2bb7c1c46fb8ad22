"""Run the benchmarks and print their table. The last line is the three ratios, as JSON."""

import argparse
import gc
import json
import os
import platform
import sys
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import mean

from rich import box
from rich.console import Console
from rich.table import Table

from support import needs
from tablejudge.judge.games.flesh_and_blood.cards import catalogue, sources
from tools.bench import (
    console,
    crowd,
    day,
    games,
    growth,
    release,
    scribes,
    stages,
    stalls,
    throughput,
    workers,
)

PARTS = (
    "throughput",
    "release",
    "workers",
    "hall",
    "day",
    "long",
    "stored",
    "stalls",
    "console",
    "profile",
)
ROUNDS = 5
# Beside the checkout, because a temporary folder may be in memory, where fsync costs nothing.
CACHE = needs.ROOT / ".bench_cache"


def _cards():
    """The real cards, fetched once into a data folder of the benchmark's own."""
    for name in [name for name in os.environ if name.startswith("TABLEJUDGE")]:
        del os.environ[name]
    os.environ["TABLEJUDGE_HOME"] = str(CACHE / "home")
    try:
        if not catalogue.installed():
            catalogue.install(sources.from_npm(needs.CATALOGUE_VERSION))
    except catalogue.CatalogueError as error:
        print(f"Falling back on the practice cards: {error}", file=sys.stderr)
        return games.PRACTICE, "practice cards"
    return games.REAL, f"real cards ({needs.CATALOGUE_VERSION})"


def _print(rows):
    table = Table("Measure", "Figure", "Target", "", box=box.MARKDOWN)
    for row in rows:
        verdict = {None: "", True: "met", False: "MISSED"}[row.met]
        table.add_row(row.measure, row.figure, row.target, verdict)
    Console(width=150).print(table)


def _measure(parts, folder, sides, quick):
    """Returns the table's rows and the three ratios."""
    current = games.tournament_pairings() if sides is games.REAL else []
    # Every second game is between the first decks, so that figures compare with earlier ones.
    pairings = [each for pair in current for each in (pair, sides)] or [sides]
    schedule = games.Schedule(pairings, CACHE / "games")
    print(f"{len(current)} pairings of current tournament decks, from ../shared/decks.")

    @cache
    def round_(_):
        most, played = 3 * scribes.BATCH if quick else None, schedule.take(scribes.CALLERS)
        return [replace(each, plays=each.plays[:most]) for each in played]

    def rounds(count):
        return [round_(n) for n in range(1 if quick else count)]

    warming, rows, ratios = schedule.take(scribes.CALLERS // 4), [], {}
    usual = mean(len(each.lines) for each in warming)
    print(f"A game has about {usual:.0f} lines.", flush=True)
    if "throughput" in parts:
        rows, ratios = throughput.measure(folder, warming, rounds(ROUNDS), quick)
    if "release" in parts:
        played = round_(0)
        if current:
            rows += release.measure(CACHE, played[0::2], "tournament decks")
        rows += release.measure(CACHE, played[1::2], "the first decks")
    if "workers" in parts:
        rows += workers.measure(folder, warming, rounds(2))
    if "hall" in parts:
        rows += crowd.measure(folder, round_(0) + round_(1))
    if "day" in parts:
        rows += day.measure(folder, [game for each in rounds(ROUNDS) for game in each])
    if "long" in parts or "stored" in parts:
        one = min(warming[1::2], key=lambda each: abs(len(each.lines) - usual))
        long = schedule.game(sides, 0, growth.TIMES * len(one.lines))
        rows += growth.long_match(folder, one, long) + growth.huge_line(folder, one)
    if "stored" in parts:
        rows += growth.many_matches(folder)
    if "stalls" in parts:
        rows += stalls.measure(folder, schedule.game(sides, 0, 1000))
    if "console" in parts:
        rows += console.measure(folder, warming[1], schedule.game(sides, 0, 1000))
    if "profile" in parts:
        rows += stages.measure(round_(0))
    return rows, ratios


def main():
    parser = argparse.ArgumentParser("bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one short round of throughput alone")
    parser.add_argument("--only", choices=PARTS, action="append")
    asked = parser.parse_args()
    parts = asked.only or (PARTS[:1] if asked.quick else PARTS)
    if asked.quick and {"hall", "day"} & set(parts):
        parser.error("the hall and the day have no quick form")
    gc.set_threshold(100_000)  # As the `tablejudge` command does. The peer gets the same.
    CACHE.mkdir(exist_ok=True)
    sides, cards = _cards()
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}.")
    print(f"Table matches on {cards}.")
    with tempfile.TemporaryDirectory(dir=CACHE) as name:
        rows, ratios = _measure(parts, Path(name), sides, asked.quick)
    _print(rows)
    if ratios:
        print(json.dumps({name: round(ratio, 2) for name, ratio in ratios.items()}))


if __name__ == "__main__":
    main()
