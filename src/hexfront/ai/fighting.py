"""Which attacks to make and with whom, chosen afresh after each roll; and losses, retreats and advances."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from msgspec.structs import replace

from hexfront.ai.loading.tables import expectations
from hexfront.ai.model.layout import DEEPEST, OPEN, TRAPPED, ZONED
from hexfront.ai.plan import Plan
from hexfront.ai.question import Question
from hexfront.ai.staff import Numbers, Posts, Result, Terms, Way
from hexfront.board.grid import Hex
from hexfront.engine.decisions import DONE, Action, Decision
from hexfront.engine.play import Position
from hexfront.mechanics.combat.advance import Advance, Pursuit
from hexfront.mechanics.combat.attack import COMMIT, Attack, Attackers, Combat
from hexfront.mechanics.combat.losses import Losses
from hexfront.mechanics.combat.retreat import Retreat
from hexfront.mechanics.rules import survivors
from hexfront.mechanics.zones import ground_of, has_friend, in_enemy_zone

AT_REST = Way(attack=0)
SUPPORT = 0.04
"""The least, in victory points, for which support that could go elsewhere is used."""


def battles(q: Question[Decision]) -> Plan:
    """The attacks that the units can make from where they stand."""
    if q.survey and (survey := q.survey()):
        opening = survey.forces.position
        if isinstance(opening.decision, Combat) and opening.state.rolls == q.state.rolls:
            return survey.memo(battles, lambda: _battles(q.at(opening)))
    return q.position.memo((battles, q.asker), lambda: _battles(q), q.staff.rules.combat.between_attacks)


def _battles(q: Question[Decision]) -> Plan:
    position, staff = q.position, q.staff
    fronts = staff.rules.combat.fronts(position, q.side)
    beside = dict.fromkeys(chain.from_iterable(fronts.values()))
    units = [unit for unit in beside if unit not in q.withheld and staff.fights(unit)]
    posts = {
        unit: [Posts(staff.attacking_way(position, unit), here)]
        for unit, here in zip(units, q.where(units)[:, None], strict=True)
    }
    return q.replan(posts, {*map(position.hex_of, q.troops(q.enemy))}.difference(fronts))


def party(q: Question[Decision], target: Hex) -> Attack:
    """A unit with nothing else to attack costs nothing, and may make up for what the plan cannot know."""
    tasks, front = battles(q).tasks, q.staff.rules.combat.fronts(q.position, q.side).get(target, ())
    planned = [unit for unit in front if unit in tasks and tasks[unit].target == target]
    idle = [unit for unit in front if unit in tasks and not tasks[unit].target]
    return q.staff.party(q.position, Attack(q.side, target, tuple(planned)), idle)


def worth(q: Question[Decision], attack: Attack) -> float:
    """In victory points to the attacker, from the rules' own odds. The side that asks puts the prices."""
    position, own = q.position, attack.side == q.side
    results = q.staff.outcomes(position, attack) if attack.attackers else ()
    if not results:
        return -9
    steps = min(
        DEEPEST,
        sum(
            q.state.units[unit].steps
            for unit in position.stack(attack.target)
            if q.staff.rules.holds_ground(unit)
        ),
    )
    expected = _expected(tuple(results), q.staff.terms)
    dealt, emptied, suffered, repulsed = expected[
        way_out(position, q.staff.terms.friends_shelter, attack), steps
    ]
    plan, daring = battles(q) if own else None, 1.0
    w, future = (plan.weights, plan.future) if plan else q.prices
    ground = 0.3 * future + 0.5 * position.scenario.objectives.get(attack.target, 0)
    if plan:
        ground = next((battle.ground for battle in plan.battles if battle.target == attack.target), ground)
        daring = order.daring if (order := plan.orders.get(attack.attackers[0])) else daring
    theirs, ours = (w["enemy_step"], w["own_step"])[:: 1 if own else -1]
    gain = future * (theirs * dealt - (ours * suffered + w["repulse"] * repulsed) / daring)
    gain += ground * emptied
    if own and (margin := q.briefing.margin(attack.attackers[0])):
        gain = min(gain, dealt + emptied - margin * (suffered + repulsed))
    return float(gain)


@lru_cache(maxsize=1024)
def _expected(results: tuple[Result, ...], terms: Terms) -> Numbers:
    return expectations(np.array(results, float), terms)


def way_out(position: Position, friends_shelter: bool, attack: Attack) -> int:
    enemy = position.scenario.enemy(attack.side)
    ways = [
        h
        for h in ground_of(position).open_neighbours[attack.target]
        if not has_friend(position, attack.side, h)
    ]
    free = any(
        not in_enemy_zone(position, enemy, h) or (friends_shelter and has_friend(position, enemy, h))
        for h in ways
    )
    return OPEN if free else ZONED if ways else TRAPPED


def pick_target(q: Question[Combat]) -> Action:
    for target, _ in battles(q).battles:
        if Action("attack", target) in q.actions:
            attack = q.staff.opposed(q.position, q.staff.rules.combat.utmost(q.position, party(q, target)))
            if worth(q, attack) > 0:
                return Action("attack", target)
    return q.first_of(DONE)


