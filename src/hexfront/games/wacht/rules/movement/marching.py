"""The decisions of a movement segment: a unit's move, a formation's march, overruns and exits."""

from functools import lru_cache
from typing import ClassVar

from msgspec.structs import replace

from hexfront.board.grid import Hex
from hexfront.board.map import Map
from hexfront.board.paths import MP, UNLIMITED, Route, Toll, Tolls, search
from hexfront.engine.actions import Multitude
from hexfront.engine.decisions import Action, Decision, Task
from hexfront.engine.display import Focus, Option
from hexfront.engine.play import Play, Position
from hexfront.errors import IllegalAction
from hexfront.games.wacht.rules.base import briefly, wacht, why_bound
from hexfront.games.wacht.rules.combat import odds
from hexfront.games.wacht.rules.combat.assault import overrun
from hexfront.games.wacht.rules.combat.facts import supposed
from hexfront.games.wacht.rules.contact import BARRED, threat_to
from hexfront.games.wacht.rules.engineers import work
from hexfront.games.wacht.rules.ledgers import EXITED
from hexfront.games.wacht.rules.movement import ways
from hexfront.games.wacht.rules.movement.allowances import HALTED, OVERRUN, SEGMENTS, has_moved, movement_of
from hexfront.games.wacht.rules.movement.clearway import clearway
from hexfront.games.wacht.rules.movement.stuck import can_go, can_pass, can_step, why_stuck
from hexfront.games.wacht.rules.orders import ByFormation, ForNow, standing_in, undisturbed
from hexfront.games.wacht.rules.roster import ARMOUR, GERMAN, MECH
from hexfront.games.wacht.rules.status import MODE
from hexfront.mechanics.combat.attack import Attack
from hexfront.mechanics.fog import conceal_later
from hexfront.mechanics.ground import NORMAL
from hexfront.mechanics.movement.routes import MOVING, SPENT
from hexfront.mechanics.movement.segment import STAY, Destination
from hexfront.mechanics.supply import is_supplied
from hexfront.mechanics.victory import in_supply
from hexfront.mechanics.zones import ENEMY, ground_of, has_enemy

MARCH, MARCH_ALL, EXIT = Action("march"), Action("march", "all"), Action("exit")
_OVERRUNNING = "exploit-tactical"
_PAST_ENEMIES = Tolls(lambda flags: None if flags & (ENEMY | BARRED) else Toll())


def _hindered(position: Position, hexes: set[Hex]) -> list[str]:
    """The units that may have lost their way out: by their own orders, or to a hex that has filled up."""
    stacks, room, neighbours = position.state.stacks, wacht(position).sure_room, position.map.neighbours
    units = [*SPENT.all(position.state)]
    for hex in hexes:
        if hex in stacks and len(stacks[hex]) >= room[hex]:
            units += standing_in(position, neighbours[hex])
    return units


