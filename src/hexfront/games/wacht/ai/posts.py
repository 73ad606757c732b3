"""Where a fighting unit could end a phase. A way's `mode` is the segment in which it would move."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from hexfront.ai.staff import Indexes, Posts, Way
from hexfront.board.grid import Hex
from hexfront.board.paths import MP
from hexfront.engine.play import Position
from hexfront.games.wacht.rules.base import wacht
from hexfront.games.wacht.rules.contact import threat_to
from hexfront.games.wacht.rules.engineers import work
from hexfront.games.wacht.rules.ledgers import COMPELLED
from hexfront.games.wacht.rules.movement import ways
from hexfront.games.wacht.rules.movement.allowances import HALTED, SEGMENTS, Going, movement_of
from hexfront.games.wacht.rules.movement.modes import why_fixed, why_unfit
from hexfront.games.wacht.rules.roster import MECH
from hexfront.games.wacht.rules.status import EXPLOIT, MODE, PREPARED, STRATEGIC, TACTICAL
from hexfront.mechanics.movement.routes import SPENT
from hexfront.mechanics.zones import ENEMY_ZONE

Moves = tuple[tuple[Going, int], ...]
"""Some ways of going, each with its points."""

MODES = "modes"
PHASES = (
    (MODES, "strategic-movement", "road-movement", "tactical-movement", "assault-movement"),
    ("exploit-road", "exploit-tactical"),
    ("night-movement",),
)
HASTY = Way(attack=0.7, hasty=True)
"""Without the shift for prepared assault."""
_WAYS = {
    TACTICAL: HASTY,
    PREPARED: Way(price=0.1),
    STRATEGIC: Way(attack=0, defence=0.5, price=0.3),
    EXPLOIT: Way(attack=0),
}
_AHEAD = {
    step: [each for each in phase[at:] if each != MODES] for phase in PHASES for at, step in enumerate(phase)
}
_IN_SEGMENT = {
    (mode, step): way._replace(mode=step) for mode, way in _WAYS.items() for step in ("", *SEGMENTS)
}


def segments_ahead(position: Position) -> list[str]:
    """The movement segments that this phase has left."""
    return _AHEAD.get(position.segment.step.id, [])


def movers(position: Position, units: Iterable[str]) -> list[str]:
    """Those that may yet move in this phase."""
    state, free = position.state, position.segment.step.id == MODES
    held = {*COMPELLED.all(state), *(() if free else HALTED.all(state))}
    modes = {mode for step in segments_ahead(position) for mode in SEGMENTS[step][1]}
    return [
        unit
        for unit in units
        if (free or state.units[unit].status.get(MODE.name, TACTICAL) in modes)
        and not (unit in held or work.is_bridging(position, unit) or why_fixed(position, unit))
    ]


def mode_of(way: Way) -> str:
    return next(iter(SEGMENTS[way.mode][1]), TACTICAL) if way.mode else TACTICAL


def posts_of(position: Position, unit: str) -> list[Posts]:
    """In mode determination a unit may take up any mode. The roads are only for going further."""
    rules, movement, hex = wacht(position), movement_of(position), position.hex_of(unit)
    now, here, spent = position.segment.step.id, position.map.index[hex], SPENT.all(position.state)
    modes = _modes(position, unit) if now == MODES else [MODE.get(position.state, unit)]
    # A unit that stays goes on digging.
    found = [Posts(_IN_SEGMENT[modes[0], ""], np.array([here]), 0.02 * work.is_working(position, unit))]
    nearer: Moves = ()
    for mode in modes:
        points = movement.allowance_in(position, unit, mode) - spent.get(unit, 0)
        for step, way in _steps(now, mode, rules.mobility(position, unit) == MECH):
            move = movement.going(position, unit, mode, way), points
            if mode == PREPARED and now == MODES:
                hexes = _beside_enemy(hex, *move)
            else:
                hexes, nearer = _beyond(hex, move, nearer), (*nearer, move)
            found.append(Posts(_IN_SEGMENT[mode, step], hexes))
    if unit in rules.watched and rules.is_bound_for_st_vith(position, unit) and rules.st_vith:
        away = ways.distances_to(position, MECH, rules.st_vith) / MP  # W44
        return [each._replace(bonus=-0.3 * away[each.hexes].clip(0, 200)) for each in found]
    return found


@cache
def _steps(now: str, mode: str, mech: bool) -> list[tuple[str, str]]:
    """The segments left in which a mode moves, the last first, and the way that it goes in each."""
    steps = [step for step in reversed(_AHEAD.get(now, [])) if mech or step != "road-movement"]
    return [(step, way) for step in steps if (way := SEGMENTS[step][1].get(mode))]


@lru_cache(maxsize=2048)
def _beyond(hex: Hex, move: tuple[Going, int], nearer: Moves) -> Indexes:
    """The other hexes that a move reaches, and none of the `nearer` ones. A phase asks again and again."""
    going, points = move
    reach = going.reach(hex, points)
    left, hexes = np.frombuffer(reach.marks, bool), reach.indexes.astype(np.int64)
    left[reach.map.index[hex]] = False
    for at, other in enumerate(nearer):
        left[_beyond(hex, other, nearer[:at])] = False
    return np.asarray(hexes[left[hexes]])


def _beside_enemy(hex: Hex, going: Going, points: int) -> Indexes:
    hexes = going.reach(hex, points).indexes.astype(np.int64)
    return np.asarray(hexes[np.frombuffer(going.flags, np.uint8)[hexes] & ENEMY_ZONE > 0])


def _modes(position: Position, unit: str) -> list[str]:
    rules, threat = wacht(position), threat_to(position, position.counters[unit].side)
    reach = 1 + rules.house.assault_hexes.of(rules.profile[unit].mech)
    if threat.near(reach)[position.map.index[position.hex_of(unit)]]:
        return [TACTICAL, PREPARED]
    return [TACTICAL] if why_unfit(position, unit, STRATEGIC) else [TACTICAL, STRATEGIC]
