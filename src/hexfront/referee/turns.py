"""Turns as players type them."""

import re
from calendar import month_name
from datetime import timedelta

from hexfront.engine.timeline import Calendar
from hexfront.errors import HexfrontError

_MONTHS = frozenset(month_name)
_FIGURES = re.compile(r"([0-9]{1,2})[/.]([0-9]{1,2})(?:[/.]([0-9]{4}|[0-9]{2})?)?[\s,]*([^0-9]*)")


def find_turn(calendar: Calendar, said: int | str) -> int:
    """As `Calendar.find`, but also by the name that the page shows, a prelude with no date, or "12/17 AM"."""
    if isinstance(said, str):
        names = {_bare(calendar.name(turn)): turn for turn in range(1, calendar.turns + 1)}
        names |= {_bare(name): turn for turn, name in enumerate(calendar.prelude, 1)}
        if turn := names.get(_bare(said[:80])):
            return turn
        said = _with_month_named(calendar, said[:80])
    return calendar.find(said)


def _with_month_named(calendar: Calendar, said: str) -> str:
    """A date in figures is read month first or day first, whichever falls within the campaign."""
    date = _FIGURES.fullmatch(said.strip())
    if not date:
        return said
    a, b, year, rest = int(date[1]), int(date[2]), date[3] or "", date[4]
    first = calendar.date(1)
    days = [first + timedelta(n) for n in range((calendar.date(calendar.turns) - first).days + calendar.days)]
    meant = [d for d in days if (a, b) in ((d.month, d.day), (d.day, d.month)) and str(d.year).endswith(year)]
    if len(meant) > 1:
        raise HexfrontError(
            f"{said!r} could be {' or '.join(f'{d.day} {d:%B}' for d in meant)}: name the month"
        )
    return f"{meant[0].day} {meant[0]:%B} {rest}".strip() if meant else said


def _bare(name: str) -> tuple[str, ...]:
    """The numbers and words alone, with months cut short: "15–16 January" is "15-16 jan"."""
    words = re.findall(r"[0-9]+|[^\W\d]+", re.sub(r"(?<=pre)[-\s]", "", name.lower()))
    return tuple(word[:3] if word.title() in _MONTHS else word for word in words)
