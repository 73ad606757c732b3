"""Fuel status, the fuel roll and the release of reserves (W20, W21, W62, WH6)."""

from collections.abc import Sequence
from typing import ClassVar

from hexfront.engine.decisions import DONE, Action, Decision, Forced
from hexfront.engine.display import Focus, Option
from hexfront.engine.play import Play, Position
from hexfront.engine.state import DUE, EMPTY, Ledger
from hexfront.errors import IllegalAction
from hexfront.games.wacht.aid import logistics
from hexfront.games.wacht.rules.base import secret_d10, wacht
from hexfront.games.wacht.rules.roster import ARMY, CORPS, GERMAN
from hexfront.games.wacht.rules.status import EXTENDED, RELEASED
from hexfront.mechanics.supply import is_supplied
from hexfront.text.message import Message

FUEL_POINTS: Ledger[int] = Ledger("fuel-points", 0)
"""Each army's stockpile."""
FUEL_STATUS: Ledger[str] = Ledger("fuel-status", "normal")
FUEL_ALLOWANCE: Ledger[int] = Ledger("fuel-allowance", -1)
FUEL_UNITS: Ledger[int] = Ledger("fuel-units", -1)
"""The two readings of a formation's fuel roll."""
FUELLED: Ledger[tuple[str, ...]] = Ledger("fuelled", ())
"""The units of a formation that have moved on its FUEL_UNITS."""
RELEASE: Ledger[int] = Ledger("release", 0)
"""What each formation's released reserves add to their allowance this turn."""


def units_of(position: Position, formation: str) -> list[str]:
    """Those that draw on its fuel, wherever they are attached."""
    home = wacht(position).roster.home
    return [unit for unit in position.on_map(GERMAN) if home[unit] == formation]


def in_play(position: Position, arriving: Sequence[str] = ()) -> list[str]:
    roster = wacht(position).roster
    present = set(map(roster.home.__getitem__, (*position.on_map(GERMAN), *arriving)))
    return [formation for formation in roster.fuelled if formation in present]


def drawing_fuel(position: Position) -> list[str]:
    """The formations that draw today's fuel: those in play, and those that are due before the day is out."""
    date, due = position.scenario.timeline.calendar.date, position.in_box(GERMAN, DUE)
    today = [unit for unit in due if date(position.counters[unit].turn or 1) <= date(position.state.turn)]
    return in_play(position, today)


def is_extended(position: Position, formation: str) -> bool:
    """Whether its corps has an extended path to its army, or none."""
    rules = wacht(position)
    corps = rules.chain(position).superior(formation, CORPS)
    return bool(corps) and (
        EXTENDED.get(position.state, hq := rules.roster.hq[corps]) or not is_supplied(position, hq)
    )


def set_status(play: Play) -> None:
    play.clear(FUEL_STATUS)
    if not play.values["german_fuel_normal"]:
        play.push(*(Refuel(GERMAN, formation) for formation in drawing_fuel(play)))


def allocate(play: Play) -> None:
    play.clear(FUEL_ALLOWANCE, FUEL_UNITS, FUELLED, RELEASE)
    turns = wacht(play).tables["house-numbers"].number("release-turns")
    for unit in _released(play):
        if play.state.turn - RELEASED.get(play.state, unit) >= turns:
            play.unmark(unit, RELEASED)
    if in_play(play) or _released(play):
        play.push(FuelRoll(GERMAN))


def _released(position: Position) -> list[str]:
    records = position.state.units
    return [unit for unit in position.on_map(GERMAN) if RELEASED.name in records[unit].status]


def _roll(play: Play) -> None:
    rules, choices = wacht(play), []
    for formation in in_play(play):
        die, status = secret_d10(play, GERMAN), FUEL_STATUS.get(play.state, formation)
        cell, reasons = logistics.fuel(rules.tables, status, die, is_extended(play, formation))
        text = play.message(
            "fuel-suffices" if isinstance(cell, str) else "fuel-short", formation=formation, cell=cell
        )
        play.note(text, "supply", GERMAN, reasons=reasons, die=die, fogged="")
        if isinstance(cell, int):
            choices.append(Ration(GERMAN, formation, cell))
    _release(play)
    play.push(*choices)


def _release(play: Play) -> None:
    rules, turn = wacht(play), play.state.turn
    first: dict[str, int] = {}
    for unit in _released(play):
        home, since = rules.roster.home[unit], RELEASED.get(play.state, unit)
        first[home] = min(since, first.get(home, since))
    for formation, since in first.items():
        die = secret_d10(play, GERMAN)
        added, reasons = logistics.reserve_release(rules.tables, die, since == turn)
        play.write(RELEASE, formation, added)
        text = play.message("reserves-released", formation=formation, added=added)
        play.note(text, "supply", GERMAN, reasons=reasons, die=die, fogged="")


