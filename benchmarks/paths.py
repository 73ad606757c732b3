"""A unit's reach and a side's supply trace in the Wacht campaign, beside the same with a plain search.

Each figure is the mean processor time of five calls, after two turns of `greedy`, and covers all that the
rules do. The baseline is the same call with a heap in plain Python in place of the compiled search, and
must give the same answer.
"""

import heapq
import time
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from unittest.mock import patch

from benchmarks.rows import Row
from hexfront.ai.roster import new_player
from hexfront.board.grid import Hex
from hexfront.board.paths import Costs, Reach, Tolls
from hexfront.engine.match import Match
from hexfront.engine.play import Position
from hexfront.engine.seat import Seat
from hexfront.games.wacht.rules.logistics.supply import SupplyNet
from hexfront.games.wacht.rules.movement.marching import movement_of
from hexfront.mechanics.ground import NORMAL
from hexfront.scenario.opening import find_scenario

REACH_TARGET, SUPPLY_TARGET = 1.0, 50.0
"""In milliseconds."""
REPEATS = 5
TURNS = 2
"""Played by `greedy` first, so that the armies are mixed."""


@cache
def _edges(costs: Costs) -> list[list[tuple[int, int, bool]]]:
    index = costs.map.index
    return [[(index[to], *step) for to, step in costs.steps(hex).items()] for hex in costs.map.hexes]


def plain_search(costs: Costs, starts: Iterable[Hex], budget: int, flags: bytearray, tolls: Tolls) -> Reach:
    """The baseline: Dijkstra on a heap, in Python, over the same tables. It keeps no paths."""
    edges, free, stopped = _edges(costs), dict[int, int](), dict[int, int]()
    queue = sorted((0, costs.map.index[hex], False) for hex in starts)
    while queue:
        cost, at, stops = heapq.heappop(queue)
        if stops:
            stopped.setdefault(at, cost)
        elif at not in free:
            free[at] = cost
            leave = here.leave if (here := tolls.by_flags[flags[at]]) else 0
            for to, step, ends in edges[at]:
                toll = tolls.by_flags[flags[to]] if to not in free else None
                if toll and (total := cost + leave + step + toll.enter) <= budget:
                    heapq.heappush(queue, (total, to, bool(ends or toll.halts)))
    found = stopped | free
    marks = bytearray(len(flags))
    for at in found:
        marks[at] = 1
    return Reach(costs.map, array("i", [*found, *found.values(), *[0] * (2 * len(found))]), marks)


@contextmanager
def baseline() -> Iterator[None]:
    with (
        patch("hexfront.games.wacht.rules.movement.allowances.search", plain_search),
        patch("hexfront.games.wacht.rules.logistics.supply.search", plain_search),
    ):
        yield


def reach(unit: str, position: Position) -> object:
    return movement_of(position).reach(position, unit, NORMAL).costs


def supply(side: str, position: Position) -> object:
    return {unit: link.extended for unit, link in SupplyNet(position, side).links.items()}


def timed(match: Match, jobs: list[Callable[[Position], object]]) -> tuple[list[float], list[object]]:
    times, answers = [], []
    for job in jobs:
        answers.append(job(match.position))
        start = time.process_time()
        for _ in range(REPEATS):
            job(Position(match.rules, match.options, match.state))
        times.append(1000 * (time.process_time() - start) / REPEATS)
    return times, answers


def compare(name: str, match: Match, jobs: list[Callable[[Position], object]], target: float) -> Row:
    times, answers = timed(match, jobs)
    with baseline():
        plain, expected = timed(match, jobs)
    if answers != expected:
        raise SystemExit(f"{name}: the two searches disagree")
    return Row(name, max(times), "ms", target, max(plain), "a plain Python search")


def is_german_movement(position: Position) -> bool:
    return (position.segment.side, position.segment.step.id) == ("german", "tactical-movement")


def measure() -> list[Row]:
    match, player = Match.start(find_scenario("wacht"), 1), new_player("greedy")
    while match.state.turn <= TURNS or not is_german_movement(match.position):
        match.apply(player.choose(Seat(match)))
    reaches = [partial(reach, unit) for unit in movement_of(match.position).ready(match.position, "german")]
    traces = [partial(supply, side) for side in match.scenario.sides]
    return [
        compare("The slowest unit's reach in `wacht`", match, [*reaches], REACH_TARGET),
        compare("The slower side's supply trace in `wacht`", match, [*traces], SUPPLY_TARGET),
    ]
