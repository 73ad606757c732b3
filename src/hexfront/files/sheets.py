"""Sheets with a header and a record to a row, as people and spreadsheets save them.

Of a workbook, the first sheet with the right header is read. Cells may be parted by commas, semicolons,
tabs or bars, or be a Markdown table. Titles, blank rows, totals, footnotes, rows that begin with `#` and
columns of remarks are passed over.

What a spreadsheet does to a cell is undone where that is safe: hex `412` is `0412`, `5,0` is 5, and odds
that became a date are read so that the headings rise. What could mean two things, such as `1.000`, is an
error. An exported cell that could be run as a formula gets an apostrophe, which reading takes off.
"""

import csv
import difflib
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from hexfront.errors import HexfrontError
from hexfront.files.cells import FORMULA, tables
from hexfront.files.plain import SHEETS, Files
from hexfront.files.problems import advise, complain

Record = dict[str, str]
_SPELLINGS = {"defense": "defence", "neighbor": "neighbour", "color": "colour", "movement": "move"}
_SPELLINGS |= {f"{end}{gap}turn": f"{end}_turn" for end in ("first", "last") for gap in " -"}
_ERROR = re.compile(r"#(N/A|NV|[A-Z/0¡¿]+[!?])")
_COLOUR = re.compile(r"#\w+")
_DATE = re.compile(
    r"\d{1,4}[-/.]\d\d?[-/.]\d{4}|\d{4}-\d\d-\d\d.*|\d\d?[-. ]+[^\W\d]{3,4}\.?|[^\W\d]{3}[-. ]\d\d?"
)
_REMARKS = re.compile(r"(my )?(remarks?|notes?|comments?|sources?|description|bemerkung(en)?):?", re.I)
_TOTAL = re.compile(r"((grand|sub)[- ]?)?(totals?|sum|summe|gesamt|totaux|totale|totaal)\b.*", re.I)
_FIGURE = re.compile(r"[-+\d.,% ]*")
_RULING = re.compile(r"```\w*|~~~\w*|[-:=_+ ]{3,}")
_FOOTNOTE = re.compile(r"(sources?|notes?|exported|generated)\b.* .*", re.I)


def sheet_names(files: Files, name: str) -> list[str]:
    """The files that hold the sheet `name`, in whatever format."""
    return [file for suffix in SHEETS if (file := name.removesuffix(".csv") + suffix) in files]


def sheet_name(files: Files, name: str) -> str:
    """The file that holds a sheet: the CSV file `name`, or another format in its place."""
    first, *others = sheet_names(files, name) or [name]
    if others:
        raise HexfrontError(f"There are both {first} and {others[0]}: keep the one that you mean")
    return first


def read_csv(files: Files, name: str, required: Sequence[str]) -> Iterator[tuple[str, Record]]:
    """Each row of a sheet, by lower-case column name, after the words that locate it in a message.

    The header is the first row that has the required columns. A column with no heading is "column 7".
    """
    name = sheet_name(files, name)
    nearest: list[str] = []
    found = False
    for tab, rows in tables(files, name, required).items():
        numbered = enumerate(rows, 1)
        for number, cells in numbered:
            header = _as_header(cells)
            nearest = max(nearest, header, key=lambda row: len(set(required) & set(row)))
            if set(required) <= set(header):
                if found:
                    advise(f"{name}: its sheet {tab!r} is not read, for only the first with the header is")
                elif twice := [key for key in header if key and header.count(key) > 1]:
                    raise HexfrontError(f"{name}, row {number}: there are two columns named {twice[0]}")
                else:
                    yield from _records(name, header, numbered, required)
                found = True
                break
    if not found:
        missing = [column for column in required if column not in nearest]
        near = difflib.get_close_matches(missing[0], set(nearest) - set(required), n=1)
        advice = f": should {near[0][:40]!r} be {missing[0]}?" if near else ""
        raise HexfrontError(f"{name} has no header line with the columns {', '.join(missing)}{advice}")


