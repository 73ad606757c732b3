"""Units that come and go: the drop, both strategic reserves and the withdrawals.

A12, A21, A22, A23, A24, A25, A26, A27, A28, A29, A30, A31, A32, A33, A34.
"""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec.structs import replace

from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.engine.decisions import Action, Forced
from hexfront.engine.display import Focus
from hexfront.engine.play import Play, Position
from hexfront.engine.state import DUE, ELIMINATED, POOL, Ledger, Status
from hexfront.errors import IllegalAction
from hexfront.games.ardennes.rules import status
from hexfront.games.ardennes.rules.base import ardennes, within
from hexfront.games.ardennes.rules.logistics.supply import draws_supply
from hexfront.games.ardennes.rules.movement.allowances import LANDED
from hexfront.games.ardennes.rules.status import ALLIED, GERMAN, MECH, RESERVE, RESTRICTED, WITHDRAWN, has
from hexfront.mechanics.supply import is_supplied
from hexfront.mechanics.zones import has_enemy

MILESTONES: Ledger[int] = Ledger("milestones", 0)
"""The turn on which each of these came about."""
MEUSE, RELIEVED, PUT_OFF = "meuse", "10th-armored-relieved", "drop-put-off"

DROP_RADIUS = 3
FULL_WITHDRAWAL = 3
"""The units of the 10th Armored that must leave for the 11th to activate (A25)."""


def frozen(position: Position, entry: Status[bool]) -> list[str]:
    """The Allied units that are still in reserve, or restricted."""
    units = position.state.units
    return [
        u for u in ardennes(position).flagged(entry.name) if entry.name in units[u].status and units[u].steps
    ]


def activate(play: Play, units: Iterable[str], entry: Status[bool], why: Reason) -> None:
    if waiting := [unit for unit in units if has(play, unit, entry) and play.state.units[unit].steps]:
        for unit in waiting:
            play.unmark(unit, entry)
        text = play.message("activated" if entry == RESERVE else "released", units=waiting)
        play.report(text, "info", waiting, why, fogged="")


def sound_alarm(play: Play, path: Sequence[Hex]) -> None:
    """A German unit has gone along `path`."""
    rules = ardennes(play)
    reach = rules.house.reserve_alarm

    def guarded() -> frozenset[Hex]:
        hexes = {
            play.state.units[unit].hex for entry in (RESERVE, RESTRICTED) for unit in frozen(play, entry)
        }
        return frozenset[Hex]().union(*(within(play.map, hex, reach) for hex in hexes if hex))

    if play.memo(sound_alarm, guarded, rules.sleepers).isdisjoint(path):
        return
    for entry, rule in ((RESERVE, "A22a"), (RESTRICTED, "A30b")):
        for unit in frozen(play, entry):
            if (hex := play.state.units[unit].hex) and not within(play.map, hex, reach).isdisjoint(path):
                formation = rules.divisions.get(play.counters[unit].formation, (unit,))
                activate(play, formation, entry, play.reason(rule, "germans-near", hexes=reach))


def check_meuse(play: Play) -> None:
    """A21a, at the end of a German player turn."""
    rules = ardennes(play)
    if MILESTONES.get(play.state, MEUSE):
        return
    for unit in play.on_map(GERMAN):
        if (
            play.hex_of(unit) in rules.far_bank
            and not rules.is_commando(play, unit)
            and is_supplied(play, unit)
            and draws_supply(play, unit)
        ):
            play.write(MILESTONES, MEUSE, play.state.turn)
            reasons = [
                play.reason("A21", "german-reserve-released"),
                play.reason("AH23", "crossing-worth", points=rules.house.meuse_points),
            ]
            text, fogged = play.message("across-meuse", unit=unit), "germans-across-meuse"
            play.report(text, "capture", [unit], *reasons, fogged=fogged)
            activate(play, frozen(play, RESERVE), RESERVE, play.reason("A22a", "meuse-crossed"))
            return


def german_reserve(position: Position) -> list[str]:
    return [unit for unit in position.in_box(GERMAN, POOL) if RESERVE.name in ardennes(position).flags[unit]]


def release(play: Play, side: str) -> None:
    """The reserves that this player turn frees."""
    rules = ardennes(play)
    if side == GERMAN:
        if MILESTONES.get(play.state, MEUSE) and (waiting := german_reserve(play)):
            formation = play.counters[waiting[0]].formation
            for unit in waiting:
                if play.counters[unit].formation == formation:
                    play.put_in_box(unit, DUE)
            text = play.message("formation-released", formation=formation)
            play.note(text, "info", side, reasons=[play.reason("A21", "meuse-crossed")])
        return
    match play.values["activation"]:
        case "11th Armored" if MILESTONES.get(play.state, RELIEVED):
            why = play.reason("A26", "tenth-armored-left")
            activate(play, rules.divisions.get("11-armored", ()), RESERVE, why)
        case "17th Airborne":
            activate(
                play, rules.divisions.get("17-airborne", ()), RESERVE, play.reason("A28", "turn-has-come")
            )
    if play.values["restricted_released"]:
        activate(play, frozen(play, RESTRICTED), RESTRICTED, play.reason("A30b", "restrictions-end"))


