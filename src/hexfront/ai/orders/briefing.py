"""What a side's orders ask of each unit in one position, in the terms that the model plans in.

An order becomes `goals` for each of its groups, and a bonus for each post that a unit could take. Within
that, the model's own judgement picks the hexes and the attacks.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfront.ai.loading.terrain import Terrain
from hexfront.ai.model.layout import TICKS
from hexfront.ai.orders.course import BESIDE, Course, course_of
from hexfront.ai.staff import Indexes, Numbers, Posts, Way
from hexfront.board.grid import Hex
from hexfront.engine.play import Position
from hexfront.engine.state import CONTROL
from hexfront.mechanics.supply import is_supplied
from hexfront.record.commanders import commanders_of
from hexfront.scenario.operations import Operation
from hexfront.scenario.orders import Orders


class Stance(NamedTuple):
    """What a stance means. Costs are in hexes by which a unit would rather be short of its place."""

    tempers: tuple[tuple[float, float], ...]
    """The daring and the care that an attack may be made with, the usual ones first."""
    depth: int
    """The hexes behind a line from which it may be held."""
    tenacity: float
    """What ground is worth against losses, to a unit that holds it."""
    clearance: int
    """The hexes that a unit on the march keeps from the enemy."""
    thrift: float
    """The cost of a way of moving that tires or exposes a unit, for each point of its price."""
    margin: float = 0
    """How many times the harm that it risks an attack must promise, whatever the prize."""


STANCES = {
    "cautious": Stance(((0.3, 1), (0.3, 3)), depth=1, tenacity=0.3, clearance=3, thrift=8, margin=3),
    "normal": Stance(((1, 1), (3, 0.4), (2, 1), (0.6, 4)), depth=0, tenacity=1.5, clearance=2, thrift=4),
    "all-costs": Stance(((4, 0.4), (8, 0.2), (3, 1)), depth=0, tenacity=8, clearance=0, thrift=0.3),
}
_FIRMNESS = 0.5
"""The victory points that the first hex of disobedience costs."""
_PUSH = 0.05
"""And those that a move along its axis is worth to an attacker, on top of the model's own."""
_NEVER = 1e4


