"""Time for a decision, and memory, on a scenario ten times the size of Königsberg.

Königsberg is laid out five times by two on one map, each copy with Fronts, chits, replacements and sources
of its own: 18,040 hexes and 1,700 units. Two random games of it take turns with games of a single copy.

Memory is the most that `tracemalloc` sees held, from reading the scenario's folder to the end of a random
game. It leaves out the interpreter and the libraries, so growth in proportion comes to almost ten times.
The baseline is the mean of three games.
"""

import gc
import statistics
import tempfile
import tracemalloc
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path

import hexfront
from benchmarks.races import decisions, games, rates
from benchmarks.rows import Row
from benchmarks.tiling import write_tiled
from hexfront.engine.match import Match
from hexfront.scenario.opening import find_scenario
from hexfront.scenario.scenario import Scenario

ACROSS, DOWN = 5, 2
TIMES = ACROSS * DOWN
LARGE_GAMES = 2


def seconds_a_decision(small: Scenario, large: Scenario) -> list[float]:
    def play(scenario: Scenario, seeds: Iterable[int]) -> Iterator[bool]:
        return chain.from_iterable(decisions(hexfront.Game(Match.start(scenario, s)), s) for s in seeds)

    for scenario in (small, large):
        sum(play(scenario, range(1)))
    runners = play(small, count(1)), play(large, range(1, LARGE_GAMES + 1))
    return [1 / rate for rate in rates(*runners)]


def megabytes(folder: Path, seed: int) -> float:
    """The most that is held at once, from reading the scenario to the end of a game."""
    gc.collect()
    tracemalloc.start()
    try:
        sum(games(folder, [seed]))
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = write_tiled(1, 1, Path(scratch, "1")), write_tiled(ACROSS, DOWN, Path(scratch, "10"))
        quick, slow = (1e6 * s for s in seconds_a_decision(find_scenario(small), find_scenario(large)))
        light, heavy = statistics.mean(megabytes(small, seed) for seed in range(3)), megabytes(large, 0)
    return [
        Row("A decision at ten times the size", slow, "µs", 2 * quick, quick, "`konigsberg`"),
        Row("Memory at ten times the size", heavy, "MB", TIMES * light, light, "`konigsberg`"),
    ]
