"""Wacht's own badges, markers, panels and overlays."""

from typing import Any

from msgspec.structs import replace

from hexfront.aid.timeline import Dated
from hexfront.board.paths import MP
from hexfront.engine.display import Badge, Marker, Overlay, Panel, Row
from hexfront.engine.play import Position
from hexfront.engine.state import Status
from hexfront.games.wacht.rules.base import formation_name, wacht
from hexfront.games.wacht.rules.combat.barrage import BARRAGE_HITS
from hexfront.games.wacht.rules.combat.designation import ATTACKS
from hexfront.games.wacht.rules.combat.facts import SHIFTS
from hexfront.games.wacht.rules.combat.gunnery import FIRED
from hexfront.games.wacht.rules.command import morning
from hexfront.games.wacht.rules.contact import HALTS, halting_flags
from hexfront.games.wacht.rules.engineers import work
from hexfront.games.wacht.rules.engineers.bridges import CHARGES
from hexfront.games.wacht.rules.ledgers import COMMITTED, COMPELLED, EXITED, FIELDWORKS, LEADING
from hexfront.games.wacht.rules.logistics import ammo, fuel, transport
from hexfront.games.wacht.rules.logistics.supply import supplies_garrison, supply_of
from hexfront.games.wacht.rules.movement.allowances import CROSSINGS
from hexfront.games.wacht.rules.roster import ARMY, CCB, CCR, GERMAN, SPECIAL_UNITS, VIELSALM, VON_DER_HEYDTE
from hexfront.games.wacht.rules.status import (
    BRIDGING,
    DEPLETED,
    DIGGING,
    DISGUISED,
    EXTENDED,
    FATIGUE,
    HELD,
    INACTIVE,
    ISOLATED,
    MODE,
    MOTORIZED,
    OUT_OF_BATTERY,
)
from hexfront.mechanics import panels
from hexfront.mechanics.combat.attack import ATTACKED
from hexfront.mechanics.ground import ends
from hexfront.mechanics.supply import OUT_OF_SUPPLY, is_supplied, trace

# The units that a dated rule is about. W54 dates three, which the value that it sets tells apart.
_ABOUT = {
    ("W41", ""): (VIELSALM,),
    ("W44", ""): (CCB, CCR),
    ("W54", ""): (VON_DER_HEYDTE,),
    **{("W54", name): (tag,) for name, tag in SPECIAL_UNITS.items()},
}
# The worst news comes first, for a page that has room for few.
_BADGES: dict[Status[Any], tuple[str, str]] = {
    FATIGUE: ("WH30", "bad"),
    ISOLATED: ("WH4", "bad"),
    OUT_OF_SUPPLY: ("WH29", "bad"),
    INACTIVE: ("W34", "bad"),
    HELD: ("W54", "bad"),
    DEPLETED: ("WH7", "bad"),
    EXTENDED: ("WH28", "info"),
    OUT_OF_BATTERY: ("WH20", "info"),
    MOTORIZED: ("WH36", "good"),
    DIGGING: ("WH26", "info"),
    BRIDGING: ("WH27", "info"),
    DISGUISED: ("W54c", "good"),
}
_DIMMING = (FATIGUE, INACTIVE, HELD, DEPLETED)
_LEDGERS = {COMPELLED: "W36", COMMITTED: "W18", ATTACKED: "W14", FIRED: "WH20"}


def badges(position: Position, unit: str, side: str | None) -> list[Badge]:
    def badge(name: str, rule: str, tone: str = "info", dims: bool = False) -> Badge:
        text = position.say(f"badge.{name}", fatigue=FATIGUE.get(state, unit))
        return Badge(text, position.reason(rule, f"meaning.{name}"), tone, dims)

    state, carried = position.state, position.state.units[unit].status
    found = [badge(s.name, *look, s in _DIMMING) for s, look in _BADGES.items() if s.name in carried]
    if MODE.name in carried:
        found.append(badge(MODE.get(state, unit), "WH16"))
    return found + [badge(ledger.name, rule) for ledger, rule in _LEDGERS.items() if ledger.get(state, unit)]


def formation_badges(position: Position, side: str) -> dict[str, list[Badge]]:
    return {
        formation: [
            Badge(position.say(f"fuel.{status}"), position.reason("W20", "meaning.short-of-fuel"), "bad")
        ]
        for formation, status in fuel.FUEL_STATUS.all(position.state).items()
        if position.scenario.formations[formation].side == side
    }


def markers(position: Position) -> list[Marker]:
    rules, state = wacht(position), position.state
    found = rules.bridges.markers(position)
    for side, works in FIELDWORKS.items():
        for hex, level in sorted(works.all(state).items()):
            title = position.say("fieldworks-title", side=side, level=level)
            found.append(Marker(position.say("fieldworks-marker", level=level), title, (hex,)))
    found += [Marker("▲", position.say("vantage-title"), (hex,)) for hex in sorted(rules.vantage)]
    found += work.markers(position)
    for bridge, side in sorted(CHARGES.all(state).items()):
        found.append(Marker("!", position.say("charges-title", side=side), ends(bridge)))
    most = rules.house.bottleneck_crossings
    for bridge, crossed in sorted(CROSSINGS.all(state).items()):
        title = position.say("bottleneck-title", crossed=crossed, most=most)
        found.append(Marker(str(crossed), title, ends(bridge), "bad" if crossed >= most else "info"))
    for hex, units in sorted(ATTACKS.all(state).items()):
        found.append(Marker("⚔", position.say("assault-title", units=units), (hex,), "bad"))
    for hex in sorted({*BARRAGE_HITS.all(state), *SHIFTS.all(state)}):
        hits, shifts = BARRAGE_HITS.get(state, hex), SHIFTS.get(state, hex)
        title = position.say("barrage-title", hits=hits, shifts=shifts)
        found.append(Marker(f"{hits}/{shifts}", title, (hex,), "bad"))
    return found


