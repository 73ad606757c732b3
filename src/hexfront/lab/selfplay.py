"""One game between computer players, and the summary of any game."""

import time
from collections.abc import Sequence

import msgspec

from hexfront.engine.match import Match
from hexfront.engine.seat import Player, Seat
from hexfront.engine.state import CAPTURED, TALLY
from hexfront.errors import HexfrontError
from hexfront.scenario.scenario import Scenario


class PlaySummary(msgspec.Struct, frozen=True):
    """Where one game stands."""

    scenario: str
    finished: bool
    winner: str | None
    score: int
    """A higher one favours the first side."""
    turn: int
    decisions: int
    combats: int
    captured: dict[str, str]
    """By place, the date on which the first side first took it."""
    seconds: float
    """How long the work took: playing, opening or verifying."""
    digest: str
    """Equal for equal positions, within one version of hexfront."""
    grade: str
    """`marginal`, `substantial`, `decisive` or empty."""


def summarise(match: Match, seconds: float) -> PlaySummary:
    state = match.state
    return PlaySummary(
        scenario=match.scenario.id,
        finished=state.result is not None,
        winner=state.result.winner if state.result else None,
        score=match.rules.score(match.position),
        turn=state.turn,
        decisions=match.number,
        combats=TALLY.get(state, "combats"),
        captured=dict(CAPTURED.all(state)),
        seconds=round(seconds, 3),
        digest=state.digest(),
        grade=state.result.grade if state.result else "",
    )


def mishap(match: Match, error: Exception) -> str:
    """Where a game failed and why, on one line."""
    cause = str(error) if isinstance(error, HexfrontError) else f"{type(error).__name__}: {error}"
    return f"turn {match.state.turn}, {match.to_act} to act: {' '.join(cause.split())}"


def check_players(scenario: Scenario, players: Sequence[Player]) -> None:
    sides = scenario.sides
    if len(players) != len(sides):
        raise HexfrontError(f"Name {len(sides)} players, for {' and '.join(sides)}, as in greedy,random")


def play_out(match: Match, players: Sequence[Player], turns: int | None = None) -> PlaySummary:
    """Play to the end, or until `turns` turns are complete. `players` are in the order of the sides."""
    sides = match.scenario.sides
    check_players(match.scenario, players)
    seated = dict(zip(sides, players, strict=True))
    started = time.perf_counter()
    while (side := match.to_act) and (turns is None or match.state.turn <= turns):
        match.apply(seated[side].choose(Seat(match)))
    return summarise(match, time.perf_counter() - started)
