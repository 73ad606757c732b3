"""The guns that can fire, their observers, and what a mission comes to (W35, WH20, WH46, WH47, WH48)."""

from functools import lru_cache
from typing import NamedTuple

from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.engine.memory import SEGMENT, Basis
from hexfront.engine.play import Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.wacht.aid.combat import fire
from hexfront.games.wacht.aid.combat.facts import Line, total
from hexfront.games.wacht.aid.combat.fire import Observer
from hexfront.games.wacht.rules.base import WachtBoard, wacht, why_no_orders
from hexfront.games.wacht.rules.chain import LENT, PARENT
from hexfront.games.wacht.rules.combat.facts import fieldworks, fighter, is_vantage
from hexfront.games.wacht.rules.contact import threat_to
from hexfront.games.wacht.rules.ledgers import COMMITTED, FIELDWORKS, sits_out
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
)
from hexfront.mechanics.supply import is_supplied
from hexfront.mechanics.zones import has_friend

FIRED: Ledger[bool] = Ledger("fired", False)
"""The guns that have fired this turn."""


def why_cannot_fire(position: Position, unit: str) -> IllegalAction | None:
    """Why a unit on the map cannot fire. Being inactive is no bar (W35)."""
    state, status = position.state, position.state.units[unit].status
    if wacht(position).profile[unit].kind != ARTILLERY:
        return position.refusal("WH20", "not-artillery", unit=unit)
    if DEPLETED.name in status:
        return position.refusal("WH7", "is-depleted", unit=unit)
    if HELD.name in status:
        return why_no_orders(position, unit)
    if OUT_OF_BATTERY.name in status:
        return position.refusal("WH20", "is-out-of-battery", unit=unit)
    if MODE.name in status:
        return position.refusal("WH20", "mode-bars-fire", unit=unit, mode=MODE.get(state, unit))
    if unit in FIRED.all(state):
        return position.refusal("WH20", "has-fired", unit=unit)
    if sits_out(position, unit):
        return position.refusal("W19", "not-committed", unit=unit)
    return None


def fields_of_fire(position: Position, side: str) -> dict[str, frozenset[Hex]]:
    """Each gun that can fire, and the enemy hexes in its range."""

    def find() -> dict[str, frozenset[Hex]]:
        records, fired = position.state.units, FIRED.all(position.state)
        guns = [g for g in ammo.guns(position, side) if g not in fired and not why_cannot_fire(position, g)]
        places = [(records[gun].hex or "", position.counters[gun].range) for gun in guns]
        return dict(zip(guns, threat_to(position, side).within(places), strict=True))

    def unfired(earlier: dict[str, frozenset[Hex]], _: set[Hex]) -> dict[str, frozenset[Hex]]:
        fired = FIRED.all(position.state)
        return {gun: field for gun, field in earlier.items() if gun not in fired}

    return position.memo((fields_of_fire, side), find, wacht(position).gunnery[side], unfired)


def strength(position: Position, gun: str) -> int:
    record = position.state.units[gun]
    full = position.counters[gun].attack_at(record.steps)
    if not record.status:
        return full
    return fire.gun_strength(full, FATIGUE.get(position.state, gun), not is_supplied(position, gun))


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


class _Gun(NamedTuple):
    """An observer must be of the corps, or for army artillery the army, that it `serves`."""

    serves: str
    nation: str


class _Spotting:
    """What the limit on a side's mission at one hex rests on."""

    def __init__(self, position: Position, side: str, target: Hex) -> None:
        rules, chain = wacht(position), wacht(position).chain(position)
        hexes = [hex for hex in position.map.neighbours[target] if has_friend(position, side, hex)]
        units = [unit for hex in hexes for unit in rules.troops(position, hex)]
        self._tables, self._side = rules.tables, side
        self._observers = [(_observer(position, unit), frozenset(chain.above(unit))) for unit in units]
        self.in_range = [gun for gun, field in fields_of_fire(position, side).items() if target in field]
        self.dawn_limit: tuple[int, Reason] | None = None
        if position.values["predawn"]:
            dug_in = any(fieldworks(position, side, hex) for hex in hexes)
            self.dawn_limit = fire.dawn_limit(rules.tables, position.state.turn, side, dug_in)
        self.free = frozenset(() if self.dawn_limit else units)
        """The units that do not count toward the limit, since they stand beside the target."""
        self._kinds: dict[str, _Gun] = {}
        self._best: dict[frozenset[_Gun], tuple[Observer, int]] = {}

    def kind(self, position: Position, gun: str) -> _Gun:
        if gun not in self._kinds:
            chain = wacht(position).chain(position)
            serves = chain.superior(chain.command[gun], CORPS) or chain.command[gun]
            self._kinds[gun] = _Gun(serves, _nation(position, gun))
        return self._kinds[gun]

    def best(self, kinds: frozenset[_Gun]) -> tuple[Observer, int]:
        """The best observer that will do for all of these, and its limit."""
        if kinds not in self._best:
            served = {kind.serves for kind in kinds}
            nations = {kind.nation for kind in kinds} or {_usual_nation(self._side)}
            able = dict.fromkeys(each for each, above in self._observers if served <= above) or [Observer()]
            limits = [(each, fire.most_guns(self._tables, nations, each)) for each in able]
            observer, most = max(limits, key=lambda pair: (pair[1], pair[0].vantage))
            self._best[kinds] = observer, self.dawn_limit[0] if self.dawn_limit else most
        return self._best[kinds]


