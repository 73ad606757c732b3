"""The units of a position as the model has them, in groups that manoeuvre together."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from hexfront.ai.loading.guessing import guessed
from hexfront.ai.loading.muster import COLUMNS, Muster, muster_of
from hexfront.ai.loading.operations import appeal
from hexfront.ai.loading.tables import Arrays
from hexfront.ai.loading.terrain import Terrain
from hexfront.ai.model.layout import PARTIES
from hexfront.ai.orders.briefing import Briefing
from hexfront.ai.orders.goals import goal_of, orders_for
from hexfront.ai.staff import Indexes, Order, Posts, Way
from hexfront.engine.play import Position
from hexfront.engine.state import CONTROL
from hexfront.scenario.operations import Operation
from hexfront.scenario.orders import NO_ORDERS, Orders

_CONTROL = frozenset({CONTROL.name})
_FEW = 6
"""For so few units, arrays cost more than they save."""


class Group(NamedTuple):
    formation: str
    units: list[str]
    operation: Operation | None = None


class _Army(NamedTuple):
    """Some groups of one side, and their units in the model's order."""

    groups: list[Group]
    units: list[str]
    numbers: Indexes
    """Among the terrain's `counters`."""


class Forces:
    """With the reinforcements of the next `turns`. `units` are in the model's order."""

    def __init__(
        self, terrain: Terrain, position: Position, side: str, turns: int = 3, orders: Orders = NO_ORDERS
    ) -> None:
        self.briefing = Briefing(terrain, position, side, orders)
        position = guessed(position, side)
        self.terrain, self.position, self.side, staff = terrain, position, side, terrain.staff
        scenario, state, muster = position.scenario, position.state, muster_of(terrain, position, turns)
        armies = [(each, army) for each in scenario.sides for army in self._armies(each, muster)]
        self.groups = [*chain.from_iterable(army.groups for _, army in armies)]
        self.units = [*chain.from_iterable(army.units for _, army in armies)]
        self.number = dict(zip(self.units, range(len(self.units)), strict=True))
        self._numbers = numbers = np.concatenate([army.numbers for _, army in armies])
        self.changes: Arrays = {}
        """The `arrays` that differ from those of the forces that these are `later` than."""
        self.arrays = {
            "units": len(self.units),
            "works": np.array([n for each, army in armies for n in staff.works(position, each, army.units)]),
            **self._standing(muster),
            **{name: column.take(numbers, axis=0) for name, column in terrain.counters.columns.items()},
            **self._commands(),
            "turn": state.turn,
            "last_turn": staff.rules.last_turn(position),
            "side": scenario.sides.index(side),
            "waiting": [staff.waiting(position, each) for each in scenario.sides],
            "support": [staff.support(position, each) for each in scenario.sides],
            "given": 0,
            "sketchy": False,
            "surveyed": False,
            "seed": 0,
            **_traits((staff.fighting, staff.marching, staff.hurrying)),
        }

    @property
    def holders(self) -> Indexes:
        """The number of the side that holds each place."""
        return np.asarray(self.arrays["holder"])

    def later(self, position: Position, orders: Orders) -> "Forces":
        """The same units in the same groups, as they stand later in the turn."""
        new = copy.copy(self)
        new.briefing = Briefing(self.terrain, position, self.side, orders)
        new.position = guessed(position, self.side)
        now, then = new._standing(muster_of(self.terrain, new.position)), self.arrays
        new.changes = now | {"works": then["works"] * (now["at"] == then["at"])}
        new.arrays = then | new.changes
        return new

    def faces_same_enemy(self, earlier: "Forces") -> bool:
        """Whether the enemy stands as he did for the forces that these are `later` than."""
        is_own = self.arrays["owner"] == self.arrays["side"]
        return all((is_own | (self.arrays[name] == earlier.arrays[name])).all() for name in ("at", "steps"))

    def choices(self, group: int, model: Any = None) -> list[Order]:
        """The orders that carry out the player's, the usual one first. None if the player has given none."""
        _, units, operation = self.groups[group]
        return orders_for(self.briefing, operation, units, model, group) if operation else []

    def given(self, posts: Mapping[str, Sequence[Posts]]) -> tuple[list[Way], Arrays]:
        """The posts of the units that may move, and the ways that their numbers stand for."""
        staff = self.terrain.staff
        if self.briefing.given or self.briefing.changes.posts:
            posts = {unit: self.briefing.shaped(unit, choices) for unit, choices in posts.items()}
        ways = [staff.fighting, staff.marching, staff.hurrying]
        numbers = {way: number for number, way in enumerate(ways)}
        ends, rows, count = np.zeros((2, len(self.units)), int), [], 0
        for unit, choices in posts.items():
            ends[0, self.number[unit]] = count
            for way, hexes, _ in choices:
                if way not in numbers:
                    numbers[way] = len(ways)
                    ways.append(way)
                rows.append((self.number[unit], numbers[way], len(hexes)))
                count += len(hexes)
            ends[1, self.number[unit]] = count
        every = [choice for choices in posts.values() for choice in choices]
        units, kinds, lengths = np.array(rows, int).reshape(-1, 3).T
        bonus = np.zeros(count)
        for end, (_, hexes, extra) in zip(lengths.cumsum().tolist(), every, strict=True):
            if not isinstance(extra, float) or extra:
                bonus[end - len(hexes) : end] = extra
        return ways, {
            "given": 1,
            "spared": np.zeros(self.terrain.size, bool),
            "posts_from": ends[0],
            "posts_to": ends[1],
            "post_hex": np.concatenate([choice.hexes for choice in every]) if every else [],
            "post_unit": units.repeat(lengths),
            "post_way": kinds.repeat(lengths),
            "post_bonus": bonus,
            **_traits(tuple(ways)),
        }

    def _standing(self, muster: Muster) -> Arrays:
        """What a move or a combat changes."""
        position, terrain = self.position, self.terrain

        def holders() -> Indexes:
            control, first = CONTROL.all(position.state), position.scenario.sides[0]
            return np.array([control.get(hex) != first for hex in terrain.places], int)

        return {
            **dict(zip(COLUMNS, muster.columns.take(self._numbers, axis=1), strict=True)),
            "crowd": muster.crowd,
            "holder": position.memo(("holders", terrain), holders, _CONTROL),
        }

    def _armies(self, side: str, muster: Muster) -> Iterator[_Army]:
        """Units under different orders of the player's are never in one group."""
        terrain, ids = self.terrain, self.terrain.counters.ids
        troops = terrain.counters.troops[side]
        present = troops[muster.at[troops] >= 0].tolist()
        under: dict[Operation | None, list[int]] = {None: present}
        if self.briefing.given and present:
            under = {}
            for number in present:
                under.setdefault(self.briefing.operation(ids[number]), []).append(number)
        for operation, numbers in under.items():
            units = tuple(map(ids.__getitem__, numbers))
            commanders = tuple(terrain.staff.commanders(self.position, units))
            yield _army(terrain, operation, units, commanders, tuple(muster.at.take(numbers).tolist()))

    def _commands(self) -> Arrays:
        staff, position, groups = self.terrain.staff, self.position, self.groups
        sizes = np.array([len(group.units) for group in groups], int)
        chances = np.array([staff.chances(position, group.formation) for group in groups]).reshape(-1, 2)
        own = [(group.formation, position.counters[group.units[0]].side == self.side) for group in groups]
        return {
            "groups": len(groups),
            "centre": np.full(len(groups), -1),
            "first": np.append(0, sizes.cumsum()),
            "group": np.arange(len(groups)).repeat(sizes),
            "course": [goal_of(self.briefing, group.operation) for group in groups],
            "chance": chances[:, 0],
            "usual_chance": chances[:, 1],
            **_leanings(self.terrain, position.state.turn, tuple(own)),
            **dict.fromkeys(("ordered", "order", "goal", "extra"), np.zeros(len(groups), int)),
            **dict.fromkeys(("daring", "care"), np.ones(len(groups))),
        }


