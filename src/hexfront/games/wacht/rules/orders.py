"""The two shapes of a segment's orders: unit by unit, or a formation first and then its units."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from msgspec.structs import replace

from hexfront.board.grid import Hex
from hexfront.engine.decisions import DONE, Action, Decision, each
from hexfront.engine.display import Focus, Option
from hexfront.engine.memory import SEGMENT, Basis
from hexfront.engine.play import Play, Position
from hexfront.engine.state import Ledger
from hexfront.errors import IllegalAction
from hexfront.games.wacht.rules.base import briefly, formation_name, wacht, why_absent
from hexfront.text.message import Message

CLOSED: Ledger[bool] = Ledger("closed", False)
"""The formations that were picked in this segment and then left as they were."""
ORDERED: Ledger[bool] = Ledger("ordered", False)
"""The units that have had their order in this segment."""

Hopeful = dict[str, list[str]]
"""By formation, the units that have not been refused for good."""

_THIS_SEGMENT = frozenset({SEGMENT})


class ForNow(IllegalAction):
    """A refusal that another unit's order may lift within the segment. `explain` gives the reason."""


@dataclass(slots=True)
class Waiting:
    """The `formations` that can be picked. `hopeful` spares asking again of units refused for good."""

    formations: list[str]
    hopeful: Hopeful = field(compare=False)


@dataclass(slots=True)
class _Ready:
    """The `units` of a formation that can be picked, and those that may yet be."""

    units: list[str]
    hopeful: list[str] = field(compare=False)


@dataclass(slots=True)
class _Cleared:
    units: set[str] = field(compare=False)


def undisturbed(
    position: Position, key: object, basis: Basis, disturbed: Callable[[Position, set[Hex]], Iterable[str]]
) -> set[str]:
    """A set for the caller to add units to. Each stays until it is `disturbed` by a change in some hexes."""

    def mend(earlier: _Cleared, hexes: set[Hex]) -> _Cleared:
        units = earlier.units.copy()
        units.difference_update(disturbed(position, hexes))
        return _Cleared(units)

    return position.memo((_Cleared, key), lambda: _Cleared(set()), basis, mend).units


def standing_in(position: Position, hexes: Iterable[Hex]) -> Iterator[str]:
    return itertools.chain.from_iterable(filter(None, map(position.state.stacks.get, hexes)))


class ByUnit(Decision, frozen=True):
    """For orders that few units can take. Its tag picks its wording from the family "undone"."""

    unit_verb: ClassVar[str] = "select"
    ending: ClassVar[str] = "end-step"
    """The name of the wording on the button for "done"."""

    def why_not(self, position: Position, unit: str) -> IllegalAction | None:
        """Why a unit on the map cannot be picked."""
        raise NotImplementedError

    def explain(self, position: Position, unit: str) -> IllegalAction | None:
        """The same for a player to read, where the whole story is too dear to work out for every offer."""
        return self.why_not(position, unit)

    def pick(self, play: Play, unit: str) -> None:
        raise NotImplementedError

    def pool(self, position: Position) -> list[str]:
        return position.on_map(self.side)

    def ready(self, position: Position) -> list[str]:
        return position.memo(self, lambda: [u for u in self.pool(position) if not self.why_not(position, u)])

    def units_left(self, position: Position) -> Message | None:
        return briefly(position, ready) if (ready := self.ready(position)) else None

    def undone(self, position: Position) -> str:
        """What ending the segment now would leave undone, or "" if nothing."""
        who = self.units_left(position)
        return position.say(f"undone.{self.kind()}", who=who) if who else ""

    def actions(self, position: Position) -> list[Action]:
        return [*each(self.unit_verb, self.ready(position)), DONE]

    def do(self, play: Play, action: Action) -> None:
        if action == DONE:
            play.pop()
        else:
            self.pick(play, action.target)

    def refuse(self, position: Position, action: Action) -> None:
        if action.verb == self.unit_verb and (
            refusal := why_absent(position, action.target) or self.explain(position, action.target)
        ):
            raise refusal

    def option(self, position: Position, action: Action) -> Option:
        if action == DONE:
            label = position.say(self.ending, step=position.segment.step.name)
            return Option("done", label, primary=True, warning=self.undone(position))
        return super().option(position, action)


