"""The errors meant for a user."""

import difflib
from collections.abc import Iterable
from typing import Any


class HexfrontError(Exception):
    """Something a user can put right. The message is one line and names the cause."""


class IllegalAction(HexfrontError):
    """An action that the game refuses. `rule` is the id of the rule that forbids it, if one does."""

    __slots__ = ("rule", "why")

    def __init__(self, why: Any, rule: str | None = None) -> None:
        # Offers make thousands of these, so `why`, a Message, is put into words only when it is read.
        self.why = why
        self.rule = rule

    @property
    def message(self) -> str:
        return str(self.why)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.rule)

    def __str__(self) -> str:
        return f"{self.message} [{self.rule}]" if self.rule else self.message


def needs_extra(what: str, extra: str) -> HexfrontError:
    """The error for optional libraries that are missing. hexfront is not on PyPI: only a clone has them."""
    return HexfrontError(
        f"{what} needs the extra `{extra}`. In your clone of hexfront, run `python run.py install {extra}`,"
        f' or `pip install ".[{extra}]"` if you installed it with pip'
    )


def unknown(what: str, name: object, known: Iterable[str]) -> HexfrontError:
    """The error for a name that is not among `known`: it lists a few, and names the nearest."""
    names = list(known)
    message = f"Unknown {what} {str(name)[:60]!r}"
    near = difflib.get_close_matches(str(name)[:60], names, n=1)
    if 0 < len(names) <= 12:
        guess = f" (did you mean {near[0]}?)" if near and len(names) > 2 else ""
        return HexfrontError(f"{message}: choose from {', '.join(names)}{guess}")
    return HexfrontError(f"{message}: did you mean {near[0]}?" if near else message)
