"""The closed set of things that can happen. Replaying them needs no rules."""

from collections.abc import Iterable
from typing import Any

import msgspec

from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.engine.memory import SEGMENT
from hexfront.engine.state import SHOWN, Result, State, Unit, Value
from hexfront.text.message import Message


class _Event(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="event", gc=False):
    audience: str | None = None
    """The only side that may see this; None for everyone."""

    def apply(self, state: State) -> None:
        pass


class Move(_Event, frozen=True, tag="move"):
    """A unit follows `path` to its last hex or, with no path, goes into `box`."""

    unit: str
    path: tuple[Hex, ...] = ()
    box: str = ""

    def apply(self, state: State) -> None:
        old = state.units[self.unit]
        state.put(self.unit, Unit(old.steps, self.path[-1] if self.path else None, self.box, old.status))


class SetField(_Event, frozen=True, tag="field"):
    """Sets a unit's "steps", or one entry of its status; no value removes the entry."""

    unit: str
    field: str
    value: Value | None = None

    def apply(self, state: State) -> None:
        old = state.units[self.unit]
        steps, status = old.steps, old.status
        if self.field == "steps" and isinstance(self.value, int):
            steps = self.value
        elif self.value is None:
            status = {key: value for key, value in status.items() if key != self.field}
        else:
            status = status | {self.field: self.value}
        state.put(self.unit, Unit(steps, old.hex, old.box, status))


class SetLedger(_Event, frozen=True, tag="ledger"):
    ledger: str
    key: str | None = None
    value: Value | None = None

    def apply(self, state: State) -> None:
        if self.key is None:
            state.erase(self.ledger)
        else:
            state.write(self.ledger, self.key, self.value)


class Roll(_Event, frozen=True, tag="roll"):
    """Roll `number` of a stream, on a die whose `faces` are numbered from `lowest`."""

    stream: str
    number: int
    faces: int
    lowest: int
    value: int
    side: str | None = None

    def apply(self, state: State) -> None:
        state.rolls = state.rolls | {self.stream: self.number}


class Push(_Event, frozen=True, tag="push"):
    pending: Any

    def apply(self, state: State) -> None:
        state.pending = (*state.pending, self.pending)


class Pop(_Event, frozen=True, tag="pop"):
    def apply(self, state: State) -> None:
        state.pending = state.pending[:-1]


class Clock(_Event, frozen=True, tag="clock"):
    turn: int
    segment: str

    def apply(self, state: State) -> None:
        state.turn, state.segment = self.turn, self.segment
        state.memory.forget(SEGMENT)


class End(_Event, frozen=True, tag="end"):
    result: Result

    def apply(self, state: State) -> None:
        state.result, state.pending = self.result, ()


class Note(_Event, frozen=True, tag="note"):
    """A line of the log, about `side` and `hexes`.

    `topic` is "turn", "chit", "move", "combat", "loss", "capture", "supply", "result" or "info".
    """

    text: Message
    topic: str = "info"
    side: str | None = None
    hexes: tuple[Hex, ...] = ()
    reasons: tuple[Reason, ...] = ()
    die: int | None = None


Event = Move | SetField | SetLedger | Roll | Push | Pop | Clock | End | Note


def tell_a_secret(events: Iterable[Event]) -> bool:
    """A roll or a reveal: what a player has seen cannot be taken back."""
    for event in events:
        if type(event) is Roll or (type(event) is SetLedger and event.ledger == SHOWN.name and event.value):
            return True
    return False
