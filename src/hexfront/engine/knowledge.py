"""A position as one side knows it. What is worked out from that can betray no secret."""

from typing import Any, NamedTuple

from hexfront.board.grid import Hex
from hexfront.engine.dice import secret_stream
from hexfront.engine.memory import SEGMENT
from hexfront.engine.play import Position
from hexfront.engine.rules import rules_of
from hexfront.engine.state import UNSEEN, Snapshot, State, Unit

_ALWAYS, _THIS_SEGMENT = frozenset[str](), frozenset({SEGMENT})


class _Knowledge(NamedTuple):
    """With the parts of the real state that it was made from. `segment` is new whenever that is forgotten."""

    state: State
    units: dict[str, Unit]
    ledgers: dict[str, dict[str, Any]]
    segment: list[None] | None


def known_to(position: Position, side: str | None) -> Position:
    """Units that the side (None: an onlooker) cannot see are in the box UNSEEN, and secrets are left out.

    Each is mended from the last, so that what the rules remember of it outlasts an action too.
    """
    if position.state.result or not (position.fog or rules_of(position).has_secrets(position)):
        return position

    def find() -> _Knowledge:
        blank = State(Snapshot(0, "", position.state.snapshot().units))
        return mend(_Knowledge(blank, {}, {}, None), set())

    def mend(earlier: _Knowledge, hexes: set[Hex]) -> _Knowledge:
        return _learnt(earlier, position, side)

    def known() -> Position:
        state = position.memo((_Knowledge, side), find, _ALWAYS, mend).state
        return Position(position.rules, position.options, state)

    return position.memo((known_to, side), known)


def _learnt(earlier: _Knowledge, real: Position, side: str | None) -> _Knowledge:
    rules, state, known = rules_of(real), real.state, earlier.state.copy()
    now = state.snapshot()
    segment = real.memo(SEGMENT, list[None], _THIS_SEGMENT)
    if segment is not earlier.segment:
        known.memory.forget(SEGMENT)
    known.turn, known.segment, known.pending = now.turn, now.segment, now.pending
    theirs = {secret_stream(other) for other in real.scenario.sides if other != side}
    known.rolls = {stream: number for stream, number in now.rolls.items() if stream not in theirs}

    hexes, ledgers = set[Hex | None](), now.ledgers.keys() | earlier.ledgers.keys()
    changed = {name for name in ledgers if now.ledgers.get(name) is not earlier.ledgers.get(name)}
    for name in changed & rules.revealing:
        hexes.update(now.units[id].hex for each in (now, earlier) for id in each.ledgers.get(name, ()))
    for id, unit in now.units.items() if now.units is not earlier.units else ():
        if (was := earlier.units.get(id)) is not unit:
            hexes.update((unit.hex, was.hex if was else None))
            if not unit.hex:
                known.put(id, unit)
    for hex in sorted(filter(None, hexes)):
        seen = rules.seen(real, hex, side)
        for id in real.stack(hex):
            unit = now.units[id] if id in seen else Unit(real.counters[id].steps, box=UNSEEN)
            if known.units[id] != unit:
                known.put(id, unit)

    for name in sorted(changed | (ledgers & rules.worn if hexes else set())):
        entries = {
            key: value
            for key, value in now.ledgers.get(name, {}).items()
            if (name in rules.worn and known.units[key].box != UNSEEN)
            or rules.keeper(real, name, key) in (None, side)
        }
        if [*entries.items()] != [*known.ledgers.get(name, {}).items()]:
            known.erase(name)
            for key, value in entries.items():
                known.write(name, key, value)
    return _Knowledge(known, now.units, now.ledgers, segment)
