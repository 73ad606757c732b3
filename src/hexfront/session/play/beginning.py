"""How a game comes to a table, new or from a file, and how it is taken away as a file."""

import re

import msgspec

from hexfront.engine.match import Match
from hexfront.errors import HexfrontError
from hexfront.record import savefile, seat_copy
from hexfront.scenario.scenario import Scenario
from hexfront.session.play.seating import as_saved, chosen, seated_at, seats_of
from hexfront.session.play.shared import FRIEND
from hexfront.session.play.sight import side_of
from hexfront.session.play.store import GameSummary
from hexfront.session.play.table import OpenTables, Table
from hexfront.session.seats.company import Days, side_for
from hexfront.session.seats.stored import StoredGame
from hexfront.text.message import as_facts


class NewGame(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`opponent` is a computer player, HUMAN or FRIEND. A `seed` makes the dice repeatable.

    Only a game against a FRIEND has a time limit of `days`.
    """

    scenario: str
    side: str
    opponent: str
    options: tuple[str, ...] = ()
    seed: int | None = None
    days: Days = 0

    def __post_init__(self) -> None:
        if self.opponent == FRIEND and self.seed is not None:
            raise HexfrontError("A shared game cannot have a seed: a few rolls would give it away")


def start(tables: OpenTables, scenario: Scenario, new: NewGame) -> Table:
    match = Match.start(scenario, new.seed, new.options)
    return tables.add(*seated_at(match, new.side, new.opponent, days=new.days))


class Upload(msgspec.Struct, frozen=True):
    """A saved game: the side and opponent that were `seated` at it, and its copies that are `here`."""

    title: str
    turn: int
    sides: dict[str, str]
    fog: bool
    seated: tuple[str, str] | None
    here: list[GameSummary]


def describe(tables: OpenTables, file: bytes) -> Upload:
    match, saved = savefile.loads_with_seats(file)
    return Upload(
        title=match.scenario.title,
        turn=match.state.turn,
        sides=match.scenario.game.sides,
        fog=match.position.fog and not match.state.result,
        seated=as_saved(match, saved),
        here=tables.store.copies_of(match),
    )


def reopen(tables: OpenTables, file: bytes, side: str, opponent: str, days: int = 0) -> tuple[Table, bool]:
    """Its table, and whether that is new: it is not if the game is here at the same point and seats."""
    match, saved = savefile.loads_with_seats(file)
    match, seating = seated_at(match, *chosen(match, saved, side, opponent), saved, days)
    for copy in tables.store.copies_of(match):
        if copy.host is None and (copy.turn, copy.players) == (match.state.turn, seating.players):
            table = tables.get(copy.id)
            here = table.stored
            is_seated_alike = seats_of(here.match, here.seating) == seats_of(match, seating)
            if is_seated_alike and _record(here.match) == _record(match):
                return table, False
    return tables.add(match, seating), True


def _record(match: Match) -> bytes:
    """As it is stored: an entry that has been read back does not equal the one that was made."""
    return as_facts(match.entries())


def as_file(stored: StoredGame, own_seat: str | None, shown: Scenario) -> tuple[bytes, str]:
    """With its name. Until a shared game is over, a seat is given only its own copy.

    `shown` is the scenario as its asker may have it.
    """
    stored.seating.check_begun()
    stored.seating.check_joined(own_seat or "")
    match = stored.match
    stem = re.sub(r"[^\w-]", "-", match.scenario.id)
    name = f"{stem}-turn-{match.state.turn}"
    if own_seat and not match.state.result:
        return seat_copy.dumps(match, side_of(own_seat)), f"{name}-{side_for(own_seat)}.zip"
    return savefile.dumps(match, seats_of(match, stored.seating), shown.files), f"{name}{savefile.SUFFIX}"
