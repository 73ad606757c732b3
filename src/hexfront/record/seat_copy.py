"""A seat's copy of an unfinished shared game: what it has seen, and nothing to play on from.

It is a zip. Its `manifest.json` has the `format`, the `scenario`, the `options`, the `seat` (null for a
spectator), and the `dice` with only their `commitment` and `contributions`. `view.json`, `log.json` and
`rolls.json` hold the seat's view, its log and each numbered roll.
"""

import msgspec

from hexfront.engine.match import Match
from hexfront.engine.view import log_of, view_of
from hexfront.files.archive import zipped
from hexfront.record.luck import rolls_seen
from hexfront.record.savefile import FORMAT
from hexfront.text.message import as_words


def dumps(match: Match, side: str | None) -> bytes:
    """With no `side`, an onlooker's."""
    parts = {
        "manifest.json": {
            "format": FORMAT,
            "scenario": match.scenario.id,
            "options": sorted(match.options),
            "seat": side,
            "dice": {"commitment": match.dice.commitment, "contributions": match.dice.contributions},
        },
        "view.json": view_of(match, side),
        "rolls.json": rolls_seen(match, side),
        # Without the entries' numbers, which count the enemy's hidden actions.
        "log.json": [
            {part: value for part, value in msgspec.structs.asdict(line).items() if part != "number"}
            for entry in match.entries()
            for line in log_of(entry, side)
        ],
    }
    return zipped({name: msgspec.json.format(as_words(part)) for name, part in parts.items()})
