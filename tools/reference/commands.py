"""The commands and their options, from the command line's own definitions."""

import inspect
from collections.abc import Iterator

import click

from hexfront.cli.main import build_app
from tools.reference.markdown import codes, table


def commands(group: click.Group | None = None, above: str = "") -> Iterator[tuple[str, click.Command]]:
    for name, each in (group or build_app()).commands.items():
        yield from commands(each, f"{name} ") if isinstance(each, click.Group) else [(above + name, each)]


def _written(parameter: click.Parameter) -> str:
    if isinstance(parameter, click.Argument):
        name = parameter.metavar or parameter.name.upper() + "..." * (parameter.nargs == -1)
        return name if parameter.required else f"[{name}]"
    kind = parameter.type.name.split()[0]
    value = parameter.metavar or {"integer": "N", "float": "N", "path": "PATH"}.get(
        kind, parameter.name.upper()
    )
    return parameter.opts[0] if parameter.is_flag else f"{parameter.opts[0]} {value}"


def _row(parameter: click.Parameter) -> tuple[str, str, str]:
    meaning, default = parameter.help, parameter.to_info_dict()["default"]
    if isinstance(parameter.type, click.Choice):
        meaning += f" One of {codes(parameter.type.choices)}."
    if parameter.multiple and "Repeat" not in meaning:
        meaning += " It may be repeated."
    if isinstance(said := getattr(parameter, "show_default", None), str):
        usual = said
    else:
        usual = "Required" if parameter.required else f"`{default}`" if default else ""
    return f"`{_written(parameter)}`", usual, meaning


def page() -> Iterator[str]:
    yield "# Commands"
    yield "Every command and option, as `--help` gives them."
    yield "[JSON output](json.md) has the keys of a summary, and of the other objects that `--json` gives."
    for name, command in sorted(commands()):
        needed = [_written(p) for p in command.params if p.required or isinstance(p, click.Argument)]
        yield f"## {name}"
        yield f"`{' '.join(['hexfront', name, *needed])}`"
        yield inspect.cleandoc(command.help)
        yield table(("Takes", "Default", "Meaning"), map(_row, command.params))
