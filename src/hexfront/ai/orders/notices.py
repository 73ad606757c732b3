"""What the staff comes back to its player with. It is worked out from what the side knows, when asked."""

from collections.abc import Collection, Iterator
from typing import Literal

import msgspec
import numpy as np

from hexfront.ai.loading.forces import Forces
from hexfront.ai.model.layout import TICKS
from hexfront.ai.orders.briefing import Briefing
from hexfront.ai.plan import Plan
from hexfront.ai.player import desk_for
from hexfront.board.grid import Hex
from hexfront.board.paths import UNLIMITED, search
from hexfront.engine.knowledge import known_to
from hexfront.engine.match import Match
from hexfront.mechanics.supply import SUPPLY_TOLLS, supply_tables
from hexfront.mechanics.zones import ENEMY, FRIEND, flags_with_friends, ground_of
from hexfront.scenario.operations import Operation
from hexfront.scenario.orders import Orders

Kind = Literal["cut-off", "endangered", "impossible", "held", "done"]
"""The most pressing first."""

_WAYS_OUT = 3
"""A formation with no more ways home than this, all within the enemy's reach, is about to be cut off."""
_WITHIN = 0.75 * TICKS
"""His reach. What takes the whole of a move, slipping past every zone of control, is seldom done."""
_OUTMATCHED = {"cautious": 2.0, "normal": 4.0, "all-costs": 8.0}
"""The odds against an attacker, over a move and a half in all directions, at which it is given up."""
_AT_BEST = 2.5
"""The moves' worth of ground that a unit may make in one turn, on good roads with no enemy."""


class Notice(msgspec.Struct, frozen=True):
    """`hexes` are where the formation's troops stand."""

    formation: str
    kind: Kind
    text: str
    hexes: tuple[Hex, ...]


def notices(match: Match, side: str, formations: Collection[str], orders: Orders) -> list[Notice]:
    """About the `formations` that are with the staff."""
    if match.state.result or not formations:
        return []
    desk, position = desk_for(match.rules, "colonel"), known_to(match.position, side)
    plan = Plan(Forces(desk.terrain, position, side, orders=orders), desk.fitted, {})
    found = [*_dangers(plan, formations)]
    for formation, operation in plan.forces.briefing.given.items():
        if formation in formations and (notice := _about(plan, operation)):
            found.append(notice)
    return sorted(found, key=lambda notice: Kind.__args__.index(notice.kind))  # type: ignore[attr-defined]


def _about(plan: Plan, operation: Operation) -> Notice | None:
    """An order to a formation that has only guns is judged by them."""
    briefing, formation = plan.forces.briefing, operation.formation
    position, troops = briefing.position, briefing.troops[operation]
    if not troops and operation.order not in ("attack", "hold"):
        troops = [unit for unit in position.on_map(briefing.side) if briefing.operation(unit) == operation]
    hexes = tuple(sorted({*map(position.hex_of, troops)}))
    if news := _news(plan, operation, troops):
        text = position.say(f"notice.{news[1]}", formation=formation, place=(*operation.hexes[-1:], "")[0])
        return Notice(formation, news[0], text, hexes)
    going = [unit for unit in troops if briefing.is_advancing(unit) or briefing.is_travelling(unit)]
    refusals = [briefing.staff.why_held(position, unit) for unit in going if position.counters[unit].move]
    if refusals and all(refusals) and (first := refusals[0]):
        text = position.say("notice.held", formation=formation, why=first.why, rule=first.rule)
        return Notice(formation, "held", text, hexes)
    return None


def _news(plan: Plan, operation: Operation, troops: list[str]) -> tuple[Kind, str] | None:
    """With the name of its wording."""
    briefing, position = plan.forces.briefing, plan.forces.briefing.position
    mobile = [unit for unit in troops if position.counters[unit].move]
    if not troops:
        records = position.state.units
        own = [u for u in briefing.staff.rules.units_of[briefing.side] if briefing.operation(u) == operation]
        is_gone = all(not records[u].hex and briefing.staff.due(position, u) is None for u in own)
        return ("impossible", "destroyed") if own and is_gone else None
    if operation.order in ("reserve", "rest"):
        return _rested(briefing, operation, troops)
    if operation.order in ("hold", "fall-back") and _is_lost(briefing, operation):
        return "impossible", "line-lost"
    if operation.order == "hold":
        return None
    if operation.order == "attack":
        if briefing.has_taken(operation):
            return "done", "taken"
        at = briefing.where(troops)
        if np.median(plan.pressure[at] / plan.force[at].clip(0.1)) > _OUTMATCHED[operation.stance]:
            return "impossible", "outmatched"
    elif all(map(briefing.is_in_place, mobile)):
        return "done", "arrived" if operation.order == "move" else "fallen-back"
    elif operation.order == "move" and briefing.courses[operation].end in briefing.enemies:
        return "impossible", "enemy-there"
    return ("impossible", "too-far") if _is_too_far(briefing, operation, mobile) else None


