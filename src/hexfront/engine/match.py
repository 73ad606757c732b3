"""A game in progress. Every action, whoever takes it, goes through `Match.apply`."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate
from typing import Any, SupportsIndex

import msgspec

from hexfront.engine.actions import Action, parse_action
from hexfront.engine.decisions import Decision
from hexfront.engine.dice import Dice
from hexfront.engine.events import Clock, tell_a_secret
from hexfront.engine.flow import run_on
from hexfront.engine.handicap import HANDICAP, handicap_in
from hexfront.engine.knowledge import known_to
from hexfront.engine.log import START, Entry, Record, damage_reported, extend, replayed
from hexfront.engine.memory import SEGMENT
from hexfront.engine.play import Play, Position
from hexfront.engine.rules import Rules, rules_of
from hexfront.engine.state import DUE, POOL, Pending, Snapshot, State, Unit
from hexfront.errors import HexfrontError, unknown
from hexfront.scenario.scenario import Scenario, scenario_from
from hexfront.text.message import as_facts

KEPT = 3
"""The states that are held ready for undo. A large game's movement would otherwise hold thousands."""
REPLAYED = 30
"""The states that are held once undo has had to replay."""


@lru_cache(maxsize=32)
def rules_for(scenario: Scenario) -> Rules:
    if not (scenario.game.configured_by or scenario.game.scenario_folders()):
        raise HexfrontError(scenario.text.say("no-board-game", title=scenario.game.title))
    rules: Rules = scenario.game.part("rules").RULES(scenario)
    return rules


def opening_state(scenario: Scenario) -> State:
    """The counters where the scenario puts them, before any rule has run."""
    units = {
        id: Unit(counter.steps, counter.hex, "" if counter.hex else DUE if counter.turn else POOL)
        for id, counter in scenario.counters.items()
    }
    return State(Snapshot(scenario.first_turn, "", units))


def position_of(rules: Rules, options: frozenset[str], state: State) -> Position:
    """Make a state that was read or replayed ready for the rules."""
    for option in sorted(options - rules.options.keys()):
        if not handicap_in(options, rules.scenario.sides) or not option.startswith(HANDICAP):
            raise unknown("option", option, rules.options)
    state = state.copy()
    state.pending = tuple(_typed(rules, entry) for entry in state.pending)
    return Position(rules, options, state)


def _typed(rules: Rules, entry: Pending | dict[str, object]) -> Pending:
    if isinstance(entry, Pending):
        return entry
    kinds = {kind.kind(): kind for kind in rules.pending}
    if entry["kind"] not in kinds:
        raise HexfrontError(
            f"The game waits on {entry['kind']!r}, which this hexfront does not know: upgrade it"
        )
    return msgspec.convert(entry, kinds[str(entry["kind"])])


