"""A map as plain files: map.toml, hexes.csv and hexsides.csv."""

import re
from collections.abc import Collection
from functools import cache, lru_cache

from msgspec.structs import asdict, replace

from hexfront.board.grid import STEPS, Grid, Hex, ListedGrid
from hexfront.board.labels import Labels
from hexfront.board.map import Legend, Map
from hexfront.errors import HexfrontError, unknown
from hexfront.files import Files, located, plain_number, read_csv, read_toml, whole_number
from hexfront.problems import checked, complain

OFF_MAP = "off-map"
"""The terrain of a hex that keeps its label but is out of play."""


def read_map(
    files: Files, terrains: Collection[str] | None = None, features: Collection[str] | None = None
) -> Map:
    """`terrains` and `features` are the words allowed in a hex and on a hexside; None allows any."""
    legend = read_toml(files, "map.toml", Legend)
    for scan in legend.image:
        if f"images/{scan.file.lower()}" not in files:
            complain(f"map.toml: there is no file images/{scan.file}")
    if legend.grid.own_labels:
        legend = replace(legend, grid=_listed(files, legend.grid))
    grid, labels = legend.grid, Labels(legend.grid.labels())

    def label(text: str, among: Collection[Hex] | None = None) -> Hex:
        hex = labels.find(text)
        if hex is None or (among is not None and hex not in among):
            raise HexfrontError(f"{text[:40]!r} is not a hex of this map")
        return hex

    terrain: dict[Hex, frozenset[str]] = {}
    places: dict[Hex, str] = {}
    allowed = None if terrains is None else [*terrains, OFF_MAP]
    for where, row in read_csv(files, "hexes.csv", ("hex", "terrain")):
        words = _words(f"{where}, column terrain", row["terrain"], "terrain", allowed)
        with checked(f"{where}, column hex"):
            hex = label(row["hex"])
            if hex in terrain:
                raise HexfrontError(f"hex {hex} is listed twice")
            terrain[hex] = words
            if row.get("place"):
                places[hex] = row["place"]

    axial = cache(grid.axial)
    hexsides: dict[tuple[Hex, Hex], frozenset[str]] = {}
    for where, row in read_csv(files, "hexsides.csv", ("hex", "neighbour", "features")):
        found = _words(f"{where}, column features", row["features"], "hexside feature", features)
        ends = []
        for column in ("hex", "neighbour"):
            with checked(f"{where}, column {column}"):
                ends.append(label(row[column], terrain))
        if len(ends) == 2:
            a, b = sorted(ends)
            (aq, ar), (bq, br) = axial(a), axial(b)
            if (bq - aq, br - ar) in STEPS:
                hexsides[a, b] = hexsides[a, b] | found if (a, b) in hexsides else found
            else:
                complain(f"{where}, column neighbour: {a} and {b} do not touch")
    return Map(
        legend, {hex: words for hex, words in terrain.items() if OFF_MAP not in words}, hexsides, places
    )


def _listed(files: Files, grid: Grid) -> ListedGrid:
    names: dict[tuple[int, int], Hex] = {}
    seen: set[str] = set()
    for where, row in read_csv(files, "hexes.csv", ("hex", "column", "row")):
        hex = plain_number(row["hex"])
        with located(where):
            cell = whole_number(row["column"], "column"), whole_number(row["row"], "row")
            # A spreadsheet drops the leading zeros.
            hex = hex.zfill(grid.label_digits) if hex.isdecimal() else hex
            if not re.fullmatch(r"\w{1,40}", hex):
                raise HexfrontError(f"a label is one word of letters, digits and _, not {hex[:40]!r}")
            if not (1 <= cell[0] <= grid.columns and 1 <= cell[1] <= grid.rows):
                raise HexfrontError(f"hex {hex} lies outside the grid of map.toml")
            if cell in names or hex.lower() in seen:
                raise HexfrontError(f"hex {hex} has the label, or the column and row, of another")
        names[cell] = hex
        seen.add(hex.lower())
    return ListedGrid(**asdict(grid), cells={hex: cell for cell, hex in names.items()}, names=names)


def _words(where: str, cell: str, what: str, allowed: Collection[str] | None) -> frozenset[str]:
    words = cell.lower().replace(",", " ").split()
    if not words:
        complain(f"{where}: the {what} is missing")
    for word in words:
        if allowed is not None and word not in allowed:
            complain(f"{where}: {unknown(what, word, allowed)}")
    return _shared(*(word for word in words if allowed is None or word in allowed))


@lru_cache(maxsize=1024)
def _shared(*words: str) -> frozenset[str]:
    """A map has thousands of hexes, and a few dozen kinds."""
    return frozenset(words)