@lru_cache(maxsize=8)
def _spotting_basis(rules: WachtBoard) -> Basis:
    works = (ledger.name for ledger in FIELDWORKS.values())
    return rules.every_unit | {SEGMENT, FIRED.name, COMMITTED.name, PARENT.name, LENT.name, *works}


def _spotting(position: Position, side: str, target: Hex) -> _Spotting:
    key, basis = (_Spotting, side, target), _spotting_basis(wacht(position))
    return position.memo(key, lambda: _Spotting(position, side, target), basis)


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
        return modifiers(position, self.side, self.target, self._observed(position)[0])

    def modifier(self, position: Position) -> int:
        return total(self.modifiers(position))

    def limit(self, position: Position) -> tuple[int, Reason]:
        observer, most = self._observed(position)
        dawn_limit = _spotting(position, self.side, self.target).dawn_limit
        return dawn_limit or (most, fire.guns_reason(wacht(position).tables, most, observer))

    def joined_by(self, gun: str) -> "Fire":
        return Fire(self.side, self.target, (*self.guns, gun), self.intensive)

    def in_range(self, position: Position) -> list[str]:
        """The guns that could fire at the target and are not in the mission."""
        return [gun for gun in _spotting(position, self.side, self.target).in_range if gun not in self.guns]

    def joiners(self, position: Position) -> list[str]:
        """Those of them that the limit has room for, one at a time."""
        spotting, kinds, count = self._count(position)
        return [
            gun
            for gun in self.in_range(position)
            if count + (gun not in spotting.free) <= spotting.best(kinds | {spotting.kind(position, gun)})[1]
        ]

    def fullest(self, position: Position, without: frozenset[str] = frozenset()) -> "Fire":
        """With the strongest guns that it has room for, leaving out any that would cost it its observer."""
        spotting, kinds, count = self._count(position)
        free = [gun for gun in self.in_range(position) if gun not in without]
        others = {gun: spotting.kind(position, gun) for gun in free}
        tried = [kinds | {kind} for kind in set(others.values())] + [kinds] * bool(self.guns)
        seen, guns = any(spotting.best(each)[0].size != "none" for each in tried), [*self.guns]
        for gun in sorted(free, key=lambda gun: -strength(position, gun)):
            observer, most = spotting.best(joined := kinds | {others[gun]})
            if (more := count + (gun not in spotting.free)) <= most and not (
                seen and observer.size == "none"
            ):
                kinds, count = joined, more
                guns.append(gun)
        return Fire(self.side, self.target, tuple(guns), self.intensive)

    def _count(self, position: Position) -> tuple[_Spotting, frozenset[_Gun], int]:
        """With the kinds of its guns, and how many count toward the limit."""
        spotting = _spotting(position, self.side, self.target)
        kinds = frozenset([spotting.kind(position, gun) for gun in self.guns])
        return spotting, kinds, len(self.guns) - len(spotting.free.intersection(self.guns))

    def _observed(self, position: Position) -> tuple[Observer, int]:
        spotting, kinds, _ = self._count(position)
        return spotting.best(kinds)


def _observer(position: Position, unit: str) -> Observer:
    hex, size = position.hex_of(unit), "battalion" if wacht(position).profile[unit].battalion else "company"
    level = fieldworks(position, position.counters[unit].side, hex)
    return Observer(size, MODE.get(position.state, unit) == PREPARED, level, is_vantage(position, hex))


def _usual_nation(side: str) -> str:
    return "german" if side == GERMAN else "us"


def _nation(position: Position, gun: str) -> str:
    british = BRITISH in wacht(position).profile[gun].tags
    return "british" if british else _usual_nation(position.counters[gun].side)
