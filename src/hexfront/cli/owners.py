"""`new`, `export`, `check`, `import vassal` and `build-map`: bringing your own copy of a game."""

from importlib.util import find_spec
from pathlib import Path

import click

from hexfront.cli.output import PATH, json_flag, print_json, stoppable
from hexfront.errors import HexfrontError, needs_extra
from hexfront.files.plain import Files, read_bytes
from hexfront.files.problems import checked, collecting

_out = click.option(
    "--out", type=PATH, required=True, help="A new or empty folder, or a name that ends in .zip."
)


@click.command()
@click.argument("folder", type=PATH, help="A new or empty folder, or a name that ends in .zip.")
@click.option("--title", help="The game's title. By default, the folder's name.")
def new(folder: Path, title: str | None) -> None:
    """Start a game of your own under classic rules, from a small one that plays as it is."""
    from hexfront.games.classic.template import new_game_files
    from hexfront.scenario.folder import write_scenario_files

    name = folder.resolve().name.removesuffix(".zip").replace("-", " ").replace("_", " ")
    with stoppable():
        write_scenario_files(files := new_game_files(title or name[:1].upper() + name[1:]), folder)
    click.echo(f"Wrote {folder}: {len(files)} files. The rules are in classic.toml.")
    click.echo(f"Next: open it in the editor (run hexfront), or edit it and run hexfront check {folder}")


@click.command()
@click.argument("scenario", help="A scenario's id, folder or zip.")
@_out
def export(scenario: str, out: Path) -> None:
    """Write a scenario as plain files to edit. They hold its settings, map, units, charts and timeline.

    It writes all or nothing, and never overwrites.
    """
    from hexfront.importers.export import exported
    from hexfront.scenario.folder import write_scenario_files
    from hexfront.scenario.opening import find_scenario

    found = find_scenario(scenario)
    with stoppable():
        write_scenario_files(files := exported(found), out)
    click.echo(f"Wrote {found.title} to {out}: {len(files)} files.")


@click.command()
@click.argument("folder", metavar="SCENARIO", help="A scenario's id, folder or zip.")
@json_flag
def check(folder: str, json: bool) -> None:
    """List every problem in a scenario's files.

    The exit status is 1 if there are any. --json gives `{problems, advice}`.
    """
    from hexfront.importers.check import check_scenario

    report = check_scenario(folder)
    if report.scenario:
        report.problems += _problems_of_art(report.scenario.files)
    if json:
        print_json({"problems": report.problems, "advice": report.advice})
    elif report.problems:
        click.echo("\n".join(report.problems))
    elif scenario := report.scenario:
        size = f"{len(scenario.map.hexes)} hexes, {len(scenario.counters)} units"
        click.echo(f"{scenario.title} has no problems: {size}.")
        if own := [chart.title for chart in scenario.charts.values() if chart.source == "owner"]:
            click.echo(f"The owner's charts: {', '.join(own)}.")
    else:
        click.echo("The charts have no problems. With no map and no units, the folder is for the referee.")
    for advice in () if json or report.problems else report.advice:
        click.echo(f"Note: {advice}{'' if advice.endswith('?') else '.'}")
    if count := len(report.problems):
        raise HexfrontError(f"{folder} has {count} problem{'s' * (count > 1)}")


def _problems_of_art(files: Files) -> list[str]:
    from hexfront.art.map.sheet import read_shapes
    from hexfront.art.style import read_style

    with collecting() as problems:
        for read in (read_style, read_shapes):
            with checked():
                read(files)
    return problems


@click.command()
@click.argument("module", metavar="FILE", type=PATH, help="A VASSAL module (.vmod).")
@click.option("--game", required=True, help="Whose rules to play by: a game's id, such as konigsberg.")
@_out
@click.option("--save", type=PATH, help="Take the positions from this saved game (.vsav).")
@json_flag
def vassal(module: Path, game: str, out: Path, save: Path | None, json: bool) -> None:
    """Take the map, hex numbers, counters and set-up from a VASSAL module.

    --json gives `{hexes, pieces, warnings}`.
    """
    from hexfront.importers.vassal.convert import convert
    from hexfront.importers.vassal.module import MAX_BYTES, Module
    from hexfront.scenario.folder import check_free, write_scenario_files
    from hexfront.scenario.registry import find_game

    box = find_game(game)
    check_free(out)
    saved = (read_bytes(save, MAX_BYTES), save.name) if save else None
    made = convert(Module(read_bytes(module, MAX_BYTES), module.name), box, saved)
    with stoppable():
        write_scenario_files(made.files, out)
    if json:
        print_json({"hexes": made.hexes, "pieces": made.pieces, "warnings": made.warnings})
        return
    placed = sum(piece.hex is not None for piece in made.pieces)
    click.echo(f"Wrote {out}: {len(made.hexes)} hexes and {len(made.pieces)} pieces, {placed} on the map.")
    click.echo("\n".join(f"- {warning}" for warning in made.warnings))
    click.echo(f"Next: open the folder in the editor (run hexfront), or edit it and run hexfront check {out}")


@click.command()
@click.argument("recipe", type=PATH, help="The recipe, a TOML file.")
@click.option("--data", type=PATH, required=True, help="The folder of geographic layers.")
@click.option("--out", type=PATH, required=True, help="The folder for the map's files, which are replaced.")
def build_map(recipe: Path, data: Path, out: Path) -> None:
    """Build a hex map from geographic layers.

    A layer is GeoJSON, an ESRI ASCII grid, or a CSV file with `name`, `lat` and `lon`, all in WGS 84
    degrees. It is sought beside the recipe, and then in --data.
    """
    if not all(map(find_spec, ("shapely", "pyproj"))):
        raise needs_extra("Building a map", "maps")
    from hexfront.board.mapfile import read_map
    from hexfront.files.whole import write_folder
    from hexfront.importers.geo import build

    files = build.build_map(recipe, data)
    board = read_map(files)
    with stoppable():
        write_folder(out, {name: text.encode() for name, text in files.items()})
    click.echo(f"Wrote {board.legend.name} to {out}: {len(board.hexes)} hexes, {len(board.places)} places.")
