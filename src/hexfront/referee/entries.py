"""Making an entry for the log, and taking one back."""

import datetime
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from hexfront.engine.books import Desk
from hexfront.errors import HexfrontError
from hexfront.referee.record import Entry, Position
from hexfront.referee.referee import Referee


def new_entry(
    referee: Referee, kind: Any, title: str, words: str, at: Position | None = None, **more: Any
) -> Entry:
    at = at or referee.position
    now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
    return Entry(kind, now, at, referee.where(at), title, words, **more)


def with_entry(referee: Referee, entry: Entry) -> Referee:
    """A copy of the referee with one more entry."""
    return Referee(replace(referee.record, entries=[*referee.record.entries, entry]))


def check_lines(referee: Referee, desk: Desk, keys: Sequence[str]) -> None:
    lines = referee.lines(desk)
    for key in keys:
        if key in lines and (value := desk.get(key)) is not None:
            line = lines[key]
            try:
                line.field.read(value)
            except HexfrontError:
                raise HexfrontError(
                    f"{line.ledger}: {line.field.label} would be {str(value)[:40]}, "
                    f"but must be {line.field.allowed}"
                ) from None


def striking(referee: Referee, number: int) -> Entry:
    """The entry that takes another back. What has been added to a line since then stays."""
    if not 1 <= number <= len(referee.record.entries):
        raise HexfrontError(f"There is no entry {number}: they run from 1 to {len(referee.record.entries)}")
    entry = referee.record.entries[number - 1]
    if not can_strike(referee, number):
        raise HexfrontError(f"Entry {number} cannot be struck: correct the ledger or the roster instead")
    desk = referee.desk(entry.at)
    for change in entry.changes:
        if change.by:
            desk.add(change.key, -change.by)
        elif desk.get(change.key) == change.new:
            desk.set(change.key, change.old)
    words, changes = f"Struck entry {number}: {entry.text}", tuple(desk.changes.values())
    return new_entry(referee, "correction", "Correction", words, entry.at, changes=changes, strikes=number)


def can_strike(referee: Referee, number: int) -> bool:
    entry = referee.record.entries[number - 1]
    return entry.roster is None and not entry.strikes and number not in referee.standing.struck
