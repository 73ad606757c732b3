"""Where a unit can move, at what cost, and why not."""

from __future__ import annotations

from abc import abstractmethod
from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from hexfront.aid.rulebook import Reason, refusal_for
from hexfront.board.grid import Hex
from hexfront.board.paths import UNLIMITED, Costs, Reach, Route, Tolls, points, search
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.mechanics.counters import SegmentRules
from hexfront.mechanics.ground import NORMAL, Charge
from hexfront.mechanics.zones import ENEMY, ENEMY_ZONE, flags_of, ground_of, has_enemy
from hexfront.text.message import Message

SPENT: Ledger[int] = Ledger("spent", -1)
"""What each unit that has moved, or was told to stay, has spent."""
MOVING: Ledger[bool] = Ledger("moving", False)
"""The units that moved last and have points left."""
MODE: Ledger[str] = Ledger("movement-mode", NORMAL)
LEDGERS = (SPENT, MOVING, MODE)

_Totals = dict[tuple[str | Message, str], tuple[int, int, Reason]]
"""By the name and rule of a charge: how often it is paid, how much in all, and the reason that says so."""


class MovementRules(SegmentRules):
    """A game's side of movement. A mode is a way of moving that a player may choose for one move."""

    modes: ClassVar[tuple[str, ...]] = ()
    """The modes other than NORMAL. The words on a mode's button are named "move-mode.MODE"."""

    @abstractmethod
    def allowance(self, position: Position, unit: str, mode: str) -> int: ...

    @abstractmethod
    def tolls(self, position: Position, unit: str, mode: str) -> Tolls: ...

    def is_candidate(self, position: Position, side: str, unit: str) -> bool:
        return unit in self.candidates(position, side)

    def mobility(self, position: Position, unit: str) -> str:
        """The column of the terrain chart that a unit pays by."""
        return position.counters[unit].mobility

    def costs(self, position: Position, unit: str, mode: str) -> Costs:
        return ground_of(position).costs(self.mobility(position, unit), mode)

    def flags(self, position: Position, unit: str) -> bytearray:
        return flags_of(position, position.counters[unit].side)

    def mode_refusal(self, position: Position, unit: str, mode: str) -> IllegalAction | None:
        return None

    def allowance_reasons(self, position: Position, unit: str, mode: str) -> list[Reason]:
        """Why the allowance is not the printed one."""
        return []

    def travel(self, play: Play, routes: Mapping[str, Route]) -> None:
        """Carry out a move that has been paid for."""
        for unit, route in routes.items():
            self.rules.enter(play, unit, route.path[1:])

    def ready(self, position: Position, side: str) -> list[str]:
        units = self.candidates(position, side)
        if not (spent := SPENT.all(position.state)):
            return [*units]
        moving = MOVING.all(position.state)
        return [unit for unit in units if unit not in spent or unit in moving]

    def is_ready(self, position: Position, side: str, unit: str) -> bool:
        unspent = unit not in SPENT.all(position.state) or unit in MOVING.all(position.state)
        return unspent and self.is_candidate(position, side, unit)

    def left(self, position: Position, unit: str, mode: str) -> int:
        return self.allowance(position, unit, mode) - SPENT.all(position.state).get(unit, 0)

    def reach(self, position: Position, unit: str, mode: str, budget: int | None = None) -> Reach:
        known: Reach | None = position.recalled(key := ("reach", unit, mode, budget))
        if known:
            return known
        limit = self.left(position, unit, mode) if budget is None else budget
        costs, tolls = self.costs(position, unit, mode), self.tolls(position, unit, mode)
        start = position.hex_of(unit)
        return position.keep(key, search(costs, [start], limit, self.flags(position, unit), tolls))

    def first_hexes(self, position: Position, unit: str, mode: str, among: Iterable[Hex] = ()) -> list[Hex]:
        """The neighbours, or those `among` them, that an unmoved unit may enter whatever they cost."""
        if mode != NORMAL or unit in SPENT.all(position.state):
            return []
        here, index = position.hex_of(unit), position.map.index
        flags = flags_of(position, position.counters[unit].side)
        shut = ENEMY | flags[index[here]] & ENEMY_ZONE
        ways = ground_of(position).passable(here, position.counters[unit].mobility)
        return [hex for hex in among or ways if hex in ways and not flags[index[hex]] & shut]

    def dear_hexes(self, position: Position, unit: str, mode: str, reach: Reach) -> list[Hex]:
        """The `first_hexes` that are not in the unit's reach."""
        if unit in SPENT.all(position.state):
            return []
        marks, index, dear = reach.marks, position.map.index, []
        for hex in position.map.neighbours[position.hex_of(unit)]:
            if not marks[index[hex]]:
                dear.append(hex)
        return dear and self.first_hexes(position, unit, mode, dear)

    def within(self, position: Position, unit: str, mode: str) -> list[Hex]:
        """The other hexes that a unit can get to, in the map's order, whether or not it can stop there."""
        hexes = (reach := self.reach(position, unit, mode)).hexes()
        for hex in self.dear_hexes(position, unit, mode, reach):
            insort(hexes, hex)
        del hexes[bisect_left(hexes, position.hex_of(unit))]
        return hexes

    def destinations(self, position: Position, units: Sequence[str], mode: str) -> list[Hex]:
        """Where all of a stack can go and stop."""
        if len(units) == 1:
            hexes = self.within(position, units[0], mode)
        else:
            hexes = self._within_all(position, units, mode)
        for hex in self.rules.full(position, units, position.state.stacks.keys() & hexes):
            del hexes[bisect_left(hexes, hex)]
        return hexes

    def _within_all(self, position: Position, units: Sequence[str], mode: str) -> list[Hex]:
        """Less the empty hexes that are too tight for the stack. One of each terrain speaks for the rest."""
        hexes = sorted(set.intersection(*[set(self.within(position, unit, mode)) for unit in units]))
        stacks, terrain = position.state.stacks, position.map.terrain
        samples = {terrain[hex]: hex for hex in hexes if hex not in stacks}
        tight = [kind for kind, hex in samples.items() if not self.rules.has_room(position, units, hex)]
        return [hex for hex in hexes if hex in stacks or terrain[hex] not in tight] if tight else hexes

    def route(self, position: Position, unit: str, mode: str, hex: Hex) -> Route:
        if route := self.reach(position, unit, mode).route(hex):
            return route
        return Route((position.hex_of(unit), hex), self.left(position, unit, mode), True)

    def charges(self, position: Position, unit: str, mode: str, a: Hex, b: Hex) -> list[Charge]:
        """What one step costs, part by part."""
        charges = ground_of(position).charges(a, b, self.mobility(position, unit), mode)
        tolls, flags, index = (
            self.tolls(position, unit, mode).by_flags,
            self.flags(position, unit),
            position.map.index,
        )
        if (toll := tolls[flags[index[a]]]) and toll.leave:
            charges.append((position.message("leaving-zone"), self.rules.cites.zone, toll.leave))
        if (toll := tolls[flags[index[b]]]) and toll.enter:
            charges.append((position.message("entering-zone"), self.rules.cites.zone, toll.enter))
        return charges

    def explain(self, position: Position, unit: str, mode: str, route: Route) -> list[Reason]:
        """A route's cost, added up by cause."""
        totals = self._totals(position, unit, mode, route.path)
        reasons = [reason for _, _, reason in totals.values()]
        if sum([cost for _, cost, _ in totals.values()]) > route.cost:
            reasons.append(position.reason(self.rules.cites.allowance, "minimum-move"))
        elif route.stops and (stop := self.stop(position, unit, mode, *route.path[-2:])):
            reasons.append(stop)
        key = ("allowance-reasons", unit, mode)
        return reasons + position.memo(key, lambda: self.allowance_reasons(position, unit, mode))

    def _totals(self, position: Position, unit: str, mode: str, path: tuple[Hex, ...]) -> _Totals:
        """The routes to a unit's whole reach share their beginnings, so each step is priced once."""
        known: dict[tuple[Hex, ...], _Totals] = position.memo(("totals", unit, mode), dict)
        length = len(path)
        while length > 1 and path[:length] not in known:
            length -= 1
        totals = known.get(path[:length], {})
        for end in range(length, len(path)):
            totals = dict(totals)
            for name, rule, cost in self.charges(position, unit, mode, path[end - 1], path[end]):
                cause = name, rule or self.rules.cites.allowance
                count, before, _ = totals.get(cause, (0, 0, None))
                what = "repeated-charge" if count else "charge"
                reason = position.reason(
                    cause[1], what, cause=name, times=count + 1, cost=points(before + cost)
                )
                totals[cause] = count + 1, before + cost, reason
            known[path[: end + 1]] = totals
        return totals

    def stop(self, position: Position, unit: str, mode: str, a: Hex, b: Hex) -> Reason | None:
        """Why a step ends the move, if it does."""
        for feature in ground_of(position).between(a, b):
            if feature.stops:
                return position.reason(feature.rule, "crossing-ends-move", feature=feature.name, hex=b)
        toll = self.tolls(position, unit, mode).by_flags[self.flags(position, unit)[position.map.index[b]]]
        if toll and toll.halts:
            return position.reason(self.rules.cites.zone, "zone-ends-move", hex=b)
        return None

    def why_not(self, position: Position, units: Sequence[str], mode: str, hex: Hex) -> IllegalAction:
        """Why a hex is not among the destinations."""
        rules, here, side = self.rules, position.hex_of(units[0]), position.counters[units[0]].side
        if hex == here:
            return position.refusal(rules.cites.allowance, "move-starts-there", hex=hex)
        if has_enemy(position, side, hex):
            return position.refusal(rules.cites.enemy_hex, "enemy-holds", hex=hex)
        for unit in units:
            if hex not in self.within(position, unit, mode):
                return self._out_of_reach(position, unit, mode, hex)
        return rules.no_room_for(position, units, hex)

    def _out_of_reach(self, position: Position, unit: str, mode: str, hex: Hex) -> IllegalAction:
        rules, board, here = self.rules, position.map, position.hex_of(unit)
        near, left = self.reach(position, unit, mode), self.left(position, unit, mode)
        if here in board.neighbours[hex] and (barrier := rules.barrier(position, [unit], here, hex)):
            return barrier
        if self.tolls(position, unit, mode).by_flags[self.flags(position, unit)[board.index[hex]]] is None:
            mover = position.message(f"move-mode.{mode}" if mode in self.modes else "named-unit", unit=unit)
            return position.refusal(self.mode_rule(mode), "too-near-enemy", mover=mover)
        # The nearest hex that the unit does reach shows what stands in the way.
        beside = min(near.costs, key=lambda other: (board.distance(other, hex), near.costs[other]))
        onward = min(board.neighbours[beside], key=lambda other: board.distance(other, hex))
        far = self.reach(position, unit, mode, UNLIMITED)
        if near.stops_at(beside) and (stop := self.stop(position, unit, mode, *near.path(beside)[-2:])):
            return refusal_for(stop)
        barrier = rules.barrier(position, [unit], beside, onward)
        if hex not in far.costs:
            ground = ground_of(position)
            water = next(filter(None, (ground.barrier(n, hex) for n in board.neighbours[hex])), None)
            return (
                barrier
                or water
                or position.refusal(rules.cites.allowance, "no-way-there", unit=unit, hex=hex)
            )
        reasons = self.explain(position, unit, mode, Route(far.path(hex), far.costs[hex], False))
        charges = [position.message("cited", reason=reason.text, rule=reason.rule) for reason in reasons]
        cost = position.message(
            "too-dear", hex=hex, cost=points(far.costs[hex]), unit=unit, left=points(left), charges=charges
        )
        if barrier and far.costs[hex] > near.costs[beside] + left:
            return position.refusal(barrier.rule, "way-round", barrier=barrier.why, cost=cost)
        return position.refusal(rules.cites.allowance, cost)

    def mode_rule(self, mode: str) -> str:
        return self.rules.cites.zone
