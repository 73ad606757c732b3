"""What each formation did and suffered in a period, as lines with a weight."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from statistics import fmean, median_high, mode
from typing import NamedTuple, TypeVar

from hexfront.board.grid import Hex
from hexfront.board.map import Map
from hexfront.engine.state import ELIMINATED
from hexfront.mechanics.ground import BLOWN, BRIDGES, BUILT, ends
from hexfront.reports.events import Combat, Period
from hexfront.reports.front import nearest_sides
from hexfront.reports.situation import CUT_OFF, SUPPLIED, UNSUPPLIED, Situation, holds_ground
from hexfront.text.message import Message

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

_TOGETHER = 3
"""A unit speaks for its formation only if a third of that is within so many hexes of it."""
NAMED = 3
"""The most units or places that a line names. It counts the rest."""
_NEAR = 4
"""The hexes within which a place lends its name."""
_POINTS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")

# What a line weighs: once, and for each point, unit, step, combat or hex that it is about.
WEIGHTS = {
    "news": (1000, 0),
    "objective": (100, 5),
    "cut-off": (45, 4),
    "eliminated": (35, 6),
    "cleared": (30, 6),
    "relieved": (30, 2),
    "repulsed": (18, 3),
    "driven-back": (17, 3),
    "unsupplied": (16, 1),
    "still-cut-off": (15, 1),
    "held": (14, 2),
    "advanced": (12, 2),
    "arrived": (12, 1),
    "place": (10, 2),
    "steps": (10, 3),
    "fell-back": (8, 1),
    "bridges": (8, 1),
    "left": (8, 1),
    "resupplied": (6, 0.5),
    "moved": (0, 0.3),
}
_OWN_TROOPS = 0.7
"""How much less a line weighs if it is about a corps' or an army's own troops."""


class Fact(NamedTuple):
    """`formation` is empty where none is known, and `side` too where the line is about neither."""

    kind: str
    weight: float
    side: str
    formation: str
    text: Message
    hexes: tuple[Hex, ...]


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def middle(board: Map, hexes: Sequence[Hex]) -> Hex:
    """The one that is nearest to the others, so that a straggler does not move it."""
    different = sorted(set(hexes))
    return min(different, key=lambda hex: sum(board.distance(hex, other) for other in hexes))


def where(now: Situation, hexes: Sequence[Hex]) -> Message:
    """As in "at Bastogne" and "near Noville"."""
    board, message = now.scenario.map, now.position.message
    hex = middle(board, hexes)
    place = min(board.places, key=lambda place: (board.distance(hex, place), place), default=None)
    if place is None or board.distance(hex, place) > _NEAR:
        return message("report.at-hex", hex=hex)
    return message("report.at" if set(hexes) == {place} else "report.near", place=board.places[place])


def facts_of(period: Period) -> list[Fact]:
    """The weightiest first."""
    writer = _Writer(period)
    parts = (writer.news, writer.captures, writer.combats, writer.losses, writer.supply, writer.movement)
    facts = [fact for part in (*parts, writer.comings_and_goings, writer.bridges) for fact in part()]
    return sorted(facts, key=lambda fact: -fact.weight)


class _Writer:
    def __init__(self, period: Period) -> None:
        self.period, self.start, self.end = period, period.start, period.end
        self.scenario, self.map = period.end.scenario, period.end.scenario.map
        self.message, self.formation_of = period.end.position.message, period.end.formation_of

    def news(self) -> Iterator[Fact]:
        for note in self.period.news:
            weight = WEIGHTS["news" if note.topic == "result" else "objective"][0]
            yield Fact("news", weight, "", "", note.text, note.hexes)

    def captures(self) -> Iterator[Fact]:
        """Each change of hands of an objective, and of other places the last."""
        objectives, names, before = self.scenario.objectives, self.map.places, self.start.control
        taken: set[tuple[str, Hex]] = set()
        others = {}
        for capture in self.period.captures:
            side, hex, unit = capture
            formation = self.formation_of[unit] if unit else ""
            if hex in objectives:
                is_again = (side, hex) in taken or before.get(hex) == side
                what = "report.retook-objective" if is_again else "report.took-objective"
                text = self.message(what, place=names.get(hex, hex), points=objectives[hex])
                yield self._fact("objective", objectives[hex], formation, text, [hex], side)
                taken.add((side, hex))
            elif hex in names:
                others[hex] = side, formation
        kept = [hex for hex, (side, _) in others.items() if before.get(hex) != side]
        for (side, formation), hexes in grouped(reversed(kept), others.__getitem__).items():
            text = self.message("report.took", places=self._few([names[hex] for hex in hexes]))
            yield self._fact("place", min(len(hexes), 6), formation, text, hexes, side)

    def combats(self) -> Iterator[Fact]:
        """Each is told of the formation with most units in it, on either side."""
        message, combats = self.message, self.period.combats
        for (side, formation), its in grouped(combats, lambda c: (c.side, self._chief(c.attackers))).items():
            cleared = [combat for combat in its if combat.cleared]
            enemy = self._enemy([unit for combat in cleared or its for unit in combat.defenders])
            chief = [combat.hex for combat in cleared or its]
            at, spot = where(self.end, chief), middle(self.map, chief)
            if len(its) == 1:
                what = {True: "report.cleared", False: "report.repulsed", None: "report.attacking"}[
                    its[0].cleared
                ]
            elif cleared:
                what = "report.cleared-in-all" if cleared == its else "report.cleared-in-some"
            else:
                what = "report.repulsed-often"
            text = message(what, enemy=enemy, where=at, cleared=len(cleared), attacks=len(its))
            kind = "cleared" if cleared else "repulsed"
            yield self._fact(kind, len(cleared or its), formation, text, _targets(its), side, spot)
        over = [combat for combat in combats if combat.cleared is not None and combat.defenders]
        for formation, its in grouped(over, lambda combat: self._chief(combat.defenders)).items():
            lost = [combat for combat in its if combat.cleared]
            what = "report.held" if not lost else "report.lost-hexes" if lost == its else "report.held-some"
            at = where(self.end, [combat.hex for combat in lost or its])
            text = message(
                what, where=at, attacks=len(its), hexes=len(_targets(lost)), held=len(its) - len(lost)
            )
            yield self._fact(
                "driven-back" if lost else "held", len(lost or its), formation, text, _targets(lost or its)
            )

    def losses(self) -> Iterator[Fact]:
        for formation, its in grouped(self.period.losses, lambda loss: self.formation_of[loss.unit]).items():
            steps, hexes = sum(loss.steps for loss in its), [loss.hex for loss in its if loss.hex]
            if hexes:
                text = self.message("report.steps", steps=steps, where=where(self.end, hexes))
            else:
                text = self.message("report.steps-somewhere", steps=steps)
            if dead := list(dict.fromkeys(loss.unit for loss in its if loss.eliminated)):
                text = self.message("report.eliminated", lost=text, units=self._units(dead))
                yield self._fact("eliminated", len(dead) + steps / 3, formation, text, hexes)
            else:
                yield self._fact("steps", steps, formation, text, hexes)

    def supply(self) -> Iterator[Fact]:
        before, now = self.start.units, self.end.units

        def change(id: str) -> str:
            was, supply = before[id].supply if id in before else SUPPLIED, now[id].supply
            if supply == CUT_OFF:
                return "still-cut-off" if was == CUT_OFF else "cut-off"
            if was == CUT_OFF:
                return "relieved"
            return "" if supply == was else "unsupplied" if supply == UNSUPPLIED else "resupplied"

        for (what, formation), units in grouped(now, lambda id: (change(id), self.formation_of[id])).items():
            if what:
                hexes = [now[id].hex for id in units]
                text = self.message(f"report.{what}", units=self._units(units), where=where(self.end, hexes))
                yield self._fact(what, min(len(units), 12), formation, text, hexes)

    def movement(self) -> Iterator[Fact]:
        """Ground won or given up, or else a march by most of a formation. Guns and staffs only follow."""
        before, now, board = self.start.units, self.end.units, self.map
        troops = [id for id in now if id in before and holds_ground(self.end.position, id)]
        far = {id: hexes for id in troops if (hexes := board.distance(before[id].hex, now[id].hex))}
        found = nearest_sides(board, self.start.owners, [now[id].hex for id in far])
        left = nearest_sides(board, self.end.owners, [before[id].hex for id in far])
        kinds = {
            id: "advanced" if was != side else "fell-back" if has_become != side else "moved"
            for id, was, has_become in zip(far, found, left, strict=True)
            for side in [self.scenario.counters[id].side]
        }
        attackers = {unit for combat in self.period.combats if combat.cleared for unit in combat.attackers}
        for formation, units in grouped(troops, self.formation_of.__getitem__).items():
            by_kind = grouped((id for id in units if id in far), kinds.__getitem__)
            kind = max(("advanced", "fell-back"), key=lambda kind: len(by_kind[kind]))
            # A spearhead is an advance, but one unit that gives way is no retreat, and nor is a stray one.
            is_spearhead = kind == "advanced" and formation not in self.end.superiors
            if by_kind[kind] and (is_spearhead or 3 * len(by_kind[kind]) >= len(units)):
                hexes = max(far[id] for id in by_kind[kind])
                leading = [id for id in by_kind[kind] if far[id] == hexes][:1]
            elif 2 * len(by_kind["moved"]) >= len(units):
                kind = "moved"
                hexes = median_high(far[id] for id in by_kind[kind])
                leading = [id for id in by_kind[kind] if far[id] == hexes]
            else:
                continue
            way = self._heading([(before[id].hex, now[id].hex) for id in leading])
            spot = middle(board, [now[id].hex for id in leading])
            at = where(self.end, [spot])
            near = [id for id in units if board.distance(now[id].hex, spot) <= _TOGETHER]
            if kind == "moved" or 3 * len(near) >= len(units):
                text = self.message(f"report.{kind}", hexes=hexes, way=way, where=at)
            else:
                named = self._units(leading)
                text = self.message(f"report.some-{kind}", units=named, hexes=hexes, way=way, where=at)
            # One hex is mere shuffling, unless it was given up or fought for.
            if hexes > 1 or kind == "fell-back" or not attackers.isdisjoint(by_kind[kind]):
                ends_at = [now[id].hex for id in by_kind[kind]]
                yield self._fact(kind, min(hexes, 12), formation, text, ends_at, spot=spot)

    def comings_and_goings(self) -> Iterator[Fact]:
        before, now = self.start.position.state.units, self.end.position.state.units
        come = {id: unit.hex for id, unit in self.end.units.items() if not before[id].hex}
        gone = {id: unit.hex for id, unit in self.start.units.items() if now[id].box not in ("", ELIMINATED)}
        for kind, found in (("arrived", come), ("left", gone)):
            for formation, units in grouped(found, self.formation_of.__getitem__).items():
                hexes = [found[id] for id in units]
                text = self.message(f"report.{kind}", units=self._units(units), where=where(self.end, hexes))
                yield self._fact(kind, min(len(units), 12), formation, text, hexes)

    def bridges(self) -> Iterator[Fact]:
        before, now = self.start.ledger(BRIDGES.name), self.end.ledger(BRIDGES.name)
        changed = sorted(id for id in before | now if before.get(id) != now.get(id))
        for is_down, ids in grouped(
            changed, lambda id: now.get(id) == BLOWN or before.get(id) == BUILT
        ).items():
            places = list(dict.fromkeys(str(where(self.end, ends(id))) for id in ids))
            what = "report.bridges-blown" if is_down else "report.bridges-built"
            text = self.message(what, bridges=len(ids), where=self._few(places, "report.and-elsewhere"))
            hexes = tuple(hex for id in ids for hex in ends(id))
            yield Fact("bridges", _weight("bridges", len(ids)), "", "", text, hexes)

    def _fact(
        self,
        kind: str,
        size: float,
        formation: str,
        text: Message,
        hexes: Sequence[Hex],
        side: str = "",
        spot: Hex = "",
    ) -> Fact:
        side = side or self.scenario.formations[formation].side
        share = _OWN_TROOPS if formation in self.end.superiors and kind != "objective" else 1
        first = [spot or middle(self.map, hexes)] if hexes else []
        return Fact(
            kind, share * _weight(kind, size), side, formation, text, tuple(dict.fromkeys([*first, *hexes]))
        )

    def _chief(self, units: Sequence[str]) -> str:
        return mode(self.formation_of[unit] for unit in units) if units else ""

    def _enemy(self, units: Sequence[str]) -> Message | str:
        return self.end.formation_name(self._chief(units)) if units else self.message("report.the-enemy")

    def _units(self, units: Sequence[str]) -> Message:
        if len(units) < NAMED:
            return self.message("report.units-named", units=units)
        return self.message("report.units-counted", units=len(units))

    def _few(self, names: list[str], more: str = "report.more-places") -> list[str | Message]:
        if len(names) <= NAMED + 1:
            return [*names]
        return [*names[:NAMED], self.message(more, count=len(names) - NAMED)]

    def _heading(self, moves: Sequence[tuple[Hex, Hex]]) -> str:
        """The top of a map is taken for north."""
        centre = self.map.grid.centre
        dx, dy = (fmean(centre(end)[n] - centre(start)[n] for start, end in moves) for n in (0, 1))
        return _POINTS[round(math.atan2(dy, dx) / (math.pi / 4)) % 8]


def _weight(kind: str, size: float) -> float:
    once, each = WEIGHTS[kind]
    return once + each * size


def _targets(combats: Iterable[Combat]) -> list[Hex]:
    return list(dict.fromkeys(combat.hex for combat in combats))
