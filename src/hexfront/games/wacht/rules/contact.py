"""Where the enemy is: the hexes that halt a move, and what is in range (WH13)."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self, cast

import numpy as np
from numpy.typing import NDArray

from hexfront.board.grid import Hex
from hexfront.engine.play import Position
from hexfront.engine.state import State
from hexfront.games.wacht.rules.roster import ARTILLERY
from hexfront.games.wacht.rules.status import DEPLETED, FIELDWORKS, LIMBERED
from hexfront.mechanics.zones import ENEMY, Zones, in_enemy_zone

if TYPE_CHECKING:
    from hexfront.games.wacht.rules.base import WachtBoard

# Further flags for the path search.
HALTS, COVERED, BARRED = 16, 32, 64


class Threat:
    """One side's enemy, for as long as none of its units changes."""

    def __init__(self, rules: WachtBoard, state: State, enemy: str) -> None:
        self._rules = rules
        self._steps: Counter[Hex] = Counter()
        self._guns: list[tuple[Hex, int]] = []
        for id in rules.units_of[enemy]:
            unit = state.units[id]
            if unit.hex and rules.holds_ground(id):
                self._steps[unit.hex] += unit.steps
                if rules.profile[id].kind == ARTILLERY and not unit.status.keys() & {LIMBERED, DEPLETED}:
                    self._guns.append((unit.hex, rules.scenario.counters[id].range))
        self.hexes = sorted(self._steps)
        self._entrenched = [hex for hex in self.hexes if rules.is_entrenched(state, enemy, hex)]
        self._at = self._coordinates(self.hexes)
        self._within: dict[tuple[Hex, int], frozenset[Hex]] = {}

    def within(self, hex: Hex, range: int) -> frozenset[Hex]:
        """The enemy's hexes that are this near."""
        if (hex, range) not in self._within:
            near = np.flatnonzero(_distances(self._at, self._coordinates([hex]))[:, 0] <= range)
            self._within[hex, range] = frozenset(self.hexes[i] for i in near.tolist())
        return self._within[hex, range]

    @cached_property
    def flags(self) -> NDArray[np.uint8]:
        """COVERED and HALTS, for every hex."""
        rules, board = self._rules, self._rules.scenario.map
        beside: Counter[Hex] = Counter()
        for hex, steps in self._steps.items():
            for neighbour in board.neighbours[hex]:
                beside[neighbour] += steps
        exposed = [
            h for h, steps in beside.items() if steps >= rules.house.steps_that_halt and h not in rules.cover
        ]
        distances = _distances(self._coordinates(exposed), self._coordinates([hex for hex, _ in self._guns]))
        shelled = (distances <= np.array([range for _, range in self._guns])).any(axis=1)
        halts = [exposed[i] for i in np.flatnonzero(shelled).tolist()]
        halts += [neighbour for hex in self._entrenched for neighbour in board.neighbours[hex]]
        flags = rules.cover_flags.copy()
        flags[[board.index[hex] for hex in halts]] |= HALTS
        return flags

    def _coordinates(self, hexes: list[Hex]) -> NDArray[np.int32]:
        index = self._rules.scenario.map.index
        return self._rules.coordinates[[index[hex] for hex in hexes]]


def _distances(a: NDArray[np.int32], b: NDArray[np.int32]) -> NDArray[np.int32]:
    dq, dr = a[:, None, 0] - b[None, :, 0], a[:, None, 1] - b[None, :, 1]
    distances: NDArray[np.int32] = (abs(dq) + abs(dr) + abs(dq + dr)) // 2
    return distances


class Contact(Zones):
    """Here a zone of control is only contact: being next to an enemy."""

    rests_on: ClassVar[frozenset[str]] = Zones.rests_on | {ledger.name for ledger in FIELDWORKS.values()}

    def __init__(self, rules: WachtBoard, state: State) -> None:
        self.threats: dict[str, Threat] = {}
        super().__init__(rules, state)

    def copy(self) -> Self:
        new = super().copy()
        new.threats = self.threats.copy()
        return new

    def after_write(self, state: State, ledger: str) -> Self:
        if ledger in Zones.rests_on:
            return super().after_write(state, ledger)
        new = self.copy()
        new.threats = {side: old for side, old in self.threats.items() if FIELDWORKS[side].name == ledger}
        return new

    def refresh(self, state: State, hex: Hex) -> None:
        at = self._rules.scenario.map.index[hex]
        before = {side: self.flags[side][at] for side in self.threats}
        super().refresh(state, hex)
        for side, flags in before.items():
            if (flags | self.flags[side][at]) & ENEMY:
                del self.threats[side]


def threat_to(position: Position, side: str) -> Threat:
    threats = cast(Contact, position.state.index).threats
    if side not in threats:
        threats[side] = Threat(
            cast("WachtBoard", position.rules), position.state, position.scenario.enemy(side)
        )
    return threats[side]


def in_contact(position: Position, unit: str) -> bool:
    return in_enemy_zone(position, position.counters[unit].side, position.hex_of(unit))
