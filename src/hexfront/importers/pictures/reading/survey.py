"""All that can be worked out from a map's picture before the owner has marked anything.

The light is evened out. A hex is then known by its inks and its tones, and a hexside by the strip about it.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np
from PIL import Image
from scipy import sparse
from scipy.sparse.linalg import spsolve

from hexfront.board.grid import HEIGHT, RADIUS, Grid, Hex
from hexfront.board.map import Scan
from hexfront.errors import HexfrontError
from hexfront.importers.pictures.kinds import Side
from hexfront.importers.pictures.pixels import Array, blurred, from_folder, nearest, sampled
from hexfront.importers.pictures.reading.inks import INKS, PATTERNS, inks_of, shares_of
from hexfront.importers.pictures.reading.tones import tones_of
from hexfront.importers.vassal.images import MAX_PIXELS

ZOOM = 0.56
"""The picture is surveyed at so many pixels to one of the map's."""
ACROSS, ALONG = 17, 13
"""How far a hexside's strip reaches from its middle, in those pixels."""

_R = RADIUS * ZOOM


@dataclass(frozen=True)
class Survey:
    """`shares` gives each ink's share of each hex, `tones` are those of its ground, and `rings` of its parts.

    `strips` holds the inks about each side, in rows from its first hex to its second, and `colours` the
    same in Lab. `ends` are each side's hexes, and `corners` its corners, by number. `inks` says what each
    ink looks like.
    """

    hexes: list[Hex]
    sides: list[Side]
    shares: Array
    tones: Array
    rings: Array
    strips: Array
    colours: Array
    ends: Array
    corners: Array
    inks: Array

    def of(self, hexes: Container[Hex]) -> "Survey":
        """Without the others, such as those under a chart."""
        kept = np.array([hex in hexes for hex in self.hexes])
        between: Array = np.min(kept[self.ends], axis=1)
        return Survey(
            [*compress(self.hexes, kept)],
            [*compress(self.sides, between)],
            self.shares[kept],
            self.tones[kept],
            self.rings[kept],
            self.strips[between],
            self.colours[between],
            (kept.cumsum() - 1)[self.ends[between]],
            self.corners[between],
            self.inks,
        )


def joined(scans: Sequence[tuple[Scan, str]], grid: Grid) -> Array:
    """A map's images, each with its file, as the one picture that is surveyed."""
    width, height = (int(n * ZOOM) + 1 for n in grid.size)
    whole = Image.new("RGB", (width, height), "white")
    for scan, url in scans:
        x, y, wide, high = (round(n * ZOOM) for n in (scan.x, scan.y, scan.width, scan.height))
        if wide * high > MAX_PIXELS:
            raise HexfrontError(f"map.toml stretches {scan.file} too far to be read")
        part = from_folder(url, f"images/{scan.file.lower()}", (max(wide, 1), max(high, 1)))
        whole.paste(Image.fromarray(part[::-1, ::-1] if scan.upside_down else part), (x, y))
    return np.asarray(whole)


