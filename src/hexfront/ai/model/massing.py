"""Who attacks what. Good odds are seldom reached by units that each go only if it pays at once."""

from math import sqrt

from hexfront.ai.model.floods import apart, fill
from hexfront.ai.model.layout import ATTACK, DEALT, EMPTIED, OPEN, REPULSED, SUFFERED, Model, inner
from hexfront.ai.model.placing import take_post
from hexfront.ai.model.stacks import attack_of, column, expected, fits, is_zoned, way_out
from hexfront.ai.model.weights import Weights

ALL_SIDES = -1


@inner
def power(m: Model, unit: int, hex: int, way: int, target: int) -> float:
    for direction in range(6):
        if m.around[hex, direction] == target:
            part = m.part[m.mobility[unit], hex, direction] * m.way_attack[way]
            return float(attack_of(m, unit) * m.fitness[unit] * part)
    return 0.0


@inner
def ground_worth(m: Model, w: Weights, target: int, unit: int, hex: int) -> float:
    """Of clearing a hex, to a unit that attacks it from another."""
    group = m.group[unit]
    way, axis = m.distance[0, m.goal[group]], m.distance[0, m.course[group] or m.goal[group]]
    is_ahead = way[target] < way[hex] or axis[target] < axis[hex]
    ahead = 0.25 if m.order[group] != ATTACK else 1.0 if is_ahead else 0.5
    return float(w.breach * m.future * ahead + _prize(m, w, target))


@inner
def _prize(m: Model, w: Weights, hex: int) -> float:
    return float(m.blocking[hex] + (w.capture * m.points[m.place[hex]] if m.place[hex] >= 0 else 0.0))


@inner
def attack_worth(m: Model, w: Weights, target: int, strength: float, ground: float, daring: float) -> float:
    side, enemy = m.side, 1 - m.side
    steps, defence = m.stacked[enemy, target], m.defence[enemy, target]
    odds, way = column(m, side, strength, defence, m.dug[target]), way_out(m, enemy, target)
    if not odds:
        return -1.0
    quality = 0.5 + min(1.0, 1.5 * defence / (steps * m.stack[enemy]))
    gain = w.enemy_step * quality * expected(m, side, target, odds, way, steps, DEALT)
    gain -= w.own_step * expected(m, side, target, odds, way, steps, SUFFERED) / daring
    gain -= w.repulse * expected(m, side, target, odds, way, steps, REPULSED) / daring
    return float(m.future * gain + ground * expected(m, side, target, odds, way, steps, EMPTIED))


@inner
def plan_attacks(m: Model, w: Weights) -> None:
    """The easiest gains have the first call on the units."""
    enemy, count = 1 - m.side, 0
    fill(m, m.post_head, -1)
    for unit in range(m.units):
        m.target[unit] = -1
        for post in range(m.posts_from[unit], m.posts_to[unit]):
            hex = m.post_hex[post]
            if m.way_attack[m.post_way[post]] and _faces_enemy(m, hex):
                m.post_link[post], m.post_head[hex] = m.post_head[hex], post
    for hex in range(m.size):
        at_hand = 0.0
        for direction in range(6 if m.count[enemy, hex] and not (m.given and m.spared[hex]) else 0):
            post, most = m.post_head[m.around[hex, direction]], 0.0
            while post >= 0:
                most += attack_of(m, m.post_unit[post]) * 0.5
                post = m.post_link[post]
            at_hand += min(most, m.stack[m.side])
        if at_hand:
            ground = w.breach * m.future + _prize(m, w, hex)
            ease = attack_worth(m, w, hex, at_hand, ground, 1.0) / sqrt(m.defence[enemy, hex] + 1)
            at = count
            while at and m.battle_worth[at - 1] < ease:
                m.battle[at], m.battle_worth[at] = m.battle[at - 1], m.battle_worth[at - 1]
                at -= 1
            m.battle[at], m.battle_worth[at] = hex, ease
            count += 1
    m.battles = 0
    for i in range(count):
        target, door, most = m.battle[i], ALL_SIDES, 0.0
        # Units that attack off the march must all come from one hex.
        for direction in range(ALL_SIDES, 6 if m.assault_hexes[0] else ALL_SIDES):
            gain = _mass(m, w, target, direction, False)
            if gain > most:
                door, most = direction, gain
        gain = _mass(m, w, target, door, True)
        if gain > 0:
            m.battle[m.battles], m.battle_worth[m.battles] = target, gain
            m.battles += 1


