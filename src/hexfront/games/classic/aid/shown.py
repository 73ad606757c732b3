"""The rules that a reader is shown: those that can come up in this game."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfront.aid.charts import read_charts
from hexfront.aid.rulebook import Rule
from hexfront.files.plain import Files
from hexfront.files.sheets import read_csv, sheet_name
from hexfront.games.classic.aid.rulebook import EXCHANGE
from hexfront.games.classic.aid.settings import read_settings
from hexfront.games.classic.aid.table import result_of


def rules_in_use(rules: Iterable[Rule], files: Files) -> list[Rule]:
    """A folder for the referee lists no units, so it may have any."""
    settings, rows = read_settings(files), read_charts(files)["crt"].rows.values()
    results = [result_of(settings.combat, str(cell)) for row in rows for cell in row]
    harms = [harm for result in results for harm in (result.attacker, result.defender)]
    is_listed = sheet_name(files, "units.csv") in files
    units = [row for _, row in read_csv(files, "units.csv", ["id"])] if is_listed else []
    used = {
        "C3": settings.rail,
        "C10": any(harm.retreat for harm in harms),
        "C12": any(harm.dispersed for harm in harms),
        "C13": not units or any(unit.get("range", "") not in ("", "0", "1") for unit in units),
        "C14": settings.supply,
        "C15": not units or any(not unit.get("hex") for unit in units),
        "C16": settings.replacements,
        "C17": settings.weather,
        "C18": settings.night,
        "C20": settings.exit,
        "C21": settings.sudden_death,
    }
    unsaid = "" if any(result.exchange for result in results) else EXCHANGE
    return [replace(rule, text=rule.text.removesuffix(unsaid)) for rule in rules if used.get(rule.id, True)]
