"""`selfplay`, `show` and `verify`: games played by the computer, and saved games."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hexfront.cli.output import JsonFlag, check_place, print_json
from hexfront.files import located

if TYPE_CHECKING:
    from hexfront.engine.match import Match
    from hexfront.lab.selfplay import Summary

SavedGame = Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")]


def register(app: typer.Typer) -> None:
    for command in (selfplay, show, verify):
        app.command()(command)


def selfplay(
    scenario: Annotated[str, typer.Argument(help="A scenario's id or folder.")],
    players: Annotated[str, typer.Option(help="One for each side, attacker first.")] = "greedy,greedy",
    seed: Annotated[int | None, typer.Option(help="Makes the game repeatable.")] = None,
    turns: Annotated[int | None, typer.Option(min=1, help="Stop when this many turns are complete.")] = None,
    save: Annotated[Path | None, typer.Option(help="Save the game to this file.")] = None,
    option: Annotated[list[str] | None, typer.Option(help="An optional rule, such as fog.")] = None,
    json: JsonFlag = False,
) -> None:
    """Let the computer play both sides."""
    from hexfront.bots import recruit
    from hexfront.engine import savefile
    from hexfront.engine.match import Match
    from hexfront.engine.scenario import find_scenario
    from hexfront.lab.selfplay import play_out

    check_place(save)
    seated = [recruit(name.strip()) for name in players.split(",")]
    match = Match.start(find_scenario(scenario), seed, option or ())
    summary = play_out(match, seated, turns)
    if save:
        savefile.save(match, save)
    _report(match, summary, json)


def show(file: SavedGame, json: JsonFlag = False) -> None:
    """Say where a saved game stands."""
    from hexfront.engine.savefile import load
    from hexfront.lab.selfplay import summarise

    started = time.perf_counter()
    match = load(file)
    _report(match, summarise(match, time.perf_counter() - started), json)


def verify(file: SavedGame, json: JsonFlag = False) -> None:
    """Check every roll and every action of a saved game."""
    from hexfront.engine import verify as audit
    from hexfront.engine.savefile import load
    from hexfront.lab.selfplay import summarise

    started = time.perf_counter()
    match = load(file)
    with located(str(file)):
        verdict = audit.verify(match)
    _report(match, summarise(match, time.perf_counter() - started), json)
    typer.echo(
        f"Verified: {verdict.rolls} rolls, and {verdict.rerun} actions run through the rules again.", err=json
    )
    if corrections := sum(entry.kind == "correction" for entry in match.entries()):
        typer.echo(f"Corrections to the position, which no rule checks: {corrections}.", err=json)
    if replayed := verdict.actions - verdict.rerun - corrections:
        typer.echo(
            f"{replayed} actions were not taken under this revision of the rules:"
            " only their dice and their replay were checked.",
            err=json,
        )


def _report(match: Match, summary: Summary, json: bool) -> None:
    if json:
        print_json(summary)
        return
    scenario, result, decision = match.scenario, match.state.result, match.decision
    typer.echo(f"{scenario.title}, turn {summary.turn} ({scenario.timeline.calendar.name(summary.turn)})")
    if result:
        typer.echo(result.reason)
    elif decision:
        typer.echo(f"{scenario.game.sides[decision.side]} to act. {decision.prompt(match.position)}")
    work = f"{summary.decisions} decisions and {summary.combats} combats"
    typer.echo(f"Score {summary.score}; {work}; {summary.seconds:.1f} s")
    objectives = {scenario.map.places.get(hex) for hex in scenario.objectives}
    if taken := [f"{place} {date}" for place, date in summary.captured.items() if place in objectives]:
        typer.echo(f"Objectives taken: {', '.join(taken)}")
