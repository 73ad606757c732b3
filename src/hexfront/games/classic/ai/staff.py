"""A classic game as the model plays it."""

import math
import statistics
from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from hexfront.ai.model.layout import DEEPEST, LATEST
from hexfront.ai.staff import Posts, Result, Staff, Way, quickened
from hexfront.board.grid import Hex
from hexfront.board.paths import MP, Costs
from hexfront.engine.play import Position
from hexfront.games.classic.ai import answers
from hexfront.games.classic.aid import table
from hexfront.games.classic.rules.base import DISRUPTED, Counters
from hexfront.games.classic.rules.movement import exit_for
from hexfront.games.classic.rules.reckoning import fighting
from hexfront.games.classic.rules.scoring import worth
from hexfront.mechanics.combat.attack import Attack
from hexfront.mechanics.ground import NORMAL, Ground


class ClassicStaff(Staff):
    rules: Counters
    answers = answers.ANSWERS

    def __init__(self, rules: Counters) -> None:
        super().__init__(rules)
        self.settings = settings = rules.settings
        counters, zones, supply = self.scenario.counters.values(), settings.zones, settings.supply
        self._all_guns = {side for side, units in rules.units_of.items() if rules.guns.issuperset(units)}
        troops = [counter for counter in counters if self.fights(counter.id)]
        self._mobilities = _two_classes([(counter.mobility, counter.move) for counter in troops])
        self._defence = max(1, statistics.median([counter.defence[0] for counter in troops] or [1]))
        self._steps = statistics.mean([counter.steps for counter in troops] or [1])
        moves = frozenset(id for id, phase in rules.phases.items() if phase.does == "movement")
        self.ordering = moves  # type: ignore[misc]
        fastest = min(MP * max((counter.move for counter in troops), default=1), LATEST // 4)

        def pursuit(mech: bool) -> int:
            depths = [rules.kind[c.id].advance for c in troops if self.is_mech(c.id) == mech]
            return statistics.mode([settings.combat.advance if d is None else d for d in depths] or [1])

        self._pursuit = pursuit(False), pursuit(True)
        self.terms = self.terms._replace(
            enter_zone=min(fastest, round(zones.enter * MP)),
            leave_zone=fastest + 1 if zones.control == "locking" else min(fastest, round(zones.leave * MP)),
            zone_halts=zones.control in ("stop", "locking"),
            supply_range=min(99, supply.range) if supply else 99,
            unsupplied=(supply.attack, supply.defence, supply.movement) if supply else (1, 1, 1),
            opens=self.scenario.sides.index(settings.order[0]),
        )

    def pursuit(self, turn: int) -> tuple[int, int]:
        return self._pursuit

    def points(self) -> dict[Hex, float]:
        """With the exits, and the places that would end the game."""
        points, target = super().points(), max(1, self.scenario.settings.points_to_win)
        for exit, hexes in self.rules.exits:
            for hex in hexes:
                points[hex] = points.get(hex, 0) + min(target, 3 * max(1, exit.points)) / len(hexes)
        for _, hexes in self.rules.sudden:
            for hex in hexes:
                points[hex] = points.get(hex, 0) + target / 2 / len(hexes)
        if not any(points.values()):
            # Where only losses count, the armies still need somewhere to meet.
            starts = [c.hex for c in self.scenario.counters.values() if c.hex] or [self.map.hexes[0]]
            points[min(starts, key=lambda a: sum(self.map.distance(a, b) for b in starts))] = target
        return points

    def step_points(self, side: str) -> float:
        victory, own = self.settings.victory, [c for c in self.scenario.counters.values() if c.side == side]
        each = victory.points_for_losses.get(self.scenario.enemy(side), 0)
        return each * sum(worth(c, victory.losses) for c in own) / max(1, sum(c.full_steps for c in own))

    def costs(self, position: Position, mech: bool, marching: bool) -> Costs:
        mobility, rules = self._mobilities[mech], self.rules
        costs = rules.ground.costs(mobility, "" if rules.bar(position, "roads") else mobility)
        factor = math.prod(sky.conditions.movement.get(mobility, 1) for sky in rules.sky(position))
        return costs if factor == 1 else quickened(costs, max(0.25, factor))

    def part(self, ground: Ground, mech: bool, hex: Hex, target: Hex) -> float:
        closed = not self.settings.combat.into_barred and ground.bars(hex, target, self._mobilities[mech])
        return 0 if closed else super().part(ground, mech, hex, target)

    def room(self, hex: Hex) -> float:
        return self.rules.room(hex)

    def table(self, turn: int, attacker: str) -> Hashable:
        return attacker, self.settings.weather_on(turn, None), self.settings.is_night(turn)

    def results(self, position: Position, side: str, hex: Hex, attack: int, defence: int) -> Sequence[Result]:
        """The model knows only odds, so a differential is read for a defender of the usual strength."""
        combat, on_hex, crt = fighting(position), Attack(side, hex), self.rules.table
        tilt = combat.tilt(position, on_hex)
        usual = 36 if self.settings.combat.table == "odds" else self._defence
        weather = math.prod(sky.conditions.attack for sky in self.rules.sky(position))
        held = usual * (tilt.defence + tilt.added / self._defence)
        strengths = table.rounded(usual * weather * attack / defence, held)
        column, below, _ = crt.column(*strengths, tilt.shift)
        if crt.forbids(below) or self.rules.bar(position, "combat"):
            return ()
        cover, party = combat.cover(position, on_hex), self._steps * max(1, min(3, attack / defence))
        cells = {roll: crt.read(column, roll + tilt.modifier, cover)[1] for roll in crt.ways}
        return [_result(cells[roll], party, self._steps) for roll in crt.ways.elements()]

    def outcomes(self, position: Position, attack: Attack) -> Sequence[Result]:
        combat, ways, records = fighting(position), self.rules.table.ways, position.state.units
        if combat.refusal(position, attack):
            return ()
        close, defenders = combat.close(position, attack), combat.defenders(position, attack)
        party = sum(records[unit].steps for unit in close)
        owed = sum(position.counters[unit].defence_at(records[unit].steps) for unit in defenders)
        power = sum(position.counters[unit].attack_at(records[unit].steps) for unit in close)
        exchanged = min(party, max(1, party * owed / max(1, power)))
        cells = {roll: _result(combat.result(position, attack, roll)[1], party, exchanged) for roll in ways}
        return [cells[roll] for roll in ways.elements()]

    def support(self, position: Position, side: str) -> tuple[float, float]:
        """The guns, shared among the attacks that a side of its size makes."""
        counters, records, units = position.counters, position.state.units, position.on_map(side)
        guns = [unit for unit in units if not self.fights(unit)]
        fire = sum(counters[gun].attack_at(records[gun].steps) for gun in guns)
        share = 0.6 * fire / max(1, (len(units) - len(guns)) / 4)
        return share, share / 2 * self.settings.artillery.defends

    def fights(self, unit: str) -> bool:
        return unit not in self.rules.guns or self.scenario.counters[unit].side in self._all_guns

    def is_mech(self, unit: str) -> bool:
        slow, fast = self._mobilities
        return self.scenario.counters[unit].mobility == fast != slow

    def allowance(self, unit: str) -> float:
        """The model has one move a turn, so it gets the points of all a unit's movement phases."""
        counter = self.scenario.counters[unit]
        return counter.move * sum(
            phase.allowance
            for phase in self.rules.phases.values()
            if phase.does == "movement"
            and phase.side in ("", counter.side)
            and (counter.kind in phase.kinds or not phase.kinds)
        )

    def bulk(self, unit: str) -> float:
        return self.rules.kind[unit].stacking

    def fitness(self, position: Position, unit: str) -> float:
        return min(1, self.settings.disruption.attack) if DISRUPTED.get(position.state, unit) else 1

    def ways(self, position: Position, unit: str) -> list[Way]:
        first, *others = super().ways(position, unit)
        if first.mode == NORMAL:
            zone = self.rules.exerts_zone(position.state, unit)
            first = first._replace(attack=self._attacks_later(position, unit), zone=zone)
        return [first, *others]

    def _attacks_later(self, position: Position, unit: str) -> bool:
        """Whether this player turn still has a combat phase for it."""
        counter, ids, step = position.counters[unit], [*self.rules.phases], position.segment.step.id
        later = [self.rules.phases[id] for id in ids[ids.index(step) if step in ids else 0 :]]
        own = [phase for phase in later if phase.does == "combat" and phase.side in ("", counter.side)]
        fights = any(counter.kind in phase.kinds or not phase.kinds for phase in own)
        return fights and not self.rules.bar(position, "combat")

    def posts(self, position: Position, unit: str) -> list[Posts]:
        """The model does not know that a unit scores by standing on an exit."""
        found, exits = super().posts(position, unit), self.rules.exits
        if not (
            own := [
                (hex, exit) for exit, hexes in exits for hex in hexes if exit_for(position, unit, hex) is exit
            ]
        ):
            return found
        scores = np.zeros(len(self.map.hexes))
        for hex, exit in own:
            scores[self.map.index[hex]] = exit.points
        return [Posts(way, at, scores[at]) for way, at, _ in found]


def _two_classes(units: Sequence[tuple[str, int]]) -> tuple[str, str]:
    """The model has two mobilities: the two commonest here, the slower first."""
    common = [word for word, _ in Counter(word for word, _ in units).most_common(2)] or ["foot"]
    common.sort(key=lambda word: statistics.median([move for each, move in units if each == word] or [0]))
    return common[0], common[-1]


def _result(result: table.Result, party: float, exchanged: float) -> Result:
    """Disruption costs a turn, which counts as a part of a step."""
    ours, theirs = result.attacker, result.defender
    lost = exchanged if result.exchange else min(ours.steps, party)
    dealt = min(theirs.steps, DEEPEST) + 0.2 * theirs.dispersed
    return Result(dealt, theirs.retreat, lost + 0.3 * ours.dispersed, ours.retreat)
