"""Which of the numbers on a counter is which, by their likeness to a counter that the owner has explained.

Places and heights are in parts of the counter's width and height.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from hexfront.board.grid import Point

_NAMED = re.compile(r"(?<![\d.])\d\d?(?:-\d\d?)+(?!\d)")
_MISSING = 1.0
"""What it costs to leave a number out. One that fits worse than this is not taken."""
_CUT = 0.7
"""What it costs to part two digits that touch. Long numbers push the rest from their places."""


class Digit(NamedTuple):
    """It `follows` the digit before it if nothing was read between them."""

    text: str
    x: float
    y: float
    height: float
    sureness: float
    line: int
    follows: bool


class Number(NamedTuple):
    """`doubt` runs from 0 to 1. `digits` says which of the counter's it is made of."""

    text: str
    x: float
    y: float
    height: float
    doubt: float = 0
    digits: range = range(0)


Layout = dict[str, Number]
"""Where each rating is printed. One number may serve for two."""


def layout_of(digits: Sequence[Digit], clicks: Mapping[str, Point]) -> Layout:
    def clicked(x: float, y: float) -> Number:
        near = [n for n in _numbers(digits) if abs(n.x - x) < 0.13 and abs(n.y - y) < n.height / 2 + 0.03]
        best = min(near, key=lambda n: 5 * math.hypot(n.x - x, n.y - y) + n.doubt, default=None)
        return best or Number("", x, y, 0.28)

    return {rating: clicked(*point) for rating, point in clicks.items()}


def read_face(
    digits: Sequence[Digit],
    layouts: Sequence[Layout],
    names: Sequence[str],
    look_closer: Callable[[Number], Number | None],
) -> dict[str, Number]:
    """The ratings on one side of a counter. `names` may hold them too, in their printed order."""
    numbers = list(_numbers(digits))
    _, layout, found = max((_matched(numbers, layout) for layout in layouts), key=lambda match: match[0])
    places = list(found)
    closer = {place: number or look_closer(place) for place, number in found.items()}
    runs = (run.split("-") for name in names for run in _NAMED.findall(name))
    named = next((run for run in runs if len(run) == len(places)), None)
    if named is None and sum(map(bool, closer.values())) <= len(places) / 2:
        return {}
    for place, text in zip(places, named or (), strict=False):
        seen = closer[place]
        if seen is None:
            closer[place] = place._replace(text=text, doubt=0.5)
        elif int(seen.text) == int(text):
            closer[place] = seen._replace(doubt=0)
        else:
            closer[place] = seen._replace(text=text if seen.doubt > 0.4 else seen.text, doubt=0.9)
    return {rating: closer[place] or place._replace(text="", doubt=1) for rating, place in layout.items()}


def _numbers(digits: Sequence[Digit]) -> Iterator[Number]:
    """Every way to take one to three digits together. Spaces are often missed, so the gaps count too."""

    def closeness(i: int) -> float:
        """Of a digit to the one before: 1 if they are surely one number, and 0 if surely not."""
        if not (0 < i < len(digits) and digits[i].follows):
            return 0
        gap = (
            math.hypot(digits[i].x - digits[i - 1].x, 3 * (digits[i].y - digits[i - 1].y)) / digits[i].height
        )
        return min(1, max(0, (0.68 - gap) / 0.25))

    for first, digit in enumerate(digits):
        for end in range(first + 1, min(first + 3, len(digits)) + 1):
            run, joins = digits[first:end], [closeness(i) for i in range(first + 1, end)]
            if not all(joins):
                break
            strain = 0.3 * (closeness(first) + closeness(end) + sum(1 - join for join in joins))
            doubt = min(1, strain + 1 - min(d.sureness for d in run))
            text, x = "".join(d.text for d in run), (digit.x + run[-1].x) / 2
            yield Number(text, x, digit.y, digit.height, doubt, range(first, end))


def _matched(numbers: list[Number], layout: Layout) -> tuple[float, Layout, dict[Number, Number | None]]:
    """How well the layout fits, and the number at each of its places, in reading order."""
    places = sorted(set(layout.values()), key=lambda place: place.x + 2 * place.y)
    touching = [number.digits for number in numbers if len(number.digits) == 2]

    def misfit(place: Number, number: Number | None) -> float:
        if number is None:
            return _MISSING
        away = math.hypot((number.x - place.x) / 0.25, (number.y - place.y) / 0.2)
        return away**2 + math.log(number.height / place.height) ** 2 + 0.8 * number.doubt

    def cost(chosen: tuple[Number | None, ...]) -> float:
        used = [i for number in chosen if number for i in number.digits]
        if len(used) > len(set(used)):
            return math.inf
        spans = [number.digits for number in chosen if number]
        cuts = [pair for pair in touching if any((pair[0] in span) != (pair[1] in span) for span in spans)]
        return sum(map(misfit, places, chosen)) + _CUT * len(cuts)

    best = min(product(*([*sorted(numbers, key=lambda n: misfit(p, n))[:5], None] for p in places)), key=cost)
    found = {
        place: number and number._replace(doubt=max(number.doubt, min(1, misfit(place, number))))
        for place, number in zip(places, best, strict=True)
    }
    return len(places) * _MISSING - cost(best) - 0.3 * best.count(None), layout, found
