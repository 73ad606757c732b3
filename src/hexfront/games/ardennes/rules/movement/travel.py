"""A move carried out, and interrupted at a bridge by an emergency demolition (A36a)."""

from hexfront.board.grid import Hex
from hexfront.engine.decisions import Task
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.games.ardennes.rules.base import ardennes
from hexfront.games.ardennes.rules.bridges.demolition import Emergency, is_asked
from hexfront.games.ardennes.rules.status import FORCED, MARCH, MARCHING, TIRED
from hexfront.mechanics.bridges import hexside_id
from hexfront.mechanics.movement.routes import MODE, MOVING, SPENT

REACHED: Ledger[bool] = Ledger("bridges-reached", False)
"""The bridges at which the enemy has been asked in this movement phase."""


def go(play: Play, unit: str, path: tuple[Hex, ...]) -> None:
    """`path` starts with the unit's own hex. A unit takes on its new mode only once it has moved."""
    if len(path) > 1:
        ardennes(play).enter(play, unit, path[1:])
        mode = MODE.get(play.state, unit)
        if mode == MARCH:
            play.mark(unit, MARCHING, True)
        elif mode == FORCED:
            play.mark(unit, TIRED, play.state.turn + 1)


def alarm(position: Position, unit: str, path: tuple[Hex, ...]) -> tuple[int, list[str]] | None:
    """The first place on a path where the enemy may try an emergency demolition, and the bridges there."""
    rules = ardennes(position)
    if rules.is_commando(position, unit):
        return None
    enemy = position.scenario.enemy(position.counters[unit].side)
    for at, beside in enumerate(map(rules.bridges.beside, path)):
        hexsides = beside and [
            hexside
            for hexside in beside
            if (at or hexside == hexside_id(*path[:2]))
            and rules.bridges.stands(position, hexside)
            and not REACHED.get(position.state, hexside)
            and is_asked(position, enemy, hexside)
        ]
        if hexsides:
            return at, hexsides
    return None


class Travel(Task, frozen=True, tag="travel"):
    """What is left of a move that has been paid for.

    `spent` is what the unit has spent if it halts in each hex of `path`; the move counts on `bridges`.
    """

    unit: str
    path: tuple[Hex, ...]
    spent: tuple[int, ...]
    bridges: tuple[str, ...]

    def run(self, play: Play) -> None:
        rules, unit = ardennes(play), self.unit
        down = [hexside for hexside in self.bridges if not rules.bridges.stands(play, hexside)]
        steps = list(map(hexside_id, self.path, self.path[1:]))
        last = next((at for at, hexside in enumerate(steps) if hexside in down), len(steps))
        found = alarm(play, unit, self.path[: last + 1]) if last else None
        halt = self._room_before(play, found[0] if found else last)
        go(play, unit, self.path[: halt + 1])
        side = play.counters[unit].side
        if found:
            for hexside in found[1]:
                play.write(REACHED, hexside, True)
            asked = [Emergency(play.scenario.enemy(side), hexside, unit) for hexside in found[1]]
            play.push(*asked, Travel(unit, self.path[halt:], self.spent[halt:], self.bridges))
        elif halt < len(steps):
            self._halt(play, halt)

    def _room_before(self, position: Position, at: int) -> int:
        """The furthest place on the path, up to `at`, where the unit may wait."""
        marching = MODE.get(position.state, self.unit) == MARCH
        while at and (
            position.stack(self.path[at])
            if marching
            else not ardennes(position).has_room(position, [self.unit], self.path[at])
        ):
            at -= 1
        return at

    def _halt(self, play: Play, at: int) -> None:
        play.write(SPENT, self.unit, self.spent[at])
        play.write(MOVING, self.unit, True)
        reason = play.reason("A36a", "bridge-down")
        play.report(play.message("halts", unit=self.unit, hex=self.path[at]), "move", [self.unit], reason)
