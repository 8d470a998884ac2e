"""Lists kept as a table: CSV with any separator, or an xlsx workbook."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice

import openpyxl

from assistant.cards import fold
from assistant.decks.entries import Entry
from assistant.errors import InputError

MAX_ROWS = 50_000
MAX_COLUMNS = 100
MAX_WORKBOOK_BYTES = 100 * 2**20  # unpacked
HEADER_WITHIN_ROWS = 30
SEPARATORS = ",;\t|"
TITLE_COLUMNS = ("title", "cardtitle", "cardname", "name", "card", "cards")
COUNT_COLUMNS = ("count", "qty", "quantity", "copies", "amount", "cardcount")
YES = ("true", "1", "yes", "y", "x", "wahr", "vrai", "verdadero")
NO = ("", "false", "0", "no", "n", "falsch", "faux", "falso")

Rows = Sequence[tuple[int, Sequence[str]]]  # each with its line number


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
    values = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
    rows = [
        (number, ["" if cell is None else str(cell).strip() for cell in row])
        for number, row in enumerate(islice(values, MAX_ROWS + 1), 1)
        if any(cell is not None for cell in row)
    ]
    if rows and rows[-1][0] > MAX_ROWS:
        raise InputError(f"a sheet has more than {MAX_ROWS:,} rows")
    return rows


def csv_rows(text: str) -> Rows | None:
    """The rows, if some separator gives a header that names a title column."""
    best: Rows | None = None
    widest = 0
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error:
            continue
        header = header_index(rows)
        width = 0 if header is None else len(rows[header][1])
        # A lone "Name" may head a plain list, whose titles can hold commas.
        if width > max(widest, 1):
            best, widest = rows, width
    return best


def _column(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)


def header_index(rows: Rows) -> int | None:
    """The row that names the most columns we know, so that "Name: my cube" above it is passed."""
    known = {*TITLE_COLUMNS, *COUNT_COLUMNS, "maybeboard", "board", "type", "set", "label"}
    scores = {}
    for index, (_, cells) in enumerate(rows[:HEADER_WITHIN_ROWS]):
        names = [fold(cell) for cell in cells]
        if _column(names, TITLE_COLUMNS) is not None:
            scores[index] = len(known.intersection(names))
    return max(scores, key=lambda index: scores[index], default=None)


def table_entries(rows: Rows, notes: list[str]) -> Iterator[Entry]:
    header = header_index(rows)
    if header is None:
        for line, cells in rows:
            text = "\t".join(filter(None, cells))
            yield Entry(line, text, text)
        return
    names = [fold(cell) for cell in rows[header][1]]
    if sum(name == names[_column(names, TITLE_COLUMNS) or 0] for name in names) > 1:
        raise InputError(f"line {rows[header][0]}: there are several lists side by side; keep one")
    above = [line for line, cells in rows[:header] if any(cells)]
    if above:
        notes.append(f"Skipped what stands above the header on line {rows[header][0]}.")
    for line, cells in rows[header + 1 :]:
        if any(cells) and [fold(cell) for cell in cells] != names:
            yield from _row_entry(line, dict(zip(names, cells, strict=False)), cells, names, notes)


def _row_entry(
    line: int, row: dict[str, str], cells: Sequence[str], names: list[str], notes: list[str]
) -> Iterator[Entry]:
    title = next((row.get(name, "") for name in TITLE_COLUMNS if name in names), "")
    count = next((row.get(name, "") for name in COUNT_COLUMNS if name in names), None)
    text = " ".join(filter(None, cells))
    maybe = fold(row.get("maybeboard", ""))
    if maybe in YES or fold(row.get("board", "")) in ("maybeboard", "sideboard", "basics"):
        notes.append(f'Line {line}: left out "{title}", which is not in the main list.')
    elif text.startswith("#") or fold(next(filter(None, cells))) in ("total", "totals", "sum"):
        notes.append(f'Line {line}: skipped "{text[:60]}".')
    elif maybe not in NO:
        raise InputError(f'line {line}: maybeboard is "{row["maybeboard"]}"; use true or false')
    else:
        yield Entry(line, title or text, title, count or (None if count is None else "1"))
