"""Who stands where, and zones of control, kept up to date as units move."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Protocol, cast

from hexfront.board.grid import Hex
from hexfront.engine.memory import Basis
from hexfront.engine.play import Position
from hexfront.engine.state import EMPTY, State
from hexfront.mechanics.ground import BRIDGES, Ground

# A hex's flags, as one side sees them. The bits above are free for a game's own use.
ENEMY, ENEMY_ZONE, _EXERTS = 1, 2, 8
FRIEND = 4
"""Only `flags_with_friends` has it."""

_AS_FRIENDS = bytes(FRIEND if flags & ENEMY else 0 for flags in range(256))
_BRIDGES, _ALWAYS = frozenset({BRIDGES.name}), frozenset[str]()


class ZoneRules(Protocol):
    """What a game's rules say of who blocks whom."""

    ground: Ground

    @property
    def opposing(self) -> Mapping[str, Basis]: ...

    def exerts_zone(self, state: State, unit: str) -> bool: ...


class Zones:
    """One side's enemy. `flags` holds a byte for each hex, ready for the path search.

    They say nothing of the side's own units, so they last for the whole of its move.
    """

    __slots__ = ("_exerted", "_rules", "_troops", "flags", "ground")

    def __init__(self, rules: ZoneRules, state: State, side: str) -> None:
        self._rules, self._troops, self.ground = rules, rules.opposing[side], rules.ground.as_in(state)
        size = len(self.ground.map.hexes)
        self.flags, self._exerted = bytearray(size), bytearray(size)
        self._refresh(state, state.stacks, state.stacks)

    def mended(self, state: State, ground: Ground, hexes: Iterable[Hex]) -> Zones:
        """The zones on this ground, now that the units in these hexes have changed."""
        new = Zones.__new__(Zones)
        new._rules, new._troops, new.ground = self._rules, self._troops, self.ground
        new.flags, new._exerted = self.flags.copy(), self._exerted.copy()
        if ground is not self.ground:
            # The stacks beside a changed bridge are lifted from the old ground, and set down on the new.
            banks = {hex for hex, _ in ground.apart_from(self.ground)}
            new._refresh(state, banks, {})
            new.ground, hexes = ground, banks.union(hexes)
        new._refresh(state, hexes, state.stacks)
        return new

    def _refresh(self, state: State, hexes: Iterable[Hex], stacks: Mapping[Hex, tuple[str, ...]]) -> None:
        flags, counts, troops, ground = self.flags, self._exerted, self._troops, self.ground
        index = ground.map.index
        for hex in hexes:
            at, now = index[hex], 0
            for unit in stacks.get(hex, ()):
                if unit in troops:
                    now = ENEMY
                    if self._rules.exerts_zone(state, unit):
                        now |= _EXERTS
                        break
            if changed := flags[at] & (ENEMY | _EXERTS) ^ now:
                flags[at] ^= changed
                more = 1 if now & _EXERTS else -1
                for there in ground.open_indexes[at] if changed & _EXERTS else ():
                    count = counts[there] = counts[there] + more
                    if not count or count == more:  # the last to leave, or the first to come
                        flags[there] ^= ENEMY_ZONE


def ground_of(position: Position) -> Ground:
    """The ground as it stands, with its bridges blown and built."""
    state = position.state
    printed: Ground = position.rules.ground  # type: ignore[attr-defined]
    if BRIDGES.name not in state.ledgers:
        return printed
    known: Ground | None = state.memory.shelves.get(_BRIDGES, EMPTY).get(Ground)
    return known or state.memory.keep(Ground, printed.as_in(state), _BRIDGES)


def flags_of(position: Position, side: str) -> bytearray:
    """They are asked for so often that this looks on their shelf itself."""
    basis = position.rules.opposing[side]  # type: ignore[attr-defined]
    known: bytearray | None = position.state.memory.shelves.get(basis, EMPTY).get(side)
    return known or position.state.memory.keep(side, _zones(position, side).flags, basis)


def _zones(position: Position, side: str) -> Zones:
    state, rules = position.state, cast("ZoneRules", position.rules)

    def mend(earlier: Zones, hexes: set[Hex]) -> Zones:
        return earlier.mended(state, ground_of(position), hexes)

    return position.memo((Zones, side), lambda: Zones(rules, state, side), _ALWAYS, mend)


def flags_with_friends(position: Position, side: str) -> bytearray:
    def merge() -> bytearray:
        own = flags_of(position, position.scenario.enemy(side)).translate(_AS_FRIENDS)
        return bytearray((int.from_bytes(own) | int.from_bytes(flags_of(position, side))).to_bytes(len(own)))

    return position.memo((flags_with_friends, side), merge)


def has_enemy(position: Position, side: str, hex: Hex) -> bool:
    return flags_of(position, side)[position.map.index[hex]] & ENEMY != 0


def has_friend(position: Position, side: str, hex: Hex) -> bool:
    troops = cast("ZoneRules", position.rules).opposing[position.scenario.enemy(side)]
    return not troops.isdisjoint(position.state.stacks.get(hex, ()))


def in_enemy_zone(position: Position, side: str, hex: Hex) -> bool:
    return flags_of(position, side)[position.map.index[hex]] & ENEMY_ZONE != 0
