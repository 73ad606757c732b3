"""Wacht am Rhein as the model plays it: the assault table, stacking, the going and the chain of command."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from hexfront.ai.staff import Indexes, Numbers, Posts, Result, Staff, Way, quickened
from hexfront.board.grid import Hex
from hexfront.board.paths import MP, Costs
from hexfront.engine.decisions import Action, Decision
from hexfront.engine.play import Position
from hexfront.errors import IllegalAction
from hexfront.games.wacht.ai import combat, engineers, logistics, marches, posts, train
from hexfront.games.wacht.aid import assault
from hexfront.games.wacht.aid.combat import shifts
from hexfront.games.wacht.aid.combat.facts import Assault, Force, Unit
from hexfront.games.wacht.aid.combat.reckoning import reckon
from hexfront.games.wacht.rules.base import WachtBoard
from hexfront.games.wacht.rules.combat import forecast, gunnery
from hexfront.games.wacht.rules.combat.assault import Assaults
from hexfront.games.wacht.rules.combat.barrage import Barrage
from hexfront.games.wacht.rules.combat.designation import ATTACKS, combat_of
from hexfront.games.wacht.rules.combat.facts import fieldworks
from hexfront.games.wacht.rules.command import night
from hexfront.games.wacht.rules.engineers import work
from hexfront.games.wacht.rules.ledgers import COMPELLED, FIELDWORKS
from hexfront.games.wacht.rules.movement import ways
from hexfront.games.wacht.rules.movement.allowances import SEGMENTS
from hexfront.games.wacht.rules.movement.marching import FormationMoves
from hexfront.games.wacht.rules.movement.modes import is_withheld, why_fixed, why_kept_in_battery
from hexfront.games.wacht.rules.roster import (
    ALLIED,
    ARTILLERY,
    BRIDGE,
    ENGINEER,
    FORMATION,
    GERMAN,
    LEG,
    MECH,
)
from hexfront.games.wacht.rules.status import FATIGUE, INACTIVE, MODE, OUT_OF_BATTERY, PREPARED
from hexfront.mechanics.combat.attack import Attack
from hexfront.mechanics.ground import Ground

_ROLLS = range(2, 100, 5)
"""One from each twentieth, since the table's bands are in fives."""
_SHELLED = 0.2
"""The steps that the defender's barrage usually costs an assault."""


