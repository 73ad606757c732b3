"""The examples of a line, copied on to other ground, so that a river shown on white is known on green."""

import numpy as np

from hexfront.importers.pictures.pixels import Array

_REACH = 9
_WEIGHTS = np.array([1, 2, 2], np.float32)


def straightened(colours: Array, ways: Array, reach: int) -> Array:
    """Each strip's colours so far on either side of its way, which gives a column in each row."""
    count, rows, width, _ = colours.shape
    across = (ways[..., None] + np.arange(-reach, reach + 1)).clip(0, width - 1)
    seen: Array = colours[np.arange(count)[:, None, None], np.arange(rows)[:, None], across]
    return seen


def grafted(examples: Array, ways: Array, hosts: Array) -> Array:
    """Each of the `hosts` with the next example's line drawn down it, in turn."""
    seen = straightened(examples, ways, _REACH).astype(np.float32)
    left, right = (np.median(bank, (1, 2), keepdims=True) for bank in (seen[:, :, :3], seen[:, :, -3:]))
    ground = left + (right - left) * np.interp(np.arange(-_REACH, _REACH + 1), (-2, 2), (0, 1))[:, None]
    line = seen - ground
    # A pattern on the ground evens out along the way, and the line does not.
    strength = np.linalg.norm(line.mean(1) * _WEIGHTS, axis=-1)[:, 3:-3]
    is_line = np.pad(_filled(strength > 0.4 * strength.max(1, keepdims=True)), ((0, 0), (3, 3)))
    kept = np.maximum(is_line, 0.7 * (np.roll(is_line, 1, 1) | np.roll(is_line, -1, 1)))[:, None]
    depth = np.linalg.norm(line * _WEIGHTS, axis=-1) * kept
    cover = (depth / (np.percentile(depth.max(2), 70, axis=1)[:, None, None] + 1)).clip(0, 1)

    dice, which = np.random.default_rng(0), np.arange(len(hosts)) % len(examples)
    # One example cannot show how much ground shines through a thin line, or between a pair of lines.
    is_solid = dice.random((len(hosts), 1, 1)) < 0.5
    cover = np.where(is_solid, _filled(cover)[which], cover[which]) * dice.uniform(0.75, 1, is_solid.shape)
    beneath = straightened(hosts, ways[which], _REACH)
    drawn = beneath + (kept[..., None] * line)[which] - cover[..., None] * (beneath - ground[which])
    grafts = np.pad(hosts, ((0, 0), (0, 0), (_REACH, _REACH), (0, 0)))
    columns = ways[which][..., None] + np.arange(2 * _REACH + 1)
    np.put_along_axis(grafts, columns[..., None], drawn.clip(0, 255).astype(np.uint8), 2)
    return grafts[:, :, _REACH:-_REACH]


def _filled(values: Array) -> Array:
    """With the hollows between the peaks of each row filled in."""
    filled: Array = np.minimum(
        np.maximum.accumulate(values, -1), np.maximum.accumulate(values[..., ::-1], -1)[..., ::-1]
    )
    return filled
