"""The model's arrays. They lie in one record, so that compiled code passes a single pointer.

Side 0 is the scenario's first side. An array over hexes has a spare place at index `size`, which stands for
"no hex". Costs are twelfths of a movement point, and times are ticks. The arrays that floods read are narrow,
to fit the processor's cache, and indexes that are never -1 are unsigned, which spares a test at every use.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints

import numpy as np
from numba import extending  # not numba.extending: begun in two threads at once, that breaks Numba's import

F = TypeVar("F", bound=Callable[..., Any])
Array = Any

TICKS = 48
"""The time of one move."""
LATEST = 2000
NEVER = 1 << 20
FROZEN = 9999
"""The turn on which a unit is due, if only the enemy's approach will set it free."""
HORIZON = 3 * TICKS
"""How far the enemy's advance is followed."""
STOPS = 1 << 12
"""Added to the cost of a step that ends a move."""

FOOT, MECH = range(2)
MOVE, MARCH, TIME = 0, 2, 4
"""Tables of steps, to which a mobility is added."""
ANY_TIME, NET, OVERLAND = 6, 7, 8

FREE, MOVING, LEAVING, MARCHING, FIGHTING, OPPOSED, SUPPLYING, CUTTING, STRAYING = range(9)
"""Tolls for a hex: none; a move's, in and out; a march's; an advance's, ours and his; a supply line's;
a way home's; and an advance's along an axis."""

ODDS = ((1, 9), (1, 3), (1, 2), (1, 1), (3, 2), *((attack, 1) for attack in range(2, 13)))
FACES = 20
"""The equally likely results that stand for a column."""
DEEPEST = 6
"""The steps in a stack beyond which more make no difference to what an attack does."""
DEALT, EMPTIED, SUFFERED, REPULSED = range(4)
"""What an attack can be expected to do. A single result has the hexes of retreat in the odd places."""
OPEN, ZONED, TRAPPED = range(3)
"""A stack's best way of retreat."""

ATTACK, RELIEVE, HOLD, FALL_BACK, RESERVE, SCREEN, LINE = range(7)
"""Orders. To relieve is to attack what cuts the supply lines; to screen is to bar the way to a place.
A group in the line mans a stretch of the front."""
FIGHT, ROAD, HASTY = range(3)
"""The ways of moving that the model makes up for itself. Those that the rules offer come after."""


def inner(function: F) -> F:
    """For what only compiled code calls. It allocates nothing, so it need not count references."""
    return extending.register_jitable(_nrt=False, error_model="numpy")(function)


class Room(int):
    """A length that is multiplied for a larger scenario than any of ours. Each size is compiled apart."""


PARTIES = 5
"""The most groups that one formation is split into."""
HEXES, UNITS, GROUPS, PLACES, POSTS = map(Room, (8_300, 1_100, 450, 130, 400_000))
GOALS = Room(PLACES + GROUPS)
"""After the places come the courses of a player's orders, which have no points and no holder."""
KINDS, TABLES, BRIDGES, TURNS, WAYS = Room(40), Room(12), Room(400), 1003, 24


