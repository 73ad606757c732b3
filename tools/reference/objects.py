"""The JSON that commands print and files hold, from the structs that write it."""

from collections.abc import Collection, Iterator, Mapping
from typing import get_args

import msgspec
from msgspec import inspect as types

from hexfront.ai.orders.notices import Notice
from hexfront.ai.orders.preview import PlannedAttack, PlannedMove
from hexfront.aid.books import Change
from hexfront.engine.dice import Dice
from hexfront.engine.events import Event
from hexfront.engine.log import Entry
from hexfront.importers.vassal.convert import BoardHex, Piece
from hexfront.lab.findings import Fall, Findings, Pairs, Share
from hexfront.lab.selfplay import PlaySummary
from hexfront.record import savefile, seat_copy
from hexfront.record.verify import Disagreement
from hexfront.referee.log import record
from tools.reference.markdown import codes, doc, field_docs, table

_PLAIN = {
    types.StrType: "string",
    types.IntType: "integer",
    types.FloatType: "number",
    types.BoolType: "boolean",
    types.NoneType: "null",
    types.AnyType: "any",
}
_NOT_PRINTED = ("mean_score", "thinking")


def _kind(kind: types.Type, titles: Mapping[type, str]) -> str:
    match kind:
        case types.StructType(cls=struct) if struct in titles:
            return f"[{titles[struct]}](#{titles[struct].lower().replace(' ', '-')})"
        case types.LiteralType(values=words):
            return f"one of {codes(words)}"
        case types.UnionType(types=choices):
            return " or ".join(dict.fromkeys(_kind(each, titles) for each in choices))
        case types.CollectionType(item_type=item):
            return f"[{_kind(item, titles)}, …]"
        case types.DictType(value_type=item):
            return f"{{key: {_kind(item, titles)}}}"
    return _PLAIN.get(type(kind), "object")


def _objects(titles: Mapping[type, str], without: Collection[str] = ()) -> Iterator[str]:
    for struct, title in titles.items():
        said = field_docs(struct)
        fields = [each for each in types.type_info(struct).fields if each.name not in without]
        rows = [(f"`{each.name}`", _kind(each.type, titles), said.get(each.name, "")) for each in fields]
        columns = 3 if said else 2
        yield f"### {title}"
        yield doc(struct) if struct.__doc__ else ""
        yield table(("Key", "Type", "Meaning")[:columns], [row[:columns] for row in rows])


def output_page() -> Iterator[str]:
    yield "# JSON output"
    yield "The objects in what `--json` prints, and in the staff's plan."
    yield "[Commands](commands.md) says which of them each command gives."
    yield "## selfplay, show and verify"
    yield from _objects({PlaySummary: "Summary", Disagreement: "Disagreement"})
    yield "## simulate"
    yield from _objects({Findings: "Findings", Share: "Share", Fall: "Fall", Pairs: "Pairs"}, _NOT_PRINTED)
    yield "## order, and game.plan"
    yield from _objects({PlannedMove: "Move", PlannedAttack: "Attack", Notice: "Notice"})
    yield "## import vassal"
    yield from _objects({BoardHex: "Hex", Piece: "Piece"})


def _events() -> Iterator[str]:
    rows = [
        (
            f"`{event.__struct_config__.tag}`",
            codes(field.name for field in msgspec.structs.fields(event) if field.name != "audience"),
            doc(event) if event.__doc__ else "",
        )
        for event in get_args(Event)
    ]
    yield "### Events"
    yield "An event that has an `audience` may be seen only by that side."
    yield table(("`event`", "Keys", "Meaning"), rows)


def stored_page() -> Iterator[str]:
    yield "# Stored files"
    yield "The keys of a saved game and of a referee record."
    yield "[Formats](../code/formats.md) says how they are checked and kept open."
    yield f"## A saved game\n\nThe format is {savefile.FORMAT}."
    yield from _objects(
        {
            savefile.Manifest: "Manifest",
            Dice: "Dice",
            savefile.Seats: "Seats",
            savefile.Teammate: "Teammate",
            savefile.TurnFile: "Turn",
            Entry: "Entry",
        }
    )
    yield from _events()
    yield "## A seat's copy"
    yield doc(seat_copy)
    yield f"## A referee record\n\nThe format is {record.FORMAT}."
    yield from _objects(
        {
            record.RefereeRecord: "Record",
            record.Moment: "Moment",
            record.RecordEntry: "Record entry",
            record.Finding: "Finding",
            Change: "Change",
        }
    )
