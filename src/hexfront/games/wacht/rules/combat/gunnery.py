"""The guns that can fire, their observers, and what a mission comes to (W35, WH20, WH46, WH47, WH48)."""

from typing import NamedTuple

from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.engine.play import Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.wacht.aid.combat import fire
from hexfront.games.wacht.aid.combat.facts import Line, total
from hexfront.games.wacht.aid.combat.fire import Observer
from hexfront.games.wacht.rules.base import wacht, why_no_orders
from hexfront.games.wacht.rules.combat.facts import fieldworks, fighter, is_vantage
from hexfront.games.wacht.rules.contact import threat_to
from hexfront.games.wacht.rules.ledgers import sits_out
from hexfront.games.wacht.rules.logistics import ammo
from hexfront.games.wacht.rules.roster import ARTILLERY, BRITISH, CORPS, GERMAN
from hexfront.games.wacht.rules.status import (
    DEPLETED,
    FATIGUE,
    HELD,
    MODE,
    OUT_OF_BATTERY,
    PREPARED,
    STRATEGIC,
    TACTICAL,
)
from hexfront.mechanics.supply import is_supplied
from hexfront.mechanics.zones import has_friend

FIRED: Ledger[bool] = Ledger("fired", False)
"""The guns that have fired this turn."""


def why_cannot_fire(position: Position, unit: str) -> IllegalAction | None:
    """Why a unit on the map cannot fire. Being inactive is no bar (W35)."""
    state = position.state
    if wacht(position).profile[unit].kind != ARTILLERY:
        return position.refusal("WH20", "not-artillery", unit=unit)
    if DEPLETED.get(state, unit):
        return position.refusal("WH7", "is-depleted", unit=unit)
    if HELD.get(state, unit):
        return why_no_orders(position, unit)
    if OUT_OF_BATTERY.get(state, unit):
        return position.refusal("WH20", "is-out-of-battery", unit=unit)
    if (mode := MODE.get(state, unit)) != TACTICAL:
        return position.refusal("WH20", "mode-bars-fire", unit=unit, mode=mode)
    if FIRED.get(state, unit):
        return position.refusal("WH20", "has-fired", unit=unit)
    if sits_out(position, unit):
        return position.refusal("W19", "not-committed", unit=unit)
    return None


def fields_of_fire(position: Position, side: str) -> dict[str, frozenset[Hex]]:
    """Each gun that can fire, and the enemy hexes in its range."""

    def find() -> dict[str, frozenset[Hex]]:
        threat = threat_to(position, side)
        return {
            gun: threat.within(position.hex_of(gun), position.counters[gun].range)
            for gun in ammo.guns(position, side)
            if not why_cannot_fire(position, gun)
        }

    def unfired(earlier: dict[str, frozenset[Hex]], _: set[Hex]) -> dict[str, frozenset[Hex]]:
        fired = FIRED.all(position.state)
        return {gun: field for gun, field in earlier.items() if gun not in fired}

    return position.memo((fields_of_fire, side), find, wacht(position).gunnery[side], unfired)


def strength(position: Position, gun: str) -> int:
    full = position.counters[gun].attack_at(position.state.units[gun].steps)
    return fire.gun_strength(full, FATIGUE.get(position.state, gun), not is_supplied(position, gun))


def observers(position: Position, side: str, target: Hex) -> list[str]:
    def find() -> list[str]:
        beside = [hex for hex in position.map.neighbours[target] if has_friend(position, side, hex)]
        return [unit for hex in beside for unit in wacht(position).troops(position, hex)]

    return position.memo((observers, side, target), find)


def modifiers(position: Position, side: str, target: Hex, observer: Observer | None) -> list[Line]:
    """With no `observer` at all, for aircraft, which need none."""
    rules, enemy = wacht(position), position.scenario.enemy(side)
    units = [fighter(position, unit, False) for unit in rules.troops(position, target)]
    facts = fire.Target(
        terrain=position.map.terrain[target],
        fieldworks=fieldworks(position, enemy, target),
        armour=fire.armour_among(units),
        steps=sum(unit.steps for unit in units),
        vantage=bool(observer and observer.vantage),
        unobserved=bool(observer and observer.size == "none"),
        target_strategic=any(unit.mode == STRATEGIC for unit in units),
    )
    return fire.dated_modifiers(rules.tables, position.state.turn, side, facts)


