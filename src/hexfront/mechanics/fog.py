"""Fog of war: a side sees only the top of each enemy stack, until it fights.

A game takes it up by offering the option FOG and naming its rule in `Cites.fog`.
"""

import random
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain, islice
from operator import attrgetter
from typing import Any, ClassVar

import numpy as np

from hexfront.aid.rulebook import Reason
from hexfront.board.grid import Hex
from hexfront.engine.decisions import Task
from hexfront.engine.play import Play, Position
from hexfront.engine.state import SHOWN, UNSEEN, Ledger, State
from hexfront.mechanics.combat.attack import ATTACKED
from hexfront.mechanics.counters import CounterRules
from hexfront.mechanics.movement import routes

_Depth = tuple[bool, bool, int, str]

_NEAREST = 6
"""The stacks, nearest its fellows, among which an unseen unit is dealt by chance."""


class FogRules(CounterRules):
    """The part of `BoardRules` that says who knows what."""

    fogged_ledgers: ClassVar[tuple[Ledger[Any], ...]] = (ATTACKED, *routes.LEDGERS)
    """Ledgers keyed by unit, formation or side, whose entries only that side knows."""
    worn_ledgers: ClassVar[tuple[Ledger[Any], ...]] = ()
    """Ledgers keyed by unit, whose entries are markers on the counter: whoever sees it sees them."""

    revealing = frozenset({SHOWN.name})

    @cached_property
    def worn(self) -> frozenset[str]:
        return frozenset(ledger.name for ledger in self.worn_ledgers)

    @cached_property
    def _secret(self) -> frozenset[str]:
        return self.worn.union(ledger.name for ledger in self.fogged_ledgers)

    def seen(self, position: Position, hex: Hex, side: str | None) -> list[str]:
        if not position.fog:
            units = position.stack(hex)
            return sorted(units, key=self.height, reverse=True) if len(units) > 1 else [*units]
        state, stack = position.state, self._piled(position.state, hex)
        if state.result:
            return stack
        top, shown = stack[: self.house.fog.units_seen], SHOWN.all(state)
        return [u for u in stack if u in top or u in shown or position.counters[u].side == side]

    def in_plain_sight(self, position: Position, hex: Hex) -> Iterable[str]:
        """The units of a hex that both sides always see. Only they may bear on what the enemy can do."""
        if not position.fog:
            return position.stack(hex)
        return self._piled(position.state, hex)[: self.house.fog.units_seen]

    def keeper(self, position: Position, ledger: str, key: str) -> str | None:
        if not position.fog or ledger not in self._secret:
            return None
        owner = self.scenario.counters.get(key) or self.scenario.formations.get(key)
        return owner.side if owner else key

    def imagine(self, play: Play, side: str, chance: random.Random) -> None:
        """Put the enemy's unseen units under those in sight, near their own formations if they can be."""
        state, board, enemy = play.state, play.map, play.scenario.enemy(side)
        unseen, shown = play.in_box(enemy, UNSEEN), SHOWN.all(state)
        if not unseen:
            return
        lowest, fellows = dict[Hex, _Depth](), dict[str, list[Hex]]()
        for hex in sorted({play.hex_of(unit) for unit in play.on_map(enemy)}):
            stack = self._piled(state, hex)
            if len(stack) >= self.house.fog.units_seen and shown.keys().isdisjoint(stack):
                lowest[hex] = self._depth(state, stack[-1])
            for formation in self._line(stack[0]):
                fellows.setdefault(formation, []).append(hex)
        tops = [*lowest]
        around: dict[Hex | None, list[Hex]] = {None: tops}
        axial = np.array([board.axial[hex] for hex in tops], int).reshape(-1, 2)
        # Those that lie highest fit under the fewest tops, so they choose first.
        for unit in sorted(unseen, key=lambda unit: self._depth(state, unit)):
            near = next(filter(None, map(fellows.get, self._line(unit))), None)
            centre = chance.choice(near) if near else play.counters[unit].hex
            if centre and centre not in around:
                dq, dr = (axial - board.axial[centre]).T
                order = (abs(dq) + abs(dr) + abs(dq + dr)).argsort(kind="stable")
                around[centre] = [*map(tops.__getitem__, order.tolist())]
            hexes, depth = around[centre], self._depth(state, unit)
            first = chance.sample(hexes[:_NEAREST], min(_NEAREST, len(hexes)))
            for hex in chain(first, islice(hexes, _NEAREST, None)):
                if lowest[hex] < depth and self.has_room(play, [unit], hex):
                    play.move(unit, [hex])
                    break

    def _line(self, unit: str) -> list[str]:
        """Its printed formation, and those above."""
        line: list[str] = []
        formation: str | None = self.scenario.counters[unit].formation
        while formation:
            line.append(formation)
            formation = self.scenario.formations[formation].parent
        return line

    def _piled(self, state: State, hex: Hex) -> list[str]:
        stack = state.stacks.get(hex, ())
        return sorted(stack, key=lambda unit: self._depth(state, unit)) if len(stack) > 1 else [*stack]

    def _depth(self, state: State, unit: str) -> _Depth:
        """So the top of a stack always shows whether it blocks and has a zone of control."""
        return not self.holds_ground(unit), not self.exerts_zone(state, unit), -self.height(unit), unit


fog_rules: Callable[[Position], FogRules] = attrgetter("rules")


def reveal_stacks(play: Play, hexes: Iterable[Hex]) -> None:
    """Until a `Conceal`."""
    play.reveal(unit for hex in hexes for unit in play.stack(hex))


def conceal_later(play: Play) -> None:
    """Once all that is pushed after this has been settled."""
    if play.fog:
        play.push(Conceal())


def caveat(position: Position) -> tuple[Reason, ...]:
    """For a forecast that hidden units may prove wrong."""
    return (position.reason(fog_rules(position).cites.fog, "only-those-in-sight"),) if position.fog else ()


class Conceal(Task, frozen=True, tag="conceal"):
    """Fog of war closes again over the units of a combat."""

    def run(self, play: Play) -> None:
        play.clear(SHOWN)
