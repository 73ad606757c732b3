"""What each hex's pixels are like, as a few ranks of each of several measures.

A rank is not moved by a name or a road that covers a little of the hex. The measures are of ratios between
colours and between near pixels, which a shadow does not alter.
"""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from hexfront.importers.pictures.pixels import Array, blurred

_RINGS = (0, 0.27, 0.5, 0.75, 1)
_GROUND, _SYMBOL = (0.1, 0.3, 0.5, 0.7, 0.9), (0.03, 0.15, 0.5, 0.85, 0.97)
_AT_ONCE = 800


def tones_of(picture: Array, centres: Array, offsets: Array, reach: Array) -> tuple[Array, Array]:
    """Of each hex's ground, and of the rings about its centre. `reach` is 1 for the offsets on its sides."""
    order, margin = centres[:, 1].argsort(), int(abs(offsets).max()) + 16
    grounds, rings = [], []
    for part in np.array_split(np.rint(centres[order]).astype(int), len(order) // _AT_ONCE + 1):
        top = max(0, part[0, 1] - margin)
        band = picture[top : part[-1, 1] + margin]
        x, y = np.moveaxis((part - (0, top))[:, None] + offsets.astype(int), -1, 0)
        at = y.clip(0, len(band) - 1) * band.shape[1] + x.clip(0, band.shape[1] - 1)
        light, red, blue, busy, upright, slanting, *spots = (each.ravel()[at] for each in _measures(band))
        of_ground = light, 2.5 * red, 2.5 * blue, busy, upright, slanting
        grounds.append(np.hstack([_ranks(each[:, reach < 0.8], _GROUND) for each in of_ground]))
        within = [(reach >= inner) & (reach < outer) for inner, outer in pairwise(_RINGS)]
        of_symbols = light, red, blue, busy, *spots
        rings.append(np.hstack([_ranks(each[:, ring], _SYMBOL) for each in of_symbols for ring in within]))
    return np.concatenate(grounds)[order.argsort()], np.concatenate(rings)[order.argsort()]


def middling(grounds: Array) -> Array:
    """Without the highest and the lowest ranks, which a road or a name does move."""
    return grounds.reshape(len(grounds), -1, len(_GROUND))[..., 1:-1].reshape(len(grounds), -1)


def _ranks(values: Array, shares: tuple[float, ...]) -> Array:
    ranks: Array = np.sort(values)[:, np.multiply(shares, values.shape[1]).astype(int)]
    return ranks


def _measures(picture: Array) -> Iterator[Array]:
    """Lightness, two hues, how busy it is and which way that runs; then spots and lines of two sizes."""
    logs = cv2.log(picture.astype(np.float32) + 24)
    light = cv2.transform(logs, np.array([[0.3, 0.55, 0.15]]))
    yield (close := blurred(light, 0.6))
    yield from (blurred(logs[..., colour] - logs[..., 1], 0.8) for colour in (0, 2))
    dx, dy = (cv2.Sobel(close, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    xx, yy, xy = (blurred(product, 2) for product in (dx * dx, dy * dy, dx * dy))
    busy = np.sqrt(xx + yy + 1e-5)
    yield from (np.log(busy + 0.004) / 8, 2 * (xx - yy) / busy, 4 * xy / busy)
    for size in (1.5, 3.2):
        soft = blurred(light, size)
        xx, yy, xy = (cv2.Sobel(soft, -1, *way, scale=size**2 / 4) for way in ((2, 0), (0, 2), (1, 1)))
        mean, spread = (xx + yy) / 2, np.hypot((xx - yy) / 2, xy)
        yield from (3 * (mean - spread), 2 * (mean + spread))
