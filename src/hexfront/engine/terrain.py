"""The terrain effects chart, read from terrain.toml."""

import msgspec

from hexfront.engine.bounds import Cost, Count, Extra, Shift
from hexfront.files import Files, read_toml


class Terrain(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One kind of hex. `cost` is by mobility; a kind without one costs as the rest of its hex.

    `protects` limits the combat effects to one side. `rule` is the rule for the combat effects and
    `cost_rule` the rule for movement.
    """

    name: str
    cost_rule: str
    rule: str = ""
    cost: dict[str, Cost] = {}
    barred: bool = False
    settlement: bool = False
    shift: Shift = 0
    negates_steps: Count = 0
    negates_retreat: Count = 0
    negates_all_retreat: bool = False
    protects: str | None = None


class Hexside(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One thing that lies along a hexside (a river) or crosses it (a road).

    `rate` replaces the cost of the hex entered, by kind of movement; `extra` is added to it.
    A feature that `bridges` cancels every other that is `bridgeable`. One that is `barred` stops
    everything; `bars` names the mobilities that it stops, in games that tell them apart.
    """

    name: str
    rule: str
    rate: dict[str, Cost] = {}
    extra: dict[str, Extra] = {}
    stops: bool = False
    barred: bool = False
    bars: tuple[str, ...] = ()
    halves_attack: bool = False
    bars_attack: bool = False
    bridgeable: bool = False
    bridges: bool = False
    carries_supply: bool = False


class TerrainChart(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    hex: dict[str, Terrain]
    hexside: dict[str, Hexside]

    def in_hex(self, words: frozenset[str]) -> list[Terrain]:
        return [terrain for word, terrain in self.hex.items() if word in words]

    def on_hexside(self, words: frozenset[str]) -> list[Hexside]:
        """The features that count: those that a bridge cancels are left out."""
        found = [feature for word, feature in self.hexside.items() if word in words]
        if any(feature.bridges for feature in found):
            return [feature for feature in found if not feature.bridgeable]
        return found


def read_terrain(files: Files) -> TerrainChart:
    return read_toml(files, "terrain.toml", TerrainChart)