def _withdraw(play: Play, units: Iterable[str], why: Reason) -> None:
    records = play.state.units
    if leaving := [unit for unit in units if records[unit].hex or records[unit].box == DUE]:
        play.report(play.message("units-withdrawn", units=leaving), "info", leaving, why, fogged="")
        for unit in leaving:
            play.put_in_box(unit, WITHDRAWN)


def withdraw(play: Play) -> None:
    rules, records = ardennes(play), play.state.units
    match play.values["withdrawal"]:
        case "10th Armored":
            if sum(bool(records[u].hex) for u in rules.regiments.get("10-armored", ())) >= FULL_WITHDRAWAL:
                play.write(MILESTONES, RELIEVED, play.state.turn)
            _withdraw(play, rules.divisions.get("10-armored", ()), play.reason("A25", "tenth-armored-leaves"))
        case "4th Armored":
            regiments = rules.regiments.get("4-armored", ())
            if regiments and all(records[unit].box == ELIMINATED for unit in regiments):
                play.push(WithdrawInstead(ALLIED, sum(play.counters[unit].full_steps for unit in regiments)))
            _withdraw(play, rules.divisions.get("4-armored", ()), play.reason("A33", "fourth-armored-leaves"))
        case "Commonwealth":
            _withdraw(play, rules.flagged(status.BRITISH), play.reason("A34", "commonwealth-leaves"))


class WithdrawInstead(Forced, frozen=True, tag="withdrawal"):
    """Which unit is withdrawn in place of another: `withdraw UNIT`.

    A33a: an equivalent of `steps` must still go.
    """

    steps: int

    unit_verb: ClassVar[str] = "withdraw"

    def prompt(self, position: Position) -> str:
        return position.say("withdraw-instead-prompt", steps=self.steps)

    def actions(self, position: Position) -> list[Action]:
        rules = ardennes(position)
        return [
            Action("withdraw", unit)
            for unit in position.on_map(ALLIED)
            if position.counters[unit].mobility == MECH
            and rules.army(unit) == "US"
            and unit not in rules.guns
        ]

    def settle(self, play: Play) -> bool:
        if self.steps > 0 and play.actions():
            return super().settle(play)
        play.pop()
        return True

    def do(self, play: Play, action: Action) -> None:
        play.replace(replace(self, steps=self.steps - play.state.units[action.target].steps))
        _withdraw(play, [action.target], play.reason("A33a", "instead-of-fourth-armored"))

    def refuse(self, position: Position, action: Action) -> None:
        raise position.refusal("A33a", "cannot-withdraw")


def begin_drops(play: Play) -> None:
    waiting = [unit for unit in play.in_box(GERMAN, POOL) if status.PARADROP in ardennes(play).flags[unit]]
    play.push(*(Paradrop(GERMAN, unit) for unit in waiting))


class Paradrop(Forced, frozen=True, tag="paradrop"):
    """Where the paratroops land: `drop HEX`."""

    unit: str

    hex_verb: ClassVar[str] = "drop"

    def prompt(self, position: Position) -> str:
        return position.say("drop-prompt", unit=self.unit, hexes=DROP_RADIUS, zone=self._zone(position))

    def actions(self, position: Position) -> list[Action]:
        near = sorted(within(position.map, self._zone(position), DROP_RADIUS))
        return [Action("drop", hex) for hex in near if not self._why_not(position, hex)]

    def settle(self, play: Play) -> bool:
        if play.actions():
            return super().settle(play)
        play.pop()
        play.write(MILESTONES, PUT_OFF, play.state.turn)
        reason = play.reason("A12b", "drop-zone-full")
        text = play.message("drop-delayed", unit=self.unit)
        play.note(text, side=self.side, reasons=[reason])
        return True

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        text = play.message("lands", unit=self.unit, hex=action.target)
        play.note(text, "move", self.side, [action.target], [play.reason("A12a", "moves-no-further")])
        play.write(LANDED, self.unit, play.state.turn)
        ardennes(play).enter(play, self.unit, [action.target])

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == "drop" and (refusal := self._why_not(position, action.target)):
            raise refusal

    def focus(self, position: Position) -> Focus:
        return Focus((self.unit,), self._zone(position))

    def _zone(self, position: Position) -> Hex:
        return position.scenario.regions["drop-zone"][0]

    def _why_not(self, position: Position, hex: Hex) -> IllegalAction | None:
        rules, zone = ardennes(position), self._zone(position)
        if position.map.distance(hex, zone) > DROP_RADIUS:
            return position.refusal("A12", "outside-drop-zone", hex=hex, hexes=DROP_RADIUS, zone=zone)
        if has_enemy(position, self.side, hex):
            return position.refusal("A12a", "enemy-holds", hex=hex)
        units = [self.unit]
        return None if rules.has_room(position, units, hex) else rules.no_room_for(position, units, hex)
