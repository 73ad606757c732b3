"""The chain of command as it stands, after reassignment and attachment (WH11)."""

import copy
from collections.abc import Mapping
from functools import cached_property

from hexfront.engine.display import Command
from hexfront.engine.state import Ledger
from hexfront.games.wacht.rules.roster import Roster
from hexfront.scenario.scenario import Scenario

PARENT: Ledger[str] = Ledger("parent", "")
"""The formations that are not under their printed parent."""
LENT: Ledger[str] = Ledger("lent", "")
"""The single units that are attached to another formation."""


class Chain:
    """A unit's `command` is the nearest formation above it that has an HQ: orders are given by command."""

    def __init__(self, scenario: Scenario, roster: Roster) -> None:
        """As printed."""
        self._roster, self._formations, self.post = roster, scenario.formations, roster.post
        self._parents: Mapping[str, str] = {}
        self._lent: Mapping[str, str] = {}
        self._rank = {unit: rank for rank, unit in enumerate(self.post)}
        self.parent = {id: formation.parent for id, formation in scenario.formations.items()}
        self.line: dict[str, tuple[str, ...]] = {}
        """Each formation, and all those above it."""
        self.hqs: dict[str, list[str]] = {}
        """The part of each line that has HQs."""
        for id in self.parent:
            self._trace(id)
        self.commands = {
            side: [id for id, f in scenario.formations.items() if f.side == side and id in roster.hq]
            for side in scenario.sides
        }
        self.command = {unit: self.hqs[post][0] for unit, post in self.post.items()}
        self.members: dict[str, list[str]] = {id: [] for id in self.parent if id in roster.hq}
        self._parts: dict[str, list[str]] = {id: [] for id in self.parent}
        for unit, post in self.post.items():
            self.members[self.command[unit]].append(unit)
            while post not in roster.hq:
                self._parts[post].append(unit)
                post = self.line[post][1]

    def changed(self, parents: Mapping[str, str], lent: Mapping[str, str]) -> "Chain":
        """With just these formations, and these single units, away from their printed places."""
        new = copy.copy(self)
        vars(new).pop("tree", None)
        new._parents, new._lent = parents, lent
        moved = {id for id, _ in parents.items() ^ self._parents.items()}
        units = {unit for unit, _ in lent.items() ^ self._lent.items()}
        if units:
            new.post = {**self._roster.post, **lent}
        if moved:
            new.parent = self.parent | {id: parents.get(id, self._formations[id].parent) for id in moved}
            new.line, new.hqs = self.line.copy(), self.hqs.copy()
            below = [id for id, line in self.line.items() if not moved.isdisjoint(line)]
            for id in below:
                del new.line[id]
            for id in below:
                new._trace(id)
            units.update(*map(self._parts.__getitem__, moved))
        if units:
            new.command = self.command | {unit: new.hqs[new.post[unit]][0] for unit in units}
            new.members = self.members.copy()
            for id in {chain.command[unit] for chain in (self, new) for unit in units}:
                own = (unit for unit in units.union(self.members[id]) if new.command[unit] == id)
                new.members[id] = sorted(own, key=self._rank.__getitem__)
        return new

    @cached_property
    def tree(self) -> list[Command]:
        units: dict[str, list[str]] = {id: [] for id in self.parent}
        for unit, post in self.post.items():
            units[post].append(unit)
        return [
            Command(id, parent, tuple(units[id]), minor=bool(parent) and id not in self.members)
            for id, parent in self.parent.items()
        ]

    def parts(self, formation: str) -> list[str]:
        """A sub-formation's units, and those of its own sub-formations."""
        return [unit for unit in self._parts[formation] if unit not in self._lent]

    def above(self, unit: str) -> tuple[str, ...]:
        return self.line[self.post[unit]]

    def superior(self, formation: str, level: str) -> str:
        """The corps or army that a formation is part of, or "" if there is none."""
        for above in self.hqs[formation]:
            if self._roster.level[above] == level:
                return above
        return ""

    def _trace(self, formation: str) -> None:
        if formation not in self.line:
            if parent := self.parent[formation]:
                self._trace(parent)
            line, hqs = (self.line[parent], self.hqs[parent]) if parent else ((), [])
            self.line[formation] = (formation, *line)
            self.hqs[formation] = [formation, *hqs] if formation in self._roster.hq else hqs
