"""A plan for a move: an order for each group, and a post and perhaps a target for each unit."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from hexfront.ai.fitted import Fitted
from hexfront.ai.loading.forces import Forces
from hexfront.ai.loading.guessing import guessed
from hexfront.ai.loading.muster import muster_of
from hexfront.ai.loading.running import Survey, load, run
from hexfront.ai.loading.terrain import Terrain
from hexfront.ai.model.layout import NEVER
from hexfront.ai.model.survey import is_attacking
from hexfront.ai.search import Effort, as_arrays, search
from hexfront.ai.staff import Indexes, Numbers, Order, Posts, Way
from hexfront.board.grid import Hex
from hexfront.engine.play import Position

T = TypeVar("T")


class Task(NamedTuple):
    hex: Hex
    way: Way
    target: Hex | None


class Battle(NamedTuple):
    """`ground` is what it is worth to clear the hex."""

    target: Hex
    ground: float


class Prices(NamedTuple):
    """A side's `weights` as things stand, and what troops and ground are worth for the `future`."""

    weights: Any
    future: float

    @classmethod
    def of(cls, terrain: Terrain, fitted: Fitted, position: Position, side: str) -> "Prices":
        """As a plan would have them, without the survey of the whole map that a plan begins with."""
        staff, turn, sides = terrain.staff, position.state.turn, position.scenario.sides
        position, own = guessed(position, side), sides.index(side)
        first, second = (0.01 + strength for strength in muster_of(terrain, position).strengths)
        weights = fitted.weights[own, 1 - is_attacking(own, first * staff.initiative(turn), second)]
        to_come = [each for each in sides if each != side or staff.terms.opens < 0]
        moves = 2 * (staff.rules.last_turn(position) - turn)
        moves += sum(staff.waiting(position, each) for each in to_come)
        return cls(weights, min(1.0, 0.05 + moves / (2 * float(weights["fading"]))))


class Plan:
    """For the units that have `posts`, with the rest where they stand. No `spared` hex is attacked.

    A unit's group keeps the order that it has in `orders`, if any. Otherwise there is a search, by `effort`.
    One that `is_kept` has a `survey`. A plan for its `later` forces may go by that, and by its orders.
    """

    def __init__(
        self,
        forces: Forces,
        fitted: Fitted,
        posts: Mapping[str, Sequence[Posts]],
        orders: Mapping[str, Order] = {},
        effort: Effort = Effort(),  # noqa: B008 - it is immutable
        spared: Collection[Hex] = (),
        is_kept: bool = False,
        survey: Survey | None = None,
    ) -> None:
        terrain, hexes, self.forces = forces.terrain, forces.position.map.hexes, forces
        ways, given = forces.given(posts)
        given["spared"][terrain.staff.at([*spared, *forces.briefing.spared(posts)])] = True
        given["rounds"] = 2
        if survey:
            model = survey.load(forces.changes, given)
        else:
            kept = [next(filter(None, map(orders.get, group.units)), None) for group in forces.groups]
            chosen = search(forces, given, fitted, effort) if effort.trials and not orders else kept
            if forces.briefing.given:
                chosen = [order or next(iter(forces.choices(at)), None) for at, order in enumerate(chosen)]
            model = load(forces, given, as_arrays(chosen, 1)) if any(chosen) else load(forces, given)
        run(model, fitted.weights, 0)
        self.survey = survey or (Survey.of(forces, model) if is_kept else None)

        side, numbers = int(model["side"]), [*map(forces.number.__getitem__, posts)]
        groups, chosen_posts, targets, firsts, lasts = (
            model[name].take(numbers).tolist()
            for name in ("group", "post", "target", "posts_from", "posts_to")
        )
        parts = (model[name].take(groups).tolist() for name in ("order", "goal", "daring", "care"))
        self.orders = {**orders, **dict(zip(posts, map(Order, *parts), strict=True))}
        self._known: dict[Hashable, object] = {}
        ends, means = (model[name].take(chosen_posts).tolist() for name in ("post_hex", "post_way"))
        self.tasks = {
            unit: Task(hexes[end], ways[way], hexes[target] if target >= 0 else None)
            for unit, end, way, target in zip(posts, ends, means, targets, strict=True)
        }
        self._ends = dict(zip(posts, map(slice, firsts, lasts), strict=True))
        self._worths = model["post_worth"][: max(lasts, default=0)].copy()
        battles = model["battle"][: model["battles"]].tolist()
        self.battles = [Battle(hexes[at], float(model["battle_ground"][at])) for at in battles]
        self.attacking, self.future = bool(model["attacking"][side]), float(model["future"])
        self.weights = fitted.weights[side, 1 - self.attacking]
        self.arrival, self.threat, self.pressure, self.force, supply = (
            self.survey.arrays[name][: terrain.size] if self.survey else model[name][: terrain.size].copy()
            for name in ("arrival", "threat", "pressure", "force", "supply")
        )
        self.supplied = supply < NEVER

    def hexes_of(self, side: str) -> Indexes:
        """Where a side's troops will stand."""
        position, index = self.forces.position, self.forces.position.map.index
        units = [unit for unit in position.on_map(side) if unit in self.forces.number]
        return np.array(
            [index[self.tasks[u].hex if u in self.tasks else position.hex_of(u)] for u in units], int
        )

    def memo(self, key: Hashable, compute: Callable[[], T]) -> T:
        """For what follows from the plan, and is the same whenever in its move it is first asked."""
        if key not in self._known:
            self._known[key] = compute()
        return cast("T", self._known[key])

    def post_worths(self, unit: str) -> Numbers:
        """Of each of its posts, in the order given."""
        return np.asarray(self._worths[self._ends[unit]], float)
