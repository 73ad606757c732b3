"""The computer player, at each of its levels."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from hexfront.ai.answers import answer
from hexfront.ai.fitted import Fitted, read_fitted
from hexfront.ai.loading.forces import Forces
from hexfront.ai.loading.running import weights_for
from hexfront.ai.loading.terrain import Terrain
from hexfront.ai.model.layout import POSTS
from hexfront.ai.model.weights import Weights
from hexfront.ai.orders.briefing import Briefing
from hexfront.ai.plan import Plan
from hexfront.ai.question import Desk, Question
from hexfront.ai.search import Effort
from hexfront.ai.staff import Posts, Staff, staff_for
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.engine.play import Position
from hexfront.engine.rules import Rules
from hexfront.engine.seat import Seat
from hexfront.mechanics.combat.attack import Attackers, Combat
from hexfront.mechanics.movement.routes import SPENT
from hexfront.scenario.orders import NO_ORDERS

LEVELS = {
    "greedy": Effort(),
    "colonel": Effort(),
    "general": Effort(candidates=8, trials=(3, 4)),
    "marshal": Effort(candidates=12, trials=(12, 20, 30), every_core=True),
}
_SHORT_SIGHTED = Weights(
    block=1e-3, pocket=1e-3, exposure=1e-3, risk=0.05, beyond=1e-3, hemming=1e-3, manning=0, crossing=0
)
"""`greedy` is not fitted, and gives no thought to what the enemy may do."""


@lru_cache(maxsize=8)
def terrain_for(rules: Rules) -> Terrain:
    return Terrain(staff_for(rules))


@lru_cache(maxsize=32)
def desk_for(rules: Rules, level: str) -> Desk:
    terrain, fitted = terrain_for(rules), read_fitted(rules.scenario)
    if level == "greedy":
        fitted = fitted._replace(weights=weights_for(_SHORT_SIGHTED, _SHORT_SIGHTED))
    return Desk(
        terrain.staff, terrain, fitted, LEVELS[level].for_size(len(terrain.counters.number), terrain.size)
    )


def thinned(posts: dict[str, list[Posts]], scale: int) -> dict[str, list[Posts]]:
    """If there are more than the model has room for, every second one of each kind, or every third."""
    lengths = [len(choice.hexes) for choices in posts.values() for choice in choices]
    every = 1 + sum(lengths) // (POSTS * scale // 2 - len(lengths))
    if every == 1:
        return posts
    return {
        unit: [
            Posts(way, hexes[::every], np.broadcast_to(bonus, hexes.shape)[::every])
            for way, hexes, bonus in choices
        ]
        for unit, choices in posts.items()
    }


def _posts(forces: Forces, units: list[str]) -> dict[str, list[Posts]]:
    """A unit that the player has moved stays where it is, and may be joined in an attack."""
    position, staff, spent = forces.position, forces.terrain.staff, SPENT.all(forces.position.state)
    posts = {unit: staff.posts(position, unit)[: 1 if unit in spent else None] for unit in units}
    if forces.briefing.changes.posts:
        posts = {unit: forces.briefing.pinned(unit, posts[unit]) for unit in units}
    return thinned(posts, forces.terrain.scale)


def _at_work(seat: Seat, desk: Desk) -> frozenset[str]:
    """The units that are left to their work. An order comes before digging, but not before a bridge."""
    staff, position = desk.staff, seat.position
    told = Briefing(desk.terrain, position, seat.side, seat.orders).is_told
    digging = () if seat.is_highest else staff.at_work(position, seat.side)
    return staff.at_work(position, seat.side, digging=False).union(unit for unit in digging if not told(unit))


def _within_orders(q: Question[Decision]) -> Question[Decision]:
    """Without what the player's orders forbid and can be declined: some attacks, and work for the resting."""
    if q.orders == NO_ORDERS or q.staff.is_moving(q.position, q.side):
        return q
    briefing, is_combat = q.briefing, isinstance(q.decision, Combat | Attackers)
    q.withheld |= (briefing.resting | briefing.idle) if is_combat else briefing.resting
    if DONE in q.actions and not isinstance(q.decision, q.staff.allotments):
        barred = briefing.resting.union(briefing.changes.spared if is_combat else ())
        q.actions = [action for action in q.actions if action.target not in barred]
    return q


