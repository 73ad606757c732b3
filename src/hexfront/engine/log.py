"""The record of a game: every action, with the events it caused."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from hexfront.engine.events import Event
from hexfront.engine.state import State
from hexfront.errors import HexfrontError

START = "start"
CORRECTION = "correction"
AGREED = "agreed-correction"
"""A correction in a shared game, which both players have accepted."""
_DAMAGE = (
    msgspec.MsgspecError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    AssertionError,
    RuntimeError,
    ArithmeticError,
)


class Entry(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Entry 0 is the set-up. `turn` is when the action was taken, and `revision` under which rules.

    `kind` is "action", or for an entry that the rules did not produce, what did (a correction, say).
    """

    number: int
    turn: int
    side: str | None
    action: str
    revision: int
    events: tuple[Event, ...]
    kind: str = "action"


class Record(msgspec.Struct, frozen=True, eq=False):
    """The newest entry and all before it; copies of a game share the part they have in common.

    The first entry of each turn keeps the state it started from, so no replay is longer than a turn.
    """

    entry: Entry
    previous: Record | None
    before: State | None

    def since(self, number: int) -> list[Record]:
        """The links from entry `number` on, oldest first."""
        links = []
        link: Record | None = self
        while link and link.entry.number >= number:
            links.append(link)
            link = link.previous if link.entry.number > number else None
        return links[::-1]


class Deferred(Record, frozen=True):
    """The first link of a turn, in a game whose earlier turns are read only when they are asked for."""

    read_earlier: Callable[[], Record | None]

    @property  # type: ignore[misc]
    def previous(self) -> Record | None:
        return self.read_earlier()


def replayed(before: State, *entries: Entry) -> State:
    state = before.copy()
    for entry in entries:
        for event in entry.events:
            event.apply(state)
    return state


def extend(record: Record | None, entry: Entry, before: State) -> Record:
    opens_turn = record is None or record.entry.turn != entry.turn
    return Record(entry, record, before if opens_turn else None)


@contextmanager
def damage_reported() -> Iterator[None]:
    """A file can be wrong in more ways than can be listed, and each must end in one line."""
    try:
        yield
    except _DAMAGE as error:
        raise HexfrontError(f"The saved game is damaged ({type(error).__name__}: {error})") from None