def survey_of(picture: Array, grid: Grid, hexes: Sequence[Hex]) -> Survey:
    """`picture` begins at the map's origin, and is enlarged by `ZOOM`."""
    index = {hex: i for i, hex in enumerate(hexes)}
    near = ((hex, grid.neighbour(hex, way)) for hex in hexes for way in range(6))
    sides = [(hex, other) for hex, other in near if other in index and hex < other]
    ends = np.array([(index[a], index[b]) for a, b in sides], int).reshape(-1, 2)
    centres = np.array([grid.centre(hex) for hex in hexes], np.float32) * ZOOM - 0.5
    offsets, reach = _inside(grid.sideways)
    inside = centres[:, None] + offsets[reach < 0.84]
    even = _evenly_lit(picture, centres, inside[:, ::3], ends)
    tones, rings = tones_of(even, centres, offsets, reach)
    lab = cv2.cvtColor(even, cv2.COLOR_RGB2Lab)
    fine, coarse, inks = inks_of(lab, inside.reshape(-1, 2))
    shares = np.hstack([shares_of(nearest(fine, inside), INKS), shares_of(nearest(coarse, inside), PATTERNS)])
    a, b = centres[ends[:, 0]], centres[ends[:, 1]]
    across = (b - a) / (HEIGHT * ZOOM)
    along = across[:, ::-1] * np.array([1, -1], np.float32)
    u, v = np.mgrid[-ACROSS : ACROSS + 1, -ALONG : ALONG + 1].reshape(2, 1, -1, 1).astype(np.float32)
    where = (a + b)[:, None] / 2 + u * across[:, None] + v * along[:, None]
    shape = len(sides), 2 * ACROSS + 1, 2 * ALONG + 1
    colours = np.concatenate([sampled(lab, part) for part in np.array_split(where, len(where) // 9999 + 1)])
    # Corners lie on a lattice of half a radius by half a height.
    tips = (a + b)[:, None] / 2 + 0.5 + along[:, None] * [[-_R / 2], [_R / 2]]
    cells = (tips / grid.turned(_R / 2, HEIGHT * ZOOM / 2)).round().astype(int) @ (1, 10_000)
    corners = np.unique(cells, return_inverse=True)[1].reshape(-1, 2)
    strips = nearest(fine, where).reshape(shape)
    colours = colours.reshape(*shape, 3)
    return Survey(list(hexes), sides, shares, tones, rings, strips, colours, ends, corners, inks)


def _inside(sideways: bool) -> tuple[Array, Array]:
    """The pixels of a hex, and how far out each is: 1 is on a side."""
    y, x = np.mgrid[-int(_R) : int(_R) + 1, -int(_R) : int(_R) + 1].reshape(2, -1)
    reach = np.maximum(abs(y), abs(y) / 2 + abs(x) * 3**0.5 / 2) / (HEIGHT * ZOOM / 2)
    offsets = np.column_stack([y, x] if sideways else [x, y]).astype(np.float32)
    return offsets[reach < 1], reach[reach < 1]


def _evenly_lit(picture: Array, centres: Array, inside: Array, ends: Array) -> Array:
    """A slight difference between neighbours is put down to the light, and a marked one to the terrain."""
    tones = np.log(np.percentile(nearest(picture, inside), (35, 75), axis=1) + 8)
    steps = tones[:, ends[:, 1]] - tones[:, ends[:, 0]]
    step = steps[1].mean(-1)
    is_light = (abs(step) < 0.12) & (abs(steps - step[:, None]).max((0, 2)) < 0.025)
    rows = np.repeat(np.arange(len(ends)), 2)
    differences = sparse.csr_array(
        (np.tile([-1.0, 1], len(ends)), (rows, ends.ravel())), (len(ends), len(centres))
    )
    weighted = differences.T @ sparse.diags_array(np.where(is_light, 1, 0.02))
    system = weighted @ differences + 1e-4 * sparse.eye_array(len(centres))
    light = spsolve(system.tocsc(), weighted @ (steps[1] * is_light[:, None]))
    # The light's colour changes only slowly. A quick change of hue, however slight, is the terrain's.
    x, y = (centres / centres.max(0)).T
    slow, grey = np.column_stack([x**0, x, y, x * x, x * y, y * y]), light.mean(1, keepdims=True)
    light = grey + slow @ np.linalg.lstsq(slow, light - grey, rcond=1e-5)[0]
    field = np.zeros((picture.shape[0] // 8 + 1, picture.shape[1] // 8 + 1, 4), np.float32)
    x, y = (centres // 8).astype(int).T
    field[y, x] = np.column_stack([light - np.percentile(light, 80, axis=0), np.ones(len(light))])
    field = blurred(field, _R / 12)
    gain = cv2.resize(np.exp(-field[..., :3] / (field[..., 3:] + 1e-6)), picture.shape[1::-1])
    even: Array = cv2.multiply(picture, 0.94 * gain, dtype=cv2.CV_8U)
    return even
