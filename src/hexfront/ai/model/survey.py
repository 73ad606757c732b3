"""How a side reads the position as its move opens: where the enemy can come, and what each hex is worth."""

from math import exp, sqrt

from hexfront.ai.model.floods import begin, blur, fill, flood, latest, safest
from hexfront.ai.model.front import find_front
from hexfront.ai.model.layout import (
    ANY_TIME,
    CUTTING,
    EMPTIED,
    FIGHTING,
    FOOT,
    FREE,
    HORIZON,
    LATEST,
    LEAVING,
    MARCHING,
    MOVING,
    NET,
    NEVER,
    OPEN,
    OPPOSED,
    OVERLAND,
    SUPPLYING,
    TICKS,
    Array,
    Model,
    inner,
)
from hexfront.ai.model.stacks import attack_of, column, defence_of, expected
from hexfront.ai.model.weights import Weights


@inner
def moves_left(m: Model, side: int) -> int:
    return int(m.last_turn - m.turn + m.waiting[side])


@inner
def take_stock(m: Model) -> None:
    """Who is on the offensive, and how strong each side's usual stack is."""
    first = second = 0.01
    for side in range(2):
        total = squares = 0.01
        for unit in range(m.units):
            if m.owner[unit] == side and m.at[unit] >= 0 and m.allowance[unit] and m.due[unit] <= m.turn + 1:
                strength = m.attacks[unit, m.steps[unit]]
                total, squares = total + strength, squares + strength**2
        m.stack[side] = 2 * squares / total
        first, second = second, total
    for side in range(2):
        m.attacking[side] = is_attacking(side, first * m.initiative[m.turn], second)


@inner
def is_attacking(side: int, first: float, second: float) -> bool:
    """By the two sides' strengths. Near a balance, both attack."""
    return second > first if side else first > 0.9 * second


@inner
def trace_supply(m: Model, side: int) -> None:
    """Afterwards `supply` is less than NEVER where a line reaches."""
    for hex in range(m.size):
        shut = m.count[1 - side, hex] or (m.zones[1 - side, hex] and not m.count[side, hex])
        m.toll[SUPPLYING, hex], m.supply[hex] = -1 if shut else 0, NEVER
    m.supply[m.size] = NEVER
    for hex in range(m.size):
        if m.rear[side, hex] and not m.toll[SUPPLYING, hex]:
            begin(m, m.supply, hex, 0, -1)
    for i in range(flood(m, m.supply, NET, SUPPLYING, FREE, 0)):
        m.supply[m.found[i]] = NEVER
        begin(m, m.supply, m.found[i], 0, -1)
    flood(m, m.supply, OVERLAND, SUPPLYING, FREE, m.supply_range)


@inner
def is_fed(m: Model, hex: int) -> bool:
    """Whether a unit would be in supply in a hex, which it holds open itself."""
    if m.supply[hex] < NEVER:
        return True
    for direction in range(6):  # noqa: SIM110 - Numba has no generator expressions
        if m.supply[m.zone[hex, direction]] < m.supply_range:
            return True
    return False


@inner
def set_obstacles(m: Model, toll: int, side: int, strength: Array) -> None:
    """The time that `side` loses in each hex, with so much `strength` at hand."""
    enemy, in_zone = 1 - side, TICKS // 2 if m.zone_halts else 0
    in_zone += (m.enter_zone + m.leave_zone) * TICKS * 2 // (3 * m.pace[1])
    for hex in range(m.size):
        m.toll[toll, hex] = in_zone if m.zones[enemy, hex] and not m.count[side, hex] else 0
        if m.count[enemy, hex]:
            power = min(2.5 * m.stack[side], 0.5 * m.stack[side] + 0.5 * strength[hex])
            odds = column(m, side, power, m.defence[enemy, hex], m.dug[hex])
            chance = expected(m, side, hex, odds, OPEN, m.stacked[enemy, hex], EMPTIED)
            m.toll[toll, hex] = int(TICKS * (1 / max(0.25, chance) - 0.3))


@inner
def spread(m: Model, field: Array, side: int, defence: float, moves: float) -> None:
    """A side's strength, felt over so many moves. A part of it is its `defence`, and the rest its attack."""
    fill(m, field, 0)
    for unit in range(m.units):
        if m.owner[unit] == side and m.at[unit] >= 0:
            mobile = (1 - defence) * attack_of(m, unit) * (m.allowance[unit] > 0)
            field[m.at[unit]] += mobile + defence * defence_of(m, unit)
    blur(m, field, moves * m.stride)


