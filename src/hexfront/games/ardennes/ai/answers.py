"""The answers to the Ardennes' own decisions: guns, air, bridges and shortages."""

import numpy as np

from hexfront.ai import fighting, moving
from hexfront.ai.question import Question, best_of
from hexfront.ai.staff import Answers
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.games.ardennes.rules import victory
from hexfront.games.ardennes.rules.base import ardennes
from hexfront.games.ardennes.rules.bridges import demolition, phase
from hexfront.games.ardennes.rules.combat.attacks import AttackersAndGuns
from hexfront.games.ardennes.rules.combat.support import AIR, ProtectiveFire, supported
from hexfront.games.ardennes.rules.logistics import air, reserves, supply
from hexfront.games.ardennes.rules.movement import orders
from hexfront.games.ardennes.rules.status import GERMAN, has
from hexfront.mechanics.combat.attack import COMMIT
from hexfront.mechanics.ground import ends
from hexfront.mechanics.isolation import ISOLATED

_AIR_KEPT_FOR_COMBAT = 2


def pick_move(q: Question[orders.MoveOrders]) -> Action:
    return orders.EXIT if orders.EXIT in q.actions else moving.pick_destination(q)


def pick_assault(q: Question[AttackersAndGuns]) -> Action:
    """The planned party; then guns while they still help, against the fire that it would meet; then air."""
    position, attack, opposed = q.position, q.decision.attack, q.staff.opposed
    if action := fighting.pick_joiner(q):
        return action
    if COMMIT not in q.actions:
        return q.actions[0]
    now, guns = fighting.worth(q, opposed(position, attack)), q.with_verb("support")
    if (
        guns
        and fighting.worth(q, opposed(position, ardennes(position).combat.utmost(position, attack))) > now
    ):
        return guns[0]
    if (
        AIR in q.actions
        and fighting.worth(q, opposed(position, supported(attack, q.side, AIR))) > now + fighting.SUPPORT
    ):
        return AIR
    return COMMIT


def pick_fire(q: Question[ProtectiveFire]) -> Action:
    attack, guns = q.decision.attack, q.with_verb("support")
    now = fighting.worth(q, attack)
    if guns and fighting.worth(q, q.staff.opposed(q.position, attack)) < now:
        return guns[0]
    if AIR in q.actions and now - fighting.worth(q, supported(attack, q.side, AIR)) > 3 * fighting.SUPPORT:
        return AIR
    return DONE


def pick_emergency(q: Question[demolition.Emergency]) -> Action:
    return q.actions[0] if _worth_blowing(q, q.decision.hexside) else DONE


def pick_bridge(q: Question[phase.BridgeWork]) -> Action:
    for action in q.with_verb("blow"):
        if _worth_blowing(q, action.target):
            return action
    wanted = [action for action in q.with_verb("build") if _worth_building(q, action.target)]
    return min(wanted, key=lambda action: phase.turns_needed(q.position, action.target), default=DONE)


def _worth_blowing(q: Question[Decision], hexside: str) -> bool:
    """On the defensive, unless it would strand the side's own vehicles."""
    if q.advances_at(ends(hexside)[0]):
        return False
    board, home = q.position.map, q.terrain.home[q.position.scenario.sides.index(q.side)]
    inner, outer = sorted(ends(hexside), key=lambda hex: home[board.index[hex]])
    vehicles = [q.position.hex_of(unit) for unit in q.troops(q.side) if q.staff.is_mech(unit)]
    return not any(board.distance(hex, outer) < min(2, board.distance(hex, inner)) for hex in vehicles)


def _worth_building(q: Question[Decision], hexside: str) -> bool:
    """Repairs on the offensive or far from the enemy; new bridges on the offensive, where none is near."""
    position, crossings, bank = q.position, ardennes(q.position).bridges, ends(hexside)[0]
    if hexside in crossings.printed:
        return q.advances_at(bank) or bool(q.gap(q.staff.at([bank]))[0] > 6)
    area = {far for hex in position.map.neighbours[bank] for far in position.map.neighbours[hex]}
    others = {other for hex in area for other in crossings.beside(hex)} - {hexside}
    return q.advances_at(bank) and not any(
        other in crossings.printed or crossings.stands(position, other) or phase.WORK.get(q.state, other)
        for other in others
    )


def pick_mission(q: Question[air.AirMissions]) -> Action:
    """Supply the isolated; then, with points to spare, close the roads behind the enemy's strongest."""
    if isolated := [action for action in q.with_verb("supply") if has(q.position, action.target, ISOLATED)]:
        return max(isolated, key=lambda action: q.defence(action.target))
    targets = q.with_verb("interdict")
    if not targets or air.air_points(q.position, q.side) <= _AIR_KEPT_FOR_COMBAT:
        return DONE
    hexes = q.hexes(targets)
    return best_of(targets, q.plan.threat[hexes] * (q.gap(hexes) > 0) * (1 - 0.7 * q.plan.supplied[hexes]))


def pick_shortage(q: Question[supply.Shortage]) -> Action:
    """The Germans starve the division that matters least, and the Allies the one that matters most."""
    line, allies = set(q.troops(GERMAN)), q.where(q.troops(q.position.scenario.enemy(GERMAN)))

    def weight(action: Action) -> float:
        units = [unit for unit in ardennes(q.position).divisions[action.target] if unit in line]
        gaps = q.terrain.apart(q.where(units), allies).min(axis=1, initial=99)
        return float(np.array([*map(q.attack, units)]) @ (1 / (2 + gaps)))

    return (min if q.side == GERMAN else max)(q.actions, key=weight)


def pick_drop(q: Question[reserves.Paradrop]) -> Action:
    """In cover, and clear of the enemy."""
    hexes = q.hexes(q.actions)
    return best_of(q.actions, q.terrain.cover[0, hexes] + q.gap(hexes).clip(0, 3))


ALLOTMENTS = (air.AirMissions, supply.Shortage, reserves.WithdrawInstead)
ANSWERS: Answers = {
    orders.MoveOrders: pick_move,
    AttackersAndGuns: pick_assault,
    ProtectiveFire: pick_fire,
    demolition.Emergency: pick_emergency,
    phase.BridgeWork: pick_bridge,
    air.AirMissions: pick_mission,
    supply.Shortage: pick_shortage,
    reserves.Paradrop: pick_drop,
    reserves.WithdrawInstead: lambda q: min(q.actions, key=lambda action: q.attack(action.target)),
    victory.Extension: lambda q: victory.DECLINE,
}
