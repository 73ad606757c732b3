"""What each formation was trying to do in a move, as facts to store."""

from statistics import mode

import numpy as np

from hexfront.ai.loading.forces import Group
from hexfront.ai.model.layout import ATTACK, FALL_BACK, LINE, RELIEVE, RESERVE, TICKS
from hexfront.ai.plan import Plan
from hexfront.ai.player import Computer, terrain_for
from hexfront.ai.roster import Intention
from hexfront.engine.events import Clock
from hexfront.engine.match import Match
from hexfront.engine.seat import Player, Seat

_PLAIN = {RELIEVE: "relieving", FALL_BACK: "falling-back", RESERVE: "in-reserve"}
_HELD_FROM = 2
"""The hexes within which a formation holds a place, and does not only cover it."""


def intentions(player: Player, seat: Seat, after: Match) -> tuple[Intention, ...]:
    """Those of the move that an action has ended, if any. Told sooner, they would give the move away."""
    if not isinstance(player, Computer) or seat.stands_in:
        return ()
    staff, segments = terrain_for(seat.rules).staff, after.scenario.sequence.segments
    begun = {segments[event.segment].step.id for event in after.record.entry.events if type(event) is Clock}
    # Where units get their posts anew, the step in which the groups get their orders comes before the move.
    moved = not staff.placing or seat.position.segment.step.id not in staff.ordering
    goes_on = staff.is_moving(after.position, seat.side) and begun.isdisjoint(staff.ordering)
    if not (begun and moved and staff.is_moving(seat.position, seat.side)) or goes_on:
        return ()
    return described(plan) if (plan := player.opening_plan(seat)) else ()


def described(plan: Plan) -> tuple[Intention, ...]:
    """A formation that is scattered is described by its largest group."""
    found: dict[str, Intention] = {}
    for group in sorted(plan.forces.groups, key=lambda group: -len(group.units)):
        if group.formation not in found and (intention := _of(plan, group)):
            found[group.formation] = intention
    return tuple(found[id] for id in plan.forces.position.scenario.formations if id in found)


def _of(plan: Plan, group: Group) -> Intention | None:
    position, terrain = plan.forces.position, plan.forces.terrain
    tasks = {unit: plan.tasks[unit] for unit in group.units if unit in plan.tasks}
    own = tuple(unit for unit in tasks if _is_in(plan, unit, group.formation))
    if not own:
        return None
    order, posts = plan.orders[own[0]], terrain.staff.at([task.hex for task in tasks.values()])
    targets, way = [task.target for task in tasks.values() if task.target], terrain.distance[0, order.goal]
    nearer = way[posts].sum() < way[terrain.staff.at([*map(position.hex_of, tasks)])].sum()
    away, place = terrain.apart(posts, terrain.sites[[order.goal]]).min(), terrain.places[order.goal]
    if order.kind in _PLAIN:
        doing = _PLAIN[order.kind]
    elif targets and (order.kind != ATTACK or not terrain.points[order.goal]):
        doing, place = "attacking-near" if plan.attacking else "counter-attacking", mode(targets)
    elif order.kind == LINE:
        doing, place = "in-line", position.map.hexes[terrain.middle(tuple(t.hex for t in tasks.values()))]
    elif not terrain.points[order.goal]:
        doing = "raiding" if order.kind == ATTACK else "guarding-supply"
    elif order.kind == ATTACK:
        on_the_way = "attacking" if targets else "advancing" if nearer else "halted"
        doing = "storming" if place in targets else on_the_way if away else "taking"
    elif away <= _HELD_FROM:
        doing = "holding"
    else:
        doing = "moving-up" if nearer and np.median(plan.arrival[posts]) > TICKS else "covering"
    return Intention(group.formation, doing, place, own, not terrain.staff.manoeuvres(group.formation))


def _is_in(plan: Plan, unit: str, formation: str) -> bool:
    """As printed, so that to see the unit is to see the formation."""
    position = plan.forces.position
    above: str | None = position.counters[unit].formation
    while above and above != formation:
        above = position.scenario.formations[above].parent
    return above == formation