def pick_joiner(q: Question[Attackers]) -> Action | None:
    """The next of the planned party."""
    offers = q.with_verb("with")
    wanted = party(q, q.decision.attack.target).attackers if offers else ()
    return next((action for action in offers if action.target in wanted), None)


def pick_attackers(q: Question[Attackers]) -> Action:
    """The planned party, and then whatever support is worth its price."""
    attack = q.decision.attack
    if joiner := pick_joiner(q):
        return joiner
    if COMMIT not in q.actions:
        return q.first_of(*q.with_verb("support"))
    return next(iter(helpers(q, attack, SUPPORT)), COMMIT)


def helpers(q: Question[Decision], attack: Attack, least: float) -> list[Action]:
    """The offers of support, to either side of an attack, that change its worth by so much."""
    offers, sign = q.with_verb("support"), 1 if attack.side == q.side else -1
    now = worth(q, attack) if offers else 0
    return [
        a
        for a in offers
        if sign * (worth(q, replace(attack, support=(*attack.support, a.target))) - now) >= least
    ]


def pick_loss(q: Question[Losses]) -> Action:
    """Keep units alive while possible, and the strong ones strong."""

    def pain(action: Action) -> tuple[bool, int]:
        unit = action.target
        last = q.state.units[unit].steps == 1 and not q.staff.is_militia(unit)
        return last, q.attack(unit) + q.defence(unit)

    return min(q.actions, key=pain)


def pick_retreat(q: Question[Retreat]) -> Action:
    """By the way that costs the fewest steps, to the best hex at the end of it."""
    position, board, rules, retreat = q.position, q.position.map, q.staff.rules, q.decision
    units, ends = survivors(position, retreat.units), dict[Hex, tuple[float, Action]]()
    for action in q.with_verb("retreat"):
        first, away = action.target, board.distance(action.target, retreat.origin)
        onward = [
            hex
            for hex in (board.neighbours[first] if retreat.hexes > 1 else ())
            if board.distance(hex, retreat.origin) > away
            and not rules.retreat_barrier(position, units, first, hex)
        ]
        for hex in onward or [first]:
            zones = sum(in_enemy_zone(position, q.side, each) for each in {first, hex})
            price = 0.5 * max(0, q.staff.terms.zone_loss) * zones + 0.3 * (
                not rules.has_room(position, units, hex)
            )
            if hex not in ends or price < ends[hex][0]:
                ends[hex] = price, action
    if len({action for _, action in ends.values()}) < 2:
        return q.first_of(*(action for _, action in ends.values()))
    hexes, prices = q.staff.at([*ends]), np.array([price for price, _ in ends.values()])
    return ends[best_end(q, units, Posts(AT_REST, hexes, -prices))][1]


def best_end(q: Question[Decision], units: Sequence[str], posts: Posts) -> Hex:
    """For a stack that must go to one of `posts`, whether or not it finds room there."""
    troops = [unit for unit in units if q.staff.fights(unit)]
    if not troops:
        home = q.terrain.home[q.position.scenario.sides.index(q.side)]
        score = q.gap(posts.hexes) - home[posts.hexes] / 24 + 5 * posts.bonus
    else:
        score = q.replan({(leader := max(troops, key=q.defence)): [posts]}).post_worths(leader)
    return q.position.map.hexes[int(posts.hexes[score.argmax()])]


def pick_advance(q: Question[Advance]) -> Action:
    """The fastest goes first, if anyone is better off there."""
    position, rules, target = q.position, q.staff.rules, q.decision.hex
    units = [action.target for action in q.with_verb("advance") if q.staff.fights(action.target)]
    if DONE not in q.actions or not units:
        return q.first_of(DONE)
    beyond = [hex for hex in rules.zone_of(target) if not position.stack(hex)]
    prize = position.scenario.objectives.get(target, 0)
    posts = {}
    for unit in sorted(units, key=lambda unit: (-position.counters[unit].move, -q.defence(unit))):
        further = beyond if rules.advance_depth(position, unit) > 1 else []
        onward = [hex for hex in further if not rules.advance_barrier(position, unit, target, hex)]
        # The emptied hex is taken even by a unit that goes on.
        bonus = q.prices.weights["eagerness"] + 0.5 * prize * (np.arange(len(onward) + 1) > 0)
        posts[unit] = [Posts(AT_REST, q.where([unit])), Posts(AT_REST, q.staff.at([target, *onward]), bonus)]
    tasks = q.replan(posts).tasks
    return next((Action("advance", unit) for unit in posts if tasks[unit].hex != position.hex_of(unit)), DONE)


def pick_pursuit(q: Question[Pursuit]) -> Action:
    unit = q.decision.unit
    ends = {action.target or q.position.hex_of(unit): action for action in q.actions}
    return ends[best_end(q, [unit], Posts(AT_REST, q.staff.at([*ends])))]
