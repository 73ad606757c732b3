"""An order for each of a side's groups: a place to take, one to hold, or a stretch of the front."""

from math import exp, inf

from hexfront.ai.model.floods import apart
from hexfront.ai.model.front import man_front
from hexfront.ai.model.layout import ATTACK, FALL_BACK, HOLD, HORIZON, LINE, RELIEVE, TICKS, Model, inner
from hexfront.ai.model.stacks import attack_of, defence_of
from hexfront.ai.model.survey import moves_left
from hexfront.ai.model.weights import Weights


@inner
def gather(m: Model, group: int) -> None:
    """Its middle unit's hex, its strength and speed, and whether it is mostly mechanized."""
    might = speed = wheels = 0.0
    m.centre[group], least = -1, 1e18
    for unit in range(m.first[group], m.first[group + 1]):
        if m.at[unit] >= 0 and m.allowance[unit]:
            strength, away = (attack_of(m, unit) + defence_of(m, unit)) / 2, 0
            might, wheels = might + strength, wheels + strength * m.mobility[unit]
            speed += strength * m.allowance[unit] / m.pace[m.mobility[unit]]
            for other in range(m.first[group], m.first[group + 1]):
                if m.at[other] >= 0:
                    away += apart(m, m.at[unit], m.at[other])
            if away < least:
                m.centre[group], least = m.at[unit], away
    m.might[group], m.wheels[group] = might, 2 * wheels > might
    m.speed[group] = speed / max(might, 0.01) * min(1.2, m.usual_chance[group] + 0.1)


@inner
def give_orders(m: Model, w: Weights) -> None:
    """The best match of a group and a place goes first, and a place is worth less to each further group."""
    groups, usual = 0, 0.0
    for place in range(m.places):
        m.allotted[place] = 0
    for group in range(m.groups):
        m.dealt[group] = True
        if m.owner[m.first[group]] == m.side:
            gather(m, group)
            m.dealt[group] = m.centre[group] < 0
            groups, usual = groups + (not m.dealt[group]), usual + m.might[group]
    usual /= max(1, groups)
    _rate(m, w, usual)
    for group in range(m.groups):
        if m.ordered[group] and not m.dealt[group]:
            m.ordered[group] -= 1
            m.merit[group], m.stretch[group] = 0.0 if m.order[group] == LINE else inf, m.centre[group]
            _allot(m, group)
    for _ in range(groups):
        most, best, goal = -1.0, -1, 0
        for place in range(m.places):
            share = 1 / (1 + w.crowding * m.allotted[place] / (usual + 0.3 * m.pressure[m.site[place]]))
            for group in range(m.groups):
                if not m.dealt[group] and m.rate[group, place] * share > most:
                    most, best, goal = m.rate[group, place] * share, group, place
        if best >= 0:
            m.goal[best], m.daring[best], m.care[best] = goal, 1.0, 1.0
            m.order[best] = HOLD if m.holder[goal] == m.side else ATTACK
            centre = m.centre[best]
            if m.order[best] == HOLD and m.place[centre] < 0 and m.pressure[centre] > 4 * m.force[centre]:
                m.order[best], m.care[best] = FALL_BACK, 0.2
            if m.starving * m.source[m.side, goal] > m.value[goal]:
                m.order[best] = RELIEVE
            m.merit[best] = most
            _allot(m, best)
    man_front(m, w, usual)


@inner
def _allot(m: Model, group: int) -> None:
    """A group sees to its goal, and in part to the places near it."""
    m.dealt[group] = True
    for place in range(m.places):
        away = m.distance[0, m.goal[group], m.site[place]]
        m.allotted[place] += m.might[group] / (1 + (away / TICKS) ** 2)


@inner
def _rate(m: Model, w: Weights, usual: float) -> None:
    side, moves = m.side, w.friction * (moves_left(m, m.side) + 1)
    for place in range(m.places):
        hex, gain = m.site[place], m.value[place] ** w.greed
        own = m.holder[place] == side
        if own:
            soon = (min(m.arrival[hex], HORIZON + TICKS) + min(m.near[hex], HORIZON + TICKS)) / (2 * TICKS)
            gain *= w.holding * exp(-soon / w.warning) * (m.pressure[hex] / usual) ** 0.5
        else:
            for other in range(m.places):
                if other != place and m.holder[other] != side:
                    away = m.distance[1, other, hex] / TICKS
                    gain += w.beyond * m.future * m.points[other] / (1 + away**2)
        gain += m.starving * m.source[side, place]
        for group in range(m.groups):
            if not m.dealt[group]:
                time = m.distance[m.wheels[group], place, m.centre[group]] / (TICKS * m.speed[group])
                if not own:
                    opposed = 0.3 * m.pressure[hex] + m.defence[1 - side, hex] * (1 + m.cover[1 - side, hex])
                    time += w.resistance * opposed / (m.might[group] + 0.3 * m.force[hex])
                in_time = 1 / (1 + (time / moves) ** 4)
                m.rate[group, place] = gain * m.appeal[group, place] * in_time / (time + w.patience)
