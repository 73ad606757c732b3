"""A side's whole move, one move after another, and what the position that results is likely to lead to."""

from math import log

from hexfront.ai.model.battles import capture, fight, shift
from hexfront.ai.model.bridges import blow_bridges, mend_bridges
from hexfront.ai.model.floods import apart, begin, draw, fill, flood
from hexfront.ai.model.layout import (
    FIGHT,
    FIGHTING,
    FREE,
    FROZEN,
    HORIZON,
    LATEST,
    NEVER,
    OVERLAND,
    SUPPLYING,
    TICKS,
    Array,
    Model,
    inner,
)
from hexfront.ai.model.massing import plan_attacks
from hexfront.ai.model.orders import gather, give_orders
from hexfront.ai.model.placing import place
from hexfront.ai.model.posts import find_posts, measure_progress
from hexfront.ai.model.stacks import attack_of, fits, muster, stand
from hexfront.ai.model.survey import (
    advance,
    is_fed,
    moves_left,
    set_obstacles,
    spread,
    survey,
    take_stock,
    trace_supply,
)
from hexfront.ai.model.weights import Weights


@inner
def play(m: Model, weights: Array, moves: int) -> None:
    """So many moves, or to the end of the game. With none, the move in hand is planned and not made.

    `weights` are by side, and then for the offensive and the defensive.
    """
    fill(m, m.toll[FREE], 0)
    fill(m, m.reach, NEVER)
    m.toll[:, m.size] = 0
    if m.surveyed:
        _revise(m, weights[m.side, 1 - m.attacking[m.side]])
        return
    for _ in range(max(1, moves)):
        if m.turn > m.last_turn:
            return
        m.part_move = m.given > 0 and m.opens < 0
        for group in range(m.groups):
            m.part_move |= m.extra[group]
        m.waiting[m.side] &= m.part_move
        muster(m)
        if not m.given:
            _reinforce(m)
        take_stock(m)
        if not m.given:
            blow_bridges(m)
        trace_supply(m, m.side)
        if not m.given:
            _wear(m)
        w = weights[m.side, 1 - m.attacking[m.side]]
        survey(m, w)
        give_orders(m, w)
        _plan(m, w)
        if moves:
            _carry_out(m, w)
            mend_bridges(m)
            _sound_alarm(m)
            _pass_on(m)


@inner
def _revise(m: Model, w: Weights) -> None:
    muster(m)
    for group in range(m.groups):
        gather(m, group)
    _plan(m, w)


@inner
def _plan(m: Model, w: Weights) -> None:
    if not m.given:
        _call_up(m)
    count = 0
    for group in range(m.groups):
        if m.owner[m.first[group]] == m.side:
            measure_progress(m, w, group)
    for unit in range(m.units):
        if m.posts_from[unit] < m.posts_to[unit]:
            # Those nearest the enemy choose first, the strong before the weak, and the rest fit in with them.
            m.post[unit], at = m.posts_from[unit], count
            stand(m, unit, m.at[unit], FIGHT, -1)
            stand(m, unit, m.post_hex[m.post[unit]], m.post_way[m.post[unit]], 1)
            rank = min(m.near[m.at[unit]], HORIZON) / TICKS - attack_of(m, unit) / m.stack[m.side]
            while at and m.rank[at - 1] > rank:
                m.line[at], m.rank[at] = m.line[at - 1], m.rank[at - 1]
                at -= 1
            m.line[at], m.rank[at] = unit, rank
            count += 1
        m.target[unit] = -1
    for round in range(m.rounds if m.given else 1):
        for i in range(count):
            if m.target[m.line[i]] < 0:
                place(m, w, m.line[i])
        if not round:
            plan_attacks(m, w)


@inner
def _call_up(m: Model) -> None:
    """Find the posts of the units that act in this move."""
    m.posts = len(m.post_hex) // 2  # the given posts are kept, for the next game that is played from them
    fill(m, m.time, NEVER)
    for unit in range(m.units):
        group, hex = m.group[unit], m.at[unit]
        m.posts_from[unit] = m.posts_to[unit] = 0
        if m.owner[unit] != m.side or hex < 0 or not m.allowance[unit] or m.due[unit] > m.turn:
            continue
        if m.sketchy and m.near[hex] > HORIZON:
            continue
        commanded = not m.command or apart(m, hex, m.centre[group]) <= m.span[group] + 1
        if draw(m, group, 3) < (m.extra[group] if m.part_move else m.chance[group]) * (
            1.0 if commanded else 0.3
        ):
            find_posts(m, unit)


@inner
def _carry_out(m: Model, w: Weights) -> None:
    for unit in range(m.units):
        if m.posts_from[unit] < m.posts_to[unit]:
            hex = m.post_hex[m.post[unit]]
            if hex != m.at[unit]:
                m.at[unit], m.works[unit] = hex, 0
            elif not m.zones[1 - m.side, hex]:
                m.works[unit] = max(m.works[unit], m.digging[m.side, hex])
            capture(m, m.side, hex)
    muster(m)
    for i in range(m.battles):
        fight(m, w, m.battle[i])


@inner
def _sound_alarm(m: Model) -> None:
    for unit in range(m.units if m.alarm else 0):
        if m.due[unit] == FROZEN and m.owner[unit] != m.side and m.at[unit] >= 0:
            for other in range(m.units):
                if (
                    m.owner[other] == m.side
                    and m.at[other] >= 0
                    and apart(m, m.at[unit], m.at[other]) <= m.alarm
                ):
                    m.due[unit] = 0


