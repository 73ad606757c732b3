"""`selfplay` and `show`: games played by the computer, and saved games."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexfront.cli.output import PATH, check_place, json_flag, print_json, stoppable
from hexfront.errors import HexfrontError
from hexfront.lab.minder import PATIENCE

if TYPE_CHECKING:
    from hexfront.engine.match import Match
    from hexfront.lab.selfplay import PlaySummary

saved_game = click.argument("file", type=PATH, help="A saved game.")
scenario_argument = click.argument("scenario", help="A scenario's id or folder.")
players_option = click.option(
    "--players", default="greedy,greedy", help="One for each side, attacker first: a name, or mymodule:MyBot."
)
rule_option = click.option(
    "--option", multiple=True, help="An optional rule such as fog, or a handicap: handicap=german+3."
)
patience_option = click.option(
    "--patience",
    type=click.FloatRange(0),
    default=PATIENCE,
    help="The seconds that a bot of your own has for one answer; 0 for no limit.",
)


@click.command()
@scenario_argument
@players_option
@click.option("--seed", type=int, help="Makes the game repeatable.")
@click.option("--turns", type=click.IntRange(1), help="Stop when this many turns are complete.")
@click.option("--save", type=PATH, help="Save the game to this file.")
@rule_option
@patience_option
@json_flag
def selfplay(
    scenario: str,
    players: str,
    seed: int | None,
    turns: int | None,
    save: Path | None,
    option: tuple[str, ...],
    patience: float,
    json: bool,
) -> None:
    """Let the computer play both sides.

    --json gives a summary of the game.
    """
    from hexfront.api.bots import recruit
    from hexfront.engine.match import Match
    from hexfront.lab.selfplay import check_players, mishap, play_out
    from hexfront.record import savefile
    from hexfront.scenario.opening import find_scenario

    check_place(save)
    seated = [recruit(name.strip(), patience) for name in players.split(",")]
    match = Match.start(find_scenario(scenario), seed, option)
    check_players(match.scenario, seated)
    try:
        with stoppable():
            summary = play_out(match, seated, turns)
    except BaseException as error:
        if save:
            savefile.save(match, save)
            click.echo(f"The game so far is saved as {save}.", err=True)
        if isinstance(error, HexfrontError):
            raise HexfrontError(f"The game failed on {mishap(match, error)}") from None
        raise
    if save:
        savefile.save(match, save)
    print_summary(match, summary, json)


@click.command()
@saved_game
@json_flag
def show(file: Path, json: bool) -> None:
    """Say where a saved game stands.

    --json gives a summary of the game.
    """
    from hexfront.lab.selfplay import summarise
    from hexfront.record.savefile import load

    started = time.perf_counter()
    match = load(file)
    print_summary(match, summarise(match, time.perf_counter() - started), json)


def print_summary(match: Match, summary: PlaySummary, json: bool = False) -> None:
    if json:
        print_json(summary)
        return
    scenario, result, decision = match.scenario, match.state.result, match.decision
    click.echo(
        f"{scenario.title}, turn {summary.turn}{scenario.timeline.calendar.named(summary.turn, ' ({})')}"
    )
    if result:
        click.echo(result.reason)
    elif decision:
        click.echo(f"{scenario.game.sides[decision.side]} to act. {decision.prompt(match.position)}")
    work = f"{summary.decisions} decisions and {summary.combats} combats"
    click.echo(f"Score {summary.score}; {work}; {summary.seconds:.1f} s")
    objectives = {scenario.map.places.get(hex) for hex in scenario.objectives}
    if taken := [f"{place} {date}" for place, date in summary.captured.items() if place in objectives]:
        click.echo(f"Objectives taken: {', '.join(taken)}")
