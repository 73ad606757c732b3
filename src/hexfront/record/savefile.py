"""Saved games: a zip of the scenario's files and, for each turn, a snapshot and a log."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import msgspec

from hexfront.engine.dice import Dice
from hexfront.engine.log import Deferred, Entry, Record, damage_reported, extend
from hexfront.engine.match import Match, rules_for
from hexfront.engine.state import Snapshot, State
from hexfront.engine.view import view_of
from hexfront.errors import HexfrontError
from hexfront.files.archive import Archive, zipped
from hexfront.files.plain import Files, check_format, held, located, read_bytes, stored, write_bytes
from hexfront.scenario import folder
from hexfront.scenario.orders import Orders
from hexfront.scenario.scenario import Scenario, scenario_from
from hexfront.text.message import as_facts

Members = dict[str, bytes]


def _to_format_2(members: Members) -> Members:
    """Format 1 held sentences where there are now facts. A sentence is still read, and shown as written."""
    return members


UPGRADES: list[Callable[[Members], Members]] = [_to_format_2]
"""Each turns the members of one format into those of the next, from format 1 on. Only ever append."""
FORMAT = 1 + len(UPGRADES)
SUFFIX = ".hexfront"
MAX_BYTES = 64 * 2**20
MAX_UNPACKED_BYTES = 512 * 2**20
_GAMES_OWN_BYTES = 2**20
"""Room for the rules and charts that a scenario takes from its game, beside the files of its own folder."""


class Teammate(msgspec.Struct, frozen=True):
    """One of a side's several players, and the formations that they had at the end."""

    name: str
    formations: tuple[str, ...]


class Seats(msgspec.Struct, frozen=True):
    """Who plays each side ("human" or a computer player), and what each leaves to the computer.

    `finishing` is the side whose segment the computer is finishing. While `halted`, it has been stopped.
    """

    players: dict[str, str]
    routines: dict[str, tuple[str, ...]] = {}
    formations: dict[str, tuple[str, ...]] = {}
    finishing: str | None = None
    halted: bool = False
    kept: dict[str, tuple[str, ...]] = {}
    """The branches that each side keeps out of the `formations` that it has handed over."""
    orders: dict[str, Orders] = {}
    teams: dict[str, tuple[Teammate, ...]] | msgspec.UnsetType = msgspec.UNSET
    """For each side of a shared game that had a team, with its commander first."""


class Manifest(msgspec.Struct, frozen=True, omit_defaults=True):
    """The contents of manifest.json."""

    format: int
    scenario: str
    """Its id. All its files are in `scenario/`."""
    options: tuple[str, ...]
    dice: Dice
    turns: tuple[int, ...]
    """Each has a file `turns/NNN.json`."""
    actions: int
    """The number of the last entry."""
    seats: Seats | None = None
    """Only in a game that was downloaded from the table, or has a staff. A shared game's has only `players`
    and `teams`.
    """


class TurnFile(msgspec.Struct, frozen=True):
    """The state before the turn's first entry, and the entries."""

    snapshot: Snapshot
    log: list[Entry]


def dumps(match: Match, seats: Seats | None = None, files: Files | None = None) -> bytes:
    """`files` stand in for the scenario's own, and must play the same."""
    turns: dict[int, TurnFile] = {}
    for link in match.record.since(0):
        if link.before is not None:
            turns[link.entry.turn] = TurnFile(link.before.snapshot(), [])
        turns[link.entry.turn].log.append(link.entry)
    manifest = Manifest(
        FORMAT, match.scenario.id, tuple(sorted(match.options)), match.dice, tuple(turns), match.number, seats
    )
    members = {"manifest.json": msgspec.json.format(msgspec.json.encode(manifest))}
    members |= {
        f"scenario/{name}": stored(name, text)
        for name, text in sorted((files or match.scenario.files).items())
    }
    members |= {_turn_name(turn): as_facts(file) for turn, file in turns.items()}
    return zipped(members)


def loads(data: bytes, deferring: str = "") -> Match:
    """With `deferring`, the file's name, all turns but the last are decoded only when they are asked for.

    Every member's checksum is checked at once, so only a file that was written wrong can fail later.
    """
    return loads_with_seats(data, deferring)[0]


