"""The extended night: the secret bid, the units committed, fatigue and rest (W9a, W18, W19, WH30)."""

import random
from itertools import islice
from typing import ClassVar

from hexfront.engine.decisions import DONE, Action, Decision, Forced, Task
from hexfront.engine.display import Option
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.wacht.aid import command
from hexfront.games.wacht.rules.base import briefly, d10, wacht
from hexfront.games.wacht.rules.ledgers import BUSY, COMMITTED
from hexfront.games.wacht.rules.movement.modes import is_withheld
from hexfront.games.wacht.rules.orders import ByFormation
from hexfront.games.wacht.rules.roster import ALLIED, GERMAN
from hexfront.games.wacht.rules.status import FATIGUE, HELD, INACTIVE

BIDS: Ledger[int] = Ledger("bids", -1)
"""Secret until both are in."""
OWED: Ledger[int] = Ledger("owed", 0)
"""The units that each side has committed and not yet named."""
NIGHT: Ledger[str] = Ledger("night", "")
"""Under "first", the side that goes first in this extended night."""


def why_cannot_commit(position: Position, unit: str) -> IllegalAction | None:
    if INACTIVE.get(position.state, unit):
        return position.refusal("W34", "is-inactive", unit=unit)
    if COMMITTED.get(position.state, unit):
        return position.refusal("W18", "already-committed-to-night", unit=unit)
    if HELD.get(position.state, unit) or is_withheld(position, unit):
        return position.refusal("W55", "not-released", unit=unit)
    if FATIGUE.get(position.state, unit) >= wacht(position).house.most_fatigue:
        return position.refusal("WH30", "too-fatigued", unit=unit)
    return None


def most_units(position: Position, side: str) -> int:
    limit = wacht(position).tables["limits"].number(f"{side}-night-units")
    return len(_able(position, side, limit))


def _able(position: Position, side: str, most: int) -> list[str]:
    """The first so many of those that can be committed."""
    return [*islice((unit for unit in position.on_map(side) if not why_cannot_commit(position, unit)), most)]


def imagine_bid(play: Play, chance: random.Random) -> None:
    """The Allies bid first, so theirs is the only bid that can be in and unknown."""
    if isinstance(play.decision, Bid) and play.decision.side == GERMAN and ALLIED not in BIDS.all(play.state):
        play.write(BIDS, ALLIED, chance.randint(0, most_units(play, ALLIED)))


class Bid(Forced, frozen=True, tag="bid"):
    """In secret, how many units act in an extended night: `commit N`."""

    routine: ClassVar[str] = "The extended night"

    def prompt(self, position: Position) -> str:
        return position.say("bid-prompt")

    def actions(self, position: Position) -> list[Action]:
        return [Action("commit", str(units)) for units in range(most_units(position, self.side) + 1)]

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        play.write(BIDS, self.side, int(action.target))

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == "commit":
            raise position.refusal("W18", "bid-limit", most=most_units(position, self.side))

    def option(self, position: Position, action: Action) -> Option:
        units = int(action.target)
        return Option(
            str(action), position.say("bid-units" if units else "bid-none", units=units), primary=not units
        )


class OpenBids(Task, frozen=True, tag="open-bids"):
    def run(self, play: Play) -> None:
        bids = {side: BIDS.get(play.state, side) for side in (ALLIED, GERMAN)}
        play.clear(BIDS)
        dice = {side: d10(play, side) for side in bids} if any(bids.values()) else {}
        chooser, reasons = command.night_chooser(wacht(play).tables, bids, dice)
        if chooser is None:
            play.note("no-extended-night", reasons=reasons)
            return
        text = play.message("extended-night", side=chooser)
        play.note(text, side=chooser, reasons=reasons)
        for side, units in bids.items():
            play.write(OWED, side, units)
        play.push(NightOrder(chooser), *map(Commit, bids))


class NightOrder(Decision, frozen=True, tag="night-order"):
    """Which side goes first in it: `first SIDE`."""

    routine: ClassVar[str] = Bid.routine

    def prompt(self, position: Position) -> str:
        return position.say("night-order-prompt")

    def actions(self, position: Position) -> list[Action]:
        return [Action("first", side) for side in position.scenario.sides]

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        play.write(NIGHT, "first", action.target)
        play.note(play.message("goes-first", side=action.target), side=self.side)

    def option(self, position: Position, action: Action) -> Option:
        return Option(str(action), position.say("first-option", side=action.target))


class Commit(ByFormation, frozen=True, tag="night-units"):
    """Which units were bid: `formation ID`, `select UNIT` or `done`."""

    routine: ClassVar[str] = Bid.routine

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        return why_cannot_commit(position, unit)

    def prompt(self, position: Position) -> str:
        owed = position.say("units-to-commit", units=OWED.get(position.state, self.side))
        return f"{super().prompt(position)} {owed}"

    def actions(self, position: Position) -> list[Action]:
        """No formation may be left as it is, lest too few units remain."""
        actions = super().actions(position)
        return actions if self.given or actions == [DONE] else actions[:-1]

    def settle(self, play: Play) -> bool:
        if not (owed := OWED.get(play.state, self.side)):
            play.pop()
            return True
        if not self.formation and not play.fog:
            able = _able(play, self.side, owed + 1)
            if len(able) <= owed:
                play.pop()
                for unit in able:
                    self.pick(play, unit)
                return True
        return super().settle(play)

    def pick(self, play: Play, unit: str) -> None:
        play.add(OWED, self.side, -1)
        play.write(COMMITTED, unit, True)

    def refuse(self, position: Position, action: Action) -> None:
        if action == DONE:
            raise position.refusal("W18", "commit-the-rest", units=OWED.get(position.state, self.side))
        super().refuse(position, action)


def tire(play: Play) -> None:
    for side in play.scenario.sides:
        if units := [unit for unit in play.on_map(side) if COMMITTED.get(play.state, unit)]:
            for unit in units:
                play.mark(unit, FATIGUE, FATIGUE.get(play.state, unit) + 1)
                play.write(BUSY, unit, False)
            text = play.message("units-fatigued", units=len(units), side=side)
            play.note(text, side=side, reasons=[play.reason("W19", "units-named", units=units)], fogged="")
    play.clear(COMMITTED, NIGHT)


def rest(play: Play, side: str) -> None:
    records = play.state.units
    tired = [unit for unit in play.on_map(side) if FATIGUE.name in records[unit].status]
    idle = [unit for unit in tired if not BUSY.get(play.state, unit)]
    for unit in tired:
        play.write(BUSY, unit, False)
    for unit in idle:
        play.mark(unit, FATIGUE, FATIGUE.get(play.state, unit) - 1)
    if idle:
        reason = play.reason("W9a", "idle-units-rest")
        text = play.message("units-rested", units=briefly(play, idle))
        play.report(text, "info", idle, reason, fogged="")
