"""The building and blowing of bridges (W7, W39, W48, W53, WH5, WH27)."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.engine.decisions import Action, Decision
from hexfront.engine.display import Focus, Option
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.wacht.aid import command
from hexfront.games.wacht.rules.base import WachtBoard, d10, secret_d10, wacht, why_no_orders
from hexfront.games.wacht.rules.engineers import work
from hexfront.games.wacht.rules.ledgers import exert
from hexfront.games.wacht.rules.orders import ORDERED, ByUnit
from hexfront.games.wacht.rules.roster import BRIDGE, ENGINEER, GERMAN
from hexfront.games.wacht.rules.status import BRIDGING, COMBAT_RESERVE, FINISH, MODE, PREPARED, TACTICAL
from hexfront.mechanics.bridges import hexside_id
from hexfront.mechanics.ground import ends
from hexfront.mechanics.zones import has_enemy

CHARGES: Ledger[str] = Ledger("charges", "")
"""The side that has prepared each bridge for demolition."""


def rivers_beside(position: Position, hex: Hex) -> dict[Hex, str]:
    """Each hex across a river, and the hexside between. Streams need no bridges."""
    bridges = wacht(position).bridges
    sides = [side for side in bridges.beside(hex) if bridges.rivers[side] == "river"]
    return {far: side for side in sides for far in ends(side) if far != hex}


def destroy_front_line_bridges(play: Play) -> None:
    rules, regions = wacht(play), play.scenario.regions
    start = regions.get("start-line", ())
    front = {*start, *regions.get("front-line", ()), *(n for hex in start for n in play.map.neighbours[hex])}
    for hexside in sorted({side for hex in front for side in rivers_beside(play, hex).values()}):
        rules.bridges.blow(play, hexside)


def why_off_duty(position: Position, unit: str) -> IllegalAction | None:
    if refusal := why_no_orders(position, unit):
        return refusal
    status = position.state.units[unit].status
    if status.get(MODE.name, TACTICAL) not in (TACTICAL, PREPARED, COMBAT_RESERVE):
        return position.refusal("WH16", "mode-bars-work", unit=unit, mode=MODE.get(position.state, unit))
    if not work.WORKING.isdisjoint(status):
        return position.refusal("W7", "is-at-work", unit=unit, job=work.job(position, unit))
    if ORDERED.get(position.state, unit):
        return position.refusal("W7", "has-had-order", unit=unit)
    return None


def may_blow(position: Position, side: str) -> bool:
    """W48"""
    return bool(side == GERMAN or position.values["us_may_demolish"])


Needed = tuple[int, list[Reason]]
"""The highest die that blows a bridge, and why."""


def _needed(position: Position, side: str, hexside: str) -> Needed:
    most = command.demolition_number(wacht(position).tables, CHARGES.get(position.state, hexside) == side)
    return most, [position.reason("WH5", "demolition-needs", most=most)]


def blow_option(position: Position, action: Action, needed: Needed) -> Option:
    label, note = position.say("blow-option", hex=action.target), f"{10 * (needed[0] + 1)}%"
    return Option(str(action), label, hex=action.target, note=note, reasons=tuple(needed[1]))


def try_to_blow(play: Play, unit: str, hexside: str, needed: Needed) -> None:
    bridges, counter = wacht(play).bridges, play.counters[unit]
    die, (most, reasons) = d10(play, counter.side), needed
    text = play.message(
        "bridge-blown" if die <= most else "bridge-not-blown", unit=unit, bridge=bridges.name(hexside)
    )
    what = "troops-blow" if die <= most else "troops-fail-to-blow"
    fogged = play.message(what, side=counter.side, bridge=bridges.name(hexside))
    play.note(text, "info", counter.side, ends(hexside), reasons, die, fogged)
    if die <= most:
        bridges.blow(play, hexside)
        play.write(CHARGES, hexside, "")


@lru_cache(maxsize=32)
def _of_kinds(rules: WachtBoard, side: str, kinds: tuple[str, ...]) -> list[str]:
    return [unit for unit in rules.units_of[side] if rules.profile[unit].kind in kinds]


class Engineers(ByUnit, frozen=True):
    kinds: ClassVar[tuple[str, ...]] = (ENGINEER,)
    asking: ClassVar[str]
    """The name of its prompt's wording."""

    def prompt(self, position: Position) -> str:
        return position.say(
            self.asking if self.ready(position) else "orders-over", step=position.segment.step.name
        )

    def pool(self, position: Position) -> list[str]:
        records = position.state.units
        return [unit for unit in _of_kinds(wacht(position), self.side, self.kinds) if records[unit].hex]

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        if wacht(position).profile[unit].kind not in self.kinds:
            return position.refusal("WH27", "not-an-engineer", unit=unit)
        return why_off_duty(position, unit)