class Match:
    """`record` holds all that has happened, and `position` is where that leads."""

    def __init__(self, position: Position, dice: Dice, record: Record) -> None:
        self.dice, self.record = dice, record
        self.scenario, self.rules, self.options = position.scenario, rules_of(position), position.options
        self._stand_at(position)
        # Undo goes back no further than this entry. States since then that are not recent are replayed.
        self._base = record.entry.number, position.state
        self._recent: tuple[State, ...] = ()

    def _stand_at(self, position: Position) -> None:
        # Between actions, what is on top of the stack is a decision.
        pending = position.state.pending
        self.position, self.state = position, position.state
        self.decision: Decision | None = pending[-1] if pending else None
        self.to_act: str | None = pending[-1].side if pending else None

    @classmethod
    def start(
        cls,
        scenario: Scenario,
        seed: SupportsIndex | None = None,
        options: Iterable[str] = (),
        dice: Dice | None = None,
    ) -> Match:
        rules, chosen = rules_for(scenario), frozenset(options)
        dice = dice or Dice.new(seed)
        before = position_of(rules, chosen, opening_state(scenario))
        play = Play(before, dice)
        rules.set_up(play)
        run_on(play)
        entry = Entry(0, scenario.first_turn, None, START, rules.revision, tuple(play.events))
        return cls(Position(rules, chosen, play.state), dice, extend(None, entry, before.state))

    @classmethod
    def resume(cls, scenario: Scenario, options: Iterable[str], dice: Dice, record: Record) -> Match:
        """The game that a record leads to, with undo as open as it was."""
        first = record
        while first.before is None:
            assert first.previous is not None
            first = first.previous
        state = replayed(first.before, *[link.entry for link in record.since(first.entry.number)])
        match = cls(position_of(rules_for(scenario), frozenset(options), state), dice, record)
        match._base = first.entry.number - 1, first.before
        return match

    @property
    def number(self) -> int:
        """The number of the newest entry: how many actions have been taken."""
        return self.record.entry.number

    @property
    def known(self) -> Position:
        """The position as the side to act knows it: its prompts, forecasts and refusals come from this."""
        return known_to(self.position, self.to_act) if self.position.fog else self.position

    def legal_actions(self) -> tuple[Action, ...]:
        return self.position.actions()

    def check(self, notation: Action | str) -> Action:
        """The action, if it is legal; else IllegalAction with the reason. It changes nothing."""
        action = notation if isinstance(notation, Action) else parse_action(notation, self.rules.spellings)
        if action is None:
            raise self.position.refusal(None, "not-an-action", typed=repr(str(notation)[:60]))
        return action if action in self.position.actions() else self._respelt(action)

    def _respelt(self, action: Action) -> Action:
        """The legal action that differs from this one only in case; else IllegalAction."""
        position = self.position
        # Notation ignores case, and a hex's label may have capitals.
        for legal in position.actions():
            if (legal.verb, legal.target.lower()) == (action.verb, action.target):
                return legal
        decision, position = self.decision, self.known
        if decision is None:
            raise position.refusal(None, "game-over")
        if action.verb == decision.unit_verb:
            counter = position.counters.get(action.target)
            if counter is None or counter.side != decision.side:
                raise position.refusal(None, "not-a-unit", typed=repr(action.target), side=decision.side)
        elif action.verb == decision.hex_verb and action.target not in position.map.index:
            label = next((hex for hex in position.map.hexes if hex.lower() == action.target), None)
            if label is None:
                raise position.refusal(None, "not-a-hex", typed=repr(action.target))
            action = Action(action.verb, label)
        decision.refuse(position, action)
        rule = position.segment.step.rule or None
        raise position.refusal(rule, "not-possible-now", action=str(action), prompt=decision.prompt(position))

    def apply(self, notation: Action | str) -> Entry:
        """Carry out all of an action, or none of it."""
        action = self.check(notation)
        play, decision = Play(self.position, self.dice), self.decision
        assert decision is not None
        decision.do(play, action)
        return self._enter(play, decision.side, str(action))

    def amend(self, kind: str, side: str, change: Callable[[Play], str]) -> None:
        """Change the position outside the rules. `change` returns the notation for its entry."""
        play = Play(self.position, self.dice)
        notation = change(play)
        play.state.memory.forget(SEGMENT)
        self._enter(play, side, notation, kind)

    def _enter(self, play: Play, side: str, notation: str, kind: str = "action") -> Entry:
        run_on(play)
        before, number = self.state, self.record.entry.number + 1
        entry = Entry(number, before.turn, side, notation, self.rules.revision, tuple(play.events), kind)
        # The play can go no further. It stays a Play because Python is faster with one class than two.
        del play.events
        self._stand_at(play)
        self.record = extend(self.record, entry, before)
        if self.to_act == side:
            self._recent = (before, *self._recent[: KEPT - 1])
        else:
            self._base, self._recent = (number, play.state), ()
        return entry

    @property
    def can_undo(self) -> bool:
        """Undo closes on a roll, a reveal, or a change of side or turn."""
        entry = self.record.entry
        same = (entry.kind, entry.side, entry.turn) == ("action", self.to_act, self.state.turn)
        if same and self.position.fog:
            segments, secret = self.scenario.sequence.segments, self.rules.secret_steps
            same = not any(type(e) is Clock and segments[e.segment].step.id in secret for e in entry.events)
        return same and entry.number > max(0, self._base[0]) and not tell_a_secret(entry.events)

    def undo(self) -> None:
        if not self.can_undo or self.record.previous is None:
            raise self.position.refusal(None, "nothing-to-undo")
        if not self._recent:
            number, state = self._base
            earlier = accumulate(self.entries(number + 1)[:-1], replayed, initial=state)
            self._recent = tuple(reversed(deque(earlier, maxlen=REPLAYED)))
        self._stand_at(position_of(self.rules, self.options, self._recent[0]))
        self.record, self._recent = self.record.previous, self._recent[1:]

    def cancel(self) -> list[str]:
        """Take back a half-given order, and return the actions that it was made of."""
        taken: list[str] = []
        while self.decision and self.decision.tentative and self.can_undo:
            taken.insert(0, self.record.entry.action)
            self.undo()
        return taken

    def copy(self) -> Match:
        """Nothing that a match refers to is ever changed, so a copy shares it all."""
        twin = Match(self.position, self.dice, self.record)
        twin._base, twin._recent = self._base, self._recent
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        """For pickle: the record as a flat list, since a chain of links is too deep for it."""
        links = [(link.entry, link.before and link.before.snapshot()) for link in self.record.since(0)]
        return _unpickled, (dict(self.scenario.files), self.options, self.dice, as_facts(links))

    def entries(self, since: int = 0) -> list[Entry]:
        return [link.entry for link in self.record.since(since)]

    def at(self, number: int) -> Match:
        """The game as it stood after entry `number`."""
        if not 0 <= number <= self.number:
            raise HexfrontError(self.position.say("no-such-action", number=number, actions=self.number))
        # Opening a saved game replays only its last turn.
        with damage_reported():
            return Match.resume(self.scenario, self.options, self.dice, self.record.since(number)[0])


def _unpickled(files: dict[str, str], options: frozenset[str], dice: Dice, links: bytes) -> Match:
    scenario, record = scenario_from(files), None
    for entry, before in scenario.text.decoder(list[tuple[Entry, Snapshot | None]]).decode(links):
        record = Record(entry, record, State(before) if before else None)
    assert record is not None
    return Match.resume(scenario, options, dice, record)
