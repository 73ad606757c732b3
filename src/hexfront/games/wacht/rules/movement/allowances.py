"""Who may move in each movement segment, how far, and at what price.

W9, W10, W11, W12, W13, W56, W57, W58, WH13, WH14, WH15, WH16.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.board.paths import MP, UNLIMITED, Costs, Reach, Route, Toll, Tolls, search
from hexfront.engine.memory import SEGMENT
from hexfront.engine.play import Play, Position
from hexfront.engine.state import EMPTY, Ledger
from hexfront.errors import IllegalAction
from hexfront.games.wacht.rules.base import WachtBoard, halved, why_absent, why_bound, why_no_orders
from hexfront.games.wacht.rules.contact import BARRED, COVERED, HALTS, halting_flags
from hexfront.games.wacht.rules.ledgers import COMPELLED, MISDIRECTED, NEWS, WEATHER
from hexfront.games.wacht.rules.logistics import fuel
from hexfront.games.wacht.rules.movement import ways
from hexfront.games.wacht.rules.movement.modes import why_fixed, why_kept_in_battery
from hexfront.games.wacht.rules.roster import ALLIED, ARTILLERY, GERMAN, HQ, MECH
from hexfront.games.wacht.rules.status import (
    COMBAT_RESERVE,
    DISGUISED,
    EXPLOIT,
    FATIGUE,
    MANEUVER_RESERVE,
    MODE,
    MOTORIZED,
    OUT_OF_BATTERY,
    PREPARED,
    RELEASED,
    STRATEGIC,
    TACTICAL,
)
from hexfront.mechanics.bridges import hexside_id
from hexfront.mechanics.ground import NORMAL, Charge, ends
from hexfront.mechanics.movement.routes import MOVING, SPENT, MovementRules
from hexfront.mechanics.movement.segment import Destination
from hexfront.mechanics.supply import OUT_OF_SUPPLY
from hexfront.mechanics.zones import ENEMY, ENEMY_ZONE, flags_of, ground_of, has_enemy
from hexfront.text.message import Fact

CARRIED: Ledger[int] = Ledger("carried", 0)
"""What each unit spent in the earlier segments of this phase."""
HALTED: Ledger[bool] = Ledger("halted", False)
"""The units that can go no further in this phase."""
CROSSINGS: Ledger[int] = Ledger("crossings", 0)
"""The German mech units that have crossed each bridge in this phase."""
EXPLOITED: Ledger[str] = Ledger("exploited", "")
"""At night, the player turn in which each side has used its exploitation."""

SEGMENTS = {
    "strategic-movement": ("W10", {STRATEGIC: ways.ROAD}),
    "road-movement": ("W9", {TACTICAL: ways.ROAD}),
    "tactical-movement": ("W9", {TACTICAL: ways.COUNTRY}),
    "assault-movement": ("W9", {PREPARED: ways.STEP}),
    "exploit-road": ("W11", {EXPLOIT: ways.ROAD}),
    "exploit-tactical": ("W11", {EXPLOIT: ways.COUNTRY}),
    "night-movement": ("W19", {STRATEGIC: ways.ROAD, TACTICAL: ways.COUNTRY, PREPARED: ways.STEP}),
}
"""For each segment, its rule, the modes that move in it, and the way that each goes."""


OVERRUN = "overrun"
"""A mode of the search alone: an exploiting unit may enter the open beside an enemy, and stops there."""

_Cause = tuple[str, str, dict[str, Fact]]
"""What a `Reason` is made of. An allowance is worked out far more often than it is explained."""


@dataclass(slots=True, eq=False)
class Going:
    """What a search takes, for all of a side's units that move alike. No bridge is jammed in its `costs`."""

    costs: Costs
    flags: bytearray
    tolls: Tolls

    def reach(self, hex: Hex, points: int) -> Reach:
        return search(self.costs, (hex,), points, self.flags, self.tolls)


