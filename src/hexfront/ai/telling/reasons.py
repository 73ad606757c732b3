"""Why the plan has a unit move or attack, in words."""

from hexfront.ai import moving
from hexfront.ai.model.layout import ATTACK, FALL_BACK, LINE, RELIEVE, RESERVE, TICKS
from hexfront.ai.question import Question
from hexfront.board.grid import Hex
from hexfront.engine.decisions import Action, Decision
from hexfront.mechanics.combat.attack import COMMIT, Attack, Attackers
from hexfront.mechanics.movement.segment import STAY, Destination
from hexfront.text.message import Message


def reason_for(q: Question[Decision], action: Action) -> str:
    """Empty if the action does not come from the plan."""
    decision, position = q.decision, q.position
    if isinstance(decision, Attackers) and action == COMMIT:
        return _for_attack(q, decision.attack)
    if not isinstance(decision, Destination) or moving.follows(q, unit := decision.units[0]):
        return ""
    if action.verb == "move":
        return position.say("hint-move", unit=unit, hex=action.target, why=_why(q, unit, action.target))
    if action == STAY:
        here = position.hex_of(unit)
        return position.say("hint-stay", unit=unit, hex=here, why=_why(q, unit, here))
    return ""


def _for_attack(q: Question[Decision], attack: Attack) -> str:
    preview = q.staff.rules.combat.preview(q.position, attack)
    good = sum(outcome.ways / outcome.of for outcome in preview.outcomes if outcome.favours == "attacker")
    return q.position.say(
        "hint-attack", target=attack.target, units=attack.attackers, column=preview.column, good=good
    )


def _why(q: Question[Decision], unit: str, hex: Hex) -> Message:
    position, plan, say = q.position, q.plan, q.position.message
    board, task = position.map, plan.tasks.get(unit)
    if task and task.hex == hex and task.target:
        others = [other for other, its in plan.tasks.items() if its.target == task.target and other != unit]
        return say("to-attack-with" if others else "to-attack", target=task.target, others=others)
    side = position.scenario.sides.index(q.side)
    if points := position.scenario.objectives.get(hex):
        own = q.forces.holders[q.terrain.places.index(hex)] == side
        return say("to-hold-it" if own else "to-take-objective", points=points)
    if target := next((each for each, _ in plan.battles if board.distance(hex, each) <= 2), None):
        return say("to-hem-in", target=target)
    start, end = q.staff.at([position.hex_of(unit), hex])
    if plan.supplied[end] and not plan.supplied[start]:
        return say("to-be-in-supply")
    if start == end or unit not in plan.orders:
        return say("no-better-hex" if start == end else "best-hex-in-reach")
    kind, goal, *_ = plan.orders[unit]
    place, way = q.terrain.places[goal], q.terrain.distance[int(q.staff.is_mech(unit)), goal]
    if kind == RELIEVE:
        return say("to-reopen-supply")
    if kind == FALL_BACK and q.terrain.home[side, end] < q.terrain.home[side, start]:
        return say("to-fall-back", place=place)
    if kind == LINE:
        return say("to-man-the-line")
    if kind == RESERVE:
        return say("to-wait-in-reserve", place=place)
    if kind == ATTACK and way[end] < way[start]:
        return say("on-the-way-to-take", place=place, formation=q.staff.commander(position, unit))
    if plan.arrival[end] <= 2 * TICKS:
        return say("to-close-the-line" if kind == ATTACK else "to-bar-the-way", place=place)
    return say("on-the-way-to-hold" if way[end] < way[start] else "best-hex-in-reach", place=place)
