"""Demolition, in the Bridge Phase and in an emergency, and engineers' work (A6, A7, A35-A39, A43, AH20)."""

from functools import lru_cache
from typing import ClassVar, NamedTuple

from hexfront.board.grid import Hex
from hexfront.board.map import Map
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.engine.display import Focus, Option
from hexfront.engine.play import Play, Position
from hexfront.engine.rulebook import Reason
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.ardennes.aid import bridges as aid
from hexfront.games.ardennes.rules.base import ardennes, refusal_for, why_inactive
from hexfront.games.ardennes.rules.status import COMMANDO, DISPERSED, ENGINEER, GERMAN, ISOLATED, MARCH, has
from hexfront.mechanics.attack import ATTACKED
from hexfront.mechanics.ground import ends
from hexfront.mechanics.rules import counted
from hexfront.mechanics.supply import is_supplied
from hexfront.mechanics.zones import has_enemy

TRIED: Ledger[bool] = Ledger("bridges-tried", False)
"""This turn's attempts, as "side hexside"."""
WORK: Ledger[int] = Ledger("bridge-work", 0)
"""The turns of work done on each unfinished bridge."""
BUILDERS: Ledger[str] = Ledger("bridge-builders", "")
"""The army whose work that is."""
WORKING: Ledger[str] = Ledger("engineers-working", "")
"""The hexside that each engineer has worked on in this phase."""

FACES = 6


class Attempt(NamedTuple):
    """`unit` destroys the bridge on a die of at most `highest`."""

    unit: str
    highest: int
    reasons: tuple[Reason, ...]

    @property
    def chance(self) -> str:
        return f"{min(self.highest, FACES)} in {FACES}"


def _units_within(position: Position, side: str, hexside: str, hexes: int) -> list[str]:
    stacks, counters = position.state.stacks, position.counters
    held = sorted(stacks.keys() & _surroundings(position.map, hexside, hexes))
    return [unit for hex in held for unit in stacks[hex] if counters[unit].side == side]


@lru_cache(maxsize=4096)
def _surroundings(board: Map, hexside: str, hexes: int) -> tuple[Hex, ...]:
    area = set(ends(hexside))
    for _ in range(hexes):
        area = {*area, *(other for hex in area for other in board.neighbours[hex])}
    return tuple(area)


def attempt(position: Position, side: str, hexside: str, emergency: bool = False) -> Attempt | IllegalAction:
    """The side's best try at a bridge, or why it has none. Since a unit may try several, the best is free."""
    rules, name = ardennes(position), ardennes(position).bridges.name(hexside)
    if not rules.bridges.stands(position, hexside):
        return IllegalAction(f"No bridge stands at {name}", "A35")
    units = _units_within(position, side, hexside, aid.UNIT_RANGE)
    if not units:
        return IllegalAction(
            f"No unit of yours is within {aid.UNIT_RANGE} hex of the bridge at {name}", "A35"
        )
    enemies = _units_within(position, position.scenario.enemy(side), hexside, aid.ENEMY_RANGE)
    threatened = emergency or any(COMMANDO not in rules.flags[unit] for unit in enemies)
    attempts, bars = [], []
    for unit in units:
        counter, distance = position.counters[unit], rules.bridges.distance(hexside, position.hex_of(unit))
        bar = aid.demolition_bar(
            rules.tables,
            position.state.turn,
            us=rules.army(unit) == "US",
            distance=distance,
            enemy_distance=aid.ENEMY_RANGE + (not threatened),
            tried=TRIED.get(position.state, f"{side} {hexside}"),
            isolated=has(position, unit, ISOLATED),
            dispersed=has(position, unit, DISPERSED),
            march_mode=has(position, unit, MARCH),
        )
        if bar:
            bars.append(bar)
            continue
        cases = {
            "battalion": counter.size == "battalion",
            "artillery": unit in rules.guns,
            "town": any(map(rules.is_town, ends(hexside))),
            "emergency": emergency,
        }
        highest, reasons = aid.demolition_number(
            rules.tables,
            engineer=counter.kind == ENGINEER,
            adjacent=distance == 0,
            modifiers=[case for case, holds in cases.items() if holds],
        )
        attempts.append(Attempt(unit, highest, tuple(reasons)))
    if not attempts:
        return refusal_for(bars[0])
    best = max(attempts, key=lambda each: each.highest)
    return best if best.highest > 0 else IllegalAction(f"No roll could destroy the bridge at {name}", "A36")


