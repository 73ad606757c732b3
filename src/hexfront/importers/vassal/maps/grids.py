"""The hexes of one board: where they lie in its pixels, and the labels that the module gives them."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from hexfront.board.grid import Point
from hexfront.errors import HexfrontError
from hexfront.importers.vassal.module import Module
from hexfront.importers.vassal.sequence import nearest, number

MAX_LINES = 400
MAX_HEXES = 60_000

_NUMBERINGS = ("HexGridNumbering", "ObliqueHexGridNumbering")


@dataclass(frozen=True, eq=False)
class HexGrid:
    """`dx` is between lines of hexes and `dy` along one. `size` is that of the board or zone that owns it."""

    dx: float
    dy: float
    x0: float
    y0: float
    sideways: bool
    size: Point
    numbering: Element | None

    def turned(self, point: Point) -> Point:
        return (point[1], point[0]) if self.sideways else point

    def steps(self, start: Point, end: Point) -> Point:
        u, v = self.turned((end[0] - start[0], end[1] - start[1]))
        return u / self.dx, v / self.dy

    def cells(self, start: Point, end: Point) -> Iterator[tuple[int, int, Point]]:
        """The raw column and row, and the centre, of each hex whose centre is between two corners."""
        (left, top), (right, bottom) = self.turned(start), self.turned(end)
        lines = max(0, right - left) / self.dx, max(0, bottom - top) / self.dy
        if max(lines) > MAX_LINES or math.prod(lines) > MAX_HEXES:
            raise HexfrontError(
                f"The grid passes the limit of {MAX_LINES} hexes a side or {MAX_HEXES} in all"
            )
        for column in range(math.ceil((left - self.x0) / self.dx), math.ceil((right - self.x0) / self.dx)):
            first = self.y0 + column % 2 * self.dy / 2
            for row in range(math.ceil((top - first) / self.dy), math.ceil((bottom - first) / self.dy)):
                yield column, row, self.turned((self.x0 + column * self.dx, first + row * self.dy))

    def label(self, column: int, row: int) -> str:
        if self.numbering is None:
            return ""
        get = self.numbering.get
        # VASSAL pairs the height with dx and the width with dy, whichever way the grid lies.
        tall, wide = nearest(self.size[1] / self.dx), nearest(self.size[0] / self.dy)
        ends = (wide if get("hDescend") == "true" else None, tall if get("vDescend") == "true" else None)
        last_column, last_row = ends[::-1] if self.sideways else ends
        stagger = get("stagger", "true") == "true"
        shift = column % 2 * stagger
        column = column if last_column is None else last_column - column
        row = row + shift if last_row is None else last_row - row - shift
        if self.numbering.tag == "ObliqueHexGridNumbering":
            row += int(column / 2) if stagger else 1 - int(column / 2)
        across, down = (
            _written(
                value + int(number(get(f"{a}Off"), 1)), get(f"{a}Type"), int(number(get(f"{a}Leading"), 1))
            )
            for a, value in (("h", column), ("v", row))
        )
        location = get("sep", "").join((down, across) if get("first") == "V" else (across, down))
        parts = {"gridLocation": location, "column": across, "row": down}
        return _filled(get("locationFormat") or "$gridLocation$", parts) or location


def _written(value: int, style: str | None, leading: int) -> str:
    size = abs(value)
    text = (
        chr(65 + size % 26) * min(size // 26 + 1, 20)
        if style == "A"
        else str(size).zfill(min(leading, 8) + 1)
    )
    return "-" * (value < 0) + text


def _is_plain(format: str) -> bool:
    return not re.search("[${]", re.sub(r"\$(gridLocation|column|row|name)\$", "", format))


def _filled(format: str, parts: dict[str, str]) -> str:
    return re.sub(r"\$(\w+)\$", lambda m: parts.get(m[1], ""), format[:200]) if _is_plain(format) else ""


@dataclass(frozen=True)
class _Zone:
    name: str
    corners: list[Point]
    format: str
    grid: HexGrid | None

    def holds(self, point: Point) -> bool:
        x, y = point
        edges = zip(self.corners, [*self.corners[1:], *self.corners[:1]], strict=True)
        crossed = (
            x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges if (ay > y) != (by > y)
        )
        return sum(crossed) % 2 == 1

    def box(self, board: Point) -> tuple[Point, Point]:
        """The corners of its part of the board."""
        xs, ys = zip(*self.corners, strict=True)
        return (max(0, min(xs)), max(0, min(ys))), (min(board[0], max(xs)), min(board[1], max(ys)))


@dataclass(frozen=True)
class Spot:
    """A hex of a board. `label` is "" if its grid has no numbers."""

    label: str
    centre: Point
    grid: HexGrid
    zone: str


def has_hexes(board: Element) -> bool:
    return any(map(_spacing, board.iter("HexGrid")))


def odd_grids(within: Element) -> list[str]:
    """Those that are too stretched or too fine to be a map's, such as a track's."""
    return [
        f"{owner.get('name', 'the background')} ({dx:g} by {dy:g} pixels)"
        for owner in within.iter()
        for grid in owner.findall("HexGrid")
        if not _spacing(grid)
        for dx, dy in [(number(grid.get("dx")), number(grid.get("dy")))]
    ]


def landmarks_of(board: Element) -> dict[str, Point]:
    """The points that VASSAL takes the names of a board's regions and zones for."""
    found = {
        region.get("name", ""): (number(region.get("originx")), number(region.get("originy")))
        for region in board.iter("Region")
    }
    for zone in (_zone(element, None) for element in board.iter("Zone")):
        x, y = (sum(each) // len(each) for each in zip(*zone.corners, strict=True))
        found[zone.name] = (x, y) if zone.holds((x, y)) else zone.corners[0]
    return found


def spots_of(module: Module, board: Element, size: Point) -> list[Spot]:
    zoned = next(board.iterfind("ZonedGrid"), board)
    background = _grid(zoned, size)
    zones = [_zone(element, background) for element in zoned.iter("Zone")]
    spots, covered = [], []
    reach = {zone.grid: zone.box(size) for zone in zones} | {background: ((0, 0), size)}
    for grid in dict.fromkeys([background, *reach]):
        for column, row, centre in grid.cells(*reach[grid]) if grid else ():
            zone = next((zone for zone in zones if zone.holds(centre)), None)
            if grid and (zone.grid if zone else background) is grid:
                label = grid.label(column, row)
                if zone and label and "$gridLocation$" in zone.format:
                    label = _filled(zone.format, {"name": zone.name, "gridLocation": label}) or label
                spots.append(Spot(label, centre, grid, zone.name if zone else ""))
            elif zone and zone.grid is None and grid is background:
                covered.append(zone.name)
    module.warn("These grids are not spaced as hexes are, and are left out", odd_grids(board))
    module.warn("These zones have no hex grid, and are left off the map", covered)
    formats = [element.get("locationFormat", "") for element in board.iter()]
    odd = [format for format in formats if not _is_plain(format)]
    module.warn("Plain hex numbers stand in for these label formats, which are not supported", odd)
    return spots


def _spacing(grid: Element) -> Point | None:
    dy = number(grid.get("dy"), 64)
    dx = number(grid.get("dx"), dy * math.sqrt(3) / 2)
    return (dx, dy) if min(dx, dy) >= 4 and 0.5 < dx / dy < 1.5 else None


def _grid(owner: Element, size: Point) -> HexGrid | None:
    for element in owner.findall("HexGrid"):
        if spacing := _spacing(element):
            x0, y0 = number(element.get("x0")), number(element.get("y0"))
            numbering = next((e for e in element if e.tag in _NUMBERINGS), None)
            return HexGrid(*spacing, x0, y0, element.get("sideways") == "true", size, numbering)
    return None


def _zone(element: Element, background: HexGrid | None) -> _Zone:
    pairs = (pair.partition(",") for pair in element.get("path", "").split(";"))
    corners = [(number(x), number(y)) for x, _, y in pairs]
    xs, ys = zip(*corners, strict=True)
    size = max(xs) - min(xs), max(ys) - min(ys)
    grid = background if element.get("useParentGrid") == "true" else _grid(element, size)
    return _Zone(element.get("name", ""), corners, element.get("locationFormat", ""), grid)
