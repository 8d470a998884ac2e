"""Lists kept as a table: CSV with any separator, or an xlsx workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Sequence

import openpyxl

from assistant import words
from assistant.cards import fold
from assistant.decks.entries import COMMENT, USUAL_COPIES, Entry, RawList, copies
from assistant.errors import InputError

MAX_ROWS = 50_000
MAX_CELLS = 2_000_000
MAX_WORKBOOK_BYTES = 100 * 2**20  # unpacked
HEADER_WITHIN_ROWS = 30
PLACES_NAMED = 5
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
UNSURE_COLUMNS = ("", "number", "num", "no", "nr", "n", "x")  # "#" folds to nothing
NOT_COUNT_COLUMNS = (
    "cost",
    "cmc",
    "inf",
    "influence",
    "points",
    "agendapoints",
    "strength",
    "mu",
    "seat",
)
TOTALS = ("total", "totals", "sum")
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
    rows, cells = [], 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > MAX_ROWS or (cells := cells + len(row)) > MAX_CELLS:
            raise InputError(f"a sheet has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
        if any(cell is not None for cell in row):
            rows.append((number, ["" if cell is None else str(cell).strip() for cell in row]))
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
    scores = {}
    for index, (_, cells) in enumerate(rows[:HEADER_WITHIN_ROWS]):
        names = [fold(cell) for cell in cells]
        if _column(names, TITLE_COLUMNS) is not None:
            scores[index] = len(KNOWN_COLUMNS.intersection(names))
    return max(scores, key=lambda index: scores[index], default=None)


def looks_like_a_header(line: str) -> bool:
    names = [fold(cell) for cell in re.split(f"[{SEPARATORS}]", line)]
    return len(names) > 1 and not KNOWN_COLUMNS.isdisjoint(names)


def table_lists(rows: Rows, headings: frozenset[str]) -> list[RawList]:
    """The lists under the header: several if they stand side by side, as Cobra writes them."""
    header = header_index(rows)
    assert header is not None
    names = [fold(cell) for cell in rows[header][1]]
    title = next(name for name in TITLE_COLUMNS if name in names)
    columns = [index for index, name in enumerate(names) if name == title]
    first_used = next(index for index, cell in enumerate(rows[header][1]) if cell)
    starts = [0, *(column - columns[0] + first_used for column in columns[1:])]
    lists: list[RawList] = []
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        raw = _table_list([(line, cells[start:end]) for line, cells in rows], header, headings)
        if lists and not any(any(cells[start:end]) for _, cells in rows[:header]):
            # Nothing above it says whose it is, so it is the same list in another column.
            lists[-1].entries += raw.entries
            lists[-1].notes += raw.notes
        else:
            lists.append(raw)
    return lists


def _table_list(rows: Rows, header: int, headings: frozenset[str]) -> RawList:
    raw, names = RawList(), _column_names(rows, header)
    _read_above_header(rows[:header], raw)
    for line, cells in rows[header + 1 :]:
        if fold("".join(cells)) and cells != rows[header][1]:
            _read_row(line, dict(zip(names, cells, strict=False)), cells, headings, raw)
    counts = [entry.count for entry in raw.entries if not entry.is_identity]
    if any(counts) and (uncounted := [entry.place for entry in raw.entries if not entry.count]):
        places = words.join(
            [*uncounted[:PLACES_NAMED], *["more"] * (len(uncounted) > PLACES_NAMED)]
        )
        raw.notes.append(f"Took an empty count as one copy, on {places}.")
    return raw


def _column_names(rows: Rows, header: int) -> list[str]:
    """With no count column that we know, one full of small numbers must not be passed over."""
    line, written = rows[header]
    names = [fold(cell) for cell in written]
    body = [tuple(cells) for _, cells in rows[header + 1 :] if any(cells)]
    a_row_a_copy = len(set(body)) < len(body) or {"label", "maybeboard", "board"} & set(names)
    if a_row_a_copy or set(names) & set(COUNT_COLUMNS):
        return names
    for index, name in enumerate(names):
        column = [cells[index] for cells in body if cells[index:] and cells[index]]
        values = [copies(cell) for cell in column]
        small = sum(value in USUAL_COPIES for value in values) > len(body) / 2
        row_numbers = len(values) > 2 and values == list(range(1, len(values) + 1))
        if small and not row_numbers and name not in NOT_COUNT_COLUMNS:
            if name not in UNSURE_COLUMNS:
                raise InputError(
                    f'line {line}: does "{written[index]}" count the copies? If so, head it '
                    '"Count"; if not, add a "Count" column'
                )
            return [*names[:index], COUNT_COLUMNS[0], *names[index + 1 :]]
    return names


def _read_above_header(rows: Rows, raw: RawList) -> None:
    """The player, the deck's name and the identity, each beside or below its caption."""
    filled = [(line, cells) for line, cells in rows if any(cells)]
    identity_column = None
    for line, cells in filled:
        caption, value, *_ = *filter(None, cells), ""
        if fold(value) in ("player", "deck") and fold(caption) not in ("player", "deck"):
            caption, value = value, caption  # the columns were moved
        if identity_column is not None:
            title = "".join(cells[identity_column : identity_column + 1])
            raw.entries += [Entry(f"line {line}", title, "1", is_identity=True)] if title else []
            identity_column = None
        elif fold(caption) == "player":
            raw.player = value
        elif fold(caption) == "deck":
            raw.name = value
        elif fold(caption) in ("identity", "id") and value and fold(value) not in ("min", "max"):
            raw.entries.append(Entry(f"line {line}", value, "1", is_identity=True))
        elif "identity" in map(fold, cells):
            identity_column = [*map(fold, cells)].index("identity")
        elif not caption.startswith("sep="):
            raw.above_header.append(Entry(f"line {line}", " ".join(filter(None, cells))))


def _read_row(
    line: int, row: dict[str, str], cells: Sequence[str], headings: frozenset[str], raw: RawList
) -> None:
    title = next((row[name] for name in TITLE_COLUMNS if name in row), "")
    count = next((row[name] for name in COUNT_COLUMNS if name in row), "")
    text, maybe = " ".join(filter(None, cells)), fold(row.get("maybeboard", ""))
    if maybe in YES or fold(row.get("board", "")) in ("maybeboard", "sideboard", "basics"):
        raw.notes.append(f'Line {line}: left out "{title}", which is not in the main list.')
    elif {fold(title), fold(next(filter(None, cells)))} & set(TOTALS):
        raw.stated_size = int(count) if count.isdecimal() and len(count) < 7 else None
    elif COMMENT.match(text) or (not count and fold(text).rstrip("0123456789") in headings):
        raw.notes.append(f'Line {line}: took "{text[:60]}" as a heading.')
    elif not title and not count:
        raw.notes.append(f'Line {line}: skipped "{text[:60]}", which has no title or count.')
    elif maybe not in NO:
        raise InputError(f'line {line}: maybeboard is "{row["maybeboard"]}"; use true or false')
    else:
        raw.entries.append(Entry(f"line {line}", title, count or None))
