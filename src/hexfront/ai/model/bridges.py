"""Bridges in the moves that are played forward: the defender blows them, and the attacker mends them."""

from hexfront.ai.model.floods import apart, draw
from hexfront.ai.model.layout import Model, inner
from hexfront.ai.model.stacks import muster

_MENDING = 0.5
"""The chance that an engineer gets to a bridge near him, and has it up, in one move."""


@inner
def blow_bridges(m: Model) -> None:
    """Those that the enemy of the side to move stands by, as its units come near."""
    enemy = 1 - m.side
    for bridge in range(0 if m.attacking[enemy] else m.bridges):
        a, b = m.banks[bridge, 0], m.banks[bridge, 1]
        if m.blown[bridge] or not (m.zones[enemy, a] or m.zones[enemy, b]):
            continue
        for unit in range(m.units if draw(m, bridge, 6) < m.demolition else 0):
            if m.owner[unit] == m.side and m.at[unit] >= 0 and apart(m, m.at[unit], a) <= m.stride:
                _set(m, bridge, 1)
                break


@inner
def mend_bridges(m: Model) -> None:
    enemy = 1 - m.side
    for unit in range(m.units if m.bridges and m.attacking[m.side] else 0):
        if not m.engineer[unit] or m.owner[unit] != m.side or m.at[unit] < 0:
            continue
        nearest, least = -1, m.stride
        for bridge in range(m.bridges):
            a, b = m.banks[bridge, 0], m.banks[bridge, 1]
            if m.blown[bridge] and not (m.count[enemy, a] or m.count[enemy, b]):
                away = min(apart(m, m.at[unit], a), apart(m, m.at[unit], b))
                if away < least:
                    nearest, least = bridge, away
        if nearest >= 0 and draw(m, unit, 7) < _MENDING:
            _set(m, nearest, 0)


@inner
def _set(m: Model, bridge: int, blown: int) -> None:
    m.blown[bridge], m.ground_changed = blown, True
    for end in range(2):
        hex, direction = m.banks[bridge, end], m.across[bridge, end]
        m.zone[hex, direction] = m.bridge_zone[blown, bridge, end]
        for table in range(len(m.step)):
            m.step[table, hex, direction] = m.bridge_step[blown, table, bridge, end]
        for mobility in range(2):
            m.part[mobility, hex, direction] = m.bridge_part[blown, mobility, bridge, end]
    muster(m)  # zones of control may have reached over it
