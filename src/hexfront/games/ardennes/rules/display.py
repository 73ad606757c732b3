"""What the page shows of the Ardennes: badges, markers, ledgers and overlays."""

from msgspec.structs import replace

from hexfront.aid.timeline import Dated
from hexfront.engine.display import Badge, Marker, Overlay, Panel, Row
from hexfront.engine.play import Position
from hexfront.games.ardennes.aid import campaign
from hexfront.games.ardennes.rules import status, victory
from hexfront.games.ardennes.rules.base import ardennes, within
from hexfront.games.ardennes.rules.bridges import phase
from hexfront.games.ardennes.rules.combat.support import FIRED
from hexfront.games.ardennes.rules.logistics import reserves
from hexfront.games.ardennes.rules.logistics.air import INTERDICTED, WEATHER, air_points
from hexfront.games.ardennes.rules.logistics.supply import supply_of, taken
from hexfront.games.ardennes.rules.status import ALLIED, GERMAN
from hexfront.mechanics.combat.attack import ATTACKED
from hexfront.mechanics.ground import ends
from hexfront.mechanics.isolation import ISOLATED, meaning
from hexfront.mechanics.panels import dead_pile, reinforcements, score_rows
from hexfront.mechanics.supply import OUT_OF_SUPPLY
from hexfront.mechanics.zones import in_enemy_zone

_SUPPLY = (
    (ISOLATED, "ISO", "AH18", "bad"),
    (status.SHORT, "OOS", "A17a", "bad"),
    (OUT_OF_SUPPLY, "OOS", "AH18", "bad"),
)
_STATES = (
    (status.DISPERSED, "DIS", "AH16", "bad"),
    (status.MARCHING, "MAR", "AH8a", "info"),
    (status.TIRED, "TRD", "AH9", "bad"),
    (status.DUG_IN, "IP", "AH21", "good"),
    (status.RESERVE, "RES", "A22", "info"),
    (status.RESTRICTED, "RST", "A30b", "info"),
)
_ABOUT_FLAG = {
    "A12": status.PARADROP,
    "A18": status.INFILTRATOR,
    "A18b": status.INFILTRATOR,
    "A30": status.RESTRICTED.name,
    "A34": status.BRITISH,
}
_ABOUT_DIVISION = {
    "A25": "10-armored",
    "A26": "11-armored",
    "A28": "17-airborne",
    "A33": "4-armored",
    "A40": "560-vg",
}


def badges(position: Position, unit: str, side: str | None) -> list[Badge]:
    entries = position.state.units[unit].status
    shown = [row for row in _SUPPLY if row[0].name in entries][:1] + [
        row for row in _STATES if row[0].name in entries
    ]
    found = [
        Badge(text, position.reason(rule, f"badge.{entry.name}"), tone) for entry, text, rule, tone in shown
    ]
    if ISOLATED.get(position.state, unit):
        found[0] = replace(
            found[0], reason=position.reason("AH18", meaning(position, unit, found[0].reason.text))
        )
    if ATTACKED.get(position.state, unit):
        found.append(Badge("ATK", position.reason("AH10", "attacked-badge")))
    if FIRED.get(position.state, unit):
        found.append(Badge("FIR", position.reason("AH12", "fired-badge")))
    return found


def markers(position: Position) -> list[Marker]:
    rules, work = ardennes(position), phase.WORK.all(position.state)
    calendar = position.scenario.timeline.calendar
    found = [marker for marker in rules.bridges.markers(position) if "-".join(marker.hexes) not in work]
    for hexside, done in sorted(work.items()):
        progress = f"{done}/{phase.turns_needed(position, hexside)}"
        turn = phase.finishing_turn(position, hexside)
        due = f"{calendar.date(turn).day} {calendar.part(turn)}".rstrip()
        title = position.say("bridge-work-marker", bridge=rules.bridges.name(hexside))
        found.append(Marker(progress, title, ends(hexside), due=due))
    for hex, side in sorted(INTERDICTED.all(position.state).items()):
        found.append(Marker("AIR", position.say("interdicted-marker", side=side), (hex,), "bad"))
    return found


def panels(position: Position) -> list[Panel]:
    return [
        _brief(position),
        _points(position),
        *_replacements(position),
        reinforcements(position),
        *_reserves(position),
        dead_pile(position),
    ]


def _brief(position: Position) -> Panel:
    turn, die = position.state.turn, WEATHER.get(position.state, "die")
    air = ", ".join(
        position.say("side-air", side=side, points=air_points(position, side)) for side in (GERMAN, ALLIED)
    )
    rows = [Row(position.say("air-points-left"), air)]
    if die:
        rows.append(
            Row(position.say("weather-row"), campaign.weather(ardennes(position).tables, die)[0].capitalize())
        )
    in_force = position.scenario.timeline.in_force(turn)
    for dated in sorted(in_force, key=lambda dated: -dated.first):
        replaced = dated.rule == "A16" or (die and dated.rule.startswith("A13"))
        if not replaced and concerns(position, dated):
            rows.append(Row(dated.text, dated.rule, lit=dated.first == turn))
    return Panel("brief", position.say("brief-panel"), tuple(rows))


