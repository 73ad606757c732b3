"""Trying to blow a bridge, in the Bridge Phase or in an emergency (A6, A35, A36, A37, A38, A39)."""

from functools import lru_cache
from itertools import compress
from typing import ClassVar, NamedTuple

from hexfront.aid.rulebook import Reason, refusal_for
from hexfront.board.grid import Hex
from hexfront.board.map import Map
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.engine.display import Focus, Option
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.ardennes.aid.bridges import ENEMY_RANGE, UNIT_RANGE, demolition_bar, demolition_number
from hexfront.games.ardennes.rules.base import ardennes
from hexfront.games.ardennes.rules.status import DISPERSED, ENGINEER, ISOLATED, MARCHING, has
from hexfront.mechanics.ground import ends

TRIED: Ledger[bool] = Ledger("bridges-tried", False)
"""This turn's attempts, as "side hexside"."""

FACES = 6
_bar, _number = lru_cache(maxsize=512)(demolition_bar), lru_cache(maxsize=512)(demolition_number)


class Attempt(NamedTuple):
    """`unit` destroys the bridge on a die of at most `highest`."""

    unit: str
    highest: int
    reasons: tuple[Reason, ...]


def units_within(position: Position, side: str, hexside: str, hexes: int) -> list[str]:
    stacks, counters = position.state.stacks, position.counters
    held = sorted(filter(stacks.__contains__, surroundings(position.map, hexside, hexes)))
    return [unit for hex in held for unit in stacks[hex] if counters[unit].side == side]


@lru_cache(maxsize=4096)
def surroundings(board: Map, hexside: str, hexes: int) -> frozenset[Hex]:
    area = set(ends(hexside))
    for _ in range(hexes):
        area = {*area, *(other for hex in area for other in board.neighbours[hex])}
    return frozenset(area)


def attempt(position: Position, side: str, hexside: str, emergency: bool = False) -> Attempt | IllegalAction:
    """The side's best try at a bridge, or why it has none. Since a unit may try several, the best is free."""
    rules, name = ardennes(position), ardennes(position).bridges.name(hexside)
    if not rules.bridges.stands(position, hexside):
        return position.refusal("A35", "no-bridge", bridge=name)
    units = units_within(position, side, hexside, UNIT_RANGE)
    if not units:
        return position.refusal("A35", "no-unit-near-bridge", hexes=UNIT_RANGE, bridge=name)
    enemies = units_within(position, position.scenario.enemy(side), hexside, ENEMY_RANGE)
    if position.fog:
        enemies = [u for u in enemies if u in rules.in_plain_sight(position, position.hex_of(u))]
    threatened = emergency or any(not rules.is_commando(position, unit) for unit in enemies)
    tried = TRIED.get(position.state, f"{side} {hexside}")
    attempts, bars, in_town = [], [], any(map(rules.is_town, ends(hexside)))
    for unit in units:
        counter, distance = position.counters[unit], rules.bridges.distance(hexside, position.hex_of(unit))
        bar = _bar(
            rules.tables,
            position.state.turn,
            us=rules.army(unit) == "US",
            distance=distance,
            enemy_distance=ENEMY_RANGE + (not threatened),
            tried=tried,
            isolated=has(position, unit, ISOLATED),
            dispersed=has(position, unit, DISPERSED),
            march_mode=has(position, unit, MARCHING),
        )
        if bar:
            bars.append(bar)
            continue
        cases = {
            "battalion": counter.size == "battalion",
            "artillery": unit in rules.guns,
            "town": in_town,
            "emergency": emergency,
        }
        highest, reasons = _number(
            rules.tables,
            engineer=counter.kind == ENGINEER,
            adjacent=distance == 0,
            modifiers=tuple(compress(cases, cases.values())),
        )
        attempts.append(Attempt(unit, highest, tuple(reasons)))
    if not attempts:
        return refusal_for(bars[0])
    best = max(attempts, key=lambda each: each.highest)
    return best if best.highest > 0 else position.refusal("A36", "no-roll-would-do", bridge=name)


def is_asked(position: Position, side: str, hexside: str) -> bool:
    """Whether a side is offered an emergency demolition. Under fog of war, whenever it seems able to try."""
    if not position.fog:
        return isinstance(attempt(position, side, hexside, emergency=True), Attempt)
    rules, tried = ardennes(position), TRIED.get(position.state, f"{side} {hexside}")
    armies = {rules.army(unit) for unit in units_within(position, side, hexside, UNIT_RANGE)}
    return not all(
        demolition_bar(
            rules.tables, position.state.turn, us=army == "US", distance=0, enemy_distance=0, tried=tried
        )
        for army in armies
    )


def try_to_blow(play: Play, side: str, hexside: str, emergency: bool) -> None:
    bridges, best = ardennes(play).bridges, attempt(play, side, hexside, emergency)
    assert isinstance(best, Attempt)
    play.write(TRIED, f"{side} {hexside}", True)
    die = play.roll(side)
    blown = die <= best.highest
    if blown:
        bridges.blow(play, hexside)
    what, name = "bridge-blown" if blown else "bridge-not-blown", bridges.name(hexside)
    text = play.message(what, unit=best.unit, bridge=name, die=die, highest=best.highest)
    fogged = play.message("troops-blow" if blown else "troops-fail-to-blow", side=side, bridge=name)
    play.note(text, "combat", side, ends(hexside), best.reasons, die, fogged)


def blow_option(position: Position, side: str, action: Action, emergency: bool) -> Option:
    best = attempt(position, side, action.target, emergency)
    assert isinstance(best, Attempt)
    chance = position.message("chance", ways=min(best.highest, FACES), faces=FACES)
    label = position.say("blow-option", bridge=ardennes(position).bridges.name(action.target), chance=chance)
    if emergency:
        return Option(str(action), label, reasons=best.reasons)
    note = position.say("blow-note", chance=chance)
    return Option(str(action), label, hexside=ends(action.target), note=note, reasons=best.reasons)


class Emergency(Decision, frozen=True, tag="emergency"):
    """Whether to try an emergency demolition: `blow HEXSIDE` or `done`.

    The enemy's `unit` is about to reach a bridge.
    """

    hexside: str
    unit: str

    routine: ClassVar[str] = "Emergency demolition"

    def prompt(self, position: Position) -> str:
        place = ardennes(position).bridges.name(self.hexside)
        what = "emergency-unanswered" if position.actions() == (DONE,) else "emergency-prompt"
        return position.say(what, unit=self.unit, bridge=place)

    def actions(self, position: Position) -> list[Action]:
        if position.fog and not isinstance(attempt(position, self.side, self.hexside, True), Attempt):
            return [DONE]
        return [Action("blow", self.hexside), DONE]

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        if action != DONE:
            try_to_blow(play, self.side, self.hexside, emergency=True)

    def refuse(self, position: Position, action: Action) -> None:
        if action == Action("blow", self.hexside):
            found = attempt(position, self.side, self.hexside, emergency=True)
            if isinstance(found, IllegalAction):
                raise found
        raise position.refusal("A36a", "only-that-bridge", hexside=self.hexside)

    def option(self, position: Position, action: Action) -> Option:
        if action == DONE:
            return Option("done", position.say("let-it-stand"), primary=True)
        return blow_option(position, self.side, action, emergency=True)

    def focus(self, position: Position) -> Focus:
        return Focus((self.unit,), ends(self.hexside)[0], ends(self.hexside))
