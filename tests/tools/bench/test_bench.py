"""The benchmarks still run, here in miniature. No figure is held to anything."""

import os
from pathlib import Path

from tools.bench import (
    crowd,
    day,
    games,
    growth,
    peer,
    scribes,
    stages,
    stalls,
    throughput,
    workers,
)


def test_every_part_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    for module, smaller in (
        (scribes, {"CALLERS": 2}),
        (peer, {"STYLES": ("asyncio",)}),
        (workers, {"COUNTS": (1,), "WAYS": {"stream": scribes.Stream()}}),
        (
            crowd,
            {"MATCHES": 8, "RATE": 10, "SECONDS": 1, "CONNECTIONS": 2, "RUNS": 1, "MIN_LINES": 0},
        ),
        (day, {"ROUNDS": 2, "LINES_A_ROUND": 1}),
        (stalls, {"TABLES": 2, "PAIRINGS": 3, "MISSPELT": 1, "ARCHIVED_BYTES": 1}),
        (growth, {"FEW": 2, "MANY": 4, "ROUNDS": 1}),
    ):
        for name, value in smaller.items():
            monkeypatch.setattr(module, name, value)
    game, other = games.Schedule([games.PRACTICE], tmp_path / "games").take(2)
    assert game != other
    rows, ratios = throughput.measure(tmp_path, [other], [[game]], quick=True)
    rows += workers.measure(tmp_path, [other], [[game]])
    rows += crowd.measure(tmp_path, [game]) + day.measure(tmp_path, [game])
    rows += growth.long_match(tmp_path, game, games.play(games.PRACTICE, 0, 60))
    rows += growth.many_matches(tmp_path) + stages.measure([game])
    assert list(ratios) == ["unary", "batched", "replay"]
    assert len([each for each in rows if each.target]) == 11
    assert len(stalls.measure(tmp_path, game)) == 25
