"""A movement segment: pick a unit, perhaps more of its stack, then a hex."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from hexfront.board.paths import MP, points
from hexfront.engine.decisions import DONE, Action, Decision, each
from hexfront.engine.display import Focus, Option
from hexfront.engine.play import Play, Position
from hexfront.errors import IllegalAction
from hexfront.mechanics.ground import NORMAL
from hexfront.mechanics.movement.routes import MODE, MOVING, SPENT
from hexfront.mechanics.movement.stuck import has_destination, in_doubt, why_stuck
from hexfront.mechanics.rules import board_rules

STAY = Action("stay")


class Movement(Decision, frozen=True, tag="movement"):
    """Which unit moves next: `select UNIT` or `done`."""

    unit_verb: ClassVar[str] = "select"
    done_label: ClassVar[str] = "end-movement"

    def prompt(self, position: Position) -> str:
        heading, waiting = board_rules(position).movement.heading(position), self._unmoved(position)
        if not waiting:
            return position.say("movement-over", heading=heading)
        return position.say("movement-prompt", heading=heading, waiting=waiting)

    def actions(self, position: Position) -> list[Action]:
        ready = board_rules(position).movement.ready(position, self.side)
        for unit in in_doubt(position, ready, self.side):
            if not self._send(position, unit).leads_on(position):
                ready.remove(unit)
        return [*each("select", ready), DONE]

    def do(self, play: Play, action: Action) -> None:
        if action == DONE:
            play.pop()
            play.clear(MOVING)
        else:
            play.push(self._send(play, action.target))

    def send(self, unit: str, mode: str) -> "Destination":
        """The decision that picks the hex."""
        return Destination(self.side, (unit,), mode)

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == "select":
            movement, unit = board_rules(position).movement, action.target
            if movement.is_ready(position, self.side, unit):
                raise why_stuck(position, unit, MODE.get(position.state, unit))
            raise _why_unready(position, self.side, unit)

    def undone(self, position: Position) -> str:
        return position.say("units-unmoved", waiting=waiting) if (waiting := self._unmoved(position)) else ""

    def option(self, position: Position, action: Action) -> Option:
        return replace(super().option(position, action), spent=MOVING.get(position.state, action.target))

    def _unmoved(self, position: Position) -> int:
        return sum(not MOVING.get(position.state, action.target) for action in position.actions()[:-1])

    def _send(self, position: Position, unit: str) -> "Destination":
        return self.send(unit, MODE.get(position.state, unit))


class Destination(Decision, frozen=True, tag="destination"):
    """Where the units in hand go: `move HEX` or `stay`. `with UNIT` takes along another of the stack.
    Before the first leg they may take up a mode of movement, such as `strategic`.
    """

    units: tuple[str, ...]
    mode: str = NORMAL

    tentative: ClassVar[bool] = True
    unit_verb: ClassVar[str] = "with"
    hex_verb: ClassVar[str] = "move"

    def prompt(self, position: Position) -> str:
        movement = board_rules(position).movement
        left = points(min(movement.left(position, unit, self.mode) for unit in self.units))
        if self.mode == NORMAL:
            return position.say("destination-prompt", units=self.units, left=left)
        return position.say(
            "destination-in-mode-prompt",
            units=self.units,
            left=left,
            mode=position.message(f"move-mode.{self.mode}"),
        )

    def actions(self, position: Position) -> list[Action]:
        movement = board_rules(position).movement
        actions = each("move", movement.destinations(position, self.units, self.mode))
        for unit in position.state.stacks[position.hex_of(self.units[0])]:
            if unit not in self.units and not self._why_apart(position, unit):
                actions.append(Action("with", unit))
        for mode in movement.modes if self._is_fresh(position) else ():
            if not self._why_not_in(position, mode):
                actions.append(Action(mode))
        actions.append(STAY)
        return actions

    def leads_on(self, position: Position) -> bool:
        """For one unit: whether it can do anything here but stay."""
        movement, (unit,) = board_rules(position).movement, self.units
        if has_destination(position, unit, self.mode):
            return True
        for mode in movement.modes if self._is_fresh(position) else ():
            if not self._why_not_in(position, mode) and has_destination(position, unit, mode):
                return True
        return False

    def expected(self, position: Position) -> Mapping[Action, str]:
        modes = board_rules(position).movement.modes if self.mode == NORMAL else ()
        return {Action(mode): position.say(f"move-mode.{mode}") for mode in modes}

    def do(self, play: Play, action: Action) -> None:
        if action.verb == "move":
            self._move(play, action.target)
        elif action.verb == "with":
            play.replace(replace(self, units=(*self.units, action.target)))
        elif action == STAY:
            play.pop()
            for unit in self.units:
                play.write(SPENT, unit, SPENT.all(play.state).get(unit, 0))
                play.write(MOVING, unit, False)
        else:
            play.replace(replace(self, mode=action.verb))

    def refuse(self, position: Position, action: Action) -> None:
        movement = board_rules(position).movement
        if action.verb == "move":
            raise movement.why_not(position, self.units, self.mode, action.target)
        if action.verb == "with" and (refusal := self._why_apart(position, action.target)):
            raise refusal
        if action.verb in movement.modes and (refusal := self._why_not_in(position, action.verb)):
            raise refusal

    def option(self, position: Position, action: Action) -> Option:
        movement = board_rules(position).movement
        if action == STAY:
            return Option("stay", position.say("stay-here"))
        if action.verb in movement.modes:
            return Option(action.verb, position.say(f"move-mode.{action.verb}"), key=action.verb[0])
        option = super().option(position, action)
        if action.verb == "with":
            return replace(option, joins=True)
        routes = {unit: movement.route(position, unit, self.mode, action.target) for unit in self.units}
        slowest, route = max(routes.items(), key=lambda pair: pair[1].cost)
        reasons = movement.explain(position, slowest, self.mode, route)
        return replace(option, note=points(route.cost), path=route.path, reasons=tuple(reasons))

    def focus(self, position: Position) -> Focus:
        return Focus(self.units)

    def _move(self, play: Play, hex: str) -> None:
        movement, state, start = board_rules(play).movement, play.state, play.hex_of(self.units[0])
        routes = {}
        for unit in self.units:
            routes[unit] = movement.route(play, unit, self.mode, hex)
        play.pop()
        if (moving := MOVING.all(state)) and not moving.keys() >= routes.keys():
            play.clear(MOVING)
        for unit, route in routes.items():
            play.write(SPENT, unit, SPENT.all(state).get(unit, 0) + route.cost)
            play.write(MODE, unit, self.mode)
            play.write(MOVING, unit, not route.stops and movement.left(play, unit, self.mode) >= MP // 2)
        moved = play.message("moves", units=self.units, start=start, hex=hex)
        fogged = play.message("troops-move", side=self.side, start=start, hex=hex) if play.fog else None
        play.note(moved, "move", self.side, (start, hex), fogged=fogged)
        movement.travel(play, routes)

    def _why_apart(self, position: Position, unit: str) -> IllegalAction | None:
        rules, state = board_rules(position), position.state
        rule = rules.cites.allowance
        if unit in self.units:
            return position.refusal(rule, "already-moving", unit=unit)
        if state.units[unit].hex != state.units[self.units[0]].hex:
            return position.refusal(rule, "not-in-stack", unit=unit)
        if not rules.movement.is_ready(position, self.side, unit):
            return _why_unready(position, self.side, unit)
        if unit in SPENT.all(state) or unit in MODE.all(state):
            same = MODE.get(state, unit) == self.mode
            return None if same else position.refusal(rule, "bound-to-mode", unit=unit)
        return rules.movement.mode_refusal(position, unit, self.mode) if self.mode != NORMAL else None

    def _is_fresh(self, position: Position) -> bool:
        """Otherwise `_why_not_in` refuses every mode."""
        return self.mode == NORMAL and self.units[0] not in SPENT.all(position.state)

    def _why_not_in(self, position: Position, mode: str) -> IllegalAction | None:
        movement = board_rules(position).movement
        if self.mode != NORMAL:
            kind = position.message(f"move-mode.{self.mode}")
            return position.refusal(movement.mode_rule(mode), "mode-already-set", mode=kind)
        if not SPENT.all(position.state).keys().isdisjoint(self.units):
            return position.refusal(movement.mode_rule(mode), "mode-after-start")
        for unit in self.units:
            if refusal := movement.mode_refusal(position, unit, mode):
                return refusal
        return None


def _why_unready(position: Position, side: str, unit: str) -> IllegalAction:
    rules = board_rules(position)
    if rules.movement.is_candidate(position, side, unit):
        over = "has-moved" if SPENT.get(position.state, unit) else "has-stayed"
        return position.refusal(rules.cites.allowance, over, unit=unit)
    return rules.movement.why_idle(position, unit)
