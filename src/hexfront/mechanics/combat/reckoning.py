"""An attack reckoned on a results table: its strengths, shifts and column, and what each roll would do."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import NamedTuple

from hexfront.aid.charts import Chart
from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.engine.display import Outcome, Preview
from hexfront.engine.play import Position
from hexfront.engine.state import SHOWN
from hexfront.errors import IllegalAction
from hexfront.mechanics.combat.attack import Attack, CombatRules
from hexfront.mechanics.combat.odds import ladder
from hexfront.mechanics.combat.outcomes import Effect, Harm, best_cover, meaning, negated, parse_result
from hexfront.mechanics.counters import CounterRules
from hexfront.mechanics.fog import caveat
from hexfront.mechanics.zones import ground_of
from hexfront.scenario.terrain import Terrain
from hexfront.text.message import Message

Shifts = list[tuple[Message, int]]
"""Each cause, and the columns that it shifts to the right."""


class Odds(NamedTuple):
    """`reasons` tell how the strengths and the shifts came about."""

    attack: int
    defence: int
    table: Chart
    shifts: Shifts
    reasons: list[Reason]

    @property
    def shift(self) -> int:
        return sum(map(itemgetter(1), self.shifts))

    @property
    def column(self) -> str:
        return ladder(self.table.columns).column(self.attack, self.defence, self.shift)


class Rolled(NamedTuple):
    """The cell that a roll gives, what comes of it here, and why that is not as printed."""

    cell: str
    effect: Effect
    reasons: list[Reason]


class _Cover(NamedTuple):
    """The terrain that counts for a hex's defender, and the shift that the best of it gives."""

    terrain: list[Terrain]
    shifts: Shifts
    reasons: list[Reason]


