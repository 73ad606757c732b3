"""Supply lines: along roads and railways from a source, then a short way across country."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hexfront.board.grid import Hex
from hexfront.board.paths import UNLIMITED, Costs, Crossing, Reach, Toll, Tolls, search
from hexfront.engine.display import Overlay
from hexfront.engine.play import Position
from hexfront.engine.state import CONTROL, Status
from hexfront.mechanics.counters import counter_rules
from hexfront.mechanics.ground import Ground
from hexfront.mechanics.zones import ENEMY, ENEMY_ZONE, FRIEND, flags_with_friends, ground_of

OUT_OF_SUPPLY: Status[bool] = Status("unsupplied", False)

SUPPLY_TOLLS = Tolls(
    lambda flags: None if flags & ENEMY or flags & (ENEMY_ZONE | FRIEND) == ENEMY_ZONE else Toll()
)
"""For `flags_with_friends`."""


class Supply(NamedTuple):
    """The country behind a friendly edge, the roads that are open to a source, and the hexes in range."""

    rear: Reach
    net: Reach
    area: Reach

    def line(self, hex: Hex) -> tuple[Hex, ...]:
        """From a source to a hex of the area."""
        line = self.area.path(hex)
        for stage in (self.net, self.rear):
            line = (stage.path(line[0]) if line[0] in stage else line[:1]) + line[1:]
        return line

    def overlay(self, position: Position, side: str, hexes: Sequence[Hex], rule: str) -> Overlay:
        """For a side whose units stand in `hexes`. Its objectives are flagged too, where they need supply."""
        edge, neighbours = set(open_edge(position, side)), position.map.neighbours
        along_edge = [(a, b) for a in sorted(edge) for b in neighbours[a] if b in edge and a < b]
        places = [hex for hex in position.scenario.objectives if CONTROL.get(position.state, hex) == side]
        if counter_rules(position).house.victory.supply_range is None:
            places = []
        return Overlay(
            "supply",
            position.say("supply-overlay"),
            position.say("supply-legend-with-edge" if edge else "supply-legend", rule=rule),
            tuple(self.area.costs),
            (*(self.line(hex) for hex in hexes if hex in self.area.costs), *along_edge),
            tuple(hex for hex in dict.fromkeys((*hexes, *places)) if hex not in self.area.costs),
        )


def open_edge(position: Position, side: str) -> list[Hex]:
    """The hexes of a side's friendly edge that no enemy shuts just now. Passing through one shuts nothing."""
    return _open(position, counter_rules(position).edges[side], flags_with_friends(position, side))


def sources(position: Position, side: str) -> list[Hex]:
    """Where a side's supply starts: its open edge, and the open sources that it holds."""
    flags = flags_with_friends(position, side)
    return sorted({*open_edge(position, side), *_open(position, _held(position, side), flags)})


def _held(position: Position, side: str) -> list[Hex]:
    control = CONTROL.all(position.state)
    return [hex for hex in position.scenario.sources[side] if control.get(hex) == side]


def _open(position: Position, hexes: Sequence[Hex], flags: bytearray) -> list[Hex]:
    index, tolls = position.map.index, SUPPLY_TOLLS.by_flags
    return [hex for hex in hexes if tolls[flags[index[hex]]]]


def trace(position: Position, side: str, range: int, unhelpful: Sequence[Hex] = ()) -> Supply:
    """The friends in `unhelpful` hexes do not cancel an enemy zone of control."""
    roads, overland = supply_tables(ground_of(position))
    rules, flags = counter_rules(position), flags_with_friends(position, side)
    if unhelpful:
        flags = flags.copy()
        for hex in unhelpful:
            flags[position.map.index[hex]] &= ~FRIEND
    edge, depth = _open(position, rules.edges[side], flags), rules.house.edge.depth if rules.house.edge else 0
    starts = sorted({*edge, *_open(position, _held(position, side), flags)})
    rear, net = _open_roads(roads, overland, bytes(flags), tuple(edge), depth, tuple(starts))
    return Supply(rear, net, search(overland, (), range, flags, SUPPLY_TOLLS, beyond=net))


@lru_cache(maxsize=2)
def _open_roads(
    roads: Costs, overland: Costs, flags: bytes, edge: tuple[Hex, ...], depth: int, starts: tuple[Hex, ...]
) -> tuple[Reach, Reach]:
    """A supply phase traces again at other ranges, for isolation and victory, mostly over the same roads."""
    rear = search(overland, edge, depth, bytearray(flags), SUPPLY_TOLLS)
    return rear, search(roads, starts, UNLIMITED, bytearray(flags), SUPPLY_TOLLS, beyond=rear)


def is_supplied(position: Position, unit: str) -> bool:
    return OUT_OF_SUPPLY.name not in position.state.units[unit].status


def supply_tables(ground: Ground) -> tuple[Costs, Costs]:
    """The steps that are open along the net, and overland."""

    def overland(a: Hex, b: Hex) -> Crossing | None:
        return Crossing(1) if b in ground.open_neighbours[a] else None

    def by_road(a: Hex, b: Hex) -> Crossing | None:
        return overland(a, b) if any(feature.carries_supply for feature in ground.between(a, b)) else None

    return ground.table("supply net", by_road, by_kind=True), ground.table("overland", overland, by_kind=True)