class _AtRiver(Decision, frozen=True):
    """An engineer's choice of hexside, which is named by the hex across it."""

    unit: str

    tentative: ClassVar[bool] = True
    routine: ClassVar[str] = "Bridges"

    def hexside(self, position: Position, action: Action) -> str:
        return hexside_id(position.hex_of(self.unit), action.target)

    def focus(self, position: Position) -> Focus:
        return Focus((self.unit,))


class StartBridges(Engineers, frozen=True, tag="start-bridges"):
    """Which unit starts a bridge: `select UNIT` or `done`."""

    routine: ClassVar[str] = _AtRiver.routine
    kinds: ClassVar[tuple[str, ...]] = (ENGINEER, BRIDGE)
    ending: ClassVar[str] = "no-more-bridges"
    asking: ClassVar[str] = "start-bridges-prompt"

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        if self.side == GERMAN and position.values["german_bridging"] == "none":
            return position.refusal("W53", "no-german-bridges-yet")
        if refusal := super().why_not(position, unit):
            return refusal
        if not BridgeSite(self.side, unit).actions(position):
            return position.refusal("WH27", "no-river-to-bridge", unit=unit)
        return None

    def pick(self, play: Play, unit: str) -> None:
        play.push(BridgeSite(self.side, unit))


class BridgeSite(_AtRiver, frozen=True, tag="bridge-site"):
    """Where it builds: `bridge HEX`, which names the hex on the far bank."""

    hex_verb: ClassVar[str] = "bridge"

    def prompt(self, position: Position) -> str:
        return position.say("bridge-site-prompt", unit=self.unit, turns=self._turns(position))

    def actions(self, position: Position) -> list[Action]:
        bridges = wacht(position).bridges
        return [
            Action("bridge", far)
            for far, hexside in rivers_beside(position, position.hex_of(self.unit)).items()
            if not bridges.stands(position, hexside) and not has_enemy(position, self.side, far)
        ]

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        turns, hexside = self._turns(play), self.hexside(play, action)
        play.mark(self.unit, BRIDGING, hexside)
        play.mark(self.unit, FINISH, play.state.turn + turns)
        text = play.message("bridge-started", unit=self.unit, bridge=wacht(play).bridges.name(hexside))
        reason = play.reason("WH27", "takes-turns", turns=turns)
        play.note(text, "info", self.side, ends(hexside), [reason], fogged="")

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == "bridge":
            raise position.refusal("WH27", "not-a-bridge-site")

    def _turns(self, position: Position) -> int:
        rules = wacht(position)
        kinds = {unit: rules.profile[unit].kind for unit in position.stack(position.hex_of(self.unit))}
        steps = sum(position.state.units[unit].steps for unit, kind in kinds.items() if kind == ENGINEER)
        turns = rules.house.bridge_turns
        return turns[-1] if BRIDGE in kinds.values() else turns[min(steps, len(turns)) - 1]


