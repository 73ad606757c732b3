"""What the model takes from each unit's own record. From one position to the next, few records change."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import compress
from operator import is_not

import numpy as np

from hexfront.ai.loading.terrain import Terrain
from hexfront.ai.model.layout import DEEPEST, FROZEN
from hexfront.ai.staff import Indexes, Numbers
from hexfront.board.grid import Hex
from hexfront.engine.memory import BOXES, SEGMENT
from hexfront.engine.play import Position
from hexfront.mechanics.supply import is_supplied

COLUMNS = "at", "entry", "steps", "due", "fitness", "cut_off", "exerts"
_SAME_ARMIES = frozenset({SEGMENT, BOXES})


def muster_of(terrain: Terrain, position: Position, turns: int = 3) -> Muster:
    """With the reinforcements of the next `turns`."""
    numbers, records = terrain.counters.every, position.state.units

    def compare() -> Muster:
        last = terrain.muster
        if not last or last.stamp != (position.state.turn, turns, position.options):
            return Muster(terrain, position, turns, None, numbers)
        differ = map(is_not, map(records.__getitem__, numbers), map(last.records.__getitem__, numbers))
        return Muster(terrain, position, turns, last, compress(numbers, differ))

    def mend(earlier: Muster, hexes: set[Hex]) -> Muster:
        changed = [u for hex in hexes for u in position.stack(hex) if records[u] is not earlier.records[u]]
        return Muster(terrain, position, turns, earlier, changed) if changed else earlier

    terrain.muster = muster = position.memo((Muster, terrain, turns), compare, _SAME_ARMIES, mend)
    return muster


class Muster:
    """It is made from an `earlier` one and the units that have `changed` since, and then never changes."""

    def __init__(
        self, terrain: Terrain, position: Position, turns: int, earlier: Muster | None, changed: Iterable[str]
    ) -> None:
        self._printed, self.records = terrain.counters, position.state.snapshot().units
        self.stamp = position.state.turn, turns, position.options
        numbers, troops, index = self._printed.every, len(self._printed.number), position.map.index
        self.at: Indexes = earlier.at.copy() if earlier else np.zeros(len(numbers), int)
        """Where each of the terrain's `counters` stands, or will come on if the model has it; or else -1."""
        self.columns: Numbers = earlier.columns.copy() if earlier else np.zeros((len(COLUMNS), troops))
        is_same_crowd = True
        for unit in changed:
            if (number := numbers[unit]) < troops:
                self.at[number], self.columns[:, number] = _row(terrain, position, unit, turns)
            else:
                hex = self.records[unit].hex
                at = index[hex] if hex else -1
                is_same_crowd &= at == self.at[number]
                self.at[number] = at
        self.crowd: Numbers = earlier.crowd if earlier and is_same_crowd else self._crowd(terrain.size)
        """The room that is taken up in each hex by the units that the model does not have."""

    def _crowd(self, size: int) -> Numbers:
        at = self.at[len(self._printed.number) :]
        return np.asarray(np.bincount(at[at >= 0], self._printed.bulks[at >= 0], size + 1), float)

    @cached_property
    def strengths(self) -> list[float]:
        """The attack of each side's troops that can move by the next turn."""
        printed, (at, _, steps, due, *_) = self._printed.columns, self.columns
        attack = printed["attacks"][np.arange(len(steps)), steps.astype(int)]
        attack *= (at >= 0) & (printed["allowance"] > 0) & (due <= self.stamp[0] + 1)
        return [float(attack @ (printed["owner"] == side)) for side in range(2)]


def _row(terrain: Terrain, position: Position, unit: str, turns: int) -> tuple[int, tuple[float, ...]]:
    staff, state, index = terrain.staff, position.state, position.map.index
    record, entry, due = state.units[unit], position.counters[unit].entry, staff.due(position, unit)
    steps, due = min(record.steps, DEEPEST), FROZEN if due is None else due
    if record.hex:
        marks = staff.fitness(position, unit), not is_supplied(position, unit)
        return (at := index[record.hex]), (at, -1, steps, due, *marks, staff.rules.exerts_zone(state, unit))
    if staff.is_militia(unit) and steps:
        return int(terrain.sites[0]), (-1, -1, steps, due, 1, 0, 0)
    if not entry or due > state.turn + turns:
        return -1, (-1, -1, 0, due, 1, 0, 0)
    hexes = position.scenario.entries[entry].hexes
    return (at := index[hexes[len(hexes) // 2]]), (-1, at, steps, due, 1, 0, 1)
