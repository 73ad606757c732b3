"""The counters of the Ardennes: what each is, and where it may stand, retreat and advance."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter

from hexfront.aid.bounds import Count, Positive
from hexfront.aid.house import SharedHouse
from hexfront.aid.tables import Tables
from hexfront.board.grid import Hex
from hexfront.board.map import Map
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger, State
from hexfront.errors import HexfrontError, IllegalAction, unknown
from hexfront.files.plain import located, read_toml
from hexfront.files.problems import checked
from hexfront.games.ardennes.rules import status
from hexfront.games.ardennes.rules.status import ALLIED, ARTILLERY, DISPERSED, GERMAN, MARCHING, has
from hexfront.mechanics.banks import approaches, far_bank
from hexfront.mechanics.bridges import Bridges
from hexfront.mechanics.counters import Cites, CombatTerms
from hexfront.mechanics.rules import BoardRules
from hexfront.mechanics.supply import OUT_OF_SUPPLY
from hexfront.mechanics.zones import in_enemy_zone
from hexfront.scenario.scenario import Scenario

TRAIL: Ledger[tuple[str, ...]] = Ledger("trail", ())
"""Under "hexes", the path of the last defenders' retreat, from the hex that they held."""
RETREATED: Ledger[bool] = Ledger("retreated", False)
"""The units that have retreated into a friendly hex in this phase."""


class House(SharedHouse, frozen=True):
    units_per_hex: Positive
    regiments_per_hex: Positive
    leaving_zone_cost: Count
    march_factor: dict[str, Count]
    forced_march_points: Count
    barrage_guns: Count
    protective_guns: Count
    advance: dict[str, Count]
    supply_range: Count
    air_shift: Count
    interdiction_cost: Count
    interdiction_range: Count
    repair_turns: dict[str, Count]
    build_turns: dict[str, Count]
    improved_position_shift: Count
    meuse_points: Count
    exit_points: Count
    reserve_alarm: Count


