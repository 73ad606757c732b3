"""The movement phase, with changes of mode and exits from the map (AH8, AH24)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from hexfront.board.grid import Hex
from hexfront.board.paths import MP
from hexfront.engine.decisions import DONE, Action, each
from hexfront.engine.display import Option
from hexfront.engine.memory import SEGMENT
from hexfront.engine.play import Play, Position
from hexfront.errors import IllegalAction
from hexfront.games.ardennes.rules.base import ardennes
from hexfront.games.ardennes.rules.bridges.phase import left_undone
from hexfront.games.ardennes.rules.status import EXITED, FORCED, GERMAN, MARCH, MARCHING, MECH, has
from hexfront.mechanics.ground import BRIDGES, NORMAL
from hexfront.mechanics.movement.routes import MODE, MOVING, SPENT
from hexfront.mechanics.movement.segment import Destination, Movement
from hexfront.mechanics.movement.stuck import can_step, in_doubt
from hexfront.mechanics.supply import is_supplied
from hexfront.mechanics.victory import in_supply
from hexfront.mechanics.zones import in_enemy_zone

DEPLOY, EXIT = Action("deploy"), Action("exit")
_SAME_GROUND = frozenset({SEGMENT, BRIDGES.name})
_Survey = dict[str, bool | None]
"""Whether each candidate can be picked, where its neighbours tell. A move changes that only beside it."""


def begin_movement(play: Play, side: str) -> None:
    for unit in play.on_map(side):
        if has(play, unit, MARCHING):
            play.write(MODE, unit, MARCH)
    play.offer(MovementPhase(side))


class MovementPhase(Movement, frozen=True, tag="movement"):
    def send(self, unit: str, mode: str) -> Destination:
        return MoveOrders(self.side, (unit,), mode)

    def actions(self, position: Position) -> list[Action]:
        spent, moving = SPENT.all(position.state), MOVING.all(position.state)
        ready = [
            unit
            for unit, plain in self._survey(position).items()
            if unit not in spent or unit in moving
            if plain or (plain is None and self._send(position, unit).leads_on(position))
        ]
        return [*each("select", ready), DONE]

    def _survey(self, position: Position) -> _Survey:
        spent = SPENT.all(position.state)

        def survey(units: Sequence[str]) -> _Survey:
            found: _Survey = dict.fromkeys(units, True)
            for unit in in_doubt(position, units, self.side):
                found[unit] = None if unit in spent else self._at_a_glance(position, unit)
            return found

        def find() -> _Survey:
            return survey(ardennes(position).movement.candidates(position, self.side))

        def mend(earlier: _Survey, hexes: set[Hex]) -> _Survey:
            if not hexes.isdisjoint(position.scenario.regions.get("exits", ())):
                return find()  # a candidate may have left the map
            near = hexes.union(*(position.map.neighbours[hex] for hex in hexes))
            stale = [unit for hex in near for unit in position.stack(hex) if unit in earlier]
            return earlier | dict.fromkeys(spent.keys() & earlier.keys()) | survey(stale)

        return position.memo((self, "survey"), find, _SAME_GROUND, mend)

    def _at_a_glance(self, position: Position, unit: str) -> bool | None:
        """Whether an unmoved unit has anything to do, if its neighbours tell. In a zone it cannot march."""
        here, movement = position.hex_of(unit), ardennes(position).movement
        if has(position, unit, MARCHING) or can_step(position, unit, NORMAL):
            return True
        hemmed_in = (
            in_enemy_zone(position, self.side, here)
            and can_step(position, unit, FORCED) is False
            and not movement.first_hexes(position, unit, NORMAL)
        )
        return False if hemmed_in and here not in position.scenario.regions.get("exits", ()) else None


class MoveOrders(Destination, frozen=True, tag="destination"):
    """Where the units in hand go: `move HEX`, `with UNIT`, `exit` or `stay`. Before the first leg they may
    also `march`, `deploy` out of march mode, or make a `forced` march.
    """

    def actions(self, position: Position) -> list[Action]:
        actions = super().actions(position)
        if has(position, self.units[0], MARCHING) and not self._why_cannot(position, DEPLOY):
            actions.insert(-1, DEPLOY)
        if self._is_at_exit(position) and not self._why_cannot(position, EXIT):
            actions.insert(-1, EXIT)
        return actions

    def leads_on(self, position: Position) -> bool:
        deploys = has(position, self.units[0], MARCHING) and not self._why_cannot(position, DEPLOY)
        return deploys or super().leads_on(position) or not self._why_cannot(position, EXIT)

    def expected(self, position: Position) -> Mapping[Action, str]:
        labels, unit = dict(super().expected(position)), self.units[0]
        if all(position.counters[each].mobility == MECH for each in self.units):
            labels.pop(Action(FORCED), None)
        if has(position, unit, MARCHING):
            labels[DEPLOY] = position.say("leave-march-mode")
        if self._is_at_exit(position):
            labels[EXIT] = position.say("leave-map")
        return labels

    def do(self, play: Play, action: Action) -> None:
        unit = self.units[0]
        if action == DEPLOY:
            play.unmark(unit, MARCHING)
            play.write(MODE, unit, NORMAL)
            play.replace(replace(self, mode=NORMAL))
            play.report(play.message("leaves-march-mode", unit=unit), "move", [unit], fogged="")
        elif action == EXIT:
            play.pop()
            reason = play.reason("AH24", "exit-worth", points=ardennes(play).house.exit_points)
            play.report(play.message("units-exit", units=self.units), "capture", [unit], reason)
            for unit in self.units:
                play.write(MOVING, unit, False)
                play.put_in_box(unit, EXITED)
        else:
            super().do(play, action)

    def refuse(self, position: Position, action: Action) -> None:
        if action in (DEPLOY, EXIT) and (refusal := self._why_cannot(position, action)):
            raise refusal
        super().refuse(position, action)

    def option(self, position: Position, action: Action) -> Option:
        if action == DEPLOY:
            return Option("deploy", position.say("leave-march-mode"), key="m")
        if action == EXIT:
            return Option(
                "exit", position.say("leave-map-option", points=ardennes(position).house.exit_points)
            )
        option = super().option(position, action)
        if action.verb == "move" and (warning := left_undone(position, self.units, action.target)):
            return replace(option, warning=warning)
        return option

    def _is_at_exit(self, position: Position) -> bool:
        exits = position.scenario.regions.get("exits", ())
        return self.side == GERMAN and position.hex_of(self.units[0]) in exits

    def _why_cannot(self, position: Position, action: Action) -> IllegalAction | None:
        rules, state = ardennes(position), position.state
        if action == DEPLOY:
            if not has(position, self.units[0], MARCHING):
                return position.refusal("AH8", "not-marching", unit=self.units[0])
            moved = self.units[0] in SPENT.all(state)
            return position.refusal("AH8", "mode-at-start") if moved else None
        here = position.hex_of(self.units[0])
        if not self._is_at_exit(position):
            return position.refusal("AH24", "exits-only")
        for unit in self.units:
            if (
                position.counters[unit].mobility != MECH
                or unit not in rules.large
                or rules.is_commando(position, unit)
                or not (is_supplied(position, unit) and in_supply(position, GERMAN, here))
            ):
                return position.refusal("AH24", "may-not-exit")
            cost = 1 + rules.house.leaving_zone_cost * in_enemy_zone(position, self.side, here)
            if rules.movement.left(position, unit, self.mode) < cost * MP:
                return position.refusal("AH24", "exit-cost", cost=cost)
        return None

    def _why_apart(self, position: Position, unit: str) -> IllegalAction | None:
        refusal = super()._why_apart(position, unit)
        if not refusal and self.mode == MARCH:
            return position.refusal("AH8a", "march-singly")
        return refusal

    def _why_not_in(self, position: Position, mode: str) -> IllegalAction | None:
        if mode == MARCH and len(self.units) > 1:
            return position.refusal("AH8a", "march-by-itself")
        return super()._why_not_in(position, mode)