@inner
def advance(m: Model, time: Array, side: int, toll: int, strength: Array, limit: int) -> int:
    """When a side gets to each hex. A weak unit on its own does not go far."""
    fill(m, time, NEVER)
    for unit in range(m.units):
        hex = m.at[unit]
        if m.owner[unit] == side and hex >= 0 and m.allowance[unit] and m.due[unit] <= m.turn + 1:
            delay = 0.3 * max(0.0, 1 - strength[hex] / m.stack[side]) + 0.4 * (m.cut_off[unit] > 0)
            begin(m, time, hex, int(TICKS * delay), -1)
    return flood(m, time, ANY_TIME, toll, FREE, limit)


@inner
def survey(m: Model, w: Weights) -> None:
    """For the side to move, once its supply is traced."""
    side, enemy = m.side, 1 - m.side
    m.replies = moves_left(m, enemy)
    m.future = min(1.0, 0.05 + (moves_left(m, side) + m.replies) / (2 * w.fading))
    spread(m, m.threat, enemy, 0.0, 0.8)
    spread(m, m.pressure, enemy, 0.3, 1.5)
    spread(m, m.force, side, 0.5, 1.5)
    set_obstacles(m, FIGHTING, side, m.force)
    set_obstacles(m, OPPOSED, enemy, m.threat)
    for hex in range(m.size):
        held, zoned = m.count[enemy, hex] > 0, m.zones[enemy, hex] > 0
        m.toll[MOVING, hex] = -1 if held else m.enter_zone * zoned
        m.toll[LEAVING, hex] = (LATEST if m.zone_halts else m.leave_zone) * zoned
        m.toll[MARCHING, hex] = -1 if held or zoned else 0
    _value_places(m, w)
    _find_blocks(m, w)
    _find_needs(m, w)
    find_front(m, w)
    _add_needs(m, w)
    _find_flows(m, w)
    _find_pockets(m)
    _weigh_ground(m, w)


@inner
def _value_places(m: Model, w: Weights) -> None:
    fill(m, m.stake, 0)
    for place in range(m.places):
        sources = w.source * m.source[m.side, place] + w.raid * m.source[1 - m.side, place]
        m.value[place] = m.points[place] + m.future * sources
        if m.holder[place] == m.side:
            m.stake[m.site[place]] = m.value[place]
    blur(m, m.stake, 1.5 * m.stride)


@inner
def _find_blocks(m: Model, w: Weights) -> None:
    """The enemy's stacks that stand where supply ends, between home and the units that it does not reach."""
    side, cut_off, total, depth, blocks = m.side, 0.0, 0.01, 0.0, 0
    for unit in range(m.units if m.traced[min(m.turn + 2, m.last_turn), side] else 0):
        if m.owner[unit] == side and m.at[unit] >= 0:
            strength = m.attacks[unit, m.steps[unit]] + m.defences[unit, m.steps[unit]]
            lacking = strength * (m.supply[m.at[unit]] == NEVER)
            total, cut_off, depth = (
                total + strength,
                cut_off + lacking,
                depth + lacking * m.home[side, m.at[unit]],
            )
    m.starving = 0.0
    for place in range(m.places):
        m.starving += w.relief * m.points[place] * cut_off / total
    for hex in range(m.size):
        m.blocking[hex] = 0
        for direction in range(6 if m.count[1 - side, hex] and m.home[side, hex] * cut_off < depth else 0):
            near = m.around[hex, direction]
            for onward in range(6 if near != m.size else 0):
                if m.supply[m.around[near, onward]] == 0 or m.rear[side, near]:
                    m.blocking[hex] = 1
        blocks += int(m.blocking[hex])
    m.starving *= blocks > 0
    for hex in range(m.size if blocks else 0):
        m.blocking[hex] *= m.starving / (2 + sqrt(blocks))


@inner
def _find_needs(m: Model, w: Weights) -> None:
    """Where a line is wanted: on our side of the enemy, by his strength and by what it would shield."""
    fill(m, m.need, 0)
    usual, home = m.stack[1 - m.side], m.home[m.side]
    for i in range(advance(m, m.near, 1 - m.side, FREE, m.threat, HORIZON)):
        hex = m.found[i]
        origin = m.upstream[hex] = hex if m.before[hex] < 0 else m.upstream[m.before[hex]]
        if origin != hex and m.replies:
            gained = (home[origin] - home[hex]) / (m.near[hex] - m.near[origin] + 1)
            facing = min(1.0, max(0.05, 0.75 + gained))
            weight = sqrt(m.pressure[hex] / (4 * usual)) * (w.open_ground + sqrt(m.stake[hex]))
            # A line that is far too thin only throws its units away.
            weight *= min(1.0, 4 * m.force[hex] / (m.force[hex] + m.pressure[hex] + 0.1)) ** 2
            m.need[hex] = w.line * m.future * facing * weight * exp(-m.near[hex] / (TICKS * w.depth))


