"""Supply from the sources down the chain of command, and surrender (W5, W15, W52, WH28, WH29)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfront.board.grid import Hex
from hexfront.board.paths import MP, UNLIMITED, Reach, search
from hexfront.engine.play import Play, Position
from hexfront.games.wacht.aid.assault import passes_check
from hexfront.games.wacht.rules.base import secret_d10, wacht
from hexfront.games.wacht.rules.movement.ways import HAUL, Gait, costs
from hexfront.games.wacht.rules.roster import FORMATION, LEG, MECH
from hexfront.games.wacht.rules.status import EXTENDED
from hexfront.mechanics.isolation import HUNGER, ISOLATED, isolate
from hexfront.mechanics.supply import OUT_OF_SUPPLY, SUPPLY_TOLLS, is_supplied, sources
from hexfront.mechanics.zones import flags_with_friends


class Depot(NamedTuple):
    """What can be reached from an HQ, or from the sources."""

    reach: Reach
    field: NDArray[np.int32]


class SupplyPath(NamedTuple):
    depot: Depot
    extended: bool


class SupplyNet:
    """A side's supply as it stands. `links` holds the supplied units, and `depots` the supplied HQs.

    One that is `partial` goes no further down than the corps.
    """

    def __init__(self, position: Position, side: str, partial: bool = False) -> None:
        self._position, self._side = position, side
        rules = wacht(position)
        chain, house, roster = rules.chain(position), rules.house, rules.roster
        self._table, self._flags = costs(position, Gait(MECH, HAUL)), flags_with_friends(position, side)
        self._home = self._depot(sources(position, side), UNLIMITED)
        self.depots: dict[str, Depot] = {}
        self.links: dict[str, SupplyPath] = {}
        commands = sorted(chain.commands[side], key=lambda command: len(chain.hqs[command]))
        for command in commands:
            if partial and roster.level[command] == FORMATION:
                continue
            hq = roster.hq[command]
            self._link([hq], chain.hqs[command][1:2], house.hq_link)
            if hq in self.links:
                link = house.unit_link if roster.level[command] == FORMATION else house.hq_link
                longest = _extended(max(link, house.unit_link))
                self.depots[command] = self._depot([position.hex_of(hq)], longest)
        if partial:
            return
        suppliers = {command: [*chain.hqs[command]] for command in commands}
        for command in commands:
            for above in chain.hqs[command][1:]:
                suppliers[above].append(command)
        for command in commands:
            units = [unit for unit in chain.members[command] if unit != roster.hq[command]]
            self._link(units, suppliers[command], house.unit_link)

    def path(self, unit: str) -> tuple[Hex, ...]:
        return self.links[unit].depot.reach.path(self._position.hex_of(unit))

    def _depot(self, starts: list[Hex], budget: int) -> Depot:
        reach = search(self._table, starts, budget, self._flags, SUPPLY_TOLLS)
        return Depot(reach, reach.field())

    def _link(self, units: list[str], suppliers: list[str], length: int) -> None:
        records, index = self._position.state.units, self._position.map.index
        near, far = length * MP, _extended(length)
        if not (left := {unit: index[hex] for unit in units if (hex := records[unit].hex)}):
            return
        if not (suppliers and records[wacht(self._position).roster.hq[suppliers[0]]].hex):
            home = [(self._home, UNLIMITED - 1)]  # with no HQ above it, a path of any length will do
        else:
            home = [(self._home, near)]
        for depot, limit in [(self.depots[f], near) for f in suppliers if f in self.depots] + home:
            full, extended = SupplyPath(depot, False), SupplyPath(depot, True)
            for unit, cost in zip([*left], depot.field.take([*left.values()]).tolist(), strict=True):
                if cost <= limit:
                    self.links[unit] = full
                    del left[unit]
                elif cost <= far:
                    self.links.setdefault(unit, extended)
            if not left:
                break


def _extended(length: int) -> int:
    return length * MP * 4 // 3


def supply_of(position: Position, side: str) -> SupplyNet:
    return position.memo(("supply", side), lambda: SupplyNet(position, side))


def connected(position: Position, side: str, mobility: str = LEG) -> Reach:
    """The hexes with a path to a source, of any length."""

    def find() -> Reach:
        table, flags = costs(position, Gait(mobility, HAUL)), flags_with_friends(position, side)
        return search(table, sources(position, side), UNLIMITED, flags, SUPPLY_TOLLS)

    return position.memo((connected, side, mobility), find)


def supplies_garrison(position: Position, side: str, hex: Hex) -> bool:
    """WH32a. The whole chain is too dear to trace for every score, so the last status stands for it."""
    rules = wacht(position)
    seen = filter(rules.holds_ground, rules.in_plain_sight(position, hex))
    troops = (unit for unit in seen if position.counters[unit].side == side)
    if not any(is_supplied(position, unit) and not EXTENDED.get(position.state, unit) for unit in troops):
        return False
    return hex in connected(position, side, MECH)


def supply_status(play: Play, side: str) -> None:
    trace = supply_of(play, side)
    cut_off: list[str] = []
    restored: list[str] = []
    for unit in play.on_map(side):
        link, status = trace.links.get(unit), play.state.units[unit].status
        if (link is None) != (OUT_OF_SUPPLY.name in status):
            (restored if link else cut_off).append(unit)
            play.mark(unit, OUT_OF_SUPPLY, link is None)
        if (extended := link is not None and link.extended) != (EXTENDED.name in status):
            play.mark(unit, EXTENDED, extended)
    for units, news in ((cut_off, "now-unsupplied"), (restored, "now-supplied")):
        if units:
            text = play.message(news, side=side, units=len(units))
            reason = play.reason("WH28", "units-named", units=units)
            play.note(text, "supply", side, map(play.hex_of, units), [reason], fogged="")
    records, marks = play.state.units, {ISOLATED.name, HUNGER.name}
    units = [u for u in play.on_map(side) if u not in trace.links or not marks.isdisjoint(records[u].status)]
    cut = {u for u in units if u not in trace.links and play.hex_of(u) not in connected(play, side)}
    isolate(play, units, cut)


def surrender(play: Play, side: str) -> None:
    """A unit that has been relieved since it was found isolated makes no check."""
    rules = wacht(play)
    isolated = [u for u in play.on_map(side) if ISOLATED.get(play.state, u) and rules.holds_ground(u)]
    paths = connected(play, side) if isolated else ()
    for unit in isolated:
        if (hex := play.hex_of(unit)) not in paths:
            die, rating = secret_d10(play, side), rules.profile[unit].proficiency[1]
            holds = passes_check(die, rating)
            reason = play.reason("WH4", "surrender-needs", rating=rating)
            text = play.message("holds-out" if holds else "fails-to-hold-out", unit=unit)
            play.note(text, "supply", side, [hex], [reason], die, fogged="")
            if not holds:
                rules.eliminate(play, unit, "surrenders")
