"""Where the enemy is: the hexes that halt a move, and what is in range (WH13)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from hexfront.board.grid import Hex
from hexfront.engine.play import Position
from hexfront.games.wacht.rules.battlefield import Battlefield
from hexfront.games.wacht.rules.ledgers import FIELDWORKS
from hexfront.games.wacht.rules.status import DEPLETED, OUT_OF_BATTERY
from hexfront.mechanics.zones import ENEMY_ZONE, flags_of

# Further flags for the path search.
HALTS, COVERED, BARRED = 16, 32, 64


_SILENT = frozenset({OUT_OF_BATTERY.name, DEPLETED.name})


class Threat:
    """One side's enemy, for as long as none of its units changes. A hidden unit threatens nobody (WH49a)."""

    def __init__(self, rules: Battlefield, position: Position, enemy: str) -> None:
        self._rules, units, steps = rules, position.state.units, dict[Hex, int]()
        for id in _in_sight(rules, position, rules.troops_of[enemy]):
            if hex := (unit := units[id]).hex:
                steps[hex] = steps[hex] + unit.steps if hex in steps else unit.steps
        self.steps, self.hexes = steps, sorted(steps)
        self.indexes = _indexes(rules, self.hexes)
        self._within: dict[tuple[Hex, int], frozenset[Hex]] = {}
        self._near: dict[int, bytes] = {}

    def within(self, places: Sequence[tuple[Hex, int]]) -> list[frozenset[Hex]]:
        """For each hex and range, the enemy's hexes that are so near."""
        if new := [place for place in places if place not in self._within]:
            label, rules = self.hexes.__getitem__, self._rules
            rows, columns = _in_range(rules, new, self.indexes).nonzero()
            found, start = [*map(label, columns.tolist())], 0
            for place, count in zip(new, np.bincount(rows, minlength=len(new)).tolist(), strict=True):
                self._within[place] = frozenset(found[start : start + count])
                start += count
        return [*map(self._within.__getitem__, places)]

    def near(self, range: int) -> bytes:
        """For every hex, 1 if any enemy is so near."""
        if range not in self._near:
            cells, disc, size = _lattice(self._rules, range)
            marked = np.zeros(size, np.uint8)
            marked[cells[self.indexes, None] + disc] = 1
            self._near[range] = marked[cells].tobytes()
        return self._near[range]


def threat_to(position: Position, side: str) -> Threat:
    rules, enemy = cast("Battlefield", position.rules), position.scenario.enemy(side)
    return position.memo(("threat", side), lambda: Threat(rules, position, enemy), rules.forces[enemy])


def halting_flags(position: Position, side: str) -> NDArray[np.uint8]:
    """COVERED and HALTS, for every hex."""
    rules, enemy = cast("Battlefield", position.rules), position.scenario.enemy(side)
    threat, units, flags = threat_to(position, side), position.state.units, rules.is_cover * np.uint8(COVERED)
    around = rules.around[threat.indexes]
    steps = np.repeat([*map(threat.steps.__getitem__, threat.hexes)], 6).reshape(-1, 6)
    beside = np.bincount(around[around >= 0], steps[around >= 0], len(flags))
    exposed = np.flatnonzero((beside >= max(1, rules.house.steps_that_halt)) & (flags == 0))
    guns = [
        (hex, position.counters[id].range)
        for id in _in_sight(rules, position, rules.guns[enemy])
        if (hex := units[id].hex) and _SILENT.isdisjoint(units[id].status)
    ]
    flags[exposed[_in_range(rules, guns, exposed).any(axis=0)]] |= HALTS
    works = threat.steps.keys() & FIELDWORKS[enemy].all(position.state).keys()
    entrenched = rules.fortified[enemy].intersection(threat.steps)
    entrenched.update(hex for hex in works - entrenched if rules.is_entrenched(position.state, enemy, hex))
    walls = rules.around[_indexes(rules, entrenched)]
    flags[walls[walls >= 0]] |= HALTS
    return flags


def in_contact(position: Position, unit: str) -> bool:
    flags = flags_of(position, position.counters[unit].side)
    return flags[position.map.index[position.hex_of(unit)]] & ENEMY_ZONE != 0


def _in_sight(rules: Battlefield, position: Position, ids: list[str]) -> list[str]:
    if not position.fog:
        return ids
    units = position.state.units
    return [id for id in ids if (hex := units[id].hex) and id in rules.in_plain_sight(position, hex)]


def _indexes(rules: Battlefield, hexes: Iterable[Hex]) -> NDArray[np.intp]:
    return np.fromiter(map(rules.scenario.map.index.__getitem__, hexes), np.intp)


def _in_range(
    rules: Battlefield, places: Sequence[tuple[Hex, int]], targets: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """A row for each hex and range."""
    q, r, s = rules.cube.take(_indexes(rules, [hex for hex, _ in places]), axis=1)[:, :, None]
    to_q, to_r, to_s = rules.cube.take(targets, axis=1)
    apart = np.maximum(np.maximum(abs(q - to_q), abs(r - to_r)), abs(s - to_s))
    return np.asarray(apart <= np.array([range for _, range in places], np.int16)[:, None])


@lru_cache(maxsize=32)
def _lattice(rules: Battlefield, range: int) -> tuple[NDArray[np.intp], NDArray[np.intp], int]:
    """Each hex's place in an array with a margin, what to add for each hex in range, and its size."""
    q, r, _ = rules.cube.astype(np.intp)
    range = min(range, np.ptp(rules.cube, axis=1).max())
    margin = max(0, range)
    width = np.ptp(r) + 2 * margin + 1
    cells = (q - q.min() + margin) * width + r - r.min() + margin
    dq, dr = np.mgrid[-margin : margin + 1, -margin : margin + 1]
    return cells, (dq * width + dr)[abs(dq + dr) <= range], (np.ptp(q) + 2 * margin + 1) * width
