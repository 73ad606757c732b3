"""What a unit adds by standing in a hex, with the others where they are."""

from math import exp

from hexfront.ai.model.floods import apart
from hexfront.ai.model.front import is_on_front
from hexfront.ai.model.layout import (
    DEALT,
    EMPTIED,
    HORIZON,
    LINE,
    OPEN,
    SCREEN,
    TICKS,
    TRAPPED,
    ZONED,
    Model,
    inner,
)
from hexfront.ai.model.stacks import column, defence_of, expected, fits, stand
from hexfront.ai.model.survey import is_fed
from hexfront.ai.model.weights import Weights


@inner
def take_post(m: Model, unit: int, post: int) -> None:
    stand(m, unit, m.post_hex[m.post[unit]], m.post_way[m.post[unit]], -1)
    m.post[unit] = post
    stand(m, unit, m.post_hex[post], m.post_way[post], 1)


@inner
def place(m: Model, w: Weights, unit: int) -> None:
    """Give a unit the best of its posts, and note the worth of each."""
    best = held = m.post[unit]
    stand(m, unit, m.post_hex[held], m.post_way[held], -1)
    most = -1e9
    for post in range(m.posts_from[unit], m.posts_to[unit]):
        hex, way = m.post_hex[post], m.post_way[post]
        m.post_worth[post] = m.post_progress[post] + m.post_bonus[post] + worth(m, w, unit, hex, way)
        if m.post_worth[post] > most and (post == held or fits(m, unit, hex, way)):
            best, most = post, m.post_worth[post]
    m.post[unit], hex = best, m.post_hex[best]
    stand(m, unit, hex, m.post_way[best], 1)
    if hex != m.at[unit]:
        _stem(m, hex)


@inner
def worth(m: Model, w: Weights, unit: int, hex: int, way: int) -> float:
    """The unit is off the map meanwhile."""
    side, group, place = m.side, m.group[unit], m.place[hex]
    total = m.ground[hex] - w.price * m.way_price[way] - w.stacking * m.count[side, hex]
    if m.centre[group] >= 0:
        away = apart(m, hex, m.centre[group])
        total -= w.cohesion * m.future * min(6.0, max(0.0, away - m.span[group]))
        total -= w.tether * m.future * max(0, away + 2 - m.tether) * (m.tether > 0)
    stays = hex == m.at[unit]
    total += w.staying * stays
    if place >= 0 and m.holder[place] != side and not m.count[side, hex]:
        kept = m.force[hex] / (m.force[hex] + 0.3 * m.pressure[hex]) if m.replies else 1.0
        total += w.prize * m.points[place] * kept * (1.0 if is_fed(m, hex) else 0.25 * m.future)
    if m.near[hex] > HORIZON or not m.replies:
        return float(total)
    strength = defence_of(m, unit) * m.way_defence[way]
    present, works = m.defence[side, hex], m.works[unit] * stays
    if stays and not m.count[side, hex] and m.inside[hex] and is_on_front(m, hex):
        total += w.firmness * m.future
    screens = m.order[group] == SCREEN
    total += (
        (2.0 if screens else min(m.care[group], 1 / m.care[group]))
        * _line(m, w, unit, hex, way)
        * (0.4 + 1.2 * min(1.0, strength / m.stack[side]))
    )
    total -= m.exposure[hex] / m.daring[group]
    if m.flanks[hex] > 0:
        steps = m.stacked[side, hex]
        risk = _risk(m, w, hex, present + strength, steps + m.steps[unit], works)
        risk -= _risk(m, w, hex, present, steps, works) if steps else 0.0
        total -= w.risk * w.own_step * m.future * risk / m.daring[group]
    # A group in the line leaves the places behind it to the others.
    is_posted = place >= 0 and (m.order[group] != LINE or not m.inside[hex] or is_on_front(m, hex))
    if is_posted and (m.holder[place] == side or m.count[side, hex]):
        held = _holds(m, w, hex, present + strength, works)
        held -= _holds(m, w, hex, present, works) if m.count[side, hex] else 0.0
        soon = (m.near[hex] + min(m.arrival[hex], HORIZON)) / (2 * TICKS)
        guard = (
            w.guard * (0.2 if screens else m.care[group]) * (w.own_goal if place == m.goal[group] else 1.0)
        )
        total += guard * m.points[place] * held * exp(-max(0.0, soon - 1) / w.warning)
    return float(total)


@inner
def _line(m: Model, w: Weights, unit: int, hex: int, way: int) -> float:
    """Closing a gap, standing in the enemy's way, and hemming him in."""
    side, block = m.side, 8.0 if m.order[m.group[unit]] == SCREEN else 1.0
    for direction in range(6):  # a way is barred the better, the less room there is to go round
        block *= 1.5 if m.zone[hex, direction] == m.size and m.around[hex, direction] != m.size else 1.0
    total = (
        0.0
        if m.count[side, hex]
        else block * m.flow[hex] + m.need[hex] * (w.second if m.zones[side, hex] else 1.0)
    )
    beside = 0.0
    for direction in range(6 if m.exerts[unit] and m.way_zone[way] else 0):
        other = m.zone[hex, direction]
        if not m.count[side, other] and not m.count[1 - side, other]:
            if not m.zones[side, other]:
                total += m.need[other] + w.hemming * (m.zones[1 - side, other] > 0 and other != m.size)
                beside = max(beside, m.flow[other])
            elif m.zones[side, other] == 1:
                total += w.second * m.need[other]
    return float(total + 0.4 * block * beside)


@inner
def _risk(m: Model, w: Weights, hex: int, defence: float, steps: int, works: int) -> float:
    """The steps that a stack can expect to lose. The more sides he can come from, the less way back."""
    enemy, flanks = 1 - m.side, m.flanks[hex]
    power = m.unhindered[hex] * min(w.share * m.threat[hex], flanks * m.stack[enemy])
    odds = column(m, enemy, power, defence, works)
    hemmed = max(0.0, min(1.0, (flanks - 2.5) / 3))
    free = expected(m, enemy, hex, odds, OPEN, steps, DEALT)
    caught = expected(m, enemy, hex, odds, ZONED, steps, DEALT)
    caught += expected(m, enemy, hex, odds, TRAPPED, steps, DEALT)
    return float(min(1.0, flanks) * ((1 - hemmed) * free + hemmed * caught / 2))


@inner
def _holds(m: Model, w: Weights, hex: int, defence: float, works: int) -> float:
    """The chance that a garrison keeps its place."""
    enemy = 1 - m.side
    power = m.unhindered[hex] * min(w.share * max(m.threat[hex], 0.5 * m.pressure[hex]), 3 * m.stack[enemy])
    stands = 1 - expected(m, enemy, hex, column(m, enemy, power, defence, works), OPEN, 3, EMPTIED)
    return float((w.sentry + (stands + defence / (defence + 0.3 * power + 0.01)) / 2) / (w.sentry + 1))


@inner
def _stem(m: Model, hex: int) -> None:
    """A unit has stepped into one of the enemy's ways, so that one needs no other."""
    stemmed, other = m.flow[hex], m.upstream[hex]
    while other >= 0:
        m.flow[other] = max(0.0, m.flow[other] - stemmed)
        other = m.upstream[other]
    other = m.downstream[hex]
    while other != m.size:
        m.flow[other] *= 0.3
        other = m.downstream[other]
