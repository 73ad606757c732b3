"""A map made ready for drawing: its hexes sorted by look, and the true shores if it has them."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, partial
from typing import Annotated, TypeVar

import msgspec

from hexfront.art.style import HexStyle, SideStyle, Style
from hexfront.board.grid import STEPS, Hex, Point
from hexfront.board.map import Map
from hexfront.errors import HexfrontError
from hexfront.files.plain import Files, check_format

Side = tuple[Hex, Hex]
_Place = TypeVar("_Place", Hex, Side)
_Pixels = Annotated[float, msgspec.Meta(ge=-1000, le=40_000)]
_Point = tuple[_Pixels, _Pixels]


class Shapes(msgspec.Struct, frozen=True):
    """The contents of shapes.json, which has a `format` too.

    `shores` are rings of points round the water, true to the map as long as `water_hexes` are its open
    water. Hexes that are flooded or drained afterwards are drawn from hexes.csv. `centres` give the middle
    of the dry land in hexes that are partly under water.
    """

    format: int = 1
    water_hexes: frozenset[Hex] = frozenset()
    shores: tuple[Annotated[tuple[_Point, ...], msgspec.Meta(min_length=3)], ...] = ()
    centres: dict[Hex, _Point] = {}


def read_shapes(files: Files) -> Shapes:
    try:
        data = msgspec.json.decode(files.get("shapes.json", "{}"), type=dict)
        check_format(data.get("format", 1), 1, "shapes.json")
        return msgspec.convert(data, Shapes)
    except msgspec.DecodeError as error:
        raise HexfrontError(f"shapes.json: {error}") from None


def _by_word(words: Mapping[_Place, frozenset[str]]) -> dict[str, list[_Place]]:
    found: dict[str, list[_Place]] = {}
    for place in sorted(words):
        for word in words[place]:
            found.setdefault(word, []).append(place)
    return found


class Sheet:
    def __init__(self, board: Map, style: Style, shapes: Shapes) -> None:
        self.board, self.grid, self.style, self.shapes = board, board.grid, style, shapes
        cells = {self.grid.axial(hex): hex for hex in self.grid.labels()}
        self.around = {
            hex: [cells.get((q + dq, r + dr)) for dq, dr in STEPS]
            for (q, r), hex in cells.items()
            if hex in board.index
        }
        self.centres = {hex: self.grid.centre(hex) for hex in board.hexes}
        # Rounded, so that the hexes round a corner agree on it.
        tenths = cache(partial(round, ndigits=1))
        (x0, y0), corners = self.centres[board.hexes[0]], self.grid.corners(board.hexes[0])
        self.spokes = [(x - x0, y - y0) for x, y in corners]
        self.corners = {
            hex: [(tenths(x + dx), tenths(y + dy)) for dx, dy in self.spokes]
            for hex, (x, y) in self.centres.items()
        }
        self._hexes_with, self._sides_with = _by_word(board.terrain), _by_word(board.hexsides)
        self.water = {hex for _, hexes in self.hexes("water") for hex in hexes}
        self.settled = {hex for _, hexes in self.hexes("village", "town", "city") for hex in hexes}

    def hexes(self, *looks: str) -> Iterator[tuple[HexStyle, list[Hex]]]:
        for word, style in self.style.hex.items():
            if style.look in looks and word in self._hexes_with:
                yield style, self._hexes_with[word]

    def sides(self, *looks: str) -> Iterator[tuple[SideStyle, list[Side]]]:
        for word, style in self.style.hexside.items():
            if style.look in looks and word in self._sides_with:
                yield style, self._sides_with[word]

    def hub(self, hex: Hex) -> Point:
        """Where a hex's settlement stands and its roads meet."""
        return self.shapes.centres.get(hex) or self.centres[hex]

    def edge(self, hex: Hex, direction: int) -> tuple[Point, Point]:
        corners = self.corners[hex]
        return corners[direction], corners[(direction + 1) % 6]

    def ends(self, a: Hex, b: Hex) -> tuple[Point, Point]:
        return self.edge(a, self.around[a].index(b))

    def outlines(self, hexes: Collection[Hex]) -> list[list[Point]]:
        """Rings of corners round some hexes, running so that the hexes lie to the right."""
        inside = set(hexes)
        following = dict(
            self.edge(hex, d)
            for hex in sorted(inside)
            for d, other in enumerate(self.around[hex])
            if other not in inside
        )
        rings = []
        while following:
            ring = [next(iter(following))]
            while (corner := following.pop(ring[-1])) != ring[0]:
                ring.append(corner)
            rings.append(ring)
        return rings
