"""The hexes that each unit can move to, and how far each brings it toward its group's goal."""

from hexfront.ai.model.floods import apart, begin, fill, flood, forget, latest
from hexfront.ai.model.layout import (
    ATTACK,
    FALL_BACK,
    FIGHT,
    FIGHTING,
    FREE,
    HASTY,
    HORIZON,
    LATEST,
    LEAVING,
    LINE,
    MARCH,
    MARCHING,
    MOVE,
    MOVING,
    NEVER,
    RELIEVE,
    RESERVE,
    ROAD,
    STOPS,
    STRAYING,
    TICKS,
    TIME,
    Model,
    inner,
)
from hexfront.ai.model.stacks import attack_of, defence_of
from hexfront.ai.model.weights import Weights


@inner
def find_posts(m: Model, unit: int) -> None:
    """Its own hex comes first. The roads are only for going further than it otherwise could."""
    here, mobility = m.at[unit], m.mobility[unit]
    points = int(m.allowance[unit] * (m.unsupplied[2] if m.cut_off[unit] else 1.0))
    zoned, far = m.zones[1 - m.side, here] > 0, m.near[here] > 2 * TICKS
    m.posts_from[unit] = m.posts
    _add(m, unit, here, FIGHT)
    for table in range(MOVE, MARCH + 1, MARCH):
        marching = table == MARCH
        if marching and (zoned or m.cut_off[unit] or not m.marches[m.turn, m.side]):
            continue
        toll = MARCHING if marching else MOVING
        m.reach[here] = 0
        for direction in range(6):
            there, cost = m.around[here, direction], m.step[table + mobility, here, direction]
            if cost >= 0 and m.toll[toll, there] >= 0:
                spent = m.leave_zone * zoned + (cost & (STOPS - 1)) + m.toll[toll, there]
                sliding = zoned and m.zones[1 - m.side, there]
                if sliding and m.zone_halts and not m.count[m.side, there]:
                    continue
                if spent <= points or not (sliding or marching):  # any unit may move one hex
                    begin(m, m.reach, there, points if cost >= STOPS else min(spent, points), here)
        count = flood(m, m.reach, table + mobility, toll, LEAVING, points)
        for i in range(count):
            hex = m.found[i]
            # Of a long reach, every third hex will do, with those beside the enemy and the places.
            skipped = (
                m.sketchy and count > 60 and hex % 3 and m.place[hex] < 0 and not m.zones[1 - m.side, hex]
            )
            if m.time[hex] != -1 - unit and not skipped:
                m.time[hex] = -1 - unit
                hasty = m.assault_hexes[mobility] and apart(m, here, hex) > m.assault_hexes[mobility]
                _add(m, unit, hex, ROAD if marching and not far else HASTY if hasty else FIGHT)
        forget(m, m.reach, count)
        m.reach[here] = NEVER
    m.posts_to[unit] = m.posts


@inner
def _add(m: Model, unit: int, hex: int, way: int) -> None:
    if m.posts < len(m.post_hex):
        m.post_hex[m.posts], m.post_way[m.posts], m.post_unit[m.posts] = hex, way, unit
        m.post_bonus[m.posts] = 0
        m.posts += 1