class Reckoning(CombatRules):
    """As it stands, any unit attacks at any odds, and only terrain alters them."""

    def __init__(self, rules: CounterRules) -> None:
        super().__init__(rules)
        self._covers = cache(self._cover)
        self.meaning = cache(partial(meaning, rules.scenario.text))

    def candidates(self, position: Position, side: str) -> Sequence[str]:
        counters, records = position.counters, position.state.units
        return [unit for unit in position.on_map(side) if counters[unit].attack_at(records[unit].steps)]

    def why_idle(self, position: Position, unit: str) -> IllegalAction:
        what = "no-attack-strength" if position.state.units[unit].hex else "not-on-map"
        return position.refusal(self.rules.cites.attack, what, unit=unit)

    def refusal(self, position: Position, attack: Attack) -> IllegalAction | None:
        return None

    def defenders(self, position: Position, attack: Attack) -> tuple[str, ...]:
        """The combat units in the target hex that the attacker can see."""
        return tuple(filter(self.rules.holds_ground, self.rules.seen(position, attack.target, attack.side)))

    def odds(self, position: Position, attack: Attack) -> Odds:
        return position.memo(("odds", attack), lambda: self.reckon(position, attack))

    def reckon(self, position: Position, attack: Attack) -> Odds:
        counters, records, cites = position.counters, position.state.units, self.rules.cites
        reasons, total = [], 0.0  # halves and quarters are exact in binary
        for unit in attack.attackers:
            strength: float = counters[unit].attack_at(records[unit].steps)
            for rule, why in self.halvings(position, unit, attack.target):
                reasons.append(
                    position.reason(rule, "halved", unit=unit, why=why, strength=strength, half=strength / 2)
                )
                strength /= 2
            total += strength
        if total % 1:
            reasons.append(position.reason(cites.rounding or cites.attack, "rounded-down", total=total))
        defence = 0
        for unit in self.defenders(position, attack):
            defence += counters[unit].defence_at(records[unit].steps)
        shifts = self.shifts(position, attack, reasons)
        return Odds(int(total), defence, position.scenario.charts[self.rules.terms.chart], shifts, reasons)

    def halvings(self, position: Position, unit: str, target: Hex) -> list[tuple[str, Message]]:
        """The rule and the cause, for each time that an attacker's strength is halved."""
        for feature in ground_of(position).between(position.hex_of(unit), target):
            if feature.halves_attack:
                return [(feature.rule, position.message("across", feature=feature.name))]
        return []

    def shifts(self, position: Position, attack: Attack, reasons: list[Reason]) -> Shifts:
        """Only the best terrain counts. Each shift adds its line to `reasons`."""
        cover = self._covers(position.map.terrain[attack.target], attack.side)
        reasons += cover.reasons
        return [*cover.shifts]

    def explain(self, position: Position, attack: Attack, odds: Odds) -> list[Reason]:
        """Every reason for the column."""
        rungs, cites, column = ladder(odds.table.columns), self.rules.cites, odds.column
        rung = rungs.rung(max(1, odds.attack), max(1, odds.defence))
        ratio = position.message("odds", attack=odds.attack, defence=odds.defence, odds=rungs.name(rung))
        reasons = [position.reason(cites.odds or cites.attack, ratio), *odds.reasons]
        if (shifted := rungs.name(rung + odds.shift)) != column:
            reasons.append(
                position.reason(cites.off_table or cites.attack, "odds-read-as", odds=shifted, column=column)
            )
        return reasons

    def results(
        self, position: Position, attack: Attack, table: Chart, column: str, dice: Iterable[int] = ()
    ) -> dict[int, Rolled]:
        """For these `dice`, or every face. An attack with no attackers is a barrage, and risks nothing."""
        cites, found = self.rules.cites, self.on_terrain(position, attack, table, column, dice)
        steps = sum([position.state.units[unit].steps for unit in self.defenders(position, attack)])
        for die, (cell, effect, reasons) in found.items():
            if not attack.attackers:
                effect = effect.defenders_half()
            elif effect.starred:
                effect = effect.settled(survives=effect.defender.steps < steps)
                if any(effect.attacker):
                    reasons.append(position.reason(cites.starred or cites.attack, "star-applies"))
            found[die] = Rolled(cell, effect, reasons)
        return found

    def on_terrain(
        self, position: Position, attack: Attack, table: Chart, column: str, dice: Iterable[int] = ()
    ) -> dict[int, Rolled]:
        """The `results` as the defender's terrain alters them, whoever stands in it."""
        terms, rulebook = self.rules.terms, position.scenario.rulebook
        cover = self._covers(position.map.terrain[attack.target], attack.side).terrain
        column = ladder(table.columns).nearest(column)
        cells = {die: str(table.cell(die, column)) for die in dice or range(1, terms.faces + 1)}
        return {
            die: Rolled(cell, *negated(parse_result(terms.legend.get(cell, cell)), cover, rulebook))
            for die, cell in cells.items()
        }

    def preview(self, position: Position, attack: Attack) -> Preview:
        odds = self.odds(position, attack)
        if refusal := self.refusal(position, attack):
            why = position.reason(refusal.rule or self.rules.cites.attack, refusal.why)
            return Preview(odds.attack, odds.defence, reasons=tuple(odds.reasons), refusal=why)
        reasons = self.explain(position, attack, odds)
        if position.fog and SHOWN.all(position.state).keys().isdisjoint(position.stack(attack.target)):
            reasons += caveat(position)
        return self.chances(position, attack, odds, reasons)

    def chances(self, position: Position, attack: Attack, odds: Odds, reasons: Sequence[Reason]) -> Preview:
        """The rolls, grouped by what they would do."""
        results = self.results(position, attack, odds.table, odds.column)
        rolls: dict[Effect, dict[int, str]] = {}
        for die, (cell, effect, _) in results.items():
            rolls.setdefault(effect, {})[die] = cell
        outcomes = tuple(
            Outcome(
                str(self.meaning(effect)),
                ways=len(cells),
                of=len(results),
                rolls=", ".join(map(str, cells)),
                result=", ".join(dict.fromkeys(cells.values())),
                favours=self._favours(effect),
            )
            for effect, cells in rolls.items()
        )
        altered = dict.fromkeys(why for rolled in results.values() for why in rolled.reasons)
        return Preview(odds.attack, odds.defence, odds.column, (*reasons, *altered), outcomes)

    def weigh(self, harm: Harm) -> tuple[int, ...]:
        """To tell whom a result favours: any loss is worse than any retreat."""
        return harm.steps, harm.retreat

    def _favours(self, effect: Effect) -> str:
        hurt, suffered = self.weigh(effect.defender), self.weigh(effect.attacker)
        return "attacker" if hurt > suffered else "defender" if hurt < suffered else "neither"

    def _cover(self, words: frozenset[str], attacker: str) -> _Cover:
        scenario = self.rules.scenario
        defender = scenario.enemy(attacker)
        terrain = [t for t in scenario.terrain.in_hex(words) if t.protects in (None, defender)]
        if not (found := best_cover(terrain, scenario.rulebook)):
            return _Cover(terrain, [], [])
        best, reason = found
        cause = scenario.text.message("named-terrain", terrain=best.name)
        return _Cover(terrain, [(cause, best.shift)], [reason])
