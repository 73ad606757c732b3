"""What a batch of games shows."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import NormalDist, fmean

import msgspec

from hexfront.lab.trial import Played
from hexfront.scenario.scenario import Scenario

DRAW = "draw"
GRADES = "marginal", "substantial", "decisive"
_Z = NormalDist().inv_cdf(0.975)


class Share(msgspec.Struct, frozen=True):
    """`count` out of `of`, with Wilson's 95% confidence interval."""

    count: int
    of: int
    rate: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.count} of {self.of}, {self.rate:.0%} (95% interval {self.low:.0%} to {self.high:.0%})"


def share(count: int, of: int) -> Share:
    if not of:
        return Share(0, 0, 0, 0, 1)
    middle = (count + _Z**2 / 2) / (of + _Z**2)
    half = _Z * math.sqrt(count * (of - count) / of + _Z**2 / 4) / (of + _Z**2)
    return Share(count, of, *(round(abs(x), 4) for x in (count / of, middle - half, middle + half)))


class Fall(msgspec.Struct, frozen=True):
    """How often the first side took a place, and the dates by which it had in a quarter, half and three
    quarters of all the games: None if it never did in so many."""

    taken: Share
    early: str | None
    median: str | None
    late: str | None


class Findings(msgspec.Struct, frozen=True):
    """What the games with one seating show."""

    wins: dict[str, Share]
    """For each side, and for `draw` if there was one."""
    grades: dict[str, dict[str, int]]
    """For each side, how many of its wins had each grade."""
    mean_score: float | None
    falls: dict[str, Fall]
    """For each named objective."""
    milestones: dict[str, Fall]
    """For each objective whose defenders were cut off from supply, and for landmarks such as the Meuse."""
    thinking: dict[str, float]
    """Each side's longest turn in any of the games."""


def findings(scenario: Scenario, games: Sequence[Played]) -> Findings:
    winners = [game.summary.winner or DRAW for game in games]
    results = [*scenario.sides, *([DRAW] if DRAW in winners else [])]
    places = [scenario.map.places[hex] for hex in scenario.objectives if hex in scenario.map.places]
    reached = [game.milestones for game in games]
    graded = Counter((game.summary.winner, game.summary.grade) for game in games)
    return Findings(
        {result: share(winners.count(result), len(games)) for result in results},
        {
            side: {grade: graded[side, grade] for grade in GRADES if graded[side, grade]}
            for side in scenario.sides
        },
        round(fmean(game.summary.score for game in games), 2) if games else None,
        _falls(places, [game.summary.captured for game in games]),
        _falls(sorted({name for dates in reached for name in dates}), reached),
        {side: max((game.thinking[side] for game in games), default=0) for side in scenario.sides},
    )


def _falls(names: Sequence[str], games: Sequence[Mapping[str, str]]) -> dict[str, Fall]:
    """The earliest first. Each game gives the dates of the names that it has."""
    falls = {name: _fall(name, games) for name in names}
    return dict(sorted(falls.items(), key=lambda pair: (_when(pair[1].median), -pair[1].taken.count)))


def _when(date: str | None) -> tuple[bool, int, str]:
    """Turn 9 comes before turn 10, and never comes last."""
    return date is None, len(date or ""), date or ""


def _fall(name: str, games: Sequence[Mapping[str, str]]) -> Fall:
    dates = sorted((game[name] for game in games if name in game), key=_when)
    needed = (max(1, math.ceil(len(games) * part)) for part in (0.25, 0.5, 0.75))
    early, median, late = (dates[count - 1] if count <= len(dates) else None for count in needed)
    return Fall(share(len(dates), len(games)), early, median, late)


class Pairs(msgspec.Struct, frozen=True):
    """A player does `better` on a seed if it scores more as the first side than its opponent does."""

    better: Share
    equal: int
    mean_margin: float | None


def pairs(games: Sequence[Played], swapped: Sequence[Played]) -> Pairs:
    theirs = {game.trial.seed: game.summary.score for game in swapped}
    margins = [game.summary.score - theirs[game.trial.seed] for game in games if game.trial.seed in theirs]
    mean = round(fmean(margins), 2) if margins else None
    return Pairs(share(sum(margin > 0 for margin in margins), len(margins)), margins.count(0), mean)
