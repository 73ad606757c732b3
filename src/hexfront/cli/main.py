"""The `hexfront` command."""

import gc
import importlib
import os
import sys
from pathlib import Path

import click

from hexfront.cli.output import suit_any_console
from hexfront.errors import HexfrontError

# Each command is a function of its name in this module, which imports what is slow only inside it.
_HOMES = {
    "serve": "serve",
    "backup": "serve",
    "restore": "serve",
    "scenarios": "catalogue",
    "rules": "aids",
    "selfplay": "play",
    "show": "play",
    "order": "order",
    "verify": "verify",
    "simulate": "simulate",
    "render": "render",
    "report": "render",
    "build-map": "owners",
    "chart": "aids",
    "brief": "aids",
    "new": "owners",
    "export": "owners",
    "check": "owners",
    "vassal": "owners",
}


def build_app(wanted: str = "") -> click.Group:
    """With only the `wanted` command, if there is one of that name: importing all takes longer than some."""
    app = click.Group(
        help="Hex-and-counter wargames with the rules enforced. With no command, it opens in your browser.",
        context_settings={"show_default": True},
    )
    sources = click.Group(
        "import", help="Make a scenario folder from another program's files.", no_args_is_help=False
    )
    app.add_command(sources)
    for name in [wanted] if wanted in _HOMES else _HOMES:
        module = importlib.import_module(f"hexfront.cli.{_HOMES[name]}")
        (sources if name == "vassal" else app).add_command(getattr(module, name.replace("-", "_")))
    return app


def main() -> None:
    # The shells of Windows leave ~ as it is, which would make a folder of that name.
    arguments = [str(Path.home()) + word[1:] if word[:2] in ("~/", "~\\") else word for word in sys.argv[1:]]
    arguments = arguments or ["serve"]
    suit_any_console()
    # A full collection stops every game for up to 0.1 s, and play leaves next to no cycles for it to find.
    gc.set_threshold(*max(gc.get_threshold(), (10_000, 5, 50)))
    try:
        sys.exit(build_app(arguments[0])(args=arguments, prog_name="hexfront", standalone_mode=False))
    except HexfrontError as error:
        _fail(str(error), 1)
    except click.ClickException as error:
        _fail(f"{error.format_message()} (--help lists what is allowed)", 2)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again as it flushed on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)
    except click.Abort:
        sys.exit(130)


def _fail(message: str, code: int) -> None:
    print(f"hexfront: {' '.join(message.splitlines())}", file=sys.stderr)
    sys.exit(code)
