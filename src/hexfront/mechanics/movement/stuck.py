"""Whether a unit that may move has anywhere to go and, if not, why."""

from collections.abc import Iterable

from hexfront.board.grid import Hex
from hexfront.board.paths import points
from hexfront.engine.play import Position
from hexfront.errors import IllegalAction
from hexfront.mechanics.ground import NORMAL
from hexfront.mechanics.movement.routes import MODE, SPENT
from hexfront.mechanics.rules import board_rules
from hexfront.mechanics.zones import ENEMY_ZONE, flags_of, ground_of, has_enemy, in_enemy_zone

_OBSTACLES = (
    "closed-by-zones",
    "closed-by-friends",
    "closed-by-ground",
    "closed-by-enemy",
    "closed-by-water",
)
"""In the order in which they are told. The first that applies gives the rule."""


def in_doubt(position: Position, units: Iterable[str], side: str) -> list[str]:
    """Most units plainly have somewhere to go: unmoved, beside a quiet, empty hex. These are the rest."""
    state, ground, counters = position.state, ground_of(position), position.counters
    stacks, records, spent, modes = state.stacks, state.units, SPENT.all(state), MODE.all(state)
    flags, index, found = flags_of(position, side), position.map.index, []
    for unit in units:
        here: Hex = records[unit].hex  # type: ignore[assignment]
        for hex in () if unit in spent or unit in modes else ground.passable(here, counters[unit].mobility):
            if hex not in stacks and not flags[index[hex]] & flags[index[here]] & ENEMY_ZONE:
                break
        else:
            found.append(unit)
    return found


def has_destination(position: Position, unit: str, mode: str) -> bool:
    """The first step mostly tells, and spares a search."""
    if beside := can_step(position, unit, mode):
        return True
    movement = board_rules(position).movement
    may = beside is None or movement.first_hexes(position, unit, mode)
    return bool(may and movement.destinations(position, [unit], mode))


def can_step(position: Position, unit: str, mode: str) -> bool | None:
    """Whether a unit can pay for a step into a neighbour, or None if it can but may not be able to stop."""
    movement, state, index = board_rules(position).movement, position.state, position.map.index
    flags, tolls = movement.flags(position, unit), movement.tolls(position, unit, mode).by_flags
    here, may = position.hex_of(unit), False
    left = movement.left(position, unit, mode) - (toll.leave if (toll := tolls[flags[index[here]]]) else 0)
    for hex, (cost, _) in movement.costs(position, unit, mode).steps(here).items() if left >= 0 else ():
        if cost <= left and (toll := tolls[flags[index[hex]]]) and cost + toll.enter <= left:
            # Another mode may have its own rule against stacking.
            if hex not in state.stacks or (mode == NORMAL and movement.rules.has_room(position, [unit], hex)):
                return True
            may = True
    return None if may else False


def why_stuck(position: Position, unit: str, mode: str) -> IllegalAction:
    """For a unit that may move, but has no destination."""
    rules, counter, here = board_rules(position), position.counters[unit], position.hex_of(unit)

    def obstacle(hex: Hex) -> tuple[str, str]:
        if has_enemy(position, counter.side, hex):
            return "closed-by-enemy", rules.cites.enemy_hex
        if barrier := rules.barrier(position, [unit], here, hex):
            return "closed-by-water", barrier.rule or rules.cites.allowance
        if not rules.has_room(position, [unit], hex):
            return "closed-by-friends", rules.cites.stacking
        if in_enemy_zone(position, counter.side, hex):
            return "closed-by-zones", rules.cites.zone
        return "closed-by-ground", rules.cites.allowance

    found = dict(map(obstacle, position.map.neighbours[here]))
    causes = [cause for cause in _OBSTACLES if cause in found]
    obstacles = [position.message(cause) for cause in causes]
    if unit in SPENT.all(position.state):
        left = points(rules.movement.left(position, unit, mode))
        return position.refusal(
            rules.cites.allowance, "cannot-go-on", unit=unit, left=left, obstacles=obstacles
        )
    return position.refusal(found[causes[0]], "nowhere-to-go", unit=unit, obstacles=obstacles)
