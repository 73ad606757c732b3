"""Changing the chain of command, and replacements (W15, W16, W17, WH31, WH35)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from hexfront.engine.decisions import DONE, Action, Decision, each
from hexfront.engine.display import Focus, Option
from hexfront.engine.play import Play, Position
from hexfront.errors import IllegalAction
from hexfront.games.wacht.aid.command import detachment_bar
from hexfront.games.wacht.rules.base import wacht
from hexfront.games.wacht.rules.chain import LENT, PARENT
from hexfront.games.wacht.rules.contact import in_contact
from hexfront.games.wacht.rules.roster import ARMY, ARTILLERY, CORPS, FORMATION, HQ, Roster
from hexfront.games.wacht.rules.status import EXTENDED, FATIGUE, INACTIVE
from hexfront.mechanics.replacements import Replacements
from hexfront.scenario.scenario import Scenario
from hexfront.text.message import Message

REASSIGN, DETACH, LEND = "reassign", "detach", "lend"
_ABOVE = {FORMATION: CORPS, CORPS: ARMY}
_bar = lru_cache(maxsize=256)(detachment_bar)


@lru_cache(maxsize=8)
def _singles(roster: Roster, scenario: Scenario) -> frozenset[str]:
    """The units that can be attached one by one."""
    return frozenset(
        unit
        for unit, counter in scenario.counters.items()
        if (kind := roster.profile[unit].kind) == ARTILLERY
        or (kind != HQ and roster.level.get(counter.formation) in (CORPS, ARMY))
    )


@lru_cache(maxsize=32)
def _for_formations(roster: Roster, scenario: Scenario, side: str, level: str) -> list[Action]:
    """The orders for all of one level or, with none, for the sub-formations."""
    own = {id: formation for id, formation in scenario.formations.items() if formation.side == side}
    if level:
        return each(REASSIGN, [id for id in own if roster.level.get(id) == level])
    return each(DETACH, [id for id in own if id not in roster.hq and own[id].parent in roster.hq])


def _units(position: Position, action: Action) -> list[str]:
    """Those on the map that an order moves."""
    units = position.state.units
    if action.verb == LEND:
        return [action.target] if units[action.target].hex else []
    if action.verb == REASSIGN:
        return [hq] if units[hq := wacht(position).roster.hq[action.target]].hex else []
    return [unit for unit in wacht(position).chain(position).parts(action.target) if units[unit].hex]


class _Detached(NamedTuple):
    """The sub-formations and guns that a formation has parted with, and their `units` on the map."""

    subs: list[str]
    guns: list[str]
    units: set[str]


def _detached(position: Position) -> Mapping[str | None, _Detached]:
    def find() -> Mapping[str | None, _Detached]:
        state, rules = position.state, wacht(position)
        found = defaultdict[str | None, _Detached](lambda: _Detached([], [], set()))
        for id in PARENT.all(state):
            home = found[position.scenario.formations[id].parent]
            home.subs.append(id)
            home.units.update(_units(position, Action(DETACH, id)))
        for gun in LENT.all(state):
            home = found[rules.roster.home[gun]]
            home.guns.append(gun)
            home.units.update([gun] if state.units[gun].hex else [])
        return found

    return position.memo(_detached, find)


def _printed_post(position: Position, action: Action) -> str:
    if action.verb == LEND:
        return position.counters[action.target].formation
    return position.scenario.formations[action.target].parent or ""


def _level_for(position: Position, order: Action) -> str:
    """Of the command that an order puts its units under."""
    return _ABOVE[wacht(position).roster.level[order.target]] if order.verb == REASSIGN else FORMATION


def _commands(position: Position, side: str, level: str) -> list[str]:
    """Those that can be given more units."""

    def find() -> list[str]:
        rules, units = wacht(position), position.state.units
        own = [id for id in rules.chain(position).commands[side] if rules.roster.level[id] == level]
        return [id for id in own if level != FORMATION or units[rules.roster.hq[id]].hex]

    return position.memo((_commands, side, level), find)


def _name(position: Position, action: Action) -> Message:
    if action.verb == LEND:
        return position.message("units-named", units=action.target)
    return position.message("a-formation", formation=action.target)


class Reassignment(Decision, frozen=True, tag="staff"):
    """A change of command: `reassign FORMATION`, `detach FORMATION`, `lend UNIT` or `done`.

    Reassigns the formations of one `level`; with none, attaches and detaches. `left` orders remain.
    """

    left: int
    level: str = ""

    routine: ClassVar[str] = "The chain of command"
    unit_verb: ClassVar[str] = LEND

    def prompt(self, position: Position) -> str:
        if position.actions() == (DONE,):
            return position.say("orders-over", step=position.segment.step.name)
        return position.say(f"reassign.{self.level or DETACH}", orders=self.left)

    def actions(self, position: Position) -> list[Action]:
        few = self._has_few_posts(position)
        return [*[order for order in self._orders(position) if not self._why_not(position, order, few)], DONE]

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        if action != DONE:
            play.push(NewCommand(self.side, action), *[replace(self, left=self.left - 1)] * (self.left > 1))

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == LEND and self.level:
            raise position.refusal("W15", f"only-whole.{self.level}")
        if action.verb == LEND and action.target not in _singles(wacht(position).roster, position.scenario):
            raise position.refusal("WH35", "not-attached-singly")
        if self.level != CORPS and action in replace(self, level=CORPS)._orders(position):
            raise position.refusal("W16", "corps-moves-at-night")
        known = action.verb == LEND or action in self._orders(position)
        if known and (refusal := self._why_not(position, action, self._has_few_posts(position))):
            raise refusal

    def option(self, position: Position, action: Action) -> Option:
        if action == DONE:
            warning = (
                position.say("staff-orders-left", orders=self.left) if position.actions() != (DONE,) else ""
            )
            return Option("done", position.say("no-more-changes"), primary=True, warning=warning)
        unit = action.target if action.verb == LEND else None
        return Option(str(action), str(_name(position, action)), unit=unit)

    def _orders(self, position: Position) -> list[Action]:
        roster, scenario = wacht(position).roster, position.scenario
        units = () if self.level else position.on_map(self.side)
        singles = filter(_singles(roster, scenario).__contains__, units)
        return _for_formations(roster, scenario, self.side, self.level) + each(LEND, [*singles])

    def _has_few_posts(self, position: Position) -> bool:
        """Of three commands, one is neither where a unit is nor its own."""
        return len(_commands(position, self.side, _ABOVE.get(self.level, FORMATION))) < 3

    def _why_not(self, position: Position, order: Action, few: bool) -> IllegalAction | None:
        units, records = _units(position, order), position.state.units
        if not units:
            return position.refusal("WH35", "detachment-absent", who=_name(position, order))
        for unit in units:
            if INACTIVE.name in records[unit].status:
                return position.refusal("W34", "detachment-inactive", who=_name(position, order))
        if refusal := self._why_kept(position, order, units):
            return refusal
        if few and not next(NewCommand(self.side, order).posts(position), None):
            return position.refusal("WH35", "no-other-command", who=_name(position, order))
        return None

    def _why_kept(self, position: Position, order: Action, units: list[str]) -> IllegalAction | None:
        """W17. What is already detached may always move on, or go home."""
        rules, state = wacht(position), position.state
        roster = rules.roster
        home = roster.home[units[0]]
        if order.verb == REASSIGN or roster.level[home] != FORMATION:
            return None
        if order.target in (LENT if order.verb == LEND else PARENT).all(state):
            return None
        (subs, guns, away), lends = _detached(position)[home], order.verb == LEND
        bar = _bar(rules.tables, len(subs) + (not lends), len(guns) + lends, len(away.union(units)))
        return position.refusal(bar.rule, "too-much-detached", formation=home, why=bar.text) if bar else None


class NewCommand(Decision, frozen=True, tag="superior"):
    """The new superior: `under FORMATION`."""

    order: Action

    tentative: ClassVar[bool] = True
    routine: ClassVar[str] = Reassignment.routine

    def prompt(self, position: Position) -> str:
        return position.say("new-command-prompt", who=_name(position, self.order))

    def posts(self, position: Position) -> Iterator[str]:
        chain, order = wacht(position).chain(position), self.order
        now = (chain.post if order.verb == LEND else chain.parent)[order.target]
        if (home := _printed_post(position, order)) != now and home:
            yield home
        for command in _commands(position, self.side, _level_for(position, order)):
            if command not in (now, home):
                yield command

    def actions(self, position: Position) -> list[Action]:
        return [Action("under", post) for post in self.posts(position)]

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        order, post = self.order, action.target
        ledger = LENT if order.verb == LEND else PARENT
        play.write(ledger, order.target, "" if post == _printed_post(play, order) else post)
        play.note(play.message("comes-under", who=_name(play, order), formation=post), "info", self.side)

    def option(self, position: Position, action: Action) -> Option:
        what = "own-command" if action.target == _printed_post(position, self.order) else "a-formation"
        return Option(str(action), position.say(what, formation=action.target))

    def focus(self, position: Position) -> Focus:
        return Focus(tuple(_units(position, self.order)))


class WachtReplacements(Replacements, frozen=True, tag="drafts"):
    """Which unit takes a replacement: `replace UNIT` or `done`."""

    rule: ClassVar[str] = "WH31"

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        hex = position.state.units[unit].hex
        if hex and in_contact(position, unit):
            return position.refusal(self.rule, "beside-enemy", unit=unit)
        if FATIGUE.get(position.state, unit) or EXTENDED.get(position.state, unit):
            return position.refusal(self.rule, "unfit-for-replacements", unit=unit)
        return super().why_not(position, unit)
