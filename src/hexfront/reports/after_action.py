"""The after-action report: a whole game as one HTML page that needs nothing else."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from hexfront.art.map.map_art import draw_map
from hexfront.art.svg import to_svg
from hexfront.board.grid import Hex, Point
from hexfront.engine.handicap import option_words
from hexfront.engine.match import Match
from hexfront.errors import HexfrontError
from hexfront.files.plain import write_bytes
from hexfront.reports.events import Period
from hexfront.reports.front import Land
from hexfront.reports.graphs import graph
from hexfront.reports.lines import grouped, where
from hexfront.reports.pages import page
from hexfront.reports.picture import standing
from hexfront.reports.situation import Situation, situation_at
from hexfront.reports.turn import Report, report_of, turns_of
from hexfront.scenario.pictures import for_others

_WIDE = 800
"""About how many pixels of the screen the map is given, for marks that keep their size on any map."""


class Stage(NamedTuple):
    """The map at the set-up or at the end of a turn, as SVG path data. `troops` is by side."""

    title: str
    score: int
    report: Report | None
    ground: str
    front: str
    troops: list[str]
    cut_off: str
    combats: str
    objectives: list[str]


class Losses(NamedTuple):
    """A formation's: the `strength` in steps that it brought, and the `steps` and `units` lost."""

    name: str
    steps: int
    strength: int
    units: list[str]


class Pocket(NamedTuple):
    """The units of one formation that were cut off, from the end of one turn to the end of another."""

    side: str
    name: str
    where: str
    first: int
    last: int
    units: list[str]
    fate: str


def after_action(match: Match, side: str | None, players: Mapping[str, str] = {}) -> str:
    """As a side has seen the game, or with None an onlooker. `players` has their names, by side."""
    scenario = match.scenario
    if side is not None:
        scenario.check_side(side)
    start = situation_at(match, 0, side)
    turns = dict(turns_of(match, start))
    periods, names = list(turns.values()), scenario.game.sides
    end, land = periods[-1].end if periods else start, Land(scenario)
    # The file is made to be passed on, and an owner's pictures may be a publisher's.
    shareable = for_others(scenario)
    bare_map = draw_map(shareable)
    stages = [_stage(land, start, None, None)]
    for turn, period in turns.items():
        report = report_of(period, turn, is_over=turn < end.turn or bool(match.state.result))
        stages.append(_stage(land, period.end, period, report))
    # A turn in which nobody had anything to decide stands as the one before it.
    played = range(scenario.first_turn, max(turns, default=scenario.first_turn) + 1)
    scores = [
        next((turns[t].end.score for t in reversed(turns) if t <= turn), start.score) for turn in played
    ]
    lost = {
        name: [[*accumulate(turns[turn].steps_lost(id) if turn in turns else 0 for turn in played)]]
        for id, name in names.items()
    }
    pixel = max(bare_map.box[2], bare_map.box[3]) / _WIDE
    return page(
        "hexfront.reports",
        "after_action.html",
        scenario=scenario,
        names=names,
        players=players,
        options=[option_words(scenario.game, match.rules.options, each) for each in sorted(match.options)],
        is_over=bool(match.state.result),
        turn=end.turn,
        standing=standing(end),
        fogged=end.position.fog,
        viewer=side,
        map=to_svg(bare_map, images=shareable.files),
        box=bare_map.box,
        pixel=pixel,
        labels=_labels(end, pixel),
        centre=scenario.map.grid.centre,
        stages=stages,
        score=graph(scenario.first_turn, {"Score": [scores]}, scenario.settings.points_to_win),
        lost=graph(scenario.first_turn, lost),
        objectives=_changes_of_hands(turns),
        losses={id: _losses(start, periods, id) for id in names},
        pockets=sorted(_pockets(turns), key=lambda pocket: (-len(pocket.units), pocket.first)),
        date=scenario.timeline.calendar.title,
        named=scenario.timeline.calendar.named,
    )


