"""Choosing orders by looking ahead: each candidate is played forward, with the enemy's replies."""

import itertools
import os
import random
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from hexfront.ai.fitted import Fitted
from hexfront.ai.loading.forces import Forces
from hexfront.ai.loading.running import load, run
from hexfront.ai.loading.tables import Arrays
from hexfront.ai.model.layout import ATTACK, FALL_BACK, HOLD, HORIZON, LINE, RESERVE, SCREEN
from hexfront.ai.staff import Indexes, Numbers, Order

T = TypeVar("T")


class Effort(NamedTuple):
    """The work put into a search. It is counted, not timed, so that a game can be repeated.

    So many `candidates` for each group are played forward. After each number of `trials`, the worse half
    are dropped.
    """

    candidates: int = 1
    trials: tuple[int, ...] = ()
    batches: int = 4
    """Of groups that try their candidates together."""
    every_core: bool = False

    def for_size(self, troops: int, hexes: int) -> "Effort":
        """A game that is dearer to play forward is played forward less often."""
        part = max(0.7, min(1, 160 / (troops + hexes / 12)) ** (1 / 3))
        return self._replace(
            candidates=round(part * self.candidates) or 1,
            trials=tuple(round(part * trials) for trials in self.trials),
            batches=round(part * self.batches),
        )


_MOVES = 4
"""Played forward, both sides' counted."""
_DOUBT, _MARGIN = 1.0, 0.02
"""The standard errors, and the points, by which a candidate must lead the usual order."""
_STEP = 0.7
"""A step, in `Terrain.step_worth`. At much more, a side would fall back only to put its losses off."""
_IN_HAND = 0.35
"""The part of a place's worth that goes by who holds it now. Without it, what can be taken later never is."""


def as_arrays(orders: Sequence[Order | None], moves: int) -> Arrays:
    """A group with no order is given the usual one."""
    kinds, goals, daring, care = np.reshape([order or Order(ATTACK, 0) for order in orders], (-1, 4)).T
    return {
        "ordered": [moves * bool(order) for order in orders],
        "order": kinds,
        "goal": goals,
        "daring": daring,
        "care": care,
    }


def search(forces: Forces, posts: Arrays, fitted: Fitted, effort: Effort) -> list[Order | None]:
    """An order for each group that moves.

    One group after another tries its candidates, while its neighbours keep the best orders so far.
    Groups that are far apart try theirs in the same games, so the games do not multiply with the armies.
    """
    model, units = load(forces, posts), len(forces.units)
    run(model, fitted.weights, 0)
    moving = set(model["group"][:units][model["posts_to"][:units] > model["posts_from"][:units]].tolist())
    candidates = {
        group: (forces.choices(group, model) or _candidates(model, group))[: effort.candidates]
        for group in sorted(moving)
    }
    orders = [candidates[group][0] if group in moving else None for group in range(len(forces.groups))]
    engaged = sorted((g for g in candidates if len(candidates[g]) > 1), key=lambda g: -model["might"][g])
    centres = model["centre"][: len(orders)].copy()
    hexes = np.concatenate([forces.terrain.sites, np.maximum(model["at"][:units], model["entry"][:units])])
    for groups in _far_apart(forces, centres, engaged, effort.batches):
        nearness = _nearness(forces, centres[groups], hexes)
        for row, group in zip(nearness, groups, strict=True):
            row[[order.goal for order in candidates[group] if order.goal < len(forces.terrain.sites)]] = 1

        def play(
            game: tuple[int, Sequence[Order]], groups: list[int] = groups, nearness: Numbers = nearness
        ) -> Numbers:
            tried = dict(zip(groups, game[1], strict=True))
            given = as_arrays([tried.get(group, order) for group, order in enumerate(orders)], 2)
            return nearness @ outcome(forces, fitted, posts, given, {"seed": game[0]})

        for group, order in zip(groups, _contest(play, [candidates[g] for g in groups], effort), strict=True):
            orders[group] = order
    return orders


