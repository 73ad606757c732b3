"""The Ardennes as the model plays it: its two tables, its guns, and its ways of marching."""

from collections.abc import Hashable, Sequence
from typing import cast

from msgspec.structs import replace

from hexfront.ai.staff import Staff, Way, quickened
from hexfront.board.grid import Hex
from hexfront.board.paths import MP, Costs
from hexfront.engine.decisions import Action, Decision
from hexfront.engine.play import Position
from hexfront.errors import IllegalAction
from hexfront.games.ardennes.ai import answers
from hexfront.games.ardennes.aid.combat import results_table
from hexfront.games.ardennes.rules import status
from hexfront.games.ardennes.rules.base import Counters, why_inactive
from hexfront.games.ardennes.rules.bridges.phase import crew, unfinished
from hexfront.games.ardennes.rules.combat.attacks import ArdennesCombat
from hexfront.games.ardennes.rules.combat.odds import STRONG_TERRAIN
from hexfront.games.ardennes.rules.combat.support import guns_for
from hexfront.games.ardennes.rules.movement import orders
from hexfront.games.ardennes.rules.movement.allowances import ArdennesMovement
from hexfront.games.ardennes.rules.status import DISPERSED, FOOT, FORCED, MARCH, MECH, has
from hexfront.mechanics.combat.attack import Attack
from hexfront.mechanics.ground import NORMAL, Ground
from hexfront.mechanics.isolation import ISOLATED
from hexfront.mechanics.movement.routes import MODE, SPENT
from hexfront.mechanics.zones import ground_of

_FROZEN = (status.RESERVE, status.RESTRICTED)