class Counters(BoardRules):
    cites = Cites(
        enemy_hex="AH4",
        zone="AH7",
        stacking="AH6",
        allowance="AH4",
        attack="AH10",
        support="AH12",
        losses="AH13",
        retreat="AH14",
        advance="AH15",
        reinforcement="AH25",
        victory="AH23",
        odds="AH2",
        off_table="A31a",
        isolation="AH18a",
        fog="AH26",
    )
    house: House

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.house = house = read_toml(scenario.files, "house.toml", House)
        self.tables, self.bridges = Tables(scenario.files, scenario.text), Bridges(scenario)
        self.terms = CombatTerms(enemy_zone="blocks", trapped="loses-step", advance=house.advance)
        self.stacking_limit = scenario.text.message(
            "stacking-limit", units=house.units_per_hex, regiments=house.regiments_per_hex
        )
        counters = scenario.counters
        self.flags = {id: frozenset(c.traits.get("flags", "").lower().split()) for id, c in counters.items()}
        self._flagged = {flag: [u for u in counters if flag in self.flags[u]] for flag in status.FLAGS}
        self._british = frozenset(self._flagged[status.BRITISH])
        self.sleepers = frozenset(self._flagged[status.RESERVE.name] + self._flagged[status.RESTRICTED.name])
        """The units that may be waiting for the alarm."""
        self.guns = frozenset(id for id, counter in counters.items() if counter.kind == ARTILLERY)
        self.large = frozenset(id for id, c in counters.items() if c.size != "battalion") - self.guns
        parents = {formation.parent for formation in scenario.formations.values()}
        self.divisions = {
            formation: units
            for formation in scenario.formations
            if formation not in parents
            and (units := tuple(id for id, counter in counters.items() if counter.formation == formation))
        }
        self.regiments = {
            division: tuple(u for u in units if u in self.large and counters[u].kind == status.COMBAT)
            for division, units in self.divisions.items()
        }
        roads = [pair for pair, words in scenario.map.hexsides.items() if "road" in words]
        self.road_hexes = frozenset(hex for pair in roads for hex in pair)
        self.far_bank = far_bank(scenario, "major river", lambda word: scenario.terrain.hexside[word].barred)
        self._landmarks = approaches(scenario, self.far_bank, scenario.text.say("the-meuse"), 2)
        for id in counters:
            with checked(f"{scenario.unit_sheet}, unit {id}"):
                self._check(id)
        with located("house.toml"):
            self._check_house()

    def flagged(self, flag: str) -> list[str]:
        return self._flagged[flag]

    def army(self, unit: str) -> str:
        """Who cooperates with whom (A43): "German", "US" or "British"."""
        if self.scenario.counters[unit].side == GERMAN:
            return "German"
        return "British" if status.BRITISH in self.flags[unit] else "US"

    def is_commando(self, position: Position, unit: str) -> bool:
        """A18b: one that infiltrates is a commando only for as long as it may."""
        flags = self.flags[unit]
        return status.COMMANDO in flags and (
            status.INFILTRATOR not in flags or position.values["infiltration"]
        )

    def needs_no_supply(self, position: Position, side: str) -> bool:
        return side == GERMAN and position.values["german_supply"] == "automatic"

    def is_town(self, hex: Hex) -> bool:
        return not self.scenario.map.terrain[hex].isdisjoint(("town", "city"))

    def holds_ground(self, unit: str) -> bool:
        return True

    def exerts_zone(self, state: State, unit: str) -> bool:
        entries = state.units[unit].status
        return unit not in self.guns and MARCHING.name not in entries and DISPERSED.name not in entries

    def height(self, unit: str) -> int:
        return (unit in self.large) - (unit in self.guns)

    def has_room(self, position: Position, units: Sequence[str], hex: Hex) -> bool:
        return self.crowding(position, units, hex) is None

    def full(self, position: Position, units: Sequence[str], hexes: Iterable[Hex]) -> list[Hex]:
        stacks, room = position.state.stacks, self.house.units_per_hex - len(units)
        return [hex for hex in hexes if len(stacks[hex]) > room or self.crowding(position, units, hex)]

    def crowding(self, position: Position, units: Sequence[str], hex: Hex) -> str | None:
        """The rule that keeps these units from stopping in a hex, if one does."""
        stack = {*units, *position.state.stacks.get(hex, ())}
        if len(stack) == 1:
            return None
        if len(stack) > self.house.units_per_hex or len(stack & self.large) > self.house.regiments_per_hex:
            return "AH6"
        for unit in stack:
            if MARCHING.name in position.state.units[unit].status:
                return "AH8a"
        return None if stack.isdisjoint(self._british) or stack <= self._british else "A43"

    def no_room_for(self, position: Position, units: Sequence[str], hex: Hex) -> IllegalAction:
        if any(has(position, unit, MARCHING) for unit in (*units, *position.stack(hex))):
            return position.refusal("AH8a", "marching-does-not-stack", hex=hex)
        if self.crowding(position, units, hex) == "A43":
            return position.refusal("A43", "allies-do-not-stack", hex=hex)
        return self.no_room(position, hex)

    def retreat_barrier(
        self, position: Position, units: Sequence[str], a: Hex, b: Hex
    ) -> IllegalAction | None:
        refusal, there = super().retreat_barrier(position, units, a, b), position.stack(b)
        if refusal or not there or not in_enemy_zone(position, position.counters[units[0]].side, b):
            return refusal
        if (ally := self.army(there[0])) != self.army(units[0]):
            return position.refusal("A43a", "ally-no-shelter", hex=b, ally=position.message(f"army.{ally}"))
        return None

    def retreat(self, play: Play, units: Sequence[str], hex: Hex, origin: Hex) -> None:
        trail = TRAIL.get(play.state, "hexes") or (origin,)
        if trail[-1] == play.hex_of(units[0]):
            play.write(TRAIL, "hexes", (*trail, hex))
        sheltered = any(not RETREATED.get(play.state, unit) for unit in play.stack(hex))
        super().retreat(play, units, hex, origin)
        for unit in units:
            play.write(RETREATED, unit, sheltered)

    def advance_depth(self, position: Position, unit: str) -> int:
        if position.values["deep_snow"]:
            return 1
        depth, trail = super().advance_depth(position, unit), TRAIL.get(position.state, "hexes")
        return min(depth, len(trail) - 1) if trail else depth

    def advance_barrier(self, position: Position, unit: str, a: Hex, b: Hex) -> IllegalAction | None:
        trail = TRAIL.get(position.state, "hexes")
        if a in trail[:-1] and b != (onward := trail[trail.index(a) + 1]):
            return position.refusal("AH15", "advance-follows-retreat", hex=onward)
        return super().advance_barrier(position, unit, a, b)

    def entry_rule(self, unit: str) -> str:
        counter = self.scenario.counters[unit]
        return "AH25" if counter.side == ALLIED else "A11" if counter.entry == "d1027" else "A10"

    def enter(self, play: Play, unit: str, path: Sequence[Hex]) -> None:
        play.unmark(unit, status.DUG_IN)
        super().enter(play, unit, path)

    def occupy(self, play: Play, unit: str, path: Sequence[Hex]) -> None:
        super().occupy(play, unit, path)
        if play.counters[unit].side == GERMAN and play.values["german_supply"] == "out":
            play.mark(unit, OUT_OF_SUPPLY, True)  # A32a: an arrival has missed the supply phase

    def landmarks(self) -> dict[str, frozenset[Hex]]:
        return self._landmarks

    def _check(self, id: str) -> None:
        counter, flags = self.scenario.counters[id], self.flags[id]
        if counter.kind not in status.KINDS:
            raise unknown("kind", counter.kind, status.KINDS)
        if counter.mobility not in status.MOBILITIES:
            raise unknown("mobility", counter.mobility, status.MOBILITIES)
        for flag in sorted(flags - set(status.FLAGS)):
            raise unknown("flag", flag, status.FLAGS)
        if not all(counter.defence):
            raise HexfrontError("it needs a defence of at least 1 on every step")
        if status.PARADROP in flags:
            if not counter.hex and not self.scenario.regions.get("drop-zone"):
                raise HexfrontError("a paradrop needs the region drop-zone")
        elif counter.side == GERMAN and status.RESERVE.name in flags:
            if counter.hex or counter.turn or not counter.entry:
                raise HexfrontError("a German reserve needs an entry point, and no hex or turn")
        elif not counter.hex and not (counter.turn and counter.entry):
            raise HexfrontError("it needs a hex, or a turn and an entry point")

    def _check_house(self) -> None:
        rivers = sorted(set(self.bridges.rivers.values()))
        for name, keys in (
            ("march_factor", status.MOBILITIES),
            ("advance", status.MOBILITIES),
            ("repair_turns", rivers),
            ("build_turns", rivers),
        ):
            for key in keys:
                if getattr(self.house, name).get(key, 0) < 1:
                    raise HexfrontError(f"{name} needs a number of at least 1 for {key}")


ardennes: Callable[[Position], Counters] = attrgetter("rules")


@lru_cache(maxsize=1024)
def within(board: Map, centre: Hex, hexes: int) -> frozenset[Hex]:
    return frozenset(hex for hex in board.hexes if board.distance(hex, centre) <= hexes)


def why_inactive(position: Position, unit: str) -> IllegalAction | None:
    """Why a unit can neither move nor fight."""
    record = position.state.units[unit]
    if not record.hex:
        return position.refusal("AH1", "not-on-map", unit=unit)
    if status.RESERVE.name in record.status:
        return position.refusal("A22", "in-reserve", unit=unit)
    if status.RESTRICTED.name in record.status:
        return position.refusal("A30", "is-restricted", unit=unit)
    return None
