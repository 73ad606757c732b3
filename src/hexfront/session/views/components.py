"""What comes in the box: the map, counters, charts and rules of a scenario, as the page needs them."""

from functools import cache, partial
from typing import Literal

import msgspec

from hexfront.aid.charts import Chart, read_charts
from hexfront.aid.rulebook import Rule, read_rulebook
from hexfront.art.counters import draw_counter
from hexfront.art.drawing import FONTS, Drawing, Mark
from hexfront.art.map.map_art import draw_key, draw_map
from hexfront.board.grid import RADIUS, Hex
from hexfront.engine.match import rules_for
from hexfront.scenario.scenario import Scenario
from hexfront.scenario.units import Counter, images_of
from hexfront.session.views.terrain_chart import TerrainLine, terrain_chart


class SideShown(msgspec.Struct, frozen=True):
    name: str
    colour: str


class FormationShown(msgspec.Struct, frozen=True):
    name: str
    short: str
    side: str
    colour: str


class CounterShown(msgspec.Struct, frozen=True):
    """`faces`, `attack` and `defence` have one item a step, full strength first.

    Counters have most of their marks in common, so a face lists its own by their numbers in `counter_marks`.
    """

    name: str
    side: str
    formation: str
    attack: tuple[int, ...]
    defence: tuple[int, ...]
    move: float
    range: int
    mobility: str
    ratings: str
    faces: list[list[int]]


class Components(msgspec.Struct, frozen=True):
    """Nothing here is secret, or changes in play. `images` has the owner's art in use, as data URLs."""

    title: str
    summary: str
    credits: list[str]
    sides: dict[str, SideShown]
    turn_names: list[str]
    first_turn: int
    points_to_win: int
    objectives: dict[Hex, int]
    radius: float
    sideways: bool
    centres: dict[Hex, tuple[float, float]]
    places: dict[Hex, str]
    terrain: dict[Hex, list[str]]
    hexsides: list[tuple[Hex, Hex, list[str]]]
    counters: dict[str, CounterShown]
    counter_marks: list[Mark]
    formations: dict[str, FormationShown]
    rules: list[Rule]
    charts: list[Chart]
    terrain_chart: dict[Literal["hex", "hexside"], list[TerrainLine]]
    fonts: dict[str, str]
    key: dict[str, Drawing]
    map: Drawing
    images: dict[str, str]


def components_of(scenario: Scenario) -> Components:
    board, calendar = scenario.map, scenario.timeline.calendar
    hundredths = cache(partial(round, ndigits=2))
    centres = {hex: board.grid.centre(hex) for hex in board.hexes}
    marks: dict[Mark, int] = {}
    counters = {id: _counter(scenario, counter, marks) for id, counter in scenario.counters.items()}
    images = [f"images/{scan.file.lower()}" for scan in board.legend.image]
    images += [name for counter in scenario.counters.values() for name in images_of(counter.traits)]
    return Components(
        title=scenario.title,
        summary=scenario.settings.summary,
        credits=[*board.legend.credits, *scenario.settings.credits],
        sides={side: _side(scenario, side) for side in scenario.sides},
        turn_names=[calendar.name(turn) for turn in range(1, calendar.turns + 1)],
        first_turn=scenario.first_turn,
        points_to_win=scenario.settings.points_to_win,
        objectives=scenario.objectives,
        radius=RADIUS,
        sideways=board.grid.sideways,
        centres={hex: (hundredths(x), hundredths(y)) for hex, (x, y) in centres.items()},
        places=board.places,
        terrain={hex: sorted(words) for hex, words in board.terrain.items()},
        hexsides=[(*pair, sorted(words)) for pair, words in board.hexsides.items()],
        counters=counters,
        counter_marks=list(marks),
        formations={
            id: FormationShown(each.name, each.short or each.name, each.side, each.colour)
            for id, each in scenario.formations.items()
        },
        # A game saved under an earlier release lacks the rules and charts that have been added since.
        rules=scenario.game.shown_rules(
            (read_rulebook(scenario.game.data()) | scenario.rulebook).values(), scenario.files
        ),
        charts=list((read_charts(scenario.game.data()) | scenario.charts).values()),
        terrain_chart=terrain_chart(scenario),
        fonts=FONTS,
        key=draw_key(scenario),
        map=draw_map(scenario),
        images={name: scenario.files[name] for name in images},
    )


def _side(scenario: Scenario, side: str) -> SideShown:
    colours = (f.colour for f in scenario.formations.values() if f.side == side and f.colour)
    return SideShown(scenario.game.sides[side], next(colours, "#cccccc"))


def _counter(scenario: Scenario, counter: Counter, marks: dict[Mark, int]) -> CounterShown:
    faces = (draw_counter(scenario, counter, steps) for steps in range(counter.full_steps, 0, -1))
    return CounterShown(
        name=counter.name,
        side=counter.side,
        formation=scenario.formations[counter.formation].name,
        attack=counter.attack,
        defence=counter.defence,
        move=counter.move,
        range=counter.range,
        mobility=counter.mobility,
        ratings=rules_for(scenario).ratings(counter.id),
        faces=[[marks.setdefault(mark, len(marks)) for mark in face.marks] for face in faces],
    )