class Computer:
    """It knows the game only as its seat shows it.

    A plan is made from the position in which the move opened, and an answer from that plan and the position
    in hand. So what it remembers only saves work, and a reopened game goes on as it would have.
    """

    def __init__(self, level: str = "general", fitted: Fitted | None = None) -> None:
        self.level, self._fitted = level, fitted
        """Other weights than the game's own, for fitting them."""
        self._is_hasty = level == "greedy"
        """Whether it surveys the map only as a move or a combat phase opens, and not for every choice."""
        self._seen: object = None
        self._openings: list[object] = [None, None]
        """The entries at which the groups last got their orders, and the units their posts."""
        self._told: object = None
        """The orders and the units that it had, when it last answered."""
        self._plans: dict[tuple[object, ...], Plan | None] = {}
        self._looks: dict[str | None, object] = {}
        """The entry at which each side first had to decide, in the move or the combat phase in hand."""
        self._sights: dict[tuple[object, str], Position] = {}
        """Some of those positions, which would otherwise be replayed."""

    def choose(self, seat: Seat) -> Action:
        actions = seat.legal_actions()
        question = self.question(seat)
        return actions[0] if len(actions) == 1 else answer(question)

    def question(self, seat: Seat) -> Question[Decision]:
        desk, position, actions = desk_for(seat.rules, self.level), seat.position, seat.legal_actions()
        desk, withheld = desk._replace(fitted=self._fitted) if self._fitted else desk, seat.withheld
        if seat.stands_in:
            actions = tuple(desk.staff.sparing(position, seat.decision, actions)) or actions
            withheld |= _at_work(seat, desk)
        self._catch_up(seat, desk.staff)
        question = Question(
            desk,
            position,
            seat.decision,
            actions,
            partial(self._plan, seat, desk, withheld),
            withheld,
            seat.orders,
            partial(self._survey, seat, desk, withheld) if self._is_hasty else None,
        )
        return question if seat.orders is NO_ORDERS else _within_orders(question)

    def opening_plan(self, seat: Seat) -> Plan | None:
        """The first plan for the move in hand. Any later one is only for the units that have yet to move."""
        question = self.question(seat)
        return next(self._plans_in_hand(seat, question.desk, question.withheld), None)

    def _catch_up(self, seat: Seat, staff: Staff) -> None:
        is_settled = self._openings[1] and seat.side in self._looks and not seat.stands_in
        if is_settled and (newest := seat.one_after(self._seen)):
            self._seen, self._told = newest, (seat.orders, seat.withheld)
            return
        entries = [*seat.since(self._seen)]
        retold, self._told = self._told != (told := (seat.orders, seat.withheld)), told
        if seat.stands_in and retold:
            self._seen, self._plans = None, {}
            entries = [*seat.since(None)]
        if not entries:
            return
        newest = entries[0][0]
        follows = seat.follows(self._seen)
        ordered, placed = self._openings if follows else (None, None)
        looks, before = (self._looks, self._seen) if follows else ({}, None)
        for mark, side, steps in reversed(entries):
            ordered = mark if staff.ordering.intersection(steps) else ordered
            placed = mark if mark is ordered or staff.placing.intersection(steps) else placed
            if mark is placed or staff.attacking.intersection(steps):
                looks = {}
            elif before:
                looks.setdefault(side, before)
            before = mark
        # A person may have given orders since the move opened, and a made-up game has no record of that.
        interrupted = not follows or any(side == seat.side for _, side, _ in entries[:-1])
        now = newest if staff.is_moving(seat.position, seat.side) else None
        if seat.withheld and follows and ordered and ordered is self._openings[0]:
            # The player has moved only their own units, so the staff's keep their orders.
            placed = now if interrupted and now else placed
        elif (seat.stands_in and interrupted) or not placed:
            ordered = placed = now
        self._seen, self._openings, self._looks = newest, [ordered, placed], looks
        marks = ordered, placed, newest, *looks.values()
        self._plans = {key: plan for key, plan in self._plans.items() if key[0] in marks}
        self._sights = {key: sight for key, sight in self._sights.items() if key[0] in marks}
        self._sights[newest, seat.side] = seat.position

    def _position_at(self, seat: Seat, mark: object) -> Position:
        return self._sights.get((mark, seat.side)) or seat.position_at(mark)

    def _plan(self, seat: Seat, desk: Desk, withheld: frozenset[str]) -> Plan | None:
        latest = self._plans.get((self._openings[1], seat.side, withheld))
        return latest or [None, *self._plans_in_hand(seat, desk, withheld)][-1]

    def _plans_in_hand(self, seat: Seat, desk: Desk, withheld: frozenset[str]) -> Iterator[Plan]:
        plan: Plan | None = None
        for mark in filter(None, dict.fromkeys(self._openings)):
            if (key := (mark, seat.side, withheld)) not in self._plans:
                self._plans[key] = self._new_plan(seat, desk, withheld, mark, plan)
            if found := self._plans[key]:
                yield (plan := found)

    def _new_plan(
        self, seat: Seat, desk: Desk, withheld: frozenset[str], mark: object, earlier: Plan | None
    ) -> Plan | None:
        if (mark, seat.side) not in self._sights and seat.is_enemys(mark):
            return None  # which spares replaying the turn
        position, staff = self._position_at(seat, mark), desk.staff
        units = [u for u in staff.movers(position, seat.side) if staff.fights(u) and u not in withheld]
        if not units:
            return None
        if earlier and earlier.survey:
            later = earlier.forces.later(position, seat.orders)
            if later.faces_same_enemy(earlier.forces) and later.number.keys() >= {*units}:
                return Plan(later, desk.fitted, _posts(later, units), earlier.orders, survey=earlier.survey)
        forces = Forces(desk.terrain, position, seat.side, orders=seat.orders)
        effort = desk.effort if mark is self._openings[0] else Effort()
        orders = earlier.orders if earlier else {}
        return Plan(forces, desk.fitted, _posts(forces, units), orders, effort, is_kept=self._is_hasty)

    def _survey(self, seat: Seat, desk: Desk, withheld: frozenset[str]) -> Plan:
        """A plan from the position in which the side first had to decide, in this move or combat phase."""
        mark, plan = self._looks.get(seat.side, self._seen), self._plan(seat, desk, withheld)
        if opening := self._plans.get((mark, seat.side, withheld)):
            return opening
        if not (survey := self._plans.get(key := (mark, seat.side, withheld, "survey"))):
            position = self._position_at(seat, mark)
            if plan:
                forces = plan.forces.later(position, seat.orders)
            else:
                forces = Forces(desk.terrain, position, seat.side, orders=seat.orders)
            orders = plan.orders if plan else {}
            survey = self._plans[key] = Plan(forces, desk.fitted, {}, orders, is_kept=True)
        return survey
