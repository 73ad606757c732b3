"""A junction too strong to be rushed is surrounded first."""

import numpy as np

from hexfront.board.grid import Hex
from hexfront.engine.play import Position
from hexfront.engine.state import CONTROL
from hexfront.games.wacht.advice.facts import WachtAdvice
from hexfront.games.wacht.rules.roster import ENGINEER, FIGHTING

_RADII = (3, 4, 5, 6)
_AT_HAND = 14
"""The hexes from which troops are called to a siege."""


def cordon(advice: WachtAdvice, position: Position, side: str) -> dict[str, Hex]:
    """Posts on a ring round each fortress, if there are troops at hand to close it. A road gets two units."""
    board, posts = position.map, dict[str, Hex]()
    troops = advice.manoeuvre.troops(position, side)
    for fortress in advice.offensive.fortresses:
        if CONTROL.get(position.state, fortress) == side:
            continue
        free = [
            unit
            for unit, hex in troops.items()
            if advice.rules.profile[unit].kind in FIGHTING
            and advice.rules.profile[unit].kind != ENGINEER
            and unit not in posts
            and board.distance(hex, fortress) <= _AT_HAND
        ]
        ring = _ring(advice, position, side, fortress)
        if len(free) < len(ring):
            continue
        pairs = sorted(
            (_reluctance(advice, position, unit, post), unit, post) for unit in free for post in ring
        )
        roads = {post for post in ring if advice.manoeuvre.roads[board.index[post]]}
        for wanting in (set(ring), roads):
            for _, unit, post in pairs:
                if unit not in posts and post in wanting:
                    posts[unit] = post
                    wanting.remove(post)
    return posts


def _ring(advice: WachtAdvice, position: Position, side: str, fortress: Hex) -> list[Hex]:
    """Just outside the defenders, the roads first. A post closes the hexes beside it to supply too."""
    board, manoeuvre = position.map, advice.manoeuvre
    away, held = manoeuvre.fields.distance(fortress), manoeuvre.survey(position, side).strength > 0
    radius = min(_RADII, key=lambda radius: held[away == radius].sum() + 0.8 * radius)
    circle = sorted(np.flatnonzero(away == radius).tolist(), key=lambda at: -manoeuvre.roads[at])
    posts: list[Hex] = []
    for hex in (board.hexes[at] for at in circle):
        if all(board.distance(hex, post) > 1 for post in posts):
            posts.append(hex)
    return posts


def _reluctance(advice: WachtAdvice, position: Position, unit: str, post: Hex) -> float:
    """The turns to get there. The spearheads have other work, and a weak unit would not hold."""
    turns = position.map.distance(position.hex_of(unit), post) / (0.5 * position.counters[unit].move + 1)
    weakness = max(0, 5 - advice.defence(position, unit))
    return turns + 0.5 * advice.offensive.is_spearhead(unit) + 0.25 * weakness
