"""An owner's charts in place of ours, and the rules that are then marked as the owner's."""

from pathlib import PurePosixPath
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import asdict, replace

from hexfront.aid.charts import Chart, read_charts
from hexfront.aid.rulebook import read_rulebook
from hexfront.aid.timeline import check_values, read_timeline
from hexfront.errors import HexfrontError, unknown
from hexfront.files.plain import Files, located, read_toml, toml_text
from hexfront.files.problems import advise, checked
from hexfront.files.sheets import sheet_names
from hexfront.scenario.chart_sheet import chart_text, read_chart_sheet
from hexfront.scenario.intake.likeness import spelt
from hexfront.scenario.intake.spelling import check_references, respelt
from hexfront.scenario.intake.strays import name_strays
from hexfront.scenario.registry import GameBox
from hexfront.scenario.terrain import check_words, read_terrain
from hexfront.scenario.vocabulary import vocabulary_of

if TYPE_CHECKING:
    from hexfront.aid.books import Books

FOLDER = "charts/"


def with_owners_tables(game: GameBox, files: Files) -> dict[str, str]:
    """The sheets of charts/ become charts.toml, which is all that rules, aids and saved games read."""
    files = _admitted(game, files)
    charts, data = _owners_charts(game, files), game.data()
    done = {name: text for name, text in files.items() if not name.startswith(FOLDER)}
    if "timeline.toml" in files:
        done["timeline.toml"] = _whole_timeline(game, files)
    if "terrain.toml" in files and "terrain.toml" in data:
        done["terrain.toml"] = _whole_terrain(game, files)
    if charts or "charts.toml" in files:
        done["charts.toml"] = toml_text(msgspec.to_builtins(read_charts(data) | charts))
    if game.configured_by:
        return done  # Its settings say whose the rules are.
    if theirs := {chart.rule for chart in charts.values()} | _terrain_rules(game, files):
        rules = read_rulebook({**data, **files}).values()
        marked = [replace(rule, source="owner") if rule.id in theirs else rule for rule in rules]
        done["rules.toml"] = toml_text({"rule": msgspec.to_builtins(marked)})
    return done


def owners_tables(game: GameBox, files: Files) -> dict[str, str]:
    """Only the tables that differ from the game's, as text: what a referee's record keeps."""
    files = _admitted(game, files)
    found = {f"{FOLDER}{name}.csv": chart_text(chart) for name, chart in _owners_charts(game, files).items()}
    if game.configured_by:
        return found | {
            n: files[n] for n in (game.configured_by, "terrain.toml", "timeline.toml") if n in files
        }
    return found | ({"terrain.toml": files["terrain.toml"]} if _terrain_rules(game, files) else {})


def with_typed_charts(game: GameBox, files: Files, typed: Files) -> Files:
    """A scenario's files with these sheets of charts/, unless it has its own version of any of them."""
    charts = read_charts(files)
    if not typed or any(charts[PurePosixPath(file).stem].source == "owner" for file in typed):
        return files
    tables = {name: files[name] for name in ("charts.toml", "rules.toml")}
    return {**files, **with_owners_tables(game, {**tables, **typed})}


def _admitted(game: GameBox, files: Files) -> Files:
    name_strays(game, files, files)
    files = respelt(files, game)
    check_references(game, files)
    return files


def _owners_charts(game: GameBox, files: Files) -> dict[str, Chart]:
    ours = read_charts(game.data())
    charts = dict(ours)
    for written, chart in (read_charts(files) if "charts.toml" in files else {}).items():
        with checked():
            name = _chart_name(written, ours, "charts.toml")
            if _differ(chart, ours[name]):
                file = f"charts.toml, {written}"
                read = _read(game, {file: chart_text(chart)}, file, name, ours[name])
                chart = replace(chart, columns=read.columns, rows=read.rows)
            charts[name] = chart
    for stem in sorted({PurePosixPath(file).stem for file in files if file.startswith(FOLDER)}):
        with checked():
            sheets = sheet_names(files, f"{FOLDER}{stem}.csv")
            name = _chart_name(stem, ours, sheets[0] if sheets else f"{FOLDER}{stem}")
            if name != stem:
                sheets += sheet_names(files, f"{FOLDER}{name}.csv")
            charts[name] = _meant(
                {f: _read(game, files, f, name, charts[name]) for f in sheets}, charts[name]
            )
    rules = read_rulebook(game.data())
    return {
        name: replace(chart, source=rules.source(chart.rule) if game.configured_by else "owner")
        for name, chart in charts.items()
        if _differ(chart, ours[name])
    }


def _chart_name(written: str, ours: dict[str, Chart], file: str) -> str:
    if (name := spelt(written, ours)) not in ours:
        with located(file):
            raise unknown("chart", written, ours)
    return name


def _read(game: GameBox, files: Files, file: str, name: str, model: Chart) -> Chart:
    if read := vocabulary_of(game).read_chart:
        return read(game, files, file, model)
    books: Books | None = game.optional("aid.books", "BOOKS", None)
    return read_chart_sheet(files, file, model, books.notations.get(name) if books else None)


def _meant(sheets: dict[str, Chart], before: Chart) -> Chart:
    """Saving a chart in another format leaves the exported one beside it. The one that was edited counts."""
    edited = [file for file, chart in sheets.items() if _differ(chart, before)]
    for file, chart in sheets.items():
        if edited and _differ(chart, sheets[edited[0]]):
            if file in edited:
                raise HexfrontError(f"There are both {edited[0]} and {file}: keep the one that you mean")
            advise(f"{file} is as it was exported, so {edited[0]} is read in its place")
    return sheets[edited[0]] if edited else before


def _differ(one: Chart, other: Chart) -> bool:
    return (one.columns, one.rows) != (other.columns, other.rows)


def _whole_timeline(game: GameBox, files: Files) -> str:
    """A value that it leaves out is the game's, so a folder outlives a release that adds one."""
    ours, theirs = read_timeline(game.data()), read_timeline(files)
    check_values(theirs, ours)
    if ours.calendar.start:
        theirs.calendar.date(1)  # Rules that go by dates refuse a calendar without them.
    if ours.values.keys() <= theirs.values.keys():
        return files["timeline.toml"]
    return toml_text(read_toml(files, "timeline.toml", dict) | {"values": ours.values | theirs.values})


def _whole_terrain(game: GameBox, files: Files) -> str:
    """A terrain of the map that it leaves out is the game's: a release may add one to a built-in map."""
    ours, theirs = (read_toml(each, "terrain.toml", dict) for each in (game.data(), files))
    listed, drawn = read_terrain(files).hex, set(files.get("hexes.csv", "").replace(",", " ").split())
    added = {word: line for word, line in ours["hex"].items() if word in drawn and word not in listed}
    return toml_text(theirs | {"hex": theirs["hex"] | added}) if added else files["terrain.toml"]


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