class FormationMoves(ByFormation, frozen=True, tag="moves"):
    """Who moves next: `formation ID`; then `select UNIT`, `march` for the whole formation, or `march all` to
    take its units off their work too; and `done`.
    """

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        return self.check(position, unit, set())

    def check(self, position: Position, unit: str, cleared: set[str]) -> IllegalAction | None:
        movement = movement_of(position)
        if clearway(position, self.side).admits(position, unit):
            cleared.add(unit)
            return None
        if refusal := movement.why_cannot_move(position, unit):
            return refusal
        if beside := can_step(movement, position, [unit]):
            cleared.add(unit)
            return None
        further = beside is None and can_pass(movement, position, unit)
        return None if further or UnitMove(self.side, (unit,)).has_other_order(position) else ForNow(None)

    def cleared(self, position: Position) -> set[str]:
        """Those that were found able to step into a neighbour."""
        return undisturbed(position, FormationMoves, movement_of(position).freedom[self.side], _hindered)

    def explain(self, position: Position, unit: str) -> IllegalAction | None:
        refusal = self.why_not(position, unit)
        return why_stuck(movement_of(position), position, unit) if isinstance(refusal, ForNow) else refusal

    def undone(self, position: Position) -> str:
        """The units that have just moved are not asked about, though they may have points left."""
        if who := self.units_left(
            position, lambda u: not (has_moved(position, u) or work.is_working(position, u))
        ):
            by_road = position.segment.step.id in ("road-movement", "exploit-road")
            return position.say("unmoved-by-road" if by_road else "unmoved", who=who)
        who = self.units_left(position, lambda unit: not MOVING.get(position.state, unit))
        return position.say("could-move", who=who) if who else ""

    def shortlist(self, position: Position, units: list[str]) -> list[str]:
        records, modes = position.state.units, SEGMENTS[position.segment.step.id][1]
        spent, moving = SPENT.all(position.state), MOVING.all(position.state)
        name, usual = MODE.name, MODE.default
        able = [unit for unit in units if records[unit].status.get(name, usual) in modes]
        return [unit for unit in able if unit not in spent or unit in moving] if spent else able

    def pick(self, play: Play, unit: str) -> None:
        play.push(UnitMove(self.side, (unit,)))

    def orders(self, position: Position) -> list[Action]:
        records = position.state.units
        working = {not work.WORKING.isdisjoint(records[unit].status) for unit in self.ready(position)}
        return [MARCH] * (not all(working)) + [MARCH_ALL] * any(working)

    def order(self, play: Play, action: Action) -> None:
        play.push(March(self.side, self.formation, action == MARCH_ALL))

    def refuse(self, position: Position, action: Action) -> None:
        if self.formation and action == MARCH:
            raise position.refusal("WH26", "all-at-work")
        super().refuse(position, action)

    def option(self, position: Position, action: Action) -> Option:
        if action == MARCH:
            return Option("march", position.say("march-option"), key="m")
        if action == MARCH_ALL:
            warning = work.warning(position, self.ready(position))
            return Option(str(action), position.say("march-all-option"), warning=warning)
        option = super().option(position, action)
        spent = action.verb == self.unit_verb and MOVING.get(position.state, action.target)
        return replace(option, spent=spent)


@lru_cache(maxsize=8)
def _goals(board: Map) -> Multitude:
    return Multitude(Action("toward", hex) for hex in board.hexes)


class March(Decision, frozen=True, tag="march"):
    """Where the formation makes for: `toward HEX`.

    Every unit of a formation that can still move goes as near to one hex as it can, the nearest first.

    Those that are at work stay at it, unless the order is for `everyone`.
    """

    formation: str
    everyone: bool = False

    tentative: ClassVar[bool] = True
    hex_verb: ClassVar[str] = "toward"

    def prompt(self, position: Position) -> str:
        staying = self._staying(position)
        what = "march-without-workers-prompt" if staying else "march-prompt"
        return position.say(what, formation=self.formation, units=briefly(position, staying))

    def actions(self, position: Position) -> Multitude:
        return _goals(position.map)

    def do(self, play: Play, action: Action) -> None:
        movement, index, staying = movement_of(play), play.map.index, self._staying(play)
        units = {unit: wacht(play).mobility(play, unit) for unit in self._units(play)}
        play.pop()
        for unit in staying:
            text = play.message("stays-at-work", unit=unit, job=work.job(play, unit))
            play.report(text, "info", [unit], fogged="")
        fields = {
            kind: ways.distances_to(
                play, kind, action.target, [play.hex_of(u) for u in units if units[u] == kind]
            )
            for kind in set(units.values())
        }
        for unit in sorted(units, key=lambda unit: fields[units[unit]][index[play.hex_of(unit)]]):
            if not movement.why_cannot_move(play, unit):
                play.push(going := UnitMove(self.side, (unit,)))
                here, best = play.hex_of(unit), movement.nearest(play, unit, fields[units[unit]])
                going.do(play, STAY if best == here else Action("move", best))
        play.clear(MOVING)

    def focus(self, position: Position) -> Focus:
        return Focus(tuple(self._units(position)))

    def _units(self, position: Position) -> list[str]:
        ready = FormationMoves(self.side, self.formation).ready(position)
        return [unit for unit in ready if self.everyone or not work.is_working(position, unit)]

    def _staying(self, position: Position) -> list[str]:
        ready = () if self.everyone else FormationMoves(self.side, self.formation).ready(position)
        return [unit for unit in ready if work.is_working(position, unit)]


