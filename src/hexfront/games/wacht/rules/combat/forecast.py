"""What an assault or a fire mission would do, for a computer player that is weighing it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from hexfront.aid.tables import Tables
from hexfront.board.grid import Hex
from hexfront.engine.play import Position
from hexfront.games.wacht.aid.assault import Hurt
from hexfront.games.wacht.aid.combat import fire
from hexfront.games.wacht.aid.combat.outcome import stand_rating
from hexfront.games.wacht.aid.combat.reckoning import chances, reckon
from hexfront.games.wacht.rules.base import wacht
from hexfront.games.wacht.rules.combat.facts import supposed
from hexfront.games.wacht.rules.combat.gunnery import Fire


class Forecast(NamedTuple):
    """What each side may suffer, in ways out of 100, and the chances that its checks pass.

    `check` is for a result with a *, and `stand` for standing. In each the attacker's comes first.
    """

    tables: Tables
    column: str
    modifier: int
    check: tuple[float, float]
    stand: tuple[float, float]

    @property
    def attacker(self) -> Mapping[Hurt, int]:
        return chances(self.tables, "attacker", self.column, self.modifier)

    @property
    def defender(self) -> Mapping[Hurt, int]:
        return chances(self.tables, "defender", self.column, self.modifier)


def assault_chances(
    position: Position,
    target: Hex,
    attackers: Mapping[str, Hex],
    mode: str | None = None,
    barrage_shifts: int | None = None,
    assaulted: Collection[Hex] = (),
) -> Forecast:
    """For attackers in the given hexes beside a hex that the enemy holds. See `supposed` for the rest."""
    rules, facts = wacht(position), supposed(position, target, attackers, mode, barrage_shifts, assaulted)
    found, side = reckon(rules.tables, facts), position.counters[facts.attackers.units[0].id].side
    dug_in = all(rules.is_entrenched(position.state, side, hex) for hex in attackers.values())
    ours = stand_rating(facts.attackers.units, dug_in)
    theirs = stand_rating(facts.defenders.units, facts.fieldworks >= rules.house.entrenched)
    return Forecast(
        rules.tables,
        found.column,
        found.modifier,
        (found.attackers.unit.proficiency / 10, found.defenders.unit.proficiency / 10),
        (1 if ours is None else ours / 10, 1 if theirs is None else theirs / 10),
    )


def fire_effect(
    position: Position, side: str, target: Hex, guns: tuple[str, ...] | None = None, intensive: bool = False
) -> tuple[float, float]:
    """The mean hits, and shifts that count, of these guns or of the fullest mission that could be fired."""
    mission = Fire(side, target, guns or (), intensive)
    if guns is None:
        mission = mission.fullest(position)
    ways = fire.chances(wacht(position).tables, mission.volleys(position), mission.modifier(position))
    rolls = sum(ways.values())
    return (
        sum(hits * count for (hits, _), count in ways.items()) / rolls,
        sum(shifts * count for (_, shifts), count in ways.items()) / rolls,
    )
