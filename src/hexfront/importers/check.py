"""Everything that is wrong with a scenario's files, found in one reading."""

from dataclasses import dataclass, field
from pathlib import Path

from hexfront.engine.match import Match
from hexfront.engine.view import view_of
from hexfront.errors import HexfrontError, unknown
from hexfront.files.plain import Files, read_toml
from hexfront.files.problems import advising, collecting, complain
from hexfront.importers.advice import advice_on
from hexfront.importers.export import exported
from hexfront.scenario.folder import read_scenario_files
from hexfront.scenario.opening import built_in, find_scenario, game_of, owners_scenario
from hexfront.scenario.owners import with_owners_tables
from hexfront.scenario.scenario import Scenario, Settings

_ONLY_CHARTS = "This folder has only charts, for the referee: it has no map and no units"


@dataclass
class Report:
    """`scenario` is as much as could be read, and fit to play only if there are no `problems`.

    `advice` is about what would play, but hardly as its author means it to.
    """

    scenario: Scenario | None
    problems: list[str]
    advice: list[str] = field(default_factory=list)

    def readable(self) -> Scenario:
        """The editor can show a scenario with problems, but not one that cannot be read at all."""
        if self.scenario is None:
            raise HexfrontError(self.problems[-1] if self.problems else _ONLY_CHARTS)
        return self.scenario

    def playable(self) -> Scenario:
        if self.problems:
            more = f" (and {len(self.problems) - 1} more)" if len(self.problems) > 1 else ""
            raise HexfrontError(f"{self.problems[0]}{more}")
        return self.readable()


def check_scenario(name: str) -> Report:
    """A built-in one by its id, as it would be exported, or the one in a folder or its zip."""
    if name in built_in():
        return check_files(exported(find_scenario(name)))
    if not name or not Path(name).exists():
        raise unknown("scenario", name, built_in())
    return check_path(Path(name))


def check_path(path: Path) -> Report:
    files = None
    with advising() as advice, collecting() as problems:
        files = read_scenario_files(path)
    report = Report(None, []) if files is None else check_files(files)
    return Report(report.scenario, problems + report.problems, advice + report.advice)


def check_files(files: Files, start: bool = True) -> Report:
    """With `start`, the game's own rules judge the units and the set-up too."""
    scenario = None
    with advising() as advice, collecting() as problems:
        if is_charts_only(files):
            with_owners_tables(game_of(files), files)
        else:
            scenario = owners_scenario(files)
            if start:
                _try_to_start(scenario, problems)
                advice += [] if problems else advice_on(scenario)
    return Report(scenario, list(dict.fromkeys(problems)), advice)


def is_charts_only(files: Files) -> bool:
    """A folder for the referee needs no map and no units."""
    settings = read_toml(files, "scenario.toml", Settings)
    return not settings.map and not any(name.startswith(("map.", "units.", "hexes.")) for name in files)


def _try_to_start(scenario: Scenario, problems: list[str]) -> None:
    try:
        match = Match.start(scenario, seed=0)
        view_of(match, match.to_act)
    except (LookupError, ValueError, TypeError, AssertionError, AttributeError, ArithmeticError) as error:
        # The rules count on sound files, and what is unsound has most likely been reported.
        if not problems:
            complain(f"The game cannot start from these files ({type(error).__name__}: {error})")
        return
    if problems:
        return
    for side in scenario.sides:
        if not any(c.side == side and (c.hex or c.turn) for c in scenario.counters.values()):
            complain(
                f"{scenario.unit_sheet}: no {scenario.game.sides[side]} unit is on the map or due to arrive"
            )
    if match.state.result and not problems:
        complain(f"The game is over before anyone has a decision to take: {match.state.result.reason}")
