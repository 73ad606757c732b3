"""The map and the counters as these rules read them: all that is fixed once a scenario is chosen."""

import math
from functools import lru_cache

import numpy as np

from hexfront.aid.tables import Tables
from hexfront.board.grid import Hex
from hexfront.engine.memory import SEGMENT
from hexfront.engine.state import State
from hexfront.errors import HexfrontError, unknown
from hexfront.files.plain import located
from hexfront.games.wacht.aid.assault import COVER
from hexfront.games.wacht.rules.house import House, read_house, read_setup
from hexfront.games.wacht.rules.ledgers import COMMITTED, FIELDWORKS
from hexfront.games.wacht.rules.roster import ARTILLERY, CCB, CCR, FIGHTING, GREEN, HQ, KINDS, Roster
from hexfront.mechanics.banks import approaches, far_bank
from hexfront.mechanics.bridges import Bridges
from hexfront.mechanics.ground import BRIDGES
from hexfront.mechanics.rules import BoardRules
from hexfront.scenario.scenario import Scenario


class Battlefield(BoardRules):
    house: House

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        board = scenario.map
        self.house, self.setup = read_house(scenario.files), read_setup(scenario.files)
        self.tables = Tables(scenario.files, scenario.text)
        self.roster, self.bridges = Roster(scenario), Bridges(scenario)
        self.profile = self.roster.profile
        self.guns = {
            side: [unit for unit in units if self.profile[unit].kind == ARTILLERY]
            for side, units in self.units_of.items()
        }
        self.troops_of = {side: [*filter(self.holds_ground, units)] for side, units in self.units_of.items()}
        self.forces = {
            side: frozenset({*troops, FIELDWORKS[side].name}) for side, troops in self.troops_of.items()
        }
        """What the threat that each side poses rests on."""
        self.threats = {side: self.forces[scenario.enemy(side)] | {BRIDGES.name} for side in scenario.sides}
        """What the flags for each side's moves rest on. Its own units cost it nothing to pass."""
        self.gunnery = {
            side: self.forces[scenario.enemy(side)] | {*guns, COMMITTED.name, SEGMENT}
            for side, guns in self.guns.items()
        }
        """What each side's fields of fire rest on, besides the guns that have fired."""
        self.cube = np.array([(q, r, q + r) for q, r in board.axial.values()], np.int16).T.copy()
        """Three rows of coordinates. The greatest difference in any is the distance between two hexes."""
        self.around = np.array(
            [[*map(board.index.get, ns), *[-1] * 6][:6] for ns in board.neighbours.values()]
        )
        """For each hex, the indexes of its neighbours, and -1 for any that it lacks."""
        self.stack_limit = {
            hex: self.house.constricted_stack if "constricted" in terrain else self.house.stack
            for hex, terrain in board.terrain.items()
        }
        self.sure_room = {hex: min(limit.units, limit.battalions) for hex, limit in self.stack_limit.items()}
        """So many units fit in a hex, whatever they are."""
        self.counted = frozenset(filter(self.holds_ground, scenario.counters))
        self.fighting = frozenset(unit for unit in self.counted if self.profile[unit].kind in FIGHTING)
        self.battalions = frozenset(unit for unit in self.counted if self.profile[unit].battalion)
        self.load = lru_cache(maxsize=4096)(self._load)
        self.fortified = {side: self._fortified(side) for side in scenario.sides}
        self.cover = frozenset(hex for hex in board.hexes if not board.terrain[hex].isdisjoint(COVER))
        self.is_cover = np.array([hex in self.cover for hex in board.hexes], np.uint8)
        self.north_east = self._north_east()
        self.watched = frozenset({*self.roster.tagged(CCB), *self.roster.tagged(CCR)})
        """The units that W44 may bind to St Vith, or keep south."""
        self.vantage = frozenset(scenario.regions.get("vantage", ()))
        self.st_vith = next(iter(scenario.regions.get("st-vith", ())), None)
        self.far_bank = far_bank(scenario, "river", "river".__eq__)
        self._landmarks = approaches(scenario, self.far_bank, scenario.text.say("the-meuse"), 5)
        armies = [army for side in scenario.sides for army in self.roster.armies[side]]
        with located("setup.toml"):
            for army in (*self.setup.fuel, *self.setup.ammo):
                if army not in armies:
                    raise unknown("army", army, armies)

    def _load(self, stack: tuple[str, ...]) -> tuple[int, int]:
        """The units that count toward stacking, and the battalions among them."""
        return len(self.counted.intersection(stack)), len(self.battalions.intersection(stack))

    def _fortified(self, side: str) -> set[Hex]:
        return set(self.ground.hexes_with(lambda terrain: terrain.protects == side))

    def landmarks(self) -> dict[str, frozenset[Hex]]:
        return self._landmarks

    def share(self, points: int) -> int:
        """This scenario's part of a number set for the campaign."""
        return math.ceil(round(points * self.setup.share, 6))

    def holds_ground(self, unit: str) -> bool:
        return self.profile[unit].kind != HQ

    def exerts_zone(self, state: State, unit: str) -> bool:
        return True

    def height(self, unit: str) -> int:
        return -KINDS.index(self.profile[unit].kind)

    def ratings(self, unit: str) -> str:
        profile, text = self.profile[unit], self.scenario.text
        attack, defence = profile.proficiency
        parts = [text.message("rated-proficiency", attack=attack, defence=defence)]
        parts += [text.message("rated-armour", armour=profile.armour)] * bool(profile.armour)
        parts += [text.message("rated-anti-tank", anti_tank=profile.anti_tank)] * bool(profile.anti_tank)
        parts += [text.message("rated-green")] * (GREEN in profile.tags)
        return text.say("ratings", parts=parts) if profile.kind in (*FIGHTING, ARTILLERY) else ""

    def is_entrenched(self, state: State, side: str, hex: Hex) -> bool:
        return hex in self.fortified[side] or FIELDWORKS[side].get(state, hex) >= self.house.entrenched

    def _north_east(self) -> frozenset[Hex]:
        board, corners = self.scenario.map, self.scenario.regions.get("ne", ())
        if not corners:
            return frozenset()
        if len(corners) != 2:
            raise HexfrontError("scenario.toml: regions.ne takes two hexes, the corners of the NE map")
        (left, top), (right, bottom) = map(board.grid.cell, corners)
        cells = zip(board.hexes, map(board.grid.cell, board.hexes), strict=True)
        return frozenset(hex for hex, (x, y) in cells if left <= x <= right and top <= y <= bottom)
