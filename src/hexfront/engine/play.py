"""What rules are given: a position to read, or a play in progress to add events to."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from typing import Any, ClassVar, Protocol, TypeVar

from hexfront.aid.rulebook import Reason
from hexfront.aid.sequence import Segment
from hexfront.board.grid import Hex
from hexfront.engine.actions import DONE, Action
from hexfront.engine.dice import CHITS, DICE, Dice, secret_stream
from hexfront.engine.events import End, Event, Move, Note, Pop, Push, Roll, SetField, SetLedger
from hexfront.engine.memory import BOXES, Basis, Mend
from hexfront.engine.state import SHOWN, Ledger, Pending, Result, State, Status, V, Value
from hexfront.errors import IllegalAction
from hexfront.scenario.scenario import Scenario
from hexfront.text.message import Fact, Message
from hexfront.text.words import listed

T = TypeVar("T")

FOG = "fog"
# A record holds these many times over, and they are quicker to share than to make and to free.
_POP, _erasure = Pop(), cache(SetLedger)
_OFFERED = "offered"
_BOXES = frozenset({BOXES})


class RulesInPlay(Protocol):
    """What a position asks of its game's `Rules`. For the rest of them, see `rules_of`."""

    scenario: Scenario
    units_of: dict[str, tuple[str, ...]]
    by_turn: dict[int, dict[str, Any]]
    sealed: frozenset[str]

    def segments(self, turn: int) -> list[Segment]: ...

    def last_turn(self, position: Position) -> int: ...

    def score(self, position: Position) -> int: ...

    def keeper(self, position: Position, ledger: str, key: str) -> str | None: ...


class Question(Pending, frozen=True):
    """What a position knows of a `Decision`: whose it is, and what it offers."""

    side: str

    asks: ClassVar[bool] = True

    def actions(self, position: Position) -> Sequence[Action]:
        """Never empty, and in an order that depends on the state alone."""
        raise NotImplementedError


class Position:
    """A state together with its scenario, rules and options."""

    __slots__ = ("_known", "counters", "fog", "map", "options", "rules", "scenario", "state")

    def __init__(self, rules: RulesInPlay, options: frozenset[str], state: State) -> None:
        self.rules, self.options, self.state = rules, options, state
        self.scenario = scenario = rules.scenario
        self.map, self.counters = scenario.map, scenario.counters
        self.fog = FOG in options
        self._known: dict[Hashable, Any] = {}

    @property
    def segment(self) -> Segment:
        return self.scenario.sequence.segments[self.state.segment]

    @property
    def values(self) -> dict[str, Any]:
        """This turn's values from the timeline."""
        return self.rules.by_turn[self.state.turn]

    @property
    def decision(self) -> Question | None:
        top = self.state.pending[-1] if self.state.pending else None
        return top if isinstance(top, Question) else None

    def memo(
        self, key: Hashable, compute: Callable[[], T], basis: Basis | None = None, mend: Mend[T] | None = None
    ) -> T:
        """Compute something once, and remember it until the next event. Never change the answer.

        With a `basis`, it is remembered until one of those parts of the state changes. If it reads other
        parts too, give `mend`, which brings it up to date after other events more cheaply than `compute`.
        """
        known: dict[Hashable, T] = self._known
        if key not in known:
            if basis is None:
                known[key] = compute()
            elif mend is None:
                known[key] = self.state.memory.recall(key, compute, basis)
            else:
                known[key] = self.state.memory.mended(key, compute, basis, mend)
        return known[key]

    def recalled(self, key: Hashable) -> Any:
        """What has been kept since the last event, or None. With `keep`, a `memo` that needs no function."""
        return self._known.get(key)

    def keep(self, key: Hashable, answer: T) -> T:
        self._known[key] = answer
        return answer

    def actions(self) -> tuple[Action, ...]:
        """What the top decision offers."""
        if _OFFERED in self._known:
            return self._known[_OFFERED]  # type: ignore[no-any-return]
        pending = self.state.pending
        found = pending[-1].actions(self) if pending else ()
        actions = self._known[_OFFERED] = found if isinstance(found, tuple) else tuple(found)
        return actions

    def say(self, what: str, /, **facts: Fact) -> str:
        return self.scenario.text.words(what, facts)

    def message(self, what: str | Message, /, **facts: Fact) -> Message:
        text = self.scenario.text
        return Message(what, facts, text) if facts and isinstance(what, str) else text.message(what)

    def reason(self, rule: str, what: str | Message, /, **facts: Fact) -> Reason:
        text, rulebook = self.scenario.text, self.scenario.rulebook
        why = Message(what, facts, text) if facts and isinstance(what, str) else text.message(what)
        return Reason(why, rule, rulebook.source(rule))

    def refusal(self, rule: str | None, what: str | Message, /, **facts: Fact) -> IllegalAction:
        text = self.scenario.text
        return IllegalAction(
            Message(what, facts, text) if facts and isinstance(what, str) else text.message(what), rule
        )

    def hex_of(self, unit: str) -> Hex:
        hex = self.state.units[unit].hex
        assert hex is not None, f"{unit} is not on the map"
        return hex

    def stack(self, hex: Hex) -> tuple[str, ...]:
        return self.state.stacks.get(hex, ())

    def on_map(self, side: str) -> list[str]:
        units, own = self.state.units, self.rules.units_of[side]
        return [*self.memo((BOXES, side), lambda: [id for id in own if units[id].hex], _BOXES)]

    def in_box(self, side: str, box: str) -> list[str]:
        units, own = self.state.units, self.rules.units_of[side]
        return [*self.memo((BOXES, side, box), lambda: [id for id in own if units[id].box == box], _BOXES)]

    def side_name(self, side: str) -> str:
        return self.scenario.game.sides[side]

    def names(self, units: Iterable[str]) -> str:
        return listed([self.counters[unit].name for unit in units])


