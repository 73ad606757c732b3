"""Where a game stands. Only events change a state, and only until its action is complete."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from hexfront.board.grid import Hex
from hexfront.engine.memory import BOXES, Memory
from hexfront.text.message import Message, as_sorted_facts

Value = bool | int | float | str | tuple[str, ...]
V = TypeVar("V", bound=Value)

# The boxes off the map that every game has. A game may name more.
DUE, POOL, ELIMINATED, UNSEEN = "due", "pool", "eliminated", "unseen"


class Unit(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A counter in play: in a `hex` or in a `box`. A `Status` reads `status`, which never changes."""

    steps: int
    hex: Hex | None = None
    box: str = ""
    status: dict[str, Value] = {}


class Pending(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="kind", gc=False):
    """An entry on the state's stack. Give each subclass a `tag`: it is saved, and so are its fields."""

    asks: ClassVar[bool] = False
    """Whether it is a `Question`. To tell by `isinstance` is slow for a struct."""

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    """`score` is higher when the first side does better. `winner` is None in a draw.

    `grade` is "marginal", "substantial" or "decisive", where the rules grade a win.
    """

    winner: str | None
    score: int
    turn: int
    reason: Message
    rule: str
    grade: str = ""


class Snapshot(msgspec.Struct, frozen=True):
    """A state as it is saved."""

    turn: int
    segment: str
    units: dict[str, Unit]
    ledgers: dict[str, dict[str, Value]] = {}
    pending: tuple[Any, ...] = ()
    rolls: dict[str, int] = {}
    result: Result | None = None


class State:
    """A copy shares every container with its original until it first writes to it."""

    __slots__ = (
        "_own_ledgers",
        "_owns_stacks",
        "_owns_units",
        "ledgers",
        "memory",
        "pending",
        "result",
        "rolls",
        "segment",
        "stacks",
        "turn",
        "units",
    )

    def __init__(self, snapshot: Snapshot) -> None:
        self.turn, self.segment, self.result = snapshot.turn, snapshot.segment, snapshot.result
        self.units = snapshot.units
        self.ledgers: dict[str, dict[str, Any]] = snapshot.ledgers
        self.pending, self.rolls = snapshot.pending, snapshot.rolls
        self.memory = Memory()
        self._owns_units = self._owns_stacks = False
        self._own_ledgers: dict[str, dict[str, Any]] | None = None
        self.stacks: dict[Hex, tuple[str, ...]] = {}
        for id, unit in sorted(self.units.items()):
            if unit.hex:
                self.stacks[unit.hex] = (*self.stacks.get(unit.hex, ()), id)

    def copy(self) -> State:
        new = State.__new__(State)
        new.turn, new.segment, new.result = self.turn, self.segment, self.result
        new.units, new.stacks = self.units, self.stacks
        new.ledgers, new.pending, new.rolls = self.ledgers, self.pending, self.rolls
        new.memory = self.memory.__copy__()  # type: ignore[attr-defined]
        new._owns_units = self._owns_units = new._owns_stacks = self._owns_stacks = False
        new._own_ledgers = self._own_ledgers = None
        return new

    def snapshot(self) -> Snapshot:
        self._owns_units, self._owns_stacks, self._own_ledgers = False, False, None
        return Snapshot(
            self.turn, self.segment, self.units, self.ledgers, self.pending, self.rolls, self.result
        )

    def digest(self) -> str:
        return hashlib.sha256(as_sorted_facts(self.snapshot())).hexdigest()[:32]

    def put(self, id: str, unit: Unit) -> None:
        if not self._owns_units:
            self._owns_units, self.units = True, self.units.copy()
        left, hex = self.units[id].hex, unit.hex
        self.units[id] = unit
        self.memory.unit_changed(id, left, hex)
        if not (left and hex):
            self.memory.forget(BOXES)
        if left != hex:
            if not self._owns_stacks:
                self._owns_stacks, self.stacks = True, self.stacks.copy()
            stacks = self.stacks
            if left:
                stack = stacks[left]
                if len(stack) == 1:
                    del stacks[left]
                else:
                    at = stack.index(id)
                    stacks[left] = stack[:at] + stack[at + 1 :]
            if hex:
                stacks[hex] = tuple(sorted((*stacks[hex], id))) if hex in stacks else (id,)

    def write(self, ledger: str, key: str, value: Value | None) -> None:
        """No value removes the key."""
        if ledger in self.memory.watched:
            self.memory.forget(ledger)
        if (own := self._own_ledgers) is None:
            own = self._own_ledgers = {}
            self.ledgers = self.ledgers.copy()
        if ledger not in own:
            own[ledger] = self.ledgers[ledger] = self.ledgers[ledger].copy() if ledger in self.ledgers else {}
        if value is not None:
            own[ledger][key] = value
        else:
            own[ledger].pop(key, None)
            if not own[ledger]:
                del own[ledger], self.ledgers[ledger]

    def erase(self, ledger: str) -> None:
        if ledger in self.memory.watched:
            self.memory.forget(ledger)
        if self._own_ledgers is None:
            self._own_ledgers, self.ledgers = {}, self.ledgers.copy()
        self._own_ledgers.pop(ledger, None)
        self.ledgers.pop(ledger, None)


class Ledger(Generic[V]):
    """A typed name for one of a state's ledgers. A key that is absent reads as `default`."""

    def __init__(self, name: str, default: V) -> None:
        self.name, self.default = name, default

    def get(self, state: State, key: str) -> V:
        return state.ledgers.get(self.name, EMPTY).get(key, self.default)  # type: ignore[no-any-return]

    def all(self, state: State) -> Mapping[str, V]:
        return state.ledgers.get(self.name, EMPTY)


class Status(Generic[V]):
    """A typed name for one entry of a unit's status. A unit that lacks it reads as `default`."""

    def __init__(self, name: str, default: V) -> None:
        self.name, self.default = name, default

    def get(self, state: State, unit: str) -> V:
        return state.units[unit].status.get(self.name, self.default)  # type: ignore[return-value]


EMPTY: dict[str, Any] = {}

CONTROL: Ledger[str] = Ledger("control", "")
"""The side that holds each place."""
CAPTURED: Ledger[str] = Ledger("captured", "")
"""The date on which the first side first took each place."""
TALLY: Ledger[int] = Ledger("tally", 0)
"""Counts for the summary: "combats"."""
SHOWN: Ledger[bool] = Ledger("shown", False)
"""Units that fog of war does not hide just now. Adding one is a reveal."""
