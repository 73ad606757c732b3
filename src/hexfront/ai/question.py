"""One decision, with all that an answer to it may draw on."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from hexfront.ai.fitted import Fitted
from hexfront.ai.loading.forces import Forces
from hexfront.ai.loading.muster import muster_of
from hexfront.ai.loading.operations import appeal
from hexfront.ai.loading.terrain import Terrain
from hexfront.ai.model.survey import is_attacking
from hexfront.ai.orders.briefing import Briefing
from hexfront.ai.plan import Plan, Prices
from hexfront.ai.search import Effort
from hexfront.ai.staff import Indexes, Numbers, Order, Posts, Staff
from hexfront.board.grid import Hex
from hexfront.engine.decisions import Action, Decision
from hexfront.engine.memory import BOXES
from hexfront.engine.play import Position
from hexfront.scenario.orders import NO_ORDERS, Orders

D = TypeVar("D", bound=Decision, covariant=True)
_ON_MAP = frozenset({BOXES})


class Desk(NamedTuple):
    """What a player has for a scenario, whatever the position."""

    staff: Staff
    terrain: Terrain
    fitted: Fitted
    effort: Effort


class Question(Generic[D]):
    """`plan` gives the plan for the side's move, if one is in hand. `withheld` units are to be left alone.

    A player that does not survey the map for every choice has a `survey`: the plan that it last did so for.
    """

    def __init__(
        self,
        desk: Desk,
        position: Position,
        decision: D,
        actions: Sequence[Action],
        plan: Callable[[], Plan | None],
        withheld: frozenset[str] = frozenset(),
        orders: Orders = NO_ORDERS,
        survey: Callable[[], Plan] | None = None,
    ) -> None:
        self.orders, self.survey, self.withheld = orders, survey, withheld
        self.desk, self.staff, self.terrain = desk, desk.staff, desk.terrain
        self.position, self.state, self.decision, self.actions = position, position.state, decision, actions
        self.side, self.enemy = decision.side, position.scenario.enemy(decision.side)
        self._plan = plan

    @property
    def is_hasty(self) -> bool:
        return self.survey is not None

    def at(self, position: Position) -> "Question[D]":
        """The same player's view of an earlier position."""
        return Question(
            self.desk, position, self.decision, (), self._plan, self.withheld, self.orders, self.survey
        )

    def with_verb(self, verb: str) -> list[Action]:
        return [action for action in self.actions if action.verb == verb]

    def first_of(self, *wishes: Action) -> Action:
        """The first that is on offer, or failing that any."""
        for wish in wishes:
            if wish in self.actions:
                return wish
        return self.actions[0]

    def hexes(self, actions: Iterable[Action]) -> Indexes:
        return self.staff.at([action.target for action in actions])

    def where(self, units: Iterable[str]) -> Indexes:
        return self.staff.at([self.position.hex_of(unit) for unit in units])

    def attack(self, unit: str) -> int:
        return self.position.counters[unit].attack_at(self.state.units[unit].steps)

    def defence(self, unit: str) -> int:
        return self.position.counters[unit].defence_at(self.state.units[unit].steps)

    def troops(self, side: str) -> list[str]:
        return self.position.memo(
            ("troops", side), lambda: [*filter(self.staff.fights, self.position.on_map(side))], _ON_MAP
        )

    def held(self, side: str) -> Indexes:
        """The hexes that a side's troops stand in."""

        def find() -> Indexes:
            return self.staff.at(sorted({*map(self.position.hex_of, self.troops(side))}))

        return self.position.memo(("held", side), find, self.terrain.armies[side])

    def gap(self, hexes: Indexes) -> Numbers:
        """The hexes from each to the nearest enemy."""
        return self._gaps[hexes]

    @cached_property
    def _gaps(self) -> Numbers:
        def spread() -> Numbers:
            return self.terrain.hexes_from({*map(self.position.hex_of, self.troops(self.enemy))})

        return self.position.memo(("gap", self.enemy), spread, self.terrain.armies[self.enemy])

    def appeal(self, formation: str) -> Numbers:
        """Of each place, by the formation's operation orders."""
        return appeal(self.terrain, formation, self.state.turn, True)

    def gap_of(self, unit: str) -> float:
        return float(self._gaps[self.position.map.index[self.position.hex_of(unit)]])

    @cached_property
    def plan(self) -> Plan:
        """The plan for the move in hand. Without one, a plan that only reads the position."""
        return self._plan() or self._reading

    @cached_property
    def attacking(self) -> bool:
        """Whether the side is on the offensive. Between moves it is judged as the model would, without it."""
        if plan := self._plan():
            return plan.attacking
        position, initiative = self.position, self.staff.initiative(self.state.turn)
        first, second = muster_of(self.terrain, position).strengths
        return is_attacking(position.scenario.sides.index(self.side), first * initiative, second)

    @cached_property
    def prices(self) -> Prices:
        """Those of the `plan`."""
        if plan := self._plan():
            return Prices(plan.weights, plan.future)
        return Prices.of(self.terrain, self.desk.fitted, self.position, self.side)

    def advances(self, unit: str) -> bool:
        """Whether a unit wants the bridges left standing: by its order, or else as its side does."""
        operation = self.briefing.operation(unit)
        return operation.order in ("attack", "move") if operation else self.attacking

    def advances_at(self, hex: Hex) -> bool:
        """The same for the side's troops that are nearest a hex."""
        troops = self.troops(self.side) if self.briefing.given else ()
        nearest = min(
            troops, key=lambda u: self.position.map.distance(hex, self.position.hex_of(u)), default=""
        )
        return self.advances(nearest) if nearest else self.attacking

    def replan(self, posts: Mapping[str, Sequence[Posts]], spared: Collection[Hex] = ()) -> Plan:
        """For some units, with the rest where they now stand and the orders as they were given."""
        if self.survey:
            earlier = self.survey()
            forces = earlier.forces.later(self.position, self.orders)
            if forces.number.keys() >= posts.keys():
                return Plan(forces, self.desk.fitted, posts, spared=spared, survey=earlier.survey)
        plan = self._plan()
        orders: Mapping[str, Order] = plan.orders if plan else {}
        return Plan(self.forces, self.desk.fitted, posts, orders, spared=spared)

    def best(self, unit: str, *posts: Posts) -> Hex:
        """Of its own hex and these posts, unless the first of them is its own hex."""
        return self.replan({unit: posts}).tasks[unit].hex

    @cached_property
    def asker(self) -> Hashable:
        """All that an answer rests on besides the position, whose memory other players may share."""
        return self.side, self.withheld, self.orders, self.desk.fitted.weights.tobytes(), self._plan()

    @property
    def forces(self) -> Forces:
        position, side, orders = self.position, self.side, self.orders
        return position.memo(
            (Forces, side, orders), lambda: Forces(self.terrain, position, side, orders=orders)
        )

    @cached_property
    def briefing(self) -> Briefing:
        return Briefing(self.terrain, self.position, self.side, self.orders)

    @property
    def _reading(self) -> Plan:
        return self.position.memo((Plan, self.asker), lambda: self.replan({}))


def best_of(actions: Sequence[Action], scores: Numbers) -> Action:
    return actions[int(np.argmax(scores))]
