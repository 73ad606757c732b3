"""Whether units that are free to move have anywhere to go, so that "stay" is never the only answer."""

from collections.abc import Sequence
from functools import lru_cache

from hexfront.board.grid import Hex
from hexfront.board.paths import UNLIMITED
from hexfront.engine.play import Position
from hexfront.errors import IllegalAction
from hexfront.games.wacht.rules.contact import BARRED
from hexfront.games.wacht.rules.movement import ways
from hexfront.games.wacht.rules.movement.allowances import Going, WachtMovement, has_moved
from hexfront.games.wacht.rules.status import EXPLOIT, MODE
from hexfront.mechanics.ground import NORMAL
from hexfront.mechanics.zones import has_enemy


def can_go(movement: WachtMovement, position: Position, units: Sequence[str]) -> bool:
    """A neighbour nearly always settles it, and spares the search."""
    beside = can_step(movement, position, units)
    return bool(movement.destinations(position, units, NORMAL)) if beside is None else beside


def can_step(movement: WachtMovement, position: Position, units: Sequence[str]) -> bool | None:
    """Whether the neighbours show that units can go somewhere, or that they cannot."""
    rules = movement.rules
    if not rules.watched.isdisjoint(units) and any(rules.is_bound_for_st_vith(position, u) for u in units):
        return None
    ways = [_first_steps(movement, position, unit) for unit in units]
    for hex in set(ways[0]).intersection(*ways[1:]) if len(ways) > 1 else ways[0]:
        if rules.has_room(position, units, hex):
            return True
    return None if all(ways) else False


def can_pass(movement: WachtMovement, position: Position, unit: str) -> bool:
    """For a unit with no room beside it: whether it can go further. It is asked again after every move."""
    going, left = movement.going_now(position, unit), movement.left(position, unit, NORMAL)
    if unit not in movement.rules.watched:
        for hex in _reached(going, position.hex_of(unit), left):
            if hex not in position.state.stacks:
                return True
    return bool(movement.destinations(position, [unit], NORMAL))


@lru_cache(maxsize=64)
def _reached(going: Going, hex: Hex, points: int) -> list[Hex]:
    return going.reach(hex, points).hexes()


def why_stuck(movement: WachtMovement, position: Position, unit: str) -> IllegalAction:
    """For a unit that has nowhere to go."""
    here = position.hex_of(unit)
    causes = dict(_cause(movement, position, unit, hex) for hex in position.map.neighbours[here])
    rule = next((rule for rule in causes.values() if rule != "WH13"), "WH13")
    mode = MODE.get(position.state, unit)
    closed = [position.message(f"closed.{cause}", mode=mode) for cause in causes]
    return position.refusal(rule, "hemmed-in", unit=unit, causes=closed)


def _first_steps(movement: WachtMovement, position: Position, unit: str) -> list[Hex]:
    """The neighbours that a unit can enter. One that has not moved can always pay (WH14)."""
    left = movement.left(position, unit, NORMAL) if has_moved(position, unit) else UNLIMITED
    going, index = movement.going_now(position, unit), position.map.index
    flags, tolls, steps = going.flags, going.tolls.by_flags, going.costs.steps(position.hex_of(unit))
    return [
        h for h, step in steps.items() if (toll := tolls[flags[index[h]]]) and step.cost + toll.enter <= left
    ]


def _cause(movement: WachtMovement, position: Position, unit: str, hex: Hex) -> tuple[str, str]:
    """What keeps a unit out of a neighbour, and the rule."""
    here, mode, gait = position.hex_of(unit), MODE.get(position.state, unit), movement.gait(position, unit)
    flags = movement.flags(position, unit)[position.map.index[hex]]
    if has_enemy(position, position.counters[unit].side, hex):
        return "enemy", "WH13"
    if gait.way == ways.ROAD and not ways.is_road(position, here, hex):
        return "no-road", "WH14"
    if not ways.costs(position, gait).step(here, hex):
        return "river", "WH14"
    if not movement.costs(position, unit, NORMAL).step(here, hex):
        return "bottleneck", "W58"
    if flags & BARRED:
        return "ne-map", "W44"
    if movement.tolls(position, unit, NORMAL).by_flags[flags] is None:
        return "contact", "W12" if mode == EXPLOIT else "WH16"
    if hex not in _first_steps(movement, position, unit):
        return "points", "WH14"
    if not movement.rules.has_room(position, [unit], hex):
        return "full", "WH12"
    return "st-vith", "W44"
