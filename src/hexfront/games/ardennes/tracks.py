"""The weather, the air war, the replacements and the campaign's turning points, as numbers."""

from hexfront.games.ardennes.aid.campaign import LIMITS
from hexfront.games.ardennes.rules.logistics import air, reserves, supply
from hexfront.games.ardennes.rules.victory import DELAY, EXTENDED
from hexfront.mechanics.tracks import Track
from hexfront.scenario.scenario import Scenario


def tracks(scenario: Scenario) -> list[Track]:
    sides = scenario.sides
    return [
        Track(air.WEATHER, ["die"]),
        Track(air.FLOWN, sides),
        Track(supply.COUNTS, [f"{side}-{limit}" for side in sides for limit in LIMITS]),
        Track(reserves.MILESTONES, (reserves.MEUSE, reserves.RELIEVED, reserves.PUT_OFF, EXTENDED)),
        Track(DELAY, sides[:1]),
        Track(air.INTERDICTED, scenario.map.hexes, sides),
    ]
