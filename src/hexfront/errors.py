"""The errors meant for a user."""

import difflib
from collections.abc import Iterable


class HexfrontError(Exception):
    """Something a user can put right. The message is one line and names the cause."""


class IllegalAction(HexfrontError):
    """An action that the game refuses. `rule` is the id of the rule that forbids it, if one does."""

    def __init__(self, message: str, rule: str | None = None) -> None:
        # Offers make thousands of these, so `args` is left as `__new__` set it.
        self.message = message
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.message} [{self.rule}]" if self.rule else self.message


def unknown(what: str, name: object, known: Iterable[str]) -> HexfrontError:
    """The error for a name that is not among `known`: it lists a few, and names the nearest."""
    names = list(known)
    message = f"Unknown {what} {str(name)[:60]!r}"
    near = difflib.get_close_matches(str(name)[:60], names, n=1)
    if 0 < len(names) <= 12:
        guess = f" (did you mean {near[0]}?)" if near and len(names) > 2 else ""
        return HexfrontError(f"{message}: choose from {', '.join(names)}{guess}")
    return HexfrontError(f"{message}: did you mean {near[0]}?" if near else message)
