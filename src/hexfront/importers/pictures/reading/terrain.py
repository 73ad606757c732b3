"""Telling the hexes' terrain from a few examples of each.

Each round sorts all the hexes, and learns from that how hexes of one kind differ: by a name or a road.
The next round pays those differences less heed.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.neighbors import NearestNeighbors

from hexfront.importers.pictures.pixels import Array
from hexfront.importers.pictures.reading.survey import Survey
from hexfront.importers.pictures.reading.tones import middling

_ROUNDS = 4
_EXAMPLE = 10
"""An example counts as so many of the hexes that are only like it."""
_LEANING = 0.25
"""Towards the plain ground, since a corner of woods does not make a wood."""


def ground(survey: Survey, known: Mapping[int, int], count: int) -> Array:
    """For each hex, the chance of each of `count` kinds. `known` gives some hexes' kinds.

    The inks tell apart kinds that are plainly unlike, and the tones those that differ by a shade.
    """
    marked, kinds = np.array(list(known)), np.array(list(known.values()))
    inks = _by_inks(survey, marked, kinds, count)
    tones = survey.tones.astype(float)
    chances: Array
    chances, trust = np.eye(count)[kinds[cdist(tones, tones[marked], "cityblock").argmin(1)]], np.ones(1)
    for _ in range(_ROUNDS + 2):
        chances[marked] = _EXAMPLE * np.eye(count)[kinds]
        weight = chances * trust
        means = weight.T @ tones / (weight.sum(0)[:, None] + 1e-9)
        strays = (tones - means[chances.argmax(1)]) * np.sqrt(weight.max(1, keepdims=True).clip(0, 1))
        scale = _whitening(strays, 0, 0.004)
        # Student's t, under which a hex that is like none of the kinds says little about any.
        apart, power = 4 + _apart(tones @ scale, means @ scale).clip(0), 4 + tones.shape[1]
        trust, chances = power / apart, softmax(inks - power / 2 * np.log(apart), 1)
    return chances


def _by_inks(survey: Survey, marked: Array, kinds: Array, count: int) -> Array:
    """The log odds. Each example gathers the hexes most like it, so one kind may have several looks."""
    looks = np.sqrt(survey.shares)
    apart = _apart(looks, looks[marked], kinds)
    for _ in range(_ROUNDS):
        nearest, weight = apart.argmin(1), np.ones(len(looks))
        nearest[marked], weight[marked] = range(len(marked)), _EXAMPLE
        scale = _whitening(looks - _means(looks, kinds[nearest], count)[kinds[nearest]], 3)
        apart = _apart(looks @ scale, _means(looks, nearest, len(marked), weight) @ scale, kinds)
    each = np.column_stack([apart[:, kinds == kind].min(1, initial=np.inf) for kind in range(count)])
    odds: Array = (each.min(1, keepdims=True) - each) / 7
    return odds


def on_top(survey: Survey, known: Mapping[int, int], count: int, besides: Array) -> Array:
    """The same for what lies on the ground, such as a town. Kind 0, none, needs no example.

    `besides` has a column for each ground, and for whatever else has been found on it.
    """
    marked, kinds = np.array(list(known)), np.array(list(known.values()))
    present, guess = np.unique(kinds[kinds > 0]), np.zeros(len(besides), int)
    scores, besides = np.full((len(guess), count), -np.inf), besides.astype(np.float32)
    scores[:, 0] = 0
    for _ in range(_ROUNDS):
        guess[marked] = kinds
        bare = besides * (guess == 0)[:, None]
        expected = np.linalg.solve(bare.T @ bare + 0.3 * np.eye(bare.shape[1]), bare.T @ survey.rings)
        strays = survey.rings - besides @ expected.astype(np.float32)
        strays /= 1 + abs(strays) / 0.6  # No one measure decides.
        seen = strays @ _whitening(strays[guess == 0], 0.3)
        usual = []
        for kind in present:
            members = guess == kind
            likeness, size = seen @ seen[members].mean(0), members.sum()
            if size > 1:  # A hex is no evidence for itself.
                likeness[members] = (likeness[members] * size - (seen[members] ** 2).sum(1)) / (size - 1)
            # The first examples are the usual ones. Later ones are corrections, and so mostly odd.
            first = np.median(likeness[marked[kinds == kind][:5]])
            usual.append(max(first, 0.2 * np.median(likeness[members]), 1))
            scores[:, kind] = likeness - usual[-1] / 2
            if (kinds == 0).any():
                told = (kinds == 0) | (kinds == kind)
                scores[:, kind] -= _shift(scores[marked[told], kind], kinds[told] == kind, usual[-1] / 4)
        guess = scores.argmax(1)
    chances: Array = softmax(scores / (0.08 * min(usual)), 1)
    return chances


def strangeness(survey: Survey, marked: Sequence[int], is_bare: Array) -> Array:
    """From 0 to 1: how much each hex looks like a terrain of which there is no example.

    Such a hex is unlike every example and yet like some other hexes, as one under a name is not.
    """
    tones = middling(survey.tones)
    fellows = NearestNeighbors(n_neighbors=min(4, len(tones))).fit(tones).kneighbors(tones)[0][:, -1]
    unlike = cdist(tones, tones[list(marked)]).min(1) / (fellows + 0.05) * is_bare
    strange: Array = np.interp(unlike, (4, 8), (0, 0.5))
    # A few come first. Once one of them is named, the rest of its kind are no longer strange.
    strangest = (-unlike).argsort()[:5]
    strange[strangest] = np.interp(unlike[strangest], (3, 4.5), (0, 1))
    return strange


def _shift(scores: Array, is_so: Array, most: float) -> float:
    """The least move of a threshold that best agrees with what the owner has said."""
    shifts = np.linspace(-most, most, 21)
    wrong = ((scores > shifts[:, None]) != is_so).sum(1)
    return float(shifts[(wrong + 1.5 * abs(shifts) / most).argmin()])


def _means(looks: Array, groups: Array, count: int, weight: Array | int = 1) -> Array:
    member = ((groups == np.arange(count)[:, None]) * weight).astype(np.float32)
    means: Array = member @ looks / (member.sum(1, keepdims=True) + 1e-6)
    return means


def _apart(looks: Array, centres: Array, kinds: Array | None = None) -> Array:
    """The squares of the distances. Given the centres' `kinds`, the plain ground's seem nearer."""
    apart: Array = (looks**2).sum(1)[:, None] - 2 * looks @ centres.T + (centres**2).sum(1)
    if kinds is not None and not kinds.all():
        apart += _LEANING * ((centres - centres[kinds == 0].mean(0)) ** 2).sum(1) * (kinds > 0)
    return apart


def _whitening(strays: Array, shrink: float, least: float = 1e-3) -> Array:
    """A matrix that plays down the ways in which these stray."""
    spread, axes = np.linalg.eigh(strays.T @ strays / max(len(strays), 1))
    scale: Array = axes / np.sqrt(spread.clip(0) + shrink * spread.mean() + least**2)
    return scale