class ByFormation(ByUnit, frozen=True):
    """Without a `formation` it asks for one, and pushes itself with that one.

    A formation can be picked again once it has been `given` an order, but not if it was left as it was.
    A unit that `why_not` refuses must stay refused for the rest of the segment, unless it is `ForNow`.
    Its tag picks what the units are picked for from the family of wordings "task".
    """

    formation: str = ""
    given: bool = False

    local: ClassVar[bool] = False
    """Whether a unit that can be picked stays so until a unit changes in its hex."""

    def orders(self, position: Position) -> list[Action]:
        """The orders for the formation as a whole."""
        return []

    def order(self, play: Play, action: Action) -> None:
        raise NotImplementedError

    def shortlist(self, position: Position, units: list[str]) -> list[str]:
        """Leaves out, cheaply, some of those that `why_not` would refuse."""
        return units

    def cleared(self, position: Position) -> set[str]:
        """Units that `why_not` is known to pass."""
        return undisturbed(position, type(self), _THIS_SEGMENT, standing_in) if self.local else set()

    def check(self, position: Position, unit: str, cleared: set[str]) -> IllegalAction | None:
        """`why_not`, for a unit that is not among the `cleared`. It may join them."""
        if (refusal := self.why_not(position, unit)) is None:
            cleared.add(unit)
        return refusal

    def ready(self, position: Position) -> list[str]:
        def find() -> _Ready:
            return sift(self.shortlist(position, wacht(position).chain(position).members[self.formation]))

        def sift(hopeful: list[str]) -> _Ready:
            records, cleared, units, left = position.state.units, self.cleared(position), [], []
            for unit in hopeful:
                if not records[unit].hex:
                    continue
                if unit in cleared or (refusal := self.check(position, unit, cleared)) is None:
                    units.append(unit)
                    left.append(unit)
                elif isinstance(refusal, ForNow):
                    left.append(unit)
            return _Ready(units, left)

        key = type(self), self.formation
        return position.memo(key, find, _THIS_SEGMENT, lambda earlier, _: sift(earlier.hopeful)).units

    def units_left(self, position: Position, counts: Callable[[str], bool] = bool) -> Message | None:
        """The units that can still be picked, or those of them that it `counts`, by their formations."""
        units, waiting = position.state.units, self._waiting(position)
        formations = [
            formation
            for formation in waiting.formations
            if any(
                units[u].hex and counts(u) and not self.why_not(position, u)
                for u in waiting.hopeful[formation]
            )
        ]
        what = "units-of-few" if len(formations) <= 3 else "units-of-many"
        return position.message(what, formations=formations) if formations else None

    def prompt(self, position: Position) -> str:
        step = position.segment.step.name
        if self.formation:
            return position.say("pick-unit-of", step=step, formation=self.formation, task=self.kind())
        if position.actions() == (DONE,):
            return position.say("orders-over", step=step)
        return position.say("pick-formation", step=step, task=self.kind())

    def actions(self, position: Position) -> list[Action]:
        if self.formation:
            return [*each(self.unit_verb, self.ready(position)), *self.orders(position), DONE]
        return [*each("formation", self._waiting(position).formations), DONE]

    def settle(self, play: Play) -> bool:
        if not self.formation or self.ready(play):
            return False
        play.pop()
        return True

    def do(self, play: Play, action: Action) -> None:
        if action.verb == "formation":
            play.push(replace(self, formation=action.target))
        elif action == DONE:
            play.pop()
            if not self.formation:
                play.clear(CLOSED)
                play.state.memory.forget(SEGMENT)  # the same orders may be offered again
            elif not self.given:
                play.write(CLOSED, self.formation, True)
        else:
            if not self.given:
                play.replace(replace(self, given=True))
            if action.verb == self.unit_verb:
                self.pick(play, action.target)
            else:
                self.order(play, action)

    def refuse(self, position: Position, action: Action) -> None:
        super().refuse(position, action)
        chain = wacht(position).chain(position)
        formation = chain.command[action.target] if action.verb == self.unit_verb else action.target
        if action.verb not in (self.unit_verb, "formation") or formation not in chain.commands[self.side]:
            return
        if CLOSED.get(position.state, formation):
            raise position.refusal("WH11", "formation-closed", formation=formation)
        if self.formation:
            raise position.refusal("WH11", "finish-formation-first", formation=self.formation)
        if action.verb == self.unit_verb:
            raise position.refusal("WH11", "pick-formation-first", formation=formation)
        refusals = [why for unit in members(position, formation) if (why := self.explain(position, unit))]
        if not refusals:
            raise position.refusal("WH11", "formation-absent", formation=formation)
        ((rule, _),) = Counter(why.rule for why in refusals).most_common(1)
        example = next(why for why in refusals if why.rule == rule)
        raise position.refusal(rule, "none-can-be-picked", formation=formation, why=example.why)

    def option(self, position: Position, action: Action) -> Option:
        if action.verb == "formation":
            units = tuple(replace(self, formation=action.target).ready(position))
            name = formation_name(position, action.target)
            return Option(str(action), name, formation=action.target, units=units)
        if action == DONE and self.formation:
            label = position.say("next-formation" if self.given else "leave-formation")
            return Option("done", label, primary=True)
        return super().option(position, action)

    def focus(self, position: Position) -> Focus:
        return Focus(tuple(self.ready(position)) if self.formation else (), formation=self.formation)

    def _waiting(self, position: Position) -> Waiting:
        def find() -> Waiting:
            chain = wacht(position).chain(position)
            hopeful = {f: self.shortlist(position, chain.members[f]) for f in chain.commands[self.side]}
            return self.sift(position, hopeful)

        return position.memo(
            (self, Waiting), find, _THIS_SEGMENT, lambda earlier, _: self.sift(position, earlier.hopeful)
        )

    def sift(self, position: Position, hopeful: Hopeful) -> Waiting:
        """Each formation is asked only until one of its units passes."""
        units, closed = position.state.units, CLOSED.all(position.state)
        formations, kept, cleared = [], {}, self.cleared(position)
        for formation, own in hopeful.items():
            if own and own[0] in cleared and units[own[0]].hex and formation not in closed:
                formations.append(formation)
                kept[formation] = own
                continue
            left: list[str] = []
            for place, unit in enumerate(() if formation in closed else own):
                if not units[unit].hex:
                    continue
                if unit in cleared or (refusal := self.check(position, unit, cleared)) is None:
                    formations.append(formation)
                    left = own[place:] + left  # those refused for now are the dearest to ask again
                    break
                if isinstance(refusal, ForNow):
                    left.append(unit)
            if left:
                kept[formation] = left
        return Waiting(formations, kept)


def members(position: Position, formation: str) -> list[str]:
    units = position.state.units
    return [unit for unit in wacht(position).chain(position).members[formation] if units[unit].hex]
