"""Planned attacks, fought with made-up dice: losses, retreats and advances."""

from hexfront.ai.model.floods import apart, draw
from hexfront.ai.model.layout import (
    ATTACK,
    DEALT,
    EMPTIED,
    FACES,
    FIGHT,
    NEVER,
    REPULSED,
    SUFFERED,
    TICKS,
    Model,
    inner,
)
from hexfront.ai.model.massing import attack_worth, ground_worth, power
from hexfront.ai.model.placing import worth
from hexfront.ai.model.stacks import column, fits, is_zoned, stand
from hexfront.ai.model.survey import is_fed
from hexfront.ai.model.weights import Weights


@inner
def shift(m: Model, unit: int, hex: int, steps: int) -> None:
    """Put a unit in a hex with so many steps. With none it is eliminated."""
    if m.at[unit] >= 0:
        stand(m, unit, m.at[unit], FIGHT, -1)
    m.works[unit] *= hex == m.at[unit]
    m.at[unit], m.steps[unit] = hex if steps > 0 else -1, max(0, steps)
    if steps > 0:
        stand(m, unit, hex, FIGHT, 1)
        capture(m, m.owner[unit], hex)


@inner
def capture(m: Model, side: int, hex: int) -> None:
    """A raid by the second side takes nothing while it is out of supply."""
    if m.place[hex] >= 0 and (not side or (side == m.side and is_fed(m, hex))):
        m.holder[m.place[hex]] = side


@inner
def fight(m: Model, w: Weights, target: int) -> None:
    side, enemy = m.side, 1 - m.side
    strength, ground, daring = 0.0, 0.0, 1.0
    group = together = most = 0
    for unit in range(m.units):
        if _is_idle(m, unit) and power(m, unit, m.at[unit], m.post_way[m.post[unit]], target):
            m.target[unit] = target
        if m.target[unit] == target and m.at[unit] >= 0:
            group, together = m.group[unit], 1 + together * (group == m.group[unit])
            most = max(most, together)
            strength += power(m, unit, m.at[unit], m.post_way[m.post[unit]], target)
            ground, daring = (
                max(ground, ground_worth(m, w, target, unit, m.at[unit])),
                m.daring[m.group[unit]],
            )
    if not m.count[enemy, target] or attack_worth(m, w, target, strength, ground, daring) <= 0:
        return
    columns = m.dug[target] - (0 < m.integrity <= most)
    odds = column(m, side, strength, m.defence[enemy, target], columns)
    result = m.result[m.table[m.turn, side], m.kind[target], odds, int(FACES * draw(m, target, 0))]
    rounding = draw(m, target, 1)
    _lose(m, enemy, target, int(result[DEALT] + rounding))
    retreated = _retreat(m, enemy, target, target, int(result[EMPTIED]))
    emptied = not m.count[enemy, target]
    if not (emptied and m.victors_spared):
        _lose(m, side, target, int(result[SUFFERED] + rounding))
        for unit in range(m.units if result[REPULSED] else 0):
            if m.target[unit] == target and m.at[unit] >= 0 and apart(m, m.at[unit], target) == 1:
                _retreat(m, side, m.at[unit], target, 1)
    trail = retreated * (m.follows_retreat and not result[REPULSED])
    for mobility in range(1 if emptied else -1, -1, -1):
        for unit in range(m.units):
            if m.target[unit] == target and m.at[unit] >= 0 and m.mobility[unit] == mobility:
                _advance(m, w, unit, target, trail)


@inner
def _is_idle(m: Model, unit: int) -> bool:
    """Whether it would join an attack beside it at no cost. One that has to be declared early is not."""
    is_acting = m.posts_from[unit] < m.posts_to[unit] and m.at[unit] >= 0
    return bool(is_acting and m.target[unit] < 0 and not m.assault_hexes[0])


@inner
def _lose(m: Model, side: int, hex: int, steps: int) -> None:
    """From the units that stand in a hex or attack it, the one with most to spare first."""
    for _ in range(steps):
        loser, most = -1, -1e9
        for unit in range(m.units):
            if m.owner[unit] == side and m.at[unit] >= 0 and hex in (m.at[unit], m.target[unit]):
                spare = 100 * (m.steps[unit] > 1) - m.attacks[unit, m.steps[unit]]
                if spare > most:
                    loser, most = unit, spare
        if loser < 0:
            return
        shift(m, loser, m.at[loser], m.steps[loser] - 1)


@inner
def _retreat(m: Model, side: int, hex: int, origin: int, hexes: int) -> int:
    """It returns the length of the `trail` that survivors have left."""
    gone = 0
    for done in range(hexes if m.count[side, hex] else 0):
        best, least = -1, 1e9
        for direction in range(6):
            other = m.zone[hex, direction]
            if (
                other == m.size
                or m.count[1 - side, other]
                or apart(m, other, origin) <= apart(m, hex, origin)
            ):
                continue
            zoned = is_zoned(m, side, other)
            price = (
                1000 * zoned + m.home[side, other] + 30 * (m.filled[other] + m.filled[hex] > m.room[other])
            )
            if price < least and not (zoned and m.zone_loss < 0):
                best, least = other, price
        if best < 0:
            _lose(m, side, hex, m.trapped_loss if not done or m.zone_loss >= 0 else 0)
            break
        lost = int(m.zone_loss * is_zoned(m, side, best) + draw(m, best, 2))
        _lose(m, side, hex, lost)
        for unit in range(m.units):
            if m.at[unit] == hex:
                shift(m, unit, best, m.steps[unit] * (not m.militia[unit]))
        hex, gone = best, min(gone + 1, len(m.trail))
        m.trail[gone - 1] = hex
    return gone if m.count[side, hex] else 0


@inner
def _advance(m: Model, w: Weights, unit: int, target: int, trail: int) -> None:
    """Along a `trail` of so many hexes or, with none, toward its goal."""
    group, mobility, here = m.group[unit], m.mobility[unit], m.at[unit]
    if apart(m, here, target) != 1 or not fits(m, unit, target, FIGHT):
        return
    way, rate = m.distance[mobility, m.goal[group]], w.progress / TICKS * (m.order[group] == ATTACK)
    stand(m, unit, here, FIGHT, -1)
    best, most, hex = here, worth(m, w, unit, here, FIGHT) - w.eagerness, target
    for done in range(min(m.pursuit[m.turn, mobility], trail or NEVER)):
        gain = worth(m, w, unit, hex, FIGHT) + rate * (way[here] - way[hex])
        if gain > most and fits(m, unit, hex, FIGHT):
            best, most = hex, gain
        last = hex
        for direction in range(6):
            other = m.around[last, direction]
            is_onward = other == m.trail[done] if trail else way[other] < way[hex]
            if is_onward and m.step[mobility, last, direction] >= 0 and not m.count[1 - m.side, other]:
                hex = other
    stand(m, unit, here, FIGHT, 1)
    if best != here:
        shift(m, unit, target, m.steps[unit])
        shift(m, unit, best, m.steps[unit])
