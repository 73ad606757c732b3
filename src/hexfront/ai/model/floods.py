"""Spreading over the map: the quickest ways, and strength that fades with distance."""

from hexfront.ai.model.layout import LATEST, NEVER, STOPS, Array, Model, inner


@inner
def apart(m: Model, a: int, b: int) -> int:
    dq, dr = m.q[a] - m.q[b], m.r[a] - m.r[b]
    return int((abs(dq) + abs(dr) + abs(dq + dr)) >> 1)


@inner
def fill(m: Model, field: Array, value: float) -> None:
    for hex in range(m.size + 1):
        field[hex] = value


@inner
def begin(m: Model, time: Array, hex: int, when: int, before: int) -> None:
    """Queue a hex, if this is the soonest way to it."""
    if when < time[hex]:
        time[hex], m.before[hex] = when, before
        m.used += 1
        m.queued[m.used], m.links[m.used], m.heads[when] = hex, m.heads[when], m.used


@inner
def flood(m: Model, time: Array, table: int, enter: int, leave: int, limit: int) -> int:
    """Go on from the queued hexes up to `limit`. It lists the hexes in `found`, and returns how many.

    A negative toll or step bars the way.
    """
    steps, entering, leaving = m.step[table], m.toll[enter], m.toll[leave]
    count = done = now = 0
    while done < m.used:
        slot = m.heads[now]
        if not slot:
            now += 1
            continue
        here, m.heads[now] = m.queued[slot], m.links[slot]
        done += 1
        if time[here] != now:
            continue
        m.found[count] = here
        count += 1
        start = now + leaving[here]
        if start > limit:
            continue
        for side in range(6):
            there, cost = m.around[here, side], steps[here, side]
            then = start + (cost & (STOPS - 1)) + entering[there]
            # None of the four is negative. One test for them all spares the processor three wrong guesses.
            if cost | entering[there] | (limit - then) | (time[there] - 1 - then) >= 0:
                begin(m, time, there, limit if cost >= STOPS else then, here)
    m.used = 0
    return count


@inner
def safest(m: Model, worst: Array, toll: int) -> None:
    """Go on from the queued hexes, and give each hex the highest toll on the way that has the lowest."""
    done = now = 0
    while done < m.used:
        slot = m.heads[now]
        if not slot:
            now += 1
            continue
        here, m.heads[now] = m.queued[slot], m.links[slot]
        done += 1
        if worst[here] != now or m.toll[toll, here] < 0:
            continue
        then = max(now, m.toll[toll, here])
        for side in range(6):
            if m.zone[here, side] != m.size:
                begin(m, worst, m.zone[here, side], then, here)
    m.used = 0


@inner
def forget(m: Model, time: Array, count: int) -> None:
    """Clear what the last flood found."""
    for i in range(count):
        time[m.found[i]] = NEVER


@inner
def blur(m: Model, field: Array, hexes: float) -> None:
    """Spread each number along the three axes. It is whole in its own hex, and halved `hexes` away."""
    keep = max(0.05, 1 - 1 / (0.42 * hexes + 0.75))
    for axis in range(3):
        field[m.size] = 0
        for i in range(m.size):
            hex = m.sweep[i]
            field[hex] += keep * field[m.behind[axis, hex]] + 1e-9  # never so small as to slow the processor
        for i in range(m.size - 1, -1, -1):
            hex = m.sweep[i]
            field[m.behind[axis, hex]] += keep * field[hex]
    scale = (1 - keep**2) ** 3 * (1 - keep**3) / (1 + keep**3)
    for hex in range(m.size):
        field[hex] *= scale
    field[m.size] = 0


@inner
def latest(time: int) -> int:
    return min(time, LATEST)


@inner
def draw(m: Model, a: int, b: int) -> float:
    """A number from 0 to 1 that depends on the seed, the clock and what it is for.

    So two plans that are tried with one seed meet the same dice in the same hexes.
    """
    bits = (m.seed * 7919 + m.turn * 104729 + m.side * 1299709 + a * 15485863 + b * 32452843) & 0x7FFFFFFF
    for _ in range(3):
        bits = ((bits ^ (bits >> 15)) * 0x2C1B3C6D + 0x297A2D39) & 0x7FFFFFFF
    return float((bits >> 7) / (1 << 24))
