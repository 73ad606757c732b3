"""Filling in a form: what it would do, and doing it."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from hexfront.engine.books import Desk, Form
from hexfront.engine.inputs import Input, read_inputs
from hexfront.engine.procedure import Answer, Chance, chances, unrolled
from hexfront.engine.rulebook import Reason
from hexfront.errors import HexfrontError
from hexfront.referee.entries import check_lines, new_entry, striking, with_entry
from hexfront.referee.record import Position
from hexfront.referee.referee import Referee
from hexfront.referee.words import captioned


class Overridable(HexfrontError):
    """A ruling or house limit is in the way. The same action with `override` goes past it."""

    def __init__(self, warnings: Sequence[Reason]) -> None:
        super().__init__("; ".join(map(str, warnings)))
        self.warnings = list(warnings)


class Preview(msgspec.Struct, frozen=True):
    """What a form would do: its `text` if no die is left to roll, or else the `chances`."""

    text: str = ""
    chances: list[Chance] = []
    reasons: list[Reason] = []
    warnings: list[Reason] = []


def reopened_form(referee: Referee, name: str, corrects: int) -> tuple[Referee, Position, Form]:
    """A form at the present step; or, to correct an entry, at its step and as if it had not been made."""
    position = referee.position
    if corrects:
        referee = with_entry(referee, strike := striking(referee, corrects))
        position, struck = strike.at, referee.record.entries[corrects - 1]
        if struck.form != name or struck.secret:
            raise HexfrontError(f"Entry {corrects} cannot be filled in again: strike it instead")
    form = referee.form(referee.desk(position), name)
    if form is None:
        raise HexfrontError(f"This step has no form {name[:60]!r}, or it has been done already")
    return referee, position, form


def _read_form(form: Form, inputs: Mapping[str, Any]) -> dict[str, Any]:
    """As `read_inputs`, but a fault is named by its label, as the player sees it."""
    for item in form.inputs:
        labelled, given = replace(item, name=item.label), inputs.get(item.name)
        if given is not None and str(given).strip():
            labelled.read(given)
        elif item.kind != "die" and not inputs.get(item.unless):
            read_inputs([labelled], {})
    return read_inputs(form.inputs, inputs, dice=False)


def preview(referee: Referee, name: str, inputs: Mapping[str, Any], corrects: int = 0) -> Preview:
    referee, position, form = reopened_form(referee, name, corrects)
    values, blank = _read_form(form, inputs), referee.desk(position)
    dice = unrolled(form.inputs, values)
    if form.secret or (form.draws and dice):
        return Preview()
    runs: list[tuple[Answer, Desk]] = []

    def run(roll: dict[str, int]) -> Answer:
        desk = dataclasses.replace(blank, changes={}, warnings=[])
        runs.append((form.run(desk, **values | roll), desk))
        return runs[-1][0]

    found = chances(run, dice)
    answer, desk = runs[0]
    whatever_the_roll = [reason for reason in answer.reasons if all(reason in a.reasons for a, _ in runs)]
    return Preview("" if dice else answer.text, found if dice else [], whatever_the_roll, desk.warnings)


def fill(referee: Referee, name: str, inputs: Mapping[str, Any], override: bool, corrects: int) -> None:
    trial, position, form = reopened_form(referee, name, corrects)
    values = _read_form(form, inputs)
    corrected = referee.record.entries[corrects - 1] if corrects else None
    # The dice belong to the slot, and a struck entry frees its slot: filling it again rolls the same.
    taken = {entry.slot for entry in trial.standing_forms(position) if entry.form == name}
    slot = corrected.slot if corrected else min(set(range(len(taken) + 1)) - taken)
    rolled = unrolled(form.inputs, values)
    for die in rolled:
        stream = f"{position.turn} {position.key} {position.round} {name} {die.name}"
        values[die.name] = die.low + referee.record.dice.roll(stream, slot, die.high - die.low + 1)
    desk = trial.desk(position)
    answer = form.run(desk, **values)
    strikes = trial.record.entries[len(referee.record.entries) :]
    check_lines(trial, desk, [*desk.changes, *(change.key for each in strikes for change in each.changes)])
    if desk.warnings and not override:
        raise Overridable(desk.warnings)
    entry = new_entry(
        referee,
        "form",
        form.title,
        answer.text,
        position,
        details=() if form.secret else _details(form, values, rolled),
        reasons=tuple(answer.reasons),
        warnings=tuple(desk.warnings),
        changes=tuple(desk.changes.values()),
        form=name,
        slot=slot,
        inputs={key: list(v) if isinstance(v, tuple) else v for key, v in values.items() if v is not None},
        rolled=tuple(die.name for die in rolled),
        result=answer.result,
        secret=form.secret,
    )
    for each in (*strikes, entry):
        referee.log(each)


def _details(form: Form, values: Mapping[str, Any], rolled: Sequence[Input]) -> tuple[str, ...]:
    dice, others = [], []
    for item in map(captioned, form.inputs):
        value = values[item.name]
        if item.kind == "die" and value is not None and not form.draws:
            dice.append(f"{item.say(value)} ({'rolled here' if item in rolled else 'typed in'})")
        elif item.kind != "die" and (value or (value == 0 and item.kind == "number" and item.default != 0)):
            others.append(item.say(value))
    return (*dice, *others)