def _contest(
    play: Callable[[tuple[int, Sequence[T]]], Numbers], entries: list[list[T]], effort: Effort
) -> list[T]:
    """The winner of each list of entries. `play` takes a seed and one entry of each, and scores each."""
    count, seeds = max(map(len, entries)), itertools.count()
    left = [[each[number % len(each)] for number in range(count)] for each in entries]
    scores = np.zeros((len(entries), count, 0))
    for trials in effort.trials:
        if scores.size:
            # The first entry stays, since the rest are measured against it.
            ranks = np.argsort(-scores[:, 1:].sum(axis=2), kind="stable")[:, : len(left[0]) // 2] + 1
            kept = np.insert(ranks, 0, 0, axis=1)
            left = [[row[number] for number in numbers] for row, numbers in zip(left, kept, strict=True)]
            scores = np.take_along_axis(scores, kept[..., None], axis=1)
        games = [*itertools.product(itertools.islice(seeds, trials), zip(*left, strict=True))]
        gains = np.reshape(each(play, games, effort.every_core), (trials, -1, len(entries)))
        scores = np.concatenate([scores, gains.T], axis=2)
    ahead = scores - scores[:, :1]
    leads = ahead.mean(axis=2) - _DOUBT * ahead.std(axis=2) / np.sqrt(max(1, ahead.shape[2] - 1))
    leads[:, 0] = _MARGIN
    return [row[best] for row, best in zip(left, leads.argmax(axis=1), strict=True)]


def _far_apart(forces: Forces, centres: Indexes, groups: list[int], most: int) -> list[list[int]]:
    """The groups in up to so many batches, each group in the one whose others are furthest from it."""
    batches: list[list[int]] = []
    for group in groups:
        gaps = [forces.terrain.apart(centres[[group]], centres[batch]).min() for batch in batches]
        if len(batches) < most and max(gaps, default=0) < 3 * forces.terrain.stride:
            batches.append([group])
        else:
            batches[int(np.argmax(gaps))].append(group)
    return batches


def _nearness(forces: Forces, centres: Indexes, hexes: Indexes) -> Numbers:
    """How far each group answers for each place and unit: the nearest group answers most."""
    pull = 1 / (forces.terrain.stride + forces.terrain.apart(centres, hexes)) ** 3
    return np.asarray(pull / pull.sum(axis=0))


def best_group(forces: Forces, fitted: Fitted, effort: Effort, formations: Sequence[str]) -> str:
    """Of some formations, the likeliest first, the one that gains most by an extra move now."""
    told = as_arrays([next(iter(forces.choices(group)), None) for group in range(len(forces.groups))], 2)

    def play(game: tuple[int, Sequence[str]]) -> Numbers:
        move = {"extra": np.array([group.formation in game[1] for group in forces.groups]), "seed": game[0]}
        return np.array([outcome(forces, fitted, told, move).sum()])

    return _contest(play, [[*formations[: effort.candidates]]], effort)[0] if effort.trials else formations[0]


def each(play: Callable[[Any], Any], games: Sequence[Any], every_core: bool) -> list[Any]:
    """The compiled code lets go of the interpreter, so threads are enough."""
    return list(_cores.map(play, games) if every_core else map(play, games))


_cores = ThreadPoolExecutor(os.cpu_count(), "search")


def outcome(forces: Forces, fitted: Fitted, *arrays: Arrays) -> Numbers:
    """Play forward. It returns what each place is then worth to the side, and then each unit."""
    model, places, units = (
        load(forces, {"sketchy": True}, *arrays),
        len(forces.terrain.places),
        len(forces.units),
    )
    side, before = int(model["side"]), model["steps"][:units].copy()
    run(model, _unforeseen(fitted.weights, 1 - side, int(model["seed"])), _MOVES, judged=True)
    chances = (1 - _IN_HAND) * fitted.chances(model["feature"][:places]) + _IN_HAND * (
        model["holder"][:places] == 0
    )
    points = forces.terrain.points * chances * (1 - 2 * side)
    prices = forces.terrain.step_worth * np.array([-_STEP, _STEP])[model["owner"][:units]] * (1 - 2 * side)
    scored = np.multiply(forces.terrain.step_points, (-1, 1))[model["owner"][:units]] * (1 - 2 * side)
    prices = prices * forces.terrain.rest(model["turn"]) + scored
    return np.concatenate([points, steps_lost(model, before) * prices])


def _unforeseen(weights: Any, enemy: int, seed: int) -> Any:
    """The enemy judges a little differently in each game. Otherwise a search would play on his habits."""
    varied = weights.copy()
    varied[enemy].view(float)[:] *= _habits(seed, 2 * len(weights.dtype.names))
    return varied


@cache
def _habits(seed: int, count: int) -> Numbers:
    chance = random.Random(seed)
    return np.array([2 ** (2 * chance.random() - 1) for _ in range(count)])


def steps_lost(model: Any, before: Numbers) -> Numbers:
    """By each unit. One that is cut off is in part lost already, and militia comes back."""
    steps, cut_off, militia = (model[name][: len(before)] for name in ("steps", "cut_off", "militia"))
    return np.asarray((before - steps * (1 - 0.3 * (cut_off > 0))) * (militia == 0))


def _candidates(model: Any, group: int) -> list[Order]:
    """The usual order first, and then the likeliest others. Far from the enemy there is no other."""
    usual, side = Order(int(model["order"][group]), int(model["goal"][group])), model["side"]
    first = usual._replace(care=float(model["care"][group]))
    if usual.kind in (FALL_BACK, LINE):
        usual = usual._replace(kind=HOLD if model["holder"][usual.goal] == side else ATTACK)
    if model["centre"][group] < 0 or model["near"][model["centre"][group]] > HORIZON:
        return [first]
    ranked = np.argsort(-model["rate"][group, : model["places"]], kind="stable").tolist()
    others = [
        Order(HOLD if model["holder"][at] == side else ATTACK, at)
        for at in ranked
        if at != usual.goal and model["points"][at]
    ]
    take, hold = ([order for order in others if order.kind == kind] for kind in (ATTACK, HOLD))
    like, unlike = (hold, take) if usual.kind == HOLD else (take, hold)
    home = usual.goal if (usual.kind == HOLD and model["points"][usual.goal]) or not hold else hold[0].goal
    centre = model["centre"][group]
    pressed = not model["attacking"][side] or model["pressure"][centre] > model["force"][centre]
    orders = [
        first,
        usual,
        Order(LINE, home, 2 if first.kind == LINE else 1) if model["frontage"] else usual,
        usual._replace(daring=3, care=0.4),
        usual._replace(daring=0.6, care=4),
        *(order._replace(daring=2) for order in like[:1] + unlike[:1]),
        Order(SCREEN, home),
        Order(FALL_BACK, home, 0.5, 0.2),
        *(order._replace(daring=2) for order in like[1:3]),
        usual._replace(daring=8, care=0.2),
        Order(RESERVE, home),
        *(order._replace(care=3) for order in hold[:2]),
        usual._replace(daring=0.2),
        *(order._replace(daring=4, care=0.4) for order in take[:3]),
    ]
    return [o for o in dict.fromkeys(orders) if o == first or pressed or o.kind not in (FALL_BACK, RESERVE)]
