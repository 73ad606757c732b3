"""What classic rules look for by name in a folder, and what in its settings cannot be meant."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from hexfront.aid.charts import Chart
from hexfront.errors import unknown
from hexfront.files.plain import Files
from hexfront.files.problems import advise, checked, complain, some
from hexfront.games.classic import ClassicBox
from hexfront.games.classic.aid.settings import FILE, Classic, read_settings
from hexfront.games.classic.aid.table import result_of, spelt_cell
from hexfront.scenario.chart_sheet import read_results_sheet
from hexfront.scenario.registry import GameBox
from hexfront.scenario.scenario import Scenario
from hexfront.scenario.terrain import mobilities_named
from hexfront.scenario.vocabulary import Reference, Vocabulary


def _read_chart(game: GameBox, files: Files, file: str, ours: Chart) -> Chart:
    assert isinstance(game, ClassicBox)
    combat = read_settings({FILE: game.written or game.data()[FILE]}).combat
    return read_results_sheet(files, file, ours, combat.table == "odds", partial(spelt_cell, combat))


def _audit(scenario: Scenario) -> None:
    settings = read_settings(scenario.files)
    if scenario.files["sequence.toml"] != scenario.game.data()["sequence.toml"]:
        complain(f"sequence.toml is not read under classic rules: give the phases in {FILE}")
    for where, what, words, known in _names(scenario, settings):
        for word in words:
            if word and word not in known:
                complain(f"{FILE}, {where}: {unknown(what, word, known)}")
    for code in settings.combat.results:
        with checked(f"{FILE}, combat.results.{code[:20]}"):
            result_of(settings.combat, code)
    for where, fault in _faults(scenario, settings):
        complain(f"{FILE}, {where}: {fault}")
    _audit_terrain(scenario)
    _audit_units(scenario, settings)
    for line in _advice(scenario, settings):
        advise(f"{FILE}, {line}")


def _names(scenario: Scenario, s: Classic) -> Iterator[tuple[str, str, Iterable[str], Collection[str]]]:
    """Where names stand, of what, which, and those that there are."""
    sides, terrain = s.sides, scenario.terrain.hex
    kinds = sorted({counter.kind for counter in scenario.counters.values()})
    mobilities = sorted({word for _, word in mobilities_named(scenario.terrain)})
    yield "moves_first", "side", [s.moves_first], sides
    yield "kind", "kind of unit", s.kind, kinds
    yield "stacking.terrain", "terrain", s.stacking.terrain, terrain
    yield "artillery.blocked_by", "terrain", s.artillery.blocked_by, terrain
    yield "victory.points_for_losses", "side", s.victory.points_for_losses, sides
    for number, phase in enumerate(s.phase, 1):
        yield f"phase.{number}.side", "side", [phase.side], sides
        yield f"phase.{number}.kinds", "kind of unit", phase.kinds, kinds
    for number, exit in enumerate(s.exit, 1):
        yield f"exit.{number}.side", "side", [exit.side or " "], sides
        yield f"exit.{number}.kinds", "kind of unit", exit.kinds, kinds
    for number, terms in enumerate(s.sudden_death, 1):
        yield f"sudden_death.{number}.side", "side", [terms.side or " "], sides
    for number, weather in enumerate(s.weather, 1):
        yield f"weather.{number}.movement", "mobility", weather.movement, mobilities
    if s.night:
        yield "night.movement", "mobility", s.night.movement, mobilities
    if s.rail:
        yield "rail.units", "side", s.rail.units, sides
        yield "rail.along", "hexside feature", [s.rail.along or " "], scenario.terrain.hexside
    if s.replacements:
        yield "replacements.points", "side", s.replacements.points, sides
        yield "replacements.kinds", "kind of unit", s.replacements.kinds, kinds


def _faults(scenario: Scenario, s: Classic) -> Iterator[tuple[str, str]]:
    """Settings that contradict each other, or that nothing would read."""
    played = {phase.does for phase in s.phase}
    for does, terms in (("supply", s.supply), ("replacements", s.replacements)):
        if terms and does not in played:
            yield does, f'it is never used: add a phase that does "{does}"'
        elif does in played and not terms:
            yield "phase", f"a {does} phase needs a [{does}] table"
    for side in s.sides:
        has_phase = any(phase.does == "reinforcements" and phase.side in ("", side) for phase in s.phase)
        late = [id for id, c in scenario.counters.items() if c.side == side and c.turn and not c.hex]
        if late and not has_phase:
            yield "phase", f'{some(late)} can never arrive: add a phase that does "reinforcements"'
    for number, phase in enumerate(s.phase, 1):
        if phase.kinds and phase.does not in ("movement", "combat"):
            yield f"phase.{number}.kinds", "only a movement or a combat phase is for some kinds"
        if phase.allowance != 1 and phase.does != "movement":
            yield f"phase.{number}.allowance", "only a movement phase has one"
    if s.combat.mandatory and s.combat.below_table == "forbidden":
        yield "combat.below_table", "in mandatory combat an attack cannot be forbidden"
    if s.victory.needs_supply and not s.supply:
        yield "victory.needs_supply", "it needs a [supply] table"
    if s.victory.decisive and (s.victory.substantial or 0) >= s.victory.decisive:
        yield "victory.decisive", "it must be more than substantial"
    if s.night and not s.night.turns:
        yield "night.turns", "say which turns are night"
    for number, sudden in enumerate(s.sudden_death, 1):
        if not (sudden.holds or sudden.losses or sudden.exits):
            yield f"sudden_death.{number}", "it needs holds, losses or exits"
        if sudden.exits and not any(exit.side == sudden.side for exit in s.exit):
            yield f"sudden_death.{number}.exits", "the side has no exit"
    tightest = min([s.stacking.limit, *s.stacking.terrain.values()])
    for word, kind in s.kind.items():
        if kind.stacking > tightest:
            yield f"kind.{word}.stacking", f"one such unit must fit in any hex, and some hold only {tightest}"


def _advice(scenario: Scenario, s: Classic) -> Iterator[str]:
    skies = [(f"weather.{number}", weather) for number, weather in enumerate(s.weather, 1)]
    for where, sky in [*skies, *([("night", s.night)] if s.night else [])]:
        if late := [str(turn) for turn in sky.turns if turn > scenario.turns]:
            yield f"{where}.turns: the game ends before turn {late[0]}"
    turns, rolls = range(scenario.first_turn, scenario.turns + 1), range(1, 7)
    seen = {s.weather_on(turn, roll) for turn in turns for roll in rolls}
    for number, weather in enumerate(s.weather):
        if number not in seen:
            yield f"weather.{number + 1}: {weather.name} never comes"
    if s.zones.control == "cost" and not (s.zones.enter or s.zones.leave):
        yield "zones: they cost nothing, for neither enter nor leave is given"
    for side, name in s.sides.items():
        if not any(phase.does == "movement" and phase.side in ("", side) for phase in s.phase):
            yield f"phase: the {name} side never moves"


def _audit_terrain(scenario: Scenario) -> None:
    """The mobilities are those that some hex has a cost for."""
    chart = scenario.terrain
    known = sorted({word for line in chart.hex.values() for word in line.cost})
    for where, word in mobilities_named(chart):
        if word not in known:
            complain(f"terrain.toml, {where}: {unknown('mobility', word, known)}")
    used = {counter.mobility for counter in scenario.counters.values()}
    for word, line in chart.hex.items():
        if line.protects and line.protects not in scenario.sides:
            complain(f"terrain.toml, hex.{word}: {unknown('side', line.protects, scenario.sides)}")
        if line.line:
            complain(f"terrain.toml, hex.{word}: classic rules have one line of odds, so give a shift")
        if line.cost and (free := [m for m in known if m in used and m not in (*line.cost, *line.bars)]):
            advise(f"terrain.toml, hex.{word}: it has no cost for {free[0]}, which crosses it as open ground")
    for id, counter in scenario.counters.items():
        if counter.mobility not in known:
            error = unknown("mobility", counter.mobility, known)
            complain(f"{scenario.unit_sheet}, unit {id}: {error}. terrain.toml gives it no cost")


def _audit_units(scenario: Scenario, settings: Classic) -> None:
    for id, counter in scenario.counters.items():
        where = f"{scenario.unit_sheet}, unit {id}"
        if not counter.hex and not (counter.turn and counter.entry):
            complain(f"{where}: it needs a hex, or a turn and an entry point")
        lines = scenario.terrain.in_hex(scenario.map.terrain[counter.hex]) if counter.hex else []
        if any(line.barred or counter.mobility in line.bars for line in lines):
            complain(f"{where}: it starts in {counter.hex}, which it could not enter")
    if not (settings.supply or settings.replacements):
        return
    for side, name in settings.sides.items():
        if not scenario.sources[side]:
            advise(f"The {name} side has no supply source")


def _scores_otherwise(scenario: Scenario) -> bool:
    settings = read_settings(scenario.files)
    return bool(settings.exit or settings.victory.points_for_losses)


_SIDES = ("moves_first", "phase.*.side", "exit.*.side", "sudden_death.*.side", "rail.units.#")
_MORE_SIDES = ("replacements.points.#", "victory.points_for_losses.#")

VOCABULARY = Vocabulary(
    columns=(),
    regions=(),
    tallies=(),
    files=(),
    references=(
        *(Reference(FILE, path, "side") for path in (*_SIDES, *_MORE_SIDES)),
        *(Reference(FILE, path, "terrain") for path in ("stacking.terrain.#", "artillery.blocked_by.*")),
        Reference(FILE, "rail.along", "hexside feature"),
    ),
    settings=lambda: {FILE: Classic},
    scores_otherwise=_scores_otherwise,
    needs_sources=False,
    read_chart=_read_chart,
    audit=_audit,
)
