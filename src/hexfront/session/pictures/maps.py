"""A draft's terrain, rivers and roads, read from its picture."""

import threading
from typing import TYPE_CHECKING

import msgspec

from hexfront.errors import HexfrontError
from hexfront.importers.pictures import extra
from hexfront.importers.pictures.kinds import Example, Found, Kind
from hexfront.scenario.scenario import Scenario
from hexfront.session.editor.board import palette_of

if TYPE_CHECKING:
    from hexfront.importers.pictures.reading.survey import Survey

MAX_HEXES = 20_000
_surveying = threading.Lock()
_last: dict[object, "Survey"] = {}
"""The survey of the map that was last read, so that a correction need not wait for another."""


class MapReading(msgspec.Struct, frozen=True):
    """`sought` are the words that were looked for. Any others on the map are to be left alone."""

    found: list[Found]
    sought: dict[str, list[str]]


def read(scenario: Scenario, examples: list[Example]) -> MapReading:
    extra.require()
    from hexfront.importers.pictures.reading.reader import read_map
    from hexfront.importers.pictures.reading.survey import joined, survey_of

    legend, hexes = scenario.map.legend, scenario.map.grid.labels()
    if not legend.image:
        raise HexfrontError("This scenario has no picture of its map")
    if max(len(hexes), legend.grid.columns * legend.grid.rows / 2) > MAX_HEXES:
        raise HexfrontError(f"A map is read only if it has at most {MAX_HEXES:,} hexes")
    scans = tuple((scan, scenario.files.get(f"images/{scan.file.lower()}", "")) for scan in legend.image)
    key = scans, tuple(map(legend.grid.centre, hexes)), tuple(hexes)
    with _surveying:
        if (survey := _last.get(key)) is None:
            _last.clear()
            survey = _last[key] = survey_of(joined(scans, legend.grid), legend.grid, hexes)
    return MapReading(*read_map(survey.of(scenario.map.index), kinds_of(scenario), examples))


def kinds_of(scenario: Scenario) -> list[Kind]:
    palette = palette_of(scenario)
    ground = [
        Kind(b.word, "", "ground", scenario.terrain.hex[b.word].barred) for b in palette.terrain if not b.adds
    ]
    on_top = [
        Kind(b.word, "settlement" if b.settlement else b.word, "on top") for b in palette.terrain if b.adds
    ]
    return (
        ground + on_top + [Kind(b.word, b.family, "along" if b.along else "across") for b in palette.features]
    )
