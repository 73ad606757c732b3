"""Who moves, and how far (KH5, KH7, KH8, KH13). The terrain costs are in terrain.toml."""

from collections.abc import Sequence

from hexfront.aid.rulebook import Reason
from hexfront.board.paths import MP, Costs, Toll, Tolls
from hexfront.engine.play import Position
from hexfront.errors import IllegalAction
from hexfront.games.konigsberg.rules.base import STRATEGIC, Counters
from hexfront.games.konigsberg.rules.command.activation import ACTIVATED, active_formation, why_inactive
from hexfront.mechanics.ground import NORMAL
from hexfront.mechanics.movement.routes import MovementRules
from hexfront.mechanics.supply import OUT_OF_SUPPLY, is_supplied
from hexfront.mechanics.zones import ENEMY, ENEMY_ZONE, in_enemy_zone


class KonigsbergMovement(MovementRules):
    modes = (STRATEGIC,)

    def __init__(self, rules: Counters) -> None:
        super().__init__(rules)
        zone = Toll(rules.house.zone_of_control_cost * MP, rules.house.zone_of_control_cost * MP)
        self._tolls = {
            NORMAL: Tolls(lambda flags: None if flags & ENEMY else zone if flags & ENEMY_ZONE else Toll()),
            STRATEGIC: Tolls(lambda flags: None if flags & (ENEMY | ENEMY_ZONE) else Toll()),
        }

    def heading(self, position: Position) -> str:
        return position.scenario.formations[active_formation(position)].name

    def candidates(self, position: Position, side: str) -> Sequence[str]:
        units, counters, found = position.state.units, position.counters, []
        for unit in ACTIVATED.all(position.state):
            if units[unit].hex and counters[unit].move:
                found.append(unit)
        return found

    def is_candidate(self, position: Position, side: str, unit: str) -> bool:
        state = position.state
        return bool(unit in ACTIVATED.all(state) and state.units[unit].hex and position.counters[unit].move)

    def why_idle(self, position: Position, unit: str) -> IllegalAction:
        if ACTIVATED.get(position.state, unit) and position.state.units[unit].hex:
            return position.refusal("KH8", "no-allowance", unit=unit)
        return why_inactive(position, unit)

    def allowance(self, position: Position, unit: str, mode: str) -> int:
        full = position.counters[unit].move * MP
        return full // 2 if OUT_OF_SUPPLY.name in position.state.units[unit].status else full

    def allowance_reasons(self, position: Position, unit: str, mode: str) -> list[Reason]:
        return [] if is_supplied(position, unit) else [position.reason("KH13", "allowance-halved")]

    def costs(self, position: Position, unit: str, mode: str) -> Costs:
        return self.rules.ground.costs(position.counters[unit].mobility, mode)  # no bridge is ever blown

    def tolls(self, position: Position, unit: str, mode: str) -> Tolls:
        return self._tolls[mode]

    def mode_rule(self, mode: str) -> str:
        return "KH7"

    def mode_refusal(self, position: Position, unit: str, mode: str) -> IllegalAction | None:
        side = position.counters[unit].side
        if not is_supplied(position, unit):
            return position.refusal("KH7", "strategic-unsupplied", unit=unit)
        if in_enemy_zone(position, side, position.hex_of(unit)):
            return position.refusal("KH7", "strategic-in-zone", unit=unit)
        return None
