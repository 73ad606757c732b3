"""Telling rivers along hexsides, and roads across them, from a few examples of each.

The examples show which inks a kind of line is drawn in. The way through each side's strip that keeps best to
those inks is traced, and a classifier judges it. It learns from the examples and from copies of them on other
ground, and what it is sure of joins them for the next round.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

from hexfront.importers.pictures.pixels import Array
from hexfront.importers.pictures.reading.grafts import grafted, straightened
from hexfront.importers.pictures.reading.inks import INKS, contrasts, inks_in, shares_of
from hexfront.importers.pictures.reading.networks import beyond, joined, mended, tidiest
from hexfront.importers.pictures.reading.survey import ALONG, Survey

_BANK = 9
"""How far a river may stray from its hexside, in the survey's pixels."""
_BEND = 0.15
"""What a way loses by a step aside."""
_COPIES = 100
"""Of each kind's examples."""


class _Strips(NamedTuple):
    """Turned so that a line runs from the first row to the last."""

    inks: Array
    colours: Array

    def edge(self, reach: int) -> int:
        return int(self.inks.shape[2] // 2 - reach)

    def middle(self, reach: int) -> Array:
        """The inks among which a way is sought."""
        return self.inks[:, :, self.edge(reach) :][:, :, : 2 * reach + 1]


@dataclass(frozen=True)
class _Traced:
    """The best way through each strip. Its `fit` to the kind's inks is 1 for a usual example.

    `clutter` is how much of those inks lies on both sides of the way.
    The map's sides come first, and then the copies.
    """

    inks: Array
    fit: Array
    clutter: Array
    profile: Array
    looks: Array


def lines(survey: Survey, known: Mapping[int, int], count: int, along: bool, wet: Array) -> Array:
    """For each side, the chance of each of `count` kinds, of which 0 is none.

    `known` gives some sides' kinds. `wet` counts each side's impassable hexes: a sea looks much like a river,
    so a kind is found in it or on its coast only if an example lies there.
    """
    real, joints = _Strips(survey.strips, survey.colours), survey.ends
    if along:
        real, joints = _Strips(survey.strips.swapaxes(1, 2), survey.colours.swapaxes(1, 2)), survey.corners
    given = np.full(len(joints), -1)
    given[list(known)] = list(known.values())
    kinds, akin, guess = np.unique(given[given > 0]), _akin(survey.inks), given.clip(0)
    reach = _BANK if along else ALONG
    usual, dice = _share(real.middle(reach)[::3]) @ akin, np.random.default_rng(0)
    hosts = real.colours[dice.choice(np.flatnonzero(wet <= wet.min()), _COPIES)]
    shown = [_Strips(*(part[given == kind] for part in real)) for kind in kinds]
    taken, grafts, copied = zip(
        *(_copied(each, hosts, reach, survey.inks, usual) for each in shown), strict=True
    )
    every = _Strips(*map(np.concatenate, zip(real, *grafts, strict=True)))
    copy_of = np.repeat(kinds, len(hosts))
    for _ in range(2):
        ways = []
        for kind, inks, copies in zip(kinds, taken, copied, strict=True):
            inkiness = _inkiness((_share(inks) + copies) @ akin / 2, usual)
            ways.append(_traced(every, reach, inkiness, akin, np.flatnonzero(given == kind)))
        odds = [
            _judged(way, kind, given, guess, copy_of, wet > wet[given == kind].max(), joints, along)
            for kind, way in zip(kinds, ways, strict=True)
        ]
        fit = np.max([way.fit[: len(given)] for way in ways], 0)
        # A name or a symbol may hide most of a line, so a little of its ink leaves the matter open.
        least = np.where(wet > wet[given > 0].max(), -20, 8 * fit.clip(0, 0.6) - 7)
        seen = np.maximum(np.max(odds, 0), least)
        there = expit(joined(np.where(given < 0, seen, np.where(given, 20, -20)), joints))
        which = _which(ways, there > 0.5, given[:, None] == kinds, copy_of[:, None] == kinds, joints)
        guess = np.where(given < 0, kinds[which.argmax(1)] * (there > 0.5), given)
        taken = tuple(way.inks[: len(given)][guess == kind] for kind, way in zip(kinds, ways, strict=True))
    there = mended(there, fit, (given < 0) & (wet <= wet[given > 0].max()), joints)
    chances = np.zeros((len(given), count))
    chances[:, 0], chances[:, kinds] = 1 - there, there[:, None] * which
    return chances


def _copied(
    examples: _Strips, hosts: Array, reach: int, inks: Array, usual: Array
) -> tuple[Array, _Strips, Array]:
    """The inks along a kind's examples, its copies on the `hosts`, and each ink's share along those."""
    ways = _first_ways(examples.middle(reach), _akin(inks), usual, _standing_out(inks)) + examples.edge(reach)
    best = _most_alike(_profiles(examples.colours, ways))
    drawn = grafted(examples.colours[best], ways[best], hosts)
    copies, in_turn = _Strips(inks_in(drawn, inks), drawn), best[np.arange(len(hosts)) % len(best)]
    return _on(examples.inks, ways)[best], copies, _share(_on(copies.inks, ways[in_turn]))


def _akin(inks: Array) -> Array:
    """A matrix that spreads each ink's share over those that look like it."""

    def by(looks: Array, reach: int) -> Array:
        apart = ((looks[:, None] - looks) ** 2).sum(-1)
        akin = np.exp(-2.5 * apart / np.sort(apart)[:, reach, None].clip(1e-6))
        spread: Array = akin / akin.sum(1, keepdims=True)
        return spread

    # Its own colour alone finds the same line on other ground.
    return 0.6 * by(inks, 2) + 0.4 * by(inks[:, :3], 10)


def _share(inks: Array) -> Array:
    return np.bincount(inks.ravel(), minlength=INKS) / inks.size


def _inkiness(share: Array, usual: Array) -> Array:
    """From 0 to 1: how much commoner each ink is on the line than anywhere."""
    inkiness: Array = (share / (share + 3 * usual + 3e-4)).astype(np.float32)
    return inkiness


def _first_ways(examples: Array, akin: Array, usual: Array, stands_out: Array) -> Array:
    """The line in each example. An ink that they all have counts for more than one that one has."""
    inks = examples.reshape(len(examples), -1)
    for _ in range(3):
        share = np.sqrt(shares_of(inks, INKS) @ akin).mean(0) ** 2
        ways = _best_ways((stands_out * _inkiness(share, usual))[examples])[1]
        inks = _on(examples, ways)
    return ways


def _standing_out(inks: Array) -> Array:
    """From 0 to 1: how far each ink differs from what lies round it, as a line does and a lake does not."""
    contrast = contrasts(inks)
    standing: Array = contrast / (contrast + 8)
    return standing


def _most_alike(profiles: Array) -> Array:
    """Which examples to copy: not one whose way has strayed on to some other line."""
    cores = profiles[:, :2].reshape(len(profiles), -1)
    apart = np.median(np.linalg.norm(cores[:, None] - cores, axis=-1), 1)
    return np.flatnonzero(apart <= 2 * np.median(apart) + 10)


def _on(strips: Array, ways: Array) -> Array:
    return np.take_along_axis(strips, ways[..., None], 2)[..., 0]


def _best_ways(values: Array) -> tuple[Array, Array]:
    """From the first row of each strip to its last: the mean value, and the column in each row."""
    count, rows, width = values.shape
    total = np.full((rows, width + 2, count), -np.inf, np.float32)
    total[:, 1:-1] = values.transpose(1, 2, 0)
    for last, row in pairwise(total):
        row[1:-1] += np.maximum(last[1:-1], np.maximum(last[:-2], last[2:]) - _BEND)
    steps, way = np.array([[-1], [0], [1]]), [total[-1].argmax(0)]
    for row in total[-2::-1]:
        way.append(way[-1] + (row[way[-1] + steps, np.arange(count)] - _BEND * abs(steps)).argmax(0) - 1)
    return total[-1].max(0) / rows, np.array(way[::-1]).T - 1


def _traced(strips: _Strips, reach: int, inkiness: Array, akin: Array, examples: Array) -> _Traced:
    values = inkiness[strips.middle(reach)]
    value, ways = _best_ways(values)
    inks, profile = _on(strips.middle(reach), ways), _profiles(strips.colours, ways + strips.edge(reach))
    thirds = np.array([part.mean(1) for part in np.array_split(inkiness[inks], 3, 1)])
    contrast = profile[:, :-1] - profile[:, -1:]
    across = np.hstack([profile, contrast]).reshape(len(inks), -1) / 200
    # Lettering in the line's own colour has more of it on either side, and the way through it winds.
    beside = straightened(values[:, ::2, :, None], ways[:, ::2], 8).mean((1, 3))
    clutter = np.minimum(beside[:, :6].mean(1), beside[:, -6:].mean(1)) / (beside[:, 8] + 0.05)
    aside = abs(ways[:, ways.shape[1] // 2] - reach) / reach
    shape = [thirds[1], 0.7 * aside**2, 0.7 * abs(np.diff(ways[:, ::2], 2)).mean(1)]
    parts = [np.sqrt(shares_of(inks, INKS) @ akin), 1.5 * across, np.sort(thirds, 0).T, *shape]
    looks = np.column_stack([*parts, 1.2 * (beside[:, 8:] + beside[:, 8::-1])]).astype(np.float32)
    return _Traced(
        inks, value / max(np.median(value[examples]), 1e-6), clutter, profile, looks - looks.mean(0)
    )


def _profiles(colours: Array, ways: Array) -> Array:
    """The usual colours across each way, from its middle outwards."""
    seen = straightened(colours[:, ::2], ways[:, ::2], 7)
    profile = np.sort(seen, 1, kind="stable")[:, seen.shape[1] // 2] * np.array([1, 2, 2], np.float32)
    folded: Array = (profile[:, 7:] + profile[:, 7::-1]) / 2
    return folded


def _judged(
    way: _Traced,
    kind: int,
    given: Array,
    guess: Array,
    copy_of: Array,
    barred: Array,
    joints: Array,
    along: bool,
) -> Array:
    """The log odds that each side has this kind. Most have not, so all the unknown stand for those."""
    looks, fit, copies = (
        way.looks[: len(given)],
        way.fit[: len(given)],
        way.looks[len(given) :][copy_of == kind],
    )
    # A name that was once taken for a road would teach that names are roads. It has more ink round it.
    usual = np.median(way.clutter[len(given) :][copy_of == kind])
    clutter = (way.clutter[: len(given)] - usual - 0.05).clip(0) * (not along)
    teaches = (clutter < 0.1) | (given > 0)
    is_worth_a_look = (fit > 0.35) | (np.arange(len(given)) % 8 == 0) | (given == 0)
    yes, no = (guess == kind) & teaches, (guess == 0) & is_worth_a_look
    odds = np.where(yes, 8.0, -8.0)
    for _ in range(2):
        if not no.any():
            break
        weight = np.where(yes, 0.6 / yes.sum(), 1 / no.sum()).clip((given >= 0) / 25)
        model = LogisticRegression(C=600, tol=1e-3, max_iter=300).fit(
            np.vstack([looks[yes | no], copies]),
            np.append(yes[yes | no], np.ones(len(copies), bool)),
            np.append(weight[yes | no], np.full(len(copies), 0.4 / len(copies))),
        )
        odds = model.decision_function(looks) + 4 * (fit.clip(0, 1) - 0.8) - 5 * clutter
        odds = np.where(barred, -20, np.minimum(odds, 15 * (fit - 0.45)))
        odds = (odds - tidiest(odds, joints, 2 if along else 3)).clip(-8, 8)
        odds = np.where(given < 0, odds, np.where(given == kind, 8, -8))
        yes, no = (odds > 0.5) & teaches, (odds < 0) & np.isin(guess, (0, kind)) & is_worth_a_look
    return odds


def _which(ways: list[_Traced], there: Array, given: Array, copies: Array, joints: Array) -> Array:
    """If a side has a line, the chance of each kind. They differ in colour and width, and each runs on."""
    fits = np.column_stack([way.fit for way in ways])
    profile = np.array([way.profile[:, :5] for way in ways])[fits.argmax(1), np.arange(len(fits))]
    looks, is_given = np.hstack([profile.reshape(len(fits), -1), 250 * fits]), given.any(1, keepdims=True)
    chances, trust = np.zeros(given.shape), np.ones((len(looks), len(ways)))
    for _ in range(4):
        member = np.vstack([np.where(is_given, 5 * given, chances * there[:, None]), 0.1 * copies]) * trust
        strays = [looks - mean for mean in member.T @ looks / member.sum(0)[:, None]]
        spread = sum(stray.T * w @ stray for stray, w in zip(strays, member.T, strict=True)) / member.sum()
        inverse = np.linalg.inv(spread + (0.2 * np.diag(spread).mean() + 4) * np.eye(looks.shape[1]))
        apart = np.column_stack([(stray @ inverse * stray).sum(1) for stray in strays])
        # Student's t: a side that is half hidden is like no kind, and takes that of its neighbours.
        score, trust = -6.5 * np.log(3 + apart), 13 / (3 + apart)
        score = np.maximum(score - score.max(1, keepdims=True), -6)[: len(given)]
        score += 0.5 * np.log(member.sum(0))
        chances = softmax(score, 1)
        for _ in range(3):
            member = np.where(is_given, given, chances * there[:, None])
            votes = np.column_stack([beyond(each, joints).clip(0, 1).sum(1) for each in member.T])
            chances = softmax(score + 3.5 * votes, 1)
    return chances
