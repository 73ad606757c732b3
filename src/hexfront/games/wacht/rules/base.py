"""What holds in every segment: stacking, barriers, entering a hex, and HQs (WH12, WH34, W40, W44)."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from hexfront.board.grid import Hex
from hexfront.engine.actions import Action
from hexfront.engine.play import Play, Position
from hexfront.engine.state import DUE, ELIMINATED, EMPTY
from hexfront.errors import IllegalAction
from hexfront.games.wacht.rules.battlefield import Battlefield
from hexfront.games.wacht.rules.chain import LENT, PARENT, Chain
from hexfront.games.wacht.rules.engineers import work
from hexfront.games.wacht.rules.ledgers import CCB_FREE, FIELDWORKS, LEADING, NEWS, REPORTED, exert, sits_out
from hexfront.games.wacht.rules.roster import (
    ALLIED,
    ANTI_TANK,
    ARMY,
    ARTILLERY,
    BRIDGE,
    CCB,
    CCR,
    COMMANDO,
    ENGINEER,
    GERMAN,
    LEADER,
    LEG,
    MECH,
    TOWED,
)
from hexfront.games.wacht.rules.status import HELD, INACTIVE, MOTORIZED, OUT_OF_BATTERY
from hexfront.mechanics.counters import Cites, CombatTerms
from hexfront.mechanics.zones import ground_of, has_enemy, in_enemy_zone
from hexfront.scenario.scenario import Scenario
from hexfront.text.message import Message

_Changes = tuple[tuple[str, str], ...]
_ASSIGNMENTS = frozenset({PARENT.name, LENT.name})


class WachtBoard(Battlefield):
    cites = Cites(
        enemy_hex="WH13",
        zone="WH13",
        stacking="WH12",
        allowance="WH14",
        attack="WH22",
        support="WH20",
        losses="W27",
        retreat="WH25",
        advance="W29",
        reinforcement="WH33",
        victory="WH32",
        isolation="WH29",
        fog="WH49",
    )

    terms = CombatTerms(enemy_zone="free")

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._chain = lru_cache(maxsize=8)(self._new_chain)
        self._last_chain = Chain(scenario, self.roster)
        self.open_orders: dict[Hashable, dict[Hashable, tuple[Action, ...]]] = {}
        """What `modes.open_orders` has found."""

    def chain(self, position: Position) -> Chain:
        """It is asked for so often that this looks on its shelf itself."""
        state = position.state
        known: Chain | None = state.memory.shelves.get(_ASSIGNMENTS, EMPTY).get(Chain)
        if known:
            return known
        changes = [tuple(ledger.all(state).items()) for ledger in (PARENT, LENT)]
        return state.memory.keep(Chain, self._chain(*changes), _ASSIGNMENTS)

    def needs_no_supply(self, position: Position, side: str) -> bool:
        return not position.values["supply_traced"]

    def army_of(self, position: Position, unit: str) -> str:
        chain = self.chain(position)
        return chain.superior(chain.command[unit], ARMY)

    def leader_of(self, position: Position, unit: str) -> str:
        """The nearest active leader above a unit, or ""."""
        leading = LEADING.all(position.state)
        for formation in self.chain(position).above(unit) if leading else ():
            if formation in leading:
                return leading[formation]
        return ""

    def troops(self, position: Position, hex: Hex) -> tuple[str, ...]:
        """The units in a hex, but for HQs."""
        return tuple(filter(self.counted.__contains__, position.stack(hex)))

    def mobility(self, position: Position, unit: str) -> str:
        profile = self.profile[unit]
        if profile.mech or MOTORIZED.name in position.state.units[unit].status:
            return MECH
        if profile.kind != ANTI_TANK:
            return LEG
        return LEG if position.values["predawn"] and position.counters[unit].side == GERMAN else TOWED

    def fits(self, position: Position, units: Collection[str], hex: Hex) -> bool:
        limit, counted = self.stack_limit[hex], self.counted.intersection(units)
        if position.values["predawn"]:
            counted = frozenset(unit for unit in counted if not self._stacks_free(position, unit))
        return len(counted) <= limit.units and len(counted & self.battalions) <= limit.battalions

    def has_room(self, position: Position, units: Sequence[str], hex: Hex) -> bool:
        stack = position.state.stacks.get(hex, ())
        if len(units) + len(stack) <= self.sure_room[hex] or self.fits(position, (*units, *stack), hex):
            return True
        # W40: those that do not count make an overstack from the set-up no worse.
        return position.values["predawn"] and all(
            (unit in stack and position.counters[unit].hex == hex) or self._stacks_free(position, unit)
            for unit in (*units, *stack)
        )

    def full(self, position: Position, units: Sequence[str], hexes: Iterable[Hex]) -> list[Hex]:
        if position.values["predawn"]:
            return super().full(position, units, hexes)
        stacks, limits, load, full = position.state.stacks, self.stack_limit, self.load, []
        (count, large), room = load(tuple(units)), self.sure_room
        for hex in [hex for hex in hexes if len(stacks[hex]) + count > room[hex]]:
            (there, battalions), limit = load(stacks[hex]), limits[hex]
            if there + count > limit.units or battalions + large > limit.battalions:
                full.append(hex)
        return full

    def no_room(self, position: Position, hex: Hex) -> IllegalAction:
        limit, rule = self.stack_limit[hex], "W40" if position.values["predawn"] else "WH12"
        return position.refusal(rule, "hex-full", hex=hex, units=limit.units, battalions=limit.battalions)

    def barrier(self, position: Position, units: Sequence[str], a: Hex, b: Hex) -> IllegalAction | None:
        ground = ground_of(position)
        for unit in units:
            if ground.bars(a, b, mobility := self.mobility(position, unit)):
                return ground.barrier(a, b, mobility)
            if b in self.north_east and self.keeps_south(position, unit):
                return position.refusal("W44", "ccr-keeps-south")
        if has_enemy(position, position.counters[units[0]].side, b):
            return position.refusal("WH13", "enemy-holds", hex=b)
        return None

    def is_exposed(self, position: Position, side: str, hex: Hex) -> bool:
        """In the open, next to an enemy."""
        return hex not in self.cover and in_enemy_zone(position, side, hex)

    def keeps_south(self, position: Position, unit: str) -> bool:
        return (
            CCR in self.profile[unit].tags
            and position.values["ccr_barred_from_ne"]
            and position.state.units[unit].hex not in self.north_east
        )

    def is_bound_for_st_vith(self, position: Position, unit: str) -> bool:
        return (
            CCB in self.profile[unit].tags
            and self.st_vith is not None
            and not (REPORTED.get(position.state, unit) or NEWS.get(position.state, CCB_FREE))
            and not has_enemy(position, ALLIED, self.st_vith)
        )

    def enter(self, play: Play, unit: str, path: Sequence[Hex]) -> None:
        work.abandon(play, unit)
        super().enter(play, unit, path)
        exert(play, unit)
        if self.profile[unit].kind == ARTILLERY:
            play.mark(unit, OUT_OF_BATTERY, True)
        enemy, state = self.scenario.enemy(play.counters[unit].side), play.state
        works = FIELDWORKS[enemy].all(state)
        for hex in path:
            if hex in works:
                play.write(FIELDWORKS[enemy], hex, 0)
            for other in state.stacks.get(hex, ()):
                if play.counters[other].side == enemy:
                    self._flee(play, other, hex)

    def _flee(self, play: Play, hq: str, hex: Hex) -> None:
        """To its own formation if it can, and out of contact."""
        side, chain = play.counters[hq].side, self.chain(play)

        def refuges() -> Iterator[Hex]:
            for units in (chain.members[chain.command[hq]], self.troops_of[side]):
                held = {there for u in units if u in self.counted and (there := play.state.units[u].hex)}
                ranked = sorted((in_enemy_zone(play, side, h), play.map.distance(hex, h), h) for h in held)
                yield from (there for *_, there in ranked)

        self.flee(play, hq, refuges(), "WH34")

    def _stacks_free(self, position: Position, unit: str) -> bool:
        """W40, before dawn."""
        profile = self.profile[unit]
        of_army = profile.mech and self.roster.level[self.roster.home[unit]] == ARMY
        german = position.counters[unit].side == GERMAN
        return german and (profile.kind == BRIDGE or (profile.kind == ENGINEER and of_army))

    def _new_chain(self, parents: _Changes, lent: _Changes) -> Chain:
        """Made from the last one, which is seldom more than an order away."""
        chain = self._last_chain = self._last_chain.changed(dict(parents), dict(lent))
        return chain


wacht: Callable[[Position], WachtBoard] = attrgetter("rules")


def formation_name(position: Position, formation: str) -> str:
    return position.scenario.formations[formation].name


def briefly(position: Position, units: Sequence[str]) -> Message:
    """A few units by name, or more by their number."""
    if len(units) > 3:
        return position.message("units-counted", count=len(units))
    return position.message("units-named", units=tuple(units))


def why_no_orders(position: Position, unit: str) -> IllegalAction | None:
    """Why a unit on the map takes no orders at all just now."""
    status = position.state.units[unit].status
    if INACTIVE.name in status:
        return position.refusal("W34", "inactive-takes-no-orders", unit=unit)
    if HELD.name in status:
        return position.refusal("W54", "held-until-night", unit=unit)
    if sits_out(position, unit):
        return position.refusal("W19", "not-committed", unit=unit)
    return None


def why_absent(position: Position, unit: str) -> IllegalAction | None:
    record = position.state.units[unit]
    if record.hex:
        return None
    if record.box == ELIMINATED:
        return position.refusal("WH11", "has-been-eliminated", unit=unit)
    if (kind := wacht(position).profile[unit].kind) in (LEADER, COMMANDO):
        return position.refusal("WH11", f"never-on-map.{kind}", unit=unit)
    if record.box == DUE:
        return position.refusal("WH33", "not-arrived", unit=unit)
    return position.refusal("WH11", "not-on-map", unit=unit)


def why_bound(position: Position, unit: str) -> IllegalAction:
    return position.refusal("W44", "bound-for-st-vith", unit=unit)


def d10(play: Play, side: str | None) -> int:
    return play.roll(side, 10, 0)


def secret_d10(play: Play, side: str) -> int:
    return play.roll_in_secret(side, 10, 0)


def halved(value: int, times: int = 1) -> int:
    return -(-value >> times)
