"""The keys and columns of a scenario's files, from the structs that read them."""

import json
from collections.abc import Iterator, Sequence
from typing import get_args, get_origin

import msgspec

from hexfront.aid.timeline import Timeline
from hexfront.art.map.sheet import Shapes
from hexfront.art.style import Style
from hexfront.board.map import Legend
from hexfront.games.classic.aid.settings import Classic
from hexfront.importers.geo.recipe import Recipe
from hexfront.scenario import operations, symbols, units
from hexfront.scenario.scenario import Settings
from hexfront.scenario.terrain import TerrainChart
from hexfront.session.editor.schemas import Schema, schema_of
from tools.reference.markdown import codes, doc, field_docs, table


def _struct(kind: object) -> type | None:
    """The struct that a setting holds one or several of, if it does."""
    if isinstance(kind, msgspec.StructMeta):
        return kind
    return next(filter(None, map(_struct, get_args(kind))), None)


def tables(file: type) -> dict[str, type]:
    """By name, each struct of a file. The top level has none."""
    inner = {field.name: _struct(field.type) for field in msgspec.structs.fields(file)}
    return {"": file} | {name: struct for name, struct in inner.items() if struct}


def keys(struct: type) -> list[str]:
    return [field.name for field in msgspec.structs.fields(struct) if not _struct(field.type)]


def _choices(field: Schema) -> str:
    choices = (field.item or field).choices
    return f" {'Any' if field.item else 'One'} of {codes(filter(None, choices))}." if choices else ""


def _rows(struct: type) -> Iterator[tuple[str, str, str]]:
    fields, said = schema_of(struct, {}).fields, field_docs(struct)
    for key in keys(struct):
        field = fields[key]
        meaning = (field.about or said[key]) + _choices(field)
        plain = field.usual not in (None, "", (), [], {})
        yield f"`{key}`", "Required" if field.required else f"`{json.dumps(field.usual)}`" * plain, meaning


def _header(name: str, kind: object) -> str:
    """As TOML writes the table."""
    while get_origin(kind) not in (tuple, dict) and get_args(kind):
        kind = get_args(kind)[0]
    return {tuple: f"[[{name}]]", dict: f"[{name}.NAME]"}.get(get_origin(kind), f"[{name}]")


def _file(struct: type, level: str, above: str = "") -> Iterator[str]:
    """Its keys, and then each of its tables under a heading of this level."""
    yield doc(struct) if struct.__doc__ else ""
    yield table(("Key", "Default", "Meaning"), _rows(struct))
    for field in msgspec.structs.fields(struct):
        if inner := _struct(field.type):
            yield f"{level} `{_header(above + field.name, field.type)}`"
            yield from _file(inner, level, f"{above}{field.name}.")


def _sheet(name: str, row: type, columns: Sequence[str], required: Sequence[str]) -> Iterator[str]:
    fields, said = schema_of(row, {}).fields, field_docs(row)
    rows = [
        (f"`{column}`", "Required" * (column in required), said[column] + _choices(fields[column]))
        for column in columns
    ]
    yield f"## {name}"
    yield doc(row)
    yield table(("Column", "In the header", "Meaning"), rows)


def _symbols() -> Iterator[str]:
    yield "### Symbols and sizes"
    yield f"These symbols are vehicles: {codes(symbols.VEHICLES)}. Wacht am Rhein calls `foot` units `leg`."
    yield "A misspelt symbol or size is a problem. Any other is not drawn, and the advice says so."
    for column, words in (("Symbol", symbols.SYMBOLS), ("Size", symbols.SIZES)):
        yield table((column, "Also written"), [(f"`{word}`", codes(words[word].split())) for word in words])


def classic_page() -> Iterator[str]:
    yield "# Classic rules: every setting"
    yield "The keys of `classic.toml`."
    yield "[Classic rules](../own-game/classic.md) shows them at work."
    yield from _file(Classic, "##")


def scenario_page() -> Iterator[str]:
    yield "# Scenario files"
    yield "The keys of `scenario.toml`, `terrain.toml` and `timeline.toml`, and the columns of the sheets."
    yield "[Scenario folders](../own-game/scenarios.md) describes the other files."
    for name, file in (("scenario", Settings), ("terrain", TerrainChart), ("timeline", Timeline)):
        yield f"## {name}.toml"
        yield from _file(file, "###")
    yield from _sheet("units.csv", units.Counter, units.COLUMNS, units.REQUIRED)
    yield from _symbols()
    yield from _sheet(operations.SHEET, operations.Operation, operations.COLUMNS, operations.REQUIRED)


def map_page() -> Iterator[str]:
    yield "# Map files"
    yield "The keys of `map.toml`, `style.toml`, `shapes.json` and a map's recipe."
    yield "Each file begins with `format = 1`. [Maps](../own-game/maps.md) describes the other files."
    for name, file in (("map.toml", Legend), ("style.toml", Style), ("Recipes", Recipe)):
        yield f"## {name}"
        yield from _file(file, "###")
    yield "## shapes.json"
    yield doc(Shapes)
