"""The files that other games write out, and that here follow from the settings."""

import msgspec
from msgspec.structs import replace

from hexfront.aid.charts import read_charts
from hexfront.files.plain import Files, toml_text
from hexfront.games.classic.aid.rulebook import rules_of
from hexfront.games.classic.aid.settings import Classic, Phase, read_settings
from hexfront.games.classic.aid.table import legend

WEATHER, END = "weather", "end"
RULES = {
    "movement": "C2",
    "combat": "C6",
    "supply": "C14",
    "reinforcements": "C15",
    "replacements": "C16",
}


def derived_files(files: Files) -> dict[str, str]:
    settings = read_settings(files)
    corner = "Die" if settings.combat.dice == 1 else "Dice"
    chart = replace(read_charts(files)["crt"], corner=corner, notes=legend(settings))
    return {
        "sequence.toml": toml_text({"step": _steps(settings)}),
        "rules.toml": toml_text({"rule": msgspec.to_builtins(rules_of(settings))}),
        "charts.toml": toml_text({"crt": msgspec.to_builtins(chart)}),
        "referee.toml": toml_text({"sheet": ["crt"], "step": _at_steps(settings)}),
    }


def _at_steps(settings: Classic) -> dict[str, dict[str, list[str]]]:
    """The forms that the referee offers at each step, and the rules that it quotes."""
    further = {
        "movement": ["C4", "C5", *["C3"] * bool(settings.rail), *["C20"] * bool(settings.exit)],
        "combat": ["C7", "C8", "C9", "C10", "C11"],
    }
    steps = {
        id: {"forms": ["crt"] * (phase.does == "combat"), "rules": further.get(phase.does, [])}
        for id, phase in settings.phases.items()
    }
    rolled = any(weather.rolls for weather in settings.weather)
    return steps | {
        WEATHER: {"forms": ["weather"] * rolled},
        END: {"rules": ["C19", *["C21"] * bool(settings.sudden_death)]},
    }


def _steps(settings: Classic) -> list[dict[str, object]]:
    def step(id: str, phase: Phase) -> dict[str, object]:
        return {"id": id, "name": phase.title, "rule": RULES[phase.does], "only": phase.side}

    phases = [step(id, phase) for id, phase in settings.phases.items()]
    turn: dict[str, object] = {
        "id": "player-turn",
        "name": "Player turn",
        "rule": "C1",
        "sides": settings.order,
        "step": [*phases, {"id": END, "name": "End of the player turn", "rule": "C1"}],
    }
    weather: dict[str, object] = {"id": WEATHER, "name": "Weather", "rule": "C17"}
    return [weather, turn] if settings.weather else [turn]
