"""The hexes of every board and zone, joined into one grid of ours."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from hexfront.board.grid import HEIGHT, RADIUS, Grid, Hex, Point
from hexfront.errors import HexfrontError
from hexfront.importers.vassal.maps.boards import Board, BoardLayout
from hexfront.importers.vassal.maps.grids import MAX_HEXES, MAX_LINES, HexGrid, Spot
from hexfront.importers.vassal.module import Module
from hexfront.importers.vassal.sequence import nearest

Cell = tuple[int, int]
Sheet = tuple[Board, HexGrid]


@dataclass(frozen=True)
class Found:
    board: Board
    spot: Spot

    @property
    def centre(self) -> Point:
        return self.board.to_map(self.spot.centre)


class Lattice:
    """The sheet that covers the most ground sets the spacing. The others move to the nearest whole hex."""

    def __init__(self, module: Module, layout: BoardLayout) -> None:
        sheets: dict[Sheet, list[Found]] = defaultdict(list)
        for board in layout.boards:
            for spot in board.spots:
                sheets[board, spot.grid].append(Found(board, spot))
        if not 0 < sum(map(len, sheets.values())) <= MAX_HEXES:
            raise HexfrontError(f"The map of {module.name} must have between 1 and {MAX_HEXES} hexes")
        largest = max(
            sheets.values(), key=lambda hexes: len(hexes) * hexes[0].spot.grid.dx * hexes[0].spot.grid.dy
        )
        self._main, self._origin = largest[0].spot.grid, largest[0].centre
        self._anchors: dict[Board, tuple[Found, Cell]] = {}
        raw = self._join(module, sheets)
        left, top = min(column for column, _ in raw), min(row for _, row in raw)
        self._offset = 1 - left, 1 - top
        cells = {self._shifted(cell): found for cell, found in sorted(raw.items())}
        columns, rows = max(column for column, _ in cells), max(row for _, row in cells)
        if max(columns, rows) > MAX_LINES:
            raise HexfrontError(f"The map of {module.name} is more than {MAX_LINES} hexes across")
        # VASSAL's odd columns are the low ones.
        self.grid = Grid(columns, rows, "odd" if left % 2 else "even", self._main.sideways)
        self.cells = dict(zip(_labels(module, self.grid, cells), cells, strict=True))
        self.hexes = {hex: cells[cell] for hex, cell in self.cells.items()}
        self._reach = 0.62 * self._main.dy
        self._near: dict[Cell, list[Hex]] = defaultdict(list)
        for hex, found in self.hexes.items():
            self._near[self._square(found.centre)].append(hex)

    def at(self, point: Point) -> Hex | None:
        """The hex at a point of the module's map."""
        column, row = self._square(point)
        near = [h for i in (-1, 0, 1) for j in (-1, 0, 1) for h in self._near.get((column + i, row + j), ())]
        away, hex = min(((math.dist(point, self.hexes[h].centre), h) for h in near), default=(math.inf, ""))
        return hex if away <= self._reach else None

    def half_hexes(self) -> set[Hex]:
        """Those whose centre is all but on the outer edge of the boards."""
        boards, margin = {found.board for found in self.hexes.values()}, 0.2 * self._main.dy

        def covered(x: float, y: float) -> bool:
            return any(
                0 <= x - b.corner[0] <= b.size[0] and 0 <= y - b.corner[1] <= b.size[1] for b in boards
            )

        return {
            hex
            for hex, found in self.hexes.items()
            for x, y in [found.centre]
            if not all(covered(x + dx, y + dy) for dx in (-margin, margin) for dy in (-margin, margin))
        }

    def box(self, board: Board) -> tuple[float, float, float, float]:
        """Where a board's image lies in our pixels, stretched so that its hexes are regular."""
        found, cell = self._anchors.get(board) or next(iter(self._anchors.values()))
        grid = found.spot.grid
        scale_x, scale_y = grid.turned((1.5 * RADIUS / grid.dx, HEIGHT / grid.dy))
        x, y = self.grid.centre(self.grid.label(*self._shifted(cell)))
        left = x + (board.corner[0] - found.centre[0]) * scale_x
        top = y + (board.corner[1] - found.centre[1]) * scale_y
        return left, top, board.size[0] * scale_x, board.size[1] * scale_y

    def _join(self, module: Module, sheets: dict[Sheet, list[Found]]) -> dict[Cell, Found]:
        raw: dict[Cell, Found] = {}
        unlike, moved, doubled = [], [], []
        for (board, grid), hexes in sorted(sheets.items(), key=lambda item: -len(item[1])):
            name = hexes[0].spot.zone or board.name
            stretch = max(abs(grid.dx / self._main.dx - 1), abs(grid.dy / self._main.dy - 1))
            if grid.sideways != self._main.sideways or stretch > 0.1:
                unlike.append(name)
                continue
            anchor = hexes[len(hexes) // 2]
            u, v = self._main.steps(self._origin, anchor.centre)
            cell = _cell(u, v)
            start = cell[0], cell[1] + cell[0] % 2 / 2
            if math.dist((u, v), start) > 0.25 and board in self._anchors:
                moved.append(name)
            self._anchors.setdefault(board, (anchor, cell))
            for found in hexes:
                u, v = grid.steps(anchor.centre, found.centre)
                if raw.setdefault(_cell(start[0] + u, start[1] + v), found) is not found:
                    doubled.append(found.spot.label or name)
        module.warn("These grids differ from the main one in size or direction, and are left out", unlike)
        module.warn("These grids are out of line with the main one; check the hexes at their seams", moved)
        module.warn("Where sheets overlap, a hex keeps one label and loses the other", doubled)
        return raw

    def _shifted(self, cell: Cell) -> Cell:
        return cell[0] + self._offset[0], cell[1] + self._offset[1]

    def _square(self, point: Point) -> Cell:
        return int(point[0] // self._reach), int(point[1] // self._reach)


def _cell(u: float, v: float) -> Cell:
    column = nearest(u)
    return column, nearest(v - column % 2 / 2)


def one_word(label: str) -> str:
    """A mark within a label becomes _, which neither a spreadsheet nor our notation takes for anything."""
    return re.sub(r"\W", "_", re.sub(r"(?<=[^\W\d])\s+|\s+(?=[^\W\d])", "", label.strip()))[-30:]


def _labels(module: Module, grid: Grid, cells: dict[Cell, Found]) -> list[Hex]:
    given = [found.spot.label for found in cells.values()]
    if not all(given):
        module.warn("Hexes that have no number to take from the module are numbered from the north-west.")
    labels = [one_word(label) or grid.label(*cell) for label, cell in zip(given, cells, strict=True)]
    changed = [f"{old} as {new}" for old, new in zip(given, labels, strict=True) if old and old != new]
    module.warn("A label must be one word, so some are written otherwise", changed[:2])
    sheets = [one_word(found.spot.zone or found.board.name)[:8] for found in cells.values()]
    counts = Counter(label.lower() for label in labels)
    shared = [label for label in labels if counts[label.lower()] > 1]
    module.warn("Labels that several hexes share now begin with the name of their board or zone", shared)
    seen: Counter[str] = Counter()
    for index, (label, sheet) in enumerate(zip(labels, sheets, strict=True)):
        label = sheet + label if counts[label.lower()] > 1 else label
        seen[label.lower()] += 1
        labels[index] = label if seen[label.lower()] == 1 else f"{label}_{seen[label.lower()]}"
    return labels
