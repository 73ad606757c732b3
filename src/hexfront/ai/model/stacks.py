"""The units added up in their hexes, and what an attack on such a stack can be expected to do."""

import numpy as np

from hexfront.ai.model.floods import fill
from hexfront.ai.model.layout import DEEPEST, FIGHT, ODDS, OPEN, TRAPPED, ZONED, Model, inner

_BEST = len(ODDS) - 1


@inner
def attack_of(m: Model, unit: int) -> float:
    return float(m.attacks[unit, m.steps[unit]] * (m.unsupplied[0] if m.cut_off[unit] else 1.0))


@inner
def defence_of(m: Model, unit: int) -> float:
    return float(m.defences[unit, m.steps[unit]] * (m.unsupplied[1] if m.cut_off[unit] else 1.0))


@inner
def stand(m: Model, unit: int, hex: int, way: int, count: int) -> None:
    """Add a unit to a hex, or with -1 take it away."""
    side = m.owner[unit]
    m.count[side, hex] += count
    m.stacked[side, hex] += count * m.steps[unit]
    m.defence[side, hex] += count * defence_of(m, unit) * m.way_defence[way]
    m.filled[hex] += count * (m.room[hex] if m.way_alone[way] else m.bulk[unit])
    if m.exerts[unit] and m.way_zone[way]:
        for direction in range(6):
            m.zones[side, m.zone[hex, direction]] += count


@inner
def muster(m: Model) -> None:
    for side in range(2):
        fill(m, m.count[side], 0)
        fill(m, m.stacked[side], 0)
        fill(m, m.zones[side], 0)
        fill(m, m.defence[side], 0)
    for hex in range(m.size + 1):
        m.filled[hex], m.dug[hex] = m.crowd[hex], 0
    for unit in range(m.units):
        hex = m.at[unit]
        if hex >= 0:
            stand(m, unit, hex, FIGHT, 1)
            m.dug[hex] = max(m.dug[hex], m.works[unit])


@inner
def fits(m: Model, unit: int, hex: int, way: int) -> bool:
    return bool(m.filled[hex] + (m.room[hex] if m.way_alone[way] else m.bulk[unit]) <= m.room[hex] + 1e-3)


@inner
def column(m: Model, attacker: int, attack: float, defence: float, works: int) -> int:
    """With both sides' guns."""
    attack += min(attack, m.support[attacker, 0])
    odds = attack / max(0.5, defence + m.support[1 - attacker, 1])
    return int(min(_BEST, max(0, m.column[int(min(odds, 13.0) * 12 + 1e-3)] - works)))


@inner
def expected(m: Model, attacker: int, hex: int, odds: int, way_out: int, steps: int, what: int) -> float:
    """`odds` is a place in ODDS."""
    table = m.table[m.turn, attacker]
    return np.float64(m.expected[table, m.kind[hex], odds, way_out, min(steps, DEEPEST), what])


@inner
def is_zoned(m: Model, side: int, hex: int) -> bool:
    """Whether an enemy zone of control hinders a retreat through a hex."""
    return bool(m.zones[1 - side, hex] > 0 and not (m.friends_shelter and m.count[side, hex]))


@inner
def way_out(m: Model, side: int, hex: int) -> int:
    best = TRAPPED
    for direction in range(6):
        other = m.zone[hex, direction]
        if other != m.size and not m.count[1 - side, other]:
            best = min(best, ZONED if is_zoned(m, side, other) else OPEN)
    return best
