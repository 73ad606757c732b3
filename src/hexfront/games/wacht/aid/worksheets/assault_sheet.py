"""The worksheet for a ground assault, from the units to the two rolls."""

from itertools import chain
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexfront.aid.books import Desk, Form, about
from hexfront.aid.inputs import Input, choice, choices, die, flag, number, text, units
from hexfront.aid.labels import BadInput, written
from hexfront.aid.procedure import Answer, Chance
from hexfront.aid.rulebook import Reason
from hexfront.aid.worksheet import Layout, Part, Working
from hexfront.games.wacht.aid import supply_books
from hexfront.games.wacht.aid.assault import PERCENTILE, suffered
from hexfront.games.wacht.aid.assault_procedures import STATUSES, label, suffers
from hexfront.games.wacht.aid.combat import modifier, outcome, reckoning, shifts
from hexfront.games.wacht.aid.combat.charts import TERRAIN
from hexfront.games.wacht.aid.combat.facts import Assault, Force, Unit
from hexfront.games.wacht.aid.combat.figures import figures
from hexfront.games.wacht.aid.logistics import DIE
from hexfront.games.wacht.aid.worksheets import questions
from hexfront.games.wacht.aid.worksheets import units as rows
from hexfront.games.wacht.aid.worksheets.units import Row, known_flag
from hexfront.games.wacht.aid.worksheets.walk import Fight, Stack


class _Try(NamedTuple):
    """The names of the inputs for one engineer's try at a bridge."""

    blow: str
    charges: str
    die: str


WHO = ("attacker", "defender")
MOST_UNITS = 24
_MOST_STACKS = 6
_ATTACK_MODES = ("tactical", "prepared-assault", "exploit")
_DEFENCE_MODES = ("tactical", "combat-reserve", "exploit", "strategic")
_CROSSINGS = ("none", "stream", "bridge", "river")
_LEADS = tuple(f"{who}_{lead}" for who in WHO for lead in ("lead", "lead_armour"))
_ROLLS = ("attacker_roll", "defender_roll")
_TRIES = [
    _Try(f"blow{nth}", f"charges{nth}", f"bridge_die{nth}")
    for nth in ("", *(f"_{n}" for n in range(2, _MOST_STACKS + 1)))
]
_PARTS = {
    "attackers": ("mode", "attackers"),
    "defenders": ("defenders",),
    "hex": ("terrain", "fieldworks", "vantage", "hex"),
    "bridge": tuple(chain(*_TRIES)),
    "shifts": (
        *("barrage_on_defenders", "barrage_on_attackers", "other_enemy_hexes"),
        *("attackers_leader", "defenders_leader", "night", "deep_mud", "defenders_adv_zero", "line"),
    ),
    "modifier": ("attackers_reserves", "defenders_reserves", *_LEADS),
    "by-hand": ("shift", "modifier"),
    "dice": _ROLLS,
}
_CONDITIONS = (
    *("unsupplied", "extended", "overstacked", "fresh", "entrenched", "fatigue"),
    *("mode", "next_door", "crossing", "terrain", "fuel"),
)


