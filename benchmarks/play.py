"""Random self-play beside python-chess's, and copying a game that has been played to its end.

Random play goes through the public `Game`: `to_act`, `legal_actions` and `apply`, from `new_game` to the
end. python-chess goes through `is_game_over`, `legal_moves` and `push`. All the time counts, but only the
decisions that had a choice. The three take turns of 0.1 s, in processor time, until one whole `wacht`
campaign is over. Another game first loads the path search and prices the map.

`game.copy()` is the mean of 20,000 copies. A copy shares everything, so it costs the same at any point of
any scenario.
"""

import pickle
import time
import timeit
from collections.abc import Callable
from itertools import count, islice

from msgspec.structs import replace

import hexfront
from benchmarks.races import chess_games, decisions, games, rates
from benchmarks.rows import Row

WARM_UP = 3000
"""Decisions of another game, which load the path search and price the map's steps."""


def microseconds(job: Callable[[], object], times: int) -> float:
    return 1e6 * timeit.timeit(job, timer=time.process_time, number=times) / times


def copying(name: str, game: hexfront.Game, target: float) -> Row:
    # The result holds a message, which is stored as facts and cannot be pickled.
    snapshot = replace(game._match.state.snapshot(), result=None)
    baseline = microseconds(lambda: pickle.loads(pickle.dumps(snapshot)), 20)
    figure = microseconds(game.copy, 20_000)
    return Row(f"`game.copy()` at the end of `{name}`", figure, "µs", target, baseline, "pickling the state")


def measure() -> list[Row]:
    for scenario in ("konigsberg", "wacht"):
        sum(islice(games(scenario, [0]), WARM_UP))
    small, large = hexfront.new_game("konigsberg", 1), hexfront.new_game("wacht", 1)
    sum(decisions(small, 1))
    chess, konigsberg, wacht = rates(
        chess_games(count(1)), games("konigsberg", count(1)), decisions(large, 1)
    )
    unit = "decisions/s"
    return [
        Row("Random play, `konigsberg`", konigsberg, unit, chess, chess, "python-chess", at_least=True),
        Row("Random play, `wacht`", wacht, unit, 0.4 * konigsberg, konigsberg, "`konigsberg`", at_least=True),
        copying("konigsberg", small, 50),
        copying("wacht", large, 200),
    ]
