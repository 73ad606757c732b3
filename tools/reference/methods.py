"""What each benchmark measures, from its docstring, and the strength table's matches and options."""

import ast
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from benchmarks.__main__ import PARTS
from benchmarks.strength.__main__ import parser
from benchmarks.strength.tricks import TRICKS
from tools.reference.markdown import doc, table


def _method(part: str) -> str:
    """Read, and not imported: some parts need a browser or an extra."""
    return ast.get_docstring(ast.parse(Path(find_spec(f"benchmarks.{part}").origin).read_bytes()))


def page() -> Iterator[str]:
    yield "# Benchmark methods"
    yield "What each benchmark measures, and the tricks and options of the strength table."
    yield "## Speed"
    for part in PARTS:
        yield f"### {part}"
        yield _method(part)
    yield "## Strength"
    yield "[The lab](../bots/lab.md#the-strength-table) describes the matches."
    options = [action for action in parser()._actions if action.dest != "help"]
    yield table(
        ("Takes", "Default", "Meaning"),
        [
            (
                f"`{' '.join([*each.option_strings, each.metavar or '']).strip()}`",
                each.default or "",
                each.help,
            )
            for each in options
        ],
    )
    yield "A trick leaves its HQs, guns and engineers, and all other decisions, to `greedy`."
    yield table(("Trick", "How it plays"), [(f"`{name}`", doc(trick)) for name, trick in TRICKS.items()])
