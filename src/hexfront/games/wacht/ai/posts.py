"""Where a fighting unit could end a phase. A way's `mode` is the segment in which it would move."""

import numpy as np

from hexfront.ai.staff import Posts, Way
from hexfront.board.paths import MP
from hexfront.engine.play import Position
from hexfront.games.wacht.rules.base import wacht
from hexfront.games.wacht.rules.contact import threat_to
from hexfront.games.wacht.rules.engineers import work
from hexfront.games.wacht.rules.ledgers import COMPELLED
from hexfront.games.wacht.rules.movement import ways
from hexfront.games.wacht.rules.movement.allowances import HALTED, SEGMENTS
from hexfront.games.wacht.rules.movement.marching import movement_of
from hexfront.games.wacht.rules.movement.modes import why_fixed, why_unfit
from hexfront.games.wacht.rules.roster import MECH
from hexfront.games.wacht.rules.status import EXPLOIT, MODE, PREPARED, STRATEGIC, TACTICAL
from hexfront.mechanics.zones import ENEMY_ZONE, flags_of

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


def may_move(position: Position, unit: str) -> bool:
    state, free = position.state, position.segment.step.id == MODES
    moves = free or any(MODE.get(state, unit) in SEGMENTS[step][1] for step in segments_ahead(position))
    held = HALTED.get(state, unit) and not free
    return moves and not (
        held or COMPELLED.get(state, unit) or work.is_bridging(position, unit) or why_fixed(position, unit)
    )


def mode_of(way: Way) -> str:
    return next(iter(SEGMENTS[way.mode][1]), TACTICAL) if way.mode else TACTICAL


def posts_of(position: Position, unit: str) -> list[Posts]:
    """In mode determination a unit may take up any mode. The roads are only for going further."""
    rules, movement, here = wacht(position), movement_of(position), position.map.index[position.hex_of(unit)]
    modes, free = _modes(position, unit), position.segment.step.id == MODES
    # A unit that stays goes on digging.
    found = [Posts(_IN_SEGMENT[modes[0], ""], np.array([here]), 0.02 * work.is_working(position, unit))]
    seen = np.zeros(len(position.map.hexes), bool)
    seen[here] = True
    for mode in modes:
        for step in reversed(segments_ahead(position)):
            way = SEGMENTS[step][1].get(mode)
            if not way or (step == "road-movement" and rules.mobility(position, unit) != MECH):
                continue
            hexes = movement.reach_in(position, unit, mode, way).indexes.astype(np.int64)
            if mode == PREPARED and free:
                flags = np.frombuffer(flags_of(position, position.counters[unit].side), np.uint8)
                hexes = hexes[flags[hexes] & ENEMY_ZONE > 0]
            else:
                hexes = hexes[~seen[hexes]]
                seen[hexes] = True
            found.append(Posts(_IN_SEGMENT[mode, step], hexes))
    if rules.is_bound_for_st_vith(position, unit) and rules.st_vith:
        away = ways.distances_to(position, MECH, rules.st_vith) / MP  # W44
        return [each._replace(bonus=-0.3 * away[each.hexes].clip(0, 200)) for each in found]
    return found


def _modes(position: Position, unit: str) -> list[str]:
    if position.segment.step.id != MODES:
        return [MODE.get(position.state, unit)]
    rules, threat = wacht(position), threat_to(position, position.counters[unit].side)
    reach = 1 + rules.house.assault_hexes.of(rules.profile[unit].mech)
    if threat.within(position.hex_of(unit), reach):
        return [TACTICAL, PREPARED]
    return [TACTICAL] if why_unfit(position, unit, STRATEGIC) else [TACTICAL, STRATEGIC]
