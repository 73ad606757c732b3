"""Who attacks, the lowest odds, and air support (K10, K16, K19, K20, K21, K22, KH9, KH11, KH13)."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from hexfront.aid.effects import columns
from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.engine.decisions import DONE, Action, Opportunity
from hexfront.engine.display import Focus, Option
from hexfront.engine.play import Play, Position
from hexfront.errors import IllegalAction
from hexfront.games.konigsberg.aid.ledgers import GROUNDED, READY
from hexfront.games.konigsberg.rules.base import COMBAT, STRATEGIC, VOLKSSTURM, Counters, konigsberg
from hexfront.games.konigsberg.rules.command.activation import ACTIVATED, active_formation, why_inactive
from hexfront.mechanics.combat.attack import Attack, focus_on
from hexfront.mechanics.combat.reckoning import Shifts
from hexfront.mechanics.combat.sequence import Resolve, TableCombat, table_combat
from hexfront.mechanics.movement.routes import MODE
from hexfront.mechanics.supply import is_supplied
from hexfront.text.message import Message


def ready_air(position: Position, attack: Attack, side: str, units: Sequence[str]) -> list[str]:
    """One ready air unit for each force among `units`, unless the side has used one already."""
    rules = konigsberg(position)
    for air in attack.support:
        if position.counters[air].side == side:
            return []
    ready = []
    for force in dict.fromkeys(map(rules.force.__getitem__, units)):
        for air in rules.air[force]:
            if position.state.units[air].box == READY:
                ready.append(air)
                break
    return ready


class KonigsbergCombat(TableCombat):
    rules: Counters

    def heading(self, position: Position) -> str:
        return position.scenario.formations[active_formation(position)].name

    def candidates(self, position: Position, side: str) -> Sequence[str]:
        units, kind, modes, found = position.state.units, self.rules.kind, MODE.all(position.state), []
        for unit in ACTIVATED.all(position.state):
            able = kind[unit] == COMBAT and units[unit].hex and modes.get(unit) != STRATEGIC
            if able and position.counters[unit].attack[-units[unit].steps]:
                found.append(unit)
        return found

    def why_idle(self, position: Position, unit: str) -> IllegalAction:
        if not ACTIVATED.get(position.state, unit):
            return why_inactive(position, unit)
        counter, record = position.counters[unit], position.state.units[unit]
        fights = record.hex and self.rules.kind[unit] == COMBAT and counter.attack_at(record.steps)
        if fights and MODE.get(position.state, unit) == STRATEGIC:
            return position.refusal("KH7", "strategic-cannot-attack", unit=unit)
        return super().why_idle(position, unit)

    def supporters(self, position: Position, attack: Attack) -> Sequence[str]:
        return ready_air(position, attack, attack.side, [self.rules.hq[active_formation(position)]])

    def halvings(self, position: Position, unit: str, target: Hex) -> list[tuple[str, Message]]:
        found = super().halvings(position, unit, target)
        return (
            found
            if is_supplied(position, unit)
            else [*found, ("KH13", position.message("for-want-of-supply"))]
        )

    def shifts(self, position: Position, attack: Attack, reasons: list[Reason]) -> Shifts:
        shifts = super().shifts(position, attack, reasons)
        for unit in attack.support:
            air = position.message("named-unit", unit=unit)
            by = self.rules.house.air_shift * (1 if position.counters[unit].side == attack.side else -1)
            shifts.append((air, by))
            reasons.append(position.reason("KH11", "shift", cause=air, by=columns(by)))
        return shifts

    def refusal(self, position: Position, attack: Attack) -> IllegalAction | None:
        odds = self.odds(position, attack)
        try:
            self.rules.tables.column(odds.attack, odds.defence, odds.shift)
        except IllegalAction as refusal:
            return refusal
        return None

    def declare(self, play: Play, attack: Attack) -> None:
        if not self.engage(play, attack):
            return
        for unit in attack.support:
            play.put_in_box(unit, GROUNDED)
        play.push(DefensiveAir(play.scenario.enemy(attack.side), attack))

    def can_retreat(self, unit: str) -> bool:
        return self.rules.kind[unit] != VOLKSSTURM

    def vacate(self, play: Play, side: str, hex: Hex) -> None:
        self.rules.chase_hqs(play, side, hex)


class DefensiveAir(Opportunity, frozen=True, tag="defensive-air"):
    """Whether an air unit supports the defence: `support UNIT` or `done`."""

    attack: Attack

    routine: ClassVar[str] = "Defensive air support"
    in_the_open: ClassVar[bool] = True

    def prompt(self, position: Position) -> str:
        column = table_combat(position).odds(position, self.attack).column
        return position.say("defensive-air-prompt", hex=self.attack.target, column=column)

    def actions(self, position: Position) -> list[Action]:
        combat = table_combat(position)
        air = ready_air(position, self.attack, self.side, combat.defenders(position, self.attack))
        return [
            *(Action("support", unit) for unit in air if not combat.refusal(position, self._with(unit))),
            DONE,
        ]

    def do(self, play: Play, action: Action) -> None:
        if action != DONE:
            play.put_in_box(action.target, GROUNDED)
        play.replace(Resolve(self.attack if action == DONE else self._with(action.target)))

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == "support":
            raise position.refusal("KH11", "cannot-support-defence", target=repr(action.target))

    def option(self, position: Position, action: Action) -> Option:
        if action == DONE:
            return Option("done", position.say("no-air-support"), primary=True)
        preview = table_combat(position).preview(position, self._with(action.target))
        label = position.say("send-air", unit=action.target, column=preview.column)
        return Option(str(action), label, preview=preview)

    def focus(self, position: Position) -> Focus:
        return replace(focus_on(position, self.attack), units=self.attack.attackers)

    def _with(self, air: str) -> Attack:
        return replace(self.attack, support=(*self.attack.support, air))
