"""Cheapest paths over a map: a unit's reach, a supply line, a command range."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from hexfront.board.grid import Grid, Hex
from hexfront.board.map import Legend, Map

if TYPE_CHECKING:
    from hexfront.board.kernel import Ints, Kernel

MP = 12
"""Costs are whole twelfths of a movement point, which holds halves, thirds and quarters exactly."""
UNLIMITED = 2**29
_NO_HEXES = array("i")
"""To copy it is much quicker than to make an array."""


def points(cost: int) -> str:
    """A cost as players write it: "2½"."""
    whole, part = divmod(cost, MP)
    fraction = {0: "", 3: "¼", 4: "⅓", 6: "½", 8: "⅔", 9: "¾"}.get(part)
    return f"{cost / MP:.1f}" if fraction is None else f"{whole or ''}{fraction}" or "0"


class Crossing(NamedTuple):
    """A step from one hex to the next: its cost, and whether it ends the move."""

    cost: int
    stops: bool = False


Price = Callable[[Hex, Hex], Crossing | None]
_crossing = cache(Crossing)


def _edge(crossing: Crossing | None) -> int:
    return 2 * crossing.cost + crossing.stops if crossing else -1


class Costs:
    """Every step on a map, priced once. `price` gives None where there is no way.

    `edges` has six steps for each hex, in the order of its neighbours: twice the cost, plus 1 if the step
    ends the move; or -1. They lead to the hexes `around` it. Both are narrow, to fit the processor's cache.
    """

    def __init__(self, board: Map, price: Price) -> None:
        rows = [[*(_edge(price(a, b)) for b in board.neighbours[a]), *[-1] * 6][:6] for a in board.hexes]
        self._hold(board, np.array(rows, np.int32))

    def _hold(self, board: Map, edges: Ints, dearest: int = 0) -> Costs:
        self.map, self.around, self.edges = board, _steps_of(board)[0], edges.reshape(-1, 6)
        self.dearest = dearest or max(0, int(edges.max()) >> 1)
        self._steps: dict[Hex, dict[Hex, Crossing]] = {}
        return self

    @classmethod
    def of(cls, board: Map, costs: NDArray[np.integer]) -> Costs:
        """From the `costs` of the steps, none of which ends a move."""
        return cls.__new__(cls)._hold(board, np.maximum(-1, 2 * costs.astype(np.int32, order="C")))

    @classmethod
    def by_kind(cls, board: Map, price: Price, apart: Iterable[tuple[Hex, Hex]] = ()) -> Costs:
        """Price one step for each terrain and hexside as printed, and each of those that stand `apart`."""
        around, kinds = _steps_of(board)
        kinds, hexes = kinds.copy(), board.hexes
        for number, (a, b) in enumerate(apart, 2):
            kinds[6 * board.index[a] + board.neighbours[a].index(b)] = -number
        _, firsts, places = np.unique(kinds, return_index=True, return_inverse=True)
        steps = ((hexes[at // 6], hexes[around.flat[at]]) for at in firsts.tolist())
        edges = np.array([_edge(price(a, b)) if a != b else -1 for a, b in steps], np.int32)
        return cls.__new__(cls)._hold(board, edges[places])

    @property
    def costs(self) -> Ints:
        """Of the six steps out of each hex; -1 for no way."""
        return self.edges >> 1

    @property
    def stops(self) -> NDArray[np.bool_]:
        return np.asarray((self.edges > 0) & (self.edges & 1 > 0))

    def changed(self, steps: Iterable[tuple[Hex, Hex]], price: Price) -> Costs:
        """A copy with some steps priced anew, as when a bridge is blown."""
        board, edges, dearest, known = self.map, self.edges.copy(), self.dearest, self._steps.copy()
        for a, b in steps:
            edge = edges[board.index[a], board.neighbours[a].index(b)] = _edge(price(a, b))
            dearest = max(dearest, edge >> 1)
            known.pop(a, None)
        new = Costs.__new__(Costs)._hold(board, edges, dearest)
        new._steps = known
        return new

    def steps(self, hex: Hex) -> dict[Hex, Crossing]:
        """The ways out of a hex."""
        if hex not in self._steps:
            ways = zip(self.map.neighbours[hex], self.edges[self.map.index[hex]].tolist(), strict=False)
            self._steps[hex] = {to: _crossing(edge >> 1, edge & 1 == 1) for to, edge in ways if edge >= 0}
        return self._steps[hex]

    def step(self, a: Hex, b: Hex) -> Crossing | None:
        return self.steps(a).get(b)


@lru_cache(maxsize=8)
def _steps_of(board: Map) -> tuple[Ints, Ints]:
    """For six steps from each hex, the hex entered and a number for the kind of step.

    Past the edge they are the hex itself, and -1.
    """
    index, neighbours = board.index, board.neighbours
    steps = [index[b] if b else -1 for a in board.hexes for b in (*neighbours[a], *[""] * 6)[:6]]
    ends, numbers = np.array(steps, np.int32), dict[frozenset[str], int]()
    kinds = np.array([numbers.setdefault(board.terrain[h], len(numbers)) for h in board.hexes], np.int32)[
        ends
    ]
    terrains = len(numbers)
    for pair, words in board.hexsides.items():
        for a, b in (pair, pair[::-1]):
            kinds[6 * index[a] + neighbours[a].index(b)] += terrains * (
                1 + numbers.setdefault(words, len(numbers))
            )
    around = np.where(ends < 0, np.arange(len(ends)) // 6, ends).astype(np.int32).reshape(-1, 6)
    return around, np.where(ends < 0, -1, kinds).astype(np.int32)


class Toll(NamedTuple):
    """What the other units make a hex cost to enter and to leave, and whether entering ends the move."""

    enter: int = 0
    leave: int = 0
    halts: bool = False


class Tolls:
    """A toll for each value of a hex's flags. `price` gives None for a hex that cannot be entered."""

    def __init__(self, price: Callable[[int], Toll | None]) -> None:
        self.by_flags = [price(flags) for flags in range(256)]
        self.table = np.array([toll or (-1, 0, 0) for toll in self.by_flags], np.int32)
        self.dearest = max(0, int(self.table[:, 0].max())) + int(self.table[:, 1].max())


