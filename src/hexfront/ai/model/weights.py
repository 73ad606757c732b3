"""How the planner weighs one thing against another. A victory point is worth 1."""

from typing import NamedTuple


class Weights(NamedTuple):
    """One posture's: on the offensive, or on the defensive. None is negative.

    These are where fitting starts from, and what a game without weights of its own is played by.
    """

    # Goals
    greed: float = 0.8
    """The power to which a place's points count."""
    source: float = 4.0
    """All of the side's own supply sources together."""
    raid: float = 1.5
    """All of the enemy's."""
    relief: float = 0.5
    """Opening the side's supply lines, against all the points on the map, if all its units are cut off."""
    beyond: float = 0.3
    """The places that lie behind one that is taken."""
    holding: float = 0.5
    """Holding a place in danger, against taking one."""
    warning: float = 1.5
    """The moves over which an approaching enemy becomes a danger."""
    patience: float = 1.5
    """Moves added to every march, so that the nearest goal need not win."""
    resistance: float = 2.0
    """Moves added for an enemy as strong as the group."""
    friction: float = 1.0
    """The part of its remaining moves that a group turns into progress."""
    crowding: float = 1.0
    """How far a place is left to the groups that have it already."""

    # The front, which only the defensive has
    keeping: float = 1.5
    """Having a usual stack inside the line, in the open hexsides by which it may be longer for that."""
    room: float = 1.5
    """The same for a square of ground, a move across."""
    stake: float = 1.5
    """And for a hundredth of all the points."""
    yielding: float = 0.4
    """Leaving outside the ground that the enemy is about to come to."""
    front: float = 0.7
    """A stretch of the line, against a place, as a group's goal."""
    manning: float = 0.5
    """A move's time toward that stretch. At 0 there is no front."""
    seal: float = 0.2
    """Covering a hex of the line."""
    urgency: float = 0.5
    """What is added to that, in parts of it, where the enemy is at hand and strong."""
    firmness: float = 0.05
    """Staying in a hex of the line."""
    outside: float = 0.1
    """Standing outside it."""

    # Posts
    progress: float = 0.25
    """A move's time toward a goal that is to be taken."""
    reinforcing: float = 0.15
    """And toward one that is to be held."""
    radius: float = 1.0
    """The moves from that goal within which a unit is near enough."""
    prize: float = 0.8
    """Stepping into a place of the enemy's."""
    guard: float = 0.5
    """Standing in one's own."""
    own_goal: float = 1.5
    """What that is multiplied by in the group's own goal."""
    sentry: float = 0.5
    """The odds that any unit at all is enough for that."""
    line: float = 0.04
    """Covering a hex that the enemy is about to come to."""
    depth: float = 0.6
    """The moves from the enemy over which that fades."""
    second: float = 0.25
    """What is left of it for a second unit."""
    open_ground: float = 0.7
    """Ground that shields no place, against ground that does."""
    crossing: float = 0.1
    """Covering a bridge that could be blown before him."""
    block: float = 0.1
    """Standing in the enemy's quickest way."""
    cover: float = 0.02
    risk: float = 0.4
    """The part of the losses that the enemy could inflict that he will."""
    share: float = 0.7
    """The part of the strength within his reach that he will bring against one hex."""
    supply: float = 0.25
    pocket: float = 0.1
    """Standing where the last way home is about to be cut."""
    exposure: float = 0.1
    """Standing where the enemy is the stronger."""
    homeward: float = 0.1
    """A move's time toward home, for a unit that is cut off."""
    closing: float = 0.03
    """Each move by which a unit is further from the enemy than one."""
    cohesion: float = 0.04
    """Each hex by which a unit strays from its group."""
    tether: float = 0.1
    """Each hex by which it nears or passes the end of its group's supply."""
    stacking: float = 0.01
    staying: float = 0.015
    hemming: float = 0.01
    """Each way of the enemy's retreat that a unit is the first to put in its zone."""
    price: float = 0.05
    """The unit in which a way of moving has its price."""

    # Attacks
    enemy_step: float = 0.35
    own_step: float = 0.25
    breach: float = 0.3
    """Clearing a hex on the way to the goal."""
    capture: float = 0.8
    encircle: float = 1.0
    """Shutting the last way of retreat, against a column of odds."""
    repulse: float = 0.08
    economy: float = 0.02
    """Committing a usual stack, which might have attacked elsewhere."""
    eagerness: float = 0.04
    """Advancing after combat."""
    fading: float = 5.0
    """The moves before the end over which troops and ground lose their worth."""
