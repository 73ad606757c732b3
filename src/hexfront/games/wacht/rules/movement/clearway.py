"""The usual unit in a movement segment, which can be offered without asking each rule or pricing a step."""

from hexfront.engine.play import Position
from hexfront.engine.state import EMPTY
from hexfront.games.wacht.rules.base import wacht
from hexfront.games.wacht.rules.ledgers import COMPELLED, NEWS, in_extended_night
from hexfront.games.wacht.rules.logistics import fuel
from hexfront.games.wacht.rules.movement import ways
from hexfront.games.wacht.rules.movement.allowances import (
    CARRIED,
    CROSSINGS,
    EXPLOITED,
    HALTED,
    SEGMENTS,
    movement_of,
)
from hexfront.games.wacht.rules.roster import ARTILLERY, GERMAN
from hexfront.games.wacht.rules.status import (
    EXPLOIT,
    HELD,
    INACTIVE,
    MODE,
    MODES,
    OUT_OF_BATTERY,
    PREPARED,
    STRATEGIC,
    TACTICAL,
)
from hexfront.mechanics.bridges import hexside_id
from hexfront.mechanics.movement.routes import SPENT
from hexfront.mechanics.zones import ENEMY, ENEMY_ZONE, flags_of, ground_of


class Clearway:
    """One side's. It leaves to `why_cannot_move` every unit that any of its rules might concern."""

    def __init__(self, position: Position, side: str) -> None:
        state, rules = position.state, wacht(position)
        doubtful = {STRATEGIC} if NEWS.all(state) else set()
        if EXPLOITED.get(state, side) not in ("", position.segment.phasing):
            doubtful.add(EXPLOIT)
        if position.values["predawn"] or in_extended_night(position):
            doubtful.update(MODES)
        self._modes: dict[object, tuple[bool, int]] = {
            mode: (way == ways.ROAD, ENEMY if mode in (TACTICAL, PREPARED) else ENEMY | ENEMY_ZONE)
            for mode, way in SEGMENTS[position.segment.step.id][1].items()
            if mode not in doubtful
        }
        """Whether each keeps to the roads, and the flags of the hexes that it may not enter."""
        self._apart = rules.watched.union(CARRIED.all(state), COMPELLED.all(state))
        dry = (formation for formation, most in fuel.FUEL_ALLOWANCE.all(state).items() if not most)
        self._short = frozenset({*fuel.FUEL_UNITS.all(state), *dry})
        self._flags, self._ground = flags_of(position, side), ground_of(position)

    def admits(self, position: Position, unit: str) -> bool:
        """Whether it is unmoved and unhindered, with a way to some room that its mode allows."""
        state, rules, counter = position.state, wacht(position), position.counters[unit]
        record, ledgers = state.units[unit], state.ledgers
        here, status = record.hex or "", record.status
        if (
            (going := self._modes.get(status.get(MODE.name, TACTICAL))) is None
            or unit in ledgers.get(SPENT.name, EMPTY)
            or unit in ledgers.get(HALTED.name, EMPTY)
            or unit in self._apart
            or INACTIVE.name in status
            or HELD.name in status
            or not counter.move
            or rules.roster.home[unit] in self._short
        ):
            return False
        if rules.profile[unit].kind == ARTILLERY and (
            OUT_OF_BATTERY.name not in status
            or (counter.side == GERMAN and rules.roster.is_corps_troops(unit))
        ):
            return False
        (by_road, shut), index, busy = going, position.map.index, ledgers.get(CROSSINGS.name)
        hexes = self._ground.passable(here, rules.mobility(position, unit))
        for hex in self._ground.by_road(here) if by_road else hexes:
            if self._flags[index[hex]] & shut or (busy and hexside_id(here, hex) in busy):
                continue
            if hex in hexes and (hex not in state.stacks or rules.has_room(position, [unit], hex)):
                return True
        return False


def clearway(position: Position, side: str) -> Clearway:
    basis = movement_of(position).setting[side]
    return position.memo((Clearway, side), lambda: Clearway(position, side), basis)
