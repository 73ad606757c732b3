"""The record of a table game: where play stands, and a log that is only ever added to.

An entry holds the changes that it made, so a record opens without running any rule again.
"""

from collections.abc import Callable
from typing import Any, Literal

import msgspec

from hexfront.engine.books import Change, Member, Value
from hexfront.engine.dice import Dice
from hexfront.engine.rulebook import Reason
from hexfront.errors import HexfrontError
from hexfront.files import check_format, decode

UPGRADES: list[Callable[[str], str]] = []
"""Each turns the JSON of one format into that of the next, from format 1 on. Only ever append."""
FORMAT = 1 + len(UPGRADES)
KIND = "hexfront-referee-record"
MAX_BYTES = 64 * 2**20


class Position(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`key` is a segment's, or "" for the opening of the turn. `round` counts a phase that repeats."""

    turn: int
    key: str = ""
    round: int = 1


class Entry(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Entries are numbered from 1. `where` names the step, and `details` the inputs and dice, in words.

    `slot` tells apart the fillings of one form at one step: the dice depend on it. `warnings` are the
    limits that the player went past. `strikes` is the number of an entry that this one takes back.
    """

    kind: Literal["set-up", "form", "correction", "roster", "note"]
    time: str
    at: Position
    where: str
    title: str
    text: str
    details: tuple[str, ...] = ()
    reasons: tuple[Reason, ...] = ()
    warnings: tuple[Reason, ...] = ()
    changes: tuple[Change, ...] = ()
    form: str = ""
    slot: int = 0
    inputs: dict[str, Any] = {}
    rolled: tuple[str, ...] = ()
    result: Any = None
    secret: bool = False
    strikes: int = 0
    roster: tuple[Member, ...] | None = None


class Record(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    kind: str = KIND
    format: int = FORMAT
    game: str
    title: str
    dice: Dice
    position: Position
    entries: list[Entry] = []
    own: dict[str, str] = {}
    """An owner's charts, as the files of their scenario folder."""


class Standing(msgspec.Struct):
    """What the entries add up to."""

    book: dict[str, Value] = {}
    roster: tuple[Member, ...] = ()
    struck: set[int] = set()

    def take(self, entry: Entry) -> None:
        for change in entry.changes:
            if change.new is None:
                self.book.pop(change.key, None)
            else:
                self.book[change.key] = change.new
        if entry.roster is not None:
            self.roster = entry.roster
        if entry.strikes:
            self.struck.add(entry.strikes)


def replay(entries: list[Entry]) -> Standing:
    standing = Standing()
    for entry in entries:
        standing.take(entry)
    return standing


class _Head(msgspec.Struct):
    kind: Any = None
    format: Any = None


def to_bytes(record: Record) -> bytes:
    return msgspec.json.encode(record)


def from_bytes(data: bytes, name: str = "That file") -> Record:
    text = decode(data, name)
    try:
        head = msgspec.json.decode(text, type=_Head)
    except (msgspec.MsgspecError, RecursionError):
        raise HexfrontError(f"{name} is not a referee record, or it has been cut short") from None
    if head.kind != KIND:
        raise HexfrontError(f"{name} is not a referee record")
    check_format(head.format, FORMAT, name)
    try:
        for upgrade in UPGRADES[head.format - 1 :]:
            text = upgrade(text)
        return msgspec.json.decode(text, type=Record)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise HexfrontError(f"{name} is damaged: {error}") from None
