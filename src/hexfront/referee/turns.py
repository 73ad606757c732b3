"""Turns as players type them."""

import re
from calendar import month_name
from datetime import timedelta

from hexfront.aid.timeline import Calendar
from hexfront.errors import HexfrontError

_MONTHS = frozenset(month_name)
_FIGURES = re.compile(r"([0-9]{1,2})[/.]([0-9]{1,2})(?:[/.]([0-9]{4}|[0-9]{2})?)?[\s,]*([^0-9]*)")


def find_turn(calendar: Calendar, said: int | str) -> int:
    """27, "turn 27", "Dec 17 AM", "17-am", "1944-12-17 pm", "12/17 AM", a prelude, or the page's own name."""
    if isinstance(said, str):
        names = {_bare(calendar.name(turn)): turn for turn in range(1, calendar.turns + 1)}
        names |= {_bare(name): turn for turn, name in enumerate(calendar.prelude, 1)}
        if _bare(said[:80]) and (turn := names.get(_bare(said[:80]))):
            return turn
        said = _with_month_named(calendar, said[:80])
    return _by_number_or_date(calendar, said)


def _by_number_or_date(calendar: Calendar, said: int | str) -> int:
    """A day without its month is in the calendar's first month."""
    if isinstance(said, int) and not isinstance(said, bool):
        return calendar.check(said)
    text = str(said)[:80].strip()
    if number := re.fullmatch(r"(?:game turn|turn|gt|t)?\s*(-?[0-9]{1,9})", text, re.IGNORECASE):
        return calendar.check(int(number[1]))
    turns = _turns_called(calendar, text.lower())
    if len(turns) > 1:
        names = ", ".join(map(calendar.name, turns))
        raise HexfrontError(f"{text!r} has {len(turns)} turns: choose from {names}")
    if not turns:
        raise HexfrontError(
            f"There is no turn {text!r}: turns run from 1{calendar.named(1, ' ({})')} "
            f"to {calendar.turns}{calendar.named(calendar.turns, ' ({})')}"
        )
    return turns[0]


def _turns_called(calendar: Calendar, text: str) -> list[int]:
    months = [name.lower() for name in month_name[1:]]
    text = re.sub(r"(\d{4})-(0[1-9]|1[0-2])-", lambda iso: f"{iso[1]} {months[int(iso[2]) - 1]} ", text)
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\b(the|of)\b", " ", text)
    numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
    days, years = [n for n in numbers if n < 100], {n for n in numbers if n >= 100}
    if len(days) != 1 or not calendar.start:
        return []
    month, part = calendar.start.month, ""
    for word in re.findall(r"[^\W\d]+", text):
        named = [n for n, name in enumerate(months, 1) if len(word) > 2 and name.startswith(word)]
        if named:
            month = named[0]
        else:
            part += {"morning": "am", "afternoon": "pm"}.get(word, word)
    return [
        turn
        for turn in range(1, calendar.turns + 1)
        for date in (calendar.date(turn) + timedelta(days=n) for n in range(calendar.days))
        if (date.month, date.day) == (month, days[0])
        and years <= {date.year}
        and part in ("", re.sub(r"\W", "", calendar.part(turn).lower()))
    ]


def _with_month_named(calendar: Calendar, said: str) -> str:
    """A date in figures is read month first or day first, whichever falls within the campaign."""
    date = _FIGURES.fullmatch(said.strip())
    if not date or not calendar.start:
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
