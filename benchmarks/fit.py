"""Fit a game's weights by self-play: `python -m benchmarks.fit konigsberg`.

In each game the weights of both sides are varied at random. A regression of the score on those changes says
which way each weight should go. The forecast is then fitted to how the places of further games end.
"""

import argparse
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
import tomli_w

from hexfront.ai.fitted import file_for, read_fitted
from hexfront.ai.loading.forces import Forces
from hexfront.ai.loading.running import load, run, weights_for
from hexfront.ai.model.weights import Weights
from hexfront.ai.player import Computer, terrain_for
from hexfront.ai.search import each, steps_lost
from hexfront.ai.staff import Numbers
from hexfront.engine.match import Match
from hexfront.engine.seat import Seat
from hexfront.scenario.opening import find_scenario

SPREAD = 0.4
"""Of a weight's logarithm."""
PULL = 0.01
"""Toward the defaults, so that a weight which self-play never calls on stays where it was."""
_RECKLESS = Weights(
    risk=1e-3, pocket=1e-3, exposure=1e-3, line=1e-4, block=1e-4, progress=2, own_step=9, manning=0
)
TRICKS = (
    _RECKLESS._replace(raid=200, holding=1e-3, guard=0.01, source=0.01),
    _RECKLESS._replace(prize=3, raid=0.01, cohesion=1e-4, resistance=9, crowding=4),
    Weights(guard=5, holding=9, warning=9, line=1e-4, block=1e-4, radius=0.01, own_step=9, manning=0),
)
"""Raiding the supply lines, slipping into empty places, and sitting on them."""
LEAST_IN_DEFENCE = {"front": 0.4, "manning": 0.3, "seal": 0.15, "pocket": 0.2}
"""Left to itself, fitting gives up the front for garrisons, which score a little better and are duller."""
STEP = 2.0
"""What a step counts for in a game's score, in `Terrain.step_worth`, with the whole game to come."""
HELD, UNSUPPLIED = 4, 8
"""Among a place's features."""


def opening(scenario: str, seed: int = 0) -> Forces:
    """After a colon comes a turn, up to which `colonel` plays by the rules themselves."""
    name, _, turn = scenario.partition(":")
    match, colonel = Match.start(find_scenario(name), seed), Computer("colonel")
    while match.state.turn < int(turn or 0):
        match.apply(colonel.choose(Seat(match)))
    forces = Forces(terrain_for(match.rules), match.position, match.scenario.sides[0], turns=999)
    forces.arrays["waiting"] = [True, forces.terrain.staff.terms.opens < 1]
    return forces


class Look(NamedTuple):
    """A game on its way: the features of its places, and each side's losses as the search counts them."""

    features: Numbers
    losses: Numbers