def _roll(play: Play, side: str, hexside: str, emergency: bool) -> None:
    bridges, best = ardennes(play).bridges, attempt(play, side, hexside, emergency)
    assert isinstance(best, Attempt)
    play.write(TRIED, f"{side} {hexside}", True)
    die = play.roll(side)
    blown = die <= best.highest
    if blown:
        bridges.blow(play, hexside)
    text = (
        f"{play.counters[best.unit].name} {'blows' if blown else 'fails to blow'} the bridge at"
        f" {bridges.name(hexside)}, rolling {die} and needing at most {best.highest}"
    )
    play.note(text, "combat", side, ends(hexside), best.reasons, die)


def _blow_option(position: Position, side: str, action: Action, emergency: bool) -> Option:
    best = attempt(position, side, action.target, emergency)
    assert isinstance(best, Attempt)
    label = f"Blow the bridge at {ardennes(position).bridges.name(action.target)}: {best.chance}"
    if emergency:
        return Option(str(action), label, reasons=best.reasons)
    return Option(
        str(action), label, hexside=ends(action.target), note=f"Blow {best.chance}", reasons=best.reasons
    )


class Emergency(Decision, frozen=True, tag="emergency"):
    """The enemy's `unit` is about to reach a bridge."""

    hexside: str
    unit: str

    routine: ClassVar[str] = "Emergency demolition"

    def prompt(self, position: Position) -> str:
        place = ardennes(position).bridges.name(self.hexside)
        return f"{position.counters[self.unit].name} reaches the bridge at {place}: blow it, or let it stand."

    def actions(self, position: Position) -> list[Action]:
        return [Action("blow", self.hexside), DONE]

    def do(self, play: Play, action: Action) -> None:
        play.pop()
        if action != DONE:
            _roll(play, self.side, self.hexside, emergency=True)

    def refuse(self, position: Position, action: Action) -> None:
        raise IllegalAction(f"Only the bridge at {self.hexside} may be tried just now", "A36a")

    def option(self, position: Position, action: Action) -> Option:
        if action == DONE:
            return Option("done", "Let it stand", primary=True)
        return _blow_option(position, self.side, action, emergency=True)

    def focus(self, position: Position) -> Focus:
        return Focus((self.unit,), ends(self.hexside)[0], ends(self.hexside))


def turns_needed(position: Position, hexside: str) -> int:
    rules = ardennes(position)
    turns = rules.house.repair_turns if hexside in rules.bridges.printed else rules.house.build_turns
    return turns[rules.bridges.rivers[hexside]]


def builder(position: Position, side: str, hexside: str) -> str | IllegalAction:
    """An engineer that can work on a hexside now, or why there is none."""
    name = ardennes(position).bridges.name(hexside)
    if ardennes(position).bridges.stands(position, hexside):
        return IllegalAction(f"A bridge stands at {name} already", "AH20")
    if side == GERMAN and not position.values["german_may_build"]:
        return IllegalAction("German engineers may not build bridges on this turn", "A7")
    if any(has_enemy(position, side, hex) for hex in ends(hexside)):
        return IllegalAction(f"The enemy holds a bank at {name}", "AH20")
    refusal = IllegalAction(f"No engineer of yours is on a bank at {name}", "AH20")
    for unit in _units_within(position, side, hexside, 0):
        if position.counters[unit].kind == ENGINEER:
            if not (unfit := _why_no_work(position, unit, hexside)):
                return unit
            refusal = unfit
    return refusal


def _why_no_work(position: Position, unit: str, hexside: str) -> IllegalAction | None:
    state, name, army = position.state, position.counters[unit].name, ardennes(position).army(unit)
    for unfit, why in (
        (has(position, unit, MARCH), "is in march mode"),
        (has(position, unit, DISPERSED), "is dispersed"),
        (not is_supplied(position, unit), "is unsupplied"),
        (ATTACKED.get(state, unit), "has attacked"),
        (WORKING.get(state, unit), "has done its work for this turn"),
    ):
        if unfit:
            return IllegalAction(f"{name} {why}", "AH20")
    if {army, BUILDERS.get(state, hexside)} == {"US", "British"}:
        return IllegalAction("US and British engineers do not work on one bridge", "A43")
    return why_inactive(position, unit)


