"""Carrying out a plan: every unit's mode, and then its move, a formation at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import filterfalse

from hexfront.ai import fighting, moving
from hexfront.ai.question import Question, best_of
from hexfront.ai.staff import Answers, Staff, Way
from hexfront.board.grid import Hex
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.engine.memory import BOXES, SEGMENT, Basis
from hexfront.engine.state import CONTROL, TALLY
from hexfront.games.wacht.ai import train
from hexfront.games.wacht.ai.posts import mode_of
from hexfront.games.wacht.rules.base import wacht
from hexfront.games.wacht.rules.command import activation, night
from hexfront.games.wacht.rules.movement.allowances import SEGMENTS, movement_of
from hexfront.games.wacht.rules.movement.marching import EXIT, FormationMoves, UnitMove
from hexfront.games.wacht.rules.movement.modes import ModeChoice, Modes, open_orders, why_unfit
from hexfront.games.wacht.rules.orders import CLOSED, ByFormation
from hexfront.games.wacht.rules.roster import ARMOUR, ARTILLERY, HQ, RECON
from hexfront.games.wacht.rules.status import (
    COMBAT_RESERVE,
    EXPLOIT,
    MODE,
    PREPARED,
    TACTICAL,
)
from hexfront.mechanics.combat.attack import Attack
from hexfront.mechanics.ground import BRIDGES
from hexfront.mechanics.movement.routes import MOVING, SPENT
from hexfront.mechanics.movement.segment import STAY
from hexfront.mechanics.zones import ground_of

NEAR = 5
"""The hexes from the enemy within which armour waits for a breach."""
_THIS_SEGMENT = frozenset({SEGMENT})


def toward(q: Question[ByFormation], units: Iterable[str]) -> Action:
    """The next step in picking the first of `units` that can be picked: its formation, or itself."""
    position, decision = q.position, q.decision
    command, closed = wacht(position).chain(position).command, CLOSED.all(q.state)
    cleared = decision.cleared(position)
    for unit in units:
        if command[unit] in closed or unit in q.withheld:
            continue
        if unit not in cleared and decision.check(position, unit, cleared):
            continue
        if not decision.formation and (action := Action("formation", command[unit])) in q.actions:
            return action
        if decision.formation:
            if command[unit] == decision.formation:
                return Action("select", unit)
            if decision.given:
                break
    return DONE


def next_formation(q: Question[ByFormation], wants: Callable[[str], object]) -> Action:
    """The first with a unit that `wants` an order, as one that does not never will in this segment."""
    position, decision, chain = q.position, q.decision, wacht(q.position).chain(q.position)

    def scan(formations: list[str]) -> list[str]:
        closed, records, cleared = CLOSED.all(q.state), q.state.units, decision.cleared(position)
        for place, formation in enumerate(formations):
            for unit in () if formation in closed else chain.members[formation]:
                is_wanted = records[unit].hex and unit not in q.withheld and wants(unit)
                if is_wanted and (unit in cleared or not decision.check(position, unit, cleared)):
                    return formations[place:]
        return []

    key = next_formation, q.asker
    left = position.memo(key, lambda: scan(chain.commands[q.side]), _THIS_SEGMENT, lambda was, _: scan(was))
    while left and Action("formation", left[0]) not in q.actions:
        left = scan(left[1:])
    return Action("formation", left[0]) if left else DONE


def pick_modes(q: Question[Modes]) -> Action:
    """One order for the whole formation, where that changes just the units that want it."""
    if not q.decision.formation:
        return next_formation(q, partial(_order, q))
    position, offers = q.position, open_orders(q.position, q.side)
    orders = {unit: _order(q, unit) for unit in q.decision.ready(position)}
    for order in dict.fromkeys(filter(None, orders.values())):
        if order in q.actions and all(
            own == order or order not in offers(position, u) for u, own in orders.items()
        ):
            return order
    return next((Action("select", unit) for unit, order in orders.items() if order), DONE)


def _order(q: Question[Decision], unit: str) -> Action | None:
    """The change of mode or of battery that a unit wants, and may make."""
    if unit in q.withheld:
        return None

    def wanted() -> list[Action]:
        if q.staff.fights(unit):
            return [Action("mode", _mode(q, unit))] if unit in q.plan.tasks else []
        gun = wacht(q.position).profile[unit].kind == ARTILLERY
        battery = [Action("battery", "out" if train.limbers(q, unit) else "in")] if gun else []
        return [Action("mode", train.mode_of(q, unit)), *battery]

    for order in q.plan.memo((_order, unit), wanted):
        if order in open_orders(q.position, q.side)(q.position, unit):
            return order
    return None


def _mode(q: Question[Decision], unit: str) -> str:
    """A unit that has no attack to make waits for a breach, or if it stays put, in reserve."""
    position, rules, (hex, way, target) = q.position, wacht(q.position), q.plan.tasks[unit]
    here, mode, gap, objectives = (
        position.hex_of(unit),
        mode_of(way),
        q.gap_of(unit),
        position.scenario.objectives,
    )
    if moving.bridge_site(q, unit) is not None:
        return TACTICAL
    if mode != TACTICAL or target or (hex in objectives and hex != here):
        return mode
    if unit in q.briefing.resting:
        return mode
    is_advancing = q.attacking if (told := q.briefing.is_advancing(unit)) is None else told
    wishes = [EXPLOIT] * (
        is_advancing
        and here not in objectives
        and rules.profile[unit].kind in (ARMOUR, RECON)
        and gap <= NEAR
    )
    wishes += [COMBAT_RESERVE] * (hex == here and gap <= rules.house.reserve_range)
    return next((wish for wish in wishes if not why_unfit(position, unit, wish)), mode)


def pick_mover(q: Question[FormationMoves]) -> Action:
    return toward(q, _movers(q))


def _movers(q: Question[Decision]) -> Iterator[str]:
    """The bridge-builders; the troops, those that find room first; the guns; the HQs, lowest first."""
    position, rules, tasks, step = q.position, wacht(q.position), q.plan.tasks, q.position.segment.step.id
    spent, units, modes = SPENT.all(q.state), q.state.units, SEGMENTS[step][1]

    def is_free(unit: str) -> bool:
        return not movement_of(position).why_immobile(position, unit, MODE.get(q.state, unit))

    def sort() -> tuple[list[str], list[str], list[str]]:
        chain = rules.chain(position)
        own = [
            u
            for f in chain.commands[q.side]
            for u in chain.members[f]
            if units[u].hex and units[u].status.get(MODE.name, TACTICAL) in modes
        ]
        others = [*filter(is_free, filterfalse(q.staff.fights, own))]
        others.sort(
            key=lambda unit: (rules.profile[unit].kind == HQ) * (9 - len(chain.hqs[chain.command[unit]]))
        )
        due = [u for u in own if u in tasks and (tasks[u].way.mode == step or step == "exploit-tactical")]
        return [unit for unit in filter(q.staff.is_engineer, own) if q.advances(unit)], due, others

    def with_sites() -> list[str]:
        return [unit for unit in engineers if units[unit].hex and moving.bridge_site(q, unit) is not None]

    engineers, troops, others = q.plan.memo((_movers, position.state.segment), sort)
    builders = engineers and position.memo((_movers, q.plan), with_sites, _sites_basis(q.staff, q.enemy))
    yield from filterfalse(spent.__contains__, builders)
    for unit in MOVING.all(q.state):
        if unit in tasks and units[unit].hex and (moving.is_diverted(q, unit) or _overrun(q, unit)):
            yield unit
    blocked = []
    for unit in filterfalse(spent.__contains__, troops):
        if not units[unit].hex or unit in builders:
            continue
        hex, way, _ = tasks[unit]
        if way.mode == step and hex != units[unit].hex:
            if rules.has_room(position, [unit], hex):
                yield unit
            else:
                blocked.append(unit)
        elif _overrun(q, unit):
            yield unit
    yield from blocked
    roads = ground_of(position).by_road
    for unit in filterfalse(spent.__contains__, others):
        # The road segment comes before the troops have moved, so it is only for catching up.
        if (here := units[unit].hex) and (
            step != "road-movement" or (roads(here) and train.lag(q, unit) >= 8)
        ):
            yield unit


@lru_cache(maxsize=16)
def _sites_basis(staff: Staff, enemy: str) -> Basis:
    """What the engineers' choice of bridges rests on."""
    engineers = filter(staff.is_engineer, staff.scenario.counters)
    return frozenset({*engineers, *staff.rules.units_of[enemy], BOXES, SEGMENT, BRIDGES.name})


