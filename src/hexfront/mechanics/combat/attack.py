"""A combat segment: pick a target, then attackers and support, then commit."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from operator import attrgetter
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from hexfront.board.grid import Hex
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.engine.display import Focus, Option, Preview
from hexfront.engine.memory import SEGMENT, Basis
from hexfront.engine.play import Play, Position
from hexfront.engine.state import CONTROL, Ledger
from hexfront.errors import IllegalAction
from hexfront.mechanics.counters import SegmentRules, counter_rules
from hexfront.mechanics.ground import BRIDGES
from hexfront.mechanics.zones import ENEMY, flags_of, ground_of, has_enemy

ATTACKED: Ledger[bool] = Ledger("attacked", False)
"""The units that have attacked in this segment."""
TARGETS: Ledger[bool] = Ledger("targets", False)
"""The hexes that have been attacked in this segment."""

COMMIT = Action("commit")


class Attack(msgspec.Struct, frozen=True, omit_defaults=True):
    """`support` is the units that help from afar, on either side: air, artillery.

    `others` are further hexes, in a game where one attack may be on several.
    """

    side: str
    target: Hex
    attackers: tuple[str, ...] = ()
    support: tuple[str, ...] = ()
    others: tuple[Hex, ...] = ()


class CombatRules(SegmentRules):
    """A game's side of combat."""

    wide_fronts: ClassVar[bool] = False
    """Whether the `fronts` are worth keeping `between_attacks`. They must then rest on nothing else."""

    @cached_property
    def between_attacks(self) -> Basis:
        """What stays as it is while an attack is put together."""
        return self.rules.every_unit | {SEGMENT, TARGETS.name, ATTACKED.name, BRIDGES.name, CONTROL.name}

    @abstractmethod
    def refusal(self, position: Position, attack: Attack) -> IllegalAction | None:
        """Why an attack cannot be committed as it stands. Adding to an attack must never cause one."""

    @abstractmethod
    def preview(self, position: Position, attack: Attack) -> Preview: ...

    @abstractmethod
    def declare(self, play: Play, attack: Attack) -> None:
        """Push whatever resolves a committed attack."""

    def supporters(self, position: Position, attack: Attack) -> Sequence[str]:
        """The units that the attacker may still add to `support`."""
        return ()

    def obstacle(self, position: Position, unit: str, target: Hex) -> IllegalAction | None:
        """Why a candidate cannot attack a hex from where it stands."""
        here = position.hex_of(unit)
        if target not in position.map.neighbours[here]:
            return position.refusal(self.rules.cites.attack, "not-adjacent", unit=unit, hex=target)
        for feature in ground_of(position).between(here, target):
            if feature.bars_attack:
                return position.refusal(feature.rule, "attack-barred", unit=unit, feature=feature.name)
        return None

    def fronts(self, position: Position, side: str) -> dict[Hex, tuple[str, ...]]:
        """Each enemy hex not yet attacked, with the units that could attack it."""
        basis = self.between_attacks if self.wide_fronts else None
        return position.memo(("fronts", side), lambda: self._fronts(position, side), basis)

    def _fronts(self, position: Position, side: str) -> dict[Hex, tuple[str, ...]]:
        found: dict[Hex, tuple[str, ...]] = {}
        state, board, flags = position.state, position.map, flags_of(position, side)
        attacked, targets, stacks = ATTACKED.all(state), TARGETS.all(state), state.stacks
        for unit in self.candidates(position, side):
            for hex in () if unit in attacked else board.neighbours[position.hex_of(unit)]:
                hostile = hex in stacks and flags[board.index[hex]] & ENEMY
                if hostile and hex not in targets and not self.obstacle(position, unit, hex):
                    found[hex] = (*found.get(hex, ()), unit)
        return found if len(found) < 2 else dict(sorted(found.items()))

    def front(self, position: Position, side: str, target: Hex) -> tuple[str, ...]:
        """The units that could attack one of the `fronts`."""
        stacks, attacked = position.state.stacks, ATTACKED.all(position.state)
        beside = {unit for hex in position.map.neighbours[target] for unit in stacks.get(hex, ())}
        return tuple(
            unit
            for unit in self.candidates(position, side)
            if unit in beside and unit not in attacked and not self.obstacle(position, unit, target)
        )

    def utmost(self, position: Position, attack: Attack) -> Attack:
        """An attack with all the support that it can have."""
        while supporters := self.supporters(position, attack):
            attack = replace(attack, support=(*attack.support, supporters[0]))
        return attack


combat_rules: Callable[[Position], CombatRules] = attrgetter("rules.combat")


