"""What a shared game keeps beside its record: who is at it, what they have said, and what each has seen."""

import datetime
from bisect import bisect_right
from typing import Annotated, Literal

import msgspec

from hexfront.text.message import Message

MOST_DAYS = 60
Days = Annotated[int, msgspec.Meta(ge=0, le=MOST_DAYS)]
"""A time limit for each move. 0 is none."""
MOST_PLAYERS = 4
"""On each side."""


def seats_on(side: str) -> tuple[str, ...]:
    """Its commander's, which is named as the side, and then the teammates': "german.2"."""
    return (side, *(f"{side}.{place}" for place in range(2, MOST_PLAYERS + 1)))


def side_for(seat: str) -> str:
    return seat.partition(".")[0]


class Correction(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Put `unit` in `hex` with `steps` or, with no unit, give the hex to `holder`."""

    hex: str
    unit: str = ""
    steps: int = 0
    holder: str = ""


class Proposal(msgspec.Struct, frozen=True, omit_defaults=True):
    """What `side` has asked its opponent to agree to. A take-back goes to just after entry `number`.

    Any other was made there.
    """

    side: str
    number: int
    what: Literal["take-back", "draw", "time-limit", "correction"] = "take-back"
    days: int = 0
    correction: Correction | None = None


class Wait(msgspec.Struct, frozen=True):
    """The move came to the people who play `side` at this time, and to each of some teammates at theirs.

    That was in game turn `turn`. The server has since been down for as long as `paused`.
    """

    side: str
    since: datetime.datetime
    seats: dict[str, datetime.datetime] = {}
    turn: int | None = None
    paused: datetime.timedelta = datetime.timedelta()


class Spell(msgspec.Struct, frozen=True):
    """From entry `first` to `last`, none of a player's teammates gave an order."""

    seat: str
    first: int
    last: int


class Company(msgspec.Struct, frozen=True):
    """`host` is the host's own side, and `names` has each seat that has been joined.

    `left` is the entry after each seat's last order and `ordered` its time. `versions` has the version of
    each viewer's Sight, and `answered` the entries that a seat's standing orders have made since it last sat.
    """

    host: str
    names: dict[str, str] = {}
    asked: Proposal | None = None
    left: dict[str, int] = {}
    versions: dict[str, int] = {}
    days: int = 0
    wait: Wait | None = None
    ordered: dict[str, datetime.datetime] = {}
    answered: dict[str, tuple[int, ...]] = {}
    parts: dict[str, dict[str, str]] = {}
    """For each side, the seat of every formation that is not its superior's player's."""
    finished: dict[str, tuple[int, ...]] = {}
    """The decisions that each teammate has finished with, by their heights on the stack."""
    spells: dict[str, tuple[Spell, ...]] = {}
    away: tuple[str, ...] = ()
    """The teammates, and the commanders of teams, whose parts the computer plays."""
    sat: dict[str, int] = {}
    """The last turn in which each seat played an activation in person."""
    sitting: str = ""
    """The side that last did so."""


class Remark(msgspec.Struct, frozen=True, omit_defaults=True):
    """A line of chat, a notice of what someone did, or a note on a `hex`, which an empty one rubs out.

    A notice that is an `alarm` is also shown over the map, until it is dismissed. `side` is its author's
    seat, and only their side reads one that is `private`.
    """

    kind: Literal["chat", "notice", "note"]
    text: Message
    at: datetime.datetime
    side: str | None = None
    hex: str | None = None
    private: bool = False
    request: str = ""
    alarm: bool = False


class Sight(msgspec.Struct, frozen=True):
    """The record as one viewer counts it: only the entries that showed them something, numbered from 0.

    The true numbers and versions would tell how many hidden actions the enemy took. `entries` has the true
    number of each, and `written` the viewer's own version that brought it.
    """

    entries: tuple[int, ...] = ()
    written: tuple[int, ...] = ()

    def counted(self, number: int) -> int:
        """The viewer's number for a true one."""
        return bisect_right(self.entries, number) - 1