@lru_cache(maxsize=8)
def _overrun_basis(staff: Staff) -> Basis:
    return staff.rules.every_unit | {SEGMENT, BRIDGES.name, CONTROL.name, TALLY.name}


def _overrun(q: Question[Decision], unit: str) -> Hex | None:
    position = q.position
    if position.segment.step.id != "exploit-tactical" or q.briefing.is_advancing(unit) is False:
        return None
    if movement_of(position).why_cannot_move(position, unit):
        return None

    def find() -> Hex | None:
        worths = {
            hex: fighting.worth(q, Attack(q.side, hex, (unit,)))
            for hex in UnitMove(q.side, (unit,)).overruns(position)
            if hex not in q.briefing.changes.spared
        }
        good = (hex for hex in worths if worths[hex] > 2 * fighting.SUPPORT)
        return max(good, key=worths.__getitem__, default=None)

    return position.memo((_overrun, unit, SPENT.get(q.state, unit), q.asker), find, _overrun_basis(q.staff))


def pick_destination(q: Question[UnitMove]) -> Action:
    unit = q.decision.units[0]
    if EXIT in q.actions[-2:]:
        return EXIT
    if q.withheld and unit not in _movers(q):  # picked only so that the player is not asked about it
        return STAY
    if moving.follows(q, unit):
        moves = q.with_verb("move")
        score = moving.following(q, unit, q.staff.at([q.position.hex_of(unit), *[m.target for m in moves]]))
        return best_of([STAY, *moves], score)
    if target := _overrun(q, unit):
        return Action("overrun", target)
    task = q.plan.tasks.get(unit)
    if task and unit not in SPENT.all(q.state) and (move := Action("move", task.hex)) in q.actions:
        return move
    return moving.move_anew(q, unit, Way() if MODE.get(q.state, unit) == PREPARED else q.staff.hurrying)


