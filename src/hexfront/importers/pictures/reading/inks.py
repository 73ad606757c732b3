"""Sorting each pixel, by its colour and what lies round it, into one of a few hundred inks."""

import cv2
import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics.pairwise import euclidean_distances
from threadpoolctl import threadpool_limits

from hexfront.importers.pictures.pixels import Array, blurred, nearest

INKS, PATTERNS = 250, 40
_BAND = 256
_FAR = 0.4
"""What the colour round a pixel counts for, beside its own."""


def shares_of(inks: Array, count: int) -> Array:
    flat = (inks + count * np.arange(len(inks))[:, None]).ravel()
    counts = np.bincount(flat, minlength=count * len(inks)).reshape(-1, count)
    shares: Array = (counts / inks.shape[1]).astype(np.float32)
    return shares


def inks_in(strips: Array, inks: Array) -> Array:
    """Of the pixels of some small pictures in Lab."""
    apart = np.pad(strips, ((0, 0), (5, 5), (0, 0), (0, 0)), "edge")
    return _sorted(_looks(np.concatenate(apart))[0], inks).reshape(apart.shape[:3])[:, 5:-5]


def _looks(lab: Array) -> tuple[Array, Array]:
    """Of each pixel: what tells one line or symbol from another, and what tells one pattern from another."""
    colour = lab.astype(np.float32) * np.array([1, 2, 2], np.float32)
    close, near, far = (blurred(colour, sigma) for sigma in (0.6, 1.8, 4))
    dx, dy = (cv2.Sobel(close, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    products = [cv2.transform(product, np.ones((1, 3))) for product in (dx * dx, dy * dy, dx * dy)]
    xx, yy, xy = (blurred(product, 2.5) for product in products)
    busy = np.sqrt(xx + yy + 1)
    upright, slanting = (xx - yy) / busy, 2 * xy / busy
    straight = np.hypot(upright, slanting)
    fine = cv2.merge([close, 0.8 * near, _FAR * far, 2 * straight, 2.5 * (busy - straight)])
    return fine, cv2.merge([far, 14 * np.log(busy), upright, slanting])


def contrasts(inks: Array) -> Array:
    """How far each ink's own colour is from the colour round it."""
    apart: Array = np.linalg.norm(inks[:, :3] - inks[:, 6:9] / _FAR, axis=1)
    return apart


def inks_of(lab: Array, inside: Array) -> tuple[Array, Array, Array]:
    """Each pixel's ink and its pattern. The picture is taken in bands, to spare the memory."""

    def band(top: int) -> list[Array]:
        start = max(0, top - 16)
        return [look[top - start :][:_BAND] for look in _looks(lab[start : top + _BAND + 16])]

    dice, tops = np.random.default_rng(0), range(0, len(lab), _BAND)
    spots = inside[dice.integers(len(inside), size=80_000)] + dice.normal(0, 4, (80_000, 2))
    drawn = [
        [
            nearest(look, spots[spots[:, 1].clip(0, len(lab) - 1) // _BAND == i] - (0, top))
            for look in band(top)
        ]
        for i, top in enumerate(tops)
    ]
    with threadpool_limits(1):  # threads round their sums differently, so the inks would depend on the cores
        parts = map(np.concatenate, zip(*drawn, strict=True))
        usual = [_usual(part, n) for part, n in zip(parts, (INKS, PATTERNS), strict=True)]
    found = [[_sorted(look, inks) for look, inks in zip(band(top), usual, strict=True)] for top in tops]
    fine, coarse = map(np.concatenate, zip(*found, strict=True))
    return fine, coarse, usual[0]


def _usual(looks: Array, count: int) -> Array:
    """Rare looks are given more than their share, since roads and towns are rare.

    Each pixel draws a lot of its own, and no draw depends on another. So a slight change in the picture, such
    as another processor's rounding, makes only a slight change in the inks.
    """
    dice = np.random.default_rng(0)
    looks = looks + dice.normal(0, 0.5, looks.shape).astype(np.float32)  # a blank map has too few
    others = looks[:: len(looks) // 600]
    crowding = np.concatenate(
        [
            (1 / (1 + euclidean_distances(part, others, squared=True) / 600) ** 2).mean(1)
            for part in np.array_split(looks, 100)
        ]
    )
    chosen = looks[(dice.exponential(size=len(looks)) * crowding**0.8).argsort()[: 60 * count]]
    usual: Array = KMeans(count, init=chosen[:count], n_init=1, max_iter=12).fit(chosen).cluster_centers_
    return usual


def _sorted(looks: Array, inks: Array) -> Array:
    """The number of the nearest ink."""
    flat, half = looks.reshape(-1, inks.shape[1]), (inks**2).sum(1) / 2
    parts = [(part @ inks.T - half).argmax(1) for part in np.array_split(flat, len(flat) // 1000 + 1)]
    return np.concatenate(parts).astype(np.uint8).reshape(looks.shape[:-1])
