"""Mode determination: the six modes, and guns in and out of battery (W8, W55, WH16)."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from hexfront.engine.decisions import Action, Decision
from hexfront.engine.display import Focus, Option
from hexfront.engine.memory import SEGMENT
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger, Unit
from hexfront.errors import IllegalAction
from hexfront.games.wacht.rules.base import wacht, why_no_orders
from hexfront.games.wacht.rules.contact import in_contact, threat_to
from hexfront.games.wacht.rules.ledgers import sits_out
from hexfront.games.wacht.rules.orders import CLOSED, ORDERED, ByFormation, Hopeful, Waiting, members
from hexfront.games.wacht.rules.roster import ARTILLERY, FIGHTING, GERMAN
from hexfront.games.wacht.rules.status import (
    COMBAT_RESERVE,
    EXPLOIT,
    FATIGUE,
    HELD,
    INACTIVE,
    MANEUVER_RESERVE,
    MODE,
    MODES,
    OUT_OF_BATTERY,
    PREPARED,
    RELEASED,
    STRATEGIC,
    TACTICAL,
)
from hexfront.mechanics.supply import OUT_OF_SUPPLY, is_supplied
from hexfront.mechanics.zones import ENEMY_ZONE, flags_of
from hexfront.text.message import Message

EARLY_RELEASE = "early-release"
SWITCHED: Ledger[bool] = Ledger("switched", False)
"""The guns that have gone into or out of battery in this segment."""

_IN, _OUT = (Action("battery", "in"), Action("battery", "out"))
_ORDERS = (*(Action("mode", mode) for mode in MODES), _IN, _OUT)
_FIGHTING_MODES = (PREPARED, EXPLOIT, COMBAT_RESERVE)
_THIS_SEGMENT = frozenset({SEGMENT})
_MARKS = tuple(each.name for each in (MODE, FATIGUE, OUT_OF_SUPPLY, OUT_OF_BATTERY, INACTIVE, HELD))
"""All of a unit's status that `why_fixed` and `why_refused` read."""


def why_unfit(position: Position, unit: str, mode: str) -> IllegalAction | None:
    """Why a unit cannot be in a mode, whether it is entering it or staying in it."""
    rules, counter = wacht(position), position.counters[unit]
    profile = rules.profile[unit]
    if mode == EXPLOIT and not profile.mech:
        return position.refusal("W8", "exploit-needs-mech", unit=unit)
    if mode in _FIGHTING_MODES and profile.kind not in FIGHTING:
        return position.refusal("WH16", "no-use-for-mode", unit=unit, mode=mode)
    if mode not in (TACTICAL, PREPARED) and in_contact(position, unit):
        return position.refusal("WH16", "contact-bars-mode", unit=unit, mode=mode)
    if mode == EXPLOIT and (FATIGUE.get(position.state, unit) or not is_supplied(position, unit)):
        return position.refusal("WH16", "unfit-to-exploit", unit=unit)
    if (
        mode == MANEUVER_RESERVE
        and _too_near(position, counter.side)[position.map.index[position.hex_of(unit)]]
    ):
        return position.refusal("WH16", "reserve-too-near", distance=rules.house.reserve_distance)
    return None


def _too_near(position: Position, side: str) -> bytes:
    """For every hex, 1 if no maneuver reserve may stand in it."""
    return threat_to(position, side).near(wacht(position).house.reserve_distance - 1)


def is_withheld(position: Position, unit: str) -> bool:
    """W55"""
    mode = position.state.units[unit].status.get(MODE.name)
    if mode != MANEUVER_RESERVE or position.counters[unit].side != GERMAN:
        return False
    stage = position.values["maneuver_reserves"]
    return bool(stage == "held" or (stage == "optional" and EARLY_RELEASE not in position.options))


def why_fixed(position: Position, unit: str) -> IllegalAction | None:
    """Why a unit on the map can neither move nor change its mode."""
    if refusal := why_no_orders(position, unit):
        return refusal
    if MODE.name in position.state.units[unit].status and is_withheld(position, unit):
        return position.refusal("W55", "reserve-withheld", unit=unit)
    return None


def why_kept_in_battery(position: Position, gun: str) -> IllegalAction | None:
    """Why a gun that is in battery must stay so."""
    counter = position.counters[gun]
    if counter.side == GERMAN and position.values["german_artillery_moves"] != "all":
        return position.refusal("W57", "kept-in-battery", unit=gun)
    return None