class _Goings:
    def __init__(self) -> None:
        self.known: dict[object, Going] = {}


@cache
def _tolls(mode: str, contact: int, halts: bool) -> Tolls:
    def price(flags: int) -> Toll | None:
        exposed = flags & (ENEMY_ZONE | COVERED) == ENEMY_ZONE
        if (
            flags & (ENEMY | BARRED)
            or (mode == STRATEGIC and flags & ENEMY_ZONE)
            or (mode == EXPLOIT and exposed)
        ):
            return None
        stops = (halts and bool(flags & HALTS)) or (mode == OVERRUN and exposed)
        return Toll(contact * MP if flags & ENEMY_ZONE else 0, 0, stops)

    return Tolls(price)


@lru_cache(maxsize=16)
def _without(costs: Costs, bridges: tuple[str, ...]) -> Costs:
    closed = [ends(bridge) for bridge in bridges]
    return costs.changed([*closed, *((b, a) for a, b in closed)], lambda a, b: None)


def open_segment(play: Play, new_phase: bool) -> None:
    """What a unit has left from the road carries over into tactical movement."""
    for unit, spent in dict(SPENT.all(play.state)).items() if not new_phase else ():
        if spent:
            play.add(CARRIED, unit, spent)
    play.clear(SPENT, MOVING, *((CARRIED, HALTED, CROSSINGS) if new_phase else ()))


def has_moved(position: Position, unit: str) -> bool:
    """In this phase, or has been told to stay in this segment."""
    ledgers = position.state.ledgers
    return unit in ledgers.get(SPENT.name, EMPTY) or unit in ledgers.get(CARRIED.name, EMPTY)


def _party(position: Position) -> tuple[str, ...]:
    """The stack whose move is being chosen."""
    pending = position.state.pending
    return pending[-1].units if pending and isinstance(pending[-1], Destination) else ()


