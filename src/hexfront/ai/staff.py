"""What the computer player asks about a game. Each answer comes from the game's rules."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import Any, ClassVar, NamedTuple, cast

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexfront.board.grid import Hex
from hexfront.board.paths import Costs
from hexfront.engine.decisions import Action, Decision
from hexfront.engine.play import Position
from hexfront.engine.rules import Rules
from hexfront.engine.state import DUE
from hexfront.errors import IllegalAction
from hexfront.mechanics.combat.attack import Attack, Combat
from hexfront.mechanics.combat.outcomes import Effect
from hexfront.mechanics.combat.reckoning import Odds
from hexfront.mechanics.combat.sequence import table_combat
from hexfront.mechanics.ground import NORMAL, Ground
from hexfront.mechanics.movement.routes import MODE, SPENT
from hexfront.mechanics.movement.segment import Destination, Movement
from hexfront.mechanics.replacements import Replacements
from hexfront.mechanics.rules import BoardRules
from hexfront.mechanics.zones import ground_of

Indexes = NDArray[np.int64]
Numbers = NDArray[np.float64]
Answers = Mapping[type[Decision], Callable[[Any], Action]]
"""For each kind of decision, a function of the `Question`."""


class Terms(NamedTuple):
    """The rules as the model plays them. Movement points are in twelfths."""

    enter_zone: int = 0
    leave_zone: int = 0
    zone_halts: bool = False
    friends_shelter: bool = False
    """Whether a retreat may pass a zone of control where a friend stands."""
    victors_spared: bool = False
    """Whether the attacker's part of a result is void if the defender leaves."""
    zone_loss: float = 1
    """The steps that a hex of retreat in a zone of control costs, or -1 if it cannot be entered."""
    trapped_loss: int = 99
    """The steps lost by a stack with no way of retreat."""
    supply_range: int = 99
    unsupplied: tuple[float, float, float] = (1, 1, 1)
    """What is left of a unit's attack, defence and allowance out of supply."""
    wastage: float = 0
    """The steps that it loses a turn, if it has no line of any length."""
    integrity: int = 0
    """If given, the attackers from one group that gain a column."""
    follows_retreat: bool = False
    """Whether an advance after combat keeps to the defender's path."""
    assault_hexes: tuple[int, int] = (0, 0)
    """If given, a unit that moves further makes a hasty attack."""
    command: bool = False
    """Whether a unit beyond its group's span is seldom activated."""
    tether: int = 0
    """If given, the hexes from the middle of its group beyond which a unit is out of supply."""
    demolition: float = 0
    """The chance that a defender blows a bridge beside him as the enemy comes near."""
    alarm: int = 0
    """If given, the hexes within which the enemy sets a frozen unit free."""
    opens: int = 0
    """The side that moves first in a turn, or -1 for either."""


class Result(NamedTuple):
    """One of the equally likely results of an attack."""

    defender_steps: float = 0
    defender_retreat: int = 0
    attacker_steps: float = 0
    attacker_retreat: int = 0


class Way(NamedTuple):
    """A mode of movement, and what it makes of the unit: `attack` and `defence` multiply its strengths.

    `hasty` attackers must all come from one hex. `price` is what the mode costs in later turns.
    """

    mode: str = NORMAL
    attack: float = 1
    defence: float = 1
    zone: bool = True
    alone: bool = False
    hasty: bool = False
    price: float = 0


class Posts(NamedTuple):
    """Hexes that a unit can stand in by one way of moving, and a `bonus` for each, in victory points."""

    way: Way
    hexes: Indexes
    bonus: Numbers | float = 0.0


class Order(NamedTuple):
    """`goal` is a place's number or, past the last of them, that of the course of a player's order.

    A `daring` above 1 makes light of losses. A `care` above 1 puts garrisons before the line, and one
    below 1 makes light of both.
    """

    kind: int
    goal: int
    daring: float = 1.0
    care: float = 1.0


