"""Near the end, a defender sends units to retake the objectives that the enemy has left unguarded."""

from hexfront.board.grid import Hex
from hexfront.engine.play import Position
from hexfront.engine.state import CONTROL
from hexfront.games.wacht.advice.facts import WachtAdvice
from hexfront.games.wacht.rules.roster import FIGHTING

_LAST_TURNS = 4
_RAIDERS = 2
_FEEBLE = 2
"""The defence of a guard that would not stop a raid."""


def raids(advice: WachtAdvice, position: Position, side: str) -> dict[str, Hex]:
    """The units that could be there soonest, and in time. No garrison goes."""
    rules, objectives = advice.rules, position.scenario.objectives
    moves = rules.last_turn(position) - position.state.turn + 1
    if moves > _LAST_TURNS:
        return {}
    survey, index = advice.manoeuvre.survey(position, side), position.map.index
    prizes = [
        hex
        for hex in objectives
        if CONTROL.get(position.state, hex) != side and survey.strength[index[hex]] <= _FEEBLE
    ]
    marches = sorted(
        (survey.route((prize,), advice.mobility(position, unit))[index[hex]] / move, unit, prize)
        for unit, hex in advice.manoeuvre.troops(position, side).items()
        if rules.profile[unit].kind in FIGHTING
        and hex not in objectives
        and (move := position.counters[unit].move)
        for prize in prizes
    )
    sent: dict[str, Hex] = {}
    for turns, unit, prize in marches:
        if turns <= moves and unit not in sent and list(sent.values()).count(prize) < _RAIDERS:
            sent[unit] = prize
    return sent