@lru_cache(maxsize=8)
def _leanings(terrain: Terrain, turn: int, formations: tuple[tuple[str, bool], ...]) -> Arrays:
    """For each group's formation, and whether its operation orders are known."""
    appeals = [appeal(terrain, formation, turn, known) for formation, known in formations]
    return {
        "span": np.array([terrain.staff.span(formation) for formation, _ in formations]),
        "appeal": np.reshape(appeals, (-1, len(terrain.places))),
    }


@lru_cache(maxsize=64)
def _army(
    terrain: Terrain,
    operation: Operation | None,
    units: tuple[str, ...],
    commanders: tuple[str, ...],
    hexes: tuple[int, ...],
) -> _Army:
    groups = [Group(*each, operation) for each in _grouped(terrain, units, commanders, hexes)]
    ranked = [*chain.from_iterable(group.units for group in groups)]
    return _Army(groups, ranked, np.fromiter(map(terrain.counters.number.__getitem__, ranked), int))


def _grouped(
    terrain: Terrain, units: tuple[str, ...], commanders: tuple[str, ...], hexes: tuple[int, ...]
) -> list[tuple[str, list[str]]]:
    """A formation's units that are near each other. Strays and independents join the nearest group."""
    staff, at = terrain.staff, dict(zip(units, hexes, strict=True))
    formations: dict[str, list[str]] = {}
    for unit, commander in zip(units, commanders, strict=True):
        formations.setdefault(commander, []).append(unit)
    groups, seats = list[tuple[str, list[str]]](), list[int]()

    def form(formation: str, units: list[str]) -> None:
        # Where supply comes by a formation's HQ, a stray must rejoin it.
        width = 999 if staff.terms.tether and staff.manoeuvres(formation) else 2 * staff.span(formation) + 3
        for seat, members in _parties(terrain, tuple(map(at.__getitem__, units)), width):
            groups.append((formation, [*map(units.__getitem__, members)]))
            seats.append(seat)

    for formation in filter(staff.manoeuvres, formations):
        form(formation, formations[formation])
    loose = [unit for formation, own in formations.items() if not staff.manoeuvres(formation) for unit in own]
    if loose and groups:
        away, strays = terrain.apart(np.array([at[unit] for unit in loose]), np.array(seats)), list[str]()
        for unit, group, far in zip(
            loose, away.argmin(axis=1).tolist(), away.min(axis=1).tolist(), strict=True
        ):
            formation, members = groups[group]
            (members if far <= 2 * staff.span(formation) + 3 else strays).append(unit)
        loose = strays
    if loose:
        form(staff.scenario.force(staff.scenario.counters[loose[0]].formation), loose)
    return groups


