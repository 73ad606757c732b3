"""The shifts of an assault and the modifier of a fire mission, as charts whose inputs are facts."""

from typing import Any

import msgspec

from hexfront.aid.effects import columns
from hexfront.aid.inputs import Input, choice, choices, flag, number
from hexfront.aid.labels import FormLabels
from hexfront.aid.procedure import Answer, Procedures
from hexfront.aid.tables import Tables
from hexfront.games.wacht import GAME
from hexfront.games.wacht.aid.combat import fire, shifts
from hexfront.games.wacht.aid.combat.facts import total

PROCEDURES = Procedures()
label = FormLabels(GAME.text)

TERRAIN = ("clear", *fire.COVER)
_MOST = {"fieldworks": 3, "engineer_stacks": 6}


def inputs_of(facts: type[msgspec.Struct]) -> list[Input]:
    """An input for each fact. Left out, it is none."""

    def ask(name: str, default: object) -> Input:
        called = label(f"fact.{name}")
        if name == "terrain":
            return choices(name, called, TERRAIN)
        if name == "armour":
            return choice(name, called, label.each("armour", fire.ARMOUR), "none")
        return flag(name, called) if default is False else number(name, called, 0, _MOST.get(name, 99), 0)

    return [ask(field.name, field.default) for field in msgspec.structs.fields(facts)]


@PROCEDURES.add(
    "assault_shifts",
    label("assault-shifts"),
    "WH41",
    *inputs_of(shifts.Conditions),
    charts=("assault-shifts",),
)
def assault_shifts(tables: Tables, terrain: list[str], **given: Any) -> Answer:
    lines = shifts.shifts(tables, shifts.Conditions(terrain=frozenset(terrain), **given))
    net = total(lines)
    told = tables.message("aid-net-shift", by=columns(net) if net else tables.message("aid-no-shift"))
    return Answer(net, told, [line.as_shift(tables) for line in lines])


@PROCEDURES.add(
    "fire_modifier",
    label("fire-modifier"),
    "WH47",
    *inputs_of(fire.Target),
    charts=("barrage-modifiers", "fire-modifiers"),
)
def fire_modifier(tables: Tables, terrain: list[str], **given: Any) -> Answer:
    lines = fire.modifiers(tables, fire.Target(frozenset(terrain), **given))
    net = total(lines)
    return Answer(
        net,
        tables.message("aid-net-fire" if net else "aid-plain-fire", by=net),
        [line.as_modifier(tables) for line in lines],
    )