def _rested(briefing: Briefing, operation: Operation, troops: list[str]) -> tuple[Kind, str] | None:
    """Nothing is said until it has had a turn to get there."""
    position = briefing.position
    if position.state.turn == operation.first_turn or not all(map(briefing.is_in_place, troops)):
        return None
    if 2 * (briefing.gap[briefing.where(troops)] <= 1).sum() > len(troops):
        return "impossible", "in-contact"
    is_fit = all(briefing.staff.fitness(position, unit) == 1 for unit in troops)
    return ("done", "rested") if operation.order == "rest" and is_fit else None


def _is_lost(briefing: Briefing, operation: Operation) -> bool:
    """Whether most of a line is nearer to enemies that are on it or behind it than to any friend."""
    course, terrain, position = briefing.courses[operation], briefing.terrain, briefing.position
    through = briefing.enemies[
        (course.forward[briefing.enemies] == 0) & (course.away[briefing.enemies] <= terrain.stride)
    ]
    if not len(briefing.intruders(course)):
        return False
    friends = briefing.where([*filter(briefing.staff.fights, position.on_map(briefing.side))])
    theirs, ours = (terrain.apart(course.line, each).min(axis=1) for each in (through, friends))
    return bool(2 * (theirs < ours).sum() > len(course.line))


def _is_too_far(briefing: Briefing, operation: Operation, units: list[str]) -> bool:
    """Whether none of them could get there in the turns that are left, even unopposed."""
    position, times = briefing.position, briefing.courses[operation].times
    turns = min(operation.last_turn, briefing.staff.rules.last_turn(position)) - position.state.turn + 1
    mobility = [int(briefing.staff.is_mech(unit)) for unit in units]
    return bool((times[mobility, briefing.where(units)] > turns * _AT_BEST * TICKS).all())


def _dangers(plan: Plan, formations: Collection[str]) -> Iterator[Notice]:
    """A formation that is scattered is judged by its largest group."""
    forces, told = plan.forces, set[str]()
    position, staff = forces.position, forces.terrain.staff
    for formation, units, _ in sorted(forces.groups, key=lambda group: -len(group.units)):
        hexes = sorted({hex for unit in units if (hex := position.state.units[unit].hex)})
        if formation in told or formation not in formations or not hexes or not staff.manoeuvres(formation):
            continue
        told.add(formation)
        if (ways := _ways_home(plan, hexes)) <= _WAYS_OUT:
            kind: Kind = "endangered" if ways else "cut-off"
            yield Notice(formation, kind, position.say(f"notice.{kind}", formation=formation), tuple(hexes))


def _ways_home(plan: Plan, hexes: list[Hex]) -> int:
    """Those that share no hex which the enemy can reach in his next move, counted up to one too many."""
    position, terrain, side = plan.forces.position, plan.forces.terrain, plan.forces.side
    flags, overland = flags_with_friends(position, side).copy(), supply_tables(ground_of(position))[1]
    rear = np.asarray(terrain.printed["rear"])[position.scenario.sides.index(side)]
    for ways in range(_WAYS_OUT + 1):
        reach = search(overland, hexes, UNLIMITED, flags, SUPPLY_TOLLS)
        if not (is_home := rear[reach.indexes]).any():
            return ways
        home = position.map.hexes[reach.indexes[is_home][reach.index_costs[is_home].argmin()]]
        path = terrain.staff.at(reach.path(home)).tolist()
        if not (open_to_him := [at for at in path if plan.arrival[at] <= _WITHIN and not flags[at] & FRIEND]):
            break
        for at in open_to_him:
            flags[at] |= ENEMY
    return _WAYS_OUT + 1
