"""Classic rules: the skeleton that most hex wargames share, configured by the scenario's folder."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import ClassVar

from hexfront.aid.rulebook import Rule
from hexfront.files.plain import Files
from hexfront.scenario.registry import GameBox


@dataclass(frozen=True)
class ClassicBox(GameBox):
    """`written` is the classic.toml that it is fitted to, if any. What reads that is imported when needed."""

    written: str | None = None

    configured_by: ClassVar[str] = "classic.toml"
    terrain_rules: ClassVar[tuple[str, str]] = ("C2", "C8")

    def fitted(self, files: Files) -> GameBox:
        return _fitted(files[self.configured_by]) if self.configured_by in files else self

    def shown_rules(self, rules: Iterable[Rule], files: Files) -> list[Rule]:
        from hexfront.games.classic.aid.shown import rules_in_use

        return list(rules) if self.written is None else rules_in_use(rules, files)

    def data(self) -> Files:
        return self._data

    @cached_property
    def _data(self) -> Files:
        from hexfront.games.classic.aid.derived import derived_files

        usual = super().data()
        own = {} if self.written is None else {self.configured_by: self.written}
        return {**usual, **derived_files({**usual, **own})}


@lru_cache(maxsize=32)
def _fitted(written: str) -> GameBox:
    from hexfront.games.classic.aid.settings import FILE, read_settings

    return replace(GAME, sides=read_settings({FILE: written}).sides, written=written)


GAME = ClassicBox("classic", "Classic rules", {"red": "Red", "blue": "Blue"}, __name__)
