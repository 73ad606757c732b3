"""A batch as one HTML page that needs nothing else."""

import datetime
from collections.abc import Mapping, Sequence

import numpy as np

from hexfront.lab.batch import Batch
from hexfront.lab.findings import Pairs, findings
from hexfront.lab.trial import Failed, Played
from hexfront.reports.front import Land
from hexfront.reports.graphs import graph
from hexfront.reports.lines import grouped
from hexfront.reports.pages import page
from hexfront.scenario.scenario import Scenario


def report_page(
    batch: Batch, games: Sequence[Played], failed: Mapping[str, Failed], pairs: Pairs | None, map_svg: str
) -> str:
    """`failed` is by the name of the save, and `map_svg` is the bare map in the grid's pixels."""
    scenario, first = batch.scenario, batch.scenario.first_turn
    names, found = scenario.game.sides, findings(scenario, games)
    places = {scenario.map.places.get(hex): hex for hex in scenario.objectives}
    return page(
        "hexfront.lab",
        "report.html",
        batch=batch,
        scenario=scenario,
        names=names,
        games=games,
        failed=failed,
        pairs=pairs,
        found=found,
        day=day,
        score=games
        and graph(first, {"Score": [game.scores for game in games]}, scenario.settings.points_to_win),
        losses=games and graph(first, {names[s]: [game.losses[s] for game in games] for s in names}),
        open_map=map_svg.rstrip().removesuffix("</svg>"),
        front=games and _front(scenario, games),
        centres={place: scenario.map.grid.centre(places[place]) for place in found.falls},
    )


def day(iso: str | None) -> str:
    if iso is None:
        return "–"
    if iso.startswith("turn"):
        return iso
    date = datetime.date.fromisoformat(iso)
    return f"{date.day} {date:%b}"


def _front(scenario: Scenario, games: Sequence[Played]) -> tuple[dict[float, str], str]:
    """SVG paths: the land by how often the first side ends with it, and the median front."""
    land, index = Land(scenario), scenario.map.index
    shares = np.mean([[mark == "1" for mark in game.ground] for game in games], axis=0)
    shades = grouped(land.hexes, lambda hex: round(float(shares[index[hex]]), 1))
    areas = {shade: land.area({*hexes}) for shade, hexes in shades.items() if shade}
    return areas, land.front({hex for hex in land.hexes if shares[index[hex]] >= 0.5})
