"""Sheets, CSV or XLSX, as people and spreadsheets save them."""

import csv
import datetime
import difflib
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence

from hexfront.archive import Archive
from hexfront.errors import HexfrontError
from hexfront.files import MAX_FILE_BYTES, Files, stored, text_of
from hexfront.problems import complain

Rows = Iterable[list[str]]
MAX_ROWS, MAX_COLUMNS = 500_000, 200
_SPELLINGS = {"defense": "defence", "neighbor": "neighbour", "color": "colour", "movement": "move"}
_FORMULA = re.compile(r"'*(?!-\d+$)[=+\-@]")
# A row that `_cell` would leave as it is: ASCII words with single spaces between them, and no apostrophe.
_PLAIN = re.compile(r"(?:[!-&(-~]++|(?<=[^,]) (?=[^ ,]))*+").fullmatch
_ERROR = re.compile(r"#(N/A|NV|[A-Z/0¡¿]+[!?])")
_COLOUR = re.compile(r"#\w+")
_DATE = re.compile(
    r"\d{1,4}[-/.]\d\d?[-/.]\d{4}|\d{4}-\d\d-\d\d.*|\d\d?[-. ]+[^\W\d]{3,4}\.?|[^\W\d]{3}[-. ]\d\d?"
)


def sheet_name(files: Files, name: str) -> str:
    """The file that holds a sheet: the CSV file `name`, or a workbook in its place."""
    workbook = f"{name.removesuffix('.csv')}.xlsx"
    if workbook in files and name in files:
        raise HexfrontError(f"There are both {name} and {workbook}: keep the one that you mean")
    return workbook if workbook in files else name


def readings(files: Files, name: str) -> Iterator[Rows]:
    """The ways to take a file as rows of cells: each sheet of a workbook, or CSV under each delimiter."""
    text = text_of(files, name)
    if name.endswith(".xlsx"):
        yield from _worksheets(stored(name, text), name)
    else:
        yield from (_csv_rows(text, delimiter, name) for delimiter in ",;\t|")


def _csv_rows(text: str, delimiter: str, name: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield row if _PLAIN(",".join(row)) else [_cell(cell) for cell in row]
    except csv.Error as error:
        raise HexfrontError(f"{name}, row {reader.line_num}: {error}") from None


def _worksheets(data: bytes, name: str) -> list[Rows]:
    import openpyxl

    Archive(data, name, 4 * MAX_FILE_BYTES).check_size()
    sheets: list[Rows] = []
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                # A workbook's own word for its size is often wrong.
                sheet.reset_dimensions()
                rows: list[list[str]] = []
                for row in sheet.iter_rows(values_only=True):
                    if len(rows) == MAX_ROWS or any(cell is not None for cell in row[MAX_COLUMNS:]):
                        raise ValueError(f"a sheet may have {MAX_ROWS} rows and {MAX_COLUMNS} columns")
                    rows.append([_cell(cell) for cell in row[:MAX_COLUMNS]])
                sheets.append(rows)
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise HexfrontError(f"{name} cannot be read as a workbook: {' '.join(str(error).split())}") from None
    return sheets


def _cell(value: object) -> str:
    if isinstance(value, str) and value.isascii() and (value.isalnum() or not value):
        return value
    if isinstance(value, datetime.datetime):
        value = value.date()
    text = " ".join(unicodedata.normalize("NFC", "" if value is None else str(value)).split())
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def read_csv(files: Files, name: str, required: Sequence[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row of a sheet, by lower-case column name, after the words that locate it in a message.

    The header is the first row that has the required columns, under whichever reading that takes.
    """
    name = sheet_name(files, name)
    nearest: list[str] = []
    for rows in readings(files, name):
        header: list[str] = []
        for number, cells in enumerate(rows, 1):
            where = f"{name}, row {number}"
            if not header:
                lowered = _as_header(cells)
                nearest = max(nearest, lowered, key=lambda row: len(set(required) & set(row)))
                header = lowered if set(required) <= set(lowered) else []
                if twice := [key for key in header if key and header.count(key) > 1]:
                    raise HexfrontError(f"{where}: there are two columns named {twice[0]}")
            elif any(cells[len(header) :]):
                complain(f"{where}: more cells than the header has columns")
            elif any(cells) and not _is_comment(header, cells[0]) and not _repeats(header, cells):
                record = dict(zip(header, cells + [""] * (len(header) - len(cells)), strict=False))
                record.pop("", None)
                yield where, record
        if header:
            return
    missing = [column for column in required if column not in nearest]
    near = difflib.get_close_matches(missing[0], set(nearest) - set(required), n=1) if missing else []
    advice = f": should {near[0][:40]!r} be {missing[0]}?" if near else ""
    raise HexfrontError(
        f"{name} has no header line with the columns {', '.join(missing or required)}{advice}"
    )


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
        [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in cells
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
