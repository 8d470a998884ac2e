"""The lists in a table's rows: which column counts, and what stands above the header."""

from collections.abc import Container, Sequence

from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.sheets import (
    COUNT_COLUMNS,
    NO,
    TITLE_COLUMNS,
    TOTALS,
    YES,
    Rows,
    header_index,
)
from assistant.common.words import normalise
from assistant.decks.entries import (
    COMMENT,
    MAX_LINE_LENGTH,
    USUAL_COPIES,
    Entry,
    ListWords,
    RawList,
    copies,
)

PLACES_NAMED = 5
UNSURE_COLUMNS = ("", "number", "num", "no", "nr", "n", "x")  # "#" normalises to nothing
NOT_COUNT_COLUMNS = ("cost", "cmc", "points", "strength", "seat")


def table_lists(rows: Rows, vocabulary: ListWords) -> list[RawList]:
    """The lists under the header: several if they stand side by side."""
    rows = [(line, [vocabulary.plain(c[:MAX_LINE_LENGTH]) for c in cells]) for line, cells in rows]
    header = header_index(rows)
    assert header is not None
    names = [normalise(cell) for cell in rows[header][1]]
    title = next(name for name in TITLE_COLUMNS if name in names)
    columns = [index for index, name in enumerate(names) if name == title]
    first_used = next(index for index, cell in enumerate(rows[header][1]) if cell)
    starts = [0, *(column - columns[0] + first_used for column in columns[1:])]
    lists: list[RawList] = []
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        raw = _table_list([(line, cells[start:end]) for line, cells in rows], header, vocabulary)
        if lists and not any(any(cells[start:end]) for _, cells in rows[:header]):
            # Nothing above it says whose it is, so it is the same list in another column.
            lists[-1].entries += raw.entries
            lists[-1].notes += raw.notes
        else:
            lists.append(raw)
    return lists


def _table_list(rows: Rows, header: int, vocabulary: ListWords) -> RawList:
    raw = RawList()
    names = _column_names(rows, header, (*NOT_COUNT_COLUMNS, *vocabulary.number_columns))
    _read_above_header(rows[:header], raw)
    for line, cells in rows[header + 1 :]:
        if normalise("".join(cells)) and cells != rows[header][1]:
            _read_row(line, dict(zip(names, cells, strict=False)), cells, vocabulary, raw)
    counts = [entry.count for entry in raw.entries if not entry.is_identity]
    if any(counts) and (uncounted := [entry.place for entry in raw.entries if not entry.count]):
        more = ["more"] if len(uncounted) > PLACES_NAMED else []
        places = words.join([*uncounted[:PLACES_NAMED], *more])
        raw.notes.append(f"Took an empty count as one copy, on {places}.")
    return raw


def _column_names(rows: Rows, header: int, not_counts: Container[str]) -> list[str]:
    """With no count column that we know, one full of small numbers must not be passed over."""
    line, written = rows[header]
    names = [normalise(cell) for cell in written]
    body = [tuple(cells) for _, cells in rows[header + 1 :] if any(cells)]
    a_row_a_copy = len(set(body)) < len(body) or {"label", "maybeboard", "board"} & set(names)
    if a_row_a_copy or set(names) & set(COUNT_COLUMNS):
        return names
    for index, name in enumerate(names):
        column = [cells[index] for cells in body if cells[index:] and cells[index]]
        values = [copies(cell) for cell in column]
        small = sum(value in USUAL_COPIES for value in values) > len(body) / 2
        row_numbers = len(values) > 2 and values == list(range(1, len(values) + 1))
        if small and not row_numbers and name not in not_counts:
            if name not in UNSURE_COLUMNS:
                raise InputError(
                    f'line {line}: does "{written[index]}" count the copies? If so, head it '
                    '"Count"; if not, add a "Count" column'
                )
            return [*names[:index], COUNT_COLUMNS[0], *names[index + 1 :]]
    return names


def _read_above_header(rows: Rows, raw: RawList) -> None:
    """The player, the deck's name and the identity, each beside or below its caption."""
    identity_column = None
    for line, cells in (row for row in rows if any(row[1])):
        caption, value, *_ = *filter(None, cells), ""
        if normalise(value) in ("player", "deck") and normalise(caption) not in ("player", "deck"):
            caption, value = value, caption  # the columns were moved
        place, word = f"line {line}", normalise(caption)
        if identity_column is not None:
            title = "".join(cells[identity_column : identity_column + 1])
            raw.entries += [Entry(place, title, "1", is_identity=True)] if title else []
            identity_column = None
        elif word == "player":
            raw.player = value
        elif word == "deck":
            raw.name = value
        elif word in ("identity", "id") and value and normalise(value) not in ("min", "max"):
            raw.entries.append(Entry(place, value, "1", is_identity=True))
        elif "identity" in map(normalise, cells):
            identity_column = [*map(normalise, cells)].index("identity")
        elif not caption.startswith("sep="):
            raw.above_header.append(Entry(place, " ".join(filter(None, cells))))


def _read_row(
    line: int, row: dict[str, str], cells: Sequence[str], vocabulary: ListWords, raw: RawList
) -> None:
    title = next((row[name] for name in TITLE_COLUMNS if name in row), "")
    count = next((row[name] for name in COUNT_COLUMNS if name in row), "")
    text, maybe = " ".join(filter(None, cells)), normalise(row.get("maybeboard", ""))
    if maybe in YES or normalise(row.get("board", "")) in ("maybeboard", "sideboard", "basics"):
        raw.notes.append(f'Line {line}: left out "{title}", which is not in the main list.')
    elif {normalise(title), normalise(next(filter(None, cells)))} & set(TOTALS):
        raw.stated_size = int(count) if count.isdecimal() and len(count) < 7 else None
    elif COMMENT.match(text) or (
        not count and normalise(text).rstrip("0123456789") in vocabulary.headings
    ):
        raw.notes.append(f'Line {line}: took "{text[:60]}" as a heading.')
    elif not title and not count:
        raw.notes.append(f'Line {line}: skipped "{text[:60]}", which has no title or count.')
    elif maybe not in NO:
        raise InputError(f'line {line}: maybeboard is "{row["maybeboard"]}"; use true or false')
    else:
        if normalise(subtitle := row.get("subtitle", "")) not in normalise(title):
            title += f", {subtitle}"
        raw.entries.append(Entry(f"line {line}", title + vocabulary.marks_in(row), count or None))