def _units(desk: Desk, who: str, side: str) -> Input:
    fields = [
        number("strength", label(f"unit.{who}-strength"), 0, 99),
        rows.STEPS,
        number("proficiency", label("unit.proficiency"), 0, 9, 5),
        rows.ARMOUR,
        number("anti_tank", label("unit.anti-tank"), 0, 9, 0),
        rows.KIND,
        rows.MECH,
        flag("company", label("unit.company")),
        flag("green", label("unit.green")),
        rows.NAME,
        text("regiment", label("unit.regiment"), high=80, optional=True),
        rows.FORMATION,
        *rows.supply_fields(desk),
        flag("overstacked", label("unit.overstacked")),
        known_flag("fresh", label("unit.fresh")),
        rows.FATIGUE,
    ]
    if who == "attacker":
        fields += [
            flag("entrenched", label("unit.entrenched")),
            number("stack", label("unit.stack"), 1, _MOST_STACKS, 1),
            choice("crossing", label("unit.crossing"), label.each("crossing", _CROSSINGS), "none"),
            choice("terrain", label("unit.terrain"), label.each("from", ("other", "marsh", "town")), "other"),
            *[choice("fuel", label("unit.fuel"), STATUSES, optional=True)] * (side == "german"),
        ]
    else:
        fields += [
            *[flag("4th_infantry", label("unit.4th-infantry"))] * bool(_opening(desk)),
            rows.army_field(desk, side),
            choice("mode", label("unit.mode"), label.each("mode", _DEFENCE_MODES), "tactical"),
            number("next_door", label("unit.next-door"), 0, 3, 0),
        ]
    return units(f"{who}s", label(f"part.{who}s"), MOST_UNITS, fields)


def may_demolish(desk: Desk, side: str | None) -> bool:
    """The aid leaves one turn in doubt: 17 AM, the last before its column allows the US to."""
    turns = (desk.turn, desk.turn + 1)
    return side != "allied" or any(desk.tables.timeline.values_on(turn)["us_may_demolish"] for turn in turns)


def _opening(desk: Desk) -> int:
    return shifts.opening(desk.tables, desk.turn, desk.side or "")


def _inputs(desk: Desk) -> dict[str, Input]:
    mode = (
        "exploit" if desk.step != "assault" else "prepared-assault" if desk.values["predawn"] else "tactical"
    )
    most = figures(desk.tables)
    inputs = [
        choice("mode", label("attackers-mode"), label.each("attack-mode", _ATTACK_MODES), mode),
        _units(desk, "attacker", desk.side or ""),
        _units(desk, "defender", rows.other_side(desk.side)),
        choices("terrain", label("fact.terrain"), TERRAIN),
        number("fieldworks", label("fact.fieldworks"), 0, 3, 0),
        flag("vantage", label("fact.vantage")),
        text("hex", label("hex-name"), high=80, optional=True),
        number("other_enemy_hexes", label("fact.other_enemy_hexes"), 0, 17, 0),
        *(known_flag(name, label(f"fact.{name}")) for name in ("night", "deep_mud", "defenders_adv_zero")),
        text("line", label("defenders-line"), optional=True),
        *(text(name, label(f"lead.{name}"), optional=True) for name in _LEADS),
        number("shift", label("more-shifts"), -20, 20, 0),
        number("modifier", label("more-modifier"), -99, 99, 0),
        die(PERCENTILE, "attacker_roll", label("attacker-roll")),
        die(PERCENTILE, "defender_roll", label("defender-roll")),
    ]
    for each in _TRIES:
        inputs += [
            text(each.blow, label("blow" if each is _TRIES[0] else "blow-next"), optional=True),
            flag(each.charges, label("charges")),
            replace(die(DIE, each.die, label("bridge-die")), optional=True),
        ]
    for who in ("attackers", "defenders"):
        barrage = f"barrage_on_{who}"
        inputs += [
            number(barrage, label(f"fact.{barrage}"), 0, most.shift["most-barrage"], optional=True),
            number(f"{who}_reserves", label(f"reserves.{who}"), 0, most.modifier["most-reserves"], 0),
            *[flag(f"{who}_leader", label(f"fact.{who}_leader"))] * desk.values["leaders"],
        ]
    return {item.name: item for item in inputs}


