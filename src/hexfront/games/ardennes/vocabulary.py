"""What the rules of the Ardennes look for by name in a scenario's files."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hexfront.files.problems import advise, complain
from hexfront.games.ardennes.aid.campaign import LIMITS
from hexfront.scenario.vocabulary import Reference, Vocabulary

if TYPE_CHECKING:
    from hexfront.scenario.scenario import Scenario

_FORMATIONS = (
    *("560-vg", "panzer-lehr", "9-armored", "28-infantry", "82-airborne", "101-airborne"),
    *("10-armored", "11-armored", "17-airborne", "4-armored"),
)


def _victory_checks(scenario: Scenario) -> list[int]:
    turns = range(1, scenario.timeline.calendar.turns + 1)
    played = {turn: scenario.sequence.of_turn(scenario.timeline.values_on(turn)) for turn in turns}
    return [turn for turn in turns if any(segment.step.id == "victory" for segment in played[turn])]


def _audit(scenario: Scenario) -> None:
    rows = scenario.charts["victory"].rows
    if wrong := [t for t in _victory_checks(scenario) if str(t) not in rows and t >= scenario.first_turn]:
        complain(
            f"timeline.toml: victory is checked on turn {wrong[0]}, "
            f"but the victory chart has only turns {', '.join(rows)}"
        )
    for id in scenario.formations:
        meant = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", id.replace("_", "-")).replace("armoured", "armored")
        if meant in _FORMATIONS and meant not in scenario.formations:
            advise(f"The rules for {meant} do not apply to the formation {id}: they know it by that id")


def _settings() -> dict[str, type]:
    from hexfront.games.ardennes.rules.base import House  # The rules bring in NumPy.

    return {"house.toml": House}


VOCABULARY = Vocabulary(
    columns=("flags",),
    mobilities=("foot", "mech"),
    regions=("drop-zone", "far-bank", "exits", "blown", "delay"),
    tallies=("allied-lost", *(f"{side}-{limit}" for side in ("german", "allied") for limit in LIMITS)),
    scoring_regions=("far-bank", "exits", "delay"),
    files=(),
    references=(
        Reference("house.toml", "isolation.shelter.*", "terrain", complain),
        *(Reference("house.toml", f"{key}.#", "mobility", complain) for key in ("march_factor", "advance")),
        *(
            Reference("house.toml", f"{key}.#", "hexside feature", complain)
            for key in ("repair_turns", "build_turns")
        ),
    ),
    has_target=lambda scenario: scenario.turns not in _victory_checks(scenario),
    settings=_settings,
    audit=_audit,
)
