"""A scenario's map as the model has it."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexfront.ai.loading.tables import Arrays, combat_tables, empty_board
from hexfront.ai.model.layout import (
    ANY_TIME,
    BRIDGES,
    DEEPEST,
    GROUPS,
    HEXES,
    KINDS,
    LATEST,
    PARTIES,
    PLACES,
    STOPS,
    TABLES,
    TICKS,
    TIME,
    UNITS,
)
from hexfront.ai.staff import Indexes, Numbers, Staff
from hexfront.board.grid import Hex
from hexfront.board.paths import MP, Costs, Crossing, Toll, Tolls, distances, search
from hexfront.engine.play import Position
from hexfront.mechanics.ground import Ground, ends
from hexfront.mechanics.supply import supply_tables
from hexfront.mechanics.zones import ground_of

_TICKS = Tolls(Toll)
_FAR = LATEST - 8 * TICKS
_LONGEST_STRIDE = 9.0
"""In hexes. However fast the units, strength that is felt from further off shows no front."""
_REPAIR = 1.5
"""The moves that it takes to get over a blown bridge."""


class Counters:
    """What is printed on the units that the model has: `columns`, with a row for each `number`."""

    def __init__(self, staff: Staff) -> None:
        counters = [counter for id, counter in staff.scenario.counters.items() if staff.fights(id)]
        self.number = {counter.id: number for number, counter in enumerate(counters)}

        def by_steps(strengths: tuple[int, ...]) -> list[int]:
            return [0, *strengths[::-1], *strengths[:1] * DEEPEST][: DEEPEST + 1]

        columns: dict[str, list[Any]] = {
            "owner": [staff.scenario.sides.index(counter.side) for counter in counters],
            "attacks": [by_steps(counter.attack) for counter in counters],
            "defences": [by_steps(counter.defence) for counter in counters],
            "allowance": [min(int(MP * staff.allowance(counter.id)), LATEST - 1) for counter in counters],
            "mobility": [staff.is_mech(counter.id) for counter in counters],
            "bulk": [staff.bulk(counter.id) for counter in counters],
            "engineer": [staff.is_engineer(counter.id) for counter in counters],
            "militia": [staff.is_militia(counter.id) for counter in counters],
        }
        others = [id for id in staff.scenario.counters if id not in self.number]
        self.ids = [*self.number, *others]
        """By number, and then those of the units that the model does not have."""
        self.every = {id: number for number, id in enumerate(self.ids)}
        self.bulks = np.array([*map(staff.bulk, others)], float)
        self.troops = {
            side: np.array([self.number[id] for id in units if id in self.number], int)
            for side, units in staff.rules.units_of.items()
        }
        self.columns = {name: np.array(column, float) for name, column in columns.items()}


class Terrain:
    """`printed` never changes in a game, and `standing` does when a bridge does, or the going."""

    def __init__(self, staff: Staff) -> None:
        self.staff, scenario, board = staff, staff.scenario, staff.map
        self.last_turn = scenario.timeline.calendar.turns
        self.size = size = len(board.hexes)
        self.axial = np.array([board.grid.axial(hex) for hex in board.hexes])
        self._axes = tuple(
            self.axial.T.astype(np.int16, order="C")
        )  # narrow, for the large tables of `apart`
        self.around = np.array([[*staff.at(board.neighbours[hex]), *[size] * 6][:6] for hex in board.hexes])
        self._banks = np.array([staff.at(ends(bridge)) for bridge in staff.bridges()], int).reshape(-1, 2)
        self._across = (self.around[self._banks] == self._banks[:, ::-1, None]).argmax(axis=2)
        points = staff.points()
        self.places = list(
            {**points, **{h: 0 for hexes in scenario.sources.values() for h in hexes}} or board.hexes[:1]
        )
        self.sites = staff.at(self.places)
        self.points = np.array([points.get(hex, 0) for hex in self.places], float)
        self.step_points = [staff.step_points(side) for side in scenario.sides]
        self.counters = Counters(staff)
        self.pace = [self._pace(mech) for mech in (False, True)]
        self.muster: Any = None
        """The last `Muster` that was made."""
        self.armies = {
            side: frozenset(filter(staff.fights, own)) for side, own in staff.rules.units_of.items()
        }
        """Each side's troops."""
        self.middle = lru_cache(maxsize=512)(self._middle)
        self._last_ticks: tuple[Any, NDArray[np.int16]] | None = None
        self._grounds = lru_cache(maxsize=4)(self._ground)
        self._unbroken = self._costs(opening := empty_board(staff, scenario.first_turn))
        self._steps = np.asarray(self.standing(opening)["step"])
        quickest = np.sort(self._steps[ANY_TIME][self._steps[ANY_TIME] > 0]).tolist() or [TICKS]
        self.stride = min(_LONGEST_STRIDE, float(TICKS / np.mean(quickest[: len(quickest) // 2 + 1])))
        self._times = [Costs.of(board, table) for table in self._steps[TIME:ANY_TIME]]
        examples = {board.terrain[hex]: hex for hex in board.hexes}
        kinds = dict(zip(examples, range(len(examples)), strict=True))
        kind = np.array([kinds[board.terrain[hex]] for hex in board.hexes])
        combat = combat_tables(staff, [*examples.values()])
        self.cover = np.asarray(combat["cover"])[:, kind]
        self.home = np.array([self.times(scenario.sources[side], False) for side in scenario.sides])
        self.haul = np.array([self.times(scenario.sources[side], True) for side in scenario.sides])
        self.distance = np.array([[self.times([hex], mech) for hex in self.places] for mech in (False, True)])
        self.printed = combat | self._map() | self._rules() | {"kind": kind, "cover": self.cover}
        self.printed["room"] = np.array([staff.room(hex) for hex in examples.values()], float)[kind]
        digging = [[staff.digging(side, hex) for hex in examples.values()] for side in scenario.sides]
        self.printed |= {"digging": np.array(digging)[:, kind], **self._bridges()}
        commands = [formation for formation in scenario.formations if staff.manoeuvres(formation)]
        needs = [size + 1, len(self.counters.number), PARTIES * (len(commands) + 2), len(self.places)]
        needs += [len(kinds), len(combat["result"]), len(staff.bridges())]
        limits = HEXES, UNITS, GROUPS, PLACES, KINDS, TABLES, BRIDGES
        self.scale = max(-(-need // limit) for need, limit in zip(needs, limits, strict=True))

    @cached_property
    def step_worth(self) -> float:
        """All the points, shared among the steps of one side, or among twenty if it has fewer."""
        steps = sum(self.staff.scenario.counters[unit].steps for unit in self.counters.number)
        return float(self.points.sum() / max(20, steps / 2))

    def rest(self, turn: int) -> float:
        """The part of the game that is still to come as a turn begins."""
        scenario = self.staff.scenario
        return max(0, scenario.turns + 1 - turn) / (scenario.turns + 1 - scenario.first_turn)

    def standing(self, position: Position) -> Arrays:
        return self._grounds(ground_of(position), *self._costs(position))

    def times(self, hexes: Sequence[Hex], mech: bool, tolls: bytearray | None = None) -> Indexes:
        """From the nearest of `hexes`, over the printed map. Where wheels cannot go, as on foot and later.

        `tolls` are further ticks for entering each hex.
        """
        table = self._times[mech]
        field = search(table, hexes, _FAR, tolls, _TICKS).field() if tolls else distances(table, hexes)
        late = self.times(hexes, False, tolls) + 2 * TICKS if mech and field.max() > _FAR else _FAR
        return np.where(field <= _FAR, field, np.minimum(_FAR, late)).astype(np.int64)

    def way_to(self, at: int, mech: bool, hexes: Indexes) -> Numbers:
        """The `times` from some hexes to one, in hexes of good going."""
        times = self._times_to(at, mech, hexes)
        if mech and (cut_off := times > _FAR).any():
            times[cut_off] = self._times_to(at, False, hexes[cut_off]) + 2 * TICKS
        return np.asarray(np.minimum(times, _FAR) * (self.stride / TICKS))

    def _times_to(self, at: int, mech: bool, hexes: Indexes) -> NDArray[np.int32]:
        labels = self.staff.map.hexes
        return distances(self._times[mech], [labels[at]], map(labels.__getitem__, hexes.tolist()))[hexes]

    def _middle(self, hexes: tuple[Hex, ...]) -> int:
        """The one that is nearest to all the others."""
        at = self.staff.at(hexes)
        return int(at[self.apart(at, at).sum(axis=1).argmin()])

    def hexes_from(self, hexes: Iterable[Hex]) -> Numbers:
        """The nearest of them, whatever lies between, up to 99."""
        table = self.staff.rules.ground.table("hexes", lambda a, b: Crossing(1), by_kind=True)
        return np.minimum(distances(table, hexes), 99).astype(float)

    def apart(self, hexes: Indexes, others: Indexes) -> Indexes:
        """In hexes: a row for each of `hexes`."""
        q, r = self._axes
        dq, dr = q[hexes][:, None] - q[others], r[hexes][:, None] - r[others]
        return np.asarray((abs(dq) + abs(dr) + abs(dq + dr)) >> 1, np.int64)

    def _pace(self, mech: bool) -> int:
        staff, counters = self.staff, self.staff.scenario.counters.values()
        own = [c.id for c in counters if c.move and staff.fights(c.id) and staff.is_mech(c.id) == mech]
        moves = [*map(staff.allowance, own)]
        return MP * max(1, int(np.median(moves or [max(counter.move for counter in counters)])))

    def _costs(self, position: Position) -> list[Costs]:
        return [
            self.staff.costs(position, mech, marching) for marching in (False, True) for mech in (False, True)
        ]

    def _ground(self, ground: Ground, *costs: Costs) -> Arrays:
        cost, stops = np.array([each.costs for each in costs]), np.array([each.stops for each in costs])
        printed = self._printed_costs
        ticks = self._ticks(cost, stops)
        if not self.staff.bridges():
            # No engineer mends them in the moves that are played forward, so a blown bridge costs a move.
            cost[:2] = np.where((cost[:2] < 0) & (printed[:2] >= 0), STOPS - 1, cost[:2])
        net, overland = (table.costs for table in supply_tables(ground))
        return {
            "step": np.array([*(cost + STOPS * stops), *ticks, np.minimum(net, 0), overland], np.int16),
            "ground_changed": False,
            "blown": net[self._banks[:, 0], self._across[:, 0]] < 0,
            "zone": np.where(overland >= 0, self.around, self.size),
            "part": np.array([self._parts(ground, mech) for mech in (False, True)]),
        }

    @cached_property
    def _printed_costs(self) -> NDArray[np.int32]:
        return np.array([each.costs for each in self._unbroken])

    def _ticks(self, cost: NDArray[np.int32], stops: NDArray[np.bool_]) -> NDArray[np.int16]:
        """The time of each step. Only those that differ from the last ground's are worked out."""
        steps, last = 2 * cost + stops, self._last_ticks
        ticks = last[1].copy() if last else np.zeros((3, self.size, 6), np.int16)
        new = (steps != last[0]).any(axis=0) if last else np.ones((self.size, 6), bool)
        rows, columns = np.divmod(np.flatnonzero(new), 6)
        cost, stops = cost[:, rows, columns], stops[:, rows, columns]
        printed, pace = self._printed_costs[:, rows, columns], np.array(self.pace * 2)[:, None]
        moves = np.where(cost >= 0, cost / pace + 0.3 * stops, np.where(printed >= 0, _REPAIR, np.inf))
        # A unit marches for only a part of its way.
        time = (moves[:2] + np.minimum(moves[:2], moves[2:])) / 2
        time = np.array([*time, time.min(axis=0)])
        ticks[:, rows, columns] = np.where(np.isinf(time), -1, np.clip(time * TICKS, 1, 4 * TICKS).round())
        self._last_ticks = steps, ticks
        return ticks

    def _bridges(self) -> Arrays:
        staff, turn = self.staff, self.staff.scenario.first_turn
        if not (bridges := staff.bridges()):
            return {"bridges": 0}
        banks, across = self._banks, self._across
        grounds = [self.standing(empty_board(staff, turn, blown)) for blown in ((), bridges)]
        return {
            "bridges": len(bridges),
            "banks": banks,
            "across": across,
            **{
                f"bridge_{name}": np.array([ground[name][..., banks, across] for ground in grounds])
                for name in ("step", "zone", "part")
            },
        }

    def _parts(self, ground: Ground, mech: bool) -> NDArray[np.float64]:
        def quarters(a: Hex, b: Hex) -> Crossing:
            return Crossing(round(4 * self.staff.part(ground, mech, a, b)))

        return np.maximum(0, ground.table(("attack", mech), quarters, by_kind=True).costs) / 4

    def _map(self) -> Arrays:
        staff, scenario, size = self.staff, self.staff.scenario, self.size
        number = {(q, r): at for at, (q, r) in enumerate(self.axial.tolist())}
        place, rear = np.full(size + 1, -1), np.zeros((2, size), bool)
        place[self.sites] = np.arange(len(self.sites))
        for row, side in zip(rear, scenario.sides, strict=True):
            # A side with no sources is never out of supply.
            row[staff.at([*scenario.sources[side], *staff.rules.edges[side]] or staff.map.hexes)] = True
        shares = np.array([[hex in scenario.sources[side] for hex in self.places] for side in scenario.sides])
        return {
            "size": size,
            "around": self.around,
            "back": (
                np.vstack([self.around, [size] * 6])[self.around] == np.arange(size)[:, None, None]
            ).argmax(2),
            "behind": [
                [number.get((q + dq, r + dr), size) for q, r in number]
                for dq, dr in ((0, -1), (-1, 0), (-1, 1))
            ],
            "sweep": np.lexsort(self.axial.T[::-1]),
            "q": self.axial[:, 0],
            "r": self.axial[:, 1],
            "home": self.home,
            "rear": rear,
            "place": place,
            "places": len(self.places),
            "site": self.sites,
            "points": self.points,
            "source": shares / np.maximum(1, shares.sum(axis=1, keepdims=True)),
            "distance": self.distance.astype(np.int16),
            "pace": self.pace,
            "stride": self.stride,
        }

    def _rules(self) -> Arrays:
        staff, turns = self.staff, range(1, self.last_turn + 1)
        boards, sides = [empty_board(staff, turn) for turn in (1, *turns)], staff.scenario.sides
        return staff.terms._asdict() | {
            "traced": [[not staff.rules.needs_no_supply(board, side) for side in sides] for board in boards],
            "short": [[staff.goes_short(turn, side) for side in sides] for turn in (1, *turns)],
            "marches": [[staff.may_march(turn, side) for side in sides] for turn in (1, *turns)],
            "pursuit": [*map(staff.pursuit, (1, *turns))],
            "initiative": [1, *map(staff.initiative, turns), 1],
        }
