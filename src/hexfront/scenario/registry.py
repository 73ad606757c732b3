"""The installed games: ours, and those found through the `hexfront.games` entry point."""

import importlib
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import ClassVar, TypeVar

from hexfront.aid.rulebook import Rule
from hexfront.errors import HexfrontError, unknown
from hexfront.files.plain import Files, read_folder
from hexfront.text.message import Text

T = TypeVar("T")
GROUP = "hexfront.games"


@dataclass(frozen=True)
class GameBox:
    """What a game's package offers. Its parts are loaded only when needed.

    The package holds `data/` (rules, sequence, timeline, charts); a game that is played on the board adds
    `rules` and `scenarios/`. It may have `text/`, `aid`, `ai`, `vocabulary` and `maps/`.
    `sides` lists the attacker first.
    """

    id: str
    title: str
    sides: dict[str, str]
    package: str

    configured_by: ClassVar[str] = ""
    """The file, if any, in which each scenario folder gives the sides and the rules."""
    terrain_rules: ClassVar[tuple[str, str] | None] = None
    """The rules of movement and of combat, where a line of terrain.toml need not name them."""

    def fitted(self, files: Files) -> "GameBox":
        """With the sides and the `data` that a folder's own settings give."""
        return self

    @property
    def folder(self) -> Path:
        return Path(importlib.import_module(self.package).__path__[0])

    @cached_property
    def text(self) -> Text:
        return Text(self.folder / "text", side=self.sides.__getitem__)

    def data(self) -> Files:
        return _data(self.folder)

    def part(self, name: str) -> ModuleType:
        return importlib.import_module(f"{self.package}.{name}")

    def optional(self, part: str, name: str, default: T) -> T:
        """What a part exports as `name`, in a game that may do without either."""
        try:
            module = self.part(part)
        except ModuleNotFoundError as error:
            if not f"{self.package}.{part}.".startswith(f"{error.name}."):
                raise
            return default
        return getattr(module, name, default)

    def shown_rules(self, rules: Iterable[Rule], files: Files) -> list[Rule]:
        """A game that its folder configures leaves out those that the folder has no use for."""
        return list(rules)

    def map_folders(self) -> dict[str, Path]:
        return {path.parent.name: path.parent for path in self.folder.glob("maps/*/map.toml")}

    def scenario_folders(self) -> dict[str, Path]:
        return dict(_scenario_folders(self.folder))


@cache
def _scenario_folders(folder: Path) -> list[tuple[str, Path]]:
    return sorted((path.parent.name, path.parent) for path in folder.glob("scenarios/*/scenario.toml"))


@cache
def _data(folder: Path) -> Files:
    return read_folder(folder / "data")


@cache
def games() -> dict[str, GameBox]:
    """Another package's game that will not load, or takes an id of ours, must not stop the rest."""
    boxes: dict[str, GameBox] = {}
    ours = [
        EntryPoint(path.parent.name, f"{GROUP}.{path.parent.name}:GAME", GROUP)
        for path in Path(__file__).parent.parent.glob("games/*/__init__.py")
    ]
    # An editable install of an earlier release goes on listing ours.
    for point in (*ours, *(each for each in entry_points(group=GROUP) if not each.module.startswith(GROUP))):
        try:
            boxes[point.name] = _checked(point.load(), point.name, boxes)
        except Exception as error:
            print(f"hexfront: the game {point.value} is left out: {error}", file=sys.stderr)
    return dict(sorted(boxes.items()))


def _checked(box: object, name: str, others: dict[str, GameBox]) -> GameBox:
    if not isinstance(box, GameBox) or box.id != name or len(box.sides) != 2:
        raise HexfrontError(f"it must be a GameBox with the id {name!r} and two sides")
    taken = {id for other in others.values() for id in other.scenario_folders()}
    if twice := {name} & others.keys() or taken & box.scenario_folders().keys():
        raise HexfrontError(f"another game has the id {min(twice)!r}")
    return box


def find_game(id: str) -> GameBox:
    if id not in games():
        raise unknown("game", id, games())
    return games()[id]