def concerns(position: Position, dated: Dated) -> bool:
    rules, rule = ardennes(position), dated.rule
    if rule in _ABOUT_FLAG:
        return bool(rules.flagged(_ABOUT_FLAG[rule]))
    if rule in _ABOUT_DIVISION:
        return _ABOUT_DIVISION[rule] in rules.divisions
    return rule != "A11" or "jdpz" in position.counters


def _points(position: Position) -> Panel:
    rules, points, (check, needed) = ardennes(position), victory.points(position), _next_check(position)
    rows = [
        Row(position.say("german-points"), str(points.total), lit=True),
        check,
        *score_rows(position, needed),
    ]
    if rules.far_bank:
        rows.append(Row(position.say("meuse-points", points=rules.house.meuse_points), str(points.meuse)))
        rows.append(Row(position.say("exit-points", points=rules.house.exit_points), str(points.exits)))
    if places := position.scenario.regions.get("delay"):
        rows.append(Row(position.say("delay-points", hexes=places), str(points.delay)))
    limit = rules.tables["losses"].number("more-than")
    rows.append(
        Row(
            position.say("allied-losses", lost=victory.allied_losses(position), limit=limit),
            str(points.losses),
        )
    )
    return Panel("objectives", position.say("points-panel"), tuple(rows), "AH23")


def _next_check(position: Position) -> tuple[Row, int]:
    """With the points that the Germans need, unless the check may leave the game undecided."""
    table, last = ardennes(position).tables["victory"], position.rules.last_turn(position)
    turn = next((int(row) for row in table.rows if position.state.turn <= int(row) <= last), None)
    if turn is None:
        needed = position.scenario.settings.points_to_win
        return Row(position.say("to-win-on", turn=last), str(needed)), needed
    allied, german = (table.number(turn, column) for column in table.columns)
    if german > allied + 1:
        terms = position.say("check-terms", play_on=allied + 1, win=german)
        return Row(position.say("check-on", turn=turn), terms), 0
    return Row(position.say("to-win-on", turn=turn), str(german)), german


def _replacements(position: Position) -> list[Panel]:
    """Under fog of war each side has its own."""
    table, title = ardennes(position).tables["replacements"], position.say("replacements-panel")

    def rows(side: str) -> tuple[Row, ...]:
        return tuple(
            Row(
                position.say(f"replacement-limit.{limit}", side=side),
                position.say("used-of", used=used, most=most),
            )
            for limit, used in taken(position, side).items()
            if (most := table.number(side, limit))
        )

    if position.fog and not position.state.result:
        return [Panel("replacements", title, rows(side), "A14", keeper=side) for side in (GERMAN, ALLIED)]
    return [Panel("replacements", title, rows(GERMAN) + rows(ALLIED), "A14")]


def _reserves(position: Position) -> list[Panel]:
    boxes = {
        position.say("german-reserve"): reserves.german_reserve(position),
        position.say("allied-reserve"): reserves.frozen(position, status.RESERVE),
        position.say("restricted-box"): reserves.frozen(position, status.RESTRICTED),
        position.say("withdrawn-box"): position.in_box(ALLIED, status.WITHDRAWN),
        position.say("exited-box"): position.in_box(GERMAN, status.EXITED),
    }
    rows = tuple(Row(label, str(len(units)), tuple(units)) for label, units in boxes.items() if units)
    return [Panel("reserves", position.say("reserves-panel"), rows, "A22")] if rows else []


def _supply(position: Position, side: str) -> Overlay:
    """Each army has lines of its own (A43a)."""
    rules, units = ardennes(position), position.on_map(side)
    hexes = {
        army: sorted({position.hex_of(unit) for unit in units if rules.army(unit) == army})
        for army, its_side in status.ARMIES.items()
        if its_side == side
    }
    first, *others = (
        supply_of(position, army).overlay(position, side, held, "AH17")
        for number, (army, held) in enumerate(hexes.items())
        if held or not number
    )
    for other in others:
        area = tuple(sorted({*first.area, *other.area}))
        lines, flagged = (
            dict.fromkeys(first.lines + other.lines),
            dict.fromkeys(first.flagged + other.flagged),
        )
        first = replace(first, area=area, lines=tuple(lines), flagged=tuple(flagged))
    return first


def overlays(position: Position, side: str) -> list[Overlay]:
    rules, board, units = ardennes(position), position.map, position.on_map(side)
    guns = {(position.hex_of(unit), position.counters[unit].range) for unit in units if unit in rules.guns}
    covered = tuple(sorted({hex for gun in guns for hex in within(board, *gun)}))
    return [
        _supply(position, side),
        Overlay("guns", position.say("guns-overlay"), position.say("guns-legend"), covered),
        Overlay(
            "zones",
            position.say("zones-overlay"),
            position.say("zones-legend"),
            tuple(hex for hex in board.hexes if in_enemy_zone(position, side, hex)),
        ),
    ]
