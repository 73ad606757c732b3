"""What a history table asks besides the fall of places: sieges, and how far the attack got."""

from collections.abc import Iterator

from hexfront.engine.play import Position
from hexfront.mechanics.rules import BoardRules
from hexfront.mechanics.supply import is_supplied

CUT_OFF = " is cut off"


def milestones(position: Position) -> Iterator[str]:
    """Those that hold just now."""
    rules, scenario = position.rules, position.scenario
    if not isinstance(rules, BoardRules):
        return
    attacker = scenario.sides[0]
    for hex in scenario.objectives:
        garrison = [u for u in position.stack(hex) if position.counters[u].side != attacker]
        if garrison and hex in scenario.map.places and not any(is_supplied(position, u) for u in garrison):
            yield f"{scenario.map.places[hex]}{CUT_OFF}"
    for name, hexes in rules.landmarks().items():
        units = (unit for hex in hexes & position.state.stacks.keys() for unit in position.stack(hex))
        if any(position.counters[unit].side == attacker and rules.holds_ground(unit) for unit in units):
            yield name
