"""Fieldworks, and bridges to mend, build and blow."""

from hexfront.ai.model.layout import TICKS
from hexfront.ai.question import Question
from hexfront.ai.staff import Answers
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.games.wacht.ai.marches import next_formation, toward
from hexfront.games.wacht.rules.base import wacht
from hexfront.games.wacht.rules.combat.designation import ALL
from hexfront.games.wacht.rules.engineers import bridges, fieldworks, last_demolition
from hexfront.mechanics.ground import ends
from hexfront.mechanics.zones import has_friend

FRONT = 4
"""The hexes from the enemy within which a unit is in the front line."""


def pick_digger(q: Question[fieldworks.Dig]) -> Action:
    """Digging costs nothing, but it would keep an engineer from its bridges."""
    position = q.position

    def digs(unit: str) -> bool:
        hex = position.hex_of(unit)
        if q.staff.is_engineer(unit) and bridges.rivers_beside(position, hex):
            return False
        if q.briefing.operation(unit) and not (q.advances(unit) or q.briefing.is_in_place(unit)):
            return False
        return (hex in position.scenario.objectives or not q.advances(unit)) and q.gap_of(unit) <= 2 * FRONT

    if not q.decision.formation:
        return next_formation(q, digs)
    ready = q.decision.ready(position)
    is_for_all = all(map(digs, ready)) and q.withheld.isdisjoint(ready)
    return ALL if is_for_all and ALL in q.actions else toward(q, filter(digs, ready))


def pick_quick_digger(q: Question[Decision]) -> Action:
    return next((action for action in q.with_verb("select") if q.gap_of(action.target) <= FRONT), DONE)


def pick_builder(q: Question[Decision]) -> Action:
    offers = [action for action in q.with_verb("select") if q.advances(action.target)]
    return next((action for action in offers if _repairs(q, bridges.BridgeSite(q.side, action.target))), DONE)


def _repairs(q: Question[Decision], site: bridges.BridgeSite) -> list[Action]:
    """A blown bridge; or else a new one, to friends whom the trucks would reach a move sooner by it."""
    position, actions, index = q.position, site.actions(q.position), q.position.map.index
    if blown := [a for a in actions if wacht(position).bridges.is_blown(position, site.hexside(position, a))]:
        return blown
    haul = q.terrain.haul[position.scenario.sides.index(q.side)]
    here = haul[index[position.hex_of(site.unit)]]
    return [
        a for a in actions if has_friend(position, q.side, a.target) and haul[index[a.target]] > here + TICKS
    ]


def pick_sapper(q: Question[Decision]) -> Action:
    offers = [action for action in q.with_verb("select") if not q.advances(action.target)]
    return next(
        (action for action in offers if _demolitions(q, bridges.Demolition(q.side, action.target))), DONE
    )


def _demolitions(q: Question[Decision], job: bridges.Demolition) -> list[Action]:
    """Lay charges with the enemy a day away; fire them when he is close and no friend is on his bank."""

    def is_due(action: Action) -> bool:
        banks = ends(job.hexside(q.position, action))
        gaps = q.gap(q.staff.at(banks))
        his = banks[gaps.argmin()]
        if action.verb == "prepare":
            return bool(gaps.min() <= 5 * FRONT)
        return gaps.min() <= FRONT + 2 and (his != action.target or not has_friend(q.position, q.side, his))

    return [*filter(is_due, job.actions(q.position))]


ANSWERS: Answers = {
    fieldworks.Dig: pick_digger,
    fieldworks.QuickFieldworks: pick_quick_digger,
    bridges.StartBridges: pick_builder,
    bridges.BridgeSite: lambda q: q.first_of(*_repairs(q, q.decision)),
    bridges.Demolitions: pick_sapper,
    bridges.Demolition: lambda q: q.first_of(*_demolitions(q, q.decision)),
    # The side on the offensive will want the bridge itself.
    last_demolition.LastDemolition: lambda q: (
        DONE if q.advances_at(q.decision.attack.target) else q.actions[0]
    ),
}
