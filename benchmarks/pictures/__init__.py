"""How much of a map, and of a set of counters, is read rightly from pictures that our own code has drawn.

Of our own pictures, the reader was tuned only on seeds below 100, the first three styles, and the maps of
East Prussia and the Ardennes. Keep it so, or these figures will flatter it.

Each map has 2,400 hexes, with names and numbers over the terrain, and is saved as JPEG. A scan is also
skewed and folded, and a photograph has perspective, blur and uneven light as well. Five examples of each
kind are drawn by lot. A hex counts only if all its terrain is right, and a hexside counts if it has a line
or was given one. Counters of 50 to 100 pixels are read front and back, with no help from their names.
"""

from collections.abc import Iterator

from benchmarks.rows import Row

MAPS = (
    ("three inks", "scan", 101),
    ("painted", "photograph", 102),
    ("bright", "scan", 103),
    ("survey", "module", 104),
    ("survey", "photograph", 105),
    ("winter", "scan", 106),
    ("winter", "photograph", 107),
    ("ardennes", "scan", 108),
)


def measure() -> Iterator[Row]:
    from benchmarks.pictures import counters, maps

    slowest = 0.0
    for style, damage, seed in MAPS:
        trial, name = maps.trial(style, damage, seed), f"{style.capitalize()}, {damage}"
        slowest = max(slowest, trial.seconds)
        yield Row(f"{name}: moving the grid's edges", trial.nudges, "clicks", 3, 3, "placing it by hand")
        yield Row(f"{name}: hexes right", trial.first[0], "%", 97, trial.plain, "calling all clear", True)
        yield Row(f"{name}: rivers and roads right", trial.first[1], "%", 90, 0, "not reading them", True)
        for what, target, after, before in zip(
            ("hexes", "rivers and roads"), (97, 90), trial.checked, trial.first, strict=True
        ):
            yield Row(
                f"{name}: {what} after {maps.CHECKS} checks", after, "%", target, before, "before them", True
            )
    yield Row(
        "Finding the grid and reading 2,400 hexes, processor time", slowest, "s", 60, 2400, "a second a hex"
    )
    for seed, layout in enumerate(counters.LAYOUTS, 101):
        yield Row(
            f"Counters, {layout}: ratings right",
            counters.share_read(layout, seed),
            "%",
            95,
            0,
            "not reading them",
            True,
        )