class WachtMovement(MovementRules):
    rules: WachtBoard

    def __init__(self, rules: WachtBoard) -> None:
        super().__init__(rules)
        board = rules.scenario.map
        self._north_east = np.array([BARRED * (hex in rules.north_east) for hex in board.hexes], np.uint8)
        self._goings = {side: basis | {WEATHER.name} for side, basis in rules.threats.items()}
        self.setting = {side: basis | {SEGMENT} for side, basis in rules.threats.items()}
        """What stays as it is while a side moves, unless it overruns."""
        self.freedom = {
            side: basis | {SEGMENT, CROSSINGS.name, fuel.FUELLED.name}
            for side, basis in rules.threats.items()
        }
        """What a unit's freedom to move rests on, besides itself and its neighbours."""

    def candidates(self, position: Position, side: str) -> Sequence[str]:
        """Only a stack is ever asked about: the units that could join the move being chosen."""
        party = _party(position)
        stack = position.stack(position.hex_of(party[0])) if party else position.on_map(side)
        return [unit for unit in stack if not self.why_cannot_move(position, unit)]

    def is_candidate(self, position: Position, side: str, unit: str) -> bool:
        hex, party = position.state.units[unit].hex, _party(position)
        beside = hex == position.hex_of(party[0]) if party else hex and position.counters[unit].side == side
        return bool(beside) and not self.why_cannot_move(position, unit)

    def why_idle(self, position: Position, unit: str) -> IllegalAction:
        refusal = why_absent(position, unit) or self.why_cannot_move(position, unit)
        return refusal or position.refusal("WH14", "in-another-hex", unit=unit)

    def why_cannot_move(self, position: Position, unit: str) -> IllegalAction | None:
        """Why a unit on the map cannot move in this segment, or no further."""
        state, counter, ledgers = position.state, position.counters[unit], position.state.ledgers
        rule, moving = SEGMENTS[position.segment.step.id]
        mode, spent = MODE.get(state, unit), ledgers.get(SPENT.name, EMPTY)
        if refusal := self.why_immobile(position, unit, mode):
            return refusal
        if mode not in moving:
            return position.refusal(rule, "moves-in-other-segment", unit=unit, mode=mode)
        if unit in ledgers.get(HALTED.name, EMPTY):
            return position.refusal("WH14", "has-halted", unit=unit)
        if unit in spent and unit not in MOVING.all(state):
            return position.refusal("WH14", "move-finished" if spent[unit] else "told-to-stay", unit=unit)
        if (party := _party(position)) and MODE.get(state, party[0]) != mode:
            return position.refusal("WH16", "in-another-mode", unit=unit)
        if mode == EXPLOIT and EXPLOITED.get(state, counter.side) not in ("", position.segment.phasing):
            return position.refusal("W13", "exploited-already")
        if mode == STRATEGIC and counter.side == ALLIED and NEWS.get(state, MISDIRECTED):
            return position.refusal("W54b", "traffic-misdirected")
        if refusal := fuel.why_no_fuel(position, unit, party):
            return refusal
        if moving[mode] == ways.ROAD and not ground_of(position).by_road(position.hex_of(unit)):
            return position.refusal(rule, "not-on-road", unit=unit)
        fresh = mode != PREPARED and unit not in spent and unit not in ledgers.get(CARRIED.name, EMPTY)
        if not fresh and self.left(position, unit, NORMAL) < (MP // 2 if moving[mode] == ways.ROAD else MP):
            return position.refusal("WH14", "no-points-left", unit=unit)
        return None

    def gait(self, position: Position, unit: str, way: str = "") -> ways.Gait:
        way = way or SEGMENTS[position.segment.step.id][1][MODE.get(position.state, unit)]
        mobility = self.mobility(position, unit)
        if way != ways.COUNTRY:
            return ways.Gait(mobility, way)
        mud = WEATHER.get(position.state, "ground") == "mud"
        return ways.Gait(mobility, way, position.values["night"], mud)

    def mobility(self, position: Position, unit: str) -> str:
        return self.rules.mobility(position, unit)

    def allowance(self, position: Position, unit: str, mode: str) -> int:
        return self.allowance_in(position, unit, MODE.get(position.state, unit))

    def allowance_in(self, position: Position, unit: str, mode: str) -> int:
        """In one of the six modes, whether or not the unit is in it."""
        return self._allowance(position, unit, mode)[0] * MP - CARRIED.get(position.state, unit)

    def left(self, position: Position, unit: str, mode: str) -> int:
        state = position.state
        used = state.ledgers.get(CARRIED.name, EMPTY).get(unit, 0)
        used += state.ledgers.get(SPENT.name, EMPTY).get(unit, 0)
        return self._allowance(position, unit, MODE.get(state, unit))[0] * MP - int(used)

    def going(self, position: Position, unit: str, mode: str = "", way: str = "") -> Going:
        """In its own mode in this segment, or in any of the six and by any way."""
        rules, side, status = self.rules, position.counters[unit].side, position.state.units[unit].status
        mode = mode or MODE.get(position.state, unit)
        way = way or SEGMENTS[position.segment.step.id][1][mode]
        south = unit in rules.watched and rules.keeps_south(position, unit)
        key = mode, way, rules.mobility(position, unit), DISGUISED.name in status, south, position.state.turn
        known = position.memo((Going, side), _Goings, self._goings[side]).known
        if key not in known:
            costs = ways.costs(position, self.gait(position, unit, way))
            known[key] = Going(costs, self.flags(position, unit), self._tolls_in(position, unit, mode))
        return known[key]

    def going_now(self, position: Position, unit: str) -> Going:
        """Without the bridges that are closed to it."""
        going = self.going(position, unit)
        if CROSSINGS.name in position.state.ledgers and (jammed := self._jammed(position, unit)):
            return Going(_without(going.costs, tuple(jammed)), going.flags, going.tolls)
        return going

    def reach(self, position: Position, unit: str, mode: str, budget: int | None = None) -> Reach:
        if mode == OVERRUN or budget is not None:
            return super().reach(position, unit, mode, budget)
        known: Reach | None = position.recalled(key := ("reach", unit))
        if known:
            return known
        going, left = self.going_now(position, unit), self.left(position, unit, mode)
        return position.keep(key, going.reach(position.hex_of(unit), left))

    def allowance_reasons(self, position: Position, unit: str, mode: str) -> list[Reason]:
        _, causes = self._allowance(position, unit, MODE.get(position.state, unit))
        return [position.reason(rule, what, **facts) for rule, what, facts in causes]

    def costs(self, position: Position, unit: str, mode: str) -> Costs:
        return self.going_now(position, unit).costs

    def flags(self, position: Position, unit: str) -> bytearray:
        side, south = position.counters[unit].side, self.rules.keeps_south(position, unit)

        def merge() -> bytearray:
            flags = np.frombuffer(flags_of(position, side), np.uint8) & (ENEMY | ENEMY_ZONE)
            flags |= halting_flags(position, side)
            return bytearray(flags | self._north_east if south else flags)

        return position.memo(("flags", side, south), merge, self.rules.threats[side])

    def tolls(self, position: Position, unit: str, mode: str) -> Tolls:
        return self._tolls_in(position, unit, MODE.get(position.state, unit), mode == OVERRUN)

    def _tolls_in(self, position: Position, unit: str, mode: str, overruns: bool = False) -> Tolls:
        seen = not DISGUISED.get(position.state, unit)
        cost = self.rules.house.contact_cost.of(self.mobility(position, unit) == MECH)
        return _tolls(OVERRUN if overruns else mode, cost if seen and mode != PREPARED else 0, seen)

    def charges(self, position: Position, unit: str, mode: str, a: Hex, b: Hex) -> list[Charge]:
        parts = ways.charges(position, self.gait(position, unit), a, b)
        flags = flags_of(position, position.counters[unit].side)[position.map.index[b]]
        toll = self.tolls(position, unit, OVERRUN).by_flags[flags]
        if toll and toll.enter:
            parts.append((position.message("entering-contact"), "WH13", toll.enter))
        return parts

    def first_hexes(self, position: Position, unit: str, mode: str, among: Iterable[Hex] = ()) -> list[Hex]:
        if has_moved(position, unit):
            return []
        here, going, index = position.hex_of(unit), self.going_now(position, unit), position.map.index
        steps, flags, tolls = going.costs.steps(here), going.flags, self.tolls(position, unit, mode).by_flags
        return [h for h in among or position.map.neighbours[here] if h in steps and tolls[flags[index[h]]]]

    def destinations(self, position: Position, units: Sequence[str], mode: str) -> list[Hex]:
        hexes = super().destinations(position, units, mode)
        if self.rules.watched.isdisjoint(units):
            return hexes
        bound = next((unit for unit in units if self.rules.is_bound_for_st_vith(position, unit)), None)
        if bound and (goal := self.rules.st_vith):
            here, index = position.hex_of(bound), position.map.index
            far = ways.distances_to(position, self.mobility(position, bound), goal, [here])
            now = far[index[here]]
            return [hex for hex in hexes if far[index[hex]] < now or position.map.distance(hex, goal) <= 1]
        return hexes

    def nearest(self, position: Position, unit: str, far: NDArray[np.int32]) -> Hex:
        """The destination, or the unit's own hex, that is least `far`. Room is checked last."""
        here, index, rules = position.hex_of(unit), position.map.index, self.rules
        reach = self.reach(position, unit, NORMAL)
        if unit in rules.watched and rules.is_bound_for_st_vith(position, unit):
            among = np.array([index[hex] for hex in self.destinations(position, [unit], NORMAL)], np.int32)
        elif dear := self.dear_hexes(position, unit, NORMAL, reach):
            among = np.sort(np.append(reach.indexes, [index[hex] for hex in dear]))
        else:
            among = reach.indexes
        away, now = far.take(among), far[index[here]]
        while away[best := away.argmin()] < now:
            if rules.has_room(position, [unit], hex := position.map.hexes[int(among[best])]):
                return hex
            away[best] = now
        return here

    def why_not(self, position: Position, units: Sequence[str], mode: str, hex: Hex) -> IllegalAction:
        here, side = position.hex_of(units[0]), position.counters[units[0]].side
        if hex != here and not has_enemy(position, side, hex):
            if hex in super().destinations(position, units, mode):
                bound = next(u for u in units if self.rules.is_bound_for_st_vith(position, u))
                return why_bound(position, bound)
            for unit in units:
                reached = hex in self.within(position, unit, mode)
                if not reached and (refusal := self._why_closed(position, unit, hex)):
                    return refusal
        return super().why_not(position, units, mode, hex)

    def travel(self, play: Play, routes: Mapping[str, Route]) -> None:
        for unit, route in routes.items():
            side = play.counters[unit].side
            if self._queues(play, unit):
                for step in map(hexside_id, route.path, route.path[1:]):
                    if self.rules.bridges.rivers.get(step) == "river":
                        play.add(CROSSINGS, step)
            if play.values["night"] and MODE.get(play.state, unit) == EXPLOIT:
                play.write(EXPLOITED, side, play.segment.phasing or "")
            play.write(HALTED, unit, route.stops)
            fuel.burn(play, unit)
            if route.path[1:]:
                self.rules.enter(play, unit, route.path[1:])

    def _allowance(self, position: Position, unit: str, mode: str) -> tuple[int, list[_Cause]]:
        rules, state = self.rules, position.state
        house, points = rules.house, position.counters[unit].move
        why: list[_Cause] = []
        formation, status = rules.roster.home[unit], state.units[unit].status
        cap = fuel.FUEL_ALLOWANCE.get(state, formation)
        if mode == PREPARED:
            hexes = min(points, house.assault_hexes.of(rules.profile[unit].mech))
            if 0 <= cap < hexes:
                return cap, [("W20", "fuel-for-hexes", {"hexes": cap})]
            return hexes, [("WH16", "prepared-allowance", {"hexes": hexes})]
        if MOTORIZED.name in status and points < house.motorized_allowance:
            points = house.motorized_allowance
            why.append(("WH36", "motorized-allowance", {"points": points}))
        if 0 <= cap < points:
            points = cap
            why.append(("W20", "fuel-for-points", {"points": points}))
        if RELEASED.name in status and (added := fuel.RELEASE.get(state, formation)):
            points += added
            why.append(("W21", "released-allowance", {"added": added}))
        if points and (leader := rules.leader_of(position, unit)):
            points += house.leader_allowance
            why.append(("WH19", "leader-allowance", {"unit": leader, "added": house.leader_allowance}))
        if OUT_OF_SUPPLY.name in status:
            points = halved(points)
            why.append(("WH29", "unsupplied-allowance", {"points": points}))
        if FATIGUE.name in status:
            fatigue = FATIGUE.get(state, unit)
            points = halved(points, fatigue)
            why.append(("WH30", "fatigued-allowance", {"fatigue": fatigue, "points": points}))
        if mode == STRATEGIC:
            points += halved(points)
            why.append(("W10", "strategic-allowance", {"points": points}))
        elif mode == EXPLOIT and position.values["night"]:
            why.append(("W13", "night-exploit-allowance", {}))
        elif mode == EXPLOIT:
            points = halved(points)
            why.append(("W11", "exploit-allowance", {"points": points}))
        return points, why

    def why_immobile(self, position: Position, unit: str, mode: str) -> IllegalAction | None:
        """Why a unit moves in no segment of this phase. What no order could change comes first."""
        counter, kind = position.counters[unit], self.rules.profile[unit].kind
        if not counter.move:
            return position.refusal("WH14", "garrison", unit=unit)
        if position.values["predawn"] and not why_no_orders(position, unit):
            if kind in (ARTILLERY, HQ):
                return position.refusal(
                    "W56", "guns-wait-for-dawn" if kind == ARTILLERY else "hqs-wait-for-dawn"
                )
            if mode == MANEUVER_RESERVE:
                return position.refusal("W56", "reserves-wait-for-dawn")
            if mode != PREPARED:
                return position.refusal("W56", "only-prepared-before-dawn", unit=unit)
        if refusal := why_fixed(position, unit) or (
            kind == ARTILLERY and self._why_gun_stays(position, unit)
        ):
            return refusal
        if unit in position.state.ledgers.get(COMPELLED.name, EMPTY):
            return position.refusal("W36", "must-stay-and-attack", unit=unit)
        if mode in (COMBAT_RESERVE, MANEUVER_RESERVE):
            return position.refusal("WH16", "reserve-stands-still", unit=unit, mode=mode)
        return None

    def _why_gun_stays(self, position: Position, unit: str) -> IllegalAction | None:
        counter = position.counters[unit]
        if counter.side == GERMAN and self.rules.roster.is_corps_troops(unit):
            if position.values["german_artillery_moves"] != "all":
                return position.refusal("W57", "corps-artillery-waits")
            if not MOTORIZED.get(position.state, unit):
                return position.refusal("W57", "gun-needs-trucks", unit=unit)
        if not OUT_OF_BATTERY.get(position.state, unit):
            return why_kept_in_battery(position, unit) or position.refusal(
                "WH20", "gun-in-battery", unit=unit
            )
        return None

    def _queues(self, position: Position, unit: str) -> bool:
        german = position.counters[unit].side == GERMAN
        return german and position.values["bottlenecks"] and self.rules.mobility(position, unit) == MECH

    def _jammed(self, position: Position, unit: str) -> list[str]:
        """The bridges that cannot take this unit and those that move with it."""
        if not (CROSSINGS.all(position.state) and self._queues(position, unit)):
            return []
        together = sum(self._queues(position, other) for other in _party(position))
        room = self.rules.house.bottleneck_crossings - max(1, together)
        return [bridge for bridge, crossed in CROSSINGS.all(position.state).items() if crossed > room]

    def _why_closed(self, position: Position, unit: str, hex: Hex) -> IllegalAction | None:
        """The reasons of this game's own for which a hex is out of reach."""
        here, mode = position.hex_of(unit), MODE.get(position.state, unit)
        flags, tolls = self.flags(position, unit), self.tolls(position, unit, NORMAL)
        if flags[position.map.index[hex]] & BARRED:
            return self.rules.barrier(position, [unit], hex, hex)
        if tolls.by_flags[flags[position.map.index[hex]]] is None:
            if mode == STRATEGIC:
                return position.refusal("WH16", "strategic-avoids-contact", hex=hex)
            return position.refusal("W12", "only-to-overrun", hex=hex)
        gait = self.gait(position, unit)
        free = search(ways.costs(position, gait), [here], UNLIMITED, flags, tolls)
        if free.costs.get(hex, UNLIMITED) <= self.left(position, unit, NORMAL):
            most = self.rules.house.bottleneck_crossings
            return position.refusal("W58", "bottleneck-full", most=most)
        if gait.way == ways.ROAD and hex not in free.costs:
            return position.refusal(SEGMENTS[position.segment.step.id][0], "no-open-road", hex=hex)
        far = position.map.distance(here, hex) * MP > self.allowance(position, unit, NORMAL)
        if gait.way == ways.STEP and far:
            why = self.allowance_reasons(position, unit, NORMAL)[0]
            return position.refusal(why.rule, "too-far", hex=hex, why=why.text)
        return None


movement_of: Callable[[Position], WachtMovement] = attrgetter("rules.movement")
