"""The record of a table game: where play stands, and a log that is only ever added to.

An entry holds what was put in, every roll and draw, and what came of them. A correction holds what then
came of the entries after it. So a record opens without running any rule again: see `fold`.
"""

from collections.abc import Callable
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict, replace

from hexfront.aid.books import Change, Member
from hexfront.aid.rulebook import Reason
from hexfront.engine.dice import Dice
from hexfront.errors import HexfrontError
from hexfront.files.encodings import decode
from hexfront.files.plain import check_format
from hexfront.referee.kit import kit_of
from hexfront.referee.log.upgrades import to_format_2
from hexfront.text.message import Message, as_facts

UPGRADES: list[Callable[[str], str]] = [to_format_2]
"""Each turns the JSON of one format into that of the next, from format 1 on. Only ever append."""
FORMAT = 1 + len(UPGRADES)
KIND = "hexfront-referee-record"
MAX_BYTES = 64 * 2**20


class Moment(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`key` is a segment's, or "" for the opening of the turn. `round` counts a phase that repeats."""

    turn: int
    key: str = ""
    round: int = 1


class Finding(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The part of an entry that a correction to an earlier one can change.

    `details` are the inputs and dice, and `warnings` the limits that it goes past. `followed` names
    the inputs that were left as the record had filled them in; None is not known. An entry that could not
    have been made as things now stand has the reason in `lapsed`, and counts for nothing.
    """

    title: Message
    text: Message
    details: tuple[Message, ...] = ()
    reasons: tuple[Reason, ...] = ()
    warnings: tuple[Reason, ...] = ()
    changes: tuple[Change, ...] = ()
    inputs: dict[str, Any] = {}
    followed: tuple[str, ...] | None = ()
    result: Any = None
    lapsed: Message | None = None


class RecordEntry(Finding, frozen=True, kw_only=True):
    """Entries are numbered from 1. `where` names the step.

    `slot` tells apart the fillings of one form at one step: the dice depend on it. `rolled` names the inputs
    that were rolled or drawn here. An entry `strikes` another, or `replaces` one that is struck, and then has
    the `reworked` findings of later ones. It `checks` those that the players have looked at since.
    Entries of format 1 hold sentences, so it also has those `restated`: what they had said, as facts.
    """

    kind: Literal["set-up", "form", "correction", "roster", "note", "charts"]
    time: str
    at: Moment
    where: Message
    form: str = ""
    slot: int = 0
    rolled: tuple[str, ...] = ()
    secret: bool = False
    roster: tuple[Member, ...] | None = None
    strikes: int = 0
    replaces: int = 0
    reworked: dict[int, Finding] = {}
    restated: dict[int, Finding] = {}
    checks: tuple[int, ...] = ()

    @property
    def is_setting(self) -> bool:
        """Whether it sets ledger lines or house rules by hand."""
        return self.kind == "correction" and not self.strikes

    @property
    def is_by_hand(self) -> bool:
        """A setting, or the set-up with its opening balances."""
        return self.is_setting or self.kind == "set-up"

    @property
    def finding(self) -> Finding:
        return Finding(**{name: getattr(self, name) for name in Finding.__struct_fields__})

    def having(self, finding: Finding) -> "RecordEntry":
        return replace(self, **asdict(finding))


class RefereeRecord(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """The whole file. Its `kind` is "hexfront-referee-record", and `position` is the place in the sequence
    of play.

    The ledgers are the sum of the `changes` of the entries that count. An entry counts unless it is struck
    or has lapsed. In format 1 a strike sometimes fell short: such a record opens with the ledgers that it
    had, and the page asks the players to check them.
    """

    kind: str = KIND
    format: int = FORMAT
    game: str
    title: str
    dice: Dice
    position: Moment
    entries: list[RecordEntry] = []
    own: dict[str, str] = {}
    """An owner's charts, as the files of their scenario folder."""


class Heading(msgspec.Struct):
    """As much of a record as a list of records shows."""

    game: str
    title: str
    position: Moment
    own: dict[str, str] = {}


class _Head(msgspec.Struct):
    kind: Any = None
    game: Any = None
    format: Any = None
    own: Any = {}


def to_bytes(record: RefereeRecord) -> bytes:
    return as_facts(record)


def from_bytes(data: bytes, name: str = "That file") -> RefereeRecord:
    text = decode(data, name)
    try:
        head = msgspec.json.decode(text, type=_Head)
    except (msgspec.MsgspecError, RecursionError):
        raise HexfrontError(f"{name} is not a referee record, or it has been cut short") from None
    if head.kind != KIND:
        raise HexfrontError(f"{name} is not a referee record")
    check_format(head.format, FORMAT, name)
    try:
        for upgrade in UPGRADES[head.format - 1 :]:
            text = upgrade(text)
        kit = kit_of(str(head.game), msgspec.convert(head.own, dict[str, str]))
        return kit.text.decoder(RefereeRecord).decode(text)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise HexfrontError(f"{name} is damaged: {error}") from None
