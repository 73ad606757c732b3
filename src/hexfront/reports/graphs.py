"""Figures by turn, laid out for the `graph` macro of `templates/parts.html`."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hexfront.board.grid import Point

WIDTH, HEIGHT = 440, 200


class Curve(NamedTuple):
    """SVG points: the median, and the band that holds the middle 80% of the games."""

    name: str
    median: str
    band: str


class Graph(NamedTuple):
    """`target` is the height of a level to mark, if there is one.

    Its key stands above the graph, where no curve can cross it. Several curves have their keys there instead.
    """

    curves: list[Curve]
    x_ticks: list[tuple[float, int]]
    y_ticks: list[tuple[float, int]]
    target: float | None
    width: int = WIDTH
    height: int = HEIGHT


def graph(first_turn: int, series: Mapping[str, Sequence[list[int]]], target: int = 0) -> Graph:
    """Each series has a run of figures for each game."""
    turns = max(len(run) for runs in series.values() for run in runs)
    # A game that ends early stands as it ended.
    padded = {name: [run + run[-1:] * (turns - len(run)) for run in runs] for name, runs in series.items()}
    levels = {name: np.percentile(runs, (10, 50, 90), axis=0) for name, runs in padded.items()}
    least = min(0, target, *(q.min() for q in levels.values()))
    most = max(1, target, *(q.max() for q in levels.values()))
    step = next(n * 10**e for e in range(12) for n in (1, 2, 5) if (most - least) / (n * 10**e) <= 6)
    bottom, top = math.floor(least / step) * step, math.ceil(most / step) * step

    def at(turn: int, value: float) -> Point:
        return WIDTH * (turn + 0.5) / turns, HEIGHT * (top - value) / (top - bottom)

    curves = []
    for name, quantiles in levels.items():
        low, median, high = ([at(*pair) for pair in enumerate(row)] for row in quantiles)
        # A line needs two points, even in a game of one turn.
        curves.append(Curve(name, _points(median + median[-1:]), _points(low + high[::-1])))
    return Graph(
        curves,
        [(at(turn, 0)[0], first_turn + turn) for turn in range(0, turns, math.ceil(turns / 12))],
        [(at(0, value)[1], value) for value in range(bottom, top + 1, step)],
        at(0, target)[1] if target else None,
    )


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
