"""A scenario: the part of a game that never changes, read from a folder of plain files."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Literal, cast

import msgspec
from msgspec.structs import replace

from hexfront.aid.charts import read_charts
from hexfront.aid.rulebook import read_rulebook
from hexfront.aid.sequence import read_sequence
from hexfront.aid.timeline import read_timeline
from hexfront.board.grid import Hex
from hexfront.board.labels import Labels
from hexfront.board.mapfile import read_map
from hexfront.errors import HexfrontError, unknown
from hexfront.files.plain import Files, located, read_toml
from hexfront.files.problems import checked, collecting, complain
from hexfront.files.sheets import sheet_name
from hexfront.scenario.operations import Operation, in_force, read_operations
from hexfront.scenario.registry import find_game
from hexfront.scenario.terrain import read_terrain
from hexfront.scenario.units import Formation, read_counters


class EntryPoint(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An entry point for reinforcements."""

    id: str
    """What the `entry` column of units.csv calls it."""
    name: str
    """What the page calls it."""
    side: str
    """Whose it is."""
    hexes: tuple[Hex, ...]
    """Where units arrive. It needs at least one if any unit does."""


class Tip(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Advice shown beside one kind of decision; the first that fits the turn, side and step is shown."""

    decision: str
    """The kind of decision."""
    text: str
    """What it says."""
    turn: int | None = None
    """The only turn on which it is shown."""
    side: str | None = None
    """The only side to which it is shown."""
    step: str | None = None
    """The only step of the sequence of play. A classic game's second movement phase is `movement-2`."""


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of scenario.toml. Wherever it takes a hex it also takes a place's name."""

    id: str
    """The scenario's name in commands and saved games."""
    game: str
    """`konigsberg`, `ardennes`, `wacht`, `classic`, or the id of another installed game."""
    title: str
    """What the page calls it."""
    summary: str = ""
    """A paragraph about it."""
    map: str | None = None
    """A built-in map, for a folder that has none of its own."""
    window: tuple[Hex, Hex] | None = None
    """The north-west and south-east corners of the part of the map in play."""
    first_turn: int = 1
    """The first turn of the calendar to play."""
    turns: int | None = None
    """The last turn to play. By default, the calendar's last."""
    credits: tuple[str, ...] = ()
    """Lines of credit."""
    points_to_win: int = 0
    """What the first side needs. At 0 it needs more than half of the objectives' points, and at least 1."""
    objectives: dict[str, int] = {}
    """Victory points by hex."""
    tallies: dict[str, int] = {}
    """Counts that the game's rules start from, such as the replacements taken before a late start."""
    held: tuple[str, ...] = ()
    """Places that the first side starts with, beyond its sources and those that its units stand in."""
    sources: dict[str, tuple[str, ...]] = {}
    """Each side's supply sources, as in `soviet = ["4006"]`."""
    regions: dict[str, tuple[str, ...]] = {}
    """Lists of hexes, under the names that the game's rules look for."""
    entry: tuple[EntryPoint, ...] = ()
    formation: tuple[Formation, ...] = ()
    hint: tuple[Tip, ...] = ()
    as_printed: tuple[Literal["map", "counters"], ...] = ()
    """The owner's pictures over which play draws no terrain, or no ratings."""
    share_pictures: bool = False
    """Whether friends in a shared game are sent the owner's pictures."""


class Scenario:
    """Everything in `files`, parsed. The files travel with a saved game."""

    def __init__(self, files: Files) -> None:
        self.settings = settings = read_toml(files, "scenario.toml", Settings)
        self.game = find_game(settings.game).fitted(files)
        self.files = files = {**self.game.data(), **files}
        self.id, self.title = settings.id, settings.title
        self.sides = tuple(self.game.sides)
        self.timeline = read_timeline(files)
        self.text = self.timeline.calendar.naming(self.game.text).naming(
            unit=lambda id: self.counters[id].name,
            hex=lambda hex: self.map.name(hex),
            formation=lambda id: self.formations[id].name,
            dated=lambda number: self.timeline.dated[number].text,
        )
        self.rulebook = read_rulebook(files, self.text)
        self.sequence = read_sequence(files)
        self.charts = read_charts(files)
        self.terrain = read_terrain(files)
        if self.game.terrain_rules:
            self.terrain = self.terrain.citing(*self.game.terrain_rules)
        self.map = board = read_map(files, self.terrain.hex, self.terrain.hexside)
        with located("scenario.toml"):
            if settings.window:
                grid = Labels(board.grid.labels())
                corners = (grid.find(corner) or board.find(corner) for corner in settings.window)
                self.map = board = board.window(*corners)
            if not board.hexes:
                raise HexfrontError("the map has no hexes: a window names its north-west corner first")
        self.turns = settings.turns or self.timeline.calendar.turns
        self.first_turn = settings.first_turn
        if not 1 <= self.turns <= self.timeline.calendar.turns:
            complain(f"scenario.toml: turns must be 1 to {self.timeline.calendar.turns}")
        elif not 1 <= self.first_turn <= self.turns:
            complain(f"scenario.toml: first_turn must be 1 to {self.turns}")
        self.objectives = {
            hex: points
            for name, points in settings.objectives.items()
            for hex in self._hexes([name], "objectives")
        }
        self.held = self._hexes(settings.held, "held")
        self.sources = {side: self._hexes(settings.sources.get(side, ()), "sources") for side in self.sides}
        self.regions = {name: self._hexes(hexes, "regions") for name, hexes in settings.regions.items()}
        self.entries = {e.id: replace(e, hexes=self._hexes(e.hexes, f"entry {e.id}")) for e in settings.entry}
        self.formations = self._formations()
        sides = [*settings.sources, *(entry.side for entry in settings.entry)]
        for side in dict.fromkeys(sides + [formation.side for formation in self.formations.values()]):
            with checked("scenario.toml"):
                self.check_side(side)
        self.unit_sheet = sheet_name(files, "units.csv")
        """The file that a message about a unit names."""
        self.counters = read_counters(files, board, self.formations, self.entries)

    @cached_property
    def operations(self) -> tuple[Operation, ...]:
        """Those that can be read. A folder's faults are named as it opens, and a saved game's never."""
        with collecting():
            return tuple(self.read_operations().values())
        return ()

    def read_operations(self) -> dict[str, Operation]:
        turns = range(self.first_turn, self.timeline.calendar.turns + 1)
        return read_operations(self.files, self.map, self.formations, turns)

    def operations_on(self, turn: int) -> dict[str, Operation]:
        return in_force(self.operations, turn)

    def operation_of(self, formation: str, turn: int) -> Operation | None:
        """Its own order, or else that of the nearest formation above it."""
        given, above = self.operations_on(turn), cast(str | None, formation)
        while above and above not in given:
            above = self.formations[above].parent
        return given[above] if above else None

    def check_side(self, side: object) -> None:
        if side not in self.sides:
            raise unknown("side", side, self.sides)

    def enemy(self, side: str) -> str:
        return self.sides[side == self.sides[0]]

    def force(self, formation: str) -> str:
        """The top of a formation's chain of command."""
        while parent := self.formations[formation].parent:
            formation = parent
        return formation

    def _hexes(self, names: Iterable[str], key: str) -> tuple[Hex, ...]:
        found = []
        for name in names:
            with checked(f"scenario.toml, {key}"):
                found.append(self.map.find(name))
        return tuple(found)

    def _formations(self) -> dict[str, Formation]:
        found: dict[str, Formation] = {}
        for formation in self.settings.formation:
            with checked("scenario.toml"):
                if formation.id in found or formation.id.lower().split() != [formation.id]:
                    raise HexfrontError(
                        f"the formation id {formation.id!r} must be one lower-case word, used once"
                    )
                if formation.parent:
                    if formation.parent not in found:
                        raise HexfrontError(f"{formation.id} must come after its parent, {formation.parent}")
                    parent = found[formation.parent]
                    formation = replace(formation, side=parent.side, colour=formation.colour or parent.colour)
                found[formation.id] = replace(formation, short=formation.short or formation.name)
        return found


def scenario_from(files: Files) -> Scenario:
    """Games saved from one scenario share its parsed form, and so its rules' tables."""
    return _parsed(tuple(sorted(files.items())))


@lru_cache(maxsize=16)
def _parsed(files: tuple[tuple[str, str], ...]) -> Scenario:
    return Scenario(dict(files))
