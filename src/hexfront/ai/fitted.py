"""The numbers that self-play has fitted for a game, from a file beside its staff."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hexfront.ai.loading.running import weights_for
from hexfront.ai.model.weights import Weights
from hexfront.ai.staff import Numbers
from hexfront.scenario.scenario import Scenario

_FORECAST = (1.0, 0.5, -0.5, -0.5, 3.5, -3.5, 0.7, 0.7, -2.0, -1.0)


class Fitted(NamedTuple):
    """`forecast` multiplies the features of a place, to give the log odds that the first side scores it."""

    weights: Any
    forecast: Numbers

    def chances(self, features: Numbers) -> Numbers:
        return np.asarray(1 / (1 + np.exp(-features @ self.forecast)))


def file_for(scenario: Scenario) -> Path:
    """The game's `weights.toml`, unless a scenario that plays quite differently has a file by its own id."""
    folder = scenario.game.folder / "ai"
    return next((file for file in folder.glob("*.toml") if file.stem == scenario.id), folder / "weights.toml")


def read_fitted(scenario: Scenario) -> Fitted:
    """A game that has not been fitted is played by the defaults."""
    file = file_for(scenario)
    data = tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
    postures = (Weights(**data.get(posture, {})) for posture in ("offensive", "defensive"))
    return Fitted(
        weights_for(*postures),
        np.array(data.get("forecast", _FORECAST)),
    )