def complete_bridges(play: Play, side: str) -> None:
    rules = wacht(play)
    records = play.state.units
    for unit in [unit for unit in play.on_map(side) if BRIDGING.name in records[unit].status]:
        hexside = BRIDGING.get(play.state, unit)
        if FINISH.get(play.state, unit) > play.state.turn:
            continue
        if rules.bridges.stands(play, hexside):
            work.stop(play, unit)
            continue
        die, finished, reason = None, True, play.reason("WH27", "built-by", unit=unit)
        if any(has_enemy(play, side, hex) for hex in ends(hexside)):
            finished, reason = False, play.reason("WH27", "far-bank-held")
        elif side == GERMAN:
            die = secret_d10(play, side) if play.values["german_bridging"] == "roll" else None
            finished, reason = command.bridge_finished(rules.tables, play.state.turn, die or 0)
        text = play.message(
            "bridge-finished" if finished else "bridge-not-ready", bridge=rules.bridges.name(hexside)
        )
        play.note(text, "info", side, ends(hexside), [reason], die, fogged=text if finished else "")
        if finished:
            rules.bridges.build(play, hexside)
            work.stop(play, unit)


class Demolitions(Engineers, frozen=True, tag="demolitions"):
    """Which engineer works on a demolition: `select UNIT` or `done`."""

    routine: ClassVar[str] = _AtRiver.routine
    asking: ClassVar[str] = "demolitions-prompt"

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        if refusal := super().why_not(position, unit):
            return refusal
        job = Demolition(self.side, unit)
        if job.actions(position):
            return None
        if job.bridges(position):
            return position.refusal("W48", "charges-must-wait", unit=unit)
        return position.refusal("WH27", "no-bridge-at-hand", unit=unit)

    def pick(self, play: Play, unit: str) -> None:
        play.push(Demolition(self.side, unit))


class Demolition(_AtRiver, frozen=True, tag="demolition"):
    """What it does to the bridge that leads to a hex: `prepare HEX` or `blow HEX`."""

    hex_verb: ClassVar[str] = "blow"

    def prompt(self, position: Position) -> str:
        what = "blow-or-prepare-prompt" if may_blow(position, self.side) else "prepare-prompt"
        return position.say(what, unit=self.unit)

    def bridges(self, position: Position) -> dict[Hex, str]:
        rivers = rivers_beside(position, position.hex_of(self.unit))
        return {far: side for far, side in rivers.items() if wacht(position).bridges.stands(position, side)}

    def actions(self, position: Position) -> list[Action]:
        actions = []
        for far, hexside in self.bridges(position).items():
            actions += [Action("blow", far)] * may_blow(position, self.side)
            actions += [Action("prepare", far)] * (CHARGES.get(position.state, hexside) != self.side)
        return actions

    def expected(self, position: Position) -> Mapping[Action, str]:
        return {Action("blow", far): position.say("blow-option", hex=far) for far in self.bridges(position)}

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        play.write(ORDERED, self.unit, True)
        exert(play, self.unit)
        hexside = self.hexside(play, action)
        if action.verb == "prepare":
            play.write(CHARGES, hexside, self.side)
            name = wacht(play).bridges.name(hexside)
            text = play.message("bridge-prepared", unit=self.unit, bridge=name)
            fogged = play.message("troops-prepare", side=self.side, bridge=name)
            play.note(text, "info", self.side, ends(hexside), fogged=fogged)
        else:
            try_to_blow(play, self.unit, hexside, _needed(play, self.side, hexside))

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == "blow" and not may_blow(position, self.side):
            raise position.refusal("W48", "no-us-demolition-yet")
        if action.verb == "prepare" and action.target in self.bridges(position):
            raise position.refusal("WH27", "charges-already-laid")
        if action.verb in ("blow", "prepare"):
            raise position.refusal("WH27", f"no-bridge-to.{action.verb}")

    def option(self, position: Position, action: Action) -> Option:
        if action.verb == "prepare":
            label = position.say("prepare-option", hex=action.target)
            return Option(str(action), label, hex=action.target)
        return blow_option(position, action, _needed(position, self.side, self.hexside(position, action)))
