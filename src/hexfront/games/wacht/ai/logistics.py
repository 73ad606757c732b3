"""Trucks, fuel, ammunition, air points and the chain of command."""

from hexfront.ai.question import Question
from hexfront.ai.staff import Answers
from hexfront.board.paths import MP
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.games.wacht.ai.marches import toward
from hexfront.games.wacht.ai.train import REAR
from hexfront.games.wacht.rules.base import wacht
from hexfront.games.wacht.rules.command.morning import AirPlan
from hexfront.games.wacht.rules.command.staff import REASSIGN, NewCommand, Reassignment
from hexfront.games.wacht.rules.contact import in_contact
from hexfront.games.wacht.rules.logistics import ammo, fuel
from hexfront.games.wacht.rules.logistics.supply import SupplyNet
from hexfront.games.wacht.rules.logistics.transport import HAULING, MOTORIZE, Motorize, Transport
from hexfront.games.wacht.rules.roster import ALLIED, ARMY, ARTILLERY, CORPS, FORMATION, GERMAN
from hexfront.games.wacht.rules.status import DEPLETED, EXTENDED
from hexfront.mechanics.supply import is_supplied

FUEL_PER_TRUCK = 1.5


def pick_interdiction(q: Question[AirPlan]) -> Action:
    """The German trucks matter once they carry the day's fuel; the American ones hardly do."""
    return q.actions[-1 if q.side == ALLIED and not q.position.values["german_fuel_normal"] else 0]


def pick_haul(q: Question[Transport]) -> Action:
    """Each truck point goes where the shortfall is greatest."""
    position, state, rules = q.position, q.state, wacht(q.position)
    chain, needs = rules.chain(position), {DONE: -99.0}
    for action in q.with_verb("fuel"):
        army = action.target
        if drawing_fuel := sum(chain.superior(f, ARMY) == army for f in fuel.drawing_fuel(position)):
            coming = fuel.FUEL_POINTS.get(state, army) + FUEL_PER_TRUCK * HAULING["fuel"].get(state, army)
            needs[action] = 1 - coming / (2 * drawing_fuel)
    for action in q.with_verb("ammo"):
        army = action.target
        guns = [gun for gun in ammo.guns(position, q.side) if rules.army_of(position, gun) == army]
        depleted = sum(DEPLETED.get(state, gun) for gun in guns) / max(1, len(guns))
        # One truck point alone is as likely to lose ammunition as to bring it, so they go in threes.
        given = HAULING["ammo"].get(state, army)
        needs[action] = 1 if given % 3 else depleted - 0.2 * (given + ammo.AMMO_POINTS.get(state, army))
    if MOTORIZE in q.actions and (lifted := [u for u in position.on_map(q.side) if _wants_lift(q, u)]):
        needs[MOTORIZE] = 0.9 if any(_is_sent(q, unit) for unit in lifted) else 0.1
    return max(needs, key=needs.__getitem__)


def pick_passenger(q: Question[Motorize]) -> Action:
    return toward(q, (unit for unit in q.position.on_map(q.side) if _wants_lift(q, unit)))


def _wants_lift(q: Question[Decision], unit: str) -> bool:
    profile = wacht(q.position).profile[unit]
    if unit in q.withheld or Motorize(q.side).why_not(q.position, unit):
        return False
    if _is_sent(q, unit):
        return True
    if q.side == GERMAN:
        return profile.kind == ARTILLERY and profile.mech and q.gap_of(unit) > q.position.counters[unit].range
    return q.staff.fights(unit) and q.gap_of(unit) > REAR


def _is_sent(q: Question[Decision], unit: str) -> bool:
    """Whether an order sends off a gun that moves only by truck (W57)."""
    rules = wacht(q.position)
    is_towed = (
        q.side == GERMAN and rules.profile[unit].kind == ARTILLERY and rules.roster.is_corps_troops(unit)
    )
    return is_towed and q.briefing.is_travelling(unit) and not q.staff.why_held(q.position, unit)


def pick_fuel(q: Question[fuel.Refuel]) -> Action:
    """Some for every formation of the army, and the rest for those with the most units free to drive."""
    position, rules = q.position, wacht(q.position)
    chain, units = rules.chain(position), q.state.units
    army = chain.superior(q.decision.formation, ARMY)
    needs = {
        formation: sum(
            not in_contact(position, u)
            for u in chain.members[formation]
            if units[u].hex and q.staff.fights(u)
        )
        for formation in [entry.formation for entry in q.state.pending if isinstance(entry, fuel.Refuel)]
        if chain.superior(formation, ARMY) == army and is_supplied(position, rules.roster.hq[formation])
    }
    first = sum(need > needs.get(q.decision.formation, 0) for need in needs.values())
    points = fuel.FUEL_POINTS.get(q.state, army)
    best = 0 if points > len(needs) + first else 1 if points > first else 2
    return q.first_of(*(Action("fuel", status) for status in ("normal", "low", "none")[best:]))


def pick_ration(q: Question[fuel.Ration]) -> Action:
    """An allowance of 2 is enough for prepared assault, so only the last drops go to a few units."""
    number, formation = q.decision.number, q.decision.formation
    few = number < 2 or len(fuel.units_of(q.position, formation)) <= number
    return Action("ration", "units" if few else "allowance")


def pick_staff_order(q: Question[Reassignment]) -> Action:
    """A formation at the end of its tether comes under a corps that is much nearer."""
    position, rules = q.position, wacht(q.position)
    for action in q.with_verb(REASSIGN) if q.decision.level == FORMATION else ():
        hq = rules.roster.hq[action.target]
        if EXTENDED.get(q.state, hq) or not is_supplied(position, hq):
            nearest = min(_haul(q, action, post) for post in NewCommand(q.side, action).posts(position))
            if nearest + 5 < _haul(q, action, rules.chain(position).superior(action.target, CORPS)):
                return action
    return DONE


def _haul(q: Question[Decision], order: Action, post: str) -> int:
    """By the supply path itself, so that no order is wasted on a formation in a pocket."""
    hq = wacht(q.position).roster.hq.get(order.target)
    net = q.position.memo((SupplyNet, q.side), lambda: SupplyNet(q.position, q.side, partial=True))
    hex, depot = q.state.units[hq].hex if hq else None, net.depots.get(post)
    return min(999, int(depot.field[q.position.map.index[hex]]) // MP) if hex and depot else 999


ALLOTMENTS = (AirPlan, Transport, Motorize, ammo.Resupply, Reassignment, NewCommand)
ANSWERS: Answers = {
    AirPlan: pick_interdiction,
    Transport: pick_haul,
    Motorize: pick_passenger,
    fuel.Refuel: pick_fuel,
    fuel.Ration: pick_ration,
    ammo.Resupply: lambda q: q.actions[0],
    Reassignment: pick_staff_order,
    NewCommand: lambda q: min(q.actions, key=lambda action: _haul(q, q.decision.order, action.target)),
}
