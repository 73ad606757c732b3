"""What is known of rivers and roads before any is seen: they run on, and seldom end or fork.

`joints` numbers the two ends of each side: its corners for a river, and its hexes for a road.
"""

import numpy as np
from scipy.special import expit

from hexfront.importers.pictures.pixels import Array

_WORTH = np.exp([0, -2.5, 0, -1.5, -2.5, -3.5, -4.5])
"""How likely a joint is, by the number of lines that meet there."""


def joined(odds: Array, joints: Array) -> Array:
    """Each side's log odds of a line, once those beyond it are heeded. This is belief propagation."""
    flat = joints.ravel()
    order = flat.argsort(kind="stable")
    slot = np.empty(len(flat), int)
    slot[order] = np.arange(len(flat)) - np.searchsorted(flat[order], flat[order])
    most, heard = slot.max() + 1, np.zeros(joints.shape)
    for _ in range(12):
        chances = np.zeros((most, flat.max() + 1))
        chances[slot, flat] = expit(odds[:, None] + heard[:, ::-1]).ravel()
        # For each side at each joint, the chances that so many of the others have a line.
        others = np.zeros((most, *chances.shape))
        others[0] = 1
        for chance, is_other in zip(chances, 1 - np.eye(most), strict=True):
            others += chance * is_other[:, None] * (np.roll(others, 1, 0) - others)
        on, off = (np.tensordot(_WORTH[more:][:most], others, 1) for more in (1, 0))
        heard += 0.6 * (np.log(on / off)[slot, flat].reshape(-1, 2) - heard)
    believed: Array = odds + heard.sum(1)
    return believed


def beyond(chances: Array, joints: Array) -> Array:
    """At each end of each side, the sum of the other sides' chances."""
    others: Array = np.bincount(joints.ravel(), np.repeat(chances, 2))[joints] - chances[:, None]
    return others


def tidiest(odds: Array, joints: Array, most: int) -> float:
    """The threshold that gives long lines, few loose ends, and few joints where more than `most` meet."""
    cuts, worth = np.linspace(-1.5, 1.5, 7), []
    for cut in cuts:
        met = np.bincount(joints[odds > cut].ravel())
        worth.append((odds > cut).sum() - 2 * (met == 1).sum() - 4 * (met - most).clip(0).sum())
    return float(cuts[(np.array(worth) / max(*worth, 1) - 0.02 * abs(cuts)).argmax()])


def mended(there: Array, fit: Array, is_open: Array, joints: Array) -> Array:
    """A gap of one side, as at a bridge, is closed. Where a line stops, its likeliest way on is doubted."""
    is_on = there > 0.5
    loose = (np.bincount(joints[is_on].ravel(), minlength=joints.max() + 1) == 1)[joints]
    loose &= (is_open & ~is_on)[:, None]
    best = np.zeros(joints.max() + 1)
    np.maximum.at(best, joints, fit[:, None] * loose)
    is_best = loose & (fit[:, None] >= best[joints])
    is_gap = loose.all(1) & is_best.any(1) & (fit > 0.25)
    return np.where(is_gap, 0.7, np.maximum(there, 0.4 * is_best.any(1) * fit.clip(0, 1)))