@inner
def measure_progress(m: Model, w: Weights, group: int) -> None:
    """Fill in `post_progress` for a group's units."""
    goal, order, side = m.goal[group], m.order[group], m.side
    for mobility in range(2):
        traced = False
        for unit in range(m.first[group], m.first[group + 1]):
            if m.mobility[unit] != mobility or m.posts_from[unit] == m.posts_to[unit]:
                continue
            only = m.posts_from[unit]
            if m.posts_to[unit] == only + 1 and m.post_hex[only] == m.at[unit] and order != RESERVE:
                m.post_progress[only] = 0  # it stays, as in choosing attacks, so no way need be traced
                continue
            if not traced:
                traced = True
                _trace_way(m, group, mobility)
            here = m.at[unit]
            strength = attack_of(m, unit) if order <= RELIEVE else defence_of(m, unit)
            rate = (0.3 + 1.4 * strength / m.stack[side]) / TICKS
            # In the line, a unit that is to hold has its work before it.
            free = min(1.0, 0.15 + (m.near[here] / (1.5 * TICKS)) ** 2)
            rate *= m.daring[group] * (w.progress if order <= RELIEVE else w.reinforcing * free * m.future)
            enough = 0 if order <= RELIEVE else int(w.radius * TICKS)
            if order == LINE:
                rate, enough = w.manning * m.future / TICKS, TICKS // 3
            homeward = w.homeward * m.future * (m.cut_off[unit] > 0) + w.progress * (order == FALL_BACK)
            for post in range(m.posts_from[unit], m.posts_to[unit]):
                hex = m.post_hex[post]
                gained = rate * (
                    max(enough, _time(m, here, goal, mobility)) - max(enough, _time(m, hex, goal, mobility))
                )
                gained += (
                    homeward * max(-TICKS, min(TICKS // 2, m.home[side, here] - m.home[side, hex])) / TICKS
                )
                if order == RESERVE:
                    gained -= w.progress * max(0, TICKS - m.arrival[hex]) / TICKS
                m.post_progress[post] = gained


@inner
def _time(m: Model, hex: int, goal: int, mobility: int) -> int:
    """A unit that touches the enemy has paid to get there already. Below 0, no way was traced."""
    if m.time[hex] < 0:
        return int(m.distance[mobility, goal, hex])
    if m.time[hex] == NEVER:
        return int(m.distance[mobility, goal, hex] + HORIZON)
    return int(m.time[hex] - m.toll[FIGHTING, hex])


@inner
def _trace_way(m: Model, group: int, mobility: int) -> None:
    """The time to the goal: through the enemy near the group, and beyond that over an empty map."""
    goal, centre, radius = m.goal[group], m.centre[group], 0
    for unit in range(m.first[group], m.first[group + 1]):
        for post in range(m.posts_from[unit], m.posts_to[unit] if m.mobility[unit] == mobility else 0):
            radius = max(radius, apart(m, max(0, centre), m.post_hex[post]))
    radius += 2
    distance, site = m.distance[mobility, goal], m.site[goal]
    if m.order[group] == RELIEVE and m.starving:
        fill(m, m.time, NEVER)
        for hex in range(m.size):
            if m.blocking[hex]:
                begin(m, m.time, hex, m.toll[FIGHTING, hex], -1)
        flood(m, m.time, TIME + mobility, FIGHTING, FREE, LATEST)
        return
    if m.order[group] == LINE and centre >= 0:
        _trace_way_to_line(m, group, mobility)
        return
    if centre < 0 or m.near[centre] > HORIZON or m.order[group] != ATTACK:
        fill(m, m.time, -1)
        return
    for hex in range(m.size):
        m.time[hex] = -1 if apart(m, centre, hex) > radius else NEVER
    for hex in range(m.size):
        if m.time[hex] >= 0 and (hex == site or apart(m, centre, hex) == radius):
            begin(m, m.time, hex, latest(distance[hex] + m.toll[FIGHTING, hex]), -1)
    for hex in range(m.size if m.course[group] else 0):
        m.toll[STRAYING, hex] = m.toll[FIGHTING, hex] + m.astray[m.course[group], hex]
    flood(m, m.time, TIME + mobility, STRAYING if m.course[group] else FIGHTING, FREE, LATEST)


@inner
def _trace_way_to_line(m: Model, group: int, mobility: int) -> None:
    """Well beyond the group, the time is only guessed."""
    stretch = m.stretch[group]
    limit = latest(int(2 * TICKS * (apart(m, m.centre[group], stretch) / m.stride + 1.5)))
    fill(m, m.time, NEVER)
    begin(m, m.time, stretch, 0, -1)
    flood(m, m.time, TIME + mobility, FIGHTING, FREE, limit)
    for hex in range(m.size):
        guess = limit + apart(m, hex, stretch) * TICKS // 4 + m.toll[FIGHTING, hex]
        m.time[hex] = min(m.time[hex], guess)
