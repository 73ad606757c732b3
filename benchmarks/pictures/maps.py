"""A map's whole way from a damaged picture to its terrain, and how much of that comes out right."""

import math
import random
import time
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
import resvg_py
from msgspec.structs import replace

from benchmarks.pictures import styles
from benchmarks.pictures.country import KINDS, Country, make_country
from benchmarks.pictures.damage import damaged
from hexfront.art.map.map_art import draw_map
from hexfront.art.svg import to_svg
from hexfront.board.grid import RADIUS
from hexfront.board.map import Legend
from hexfront.files.plain import read_toml
from hexfront.importers.pictures.folder import scenario_files
from hexfront.importers.pictures.kinds import Example, Found, Kind, Numbering
from hexfront.importers.pictures.lattice import find_lines
from hexfront.importers.pictures.pixels import opened
from hexfront.importers.pictures.reading.reader import read_map
from hexfront.importers.pictures.reading.survey import joined, survey_of
from hexfront.importers.pictures.sheet import sheet_of
from hexfront.scenario.opening import find_scenario
from hexfront.scenario.registry import find_game
from hexfront.session.pictures.maps import kinds_of

CHECKS = 40
"""The owner looks at so many of the least certain, twenty at a time."""


class Trial(NamedTuple):
    """Percentages of hexes and of hexsides. `plain` is that of the hexes that are merely clear."""

    first: tuple[float, float]
    checked: tuple[float, float]
    plain: float
    seconds: float
    nudges: float
    """How many steps the grid's edges had to be moved by, as the owner would move them."""


def trial(style: str, damage: str, seed: int) -> Trial:
    country, kinds, drawn = made_up(style, seed) if style in styles.STYLES else built_in(style)
    (data, source), grid = damaged(drawn, damage, seed), country.grid
    start = time.process_time()
    picture = opened(data, style, 10_000)
    lines = find_lines(picture)
    ends = np.array([[grid.centre(grid.labels()[i]) for i in (0, -1)]])
    for nudges in sorted(product(range(-2, 3), repeat=4), key=lambda each: sum(map(abs, each))):
        sheet = sheet_of(lines, nudges)
        off = source(sheet.in_picture(ends)) - styles.MARGIN - ends
        if sheet.grid == grid and not sheet.absent and abs(off).max() < 0.3 * RADIUS:
            break
    else:
        return Trial((0, 0), (0, 0), 0, 0, math.inf)
    files = scenario_files(picture, sheet, Numbering(), style, find_game("konigsberg"))
    scans = [(scan, files[f"images/{scan.file}"]) for scan in read_toml(files, "map.toml", Legend).image]
    survey, examples = (
        survey_of(joined(scans, grid), grid, list(country.terrain)),
        five_of_each(country, kinds, seed),
    )
    found, checked = read_map(survey, kinds, examples)[0], list(examples)
    first, seconds = marks(country, found, examples), time.process_time() - start
    for _ in range(CHECKS // 20):
        for each in sorted(found, key=lambda each: -each.doubt)[:20]:
            has = truth(country, each)
            lacks = [kind.word for kind in kinds if kind.word not in has]
            checked.append(Example(each.hex, each.neighbour, " ".join(has), " ".join(lacks)))
        found = read_map(survey, kinds, checked)[0]
    plain = 100 * np.mean([words == {"clear"} for words in country.terrain.values()])
    return Trial(first, marks(country, found, examples), float(plain), seconds, sum(map(abs, nudges)))


def made_up(
    style: str, seed: int, columns: int = 60, rows: int = 40
) -> tuple[Country, list[Kind], np.ndarray]:
    country = make_country(seed, columns, rows, sideways=seed % 4 == 3)
    return country, KINDS, styles.draw(country, styles.STYLES[style], seed)


def built_in(id: str) -> tuple[Country, list[Kind], np.ndarray]:
    """One of the games' own maps, as `hexfront render` draws it."""
    scenario, margin = find_scenario(id), styles.MARGIN
    map, (width, height) = scenario.map, scenario.map.grid.size
    drawing = replace(
        draw_map(scenario), box=(-margin, -margin, int(width) + 2 * margin, int(height) + 2 * margin)
    )
    png = resvg_py.svg_to_bytes(to_svg(drawing), background="white")
    picture = cv2.imdecode(np.frombuffer(bytes(png), np.uint8), cv2.IMREAD_COLOR_RGB)
    terrain = {hex: set(words) for hex, words in map.terrain.items()}
    sides = {side: set(words) for side, words in map.hexsides.items()}
    return Country(map.grid, terrain, sides), kinds_of(scenario), picture


def five_of_each(country: Country, kinds: Sequence[Kind], seed: int) -> list[Example]:
    """Drawn by lot, so that they may lie under a name or a fold."""
    dice, examples = random.Random(seed), []
    for kind in kinds:
        places = {(hex, ""): words for hex, words in country.terrain.items()}
        places = places if kind.lies in ("ground", "on top") else country.sides
        # Nobody would choose a town to show what woods look like.
        having = [
            p
            for p, words in places.items()
            if kind.word in words and (kind.lies != "ground" or len(words) == 1)
        ]
        examples += [Example(*place, kind.word) for place in dice.sample(having, min(5, len(having)))]
    return examples


def marks(country: Country, found: Sequence[Found], examples: Sequence[Example]) -> tuple[float, float]:
    """The percentages that are wholly right: of hexes, and of hexsides that have or were given a line.

    The examples do not count.
    """
    given = {(example.hex, example.neighbour) for example in examples}
    rest = [each for each in found if (each.hex, each.neighbour) not in given]
    hexes = [set(f.words) == truth(country, f) for f in rest if not f.neighbour]
    sides = [
        set(f.words) == truth(country, f) for f in rest if f.neighbour and (f.words or truth(country, f))
    ]
    return 100 * float(np.mean(hexes)), 100 * float(np.mean(sides))


def truth(country: Country, found: Found) -> set[str]:
    if found.neighbour:
        return country.sides.get((found.hex, found.neighbour), set())
    return country.terrain[found.hex]
