"""The compiled search against a plain one."""

import heapq
import random
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from hexfront.board.grid import Grid
from hexfront.board.map import Legend, Map
from hexfront.board.paths import UNLIMITED, Costs, Crossing, Toll, Tolls, distances, points, search

GRID = Grid(7, 6)
BOARD = Map(Legend("", GRID), dict.fromkeys(GRID.labels(), frozenset()), {}, {})
TOLLS = [Toll(), None, Toll(24, 12), Toll(6, 0, halts=True)]


def step(crossings, tolls, a, b):
    """The cost of a step and whether it ends the move, or None."""
    if crossings[a, b] is None or tolls[b] is None:
        return None
    leave = tolls[a].leave if tolls[a] else 0
    return crossings[a, b].cost + leave + tolls[b].enter, crossings[a, b].stops or tolls[b].halts


def oracle(crossings, tolls, starts, budget):
    free, stopped, queue = {}, {}, [(0, hex, False) for hex in sorted(starts)]
    while queue:
        cost, hex, stops = heapq.heappop(queue)
        if stops:
            stopped.setdefault(hex, cost)
        elif hex not in free:
            free[hex] = cost
            for there in BOARD.neighbours[hex]:
                if (taken := step(crossings, tolls, hex, there)) and cost + taken[0] <= budget:
                    heapq.heappush(queue, (cost + taken[0], there, taken[1]))
    return stopped | free, stopped.keys() - free.keys()


@given(
    st.integers(),
    st.sets(st.sampled_from(BOARD.hexes), max_size=3),
    st.integers(0, 120) | st.just(UNLIMITED),
)
@example(0, {"0705"}, 18)  # the queue runs out at the last hex that is sought
def test_the_kernel_agrees_with_a_plain_search(seed, starts, budget):
    chance = random.Random(seed)
    kinds = [
        None,
        Crossing(0),
        Crossing(6),
        Crossing(12),
        Crossing(12),
        Crossing(36),
        Crossing(24, stops=True),
    ]
    crossings = {(a, b): chance.choice(kinds) for a in BOARD.hexes for b in BOARD.neighbours[a]}
    flags = bytearray(chance.choices(range(4), [6, 1, 2, 1], k=len(BOARD.hexes)))
    tolls = {hex: TOLLS[flag] for hex, flag in zip(BOARD.hexes, flags, strict=True)}
    table, by_flags = Costs(BOARD, lambda a, b: crossings[a, b]), Tolls(lambda f: TOLLS[f % 4])
    reach = search(table, starts, budget, flags, by_flags)
    costs, stops = oracle(crossings, tolls, starts, budget)
    assert reach.costs == costs
    assert {hex for hex in BOARD.hexes if hex in reach} == costs.keys()
    for hex, cost in costs.items():
        path = reach.path(hex)
        steps = [step(crossings, tolls, a, b) for a, b in pairwise(path)]
        assert (path[0] in starts, path[-1], sum(cost for cost, _ in steps)) == (True, hex, cost)
        assert not any(stop for _, stop in steps[:-1])
        assert reach.stops_at(hex) == (hex in stops)
    if free := sorted(costs.keys() - stops):
        until = chance.choices(free, k=2)
        near = search(table, starts, budget, flags, by_flags, until)
        assert near.costs == oracle(crossings, tolls, starts, max(map(costs.get, until)))[0]


@given(st.integers(), st.sets(st.sampled_from(BOARD.hexes), max_size=3))
def test_distances_over_a_table_changed_twice_agree_with_a_plain_search(seed, starts):
    chance, kinds = random.Random(seed), [None, Crossing(0), Crossing(6), Crossing(12), Crossing(36)]
    crossings = {(a, b): chance.choice(kinds) for a in BOARD.hexes for b in BOARD.neighbours[a]}
    table = Costs(BOARD, lambda a, b: crossings[a, b])
    for count in (40, chance.randrange(3)):
        changes = {pair: chance.choice([*kinds, Crossing(99)]) for pair in chance.sample([*crossings], count)}
        crossings.update(changes)
        table = table.changed(changes, lambda a, b: crossings[a, b])
    assert {(a, b): table.step(a, b) for a, b in crossings} == crossings
    costs, _ = oracle(crossings, dict.fromkeys(BOARD.hexes, Toll()), starts, UNLIMITED)
    expected, until = [costs.get(hex, UNLIMITED) for hex in BOARD.hexes], chance.sample(BOARD.hexes, 2)
    assert distances(table, starts).tolist() == expected
    furthest = max(costs.get(hex, UNLIMITED) for hex in until)
    for found, cost in zip(distances(table, starts, until), expected, strict=True):
        assert found == cost or found > cost > furthest


@pytest.mark.parametrize(("cost", "text"), [(0, "0"), (6, "½"), (12, "1"), (30, "2½"), (16, "1⅓")])
def test_costs_are_written_as_players_write_them(cost, text):
    assert points(cost) == text
