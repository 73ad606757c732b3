"""The counters: their zones, stacking and strengths, and the weather over them (C4, C5, C12, C17, C18)."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

from hexfront.aid.house import Isolation, SharedHouse
from hexfront.board.grid import Hex
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger, State, Status
from hexfront.errors import IllegalAction, unknown
from hexfront.files.plain import located
from hexfront.files.problems import checked
from hexfront.games.classic.aid.settings import FILE, Kind, Phase, read_settings, read_victory
from hexfront.games.classic.aid.special import installed
from hexfront.games.classic.aid.table import ResultsTable, Sky, sky_of
from hexfront.mechanics.combat.attack import TARGETS
from hexfront.mechanics.counters import Cites, CombatTerms
from hexfront.mechanics.rules import BoardRules
from hexfront.mechanics.supply import is_supplied
from hexfront.scenario.scenario import Scenario
from hexfront.text.message import Message

DISRUPTED: Status[int] = Status("disrupted", 0)
"""How many of its side's player turns must end before it recovers."""
ROLLED: Ledger[int] = Ledger("weather-roll", 0)
"""Under "die", this turn's roll for the weather."""
RAILED: Ledger[bool] = Ledger("railed", False)
"""The units that have gone by rail in this player turn."""
EXITED = "exited"
SCORED: Ledger[int] = Ledger("exit-points", 0)
"""What each side has scored by leaving the map."""


class Factor(NamedTuple):
    """What a rating is multiplied by, under which rule and for what cause."""

    by: float
    rule: str
    cause: str | Message


class Counters(BoardRules):
    cites = Cites(
        enemy_hex="C2",
        zone="C4",
        stacking="C5",
        allowance="C2",
        attack="C6",
        support="C13",
        losses="C9",
        retreat="C10",
        advance="C11",
        reinforcement="C15",
        victory="C19",
        isolation="C14",
        fog="C22",
    )

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.settings = settings = read_settings(scenario.files)
        self.phases = settings.phases
        self.table = ResultsTable(settings.combat, scenario.charts["crt"], scenario.rulebook)
        self.terms = CombatTerms(enemy_zone=settings.zones.retreat, trapped=settings.combat.trapped)
        supply = settings.supply
        self.house = SharedHouse(
            isolation=Isolation(supply.attrition) if supply and supply.attrition else None,
            victory=read_victory(scenario.files),
        )
        self.stacking_limit = scenario.text.message("stacking-limit", count=settings.stacking.limit)
        self.kind = {id: settings.kind.get(counter.kind, Kind()) for id, counter in scenario.counters.items()}
        self.guns = frozenset(id for id, counter in scenario.counters.items() if counter.range > 1)
        self.exits = [(exit, self._find(exit.hexes, "exit")) for exit in settings.exit]
        self.sudden = [(terms, self._find(terms.holds, "sudden_death")) for terms in settings.sudden_death]
        self.places |= {hex for _, hexes in self.sudden for hex in hexes}
        with located(f"{FILE}, special"):
            if missing := [name for name in settings.special if name not in installed()]:
                error = unknown("special rule", missing[0], installed())
                raise type(error)(f"{error}. Install the package that has it")
        self.special = [installed()[name] for name in dict.fromkeys(settings.special)]

    def _find(self, names: Sequence[str], key: str) -> tuple[Hex, ...]:
        found = []
        for name in names:
            with checked(f"{FILE}, {key}"):
                found.append(self.scenario.map.find(name))
        return tuple(found)

    def phase(self, position: Position) -> Phase:
        return self.phases[position.segment.step.id]

    def left_out(self, position: Position, unit: str) -> IllegalAction | None:
        """Why a unit has no part in this phase, whether of movement or of combat."""
        phase, counter = self.phase(position), position.counters[unit]
        if not position.state.units[unit].hex:
            return position.refusal("C1", "not-on-map", unit=unit)
        if phase.kinds and counter.kind not in phase.kinds:
            return position.refusal("C1", "other-kinds", unit=unit, kinds=phase.kinds)
        return None

    def sky(self, position: Position) -> list[Sky]:
        settings, turn = self.settings, position.state.turn
        weather = settings.weather_on(turn, ROLLED.get(position.state, "die") or None)
        return sky_of(settings, weather, settings.is_night(turn))

    def bar(
        self, position: Position, what: Literal["roads", "enter_zones", "combat", "artillery"]
    ) -> Sky | None:
        """The weather or darkness that rules something out just now."""
        return next((sky for sky in self.sky(position) if not getattr(sky.conditions, what)), None)

    def factors(
        self, position: Position, unit: str, rating: Literal["attack", "defence", "movement"]
    ) -> list[Factor]:
        """What the unit's own state does to a rating."""
        settings, found = self.settings, []
        if position.state.units[unit].status:
            if DISRUPTED.get(position.state, unit):
                by = getattr(settings.disruption, rating)
                found.append(Factor(by, "C12", position.message("disrupted")))
            if settings.supply and not is_supplied(position, unit):
                by = getattr(settings.supply, rating)
                found.append(Factor(by, "C14", position.message("for-want-of-supply")))
        return [factor for factor in found if factor.by != 1]

    def holds_ground(self, unit: str) -> bool:
        return True

    def exerts_zone(self, state: State, unit: str) -> bool:
        settings = self.settings
        if settings.zones.control == "none" or not self.kind[unit].zone:
            return False
        return settings.disruption.zone or not DISRUPTED.get(state, unit)

    def height(self, unit: str) -> int:
        return -(unit in self.guns)

    def room(self, hex: Hex) -> int:
        stacking, words = self.settings.stacking, self.scenario.map.terrain[hex]
        return min(
            (limit for word, limit in stacking.terrain.items() if word in words), default=stacking.limit
        )

    def has_room(self, position: Position, units: Sequence[str], hex: Hex) -> bool:
        return sum([self.kind[unit].stacking for unit in {*units, *position.stack(hex)}]) <= self.room(hex)

    def no_room(self, position: Position, hex: Hex) -> IllegalAction:
        return position.refusal(
            "C5", "no-room", hex=hex, limit=position.message("stacking-limit", count=self.room(hex))
        )

    def advance_depth(self, position: Position, unit: str) -> int:
        own = self.kind[unit].advance
        return self.settings.combat.advance if own is None else own

    def advance_barrier(self, position: Position, unit: str, a: Hex, b: Hex) -> IllegalAction | None:
        if not self.advance_depth(position, unit):
            return position.refusal("C11", "never-advances", unit=unit)
        return super().advance_barrier(position, unit, a, b)

    def retreat(self, play: Play, units: Sequence[str], hex: Hex, origin: Hex) -> None:
        """Defenders that have been driven back are not attacked again where they stand alone."""
        if not play.stack(hex) and play.counters[units[0]].side != play.segment.side:
            play.write(TARGETS, hex, True)
        super().retreat(play, units, hex, origin)

    def season(self, position: Position) -> str:
        return next((getattr(sky.conditions, "look", "") for sky in self.sky(position)), "")


classic: Callable[[Position], Counters] = attrgetter("rules")