def play(forces: Forces, weights: Any, seed: int, looks: int = 3) -> tuple[float, list[Look]]:
    """How well the first side does, as a share of all the points; and so many looks, the last at the end."""
    model, terrain, units = load(forces, {"seed": seed}), forces.terrain, len(forces.units)
    moves, owners = 2 * (model["last_turn"] - model["turn"] + 1), model["owner"][:units]
    steps, seen = model["steps"][:units].copy(), []
    for look in range(looks):
        run(model, weights, moves * (look + 1) // looks - moves * look // looks, judged=True)
        lost = np.bincount(owners, steps_lost(model, steps), 2)
        losses = lost * terrain.step_worth * terrain.rest(model["turn"])
        seen.append(Look(model["feature"][: len(terrain.places)].copy(), losses))
    scores = [terrain.points @ _scored(look.features) for look in seen]
    # Points and steps on the way count too: they tell apart games that end level, or in a rout.
    score = (scores[-1] + np.mean(scores)) / 2 + STEP * np.mean([look.losses @ (-1, 1) for look in seen])
    score += lost @ np.multiply(terrain.step_points, (-1, 1))
    return score / terrain.points.sum(), seen


def _scored(features: Numbers) -> Numbers:
    return features[:, HELD] - features[:, UNSUPPLIED]


class Game(NamedTuple):
    """`opening` is a place among the scenarios that were named."""

    opening: int
    weights: Any
    seed: int


def play_by_the_rules(scenarios: Sequence[str], game: Game) -> float:
    """The same score as `play` gives, with `colonel` on both sides."""
    match = Match.start(_scenario(scenarios[game.opening]), game.seed)
    terrain, sides = terrain_for(match.rules), match.scenario.sides
    colonel = Computer("colonel", read_fitted(match.scenario)._replace(weights=game.weights))

    def steps() -> Numbers:
        records = match.state.units
        return np.array([sum(records[unit].steps for unit in terrain.armies[side]) for side in sides], float)

    before, scores, losses = steps(), [], []
    while match.to_act:
        now = match.state.turn
        while match.to_act and match.state.turn == now:
            match.apply(colonel.choose(Seat(match)))
        scores.append(match.rules.score(match.position))
        losses.append((before - steps()) @ (-1, 1) * terrain.step_worth * terrain.rest(now + 1))
    return float(((scores[-1] + np.mean(scores)) / 2 + STEP * np.mean(losses)) / terrain.points.sum())


_scenario = cache(find_scenario)


def fit_weights(
    score: Callable[[list[Game]], Iterable[float]], start: Any, chance: Any, args: argparse.Namespace
) -> Any:
    rounds, pairs, openings = args.rounds, args.games // 2, len(args.scenarios)
    logs = np.log(np.array(start[0].tolist()))
    least = np.log([[each.get(name, 1e-6) for name in Weights._fields] for each in ({}, LEAST_IN_DEFENCE)])
    logs, defaults, recent = np.maximum(logs, least), np.log(Weights()), []
    for round in range(rounds):
        changes, games = chance.standard_normal((pairs, 2, *logs.shape)), []
        seeds = chance.integers(1 << 30, size=pairs).tolist()
        tricks = chance.integers(-len(TRICKS) * 4, len(TRICKS) * 2, size=pairs).tolist()
        for pair, (change, seed, trick) in enumerate(zip(changes, seeds, tricks, strict=True)):
            for sign in (1, -1):  # the same dice for a change and its opposite
                varied = np.exp(logs + sign * SPREAD * change)
                if trick >= 0:  # one side plays a trick, and only the other learns
                    varied[trick % 2], change[trick % 2] = TRICKS[trick // 2], 0
                games.append(Game(pair % openings, weights_for(*varied.reshape(4, -1)), seed))
        scores = np.reshape([*score(games)], (pairs, 2))
        gains = scores[:, 0] - scores[:, 1]
        for at in range(openings):  # or the opening with the wildest scores would drown the others
            gains[at::openings] /= gains[at::openings].std() + 1e-9
        slopes = np.tensordot(gains, changes[:, 0] - changes[:, 1], 1) / pairs
        logs = logs + (1 - 0.6 * round / rounds) * (slopes - PULL * (logs - defaults))
        recent.append(logs := np.maximum(logs, least))
        means = (f"{scores[at::openings].mean():.0%}" for at in range(openings))
        print(f"round {round + 1} of {rounds}: the first side makes", *means, flush=True)
    return weights_for(*np.exp(np.mean(recent[-1 - rounds // 4 :] or [logs], axis=0)))


def fit_forecast(openings: list[Forces], weights: Any, games: int, chance: Any) -> Numbers:
    """A logistic regression of how each place ends on its features."""
    played = []
    for game in range(games):
        forces, changes = openings[game % len(openings)], chance.standard_normal((4, len(Weights._fields)))
        varied = np.reshape(weights.tolist(), changes.shape) * np.exp(SPREAD * changes)
        played.append(
            (forces.terrain, play(forces, weights_for(*varied), int(chance.integers(1 << 30)), 6)[1])
        )
    cases = [(look.features, _scored(looks[-1].features), t.points) for t, looks in played for look in looks]
    x, y, counts = map(np.concatenate, zip(*cases, strict=True))
    forecast, ridge = np.zeros(x.shape[1]), 1e-4 * counts.sum() * np.eye(x.shape[1])
    for _ in range(25):  # Newton's method
        p = 1 / (1 + np.exp(-x @ forecast))
        slope = x.T @ (counts * (y - p)) - ridge @ forecast
        forecast += np.linalg.solve((x.T * (counts * p * (1 - p))) @ x + ridge, slope)
    return forecast


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "scenarios", nargs="+", help="of one game, as ID or ID:TURN; they share the games equally"
    )
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--games", type=int, default=120, help="in a round")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--one-core", action="store_true")
    parser.add_argument(
        "--by-the-rules", action="store_true", help="play whole games by the rules, and not in the model"
    )
    args = parser.parse_args()
    if args.by_the_rules and any(":" in each for each in args.scenarios):
        parser.error("--by-the-rules plays each scenario from its first turn")
    openings, chance = (
        [opening(each, seed) for seed, each in enumerate(args.scenarios)],
        np.random.default_rng(args.seed),
    )
    first = openings[0].position.scenario

    def score(games: list[Game]) -> Iterable[float]:
        if not args.by_the_rules:
            return each(lambda game: play(openings[game.opening], *game[1:])[0], games, not args.one_core)
        with ProcessPoolExecutor(1 if args.one_core else None) as cores:
            return [*cores.map(partial(play_by_the_rules, args.scenarios), games)]

    weights = fit_weights(score, read_fitted(first).weights, chance, args)
    forecast = fit_forecast(openings, weights, 2 * args.games, chance)
    data: dict[str, Any] = {"forecast": forecast.round(3).tolist()}
    for posture, row in zip(("offensive", "defensive"), weights[0].tolist(), strict=True):
        data[posture] = {
            name: float(f"{weight:.3g}") for name, weight in zip(Weights._fields, row, strict=True)
        }
    file_for(first).write_text(
        "# Written by benchmarks/fit.py.\n" + tomli_w.dumps(data), "utf-8", newline="\n"
    )


if __name__ == "__main__":
    main()
