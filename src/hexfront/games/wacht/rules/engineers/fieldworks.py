"""Digging in (W7, W9, WH26)."""

from typing import ClassVar

from hexfront.aid.rulebook import Reason
from hexfront.engine.decisions import Action
from hexfront.engine.display import Option
from hexfront.engine.play import Play, Position
from hexfront.errors import IllegalAction
from hexfront.games.wacht.rules.base import wacht
from hexfront.games.wacht.rules.combat.designation import ALL
from hexfront.games.wacht.rules.engineers.bridges import Engineers, why_off_duty
from hexfront.games.wacht.rules.ledgers import FIELDWORKS, exert
from hexfront.games.wacht.rules.movement.allowances import CARRIED
from hexfront.games.wacht.rules.orders import ByFormation
from hexfront.games.wacht.rules.roster import ENGINEER, FIGHTING
from hexfront.games.wacht.rules.status import DIGGING

MOST_FIELDWORKS = 3


def _raise_fieldworks(play: Play, unit: str, reason: Reason) -> None:
    side, hex = play.counters[unit].side, play.hex_of(unit)
    level = min(MOST_FIELDWORKS, FIELDWORKS[side].get(play.state, hex) + 1)
    play.write(FIELDWORKS[side], hex, level)
    exert(play, unit)
    text = play.message("fieldworks-raised", level=level, hex=hex)
    play.report(text, "info", [unit], reason, fogged=text)


def complete_fieldworks(play: Play, side: str) -> None:
    for unit in play.on_map(side):
        if DIGGING.name in play.state.units[unit].status:
            play.unmark(unit, DIGGING)
            _raise_fieldworks(play, unit, play.reason("WH26", "dug-for-a-turn", unit=unit))


class Dig(ByFormation, frozen=True, tag="dig"):
    """Which units start fieldworks: `formation ID`, `select UNIT`, `all` or `done`."""

    routine: ClassVar[str] = "Fieldworks"
    ending: ClassVar[str] = "no-more-fieldworks"
    local: ClassVar[bool] = True

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        rules, hex = wacht(position), position.hex_of(unit)
        kind = rules.profile[unit].kind
        if kind not in FIGHTING:
            return position.refusal("WH26", "does-not-dig", unit=unit)
        if refusal := why_off_duty(position, unit):
            return refusal
        most = MOST_FIELDWORKS if kind == ENGINEER else rules.house.fieldworks_without_engineers
        if FIELDWORKS[self.side].get(position.state, hex) >= most:
            return position.refusal("WH26", "fieldworks-limit", unit=unit, most=most)
        for other in position.state.stacks[hex]:
            if DIGGING.name in position.state.units[other].status:
                return position.refusal("WH26", "digging-under-way", hex=hex)
        return None

    def shortlist(self, position: Position, units: list[str]) -> list[str]:
        return [*filter(wacht(position).fighting.__contains__, units)]

    def pick(self, play: Play, unit: str) -> None:
        play.mark(unit, DIGGING, True)
        play.report(play.message("digging-started", unit=unit), "info", [unit], fogged="")

    def orders(self, position: Position) -> list[Action]:
        return [ALL]

    def order(self, play: Play, action: Action) -> None:
        for unit in self.ready(play):
            if not self.why_not(play, unit):
                self.pick(play, unit)

    def option(self, position: Position, action: Action) -> Option:
        if action == ALL:
            return Option("all", position.say("all-dig-in"), key="a")
        return super().option(position, action)


class QuickFieldworks(Engineers, frozen=True, tag="quick-fieldworks"):
    """Which engineers make quick fieldworks: `select UNIT` or `done`."""

    routine: ClassVar[str] = Dig.routine
    asking: ClassVar[str] = "quick-fieldworks-prompt"

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        if refusal := super().why_not(position, unit):
            return refusal
        if CARRIED.get(position.state, unit):
            return position.refusal("WH26", "moved-this-phase", unit=unit)
        if FIELDWORKS[self.side].get(position.state, hex := position.hex_of(unit)):
            return position.refusal("WH26", "has-fieldworks", hex=hex)
        return None

    def pick(self, play: Play, unit: str) -> None:
        _raise_fieldworks(play, unit, play.reason("W9", "quick-construction", unit=unit))