class WachtStaff(Staff):
    rules: WachtBoard
    answers = {**combat.ANSWERS, **engineers.ANSWERS, **logistics.ANSWERS, **marches.ANSWERS}  # noqa: RUF012
    ordering = frozenset({posts.MODES})
    placing = frozenset(SEGMENTS) - {"road-movement", "exploit-tactical"}
    attacking = frozenset({"designation"})
    allotments = (*Staff.allotments, *logistics.ALLOTMENTS, night.Commit)
    callings = (FormationMoves,)
    hurrying = posts.HASTY
    crew = 2

    def __init__(self, rules: WachtBoard) -> None:
        super().__init__(rules)
        house = rules.house
        # There are no zones of control, but contact costs points and often ends a move (WH13).
        self.terms = self.terms._replace(
            enter_zone=(house.contact_cost.mech + 2) * MP,
            leave_zone=2 * MP,
            friends_shelter=True,
            zone_loss=0.5,
            trapped_loss=2,
            unsupplied=(0.5, 0.5, 0.5),
            wastage=0.15,
            assault_hexes=(house.assault_hexes.leg, house.assault_hexes.mech),
            tether=house.unit_link * 3 // 4,  # WH28: most hexes of a haul cost more than a point
            opens=self.scenario.sides.index(ALLIED),
        )
        # A battalion is a little bulkier than a company: enough that one too many will not fit.
        self._extra = 0.9 / (house.stack.battalions + 1)
        self._results = lru_cache(maxsize=4096)(self._column)

    def pursuit(self, turn: int) -> tuple[int, int]:
        return 1, 2

    def costs(self, position: Position, mech: bool, marching: bool) -> Costs:
        """W10: strategic mode adds half to the allowance. Mech has the road's rate in tactical mode too."""
        costs = ways.costs(
            position, ways.Gait(MECH if mech else LEG, ways.ROAD if marching else ways.COUNTRY)
        )
        return quickened(costs, 1.5) if marching and not mech else costs

    def part(self, ground: Ground, mech: bool, hex: Hex, target: Hex) -> float:
        """WH22, WH40: a river halves an assault even at a bridge, and without one it stops mech."""
        if mech and ground.bars(hex, target, MECH):
            return 0
        return 0.5 if "river" in self.map.between(hex, target) else 1

    def room(self, hex: Hex) -> float:
        house = self.rules.house
        limit = house.constricted_stack if "constricted" in self.map.terrain[hex] else house.stack
        return limit.units + self._extra * limit.battalions

    def table(self, turn: int, attacker: str) -> Hashable:
        values = self.rules.values(turn)
        return attacker, values["night"], values["german_shift"] * (attacker == GERMAN)

    def results(self, position: Position, side: str, hex: Hex, attack: int, defence: int) -> Sequence[Result]:
        """Of a prepared assault between like troops. The two sides' barrages are taken to cancel out."""
        tables, values = self.rules.tables, position.values
        found = reckon(
            tables,
            Assault(
                Force((Unit("", "", attack, steps=3, mode=PREPARED),)),
                Force((Unit("", "", defence, steps=3),)),
                terrain=self.map.terrain[hex],
                fieldworks=fieldworks(position, self.scenario.enemy(side), hex),
                night=values["night"],
                opening=shifts.opening(tables, position.state.turn, side) if values["german_shift"] else 0,
            ),
        )
        return self._results(found.column, found.modifier)

    def outcomes(self, position: Position, attack: Attack) -> Sequence[Result]:
        """The barrages are still to come."""
        guns = sum(attack.target in field for field in gunnery.fields_of_fire(position, attack.side).values())
        hexes = {unit: position.hex_of(unit) for unit in attack.attackers}
        found = forecast.assault_chances(
            position, attack.target, hexes, barrage_shifts=min(2, (guns + 2) // 4)
        )
        return self._results(found.column, found.modifier)

    def _column(self, column: str, modifier: int) -> list[Result]:
        """A check is taken to fail half the time. The defender retreats as far as leg can."""
        tables, results = self.rules.tables, []
        for roll in _ROLLS:
            theirs, ours = (
                assault.after_check(assault.suffered(tables, who, column, roll, modifier), roll % 2 == 0)
                for who in ("defender", "attacker")
            )
            hexes = min(theirs.hits, assault.retreat_limit(tables, False))
            results.append(
                Result(
                    theirs.mandatory + theirs.hits - hexes, hexes, ours.mandatory + 0.7 * ours.hits + _SHELLED
                )
            )
        return results

    def attacking_way(self, position: Position, unit: str) -> Way:
        if work.is_bridging(position, unit):
            return Way(attack=0)
        return self.fighting if MODE.get(position.state, unit) == PREPARED else self.hurrying

    def must_attack(self, way: Way) -> bool:
        """W36."""
        return way.mode in SEGMENTS and posts.mode_of(way) == PREPARED

    def party(self, position: Position, attack: Attack, idle: Sequence[str]) -> Attack:
        """W32: those in prepared assault, or those of one hex.

        No garrison joins unplanned, since it might have to leave.
        """
        objectives = position.scenario.objectives
        free = [u for u in idle if position.hex_of(u) not in objectives and not work.is_working(position, u)]
        return replace(attack, attackers=combat_of(position).together(position, (*attack.attackers, *free)))

    def fights(self, unit: str) -> bool:
        return unit in self.rules.fighting

    def is_mech(self, unit: str) -> bool:
        return self.rules.profile[unit].mech

    def is_engineer(self, unit: str) -> bool:
        return self.rules.profile[unit].kind in (ENGINEER, BRIDGE)

    def bulk(self, unit: str) -> float:
        return self.rules.holds_ground(unit) * (1 + self._extra * self.rules.profile[unit].battalion)

    def fitness(self, position: Position, unit: str) -> float:
        fatigue = FATIGUE.get(position.state, unit)
        return 0 if fatigue >= self.rules.house.most_fatigue else 0.5**fatigue

    def works(self, position: Position, side: str, units: Sequence[str]) -> list[int]:
        levels, records = FIELDWORKS[side].all(position.state), position.state.units
        return [levels.get(records[unit].hex or "", 0) for unit in units]

    def due(self, position: Position, unit: str) -> int | None:
        """One that is inactive or withheld is taken to be free in a day."""
        if position.state.units[unit].status and (
            INACTIVE.get(position.state, unit) or is_withheld(position, unit)
        ):
            return position.state.turn + 3
        return super().due(position, unit)

    def why_held(self, position: Position, unit: str) -> IllegalAction | None:
        is_in_battery = self.rules.profile[unit].kind == ARTILLERY and not OUT_OF_BATTERY.get(
            position.state, unit
        )
        return why_fixed(position, unit) or (why_kept_in_battery(position, unit) if is_in_battery else None)

    def movers(self, position: Position, side: str) -> Sequence[str]:
        return posts.movers(position, position.on_map(side)) if self.is_moving(position, side) else ()

    def is_moving(self, position: Position, side: str) -> bool:
        return bool(posts.segments_ahead(position)) and position.segment.side == side

    def posts(self, position: Position, unit: str) -> list[Posts]:
        return posts.posts_of(position, unit)

    def escort(self, question: Any, unit: str, hexes: Indexes) -> Numbers:
        return train.following(question, unit, hexes)

    def commanders(self, position: Position, units: Sequence[str]) -> list[str]:
        return [*map(self.rules.chain(position).command.__getitem__, units)]

    def post(self, position: Position, unit: str) -> str:
        return self.rules.chain(position).post[unit]

    def manoeuvres(self, formation: str) -> bool:
        return self.rules.roster.level.get(formation) == FORMATION

    def span(self, formation: str) -> float:
        return 5

    def waiting(self, position: Position, side: str) -> bool:
        return super().waiting(position, side) and not position.values["predawn"]

    def initiative(self, turn: int) -> float:
        return 1.6

    def concerned(self, position: Position, decision: Decision, action: Action) -> Sequence[str] | None:
        hex, side = action.target, decision.side
        if isinstance(decision, Barrage) and action.verb == "fire":
            return gunnery.Fire(side, hex).in_range(position)
        if isinstance(decision, Assaults | Barrage):
            return [u for u in ATTACKS.get(position.state, hex) if position.counters[u].side == side]
        units = super().concerned(position, decision, action)
        return units and ([unit for unit in units if COMPELLED.get(position.state, unit)] or units)

    def at_work(self, position: Position, side: str, digging: bool = True) -> frozenset[str]:
        is_busy = work.is_working if digging else work.is_bridging
        return frozenset(unit for unit in position.on_map(side) if is_busy(position, unit))
