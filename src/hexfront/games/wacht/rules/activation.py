"""The waking of the US front on 16 and 17 December (W34-W37, W41-W46)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar

from hexfront.engine.decisions import Action, Task
from hexfront.engine.display import Option
from hexfront.engine.play import Play, Position
from hexfront.engine.rulebook import Reason, refusal_for
from hexfront.engine.state import Ledger
from hexfront.engine.words import counted
from hexfront.errors import IllegalAction
from hexfront.games.wacht.aid import command
from hexfront.games.wacht.rules import status as s
from hexfront.games.wacht.rules.base import briefly, formation_name, wacht
from hexfront.games.wacht.rules.contact import in_contact
from hexfront.games.wacht.rules.designation import combat_of
from hexfront.games.wacht.rules.modes import set_mode
from hexfront.games.wacht.rules.orders import ByUnit
from hexfront.games.wacht.rules.results import Withdrawal
from hexfront.games.wacht.rules.roster import ACTIVATION_TAGS, ARTILLERY, CCB, CCR, ENGINEER, VIELSALM
from hexfront.games.wacht.rules.supply import supply_of
from hexfront.mechanics.zones import has_enemy

ACTIVATIONS: Ledger[int] = Ledger("activations", 0)
"""What is left on each map ("NE", "SE", "both"), and the FREE one for the 9th Armored."""
FREE = "free"

_bar = lru_cache(maxsize=512)(command.activation_bar)


def inactive(position: Position) -> list[str]:
    return [unit for unit in position.on_map(s.ALLIED) if s.has(position, unit, s.INACTIVE)]


def activate(play: Play, units: Iterable[str], reason: Reason) -> None:
    """A formation's HQ wakes with the first of its units."""
    roster, units = wacht(play).roster, [unit for unit in units if s.has(play, unit, s.INACTIVE)]
    for unit in units:
        s.mark(play, unit, s.INACTIVE, False)
        s.mark(play, roster.hq[roster.home[unit]], s.INACTIVE, False)
    if units:
        play.note(f"Now active: {briefly(play, units)}", "info", s.ALLIED, map(play.hex_of, units), [reason])


def why_barred(position: Position, unit: str, supply_path: bool = True) -> Reason | None:
    rules = wacht(position)
    profile, kind = rules.profile[unit], ""
    if profile.kind in (ARTILLERY, ENGINEER) and rules.roster.is_corps_troops(unit):
        kind = "corps-support"
    elif profile.kind == ARTILLERY:
        kind = "divisional-artillery"
    return _bar(
        rules.tables,
        position.state.turn,
        formation=next((tag for tag in ACTIVATION_TAGS if tag in profile.tags), ""),
        kind=kind,
        in_fieldworks=position.hex_of(unit) in s.FIELDWORKS[s.ALLIED].all(position.state),
        next_to_enemy=in_contact(position, unit),
        supply_path=supply_path,
    )


def begin(play: Play) -> None:
    """Being active costs nothing, so those who may activate without a roll do so by themselves."""
    rules, turn, stage = wacht(play), play.state.turn, play.values["us_activation"]
    rule = play.scenario.timeline.rule_behind(turn, "us_activation")
    play.push(MandatoryCombat())
    vielsalm = [unit for unit in inactive(play) if VIELSALM in rules.profile[unit].tags]
    activate(play, vielsalm, play.reason("W41", "The cavalry and light tanks at Vielsalm may move"))
    due = [unit for unit in inactive(play) if rules.profile[unit].active == turn]
    activate(play, due, play.reason("W42a", "The scenario fixes this activation"))
    if any(profile.active == turn for profile in rules.profile.values()):
        return
    if stage == "supplied":
        trace = supply_of(play, s.ALLIED)
        free = [
            unit for unit in inactive(play) if not why_barred(play, unit, trace.has_path(play.hex_of(unit)))
        ]
        activate(play, free, play.reason(rule, "Units with a supply path activate, unless in fieldworks"))
    elif stage in command.ACTIVATION_POOLS:
        for pool in command.ACTIVATION_POOLS[stage]:
            count = command.activations(die := s.d10(play, s.ALLIED))
            play.write(ACTIVATIONS, pool, count)
            text = f"{counted(count, 'US activation')} for {_map_name(pool)}"
            play.note(text, side=s.ALLIED, reasons=[play.reason(rule, "Half the die, rounded down")], die=die)
        play.write(ACTIVATIONS, FREE, int(stage == "roll-each-map"))
        play.offer(Activate(s.ALLIED))


