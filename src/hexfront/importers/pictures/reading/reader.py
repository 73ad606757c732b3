"""Reading a whole map from the owner's examples."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from hexfront.importers.pictures.kinds import Example, Found, Kind
from hexfront.importers.pictures.pixels import Array
from hexfront.importers.pictures.reading import terrain
from hexfront.importers.pictures.reading.lines import lines
from hexfront.importers.pictures.reading.survey import Survey

_Place = tuple[str, str]


def read_map(
    survey: Survey, kinds: Sequence[Kind], examples: Sequence[Example]
) -> tuple[list[Found], dict[str, list[str]]]:
    """Every hex and every hexside, and the words that were looked for as `terrain` and as `features`."""
    families: dict[tuple[str, str], list[str]] = defaultdict(list)
    for kind in sorted(kinds, key=lambda kind: kind.lies != "ground"):
        families[kind.lies, kind.family].append(kind.word)
    hexes = [(hex, "") for hex in survey.hexes]
    words: dict[_Place, list[str]] = {place: [] for place in (*hexes, *survey.sides)}
    sought: dict[str, list[str]] = {"terrain": [], "features": []}
    doubts, wet = dict.fromkeys(words, 0.0), np.zeros(len(survey.sides), int)
    under, covers = np.ones((len(hexes), 1), bool), np.zeros((len(hexes), 0), bool)
    shown: list[int] = []
    for (lies, _), family in families.items():
        places = hexes if lies in ("ground", "on top") else survey.sides
        choices = family if lies == "ground" else ["", *family]
        known = dict(_known(examples, {place: i for i, place in enumerate(places)}, choices))
        # One kind of ground alone would be found everywhere.
        if len(set(known.values()) | ({0} if lies != "ground" else set())) < 2:
            continue
        if lies == "ground":
            chances = terrain.ground(survey, known, len(choices))
        elif lies == "on top":
            chances = terrain.on_top(survey, known, len(choices), np.hstack([under, covers]))
        else:
            chances = lines(survey, known, len(choices), lies == "along", wet)
        chances[list(known)] = np.eye(len(choices))[list(known.values())]
        is_chosen = np.eye(len(choices), dtype=bool)[chances.argmax(1)]
        if lies == "ground":
            under, shown = is_chosen, list(known)
            barred = np.isin(family, [kind.word for kind in kinds if kind.barred and kind.lies == "ground"])
            wet = under[:, barred].any(1)[survey.ends].sum(1)
        elif lies == "on top":
            covers = np.hstack([covers, is_chosen[:, 1:]])
        sought["terrain" if places is hexes else "features"] += family
        for place, best, doubt in zip(places, chances.argmax(1), _doubts(chances), strict=True):
            words[place] += [choices[best]] if choices[best] else []
            doubts[place] = max(doubts[place], float(doubt))
    if shown:
        for place, doubt in zip(hexes, terrain.strangeness(survey, shown, covers.sum(1) == 0), strict=True):
            doubts[place] = max(doubts[place], float(doubt))
    return [Found(*place, found, round(doubts[place], 4)) for place, found in words.items()], sought


def _known(
    examples: Sequence[Example], places: Mapping[_Place, int], choices: list[str]
) -> Iterator[tuple[int, int]]:
    for example in examples:
        a, b = example.hex, example.neighbour
        if (place := places.get((a, b), places.get((b, a)))) is None:
            continue
        if has := [word for word in example.has.split() if word in choices]:
            yield place, choices.index(has[0])
        elif not choices[0] and set(example.lacks.split()) & set(choices):
            yield place, 0


def _doubts(chances: Array) -> Array:
    second, first = np.sort(chances)[:, -2:].T
    doubts: Array = second / first
    return doubts
