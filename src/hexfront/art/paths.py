"""Geometry for the art: SVG path data, chains of links, and dependable randomness."""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from hexfront.board.grid import Hex, Point

Node = TypeVar("Node", Hex, Point)


def noise(*key: object) -> float:
    """A number from -1 to 1 that depends on `key` alone, so that a map always looks the same."""
    mixed = zlib.crc32(repr(key).encode()) * 0x9E3779B1 & 0xFFFFFFFF
    return ((mixed ^ mixed >> 15) * 0x85EBCA6B & 0xFFFFFFFF) / 2**31 - 1


def jitter(point: Point, reach: float) -> Point:
    """Moved by up to `reach` each way, and alike for all points that round to one pixel."""
    x, y = point
    mixed = (round(x) * 0x9E3779B1 ^ round(y) * 0x7FEB352D) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA6B >> 16
    return x + reach * ((mixed & 255) / 127.5 - 1), y + reach * ((mixed >> 8 & 255) / 127.5 - 1)


def between(a: Point, b: Point, share: float = 0.5, aside: float = 0) -> Point:
    """The point `share` of the way from `a` to `b`, and `aside` pixels to the right of that line."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    scale = aside and aside / (math.hypot(dx, dy) or 1)
    return a[0] + dx * share - dy * scale, a[1] + dy * share + dx * scale


def placed(points: Iterable[Point], at: Point, angle: float = 0, scale: float = 1) -> list[Point]:
    """A figure drawn about the origin, turned by `angle` radians and moved to `at`."""
    cos, sin = math.cos(angle) * scale, math.sin(angle) * scale
    return [(at[0] + x * cos - y * sin, at[1] + x * sin + y * cos) for x, y in points]


def heading(a: Point, b: Point) -> float:
    return math.atan2(b[1] - a[1], b[0] - a[0])


def xy(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def line(points: Iterable[Point]) -> str:
    return "M" + "L".join([f"{x:.1f} {y:.1f}" for x, y in points])


def polygon(points: Iterable[Point]) -> str:
    return line(points) + "Z"


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])


def rounded(x: float, y: float, width: float, height: float, r: float) -> str:
    w, h, arc = width - 2 * r, height - 2 * r, f"a{r:g} {r:g} 0 0 1 "
    return (
        f"M{xy((x + r, y))}h{w:g}{arc}{r:g} {r:g}v{h:g}{arc}{-r:g} {r:g}"
        f"h{-w:g}{arc}{-r:g} {-r:g}v{-h:g}{arc}{r:g} {-r:g}Z"
    )


def circle(centre: Point, r: float) -> str:
    arc = f"a{r:g} {r:g} 0 1 0 "
    return f"M{xy((centre[0] - r, centre[1]))}{arc}{2 * r:g} 0{arc}{-2 * r:g} 0Z"


def star(centre: Point, r: float, inner: float = 0.45, points: int = 5) -> str:
    spokes = [(r * (inner if i % 2 else 1), math.pi * i / points) for i in range(2 * points)]
    return polygon((centre[0] + d * math.sin(a), centre[1] - d * math.cos(a)) for d, a in spokes)


def blob(ring: Sequence[Point]) -> str:
    """A closed curve that rounds off every corner of `ring`."""
    return f"M{xy(between(ring[-1], ring[0]))}{_curves([*ring, ring[0]])}Z"


def worn(ring: Sequence[Point], reach: float) -> str:
    """A `blob` of jittered corners. They fall on even pixels, which makes for short path data."""
    corners = [(round(x / 2), round(y / 2)) for x, y in [jitter(point, reach) for point in ring]]
    (x, y), (u, v) = corners[-1], corners[0]
    pairs = pairwise([*corners, corners[0]])
    return f"M{x + u} {y + v}{''.join([f'Q{2 * x} {2 * y} {x + u} {y + v}' for (x, y), (u, v) in pairs])}Z"


def _curves(points: Sequence[Point]) -> str:
    return "".join(
        [f"Q{x:.1f} {y:.1f} {(x + u) / 2:.1f} {(y + v) / 2:.1f}" for (x, y), (u, v) in pairwise(points)]
    )


def flowing(points: Sequence[Point]) -> str:
    """An open curve from the first point to the last that rounds off the corners between."""
    return f"M{xy(points[0])}{_curves(points[1:])}L{xy(points[-1])}"


def spline(points: Sequence[Point]) -> str:
    """An open curve through every point."""
    padded = [points[0], *points, points[-1]]
    d = f"M{xy(points[0])}"
    for before, a, b, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        reach = [(math.dist(a, b) / 3, 0)]
        (leaving,), (arriving,) = placed(reach, a, heading(before, b)), placed(reach, b, heading(after, a))
        d += f"C{xy(leaving)} {xy(arriving)} {xy(b)}"
    return d


def chains(links: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """Links joined into runs that break only at ends and forks. A loop ends on its first node."""
    left: defaultdict[Node, list[Node]] = defaultdict(list)
    for a, b in links:
        left[a].append(b)
        left[b].append(a)
    stops = {node for node, others in left.items() if len(others) != 2}
    found = []
    for start in sorted(left, key=lambda node: (node not in stops, node)):
        while left[start]:
            chain = [start]
            while len(chain) == 1 or (chain[-1] not in stops and left[chain[-1]]):
                following = left[chain[-1]].pop()
                left[following].remove(chain[-1])
                chain.append(following)
            found.append(chain)
    return found
