"""An owner's charts in place of ours, and the rules that are then marked as the owner's."""

from pathlib import PurePosixPath
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import asdict, replace

from hexfront.engine.chart_sheet import chart_text, read_chart_sheet
from hexfront.engine.charts import Chart, read_charts
from hexfront.engine.registry import GameBox
from hexfront.engine.rulebook import read_rulebook
from hexfront.engine.terrain import check_words, read_terrain
from hexfront.engine.timeline import check_values, read_timeline
from hexfront.errors import unknown
from hexfront.files import Files, located, read_toml, toml_text
from hexfront.problems import checked
from hexfront.sheets import sheet_name

if TYPE_CHECKING:
    from hexfront.engine.books import Books

FOLDER = "charts/"


def with_owners_tables(game: GameBox, files: Files) -> dict[str, str]:
    """The sheets of charts/ become charts.toml, which is all that rules, aids and saved games read."""
    charts, data = _owners_charts(game, files), game.data()
    done = {name: text for name, text in files.items() if not name.startswith(FOLDER)}
    if "timeline.toml" in files:
        done["timeline.toml"] = _whole_timeline(game, files)
    if charts or "charts.toml" in files:
        done["charts.toml"] = toml_text(msgspec.to_builtins(read_charts(data) | charts))
    if theirs := {chart.rule for chart in charts.values()} | _terrain_rules(game, files):
        rules = read_rulebook({**data, **files}).values()
        marked = [replace(rule, source="owner") if rule.id in theirs else rule for rule in rules]
        done["rules.toml"] = toml_text({"rule": msgspec.to_builtins(marked)})
    return done


def owners_tables(game: GameBox, files: Files) -> dict[str, str]:
    """Only the tables that differ from the game's, as text: what a referee's record keeps."""
    found = {f"{FOLDER}{name}.csv": chart_text(chart) for name, chart in _owners_charts(game, files).items()}
    return found | ({"terrain.toml": files["terrain.toml"]} if _terrain_rules(game, files) else {})


def _owners_charts(game: GameBox, files: Files) -> dict[str, Chart]:
    ours = read_charts(game.data())
    charts = ours | (read_charts(files) if "charts.toml" in files else {})
    for name in sorted({PurePosixPath(file).stem for file in files if file.startswith(FOLDER)}):
        with checked():
            file = sheet_name(files, f"{FOLDER}{name}.csv")
            if name not in charts:
                with located(file):
                    raise unknown("chart", name, charts)
            books: Books | None = game.optional("aid.books", "BOOKS", None)
            notation = books.notations.get(name) if books else None
            charts[name] = read_chart_sheet(files, file, charts[name], notation)
    return {
        name: replace(chart, source="owner")
        for name, chart in charts.items()
        if name not in ours or (chart.columns, chart.rows) != (ours[name].columns, ours[name].rows)
    }


def _whole_timeline(game: GameBox, files: Files) -> str:
    """A value that it leaves out is the game's, so a folder outlives a release that adds one."""
    ours, theirs = read_timeline(game.data()), read_timeline(files)
    check_values(theirs, ours)
    if ours.values.keys() <= theirs.values.keys():
        return files["timeline.toml"]
    return toml_text(read_toml(files, "timeline.toml", dict) | {"values": ours.values | theirs.values})


def _terrain_rules(game: GameBox, files: Files) -> set[str]:
    """The rules behind the lines of the terrain effects chart that the owner has changed."""
    if "terrain.toml" not in files or "terrain.toml" not in game.data():
        return set()
    ours, theirs = read_terrain(game.data()), read_terrain(files)
    check_words(theirs, ours, game.sides)
    rules = {side.rule for word, side in theirs.hexside.items() if side != ours.hexside.get(word)}
    for word, terrain in theirs.hex.items():
        before = asdict(ours.hex[word]) if word in ours.hex else {}
        for key, value in asdict(terrain).items():
            if key != "name" and value != before.get(key):
                rules.add(terrain.cost_rule if key in ("cost", "barred") else terrain.rule)
    return rules - {""}
