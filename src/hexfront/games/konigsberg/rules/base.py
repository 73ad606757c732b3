"""The counters of Königsberg: what each kind is, how they stack, and how HQs flee (KH4, KH5, KH6)."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import attrgetter

from hexfront.board.grid import Hex
from hexfront.engine.play import Play, Position
from hexfront.engine.state import State
from hexfront.errors import HexfrontError, unknown
from hexfront.files.problems import checked, complain
from hexfront.games.konigsberg.aid.combat import CombatTables
from hexfront.games.konigsberg.aid.ledgers import House, read_house
from hexfront.mechanics.counters import Cites, CombatTerms
from hexfront.mechanics.rules import BoardRules
from hexfront.scenario.scenario import Scenario

SOVIET, GERMAN = "soviet", "german"
COMBAT, VOLKSSTURM, HQ, AIR = KINDS = ("combat", "volkssturm", "hq", "air")
STRATEGIC = "strategic"
SPELLINGS = {"volksturm": VOLKSSTURM}


class Counters(BoardRules):
    cites = Cites(
        enemy_hex="KH5",
        zone="KH5",
        stacking="KH6",
        allowance="KH8",
        attack="KH9",
        support="KH11",
        losses="K11a",
        retreat="KH10",
        advance="KH10a",
        reinforcement="K4a",
        victory="KH14",
        odds="K10a",
        off_table="K10a",
        rounding="K19a",
        starred="K12",
        isolation="KH13a",
        fog="KH16",
    )
    terms = CombatTerms(advance={"mech": 2})
    house: House

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.house = house = read_house(scenario.files)
        self.tables = CombatTables(scenario.files, scenario.text)
        self.stacking_limit = scenario.text.message(
            "stacking-limit", units=house.combat_units_per_hex, hqs=house.hqs_per_hex
        )
        self.line, self.reason = cache(scenario.text.message), cache(scenario.rulebook.reason)
        """For what the log says turn after turn: sharing it spares the garbage collector most of a record."""
        counters = scenario.counters
        self.kind = {id: SPELLINGS.get(counter.kind, counter.kind) for id, counter in counters.items()}
        self.force = {id: scenario.force(counter.formation) for id, counter in counters.items()}
        self.hq = {counter.formation: id for id, counter in counters.items() if self.kind[id] == HQ}
        self.every_hq = frozenset(self.hq.values())
        sides = {side: frozenset(units) for side, units in self.units_of.items()}
        self._friends = {id: sides[counter.side] for id, counter in counters.items()}
        self.independents: dict[str, list[str]] = {
            f.id: [] for f in scenario.formations.values() if not f.parent
        }
        """Each Front or army group, with the combat units that belong to none of its formations."""
        self.commands = {
            force: [id for id, hq in self.hq.items() if self.force[hq] == force]
            for force in self.independents
        }
        self.family = {force: {force, *commands} for force, commands in self.commands.items()}
        """Every chit that each force can have."""
        self.members: dict[str, list[str]] = {id: [] for id in scenario.formations}
        """The units that each formation's chit can activate."""
        self.settlements = frozenset(self.ground.settlements)
        self.volkssturm = [id for id, kind in self.kind.items() if kind == VOLKSSTURM]
        self.aircraft = [id for id, kind in self.kind.items() if kind == AIR]
        self.air = {
            force: [id for id in self.aircraft if self.force[id] == force] for force in self.independents
        }
        for id, counter in counters.items():
            if self.kind[id] != VOLKSSTURM:
                self.members[counter.formation].append(id)
            if self.kind[id] == COMBAT and counter.formation in self.independents:
                self.independents[counter.formation].append(id)
            with checked(f"{scenario.unit_sheet}, unit {id}"):
                self._check(id)
        for side in scenario.sides:
            if side not in house.independents:
                complain(f"house.toml: independents needs a number for {side}")

    def advice(self) -> list[str]:
        formations = self.scenario.formations
        fighting = {c.formation for id, c in self.scenario.counters.items() if self.kind[id] == COMBAT}
        return [
            f"The units of {formation.name} can never act: no HQ commands them"
            for id, formation in formations.items()
            if id in fighting and not (id in self.hq or self.commands.get(id))
        ]

    def holds_ground(self, unit: str) -> bool:
        return self.kind[unit] in (COMBAT, VOLKSSTURM)

    def exerts_zone(self, state: State, unit: str) -> bool:
        return self.kind[unit] == COMBAT

    def height(self, unit: str) -> int:
        return -KINDS.index(self.kind[unit])

    def has_room(self, position: Position, units: Sequence[str], hex: Hex) -> bool:
        friends, hqs, others = self._friends[units[0]], 0, 0
        for unit in {*units, *position.state.stacks.get(hex, ())}:
            if unit in friends:
                if unit in self.every_hq:
                    hqs += 1
                else:
                    others += 1
        return hqs <= self.house.hqs_per_hex and others <= self.house.combat_units_per_hex

    def full(self, position: Position, units: Sequence[str], hexes: Iterable[Hex]) -> list[Hex]:
        stacks, hqs, found = position.state.stacks, self.every_hq, []
        if hqs.isdisjoint(units):
            spare = self.house.combat_units_per_hex - len(units)
            for hex in hexes:
                if len(stacks[hex]) > spare and len({*stacks[hex]} - hqs) > spare:
                    found.append(hex)
            return found
        for hex in hexes:
            # A lone HQ has room wherever it meets no other.
            meets = len(units) > 1 or not hqs.isdisjoint(stacks[hex])
            if meets and not self.has_room(position, units, hex):
                found.append(hex)
        return found

    def enter(self, play: Play, unit: str, path: Sequence[Hex]) -> None:
        self.occupy(play, unit, path)
        friends = self._friends[unit]
        for hex in path:
            if hex in play.state.stacks and not friends.issuperset(play.state.stacks[hex]):
                self.chase_hqs(play, self.scenario.enemy(play.counters[unit].side), hex)

    def chase_hqs(self, play: Play, side: str, hex: Hex) -> None:
        """KH4: the side's HQs in a hex that it no longer defends flee."""
        for hq in play.stack(hex):
            if self.kind[hq] == HQ and play.counters[hq].side == side:
                self._flee(play, hq, hex)

    def _flee(self, play: Play, hq: str, hex: Hex) -> None:
        counter = play.counters[hq]
        refuges = sorted(
            (play.counters[unit].formation != counter.formation, play.map.distance(hex, there), there)
            for unit in self.units_of[counter.side]
            if self.kind[unit] == COMBAT and (there := play.state.units[unit].hex)
        )
        self.flee(play, hq, [there for *_, there in refuges], "KH4")

    def _check(self, id: str) -> None:
        counter, kind = self.scenario.counters[id], self.kind[id]
        if kind not in KINDS:
            raise unknown("kind", kind, KINDS)
        if counter.mobility not in ("foot", "mech"):
            raise unknown("mobility", counter.mobility, ("foot", "mech"))
        if kind == HQ and self.hq[counter.formation] != id:
            raise HexfrontError(f"{counter.formation} has more than one HQ")
        if self.holds_ground(id) and not all(counter.defence):
            raise HexfrontError("a combat unit needs a defence of at least 1 on every step")
        if kind in (AIR, VOLKSSTURM):
            if counter.hex or counter.turn:
                raise HexfrontError(f"a unit of kind {kind} starts off the map: leave hex and turn empty")
        elif not counter.hex and not (counter.turn and counter.entry):
            raise HexfrontError("it needs a hex, or a turn and an entry point")
        if counter.hex and any(terrain.barred for terrain in self.ground.in_hex(counter.hex)):
            raise HexfrontError(f"it starts in open water, at {counter.hex}")


konigsberg: Callable[[Position], Counters] = attrgetter("rules")
