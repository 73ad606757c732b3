"""Fit a game's weights by self-play in the model: `python -m benchmarks.fit konigsberg`.

In each game the weights of both sides are varied at random. A regression of the score on those changes says
which way each weight should go. The forecast is then fitted to how the places of further games end.
"""

import argparse
from typing import Any, NamedTuple

import numpy as np
import tomli_w

from hexfront.ai.fitted import FILE, read_fitted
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


def fit_weights(openings: list[Forces], start: Any, chance: Any, args: argparse.Namespace) -> Any:
    rounds, games = args.rounds, args.games
    logs = np.log(np.array(start[0].tolist()))
    least = np.log([[each.get(name, 1e-6) for name in Weights._fields] for each in ({}, LEAST_IN_DEFENCE)])
    logs, defaults, recent = np.maximum(logs, least), np.log(Weights()), []
    for round in range(rounds):
        changes = chance.standard_normal((games // 2, 2, *logs.shape))
        seeds = chance.integers(1 << 30, size=games // 2).tolist()

        # In some games one side plays a trick, and only the other learns.
        tricks = chance.integers(-len(TRICKS) * 4, len(TRICKS) * 2, size=games // 2).tolist()
        for game, trick in enumerate(tricks):
            if trick >= 0:
                changes[game, trick % 2] = 0

        def pair(game: int, now: tuple[Any, ...] = (logs, changes, seeds, tricks)) -> list[float]:
            """The same dice for a change and its opposite."""
            logs, change, seed, trick = now[0], *(each[game] for each in now[1:])
            varied = [np.exp(logs + sign * SPREAD * change) for sign in (1, -1)]
            for weights in varied if trick >= 0 else ():
                weights[trick % 2] = TRICKS[trick // 2]
            return [
                play(openings[game % len(openings)], weights_for(*w.reshape(4, -1)), seed)[0] for w in varied
            ]

        scores = np.array(each(pair, range(games // 2), not args.one_core))
        gains = scores[:, 0] - scores[:, 1]
        slopes = np.tensordot(gains / (gains.std() + 1e-9), changes[:, 0] - changes[:, 1], 1) / len(gains)
        logs = logs + (1 - 0.6 * round / rounds) * (slopes - PULL * (logs - defaults))
        recent.append(logs := np.maximum(logs, least))
        means = [scores[at :: len(openings)].mean() for at in range(len(openings))]
        print(
            f"round {round + 1} of {rounds}: the first side makes",
            *(f"{mean:.0%}" for mean in means),
            flush=True,
        )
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
    args = parser.parse_args()
    openings, chance = (
        [opening(each, seed) for seed, each in enumerate(args.scenarios)],
        np.random.default_rng(args.seed),
    )
    folder = openings[0].position.scenario.game.folder
    weights = fit_weights(openings, read_fitted(folder).weights, chance, args)
    forecast = fit_forecast(openings, weights, 2 * args.games, chance)
    data: dict[str, Any] = {"forecast": forecast.round(3).tolist()}
    for posture, row in zip(("offensive", "defensive"), weights[0].tolist(), strict=True):
        data[posture] = {
            name: float(f"{weight:.3g}") for name, weight in zip(Weights._fields, row, strict=True)
        }
    (folder / FILE).write_text(
        "# Written by benchmarks/fit.py.\n" + tomli_w.dumps(data), "utf-8", newline="\n"
    )


if __name__ == "__main__":
    main()