class Sheet:
    """A worksheet as it has been filled in, with what the record adds to it."""

    def __init__(self, desk: Desk, given: dict[str, Any]) -> None:
        self.desk, self.tables, inputs = desk, desk.tables, _inputs(desk)
        self.side = {"attacker": desk.side or "", "defender": rows.other_side(desk.side)}
        self.rows: dict[str, list[Row]] = {}
        self.filled: dict[str, Any] = {"night": desk.values["night"], "deep_mud": supply_books.is_mud(desk)}
        for who in WHO:
            self.rows[who], self.filled[f"{who}s"] = rows.read_units(
                desk, inputs[f"{who}s"], given[f"{who}s"]
            )
            hex = given["hex"] if who == "defender" else None
            fallen = map(desk.number, rows.barrage_keys(desk, self.side[who], self.rows[who], hex))
            self.filled[f"barrage_on_{who}s"] = max(fallen, default=0)
        armies = [row["army"] for row in self.rows["defender"]]
        self.filled["defenders_adv_zero"] = rows.lowest_adv(desk, self.side["defender"], armies) == 0
        self.values = given | rows.filled_in(given, self.filled)
        self.units = {who: [self._unit(who, row) for row in self.rows[who]] for who in WHO}
        self._check_attackers()
        self.bridges: dict[str, list[str]] = {}
        """For each try that is on offer, the attacking hexes whose bridges are still untried."""
        self.tries: list[_Try] = []
        self.blown: list[str] = []
        self.bridge_reasons: list[Reason] = []
        if may_demolish(desk, self.side["defender"]):
            self._try_bridges()

    def _unit(self, who: str, row: Row) -> Unit:
        printed = ("id", "strength", "kind", "steps", "proficiency", "armour", "anti_tank", "mech", "green")
        marks = ("unsupplied", "extended", "overstacked", "fresh")
        states: Row = {name: bool(row.get(name)) for name in marks}
        unit = Unit(
            **{name: row[name] for name in printed},
            **states,
            name=rows.called(who, row["id"]),
            battalion=not row["company"],
            formation=(row["formation"] or "").casefold(),
            regiment=(row["regiment"] or (row["id"] if row.get("next_door") else "")).casefold(),
            mode=row.get("mode", self.values["mode"]),
            fatigue=row["fatigue"],
        )
        if who == "defender":
            return unit
        crossing = "" if row["crossing"] == "none" else row["crossing"]
        return replace(unit, stack=str(row["stack"]), terrain=frozenset([row["terrain"]]), crossing=crossing)

    def _check_attackers(self) -> None:
        attackers, desk = self.units["attacker"], self.desk
        several = len({unit.stack for unit in attackers}) > 1
        desk.limit(several and self.values["mode"] != "prepared-assault", "W32", "aid-one-hex-attacks")
        for unit in attackers:
            desk.bar(outcome.why_no_attack(self.tables, unit))

    def _try_bridges(self) -> None:
        """As on the board, each engineer has one try, the strongest first, and so has each bridge."""
        engineers = sorted(filter(outcome.may_blow_bridge, self.units["defender"]), key=lambda u: -u.steps)
        untried = sorted({unit.stack for unit in self.units["attacker"] if unit.crossing == "bridge"})
        for each, engineer in zip(_TRIES, engineers, strict=False):
            if untried:
                self.bridges[each.blow] = untried
            if (stack := self.values[each.blow]) not in untried:
                break
            untried = [other for other in untried if other != stack]
            self.tries.append(each)
            self.bridge_reasons += self._try_bridge(each, engineer.steps)
        early = self.side["defender"] == "allied" and not self.desk.values["us_may_demolish"]
        self.desk.limit(early and bool(self.tries), "W48a", "books-early-demolition")

    def _try_bridge(self, names: _Try, steps: int) -> list[Reason]:
        """Once its die is known, a bridge that is blown changes the attackers."""
        attackers, tables = self.units["attacker"], self.tables
        stack, charges, rolled = (self.values[name] for name in names)
        highest, reasons = outcome.bridge_number(tables, steps, self.values["night"], charges)
        if len(self.bridges[_TRIES[0].blow]) > 1:
            reasons.insert(0, tables.reason("W48b", "sheet-which-bridge", stack=stack))
        if rolled is None:
            return [*reasons, tables.reason("W48b", "sheet-if-bridge-stands")]
        if rolled > highest:
            return [*reasons, tables.reason("W48b", "aid-bridge-stands")]
        self.blown.append(stack)
        cut = [unit.id for unit in attackers if unit.stack == stack and unit.crossing == "bridge"]
        attackers = [replace(unit, crossing="river") if unit.id in cut else unit for unit in attackers]
        stopped = [unit for unit in attackers if unit.id in cut and not outcome.may_cross(unit)]
        self.units["attacker"] = [unit for unit in attackers if unit not in stopped]
        reasons.append(tables.reason("W48b", "aid-bridge-destroyed"))
        if stopped:
            reasons.append(tables.reason("W48b", "sheet-cut-off", units=[unit.name for unit in stopped]))
            # These were counted on the map, which the worksheet cannot see.
            counted = ("other_enemy_hexes", "attackers_reserves", "barrage_on_attackers")
            if self.units["attacker"] and any(self.values[name] for name in counted):
                reasons.append(tables.reason("W48b", "sheet-count-again"))
        return reasons

    def is_entrenched(self, who: str) -> bool:
        if who == "attacker":
            return all(row["entrenched"] for row in self.rows[who])
        return bool(self.values["fieldworks"] >= figures(self.tables).entrenched)

    def force(self, who: str) -> Force:
        values = self.values
        return Force(
            tuple(self.units[who]),
            lead=values[f"{who}_lead"] or "",
            lead_armour=values[f"{who}_lead_armour"] or "",
            leader=values.get(f"{who}s_leader", False),
            reserves=values[f"{who}s_reserves"],
            barrage=values[f"barrage_on_{who}s"],
        )

    def assault(self) -> Assault:
        plain = ("fieldworks", "vantage", "night", "deep_mud", "other_enemy_hexes", "defenders_adv_zero")
        defenders = list(zip(self.units["defender"], self.rows["defender"], strict=True))
        beside = {
            u.regiment: row["next_door"] for u, row in sorted(defenders, key=lambda d: d[1]["next_door"])
        }
        return Assault(
            self.force("attacker"),
            self.force("defender"),
            **{name: self.values[name] for name in (*plain, "shift", "modifier")},
            terrain=frozenset(self.values["terrain"]),
            next_door=tuple(regiment for regiment, count in beside.items() for _ in range(count)),
            line=self.values["line"] or "",
            opening=_opening(self.desk),
            against_4th_infantry=any(row.get("4th_infantry") for _, row in defenders),
        )


