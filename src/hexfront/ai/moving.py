"""Carrying out a planned move, and posting the guns and HQs that follow the troops."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, compress, repeat

import numpy as np
from numpy.typing import NDArray

from hexfront.ai.loading.terrain import Terrain
from hexfront.ai.model.layout import TICKS
from hexfront.ai.question import Question, best_of
from hexfront.ai.staff import Indexes, Numbers, Posts, Way
from hexfront.board.grid import Hex
from hexfront.board.paths import MP
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.engine.memory import SEGMENT, Basis
from hexfront.engine.play import Position
from hexfront.mechanics.ground import BLOWN, BRIDGES, NORMAL, ends
from hexfront.mechanics.movement.routes import MODE, MOVING, SPENT
from hexfront.mechanics.movement.segment import STAY, Destination, Movement
from hexfront.mechanics.zones import ENEMY, flags_of, has_enemy

_SAME_BRIDGES = frozenset({BRIDGES.name, SEGMENT})


def pick_mover(q: Question[Movement]) -> Action:
    """The troops first, and those that find room before those that do not."""
    offered = [each.target for each in q.actions if each.verb == "select" and each.target not in q.withheld]
    spent = SPENT.all(q.state)
    unit = next_mover(q, offered) or next((u for u in offered if u not in spent and follows(q, u)), None)
    return Action("select", unit) if unit else q.first_of(DONE)


def next_mover(q: Question[Decision], units: Sequence[str]) -> str | None:
    """Of the troops among `units`, one that has somewhere to go."""
    position, tasks, spent, blocked = q.position, q.plan.tasks, SPENT.all(q.state), None
    records, modes = q.state.units, MODE.all(q.state)
    for unit in MOVING.all(q.state):
        # An objective is taken in passing, and a unit that finds a bridge down goes another way.
        if unit in units and unit in tasks and not follows(q, unit) and is_diverted(q, unit):
            return unit
    for unit in units:
        if unit in tasks and unit not in spent:
            hex, way, _ = tasks[unit]
            if hex == records[unit].hex:
                if way.mode != modes.get(unit, NORMAL) and not follows(q, unit):
                    return unit
            elif follows(q, unit):
                continue
            elif not position.stack(hex) if way.alone else q.staff.rules.has_room(position, [unit], hex):
                return unit
            else:
                blocked = blocked or unit
    return blocked


def is_diverted(q: Question[Decision], unit: str) -> bool:
    here, task = q.position.hex_of(unit), q.plan.tasks[unit]
    if unit in SPENT.all(q.plan.forces.position.state):  # the player has moved it, and it stays there
        return False
    return here != task.hex or (here in q.position.scenario.objectives and not task.target)


def pick_destination(q: Question[Destination]) -> Action:
    unit, mode = q.decision.units[0], q.decision.mode
    if follows(q, unit):
        return follow(q, unit)
    task, here = q.plan.tasks.get(unit), q.position.hex_of(unit)
    if task and unit not in SPENT.all(q.state):
        if task.way.mode != mode:
            action = q.staff.taking_up(task.way.mode)
        else:
            action = STAY if task.hex == here else Action("move", task.hex)
        if action in q.actions:
            return action
    ways = q.staff.ways(q.position, unit)
    return move_anew(q, unit, next((way for way in ways if way.mode == mode), ways[0]))


def move_anew(q: Question[Decision], unit: str, way: Way) -> Action:
    """To the best of the hexes on offer, with the others where they now stand."""
    # The further it has come the more it must gain by going on, or it might go to and fro.
    here, reluctance = q.where([unit]), 0.03 * max(0, SPENT.get(q.state, unit)) / MP
    hex = q.best(unit, Posts(way, here, reluctance), Posts(way, q.hexes(q.with_verb("move"))))
    return q.first_of(Action("move", hex), STAY)


def follow(q: Question[Destination], unit: str) -> Action:
    """To its best hex by any mode, if that is much better than the best by the mode in hand."""
    position, movement = q.position, q.staff.rules.movement
    choices = {STAY: q.where([unit]), Action("move"): q.hexes(moves := q.with_verb("move"))}
    for way in q.staff.ways(position, unit):
        if way.mode != q.decision.mode and (action := q.staff.taking_up(way.mode)) in q.actions:
            choices[action] = q.staff.at(movement.destinations(position, [unit], way.mode))
    hexes = np.concatenate([*choices.values()])
    modes = [q.decision.mode, q.decision.mode, *(action.verb for action in [*choices][2:])]
    lengths = [*map(len, choices.values())]
    marching = np.repeat([mode in movement.modes and mode != NORMAL for mode in modes], lengths)
    score = following(q, unit, hexes) - marching * (0.6 + 0.7 * np.maximum(0, 5 - q.gap(hexes)))
    others = chain.from_iterable(map(repeat, [*choices][2:], lengths[2:]))
    return best_of([STAY, *moves, *others], score)


def follows(q: Question[Decision], unit: str) -> bool:
    """Whether a unit goes its own way, and not by the plan."""
    return not q.staff.fights(unit) or bridge_site(q, unit) is not None


def following(q: Question[Decision], unit: str, hexes: Indexes) -> Numbers:
    """A score for each of `hexes`, of which the first is its own."""
    if q.briefing.sent_to(unit):
        return -q.briefing.cost(unit, hexes)
    if (bank := bridge_site(q, unit)) is not None:
        score = shelter(q, hexes) / 2 - 3 * q.terrain.way_to(bank, q.staff.is_mech(unit), hexes)
    elif q.briefing.has_a_place(unit) and q.staff.rules.holds_ground(unit):
        score = shelter(q, hexes)  # a gun that is sent somewhere is not drawn back to the front
    elif (own := q.staff.escort(q, unit, hexes)) is not None:
        score = own
    else:
        score = escort(q, unit, hexes)
    if q.briefing.has_a_place(unit):
        score = score - 2 * q.briefing.cost(unit, hexes)
    score[0] += 0.3
    return score


def escort(q: Question[Decision], unit: str, hexes: Indexes) -> Numbers:
    """For a gun or an HQ: close behind its troops, with the enemy in range, in supply and sheltered."""
    position, formation, reach = (
        q.position,
        q.staff.commander(q.position, unit),
        q.position.counters[unit].range,
    )
    troops = q.troops(q.side)
    own = [*compress(troops, map(formation.__eq__, q.staff.commanders(position, troops)))]
    anchor = middle(q, own) if own and q.staff.manoeuvres(formation) else nearest_front(q, unit)
    astray = np.maximum(0, q.terrain.way_to(anchor, q.staff.is_mech(unit), hexes) - 2)
    out_of_range = np.minimum(4, np.maximum(0, q.gap(hexes) - max(2, reach - 2))) * bool(reach)
    return np.asarray(shelter(q, hexes) - 0.6 * astray - 0.5 * out_of_range + 2 * q.plan.supplied[hexes])


def shelter(q: Question[Decision], hexes: Indexes) -> Numbers:
    plan, gap = q.plan, q.gap(hexes)
    guarded = np.frombuffer(flags_of(q.position, q.enemy), np.uint8)[hexes] & ENEMY  # the enemy's enemy
    pressure = plan.pressure[hexes]
    exposed = np.maximum(0, 2.5 - gap) * (2.5 - guarded) + 1.5 * (plan.arrival[hexes] < TICKS)
    return np.asarray(-exposed - 3 * (pressure / (pressure + plan.force[hexes] + 0.1)))


def unscreened(q: Question[Decision], hexes: Indexes) -> Numbers:
    """1 for each hex that is ahead of the troops: none is in it, or nearer than it to its nearest enemy."""
    terrain, own, enemies = q.terrain, q.held(q.side), q.held(q.enemy)
    if not (len(own) and len(enemies)):
        return np.zeros(len(hexes))

    def find() -> tuple[Indexes, NDArray[np.bool_]]:
        is_free = np.ones(terrain.size, bool)
        is_free[own] = False
        return terrain.apart(own, enemies).min(axis=0), is_free

    screens, is_free = q.position.memo((unscreened, q.side), find, _troops(terrain))
    few = terrain.apart(hexes[:1], enemies)[0] - screens <= terrain.apart(hexes[:1], hexes).max()
    is_open = terrain.apart(enemies[few], hexes) <= np.minimum(screens[few, None], q.gap(hexes))
    return np.asarray(is_open.any(axis=0) & is_free[hexes], float)


@lru_cache(maxsize=8)
def _troops(terrain: Terrain) -> Basis:
    return frozenset(terrain.counters.number)


def middle(q: Question[Decision], units: Sequence[str]) -> int:
    return q.terrain.middle(tuple(map(q.position.hex_of, units)))


def nearest_front(q: Question[Decision], unit: str) -> int:
    """The hex of the nearest troops that face the enemy, by where the plan puts them."""

    def find() -> int:
        hexes, here = q.plan.memo(nearest_front, lambda: q.plan.hexes_of(q.side)), q.where([unit])
        away = q.terrain.apart(here, hexes)[0] + 3 * q.gap(hexes)
        return int(hexes[away.argmin()] if len(hexes) else here[0])

    key = nearest_front, q.plan, q.position.hex_of(unit)
    return q.position.memo(key, find, q.terrain.armies[q.enemy])


def bridge_site(q: Question[Decision], unit: str) -> int | None:
    """For an engineer on the offensive, the bank of the nearest blown bridge that no other sees to."""
    position, staff = q.position, q.staff
    if not (staff.is_engineer(unit) and BRIDGES.all(q.state) and q.advances(unit)):
        return None
    if q.briefing.has_a_place(unit):
        return None
    here, reach = position.hex_of(unit), q.terrain.stride * (0.7 if staff.fights(unit) else 2)
    sites = (
        position.map.index[bank]
        for _, bank, banks in _blown_near(position, here, reach)
        if not any(has_enemy(position, q.side, hex) for hex in banks)
        and (bank == here or sum(staff.is_engineer(u) for h in banks for u in position.stack(h)) < staff.crew)
    )
    return next(sites, None)


def _blown_near(position: Position, here: Hex, reach: float) -> list[tuple[int, Hex, tuple[Hex, Hex]]]:
    """The banks of blown bridges, nearest first: how far each is, itself, and both of its bridge's."""

    def find() -> list[tuple[int, Hex, tuple[Hex, Hex]]]:
        blown = [ends(hexside) for hexside, change in BRIDGES.all(position.state).items() if change == BLOWN]
        sites = [(position.map.distance(here, bank), bank, banks) for banks in blown for bank in banks]
        return sorted(site for site in sites if site[0] <= reach)

    return position.memo((_blown_near, here, reach), find, _SAME_BRIDGES)
