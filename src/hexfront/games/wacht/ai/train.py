"""The guns and HQs: where they go, in which mode, and when a gun comes out of battery."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hexfront.ai import moving
from hexfront.ai.question import Question
from hexfront.ai.staff import Indexes, Numbers
from hexfront.board.grid import Hex
from hexfront.board.paths import MP, UNLIMITED, search
from hexfront.engine.decisions import Decision
from hexfront.engine.memory import Basis
from hexfront.engine.play import Position
from hexfront.engine.state import CONTROL
from hexfront.games.wacht.ai import posts
from hexfront.games.wacht.rules.base import WachtBoard, wacht
from hexfront.games.wacht.rules.movement import ways
from hexfront.games.wacht.rules.roster import ARMY, FORMATION, GERMAN, HQ, MECH
from hexfront.games.wacht.rules.status import MOTORIZED, OUT_OF_BATTERY, STRATEGIC, TACTICAL
from hexfront.mechanics.ground import BRIDGES
from hexfront.mechanics.supply import SUPPLY_TOLLS, is_supplied, sources
from hexfront.mechanics.zones import flags_with_friends, ground_of

REAR = 8
"""With the enemy further off than so many hexes, the train may travel in strategic mode."""


def centre(q: Question[Decision], unit: str) -> int:
    """The middle one of its formation's troops, or for a higher HQ of the HQs under it."""
    position, rules = q.position, wacht(q.position)
    chain, units = rules.chain(position), q.state.units
    command = chain.command[unit]

    def middle(led: Iterable[str]) -> int | None:
        present = [each for each in led if units[each].hex]
        return moving.middle(q, present) if present else None

    if rules.roster.level[command] == FORMATION:
        troops = filter(q.staff.fights, chain.members[command])
        found = position.memo((centre, command, chain), lambda: middle(troops), q.terrain.armies[q.side])
    elif rules.profile[unit].kind == HQ:
        found = middle(rules.roster.hq[f] for f in chain.commands[q.side] if chain.hqs[f][1:2] == [command])
    else:
        return moving.nearest_front(q, unit)
    return position.map.index[position.hex_of(unit)] if found is None else found


def lag(q: Question[Decision], unit: str) -> int:
    return q.position.map.distance(q.position.hex_of(unit), q.position.map.hexes[centre(q, unit)])


def following(q: Question[Decision], unit: str, hexes: Indexes) -> Numbers:
    """A gun keeps the enemy in range and leaves the objectives to others. An HQ stays fed and screened."""
    position, rules = q.position, wacht(q.position)
    command, *above = rules.chain(position).hqs[rules.chain(position).command[unit]]
    level, gap = rules.roster.level[command], q.gap(hexes)
    slack = {FORMATION: 2, ARMY: 8}.get(level, 5)
    score = 1.5 * moving.shelter(q, hexes) - np.maximum(
        0, q.terrain.way_to(centre(q, unit), True, hexes) - slack
    )
    if rules.profile[unit].kind != HQ:
        return np.asarray(
            score
            - 0.7 * np.minimum(6, np.maximum(0, gap - 3))
            - 6 * (q.terrain.printed["place"][hexes] >= 0)
            + 2 * q.plan.supplied[hexes]
        )
    higher = [rules.roster.hq[each] for each in above[:1] if q.state.units[rules.roster.hq[each]].hex]
    depots = [position.hex_of(hq) for hq in higher if is_supplied(position, hq)]
    length = rules.house.hq_link * MP if higher else UNLIMITED
    fed = np.logical_or.reduce([_hauled(position, q.side, depot, length)[hexes] for depot in (None, *depots)])
    score -= 4 * moving.unscreened(q, hexes)
    if level == FORMATION:
        return np.asarray(score + 5 * fed)
    # Every formation under it starves if it is cut off.
    homing = 0 if fed.any() else q.terrain.home[position.scenario.sides.index(q.side), hexes] / 2
    return np.asarray(score + 20 * fed - homing - 1.5 * np.maximum(0, REAR - gap))


def _hauled(position: Position, side: str, depot: Hex | None, length: int) -> NDArray[np.bool_]:
    """The hexes within a haul of a depot, or of the sources. HQs move last, so they share these."""

    def find() -> NDArray[np.bool_]:
        costs, flags = ways.costs(position, ways.Gait(MECH, ways.HAUL)), flags_with_friends(position, side)
        starts = [depot] if depot else sources(position, side)
        return np.frombuffer(search(costs, starts, length, flags, SUPPLY_TOLLS).marks, bool)

    return position.memo((_hauled, side, depot, length), find, _supply_basis(wacht(position)))


@lru_cache(maxsize=8)
def _supply_basis(rules: WachtBoard) -> Basis:
    return rules.counted | {CONTROL.name, BRIDGES.name}


def mode_of(q: Question[Decision], unit: str) -> str:
    """The train travels as its troops do."""
    position, chain = q.position, wacht(q.position).chain(q.position)
    if q.gap_of(unit) <= REAR or not ground_of(position).by_road(position.hex_of(unit)):
        return TACTICAL
    modes = [
        posts.mode_of(q.plan.tasks[u].way) for u in chain.members[chain.command[unit]] if u in q.plan.tasks
    ]
    return STRATEGIC if 2 * modes.count(STRATEGIC) > len(modes) or lag(q, unit) > 2 * REAR else TACTICAL


def limbers(q: Question[Decision], gun: str) -> bool:
    position, roster = q.position, wacht(q.position).roster
    reach, gap, out = position.counters[gun].range, q.gap_of(gun), OUT_OF_BATTERY.get(q.state, gun)
    if q.side == GERMAN and roster.is_corps_troops(gun) and not MOTORIZED.get(q.state, gun):
        return False
    if q.briefing.is_travelling(gun):
        return True
    if gun in q.briefing.resting:
        return gap == 1
    if q.advances(gun) and not roster.is_corps_troops(gun) and lag(q, gun) > reach:
        return True
    return gap == 1 or gap > reach - 1 - out
