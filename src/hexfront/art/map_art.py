"""A scenario's map as a drawing, and the swatches for its key."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import pairwise

from hexfront.art.drawing import Drawing, Mark, Picture, Shape, Text
from hexfront.art.ground import cover, fields, fortifications
from hexfront.art.markers import marker_key, markers
from hexfront.art.paths import polygon, rectangle, xy
from hexfront.art.places import captions, place_names, settlements, unstyled
from hexfront.art.sheet import Shapes, Sheet, read_shapes
from hexfront.art.style import FAINT_INK, INK, MARGIN, PAPER, SHORE, Style, read_style
from hexfront.art.waters import waters
from hexfront.art.ways import ways
from hexfront.board.grid import HEIGHT, RADIUS, Grid, Hex
from hexfront.board.map import Legend, Map
from hexfront.board.mapfile import read_map
from hexfront.engine.scenario import Scenario

Box = tuple[float, float, float, float]
_BORDER = 70


def draw_map(scenario: Scenario) -> Drawing:
    """In the grid's pixels. The box holds the scenario's hexes and a margin."""
    if scenario.map.legend.image:
        return _owners_map(scenario)
    shown = scenario.map.index
    sheet = Sheet(_surroundings(scenario), read_style(scenario.files), read_shapes(scenario.files))
    outlines = sheet.outlines(shown)
    xs, ys = zip(*(corner for ring in outlines for corner in ring), strict=True)
    left, top, foot = min(xs) - _BORDER, min(ys) - _BORDER, max(ys) + _BORDER
    width = max(xs) + _BORDER - left
    credits = textwrap.wrap(" · ".join(scenario.map.legend.credits), max(20, int(width / 6.5) - 10))
    key, key_foot = marker_key(scenario, (left + 36, foot + 40), width - 72)
    box = left, top, width, key_foot + 42 + 16 * len(credits) - top
    edge = "".join(map(polygon, outlines))
    scale = f" · {km:g} km a hex" if (km := scenario.map.legend.km_per_hex) else ""
    marks: list[Mark] = [
        *_terrain(sheet, box),
        *_grid(sheet, shown),
        Shape(rectangle(left - 1, top - 1, width + 2, box[3] + 2) + edge, fill=MARGIN),
        Shape(edge, stroke="#5c4c36", width=2.2),
        Shape(rectangle(left + 6, top + 6, width - 12, box[3] - 12), stroke="#5c4c36", width=3),
        Shape(rectangle(left + 12, top + 12, width - 24, box[3] - 24), stroke="#5c4c36", width=0.8),
        *captions(sheet, shown),
        *markers(scenario),
        *place_names(sheet, shown),
        Text(scenario.title + scale, left + 36, foot + 12, 22, INK, "start", "serif", bold=True),
        *key,
        *(
            Text(text, left + 36, key_foot + 32 + 16 * i, 12, "#5c4c36", "start")
            for i, text in enumerate(credits)
        ),
    ]
    return _drawing(box, marks)


def _owners_map(scenario: Scenario) -> Drawing:
    """The images as they are printed, with only the scenario's markers added."""
    scans = scenario.map.legend.image
    left, top = min(scan.x for scan in scans) - _BORDER, min(scan.y for scan in scans) - _BORDER
    width = max(scan.x + scan.width for scan in scans) + _BORDER - left
    foot = max(scan.y + scan.height for scan in scans) + _BORDER
    key, key_foot = marker_key(scenario, (left + 36, foot), width - 72)
    # The editor keeps its first box, so there is room for a key that grows.
    box = left, top, width, max(key_foot, foot + 30) + 28 - top
    pictures = [
        Picture(f"images/{s.file.lower()}", (s.x, s.y, s.width, s.height), upside_down=s.upside_down)
        for s in scans
    ]
    return Drawing(
        box, [Shape(rectangle(*box), fill=MARGIN), *pictures, *_drawing(box, markers(scenario)).marks, *key]
    )


def draw_key(scenario: Scenario) -> dict[str, Drawing]:
    """A swatch for each terrain and hexside word, all of one size.

    A word that is both, such as "water", has its hexside's swatch under "hexside:water".
    """
    style, chart = read_style(scenario.files), scenario.terrain
    key = {word: _swatch(style, {"0202": word}, {}) for word in chart.hex}
    for word in chart.hexside:
        along = word not in style.hexside or style.hexside[word].look in ("river", "lake")
        pairs = [("0202", "0302"), ("0202", "0303"), ("0201", "0302"), ("0203", "0303")]
        sides = dict.fromkeys(pairs if along else [("0103", "0202"), ("0202", "0302")], word)
        key[f"hexside:{word}" if word in key else word] = _swatch(style, {}, sides, 25 * along)
    return key


def _surroundings(scenario: Scenario) -> Map:
    """The scenario's hexes and two more all round, so that rivers and roads run out of a window."""
    board = scenario.map
    if not scenario.settings.window or board.grid.own_labels:
        return board
    (left, top), (right, bottom) = board.grid.cell(board.hexes[0]), board.grid.cell(board.hexes[-1])
    north_west = board.grid.label(max(1, left - 2), max(1, top - 2))
    south_east = board.grid.label(min(board.grid.columns, right + 2), min(board.grid.rows, bottom + 2))
    return read_map(scenario.files).window(north_west, south_east)


def _terrain(sheet: Sheet, box: Box) -> Iterator[Mark]:
    yield Shape(rectangle(*box), fill=PAPER)
    for layer in (fields, cover, waters, fortifications, ways, settlements, unstyled):
        yield from layer(sheet)


def _grid(sheet: Sheet, shown: Iterable[Hex]) -> Iterator[Shape | Text]:
    land = [hex for hex in shown if hex not in sheet.water]
    sea = [hex for hex in shown if hex in sheet.water]
    # Each hex draws its three northern sides; the outline supplies the southern sides left over.
    north = "".join(
        f"l{xy((bx - ax, by - ay))}" for (ax, ay), (bx, by) in pairwise([sheet.spokes[5], *sheet.spokes[:3]])
    )
    for hexes, ink, opacity in ((sea, SHORE, 0.16), (land, "#5c4c36", 0.36)):
        d = "".join([f"M{xy(sheet.corners[hex][5])}{north}" for hex in hexes])
        yield Shape(d + "".join(map(polygon, sheet.outlines(hexes))), stroke=ink, width=0.9, opacity=opacity)
    for hex in land:
        x, y = sheet.centres[hex]
        yield Text(hex, x, round(y - 33.5, 1), 8.5, FAINT_INK)


def _swatch(
    style: Style, terrain: dict[Hex, str], sides: dict[tuple[Hex, Hex], str], pan: float = 0
) -> Drawing:
    grid = Grid(3, 3)
    hexes = {hex: frozenset(terrain.get(hex, "").split()) for hex in grid.labels()}
    board = Map(Legend("", grid), hexes, {side: frozenset([word]) for side, word in sides.items()}, {})
    sheet = Sheet(board, style, Shapes())
    x, y = grid.centre("0202")
    box = x - RADIUS - 3 + pan, y - HEIGHT / 2 - 3, 2 * RADIUS + 6, HEIGHT + 6
    outline = Shape(polygon(sheet.corners["0202"]), stroke=FAINT_INK, opacity=0.6)
    return _drawing(box, [*_terrain(sheet, box), outline])


def _drawing(box: Box, marks: Iterable[Mark]) -> Drawing:
    return Drawing(box, [mark for mark in marks if not _is_blank(mark)])


def _is_blank(mark: Mark) -> bool:
    return (isinstance(mark, Shape) and not mark.d) or (isinstance(mark, Text) and not mark.text)