def pick_night_unit(q: Question[night.Commit]) -> Action:
    """Those that can still win an objective."""

    def rank() -> list[str]:
        holders = q.forces.holders != q.position.scenario.sides.index(q.side)
        units, wanted = q.position.on_map(q.side), q.terrain.sites[(q.terrain.points > 0) & holders]
        gaps = q.terrain.apart(q.where(units), wanted).min(axis=1, initial=99)
        away = dict(zip(units, gaps.tolist(), strict=True))

        def key(unit: str) -> tuple[bool, float]:
            mode = MODE.get(q.state, unit)
            reach = 2 if mode == PREPARED else 1 + q.position.counters[unit].move / 3
            return not q.staff.fights(unit) or "reserve" in mode, away[unit] / reach - 0.05 * q.attack(unit)

        return sorted(units, key=key)

    return toward(q, q.position.memo((pick_night_unit, q.side), rank, _THIS_SEGMENT))


def pick_bid(q: Question[night.Bid]) -> Action:
    """Fatigue costs the next day more than the night gains, unless there is no next day."""
    return q.actions[-1 if q.state.turn >= q.staff.rules.last_turn(q.position) else 0]


ANSWERS: Answers = {
    Modes: pick_modes,
    ModeChoice: lambda q: _order(q, q.decision.unit) or DONE,
    FormationMoves: pick_mover,
    UnitMove: pick_destination,
    activation.Activate: lambda q: max(
        q.with_verb(q.decision.unit_verb), key=lambda a: q.attack(a.target), default=DONE
    ),
    night.Bid: pick_bid,
    night.NightOrder: lambda q: Action("first", q.enemy),
    night.Commit: pick_night_unit,
}
