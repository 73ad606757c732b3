"""A draft as the editor's page holds it: its settings, and the rows of its sheets."""

import contextlib
from collections.abc import Callable
from typing import Any

import msgspec

from hexfront.art.counters import draw_counter
from hexfront.art.drawing import FONTS, Drawing
from hexfront.art.glyphs import SIZES, SYMBOLS
from hexfront.art.map_art import draw_key, draw_map
from hexfront.art.style import read_style
from hexfront.board.grid import RADIUS, Hex
from hexfront.board.labels import Labels
from hexfront.engine.registry import GameBox
from hexfront.engine.scenario import Scenario, Settings, find_scenario, with_map
from hexfront.engine.units import COLUMNS, images_of
from hexfront.errors import HexfrontError
from hexfront.files import Files, read_toml, toml_text
from hexfront.importers.export import SHEETS, records_of
from hexfront.sheets import records_text, sheet_name

Row = dict[str, str]
_COLUMNS = SHEETS | {"units.csv": COLUMNS, "pieces.csv": COLUMNS}


class Document(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A part that is None is left as it is."""

    settings: Settings | None = None
    hexes: list[Row] | None = None
    hexsides: list[Row] | None = None
    units: list[Row] | None = None
    pieces: list[Row] | None = None


def tidied(files: Files) -> dict[str, str]:
    """With a map of its own and every sheet as clean CSV, so that a problem's row number finds its row."""
    files = with_map(files)
    sheets = {name.removesuffix(".csv"): records_of(files, name) for name in SHEETS}
    return written(files, Document(settings=None, **sheets))


def written(files: Files, document: Document) -> dict[str, str]:
    files = dict(files)
    for name, columns in _COLUMNS.items():
        if (rows := getattr(document, name.removesuffix(".csv"))) is not None:
            files.pop(sheet_name(files, name), None)
            if rows or name != "pieces.csv":
                files[name] = records_text(rows, columns)
    if document.settings:
        files["scenario.toml"] = toml_text(_without_blanks(msgspec.to_builtins(document.settings)))
    return files


def _without_blanks(table: dict[str, Any]) -> dict[str, Any]:
    """TOML has no null, and a file reads better without what is only a default."""
    return {
        key: [_without_blanks(item) if isinstance(item, dict) else item for item in value]
        if isinstance(value, list | tuple)
        else value
        for key, value in table.items()
        if value is not None and (value or key not in _OPTIONAL)
    }


_OPTIONAL = {
    "summary",
    "credits",
    "objectives",
    "tallies",
    "held",
    "sources",
    "regions",
    "entry",
    "formation",
}
_OPTIONAL |= {"hint", "short", "parent", "colour", "band"}


def document_of(files: Files, scenario: Scenario) -> dict[str, Any]:
    """Each hex is given by its label, however the files name it."""
    labels = Labels(scenario.map.grid.labels())
    label, place = _lenient(labels.find), _lenient(scenario.map.find)
    settings = msgspec.to_builtins(read_toml(files, "scenario.toml", Settings))
    settings["objectives"] = {place(name): points for name, points in settings["objectives"].items()}
    settings["held"] = list(map(place, settings["held"]))
    settings["sources"] = {side: list(map(place, hexes)) for side, hexes in settings["sources"].items()}
    settings["entry"] = [entry | {"hexes": list(map(place, entry["hexes"]))} for entry in settings["entry"]]

    def rows(name: str, find: Callable[[str], str], *columns: str) -> list[Row]:
        words = ("id", "formation", "kind", "entry", "terrain", "features", "image")
        return [
            row
            | {c: row[c].lower() for c in words if c in row}
            | {c: find(row[c]) for c in columns if row.get(c)}
            for row in records_of(files, name)
        ]

    return {
        "settings": settings,
        "hexes": rows("hexes.csv", label, "hex"),
        "hexsides": rows("hexsides.csv", label, "hex", "neighbour"),
        "units": rows("units.csv", place, "hex"),
        "pieces": rows("pieces.csv", place),
    }


def _lenient(find: Callable[[str], Hex | None]) -> Callable[[str], str]:
    def found(text: str) -> str:
        with contextlib.suppress(HexfrontError):
            return find(text) or text
        return text

    return found


def faces_of(scenario: Scenario) -> dict[str, Drawing]:
    """Of the units that have no art of their own."""
    counters = scenario.counters.items()
    return {id: draw_counter(scenario, c, c.steps) for id, c in counters if not images_of(c)}


def board_of(scenario: Scenario, image_url: str) -> dict[str, object]:
    """What the table's map view needs. Hexes that are off the map are there too, to be painted back in."""
    grid, scans = scenario.map.grid, scenario.map.legend.image
    hexes = scenario.map.hexes if scenario.settings.window else grid.labels()
    return {
        "radius": RADIUS,
        "sideways": grid.sideways,
        "centres": {hex: [round(n, 2) for n in grid.centre(hex)] for hex in hexes},
        "sides": {},
        "rules": [],
        "fonts": FONTS,
        "key": draw_key(scenario),
        "map": draw_map(scenario),
        "images": {f"images/{scan.file.lower()}": image_url + scan.file.lower() for scan in scans},
    }


def palette_of(scenario: Scenario) -> dict[str, object]:
    """The words to paint with and to fill the units' table with."""
    style, terrain = read_style(scenario.files), scenario.terrain
    return {
        "sides": scenario.game.sides,
        "terrain": [
            {
                "word": word,
                "name": kind.name,
                # What has no movement cost of its own lies on top of other ground.
                "settlement": kind.settlement,
                "adds": kind.settlement or not (kind.cost or kind.barred),
                "colour": (look.fill or look.ink) if (look := style.hex.get(word)) else "#888888",
            }
            for word, kind in terrain.hex.items()
        ],
        "features": [
            {
                "word": word,
                "name": feature.name,
                "along": way.look in ("river", "lake") if way else not (feature.rate or feature.bridges),
                "colour": (way and (way.fill or way.ink)) or "#888888",
                "width": way.width if way else 3,
                "bridges": feature.bridges,
            }
            for word, feature in terrain.hexside.items()
            for way in [style.hexside.get(word)]
        ],
        "words": _words(scenario.game) | {"symbol": list(SYMBOLS), "size": list(SIZES)},
    }


def _words(game: GameBox) -> dict[str, list[str]]:
    """The kinds, mobilities and further columns that the game's own scenarios use."""
    found: dict[str, set[str]] = {"kind": set(), "mobility": set()}
    for scenario in map(find_scenario, game.scenario_folders()):
        for counter in scenario.counters.values():
            for column, word in {
                "kind": counter.kind,
                "mobility": counter.mobility,
                **counter.traits,
            }.items():
                found.setdefault(column, set()).add(word)
    return {column: sorted(words) for column, words in found.items()}