def all_panels(position: Position) -> list[Panel]:
    armies = wacht(position).roster.armies
    return [
        _day(position),
        panels.objectives(position),
        *(_logistics(position, side, army) for side in position.scenario.sides for army in armies[side]),
        panels.reinforcements(position),
        panels.dead_pile(position),
    ]


def _day(position: Position) -> Panel:
    state, parts = position.state, ("atmosphere", "ground")
    rows = [Row(position.say(f"weather-row.{part}"), str(morning.weather(position, part))) for part in parts]
    for side in position.scenario.sides:
        rows.append(Row(position.say("air-points-row", side=side), str(morning.AIR.get(state, side))))
        if active := sorted(x for x in LEADING.all(state).values() if position.counters[x].side == side):
            rows.append(Row(position.say("leaders-row", side=side), position.names(active), tuple(active)))
    if exited := position.in_box(GERMAN, EXITED):
        rows.append(Row(position.say("exited-row"), str(len(exited)), tuple(exited)))
    return Panel("day", position.say("day-panel"), tuple(rows), "W1")


def _logistics(position: Position, side: str, army: str) -> Panel:
    rules, state = wacht(position), position.state
    chain, value = rules.chain(position), ammo.adv(position, side, army)
    commands = [command for command in chain.commands[side] if chain.superior(command, ARMY) == army]
    units = [unit for command in commands for unit in chain.members[command] if state.units[unit].hex]
    rows = [
        Row(position.say("ammo-points-row"), str(ammo.AMMO_POINTS.get(state, army))),
        Row(position.say("adv-row"), position.say("no-adv-checks") if value is None else str(value)),
        Row(position.say("depleted-row"), str(sum(DEPLETED.get(position.state, unit) for unit in units))),
        Row(position.say("unsupplied-row"), str(sum(not is_supplied(position, unit) for unit in units))),
    ]
    if side == GERMAN:
        hauling = {task: ledger.get(state, army) for task, ledger in transport.HAULING.items()}
        paths = "extended" if transport.is_extended(position, army) else "normal"
        rows[:0] = [
            Row(position.say("fuel-points-row"), str(fuel.FUEL_POINTS.get(state, army))),
            Row(position.say("trucks-row"), position.say("hauling", **hauling)),
            Row(position.say("corps-paths-row"), position.say(f"path.{paths}")),
        ]
    for command in commands:
        if hex := state.units[rules.roster.hq[command]].hex:
            rows.append(Row(formation_name(position, command), _supply_notes(position, command), hex=hex))
    return Panel(
        f"logistics-{army}",
        formation_name(position, army),
        tuple(rows),
        "WH28",
        position.say("logistics-sheet"),
        side if position.fog else None,
    )


def _supply_notes(position: Position, command: str) -> str:
    roster, state = wacht(position).roster, position.state
    notes = [
        position.message(f"path.{s.name}")
        for s in (OUT_OF_SUPPLY, EXTENDED)
        if s.get(state, roster.hq[command])
    ]
    if command in roster.fuelled:
        notes.append(position.message("fuel-note", status=fuel.FUEL_STATUS.get(state, command)))
        if (points := fuel.FUEL_ALLOWANCE.get(state, command)) >= 0:
            notes.append(position.message("fuel-allowance-note", points=points))
        if (units := fuel.FUEL_UNITS.get(state, command)) >= 0:
            notes.append(position.message("fuel-units-note", units=units))
    return position.say("supply-notes" if notes else "hq-supplied", notes=notes)


def concerns(position: Position, dated: Dated) -> bool:
    about = _ABOUT.get((dated.rule, str(dated.values.get("special_unit", ""))), ())
    return not about or any(map(wacht(position).roster.tagged, about))


def overlays(position: Position, side: str) -> list[Overlay]:
    rules, net, hexes = wacht(position), supply_of(position, side), position.map.hexes
    units = position.on_map(side)
    halts = (halting_flags(position, side) & HALTS).nonzero()[0].tolist()
    near = {
        i
        for depot in net.depots.values()
        for i in (depot.field <= rules.house.unit_link * MP).nonzero()[0].tolist()
    }
    return [
        Overlay(
            "supply",
            position.say("supply-overlay"),
            position.say("supply-paths-legend"),
            tuple(hexes[i] for i in sorted(near)),
            tuple(path for path in dict.fromkeys(map(net.path, net.links)) if len(path) > 1),
            tuple(sorted({position.hex_of(unit) for unit in units if unit not in net.links})),
        ),
        Overlay(
            "halts",
            position.say("halts-overlay"),
            position.say("halts-legend"),
            tuple(hexes[i] for i in halts),
        ),
        *_places(position, side),
    ]


def _places(position: Position, side: str) -> list[Overlay]:
    """An empty place draws supply by road, and not through HQs (WH32a)."""
    if (hexes := wacht(position).house.victory.supply_range) is None:
        return []
    overlay = trace(position, side, hexes).overlay(position, side, (), "WH32a")
    title, legend = position.say("places-overlay"), position.say("places-legend")
    flagged = tuple(hex for hex in overlay.flagged if not supplies_garrison(position, side, hex))
    return [replace(overlay, id="places", title=title, legend=legend, flagged=flagged)]
