"""The home page's list of scenarios, read without their maps, which would take seconds."""

from functools import cache
from pathlib import Path

import msgspec

from hexfront.aid.house import read_victory
from hexfront.aid.timeline import read_timeline
from hexfront.engine.handicap import handicap_option, option_words
from hexfront.files.plain import Files, read_folder, read_toml
from hexfront.files.sheets import read_csv
from hexfront.scenario.registry import GameBox, games
from hexfront.scenario.scenario import Settings
from hexfront.session.seats.computers import COMPUTERS


class Listing(msgspec.Struct, frozen=True):
    id: str
    game: str
    title: str
    summary: str
    sides: dict[str, str]
    turns: int
    units: int
    options: dict[str, str]


class Catalogue(msgspec.Struct, frozen=True):
    scenarios: list[Listing]
    opponents: dict[str, str]


@cache
def catalogue() -> Catalogue:
    """The smallest scenario first, with the rest of its game after it."""
    found = [
        _listing(game, folder) for game in games().values() for folder in game.scenario_folders().values()
    ]
    found.sort(key=lambda listing: listing.units)
    titles = [listing.game for listing in found]
    return Catalogue(sorted(found, key=lambda listing: titles.index(listing.game)), COMPUTERS)


def _listing(game: GameBox, folder: Path) -> Listing:
    game = game.fitted(own := read_folder(folder))
    files = {**game.data(), **own}
    settings = read_toml(files, "scenario.toml", Settings)
    return Listing(
        id=settings.id,
        game=game.title,
        title=settings.title,
        summary=settings.summary,
        sides=game.sides,
        turns=(settings.turns or read_timeline(files).calendar.turns) - settings.first_turn + 1,
        units=sum(1 for _ in read_csv(files, "units.csv", ["id"])),
        options=offered_options(game, files, settings.points_to_win),
    )


def offered_options(game: GameBox, files: Files, target: int) -> dict[str, str]:
    """The optional rules, and the handicaps that are less than the scenario's `target`, if it has one."""
    options = dict(game.part("rules").RULES.options)
    victory = game.optional("aid.settings", "read_victory", read_victory)(files)
    sizes = [points for points in victory.handicaps if points < target or not target]
    handicaps = [handicap_option(side, points) for side in game.sides for points in sizes]
    return options | {option: option_words(game, options, option) for option in handicaps}
