"""The path search itself: Dijkstra's algorithm on a bucket queue, compiled by Numba.

Its indexes are unsigned, which spares a test for a negative one at every look into an array.
"""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexfront.board.compiling import compiled, for_the_like_of

Ints = NDArray[np.int32]
unsigned: Any = np.uint32

UNREACHED = 2**30
ENTER, LEAVE, HALTS = range(3)
FREE, STOPPED, BEFORE = range(3)
HEX, NEXT = range(2)


class Kernel:
    """The searches, loaded or compiled, for a map of so many hexes."""

    def __init__(self, hexes: int) -> None:
        edges, tolls = np.zeros((1, 6), np.int32), np.zeros((256, 3), np.int32)
        numbers, flags, field = array("i"), bytearray(), np.zeros(1, np.int32)
        self.dijkstra = for_the_like_of(
            dijkstra, edges, edges, tolls, flags, numbers, 0, 0, 0, flags, numbers
        )
        self.flood = for_the_like_of(flood, edges, edges, numbers, numbers, 0, field, numbers)
        self._hexes = hexes
        self.spare: list[array[int]] = []
        """The rooms that no thread is using."""

    def take_room(self) -> "array[int]":
        """For one search, so that a short one costs no more on a large map. Put it back among the `spare`.

        It holds the answer, the best costs and the queue. Every search leaves the costs as it found them.
        """
        try:
            return self.spare.pop()
        except IndexError:
            return array("i", [UNREACHED]) * (22 * self._hexes)


@compiled()
def _buckets(dearest: int) -> Ints:
    """No step costs more than `dearest`, so that many in a ring are enough.

    There are a power of two, since a mask is far cheaper than a remainder.
    """
    size = 2
    while size <= dearest:
        size *= 2
    return np.full(size, -1, np.int32)


@compiled()
def dijkstra(
    around: Ints,
    edges: Ints,
    tolls: Ints,
    flags: bytearray,
    given: "array[int]",
    starts: int,
    budget: int,
    dearest: int,
    marks: bytearray,
    space: "array[int]",
) -> int:
    """Counts the hexes within `budget`, and sets their `marks`. The first `starts` of those `given` are free.

    The answer is four rows: the hexes, in order; their costs; the place of the hex before; and 1 for a stop.
    A hex can be reached free to go on or forced to stop. The dearer way may be the one that leads
    further, so both are kept, and the free one is reported if there is one.
    If more hexes are `given`, the budget is cut to the cost of the dearest of them.
    """
    count, room = edges.shape[0], np.frombuffer(space, np.int32)
    best = room[4 * count : 8 * count].reshape(count, 4)
    queue = room[8 * count :].reshape(7 * count, 2)
    heads = _buckets(dearest)
    ring = len(heads) - 1
    lowest, highest, used = count, 0, 0
    for at in range(starts):
        start = given[at]
        if best[start, FREE]:
            best[start, FREE], best[start, BEFORE], marks[start] = 0, -1, 1
            lowest, highest = min(lowest, start), max(highest, start)
            queue[used, HEX], queue[used, NEXT], heads[0] = start, heads[0], used
            used += 1
    spent, taken, sought = 0, 0, len(given)
    while taken < used:
        slot = heads[unsigned(spent & ring)]
        if slot < 0:
            while sought > starts and best[given[sought - 1], FREE] <= spent:
                sought -= 1
            if sought == starts < len(given):
                break
            spent += 1
            continue
        heads[unsigned(spent & ring)] = queue[unsigned(slot), NEXT]
        taken += 1
        here = unsigned(queue[unsigned(slot), HEX])
        if best[here, FREE] != spent:
            continue
        leaving = spent + tolls[flags[here], LEAVE]
        for side in range(6):
            there, edge = unsigned(around[here, side]), edges[here, side]
            toll = tolls[flags[there], ENTER]
            cost = leaving + (edge >> 1) + toll
            row = unsigned((edge | tolls[flags[there], HALTS]) & 1)
            # One test for all four spares the processor three wrong guesses.
            if edge | toll | (budget - cost) | (best[there, row] - 1 - cost) < 0:
                continue
            lowest, highest = min(lowest, there), max(highest, there)
            best[there, row], best[there, BEFORE + row], marks[there] = cost, here, 1
            if row == FREE:
                slot, bucket = unsigned(used), unsigned(cost & ring)
                queue[slot, HEX], queue[slot, NEXT], heads[bucket] = there, heads[bucket], used
                used += 1
    # The queue may run out before the loop has seen that all those sought are reached.
    furthest = 0 if starts < len(given) else budget
    for at in range(starts, len(given)):
        furthest = max(furthest, best[given[at], FREE])
    budget = min(budget, furthest)
    return _report(best, marks, lowest, highest, budget, room)


@compiled()
def _report(best: Ints, marks: bytearray, lowest: int, highest: int, budget: int, room: Ints) -> int:
    found, places = 0, room[8 * len(best) :]  # the queue is done with
    for at in range(unsigned(lowest), unsigned(highest + 1)):
        if marks[at]:
            if min(best[at, FREE], best[at, STOPPED]) <= budget:
                room[unsigned(found)], places[at] = at, found
                found += 1
            else:
                best[at, FREE], best[at, STOPPED], marks[at] = UNREACHED, UNREACHED, 0
    rows = room[: 4 * found].reshape(4, found)
    for place in range(unsigned(found)):
        at = unsigned(rows[0, place])
        row = unsigned(best[at, FREE] > budget)
        before = best[at, BEFORE + row]
        rows[1, place], rows[3, place] = best[at, row], row
        rows[2, place] = places[unsigned(before)] if before >= 0 else -1
        best[at, FREE] = best[at, STOPPED] = UNREACHED
    return found


@compiled()
def flood(
    around: Ints,
    edges: Ints,
    starts: "array[int]",
    until: "array[int]",
    dearest: int,
    field: Ints,
    space: "array[int]",
) -> None:
    """Lowers `field` to each hex's cost. It is quicker for having no tolls, stops or paths."""
    count, heads = len(field), _buckets(dearest)
    queue, ring = np.frombuffer(space, np.int32)[8 * count :].reshape(7 * count, 2), len(heads) - 1
    spent, taken, used, sought = 0, 0, 0, len(until)
    for start in starts:
        if field[start]:
            field[start], queue[used, HEX], queue[used, NEXT], heads[0] = 0, start, heads[0], used
            used += 1
    while taken < used:
        slot = heads[unsigned(spent & ring)]
        if slot < 0:
            while sought and field[until[sought - 1]] <= spent:
                sought -= 1
            if len(until) and not sought:
                return
            spent += 1
            continue
        heads[unsigned(spent & ring)] = queue[unsigned(slot), NEXT]
        taken += 1
        here = unsigned(queue[unsigned(slot), HEX])
        if field[here] != spent:
            continue
        for side in range(6):
            # Every step is queued, and only a better one is kept: the processor cannot guess which that is.
            there, cost = unsigned(around[here, side]), spent + np.int64(unsigned(edges[here, side]) >> 1)
            slot, bucket, known = unsigned(used), unsigned(cost & ring), field[there]
            better, head = (cost - known) >> 63, heads[bucket]
            queue[slot, HEX], queue[slot, NEXT], field[there] = there, head, min(cost, known)
            heads[bucket] = head + ((used - head) & better)
            used -= better
