"""Barrages, and whether to stand or retreat under an assault's hits."""

from itertools import accumulate

from hexfront.ai.question import Question
from hexfront.ai.staff import Answers
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.games.wacht.rules.base import wacht
from hexfront.games.wacht.rules.combat import barrage, forecast
from hexfront.games.wacht.rules.combat.assault import Assaults, DefenderSuffers
from hexfront.games.wacht.rules.combat.designation import ALL, ATTACKS
from hexfront.games.wacht.rules.combat.facts import fieldworks
from hexfront.games.wacht.rules.combat.gunnery import Fire, strength
from hexfront.games.wacht.rules.combat.results import Hits
from hexfront.mechanics.combat.attack import ATTACKED, COMMIT
from hexfront.mechanics.rules import survivors
from hexfront.mechanics.zones import in_enemy_zone


def pick_barrage(q: Question[barrage.Barrage]) -> Action:
    """The assaults first. The side that plays second need keep no gun back in its own turn."""
    position, assaulted = q.position, ATTACKS.all(q.state)
    own_turn = position.segment.phasing == q.side

    def urgency(action: Action) -> tuple[bool, bool, int]:
        hex = action.target
        return hex in assaulted, hex in position.scenario.objectives, sum(map(q.defence, position.stack(hex)))

    if strikes := q.with_verb("strike"):
        return max(strikes, key=urgency)
    for action in sorted(q.with_verb("fire"), key=urgency, reverse=True):
        pressing = action.target in assaulted or not own_turn
        spare = not q.staff.waiting(position, q.enemy) and in_enemy_zone(position, q.enemy, action.target)
        if (pressing or spare) and (guns := _guns(q, Fire(q.side, action.target))):
            hits, shifts = forecast.fire_effect(position, q.side, action.target, guns)
            if hits + shifts * pressing >= (0.2 if pressing else 0.4):
                return action
    return DONE


def _guns(q: Question[Decision], mission: Fire) -> tuple[str, ...]:
    """The fullest mission without the guns that are withheld.

    A hex is shelled only once, so it is left to a player whose troops assault it and whose guns can reach it.
    """
    position = q.position
    if q.withheld and not mission.guns:
        players = q.withheld - q.briefing.resting
        troops, guns = ATTACKS.get(q.state, mission.target), mission.in_range(position)
        if not (players.isdisjoint(troops) or players.isdisjoint(guns)):
            return ()
    return mission.fullest(position, q.withheld).guns


def pick_guns(q: Question[barrage.Mission]) -> Action:
    """Up to two volleys. A gun is saved if it would only start a feeble second one."""
    position, mission = q.position, q.decision
    volley = wacht(position).tables["house-numbers"].number("volley-strength")
    guns, fire = _guns(q, mission.fire), mission.fire.strength(position)
    totals = [*accumulate((strength(position, gun) for gun in guns[len(mission.guns) :]), initial=fire)]
    most = totals[-1]
    is_enough = [
        each == most or each >= 2 * volley or volley <= each <= most < 1.5 * volley for each in totals
    ]
    if is_enough[0]:
        return COMMIT
    if ALL in q.actions and q.is_hasty and not (q.withheld or any(is_enough[:-1])):
        return ALL
    return Action("with", guns[len(mission.guns)])


def pick_hits(q: Question[Hits]) -> Action:
    """Whichever costs least, in steps, fatigue and what a retreat gives up."""
    position, hits, (weights, future) = q.position, q.decision.hits, q.prices
    units, objectives = survivors(position, q.decision.units), position.scenario.objectives
    step, here = weights["own_step"] * future, position.hex_of(units[0])
    ground = objectives.get(here, 0) + step * (0.6 + 0.4 * fieldworks(position, q.side, here))
    due = next((entry for entry in q.state.pending if isinstance(entry, DefenderSuffers)), None)
    if due and any(ATTACKED.get(q.state, unit) for unit in units):
        # W25: the attacker's retreat spares the defender.
        prize = objectives.get(due.attack.target, 0) + weights["breach"] * future
        ground += weights["enemy_step"] * future * due.result.mandatory + prize * bool(due.result.hits)
    ground *= q.briefing.tenacity(units[0])
    spare = sum(q.state.units[unit].steps for unit in units)

    def price(action: Action) -> float:
        taken = int(action.target)
        if action.verb == "fatigue":
            return float(step * (hits - taken + 0.5 * taken * len(units)) + 9 * (hits - taken >= spare))
        return float(step * (hits - taken) + ground * bool(taken) + 9 * (hits - taken >= spare))

    return min(q.actions, key=price)


ANSWERS: Answers = {
    Assaults: lambda q: q.actions[0],
    barrage.Barrage: pick_barrage,
    barrage.Mission: pick_guns,
    Hits: pick_hits,
}