class Fire(NamedTuple):
    """A fire mission. It is `intensive` if an ammunition point is spent on it."""

    side: str
    target: Hex
    guns: tuple[str, ...] = ()
    intensive: bool = False

    def strength(self, position: Position) -> int:
        return sum(strength(position, gun) for gun in self.guns)

    def volleys(self, position: Position) -> tuple[int, ...]:
        return fire.volleys(wacht(position).tables, self.strength(position), self.intensive)

    def modifiers(self, position: Position) -> list[Line]:
        return modifiers(position, self.side, self.target, self._spotting(position)[0])

    def modifier(self, position: Position) -> int:
        return total(self.modifiers(position))

    def limit(self, position: Position) -> tuple[int, Reason]:
        observer, most = self._spotting(position)
        return self._dawn_limit(position) or (most, fire.guns_reason(wacht(position).tables, most, observer))

    def is_within_limit(self, position: Position) -> bool:
        if limit := self._dawn_limit(position):
            return len(self.guns) <= limit[0]
        beside = position.map.neighbours[self.target]
        return sum(position.hex_of(gun) not in beside for gun in self.guns) <= self._spotting(position)[1]

    def joined_by(self, gun: str) -> "Fire":
        return Fire(self.side, self.target, (*self.guns, gun), self.intensive)

    def in_range(self, position: Position) -> list[str]:
        """The guns that could fire at the target and are not in the mission."""
        fields = fields_of_fire(position, self.side)
        return [gun for gun, field in fields.items() if self.target in field and gun not in self.guns]

    def fullest(self, position: Position, without: frozenset[str] = frozenset()) -> "Fire":
        """With the strongest guns that it has room for, leaving out any that would cost it its observer."""
        free = [gun for gun in self.in_range(position) if gun not in without]
        guns, mission = sorted(free, key=lambda gun: -strength(position, gun)), self
        seen = any(self.joined_by(gun)._is_observed(position) for gun in guns)
        seen = seen or (bool(self.guns) and self._is_observed(position))
        for gun in guns:
            more = mission.joined_by(gun)
            if more.is_within_limit(position) and (not seen or more._is_observed(position)):
                mission = more
        return mission

    def _is_observed(self, position: Position) -> bool:
        return self._spotting(position)[0].size != "none"

    def _dawn_limit(self, position: Position) -> tuple[int, Reason] | None:
        if not position.values["predawn"]:
            return None
        hexes = map(position.hex_of, observers(position, self.side, self.target))
        dug_in = any(fieldworks(position, self.side, hex) for hex in hexes)
        return fire.dawn_limit(wacht(position).tables, position.state.turn, self.side, dug_in)

    def _spotting(self, position: Position) -> tuple[Observer, int]:
        """The best observer that is of every gun's corps, or for army artillery its army, and its limit."""
        rules, chain = wacht(position), wacht(position).chain(position)
        commands = frozenset(chain.command[gun] for gun in self.guns)
        nations = frozenset(_nation(position, gun) for gun in self.guns) or {_usual_nation(self.side)}

        def find() -> tuple[Observer, int]:
            served = {chain.superior(command, CORPS) or command for command in commands}
            units = [u for u in observers(position, self.side, self.target) if served <= {*chain.above(u)}]
            able = [_observer(position, unit) for unit in units] or [Observer()]
            limits = [(each, fire.most_guns(rules.tables, nations, each)) for each in able]
            return max(limits, key=lambda pair: (pair[1], pair[0].vantage))

        return position.memo((Observer, self.side, self.target, commands, *sorted(nations)), find)


def _observer(position: Position, unit: str) -> Observer:
    hex, size = position.hex_of(unit), "battalion" if wacht(position).profile[unit].battalion else "company"
    level = fieldworks(position, position.counters[unit].side, hex)
    return Observer(size, MODE.get(position.state, unit) == PREPARED, level, is_vantage(position, hex))


def _usual_nation(side: str) -> str:
    return "german" if side == GERMAN else "us"


def _nation(position: Position, gun: str) -> str:
    british = BRITISH in wacht(position).profile[gun].tags
    return "british" if british else _usual_nation(position.counters[gun].side)