@lru_cache(maxsize=256)
def result_of(effect: Effect) -> Result:
    """Dispersal costs a turn, which counts as a part of a step."""
    theirs, ours = effect.defender, effect.attacker
    return Result(
        theirs.steps + 0.2 * theirs.dispersed, theirs.retreat, ours.steps + 0.3 * ours.dispersed, ours.retreat
    )


@lru_cache(maxsize=16)
def quickened(costs: Costs, factor: float) -> Costs:
    """The costs of a mode that multiplies the allowance, to a unit that keeps its own."""
    steps = costs.costs
    return Costs.of(costs.map, np.where(steps < 0, -1, np.round(steps / factor)).astype(int))


class Staff:
    """A game's `ai` package exports its subclass as `STAFF`. As it stands it suits combat on one table."""

    answers: ClassVar[Answers] = {}
    """For the game's own decisions, and in place of the shared answers."""
    ordering: ClassVar[frozenset[str]] = frozenset({"movement"})
    """The steps of the sequence of play at whose start the groups get their orders."""
    placing: ClassVar[frozenset[str]] = frozenset()
    """Those at which the units get their posts anew, by the same orders."""
    attacking: ClassVar[frozenset[str]] = frozenset({"combat"})
    """Those in which the attacks of a move are chosen."""
    allotments: ClassVar[tuple[type[Decision], ...]] = (Replacements,)
    """The decisions that share out what belongs to a whole side. They are its highest commander's."""
    callings: ClassVar[tuple[type[Decision], ...]] = (Movement,)
    """Those that pick the next unit to move, which may then stay."""
    crew = 1
    """The engineers that are worth sending to one bridge."""
    fighting, marching, hurrying = Way(), Way(attack=0, price=0.2), Way()
    """The ways of moving in the moves that are played forward: usually, by road, and to a hasty attack."""

    def __init__(self, rules: BoardRules) -> None:
        self.rules, self.scenario, self.map = rules, rules.scenario, rules.scenario.map
        combat, wear = rules.terms, rules.house.isolation
        self.terms = Terms(
            friends_shelter=combat.enemy_zone == "blocks",
            zone_loss={"costs-step": 1, "blocks": -1, "free": 0}[combat.enemy_zone],
            trapped_loss=99 if combat.trapped == "eliminated" else 1,
            supply_range=rules.house.victory.supply_range or 99,
            wastage=1 / wear.turns if wear and wear.turns else 0,
        )

    def at(self, hexes: Sequence[Hex]) -> Indexes:
        return np.fromiter(map(self.map.index.__getitem__, hexes), np.int64, len(hexes))

    # The ground

    def points(self) -> dict[Hex, float]:
        """What each place is worth."""
        return dict(self.scenario.objectives)

    def step_points(self, side: str) -> float:
        """What the enemy scores for each step that a side loses."""
        return 0

    def costs(self, position: Position, mech: bool, marching: bool) -> Costs:
        """The price of each step to a unit that moves by the same allowance in either way."""
        return ground_of(position).costs("mech" if mech else "foot")

    def part(self, ground: Ground, mech: bool, hex: Hex, target: Hex) -> float:
        """The part of its strength that a unit keeps in an attack across a hexside."""
        between = ground.between(hex, target)
        if any(feature.bars_attack for feature in between):
            return 0
        return 0.5 if any(feature.halves_attack for feature in between) else 1

    def bridges(self) -> Sequence[str]:
        """The hexsides whose bridges are blown and mended in the moves that are played forward."""
        return ()

    def digging(self, side: str, hex: Hex) -> int:
        """The columns that a unit gains by waiting in a hex. Of the hex, only its terrain may count."""
        return 0

    def may_march(self, turn: int, side: str) -> bool:
        return True

    def goes_short(self, turn: int, side: str) -> bool:
        """Whether all of a side's units are out of supply, whatever their lines."""
        return False

    def room(self, hex: Hex) -> float:
        """How much `bulk` fits in a hex. It may depend on the hex only through its terrain."""
        return 2

    # Combat

    def table(self, turn: int, attacker: str) -> Hashable:
        """All that `results` rests on in a turn."""
        return attacker

    def results(self, position: Position, side: str, hex: Hex, attack: int, defence: int) -> Sequence[Result]:
        """Of an attack at these strengths on a hex of an empty board. Empty if there can be none."""
        combat, on_hex = table_combat(position), Attack(side, hex)
        odds = combat.odds(position, on_hex)._replace(attack=attack, defence=defence)
        if not self.allows(odds):
            return ()

        def find() -> list[Result]:
            rolls = combat.on_terrain(position, on_hex, odds.table, odds.column)
            return [result_of(each.effect) for each in rolls.values()]

        return position.memo((Result, on_hex, odds.column), find)

    def pursuit(self, turn: int) -> tuple[int, int]:
        """The hexes of an advance after combat, on foot and mechanized."""
        return self.rules.terms.advance.get("foot", 1), self.rules.terms.advance.get("mech", 1)

    def allows(self, odds: Odds) -> bool:
        return True

    def outcomes(self, position: Position, attack: Attack) -> Sequence[Result]:
        """Of a real attack, at the rules' own odds."""
        combat = table_combat(position)
        if combat.refusal(position, attack):
            return ()
        odds = combat.odds(position, attack)
        return [
            result_of(each.effect)
            for each in combat.results(position, attack, odds.table, odds.column).values()
        ]

    def attacking_way(self, position: Position, unit: str) -> Way:
        """What its mode makes of a unit that may attack from where it stands."""
        return Way(zone=self.rules.exerts_zone(position.state, unit))

    def must_attack(self, way: Way) -> bool:
        """Whether a unit that moves next to the enemy in this way is bound to attack."""
        return False

    def party(self, position: Position, attack: Attack, idle: Sequence[str]) -> Attack:
        """A planned attack, with those of the `idle` units that may join it."""
        return replace(attack, attackers=(*attack.attackers, *idle))

    def opposed(self, position: Position, attack: Attack) -> Attack:
        """With the support that the defender can be expected to add."""
        return attack

    def support(self, position: Position, side: str) -> tuple[float, float]:
        """The strength that a side's guns usually add to an attack, and to a defence."""
        return 0, 0

    # Units

    def fights(self, unit: str) -> bool:
        """Whether the model has it. The rest, such as guns and HQs, follow the troops."""
        return self.rules.holds_ground(unit) and not self.scenario.counters[unit].range

    def is_mech(self, unit: str) -> bool:
        return self.scenario.counters[unit].mobility == "mech"

    @cached_property
    def examples(self) -> list[str]:
        """A unit on foot and a mechanized one, if the scenario has them."""
        return [pick(self.scenario.counters, key=self.is_mech) for pick in (min, max)]

    def allowance(self, unit: str) -> float:
        """The movement points that it has in a whole player turn."""
        return self.scenario.counters[unit].move

    def is_engineer(self, unit: str) -> bool:
        return False

    def is_militia(self, unit: str) -> bool:
        """Whether it is raised anew each turn, and lost if it must retreat."""
        return False

    def bulk(self, unit: str) -> float:
        return self.rules.holds_ground(unit)

    def fitness(self, position: Position, unit: str) -> float:
        """What is left of its attack just now, want of supply apart."""
        return 1

    def works(self, position: Position, side: str, units: Sequence[str]) -> list[int]:
        """The columns that the works of each of a side's units are worth, for as long as it stays."""
        return [0] * len(units)

    def due(self, position: Position, unit: str) -> int | None:
        """The turn on which it is first free to move, if it ever is."""
        counter, record = position.counters[unit], position.state.units[unit]
        return 0 if record.hex else counter.turn if record.box == DUE else None

    def why_held(self, position: Position, unit: str) -> IllegalAction | None:
        """The rule that keeps a unit on the map from moving in this turn, whatever it is told."""
        return None

    def movers(self, position: Position, side: str) -> Sequence[str]:
        """The units that the plan for this move gives a post."""
        return self.rules.movement.ready(position, side) if self.is_moving(position, side) else ()

    def is_moving(self, position: Position, side: str) -> bool:
        decision = position.decision
        return isinstance(decision, Movement | Destination) and decision.side == side

    def taking_up(self, mode: str) -> Action:
        """The action by which a unit that is picked takes up a mode."""
        return Action(mode)

    def escort(self, question: Any, unit: str, hexes: Indexes) -> Numbers | None:
        """A score for each of `hexes`, for a unit that does not fight, if the usual one will not do."""
        return None

    def ways(self, position: Position, unit: str) -> list[Way]:
        """The mode that the unit is in, and then those that it could take up."""
        movement, mode = self.rules.movement, MODE.get(position.state, unit)
        if mode != NORMAL:
            return [self.marching._replace(mode=mode)]
        free = () if unit in SPENT.all(position.state) else movement.modes
        others = [other for other in free if not movement.mode_refusal(position, unit, other)]
        return [self.fighting, *(self.marching._replace(mode=other) for other in others)]

    def posts(self, position: Position, unit: str) -> list[Posts]:
        """Its own hex first, as it stands. Another mode than the normal one is only for going further."""
        ways, here = self.ways(position, unit), position.hex_of(unit)
        found, near = [Posts(ways[0], self.at([here]))], set[Hex]()
        for way in sorted(ways, key=lambda way: way.mode != NORMAL):
            hexes = self.rules.movement.within(position, unit, way.mode)
            if way.mode == NORMAL:
                near, hexes = set(hexes), hexes + [here] * (way != ways[0])
            else:
                hexes = [*filterfalse(near.__contains__, hexes)]
            found.append(Posts(way, self.at(hexes)))
        return found

    # Command

    def commanders(self, position: Position, units: Sequence[str]) -> list[str]:
        """The formation that gives each unit its orders just now."""
        return [position.counters[unit].formation for unit in units]

    def commander(self, position: Position, unit: str) -> str:
        return self.commanders(position, [unit])[0]

    def post(self, position: Position, unit: str) -> str:
        """The lowest formation that it is in just now, which may be a regiment of its commander's."""
        return self.commander(position, unit)

    def ordered_by(self, position: Position, unit: str) -> str:
        """The formation whose operation order it follows."""
        return self.post(position, unit)

    def manoeuvres(self, formation: str) -> bool:
        """Whether a formation moves as a group. The units of one that does not go with the nearest."""
        return True

    def span(self, formation: str) -> float:
        """How far from the middle of its group a unit may stand."""
        return 3

    def chances(self, position: Position, formation: str) -> tuple[float, float]:
        """That a formation acts in the rest of this turn, if its side does, and in a later turn."""
        return 1, 1

    def waiting(self, position: Position, side: str) -> bool:
        """Whether a side has a move to come in this turn, after the one in hand."""
        first = self.scenario.sides[self.terms.opens]
        return side != first and position.segment.phasing in (first, None)

    def initiative(self, turn: int) -> float:
        """What the first side's strength is multiplied by, in deciding who is on the offensive."""
        return 1.3

    # Standing in for a person

    def concerned(self, position: Position, decision: Decision, action: Action) -> Sequence[str] | None:
        """The units that an action on a hex would commit, unless they are just those in it or beside it."""
        if isinstance(decision, Combat) and action.verb == decision.hex_verb:
            return self.rules.combat.fronts(position, decision.side).get(action.target, ())
        return None

    def at_work(self, position: Position, side: str, digging: bool = True) -> frozenset[str]:
        """The units that would throw away work on a bridge, or perhaps `digging`, by moving or attacking."""
        return frozenset()

    def sparing(self, position: Position, decision: Decision, actions: Sequence[Action]) -> Sequence[Action]:
        """The actions that carry on a person's work in progress, or leave it alone."""
        return actions


@lru_cache(maxsize=8)
def staff_for(rules: Rules) -> Staff:
    return rules.scenario.game.optional("ai", "STAFF", Staff)(cast(BoardRules, rules))
