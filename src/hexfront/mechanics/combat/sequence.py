"""The combat sequence: the roll, the defender's losses and retreat, the attacker's, and the advance.

A game lists `PENDING` among its own, and sets the `CombatTerms` of its rules.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.engine.decisions import Pending, Task
from hexfront.engine.play import Play, Position
from hexfront.engine.state import TALLY
from hexfront.mechanics.combat.advance import Advance, Pursuit
from hexfront.mechanics.combat.attack import Attack
from hexfront.mechanics.combat.losses import Losses
from hexfront.mechanics.combat.odds import ladder
from hexfront.mechanics.combat.outcomes import Effect, reading
from hexfront.mechanics.combat.reckoning import Odds, Reckoning
from hexfront.mechanics.combat.retreat import Retreat
from hexfront.mechanics.fog import Conceal
from hexfront.mechanics.rules import board_rules, survivors
from hexfront.text.message import Message


class TableCombat(Reckoning):
    """Combat by odds, one die and a results table. It needs no code of a game's own."""

    def declare(self, play: Play, attack: Attack) -> None:
        if self.engage(play, attack):
            play.push(Resolve(attack))

    def engage(self, play: Play, attack: Attack) -> bool:
        """Lift any fog from both sides' units, and say whether the attack goes ahead at its true odds."""
        if not play.fog:
            return True
        play.reveal((*attack.attackers, *play.stack(attack.target), *_on_map(play, attack.support)))
        if refusal := self.refusal(play, attack):
            cites, text = self.rules.cites, play.message("attack-called-off", hex=attack.target)
            found = play.reason(cites.fog, "held-by", units=self.defenders(play, attack))
            why = play.reason(refusal.rule or cites.attack, refusal.why)
            play.note(text, "combat", attack.side, [attack.target], [found, why])
            play.push(Conceal())
        return not refusal

    def headline(self, position: Position, attack: Attack, column: Message) -> Message:
        """How the combat's line in the log begins."""
        defenders = self.defenders(position, attack)
        return position.message(
            "attack", attackers=attack.attackers, defenders=defenders, hex=attack.target, column=column
        )

    def roll(
        self, play: Play, attack: Attack, odds: Odds, headline: Message, reasons: Sequence[Reason]
    ) -> None:
        """Roll, log the result and push its consequences, the defender's first."""
        die, table, target = play.roll(attack.side), odds.table, attack.target
        cell, effect, why = self.results(play, attack, table, odds.column, [die])[die]
        if table.source == "owner":
            why.insert(0, play.reason(table.rule, "owners-table", title=table.title))
        # A dash in the table is not worth quoting.
        what = "combat-without-result" if cell == "-" else "combat-result"
        line = play.message(what, combat=headline, die=die, cell=cell, effect=self.meaning(effect))
        hexes = [target, *dict.fromkeys(map(play.hex_of, attack.attackers))]
        play.note(line, "combat", attack.side, hexes, [*reasons, *why], die)
        self.mark_result(play, attack, effect)
        then: list[Pending] = []
        for side, units, harm in (
            (play.scenario.enemy(attack.side), self.defenders(play, attack), effect.defender),
            (attack.side, attack.attackers, effect.attacker),
        ):
            if harm.steps:
                then.append(Losses(side, units, harm.steps))
            if harm.retreat:
                then.append(FallBack(units, target, harm.retreat))
        then.append(Aftermath(attack.side, target, () if effect.attacker.retreat else attack.attackers))
        play.push(*then, *([Conceal()] if play.fog else []))

    def mark_result(self, play: Play, attack: Attack, effect: Effect) -> None:
        """Whatever a result does besides losses and retreats, such as dispersal."""

    def can_retreat(self, unit: str) -> bool:
        """One that cannot is eliminated instead."""
        return True

    def vacate(self, play: Play, side: str, hex: Hex) -> None:
        """The side's last combat unit has left a hex, and nobody has advanced yet."""


table_combat: Callable[[Position], TableCombat] = attrgetter("rules.combat")


def _on_map(position: Position, support: Sequence[str]) -> Iterator[str]:
    """The guns among an attack's support."""
    units = position.state.units
    return (unit for unit in support if unit in units and units[unit].hex)


class Resolve(Task, frozen=True, tag="resolve"):
    attack: Attack

    def run(self, play: Play) -> None:
        combat, attack = table_combat(play), self.attack
        odds = combat.odds(play, attack)
        rungs, reasons = ladder(odds.table.columns), combat.explain(play, attack, odds)
        column = reading(play.scenario.text, rungs, odds.attack, odds.defence, odds.column, odds.shifts)
        play.add(TALLY, "combats")
        play.reveal(_on_map(play, attack.support))
        combat.roll(play, attack, odds, combat.headline(play, attack, column), reasons)


class FallBack(Task, frozen=True, tag="fall-back"):
    """One stack at a time, since each may take the room that the next needs."""

    units: tuple[str, ...]
    origin: Hex
    hexes: int

    def run(self, play: Play) -> None:
        rules = board_rules(play)
        for unit in survivors(play, self.units):
            if not table_combat(play).can_retreat(unit):
                rules.eliminate(play, unit, "cannot-retreat")
        alive = survivors(play, self.units)
        if not alive:
            return
        here, side = play.hex_of(alive[0]), play.counters[alive[0]].side
        stack = tuple(unit for unit in alive if play.hex_of(unit) == here)
        if others := tuple(unit for unit in alive if unit not in stack):
            play.push(FallBack(others, self.origin, self.hexes))
        retreat = Retreat(side, stack, self.origin, self.hexes)
        if rules.terms.trapped == "loses-step" and not retreat.actions(play):
            reason = play.reason(rules.cites.retreat, "step-instead")
            play.note(play.message("trapped", hex=here), "loss", side, [here], [reason])
            play.push(Losses(side, stack, 1))
        else:
            play.push(retreat)


class Aftermath(Task, frozen=True, tag="aftermath"):
    side: str
    target: Hex
    attackers: tuple[str, ...] = ()

    def run(self, play: Play) -> None:
        if not any(map(board_rules(play).holds_ground, play.stack(self.target))):
            table_combat(play).vacate(play, play.scenario.enemy(self.side), self.target)
            play.push(Advance(self.side, self.attackers, self.target))


PENDING = (Resolve, Losses, FallBack, Retreat, Aftermath, Advance, Pursuit, Conceal)