def _work(desk: Desk, /, **given: Any) -> Working:
    sheet, tables = Sheet(desk, given), desk.tables
    working = Working(filled=sheet.filled, shown=[*_ROLLS], reasons=sheet.bridge_reasons)
    for name, stacks in sheet.bridges.items():
        what = "blow-from" if len(sheet.bridges[_TRIES[0].blow]) > 1 else "blow-it"
        working.options[name] = [(stack, label(what, stack=stack)) for stack in stacks]
    working.shown += [*sheet.bridges, *chain(*((each.charges, each.die) for each in sheet.tries))]
    if lacking := [who for who in WHO if not sheet.units[who]]:
        working.missing = desk.message(
            "sheet-called-off" if sheet.bridge_reasons else f"sheet-add.{lacking[0]}"
        )
        return working
    facts = sheet.assault()
    found = reckoning.reckon(tables, facts)
    picks = {"line": [(id, label(f"odds-line.{id}")) for id in reckoning.lines_for(tables, facts.terrain)]}
    working.filled["line"] = found.reading.line
    for who, force, enemy, leads in (
        ("attacker", facts.attackers, facts.defenders, found.attackers),
        ("defender", facts.defenders, facts.attackers, found.defenders),
    ):
        for name, able, best in (
            (f"{who}_lead", modifier.may_lead(force), leads.unit),
            (f"{who}_lead_armour", modifier.may_lead_armour(force, enemy), leads.armour),
        ):
            picks[name] = [(unit.id, written(unit.name)) for unit in able]
            working.filled[name] = best and best.id
        ways = reckoning.chances(tables, who, found.column, found.modifier)
        chances = [Chance(written(str(hurt)), count, len(PERCENTILE)) for hurt, count in ways.items()]
        working.chances.append((label(f"suffers.{who}"), chances))
    working.options |= {name: options for name, options in picks.items() if len(options) > 1}
    working.shown += [name for name in picks if name in working.options]
    _, odds, shifted, column = found.reading
    working.figures = [
        (label("figure.strengths"), f"{found.attack} : {found.defence}"),
        (label("figure.odds"), odds),
        (label("figure.shift"), f"{found.shift:+}" if found.shift else "0"),
        (label("figure.column" if shifted == column else "figure.column-as", clear=column), shifted),
        (label("figure.modifier"), f"{found.modifier:+}" if found.modifier else "0"),
    ]
    working.reasons = [*sheet.bridge_reasons, *found.reasons(tables)]
    return working


