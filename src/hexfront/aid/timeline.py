"""The calendar and the dated rules, read from timeline.toml."""

import datetime
from functools import cached_property
from typing import Annotated, Any

import msgspec

from hexfront.aid.bounds import Count, Shift
from hexfront.errors import HexfrontError, unknown
from hexfront.files.plain import Files, read_toml
from hexfront.files.problems import checked
from hexfront.text.message import Text

VALUES = ("values", "by_part.*", "dated.*.values")
"""The paths of the tables that set values."""


class Calendar(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Either a turn lasts some days, or a day has several parts."""

    turns: Annotated[int, msgspec.Meta(ge=1, le=1000)]
    """The number of turns."""
    start: datetime.date | None = None
    """The date of the first turn. Under classic rules the turns may have no dates."""
    days: Annotated[int, msgspec.Meta(ge=1, le=366)] = 1
    """The days in a turn."""
    parts: tuple[str, ...] = ()
    """The turns of a day, such as AM and PM."""
    prelude: tuple[str, ...] = ()
    """The names of turns that come before the first day's parts."""
    usual_end: int | None = None
    """The turn on which the campaign ends, where the calendar runs on for those who play longer."""

    def date(self, turn: int) -> datetime.date:
        """The turn's first day."""
        if self.start is None:
            raise HexfrontError("timeline.toml, calendar: these rules need a start, such as 1944-12-16")
        return self.start + datetime.timedelta(days=self._days_before(turn))

    def _days_before(self, turn: int) -> int:
        return max(0, turn - 1 - len(self.prelude)) // max(1, len(self.parts)) * self.days

    def stamp(self, turn: int) -> str:
        """What is stored to say when something happened: "1944-12-16", or with no dates "turn 3"."""
        return self.date(turn).isoformat() if self.start else f"turn {turn}"

    def part(self, turn: int) -> str:
        if turn <= len(self.prelude):
            return self.prelude[turn - 1]
        return self.parts[(turn - 1 - len(self.prelude)) % len(self.parts)] if self.parts else ""

    def name(self, turn: int) -> str:
        """It is empty if the turn has only its number."""
        if self.start is None:
            return f"Day {self._days_before(turn) + 1} {self.part(turn)}" if self.parts else self.part(turn)
        first = self.date(turn)
        last = first + datetime.timedelta(days=self.days - 1)
        if first == last:
            return f"{first.day} {first:%B} {self.part(turn)}".rstrip()
        month = "" if first.month == last.month else f" {first:%B}"
        return f"{first.day}{month}–{last.day} {last:%B}"

    def named(self, turn: int, form: str = ", {}") -> str:
        """The name in the form in which it follows the turn's number, if it has one."""
        return form.format(name) if (name := self.name(turn)) else ""

    def title(self, turn: int) -> str:
        """The name, where it stands without the number."""
        return self.name(turn) or f"turn {turn}"

    def naming(self, text: Text) -> Text:
        """The wording, with the forms in which it gives a turn."""
        return text.naming(
            turn=self.title,
            after_comma=self.named,
            after_colon=lambda turn: self.named(turn, ": {}"),
            in_brackets=lambda turn: self.named(turn, " ({})"),
        )

    def check(self, turn: int) -> int:
        if not 1 <= turn <= self.turns:
            raise HexfrontError(f"There is no turn {turn}: turns run from 1 to {self.turns}")
        return turn


class Dated(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A rule that is in force on some turns."""

    first: int
    """The first of them."""
    rule: str
    """The rule's id."""
    text: str
    """What it says."""
    last: int | None = None
    """The last of them. By default it holds to the end."""
    values: dict[str, Any] = {}
    """The values that it sets. A later dated rule wins."""
    part: str = ""
    """The only part of the day in which it holds."""
    after: str = ""
    """The news on the turn after its last."""

    def covers(self, turn: int) -> bool:
        return self.first <= turn and (self.last is None or turn <= self.last)


class Timeline(msgspec.Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """The contents of timeline.toml."""

    calendar: Calendar
    values: dict[str, Any] = {}
    """What the rules read on a turn for which no dated rule sets it. The keys are the game's own."""
    dated: tuple[Dated, ...] = ()
    by_part: dict[str, dict[str, Any]] = {}
    """Values for one part of the day, such as `night`."""

    def in_force(self, turn: int) -> list[Dated]:
        part = self.calendar.part(self.calendar.check(turn))
        return [dated for dated in self.dated if dated.covers(turn) and dated.part in ("", part)]

    def values_on(self, turn: int) -> dict[str, Any]:
        if turn not in self._by_turn:
            self._by_turn[turn] = self._values_on(turn)
        return self._by_turn[turn].copy()

    @cached_property
    def _by_turn(self) -> dict[int, dict[str, Any]]:
        return {}

    def _values_on(self, turn: int) -> dict[str, Any]:
        in_force = self.in_force(turn)
        values = {"date": self.calendar.stamp(turn), **self.values}
        values |= self.by_part.get(self.calendar.part(turn), {})
        for dated in in_force:
            values |= dated.values
        return values

    def rule_behind(self, turn: int, value: str) -> str:
        """The dated rule that gives a value on this turn, or "" if none does."""
        return next((dated.rule for dated in reversed(self.in_force(turn)) if value in dated.values), "")


def check_values(timeline: Timeline, ours: Timeline) -> None:
    """The rules read values by name and trust them, so an owner's must be of the same kinds as ours."""
    models = values_set(ours)
    for where, name, value in _settings(timeline):
        with checked(f"timeline.toml, {where}"):
            if name not in models:
                raise unknown("value", name, models)
            _check_value(name, value, models[name])


def values_set(timeline: Timeline) -> dict[str, list[Any]]:
    """Each value's name, with all that it is ever set to."""
    found: dict[str, list[Any]] = {}
    for _, name, value in _settings(timeline):
        found.setdefault(name, []).append(value)
    return found


def _settings(timeline: Timeline) -> list[tuple[str, str, Any]]:
    """Where each value is set, its name, and what to."""
    tables = [("[values]", timeline.values)]
    tables += [(f"[by_part.{part}]", values) for part, values in timeline.by_part.items()]
    tables += [(f"{dated.rule} from turn {dated.first}", dated.values) for dated in timeline.dated]
    return [(where, name, value) for where, values in tables for name, value in values.items()]


def _check_value(name: str, value: object, models: list[Any]) -> None:
    model = models[0]
    if isinstance(model, str):
        if value not in models:
            raise unknown(name, value, [word or '""' for word in dict.fromkeys(models)])
        return
    kind: Any = type(model)
    if kind is int:
        kind = Shift if name.endswith("shift") or min(models) < 0 else Count
    elif kind is dict and all(type(number) is int for number in model.values()):
        kind = dict[str, Count]
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise HexfrontError(f"{name}: {error}") from None


def read_timeline(files: Files) -> Timeline:
    return read_toml(files, "timeline.toml", Timeline)