class UnitMove(Destination, frozen=True, tag="going"):
    """Where the units in hand go: `move HEX`, `with UNIT`, `overrun HEX`, `exit` or `stay`."""

    def actions(self, position: Position) -> list[Action]:
        actions = super().actions(position)
        overruns = [Action("overrun", hex) for hex in self.overruns(position)]
        actions[-1:-1] = [*overruns, EXIT] if self._can_exit(position) else overruns
        return actions

    def has_choice(self, position: Position) -> bool:
        """Whether there is anything to do but stay."""
        return can_go(movement_of(position), position, self.units) or self.has_other_order(position)

    def has_other_order(self, position: Position) -> bool:
        return bool(self.overruns(position)) or self._can_exit(position)

    def overruns(self, position: Position) -> dict[Hex, Route]:
        """Each enemy hex that can be overrun, and the cheapest way to a hex beside it."""
        if position.segment.step.id != _OVERRUNNING:
            return {}
        return position.memo((self, OVERRUN), lambda: self._find_overruns(position))

    def do(self, play: Play, action: Action) -> None:
        if action.verb == "overrun":
            self._overrun(play, action.target)
        elif action == EXIT:
            play.pop()
            reason = play.reason("WH32", "exit-scores")
            text = play.message("units-exit", units=self.units)
            play.note(text, "move", self.side, [play.hex_of(self.units[0])], [reason])
            for unit in self.units:
                play.put_in_box(unit, EXITED)
        else:
            super().do(play, action)

    def refuse(self, position: Position, action: Action) -> None:
        if action == EXIT and (refusal := self._why_no_exit(position)):
            raise refusal
        if action.verb == "overrun":
            if refusal := self._why_no_overrun(position):
                raise refusal
            if action.target in self._approaches(position):
                raise position.refusal("W12", "no-way-back")
            cost = wacht(position).house.overrun_cost
            raise position.refusal("WH17", "overrun-needs", cost=cost)
        super().refuse(position, action)

    def option(self, position: Position, action: Action) -> Option:
        option = self._option(position, action)
        leaves = action.verb in ("move", "overrun")
        return replace(option, warning=work.warning(position, self.units)) if leaves else option

    def _option(self, position: Position, action: Action) -> Option:
        if action == EXIT:
            return Option("exit", position.say("exit-option"), warning=position.say("exit-warning"))
        if action.verb != "overrun":
            return super().option(position, action)
        rules, hex, route = wacht(position), action.target, self.overruns(position)[action.target]
        preview = odds.preview(position, supposed(position, hex, {self.units[0]: route.path[-1]}))
        reasons = (position.reason("WH17", "overrun-cost", cost=rules.house.overrun_cost),)
        label = position.say("overrun-option", hex=hex)
        return Option(
            str(action),
            label,
            hex=hex,
            note=preview.column,
            path=route.path,
            reasons=reasons,
            preview=preview,
        )

    def _why_apart(self, position: Position, unit: str) -> IllegalAction | None:
        if refusal := super()._why_apart(position, unit):
            return refusal
        if replace(self, units=(*self.units, unit)).has_choice(position):
            return None
        return position.refusal("WH12", "stack-would-be-stuck", unit=unit)

    def _why_no_overrun(self, position: Position) -> IllegalAction | None:
        if position.segment.step.id != _OVERRUNNING:
            return position.refusal("W11", "only-exploiters-overrun")
        unit = self.units[0]
        if len(self.units) > 1 or not position.counters[unit].attack_at(position.state.units[unit].steps):
            return position.refusal("WH17", "overrun-by-one")
        if wacht(position).is_bound_for_st_vith(position, unit):
            return why_bound(position, unit)
        return None

    def _find_overruns(self, position: Position) -> dict[Hex, Route]:
        if self._why_no_overrun(position):
            return {}
        return {
            target: route
            for target, route in self._approaches(position).items()
            if self._has_way_back(position, route.path)
        }

    def _has_way_back(self, position: Position, path: tuple[Hex, ...]) -> bool:
        """W12: should the overrun fail, it can end its move on its own path, or a step from the start."""
        rules, unit, start = wacht(position), self.units[0], path[0]
        steps = [n for n in position.map.neighbours[start] if not rules.barrier(position, [unit], start, n)]
        return any(_may_end_in(position, unit, hex) for hex in (*path, *steps))

    def _approaches(self, position: Position) -> dict[Hex, Route]:
        rules, movement, unit = wacht(position), movement_of(position), self.units[0]
        here, reach = position.hex_of(unit), movement.reach(position, unit, OVERRUN)
        budget, found = movement.left(position, unit, NORMAL) - rules.house.overrun_cost * MP, {}
        for target in sorted(*threat_to(position, self.side).within([(here, budget // MP + 1)])):
            starts = [
                (reach.costs[hex], hex)
                for hex in position.map.neighbours[target]
                if reach.costs.get(hex, budget + 1) <= budget
                and (hex == here or rules.has_room(position, self.units, hex))
                and not ground_of(position).bars(hex, target, MECH)
            ]
            if starts:
                cost, hex = min(starts)
                found[target] = Route(reach.path(hex), cost + rules.house.overrun_cost * MP, False)
        return found

    def _overrun(self, play: Play, target: Hex) -> None:
        unit, route = self.units[0], self.overruns(play)[target]
        play.pop()
        conceal_later(play)
        play.push(Disengage(unit, target, route.path))
        play.clear(MOVING)
        play.write(SPENT, unit, max(0, SPENT.get(play.state, unit)) + route.cost)
        play.write(MOVING, unit, True)
        movement_of(play).travel(play, {unit: route})
        overrun(play, Attack(self.side, target, self.units))

    def _can_exit(self, position: Position) -> bool:
        at_exit = position.hex_of(self.units[0]) in position.scenario.regions.get("exit", ())
        return at_exit and not self._why_no_exit(position)

    def _why_no_exit(self, position: Position) -> IllegalAction | None:
        profile = wacht(position).profile
        exits = position.scenario.regions.get("exit", ())
        if self.side != GERMAN or position.hex_of(self.units[0]) not in exits:
            return position.refusal("WH32", "not-an-exit")
        armour = all(profile[unit].kind == ARMOUR and is_supplied(position, unit) for unit in self.units)
        if not (armour and in_supply(position, GERMAN, position.hex_of(self.units[0]))):
            return position.refusal("WH32", "only-armour-exits")
        return None


def _may_end_in(position: Position, unit: str, hex: Hex) -> bool:
    """W12"""
    rules, side = wacht(position), position.counters[unit].side
    return not rules.is_exposed(position, side, hex) and rules.has_room(position, [unit], hex)


def _way_out(position: Position, unit: str, start: Hex, came: tuple[Hex, ...]) -> tuple[Hex, ...]:
    """To the nearest hex in which a unit may end its move, if possible one by which it `came`."""
    costs = ways.costs(position, ways.Gait(wacht(position).mobility(position, unit), ways.STEP))
    near = search(costs, [start], UNLIMITED, movement_of(position).flags(position, unit), _PAST_ENEMIES)
    for hexes in ([hex for hex in came if hex in near], near.costs):
        if safe := [hex for hex in hexes if _may_end_in(position, unit, hex)]:
            return near.path(min(safe, key=lambda h: (near.costs[h], position.map.distance(h, came[0]))))
    return ()


class Disengage(Task, frozen=True, tag="disengage"):
    """W12: after an overrun a unit does not stay in the open next to an enemy. A failure ends its move."""

    unit: str
    target: Hex
    path: tuple[Hex, ...]

    def run(self, play: Play) -> None:
        rules, unit, side = wacht(play), self.unit, play.counters[self.unit].side
        if not (here := play.state.units[unit].hex):
            return
        exposed = rules.is_exposed(play, side, here)
        play.write(HALTED, unit, exposed or has_enemy(play, side, self.target))
        if not exposed:
            return
        if way := _way_out(play, unit, here, self.path):
            reason = play.reason("W12", "may-not-end-in-open")
            play.note(
                play.message("pulls-back", unit=unit, hex=way[-1]), "move", side, [here, way[-1]], [reason]
            )
            rules.enter(play, unit, way[1:])
        else:
            # The defender's retreat has shut the last way out (WH17).
            rules.eliminate(play, unit, "trapped-in-open")