def _roll(desk: Desk, /, **given: Any) -> Answer:
    sheet, tables = Sheet(desk, given), desk.tables
    if lacking := [who for who in WHO if not sheet.rows[who]]:
        raise BadInput(desk.message(f"sheet-add.{lacking[0]}"))
    if any(given[each.die] is None for each in sheet.tries):
        raise BadInput(desk.message("sheet-die-missing"))
    if not sheet.units["attacker"]:
        return about(given["hex"], Answer(None, desk.message("sheet-called-off"), sheet.bridge_reasons))
    facts = sheet.assault()
    found, stacks, told = reckoning.reckon(tables, facts), {}, {}
    for who, roll in zip(WHO, reversed(_ROLLS), strict=True):
        hurt = suffered(tables, who, found.column, given[roll], found.modifier)
        told[who] = suffers(tables, who, hurt)
        leads = found.attackers if who == "attacker" else found.defenders
        first = [list(ids) for ids in found.first_losses(who)]
        lead, entrenched = leads.unit.proficiency, sheet.is_entrenched(who)
        stacks[who] = Stack.of(sheet.units[who], hurt, first=first, lead=lead, entrenched=entrenched)
    fight = Fight(
        side=sheet.side["attacker"],
        turn=desk.turn,
        stacks=stacks,
        column=found.column,
        modifier=found.modifier,
        prepared=given["mode"] == "prepared-assault",
        night=facts.night,
        mud=facts.deep_mud,
        fuel={row["id"]: row["fuel"] for row in sheet.rows["attacker"] if row.get("fuel")},
    )
    headline = tables.message("aid-assault", column=found.column, **told)
    if sheet.blown:
        what = "sheet-blown" if len(sheet.bridges[_TRIES[0].blow]) > 1 else "sheet-bridge-blown"
        blown = [tables.message(what, stack=stack) for stack in sheet.blown]
        headline = tables.message("aid-results", sentences=[*blown, headline])
    reasons = [*sheet.bridge_reasons, *found.reasons(tables)]
    return about(given["hex"], questions.begin(desk, fight, headline, reasons))


def assault_worksheet(desk: Desk) -> Form:
    inputs = _inputs(desk)
    parts = [
        Part(label(f"part.{part}"), tuple(filter(inputs.__contains__, names)), part in ("by-hand", "dice"))
        for part, names in _PARTS.items()
    ]
    layout = Layout(
        tuple(parts),
        trays={"attackers": f"{desk.side} attackers", "defenders": f"{rows.other_side(desk.side)} defenders"},
        conditions=_CONDITIONS,
        sometimes=(*_PARTS["bridge"], "line", *_LEADS),
        follows={"line": "terrain"},
    )
    return Form(
        label("assault-worksheet" if desk.step == "assault" else "overrun-worksheet"),
        "WH9",
        [inputs[name] for part in parts for name in part.inputs],
        _roll,
        charts=("assault-lines", "assault-defender", "assault-attacker"),
        layout=layout,
        work=_work,
    )
