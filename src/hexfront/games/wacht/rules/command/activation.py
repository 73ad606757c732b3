"""The waking of the US front on 16 and 17 December (W34, W35, W36, W37, W41, W42, W43, W44, W45, W46)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar

from hexfront.aid.rulebook import Reason, refusal_for
from hexfront.engine.decisions import Action, Task
from hexfront.engine.display import Option
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.wacht.aid import command
from hexfront.games.wacht.rules.base import briefly, d10, wacht, why_no_orders
from hexfront.games.wacht.rules.combat.designation import combat_of
from hexfront.games.wacht.rules.combat.results import ChosenRetreat
from hexfront.games.wacht.rules.contact import in_contact
from hexfront.games.wacht.rules.ledgers import COMPELLED, FIELDWORKS, REPORTED
from hexfront.games.wacht.rules.logistics.supply import connected
from hexfront.games.wacht.rules.movement.modes import set_mode
from hexfront.games.wacht.rules.orders import ByUnit
from hexfront.games.wacht.rules.roster import (
    ACTIVATION_TAGS,
    ALLIED,
    ARTILLERY,
    CCB,
    CCR,
    ENGINEER,
    SECOND_INFANTRY,
    VIELSALM,
)
from hexfront.games.wacht.rules.status import EXPLOIT, INACTIVE, MODE, TACTICAL
from hexfront.mechanics.fog import conceal_later, reveal_stacks
from hexfront.mechanics.zones import has_enemy
from hexfront.text.message import Message

ACTIVATIONS: Ledger[int] = Ledger("activations", 0)
"""What is left on each map ("NE", "SE", "both"), and the FREE one for the 9th Armored."""
FREE = "free"

_bar = lru_cache(maxsize=512)(command.activation_bar)


def inactive(position: Position) -> list[str]:
    return [unit for unit in position.on_map(ALLIED) if INACTIVE.get(position.state, unit)]


def activate(play: Play, units: Iterable[str], reason: Reason, with_hq: bool = True) -> None:
    """W37a: a formation's HQ wakes with the first of its units."""
    roster, units = wacht(play).roster, [unit for unit in units if INACTIVE.get(play.state, unit)]
    for unit in units:
        play.unmark(unit, INACTIVE)
        if with_hq:
            play.unmark(roster.hq[roster.home[unit]], INACTIVE)
    if units:
        text = play.message("units-activated", units=briefly(play, units))
        play.report(text, "info", units, reason, fogged="")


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
        in_fieldworks=position.hex_of(unit) in FIELDWORKS[ALLIED].all(position.state),
        next_to_enemy=in_contact(position, unit),
        supply_path=supply_path,
        other_command=not ACTIVATIONS.get(position.state, FREE),
    )


def begin(play: Play) -> None:
    """Being active costs nothing, so those who may activate without a roll do so by themselves."""
    rules, turn, stage = wacht(play), play.state.turn, play.values["us_activation"]
    rule = play.scenario.timeline.rule_behind(turn, "us_activation")
    play.push(MandatoryCombat())
    vielsalm = [unit for unit in inactive(play) if VIELSALM in rules.profile[unit].tags]
    activate(play, vielsalm, play.reason("W41", "vielsalm-may-move"))
    due = [unit for unit in inactive(play) if rules.profile[unit].active == turn]
    activate(play, due, play.reason("W42a", "fixed-activation"))
    if stage == "supplied":
        second = [unit for unit in inactive(play) if SECOND_INFANTRY in rules.profile[unit].tags]
        activate(play, second, play.reason(rule, "second-infantry-activates"))
    if any(profile.active == turn for profile in rules.profile.values()):
        return
    if stage == "supplied":
        paths = connected(play, ALLIED)
        free = [u for u in inactive(play) if not why_barred(play, u, play.hex_of(u) in paths)]
        activate(play, free, play.reason(rule, "supplied-units-activate"))
    elif stage in command.ACTIVATION_POOLS:
        for pool in command.ACTIVATION_POOLS[stage]:
            count = command.activations(die := d10(play, ALLIED))
            play.write(ACTIVATIONS, pool, count)
            text = play.message("activations-rolled", units=count, map=pool)
            play.note(text, side=ALLIED, reasons=[play.reason(rule, "half-the-die")], die=die)
        if stage == "roll-each-map" and any(_combat_command(play, unit) for unit in inactive(play)):
            play.write(ACTIVATIONS, FREE, 1)
        play.offer(Activate(ALLIED))


def _combat_command(position: Position, unit: str) -> frozenset[str]:
    return wacht(position).profile[unit].tags & {CCB, CCR}