@inner
def _pass_on(m: Model) -> None:
    m.given = 0
    for group in range(m.groups):
        m.extra[group] = False
    for unit in range(m.units):
        if m.owner[unit] == m.side:
            m.fitness[unit] = 1
    if m.waiting[1 - m.side]:
        m.side = 1 - m.side
    elif not m.waiting[m.side]:
        m.turn += 1
        m.waiting[0] = m.waiting[1] = True
        m.side = m.opens if m.opens >= 0 else int(draw(m, 0, 4) < 0.5)
        for group in range(m.groups):
            m.chance[group] = m.usual_chance[group]
        _post_militia(m)


@inner
def _reinforce(m: Model) -> None:
    for unit in range(m.units):
        if m.owner[unit] == m.side and m.entry[unit] >= 0 and m.due[unit] <= m.turn:
            for direction in range(-1, 6):
                hex = m.entry[unit] if direction < 0 else m.zone[m.entry[unit], direction]
                if hex != m.size and not m.count[1 - m.side, hex] and fits(m, unit, hex, FIGHT):
                    m.entry[unit] = -1
                    shift(m, unit, hex, m.steps[unit])
                    break


@inner
def _post_militia(m: Model) -> None:
    """Militia is raised anew each turn, in the places nearest the enemy."""
    raised = -1
    for unit in range(m.units):
        if m.militia[unit]:
            shift(m, unit, -1, 0)
            raised = m.owner[unit]
    for at in range(m.places if raised >= 0 else 0):
        near = 99
        for other in range(m.units):
            if m.owner[other] != raised and m.at[other] >= 0:
                near = min(near, apart(m, m.site[at], m.at[other]))
        m.allotted[at] = m.points[at] * (m.holder[at] == raised) / (1 + (near / (2 * m.stride)) ** 3)
    for unit in range(m.units):
        best, most = -1, 0.0
        for at in range(m.places if m.militia[unit] else 0):
            want = m.allotted[at] / (1 + 3 * m.count[raised, m.site[at]])
            if want > most and fits(m, unit, m.site[at], FIGHT) and not m.count[1 - raised, m.site[at]]:
                best, most = m.site[at], want
        if best >= 0:
            shift(m, unit, best, 1)


@inner
def _wear(m: Model) -> None:
    is_traced = False
    for unit in range(m.units if m.traced[m.turn, m.side] else 0):
        hex = m.at[unit]
        if m.owner[unit] == m.side and hex >= 0:
            steps, cut_off = m.steps[unit], 0 if m.supply[hex] < NEVER else m.cut_off[unit] + 1
            centre = m.centre[m.group[unit]]
            is_astray = m.tether and centre >= 0 and apart(m, hex, centre) > m.tether
            if is_astray or m.short[m.turn, m.side]:
                cut_off = max(1, cut_off)
            if cut_off or m.cut_off[unit]:
                wears = cut_off > 1 and draw(m, unit, 5) < m.wastage
                if wears and not m.tether:
                    if not is_traced:
                        _trace_lines(m)
                    is_traced, wears = True, m.time[hex] == NEVER
                shift(m, unit, -1, 0)
                m.cut_off[unit] = cut_off
                shift(m, unit, hex, steps - wears)


@inner
def _trace_lines(m: Model) -> None:
    """Once supply is traced. Afterwards `time` is less than NEVER where a line of any length reaches."""
    fill(m, m.time, NEVER)
    for hex in range(m.size):
        if m.supply[hex] < NEVER:
            begin(m, m.time, hex, 0, -1)
    flood(m, m.time, OVERLAND, SUPPLYING, FREE, LATEST)


@inner
def judge(m: Model) -> None:
    """For each place, the facts from which to foretell whether the first side will score it."""
    muster(m)
    take_stock(m)
    turn, m.turn = m.turn, min(m.turn, m.last_turn)
    for side in range(2):
        strength = m.pressure if side else m.force
        spread(m, strength, side, 0.3, 1.5)
        set_obstacles(m, FIGHTING, side, strength)
        moves = 0 if turn > m.last_turn else moves_left(m, side)
        advance(m, m.time, side, FIGHTING, strength, TICKS * min(moves + 2, 14))
        for at in range(m.places):
            time = min(m.time[m.site[at]] / TICKS, 16.0)
            m.feature[at, 2 * side] = (m.holder[at] != side) * max(-2.0, log((moves + 0.1) / (time + 1)))
            m.feature[at, 2 * side + 1] = (m.holder[at] != side) * min(moves, 3) / (time + 1)
    # What the first side has taken it keeps, whatever enemies that are cut off stand on its roads.
    for unit in range(m.units):
        if m.owner[unit] and m.at[unit] >= 0 and m.cut_off[unit]:
            stand(m, unit, m.at[unit], FIGHT, -1)
    trace_supply(m, 0)
    doubt = 0.0 if turn > m.last_turn else min(1.0, (moves_left(m, 0) + 0.5) / 5)
    for at in range(m.places):
        hex, held = m.site[at], m.holder[at] == 0
        balance = log((m.force[hex] + 0.2 * m.stack[0]) / (m.pressure[hex] + 0.2 * m.stack[0]))
        m.feature[at, 4], m.feature[at, 5] = held, not held
        m.feature[at, 6], m.feature[at, 7] = doubt * balance * held, doubt * balance * (not held)
        m.feature[at, 8] = held and not is_fed(m, hex)
        m.feature[at, 9] = doubt * (2 * held - 1)
    m.turn = turn