def _records(
    name: str, header: list[str], rows: Iterable[tuple[int, list[str]]], required: Sequence[str]
) -> Iterator[tuple[str, Record]]:
    columns = [key or f"column {number}" for number, key in enumerate(header, 1)]
    unheaded = [column for column in columns if column not in header]
    key, begun = required[0], False
    for number, cells in rows:
        where = f"{name}, row {number}"
        if not any(cells) or _is_comment(header, cells[0]) or _repeats(header, cells):
            continue
        if any(cells[len(header) :]):
            complain(f"{where}: more cells than the header has columns")
            continue
        record = dict(zip(columns, cells + [""] * (len(header) - len(cells)), strict=False))
        # Most rows of a map are plainly data, and it has thousands.
        if not (record[key].isdigit() and cells[0].isdigit()):
            if is_ruling(cells):
                continue
            if what := _aside(record, required, begun):
                advise(f"{where} is not read: it looks like {what}")
                continue
        for column in unheaded:
            if not record[column]:
                del record[column]
        begun = True
        yield where, record


def _aside(record: Record, required: Sequence[str], begun: bool) -> str:
    """What a row is, if it is no record."""
    cells = list(filter(None, record.values()))
    if is_total(cells) or (not record[required[0]] and all(map(_FIGURE.fullmatch, cells))):
        return "totals"
    if len(cells) == 1 and _FOOTNOTE.fullmatch(cells[0]):
        return "a footnote"
    nameless = not any(record[column][:1].isalnum() for column in required[:2])
    return "units of measure" if nameless and not begun and not re.search(r"\d", "".join(cells)) else ""


def is_total(cells: Sequence[str]) -> bool:
    words = [cell for cell in cells if not _FIGURE.fullmatch(cell)]
    return len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))


def is_ruling(cells: Sequence[str]) -> bool:
    """A line that only draws, or the fence round a table that was copied from Markdown."""
    return all(map(_RULING.fullmatch, filter(None, cells)))


def is_remarks(heading: str) -> bool:
    return bool(_REMARKS.fullmatch(heading))


def _as_header(cells: list[str]) -> list[str]:
    return [_SPELLINGS.get(cell.lower(), cell.lower()) for cell in cells]


def _is_comment(header: list[str], first: str) -> bool:
    """A colour begins with # too, and so does a spreadsheet's error."""
    if not first.startswith("#") or _ERROR.fullmatch(first):
        return False
    return not (header[0] == "colour" and _COLOUR.fullmatch(first))


def _repeats(header: list[str], cells: list[str]) -> bool:
    first = cells[0].lower()
    return _SPELLINGS.get(first, first) == header[0] and _as_header(cells) == header


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """An apostrophe goes before whatever a spreadsheet would run as a formula. Reading takes it off."""
    out = io.StringIO()
    cells = ([str(cell).strip() for cell in row] for row in rows)
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{cell}" if FORMULA.match(cell) else cell for cell in row] for row in cells
    )
    return out.getvalue()


def records_text(records: Sequence[Mapping[str, str]], columns: Iterable[str]) -> str:
    """A sheet with these columns, and after them any others that the records have."""
    header = list(dict.fromkeys([*columns, *(key for record in records for key in record)]))
    return csv_text([header, *([record.get(key, "") for key in header] for record in records)])


def is_date(text: str) -> bool:
    """Whether a cell looks like what a spreadsheet makes of 2-1."""
    return bool(_DATE.fullmatch(text))


def plain_number(text: str) -> str:
    """Without the empty decimals that a spreadsheet adds. Three zeros could be thousands, and stay."""
    return re.sub(r"^([-+]?[0-9]+)[.,]00?$", r"\1", text) if "." in text or "," in text else text


def whole_number(text: str, column: str) -> int:
    digits = plain_number(text)
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise HexfrontError(f"{column} must be a whole number, not {text[:40]!r}")
    return int(digits)
