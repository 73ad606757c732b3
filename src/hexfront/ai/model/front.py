"""The line that a side on the defensive would best hold, and the groups that are to man it.

It is the cheapest cut between the enemy and home. Each hexside of it costs troops, though fewer behind a
river or in cover; each place and unit that is left outside is a loss; and so is each enemy that is let in.
"""

from math import sqrt

from hexfront.ai.model.floods import apart, fill
from hexfront.ai.model.layout import FOOT, LINE, Model, inner
from hexfront.ai.model.weights import Weights

# The cut is reckoned in open hexsides, of which a ring round one hex has six.
_EDGE = 99.0
"""Parting a side from a hex where its supply starts."""
_INTRUDER = 12.0
"""Letting in a usual stack. So one of half that strength is a raider, which the line does not bend for."""
_STRETCH = 3.5
"""The hexes to either side that a group mans."""


@inner
def find_front(m: Model, w: Weights) -> None:
    """Afterwards `inside` is true on the line and behind it, and `front` lists its hexes."""
    m.frontage = 0
    fill(m, m.inside, 1)
    if m.attacking[m.side] or not (m.replies and w.manning):
        return
    _weigh(m, w)
    while _push(m, _find_slope(m)):
        pass
    for hex in range(m.size):
        m.inside[hex] = m.time[hex] >= 0
    for hex in range(m.size):
        if m.inside[hex] and not m.count[1 - m.side, hex] and is_on_front(m, hex):
            m.front[m.frontage] = hex
            m.frontage += 1


@inner
def is_on_front(m: Model, hex: int) -> bool:
    """For a hex that is inside."""
    for direction in range(6):  # noqa: SIM110 - Numba has no generator expressions
        if not m.inside[m.zone[hex, direction]]:
            return True
    return False


@inner
def _weigh(m: Model, w: Weights) -> None:
    """A hex has an `excess` if it would rather be outside. The weaker the side, the less it tries to keep."""
    side, enemy = m.side, 1 - m.side
    ours = his = points = 0.01
    for hex in range(m.size):
        ours, his = ours + m.defence[side, hex], his + m.defence[enemy, hex]
    for place in range(m.places):
        points += m.points[place]
    for hex in range(m.size):
        kept = w.keeping * m.defence[side, hex] / m.stack[side] + w.room / m.stride**2
        if m.place[hex] >= 0:
            kept += w.stake * 100 * m.points[m.place[hex]] / points
        lost = _INTRUDER * m.defence[enemy, hex] + w.yielding * m.threat[hex] / m.stride**2
        m.excess[hex] = lost / m.stack[enemy] - kept * ours / his
        if m.rear[side, hex] != m.rear[enemy, hex] and not m.count[enemy, hex]:
            m.excess[hex] = _EDGE if m.rear[enemy, hex] else -_EDGE
        for direction in range(6):
            other = m.zone[hex, direction]
            ease = m.part[FOOT, hex, direction] / (1 + 0.3 * m.cover[side, other])
            m.capacity[hex, direction] = 0.0 if other == m.size else max(0.05, ease)


@inner
def _find_slope(m: Model) -> int:
    """The hexes from which excess can still get to one that wants it: `found`, with their `time` to it."""
    count = done = 0
    for hex in range(m.size):
        m.time[hex] = -1
        if m.excess[hex] < 0:
            m.time[hex], m.found[count] = 0, hex
            count += 1
    m.time[m.size] = m.size
    while done < count:
        hex = m.found[done]
        done += 1
        for direction in range(6):
            other = m.zone[hex, direction]
            if m.time[other] < 0 and m.capacity[other, m.back[hex, direction]] > 0:
                m.time[other], m.found[count] = m.time[hex] + 1, other
                count += 1
    return count


@inner
def _push(m: Model, count: int) -> bool:
    """Excess goes down the slope as far as the hexsides let it. Those that it fills up make the cut."""
    pushed = False
    for i in range(count - 1, -1, -1):
        hex = m.found[i]
        for direction in range(6 if m.excess[hex] > 0 else 0):
            other, amount = m.zone[hex, direction], min(m.excess[hex], m.capacity[hex, direction])
            if 0 <= m.time[other] < m.time[hex] and amount > 0:
                m.capacity[hex, direction] -= amount
                m.capacity[other, m.back[hex, direction]] += amount
                m.excess[hex] -= amount
                m.excess[other] += amount
                pushed = True
    return pushed


@inner
def man_front(m: Model, w: Weights, usual: float) -> None:
    """Each group that has nothing better to do takes the stretch where it is wanted most."""
    for i in range(m.frontage):
        m.manned[i] = 0
    for group in range(m.groups):
        m.dealt[group] = m.owner[m.first[group]] != m.side or m.centre[group] < 0
    while m.frontage:
        most, best, stretch = 0.0, -1, 0
        for i in range(m.frontage):
            hex = m.front[i]
            pressure = m.pressure[hex] / usual
            wanted = w.front * sqrt(0.5 + pressure) / (1 + 3 * m.manned[i] / (1 + 0.3 * pressure))
            for group in range(m.groups):
                if not m.dealt[group] and wanted > 2 * max(most, m.merit[group]):
                    merit = wanted / (2 + apart(m, m.centre[group], hex) / (m.stride * m.speed[group]))
                    if merit > max(most, m.merit[group]):
                        most, best, stretch = merit, group, hex
        if best < 0:
            return
        if m.order[best] != LINE:
            m.order[best], m.care[best] = LINE, 1.0
        m.dealt[best], m.stretch[best] = True, stretch
        for i in range(m.frontage):
            m.manned[i] += m.might[best] / usual / (1 + (apart(m, m.front[i], stretch) / _STRETCH) ** 4)