@lru_cache(maxsize=1024)
def _parties(terrain: Terrain, hexes: tuple[int, ...], width: float) -> list[tuple[int, list[int]]]:
    """Up to PARTIES sets of units that are near each other: the middle hex of each, and its members."""
    if len(hexes) <= _FEW:
        labels, distance = [*map(terrain.staff.map.hexes.__getitem__, hexes)], terrain.staff.map.distance
        rows = [[distance(hex, other) for other in labels] for hex in labels]
        if max(map(max, rows)) <= width:
            return [(hexes[rows.index(min(rows, key=sum))], [*range(len(hexes))])]
    at, left, parties = np.array(hexes), np.arange(len(hexes)), list[tuple[int, list[int]]]()
    away = terrain.apart(at, at)
    while True:
        middle = np.where(away <= width, 1000 - away, -away).sum(axis=1).argmax()
        far = (away[middle] > width).nonzero()[0] if len(parties) < PARTIES - 1 else left[:0]
        parties.append((hexes[left[middle]], (np.delete(left, far) if len(far) else left).tolist()))
        if not len(far):
            return parties
        left, away = left[far], away[far[:, None], far]


@lru_cache(maxsize=64)
def _traits(ways: tuple[Way, ...]) -> Arrays:
    return {f"way_{name}": np.array([getattr(way, name) for way in ways]) for name in Way._fields[1:]}
