"""Who moves, how far and in which mode (A1, A3, A4, A10, A18, A19, A20, AH7, AH8, AH9).

Costs are in terrain.toml.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import accumulate, filterfalse, pairwise

from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.board.paths import MP, Costs, Crossing, Reach, Route, Toll, Tolls
from hexfront.engine.memory import SEGMENT
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.ardennes.rules import status
from hexfront.games.ardennes.rules.base import Counters, why_inactive
from hexfront.games.ardennes.rules.logistics.air import INTERDICTED
from hexfront.games.ardennes.rules.movement.travel import Travel, alarm, go
from hexfront.games.ardennes.rules.status import DISPERSED, FORCED, GERMAN, MARCH, MARCHING, MECH, TIRED, has
from hexfront.mechanics.bridges import hexside_id
from hexfront.mechanics.fog import conceal_later
from hexfront.mechanics.ground import Charge
from hexfront.mechanics.movement.routes import MODE, SPENT, MovementRules
from hexfront.mechanics.movement.stuck import has_destination
from hexfront.mechanics.supply import OUT_OF_SUPPLY, is_supplied
from hexfront.mechanics.zones import ENEMY, ENEMY_ZONE, flags_of, ground_of, in_enemy_zone

ARRIVING: Ledger[bool] = Ledger("arriving", False)
"""The units that were due in this player turn."""
LANDED: Ledger[int] = Ledger("landed", 0)
"""The turn on which each parachute unit dropped."""

_UNDER_AIR = 16
_FROZEN = frozenset({status.RESERVE.name, status.RESTRICTED.name})
_SLOWED = frozenset({DISPERSED.name, OUT_OF_SUPPLY.name})
_NOT_FORCED = (
    (OUT_OF_SUPPLY, "AH9", "is-unsupplied"),
    (DISPERSED, "AH16", "is-dispersed"),
    (TIRED, "AH9", "is-tired"),
    (MARCHING, "AH9", "is-marching"),
)


@lru_cache(maxsize=64)
def _without(costs: Costs, start: Hex, shut: tuple[Hex, ...]) -> Costs:
    return costs.changed([(start, hex) for hex in shut], lambda a, b: None)


class ArdennesMovement(MovementRules):
    modes = (MARCH, FORCED)
    rules: Counters

    def __init__(self, rules: Counters) -> None:
        super().__init__(rules)
        leave, strafing = rules.house.leaving_zone_cost * MP, rules.house.interdiction_cost * MP

        def tolls(barred: int, halting: int) -> Tolls:
            return Tolls(
                lambda flags: (
                    None
                    if flags & barred
                    else Toll(
                        strafing * bool(flags & _UNDER_AIR),
                        leave * bool(flags & halting),
                        bool(flags & halting),
                    )
                )
            )

        self._fighting, self._infiltrating = tolls(ENEMY, ENEMY_ZONE), tolls(ENEMY, 0)
        self._marching = tolls(ENEMY | ENEMY_ZONE, 0)
        self._same_enemy = {
            side: basis | {SEGMENT, INTERDICTED.name} for side, basis in rules.opposing.items()
        }

    def heading(self, position: Position) -> str:
        return position.say("movement-heading", side=position.segment.side or GERMAN)

    def candidates(self, position: Position, side: str) -> Sequence[str]:
        def find() -> list[str]:
            return [unit for unit in self.rules.units_of[side] if not self.why_held(position, unit)]

        units, landed = position.state.units, self._landed(position)
        return [
            unit
            for unit in position.memo(("not held", side), find, frozenset({SEGMENT}))
            if (record := units[unit]).hex and _FROZEN.isdisjoint(record.status) and unit not in landed
        ]

    def is_candidate(self, position: Position, side: str, unit: str) -> bool:
        return position.counters[unit].side == side and not self._why_still(position, unit)

    def why_idle(self, position: Position, unit: str) -> IllegalAction:
        refusal = self._why_still(position, unit)
        assert refusal is not None
        return refusal

    def allowance(self, position: Position, unit: str, mode: str) -> int:
        counter, house = position.counters[unit], self.rules.house
        points = counter.move * MP
        if mode == MARCH:
            points *= house.march_factor[counter.mobility]
        elif mode == FORCED:
            points += house.forced_march_points * MP
        return points if _SLOWED.isdisjoint(position.state.units[unit].status) else points // 2

    def allowance_reasons(self, position: Position, unit: str, mode: str) -> list[Reason]:
        house, mobility = self.rules.house, position.counters[unit].mobility
        cases = (
            (mode == MARCH, "AH8", "march-allowance"),
            (mode == FORCED, "AH9", "forced-allowance"),
            (has(position, unit, DISPERSED), "AH16", "dispersed-allowance"),
            (not is_supplied(position, unit), "AH18", "unsupplied-allowance"),
            (mode != MARCH and position.values["freeze"], "A20", "frozen-ground"),
            (self.tolls(position, unit, mode) is self._infiltrating, "A18a", "ignores-zones"),
        )
        factor, extra = house.march_factor[mobility], house.forced_march_points
        return [
            position.reason(rule, what, factor=factor, extra=extra) for holds, rule, what in cases if holds
        ]

    def mobility(self, position: Position, unit: str) -> str:
        mobility = position.counters[unit].mobility
        return f"frozen-{mobility}" if position.values["freeze"] else mobility

    def reach(self, position: Position, unit: str, mode: str, budget: int | None = None) -> Reach:
        """Friends cost nothing to pass, so it lasts while the others move."""
        left = self.left(position, unit, mode) if budget is None else budget
        counter, shut = position.counters[unit], self._zone_to_zone(position, unit, mode)
        key = position.hex_of(unit), left, counter.mobility, self.tolls(position, unit, mode), *shut
        search = partial(super().reach, position, unit, mode, left)
        return position.memo(key, search, self._same_enemy[counter.side])

    def costs(self, position: Position, unit: str, mode: str) -> Costs:
        ground = ground_of(position)
        if mode != MARCH:
            costs = ground.costs(self.mobility(position, unit))
            shut = self._zone_to_zone(position, unit, mode)
            return _without(costs, position.hex_of(unit), tuple(shut)) if shut else costs

        def price(a: Hex, b: Hex) -> Crossing | None:
            rates = [feature.rate[MARCH] for feature in ground.between(a, b) if MARCHING.name in feature.rate]
            return Crossing(round(min(rates) * MP)) if rates and b in ground.open_neighbours[a] else None

        return ground.table(MARCH, price)

    def tolls(self, position: Position, unit: str, mode: str) -> Tolls:
        if mode == MARCH:
            return self._marching
        infiltrates = status.INFILTRATOR in self.rules.flags[unit] and position.values["infiltration"]
        return self._infiltrating if infiltrates else self._fighting

    def flags(self, position: Position, unit: str) -> bytearray:
        side = position.counters[unit].side
        if not INTERDICTED.all(position.state):
            return flags_of(position, side)

        def mark() -> bytearray:
            flags = flags_of(position, side).copy()
            for hex, owner in INTERDICTED.all(position.state).items():
                flags[position.map.index[hex]] |= _UNDER_AIR * (owner != side)
            return flags

        return position.memo((_UNDER_AIR, side), mark, self._same_enemy[side])

    def charges(self, position: Position, unit: str, mode: str, a: Hex, b: Hex) -> list[Charge]:
        ground, flags, index = ground_of(position), self.flags(position, unit), position.map.index
        tolls = self.tolls(position, unit, mode).by_flags
        if mode == MARCH and (step := self.costs(position, unit, mode).step(a, b)):
            charges: list[Charge] = [(position.message("by-road"), "AH8", step.cost)]
        else:
            charges = ground.charges(a, b, self.mobility(position, unit))
        if (toll := tolls[flags[index[a]]]) and toll.leave:
            charges.append((position.message("leaving-zone"), "AH7", toll.leave))
        if (toll := tolls[flags[index[b]]]) and toll.enter:
            charges.append((position.message("air-interdiction"), "AH19a", toll.enter))
        return charges

    def destinations(self, position: Position, units: Sequence[str], mode: str) -> list[Hex]:
        hexes = super().destinations(position, units, mode)
        return [*filterfalse(position.state.stacks.__contains__, hexes)] if mode == MARCH else hexes

    def why_not(self, position: Position, units: Sequence[str], mode: str, hex: Hex) -> IllegalAction:
        refusal = super().why_not(position, units, mode, hex)
        if refusal.rule == "AH4" and any(hex in self._zone_to_zone(position, unit, mode) for unit in units):
            return position.refusal("AH7", "zone-to-zone", hex=hex)
        if mode == MARCH and refusal.rule == "AH6":
            return position.refusal("AH8a", "marching-does-not-stack", hex=hex)
        if mode == MARCH and refusal.rule == "AH4" and not position.stack(hex):
            costs = self.costs(position, units[0], mode)
            if not any(costs.step(other, hex) for other in position.map.neighbours[hex]):
                return position.refusal("AH8", "no-road-there", hex=hex)
        return refusal

    def mode_rule(self, mode: str) -> str:
        return "AH9" if mode == FORCED else "AH8"

    def mode_refusal(self, position: Position, unit: str, mode: str) -> IllegalAction | None:
        if (
            bar := self._why_no_march(position, unit)
            if mode == MARCH
            else self._why_not_forced(position, unit)
        ):
            what, (rule, why) = "cannot-march" if mode == MARCH else "cannot-force-march", bar
            return position.refusal(rule, what, why=position.message(why, unit=unit))
        if mode == MARCH and not has_destination(position, unit, mode):
            return position.refusal("AH8", "no-open-road", unit=unit)
        return None

    def _why_no_march(self, position: Position, unit: str) -> tuple[str, str] | None:
        """The rule, and the name of the wording."""
        side, marks = position.counters[unit].side, position.state.units[unit].status
        if side == GERMAN and not position.values["german_may_enter_march"]:
            return "A19", "under-air-threat"
        if status.STAR in self.rules.flags[unit] and ARRIVING.get(position.state, unit):
            return "A10", "enters-in-combat-mode"
        if OUT_OF_SUPPLY.name in marks:
            return "AH8", "is-unsupplied"
        if DISPERSED.name in marks:
            return "AH16", "is-dispersed"
        return ("AH8", "in-enemy-zone") if in_enemy_zone(position, side, position.hex_of(unit)) else None

    def _why_not_forced(self, position: Position, unit: str) -> tuple[str, str] | None:
        if position.counters[unit].mobility == MECH:
            return "AH9", "is-mechanized"
        marks = position.state.units[unit].status
        for entry, rule, why in _NOT_FORCED if marks else ():
            if entry.name in marks:
                return rule, why
        return None

    def travel(self, play: Play, routes: Mapping[str, Route]) -> None:
        if any(alarm(play, unit, route.path) for unit, route in routes.items()):
            play.reveal(routes)
            conceal_later(play)
            play.push(*[self._plan(play, unit, route) for unit, route in routes.items()])
        else:
            for unit, route in routes.items():
                go(play, unit, route.path)

    def _zone_to_zone(self, position: Position, unit: str, mode: str) -> list[Hex]:
        """The neighbours that AH7 shuts. Only a first step can be such, since entering a zone ends a move."""
        here, index, stacks = position.hex_of(unit), position.map.index, position.state.stacks
        flags = flags_of(position, position.counters[unit].side)
        if not flags[index[here]] & ENEMY_ZONE or self.tolls(position, unit, mode) is not self._fighting:
            return []
        return [
            hex
            for hex in position.map.neighbours[here]
            if flags[index[hex]] & ENEMY_ZONE and hex not in stacks
        ]

    def _plan(self, position: Position, unit: str, route: Route) -> Travel:
        mode, bridges = MODE.get(position.state, unit), self.rules.bridges
        steps = list(pairwise(route.path))
        costs = [sum(cost for *_, cost in self.charges(position, unit, mode, a, b)) for a, b in steps]
        spent = accumulate(costs, initial=SPENT.get(position.state, unit) - route.cost)
        crossed = [hexside_id(a, b) for a, b in steps if bridges.stands(position, hexside_id(a, b))]
        return Travel(unit, route.path, tuple(spent), tuple(crossed))

    def _why_still(self, position: Position, unit: str) -> IllegalAction | None:
        if unit in self._landed(position) and position.state.units[unit].hex:
            return position.refusal("A12a", "just-landed", unit=unit)
        return why_inactive(position, unit) or self.why_held(position, unit)

    def _landed(self, position: Position) -> list[str]:
        """The parachutists that have dropped on this turn: the scheduled one, or a later one (A12b)."""
        return [
            unit
            for unit in self.rules.flagged(status.PARADROP)
            if not position.counters[unit].hex
            and (position.values["paradrop"] or LANDED.get(position.state, unit) == position.state.turn)
        ]

    def why_held(self, position: Position, unit: str) -> IllegalAction | None:
        """The reasons that depend on the turn alone."""
        counter, values, flags = position.counters[unit], position.values, self.rules.flags[unit]
        if not counter.move:
            return position.refusal("AH4", "never-moves", unit=unit)
        if counter.side == GERMAN:
            if not values["german_may_move"]:
                return position.refusal("A1", "germans-held")
        elif values["us_movers"] != "all" and status.BRITISH not in flags:
            if values["us_movers"] == "flagged" and status.ALERT not in flags:
                return position.refusal("A3", "not-alerted", unit=unit)
            if values["us_movers"] == "mechanized" and (counter.mobility != MECH or unit in self.rules.guns):
                return position.refusal("A4", "only-mechanized-move")
        return None