class Combat(Decision, frozen=True, tag="combat"):
    """Which hex to attack next: `attack HEX` or `done`."""

    hex_verb: ClassVar[str] = "attack"

    def prompt(self, position: Position) -> str:
        heading = combat_rules(position).heading(position)
        if self.actions(position) == [DONE]:
            return position.say("combat-over", heading=heading)
        return position.say("combat-prompt", heading=heading)

    def actions(self, position: Position) -> list[Action]:
        combat, actions = combat_rules(position), []
        for hex, units in combat.fronts(position, self.side).items():
            if not combat.refusal(position, combat.utmost(position, Attack(self.side, hex, units))):
                actions.append(Action("attack", hex))
        return [*actions, DONE]

    def do(self, play: Play, action: Action) -> None:
        if action == DONE:
            play.pop()
            return
        units = combat_rules(play).fronts(play, self.side)[action.target]
        play.push(self.gather(Attack(self.side, action.target, units if len(units) == 1 else ())))

    def gather(self, attack: Attack) -> Decision:
        """The decision that picks the attackers."""
        return Attackers(self.side, attack)

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb != "attack":
            return
        rules, combat, hex = counter_rules(position), combat_rules(position), action.target
        if own := [u for u in position.stack(hex) if position.counters[u].side == self.side]:
            raise _why_no_orders(position, self.side, max(own, key=rules.height))
        if not has_enemy(position, self.side, hex):
            raise position.refusal(rules.cites.attack, "no-enemy-there", hex=hex)
        if TARGETS.get(position.state, hex):
            raise position.refusal(rules.cites.attack, "already-attacked", hex=hex)
        attack = Attack(self.side, hex, combat.fronts(position, self.side).get(hex, ()))
        if attack.attackers and (refusal := combat.refusal(position, combat.utmost(position, attack))):
            raise refusal
        beside = [u for n in position.map.neighbours[hex] for u in position.stack(n)]
        own = [unit for unit in beside if position.counters[unit].side == self.side]
        # A unit that could have attacked, but for the hexside, has the most telling reason.
        own.sort(key=lambda unit: unit not in combat.candidates(position, self.side))
        if own and (refusal := _why_out(position, attack, own[0])):
            raise refusal
        raise position.refusal(rules.cites.attack, "no-attacker-near", hex=hex)

    def option(self, position: Position, action: Action) -> Option:
        if action == DONE:
            targets = len(self.actions(position)) - 1
            warning = position.say("targets-left", count=targets) if targets else ""
            return Option("done", position.say("end-combat"), primary=True, warning=warning)
        combat = combat_rules(position)
        attack = Attack(self.side, action.target, combat.fronts(position, self.side)[action.target])
        if combat.refusal(position, attack):
            attack = combat.utmost(position, attack)
        preview = combat.preview(position, attack)
        return replace(super().option(position, action), note=preview.column, preview=preview)


class Attackers(Decision, frozen=True, tag="attackers"):
    """Who attacks: `with UNIT` or `support UNIT` for each, and then `commit`."""

    attack: Attack

    tentative: ClassVar[bool] = True
    unit_verb: ClassVar[str] = "with"

    def prompt(self, position: Position) -> str:
        return position.say("attackers-prompt", hex=self.attack.target)

    def actions(self, position: Position) -> list[Action]:
        combat, attack = combat_rules(position), self.attack
        units = combat.front(position, self.side, attack.target)
        return [
            *(Action("with", unit) for unit in units if unit not in attack.attackers),
            *(Action("support", unit) for unit in combat.supporters(position, attack)),
            *([COMMIT] if attack.attackers and not combat.refusal(position, attack) else []),
        ]

    def do(self, play: Play, action: Action) -> None:
        attack = self.attack
        if action.verb == "with":
            play.replace(replace(self, attack=replace(attack, attackers=(*attack.attackers, action.target))))
        elif action.verb == "support":
            play.replace(replace(self, attack=replace(attack, support=(*attack.support, action.target))))
        else:
            play.pop()
            play.write(TARGETS, attack.target, True)
            for unit in attack.attackers:
                play.write(ATTACKED, unit, True)
            combat_rules(play).declare(play, attack)

    def refuse(self, position: Position, action: Action) -> None:
        rules, combat = counter_rules(position), combat_rules(position)
        if action.verb == "with" and (refusal := _why_out(position, self.attack, action.target)):
            raise refusal
        if action == COMMIT and not self.attack.attackers:
            raise position.refusal(rules.cites.attack, "no-attackers")
        if action == COMMIT and (refusal := combat.refusal(position, self.attack)):
            raise refusal
        if action.verb == "support":
            raise position.refusal(rules.cites.support, "cannot-support", target=repr(action.target))

    def option(self, position: Position, action: Action) -> Option:
        if action == COMMIT:
            return Option("commit", position.say("commit-and-roll"), primary=True)
        if action.verb == "support":
            on_map = action.target if position.state.units[action.target].hex else None
            return Option(str(action), position.say("support-with", unit=action.target), unit=on_map)
        return replace(super().option(position, action), joins=True)

    def focus(self, position: Position) -> Focus:
        return focus_on(position, self.attack)


def focus_on(position: Position, attack: Attack) -> Focus:
    units = (*attack.attackers, *(unit for unit in attack.support if unit in position.counters))
    preview = combat_rules(position).preview(position, attack) if attack.attackers else None
    return Focus(units, attack.target, preview=preview)


def _why_no_orders(position: Position, side: str, unit: str) -> IllegalAction:
    """For a player who picks a unit of their own, to move it or to attack with it."""
    combat = combat_rules(position)
    if unit not in combat.candidates(position, side):
        refusal = combat.why_idle(position, unit)
        return position.refusal(refusal.rule, "idle-in-combat", why=refusal.why)
    if ATTACKED.get(position.state, unit):
        what = "attack-made"
    elif any(unit in units for units in combat.fronts(position, side).values()):
        what = "pick-target-first"
    else:
        what = "nothing-to-attack"
    return position.refusal(combat.rules.cites.attack, what, unit=unit)


def _why_out(position: Position, attack: Attack, unit: str) -> IllegalAction | None:
    rules, combat = counter_rules(position), combat_rules(position)
    if unit not in combat.candidates(position, attack.side):
        return combat.why_idle(position, unit)
    if ATTACKED.get(position.state, unit) or unit in attack.attackers:
        return position.refusal(rules.cites.attack, "already-committed", unit=unit)
    return combat.obstacle(position, unit, attack.target)
