"""Putting a position into the model, and running it."""

import threading
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from hexfront.ai.compiling import WEIGHTS, load_kernel
from hexfront.ai.loading.forces import Forces
from hexfront.ai.loading.tables import Arrays
from hexfront.ai.model import kernel
from hexfront.ai.model.layout import model_type

_threads = threading.local()


def weights_for(offensive: Iterable[float], defensive: Iterable[float], *other_side: Iterable[float]) -> Any:
    """As the model takes them. Both sides have the same, unless the second's are given too."""
    rows = [tuple(each) for each in (offensive, defensive, *other_side)]
    return np.array([rows[:2], rows[-2:]], WEIGHTS)


def load(forces: Forces, *more: Arrays) -> Any:
    """This thread's model, good until the thread next loads one. The map is copied in only if it is new."""
    terrain, kept = forces.terrain, vars(_threads)
    if kept.get("scale") != terrain.scale:
        load_kernel(terrain.scale)
        kept.update(
            scale=terrain.scale, model=np.zeros(1, model_type(terrain.scale))[0], printed=None, posts=None
        )
    model = kept["model"]
    if model["ground_changed"]:
        kept["standing"] = None
    for name, arrays in (("printed", terrain.printed), ("standing", terrain.standing(forces.position))):
        if kept.get(name) is not arrays or kept["printed"] is not terrain.printed:
            put(model, arrays)
            kept[name] = arrays
    kept["survey"] = None
    for goal, course in enumerate(forces.briefing.courses.values(), len(terrain.places)):
        model["site"][goal], model["distance"][:, goal, : terrain.size] = course.end, course.times
        model["astray"][goal, : terrain.size] = course.astray
    for arrays in (forces.arrays, *more):
        # There are many posts, and playing forward leaves them as they were.
        loaded = kept.get("posts") is arrays
        put(
            model,
            {name: values for name, values in arrays.items() if not name.startswith("post_")}
            if loaded
            else arrays,
        )
        kept["posts"] = arrays if "post_hex" in arrays else kept.get("posts")
    return model


def put(model: Any, arrays: Arrays) -> None:
    for name, values in arrays.items():
        array = np.asarray(values)
        if array.ndim == 1:
            model[name][: len(array)] = array
        elif array.ndim:
            model[name][tuple(map(slice, array.shape))] = array
        else:
            model[name] = values


class Survey(NamedTuple):
    """What the model made of some `forces` in planning for them: how it read the position, and the orders."""

    forces: Forces
    arrays: Arrays

    @classmethod
    def of(cls, forces: Forces, model: Any) -> "Survey":
        names = model.dtype.names
        read = names[names.index("attacking") : names.index("spared")]
        orders = names[names.index("ordered") : names.index("given")]
        arrays = {name: _copied(model[name], forces.terrain.size + 1) for name in read}
        arrays |= {name: _copied(model[name], len(forces.groups)) for name in orders if name != "rate"}
        return cls(forces, arrays | {"surveyed": True})

    def load(self, *changes: Arrays) -> Any:
        """For a plan that skips the survey. Of all that it reads, such a plan alters only the `flow`."""
        if vars(_threads).get("survey") is not self:
            load(self.forces, self.arrays)
            _threads.survey, _threads.posts = self, None
        for arrays in ({"flow": self.arrays["flow"]}, *changes):
            put(_threads.model, arrays)
        return _threads.model


def _copied(field: Any, length: int) -> Any:
    return field[..., :length].copy() if field.ndim else field


def run(model: Any, weights: Any, moves: int, judged: bool = False) -> None:
    kernel.run(model, weights, moves, judged)
