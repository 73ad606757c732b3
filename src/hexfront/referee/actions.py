"""What a player does to a record. An action is done whole, or raises and changes nothing."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from hexfront.engine.books import Desk, Line, Member, Value
from hexfront.engine.dice import Dice
from hexfront.engine.inputs import text
from hexfront.errors import HexfrontError
from hexfront.files import located
from hexfront.referee import forms, house
from hexfront.referee.entries import check_lines, new_entry, striking, with_entry
from hexfront.referee.kit import kit_of
from hexfront.referee.record import Position, Record
from hexfront.referee.referee import LAST_TURN, Referee
from hexfront.referee.turns import find_turn
from hexfront.referee.words import shown

MAX_NOTE = 2000


class _Action(msgspec.Struct, tag_field="do", forbid_unknown_fields=True):
    pass


class Move(_Action, tag="move"):
    way: Literal["next", "back", "skip"]


class GoTo(_Action, tag="go"):
    turn: int | str
    key: str = ""
    round: int = 1


class Fill(_Action, tag="fill"):
    """Dice that are not among the `inputs` are rolled. `corrects` is an entry that this one replaces."""

    form: str
    inputs: dict[str, Any] = {}
    override: bool = False
    corrects: int = 0


class Strike(_Action, tag="strike"):
    entry: int


class Correct(_Action, tag="correct"):
    """New values for ledger lines, house numbers or steps. None restores a line's usual value."""

    values: dict[str, Any]
    why: str = ""


class SetRoster(_Action, tag="roster"):
    roster: tuple[Member, ...]


class AddNote(_Action, tag="note"):
    text: Annotated[str, msgspec.Meta(max_length=MAX_NOTE)]


class Rename(_Action, tag="rename"):
    title: str


Action = Move | GoTo | Fill | Strike | Correct | SetRoster | AddNote | Rename


class SetUp(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`values` are the opening balances. With no `roster`, the game's usual one is taken."""

    game: str
    title: str = ""
    turn: int | str = 1
    roster: tuple[Member, ...] | None = None
    values: dict[str, Any] = {}
    own: dict[str, str] = {}


def start(set_up: SetUp, seed: int | None = None) -> Referee:
    kit = kit_of(set_up.game)
    calendar = kit.tables.timeline.calendar
    turn = find_turn(calendar, set_up.turn)
    roster = kit.checked_roster(kit.layout.roster if set_up.roster is None else set_up.roster)
    title = _title(set_up.title) or kit.box.title
    dice, own = Dice.new(seed), set_up.own
    referee = Referee(Record(game=set_up.game, title=title, dice=dice, position=Position(turn), own=own))
    referee.standing.roster = roster
    longer = {LAST_TURN: calendar.turns} if turn > referee.last_turn else {}
    desk, details = _corrected(referee, longer | set_up.values)
    words = f"{kit.box.title}, from turn {turn} ({calendar.name(turn)})"
    changes = tuple(desk.changes.values())
    referee.log(
        new_entry(referee, "set-up", "Set-up", words, details=details, changes=changes, roster=roster)
    )
    return referee


def reopen(record: Record) -> Referee:
    """A record that came from a file, checked as far as the referee relies on it."""
    title = _title(record.title) or kit_of(record.game).box.title
    referee = Referee(replace(record, entries=list(record.entries), title=title))
    for number, entry in enumerate(record.entries, 1):
        with located(f"Entry {number}"):
            referee.calendar.check(entry.at.turn)
            if not 0 <= entry.strikes < number:
                raise HexfrontError("it strikes an entry that does not come before it")
    if not record.entries or not 1 <= record.position.round <= 999:
        raise HexfrontError("The record has no set-up, or no step to resume at")
    if not record.dice.is_sealed():
        raise HexfrontError("The record is damaged: its dice secret does not match its seal")
    referee.kit.checked_roster(referee.standing.roster)
    house.check_edits(referee.kit, referee.standing.book)
    desk = referee.desk(referee.position)
    check_lines(referee, desk, list(desk.book))
    return referee


def apply(referee: Referee, action: Action) -> None:
    match action:
        case Move(way):
            to = referee.previous() if way == "back" else referee.following(past_phase=way == "skip")
            if to is None:
                raise HexfrontError(f"This is the {'start' if way == 'back' else 'end'} of the game")
            referee.record.position = to
        case GoTo(turn, key, round):
            referee.go(Position(find_turn(referee.calendar, turn), key, round))
        case Fill(name, inputs, override, corrects):
            forms.fill(referee, name, inputs, override, corrects)
        case Strike(number):
            strike = striking(referee, number)
            trial = with_entry(referee, strike)
            check_lines(trial, trial.desk(strike.at), [change.key for change in strike.changes])
            referee.kit.books.check(trial.desk(strike.at))
            referee.log(strike)
        case Correct(values, why):
            desk, details = _corrected(referee, values)
            if desk.changes:
                words = text("The reason", "").read(why) or details[0]
                details = details if why.strip() else details[1:]
                changes = tuple(desk.changes.values())
                referee.log(
                    new_entry(referee, "correction", "Correction", words, details=details, changes=changes)
                )
        case SetRoster(roster):
            _set_roster(referee, referee.kit.checked_roster(roster))
        case AddNote(words):
            if not words.strip():
                raise HexfrontError("The note is empty")
            referee.log(new_entry(referee, "note", "Note", " ".join(words.split())))
        case Rename(title):
            referee.record.title = _title(title) or referee.kit.box.title


def _title(title: str) -> str:
    return str(text("The title", "").read(title))


def _set_roster(referee: Referee, roster: tuple[Member, ...]) -> None:
    old, new = ({member.id: member for member in members} for members in (referee.standing.roster, roster))
    details = [f"Removed {member.name}" for id, member in old.items() if id not in new]
    details += [
        f"{'Changed' if id in old else 'Added'} {m.name}" for id, m in new.items() if old.get(id) != m
    ]
    if details:
        referee.log(new_entry(referee, "roster", "Roster", "Edited", details=tuple(details), roster=roster))


def _read(line: Line, value: object) -> Value:
    read: Value = replace(line.field, name=f"{line.ledger}: {line.field.label}").read(value)
    return read


def _corrected(referee: Referee, values: Mapping[str, Any]) -> tuple[Desk, tuple[str, ...]]:
    desk = referee.desk(referee.position)
    lines = house.house_lines(referee.kit) | referee.lines(desk)
    details = []
    for key, given in values.items():
        if key not in lines:
            raise HexfrontError(f"No ledger has a line {key[:60]!r} on this turn")
        line = lines[key]
        value = None if given is None else _read(line, given)
        if value is not None:
            house.check_cell(referee.kit, key, value)
        before, after = shown(line.field, desk.get(key)), shown(line.field, value)
        if before != after or (value is None and key in desk.book):
            desk.set(key, value)
            details.append(f"{line.ledger}, {line.field.label}: {before} → {after}")
    if desk.number(LAST_TURN, referee.last_turn) < desk.turn:
        raise HexfrontError(f"The last turn cannot come before this one, turn {desk.turn}")
    referee.kit.books.check(desk)
    return desk, tuple(details)
