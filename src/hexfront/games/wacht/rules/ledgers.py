"""The ledgers that several chapters of the rules share."""

from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.games.wacht.rules.roster import ALLIED, GERMAN
from hexfront.games.wacht.rules.status import FATIGUE

EXITED = "exited"
"""The box for units that have left the map to the west."""
_EXTENDED_NIGHT = "extended-night/"

WEATHER: Ledger[str] = Ledger("weather", "")
"""The day's "atmosphere" and "ground"."""
FIELDWORKS: dict[str, Ledger[int]] = {side: Ledger(f"{side}-fieldworks", 0) for side in (GERMAN, ALLIED)}
"""Each side's level, by hex."""
BUSY: Ledger[bool] = Ledger("busy", False)
"""Fatigued units that have moved or fought since they last had the chance to rest."""
COMMITTED: Ledger[bool] = Ledger("committed", False)
"""The units activated for the extended night."""
COMPELLED: Ledger[bool] = Ledger("compelled", False)
"""The units that must attack in this player turn (W36)."""
LEADING: Ledger[str] = Ledger("leading", "")
"""Each formation's leader, on a day when he is active."""
NEWS: Ledger[bool] = Ledger("news", False)
"""Stielau has misdirected this turn's traffic; in a game begun under revision 1, all of CCB is free."""
CCB_FREE, MISDIRECTED = "ccb-free", "misdirected"
REPORTED: Ledger[bool] = Ledger("reported", False)
"""The units of CCB that have ended a move at St Vith (W44)."""


def exert(play: Play, unit: str) -> None:
    """W9a: the unit has not been idle."""
    if FATIGUE.name in play.state.units[unit].status:
        play.write(BUSY, unit, True)


def in_extended_night(position: Position) -> bool:
    return position.state.segment.startswith(_EXTENDED_NIGHT)


def sits_out(position: Position, unit: str) -> bool:
    """W19: only the committed units act in an extended night."""
    return position.state.segment.startswith(_EXTENDED_NIGHT) and not COMMITTED.get(position.state, unit)