def why_refused(position: Position, unit: str, order: Action) -> IllegalAction | None:
    """For a unit that takes orders at all."""
    if order.verb == "battery":
        if wacht(position).profile[unit].kind != ARTILLERY:
            return position.refusal("WH20", "not-artillery", unit=unit)
        if OUT_OF_BATTERY.get(position.state, unit) == (order.target == "out"):
            return position.refusal("WH20", f"already-battery.{order.target}", unit=unit)
        if SWITCHED.get(position.state, unit):
            return position.refusal("WH20", "battery-once-a-turn", unit=unit)
        return why_kept_in_battery(position, unit) if order == _OUT else None
    mode = MODE.get(position.state, unit)
    if unit in ORDERED.all(position.state):
        return position.refusal("W8", "mode-set-for-turn", unit=unit, mode=mode)
    if mode == order.target:
        return position.refusal("W8", "already-in-mode", unit=unit, mode=mode)
    return why_unfit(position, unit, order.target)


class _OpenOrders:
    """For one side in one segment, in which a unit's orders change only with its own record."""

    def __init__(self, position: Position, side: str) -> None:
        values = position.values
        dated = side, values["german_artillery_moves"], values["maneuver_reserves"], position.options
        self._flags, self._near = flags_of(position, side), _too_near(position, side)
        self._alike = wacht(position).open_orders.setdefault(dated, {})
        self._last: dict[str, tuple[Unit, tuple[Action, ...]]] = {}

    def of(self, position: Position, unit: str) -> tuple[Action, ...]:
        """Units that are alike in all that the rules ask share one answer."""
        state = position.state
        record = state.units[unit]
        if (last := self._last.get(unit)) and last[0] is record:
            return last[1]
        profile, at = wacht(position).profile[unit], position.map.index[record.hex or ""]
        given = unit in ORDERED.all(state), unit in SWITCHED.all(state), sits_out(position, unit)
        contact = self._flags[at] & ENEMY_ZONE, self._near[at]
        key = given, contact, profile.kind, profile.mech, *map(record.status.get, _MARKS)
        if (found := self._alike.get(key)) is None:
            orders = () if why_fixed(position, unit) else _ORDERS
            found = self._alike[key] = tuple(each for each in orders if not why_refused(position, unit, each))
        self._last[unit] = record, found
        return found


def open_orders(position: Position, side: str) -> Callable[[Position, str], tuple[Action, ...]]:
    """Gives the orders that one of the side's units can take."""
    return position.memo((_OpenOrders, side), lambda: _OpenOrders(position, side), _THIS_SEGMENT).of


def set_mode(play: Play, unit: str, mode: str) -> None:
    if MODE.get(play.state, unit) == MANEUVER_RESERVE and play.counters[unit].side == GERMAN:
        play.mark(unit, RELEASED, play.state.turn)
    play.mark(unit, MODE, mode)


def lapse(play: Play, side: str) -> None:
    """A unit that could not enter its mode now drops back to tactical."""
    records = play.state.units
    for unit in [unit for unit in play.on_map(side) if MODE.name in records[unit].status]:
        refusal = why_unfit(play, unit, MODE.get(play.state, unit))
        if refusal and not (is_withheld(play, unit) or HELD.get(play.state, unit)):
            set_mode(play, unit, TACTICAL)
            reason = play.reason(refusal.rule or "", refusal.why)
            play.report(play.message("reverts-to-tactical", unit=unit), "info", [unit], reason, fogged="")


def _label(position: Position, order: Action) -> str:
    return position.say("mode-option", order=position.message(f"into.{order.target}"))


def _carry_out(play: Play, units: list[str], order: Action, text: Message) -> None:
    for unit in units:
        if order.verb == "battery":
            play.mark(unit, OUT_OF_BATTERY, order.target == "out")
        else:
            set_mode(play, unit, order.target)
        play.write(SWITCHED if order.verb == "battery" else ORDERED, unit, True)
    play.report(text, "info", units, fogged="")