class Route(msgspec.Struct, frozen=True, gc=False):
    """`path` includes the starting hex."""

    path: tuple[Hex, ...]
    cost: int
    stops: bool


class Reach(msgspec.Struct, eq=False, gc=False):
    """What a search found. The starting hexes are in it, at no cost."""

    map: Map
    _found: array[int]
    """The kernel's four rows, end to end."""
    marks: bytearray
    """1 at the index of each hex in it."""
    _costs: dict[Hex, int] | None = None

    @property
    def count(self) -> int:
        return len(self._found) // 4

    def __contains__(self, hex: Hex) -> bool:
        return self.marks[self.map.index[hex]] == 1

    @property
    def indexes(self) -> Ints:
        return np.frombuffer(self._found, np.int32, self.count)

    @property
    def index_costs(self) -> Ints:
        return np.frombuffer(self._found, np.int32, self.count, 4 * self.count)

    def field(self) -> Ints:
        """The cost of every hex of the map, or UNLIMITED."""
        field = np.full(len(self.marks), UNLIMITED, np.int32)
        field[self.indexes] = self.index_costs
        return field

    def hexes(self) -> list[Hex]:
        """In the map's order."""
        indexes = self._found[: len(self._found) // 4].tolist()
        if len(indexes) > 1:
            return [*itemgetter(*indexes)(self.map.hexes)]
        return [*map(self.map.hexes.__getitem__, indexes)]

    @property
    def costs(self) -> dict[Hex, int]:
        if self._costs is None:
            self._costs = dict(zip(self.hexes(), self._found[self.count : 2 * self.count], strict=True))
        return self._costs

    def route(self, hex: Hex) -> Route | None:
        """The cheapest way to a hex, if it was reached."""
        labels, found, at = self.map.hexes, self._found, self.map.index[hex]
        if not self.marks[at]:
            return None
        count = len(found) // 4
        path, place = [hex], (last := bisect_left(found, at, 0, count))
        while (place := found[2 * count + place]) >= 0:
            path.append(labels[found[place]])
        path.reverse()
        return Route(tuple(path), found[count + last], found[3 * count + last] == 1)

    def path(self, hex: Hex) -> tuple[Hex, ...]:
        """From the starting hex to one that was reached, both included."""
        route = self.route(hex)
        assert route is not None
        return route.path

    def stops_at(self, hex: Hex) -> bool:
        return bool((route := self.route(hex)) and route.stops)


@lru_cache(maxsize=32)
def _kernel(hexes: int) -> Kernel:
    # Importing Numba takes most of a second, which commands that search no path should not pay.
    from hexfront.board.kernel import Kernel

    return Kernel(hexes)


def search(
    costs: Costs,
    starts: Iterable[Hex],
    budget: int,
    flags: bytearray,
    tolls: Tolls,
    until: Sequence[Hex] = (),
    beyond: Reach | None = None,
) -> Reach:
    """`flags` holds a byte for each hex, in the order of `Map.hexes`.

    Once it has reached all the hexes in `until`, it looks no further than the dearest of them.
    The hexes of the reach that it goes `beyond` are starts too.
    """
    index, dearest = costs.map.index, costs.dearest + tolls.dearest
    given, marks = _NO_HEXES[:], bytearray(size := len(index))
    for hex in starts:
        given.append(index[hex])
    if beyond:
        given += beyond._found[: beyond.count]
    sources = len(given)
    if until:
        given.extend(map(index.__getitem__, until))
    kernel = _kernel(size)
    room = kernel.take_room()
    count = kernel.dijkstra(
        costs.around, costs.edges, tolls.table, flags, given, sources, budget, dearest, marks, room
    )
    found = room[: 4 * count]
    kernel.spare.append(room)
    return Reach(costs.map, found, marks)


def distances(costs: Costs, starts: Iterable[Hex], until: Iterable[Hex] = ()) -> Ints:
    """The cost of every hex, or UNLIMITED, whoever stands between and whatever would end a move.

    A hex that is further than all those in `until` may read as further than it is.
    """
    index = costs.map.index
    first, last = (array("i", map(index.__getitem__, hexes)) for hexes in (starts, until))
    field, kernel = np.full(len(index), UNLIMITED, np.int32), _kernel(len(index))
    room = kernel.take_room()
    kernel.flood(costs.around, costs.edges, first, last, costs.dearest, field, room)
    kernel.spare.append(room)
    return field


def warm() -> None:
    """Load the kernel, or compile it if this is the first time, before a player is kept waiting."""
    board = Map(Legend("", Grid(1, 1)), {"0101": frozenset()}, {}, {})
    search(Costs(board, lambda a, b: None), board.hexes, 0, bytearray(1), Tolls(lambda flags: Toll()))
