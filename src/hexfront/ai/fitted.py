"""The numbers that self-play has fitted for a game, from the `weights.toml` beside its staff."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hexfront.ai.loading.running import weights_for
from hexfront.ai.model.weights import Weights
from hexfront.ai.staff import Numbers

FILE = Path("ai", "weights.toml")
_FORECAST = (1.0, 0.5, -0.5, -0.5, 3.5, -3.5, 0.7, 0.7, -2.0, -1.0)


class Fitted(NamedTuple):
    """`forecast` multiplies the features of a place, to give the log odds that the first side scores it."""

    weights: Any
    forecast: Numbers

    def chances(self, features: Numbers) -> Numbers:
        return np.asarray(1 / (1 + np.exp(-features @ self.forecast)))


def read_fitted(folder: Path) -> Fitted:
    """A game that has not been fitted is played by the defaults."""
    data = tomllib.loads((folder / FILE).read_text("utf-8")) if (folder / FILE).exists() else {}
    postures = (Weights(**data.get(posture, {})) for posture in ("offensive", "defensive"))
    return Fitted(
        weights_for(*postures),
        np.array(data.get("forecast", _FORECAST)),
    )