@inner
def _faces_enemy(m: Model, hex: int) -> bool:
    for direction in range(6):  # noqa: SIM110 - Numba has no generator expressions
        if m.count[1 - m.side, m.around[hex, direction]]:
            return True
    return False


@inner
def _closes(m: Model, target: int, hex: int) -> float:
    """The part of a stack's open ways of retreat that a first attacker in a hex would shut."""
    ways = shut = 0
    for direction in range(0 if m.count[m.side, hex] else 6):
        other = m.zone[target, direction]
        if other != m.size and not m.count[m.side, other] and not is_zoned(m, 1 - m.side, other):
            ways, shut = ways + 1, shut + (apart(m, other, hex) <= 1)
    return shut / max(1, ways)


@inner
def _mass(m: Model, w: Weights, target: int, door: int, keep: bool) -> float:
    """Send units against a target one by one, the cheapest first, and return the gain of the best number."""
    side, enemy = m.side, 1 - m.side
    dealt = expected(m, side, target, m.column[6 * 12], OPEN, m.stacked[enemy, target], DEALT)
    rate = m.future * (w.enemy_step * dealt + w.breach) + _prize(m, w, target)
    rate /= 5 * (m.defence[enemy, target] + m.support[enemy, 1])
    count = kept = 0
    strength = cost = ground = most = 0.0
    daring = 1.0
    while count < m.sent.shape[1]:
        pick, merit, added = -1, -1e9, 0.0
        for direction in range(6):
            hex = m.around[target, direction]
            post = m.post_head[hex] if door in (ALL_SIDES, direction) else -1
            closing = (
                w.encircle * rate * m.defence[enemy, target] * _closes(m, target, hex) if post >= 0 else 0.0
            )
            while post >= 0:
                unit, way = m.post_unit[post], m.post_way[post]
                free = m.target[unit] < 0 and m.way_hasty[way] <= (door != ALL_SIDES)
                if free and (m.post_hex[m.post[unit]] == hex or fits(m, unit, hex, way)):
                    strikes = power(m, unit, hex, way, target)
                    gain = rate * strikes + m.post_worth[post] - m.post_worth[m.post[unit]]
                    gain += closing
                    if strikes and gain > merit:
                        pick, merit, added = post, gain, strikes
                post = m.post_link[post]
        if pick < 0:
            break
        unit, hex = m.post_unit[pick], m.post_hex[pick]
        m.sent[0, count], m.sent[1, count] = unit, m.post[unit]
        # Its worth in the hex that it had may have fallen since, so no unit is taken to gain by leaving.
        cost += (
            max(0.0, m.post_worth[m.post[unit]] - m.post_worth[pick])
            + w.economy * m.future * added / m.stack[side]
        )
        take_post(m, unit, pick)
        m.target[unit] = target
        if not count:
            daring = m.daring[m.group[unit]]
        count, strength, ground = (
            count + 1,
            strength + added,
            max(ground, ground_worth(m, w, target, unit, hex)),
        )
        gain = attack_worth(m, w, target, strength, ground, daring) - cost
        if gain > most + 1e-6:
            kept, most, m.battle_ground[target] = count, gain, ground
    for i in range(count - 1, kept - 1 if keep else -1, -1):
        take_post(m, m.sent[0, i], m.sent[1, i])
        m.target[m.sent[0, i]] = -1
    return most
