"""Putting a position into the model, and running it."""

import threading
from collections.abc import Iterable
from typing import Any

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
    for name, arrays in (("printed", terrain.printed), ("standing", terrain.standing(forces.position))):
        if kept.get(name) is not arrays or kept["printed"] is not terrain.printed:
            put(model, arrays)
            kept[name] = arrays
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


def survey_in(model: Any, size: int) -> Arrays:
    """What a model that has just planned made of the position. Loaded again, it spares the next survey."""
    names = model.dtype.names
    read = (*names[names.index("attacking") : names.index("spared")], "order", "goal", "daring", "care")
    # No array is cut short of its last group, however small the map.
    room = slice(max(size + 1, model["groups"]))
    found = {name: model[name][..., room].copy() if model[name].ndim else model[name] for name in read}
    return found | {"surveyed": True}


def run(model: Any, weights: Any, moves: int, judged: bool = False) -> None:
    kernel.run(model, weights, moves, judged)