class ArdennesStaff(Staff):
    rules: Counters
    allotments = (*Staff.allotments, *answers.ALLOTMENTS)
    answers = answers.ANSWERS
    marching = Way(MARCH, attack=0, defence=0.5, zone=False, alone=True, price=0.2)

    def __init__(self, rules: Counters) -> None:
        super().__init__(rules)
        house = rules.house
        self.terms = self.terms._replace(
            leave_zone=house.leaving_zone_cost * MP,
            zone_halts=True,
            supply_range=house.supply_range,
            unsupplied=(0.4, 0.8, 0.5),
            integrity=3,  # AH3
            follows_retreat=True,
            demolition=0.5,  # A35, A36: from two chances in six to four
            alarm=house.reserve_alarm,
        )
        self._divisions = {*self.scenario.formations} - {f.parent for f in self.scenario.formations.values()}
        # A regiment is a little bulkier than a battalion: enough that one too many will not fit.
        self._regiment = 1 + 0.9 / (house.regiments_per_hex + 0.5)

    def points(self) -> dict[Hex, float]:
        """AH23, AH24: the way out of the map lies over the Meuse, and both score."""
        exits, house = self.scenario.regions.get("exits", ()), self.rules.house
        return {
            hex: (house.meuse_points + house.exit_points) / len(exits) for hex in exits
        } | super().points()

    def costs(self, position: Position, mech: bool, marching: bool) -> Costs:
        movement, unit = self.rules.movement, self.examples[mech]
        if not marching:
            return ground_of(position).costs(movement.mobility(position, unit))
        return quickened(
            movement.costs(position, unit, MARCH), self.rules.house.march_factor[MECH if mech else FOOT]
        )

    def part(self, ground: Ground, mech: bool, hex: Hex, target: Hex) -> float:
        """AH5: a bridge over the Meuse halves an attack too."""
        features = self.scenario.terrain.hexside
        over_meuse = any(features[word].barred for word in self.map.between(hex, target))
        return min(super().part(ground, mech, hex, target), 0.5 if over_meuse else 1)

    def bridges(self) -> Sequence[str]:
        return sorted(self.rules.bridges.printed)

    def may_march(self, turn: int, side: str) -> bool:
        return side != status.GERMAN or bool(self.rules.values(turn)["german_may_enter_march"])

    def goes_short(self, turn: int, side: str) -> bool:
        """A32."""
        return side == status.GERMAN and self.rules.values(turn)["german_supply"] == "out"

    def room(self, hex: Hex) -> float:
        return self.rules.house.units_per_hex + 0.9

    def table(self, turn: int, attacker: str) -> Hashable:
        chart = results_table(self.rules.tables, turn, attacker)[0]
        return attacker, chart.title, self.rules.values(turn)[f"{attacker}_shift"]

    def pursuit(self, turn: int) -> tuple[int, int]:
        """A27: deep snow keeps an advance to the defender's hex."""
        advance = self.rules.house.advance
        return (1, 1) if self.rules.values(turn)["deep_snow"] else (advance[FOOT], advance[MECH])

    def party(self, position: Position, attack: Attack, idle: Sequence[str]) -> Attack:
        """A43: of one army."""
        combat = cast("ArdennesCombat", self.rules.combat)
        return combat.one_army(position, super().party(position, attack, idle))

    def opposed(self, position: Position, attack: Attack) -> Attack:
        while guns := guns_for(position, attack, self.scenario.enemy(attack.side)):
            attack = replace(attack, support=(*attack.support, guns[0]))
        return attack

    def support(self, position: Position, side: str) -> tuple[float, float]:
        """Each gun fires once, so a combat can count on only a share of them."""
        units, counters = position.state.units, position.counters
        fires = [
            counters[gun].attack[0]
            for gun in self.rules.guns
            if units[gun].hex and counters[gun].side == side
        ]
        usual = sum(fires) / max(1, len(fires))
        return 1.6 * usual, 0.75 * usual

    def fights(self, unit: str) -> bool:
        return unit not in self.rules.guns

    def is_engineer(self, unit: str) -> bool:
        return self.scenario.counters[unit].kind == status.ENGINEER

    def bulk(self, unit: str) -> float:
        return self._regiment if unit in self.rules.large else 1

    def fitness(self, position: Position, unit: str) -> float:
        marks = position.state.units[unit].status
        if not marks:
            return 1
        unfit = any(each.name in marks for each in (DISPERSED, ISOLATED, *_FROZEN))
        return 0 if unfit else 0.5 if status.TIRED.name in marks else 1

    def works(self, position: Position, side: str, units: Sequence[str]) -> list[int]:
        return [
            self.digging(side, record.hex) if status.DUG_IN.name in record.status and record.hex else 0
            for record in map(position.state.units.__getitem__, units)
        ]

    def digging(self, side: str, hex: Hex) -> int:
        terrain = self.rules.ground.in_hex(hex)
        bare = all(each.shift > STRONG_TERRAIN for each in terrain if each.protects in (None, side))
        return self.rules.house.improved_position_shift * bare

    def due(self, position: Position, unit: str) -> int | None:
        frozen = any(each.name in position.state.units[unit].status for each in _FROZEN)
        return None if frozen else super().due(position, unit)

    def why_held(self, position: Position, unit: str) -> IllegalAction | None:
        movement = cast("ArdennesMovement", self.rules.movement)
        return why_inactive(position, unit) or movement.why_held(position, unit)

    def ways(self, position: Position, unit: str) -> list[Way]:
        mode, free = MODE.get(position.state, unit), unit not in SPENT.all(position.state)
        fighting = Way(zone=not has(position, unit, DISPERSED))
        forced = fighting._replace(mode=FORCED, attack=0.5, price=1.0)
        if mode != NORMAL:
            return [forced] if mode == FORCED else [self.marching, *[fighting] * free]
        refused = self.rules.movement.mode_refusal
        return [
            fighting,
            *(way for way in (self.marching, forced) if free and not refused(position, unit, way.mode)),
        ]

    def taking_up(self, mode: str) -> Action:
        return orders.DEPLOY if mode == NORMAL else Action(mode)

    def manoeuvres(self, formation: str) -> bool:
        return formation in self._divisions

    def span(self, formation: str) -> float:
        return 2

    def initiative(self, turn: int) -> float:
        """The Germans keep attacking while they have the initiative."""
        return 3 if self.rules.values(turn)["german_initiative"] else 1

    def at_work(self, position: Position, side: str, digging: bool = True) -> frozenset[str]:
        return frozenset(unit for hexside in unfinished(position, side) for unit in crew(position, hexside))

    def sparing(self, position: Position, decision: Decision, actions: Sequence[Action]) -> Sequence[Action]:
        """AH20: an unfinished bridge is lost unless its engineers stay, and work on it again."""
        begun = unfinished(position, decision.side)
        if building := [action for action in actions if action.verb == "build" and action.target in begun]:
            return building
        busy = self.at_work(position, decision.side)
        return [
            action for action in actions if action.verb not in ("select", "with") or action.target not in busy
        ]