class Play(Position):
    """One action being carried out, on a copy of the state that is kept only if all goes well."""

    __slots__ = ("_dice", "events")

    def __init__(self, before: Position, dice: Dice) -> None:
        self.rules, self.options, self.state = before.rules, before.options, before.state.copy()
        self.scenario, self.map, self.counters = before.scenario, before.map, before.counters
        self.fog, self._known, self._dice = before.fog, before._known, dice
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        """The commonest events spell this out."""
        self.events.append(event)
        event.apply(self.state)
        self._known = {}

    def move(self, unit: str, path: Sequence[Hex]) -> None:
        move = Move(unit, tuple(path), audience=self.counters[unit].side if self.fog else None)
        self.events.append(move)
        move.apply(self.state)
        self._known = {}

    def put_in_box(self, unit: str, box: str) -> None:
        self.emit(Move(unit, box=box))

    def set_steps(self, unit: str, steps: int) -> None:
        self._set(unit, "steps", steps)

    def mark(self, unit: str, status: Status[V], value: V) -> None:
        stored = None if value == status.default else value
        if self.state.units[unit].status.get(status.name) != stored:
            self._set(unit, status.name, stored)

    def unmark(self, unit: str, status: Status[Any]) -> None:
        if status.name in self.state.units[unit].status:
            self._set(unit, status.name, None)

    def _set(self, unit: str, field: str, value: Value | None) -> None:
        self.emit(SetField(unit, field, value, audience=self.counters[unit].side if self.fog else None))

    def write(self, ledger: Ledger[V], key: str, value: V) -> None:
        name, default, ledgers = ledger.name, ledger.default, self.state.ledgers
        if value != (ledgers[name].get(key, default) if name in ledgers else default):
            audience = self.rules.keeper(self, name, key) if self.fog or name in self.rules.sealed else None
            stored = None if value == default else value
            self.events.append(SetLedger(name, key, stored, audience=audience))
            self.state.write(name, key, stored)
            self._known = {}

    def add(self, ledger: Ledger[int], key: str, amount: int = 1) -> None:
        self.write(ledger, key, ledger.get(self.state, key) + amount)

    def clear(self, *ledgers: Ledger[Any]) -> None:
        for ledger in ledgers:
            if ledger.name in self.state.ledgers:
                self.events.append(_erasure(ledger.name))
                self.state.erase(ledger.name)
                self._known = {}

    def reveal(self, units: Iterable[str]) -> None:
        """Lift the fog from these units until SHOWN is cleared."""
        for unit in units if self.fog else ():
            self.write(SHOWN, unit, True)

    def roll(self, side: str | None, faces: int = 6, lowest: int = 1, stream: str = DICE) -> int:
        number = self.state.rolls.get(stream, 0) + 1
        value = lowest + self._dice.roll(stream, number, faces)
        self.emit(Roll(stream, number, faces, lowest, value, side))
        return value

    def roll_in_secret(self, side: str, faces: int = 6, lowest: int = 1) -> int:
        """Under fog of war the enemy does not learn even that it was made."""
        if not self.fog:
            return self.roll(side, faces, lowest)
        number = self.state.rolls.get(stream := secret_stream(side), 0) + 1
        value = lowest + self._dice.roll(stream, number, faces)
        self.emit(Roll(stream, number, faces, lowest, value, side, audience=side))
        return value

    def draw(self, cup: Sequence[T]) -> T:
        return cup[self.roll(None, len(cup), 0, CHITS)]

    def push(self, *pending: Pending) -> None:
        """They are settled in the order given, before whatever is already on the stack."""
        for entry in pending[::-1]:
            self.events.append(Push(entry, audience=entry.side if entry.asks else None))  # type: ignore[attr-defined]
            self.state.pending += (entry,)
        self._known = {}

    def pop(self) -> None:
        self.events.append(_POP)
        self.state.pending, self._known = self.state.pending[:-1], {}

    def replace(self, *pending: Pending) -> None:
        self.pop()
        self.push(*pending)

    def offer(self, decision: Question) -> None:
        """Push a segment's decision, unless everyone can see that it offers nothing but "done"."""
        if self.fog:
            self.push(decision)
        elif (actions := decision.actions(self)) != [DONE]:
            self.ask(decision, actions)

    def ask(self, decision: Question, actions: Iterable[Action]) -> None:
        """Push a decision whose actions have just been worked out, and keep what was worked out for them."""
        known = self._known
        self.push(decision)
        self._known = {**known, _OFFERED: tuple(actions)}

    def note(
        self,
        what: str | Message,
        topic: str = "info",
        side: str | None = None,
        hexes: Iterable[Hex] = (),
        reasons: Iterable[Reason] = (),
        die: int | None = None,
        fogged: str | Message | None = None,
    ) -> None:
        """Log a line. Under fog of war the enemy of `side` reads `fogged`, if given ("" for nothing)."""
        text, hexes = what if isinstance(what, Message) else self.message(what), tuple(hexes)
        audience = side if self.fog and fogged is not None else None
        self.events.append(Note(text, topic, side, hexes, tuple(reasons), die, audience=audience))
        if audience and fogged:
            enemy = self.scenario.enemy(audience)
            self.events.append(Note(self.message(fogged), topic, side, hexes, audience=enemy))

    def report(
        self,
        text: Message,
        topic: str,
        units: Sequence[str],
        *reasons: Reason,
        die: int | None = None,
        fogged: str | Message | None = None,
    ) -> None:
        """Log a line about some units of one side, which points at their hexes."""
        hexes = [hex for unit in units if (hex := self.state.units[unit].hex)]
        self.note(text, topic, self.counters[units[0]].side, hexes, reasons, die, fogged)

    def end(
        self, winner: str | None, rule: str, what: str | Message, /, grade: str = "", **facts: Fact
    ) -> None:
        reason = self.message(what, **facts)
        if grade:
            reason = self.message("graded-victory", grade=grade, result=reason)
        self.note(reason, "result", winner)
        self.emit(End(Result(winner, self.rules.score(self), self.state.turn, reason, rule, grade)))
