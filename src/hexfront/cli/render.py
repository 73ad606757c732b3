"""The commands that draw a scenario or a saved game, and report on one."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexfront.cli.output import PATH, check_place, json_flag, print_json
from hexfront.errors import HexfrontError

if TYPE_CHECKING:
    from hexfront.engine.match import Match
    from hexfront.scenario.scenario import Scenario


@click.command()
@click.argument("source", help="A scenario's id or folder, or a saved game.")
@click.option("--out", type=PATH, required=True, help="The SVG file to write.")
@click.option("--no-counters", is_flag=True, help="Draw the bare map.")
@click.option("--side", help="Under fog of war, draw only what this side can see.")
def render(source: str, out: Path, no_counters: bool, side: str | None) -> None:
    """Draw the map as an SVG picture, with the counters, turn, score, control and supply.

    Without --side it shows both sides, even under fog of war.
    """
    from hexfront.art.table import table_svg
    from hexfront.files.plain import write_bytes
    from hexfront.record.savefile import load
    from hexfront.scenario.folder import is_scenario
    from hexfront.scenario.opening import built_in, find_scenario

    if out.suffix.lower() != ".svg":
        raise HexfrontError(f"The picture is an SVG file, so its name must end in .svg: {out}")
    path = Path(source)
    is_saved = source not in built_in() and not is_scenario(path) and (path.suffix or path.exists())
    match = load(path) if is_saved else None
    scenario = match.scenario if match else find_scenario(source)
    if side is not None:
        scenario.check_side(side)
    write_bytes(out, (table_svg(scenario, {}) if no_counters else _picture(scenario, match, side)).encode())
    click.echo(f"Wrote {out}.")


def _picture(scenario: Scenario, match: Match | None, side: str | None) -> str:
    from hexfront.art.table import table_svg
    from hexfront.engine.match import Match, opening_state
    from hexfront.reports.picture import picture_svg
    from hexfront.reports.situation import Situation, without_fog

    try:
        match = match or Match.start(scenario, seed=1)
    except HexfrontError as error:
        # An author wants to see a set-up most when the rules refuse it.
        click.echo(f"Only the counters are drawn, since the game cannot start: {error}", err=True)
        state = opening_state(scenario)
        return table_svg(
            scenario, {h: [(id, state.units[id].steps) for id in s] for h, s in state.stacks.items()}
        )
    return picture_svg(Situation(match.position if side else without_fog(match.position), side))


@click.command()
@click.argument("file", type=PATH, help="A saved game.")
@click.option("--turn", type=int, help="The turn to report. Without it, the latest.")
@click.option("--side", help="Under fog of war, whose report it is. Without it, an onlooker's.")
@click.option("--out", type=PATH, help="Write the after-action report of the whole game to this HTML file.")
@json_flag
def report(file: Path, turn: int | None, side: str | None, out: Path | None, json: bool) -> None:
    """Say what happened in a turn of a saved game, or write its after-action report.

    --json gives the same as `game.report` in Python.
    """
    from hexfront.record.savefile import load
    from hexfront.reports.after_action import save_after_action
    from hexfront.reports.turn import as_text, turn_report

    if out and (json or turn is not None):
        raise HexfrontError("--out writes a page about the whole game, so it takes neither --turn nor --json")
    check_place(out)
    match = load(file)
    if out:
        save_after_action(match, side, out)
        click.echo(f"Wrote {out}.")
    elif json:
        print_json(turn_report(match, side, turn))
    else:
        click.echo(as_text(turn_report(match, side, turn), match.scenario.game.sides))
