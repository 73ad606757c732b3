"""What the engine asks of a game's rules."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, ClassVar

from hexfront.aid.sequence import Segment, Step
from hexfront.aid.timeline import Dated
from hexfront.board.grid import Hex
from hexfront.engine.display import Badge, Command, Marker, Overlay, Panel
from hexfront.engine.memory import Basis
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Pending
from hexfront.scenario.scenario import Scenario


@dataclass(frozen=True)
class Display:
    """What a game shows beside its counters. Markers and panels are made from what the viewer knows.

    A unit's badges come from its own record and the ledger entries under its id alone, as `Rules.seen`
    does from those of a stack: the server redraws a stack only when one of them changes.
    """

    badges: Callable[[Position, str, str | None], list[Badge]] = lambda position, unit, side: []
    markers: Callable[[Position], list[Marker]] = lambda position: []
    panels: Callable[[Position], list[Panel]] = lambda position: []
    overlays: Callable[[Position, str], list[Overlay]] = lambda position, side: []
    concerns: Callable[[Position, Dated], bool] = lambda position, dated: True
    """Whether the scenario has the units that a dated rule is about: a sector lacks some."""
    formation_badges: Callable[[Position, str], dict[str, list[Badge]]] = lambda position, side: {}
    """What holds for whole formations of a side, such as a lack of fuel. Only that side is shown them."""


class Rules(ABC):
    """One game's rules, set up for one scenario. They hold nothing that changes during play.

    A game's `rules` module exports its subclass as `RULES`.
    """

    revision: ClassVar[int]
    """Raise it whenever the same actions and dice would give other events."""
    pending: ClassVar[tuple[type[Pending], ...]]
    """Every decision and task that can be on the stack."""
    options: ClassVar[Mapping[str, str]] = {}
    """The optional rules, each with a line that describes it."""
    spellings: ClassVar[Mapping[str, str]] = {}
    """Other ways to write a verb."""
    revealing: ClassVar[frozenset[str]] = frozenset()
    """The ledgers, keyed by unit, that `seen` reads."""
    secret_steps: ClassVar[frozenset[str]] = frozenset()
    """Steps in which a side may roll in secret. Under fog of war each closes undo, roll or no roll."""
    shows: ClassVar[Display] = Display()

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.units_of = {
            side: tuple(id for id, counter in scenario.counters.items() if counter.side == side)
            for side in scenario.sides
        }
        self.every_unit: Basis = frozenset(scenario.counters)
        """For `Position.memo`: the basis of what rests on the units alone."""
        self.sealed: frozenset[str] = frozenset()
        """The ledgers that have a `keeper` even without fog of war."""
        timeline = scenario.timeline
        self.by_turn = {turn: timeline.values_on(turn) for turn in range(1, timeline.calendar.turns + 1)}
        self._segments = {turn: scenario.sequence.of_turn(values) for turn, values in self.by_turn.items()}

    def values(self, turn: int) -> dict[str, Any]:
        return self.by_turn[turn]

    def segments(self, turn: int) -> list[Segment]:
        return self._segments[turn]

    @abstractmethod
    def set_up(self, play: Play) -> None:
        """Whatever the opening position needs beyond the counters' hexes."""

    @abstractmethod
    def begin(self, play: Play, segment: Segment) -> None:
        """Do a segment's bookkeeping and push its decisions. It ends when the stack is empty."""

    @abstractmethod
    def finish(self, play: Play) -> None:
        """The last turn is over: call `play.end`."""

    @abstractmethod
    def score(self, position: Position) -> int:
        """Higher when the first side does better."""

    def advice(self) -> list[str]:
        """For a scenario's author: what the rules allow in it, but is most likely an oversight."""
        return []

    def last_turn(self, position: Position) -> int:
        return self.scenario.turns

    def repeats(self, position: Position, phase: Step) -> bool:
        """Whether a repeating phase that has just ended is played again."""
        return False

    def height(self, unit: str) -> int:
        """Units of lower height lie under the others in a stack."""
        return 0

    def ratings(self, unit: str) -> str:
        """In words, those that the rules use and its counter does not show."""
        return ""

    def seen(self, position: Position, hex: Hex, side: str | None) -> list[str]:
        """The units that a side (None: an onlooker) sees in a hex, top first."""
        return sorted(position.stack(hex), key=self.height, reverse=True)

    def keeper(self, position: Position, ledger: str, key: str) -> str | None:
        """The only side that may know a ledger's entry, if any. Without fog of war, it must be `sealed`."""
        return None

    @cached_property
    def worn(self) -> frozenset[str]:
        """The ledgers, keyed by unit, whose entries are known to whoever sees the unit, keeper or not."""
        return frozenset()

    def has_secrets(self, position: Position) -> bool:
        """Whether, fog of war apart, some ledger entry has a keeper just now."""
        return False

    def imagine(self, play: Play, side: str, chance: random.Random) -> None:
        """Make up what `side` cannot see, in a state that holds only what it can."""
        return

    def season(self, position: Position) -> str:
        """How the ground looks: "frost", "snow" or, as printed, nothing."""
        return ""

    def badges(self, position: Position, unit: str, side: str | None) -> list[Badge]:
        return self.shows.badges(position, unit, side)

    def markers(self, position: Position) -> list[Marker]:
        return position.memo("markers", lambda: self.shows.markers(position))

    def panels(self, position: Position, side: str | None) -> list[Panel]:
        panels = position.memo("panels", lambda: self.shows.panels(position))
        if not position.fog or position.state.result:
            return panels
        return [panel for panel in panels if panel.keeper in (None, side)]

    def overlays(self, position: Position, side: str) -> list[Overlay]:
        return self.shows.overlays(position, side)

    def chain_of_command(self, position: Position) -> list[Command]:
        """The chain of command. Both sides see it."""
        return self._printed_commands

    @cached_property
    def _printed_commands(self) -> list[Command]:
        units: dict[str, list[str]] = {id: [] for id in self.scenario.formations}
        for id, counter in self.scenario.counters.items():
            units[counter.formation].append(id)
        return [Command(id, f.parent, tuple(units[id])) for id, f in self.scenario.formations.items()]


rules_of: Callable[[Position], Rules] = attrgetter("rules")