@inner
def _add_needs(m: Model, w: Weights) -> None:
    """The front is wanted too, and each bridge, from the bank that he would get to last."""
    for i in range(m.frontage):
        hex = m.front[i]
        pressed = sqrt(m.pressure[hex] / m.stack[1 - m.side]) * exp(-min(m.near[hex], HORIZON) / TICKS)
        m.need[hex] += w.seal * m.future * (1 + w.urgency * pressed)
    for bridge in range(m.bridges if m.replies else 0):
        a, b = m.banks[bridge, 0], m.banks[bridge, 1]
        hex = a if m.near[a] > m.near[b] else b
        if not m.blown[bridge] and m.near[hex] <= HORIZON:
            weight = sqrt(m.pressure[hex] / m.stack[1 - m.side])
            m.need[hex] += w.crossing * m.future * weight * exp(-m.near[hex] / TICKS)


@inner
def _find_flows(m: Model, w: Weights) -> None:
    """The enemy's quickest ways through and round the line, and what he would gain along each."""
    fill(m, m.flow, 0)
    fill(m, m.upstream, -1)
    fill(m, m.downstream, m.size)
    horizon = min(HORIZON, TICKS * m.replies + TICKS // 2)
    for i in range(advance(m, m.arrival, 1 - m.side, OPPOSED, m.threat, horizon) - 1, -1, -1):
        hex, place = m.found[i], m.place[m.found[i]]
        worth = m.value[place] if place >= 0 and m.holder[place] == m.side else 0.0
        worth += 0.2 * w.open_ground * m.future / m.stride**2 * (m.supply[hex] < NEVER)
        m.flow[hex] += w.block * worth * (1 - m.arrival[hex] / (horizon + 1)) * (m.replies > 0)
        before = m.upstream[hex] = m.before[hex]
        if before >= 0:
            m.flow[before] += m.flow[hex]
            if m.flow[hex] > m.flow[m.downstream[before]]:
                m.downstream[before] = hex


@inner
def _find_pockets(m: Model) -> None:
    for hex in range(m.size):
        soon = HORIZON - min(HORIZON, m.arrival[hex])
        m.toll[CUTTING, hex], m.danger[hex] = -1 if m.count[1 - m.side, hex] else soon, HORIZON + 1
        if m.rear[m.side, hex]:
            begin(m, m.danger, hex, 0, -1)
    safest(m, m.danger, CUTTING)


@inner
def _weigh_ground(m: Model, w: Weights) -> None:
    side = m.side
    supply = w.supply * m.future * m.traced[min(m.turn + 2, m.last_turn), side]
    for hex in range(m.size):
        m.ground[hex] = supply * is_fed(m, hex) - w.closing * max(0, latest(m.near[hex]) // 8 - 6) / 6
        m.exposure[hex] = m.flanks[hex] = 0
        if m.near[hex] > HORIZON:
            m.ground[hex] = supply * is_fed(m, hex) - w.closing * (HORIZON // TICKS - 1)
        elif m.replies:
            m.ground[hex] += w.cover * m.cover[side, hex] * m.future * (m.near[hex] < 1.5 * TICKS)
            outmatched = m.pressure[hex] / (m.pressure[hex] + m.force[hex] + 0.1)
            m.exposure[hex] = m.future * (
                w.exposure * outmatched**2 + w.pocket * (m.danger[hex] / HORIZON) ** 3
            )
            m.exposure[hex] += w.outside * m.future * (1 - m.inside[hex])
            _find_flanks(m, hex)


@inner
def _find_flanks(m: Model, hex: int) -> None:
    whole = 0.0
    for direction in range(6):
        other = m.zone[hex, direction]
        if not m.count[m.side, other]:
            chance = max(0.0, min(1.0, 3.4 - 2 * m.arrival[other] / TICKS))
            m.flanks[hex] += chance
            whole += chance * m.part[FOOT, hex, direction]
    m.unhindered[hex] = whole / m.flanks[hex] if m.flanks[hex] else 1.0