def save_after_action(match: Match, side: str | None, path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise HexfrontError(f"The report is a web page, so its name must end in .html: {path}")
    write_bytes(path, after_action(match, side).encode())


def file_name(match: Match) -> str:
    return re.sub(r"[^\w-]", "-", f"{match.scenario.id}-turn-{match.state.turn}") + ".html"


def _stage(land: Land, now: Situation, period: Period | None, report: Report | None) -> Stage:
    scenario = now.scenario

    def dots(hexes: Iterable[Hex]) -> str:
        return "".join("M{:.0f} {:.0f}h0".format(*scenario.map.grid.centre(hex)) for hex in sorted({*hexes}))

    held = land.of_first_side(now)
    troops = grouped(now.units, lambda id: scenario.counters[id].side)
    return Stage(
        title=report.title if report else now.position.say("report.set-up"),
        score=now.score,
        report=report,
        ground=land.area(held),
        front=land.front(held),
        troops=[dots(now.units[id].hex for id in troops[side]) for side in scenario.sides],
        cut_off=dots(now.units[id].hex for id in now.cut_off),
        combats=dots(combat.hex for combat in period.combats) if period else "",
        objectives=[dots(h for h in scenario.objectives if now.control.get(h) == s) for s in scenario.sides],
    )


def _labels(now: Situation, pixel: float) -> list[tuple[str, Point]]:
    """The objectives' names, the dearest first, as far as there is room. A small map's own can be read."""
    board, objectives = now.scenario.map, now.scenario.objectives
    found: list[tuple[str, Point]] = []
    for hex in sorted(objectives.keys() & board.places, key=lambda hex: (-objectives[hex], hex)):
        name, (x, y) = board.places[hex], board.grid.centre(hex)
        if pixel > 2 and all(
            abs(x - a) > 3.8 * pixel * (len(name) + len(other)) or abs(y - b) > 15 * pixel
            for other, (a, b) in found
        ):
            found.append((name, (x, y)))
    return found


def _changes_of_hands(turns: Mapping[int, Period]) -> dict[Hex, list[tuple[int, str, str]]]:
    """Of each objective that fell, the first to fall first: the turn, the side and the formation."""
    found: dict[Hex, list[tuple[int, str, str]]] = {}
    for turn, period in turns.items():
        end = period.end
        for side, hex, unit in period.captures:
            if hex in end.scenario.objectives:
                formation = end.formation_name(end.formation_of[unit]) if unit else ""
                found.setdefault(hex, []).append((turn, side, formation))
    return found


def _losses(start: Situation, periods: Sequence[Period], side: str) -> list[Losses]:
    """The heaviest first. A unit is counted with the formation that it began in."""
    counters, strength = start.scenario.counters, Counter[str]()
    for id, counter in counters.items():
        strength[start.formation_of[id]] += counter.steps
    suffered = (loss for period in periods for loss in period.losses if counters[loss.unit].side == side)
    found = [
        Losses(
            start.formation_name(formation),
            sum(loss.steps for loss in its),
            strength[formation],
            [counters[loss.unit].name for loss in its if loss.eliminated],
        )
        for formation, its in grouped(suffered, lambda loss: start.formation_of[loss.unit]).items()
    ]
    return sorted(found, key=lambda losses: -losses.steps)


def _pockets(turns: Mapping[int, Period]) -> Iterator[Pocket]:
    """A formation's pocket lasts while any of its units is cut off at the end of each turn."""
    spells: dict[str, list[tuple[int, Situation, list[str]]]] = {}
    now = None
    for turn, period in turns.items():
        now = period.end
        cut_off = dict(grouped(now.cut_off, now.formation_of.__getitem__))
        for formation in sorted(spells.keys() - cut_off.keys()):
            yield _pocket(formation, spells.pop(formation), now, turns)
        for formation, units in cut_off.items():
            spells.setdefault(formation, []).append((turn, now, units))
    for formation, spell in spells.items():
        assert now is not None
        yield _pocket(formation, spell, now, turns)


def _pocket(
    formation: str,
    spell: list[tuple[int, Situation, list[str]]],
    after: Situation,
    turns: Mapping[int, Period],
) -> Pocket:
    scenario, message = after.scenario, after.position.message
    _, worst, most = max(spell, key=lambda each: len(each[2]))
    units = list(dict.fromkeys(unit for _, _, its in spell for unit in its))
    ends = [situation for _, situation, _ in spell]
    dead = {
        loss.unit
        for period in turns.values()
        if period.start in ends
        for loss in period.losses
        if loss.eliminated and loss.unit in period.start.cut_off
    }

    def fate(unit: str) -> str:
        if unit in dead:
            return "eliminated"
        if unit in after.cut_off:
            return "still-cut-off"
        is_hidden = after.position.state.units[unit].hex and unit not in after.units
        return "unknown" if is_hidden else "free"

    fates = [
        message(f"report.fate.{what}", count=count) for what, count in Counter(map(fate, units)).most_common()
    ]
    return Pocket(
        scenario.formations[formation].side,
        worst.formation_name(formation),
        str(where(worst, [worst.units[unit].hex for unit in most])),
        spell[0][0],
        spell[-1][0],
        [scenario.counters[unit].name for unit in units],
        str(message("report.summary", parts=fates)),
    )