class Model:
    # The map
    size: Annotated[int, "i8"]
    around: Annotated[Array, "u4", HEXES, 6]
    back: Annotated[Array, "u1", HEXES, 6]
    """The direction in which each neighbour has the hex itself."""
    behind: Annotated[Array, "u4", 3, HEXES]
    """The neighbour on each of the three axes that comes earlier in `sweep`."""
    sweep: Annotated[Array, "u4", HEXES]
    q: Annotated[Array, "i4", HEXES]
    r: Annotated[Array, "i4", HEXES]
    kind: Annotated[Array, "i8", HEXES]
    room: Annotated[Array, "f8", HEXES]
    cover: Annotated[Array, "f8", 2, HEXES]
    digging: Annotated[Array, "u1", 2, HEXES]
    """The `works` that a unit gets by waiting in a hex, out of contact."""
    home: Annotated[Array, "i8", 2, HEXES]
    """The time to a side's nearest source, over an empty map."""
    rear: Annotated[Array, "u1", 2, HEXES]
    """Where a side's supply starts."""
    place: Annotated[Array, "i4", HEXES]

    # The places: objectives and supply sources
    places: Annotated[int, "i8"]
    site: Annotated[Array, "i8", GOALS]
    points: Annotated[Array, "f8", PLACES]
    source: Annotated[Array, "f8", 2, PLACES]
    """Its share of a side's sources."""
    distance: Annotated[Array, "i2", 2, GOALS, HEXES]
    astray: Annotated[Array, "u1", GOALS, HEXES]
    """The ticks that an advance loses in each hex that is off a course."""
    holder: Annotated[Array, "i8", PLACES]

    # The ground as it stands
    step: Annotated[Array, "i2", 9, HEXES, 6]
    zone: Annotated[Array, "u4", HEXES, 6]
    """`around`, less the neighbours that a barrier cuts off."""
    part: Annotated[Array, "f8", 2, HEXES, 6]
    """What each mobility keeps of its strength in an attack across a hexside."""
    ground_changed: Annotated[bool, "u1"]
    """Whether a bridge has been blown or mended since those three were loaded."""

    # The bridges that can be blown, from each of their two ends
    bridges: Annotated[int, "i8"]
    banks: Annotated[Array, "i8", BRIDGES, 2]
    across: Annotated[Array, "i8", BRIDGES, 2]
    """The direction of the other bank."""
    blown: Annotated[Array, "u1", BRIDGES]
    bridge_step: Annotated[Array, "i2", 2, 9, BRIDGES, 2]
    """This and the next two are for a bridge that stands, and for one that is blown."""
    bridge_zone: Annotated[Array, "u4", 2, BRIDGES, 2]
    bridge_part: Annotated[Array, "f8", 2, 2, BRIDGES, 2]

    # The rules: see `Terms`
    enter_zone: Annotated[int, "i8"]
    leave_zone: Annotated[int, "i8"]
    zone_halts: Annotated[bool, "u1"]
    friends_shelter: Annotated[bool, "u1"]
    victors_spared: Annotated[bool, "u1"]
    zone_loss: Annotated[float, "f8"]
    trapped_loss: Annotated[int, "i8"]
    supply_range: Annotated[int, "i8"]
    unsupplied: Annotated[Array, "f8", 3]
    wastage: Annotated[float, "f8"]
    integrity: Annotated[int, "i8"]
    follows_retreat: Annotated[bool, "u1"]
    assault_hexes: Annotated[Array, "i8", 2]
    command: Annotated[bool, "u1"]
    tether: Annotated[int, "i8"]
    demolition: Annotated[float, "f8"]
    alarm: Annotated[int, "i8"]
    opens: Annotated[int, "i8"]
    pace: Annotated[Array, "i8", 2]
    """The usual allowance of each mobility, which takes one move's time."""
    stride: Annotated[float, "f8"]
    """The hexes of a usual move."""
    column: Annotated[Array, "i8", 160]
    """The place in ODDS, for odds in twelfths."""
    result: Annotated[Array, "f4", TABLES, KINDS, len(ODDS), FACES, 4]
    expected: Annotated[Array, "f4", TABLES, KINDS, len(ODDS), 3, DEEPEST + 1, 4]
    table: Annotated[Array, "i8", TURNS, 2]
    traced: Annotated[Array, "u1", TURNS, 2]
    short: Annotated[Array, "u1", TURNS, 2]
    marches: Annotated[Array, "u1", TURNS, 2]
    pursuit: Annotated[Array, "i8", TURNS, 2]
    initiative: Annotated[Array, "f8", TURNS]
    """What the first side's strength is multiplied by, in deciding who attacks."""

    # The clock
    turn: Annotated[int, "i8"]
    last_turn: Annotated[int, "i8"]
    side: Annotated[int, "i8"]
    waiting: Annotated[Array, "u1", 2]
    """Whether a side has a move still to come in this turn."""
    part_move: Annotated[bool, "u1"]
    """Whether only some of the side's groups act in the move in hand, and the rest may later."""
    seed: Annotated[int, "i8"]

    # The units
    units: Annotated[int, "i8"]
    owner: Annotated[Array, "i8", UNITS]
    at: Annotated[Array, "i8", UNITS]
    steps: Annotated[Array, "i8", UNITS]
    attacks: Annotated[Array, "f8", UNITS, DEEPEST + 1]
    defences: Annotated[Array, "f8", UNITS, DEEPEST + 1]
    fitness: Annotated[Array, "f8", UNITS]
    """What is left of its attack in its next move."""
    allowance: Annotated[Array, "i8", UNITS]
    mobility: Annotated[Array, "i8", UNITS]
    bulk: Annotated[Array, "f8", UNITS]
    exerts: Annotated[Array, "i8", UNITS]
    works: Annotated[Array, "i8", UNITS]
    """The columns that its works are worth, for as long as it stays."""
    cut_off: Annotated[Array, "i8", UNITS]
    """The turns for which it has been out of supply."""
    due: Annotated[Array, "i8", UNITS]
    """The turn on which it may move, or on which it comes on at `entry`."""
    entry: Annotated[Array, "i8", UNITS]
    militia: Annotated[Array, "u1", UNITS]
    engineer: Annotated[Array, "u1", UNITS]
    group: Annotated[Array, "i8", UNITS]
    support: Annotated[Array, "f8", 2, 2]
    """What each side's guns add to an attack, and to a defence."""

    # The groups. The units of one lie together, from `first` on.
    groups: Annotated[int, "i8"]
    first: Annotated[Array, "i8", GROUPS]
    span: Annotated[Array, "f8", GROUPS]
    chance: Annotated[Array, "f8", GROUPS]
    """Of acting in its side's next move."""
    extra: Annotated[Array, "u1", GROUPS]
    """If any group has this, the move in hand is theirs alone, and comes on top of the side's own."""
    usual_chance: Annotated[Array, "f8", GROUPS]
    appeal: Annotated[Array, "f8", GROUPS, PLACES]
    ordered: Annotated[Array, "i8", GROUPS]
    """For how many more of its side's moves the next four stand."""
    order: Annotated[Array, "i8", GROUPS]
    goal: Annotated[Array, "i8", GROUPS]
    course: Annotated[Array, "i8", GROUPS]
    """The goal that is the axis of its player's order, or 0."""
    daring: Annotated[Array, "f8", GROUPS]
    care: Annotated[Array, "f8", GROUPS]
    rate: Annotated[Array, "f8", GROUPS, PLACES]
    """How well each place would suit it as a goal."""
    centre: Annotated[Array, "i8", GROUPS]
    might: Annotated[Array, "f8", GROUPS]
    speed: Annotated[Array, "f8", GROUPS]
    wheels: Annotated[Array, "i8", GROUPS]
    merit: Annotated[Array, "f8", GROUPS]
    """Of its goal, which a stretch of the front must pass to draw it away."""
    stretch: Annotated[Array, "i8", GROUPS]
    """The middle of its part of the line."""
    dealt: Annotated[Array, "u1", GROUPS]

    # The posts: a hex that a unit can move to, by one way. The first `given` are the rules' own.
    given: Annotated[int, "i8"]
    posts: Annotated[int, "i8"]
    sketchy: Annotated[bool, "u1"]
    """Whether the moves after the given one leave out the posts and units that are unlikely to matter."""
    surveyed: Annotated[bool, "u1"]
    """Whether the position as the side reads it, and the orders, are given too, from a little earlier."""
    rounds: Annotated[int, "i8"]
    """Of placing and massing, with given posts."""
    post_hex: Annotated[Array, "u4", POSTS]
    post_way: Annotated[Array, "u1", POSTS]
    post_unit: Annotated[Array, "u4", POSTS]
    post_bonus: Annotated[Array, "f4", POSTS]
    post_progress: Annotated[Array, "f4", POSTS]
    post_worth: Annotated[Array, "f4", POSTS]
    post_link: Annotated[Array, "i4", POSTS]
    post_head: Annotated[Array, "i4", HEXES]
    """With `post_link`, the posts in each hex from which a unit can attack."""
    posts_from: Annotated[Array, "i8", UNITS]
    posts_to: Annotated[Array, "i8", UNITS]
    post: Annotated[Array, "i8", UNITS]
    target: Annotated[Array, "i8", UNITS]
    way_attack: Annotated[Array, "f8", WAYS]
    way_defence: Annotated[Array, "f8", WAYS]
    way_zone: Annotated[Array, "i8", WAYS]
    way_alone: Annotated[Array, "u1", WAYS]
    way_hasty: Annotated[Array, "u1", WAYS]
    way_price: Annotated[Array, "f8", WAYS]

    # The units, added up in each hex
    count: Annotated[Array, "i4", 2, HEXES]
    stacked: Annotated[Array, "i4", 2, HEXES]
    zones: Annotated[Array, "i4", 2, HEXES]
    defence: Annotated[Array, "f8", 2, HEXES]
    filled: Annotated[Array, "f8", HEXES]
    crowd: Annotated[Array, "f8", HEXES]
    """The room that guns take up."""
    dug: Annotated[Array, "i4", HEXES]

    # The position as the moving side reads it
    attacking: Annotated[Array, "u1", 2]
    future: Annotated[float, "f8"]
    """What troops and ground are still worth, from 1 down."""
    replies: Annotated[int, "i8"]
    """The moves that the enemy has left."""
    stack: Annotated[Array, "f8", 2]
    """The attack of a side's usual stack."""
    toll: Annotated[Array, "i4", 9, HEXES]
    near: Annotated[Array, "i4", HEXES]
    """When the enemy would get to a hex unopposed."""
    arrival: Annotated[Array, "i4", HEXES]
    """And through the line as it stands."""
    danger: Annotated[Array, "i4", HEXES]
    """HORIZON, less the time in which he can cut the last way home."""
    supply: Annotated[Array, "i4", HEXES]
    blocking: Annotated[Array, "f8", HEXES]
    """What it is worth to clear an enemy off the supply lines."""
    starving: Annotated[float, "f8"]
    """The same for all of them."""
    threat: Annotated[Array, "f8", HEXES]
    pressure: Annotated[Array, "f8", HEXES]
    force: Annotated[Array, "f8", HEXES]
    stake: Annotated[Array, "f8", HEXES]
    need: Annotated[Array, "f8", HEXES]
    flow: Annotated[Array, "f8", HEXES]
    upstream: Annotated[Array, "i4", HEXES]
    downstream: Annotated[Array, "i4", HEXES]
    ground: Annotated[Array, "f8", HEXES]
    """The part of a post's worth that is the same for every unit."""
    exposure: Annotated[Array, "f8", HEXES]
    flanks: Annotated[Array, "f8", HEXES]
    """The sides from which the enemy can attack a hex."""
    unhindered: Annotated[Array, "f8", HEXES]
    """The part of his attack from those sides that rivers leave him."""
    value: Annotated[Array, "f8", PLACES]
    allotted: Annotated[Array, "f8", PLACES]
    feature: Annotated[Array, "f8", PLACES, 10]

    # The attacks that are planned
    spared: Annotated[Array, "u1", HEXES]
    """The hexes that given posts may not attack."""
    battles: Annotated[int, "i8"]
    battle: Annotated[Array, "i8", UNITS]
    battle_worth: Annotated[Array, "f8", UNITS]
    battle_ground: Annotated[Array, "f8", HEXES]
    """What it is worth to clear the hex."""

    # The line that it would best hold: see `front`
    inside: Annotated[Array, "u1", HEXES]
    frontage: Annotated[int, "i8"]
    front: Annotated[Array, "u4", HEXES]
    manned: Annotated[Array, "f8", HEXES]
    excess: Annotated[Array, "f8", HEXES]
    capacity: Annotated[Array, "f8", HEXES, 6]

    # Room to work in
    time: Annotated[Array, "i4", HEXES]
    reach: Annotated[Array, "i4", HEXES]
    before: Annotated[Array, "i4", HEXES]
    found: Annotated[Array, "u4", HEXES]
    heads: Annotated[Array, "u4", LATEST + 1]
    queued: Annotated[Array, "u4", Room(8 * HEXES)]
    links: Annotated[Array, "u4", Room(8 * HEXES)]
    used: Annotated[int, "u4"]
    line: Annotated[Array, "i8", UNITS]
    rank: Annotated[Array, "f8", UNITS]
    sent: Annotated[Array, "i8", 2, 20]
    trail: Annotated[Array, "i8", 8]
    """The first hexes of the last retreat."""


@cache
def model_type(scale: int) -> np.dtype[np.void]:
    fields = []
    for name, hint in get_type_hints(Model, include_extras=True).items():
        kind, *shape = hint.__metadata__
        fields.append((name, kind, tuple(n * scale if isinstance(n, Room) else n for n in shape)))
    return np.dtype(fields, align=True)
