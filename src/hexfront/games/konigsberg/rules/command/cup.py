"""The chit cup: which chits are in it, and how many each force may play (K7, KH1)."""

from itertools import chain, filterfalse
from operator import countOf
from typing import NamedTuple

from hexfront.engine.memory import BOXES
from hexfront.engine.play import Position
from hexfront.engine.state import Ledger
from hexfront.games.konigsberg.rules.base import konigsberg

PLAYED, SET_ASIDE = "played", "set aside"

DRAWN: Ledger[str] = Ledger("drawn", "")
"""What became of each chit drawn this turn. A chit bears the id of its formation."""

_ON_MAP = frozenset({BOXES})


class _Chits(NamedTuple):
    by_force: dict[str, list[str]]
    every: list[str]


def commands(position: Position, force: str) -> list[str]:
    """The formations of a Front or army group that can be activated."""
    rules, state, formations = konigsberg(position), position.state, position.scenario.formations
    return [
        id
        for id in rules.commands[force]
        if state.units[rules.hq[id]].hex and formations[id].turn <= state.turn
    ]


def forces(position: Position) -> list[str]:
    return list(konigsberg(position).commands)


def chits(position: Position, force: str) -> list[str]:
    """A force's chits this turn, drawn or not."""
    return _in_play(position).by_force[force]


def _in_play(position: Position) -> _Chits:
    return position.memo((_Chits, position.state.turn), lambda: _gather(position), _ON_MAP)


def _gather(position: Position) -> _Chits:
    by_force, formations = {}, position.scenario.formations
    for force in forces(position):
        ready = commands(position, force)
        own = [force] if ready and formations[force].turn <= position.state.turn else []
        by_force[force] = own + [id for id in ready if id != force]
    return _Chits(by_force, [*chain.from_iterable(by_force.values())])


def allowance(position: Position, force: str) -> int:
    return int(position.values["allowances"].get(force, 0))


def played(position: Position, force: str) -> int:
    return countOf(map(DRAWN.all(position.state).get, konigsberg(position).family[force]), PLAYED)


def undrawn(position: Position) -> list[str]:
    return [*filterfalse(DRAWN.all(position.state).__contains__, _in_play(position).every)]


def can_draw(position: Position) -> bool:
    drawn = DRAWN.all(position.state).__contains__
    for force, own in _in_play(position).by_force.items():
        if not all(map(drawn, own)) and played(position, force) < allowance(position, force):
            return True
    return False
