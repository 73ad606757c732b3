"""A unit's counter as a drawing."""

from collections.abc import Iterator
from functools import lru_cache

from hexfront.art.colours import BLACK, WHITE, colour_or, lettering, mix
from hexfront.art.drawing import Drawing, Lettering, Mark, Picture, Shape
from hexfront.art.glyphs import AIRCRAFT, size_mark, unit_symbol
from hexfront.art.paths import circle, rectangle, rounded
from hexfront.scenario.scenario import Scenario
from hexfront.scenario.units import Counter, images_of

_SIDE_FACES = ("#c19a5b", "#8d9791")
_BODY = rounded(1.5, 1.5, 97, 97, 7.5)
_BAND = "M1.5 20V9a7.5 7.5 0 0 1 7.5 -7.5H91a7.5 7.5 0 0 1 7.5 7.5V20Z"
_PALE, _DARK = "#fbf7ea", "#33302a"
_STRIPE = Shape(rectangle(1.5, 67, 97, 27), fill=_PALE, stroke=BLACK, width=0.8)
_SMALL = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED = str.maketrans("0123456789", _SMALL)


def draw_counter(scenario: Scenario, counter: Counter, steps: int) -> Drawing:
    """The side that shows with `steps` left; an eliminated unit shows its weakest."""
    steps = max(1, min(steps, counter.full_steps))
    if images_of(counter.traits):
        return _owners_counter(counter, steps, "counters" in scenario.settings.as_printed)
    formation = scenario.formations[counter.formation]
    face = colour_or(formation.colour, _SIDE_FACES[counter.side != scenario.sides[0]])
    face = colour_or(counter.traits.get("colour", ""), face)
    band = colour_or(formation.band, mix(face, BLACK, 0.3))
    ink, reduced = lettering(face), steps < counter.full_steps
    marks: list[Shape | Lettering] = [
        Shape(_BODY, fill=face),
        Shape("M4.5 22V92", stroke=WHITE, width=2, opacity=0.3),
        Shape("M95.5 22V89q0 6.5 -6.5 6.5H9", stroke=BLACK, width=2.5, opacity=0.22),
        Shape(_BAND, fill=band),
        Lettering(formation.short, 50, 16.5, _fit(formation.short, 88, 16), lettering(band), bold=True),
    ]
    if reduced:
        marks.append(_STRIPE)
    foot = BLACK if reduced else ink
    if counter.kind == "air":
        marks.append(Shape(AIRCRAFT, fill=ink))
        marks.append(Lettering(counter.label, 50, 90, _fit(counter.label, 88, 22), foot, bold=True))
    else:
        marks += unit_symbol(counter.symbol, mix(face, _PALE, 0.8), BLACK)
        marks += size_mark(counter.size, ink)
        if _has_factors(counter):
            marks.append(_label(counter.label, ink))
            marks += _factors(counter, steps, foot)
        else:
            # A leader, say: his name takes the factors' place, and his rating that of the name.
            marks.append(_label(counter.traits.get("rating", ""), ink))
            size = _fit(counter.label, 88, 22)
            marks.append(Lettering(counter.label, 50, 80.5 + size * 0.36, size, foot, bold=True))
    if (counter.kind not in ("hq", "air") and _has_factors(counter)) or counter.full_steps > 1:
        marks += _pips(steps, counter.full_steps, ink)
    marks.append(Shape(_BODY, stroke=mix(face, BLACK, 0.75), width=2))
    return Drawing((0, 0, 100, 100), marks)


def _has_factors(counter: Counter) -> bool:
    return any((*counter.attack, *counter.defence, counter.move, counter.range))


def _owners_counter(counter: Counter, steps: int, as_printed: bool) -> Drawing:
    """The picture, and across its foot the factors that count: on a dark stripe, or a pale one once reduced.

    A step that has no image of its own shows the last one, and has its factors even `as_printed`.
    """
    images, lost = images_of(counter.traits), counter.full_steps - steps
    marks: list[Mark] = [Picture(images[min(lost, len(images) - 1)], (0, 0, 100, 100), fit=True)]
    if _has_factors(counter) and not (as_printed and lost < len(images)):
        ground, ink = (_PALE, BLACK) if lost else (_DARK, WHITE)
        marks.append(Shape(rectangle(0, 65, 100, 35), fill=ground, stroke=BLACK, width=0.8))
        marks += _factors(counter, steps, ink)
    return Drawing((0, 0, 100, 100), marks)


@lru_cache(4096)
def _width(text: str) -> float:
    """Roughly, in bold sans-serif letters of size 1."""
    return sum(
        0.3 if c in " .,/-()Iijlt'" else 0.73 if c.isupper() else 0.38 if c in _SMALL else 0.57 for c in text
    )


@lru_cache(4096)
def _fit(text: str, room: float, size: float) -> float:
    return round(min(size, room / (_width(text) or 1)), 1)


def _label(label: str, ink: str) -> Lettering:
    """Left of the symbol: level if it is short enough, else reading upwards."""
    if (size := _fit(label, 21, 18)) >= 15:
        return Lettering(label, 14.5, 48 + size * 0.36, size, ink, bold=True)
    size = _fit(label, 43, 17)
    return Lettering(label, 14.5 + size * 0.34, 44, size, ink, bold=True, angle=-90)


def _factors(counter: Counter, steps: int, ink: str) -> Iterator[Shape | Lettering]:
    """Attack, defence and movement, or an HQ's range in brackets.

    A gun's range is raised after its attack. Mech movement is reversed out of a disc.
    """
    move, reach = str(counter.move), str(counter.range).translate(_RAISED) * (counter.range > 1)
    strength = f"{counter.attack_at(steps)}{reach}-{counter.defence_at(steps)}"
    largest, commands = 30, counter.kind == "hq" and counter.range > 0
    if commands:
        strength, largest = f"({counter.range})", 25
    if counter.mobility in ("foot", "leg") or not counter.move:
        text = f"{strength}{' ' if commands else '-'}{move}"
        size = _fit(text, 86, largest)
        yield Lettering(text, 50, 80.5 + size * 0.36, size, ink, bold=True)
        return
    size = _fit(strength, 58, largest)
    left = 50 - (_width(strength) * size + 30) / 2
    disc = left + _width(strength) * size + 17
    yield Lettering(strength, round(left, 1), 80.5 + size * 0.36, size, ink, anchor="start", bold=True)
    yield Shape(circle((disc, 80.5), 13.5), fill=ink)
    size = _fit(move, 22, 25)
    yield Lettering(move, round(disc, 1), 80.5 + size * 0.36, size, lettering(ink), bold=True)


@lru_cache(256)
def _pips(steps: int, full: int, ink: str) -> tuple[Shape, ...]:
    """One for each step: solid while the unit has it, hollow once it is lost."""
    pitch = min(11.5, 42 / full)
    pips = (circle((86, 46 + ((full - 1) / 2 - i) * pitch), round(pitch / 3, 1)) for i in range(full))
    return tuple(Shape(d, ink if i < steps else None, ink, 1.3) for i, d in enumerate(pips))
