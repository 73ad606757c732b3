"""The planner's answer to each kind of decision, and its reason."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from hexfront.board.grid import Hex
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.engine.play import Position
from hexfront.mechanics.advance import Advance, Pursuit
from hexfront.mechanics.attack import ATTACKED, COMMIT, TARGETS, Attack, Attackers
from hexfront.mechanics.ground import NORMAL
from hexfront.mechanics.movement import STAY, Destination
from hexfront.mechanics.retreat import Retreat
from hexfront.mechanics.routes import MOVING, SPENT
from hexfront.mechanics.rules import survivors
from hexfront.players.doctrine import Actions, with_verb
from hexfront.players.general import reasons
from hexfront.players.general.advice import Way
from hexfront.players.general.axes import Axes
from hexfront.players.general.operation import Choice, Effort, Operation, Task
from hexfront.players.general.situation import Situation
from hexfront.players.general.survey import Survey

_AT_REST = Way(NORMAL, attack=0)


class Order(NamedTuple):
    """The reason is put into words only if it is asked for. It may be empty."""

    action: Action
    reason: Callable[[], str] = str


class Moves:
    """The plan for one move, as it is carried out. `origins` are where its units stood."""

    def __init__(self, occasion: object, operation: Operation, origins: dict[str, Hex]) -> None:
        self.occasion, self.origins = occasion, origins
        self.tasks, self.operations = dict(operation.tasks), dict.fromkeys(operation.tasks, operation)
        self.revised: set[tuple[str, Hex]] = set()


class Staff:
    """One side's. It makes a plan as each move opens, and keeps to it as far as it can."""

    def __init__(self, survey: Survey, effort: Effort, side: str) -> None:
        self.survey, self.effort, self.side = survey, effort, side
        self.advice, self.rules = survey.advice, survey.rules
        self._axes: Axes | None = None
        self._moves: Moves | None = None
        self._battle: tuple[object, Operation] | None = None

    def order(self, position: Position, decision: Decision, actions: Actions) -> Order:
        situation, order = Situation(self.survey, position, self.side), None
        if isinstance(decision, self.advice.moving):
            movers = self._planned(position, self.advice.movers(position, decision, actions))
            if unit := self._next(situation, movers):
                return Order(self.advice.pick(position, decision, actions, unit))
            actions = [a for a in actions if a.verb != "select" or a.target not in movers] or actions
        elif isinstance(decision, self.advice.targeting):
            order = self._target(situation, actions)
        elif isinstance(decision, Destination):
            order = self._destination(situation, decision, actions)
        elif isinstance(decision, Attackers):
            order = self._attackers(situation, decision, actions)
        elif isinstance(decision, Retreat):
            order = self._retreat(situation, decision, actions)
        elif isinstance(decision, Advance):
            order = self._advance(situation, decision, actions)
        elif isinstance(decision, Pursuit):
            order = self._pursuit(situation, decision, actions)
        if order and order.action in actions:
            return order
        return Order(self.advice.choose(situation, decision, actions))

    def promise(self, position: Position) -> float:
        """What the units that may move now can gain by it."""
        ready = self._planned(position, self.rules.movement.ready(position, self.side))
        situation = Situation(self.survey, position, self.side)
        return (
            self._operation(situation, Axes(situation), ready).plan(Effort(1, 2, False)).gain if ready else 0
        )

    # Movement

    def _next(self, situation: Situation, movers: list[str]) -> str | None:
        """A unit that has somewhere to go, and finds room there."""
        position, state = situation.position, situation.position.state
        spent, moving = SPENT.all(state), MOVING.all(state)
        moves = self._plan(situation, [unit for unit in movers if unit not in spent])
        if moves is None:
            return None
        for unit in moving:
            # An objective is taken in passing, and a unit that finds a bridge down goes another way.
            here, task = position.hex_of(unit), moves.tasks.get(unit)
            halted = task and (here != task.hex or here in position.scenario.objectives)
            free = halted and unit in movers and (unit, here) not in moves.revised
            if free and self._revise(situation, moves, unit).hex != here:
                return unit
        blocked = None
        for unit in [unit for unit in movers if unit not in spent]:
            hex, way, _ = moves.tasks[unit]
            if hex == moves.origins[unit]:
                if way.action:
                    return unit
            elif not position.stack(hex) if way.alone else self.rules.has_room(position, [unit], hex):
                return unit
            else:
                blocked = blocked or unit
        return blocked

    def _occasion(self, position: Position) -> object:
        return position.state.turn, position.state.segment, self.advice.initiative(position)

    def _holds(self, position: Position, waiting: list[str]) -> bool:
        """Whether the last plan was made for this move, and for these units where they are."""
        moves, units = self._moves, position.state.units
        if moves is None or moves.occasion != self._occasion(position):
            return False
        return all(moves.origins.get(unit) == units[unit].hex for unit in waiting)

    def _plan(self, situation: Situation, waiting: list[str]) -> Moves | None:
        position = situation.position
        if self._holds(position, waiting):
            return self._moves
        if not waiting:
            return None
        self._axes = Axes(situation)
        operation = self._operation(situation, self._axes, waiting).plan(self.effort)
        self._moves = Moves(
            self._occasion(position), operation, {unit: position.hex_of(unit) for unit in waiting}
        )
        return self._moves

    def _operation(self, situation: Situation, axes: Axes, units: Sequence[str]) -> Operation:
        position, own, spent = situation.position, situation.own, SPENT.all(situation.position.state)
        others = [
            u
            for u in self.rules.movement.candidates(position, self.side)
            if u in own.troops and u not in units
        ]
        planned = self._planned(position, others)
        # Those that have moved can still join an attack, and the doctrine's units will get out of the way.
        placed = {u: Task(own.troops[u], self.advice.ways(position, u)[0]) for u in planned if u in spent}
        choices = {unit: self._choices(situation, axes, unit) for unit in units}
        return Operation(
            situation, axes, choices, placed, [u for u in others if u not in planned and u not in spent]
        )

    def _choices(self, situation: Situation, axes: Axes, unit: str) -> list[Choice]:
        position, ways = situation.position, self.advice.ways(situation.position, unit)
        here = position.map.index[position.hex_of(unit)]
        choices, near = [Choice(ways[0], np.array([here]))], np.zeros(self.survey.size, bool)
        for way in sorted(ways, key=lambda way: way.mode != NORMAL):
            hexes, left = self.advice.reach(position, unit, way)
            # Another mode is only for going further.
            keep = ~near[hexes] & ((hexes != here) | (way != ways[0]) & (way.mode == NORMAL))
            near[hexes] |= way.mode == NORMAL
            hexes, left = hexes[keep], left[keep]
            passing = (situation.prizes[hexes] > 0) & (situation.enemy.standing.zones[hexes] == 0)
            choices.append(Choice(way, hexes, 0.7 * axes.pace(unit) * left * passing))
        return choices

    def _revise(self, situation: Situation, moves: Moves, unit: str, choices: Sequence[Choice] = ()) -> Task:
        """A new task for one unit, with the rest as planned."""
        position, axes, spent = (
            situation.position,
            self._guide(situation),
            SPENT.all(situation.position.state),
        )
        orders = {
            other: task._replace(hex=situation.own.troops[other]) if other in spent else task
            for other, task in moves.tasks.items()
            if other in situation.own.troops
        }
        choices = choices or self._choices(situation, axes, unit)
        operation = Operation(situation, axes, {unit: choices}, orders).plan(self.effort._replace(rallies=0))
        moves.tasks[unit], moves.operations[unit] = operation.tasks[unit], operation
        moves.revised.add((unit, position.hex_of(unit)))
        return moves.tasks[unit]

    def _destination(self, situation: Situation, decision: Destination, actions: Actions) -> Order | None:
        position, unit = situation.position, decision.units[0]
        if len(decision.units) > 1 or not self.advice.plans(position, unit):
            return None
        if action := self.advice.seize(position, decision, actions):
            return Order(action)
        spent, here = SPENT.all(position.state), position.hex_of(unit)
        waiting = [] if unit in spent else [unit]
        if not self._holds(position, waiting):
            ready = self._planned(position, self.rules.movement.ready(position, self.side))
            waiting = [other for other in ready if other not in spent]
        moves = self._plan(situation, waiting)
        if moves is None:
            return None

        def carry_out(task: Task) -> Action | None:
            if task.way.mode != decision.mode:
                return task.way.action
            return STAY if task.hex == here else Action("move", task.hex)

        task = moves.tasks.get(unit)
        if task is None or (action := carry_out(task)) not in actions:
            ways = self.advice.ways(position, unit)
            way = next(
                (way for way in ways if way.mode == decision.mode), ways[0]._replace(mode=decision.mode)
            )
            hexes = self.survey.at([here, *(move.target for move in with_verb(actions, "move"))])
            action = carry_out(self._revise(situation, moves, unit, [Choice(way, hexes)]))
        operation = moves.operations[unit]
        return Order(action or STAY, lambda: reasons.for_move(operation, unit))

    # Combat

    def _attacks(self, situation: Situation) -> Operation:
        position, state = situation.position, situation.position.state
        facts = state.turn, state.segment, state.units, TARGETS.all(state), ATTACKED.all(state)
        if self._battle is None or self._battle[0] != facts:
            fronts = self.rules.combat.fronts(position, self.side)
            choices = {
                unit: [
                    Choice(
                        Way(NORMAL, zone=self.rules.exerts_zone(state, unit)),
                        self.survey.at([position.hex_of(unit)]),
                    )
                ]
                for front in fronts.values()
                for unit in front
            }
            spared = set(situation.enemy.troops.values()).difference(fronts)
            effort = self.effort._replace(rallies=self.effort.rallies + 2)
            self._battle = facts, Operation(situation, None, choices, spared=spared).plan(effort)
        return self._battle[1]

    def _party(self, position: Position, battle: Operation, target: Hex) -> tuple[str, ...]:
        """A unit with nothing else to attack costs nothing, and may make up for what the plan cannot know."""
        front = self.rules.combat.fronts(position, self.side).get(target, ())
        return tuple(unit for unit in front if battle.tasks[unit].target in (target, None))

    def _target(self, situation: Situation, actions: Actions) -> Order | None:
        position, battle = situation.position, self._attacks(situation)
        wanted = [action for action in with_verb(actions, "attack") if action.target in battle.attacks]
        for action in sorted(wanted, key=lambda action: -battle.attacks[action.target]):
            attack = Attack(self.side, action.target, self._party(position, battle, action.target))
            if self.advice.approves(position, attack):
                return Order(action, lambda: reasons.for_attack(position, attack))  # noqa: B023
        return Order(DONE, lambda: "No attack that is left would gain more than it risks.")

    def _attackers(self, situation: Situation, decision: Attackers, actions: Actions) -> Order | None:
        position, battle, target = situation.position, self._attacks(situation), decision.attack.target
        if target not in battle.attacks:
            return None
        attack = Attack(self.side, target, self._party(position, battle, target))
        joiners = [action for action in with_verb(actions, "with") if action.target in attack.attackers]
        rest = [action for action in actions if action.verb != "with" or COMMIT not in actions]
        action = joiners[0] if joiners else self.advice.choose(situation, decision, rest)
        return Order(action, lambda: reasons.for_attack(position, attack))

    # After combat

    def _retreat(self, situation: Situation, decision: Retreat, actions: Actions) -> Order | None:
        """By the way that costs the fewest steps, to the best hex at the end of it."""
        position, board = situation.position, situation.position.map
        units = survivors(position, decision.units)
        if not (planned := self._planned(position, units)):
            return None
        zones = situation.enemy.standing.zones > 0
        ends: dict[Hex, tuple[float, Action]] = {}
        toll = 1.5 * situation.step(self.side) * self.advice.retreat(1, 1, 9)[0] * zones
        for action in with_verb(actions, "retreat"):
            first, away = action.target, board.distance(action.target, decision.origin)
            onward = [
                hex
                for hex in (board.neighbours[first] if decision.hexes > 1 else ())
                if board.distance(hex, decision.origin) > away
                and not self.rules.retreat_barrier(position, units, first, hex)
            ]
            for hex in onward or [first]:
                price = toll[board.index[first]] + toll[board.index[hex]] * bool(onward)
                price += 3 * (not self.rules.has_room(position, units, hex))
                if hex not in ends or price < ends[hex][0]:
                    ends[hex] = price, action
        choice = Choice(_AT_REST, self.survey.at(ends), -np.array([price for price, _ in ends.values()]))
        leader = max(planned, key=lambda unit: self.advice.defence(position, unit))
        best = (
            self._best(situation, leader, choice, [unit for unit in units if unit != leader])
            .tasks[leader]
            .hex
        )
        return Order(ends[best][1], lambda: "This way costs the fewest steps and ends on the best ground.")

    def _advance(self, situation: Situation, decision: Advance, actions: Actions) -> Order | None:
        """The fastest goes first, if anyone is better off there."""
        position, units = situation.position, [action.target for action in with_verb(actions, "advance")]
        if DONE not in actions:
            return None
        beyond = [hex for hex in self.rules.zone_of(decision.hex) if not position.stack(hex)]
        for unit in sorted(
            units, key=lambda u: (-position.counters[u].move, -self.advice.defence(position, u))
        ):
            further = beyond if self.rules.advance_depth(position, unit) > 1 else []
            onward = [
                hex for hex in further if not self.rules.advance_barrier(position, unit, decision.hex, hex)
            ]
            hexes = self.survey.at([position.hex_of(unit), decision.hex, *onward])
            # The emptied hex is taken even by a unit that goes on.
            passing = situation.prizes[hexes[1]] * (np.arange(len(hexes)) > 1) + 0.1 * (hexes != hexes[0])
            if self._best(situation, unit, Choice(_AT_REST, hexes, passing)).tasks[
                unit
            ].hex != position.hex_of(unit):
                return Order(Action("advance", unit), lambda: "The ground is worth taking.")
        return Order(DONE, lambda: "The attackers are better placed where they are.")

    def _pursuit(self, situation: Situation, decision: Pursuit, actions: Actions) -> Order | None:
        unit = decision.unit
        ends = {action.target or situation.position.hex_of(unit): action for action in reversed(actions)}
        operation = self._best(situation, unit, Choice(_AT_REST, self.survey.at(ends)))
        return Order(ends[operation.tasks[unit].hex], lambda: reasons.for_move(operation, unit))

    def _best(
        self, situation: Situation, unit: str, choice: Choice, leaving: Sequence[str] = ()
    ) -> Operation:
        effort = self.effort._replace(rallies=0)
        return Operation(situation, self._guide(situation), {unit: [choice]}, leaving=leaving).plan(effort)

    def _guide(self, situation: Situation) -> Axes:
        """The axes of the last move, while they are fresh."""
        turn = situation.position.state.turn
        if self._axes is None or not 0 <= turn - self._axes.situation.position.state.turn <= 1:
            self._axes = Axes(situation)
        return self._axes

    def _planned(self, position: Position, units: Sequence[str]) -> list[str]:
        return [unit for unit in units if self.advice.plans(position, unit)]