class Briefing:
    def __init__(self, terrain: Terrain, position: Position, side: str, orders: Orders) -> None:
        self.terrain, self.staff, self.position, self.side = terrain, terrain.staff, position, side
        self.given, self.changes = orders.on(position.state.turn), orders.changes_on(position.state.turn)
        self._covering = commanders_of(position, {**self.given}, None) if self.given else {}
        self._costs: dict[tuple[Operation, int], Numbers] = {}
        self.courses = {each: course_of(terrain, each) for each in self.given.values() if each.hexes}

    def operation(self, unit: str) -> Operation | None:
        """That of its own formation, or else of the nearest above it that has one."""
        return self._covering[self.staff.ordered_by(self.position, unit)] if self.given else None

    def is_told(self, unit: str) -> bool:
        return bool(self.operation(unit) or self.sent_to(unit))

    @cached_property
    def troops(self) -> dict[Operation, list[str]]:
        """The fighting units on the map that each order covers."""
        found: dict[Operation, list[str]] = {each: [] for each in self.given.values()}
        for unit in self.position.on_map(self.side) if self.given else ():
            if self.staff.fights(unit) and (operation := self.operation(unit)):
                found[operation].append(unit)
        return found

    @cached_property
    def enemies(self) -> Indexes:
        position = self.position
        return self.where([*filter(self.staff.fights, position.on_map(position.scenario.enemy(self.side)))])

    @cached_property
    def gap(self) -> Numbers:
        """The hexes from each to the nearest enemy."""
        return self.terrain.hexes_from(self.position.map.hexes[at] for at in self.enemies.tolist())

    def where(self, units: Sequence[str]) -> Indexes:
        return self.staff.at([*map(self.position.hex_of, units)])

    # What an order means just now

    def has_taken(self, operation: Operation) -> bool:
        """Whether an attack has reached its objective: it is there, or beside friends who are."""
        course, position, hex = self.courses[operation], self.position, operation.hexes[-1]
        holders = {position.counters[unit].side for unit in position.stack(hex)}
        is_own = holders == {self.side} or (not holders and CONTROL.get(position.state, hex) == self.side)
        return is_own and bool((course.from_end[self._hexes[operation]] <= 1).any())

    def is_advancing(self, unit: str) -> bool | None:
        """None if it has no order."""
        operation = self.operation(unit)
        return (operation.order == "attack" and not self.has_taken(operation)) if operation else None

    def tenacity(self, unit: str) -> float:
        """What the ground that it stands on is worth to it, against the usual."""
        if not (operation := self.operation(unit)):
            return 1
        if operation.order == "attack":
            return STANCES[operation.stance].tenacity / STANCES["normal"].tenacity
        is_posted = operation.order in ("hold", "fall-back") and self.is_in_place(unit)
        return STANCES[operation.stance].tenacity if is_posted else 0.3

    def margin(self, unit: str) -> float:
        return STANCES[operation.stance].margin if (operation := self.operation(unit)) else 0

    def is_in_place(self, unit: str) -> bool:
        """Whether it is on its line or close behind it, or near where it is to go or wait."""
        operation, (here,) = self.operation(unit), self.where([unit])
        if not operation or not (course := self.courses.get(operation)):
            return True
        if course.is_line:
            return bool(course.from_line[here] <= BESIDE and not course.forward[here])
        return bool(
            course.from_end[here] <= self._radius(operation) + 1 + BESIDE * (not self.staff.fights(unit))
        )

    def has_a_place(self, unit: str) -> bool:
        """Whether it has been told where to be. A gun or an HQ that has troops of its own goes with them."""
        if self.sent_to(unit):
            return True
        if not (operation := self.operation(unit)) or operation.order in ("attack", "hold"):
            return False
        staff, formation = self.staff, self.staff.commander(self.position, unit)
        has_troops = any(staff.commander(self.position, each) == formation for each in self.troops[operation])
        return staff.fights(unit) or not (has_troops and staff.manoeuvres(formation))

    def is_wanted_by_another(self, unit: str, formation: str) -> bool:
        """Whether a unit stands on the objective or the line of another order than a formation's."""
        (here,) = self.where([unit])
        return any(
            course.from_line[here] == 0 if course.is_line else course.end == here
            for operation, course in self.courses.items()
            if operation != self._covering[formation] and (course.is_line or operation.order == "attack")
        )

    def is_travelling(self, unit: str) -> bool:
        """Whether it has a place to get to, and not by fighting."""
        if post := dict(self.changes.posts).get(unit):
            return post != self.position.hex_of(unit)
        operation = self.operation(unit)
        if operation and operation.order == "fall-back":
            return bool(self.courses[operation].forward[self.where([unit])[0]])
        return bool(operation and operation.order not in ("attack", "hold") and not self.is_in_place(unit))

    @cached_property
    def resting(self) -> frozenset[str]:
        if all(each.order != "rest" for each in self.given.values()):
            return frozenset()
        own = self.position.on_map(self.side)
        return frozenset(u for u in own if (operation := self.operation(u)) and operation.order == "rest")

    # Posts

    def pinned(self, unit: str, posts: list[Posts]) -> list[Posts]:
        """Only the hex that the player has chosen for it, if it can get there."""
        if not (hex := dict(self.changes.posts).get(unit)):
            return posts
        at = self.staff.at([hex])
        return [Posts(way, at) for way, hexes, _ in posts if at[0] in hexes] or posts

    def shaped(self, unit: str, posts: Sequence[Posts]) -> Sequence[Posts]:
        """A unit's posts with what its order makes of them. Those it cannot attack from keep their order."""
        operation, post = self.operation(unit), self.sent_to(unit)
        if not (operation or post):
            return posts
        if post or (operation and not self.is_advancing(unit)):
            costs = [self.cost(unit, hexes, way) for way, hexes, _ in posts]
            least = min(cost.min(initial=_NEVER) for cost in costs)
            # Nor is it to leave its place for an objective that happens to be empty.
            lures = (3 * np.isin(hexes, self.prizes) for _, hexes, _ in posts)
            bonuses = [
                self._price((c - least) + lure * (c > least)) for c, lure in zip(costs, lures, strict=True)
            ]
        else:
            bonuses = [self._urge(unit, hexes) for _, hexes, _ in posts]
        weighed = [each._replace(bonus=each.bonus + more) for each, more in zip(posts, bonuses, strict=True)]
        return [part for each in weighed for part in self._restrained(unit, each)]

    @cached_property
    def prizes(self) -> Indexes:
        """The hexes of the objectives that are the enemy's."""
        terrain, control = self.terrain, CONTROL.all(self.position.state)
        theirs = [control.get(hex) != self.side for hex in terrain.places]
        return np.asarray(terrain.sites[(terrain.points > 0) & theirs])

    def sent_to(self, unit: str) -> str | None:
        """The hex that the player has chosen for it, during a move."""
        return dict(self.changes.posts).get(unit) if self.changes.posts and self._is_moving else None

    @cached_property
    def _is_moving(self) -> bool:
        return self.staff.is_moving(self.position, self.side)

    @cached_property
    def _hexes(self) -> dict[Operation, Indexes]:
        return {operation: self.where(units) for operation, units in self.troops.items()}

    def _price(self, hexes: Numbers) -> Numbers:
        """The model may talk a unit out of one hex, but the greatest prize on the map not out of three."""
        beyond = np.minimum(hexes - 1, 9).clip(0) ** 2
        return np.asarray(-_FIRMNESS * (hexes + beyond * max(1, self.terrain.points.max())))

    def _urge(self, unit: str, hexes: Indexes) -> Numbers:
        """For an attacker: along the axis, not far from it, and within the boundaries."""
        operation = self.operation(unit)
        assert operation is not None
        course, (here,) = self.courses[operation], self.where([unit])
        times = course.times[int(self.staff.is_mech(unit))]
        # One that is too far out already may stay so, but goes no further.
        astray = (course.outside[hexes] - max(1, course.outside[here])).clip(0)
        astray += (course.away[hexes] - max(course.room, course.away[here])).clip(0)
        return np.asarray(_PUSH * (times[here] - times[hexes]) / TICKS + self._price(astray))

    def cost(self, unit: str, hexes: Indexes, way: Way = Way()) -> Numbers:  # noqa: B008 - it is immutable
        """How far each hex is from what a unit has been told, unless that is to attack."""
        terrain, mech, operation = self.terrain, self.staff.is_mech(unit), self.operation(unit)
        if post := self.sent_to(unit):
            at = self.position.map.index[post]
            return np.asarray(3 * (hexes != at) + terrain.way_to(at, mech, hexes) + way.price)
        assert operation is not None
        stance, course, gap = STANCES[operation.stance], self.courses.get(operation), self.gap[hexes]
        in_column = way.defence < 1 or not way.attack
        cost = stance.thrift * way.price + in_column * bool(way.price) * (stance.clearance + 1 - gap).clip(0)
        if course and course.is_line:
            return np.asarray(cost + self._from_line(unit, course, hexes))
        to_go = self._to_go(operation, self._radius(operation))[int(mech), hexes] if course else 0
        if operation.order == "attack":
            return np.asarray(cost + to_go + 0.5 * (hexes != self.courses[operation].end))
        if operation.order == "move":
            off_centre = 0.3 * self.courses[operation].from_end[hexes].clip(0, 3)
            return np.asarray(cost + to_go + off_centre + 2 * (stance.clearance - gap).clip(0) * (to_go > 0))
        # A reserve stands back, and a unit that is to rest moves only to get out of the fight.
        is_resting, walked = operation.order == "rest", terrain.apart(self.where([unit]), hexes)[0]
        crowded = 3 * (max(2, stance.clearance + (not is_resting)) - gap).clip(0)
        settled = (walked > 0) * 1.5 * self.is_in_place(unit) + (0 if course else 0.5 * walked)
        return np.asarray(cost + to_go + crowded + settled)

    def _radius(self, operation: Operation) -> int:
        """The hexes round a place that have room for an order's units, with some to spare."""
        return max(1, round((len(self.troops[operation]) / 3) ** 0.5))

    def _to_go(self, operation: Operation, radius: int) -> Numbers:
        if (operation, radius) not in self._costs:
            self._costs[operation, radius] = self.courses[operation].to_go(radius)
        return self._costs[operation, radius]

    def _from_line(self, unit: str, course: Course, hexes: Indexes) -> Numbers:
        """Each unit has its stretch of the line, in the order in which they stand."""
        operation = course.operation
        depth = STANCES[operation.stance].depth + BESIDE * (not self.staff.fights(unit))
        cost = (course.from_line[hexes].clip(0, BESIDE + 1) - depth).clip(0) + course.outside[hexes].clip(
            0, 2
        )
        cost += self._to_go(operation, BESIDE + 1)[int(self.staff.is_mech(unit)), hexes]
        cost += course.forward[hexes].clip(0, 2) * (1 + depth)
        if unit in (stretches := self._stretches[operation]):
            stretch = course.length / len(stretches)
            astray = np.abs(course.along[hexes] - (stretches[unit] + 0.5) * stretch) - stretch / 2 - 0.5
            cost += 0.4 * astray.clip(0)
        return np.asarray(cost)

    @cached_property
    def _stretches(self) -> dict[Operation, dict[str, int]]:
        found = {}
        for operation, course in self.courses.items():
            units = [unit for unit in self.troops[operation] if self.position.counters[unit].move]
            ranks = np.argsort(course.along[self.where(units)], kind="stable").tolist()
            found[operation] = {units[at]: rank for rank, at in enumerate(ranks)}
        return found

    def _restrained(self, unit: str, posts: Posts) -> list[Posts]:
        """Parted into those from which it may attack, and the rest."""
        way, hexes, bonus = posts
        if not way.attack or (may := self.may_attack(unit, hexes)).all():
            return [posts]
        bonus = np.broadcast_to(bonus, hexes.shape)
        is_bound = self.staff.must_attack(way) * (hexes != self.where([unit])[0]) * (self.gap[hexes] <= 1)
        idle = Posts(way._replace(attack=0), hexes[~may], (bonus - _NEVER * is_bound)[~may])
        return [idle, Posts(way, hexes[may], bonus[may])] if may.any() else [idle]

    def may_attack(self, unit: str, hexes: Indexes) -> NDArray[np.bool_]:
        """From each hex."""
        if not self.operation(unit):
            return np.ones(len(hexes), bool)
        return np.asarray(np.isin(self.terrain.around[hexes], self._targets(unit)).any(axis=1))

    def spared(self, posts: Mapping[str, Sequence[Posts]]) -> list[Hex]:
        """The enemy's hexes that the player has spared, or that no unit within reach is to attack."""
        if not self.given:
            return [*self.changes.spared]
        wanted = np.zeros(self.terrain.size + 1, bool)
        for unit, choices in posts.items():
            reach = self.terrain.around[np.concatenate([choice.hexes for choice in choices])]
            wanted[np.intersect1d(reach, self._targets(unit))] = True
        return [*self.changes.spared, *(self.position.map.hexes[at] for at in self.enemies if not wanted[at])]

    def _targets(self, unit: str) -> Indexes:
        """Only an attack attacks, but for a line that is broken into and a unit that is cut off."""
        if not (operation := self.operation(unit)):
            return self.enemies
        if self.is_advancing(unit):
            # Along a drawn axis the posts are bounded already, and its flanks have to be cleared too.
            course = self.courses[operation]
            return self.enemies if course.length else self._in_the_way(unit, course)
        if operation.order == "hold" and operation.stance != "cautious":
            return self.intruders(self.courses[operation])
        is_trapped = operation.order in ("fall-back", "move") and not is_supplied(self.position, unit)
        return self.enemies[: None if is_trapped and not self.is_in_place(unit) else 0]

    def _in_the_way(self, unit: str, course: Course) -> Indexes:
        """For an attack toward one hex: the enemy's hexes round it, within its boundaries or on the way.

        In a move, that way is from the middle of the unit and its neighbours. Afterwards it is any way
        that leads no further from the objective than they stand.
        """
        apart, at, friends = self.terrain.apart, self.enemies, self._hexes[course.operation]
        here = self.where([unit])
        near = np.union1d(here, friends[apart(here, friends)[0] <= 2 * BESIDE])
        if self._is_moving:
            middle = near[[apart(near, near).sum(axis=1).argmin()]]
            nearer = course.from_line[near].mean() - course.from_line[at]
            wanted = (nearer > 0) & (apart(middle, at)[0] - nearer <= BESIDE)
        else:
            wanted = ((apart(near, at) == 1) & (course.from_line[near, None] >= course.from_line[at])).any(0)
        wanted |= course.from_line[at] <= 1
        if course.operation.left and course.operation.right:
            wanted |= course.outside[at] < 0.5
        return np.asarray(at[wanted])

    @cached_property
    def idle(self) -> frozenset[str]:
        """The troops that may not attack from where they stand."""
        troops = (unit for units in self.troops.values() for unit in units)
        return frozenset(unit for unit in troops if not self.may_attack(unit, self.where([unit]))[0])

    def intruders(self, course: Course) -> Indexes:
        """The enemy's hexes on a line and close behind it, but not round its ends."""
        at = self.enemies
        abreast = (course.along[at] > 0) & (course.along[at] < course.length)
        return np.asarray(at[(course.from_line[at] <= BESIDE * abreast) & (course.forward[at] == 0)])
