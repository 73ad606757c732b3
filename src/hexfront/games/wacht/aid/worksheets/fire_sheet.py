"""The worksheet for a fire mission, from the guns to their depletion."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from hexfront.aid.books import Desk, Form, about
from hexfront.aid.inputs import Input, choice, choices, die, flag, number, text, units
from hexfront.aid.labels import BadInput
from hexfront.aid.procedure import Answer, Chance
from hexfront.aid.rulebook import Reason
from hexfront.aid.worksheet import Layout, Part, Working
from hexfront.games.wacht.aid import supply_books
from hexfront.games.wacht.aid.assault import Hurt
from hexfront.games.wacht.aid.assault_procedures import label
from hexfront.games.wacht.aid.combat import fire
from hexfront.games.wacht.aid.combat.charts import TERRAIN
from hexfront.games.wacht.aid.combat.facts import Unit, total
from hexfront.games.wacht.aid.combat.figures import figures
from hexfront.games.wacht.aid.logistics import DIE
from hexfront.games.wacht.aid.worksheets import questions
from hexfront.games.wacht.aid.worksheets import units as rows
from hexfront.games.wacht.aid.worksheets.walk import Fight, Stack
from hexfront.text.message import Message

MOST_UNITS = 24
_VOLLEYS = tuple(f"volley_{number}" for number in range(1, 33))
_DICE = (*_VOLLEYS, "depletion_die")
_OBSERVING = ("observer_prepared", "observer_fieldworks", "vantage")
_PARTS = {
    "guns": ("guns", "ammo_point", "army"),
    "observer": ("observer", *_OBSERVING),
    "target": ("target", "steps", "armour", "terrain", "fieldworks", "target_strategic", "hex"),
    "by-hand": ("modifier",),
    "dice": _DICE,
}


def _inputs(desk: Desk) -> dict[str, Input]:
    side = desk.side or ""
    gun = [
        number("strength", label("unit.barrage-strength"), 0, 99),
        rows.STEPS,
        *[flag("british", label("unit.british"))] * (side == "allied"),
        rows.NAME,
        rows.FORMATION,
        rows.army_field(desk, side),
        flag("beside", label("unit.beside")),
        *rows.supply_fields(desk),
        rows.FATIGUE,
    ]
    armies = {
        army.id: label("army-ammo", name=army.name, points=desk.number(f"ammo/{army.id}"))
        for army in desk.members("army", side)
    }
    target = [rows.STEPS, rows.ARMOUR, rows.KIND, rows.MECH, rows.NAME]
    inputs = [
        units("guns", label("part.guns"), MOST_UNITS, gun),
        flag("ammo_point", label("ammo-point")),
        choice("army", label("guns-army"), armies, optional=True),
        choice("observer", label("observer-size"), label.each("observer", fire.OBSERVERS), "battalion"),
        flag("observer_prepared", label("observer-prepared")),
        number("observer_fieldworks", label("observer-fieldworks"), 0, 3, 0),
        flag("vantage", label("observer-vantage")),
        units("target", label("part.target"), MOST_UNITS, target),
        number("steps", label("fact.steps"), 1, 99, optional=True),
        choice("armour", label("fact.armour"), label.each("armour", fire.ARMOUR), optional=True),
        choices("terrain", label("fact.terrain"), TERRAIN),
        number("fieldworks", label("fact.fieldworks"), 0, 3, 0),
        flag("target_strategic", label("fact.target_strategic")),
        text("hex", label("hex-name"), high=80, optional=True),
        number("modifier", label("more-fire-modifier"), -20, 20, 0),
        *(die(DIE, name, label("volley-die", number=n)) for n, name in enumerate(_VOLLEYS, 1)),
        die(DIE, "depletion_die", label("depletion-die")),
    ]
    return {item.name: replace(item, optional=True) if item.kind == "die" else item for item in inputs}


class Mission:
    """A worksheet as it has been filled in, with what the record adds to it."""

    def __init__(self, desk: Desk, given: dict[str, Any]) -> None:
        self.desk, self.tables, self.side, inputs = desk, desk.tables, desk.side or "", _inputs(desk)
        self.guns, known = rows.read_units(desk, inputs["guns"], given["guns"])
        self.target, _ = rows.read_units(desk, inputs["target"], given["target"])
        printed = ("id", "kind", "steps", "armour", "mech")
        self.units = [Unit(name="", strength=0, **{key: row[key] for key in printed}) for row in self.target]
        armies = [gun["army"] for gun in self.guns if gun["army"]]
        armies += [army.id for army in desk.members("army", self.side)]
        self.filled = {
            "guns": known,
            "army": next(iter(armies), None),
            "steps": sum(row["steps"] for row in self.target) or None,
            "armour": fire.armour_among(self.units),
        }
        self.values = values = given | rows.filled_in(given, self.filled)
        self.adv = rows.lowest_adv(desk, self.side, [values["army"], *(gun["army"] for gun in self.guns)])
        self.strength = sum(
            fire.gun_strength(gun["strength"], gun["fatigue"], bool(gun.get("unsupplied")))
            for gun in self.guns
        )
        self.volleys = fire.volleys(self.tables, self.strength, values["ammo_point"])
        if len(self.volleys) > len(_VOLLEYS):
            raise BadInput(desk.message("sheet-too-many-volleys", most=len(_VOLLEYS)))
        observed = values["observer"] != "none"
        target = fire.Target(
            frozenset(values["terrain"]),
            **{name: values[name] for name in ("fieldworks", "armour", "target_strategic")},
            steps=values["steps"] or 0,
            vantage=values["vantage"] and observed,
            unobserved=not observed,
        )
        self.lines = fire.dated_modifiers(self.tables, desk.turn, self.side, target, values["modifier"])
        self.modifier = total(self.lines)
        self.depletion = fire.depletion_modifiers(
            self.tables, len(self.volleys), any(gun.get("extended") for gun in self.guns)
        )

    def missing(self) -> Message | None:
        if not self.volleys:
            return self.desk.message("sheet-add.gun")
        return None if self.values["steps"] else self.desk.message("sheet-add.target")

    def dice(self) -> list[str]:
        return [*_VOLLEYS[: len(self.volleys)], *["depletion_die"] * (self.adv is not None)]

    def gun_limit(self) -> Reason:
        """It is a limit on the desk too, if there are more guns than it allows."""
        values, tables, desk = self.values, self.tables, self.desk
        observer = fire.Observer(values["observer"], *(values[name] for name in _OBSERVING))
        dug_in = observer.size != "none" and observer.fieldworks > 0
        if dawn := fire.dawn_limit(tables, desk.turn, self.side, dug_in):
            # The aid prints both US limits. Which applies when is our reading.
            printed = fire.dawn_limit(tables, desk.turn, self.side, True) or dawn
            desk.bar(printed[1] if len(self.guns) > printed[0] else None)
            desk.limit(len(self.guns) > dawn[0], "W49a", dawn[1].text)
            return dawn[1]
        usual = "german" if self.side == "german" else "us"
        nations = {"british" if gun.get("british") else usual for gun in self.guns} or {usual}
        most = fire.most_guns(tables, nations, observer)
        why = fire.guns_reason(tables, most, observer)
        desk.bar(why if sum(not gun["beside"] for gun in self.guns) > most else None)
        return why

    def reasons(self) -> list[Reason]:
        tables = self.tables
        return [
            self.gun_limit(),
            tables.reason("WH8", "sheet-volleys", strength=self.strength, volleys=self.volleys),
            *(line.as_modifier(tables) for line in self.lines),
            tables.reason("WH47", "aid-net-fire" if self.modifier else "aid-plain-fire", by=self.modifier),
        ]

    def spend_ammo(self) -> list[Reason]:
        desk, army = self.desk, self.values["army"]
        if not (self.values["ammo_point"] and army):
            return []
        desk.limit(max(self.volleys) < figures(self.tables).volley, "WH48", "sheet-no-full-volley")
        return [desk.reason("WH48", supply_books.spend_ammo_points(desk, army, 1))]

    def depleted(self, roll: int) -> int:
        modified = roll + total(self.depletion)
        return fire.depleted(self.tables, len(self.guns), modified, self.adv, self.values["ammo_point"])

    def depletion_reasons(self) -> list[Reason]:
        tables = self.tables
        if self.adv is None:
            return [tables.reason("W60" if self.side == "german" else "W50", "sheet-no-depletion")]
        lines = [line.as_modifier(tables) for line in self.depletion]
        return [tables.reason("WH7", "aid-depletion-rule", adv=self.adv), *lines]


def _effect(desk: Desk, hits: int, shifts: int) -> Message:
    counts = {"hits": hits, "shifts": shifts}
    effects = [desk.message(f"aid-volley.{name}", count=count) for name, count in counts.items() if count]
    return desk.message("aid-volley" if effects else "aid-volley-misses", effects=effects)


def _chances(ways: dict[int, int]) -> list[Chance]:
    """In millionths, since many volleys have countless ways. Unlikely counts join their neighbours."""
    out_of, counts = sum(ways.values()), sorted(ways)
    likely = [count for count in counts if ways[count] * 20 >= out_of] or counts
    chances = []
    for count in range(likely[0], likely[-1] + 1):
        joined = [other for other in counts if min(max(other, likely[0]), likely[-1]) == count]
        if joined:
            what = label("count-range" if joined[1:] else "count", low=joined[0], high=joined[-1])
            chances.append(Chance(what, sum(ways[other] for other in joined) * 10**6 // out_of, 10**6))
    return chances


def _work(desk: Desk, /, **given: Any) -> Working:
    mission = Mission(desk, given)
    working = Working(filled=mission.filled, shown=mission.dice(), missing=mission.missing())
    working.shown += _OBSERVING * (given["observer"] != "none")
    if working.missing:
        working.reasons = [mission.gun_limit()]
        return working
    ways = fire.chances(desk.tables, mission.volleys, mission.modifier)
    tallies: dict[str, Counter[int]] = {"hits": Counter(), "shifts": Counter()}
    for (hits, shifts), count in ways.items():
        tallies["hits"][hits] += count
        tallies["shifts"][shifts] += count
    tallies["depleted"] = Counter(map(mission.depleted, DIE))
    working.chances = [(label(f"chance.{name}"), _chances(tally)) for name, tally in tallies.items()]
    working.figures = [
        (label("figure.strength"), str(mission.strength)),
        (label("figure.volleys"), str(len(mission.volleys))),
        (label("figure.modifier"), f"{mission.modifier:+}" if mission.modifier else "0"),
        *[(label("adv"), str(mission.adv))] * (mission.adv is not None),
    ]
    working.reasons = [*mission.reasons(), *mission.spend_ammo(), *mission.depletion_reasons()]
    return working


def _roll(desk: Desk, /, **given: Any) -> Answer:
    mission, tables = Mission(desk, given), desk.tables
    if missing := mission.missing():
        raise BadInput(missing)
    if any(given[name] is None for name in mission.dice()):
        raise BadInput(desk.message("sheet-die-missing"))
    reasons, hits, shifts = mission.reasons(), 0, 0
    for name, strength in zip(_VOLLEYS, mission.volleys, strict=False):
        more = fire.volley(tables, strength, mission.modifier, given[name])
        hits, shifts = hits + more[0], min(shifts + more[1], figures(tables).shift["most-barrage"])
        facts = {"die": given[name], "strength": strength, "total": given[name] + strength + mission.modifier}
        reasons.append(tables.reason("WH8", "sheet-volley", effect=_effect(desk, *more), **facts))
    enemy = rows.other_side(mission.side)
    for key in rows.barrage_keys(desk, enemy, mission.target, given["hex"]):
        desk.add(key, shifts)
    reasons += [*mission.spend_ammo(), *mission.depletion_reasons()]
    guns = mission.depleted(given["depletion_die"] or 0)
    if army := mission.values["army"]:
        desk.add(f"depleted/{army}", guns)
    spent = desk.message("aid-depleted", guns=guns) if guns else None
    headline = desk.message("sheet-fired", effects=[_effect(desk, hits, shifts), spent])
    values = mission.values
    whole = Unit(rows.UNNAMED, "", 0, steps=values["steps"], mech=values["armour"] == "alone")
    stack = Stack.of(mission.units or [whole], Hurt(0, hits))
    fight = Fight(
        mission.side, desk.turn, {"target": stack}, modifier=mission.modifier, shifts=shifts, depleted=guns
    )
    return about(given["hex"], questions.begin(desk, fight, headline, reasons))


def fire_mission(desk: Desk) -> Form:
    parts = [Part(label(f"part.{p}"), names, p in ("by-hand", "dice")) for p, names in _PARTS.items()]
    layout = Layout(
        tuple(parts),
        trays={"guns": f"{desk.side} guns", "target": f"{rows.other_side(desk.side)} target"},
        conditions=("beside", "unsupplied", "extended", "fatigue"),
        sometimes=(*_OBSERVING, *_DICE),
    )
    charts = ("barrage", "barrage-modifiers", "fire-modifiers", "fire-guns")
    inputs = list(_inputs(desk).values())
    return Form(label("fire-mission"), "WH8", inputs, _roll, charts, layout=layout, work=_work)