class Modes(ByFormation, frozen=True, tag="modes"):
    """The modes of a formation: `formation ID`; then `mode MODE`, `battery in` or `battery out` for all of
    it, or `select UNIT` for one; and `done`.
    """

    routine: ClassVar[str] = "Modes"

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        if refusal := why_fixed(position, unit):
            return refusal
        kind = wacht(position).profile[unit].kind
        # If the mode that asks least of a unit is shut to it, so are the rest.
        easiest = PREPARED if kind in FIGHTING else STRATEGIC
        order = Action("mode", easiest if MODE.get(position.state, unit) == TACTICAL else TACTICAL)
        refusal = why_refused(position, unit, order)
        if refusal and kind == ARTILLERY:
            return why_refused(position, unit, _IN if OUT_OF_BATTERY.get(position.state, unit) else _OUT)
        return refusal

    def ready(self, position: Position) -> list[str]:
        orders, records = open_orders(position, self.side), position.state.units
        units = wacht(position).chain(position).members[self.formation]
        return position.memo(self, lambda: [u for u in units if records[u].hex and orders(position, u)])

    def sift(self, position: Position, hopeful: Hopeful) -> Waiting:
        orders, records = open_orders(position, self.side), position.state.units
        closed, kept = CLOSED.all(position.state), {}
        for formation, own in hopeful.items():
            for place, unit in enumerate(() if formation in closed else own):
                if records[unit].hex and orders(position, unit):
                    kept[formation] = own[place:] if place else own
                    break
        return Waiting([*kept], kept)

    def undone(self, position: Position) -> str:
        """There is always another mode to pick, so only a segment with no order at all is asked about."""
        idle = not (ORDERED.all(position.state) or SWITCHED.all(position.state))
        return position.say("no-mode-changed") if idle else ""

    def pick(self, play: Play, unit: str) -> None:
        play.push(ModeChoice(self.side, unit))

    def orders(self, position: Position) -> list[Action]:
        orders = open_orders(position, self.side)
        found = set[Action]().union(*[orders(position, unit) for unit in self.ready(position)])
        return [*filter(found.__contains__, _ORDERS)]

    def order(self, play: Play, action: Action) -> None:
        units = self._takers(play, action)
        text = play.message(
            "formation-changes-mode", formation=self.formation, units=len(units), order=action.target
        )
        _carry_out(play, units, action, text)

    def refuse(self, position: Position, action: Action) -> None:
        if self.formation and action in _ORDERS:
            unit = (self._concerned(position, action) or self.ready(position))[0]
            raise why_fixed(position, unit) or why_refused(position, unit, action) or AssertionError(action)
        super().refuse(position, action)

    def option(self, position: Position, action: Action) -> Option:
        if action in _ORDERS:
            units = len(self._takers(position, action))
            return Option(str(action), position.say("mode-for-some", order=action.target, units=units))
        return super().option(position, action)

    def expected(self, position: Position) -> Mapping[Action, str]:
        guns = self.formation and self._concerned(position, _OUT)
        return {_OUT: position.say("mode-for-all", order=_OUT.target)} if guns else {}

    def _concerned(self, position: Position, order: Action) -> list[str]:
        """The formation's units that an order would change, if they could take it."""
        units, profile = members(position, self.formation), wacht(position).profile
        if order.verb == "battery":
            guns = [unit for unit in units if profile[unit].kind == ARTILLERY]
            return [gun for gun in guns if OUT_OF_BATTERY.get(position.state, gun) == (order == _IN)]
        changed = [unit for unit in units if MODE.get(position.state, unit) != order.target]
        return sorted(changed, key=lambda unit: profile[unit].kind not in FIGHTING)

    def _takers(self, position: Position, order: Action) -> list[str]:
        orders = open_orders(position, self.side)
        return [unit for unit in self.ready(position) if order in orders(position, unit)]


class ModeChoice(Decision, frozen=True, tag="mode-choice"):
    """The mode of one unit: `mode MODE`, `battery in` or `battery out`."""

    unit: str

    tentative: ClassVar[bool] = True
    routine: ClassVar[str] = Modes.routine

    def prompt(self, position: Position) -> str:
        return position.say("mode-prompt", unit=self.unit, mode=MODE.get(position.state, self.unit))

    def actions(self, position: Position) -> tuple[Action, ...]:
        return open_orders(position, self.side)(position, self.unit)

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        text = play.message("unit-changes-mode", unit=self.unit, order=action.target)
        _carry_out(play, [self.unit], action, text)

    def refuse(self, position: Position, action: Action) -> None:
        if action in _ORDERS and (refusal := why_refused(position, self.unit, action)):
            raise refusal

    def option(self, position: Position, action: Action) -> Option:
        return Option(str(action), _label(position, action))

    def expected(self, position: Position) -> Mapping[Action, str]:
        orders = [Action("mode", mode) for mode in MODES if mode != MODE.get(position.state, self.unit)]
        kind = wacht(position).profile[self.unit].kind
        if kind not in FIGHTING:
            orders = [order for order in orders if order.target not in _FIGHTING_MODES]
        if kind == ARTILLERY:
            orders.append(_IN if OUT_OF_BATTERY.get(position.state, self.unit) else _OUT)
        return {order: _label(position, order) for order in orders}

    def focus(self, position: Position) -> Focus:
        return Focus((self.unit,))