class Activate(ByUnit, frozen=True, tag="activate"):
    """Which inactive US unit wakes, or with it the whole of CCB or CCR: `activate UNIT` or `done`."""

    routine: ClassVar[str] = "Activations"
    unit_verb: ClassVar[str] = "activate"

    def prompt(self, position: Position) -> str:
        if not self.ready(position):
            return position.say("activations-over")
        return position.say("activation-prompt", left=self._left(position))

    def undone(self, position: Position) -> str:
        return position.say("activations-lost", left=self._left(position)) if self.ready(position) else ""

    def pool(self, position: Position) -> list[str]:
        return inactive(position)

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        if not INACTIVE.get(position.state, unit):
            return position.refusal("W37", "already-active", unit=unit)
        if bar := why_barred(position, unit):
            return refusal_for(bar)
        if not ACTIVATIONS.get(position.state, pool := self._pool(position, unit)):
            rule = position.scenario.timeline.rule_behind(position.state.turn, "us_activation")
            return position.refusal(rule, "no-activation-left", map=pool)
        return None

    def pick(self, play: Play, unit: str) -> None:
        pool, units = self._pool(play, unit), self._freed(play, unit)
        play.add(ACTIVATIONS, pool, -1)
        if pool == FREE:
            activate(play, units, play.reason("W43", "combat-command-activates"))
        else:
            activate(play, units, play.reason("W42b", "one-activation"), with_hq=False)

    def option(self, position: Position, action: Action) -> Option:
        if action.verb != self.unit_verb or len(units := self._freed(position, action.target)) == 1:
            return super().option(position, action)
        formation = position.counters[action.target].formation
        label = position.say("activate-command", formation=formation, count=len(units))
        return Option(str(action), label, unit=action.target)

    def _left(self, position: Position) -> list[Message]:
        return [
            position.message("free-activation" if pool == FREE else "activations-on", units=count, map=pool)
            for pool, count in sorted(ACTIVATIONS.all(position.state).items())
        ]

    def _pool(self, position: Position, unit: str) -> str:
        if _combat_command(position, unit):
            return FREE
        pools = command.ACTIVATION_POOLS[position.values["us_activation"]]
        return pools[0] if position.hex_of(unit) in wacht(position).north_east else pools[-1]

    def _freed(self, position: Position, unit: str) -> list[str]:
        if tags := _combat_command(position, unit):
            return [other for other in inactive(position) if _combat_command(position, other) & tags]
        return [unit]


class MandatoryCombat(Task, frozen=True, tag="mandatory-combat"):
    """W36: deals with one stack, and comes back for the next."""

    def run(self, play: Play) -> None:
        rules, works = wacht(play), FIELDWORKS[ALLIED].all(play.state)
        play.clear(ACTIVATIONS)
        hexes = [play.hex_of(unit) for unit in inactive(play) if rules.holds_ground(unit)]
        hex = next((hex for hex in hexes if hex not in works and rules.is_exposed(play, ALLIED, hex)), None)
        if hex is None:
            return
        play.push(self)
        reveal_stacks(play, [hex])
        conceal_later(play)
        units = tuple(unit for unit in rules.troops(play, hex) if INACTIVE.get(play.state, unit))
        # A unit that can get away does so, even if its stack cannot.
        for party in (units, *((unit,) for unit in units)):
            if (retreat := ChosenRetreat(ALLIED, party, hex, 1)).actions(play):
                activate(play, party, play.reason("W36", "must-retreat"))
                play.push(retreat)
                return
        combat = combat_of(play)
        targets = [n for n in play.map.neighbours[hex] if has_enemy(play, ALLIED, n)]
        activate(play, units, play.reason("W36", "must-attack"))
        for unit in units:
            set_mode(play, unit, TACTICAL)
            if combat.why_unable(play, unit) or all(combat.obstacle(play, unit, hex) for hex in targets):
                rules.eliminate(play, unit, "cornered-and-eliminated")
            else:
                play.write(COMPELLED, unit, True)


def bound_for_st_vith(position: Position) -> list[str]:
    rules = wacht(position)
    watched = filter(rules.watched.__contains__, position.on_map(ALLIED))
    return [unit for unit in watched if rules.is_bound_for_st_vith(position, unit)]


class ReportAtStVith(Task, frozen=True, tag="report-at-st-vith"):
    """W44b: it follows the last segment of a phase of movement, when no unit can go on."""

    def run(self, play: Play) -> None:
        town, exploiting = wacht(play).st_vith or "", play.segment.step.id == "exploit-tactical"
        units = [
            unit
            for unit in bound_for_st_vith(play)
            if play.map.distance(play.hex_of(unit), town) <= 1
            and not why_no_orders(play, unit)
            and (not exploiting or MODE.get(play.state, unit) == EXPLOIT)
        ]
        for unit in units:
            play.write(REPORTED, unit, True)
        if units:
            reason = play.reason("W44", "reached-st-vith")
            text = play.message("ccb-freed", units=briefly(play, units))
            play.report(text, "info", units, reason, fogged="")