class BridgeWork(Decision, frozen=True, tag="bridge-work"):
    routine: ClassVar[str] = "The Bridge Phase"

    def prompt(self, position: Position) -> str:
        verbs = {action.verb for action in position.actions()}
        choices = ["a bridge to blow"] * ("blow" in verbs) + ["a river hexside to bridge"] * (
            "build" in verbs
        )
        if not choices:
            return "Nothing more can be done at the bridges. End the turn when you are ready."
        return f"Bridge Phase: pick {' or '.join(choices)}, or end the turn."

    def actions(self, position: Position) -> list[Action]:
        rules, board = ardennes(position), position.map
        units, enemy = position.on_map(self.side), position.scenario.enemy(self.side)
        near = {hex for unit in units for hex in board.neighbours[position.hex_of(unit)]}
        standing = [h for h in rules.bridges.standing(position) if not near.isdisjoint(ends(h))]
        engineers = [unit for unit in units if position.counters[unit].kind == ENGINEER]
        banks = {hexside for unit in engineers for hexside in rules.bridges.beside(position.hex_of(unit))}
        return [
            *(
                Action("blow", h)
                for h in sorted(standing)
                if not TRIED.get(position.state, f"{self.side} {h}")
                and _units_within(position, enemy, h, aid.ENEMY_RANGE)
                and isinstance(attempt(position, self.side, h), Attempt)
            ),
            *(Action("build", h) for h in sorted(banks) if isinstance(builder(position, self.side, h), str)),
            DONE,
        ]

    def do(self, play: Play, action: Action) -> None:
        if action == DONE:
            play.pop()
        elif action.verb == "blow":
            _roll(play, self.side, action.target, emergency=False)
        else:
            self._build(play, action.target)

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb not in ("blow", "build"):
            return
        if action.target not in ardennes(position).bridges.rivers:
            raise IllegalAction(
                f"{action.target!r} is not a river hexside: write one as 0412-0413, lower hex first",
                "A35" if action.verb == "blow" else "AH20",
            )
        found = (attempt if action.verb == "blow" else builder)(position, self.side, action.target)
        if isinstance(found, IllegalAction):
            raise found

    def option(self, position: Position, action: Action) -> Option:
        if action == DONE:
            return Option("done", "End turn", primary=True)
        if action.verb == "blow":
            return _blow_option(position, self.side, action, emergency=False)
        bridges, hexside = ardennes(position).bridges, action.target
        left = counted(turns_needed(position, hexside) - self._done(position, hexside), "turn")
        verb = "Repair" if hexside in bridges.printed else "Build"
        return Option(
            str(action),
            f"{verb} a bridge at {bridges.name(hexside)}",
            hexside=ends(hexside),
            note=verb,
            reasons=(position.reason("AH20", f"{left} of work to go"),),
        )

    def _done(self, position: Position, hexside: str) -> int:
        """The enemy's half-built bridge is no help."""
        ours = (BUILDERS.get(position.state, hexside) == "German") == (self.side == GERMAN)
        return WORK.get(position.state, hexside) * ours

    def _build(self, play: Play, hexside: str) -> None:
        rules, unit = ardennes(play), builder(play, self.side, hexside)
        assert isinstance(unit, str)
        done, needed = self._done(play, hexside) + 1, turns_needed(play, hexside)
        play.write(WORKING, unit, hexside)
        play.write(WORK, hexside, done * (done < needed))
        play.write(BUILDERS, hexside, rules.army(unit) * (done < needed))
        verb = "works on"
        if done >= needed:
            verb = "repairs" if hexside in rules.bridges.printed else "completes"
            rules.bridges.build(play, hexside)
        text = f"{play.counters[unit].name} {verb} the bridge at {rules.bridges.name(hexside)}"
        reason = play.reason("AH20", f"{done} of {counted(needed, 'turn')} of work")
        play.note(text, "info", self.side, ends(hexside), [reason])


def abandon_work(play: Play, side: str) -> None:
    """AH20: the side's unfinished bridges that nobody worked on this turn are lost."""
    worked = set(WORKING.all(play.state).values())
    for hexside, army in list(BUILDERS.all(play.state).items()):
        if (army == "German") == (side == GERMAN) and hexside not in worked:
            play.write(WORK, hexside, 0)
            play.write(BUILDERS, hexside, "")
    play.clear(WORKING)
