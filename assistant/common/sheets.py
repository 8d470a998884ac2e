"""The rows and the header of CSV with any separator, or of an xlsx workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Sequence

import openpyxl

from assistant.common.errors import InputError
from assistant.common.files import text_of
from assistant.common.words import normalise

MAX_ROWS = 50_000
MAX_CELLS = 2_000_000
MAX_WORKBOOK_BYTES = 100 * 2**20  # unpacked
HEADER_WITHIN_ROWS = 30
ZIP_MARK = b"PK\x03\x04"  # which an xlsx workbook starts with
SEPARATORS = ",;\t|"
TITLE_COLUMNS = ("title", "cardtitle", "cardname", "name", "card", "cards")
COUNT_COLUMNS = (
    "count",
    "qty",
    "quantity",
    "copies",
    "amount",
    "cardcount",
    "noofcopies",
    "numberofcopies",
    "qt",
    "quant",
    "howmany",
    "anzahl",
    "menge",
    "cantidad",
    "quantite",
    "aantal",
)
KNOWN_COLUMNS = {*TITLE_COLUMNS, *COUNT_COLUMNS, "maybeboard", "board", "type", "set", "label"}
TOTALS = ("total", "totals", "sum")
YES = ("true", "1", "yes", "y", "x", "wahr", "vrai", "verdadero")
NO = ("", "false", "0", "no", "n", "falsch", "faux", "falso")

Rows = Sequence[tuple[int, Sequence[str]]]  # each with its line number
FindsHeader = Callable[[Rows], int | None]  # gives its index among the rows


def workbook_sheets(data: bytes) -> list[Rows]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_WORKBOOK_BYTES:
            raise InputError("the workbook is too large to be a card list")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we don't read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [_sheet_rows(sheet) for sheet in book if sheet.sheet_state == "visible"]
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError("this is not a readable xlsx workbook; save it as xlsx or CSV") from error
    return [rows for rows in sheets if any(any(cells) for _, cells in rows)]


def _sheet_rows(sheet: "openpyxl.worksheet.worksheet.Worksheet") -> Rows:
    sheet.reset_dimensions()  # some programs write a wrong size
    rows, cells = [], 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > MAX_ROWS or (cells := cells + len(row)) > MAX_CELLS:
            raise InputError(f"a sheet has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
        if any(cell is not None for cell in row):
            rows.append((number, ["" if cell is None else str(cell).strip() for cell in row]))
    return rows


def header_index(rows: Rows) -> int | None:
    """The row that names the most columns we know, so that "Name: my cube" above it is passed."""
    scores = {}
    for index, (_, cells) in enumerate(rows[:HEADER_WITHIN_ROWS]):
        names = [normalise(cell) for cell in cells]
        if any(name in TITLE_COLUMNS for name in names):
            scores[index] = len(KNOWN_COLUMNS.intersection(names))
    return max(scores, key=lambda index: scores[index], default=None)


def csv_rows(text: str, header_of: FindsHeader = header_index) -> Rows | None:
    """The rows, split by the separator that gives the widest header. None if none gives one."""
    best: Rows | None = None
    widest = 1  # a lone "Name" may head a plain list, whose titles can hold commas
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error:
            continue
        header = header_of(rows)
        if header is not None and len(rows[header][1]) > widest:
            best, widest = rows, len(rows[header][1])
    return best


def tables_in(data: bytes, header_of: FindsHeader = header_index) -> list[Rows]:
    """A workbook's sheets that have a header, or the one table of a CSV file."""
    if data.startswith(ZIP_MARK):
        return [rows for rows in workbook_sheets(data) if header_of(rows) is not None]
    return [rows] if (rows := csv_rows(text_of(data), header_of)) else []


def looks_like_a_header(line: str) -> bool:
    names = [normalise(cell) for cell in re.split(f"[{SEPARATORS}]", line)]
    return len(names) > 1 and not KNOWN_COLUMNS.isdisjoint(names)
