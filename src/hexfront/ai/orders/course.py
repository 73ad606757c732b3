"""An operation order laid over the map: how far each hex is from its line, and from its end."""

from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hexfront.ai.loading.terrain import Terrain
from hexfront.ai.model.layout import TICKS
from hexfront.ai.staff import Indexes, Numbers
from hexfront.board.grid import HEIGHT, Hex
from hexfront.scenario.operations import Operation

LINES = ("hold", "fall-back")
"""The orders whose hexes are a line to stand on. Those of the others lead to their last."""
BESIDE = 2
"""The hexes from a line within which the going makes no difference to how near it a unit is."""
_DETOUR = 0.5
"""The hexes of good going that a step costs more, for each hex by which it is off the axis."""


class Bearings(NamedTuple):
    """For each hex: the hexes `away` from a line, how far `along` it that is, and its `side`, as a sign."""

    away: Numbers
    along: Numbers
    side: Numbers


def bearings(terrain: Terrain, corners: tuple[Hex, ...]) -> Bearings:
    points = _centres(terrain)
    ends = points[terrain.staff.at(corners)]
    away, along, side, behind = np.abs(points - ends[0]) + 1e-6, *np.zeros((2, terrain.size)), 0.0
    for a, b in pairwise(ends):
        if length := abs(b - a):
            turned = (points - a) / (b - a) * length
            foot = turned.real.clip(0, length)
            nearer = (apart := np.abs(turned - foot)) < away
            away, along = np.where(nearer, apart, away), np.where(nearer, behind + foot, along)
            side, behind = np.where(nearer, np.sign(turned.imag), side), behind + length
    return Bearings(away, along, side)


@lru_cache(maxsize=8)
def _centres(terrain: Terrain) -> np.ndarray[tuple[int], np.dtype[np.complex128]]:
    board = terrain.staff.map
    return np.array([complex(*board.grid.centre(hex)) / HEIGHT for hex in board.hexes])


class Course:
    """For an order that names at least one hex. `end` is the number of its last."""

    def __init__(self, terrain: Terrain, operation: Operation) -> None:
        self.terrain, self.operation, self.is_line = terrain, operation, operation.order in LINES
        self.away, self.along, self._side = bearings(terrain, operation.hexes)
        self.end = terrain.staff.map.index[operation.hexes[-1]]
        self.length = float(self.along.max())
        self.width = max(1.5, terrain.stride / 4, self._size() ** 0.5 / 2)
        """The hexes to either side of an axis that count as on it."""
        self.room = 1 + self.width * (1, 2, 99)[bool(operation.left) + bool(operation.right)]
        """Those within which an attack may manoeuvre. Boundaries take the place of that limit."""

    def _size(self) -> int:
        """The fighting units that are printed under its formation."""
        scenario, under = self.terrain.staff.scenario, {self.operation.formation}
        for formation in scenario.formations.values():  # each comes after its parent
            if formation.parent in under:
                under.add(formation.id)
        return sum(scenario.counters[unit].formation in under for unit in self.terrain.counters.number)

    @cached_property
    def line(self) -> Indexes:
        """The hexes that it passes through."""
        return np.flatnonzero(self.away < 0.51)

    @cached_property
    def from_line(self) -> Numbers:
        """In whole hexes."""
        return self.terrain.hexes_from(self._labels(self.line))

    @cached_property
    def forward(self) -> Numbers:
        """The same in front of a line, and 0 on it and behind it. In front is toward the enemy's sources."""
        scenario = self.terrain.staff.scenario
        own = scenario.sides.index(scenario.formations[self.operation.formation].side)
        outward, near = self.terrain.home[own] - self.terrain.home[1 - own], self.away < 2 * BESIDE
        left, right = (outward[near & (self._side == sign)] for sign in (1, -1))
        if not (len(left) and len(right)):
            return np.zeros(self.terrain.size)
        return np.asarray(self.from_line * (self._side == (1 if left.mean() > right.mean() else -1)))

    @cached_property
    def outside(self) -> Numbers:
        """The hexes by which each lies beyond a boundary. The middle of the order's own hexes is within."""
        beyond = np.zeros(self.terrain.size)
        for boundary in filter(None, (self.operation.left, self.operation.right)):
            away, along, side = bearings(self.terrain, boundary)
            if within := np.sign(side[self.line] @ away[self.line].clip(0, BESIDE)):
                abreast = (along > 0) & (along < along.max())
                beyond = np.maximum(beyond, away * (side == -within) * abreast * (self.from_line > 0))
        return beyond

    @cached_property
    def times(self) -> Indexes:
        """On foot and mechanized, in ticks: to a line, or along an axis to its end."""
        terrain = self.terrain
        if self.is_line:
            return np.array([terrain.times(self._labels(self.line), mech) for mech in (False, True)])
        end, tolls = self.operation.hexes[-1:], bytearray(self.astray.astype(np.uint8))
        return np.array([terrain.times(end, mech, tolls) for mech in (False, True)])

    @cached_property
    def astray(self) -> Indexes:
        """The ticks that a step costs more for being off an axis, or beyond a boundary."""
        hexes = (self.away - self.width).clip(0, 5) * (self.length > 0) + 2 * (self.outside > 0.5)
        return np.asarray((hexes * _DETOUR * TICKS / self.terrain.stride).round().clip(0, 255), np.int64)

    def to_go(self, radius: int) -> Numbers:
        """On foot and mechanized, in hexes of good going, until a unit is within a radius of its place."""
        away = self.from_line if self.is_line else self.from_end
        edge = self.times[:, away <= radius].max(axis=1, keepdims=True)
        # However bad the going, a hex outside the radius is never as good as one inside.
        beyond = (self.times - edge).clip(0) * self.terrain.stride / TICKS + np.minimum(away - radius, 2) / 2
        return np.asarray(np.where(away <= radius, 0, beyond))

    @cached_property
    def from_end(self) -> Numbers:
        return self.terrain.hexes_from(self.operation.hexes[-1:])

    def _labels(self, hexes: Indexes) -> list[Hex]:
        return [self.terrain.staff.map.hexes[at] for at in hexes.tolist()]


course_of = lru_cache(maxsize=128)(Course)
