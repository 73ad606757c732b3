"""How the built-in units are rated, and what has been checked, from the files in ratings/."""

import itertools
from collections.abc import Iterator

from hexfront.scenario.registry import find_game
from tools import ratings
from tools.reference.markdown import doc, table


def page() -> Iterator[str]:
    yield "# Ratings and sources"
    yield "The formula that rates our units, its constants, and what has been compared with a history."
    yield "## The formula"
    yield doc(ratings.rate)
    for game in ratings.GAMES:
        constants = (ratings.ROOT / f"ratings/{game}.toml").read_text("utf-8")
        yield f"### {find_game(game).title}"
        yield f"[{game}.csv](../../ratings/{game}.csv) has each unit's elements, strength and quality."
        yield f"```toml\n{constants.strip()}\n```"
    yield "## What has been checked"
    yield "All of this is model-compiled. A row covers only what it names."
    sources = ratings.read_rows(ratings.ROOT / "ratings/sources.csv")
    for part, rows in itertools.groupby(sources, lambda row: row["part"]):
        yield f"### {part}"
        yield table(("About", "Compared", "Source"), [(r["about"], r["compared"], r["source"]) for r in rows])