def why_no_fuel(position: Position, unit: str, party: Sequence[str]) -> IllegalAction | None:
    """Why there is no fuel for a unit to move, besides the `party` that is about to."""
    state, home = position.state, wacht(position).roster.home
    formation = home[unit]
    if state.ledgers.get(FUEL_ALLOWANCE.name, EMPTY).get(formation) == 0:
        return position.refusal("W20", "no-fuel-to-move", formation=formation)
    if (most := state.ledgers.get(FUEL_UNITS.name, EMPTY).get(formation, -1)) >= 0:
        movers = {unit, *FUELLED.get(state, formation)}
        movers.update(other for other in party if home[other] == formation)
        if len(movers) > most:
            return position.refusal("W20", "fuel-for-no-more", formation=formation, units=most)
    return None


def burn(play: Play, unit: str) -> None:
    formation = wacht(play).roster.home[unit]
    if formation in FUEL_UNITS.all(play.state) and unit not in (moved := FUELLED.get(play.state, formation)):
        play.write(FUELLED, formation, (*moved, unit))


class FuelRoll(Decision, frozen=True, tag="fuel-roll"):
    """When to roll for the formations that are short of fuel: `done`.

    The dice close undo, so they wait for the player: until then the modes can still be taken back.
    """

    def prompt(self, position: Position) -> str:
        return position.say("fuel-roll-prompt")

    def actions(self, position: Position) -> list[Action]:
        return [DONE]

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        _roll(play)

    def option(self, position: Position, action: Action) -> Option:
        return Option("done", position.say("roll-for-fuel"), primary=True)


class Refuel(Forced, frozen=True, tag="refuel"):
    """A formation's fuel for the day: `fuel normal`, `fuel low` or `fuel none`."""

    formation: str

    routine: ClassVar[str] = "Supply"

    def prompt(self, position: Position) -> str:
        what = "refuel-prompt" if units_of(position, self.formation) else "refuel-arrival-prompt"
        points = FUEL_POINTS.get(position.state, self._army(position))
        return position.say(what, formation=self.formation, points=points)

    def actions(self, position: Position) -> list[Action]:
        return [
            Action("fuel", status)
            for status in logistics.FUEL_STATUSES
            if not self._why_not(position, status)
        ]

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        points = logistics.fuel_points(wacht(play).tables, action.target)
        play.add(FUEL_POINTS, self._army(play), -points)
        play.write(FUEL_STATUS, self.formation, action.target)
        text = play.message("fuel-set", formation=self.formation, status=action.target)
        play.note(
            text, "supply", self.side, reasons=[play.reason("WH6", "draws-fuel", points=points)], fogged=""
        )

    def refuse(self, position: Position, action: Action) -> None:
        known = action.verb == "fuel" and action.target in logistics.FUEL_STATUSES
        if known and (refusal := self._why_not(position, action.target)):
            raise refusal

    def option(self, position: Position, action: Action) -> Option:
        points = logistics.fuel_points(wacht(position).tables, action.target)
        return Option(str(action), position.say("fuel-option", status=action.target, points=points))

    def focus(self, position: Position) -> Focus:
        return Focus(tuple(units_of(position, self.formation)))

    def _army(self, position: Position) -> str:
        return wacht(position).chain(position).superior(self.formation, ARMY)

    def _why_not(self, position: Position, status: str) -> IllegalAction | None:
        rules = wacht(position)
        points = logistics.fuel_points(rules.tables, status)
        if points and not is_supplied(position, rules.roster.hq[self.formation]):
            return position.refusal("WH29", "no-fuel-reaches")
        if points > FUEL_POINTS.get(position.state, self._army(position)):
            return position.refusal("WH6", "fuel-too-dear", status=status, points=points)
        return None


class Ration(Decision, frozen=True, tag="ration"):
    """How to read a fuel roll: `ration allowance` or `ration units`."""

    formation: str
    number: int

    routine: ClassVar[str] = Refuel.routine

    def prompt(self, position: Position) -> str:
        return position.say("ration-prompt", formation=self.formation, number=self.number)

    def actions(self, position: Position) -> list[Action]:
        return [Action("ration", "allowance"), Action("ration", "units")]

    def settle(self, play: Play) -> bool:
        if not self.number:
            self.do(play, self.actions(play)[0])
        return not self.number

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        play.write(FUEL_UNITS if action.target == "units" else FUEL_ALLOWANCE, self.formation, self.number)
        text = play.message("fuel-rationed", formation=self.formation, ration=self._ration(play, action))
        play.note(text, "supply", self.side, fogged="")

    def option(self, position: Position, action: Action) -> Option:
        return Option(str(action), position.say("ration-option", ration=self._ration(position, action)))

    def _ration(self, position: Position, action: Action) -> Message:
        return position.message(f"ration.{action.target}", number=self.number)

    def focus(self, position: Position) -> Focus:
        return Focus(tuple(units_of(position, self.formation)))
