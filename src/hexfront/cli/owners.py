"""`export`, `check` and `import vassal`: bringing your own copy of a game."""

from pathlib import Path
from typing import Annotated

import typer

from hexfront.cli.output import JsonFlag, print_json
from hexfront.errors import HexfrontError
from hexfront.files import Files
from hexfront.problems import checked, collecting

Out = Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder, or a name that ends in .zip.")]


def register(app: typer.Typer) -> None:
    app.command()(export)
    app.command()(check)
    sources = typer.Typer(help="Make a scenario folder from another program's files.")
    sources.command()(vassal)
    app.add_typer(sources, name="import")


def export(
    scenario: Annotated[str, typer.Argument(help="A scenario's id, folder or zip.")], out: Out
) -> None:
    """Write a scenario as plain files to edit: settings, map, units, charts and timeline."""
    from hexfront.engine.folder import write_scenario_files
    from hexfront.engine.scenario import find_scenario
    from hexfront.importers.export import exported

    found = find_scenario(scenario)
    write_scenario_files(files := exported(found), out)
    typer.echo(f"Wrote {found.title} to {out}: {len(files)} files.")


def check(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A scenario's folder or zip.")],
    json: JsonFlag = False,
) -> None:
    """List every problem in a scenario's files."""
    from hexfront.importers.check import check_path

    report = check_path(folder)
    if report.scenario:
        report.problems += _problems_of_art(report.scenario.files)
    if json:
        print_json({"problems": report.problems, "advice": report.advice})
    elif report.problems:
        typer.echo("\n".join(report.problems))
    elif scenario := report.scenario:
        size = f"{len(scenario.map.hexes)} hexes, {len(scenario.counters)} units"
        typer.echo(f"{scenario.title} has no problems: {size}.")
        if own := [chart.title for chart in scenario.charts.values() if chart.source == "owner"]:
            typer.echo(f"The owner's charts: {', '.join(own)}.")
        for advice in report.advice:
            typer.echo(f"Note: {advice}.")
    else:
        typer.echo("The charts have no problems. With no map and no units, the folder is for the referee.")
    if count := len(report.problems):
        raise HexfrontError(f"{folder} has {count} problem{'s' * (count > 1)}")


def _problems_of_art(files: Files) -> list[str]:
    from hexfront.art.sheet import read_shapes
    from hexfront.art.style import read_style

    with collecting() as problems:
        for read in (read_style, read_shapes):
            with checked():
                read(files)
    return problems


def vassal(
    module: Annotated[Path, typer.Argument(metavar="FILE", help="A VASSAL module (.vmod).")],
    game: Annotated[str, typer.Option(help="Whose rules to play by: a game's id, such as konigsberg.")],
    out: Out,
    save: Annotated[
        Path | None, typer.Option(help="Take the positions from this saved game (.vsav).")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Take the map, hex numbers, counters and set-up from a VASSAL module."""
    from hexfront.engine.folder import check_free, write_scenario_files
    from hexfront.engine.registry import find_game
    from hexfront.files import read_bytes
    from hexfront.importers.vassal.convert import convert
    from hexfront.importers.vassal.module import MAX_BYTES, Module

    box = find_game(game)
    check_free(out)
    saved = (read_bytes(save, MAX_BYTES), save.name) if save else None
    made = convert(Module(read_bytes(module, MAX_BYTES), module.name), box, saved)
    write_scenario_files(made.files, out)
    if json:
        print_json({"hexes": made.hexes, "pieces": made.pieces, "warnings": made.warnings})
        return
    placed = sum(piece.hex is not None for piece in made.pieces)
    typer.echo(f"Wrote {out}: {len(made.hexes)} hexes and {len(made.pieces)} pieces, {placed} on the map.")
    typer.echo("\n".join(f"- {warning}" for warning in made.warnings))
    typer.echo(f"Next: open the folder in the editor (run hexfront), or edit it and run hexfront check {out}")