def _map_name(pool: str) -> str:
    return "both maps" if pool == "both" else f"the {pool} map"


class Activate(ByUnit, frozen=True, tag="activate"):
    routine: ClassVar[str] = "Activations"
    unit_verb: ClassVar[str] = "activate"

    def prompt(self, position: Position) -> str:
        left = [
            "CCB or CCR of the 9th Armored" if pool == FREE else f"{count} for {_map_name(pool)}"
            for pool, count in sorted(ACTIVATIONS.all(position.state).items())
        ]
        return f"Pick a unit to activate, with its sub-formation. Left: {'; '.join(left) or 'none'}."

    def pool(self, position: Position) -> list[str]:
        return inactive(position)

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        if not s.has(position, unit, s.INACTIVE):
            return IllegalAction(f"{position.counters[unit].name} is already active", "W37")
        if bar := why_barred(position, unit):
            return refusal_for(bar)
        if not ACTIVATIONS.get(position.state, pool := self._pool(position, unit)):
            rule = position.scenario.timeline.rule_behind(position.state.turn, "us_activation")
            return IllegalAction(f"No activation is left for {_map_name(pool)}", rule)
        return None

    def pick(self, play: Play, unit: str) -> None:
        pool, units = self._pool(play, unit), self._freed(play, unit)
        play.add(ACTIVATIONS, pool, -1)
        free = play.reason("W43", "One combat command of the 9th Armored activates free")
        activate(play, units, free if pool == FREE else play.reason("W42b", "One activation"))

    def option(self, position: Position, action: Action) -> Option:
        if action.verb != self.unit_verb or len(units := self._freed(position, action.target)) == 1:
            return super().option(position, action)
        name = formation_name(position, position.counters[action.target].formation)
        return Option(str(action), f"{name} ({len(units)} units)", unit=action.target)

    def _pool(self, position: Position, unit: str) -> str:
        rules = wacht(position)
        if ACTIVATIONS.get(position.state, FREE) and rules.profile[unit].tags & {CCB, CCR}:
            return FREE
        pools = command.ACTIVATION_POOLS[position.values["us_activation"]]
        return pools[0] if position.hex_of(unit) in rules.north_east else pools[-1]

    def _freed(self, position: Position, unit: str) -> list[str]:
        rules, formation = wacht(position), position.counters[unit].formation
        if self._pool(position, unit) == FREE:
            tags = rules.profile[unit].tags & {CCB, CCR}
            return [other for other in inactive(position) if rules.profile[other].tags & tags]
        if formation in rules.roster.hq:
            return [unit]
        sisters = [other for other in inactive(position) if position.counters[other].formation == formation]
        return [other for other in sisters if not why_barred(position, other)]


class MandatoryCombat(Task, frozen=True, tag="mandatory-combat"):
    """W36: deals with one stack, and comes back for the next."""

    def run(self, play: Play) -> None:
        rules, works = wacht(play), s.FIELDWORKS[s.ALLIED].all(play.state)
        play.clear(ACTIVATIONS)
        hexes = [play.hex_of(unit) for unit in inactive(play) if rules.holds_ground(unit)]
        hex = next((hex for hex in hexes if hex not in works and rules.is_exposed(play, s.ALLIED, hex)), None)
        if hex is None:
            return
        play.push(self)
        units = tuple(unit for unit in rules.troops(play, hex) if s.has(play, unit, s.INACTIVE))
        retreat = Withdrawal(s.ALLIED, units, hex, 1)
        if retreat.actions(play):
            activate(play, units, play.reason("W36", "In the open next to the enemy, it must retreat"))
            play.push(retreat)
            return
        combat = combat_of(play)
        targets = [n for n in play.map.neighbours[hex] if has_enemy(play, s.ALLIED, n)]
        activate(play, units, play.reason("W36", "It cannot retreat, so it must attack"))
        for unit in units:
            set_mode(play, unit, s.TACTICAL)
            if combat.why_unable(play, unit) or all(
                combat.obstacle(play, unit, target) for target in targets
            ):
                rules.eliminate(play, unit, "can neither retreat nor attack, and is eliminated")
            else:
                play.write(s.COMPELLED, unit, True)
