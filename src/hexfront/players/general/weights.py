"""How the planner weighs one thing against another. A victory point is worth 10."""

from dataclasses import dataclass, replace
from functools import cache


@dataclass(frozen=True)
class Weights:
    attacker_step: float = 2.0
    """A step of the side that is attacking, while most of the game is still to come."""
    defender_step: float = 4.0
    progress: float = 0.4
    """A movement point gained along its axis by a unit of usual strength."""
    reinforcing: float = 0.3
    """The same for a defender in the rear, toward the place where it is needed."""
    breach: float = 2.0
    """Clearing a hex, for the side that is attacking."""
    supply: float = 2.0
    """Staying in supply."""
    cover: float = 0.15
    """Each column that a defender's ground is worth, for the days beyond the horizon."""
    caution: float = 0.5
    """The part of the losses that the enemy could inflict that he will."""
    cut_off: float = 0.3
    """The part of a stack that is lost in the end once it is surrounded."""
    cohesion: float = 0.3
    """Each hex by which two units of a group stand too far apart."""

    horizon: float = 3.0
    """For how many moves the enemy's advance is followed."""
    ground: float = 0.12
    """A hex that an attacking enemy would have at once."""
    resolve: float = 0.8
    """The chance that an attacking enemy takes an objective that lies open."""
    raid: float = 0.25
    """What is left of both if he is defending, while there is time to put things right."""
    covetous: float = 0.4
    """What each of an objective's points adds to the strength that he will bring against it."""
    share: float = 0.6
    """The part of the strength within his reach of a hex that he will bring against it."""

    friction: float = 0.9
    """The part of its movement points that a group turns into progress."""
    massing: float = 1.3
    """The strength that can be brought against a hex, against that of a usual formation."""
    greed: float = 0.9
    """The power to which an objective's points count in choosing an axis."""
    patience: float = 1.5
    """Moves added to every march in choosing an axis, so that the nearest objective need not win."""
    trust: float = 0.75
    """How far an objective is left to the group that it has been dealt to."""


_BOLD = {"share": 0.6, "cohesion": 0.75}
_IN_ATTACK = _BOLD | {"caution": 0.67, "defender_step": 1.5, "resolve": 1.3, "ground": 1.3, "cover": 1.3}
_IN_DEFENCE = _BOLD | {"caution": 0.55, "horizon": 1.34, "supply": 0.75, "breach": 0.75, "covetous": 0.75}


@cache
def emboldened(weights: Weights, attacking: bool) -> Weights:
    """A game's own weights are tuned to follow history. These fear the enemy less, and score more."""
    factors = _IN_ATTACK if attacking else _IN_DEFENCE
    return replace(weights, **{name: getattr(weights, name) * factor for name, factor in factors.items()})
