"""The command that plays many games and says what they show."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexfront.cli.output import PATH, check_place, json_flag, print_json, print_table, stoppable
from hexfront.cli.play import patience_option, players_option, rule_option, scenario_argument
from hexfront.errors import HexfrontError
from hexfront.files.plain import write_bytes

if TYPE_CHECKING:
    from hexfront.lab.batch import Batch, Journal
    from hexfront.lab.findings import Findings, Pairs
    from hexfront.lab.trial import Failed, Tried

MAX_GAMES = 100_000
MAX_WORKERS = 1024


@click.command()
@scenario_argument
@players_option
@click.option("--games", type=click.IntRange(1, MAX_GAMES), default=100, help="How many seeds to play.")
@click.option("--seed", default=1, help="The first game's seed; each game takes the next.")
@click.option("--swap", is_flag=True, help="Play each seed again with the sides swapped.")
@rule_option
@click.option(
    "--workers",
    type=click.IntRange(1, MAX_WORKERS),
    show_default="all cores",
    help="How many processes play.",
)
@click.option("--scheduler", help="A Dask scheduler's address, to play there.")
@click.option("--report", type=PATH, help="Write an HTML report to this file.")
@patience_option
@json_flag
def simulate(
    scenario: str,
    players: str,
    games: int,
    seed: int,
    swap: bool,
    option: tuple[str, ...],
    workers: int | None,
    scheduler: str | None,
    report: Path | None,
    patience: float,
    json: bool,
) -> None:
    """Let the computer play many games. A run that is interrupted goes on when it is given again.

    A game that fails is saved as failed-SEED.hexfront, and the exit status is then 1. Only a bot that runs
    out of time stops the run, since every other game might wait as long.

    --json gives the `scenario` and `players`, a summary of each finished game in `games`, and their
    `seeds`. It has the findings `wins`, `grades`, `falls` and `milestones`, and `failed`, a list of `{seed,
    players, error, save}`. Those leave out the games of --swap, which adds their summaries as `swapped`,
    and `pairs`.
    """
    from platformdirs import user_cache_path

    from hexfront.api.bots import recruit
    from hexfront.lab.batch import Batch, Journal
    from hexfront.lab.findings import findings, pairs
    from hexfront.lab.trial import Failed, Played
    from hexfront.lab.workers import RESUME
    from hexfront.scenario.opening import find_scenario

    check_place(report)
    if workers and scheduler:
        raise HexfrontError("Give --workers or --scheduler, not both: a cluster has its own workers")
    names = tuple(name.strip() for name in players.split(","))
    recruiter = partial(recruit, patience=patience)
    batch = Batch(find_scenario(scenario), names, games, seed, recruiter, option, swap)
    journal = Journal(user_cache_path("hexfront") / "batches" / f"{batch.fingerprint()}.jsonl")
    outcomes = _run(batch, journal, workers, scheduler)
    played = [game for game in outcomes if isinstance(game, Played) and game.trial.players == names]
    swapped = [game for game in outcomes if isinstance(game, Played) and game.trial.players != names]
    failed = {_keep(batch, game, report): game for game in outcomes if isinstance(game, Failed)}
    found, compared = findings(batch.scenario, played), pairs(played, swapped) if swap else None
    if report:
        from hexfront.art.table import table_svg
        from hexfront.lab.report import report_page

        write_bytes(
            report, report_page(batch, played, failed, compared, table_svg(batch.scenario, {})).encode()
        )
    if json:
        results = {
            "scenario": batch.scenario.id,
            "players": names,
            "games": [game.summary for game in played],
            "seeds": [game.trial.seed for game in played],
            "wins": found.wins,
            "grades": found.grades,
            "falls": found.falls,
            "milestones": found.milestones,
            "failed": [
                {"seed": game.trial.seed, "players": game.trial.players, "error": game.error, "save": save}
                for save, game in failed.items()
            ],
        }
        print_json(results | ({"swapped": [g.summary for g in swapped], "pairs": compared} if swap else {}))
    else:
        _print(batch, found, compared)
        if swap:
            click.echo(f"With the sides swapped, mean score {findings(batch.scenario, swapped).mean_score}")
    unplayed = len(batch.trials) - len(outcomes)
    if not unplayed:
        journal.path.unlink(missing_ok=True)
    for save, game in failed.items():
        click.echo(f"Seed {game.trial.seed} failed on {game.error} (saved as {save})", err=True)
    if unplayed:
        raise HexfrontError(f"Stopped by a bot that gave no answer, with {unplayed} still to play. {RESUME}")
    if failed:
        raise HexfrontError(f"{len(failed)} of {len(outcomes)} games failed")


def _run(batch: Batch, journal: Journal, workers: int | None, scheduler: str | None) -> list[Tried]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from hexfront.lab.batch import run
    from hexfront.lab.workers import RESUME

    total, kept, console = len(batch.trials), len(journal.read()), Console(stderr=True)
    if kept:
        click.echo(f"Resuming: {kept} of {total} games are already played.", err=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # With no thread of its own to refresh it, the bar leaves the workers free to fork.
    bar = Progress(
        *columns, console=console, auto_refresh=False, transient=True, disable=not console.is_terminal
    )
    try:
        with stoppable(), bar:
            task = bar.add_task("Playing", total=total, completed=kept)
            return run(batch, journal, workers, scheduler, lambda: bar.update(task, advance=1, refresh=True))
    except (KeyboardInterrupt, SystemExit):
        click.echo(f"Stopped. {RESUME}", err=True)
        raise


def _keep(batch: Batch, game: Failed, report: Path | None) -> str:
    """Write a failed game's save beside the report, or else here."""
    from hexfront.record.savefile import SUFFIX

    swapped = "-swapped" * (game.trial.players != batch.players)
    path = (report.parent if report else Path()) / f"failed-{game.trial.seed}{swapped}{SUFFIX}"
    write_bytes(path, game.save)
    return str(path)


def _print(batch: Batch, found: Findings, compared: Pairs | None) -> None:
    from hexfront.lab.milestones import CUT_OFF
    from hexfront.lab.report import day

    names = batch.scenario.game.sides
    click.echo(f"{batch.scenario.title}: {' against '.join(batch.players)}")
    if found.mean_score is None:
        return
    for result, share in found.wins.items():
        grades = "".join(f"; {count} {grade}" for grade, count in found.grades.get(result, {}).items())
        click.echo(f"{names[result] + ' wins' if result in names else 'Draws'}: {share}{grades}")
    longest = ", ".join(f"{names[side]} {seconds:.1f} s" for side, seconds in found.thinking.items())
    click.echo(f"Mean score {found.mean_score}. Longest turn, in processor time: {longest}")
    told = {
        name: fall for name, fall in found.milestones.items() if fall.median or not name.endswith(CUT_OFF)
    }
    rows = [
        [name, f"{fall.taken.count} of {fall.taken.of}", day(fall.median)]
        for name, fall in (*found.falls.items(), *told.items())
    ]
    print_table(["Objective taken, or milestone", "Games", "Median date"], rows)
    if compared:
        click.echo(
            f"Pairs in which {batch.players[0]} does better: {compared.better}; equal: {compared.equal}"
        )
