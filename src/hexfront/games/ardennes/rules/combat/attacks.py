"""The Combat Phase: who attacks, and with what (A43, AH10)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from hexfront.engine.decisions import DONE, Action, Decision, each
from hexfront.engine.display import Option
from hexfront.engine.play import Play, Position
from hexfront.errors import IllegalAction
from hexfront.games.ardennes.rules.base import ardennes
from hexfront.games.ardennes.rules.combat.odds import ArdennesOdds, air_of
from hexfront.games.ardennes.rules.combat.support import (
    AIR,
    ProtectiveFire,
    guns_for,
    spend,
    support_option,
    supported,
    why_no_air,
    why_silent,
    why_unfit,
)
from hexfront.games.ardennes.rules.logistics.air import FLOWN
from hexfront.games.ardennes.rules.status import DISPERSED, GERMAN, ISOLATED, MARCHING, RESERVE, RESTRICTED
from hexfront.mechanics.combat.attack import COMMIT, Attack, Attackers, Combat

BARRAGE = Action("barrage")

_OUT_OF_ACTION = frozenset(status.name for status in (RESERVE, RESTRICTED, MARCHING, DISPERSED, ISOLATED))


class ArdennesCombat(ArdennesOdds):
    wide_fronts = True

    def heading(self, position: Position) -> str:
        return position.say("combat-heading", side=position.segment.side or GERMAN)

    def candidates(self, position: Position, side: str) -> Sequence[str]:
        records, guns = position.state.units, self.rules.guns
        return [
            unit
            for unit in self.rules.units_of[side]
            if (record := records[unit]).hex
            and unit not in guns
            and _OUT_OF_ACTION.isdisjoint(record.status)
            and position.counters[unit].attack[-record.steps]
        ]

    def why_idle(self, position: Position, unit: str) -> IllegalAction:
        if refusal := why_unfit(position, unit):
            return refusal
        if unit in self.rules.guns:
            return position.refusal("AH12", "artillery-only-supports", unit=unit)
        return super().why_idle(position, unit)

    def supporters(self, position: Position, attack: Attack) -> Sequence[str]:
        return guns_for(position, attack, attack.side)

    def utmost(self, position: Position, attack: Attack) -> Attack:
        return super().utmost(position, self.one_army(position, attack))

    def one_army(self, position: Position, attack: Attack) -> Attack:
        """A43: of US and British attackers, only the stronger army's."""
        armies: dict[str, list[str]] = {}
        for unit in attack.attackers:
            armies.setdefault(self.rules.army(unit), []).append(unit)
        if len(armies) < 2:
            return attack
        parties = [replace(attack, attackers=tuple(units)) for units in armies.values()]
        return max(parties, key=lambda party: self.odds(position, party).attack)

    def refusal(self, position: Position, attack: Attack) -> IllegalAction | None:
        if len({self.rules.army(unit) for unit in attack.attackers}) > 1:
            return position.refusal("A43", "allies-attack-apart")
        return None

    def declare(self, play: Play, attack: Attack) -> None:
        self.engage(play, attack)
        spend(play, attack, attack.side)
        play.push(ProtectiveFire(play.scenario.enemy(attack.side), attack))


class CombatPhase(Combat, frozen=True, tag="combat"):
    def actions(self, position: Position) -> list[Action]:
        # Any odds may be risked, so every front is open.
        return [*each("attack", ardennes(position).combat.fronts(position, self.side)), DONE]

    def gather(self, attack: Attack) -> Decision:
        return AttackersAndGuns(self.side, attack)


class AttackersAndGuns(Attackers, frozen=True, tag="attackers"):
    """Who attacks: `with UNIT`, `support UNIT`, `barrage` for all the guns that can join, `air`, and then
    `commit`.
    """

    def prompt(self, position: Position) -> str:
        return position.say("attackers-and-guns-prompt", hex=self.attack.target)

    def actions(self, position: Position) -> list[Action]:
        attack, actions = self.attack, each("with", self.joiners(position))
        if attack.attackers:
            guns = each("support", guns_for(position, attack, self.side))
            actions += [*guns, BARRAGE] if guns else []
            actions += [COMMIT] if why_no_air(position, attack, self.side) else [AIR, COMMIT]
        return actions

    def expected(self, position: Position) -> Mapping[Action, str]:
        """Only on a turn when the side has had air points."""
        flown = FLOWN.get(position.state, self.side) and air_of(self.side) not in self.attack.support
        return {AIR: position.say("air-support")} if flown and self.attack.attackers else {}

    def joiners(self, position: Position) -> list[str]:
        combat, attack = ardennes(position).combat, self.attack
        return [
            unit
            for unit in combat.fronts(position, self.side).get(attack.target, ())
            if unit not in attack.attackers and not combat.refusal(position, self._with(unit))
        ]

    def do(self, play: Play, action: Action) -> None:
        if action == BARRAGE:
            play.replace(replace(self, attack=ardennes(play).combat.utmost(play, self.attack)))
        elif action == AIR:
            play.replace(replace(self, attack=supported(self.attack, self.side, action)))
        else:
            super().do(play, action)

    def refuse(self, position: Position, action: Action) -> None:
        rules, attack = ardennes(position), self.attack
        refusal = None
        if action == AIR:
            refusal = why_no_air(position, attack, self.side) or position.refusal("AH10", "attacker-first")
        elif action == BARRAGE:
            refusal = position.refusal("AH12", "no-more-guns")
        elif action.verb == "support" or (action.verb == "with" and action.target in rules.guns):
            refusal = why_silent(position, attack, self.side, action.target)
        if refusal:
            raise refusal
        super().refuse(position, action)
        if action.verb == "with" and (refusal := rules.combat.refusal(position, self._with(action.target))):
            raise refusal

    def option(self, position: Position, action: Action) -> Option:
        if action == BARRAGE:
            combat = ardennes(position).combat
            attack = combat.utmost(position, self.attack)
            guns, preview = len(attack.support) - len(self.attack.support), combat.preview(position, attack)
            return Option(
                "barrage",
                position.say("add-guns", count=guns, column=preview.column),
                preview=preview,
                key="b",
            )
        if action == AIR or action.verb == "support":
            return support_option(position, self.attack, self.side, action)
        return super().option(position, action)

    def _with(self, unit: str) -> Attack:
        return replace(self.attack, attackers=(*self.attack.attackers, unit))
