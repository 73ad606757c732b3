"""The answers to Königsberg's own decisions: barrage, Volkssturm, chits, attachments and air."""

import numpy as np

from hexfront.ai import fighting, moving
from hexfront.ai.model.layout import HORIZON, TICKS
from hexfront.ai.question import Question, best_of
from hexfront.ai.search import best_group
from hexfront.ai.staff import Answers, Indexes, Numbers
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.games.konigsberg.aid.combat import BARRAGE_COLUMN
from hexfront.games.konigsberg.rules.base import VOLKSSTURM, konigsberg
from hexfront.games.konigsberg.rules.combat.attacks import DefensiveAir
from hexfront.games.konigsberg.rules.combat.barrage import Barrage
from hexfront.games.konigsberg.rules.command import activation, cup
from hexfront.games.konigsberg.rules.logistics.reserves import Volkssturm
from hexfront.mechanics.combat.attack import Attack
from hexfront.mechanics.combat.sequence import table_combat


def pick_barrage(q: Question[Barrage]) -> Action:
    """Where it can do most harm, with the most troops waiting to follow it up."""
    position = q.position

    def worth(action: Action) -> float:
        beside = [unit for hex in position.map.neighbours[action.target] for unit in position.stack(hex)]
        waiting = sum(q.attack(unit) for unit in beside if position.counters[unit].side == q.side)
        table = konigsberg(position).tables.crt
        results = table_combat(position).results(
            position, Attack(q.side, action.target), table, BARRAGE_COLUMN
        )
        return waiting * sum(
            r.effect.defender.steps + 0.5 * bool(r.effect.defender.retreat) for r in results.values()
        )

    return max(q.with_verb("barrage"), key=worth, default=DONE)


def pick_volkssturm(q: Question[Volkssturm]) -> Action:
    """They stand for one turn, so they go to valuable places that the enemy may come to in this one."""
    if not (posts := q.with_verb(VOLKSSTURM)):
        return DONE
    hexes, terrain, points = q.hexes(posts), q.terrain, np.zeros(q.terrain.size)
    points[terrain.sites] = terrain.points
    soon = (np.minimum(q.plan.arrival[hexes], 2 * HORIZON) / TICKS + q.gap(hexes) / terrain.stride) / 2
    guards = np.array([sum(map(q.staff.fights, q.position.stack(post.target))) for post in posts])
    cover = terrain.cover[q.position.scenario.sides.index(q.side), hexes]
    return best_of(
        posts, (3 * points[hexes] / (1 + 2 * guards) + 0.3) * (1 + 0.3 * cover) / (1 + (soon / 1.7) ** 4)
    )


def pick_formation(q: Question[activation.FrontChit]) -> Action:
    """The one that has most to gain by moving now. Without a search, the one with most striking power."""
    position, choices = (
        q.position,
        {q.position.counters[action.target].formation: action for action in q.actions},
    )

    def power(formation: str) -> float:
        in_range = activation.command_range(position, formation)
        return sum(
            q.attack(unit) * position.counters[unit].move / (1 + q.gap_of(unit) / 3)
            for unit in q.troops(q.side)
            if position.hex_of(unit) in in_range
            and position.counters[unit].formation in (formation, q.decision.force)
        )

    def urgency(formation: str) -> int:
        """The search knows nothing of a player's orders to march, or to stay out of the fight."""
        own = [unit for unit in q.troops(q.side) if position.counters[unit].formation == formation]
        if 2 * sum(map(q.briefing.is_travelling, own)) > len(own):
            return 1
        return -any(each and each.order in ("reserve", "rest") for each in map(q.briefing.operation, own))

    most = max(map(urgency, choices))
    likeliest = sorted((each for each in choices if urgency(each) == most), key=power, reverse=True)
    return choices[best_group(q.forces, q.desk.fitted, q.desk.effort, likeliest)]


def pick_attachment(q: Question[activation.Attach]) -> Action:
    """The strongest, with a leaning to those that are in range and so may fight.

    One that holds ground for another formation's order is left there, or it would march off with this one.
    """
    active = activation.active_formation(q.position)
    in_range = activation.command_range(q.position, active)
    free = [
        each for each in q.with_verb("attach") if not q.briefing.is_wanted_by_another(each.target, active)
    ]

    def worth(action: Action) -> float:
        return q.attack(action.target) + 3 * (q.position.hex_of(action.target) in in_range)

    return max(free, key=worth, default=DONE)


def pick_air(q: Question[DefensiveAir]) -> Action:
    return next(iter(fighting.helpers(q, q.decision.attack, 2 * fighting.SUPPORT)), DONE)


def commanding(q: Question[Decision], unit: str, hexes: Indexes) -> Numbers:
    """An HQ keeps behind the line, and commands what it can: its own, and independents that others lack."""
    position, rules, hq = q.position, konigsberg(q.position), q.position.counters[unit]
    force = rules.force[unit]
    troops = [
        u
        for u in q.troops(q.side)
        if position.counters[u].move and position.counters[u].formation in (hq.formation, force)
    ]
    others = [rules.hq[formation] for formation in cup.commands(position, force) if formation != hq.formation]
    at, own = (
        q.where(troops),
        np.array([position.counters[u].formation == hq.formation for u in troops], bool),
    )
    shared = (
        q.terrain.apart(at, q.where(others)) <= [position.counters[other].range for other in others]
    ).sum(axis=1)
    weights = np.array([2.0 + q.attack(u) for u in troops]) * np.where(own, 1, 0.8 / (1 + shared))
    away = q.terrain.apart(hexes, at)
    # Command is traced round the enemy, so the last hex of the range is not to be relied on.
    commanded = 0.7 * (away <= hq.range) + 0.3 * (away < hq.range) - 0.02 * away * own
    commanded -= moving.unscreened(q, hexes)[:, None]
    if not own.any():
        return np.asarray(commanded @ weights + moving.escort(q, unit, hexes) / 4)
    return np.asarray(commanded @ weights + 0.4 * moving.shelter(q, hexes))


ALLOTMENTS = (Barrage, activation.FrontChit, activation.Attach)
ANSWERS: Answers = {
    Barrage: pick_barrage,
    Volkssturm: pick_volkssturm,
    activation.FrontChit: pick_formation,
    activation.Attach: pick_attachment,
    DefensiveAir: pick_air,
}
