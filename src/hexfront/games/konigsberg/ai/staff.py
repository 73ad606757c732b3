"""Königsberg as the model plays it: zones of control, the chit cup, HQs and Volkssturm."""

from collections.abc import Sequence
from typing import Any

from hexfront.ai.staff import Indexes, Numbers, Staff
from hexfront.board.grid import Hex
from hexfront.board.paths import MP, Costs
from hexfront.engine.play import Position
from hexfront.errors import IllegalAction
from hexfront.games.konigsberg.ai import answers
from hexfront.games.konigsberg.rules.base import STRATEGIC, VOLKSSTURM, Counters
from hexfront.games.konigsberg.rules.command import activation, cup
from hexfront.mechanics.combat.reckoning import Odds
from hexfront.mechanics.ground import NORMAL


class KonigsbergStaff(Staff):
    rules: Counters
    allotments = (*Staff.allotments, *answers.ALLOTMENTS)
    answers = answers.ANSWERS

    def __init__(self, rules: Counters) -> None:
        super().__init__(rules)
        zone = rules.house.zone_of_control_cost * MP
        self.terms = self.terms._replace(
            enter_zone=zone,
            leave_zone=zone,
            victors_spared=True,
            supply_range=rules.house.supply_range,
            unsupplied=(0.5, 1, 0.5),
            command=True,
            opens=-1,
        )

    def points(self) -> dict[Hex, float]:
        """K9a: a place that decides the game is worth a good part of it."""
        points, decisive = super().points(), self.scenario.regions.get("sudden-death", ())
        return points | {
            hex: points.get(hex, 0) + self.scenario.settings.points_to_win / 4 for hex in decisive
        }

    def costs(self, position: Position, mech: bool, marching: bool) -> Costs:
        return self.rules.ground.costs("mech" if mech else "foot", STRATEGIC if marching else NORMAL)

    def room(self, hex: Hex) -> float:
        return self.rules.house.combat_units_per_hex

    def allows(self, odds: Odds) -> bool:
        try:
            return bool(self.rules.tables.column(odds.attack, odds.defence, odds.shift))
        except IllegalAction:
            return False

    def support(self, position: Position, side: str) -> tuple[float, float]:
        """KH11: aircraft give a column, which is worth about a division's defence, to some of the combats."""
        fleets = [
            air for force, air in self.rules.air.items() if self.scenario.formations[force].side == side
        ]
        share = min(1, sum(map(len, fleets)) / 8) * self.rules.house.air_shift
        return 3 * share, 0.3 * share

    def is_militia(self, unit: str) -> bool:
        return self.rules.kind[unit] == VOLKSSTURM

    def escort(self, question: Any, unit: str, hexes: Indexes) -> Numbers:
        return answers.commanding(question, unit, hexes)

    def commanders(self, position: Position, units: Sequence[str]) -> list[str]:
        activated, counters = activation.ACTIVATED.all(position.state), position.counters
        return [
            activation.active_formation(position) if u in activated else counters[u].formation for u in units
        ]

    def ordered_by(self, position: Position, unit: str) -> str:
        """An independent unit that is attached from afar only gets a move by it."""
        own, active = position.counters[unit].formation, self.commander(position, unit)
        hex = position.state.units[unit].hex
        return active if own == active or hex in activation.command_range(position, active) else own

    def manoeuvres(self, formation: str) -> bool:
        return formation not in self.rules.commands

    def span(self, formation: str) -> float:
        hq = self.rules.hq.get(formation)
        return self.scenario.counters[hq].range - 1 if hq else 3

    def chances(self, position: Position, formation: str) -> tuple[float, float]:
        force = self.scenario.force(formation)
        return position.memo((self.chances, force), lambda: self._chances(position, force)).get(
            formation, (0, 0)
        )

    def _chances(self, position: Position, force: str) -> dict[str, tuple[float, float]]:
        chits, formations = cup.chits(position, force), self.rules.commands[force]
        waiting = [chit for chit in chits if chit not in cup.DRAWN.all(position.state)]
        now = min(1, self._left(position, force) / max(1, len(waiting)))
        soon = self.rules.values(min(position.state.turn + 2, self.scenario.turns))
        later = min(1, 1.15 * soon["allowances"].get(force, 0) / max(1, len(formations)))
        # The force's own chit may go to any formation, and independent units go with whichever is activated.
        shared = (force in waiting) / max(1, len(chits))
        return {id: (now * ((id in waiting) + shared), later) for id in formations} | {
            force: (now / 2, later / 2)
        }

    def waiting(self, position: Position, side: str) -> bool:
        return any(
            self._left(position, f) > 0
            for f in self.rules.commands
            if self.scenario.formations[f].side == side
        )

    def _left(self, position: Position, force: str) -> int:
        return cup.allowance(position, force) - cup.played(position, force)