def loads_with_seats(data: bytes, deferring: str = "") -> tuple[Match, Seats | None]:
    """Only a game that was saved from the table, or with a staff, has seats."""
    if len(data) > MAX_BYTES:
        raise HexfrontError(f"The saved game is larger than the limit of {MAX_BYTES // 2**20} MB")
    if not data.startswith(b"PK"):
        raise HexfrontError("This is not a saved game" if data else "The saved game is empty")
    with damage_reported():
        members = _members(Archive(data, "The saved game", MAX_UNPACKED_BYTES))
        manifest = msgspec.json.decode(members["manifest.json"], type=Manifest)
        files = {
            n.removeprefix("scenario/"): held(n, members[n]) for n in members if n.startswith("scenario/")
        }
        turns = [members.pop(_turn_name(turn)) for turn in manifest.turns]
        scenario = scenario_from(files)
        read = scenario.text.decoder(TurnFile).decode
        record = (
            _deferred(turns, read, deferring) if deferring and turns[1:] else _record_of(map(read, turns))
        )
        match = _resumed(scenario, manifest.options, manifest.dice, record)
        if match.number != manifest.actions:
            raise HexfrontError("The saved game is damaged: its log stops short")
        with located("The saved game's orders"):
            for side, orders in manifest.seats.orders.items() if manifest.seats else ():
                orders.check(scenario, side)
        return _checked(match), manifest.seats


def _members(archive: Archive) -> Members:
    """In the current format."""
    archive.check_size()
    if "manifest.json" not in archive.members:
        raise HexfrontError("This zip is not a saved game: it has no manifest.json")
    head = msgspec.json.decode(archive.read("manifest.json"), type=dict)
    check_format(head.get("format"), FORMAT, "The saved game")
    if "seat" in head:
        raise HexfrontError(
            "This is one seat's copy of an unfinished shared game: it can be opened and verified "
            "only as a whole game, which every seat can download when it is over"
        )
    sizes = (member.file_size for name, member in archive.members.items() if name.startswith("scenario/"))
    if sum(sizes) > folder.MAX_BYTES + _GAMES_OWN_BYTES:
        raise HexfrontError(
            f"The saved game's scenario is larger than the limit of {folder.MAX_BYTES // 2**20} MB"
        )
    members = {name: archive.read(name) for name in archive.members}
    for upgrade in UPGRADES[head["format"] - 1 :]:
        members = upgrade(members)
    return members


def restored(scenario: Scenario, options: Iterable[str], dice: Dice, turns: Iterable[TurnFile]) -> Match:
    """The game that these turns, from the set-up on, lead to."""
    return _resumed(scenario, options, dice, _record_of(turns))


def _deferred(turns: list[bytes], read: Callable[[bytes], TurnFile], name: str) -> Record:
    last = read(turns.pop())
    first, before = last.log[0], State(last.snapshot)

    @cache
    def read_earlier() -> Record:
        with located(name), damage_reported():
            earlier = _record_of(map(read, turns))
            _next(earlier, first, before)
        return earlier

    return _record_of([TurnFile(last.snapshot, last.log[1:])], Deferred(first, None, before, read_earlier))


def _record_of(turns: Iterable[TurnFile], record: Record | None = None) -> Record:
    for turn in turns:
        before = State(turn.snapshot)
        for entry in turn.log:
            record = _next(record, entry, before)
    if record is None:
        raise HexfrontError("The saved game is damaged: its log is empty")
    return record


def _resumed(scenario: Scenario, options: Iterable[str], dice: Dice, record: Record) -> Match:
    # Older rules would misread what newer ones wrote, and play on from it wrongly.
    if (revision := record.entry.revision) > (known := rules_for(scenario).revision):
        raise HexfrontError(
            f"The game was played under revision {revision} of the rules of {scenario.game.title}, "
            f"newer than this hexfront has ({known}): upgrade hexfront"
        )
    return Match.resume(scenario, options, dice, record)


def save(match: Match, path: str | os.PathLike[str], seats: Seats | None = None) -> None:
    write_bytes(Path(path), dumps(match, seats))


def load(path: str | os.PathLike[str]) -> Match:
    return load_with_seats(path)[0]


def load_with_seats(path: str | os.PathLike[str]) -> tuple[Match, Seats | None]:
    data = read_bytes(Path(path), MAX_BYTES)
    with located(str(path)):
        return loads_with_seats(data, deferring=str(path))


def _turn_name(turn: int) -> str:
    return f"turns/{turn:03d}.json"


def _next(record: Record | None, entry: Entry, before: State) -> Record:
    expected = record.entry.number + 1 if record else 0
    if entry.number != expected:
        raise HexfrontError(
            f"The saved game is damaged: action {entry.number} stands where {expected} should"
        )
    return extend(record, entry, before)


def _checked(match: Match) -> Match:
    """Refuse now a position that would fail later, in the middle of play."""
    state, scenario = match.state, match.scenario
    if state.units.keys() != scenario.counters.keys() or not state.stacks.keys() <= scenario.map.index.keys():
        raise HexfrontError("The saved game is damaged: its units do not match its scenario")
    if not all(0 <= unit.steps <= scenario.counters[id].full_steps for id, unit in state.units.items()):
        raise HexfrontError("The saved game is damaged: a unit has an impossible number of steps")
    if not state.result and not (match.position.segment and match.legal_actions()):
        raise HexfrontError("The saved game is damaged: it is neither over nor waiting for a player")
    view_of(match, match.to_act)
    return match
