"""Who is attacking, and so where each unit wants to be."""

from hexfront.engine.play import Position
from hexfront.engine.state import Unit
from hexfront.games.ardennes.doctrine.front import Army, Front
from hexfront.games.ardennes.doctrine.plan import Plan
from hexfront.games.ardennes.doctrine.posting import Posting
from hexfront.games.ardennes.doctrine.survey import Survey
from hexfront.games.ardennes.rules.base import Counters
from hexfront.games.ardennes.rules.status import ALLIED, GERMAN
from hexfront.mechanics.zones import ground_of
from hexfront.players.fields import Field
from hexfront.players.manoeuvre import Manoeuvre

OUTMATCHED = {GERMAN: 0.75, ALLIED: 0.6}
"""The share of the enemy's striking power below which a side stands on the defensive."""


class ArdennesManoeuvre(Manoeuvre):
    rules: Counters
    fields: Survey

    def __init__(self, rules: Counters) -> None:
        super().__init__(rules)
        self.fields = Survey(rules)
        self.plan = Plan(self.fields)
        self._fronts: dict[str, tuple[list[Unit], Front]] = {}

    def army(self, position: Position, side: str) -> Army:
        return position.memo(("army", side), lambda: Army(self.fields, position, side))

    def front(self, position: Position, side: str) -> Front:
        units = position.state.units
        foes = [units[unit] for unit in self.rules.units_of[position.scenario.enemy(side)]]
        known, front = self._fronts.get(side, (None, None))
        if front is None or known != foes or front.ground is not ground_of(position):
            front = Front(self.fields, position, side)
            self._fronts[side] = foes, front
        return front

    def to_enemy(self, position: Position, side: str) -> Field:
        return self.front(position, side).near

    def supplied(self, position: Position, side: str) -> Field:
        return self.front(position, side).supplied

    def is_attacking(self, position: Position, side: str) -> bool:
        """While the Germans have the initiative, only they; after that, any side that is not outmatched."""

        def weigh() -> bool:
            if position.values["german_initiative"]:
                return side == GERMAN
            own, theirs = self.army(position, side), self.front(position, side).foes
            return bool(own.punch.sum() > OUTMATCHED[side] * theirs.punch.sum())

        return position.memo(("attacking", side), weigh)

    def score(self, position: Position, unit: str) -> Field:
        side = position.counters[unit].side
        army, front = self.army(position, side), self.front(position, side)
        return Posting(position, unit, army, front, self.plan, self.is_attacking(position, side)).score()
