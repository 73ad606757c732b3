"""The goals by which a group could carry out a player's order. The search chooses among them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hexfront.ai.model.layout import ATTACK, HOLD, RELIEVE
from hexfront.ai.orders.briefing import STANCES, Briefing
from hexfront.ai.orders.course import Course
from hexfront.ai.staff import Indexes, Order
from hexfront.mechanics.supply import is_supplied
from hexfront.scenario.operations import Operation


def goal_of(briefing: Briefing, operation: Operation | None) -> int:
    """The model's number for an order's course, or 0 if it has none."""
    if operation is None or operation not in briefing.courses:
        return 0
    return len(briefing.terrain.places) + [*briefing.courses].index(operation)


def orders_for(
    briefing: Briefing, operation: Operation, units: Sequence[str], model: Any, group: int
) -> list[Order]:
    """The likeliest first. An attack may go for the places on its way.

    A `model` that has given its own orders has shared the places out, so that not all go for the first.
    An attack at all costs takes no notice of that, and neither pauses nor turns back.
    """
    terrain, position, goal = briefing.terrain, briefing.position, goal_of(briefing, operation)
    stance, course = STANCES[operation.stance], briefing.courses.get(operation)
    if not course or operation.order != "attack":
        return [Order(HOLD, goal, stance.tenacity / 1.5, 1 if course and course.is_line else 0.1)]
    if briefing.has_taken(operation):
        place = next(iter(np.flatnonzero(terrain.sites == course.end).tolist()), goal)
        return [Order(HOLD, place, stance.tenacity / 1.5)]
    here = [unit for unit in units if position.state.units[unit].hex]
    hexes, is_free = briefing.where(here), model is not None and operation.stance != "all-costs"
    ahead, others = _on_the_way(briefing, course, hexes) if here else ([], [])
    goals = [*ahead, goal, *others]
    if is_free and here:
        rates, usual = model["rate"][group], model["goal"][group]
        best = sorted(_in_sector(briefing, course, hexes), key=lambda at: (at != usual, -rates[at]))
        goals = [*dict.fromkeys([*best[:1], *ahead[:1], *best[1:3], goal])]
    pairs = sorted(np.ndindex(len(goals), len(stance.tempers)), key=sum)
    found = [Order(ATTACK, goals[each], *stance.tempers[temper]) for each, temper in pairs]
    if is_free and model["starving"] and 2 * sum(not is_supplied(position, u) for u in here) > len(here):
        found.insert(1, Order(RELIEVE, goal))
    if is_free and model["order"][group] == HOLD:  # it may pause to keep what it has taken
        held = int(model["goal"][group])
        if terrain.points[held] and course.away[terrain.sites[held]] <= course.width + 1:
            found.insert(2, Order(HOLD, held))
    return found


def _on_the_way(briefing: Briefing, course: Course, hexes: Indexes) -> tuple[list[int], list[int]]:
    """The enemy's objectives within two moves or so.

    The next two on the axis; and the nearest that has been passed, or lies between the boundaries.
    """
    terrain, sites, reached = briefing.terrain, briefing.terrain.sites, np.median(course.along[hexes])
    away = terrain.apart(sites, hexes).min(axis=1)
    wanted = np.isin(sites, briefing.prizes) & (away <= 2 * terrain.stride) & (course.outside[sites] < 0.5)
    on_axis = course.away[sites] <= course.width + 0.5
    is_ahead = on_axis & (course.along[sites] >= reached - course.width)
    is_bounded = bool(course.operation.left and course.operation.right)
    is_other = ~is_ahead & (on_axis | (is_bounded & (course.away[sites] <= terrain.stride)))
    ahead, others = (np.flatnonzero(wanted & each).tolist() for each in (is_ahead, is_other))
    return sorted(ahead, key=lambda at: course.along[sites[at]])[:2], sorted(others, key=away.item)[:1]


def _in_sector(briefing: Briefing, course: Course, hexes: Indexes) -> list[int]:
    """The enemy's objectives that its units may go to, but for those that they have left far behind."""
    sites, stride = briefing.terrain.sites, briefing.terrain.stride
    wanted = np.isin(sites, briefing.prizes) & (course.outside[sites] < 1.5)
    wanted &= course.along[sites] >= np.median(course.along[hexes]) - stride
    wanted &= course.away[sites] <= min(2 * stride, course.room)
    return [*np.flatnonzero(wanted).tolist()]
